package particles_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A fixture is a headless game with one effect, whose view is centered on the origin.
type fixture struct {
	*engine.Game
	t       testing.TB
	world   *testgame.World
	files   fstest.MapFS
	system  *particles.System
	effect  *particles.Effect
	onTick  func()
	quads   []draw.Quad
	reached []string
}

func newFixture(t testing.TB, definition string, environment ...string) (*fixture, error) {
	f := &fixture{t: t, world: testgame.NewWorld(), files: testgame.Assets(), onTick: func() {}, quads: make([]draw.Quad, 0, 256)}
	f.files["effect.yaml"] = &fstest.MapFile{Data: []byte(definition)}
	config := testgame.Config(f.world)
	config.Assets, config.Environment = f.files, append([]string{}, environment...)
	config.Load = func(g *engine.Game, l *engine.Loader) error {
		err := testgame.LoadAssets(l)
		g.Camera.Center, f.system = geom.Vec2{}, particles.New(g)
		f.effect = f.system.Load(l, "effect.yaml")
		return err
	}
	config.Update = func(*engine.Game) error { f.onTick(); return nil }
	config.Draw = func(_ *engine.Game, d *draw.List) { f.system.Draw(d) }
	config.OnLimit = func(_ *engine.Game, c *limit.Counter) { f.reached = append(f.reached, c.Key) }
	config.Renderer = func(*engine.Game) (draw.Renderer, error) {
		return &draw.Headless{OnDraw: func(b *draw.Batch) { f.quads = append(f.quads, b.Quads...) }}, nil
	}
	var err error
	if f.Game, err = engine.New(config); err == nil {
		t.Cleanup(func() { _ = f.Close() })
	}
	return f, err
}

func startGame(t testing.TB, definition string, environment ...string) *fixture {
	t.Helper()
	f, err := newFixture(t, definition, environment...)
	requireNoError(t, err)
	return f
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T comparable](t *testing.T, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", label, actual, expected)
	}
}

// runFrames plays frames of one tick each. The first shows the start of its tick.
func (f *fixture) runFrames(count int) {
	for range count {
		f.quads = f.quads[:0]
		requireNoError(f.t, f.Advance(f.TickDuration()))
	}
}

func (f *fixture) emitAtTick(tick uint64, source particles.Source) {
	f.onTick = func() {
		if f.Tick() == tick {
			f.system.Emit(f.effect, source)
		}
	}
}

func getCenter(q draw.Quad) geom.Vec2 { return q.B.Lerp(q.C, 0.5) }

func TestMotionMatchesNumericalIntegration(t *testing.T) {
	for text, drag := range map[string]float32{"0": 0, "0.005": 0.005, "3": 3} {
		f := startGame(t, "{count: 1, lifetime: 2, spread: 0, direction: -90, speed: 40, gravity: [5, 30], radial_acceleration: 8, shape: {ring: 6}, drag: "+text+"}")
		f.emitAtTick(0, particles.Source{Pos: geom.V(10, 20), Vel: geom.V(0, 7), Angle: math.Pi / 2, Scale: 2})
		f.runFrames(61)
		const stepCount = 4000
		pos, vel, acceleration := geom.V(10+2*6, 20), geom.V(2*40, 7), geom.V(2*(5+8), 2*30)
		for range stepCount {
			vel = vel.AddScaled(acceleration.AddScaled(vel, -drag), 1.0/stepCount)
			pos = pos.AddScaled(vel, 1.0/stepCount)
		}
		if actual := getCenter(f.quads[0]); actual.Sub(pos).Len() > 0.05 {
			t.Errorf("with drag %s the particle is at %v, expected %v", text, actual, pos)
		}
	}
}

func TestCurvesFollowTheLifetime(t *testing.T) {
	f := startGame(t, `
count: 1
sprite: spin
frame: [3, 0]
size: {0: 0, 0.25: 16, 1: 4}
color: ["#ff0000", "#0000ff80"]
opacity: 0.5
blend: additive
layer: 40
`)
	f.emitAtTick(0, particles.Source{})
	f.runFrames(37) // 0.6 of its life
	q := f.quads[0]
	assertEqual(t, "the width", math.Round(float64(q.B.X-q.A.X)*10), 104)
	assertEqual(t, "the color", q.Color, geom.Color{R: 102, B: 153, A: 89})
	assertEqual(t, "the frame's left edge", q.Source[0], 8)
	assertEqual(t, "the layer and flags", [2]int{int(q.Layer), int(q.Flags)}, [2]int{40, int(draw.QuadAdditive)})
	f.runFrames(25)
	assertEqual(t, "the count after the lifetime", f.system.Len(), 0)
}

func TestAStreamKeepsItsRateAndDoesNotAllocate(t *testing.T) {
	f := startGame(t, "- {rate: 25, lifetime: 9}\n- {rate: 70, lifetime: 9, sprite: spin, align: true, swirl: 30}")
	f.onTick = func() { f.system.Stream(f.effect, particles.Source{}) }
	f.runFrames(120)
	assertEqual(t, "the count after 2 seconds", f.system.Len(), 190)
	alloctest.None(t, func() { f.runFrames(5) })
}

func TestParticlesBeyondTheLimitAreCounted(t *testing.T) {
	f := startGame(t, "{count: 9000, opacity: 0}")
	f.emitAtTick(1, particles.Source{})
	f.runFrames(3)
	assertEqual(t, "the count", f.system.Len(), 8192)
	assertEqual(t, "the limits reached", strings.Join(f.reached, " "), "engine.particles")
}

const burst = "{count: [3, 9], speed: [10, 50], lifetime: [0.2, 0.6], shape: {box: [20, 10]}, spin: [-90, 90]}"

func TestASyncTestEmitsEachBurstOnce(t *testing.T) {
	plain, repeated, silent := startGame(t, burst), startGame(t, burst, "AKGL_SYNC_TEST=true"), startGame(t, burst)
	resimulationCount := 0
	for _, f := range []*fixture{plain, repeated} {
		f.onTick = func() {
			if f.IsResimulating() {
				resimulationCount++
			}
			if f.Tick()%4 == 0 {
				f.system.Emit(f.effect, particles.Source{})
				f.system.Emit(f.effect, particles.Source{})
			}
		}
		f.runFrames(20)
	}
	silent.runFrames(20)
	if resimulationCount == 0 || len(plain.quads) < 20 || !slices.Equal(repeated.quads, plain.quads) {
		t.Errorf("after %d repeated ticks there are %d quads, expected the same %d as in a plain run", resimulationCount, len(repeated.quads), len(plain.quads))
	}
	assertEqual(t, "the hash with particles", plain.world.Hash(), silent.world.Hash())
}

func TestACorrectedTickReplacesItsEmissions(t *testing.T) {
	sourcesByTick := func(f *fixture, sources map[uint64][]float32) {
		f.onTick = func() {
			for _, x := range sources[f.Tick()] {
				f.system.Emit(f.effect, particles.Source{Pos: geom.V(x, 0)})
			}
		}
	}
	predicted, corrected := map[uint64][]float32{2: {0}, 6: {-100}, 7: {70}}, map[uint64][]float32{2: {0}, 7: {-200, 70}, 8: {10}}
	expected, actual, snapshot := startGame(t, burst), startGame(t, burst), testgame.NewWorld()
	sourcesByTick(expected, corrected)
	expected.runFrames(11)

	sourcesByTick(actual, predicted)
	actual.runFrames(5)
	requireNoError(t, snapshot.CopyFrom(actual.world))
	actual.runFrames(5)
	requireNoError(t, actual.world.CopyFrom(snapshot))
	sourcesByTick(actual, corrected)
	for range 5 {
		requireNoError(t, actual.RunTick(new(input.State)))
	}
	actual.runFrames(1)
	if len(expected.quads) < 12 || !slices.Equal(actual.quads, expected.quads) {
		t.Errorf("there are %d quads after the rollback, expected the same %d as in a run without one", len(actual.quads), len(expected.quads))
	}
}

func TestARollbackKeepsTheEmissionsMadeOutsideTicks(t *testing.T) {
	f, snapshot := startGame(t, "{count: 1, lifetime: 9}"), testgame.NewWorld()
	f.emitAtTick(6, particles.Source{})
	f.runFrames(5)
	requireNoError(t, snapshot.CopyFrom(f.world))
	f.runFrames(5)
	f.system.Emit(f.effect, particles.Source{})
	requireNoError(t, f.world.CopyFrom(snapshot))
	for range 5 {
		requireNoError(t, f.RunTick(new(input.State)))
	}
	f.runFrames(1)
	assertEqual(t, "the count after the rollback", f.system.Len(), 2)

	requireNoError(t, f.world.CopyFrom(snapshot))
	f.runFrames(1)
	assertEqual(t, "the count after a rewind", f.system.Len(), 0)
}

func TestAChangeOfLevelRemovesParticles(t *testing.T) {
	f := startGame(t, burst)
	f.system.Emit(f.effect, particles.Source{})
	f.runFrames(2)
	assertEqual(t, "whether there are particles", f.system.Len() > 0, true)
	requireNoError(t, f.ChangeLevel("next"))
	f.runFrames(1)
	assertEqual(t, "the count in the next level", f.system.Len(), 0)
}

func TestReloadingKeepsTheLastValidDefinition(t *testing.T) {
	f := startGame(t, "count: 1")
	for _, step := range []struct {
		definition    string
		isValid       bool
		expectedCount int
	}{{"\ufeffcount: 5\r\nsprite: spin\r\n", true, 5}, {"count: many", false, 5}, {"count: 2", true, 2}} {
		f.files["effect.yaml"].Data = []byte(step.definition)
		isFound, err := f.GetServices().Assets.Reload("effect.yaml")
		f.system.Clear()
		f.system.Emit(f.effect, particles.Source{})
		if !isFound || (err == nil) != step.isValid || f.system.Len() != step.expectedCount {
			t.Errorf("%q: found %t, error %v and %d particles; expected %d", step.definition, isFound, err, f.system.Len(), step.expectedCount)
		}
	}
}

func TestErrorsNameTheLineTheValueAndTheFix(t *testing.T) {
	for definition, expected := range map[string]string{
		"":                                   "effect.yaml: the file is empty",
		"[]":                                 "has 0 emitters; expected 1 to 64",
		"count: 1\n---\ncount: 2":            "second YAML document",
		"- 3":                                `effect.yaml:1: an emitter is "3"; expected a mapping`,
		"count: 1\ncount: 2":                 `"count" already defined`,
		"count: 1\nlifetme: 2":               `effect.yaml:2: unknown key "lifetme"; did you mean "lifetime"?`,
		"speed: 3":                           "neither count nor rate",
		"count: 1.5":                         `count is "1.5"; expected an integer from 0 to 1000000`,
		"count: 1\nlifetime: 0":              `effect.yaml:2: lifetime is "0"; expected a number from 0.001 to 1000000`,
		"count: 1\nspeed: .nan":              `speed is ".nan"`,
		"count: 1\nspeed: [1, 2, 3]":         "speed is a list of 3 values; expected a number, or a range",
		"count: 1\ncolor: #ff0000":           "color is empty; expected \"#rrggbb\" or \"#rrggbbaa\", in quotes",
		"count: 1\nsize: {0.5: 1, 0.2: 3}":   `size is "0.2"; expected a time after 0.5`,
		"count: 1\nsize: []":                 "expected 1 to 64 values",
		"count: 1\nsprite: spun":             `sprite is "spun"; expected the name of a sprite that is loaded`,
		"count: 1\nshape: {disc: 3}":         `shape is "disc"; expected one of circle, ring, box`,
		"count: 1\nframe: [0, 3]":            "frame but no sprite",
		"&loop {count: 1, size: [*loop, 1]}": "size is a mapping",
	} {
		_, err := newFixture(t, definition)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: the error is %v, expected one containing %q", definition, err, expected)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for name, definition := range map[string]string{
		"glow":   "{count: 8000, lifetime: 9, speed: [1, 50], size: [8, 0], color: ['#ffffff', '#ff000000']}",
		"sprite": "{count: 8000, lifetime: 9, speed: [1, 50], drag: 2, spin: 90, sprite: spin}",
	} {
		b.Run(name, func(b *testing.B) {
			f := startGame(b, definition)
			f.emitAtTick(0, particles.Source{})
			f.runFrames(30)
			d := draw.NewList(f.Store, draw.Config{})
			for b.Loop() {
				d.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(640, 360), image.Point{}, draw.Fit)})
				f.system.Draw(d)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*d.CountQuads()), "ns/particle")
		})
	}
}
