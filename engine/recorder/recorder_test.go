package recorder_test

import (
	"errors"
	"flag"
	"io"
	"path/filepath"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/recorder"
	"github.com/akgl-go/akgl/engine/replay"
)

func makeProperties(value string) *flag.FlagSet {
	set := flag.NewFlagSet("", flag.ContinueOnError)
	for _, name := range recorder.ListSimulationProperties() {
		set.String(name, value, "")
	}
	return set
}

func TestPlaybackRestoresPropertiesAndInputAndChecksTheWorld(t *testing.T) {
	path, w := filepath.Join(t.TempDir(), "run.replay"), testgame.NewWorld()
	var recorded, replayed input.State
	recorded.RequestClose()
	writer := recorder.New(w.Saves(), makeProperties("recorded"))
	if err := writer.StartRecording(path); err != nil {
		t.Fatal(err)
	}
	writer.RecordTick(&recorded, w.Hash())
	writer.BeginTick(&recorded)
	writer.EndTick()

	properties := makeProperties("local")
	player := recorder.New(w.Saves(), properties)
	if err := errors.Join(writer.Close(), player.StartPlayback(path), player.ReadInput(&replayed), player.CheckTick(false)); err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	if seed := properties.Lookup("seed").Value.String(); seed != "recorded" || replayed != recorded {
		t.Errorf("the seed is %q, and the input's equality %v; expected the recorded ones", seed, replayed == recorded)
	}
	_, _, _ = w.Hero.Spawn()
	if err := errors.Join(player.ReadInput(&replayed), player.CheckTick(false)); !errors.Is(err, replay.ErrDiverged) {
		t.Errorf("with a changed world the error is %v; expected ErrDiverged", err)
	}
	if err := player.ReadInput(&replayed); err != io.EOF {
		t.Errorf("after the last tick the error is %v; expected io.EOF", err)
	}
}
