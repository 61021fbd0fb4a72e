package engine_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/rollback"
)

func TestTheSyncTestNamesStateOutsideThePools(t *testing.T) {
	var w *testgame.World
	cooldown := 21
	for expected, update := range map[string]func(*engine.Game){
		"sync test: tick 10: the tick gave another world when it ran again: Hero in slot 0: score: 1 != 0": func(*engine.Game) {
			if cooldown--; cooldown == 0 {
				_, hero := w.Hero.First()
				hero.Score++
			}
		},
		"TimeScale:1} != {": func(g *engine.Game) {
			if g.IsResimulating() {
				g.TimeScale = 2
			}
		},
	} {
		f := startGame(t, func(c *engine.Config) {
			w, c.Environment = c.World.(*testgame.World), []string{"AKGL_SYNC_TEST=true"}
			c.Update = func(g *engine.Game) error { update(g); return nil }
		})
		_, _, err := w.Hero.Spawn()
		for frame := 0; frame < 20 && err == nil; frame++ {
			err = f.Advance(f.TickDuration())
		}
		assertErrorContains(t, err, expected)
		assertEqual(t, "the cause", errors.Is(err, rollback.ErrNotRepeatable), true)
	}
}

func TestASyncTestPlaysLikeAPlainRun(t *testing.T) {
	path, loadCount, soundCount := filepath.Join(t.TempDir(), "run.replay"), 0, 0
	newConfig := func(w *testgame.World) engine.Config {
		c := testgame.Config(w)
		c.LoadLevel = func(_ *engine.Game, l *engine.Loader, _ *engine.Level) error {
			loadCount++
			l.Sound("tone.wav")
			return nil
		}
		c.Update = func(g *engine.Game) error {
			switch g.Random.Uint64(); {
			case g.Tick() == 5 && g.Level.Name == "":
				return g.ChangeLevel("one.tmx")
			case g.Tick() == 20:
				soundCount = int(g.Play("tone.wav"))
			case g.Tick() == 30:
				g.Quit()
			}
			return nil
		}
		return c
	}
	w := testgame.NewWorld()
	config := newConfig(w)
	config.Properties.Record = path
	play := enginetest.StartSyncTest(t, config)
	play.Frames(100, nil)
	requireNoError(t, play.Close())
	assertEqual(t, "the last tick, the loads and the sounds", [3]int{int(play.Tick()), loadCount, soundCount}, [3]int{31, 1, 1})

	plain := testgame.NewWorld()
	enginetest.Replay(t, newConfig(plain), path)
	assertEqual(t, "the plain run's hash", plain.Hash(), w.Hash())
}
