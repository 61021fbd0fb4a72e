package main

import (
	"flag"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/examples/bullets/game"
)

var update = flag.Bool("update", false, "have the bot record the replay again, and pin its hash")

const (
	replayFile = "testdata/complete.replay"
	hashFile   = "testdata/complete.hash"
)

// Replay fails the test if a frame allocates, reaches a limit, or produces a
// world that differs from the recording. After a change to the game's rules or
// to the engine's own types, run go test -update in this directory.
func TestReplayPlaysToTheEnd(t *testing.T) {
	if *update && !t.Run("record", recordReplay) {
		return
	}
	w := game.NewWorld()
	config, rewound, last := game.Config(w), 0, uint64(0)
	step := config.Update
	config.Update = func(g *engine.Game) error {
		err := step(g)
		if g.Tick() < last {
			rewound++
		}
		last = g.Tick()
		return err
	}
	enginetest.Replay(t, config, replayFile).CheckHash(hashFile)

	if run, _, _, _ := w.Cast(); run.Mode != game.ModeWon {
		t.Errorf("the game ended as %v, expected won", run.Mode)
	}
	if peak := w.Bullet.Core().Counter().HighWater; peak < 50_000 {
		t.Errorf("at most %d bullets were live, expected 50,000", peak)
	}
	if rewound < 20 {
		t.Errorf("rewound %d snapshots, expected at least 20", rewound)
	}
}

// recordReplay has the bot play the game, and watch the ending for three seconds.
func recordReplay(t *testing.T) {
	w := game.NewWorld()
	config := game.Config(w)
	config.Properties.Record = replayFile
	play := enginetest.Start(t, config)
	bot, ending := newBot(w, play.Devices), 0
	play.Frames(5*60*60, func(frame int) {
		bot.playFrame(frame)
		if run, _, _, _ := w.Cast(); run.Mode == game.ModeWon {
			if ending++; ending == 180 {
				play.Quit()
			}
		}
	})
	run, flower, _, _ := w.Cast()
	t.Logf("%v in wave %d after %d frames and %d rewinds, with at most %d bullets",
		run.Mode, flower.Wave+1, play.Game.Frames(), run.Rewinds, w.Bullet.Core().Counter().HighWater)
	play.PinHash(hashFile)
}
