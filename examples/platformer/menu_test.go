package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
)

func TestRebindingPersistsAcrossLaunches(t *testing.T) {
	settings := withDirectory(t.TempDir())
	first := startAtTitle(t, settings)
	first.chooseRows("Controls", "Jump")
	first.tapButtons(input.KeyJ)
	first.chooseRows("Jump")
	first.tapButtons(input.PadY)

	second := startAtTitle(t, settings)
	second.chooseRows("New game")
	second.waitTicks(30)
	for button, expected := range map[input.Button]bool{input.KeyJ: true, input.PadY: true, input.KeySpace: false, input.PadA: false} {
		if jumped := second.measureJumpHeight(button, 10) > 16; jumped != expected {
			t.Errorf("%v: jumped is %v, expected %v", button, jumped, expected)
		}
	}
	second.tapButtons(input.KeyJ)
	if prompt := second.getButtonLabel(second.play.Game, ActionJump); prompt != "J" {
		t.Errorf("the jump button's label is %q, expected J", prompt)
	}

	second.tapButtons(input.KeyEscape)
	second.chooseRows("Controls", "Reset to defaults")
	if bound := startAtTitle(t, settings).play.Devices.Controls().Bound(0, ActionJump.Control()); !slices.Contains(bound, input.KeySpace) {
		t.Errorf("after a reset jump is on %v", bound)
	}
}

func TestRebindingRejectsConflictAndTimesOut(t *testing.T) {
	s := startAtTitle(t)
	controls := s.play.Devices.Controls()
	expected := slices.Clone(controls.Bound(0, ActionJump.Control()))
	s.chooseRows("Controls", "Jump")
	s.tapButtons(input.KeyLeft)
	if message := s.getWidgetValue("Left"); message != "Already used here: Left" {
		t.Errorf("the row of the conflict shows %q", message)
	}
	s.chooseRows("Jump")
	s.waitTicks(6 * 60)
	s.tapButtons(input.KeyJ)
	if actual := controls.Bound(0, ActionJump.Control()); !slices.Equal(actual, expected) {
		t.Errorf("jump is on %v, expected %v still", actual, expected)
	}
}

func TestVolumesPersistAcrossLaunches(t *testing.T) {
	settings := withDirectory(t.TempDir())
	first := startAtTitle(t, settings)
	first.chooseRows("Options")
	first.play.FocusWidget("Music")
	first.tapButtons(input.KeyLeft, input.KeyDown, input.KeyLeft, input.KeyLeft)
	if music, effects := startAtTitle(t, settings).play.Audio.Volumes(); music != 0.95 || effects != 0.9 {
		t.Errorf("the volumes are %v and %v, expected 0.95 and 0.9", music, effects)
	}
}

func TestAPadAloneStartsRunsPausesAndResumes(t *testing.T) {
	s := startAtTitle(t)
	s.tapButtons(input.PadDown, input.PadUp, input.PadA)
	s.waitTicks(30)
	_, a := s.hero()
	start := a.Pos
	s.holdButton(input.PadLeftStickRight, 10)
	s.tapButtons(input.PadStart)
	paused := s.Hash()
	if s.waitTicks(30); s.Hash() != paused || a.Pos.X <= start.X {
		t.Errorf("the fox started at %v and is at %v; expected it to move right, then stop while paused", start, a.Pos)
	}
	s.tapButtons(input.PadA) // It is both "Resume" and jump.
	if s.waitTicks(3); s.Hash() == paused || !a.Body.OnFloor {
		t.Error("expected resuming to advance the world without a jump")
	}
}

func TestAClickChoosesARow(t *testing.T) {
	s := startAtTitle(t)
	widget, _ := s.play.FindWidget("Controls")
	s.play.Devices.MoveCursor(widget.CenterPixel)
	if s.tapButtons(input.MouseLeft); s.page != pageControls {
		t.Errorf("the page shown is %d, expected the controls", s.page)
	}
}

func TestAReplayRepeatsWhatTheMenusDid(t *testing.T) {
	path := filepath.Join(t.TempDir(), "menus.replay")
	s := startNewGame(t, func(c *engine.Config) { c.Properties.Record = path })
	s.runAndJump(60)
	s.tapButtons(input.KeyEscape)
	s.chooseRows("Save game", "Slot 1", "Resume")
	s.runAndJump(60)
	s.tapButtons(input.KeyEscape)
	s.chooseRows("Options", "Back", "Load game", "Slot 1")
	s.runAndJump(30)
	expected := s.Hash()
	if err := s.play.Close(); err != nil {
		t.Fatal(err)
	}
	f := newFoxfire()
	if enginetest.Replay(t, f.config(), path); f.Hash() != expected {
		t.Errorf("the replay ends with the hash %016x, expected %016x", f.Hash(), expected)
	}
}
