package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
)

// startWithHook starts a game in the level "dungeon", with a hero whose score is 7.
// The named hook runs action once, in the first tick.
func startWithHook(t *testing.T, hook string, action func(*fixture) error, edit func(*engine.Config)) (f *fixture) {
	done := false
	runOnce := func(*engine.Game) error {
		if done {
			return nil
		}
		done = true
		return action(f)
	}
	f = startGame(t, func(c *engine.Config) {
		c.Properties.SaveFolder = t.TempDir()
		switch hook {
		case "Update":
			c.Update = runOnce
		case "OnContact":
			c.OnContact = func(g *engine.Game, _ *physics.Event) error { return runOnce(g) }
		case "AfterTick":
			c.AfterTick = runOnce
		}
		if edit != nil {
			edit(c)
		}
	})
	requireNoError(t, f.ChangeLevel("dungeon"))
	h, hero, err := f.w.Hero.Spawn()
	requireNoError(t, err)
	hero.Score, f.w.Hero.Actor(h).Body = 7, physics.Dynamic(physics.Circle(8))
	_, _, exit := f.spawnUnit(0)
	exit.Body = physics.Sensor(physics.Circle(8))
	return f
}

func (f *fixture) getScore() int32 {
	if _, hero := f.w.Hero.First(); hero != nil {
		return hero.Score
	}
	return -1
}

func TestAutosaveHoldsTheWorldInWhichItWasTaken(t *testing.T) {
	for name, replaceWorld := range map[string]func(*fixture) error{
		"ChangeLevel": func(f *fixture) error { return f.ChangeLevel("title") },
		"LoadSlot":    func(f *fixture) error { return f.w.Saves().LoadSlot("empty") },
		"CopyFrom":    func(f *fixture) error { return f.w.CopyFrom(testgame.NewWorld()) },
	} {
		for _, hook := range []string{"Update", "OnContact", "AfterTick"} {
			t.Run(name+" from "+hook, func(t *testing.T) {
				var auto *save.Autosave
				f := startWithHook(t, hook, func(f *fixture) error {
					auto.Take()
					f.w.Hero.Clear()
					return replaceWorld(f)
				}, nil)
				empty := testgame.NewWorld().Saves()
				empty.SetDirectory(f.Properties.SaveFolder)
				requireNoError(t, empty.SaveSlot("empty"))
				auto, _ = f.w.Saves().NewAutosave("auto")
				f.runFrames(2)
				requireNoError(t, f.w.Saves().LoadSlot("auto"))
				assertEqual(t, "the level", f.Level.Name, "dungeon")
				assertEqual(t, "the score", f.getScore(), 7)
				assertEqual(t, "the unit count", f.w.Unit.Len(), 1)
			})
		}
	}
}

func TestStartLevelCanSaveHoweverTheLevelWasEntered(t *testing.T) {
	for _, hook := range []string{"Update", "OnContact", "AfterTick"} {
		t.Run(hook, func(t *testing.T) {
			var f *fixture
			var auto *save.Autosave
			snapshot := testgame.NewWorld()
			f = startWithHook(t, hook, func(f *fixture) error { return f.ChangeLevel("cave") }, func(c *engine.Config) {
				c.StartLevel = func(g *engine.Game) error {
					if g.Level.Name != "cave" {
						return nil
					}
					auto.Take() // It includes the rest of StartLevel.
					_, hero := f.w.Hero.First()
					hero.Score = 8
					return errors.Join(f.w.Saves().SaveSlot("checkpoint"), snapshot.CopyFrom(f.w))
				}
			})
			auto, _ = f.w.Saves().NewAutosave("auto")
			f.runFrames(1)
			expected := f.w.Hash()
			f.runFrames(5)
			for _, slot := range []string{"checkpoint", "auto"} {
				requireNoError(t, f.w.Saves().LoadSlot(slot))
				assertEqual(t, "the hash of "+slot, f.w.Hash(), expected)
			}
			assertEqual(t, "the snapshot's hash", snapshot.Hash(), expected)
		})
	}
}

func TestFailedAutosaveIsLoggedCountedAndReturnedWithoutAllocating(t *testing.T) {
	// The message is longer than the logger's buffer.
	directory := filepath.Join(t.TempDir(), "file", strings.Repeat(strings.Repeat("d", 100)+"/", 12))
	requireNoError(t, os.WriteFile(directory[:strings.Index(directory, "file"+string(filepath.Separator)+"ddd")+len("file")], nil, 0o666))
	w := testgame.NewWorld()
	var log strings.Builder
	log.Grow(1 << 16)
	config := testgame.Config(w)
	config.Log, config.Properties.SaveFolder = &log, directory
	play := enginetest.Start(t, config)
	auto, err := w.Saves().NewAutosave("auto")
	requireNoError(t, err)
	for count := 1; count <= 3; count++ {
		play.Frames(1, func(int) { auto.Take() })
		play.Until(1<<30, func() bool { return w.Saves().GetAutosaveFailureCount() == count })
		play.Frames(1, nil)
	}
	assertEqual(t, "the log's line count", strings.Count(log.String(), "\n"), 1)
	assertErrorContains(t, errors.New(log.String()), `akgl: autosaving to the slot "auto": `+filepath.Join(directory, "auto.save"))
	assertEqual(t, "the report's failure count", play.Report().AutosaveFailures, 3)
	_ = auto.Close()
	assertErrorContains(t, play.Close(), "auto.save")
}

func TestCorruptSlotLoadsItsPreviousVersionWithAWarning(t *testing.T) {
	f := startWithHook(t, "", nil, nil)
	saves := f.w.Saves()
	requireNoError(t, saves.SaveSlot("one"))
	f.runFrames(3)
	requireNoError(t, errors.Join(saves.SaveSlot("one"), os.Truncate(filepath.Join(f.Properties.SaveFolder, "one.save"), 500), saves.LoadSlot("one")))
	assertEqual(t, "the tick", f.Tick(), 0)
	assertErrorContains(t, errors.New(f.log.String()), "one.save: the save is truncated", "loaded its previous version")
}

func TestAutosaveIsWrittenIfAHookThenReturnsErrQuit(t *testing.T) {
	var auto *save.Autosave
	saveAndQuit := func(*engine.Game) error { auto.Take(); return engine.ErrQuit }
	for level, action := range map[engine.Asset]func(*fixture) error{
		"dungeon": func(f *fixture) error { return saveAndQuit(f.Game) },
		"ending":  func(f *fixture) error { return f.ChangeLevel("ending") },
	} {
		f := startWithHook(t, "OnContact", action, func(c *engine.Config) {
			c.StartLevel = func(g *engine.Game) error {
				if g.Level.Name != "ending" {
					return nil
				}
				return saveAndQuit(g)
			}
		})
		auto, _ = f.w.Saves().NewAutosave("auto")
		requireNoError(t, f.Run())
		next := startGame(t, func(c *engine.Config) { c.Properties.SaveFolder = f.Properties.SaveFolder })
		requireNoError(t, next.w.Saves().LoadSlot("auto"))
		assertEqual(t, "the level", next.Level.Name, level)
		assertEqual(t, "the score", next.getScore(), 7)
	}
}

func TestAutosaveCanBeTakenAfterTheGameHasClosed(t *testing.T) {
	f := startWithHook(t, "", nil, nil)
	auto, err := f.w.Saves().NewAutosave("auto")
	f.runFrames(3)
	requireNoError(t, errors.Join(err, f.Close()))
	expected := f.w.Hash()
	auto.Take()
	requireNoError(t, auto.Close())
	next := startGame(t, func(c *engine.Config) { c.Properties.SaveFolder = f.Properties.SaveFolder })
	requireNoError(t, next.w.Saves().LoadSlot("auto"))
	assertEqual(t, "the hash", next.w.Hash(), expected)
}
