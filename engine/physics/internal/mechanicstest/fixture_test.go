package mechanicstest

import (
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	stepsPerSecond = 60
	gravity        = 320 // 10 m/s² at 32 px to a meter
	tileSize       = 16
)

// A fixture is a Space with default settings.
type fixture struct {
	*physics.Space
	t testing.TB
}

// A body is a live actor and its handle.
type body struct {
	*generated.Actor
	handle generated.ActorHandle
}

func newFixture(t testing.TB, gravity float32) fixture {
	t.Helper()
	limits := generated.DefaultLimits()
	limits.Actors, limits.Contacts, limits.Events = 480, 2048, 2048
	space, err := physics.New(physics.Config{World: generated.NewWorld(limits), Settings: physics.Settings{Gravity: geom.V(0, gravity)}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(space.Close)
	return fixture{space, t}
}

func (f fixture) assertNoError(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) spawnBody(spec physics.Body, pos geom.Vec2) body {
	h, a, err := f.World().Actor.Spawn()
	f.assertNoError(err)
	a.Body, a.Pos = spec, pos
	return body{a, h}
}

func (f fixture) spawnRigid(c physics.Collider, pos geom.Vec2, mass, friction float32) body {
	b := f.spawnBody(physics.Rigid(c), pos)
	b.Body.Mass, b.Body.Friction = mass, friction
	return b
}

// spawnIncline spawns a frictionless slab whose top passes through the origin,
// and descends to the right by angle. It returns the downhill direction and the
// surface normal.
func (f fixture) spawnIncline(angle float32) (tangent, normal geom.Vec2) {
	tangent = geom.Polar(1, angle)
	normal = tangent.Perp().Neg()
	f.spawnBody(physics.Static(physics.Box(geom.V(3000, 20))), normal.Scale(-20)).Angle = angle
	return tangent, normal
}

func (f fixture) runSteps(stepCount int) {
	f.t.Helper()
	for range stepCount {
		f.assertNoError(f.Step(1.0/stepsPerSecond, physics.All))
	}
}

// computeMomentum returns the total linear momentum of the bodies, and their
// angular momentum about the origin.
func (f fixture) computeMomentum(bodies ...body) (linear geom.Vec2, angular float32) {
	for _, b := range bodies {
		momentum := b.Vel.Scale(b.Body.Mass)
		linear = linear.Add(momentum)
		angular += f.ComputeCenterOfMass(b.Actor).Cross(momentum) + f.ComputeInertia(b.Actor)*b.AngularVel
	}
	return linear, angular
}

// computeEnergy returns the total kinetic energy of the bodies, plus their
// potential energy relative to y = 0.
func (f fixture) computeEnergy(bodies ...body) (energy float64) {
	for _, b := range bodies {
		potential := -f.Settings().Gravity.Dot(f.ComputeCenterOfMass(b.Actor))
		energy += float64(b.Body.Mass*(b.Vel.LenSq()/2+potential) + f.ComputeInertia(b.Actor)*b.AngularVel*b.AngularVel/2)
	}
	return energy
}

func assertNear(t testing.TB, name string, actual, expected, tolerance float32) {
	t.Helper()
	if !(math.Abs(float64(actual-expected)) <= float64(tolerance)) {
		t.Errorf("%s is %v, expected %v ± %v", name, actual, expected, tolerance)
	}
}

// assertWithinPercent is assertNear with a tolerance of 1% of expected.
func assertWithinPercent(t testing.TB, name string, actual, expected float32) {
	t.Helper()
	assertNear(t, name, actual, expected, max(expected, -expected)/100)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// A tileGrid is a terrain of full tiles, within a range of cells.
type tileGrid struct {
	cells   geom.Rect
	isSolid func(x, y int32) bool
	solid   terrain.Solid
}

func (g *tileGrid) Bounds() geom.Rect {
	return geom.Span(g.cells.Min().Scale(tileSize), g.cells.Max().Scale(tileSize))
}

func (g *tileGrid) Solids(area geom.Rect, _ uint32, visit func(*terrain.Solid)) {
	lower, upper := g.cells.Clamp(area.Grow(0.01).Min().Scale(1.0/tileSize)), g.cells.Clamp(area.Max().Scale(1.0/tileSize))
	for y := int32(math.Floor(float64(lower.Y))); float32(y) <= min(upper.Y, g.cells.Max().Y-1); y++ {
		for x := int32(math.Floor(float64(lower.X))); float32(x) <= min(upper.X, g.cells.Max().X-1); x++ {
			if g.isSolid(x, y) {
				bounds := geom.R(float32(x*tileSize), float32(y*tileSize), tileSize, tileSize)
				g.solid = terrain.Solid{Pos: bounds.Min(), Bounds: bounds, Cell: terrain.Cell{X: x, Y: y}, Tile: 1, Layers: 1, Full: true}
				visit(&g.solid)
			}
		}
	}
}
