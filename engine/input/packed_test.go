package input_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestPackedInputKeepsEveryEdgeAndAllocatesNothing(t *testing.T) {
	f := newFixture(t, 2)
	random, buffer := rand.New(rand.NewPCG(3, 4)), make([]byte, 0, input.MaxPackedChangeSize)
	var sent, previous, received input.Packed
	var state input.State
	alloctest.None(t, func() {
		for tick := range 5000 {
			f.randomizeInput(random)
			expected := f.runTick().Player(0)
			sent.Pack(expected, true)
			if rest, err := received.ApplyChange(sent.AppendChange(buffer, &previous)); err != nil || len(rest) != 0 || !received.Equal(&sent) {
				t.Fatalf("tick %d: the error is %v, with %d bytes left", tick, err, len(rest))
			}
			state.Unpack(0, &received, &previous)
			previous = sent
			actual := state.Player(0)
			equal := actual.Held(jump) == expected.Held(jump) && actual.Pressed(jump) == expected.Pressed(jump) && actual.Released(jump) == expected.Released(jump) &&
				actual.CursorWorld() == expected.CursorWorld() && state.Cursor() == expected.Cursor() && actual.Wheel() == expected.Wheel() &&
				math.Abs(float64(actual.Axis(moveY)-expected.Axis(moveY))) <= 0.5/math.MaxInt16+1e-7 && actual.Joined() == (tick == 0) &&
				len(actual.Commands()) == len(expected.Commands())
			for b := range input.Button(200) {
				equal = equal && actual.PadPressed(b) == expected.PadPressed(b) && actual.MousePressed(b) == expected.MousePressed(b) &&
					actual.MouseReleased(b) == expected.MouseReleased(b) && !(b.IsKey() && state.ButtonHeld(b))
			}
			if !equal {
				t.Fatalf("tick %d: the unpacked input is %+v, expected %+v", tick, *actual, *expected)
			}
		}
	})
}

func TestAPredictionHoldsButNeverPresses(t *testing.T) {
	f := newFixture(t, 1)
	f.SetAction(0, jump, true)
	_ = f.Send(0, input.Command{Kind: 7})
	var pressed, predicted, absent input.Packed
	pressed.Pack(f.runTick().Player(0), true)
	predicted.Predict(&pressed)
	var state input.State
	if state.Unpack(0, &predicted, &pressed); !state.Held(jump) || state.Pressed(jump) || len(state.Commands()) != 0 {
		t.Errorf("the prediction is %+v; expected the action held, with no press or command", *state.Player(0))
	}
	if size := len(predicted.AppendChange(nil, &pressed)); size != 1 {
		t.Errorf("a predicted tick takes %d bytes, expected 1", size)
	}
	if state.Unpack(0, &absent, &predicted); !state.Player(0).Left() || state.Player(0).Connected() || !state.Released(jump) {
		t.Errorf("after a disconnect the player is %+v; expected Left, with the action released", *state.Player(0))
	}
}

func TestCommandsArriveInOrderUpToTheQueuesLimit(t *testing.T) {
	f := newFixtureFromConfig(t, input.Config{Map: newTestMap(2), Events: 4})
	var command input.Command
	if command.SetText(strings.Repeat("a", 63) + "é"); len(command.Data()) != 63 {
		t.Errorf("the truncated text has %d bytes, expected 63", len(command.Data()))
	}
	for i, player := range []int{0, 0, 0, 1, 1} {
		command.Value = int32(i)
		if err := f.Send(player, command); errors.Is(err, limit.ErrReached) != (i == 4) {
			t.Errorf("command %d: the error is %v", i, err)
		}
	}
	first := *f.runTick()
	second := f.runTick()
	if a, b, c := first.Commands(), first.Player(1).Commands(), second.Commands(); len(a) != 2 || a[1].Value != 1 || len(b) != 1 || b[0].Value != 3 || len(c) != 1 || c[0].Value != 2 {
		t.Errorf("the commands are %v and %v, and then %v", a, b, c)
	}
}

func FuzzPackedChange(f *testing.F) {
	f.Add([]byte{1, 20, 16, 0})
	f.Add([]byte{4, 0xff, 1, 9, 9, 9, 9, 0})
	f.Fuzz(func(t *testing.T, change []byte) {
		var decoded, again, zero input.Packed
		if _, err := decoded.ApplyChange(change); err != nil {
			return
		}
		encoded := decoded.AppendChange(nil, &zero)
		if _, err := again.ApplyChange(encoded); err != nil || !again.Equal(&decoded) || len(encoded) > input.MaxPackedChangeSize {
			t.Fatalf("the change %x does not round-trip: %v", encoded, err)
		}
		var state input.State
		state.Unpack(0, &decoded, &zero)
		if _, err := new(input.State).ApplyChange(state.AppendChange(nil, new(input.State))); err != nil {
			t.Fatalf("the unpacked state cannot be recorded: %v", err)
		}
	})
}
