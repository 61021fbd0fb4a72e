package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
)

// runAndJump holds right for the given ticks, and jumps periodically.
func (s fixture) runAndJump(ticks int) {
	s.play.Frames(ticks+1, func(frame int) {
		s.play.Devices.SetButton(input.KeyRight, frame < ticks)
		s.play.Devices.SetButton(input.KeySpace, frame < ticks && frame%45 < 25)
	})
}

func TestLoadedSaveReachesSameHashInNewGame(t *testing.T) {
	directory := t.TempDir()
	first := startNewGame(t, withDirectory(directory))
	first.runAndJump(200)
	first.tapButtons(input.KeyEscape)
	first.chooseRows("Save game", "Slot 2")
	saved, gems := first.Hash(), first.journey().Gems
	first.chooseRows("Resume") // Its tick advances the world.
	first.runAndJump(600)

	second := startAtTitle(t, withDirectory(directory))
	second.chooseRows("Load game")
	if empty, _ := second.play.FindWidget("Slot 1"); !strings.HasPrefix(second.getWidgetValue("Slot 2"), "Amber Meadow, ") || empty.IsEnabled {
		t.Errorf("slot 2 is listed as %q, and slot 1 is %+v", second.getWidgetValue("Slot 2"), empty)
	}
	second.chooseRows("Slot 2")
	if actual := second.Hash(); actual != saved || gems == 0 {
		t.Fatalf("the hash is %016x once loaded, and was %016x with %d gems", actual, saved, gems)
	}
	second.waitTicks(1)
	second.runAndJump(600)
	if actual, expected := second.Hash(), first.Hash(); actual != expected || actual == saved {
		t.Errorf("continuing from %016x, the hash is %016x; expected %016x", saved, actual, expected)
	}
}

func TestALanternAutosaves(t *testing.T) {
	directory := t.TempDir()
	first := startNewGame(t, withDirectory(directory))
	hero, _ := first.teleportHero(first.findLeftmostActor("lantern/dark").Pos, 0)
	first.waitTicks(5)
	if err := first.play.Close(); err != nil {
		t.Fatal(err)
	}

	second := startAtTitle(t, withDirectory(directory))
	second.chooseRows("Load game", autosaveSlot)
	if loaded, _ := second.hero(); loaded == nil || loaded.Haven != hero.Haven {
		t.Fatalf("loaded the hero %+v, expected %+v", loaded, hero)
	}
	second.findLeftmostActor("lantern/lit")
}

func TestReachingALevelAutosaves(t *testing.T) {
	directory := t.TempDir()
	first := startNewGame(t, withDirectory(directory))
	first.teleportHero(first.findLeftmostActor("beacon/dark").Pos, 0)
	first.play.Until(600, func() bool { return first.play.Level.Name == AssetLevels2CaveTmx })
	expected := first.Hash()
	if err := first.play.Close(); err != nil {
		t.Fatal(err)
	}

	second := startAtTitle(t, withDirectory(directory))
	second.chooseRows("Load game")
	label := second.getWidgetValue(autosaveSlot)
	second.holdButton(input.KeyEnter, 1)
	if actual := second.Hash(); actual != expected || !strings.HasPrefix(label, "Glimmer Deep, ") {
		t.Errorf("%q loads with the hash %016x, expected the start of the cave with %016x", label, actual, expected)
	}
}

func TestCorruptSaveIsReportedAndGameContinues(t *testing.T) {
	directory := t.TempDir()
	first := startNewGame(t, withDirectory(directory))
	first.tapButtons(input.KeyEscape)
	first.chooseRows("Save game", "Slot 1")
	files, _ := filepath.Glob(filepath.Join(directory, "*"))
	if len(files) != 1 {
		t.Fatalf("the saves are %q, expected one", files)
	}
	if err := os.Truncate(files[0], 1000); err != nil {
		t.Fatal(err)
	}

	second := startAtTitle(t, withDirectory(directory), func(c *engine.Config) { c.Log = io.Discard })
	second.chooseRows("Load game")
	if widget, _ := second.play.FindWidget("Slot 1"); widget.IsEnabled || widget.Value != "Cannot be loaded" {
		t.Errorf("the truncated slot is %+v, expected it disabled with a notice", widget)
	}
	if err := second.play.Devices.Send(0, input.Command{Kind: commandLoad}); err != nil {
		t.Fatal(err)
	}
	second.waitTicks(1)
	if message := second.toast.message.Bytes(); !bytes.HasPrefix(message, []byte("Could not load")) {
		t.Errorf("the toast is %q", message)
	}
	second.chooseRows("Back", "New game")
	if second.play.Level.Name != AssetLevels1MeadowTmx {
		t.Errorf("a new game starts in %s", second.play.Level.Name)
	}
}
