package light

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A fixture is a headless game that draws the same lights in every frame.
type fixture struct {
	*engine.Game
	t       testing.TB
	world   *testgame.World
	system  *System
	lights  []Light
	reached *limit.Counter
}

func startGame(t testing.TB) *fixture {
	f := &fixture{t: t, world: testgame.NewWorld()}
	config := testgame.Config(f.world)
	config.Start = func(g *engine.Game) (err error) {
		f.system, err = New(g, Config{})
		return err
	}
	config.Draw = func(_ *engine.Game, d *draw.List) {
		for _, l := range f.lights {
			f.system.Add(l)
		}
		f.system.Draw(d)
	}
	config.OnLimit = func(_ *engine.Game, c *limit.Counter) { f.reached = c }
	var err error
	f.Game, err = engine.New(config)
	f.requireNoError(err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func (f *fixture) requireNoError(err error) {
	if f.t.Helper(); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) runFrame() { f.requireNoError(f.Advance(f.TickDuration())) }

// assertMatchesRays compares the first light's shadow map with ray casts.
func (f *fixture) assertMatchesRays() {
	f.t.Helper()
	f.runFrame()
	l, shadows, hitCount := f.lights[0], &f.system.shadows, 0
	for angle, actual := range shadows.maps[0].distances {
		expected := l.Radius
		if hit, ok := f.Physics.Ray(l.Pos, l.Pos.AddScaled(shadows.directions[angle], l.Radius), physics.Filter{Mask: l.ShadowMask}); ok {
			expected, hitCount = hit.Fraction*l.Radius, hitCount+1
		}
		if math.Abs(float64(actual-expected)) > 0.01 {
			f.t.Fatalf("from %v the occluder at angle %d is at %g, expected %g", l.Pos, angle, actual, expected)
		}
	}
	if hitCount == 0 {
		f.t.Fatalf("no ray from %v hits the map, expected some", l.Pos)
	}
}

func TestTheMapsShadowsMatchRayCastsAndFollowSetTile(t *testing.T) {
	f, random := startGame(t), rand.New(rand.NewPCG(1, 2))
	f.requireNoError(f.ChangeLevel("two.tmx"))
	for trial := range 40 {
		if trial == 20 {
			f.requireNoError(f.SetTile(f.Level.Tiles.Layer("ground"), 1, 1, 0))
		}
		pos := geom.V(16, 12).Add(geom.Polar(17+10*random.Float32(), 7*random.Float32()))
		f.lights = []Light{{Pos: pos, Radius: 40, ShadowMask: 1}}
		f.assertMatchesRays()
	}
}

func TestOnlySolidBodiesOnTheMaskCastShadows(t *testing.T) {
	f := startGame(t)
	h, _, err := f.world.Unit.Spawn()
	f.requireNoError(err)
	a := f.world.Unit.Actor(h)
	for name, c := range map[string]struct {
		body     physics.Body
		x        float32
		mask     uint32
		expected float32
	}{
		"a circle":         {physics.Static(physics.Circle(10)), 50, 1, 60},
		"a box":            {physics.Static(physics.Box(geom.V(5, 5))), 50, 1, 55},
		"another layer":    {physics.Static(physics.Circle(10)), 50, 2, 100},
		"a sensor":         {physics.Sensor(physics.Circle(10)), 50, 1, 100},
		"around the light": {physics.Static(physics.Circle(10)), 3, 1, 100},
	} {
		a.Body, f.lights = c.body, []Light{{Pos: geom.V(100, 100), Radius: 100, ShadowMask: c.mask}}
		engine.Teleport(a, geom.V(100+c.x, 100))
		f.runFrame()
		f.runFrame()
		if actual := f.system.shadows.maps[0].distances[0]; math.Abs(float64(actual-c.expected)) > 0.3 {
			t.Errorf("%s: the shadow starts at %g, expected %g", name, actual, c.expected)
		}
	}
}

func TestInvalidLightsAreHarmlessAndExtraOnesAreCounted(t *testing.T) {
	f, nan, infinity := startGame(t), float32(math.NaN()), float32(math.Inf(1))
	f.requireNoError(f.ChangeLevel("two.tmx"))
	for _, x := range []float32{nan, infinity, -infinity, -1, 1e-30, 1e30} {
		f.lights = []Light{
			{Pos: geom.V(x, 0), Radius: 50, ShadowMask: 1}, {Radius: x, ShadowMask: 1},
			{Radius: 50, Intensity: x, Direction: x, Cone: x, SourceRadius: x, ShadowMask: 1},
		}
		f.runFrame()
	}
	f.lights = nil
	for range 260 {
		f.lights = append(f.lights, Light{Pos: geom.V(-1000, 0), Radius: 1})
	}
	if f.runFrame(); f.reached == nil || f.reached.Key != "engine.lights" || f.reached.Refusals != 4 {
		t.Errorf("the limit reached is %+v, expected engine.lights with 4 refusals", f.reached)
	}
}

func BenchmarkFrameWith64ShadowedLights(b *testing.B) {
	f := startGame(b)
	f.requireNoError(f.ChangeLevel("two.tmx"))
	for i := range 64 {
		f.lights = append(f.lights, Light{Pos: geom.V(float32(i), 0), Radius: 100, ShadowMask: 1})
	}
	for b.Loop() {
		f.runFrame()
	}
}
