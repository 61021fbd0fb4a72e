package input_test

import (
	"flag"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // The command line overrides it.
		log.Fatal(err)
	}
	m.Run()
}

const (
	jump input.Action = iota
	fire
)

const (
	moveX input.Axis = iota
	moveY
)

func newTestMap(players int) input.Map {
	return input.Map{
		Players: players,
		Actions: []input.ActionDef{
			{Name: "jump", Bindings: []string{"space", "w", "pad_a"}},
			{Name: "fire", Bindings: []string{"mouse_left", "wheel_up", "right_trigger"}},
		},
		Axes: []input.AxisDef{
			{Name: "move_x", Negative: []string{"left", "left_stick_left"}, Positive: []string{"right", "left_stick_right"}},
			{Name: "move_y", Negative: []string{"up", "left_stick_up"}, Positive: []string{"down", "left_stick_down"}},
		},
	}
}

// A fixture is a Collector with the State of its latest tick.
type fixture struct {
	*input.Collector
	t     testing.TB
	state input.State
}

func newFixtureFromConfig(t testing.TB, config input.Config) *fixture {
	t.Helper()
	c, err := input.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return &fixture{Collector: c, t: t}
}

func newFixture(t testing.TB, players int) *fixture {
	return newFixtureFromConfig(t, input.Config{Map: newTestMap(players)})
}

func (f *fixture) runTick() *input.State {
	f.Tick(&f.state)
	return &f.state
}

// assertActionStates runs a tick for each word of expected, which lists what is true of a
// player's action: P for pressed, H for held, R for released, or a dot.
func (f *fixture) assertActionStates(player int, a input.Action, expected string) {
	f.t.Helper()
	var actual []string
	for range strings.Fields(expected) {
		p, word := f.runTick().Player(player), ""
		for i, on := range []bool{p.Pressed(a), p.Held(a), p.Released(a)} {
			if on {
				word += "PHR"[i : i+1]
			}
		}
		actual = append(actual, max(word, "."))
	}
	if strings.Join(actual, " ") != expected {
		f.t.Errorf("player %d's action %d had states %v, expected %s", player, a, actual, expected)
	}
}

func TestPressedHeldReleased(t *testing.T) {
	f := newFixture(t, 1)
	f.SetButton(input.KeySpace, true)
	f.assertActionStates(0, jump, "PH H H")
	f.Tap(input.KeyW) // A second button adds nothing to an action that is held.
	f.assertActionStates(0, jump, "H H")
	f.SetButton(input.KeySpace, false)
	f.SetButton(input.KeyW, true) // From one to the other within a tick is a new press.
	f.assertActionStates(0, jump, "PHR H")
	f.SetButton(input.KeyW, false)
	f.assertActionStates(0, jump, "R .")
	f.Tap(input.KeySpace)
	f.Tap(input.KeySpace)
	f.assertActionStates(0, jump, "PH R PH R .")
}

func TestEveryPressIsSeenExactlyOnce(t *testing.T) {
	buttons := []input.Button{input.KeyA, input.KeyBackspace, input.KeyEnter, input.MouseLeft, input.PadA}
	rapid.Check(t, func(rt *rapid.T) {
		f := newFixture(t, 1)
		down, pendingPresses, held := map[input.Button]bool{}, map[input.Button]int{}, map[input.Button]bool{}
		var sent, received []rune
		tick := func() {
			received = append(received, f.runTick().Typed()...)
			for _, b := range buttons {
				now := f.state.ButtonHeld(b)
				if f.state.ButtonPressed(b) != (now && !held[b]) || f.state.ButtonReleased(b) != (!now && held[b]) {
					rt.Fatalf("%v has the wrong edges", b)
				}
				if held[b] = now; f.state.ButtonPressed(b) {
					pendingPresses[b]--
				}
			}
		}
		for i, step := range rapid.SliceOfN(rapid.IntRange(0, 12), 0, 100).Draw(rt, "steps") {
			switch b := buttons[step%len(buttons)]; {
			case step < 10:
				if down[b] = !down[b]; down[b] {
					pendingPresses[b]++
				}
				f.SetButton(b, down[b])
			case step == 10:
				sent = append(sent, 'ß'+rune(i))
				f.Type('ß' + rune(i))
			case step == 11:
				f.Repeat(input.KeyBackspace)
			default:
				tick()
			}
		}
		for range 101 {
			tick()
		}
		for _, b := range buttons {
			if pendingPresses[b] != 0 || held[b] != down[b] {
				rt.Fatalf("%v is missing %d presses; held is %v", b, pendingPresses[b], held[b])
			}
		}
		if string(sent) != string(received) {
			rt.Fatalf("typed %q, actual %q", string(sent), string(received))
		}
	})
}

func TestEditingKeysKeepTheirOrderInText(t *testing.T) {
	f := newFixture(t, 1)
	for _, c := range "a long line, past one tick's worthX\b größe\b\bte\t日本" {
		if f.Type(c); c == '\b' {
			f.Tap(input.KeyBackspace)
		}
	}
	var text []rune
	for range 12 {
		if text = append(text, f.runTick().Typed()...); f.state.ButtonRepeated(input.KeyBackspace) {
			text = text[:len(text)-1]
		}
	}
	if expected := "a long line, past one tick's worth gröte日本"; string(text) != expected {
		t.Errorf("actual %q, expected %q", string(text), expected)
	}
}

func TestRepeatsDoNotPressOrAccumulate(t *testing.T) {
	f := newFixture(t, 1)
	f.SetButton(input.KeySpace, true)
	f.runTick()
	for range 1000 {
		f.Repeat(input.KeySpace)
	}
	if state := f.runTick(); !state.ButtonRepeated(input.KeySpace) || state.Pressed(jump) || f.runTick().ButtonRepeated(input.KeySpace) {
		t.Error("expected one repeat and no press")
	}
}

func TestFullQueueIsCountedAndLeavesNoKeyHeld(t *testing.T) {
	f := newFixtureFromConfig(t, input.Config{Map: newTestMap(1), Events: 1})
	f.Tap(input.KeySpace)
	f.SetButton(input.MouseLeft, true)
	f.assertActionStates(0, jump, "PH R .")
	if c := f.Limits()[0]; c.Refusals != 2 || c.HighWater != 1 || c.Key != "engine.input_events" || !f.state.Held(fire) {
		t.Errorf("fire is %v; counter %+v", f.state.Held(fire), *c)
	}
}

func TestLosingFocusReleasesEverything(t *testing.T) {
	f := newFixture(t, 1)
	pad := input.PadState{RightTrigger: 1, LeftStick: geom.V(1, 0)}
	f.SetButton(input.KeySpace, true)
	f.SetPad(0, pad)
	f.runTick()
	f.SetFocus(false)
	f.SetPad(0, pad)
	if state := f.runTick(); !state.Released(jump) || !state.Released(fire) || state.Axis(moveX) != 0 || state.Focused() || !state.Player(0).HasPad() {
		t.Errorf("unfocused: %+v", *state)
	}
	f.SetFocus(true)
	f.SetPad(0, pad)
	if state := f.runTick(); state.Held(jump) || !state.Held(fire) || !state.Focused() {
		t.Errorf("focused again: %+v", *state)
	}
}

func TestAxesFromKeys(t *testing.T) {
	f := newFixture(t, 1)
	f.SetButton(input.KeyRight, true)
	f.SetButton(input.KeyUp, true)
	if state := f.runTick(); state.Axis(moveX) != 1 || state.Axis(moveY) != -1 || !isNear(state.Vector(moveX, moveY), geom.V(math.Sqrt2/2, -math.Sqrt2/2)) {
		t.Errorf("actual %v", state.Vector(moveX, moveY))
	}
	f.Tap(input.KeyLeft)
	if first, second := f.runTick().Axis(moveX), f.runTick().Axis(moveX); first != 0 || second != 1 {
		t.Errorf("an opposite tap gave %v, then %v", first, second)
	}
}

func isNear(a, b geom.Vec2) bool { return a.Sub(b).Len() < 1e-5 }

func TestScriptedActionsAndAxes(t *testing.T) {
	f := newFixture(t, 2)
	f.SetAction(1, fire, true)
	f.SetAxis(1, moveY, -0.25)
	f.assertActionStates(1, fire, "PH H")
	if f.state.Held(fire) || f.state.Player(1).Axis(moveY) != -0.25 {
		t.Errorf("actual %+v", f.state)
	}
	f.SetAction(1, fire, false)
	f.assertActionStates(1, fire, "R .")
}

func TestCursorIsWhereTheClickWas(t *testing.T) {
	f := newFixtureFromConfig(t, input.Config{Locate: func(p geom.Vec2) (screen, world geom.Vec2) {
		return p.Scale(0.5), p.Add(geom.V(100, 0))
	}})
	f.MoveCursor(geom.V(10, 20))
	f.Tap(input.MouseLeft)
	f.MoveCursor(geom.V(50, 60))
	if state := f.runTick(); state.Cursor() != geom.V(5, 10) || state.CursorWorld() != geom.V(110, 20) {
		t.Errorf("the click is at %v, %v", state.Cursor(), state.CursorWorld())
	}
	f.runTick()
	if actual := f.runTick().Cursor(); actual != geom.V(25, 30) {
		t.Errorf("the cursor stays at %v", actual)
	}
}

func TestCursorLeavesAndReturns(t *testing.T) {
	c, err := input.New(input.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var state input.State
	for _, inside := range []bool{false, true} {
		c.SetCursorInside(inside)
		if c.Tick(&state); state.CursorInside() != inside {
			t.Errorf("CursorInside is %v", !inside)
		}
	}
}

func TestWheel(t *testing.T) {
	f := newFixture(t, 1)
	f.Scroll(geom.V(0, 0.75))
	f.assertActionStates(0, fire, ".")
	f.Scroll(geom.V(-1, 0.75))
	f.Scroll(geom.V(0, 0.5))
	if state := f.runTick(); state.Wheel() != geom.V(-1, 1.25) || !state.Pressed(fire) || !state.ButtonPressed(input.WheelLeft) {
		t.Errorf("actual %+v", *state)
	}
	f.assertActionStates(0, fire, "R PH R .")
	if f.state.Wheel() != (geom.Vec2{}) {
		t.Error("the wheel was seen twice")
	}
	f.Scroll(geom.V(0, 1e30))
	f.assertActionStates(0, fire, "PH R PH R PH R PH R .")
}

func TestOutOfRangeIndicesAreIgnored(t *testing.T) {
	f := newFixture(t, 1)
	f.SetButton(255, true)
	f.SetButton(input.NoButton, true)
	f.SetAction(1, jump, true)
	f.SetAction(0, input.MaxActions, true)
	f.SetAxis(-1, moveX, 1)
	f.SetAxis(0, moveX, float32(math.NaN()))
	f.SetPad(input.MaxPads, input.PadState{})
	f.SwapPads(0, 5)
	if *f.runTick() != (input.State{}) {
		t.Errorf("actual %+v", f.state)
	}
	f.SetButton(input.PadA, true)
	if state := f.runTick(); state.Held(input.Action(input.PadA)) || state.ButtonHeld(255) || state.Axis(255) != 0 || state.Player(-1).Held(jump) {
		t.Error("something out of range is active")
	}
}
