package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestReportAttributesTimeToPhasesWithoutLoading(t *testing.T) {
	const delay = 20 * time.Millisecond
	var loadingTime time.Duration
	g, err := engine.New(engine.Config{
		World: testgame.NewWorld(), Environment: []string{},
		Update: func(g *engine.Game) error {
			return g.Loading(func() error {
				start := time.Now()
				time.Sleep(5 * delay)
				loadingTime = time.Since(start)
				return nil
			})
		},
		AfterTick: func(*engine.Game) error { time.Sleep(delay); return nil },
		Draw:      func(*engine.Game, *draw.List) { time.Sleep(2 * delay) },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	start := time.Now()
	if err := g.Advance(g.TickDuration()); err != nil {
		t.Fatal(err)
	}
	maxTotal, total := (time.Since(start)-loadingTime).Seconds()*1000, 0.0
	phases := g.Report().PhaseTimes
	for _, name := range []string{"update", "objects", "physics", "animation", "after_tick", "draw"} {
		times, ok := phases[name]
		if total += times.Mean; !ok || times.Worst != times.Mean {
			t.Errorf("phase %s is %+v, present: %v; expected the times of one run", name, times, ok)
		}
	}
	if phases["after_tick"].Mean < 19 || phases["draw"].Mean < 39 || total > maxTotal+1 {
		t.Errorf("the phases are %v; expected after_tick of 20 ms, draw of 40 ms, and at most %.1f ms in all", phases, maxTotal)
	}
}

func TestShiftAndTheOverlayKeySwitchTheOutlines(t *testing.T) {
	f := startGame(t, func(c *engine.Config) { c.Properties.Overlay = true })
	_, a, err := f.w.Actor.Spawn()
	requireNoError(t, err)
	a.Pos, a.Body = f.Camera.Center, physics.Sensor(physics.Circle(100))
	// Only the outline of that sensor has a quad of this color.
	hasOutline := func() bool {
		f.quads = nil
		requireNoError(t, f.Advance(f.TickDuration()))
		return slices.ContainsFunc(f.quads, func(q draw.Quad) bool { return q.Color == geom.RGB(0xffd84a) })
	}
	assertEqual(t, "an outline by default", hasOutline(), true)
	f.Devices.SetButton(input.KeyLeftShift, true)
	f.Devices.Tap(input.KeyF3)
	assertEqual(t, "an outline after Shift+F3", hasOutline(), false)
	assertEqual(t, "Properties.Overlay", f.Properties.Overlay, true)
	assertEqual(t, "Properties.NoOverlayOutlines", f.Properties.NoOverlayOutlines, true)
}
