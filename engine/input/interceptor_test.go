package input_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type interceptedCollector struct {
	*input.Collector
	*input.Interceptor
}

func newInterceptedCollector(t *testing.T, eventCapacity int) interceptedCollector {
	c, err := input.New(input.Config{Events: eventCapacity, Map: input.Map{
		Actions: []input.ActionDef{{Name: "jump", Bindings: []string{"space"}}},
		Axes:    []input.AxisDef{{Name: "run", Positive: []string{"left_stick_right"}}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return interceptedCollector{c, c.Intercept()}
}

// runTick takes every event, forwards them if shouldForward is set, and returns the tick's input.
func (c interceptedCollector) runTick(shouldForward bool) *input.State {
	for e, ok := c.TakeEvent(); ok; e, ok = c.TakeEvent() {
		if shouldForward {
			c.Forward(e)
		}
	}
	var state input.State
	c.Tick(&state)
	return &state
}

func TestOnlyForwardedEventsReachTheTick(t *testing.T) {
	for _, shouldForward := range []bool{true, false} {
		c := newInterceptedCollector(t, 0)
		c.SetButton(input.KeySpace, true)
		c.Type('x')
		c.Scroll(geom.V(0, 1))
		c.SetPad(0, input.PadState{LeftStick: geom.V(1, 0)})
		s := c.runTick(shouldForward)
		c.Repeat(input.KeySpace)
		for name, actual := range map[string]bool{
			"action": s.Pressed(0), "character": len(s.Typed()) == 1, "wheel": s.Wheel().Y == 1, "wheel button": s.ButtonPressed(input.WheelUp),
			"axis": s.Axis(0) == 1, "repeat": c.runTick(shouldForward).ButtonRepeated(input.KeySpace),
		} {
			if actual != shouldForward {
				t.Errorf("the %s arrived: %t, expected %t", name, actual, shouldForward)
			}
		}
	}
}

func TestReleasesAndScriptedActionsBypassTheInterceptor(t *testing.T) {
	c := newInterceptedCollector(t, 0)
	c.SetButton(input.KeySpace, true)
	c.runTick(true)
	if c.SetButton(input.KeySpace, false); !c.runTick(false).Released(0) {
		t.Error("the release of a forwarded press did not arrive")
	}
	if c.SetAction(0, 0, true); !c.runTick(false).Pressed(0) {
		t.Error("the scripted action did not arrive")
	}
}

func TestCapturingMasksASlightDeflection(t *testing.T) {
	c := newInterceptedCollector(t, 0)
	c.SetPad(0, input.PadState{LeftStick: geom.V(0.3, 0)})
	for _, c.IsCapturing = range []bool{false, true} {
		if axis := c.runTick(true).Axis(0); (axis == 0) != c.IsCapturing {
			t.Errorf("the axis is %v with IsCapturing %t", axis, c.IsCapturing)
		}
	}
}

func TestAFullInterceptorKeepsHeldStateCorrect(t *testing.T) {
	c := newInterceptedCollector(t, 4)
	c.SetButton(input.KeyA, true)
	c.runTick(true)
	for range 4 {
		c.Type('x')
	}
	c.SetButton(input.KeyA, false)
	c.SetButton(input.KeyB, true)
	s := c.runTick(true)
	if s.ButtonHeld(input.KeyA) || !s.ButtonHeld(input.KeyB) || c.Limits()[0].Refusals == 0 {
		t.Errorf("A is held: %t, B is held: %t, with %d refusals; expected only B, and some refusals", s.ButtonHeld(input.KeyA), s.ButtonHeld(input.KeyB), c.Limits()[0].Refusals)
	}
}
