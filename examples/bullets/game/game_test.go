package game

import (
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
)

// A fixture is a game that has just left its title screen.
type fixture struct {
	*enginetest.Play
	t *testing.T
	w *World
}

func startGame(t *testing.T) fixture {
	w := NewWorld()
	s := fixture{enginetest.Start(t, Config(w)), t, w}
	s.tapButton(input.PadStart, 2)
	s.assertMode(ModePlaying)
	return s
}

// tapButton presses a button on a pad, and then plays some frames.
func (s fixture) tapButton(button input.Button, frames int) {
	s.Devices.Tap(button)
	s.Frames(frames, nil)
}

func (s fixture) assertMode(mode Mode) {
	s.t.Helper()
	if run, _, _, _ := s.w.Cast(); run.Mode != mode {
		s.t.Fatalf("at tick %d the mode is %v, expected %v", s.Tick(), run.Mode, mode)
	}
}

func TestPauseStopsTheWorld(t *testing.T) {
	s := startGame(t)
	s.tapButton(input.PadStart, 2)
	before := s.w.Hash()
	s.Frames(30, nil)
	if s.w.Hash() != before {
		t.Error("the world changed while paused")
	}
	s.tapButton(input.PadStart, 2)
	s.assertMode(ModePlaying)
}

func TestRewindRestoresWorldExceptBudget(t *testing.T) {
	s := startGame(t)
	s.Frames(150, nil)
	_, flower, _, body := s.w.Cast()
	tick, wounds, pos := s.Tick(), flower.Wounds, body.Pos
	s.Devices.SetAxis(0, AxisMoveX, 1)
	s.Frames(20, nil)
	s.Devices.SetAxis(0, AxisMoveX, 0)
	s.tapButton(input.PadA, minRewindSnapshots*ticksPerStep+1)
	s.assertMode(ModePlaying)

	run, flower, _, body := s.w.Cast()
	if s.Tick() >= tick || flower.Wounds >= wounds || body.Pos != pos {
		t.Errorf("rewound to tick %d, %d wounds and %v; expected before %d and %d, at %v", s.Tick(), flower.Wounds, body.Pos, tick, wounds, pos)
	}
	if run.Sand != MaxSand-minRewindSnapshots || run.Rewinds != 1 {
		t.Errorf("a rewind budget of %v after %d rewinds, expected %v after 1", run.Sand, run.Rewinds, MaxSand-minRewindSnapshots)
	}
}

func TestIdlePlayerLosesAndWaveRestarts(t *testing.T) {
	s := startGame(t)
	run, _, _, _ := s.w.Cast()
	for i := 0; i < 200 && run.Mode != ModeLost; i++ {
		if s.Frames(30, nil); run.Mode == ModeHit {
			s.tapButton(input.PadA, 1)
		}
	}
	s.assertMode(ModeLost)
	s.tapButton(input.PadStart, 2)
	s.assertMode(ModePlaying)
	if _, flower, _, _ := s.w.Cast(); run.Sand != MaxSand || flower.Wounds != 0 {
		t.Errorf("the wave began again with a rewind budget of %v and %d wounds", run.Sand, flower.Wounds)
	}
}
