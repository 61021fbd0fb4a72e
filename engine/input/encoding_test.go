package input_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// randomizeInput sends a few random events of every kind.
func (f *fixture) randomizeInput(random *rand.Rand) {
	vector := func() geom.Vec2 { return geom.V(random.Float32()*2-1, random.Float32()*2-1) }
	for range random.IntN(6) {
		b := input.Button(random.IntN(160))
		switch random.IntN(11) {
		case 0:
			f.MoveCursor(vector())
		case 1:
			f.Scroll(vector())
		case 2:
			f.Type(random.Int32N(0x3000))
		case 3:
			f.SetPad(random.IntN(3), input.PadState{LeftStick: vector(), RightTrigger: random.Float32()})
		case 4:
			f.RemovePad(random.IntN(3))
		case 5:
			f.SetFocus(random.IntN(8) > 0)
		case 6:
			_ = f.Controls().Rebind(random.IntN(3), jump.Control(), b) // Failing must not allocate either.
		case 7:
			f.SetKeyLabel(b, random.Int32N(0x500))
		case 8:
			_ = f.Send(random.IntN(3), input.Command{Kind: random.Uint32(), Pos: vector()})
		default:
			f.SetButton(b, random.IntN(2) == 0)
		}
	}
}

func TestRecordingReplaysExactlyAndNothingAllocates(t *testing.T) {
	f := newFixtureFromConfig(t, input.Config{Map: newTestMap(2), Events: 3})
	random, buffer := rand.New(rand.NewPCG(1, 2)), make([]byte, 0, input.MaxChangeSize)
	var replayed input.State
	alloctest.None(t, func() {
		for tick := range 5000 {
			f.randomizeInput(random)
			rest, err := replayed.ApplyChange(f.runTick().AppendChange(buffer, &replayed))
			if err != nil || len(rest) != 0 || replayed != f.state {
				t.Fatalf("tick %d: %v, with %d bytes left", tick, err, len(rest))
			}
		}
	})
	if f.Limits()[0].Refusals == 0 {
		t.Error("the queue never filled")
	}
}

func TestVersion1ChangesStillDecode(t *testing.T) {
	change, _ := hex.DecodeString("01" +
		"010000803f" + "020000803f" + // the cursor, on the screen and in the world
		"0502000000" + "0502000000" + // space, held and pressed
		"0f01000000" + "01e9000000" + // one character
		"1003000000" + "0400000020" + "0103000000" + "0400000020" + // two actions and the trigger, held and pressed
		"100000803f" + // the trigger's travel
		"a802000080bf" + // the last player's axis
		"00")
	var s input.State
	if _, err := s.ApplyChange(change); err != nil || s.CursorWorld() != geom.V(1, 0) || !s.ButtonPressed(input.KeySpace) || string(s.Typed()) != "é" ||
		!s.Pressed(jump) || s.Player(0).PadValue(input.PadRightTrigger) != 1 || s.Player(input.MaxPlayers-1).Axis(moveY) != -1 {
		t.Errorf("the error is %v and the state %+v", err, s)
	}
}

// A change to these bytes breaks every recording: increment input.Version.
func TestEncodingIsPinned(t *testing.T) {
	f := newFixture(t, 2)
	f.MoveCursor(geom.V(1, 0))
	f.SetButton(input.KeySpace, true)
	f.SetButton(input.PadRightTrigger, true)
	f.Type('é')
	f.SetAxis(1, moveY, -1)
	_ = f.Send(1, input.Command{Kind: 9})
	change := f.runTick().AppendChange(nil, &input.State{})
	const expected = "02" +
		"010000803f" + "020000803f" + // the cursor, on the screen and in the world
		"0502000000" + "0502000000" + // space, held and pressed
		"0f01000000" + "01e9000000" + // one character
		"1003000000" + "0400000020" + "0103000000" + "0400000020" + // two actions and the trigger, held and pressed
		"100000803f" + // the trigger's travel
		"110000803f" + "020000803f" + // the first player's cursor
		"4d000080bf" + // the second player's axis
		"0f0000803f" + "020000803f" + // and cursor
		"0701000000" + "0109000000" + // and one command
		"00"
	if actual := fmt.Sprintf("%x", change); actual != expected {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
	if idle := f.state.AppendChange(nil, &f.state); len(idle) != 2 {
		t.Errorf("an idle tick takes %d bytes", len(idle))
	}
	for size := range change {
		var s input.State
		if _, err := s.ApplyChange(change[:size]); !errors.Is(err, io.ErrUnexpectedEOF) || s != (input.State{}) {
			t.Errorf("truncated to %d bytes: %v", size, err)
		}
	}
}

func TestInvalidChangesAreRejected(t *testing.T) {
	for change, expected := range map[string]error{
		"\x03\x00":                     input.ErrVersion,
		"\x01\xff\x7f\x00\x00\x00\x00": input.ErrCorrupt, // a word past the end
		"\x01\x01\x00\x00\xc0\x7f\x00": input.ErrCorrupt, // a cursor at NaN
		"\x01\x1c\x11\x00\x00\x00\x00": input.ErrCorrupt, // 17 characters
	} {
		if _, err := new(input.State).ApplyChange([]byte(change)); !errors.Is(err, expected) {
			t.Errorf("%q gave %v, expected %v", change, err, expected)
		}
	}
}
