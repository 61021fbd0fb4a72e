package physics_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// assertSlidesAlong fails unless a, pressed against a surface, keeps its speed along it.
func assertSlidesAlong(t *testing.T, s *fixture, a actor, along, press geom.Vec2) {
	t.Helper()
	for step := -30; step < 200; step++ {
		before := a.Pos
		if a.Vel = press; step >= 0 {
			a.Vel = press.Add(along)
		}
		s.runSteps(1)
		if step >= 0 && (a.Vel.Sub(along).Len() > 1 || a.Pos.Sub(before).Sub(along.Scale(dt)).Len() > 0.06) {
			t.Fatalf("going at %v, step %d: from %v to %v with velocity %v", along, step, before, a.Pos, a.Vel)
		}
	}
}

func TestSlidesAlongADiagonalWall(t *testing.T) {
	var rows []string
	for i := range 100 {
		rows = append(rows, strings.Repeat("#", i)+`\`+strings.Repeat(" ", 99-i))
	}
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		random := rand.New(rand.NewPCG(1, 1))
		for range 30 {
			s := newFixture(t, topDown, rows...)
			assertSlidesAlong(t, s, s.spawn(physics.Dynamic(shape(s)), 800, 770), v(1, 1).Scale(400*random.Float32()-200), v(-100, 100))
		}
	})
}

func TestRotatedBoxSlidesOnItsVertex(t *testing.T) {
	for _, angle := range []float32{0.02, 0.3, 0.7853982, 1.2} {
		for _, speed := range []float32{30, 60, 137, 240} {
			s := newFixture(t, topDown, floor...)
			a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 8, 8)
			a.Angle = angle
			assertSlidesAlong(t, s, a, v(speed, 0), v(0, 100))
		}
	}
}

func TestSqueezedBodyStaysWhereItIs(t *testing.T) {
	s := newFixture(t, sideView, "      ", "######", "      ", "######")
	a := s.spawn(physics.Dynamic(physics.Box(v(4, 11))), 48, 37)
	if s.runSteps(10); a.Pos != v(48, 37) || !a.Body.Crushed {
		t.Errorf("too tall for a tunnel, it is at %v with Crushed %v", a.Pos, a.Body.Crushed)
	}
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, rise := range []float32{20, 50, 250} {
			s := newFixture(t, sideView)
			s.spawn(physics.Static(physics.Box(v(2000, 0.5))), 0, -10.5)
			s.spawn(physics.Static(s.definePolygon("ramp", v(0, 0), v(1000, -rise), v(1000, 50), v(0, 50))), -4, 0)
			a := s.spawn(physics.Dynamic(shape(s)), 0, -5.9)
			for range 700 {
				a.Vel.X = 20
				s.runSteps(1)
			}
			assertNear(t, "its height, wedged under the ceiling", a.Pos.Y, -6, 0.2)
		}
	})
}

func TestCrowdKeepsItsSpacing(t *testing.T) {
	for _, c := range []physics.Collider{physics.Circle(6), physics.Box(v(6, 6))} {
		s := newFixture(t, topDown)
		var horde []actor
		for i := range 300 {
			horde = append(horde, s.spawn(physics.Dynamic(c), 0, 0))
			horde[i].Pos = geom.Polar(float32(30+i), 2.4*float32(i))
		}
		for range 500 {
			for _, a := range horde {
				a.Vel = a.Pos.Unit().Scale(-60)
			}
			s.runSteps(1)
		}
		for i, a := range horde {
			for _, b := range horde[:i] {
				if apart := a.Pos.Sub(b.Pos).Len(); apart < 9 {
					t.Fatalf("two of 12 px are %v apart", apart)
				}
			}
		}
	}
}

func TestBurstFromOnePointSpreadsBothWays(t *testing.T) {
	for _, c := range []physics.Collider{physics.Circle(4), physics.Box(v(4, 4))} {
		s := newFixture(t, topDown)
		for range 20 {
			s.spawn(physics.Dynamic(c), 0, 0)
		}
		s.runSteps(60)
		var extent geom.Vec2
		for _, a := range s.world.Actor.All() {
			extent = v(max(extent.X, abs(a.Pos.X)), max(extent.Y, abs(a.Pos.Y)))
		}
		if min(extent.X, extent.Y) < 8 || max(extent.X, extent.Y) > 50 {
			t.Errorf("the burst reaches %v", extent)
		}
	}
}

func TestRoundBodyWalksOverCrates(t *testing.T) {
	for _, c := range []physics.Collider{physics.Circle(4), physics.Capsule(3, 1)} {
		s := newFixture(t, sideView, floor...)
		for i := range 40 {
			s.spawn(physics.Dynamic(physics.Box(v(8, 8))), float32(8+16*i), 8)
		}
		a := s.spawn(physics.Dynamic(c), 8, -4)
		s.runSteps(5)
		for a.Vel.X = 100; a.Pos.X < 600; {
			if s.runSteps(1); a.Vel.Sub(v(100, 0)).Len() > 0.1 || !a.Body.OnFloor {
				t.Fatalf("at %v with velocity %v, OnFloor %v", a.Pos, a.Vel, a.Body.OnFloor)
			}
		}
	}
}

// No single axis leads out of a corner, except the long way through a wall.
func TestPushedOutOfAnInnerCorner(t *testing.T) {
	enclosure := slices.Concat(repeatRow("##############", 4), repeatRow("####      ####", 6), repeatRow("##############", 4))
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 240 {
		half := []float32{4, 12, 30}[i%3]
		c := []physics.Collider{physics.Box(v(half, half)), physics.Circle(half)}[i/3%2]
		out := []geom.Vec2{v(1, 1), v(1, -1), v(-1, 1), v(-1, -1)}[i/6%4]
		expected := v(112, 112).AddScaled(out, 48-half)
		sunk := v(out.X*random.Float32(), out.Y*random.Float32()).Scale(min(2*half, 30))
		s := newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(1, 64, 64)}, enclosure...)
		a := s.spawn(physics.Dynamic(c), expected.X+sunk.X, expected.Y+sunk.Y)
		if s.runSteps(1); a.Pos.Sub(expected).Len() > 0.1 || a.Body.Crushed {
			t.Errorf("a %v of %v from %v: at %v, expected %v; Crushed is %v", c.Kind, half, expected.Add(sunk), a.Pos, expected, a.Body.Crushed)
		}
	}
}

// The corridor is narrower than the body, and its walls are thinner than the overlaps.
func TestBodyBetweenTwoWallsNeverLeavesByTheFarSide(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, thickness := range []float32{0.25, 1, 16} {
			for _, gap := range []float32{1, 3, 7} {
				for sample := range 9 {
					s, x := newFixture(t, topDown), gap*(float32(sample)+0.5)/9
					s.spawn(physics.Static(physics.Box(v(thickness/2, 200))), -thickness/2, 0)
					s.spawn(physics.Static(physics.Box(v(thickness/2, 200))), gap+thickness/2, 0)
					a := s.spawn(physics.Dynamic(shape(s)), x, 0)
					if s.runSteps(5); a.Pos.X < 0 || a.Pos.X > gap {
						t.Fatalf("from %v, between walls %v thick and %v apart, it went to %v", x, thickness, gap, a.Pos)
					}
				}
			}
		}
	})
}
