package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func declareOptions(u *ui.Context) { u.OptionsScreen(nil) }

func TestOptionsApplyAtOnceAndPersist(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.txt")
	withSettings := func(c *engine.Config) { c.SettingsFile = path }
	first := startGame(t, declareOptions, withSettings)
	first.ActivateWidgets("Full screen", "Vertical sync")
	first.FocusWidget("Effects")
	first.Devices.SetButton(input.KeyLeft, true)
	first.Frames(1, nil)
	if err := first.Close(); err != nil { // The key is still held.
		t.Fatal(err)
	}
	for _, f := range []fixture{first, startGame(t, declareOptions, withSettings)} {
		if music, effects := f.Audio.Volumes(); !f.Display.Fullscreen() || !f.Properties.NoVSync || music != 1 || effects != 0.95 {
			t.Errorf("full screen is %t, NoVSync is %t, and the volumes are %v and %v", f.Display.Fullscreen(), f.Properties.NoVSync, music, effects)
		}
	}
}

func TestAnUnwritableSettingsFileIsReported(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.txt")
	var log strings.Builder
	f := startGame(t, declareOptions, func(c *engine.Config) { c.SettingsFile, c.Log = path, &log })
	if err := os.Mkdir(path, 0o700); err != nil {
		t.Fatal(err)
	}
	f.ActivateWidgets("Full screen")
	f.Frames(1, nil)
	if !f.hasWidget("The settings could not be saved.") || !strings.Contains(log.String(), "settings.txt") {
		t.Errorf("expected a notice and a log line; the log has %q", &log)
	}
}

func TestRebindingTakesAnyButton(t *testing.T) {
	isClosed := false
	f := startGame(t, func(u *ui.Context) { isClosed = u.RebindingScreen(0) || isClosed })
	getBound := func() []input.Button { return f.Devices.Controls().Bound(0, testgame.ActionFire.Control()) }
	for _, button := range []input.Button{input.KeyEscape, input.KeyEnter, input.MouseLeft, input.PadB, input.KeyF3} {
		f.ActivateWidgets("Fire")
		if f.tapButtons(button); !slices.Contains(getBound(), button) || isClosed {
			t.Errorf("after %v, fire is bound to %v and isClosed is %t", button, getBound(), isClosed)
		}
	}
	f.ActivateWidgets("Fire")
	f.Frames(1, func(int) { f.Devices.Scroll(geom.V(0, 1)) })
	assertEqual(t, "the first button after a turn of the wheel", getBound()[0], input.WheelUp)

	f.ActivateWidgets("Fire")
	f.tapButtons(input.KeyLeft)
	assertEqual(t, "the row of the conflict", f.getWidget("Move x -").Value, "Already used here: Left")
	f.ActivateWidgets("Reset to defaults")
	assertEqual(t, "the row after a reset", f.getWidget("Fire").Value, "Space")
}

func TestSavingOverASlotNeedsConfirmation(t *testing.T) {
	isOpen, chosenIndex := false, -1
	var world engine.World
	f := startGame(t, func(u *ui.Context) {
		if isOpen {
			if result := u.SaveScreen("One", "Two"); result.IsChosen {
				chosenIndex = result.Index
			}
		}
	}, func(c *engine.Config) { world = c.World })
	saves := world.Declaration().Saves
	saves.SetLabel("[color=#ff0000]Cave")
	if err := saves.SaveSlot("Two"); err != nil {
		t.Fatal(err)
	}
	isOpen = true
	f.Frames(1, nil)
	if description := f.getWidget("Two").Value; !strings.HasPrefix(description, "[color=#ff0000]Cave\n2") {
		t.Errorf("the slot shows %q, expected its label as written and its time", description)
	}
	f.ActivateWidgets("Two", "Cancel")
	assertEqual(t, "the index after canceling", chosenIndex, -1)
	f.ActivateWidgets("Two", "Overwrite")
	assertEqual(t, "the index after confirming", chosenIndex, 1)
	f.ActivateWidgets("One")
	assertEqual(t, "the index of an empty slot", chosenIndex, 0)
}
