package engine_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestEachActorUpdatesOnceInLayerOrder(t *testing.T) {
	f := startGame(t, nil)
	_, last, _ := f.spawnUnit(200)
	_, second, _ := f.spawnUnit(3)
	_, first, _ := f.spawnUnit(0)
	target, _, _ := f.spawnUnit(9)
	_, third, _ := f.spawnUnit(3)
	_, _, err := f.w.Actor.Spawn() // It has no behavior.
	requireNoError(t, err)
	first.Target, first.SpawnsUnit = target, true // The new unit takes the target's slot.
	f.runFrames(1)
	assertEqual(t, "the update order", [...]int32{first.UpdateOrder, second.UpdateOrder, third.UpdateOrder, last.UpdateOrder}, [...]int32{1, 2, 3, 4})
	f.runFrames(1)
	assertEqual(t, "the last order of the next tick", last.UpdateOrder, 4+5)
}

func TestOptionsReachUpdatePhysicsAndDrawing(t *testing.T) {
	for name, c := range map[string]struct {
		options               engine.Options
		updates, moves, drawn bool
	}{
		"all":           {engine.Options{}, true, true, true},
		"another layer": {engine.Options{SkipLayers: 1 << 4}, true, true, true},
		"its layer":     {engine.Options{SkipLayers: 1 << 5}, false, false, false},
		"update":        {engine.Options{Skip: engine.PhaseUpdate}, false, true, true},
		"physics":       {engine.Options{Skip: engine.PhasePhysics}, true, false, true},
		"draw":          {engine.Options{Skip: engine.PhaseDraw}, true, true, false},
	} {
		f := startGame(t, nil)
		_, u, a := f.spawnUnit(5)
		a.Vel, f.Options = geom.V(60, 0), c.options
		f.runFrames(1)
		assertEqual(t, name, [...]bool{u.Updates == 1, a.Pos.X > 0, len(f.quads) == 1}, [...]bool{c.updates, c.moves, c.drawn})
	}
}

func TestAnErrorEndsTheFrameAndNamesTheObject(t *testing.T) {
	f := startGame(t, nil)
	_, boss, err := f.w.Unit.SpawnNamed("boss")
	requireNoError(t, err)
	_, later, _ := f.spawnUnit(1)
	boss.Fail = true
	err = f.Advance(f.TickDuration())
	assertErrorContains(t, err, `Unit "boss": Update`)
	assertEqual(t, "the cause", errors.Is(err, testgame.ErrRequested), true)
	assertEqual(t, "the later unit's updates", later.Updates, 0)
	assertEqual(t, "the quads", len(f.quads), 0)

	boss.Fail = false
	f.Sprite("spim")
	assertErrorContains(t, f.Advance(0), `no sprite called "spim" is loaded`, `did you mean "spin"?`)
	f.spawnUnit(0)
	f.w.Unit.Actor(testgame.UnitHandle(f.w.Unit.Core().At(0))).Body = physics.Dynamic(physics.Circle(float32(math.NaN())))
	assertErrorContains(t, f.Advance(f.TickDuration()), `Unit "boss": Body.Collider.Half.X is NaN`)
}

func TestALimitIsLoggedOnceAndCounted(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Draw = func(_ *engine.Game, d *draw.List) {
			for range 300 {
				d.FillRect(geom.R(0, 0, 1, 1), geom.RGB(0))
			}
		}
	})
	f.runFrames(3)
	assertEqual(t, "the log", f.log.String(), "akgl: the limit of 256 quads is reached; raise engine.quads in akgl.yaml and run go generate\n")
	refusals := map[string]int{}
	for _, l := range f.Report().Limits {
		refusals[l.Key] = l.Refusals
	}
	assertEqual(t, "the refusals", refusals["engine.quads"], 3*44)
}

func TestTicksFollowRealTime(t *testing.T) {
	for name, c := range map[string]struct {
		frame  time.Duration
		frames int
		scale  float64
		ticks  uint64
	}{
		"144 Hz":       {time.Second/144 + 1, 1440, 1, 600},
		"25 Hz":        {40 * time.Millisecond, 25, 1, 60},
		"a long stall": {time.Hour, 1, 1, 8},
		"slow motion":  {time.Second / 60, 60, 0.25, 15},
		"fast":         {time.Second / 60, 6, 20, 120},
		"no scale":     {time.Second / 60, 60, 0, 0},
		"backwards":    {-time.Second, 3, 1, 0},
	} {
		f := startGame(t, nil)
		f.TimeScale = c.scale
		for range c.frames {
			requireNoError(t, f.Advance(c.frame))
		}
		assertEqual(t, name, f.Tick(), c.ticks)
		assertEqual(t, name+": the frames", f.Frames(), c.frames)
	}
}

func TestPauseRunsOnlyTheGamesUpdate(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error {
			g.Paused = g.Paused != g.Input.Pressed(testgame.ActionFire)
			return nil
		}
	})
	_, u, a := f.spawnUnit(0)
	a.Vel = geom.V(60, 0)
	f.runFrames(2)
	f.Devices.Tap(input.KeySpace)
	f.runFrames(10)
	assertEqual(t, "paused", [...]float32{float32(u.Updates), float32(f.Tick()), a.Pos.X, f.DrawnAt(a).X}, [...]float32{2, 2, 2, 2})
	f.Devices.Tap(input.KeySpace)
	f.runFrames(1)
	assertEqual(t, "the updates after resuming", u.Updates, 3)
}

func TestDrawingInterpolatesButATeleportIsNotInterpolated(t *testing.T) {
	var during func()
	f := startGame(t, func(c *engine.Config) {
		c.Properties.TickRate = 10
		c.Update = func(*engine.Game) error { during(); return nil }
	})
	drawnAt := func(elapsed time.Duration) float32 {
		f.quads = nil
		requireNoError(t, f.Advance(elapsed))
		return f.quads[0].A.X + 4
	}
	var a *engine.Actor
	during = func() { _, _, a = f.spawnUnit(0); a.Pos = geom.V(100, 50) }
	assertEqual(t, "a new actor", drawnAt(125*time.Millisecond), 100)
	during = func() { a.Pos.X = 140 }
	assertEqual(t, "a quarter of the direction", drawnAt(100*time.Millisecond), 110)
	assertEqual(t, "three quarters", drawnAt(50*time.Millisecond), 130)
	during = func() { engine.Teleport(a, geom.V(300, 50)) }
	assertEqual(t, "a teleport", drawnAt(50*time.Millisecond), 300)
}

func TestChildrenFollowTheirParents(t *testing.T) {
	f := startGame(t, nil)
	_, _, grandchild := f.spawnUnit(0)
	childHandle, _, child := f.spawnUnit(0)
	parentHandle, _, parent := f.spawnUnit(0)
	ringHandle, _, ring := f.spawnUnit(0)
	grandchild.Parent, grandchild.Offset = f.w.Unit.ActorHandle(childHandle), geom.V(0, 1)
	child.Parent, child.Offset = f.w.Unit.ActorHandle(parentHandle), geom.V(10, 0)
	ring.Parent = f.w.Unit.ActorHandle(ringHandle)
	parent.Vel, parent.Angle = geom.V(60, 0), math.Pi/2
	f.runFrames(1)
	if actual := grandchild.Pos; actual.Sub(geom.V(1, 11)).Len() > 1e-5 {
		t.Errorf("the grandchild is at %v, expected (1, 11)", actual)
	}
}

func TestSortingByYAndPerspective(t *testing.T) {
	f := startGame(t, nil)
	requireNoError(t, f.ChangeLevel("two.tmx"))
	f.w.Unit.Clear()
	_, _, near := f.spawnUnit(7)
	_, _, far := f.spawnUnit(7)
	near.Pos, near.Scale, far.Pos, far.Elevation = geom.V(9, 16), geom.V(3, 1), geom.V(9, -1e-9), 5
	actors := func() (first, second draw.Quad) {
		f.runFrames(1)
		return f.quads[len(f.quads)-2], f.quads[len(f.quads)-1]
	}
	first, second := actors()
	assertEqual(t, "the tops in slot order", [...]float32{first.A.Y, second.A.Y}, [...]float32{12, -9})
	f.Options = engine.Options{SortByY: 1 << 7, Perspective: true}
	first, second = actors()
	assertEqual(t, "the widths by y", [...]float32{first.B.X - first.A.X, second.B.X - second.A.X}, [...]float32{8, 8 * 3 * 2})
	assertEqual(t, "the game's own scale", near.Scale, geom.V(3, 1))
}

type fixedViewer struct{}

func (fixedViewer) View(geom.Vec2) draw.View { return draw.View{Center: geom.V(5000, 0), Zoom: 2} }

func TestTheCameraFollowsAndCanBeSwapped(t *testing.T) {
	f := startGame(t, nil)
	h, _, a := f.spawnUnit(0)
	a.Pos, f.Follow, f.Camera.Lag = geom.V(-900, 40), f.w.Unit.ActorHandle(h), 1
	f.runFrames(1)
	assertEqual(t, "the view's center", f.View().Center, a.Pos)
	f.Viewer = fixedViewer{}
	f.Devices.MoveCursor(geom.V(340, 180))
	f.runFrames(2)
	assertEqual(t, "the cursor", f.Input.CursorWorld(), geom.V(5010, 0))
	assertEqual(t, "the quads of an actor out of sight", len(f.quads), 0)
}

func TestSlowFramesCallTheHookAfterTheFirstSecond(t *testing.T) {
	calls := 0
	hooked := startGame(t, func(c *engine.Config) { c.OnSlow = func(_ *engine.Game, fps int) { calls += fps / 20 } })
	logged := startGame(t, nil)
	tolerant := startGame(t, func(c *engine.Config) { c.Properties.MinFPS = 20 })
	play := func(frames int, each time.Duration) {
		for range frames {
			requireNoError(t, errors.Join(hooked.Advance(each), logged.Advance(each), tolerant.Advance(each)))
		}
	}
	play(19, 50*time.Millisecond)
	assertEqual(t, "in the first second", calls+logged.log.Len()+logged.FPS(), 0)
	play(21, 50*time.Millisecond)
	assertEqual(t, "the calls", calls, 21)
	assertEqual(t, "the log", logged.log.String(), strings.Repeat("akgl: running slowly, at 20 frames a second\n", 2))
	assertEqual(t, "the log with a lower minimum", tolerant.log.String(), "")
	play(100, 10*time.Millisecond)
	calls = 0
	play(50, 10*time.Millisecond)
	assertEqual(t, "the rate and the calls once recovered", [...]int{hooked.FPS(), calls}, [...]int{100, 0})
}

func TestTheCameraSnapsAfterATeleportInATwoTickFrame(t *testing.T) {
	var a *engine.Actor
	jump := false
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(*engine.Game) error {
			if jump {
				jump = false
				engine.Teleport(a, geom.V(5000, 0))
			}
			return nil
		}
	})
	var h testgame.UnitHandle
	h, _, a = f.spawnUnit(0)
	f.Follow, f.Camera.Lag = f.w.Unit.ActorHandle(h), 0.3
	f.runFrames(2)
	jump = true
	requireNoError(t, f.Advance(2*f.TickDuration()))
	assertEqual(t, "the camera", f.Camera.Center.X, 5000)
}

func TestAHighTickRateKeepsUp(t *testing.T) {
	for _, c := range [][2]int{{1000, 60}, {360, 30}} {
		f := startGame(t, func(config *engine.Config) { config.Properties.TickRate = c[0] })
		for range c[1] {
			requireNoError(t, f.Advance(time.Second/time.Duration(c[1])+1))
		}
		assertEqual(t, "ticks in a second; log "+f.log.String(), f.Tick(), uint64(c[0]))
	}
}

func TestAFrameCannotStartAnotherOrClose(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error {
			assertErrorContains(t, g.Frame(), "call Quit")
			assertErrorContains(t, g.Close(), "call Quit")
			return nil
		}
	})
	f.runFrames(1)
	assertEqual(t, "the tick", f.Tick(), 1)
}

func TestAnInvalidDrawCallFailsTheFrame(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Draw = func(_ *engine.Game, d *draw.List) { d.SetUniform(draw.Uniform{}, 1) }
	})
	assertEqual(t, "the cause", errors.Is(f.Advance(0), draw.ErrUniform), true)
}

// screenshotWorld is the test game with units that take a screenshot as they update.
type screenshotWorld struct{ *testgame.World }

func (w screenshotWorld) Declaration() *engine.Declaration {
	d := w.World.Declaration()
	update := d.Types[0].Update
	d.Types[0].Update = func(g *engine.Game, h pool.Handle) error {
		_, _ = g.Screenshot() // With no window it fails, but only after drawing.
		return update(g, h)
	}
	return d
}

func TestDrawingInsideAnUpdateLeavesItsOrderAlone(t *testing.T) {
	f := startGame(t, func(c *engine.Config) { c.World = screenshotWorld{c.World.(*testgame.World)} })
	f.Options.SortByY = 1
	for i := range 3 {
		_, _, a := f.spawnUnit(0)
		a.Pos.Y = float32(30 - 10*i)
	}
	f.runFrames(1)
	for h, u := range f.w.Unit.All() {
		assertEqual(t, "a unit's updates and order", [...]int32{u.Updates, u.UpdateOrder}, [...]int32{1, int32(h.Slot) + 1})
	}
}
