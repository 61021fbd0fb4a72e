package rollback

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/engine/input"
)

// ErrNotRepeatable matches the error from a sync test whose two runs of a tick differ.
var ErrNotRepeatable = errors.New("the tick gave another world when it ran again")

// SyncTestCapacity is the capacity that [Timeline.RunTwice] needs.
const SyncTestCapacity = 2

// RunTwice runs a tick on an inactive timeline as if predicted, rolls it back and
// runs it again as confirmed. If the two worlds differ, the error names the first
// field that does. The first run of a tick that loads is incomplete, and so is not
// compared. quit is whether the game has quit.
func (t *Timeline) RunTwice(in *input.State) (quit bool, err error) {
	t.input = *in
	t.Start(0)
	defer func() { err = errors.Join(err, t.Stop()) }()
	if err := t.runPredictedTick(); err != nil {
		return t.hasQuit, err
	}
	completed, first := !t.blocked, t.getSlot(1)
	if err := t.rewind(0); err != nil {
		return t.hasQuit, err
	}
	quit, err = t.runTick(false)
	if err == nil && completed && (t.config.World.Hash() != first.World.Hash() || first.Variables != t.getVariables()) {
		err = t.describeDifference(first)
	}
	return quit || t.hasQuit, err
}

func (t *Timeline) describeDifference(first *Snapshot) error {
	difference := fmt.Sprintf("the Game's variables: %+v != %+v", first.Variables, t.getVariables())
	differences, err := first.World.Diff(t.config.World)
	if err != nil {
		return err
	}
	for d := range differences {
		difference = d.String()
		break
	}
	return fmt.Errorf("sync test: tick %d: %w: %s; keep all that a tick reads and writes in pools",
		t.getSlot(0).WorldTick, ErrNotRepeatable, difference)
}
