package physics_test

import (
	"errors"
	"testing"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var topDownWithFall = physics.Settings{Fall: 600}

func (s *fixture) define3D(name string, shape narrowphase.Shape) physics.Collider {
	c, err := s.Define3D(name, shape)
	if err != nil {
		s.t.Fatal(err)
	}
	return c
}

// defineRamp defines a ramp that rises 20 px over the 80 px from its origin along X.
func (s *fixture) defineRamp() physics.Collider {
	hull, err := narrowphase.Hull([]geom.Vec3{
		{Y: -30}, {Y: 30}, {X: 80, Y: -30}, {X: 80, Y: 30}, {X: 80, Y: -30, Z: 20}, {X: 80, Y: 30, Z: 20},
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return s.define3D("ramp", hull)
}

func TestBallIsThrownOverAWall(t *testing.T) {
	for rise, clears := range map[float32]bool{0: false, 120: false, 300: true} {
		s := newFixture(t, topDownWithFall)
		s.spawn(physics.Static(physics.Cuboid(v(4, 100), 32)), 50, 0)
		ball := s.spawn(physics.Dynamic(physics.Sphere(4)), 0, 0)
		ball.Vel.X, ball.Body.Rise = 150, rise
		events := s.runSteps(90)
		if (ball.Pos.X > 100) != clears || (len(events) == 0) != clears || ball.Elevation != 0 || !ball.Body.OnFloor {
			t.Errorf("rising at %v: at %v and elevation %v, OnFloor %v, after %+v", rise, ball.Pos, ball.Elevation, ball.Body.OnFloor, events)
		}
	}
}

func TestEvery3DShapeLandsAndNeverTunnels(t *testing.T) {
	s := newFixture(t, topDownWithFall)
	table := s.spawn(physics.Static(physics.Cuboid(v(40, 40), 1)), 0, 0)
	table.Elevation = 19
	s.spawn(physics.Static(physics.Cuboid(v(0.5, 100), 100)), 30.5, 0)
	for name, c := range map[string]physics.Collider{
		"sphere": physics.Sphere(4), "cuboid": physics.Cuboid(v(4, 4), 8), "cylinder": physics.Cylinder(4, 8),
		"cone":      s.define3D("cone", narrowphase.Cone(4, 4)),
		"capsule":   s.define3D("capsule", narrowphase.Capsule(4, 4)),
		"ellipsoid": s.define3D("ellipsoid", narrowphase.Ellipsoid(geom.Vec3{X: 4, Y: 3, Z: 2})),
	} {
		a := s.spawn(physics.Dynamic(c), 0, 0)
		a.Elevation, a.Body.Rise = 500, -120_000
		s.runSteps(20)
		assertNear(t, name+"'s elevation", a.Elevation, 20, 0.04)
		a.Vel.X = 120_000
		s.runSteps(2)
		assertNear(t, name+"'s x", a.Pos.X, 26, 0.05)
		if a.Body.Floor != table.handle {
			t.Errorf("the %s stands on %v", name, a.Body.Floor)
		}
		s.world.Actor.Release(a.handle)
	}
}

func TestWalksUpA3DRamp(t *testing.T) {
	s := newFixture(t, topDownWithFall)
	s.spawn(physics.Static(s.defineRamp()), 20, 0)
	a := s.spawn(physics.Dynamic(physics.Cuboid(v(4, 4), 12)), 0, 0)
	a.Vel.X = 56
	s.runSteps(60)
	assertNear(t, "x", a.Pos.X, 56, 0.05)
	assertNear(t, "the elevation", a.Elevation, 10, 0.05)
}

func TestPlanarThingsAreEndlesslyHigh(t *testing.T) {
	s := newFixture(t, topDownWithFall, "    #")
	s.spawn(physics.Static(physics.Box(v(4, 4))), 68, 100)
	for _, y := range []float32{8, 100} {
		a := s.spawn(physics.Dynamic(s.define3D("egg", narrowphase.Ellipsoid(geom.Vec3{X: 4, Y: 3, Z: 2}))), 0, y)
		a.Elevation, a.Vel.X = 5000, 600
		s.runSteps(20)
		assertNear(t, "x", a.Pos.X, 60, 0.01)
	}
}

func Test3DBodiesPushOnlyAtTheSameHeight(t *testing.T) {
	for elevation, expected := range map[float32]float32{0: 50, 9: 0} {
		s := newFixture(t, topDown)
		a, b := s.spawn(physics.Dynamic(physics.Sphere(4)), 0, 0), s.spawn(physics.Dynamic(physics.Cylinder(4, 8)), 20, 0)
		a.Vel.X, a.Elevation = 100, elevation
		s.runSteps(30)
		assertNear(t, "the speed passed on", b.Vel.X, expected, 0.5)
	}
}

func TestExhaustedNarrowphaseChangesNothing(t *testing.T) {
	s := newFixture(t, topDownWithFall)
	s.spawn(physics.Static(s.defineRamp()), 0, 0)
	a := s.spawn(physics.Dynamic(physics.Cylinder(4, 8)), 40, 0)
	before := *a.Actor
	s.Tester().Arena().SetLimit(256)
	if err := s.Step(dt, physics.All); !errors.Is(err, arena.ErrExhausted) || *a.Actor != before || len(s.Events()) > 0 {
		t.Errorf("actual %v, and the actor is at %v", err, a.Pos)
	}
	s.Tester().Arena().SetLimit(0)
	if s.runSteps(1); a.Elevation < 5 {
		t.Errorf("afterwards it is at %v and elevation %v", a.Pos, a.Elevation)
	}
}
