package main

import (
	"flag"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
)

const (
	replayFile = "testdata/complete.replay"
	hashFile   = "testdata/complete.hash"
)

var update = flag.Bool("update", false, "have the bot record "+replayFile+" again")

func recordReplay(t *testing.T) {
	inputs := solveGame(t)
	s := startAtTitle(t, func(c *engine.Config) { c.Properties.Record = replayFile })
	s.play.Frames(len(inputs), func(frame int) { inputs[frame].apply(s.play.Devices) })
	s.play.PinHash(hashFile)
}

// Replay also fails if a frame allocates, or reaches one of the engine's limits.
// After a change to the game, run go test -update in this directory.
func TestReplayPlaysFromTheTitleToTheEnding(t *testing.T) {
	if *update && !t.Run("record", recordReplay) {
		return
	}
	f := newFoxfire()
	play := enginetest.Replay(t, f.config(), replayFile)
	j := f.journey()
	t.Logf("%d ticks, %d of %d gems", play.Tick(), j.Gems, j.GemsOffered)
	if play.Level.Name != AssetLevelsEndingTmx || j.Gems == 0 {
		t.Errorf("the replay ends in %s with %d gems, expected the ending with some", play.Level.Name, j.Gems)
	}
	play.CheckHash(hashFile)
}

// `make run` saves this frame when there is no display.
func TestReplayIsInTheFirstLevelAfter300Ticks(t *testing.T) {
	s := startAtTitle(t, func(c *engine.Config) { c.Properties.Replay = replayFile })
	s.waitTicks(300)
	if level, dark := s.play.Level.Name, s.getFadeOpacity(s.play.Game); level != AssetLevels1MeadowTmx || s.play.Paused || dark > 0 {
		t.Errorf("in %s with Paused %t and fade opacity %v, expected the first level with no menu or fade", level, s.play.Paused, dark)
	}
}
