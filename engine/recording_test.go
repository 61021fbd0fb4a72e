package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/patchedgame"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

// writeEarlierRun leaves a profile with 5 gold, and the slot "run" at tick 100.
func writeEarlierRun(t *testing.T) (directory string) {
	directory = t.TempDir()
	w, play := startPatched(t, directory, nil)
	_, _, _ = w.Hero.Spawn()
	w.GetUnlocks().Gold = 5
	play.Frames(100, nil)
	requireNoError(t, errors.Join(w.Saves().SaveSlot("run"), play.Close()))
	return directory
}

func TestRecordingHoldsTheProfileAndEverythingThatWasLoaded(t *testing.T) {
	for name, load := range map[string]func(w *patchedgame.World, path string) error{
		"LoadSlot": func(w *patchedgame.World, _ string) error { return w.Saves().LoadSlot("run") },
		"LoadFile": (*patchedgame.World).LoadFile,
		"Load": func(w *patchedgame.World, path string) error {
			data, _ := os.ReadFile(path)
			return w.Load(bytes.NewReader(data))
		},
		"Slots": func(w *patchedgame.World, _ string) error {
			slots, err := w.Saves().Slots()
			if missing := w.Saves().LoadSlot("other"); err != nil || len(slots) != 1 || slots[0].Err != nil || !errors.Is(missing, fs.ErrNotExist) {
				return fmt.Errorf("the slots are %v, with the errors %v and %v", slots, err, missing)
			}
			return w.Saves().LoadSlot(slots[0].Name)
		},
	} {
		for _, caller := range []string{"Start", "Update", "the test", "main"} {
			t.Run(name+" from "+caller, func(t *testing.T) {
				directory, path := writeEarlierRun(t), filepath.Join(t.TempDir(), "run.replay")
				run := func(directory string, properties engine.Properties) (*patchedgame.World, *enginetest.Play) {
					return startPatched(t, directory, func(w *patchedgame.World, c *engine.Config) {
						c.Properties.Record, c.Properties.Replay = properties.Record, properties.Replay
						loadIn := func(g *engine.Game) error {
							return g.Loading(func() error { return load(w, filepath.Join(directory, "run.save")) })
						}
						if caller == "Start" {
							c.Start = loadIn
						} else if caller == "main" {
							w.Saves().SetDirectory(directory)
							_ = load(w, filepath.Join(directory, "run.save"))
						}
						c.Update = func(g *engine.Game) error {
							if _, hero := w.Hero.First(); hero != nil {
								w.GetUnlocks().Gold++
								hero.Score += w.GetUnlocks().Gold
							}
							if caller == "Update" && g.Tick() == 10 {
								return loadIn(g)
							}
							return nil
						}
					})
				}
				recorded, play := run(directory, engine.Properties{Record: path})
				play.Frames(5, nil)
				if caller == "the test" {
					requireNoError(t, load(recorded, filepath.Join(directory, "run.save")))
				}
				play.Frames(25, nil)
				requireNoError(t, play.Close())
				assertEqual(t, "whether the run loaded the slot", play.Tick() > 100, true)

				empty := t.TempDir()
				replayed, play := run(empty, engine.Properties{Replay: path})
				play.Frames(31, nil)
				requireNoError(t, play.Close())
				assertEqual(t, "the hash", replayed.Hash(), recorded.Hash())
				assertEqual(t, "the gold", replayed.GetUnlocks().Gold, recorded.GetUnlocks().Gold)
				written, _ := os.ReadDir(empty)
				assertEqual(t, "the files that the replay wrote", len(written), 0)
			})
		}
	}
}

func TestReplayIgnoresASaveThatWasWrittenAfterItsRecording(t *testing.T) {
	directory, path := t.TempDir(), filepath.Join(t.TempDir(), "run.replay")
	for _, properties := range []engine.Properties{{Record: path}, {Replay: path}} {
		w, play := startPatched(t, directory, func(w *patchedgame.World, c *engine.Config) {
			c.Properties.Record, c.Properties.Replay = properties.Record, properties.Replay
			w.Saves().SetDirectory(directory)
			_ = w.Saves().LoadSlot("run")
			c.Start = func(*engine.Game) error { _ = w.Saves().LoadSlot("run"); return nil }
		})
		play.Frames(20, nil)
		requireNoError(t, errors.Join(w.Saves().SaveSlot("run"), play.Close()))
		assertEqual(t, "the tick", play.Tick(), 20)
	}
}

// Neither game is closed before its file is read, as if it had been killed.
func TestRecordingPlaysUpToAKillAndReproducesAPanic(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	start := func(properties engine.Properties, panicTick uint64) *fixture {
		return startGame(t, func(c *engine.Config) {
			c.Properties = properties
			c.Update = func(g *engine.Game) error {
				if g.Tick() == panicTick {
					panic("a bug")
				}
				return nil
			}
		})
	}
	runUntilPanic := func(f *fixture) {
		defer func() { assertEqual(t, "the panic", fmt.Sprint(recover(), " at ", f.Tick()), "a bug at 50") }()
		f.runFrames(100)
	}
	runUntilPanic(start(engine.Properties{Record: path}, 50))
	runUntilPanic(start(engine.Properties{Replay: path}, 50))

	fixed := start(engine.Properties{Replay: path, Frames: 100}, 1000)
	requireNoError(t, fixed.Run())
	assertEqual(t, "the ticks played", fixed.Tick(), 51)
	assertEqual(t, "whether the log says so", strings.Contains(fixed.log.String(), "its recording was interrupted"), true)
}

func TestRecordingDoesNotAllocateInFrames(t *testing.T) {
	config := testgame.Config(testgame.NewWorld())
	config.Properties.Record = filepath.Join(t.TempDir(), "run.replay")
	play := enginetest.Start(t, config)
	play.Frames(300, nil)
	requireNoError(t, play.Close())
	assertEqual(t, "the ticks replayed", enginetest.Replay(t, testgame.Config(testgame.NewWorld()), config.Properties.Record).Tick(), 300)
}
