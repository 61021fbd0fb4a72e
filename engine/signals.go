package engine

import (
	"slices"

	"github.com/akgl-go/akgl/engine/internal/shutdown"
)

// watchSignals makes termination signals quit the game until it has closed. A
// headless game that is stepped by its caller, as in a test, leaves them alone.
func (g *Game) watchSignals() {
	if g.watchingSignals || g.closed {
		return
	}
	g.watchingSignals = true
	stop := shutdown.Watch(g.Quit)
	// The first closer runs last, so a signal cannot interrupt the final writes.
	g.closers = slices.Insert(g.closers, 0, func() error {
		stop()
		return nil
	})
}
