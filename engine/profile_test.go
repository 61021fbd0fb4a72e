package engine_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/patchedgame"
	"github.com/akgl-go/akgl/engine/save"
)

// startPatched starts package patchedgame with its saves in directory.
func startPatched(t *testing.T, directory string, edit func(*patchedgame.World, *engine.Config)) (*patchedgame.World, *enginetest.Play) {
	t.Helper()
	w := patchedgame.NewWorld()
	config := patchedgame.Config(w)
	config.Properties.SaveFolder, config.Log = directory, io.Discard
	if edit != nil {
		edit(w, &config)
	}
	return w, enginetest.Start(t, config)
}

func readGold(t *testing.T, directory string) int32 {
	t.Helper()
	w := patchedgame.NewWorld()
	w.Saves().SetDirectory(directory)
	requireNoError(t, errors.Join(w.Saves().LoadProfile(), w.Saves().CloseAutosaves()))
	return w.GetUnlocks().Gold
}

func TestProfileOutlivesRunsAndLoads(t *testing.T) {
	directory := t.TempDir()
	w, play := startPatched(t, directory, nil)
	requireNoError(t, w.Saves().SaveSlot("start"))
	w.GetUnlocks().Gold = 5
	requireNoError(t, errors.Join(w.Saves().LoadSlot("start"), play.ChangeLevel("title"), play.Close()))
	assertEqual(t, "the gold after a load", w.GetUnlocks().Gold, 5)

	startPatched(t, directory, func(w *patchedgame.World, c *engine.Config) {
		c.Load = func(*engine.Game, *engine.Loader) error {
			assertEqual(t, "the gold in the next run's Config.Load", w.GetUnlocks().Gold, 5)
			return nil
		}
	})
}

func TestProfileIsWrittenDuringPlayWithoutAllocatingInFrames(t *testing.T) {
	directory := t.TempDir()
	w, play := startPatched(t, directory, nil)
	assertWrittenGold := func(expected int32) {
		t.Helper()
		_, _ = w.Saves().Slots() // It waits for the write.
		assertEqual(t, "the gold in the file", readGold(t, directory), expected)
	}
	play.Frames(60, func(int) { w.GetUnlocks().Gold++ })
	assertWrittenGold(1)
	play.Frames(70, nil)
	assertWrittenGold(60)
	w.GetUnlocks().Gold = 99
	requireNoError(t, w.Saves().SaveSlot("one"))
	assertWrittenGold(99)
}

func TestUnreadableProfileNeverStopsTheGameOrIsOverwritten(t *testing.T) {
	directory := t.TempDir()
	path, w := filepath.Join(directory, save.ProfileFileName), patchedgame.NewWorld()
	newer := save.New(save.Game{Name: patchedgame.GameName, Version: "9.0.0", URI: patchedgame.GameURI}, w.Pools())
	newer.SetDirectory(directory)
	requireNoError(t, newer.SaveProfile())
	before, _ := os.ReadFile(path)

	var log strings.Builder
	w, play := startPatched(t, directory, func(_ *patchedgame.World, c *engine.Config) { c.Log = &log })
	w.GetUnlocks().Gold = 1
	play.Frames(2, nil)
	assertErrorContains(t, w.Saves().SaveProfile(), "failed to load")
	requireNoError(t, play.Close())
	after, _ := os.ReadFile(path)
	assertEqual(t, "whether the file is unchanged", bytes.Equal(before, after), true)
	assertErrorContains(t, errors.New(log.String()), "the profile is neither loaded nor saved", "9.0.0")
}

func TestATestNeverWritesThePlayersProfile(t *testing.T) {
	directory, temporaryRoot := writeEarlierRun(t), t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP", "GOTMPDIR"} {
		t.Setenv(name, temporaryRoot) // directory is then no longer temporary.
	}
	w := patchedgame.NewWorld()
	config := patchedgame.Config(w)
	config.Properties.SaveFolder = directory
	config.Start = func(*engine.Game) error {
		w.GetUnlocks().Gold++
		return errors.Join(w.Saves().SaveProfile(), w.Saves().SaveSlot("one"))
	}
	g, err := engine.New(config)
	requireNoError(t, err)
	requireNoError(t, errors.Join(g.Advance(g.TickDuration()), g.Close()))
	assertEqual(t, "the gold in memory and in the file", [2]int32{w.GetUnlocks().Gold, readGold(t, directory)}, [2]int32{6, 5})
}

func TestTicksWithoutFramesWriteTheProfile(t *testing.T) {
	directory := t.TempDir()
	w, play := startPatched(t, directory, nil)
	w.GetUnlocks().Gold = 3
	requireNoError(t, play.RunTick(new(input.State)))
	_, _ = w.Saves().Slots() // It waits for the write.
	assertEqual(t, "the gold in the file", readGold(t, directory), 3)
}
