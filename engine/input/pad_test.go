package input_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func newPadPressing(b input.Button) (pad input.PadState) {
	pad.Buttons[b-input.PadA] = true
	return pad
}

func TestDeadZoneIsCircularAndPreservesDirection(t *testing.T) {
	f := newFixture(t, 1)
	for stick, expected := range map[geom.Vec2]geom.Vec2{
		{X: 0.14, Y: -0.14}: {},
		{X: 0.18, Y: 0.24}:  {X: 0.075, Y: 0.1},
		{X: 0.6}:            {X: 0.5},
		{X: -0.96, Y: 0.28}: {X: -0.96, Y: 0.28},
		{X: 3, Y: -4}:       {X: 0.6, Y: -0.8},
	} {
		f.SetPad(0, input.PadState{LeftStick: stick})
		if actual := f.runTick().Vector(moveX, moveY); !isNear(actual, expected) {
			t.Errorf("%v gave %v, expected %v", stick, actual, expected)
		}
	}
}

func TestTriggerHasHysteresis(t *testing.T) {
	f := newFixture(t, 1)
	for _, step := range []struct {
		travel   float32
		expected string
	}{{0.45, "."}, {0.55, "PH"}, {0.45, "H"}, {0.55, "H"}, {0.3, "R"}, {0.45, "."}} {
		f.SetPad(0, input.PadState{RightTrigger: step.travel})
		f.assertActionStates(0, fire, step.expected)
	}
}

func TestPadTapBetweenTicks(t *testing.T) {
	f := newFixture(t, 1)
	f.SetPad(3, newPadPressing(input.PadA))
	f.SetPad(3, input.PadState{})
	f.assertActionStates(0, jump, "PH R .")
}

func TestEachPlayerKeepsTheirOwnPad(t *testing.T) {
	f := newFixture(t, 2)
	f.SetPad(0, newPadPressing(input.PadA))
	f.SetPad(1, input.PadState{})
	f.SetPad(2, newPadPressing(input.PadA)) // more pads than players
	f.assertActionStates(0, jump, "PH")
	f.assertActionStates(1, jump, ".")

	f.RemovePad(0)
	f.SetPad(1, newPadPressing(input.PadA))
	f.SetPad(2, input.PadState{})
	if state := f.runTick(); !state.Released(jump) || state.Player(0).HasPad() || !state.Player(1).Pressed(jump) || state.JustPressed(1) != input.PadA {
		t.Errorf("after unplugging: %+v", *state)
	}
	f.SetPad(2, newPadPressing(input.PadStart))
	if state := f.runTick(); !state.Player(0).PadPressed(input.PadStart) || state.Player(1).PadHeld(input.PadStart) {
		t.Error("the unassigned pad was not assigned to the player without one")
	}
	f.SwapPads(0, 1)
	if state := f.runTick(); !state.Pressed(jump) || !state.Player(1).Released(jump) || !state.Player(0).PadReleased(input.PadStart) {
		t.Error("the pads were not swapped")
	}
}

func TestSinglePlayerCanUseAnyPad(t *testing.T) {
	f := newFixture(t, 1)
	f.SetPad(0, input.PadState{})
	f.SetPad(1, newPadPressing(input.PadA))
	f.SetPad(0, input.PadState{})
	f.assertActionStates(0, jump, "PH H")
}

func TestPlayersShareAKeyboard(t *testing.T) {
	m := newTestMap(2)
	m.Actions[jump].Bindings = []string{"space", "P2.Enter"}
	f := newFixtureFromConfig(t, input.Config{Map: m})
	f.SetButton(input.KeyEnter, true)
	f.assertActionStates(1, jump, "PH")
	f.assertActionStates(0, jump, ".")
}
