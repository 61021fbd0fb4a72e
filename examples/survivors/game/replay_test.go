package game

import (
	"flag"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
)

var update = flag.Bool("update", false, "have the bot record the replay again, and pin its hash")

const (
	replayFile = "testdata/complete.replay"
	hashFile   = "testdata/complete.hash"
)

// Replay fails the test if a frame allocates, reaches a limit, or produces a world
// that differs from the recording. After a change to the rules, the tables, the map
// or the engine's own types, run go test -update in this directory.
func TestReplayPlaysAWholeNight(t *testing.T) {
	if *update && !t.Run("record", recordReplay) {
		return
	}
	w := NewWorld()
	enginetest.Replay(t, newUndrawnConfig(w), replayFile).CheckHash(hashFile)
	assertEqual(t, "the final mode", w.GetRun().Mode, ModeWon)
	assertEqual(t, "the peak enemy count", w.Enemy.Core().Counter().HighWater, 20_000)
	for weapon := range UpgradeStorm + 1 {
		if w.getLevel(weapon) == 0 {
			t.Errorf("the replay never uses the weapon %v", weapon)
		}
	}
}

// newUndrawnConfig skips drawing, which is slow under emulation. The window test draws every tick.
func newUndrawnConfig(w *World) engine.Config {
	config := NewConfig(w)
	start := config.Start
	config.Start = func(g *engine.Game) error {
		g.Options.Skip = engine.PhaseDraw
		return start(g)
	}
	return config
}

// recordReplay has the bot buy an unlock, and play from the title to the victory.
func recordReplay(t *testing.T) {
	w := NewWorld()
	config := newUndrawnConfig(w)
	config.Properties.Record = replayFile
	play := enginetest.Start(t, config)
	play.Frames(TickRate, nil)
	play.ActivateWidgets("Shrine", "Storm", "Back", "Play")
	for w.GetRun().Mode != ModeWon {
		play.Frames(10*TickRate, func(int) { sendBotInput(play, w) })
		run := w.GetRun()
		hero, _ := w.GetHero()
		t.Logf("%v at %.0f s: level %d, health %.0f, %d enemies, %d kills", run.Mode, run.Seconds, run.Level, hero.Health, w.Enemy.Len(), run.KillCount)
		if run.Mode == ModeLost || run.Seconds > 300 {
			t.Fatal("the bot did not win")
		}
	}
	play.PinHash(hashFile)
}

func assertEqual[T comparable](t *testing.T, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", label, actual, expected)
	}
}
