package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// moveInTick changes an actor as a game's update does within an engine tick.
func (a actor) moveInTick(move geom.Vec2, rotation float32) {
	a.LastPos, a.LastAngle, a.Teleported = a.Pos, a.Angle, false
	a.Pos, a.Angle = a.Pos.Add(move), a.Angle+rotation
}

func newPlatformFixture(t *testing.T, oneWay bool) (s *fixture, platform, rider actor) {
	s = newFixture(t, sideView)
	platform, rider = s.spawn(physics.Moving(physics.Box(v(80, 2))), 0, 0), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, -6)
	platform.Body.OneWay = oneWay
	s.runSteps(2)
	return s, platform, rider
}

func TestRidesAPlatformThatTheGameMoves(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		for _, move := range []geom.Vec2{v(1, 0), v(0, -1), v(0, 9), v(-12, -12)} {
			s, platform, rider := newPlatformFixture(t, oneWay)
			for range 60 {
				platform.moveInTick(move, 0)
				s.runSteps(1)
			}
			assertNear(t, "the platform's error", platform.Pos.Sub(move.Scale(60)).Len(), 0, 0)
			assertNear(t, "the rider's drift", rider.Pos.Sub(platform.Pos).Sub(v(50, -6)).Len(), 0, 0.02)

			x := rider.Pos.X
			platform.moveInTick(v(500, 0), 0)
			s.runSteps(1)
			assertNear(t, "the rider's x after a jump of the platform", rider.Pos.X, x, 0)
		}
	}
}

func TestRidesARotatingPlatform(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		for _, rotation := range []float32{-0.005, 0.005, -0.15, 0.15} {
			s, platform, rider := newPlatformFixture(t, oneWay)
			for abs(platform.Angle) < 0.5 {
				platform.moveInTick(v(0, 0), rotation)
				if s.runSteps(1); !rider.Body.OnFloor || rider.Pos.Rotate(-platform.Angle).Y > -5.9 {
					t.Fatalf("rotated to %v: the rider is at %v, OnFloor %v", platform.Angle, rider.Pos, rider.Body.OnFloor)
				}
			}
		}
	}
}

func TestChildIsSweptWithItsParent(t *testing.T) {
	for _, kind := range []func(physics.Collider) physics.Body{physics.Dynamic, physics.Moving} {
		for _, target := range []func(physics.Collider) physics.Body{physics.Static, physics.Dynamic} {
			for _, parents := range []int{1, 100} {
				s := newFixture(t, topDown)
				for i := range parents {
					y := float32(100 * i)
					parent, sword := s.spawn(kind(physics.Circle(4)), 0, y), s.spawn(physics.Sensor(physics.Circle(4)), 0, y+20)
					parent.Vel.X, sword.Parent = 6000, parent.handle
					s.spawn(target(physics.Box(v(0.5, 4))), 50, y+20)
				}
				if events := s.runSteps(1); len(events) != parents || !events[0].Sensor {
					t.Errorf("%d swords made %d events", parents, len(events))
				}
			}
		}
	}
}

// runTick makes a step as the engine does, after the game has moved actors between ticks.
func (s *fixture) runTick() []physics.Event {
	for _, a := range s.world.Actor.All() {
		a.LastPos, a.LastAngle, a.Teleported = a.Pos, a.Angle, false
	}
	return s.runSteps(1)
}

func TestRidesAPlatformMovedBetweenTicks(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		for _, move := range []geom.Vec2{v(2, 0), v(1, -3), v(0, 5)} {
			s, platform, rider := newPlatformFixture(t, oneWay)
			for range 60 {
				platform.Pos = platform.Pos.Add(move)
				s.runTick()
			}
			assertNear(t, "the rider's drift", rider.Pos.Sub(platform.Pos).Sub(v(50, -6)).Len(), 0, 0.02)
		}
	}
}

func TestRotatingBladeHitsEverythingInItsArc(t *testing.T) {
	collider := physics.Box(v(20, 1))
	collider.Offset.X = 20
	for _, bladeKind := range []func(physics.Collider) physics.Body{physics.Sensor, physics.Moving} {
		for _, targetKind := range []func(physics.Collider) physics.Body{physics.Dynamic, physics.Static, physics.Rigid} {
			for sample := range 24 {
				s := newFixture(t, topDown)
				angle, inArc := 0.2+float32(sample)/4, sample < 11
				if angle > 2.8 && angle < 3.4 || angle > 6 {
					continue
				}
				blade, position := s.spawn(bladeKind(collider), 0, 0), geom.Polar(36, angle)
				s.spawn(targetKind(physics.Circle(2)), position.X, position.Y)
				events := s.runTick()
				for range 4 {
					if sample%2 == 0 {
						blade.Angle += 0.75
					} else {
						blade.AngularVel = 0.75 / dt
					}
					events = append(events, s.runTick()...)
				}
				if len(events) > 0 != inArc {
					t.Errorf("a %v blade (sensor: %v) gave %d events at %v radians, expected a hit to be %v", blade.Body.Kind, blade.Body.Sensor, len(events), angle, inArc)
				}
			}
		}
	}
}

func TestLandsOnARotatingOneWayPlatform(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for sample := range 30 {
			s := newFixture(t, sideView)
			platform, a := s.spawn(physics.Moving(physics.Box(v(100, 2))), 0, 0), s.spawn(physics.Dynamic(shape(s)), 60, -10-float32(sample))
			platform.Body.OneWay, platform.Angle = true, 0.4
			for range 40 {
				platform.Angle = max(-0.5, platform.Angle-2*dt)
				s.runTick()
			}
			if !a.Body.OnOneWay {
				t.Fatalf("sample %d: it is at %v, expected it on the platform", sample, a.Pos)
			}
		}
	})
}

func TestRigidBodyLandsOnARotatingOneWayPlatform(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, platformSpeed := range []float32{0, 0.5, 2, 4} {
			for sample := range 30 {
				s := newFixtureFromConfig(t, physics.Config{World: newWorld(2, 16), Settings: sideView})
				platform, a := s.spawn(physics.Moving(physics.Box(v(1000, 2))), 0, 0), s.spawn(physics.Rigid(shape(s)), 60, -10-float32(sample))
				platform.Body.OneWay, platform.Angle = true, 0.4
				a.Body.Friction, a.AngularVel = 1, float32(sample%5-2)*8
				for range 60 {
					platform.Angle = max(-0.3, platform.Angle-platformSpeed*dt)
					s.runTick()
				}
				if local := a.Pos.Rotate(-platform.Angle); local.Y > 0 {
					t.Errorf("at %v radians per second, sample %d is at %v in the platform's frame, expected it above", platformSpeed, sample, local)
				}
			}
		}
	})
}

func TestSwordSwungAboutItsParentHitsEverythingInItsArc(t *testing.T) {
	const targetCount = 10
	for _, rotation := range []float32{0.2, 0.5, 1, 1.4} {
		s := newFixture(t, topDown)
		hero, sword := s.spawn(physics.Dynamic(physics.Circle(4)), 0, 0), s.spawn(physics.Sensor(physics.Box(v(20, 1))), 40, 0)
		sword.Parent, sword.Offset = hero.handle, sword.Pos
		for i := range targetCount {
			position := geom.Polar(45, 0.3+0.25*float32(i))
			s.spawn(physics.Static(physics.Circle(2)), position.X, position.Y)
		}
		events := s.runTick()
		for sword.Angle < 2.7 {
			sword.Angle += rotation
			sword.Pos = sword.Offset.Rotate(sword.Angle)
			events = append(events, s.runTick()...)
		}
		if hits := slices.DeleteFunc(events, func(e physics.Event) bool { return !e.Began }); len(hits) != targetCount {
			t.Errorf("at %v radians a tick the sword hit %d targets, expected %d", rotation, len(hits), targetCount)
		}
	}
}

// The platform ends some steps exactly level, and so axis-aligned.
func TestBodiesStayOnAnOscillatingOneWayPlatform(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for seed := range uint64(60) {
			s, random := newFixtureFromConfig(t, physics.Config{World: newWorld(2, 16), Settings: sideView}), rand.New(rand.NewPCG(seed, 2))
			pickWithin := func(magnitude float32) float32 { return magnitude * (2*random.Float32() - 1) }
			kind := []func(physics.Collider) physics.Body{physics.Rigid, physics.Dynamic}[seed%2]
			platform, a := s.spawn(physics.Moving(physics.Box(v(1500, 2))), 0, 0), s.spawn(kind(shape(s)), pickWithin(60), pickWithin(30)-60)
			platform.Body.OneWay, platform.AngularVel = true, pickWithin(2)
			a.Body.Friction, a.Body.Bounce = random.Float32(), float32(random.IntN(4))/6
			a.AngularVel, a.Vel = pickWithin(20), v(pickWithin(100), 500*random.Float32())
			for step := range 120 {
				if step%16 == 8 {
					platform.AngularVel = -platform.AngularVel
				}
				s.runTick()
			}
			if local := a.Pos.Rotate(-platform.Angle); local.Y > 0 {
				t.Errorf("seed %d: the %v body is at %v in the platform's frame, expected it above", seed, a.Body.Kind, local)
			}
		}
	})
}
