package physics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
)

// Walking holds at any tick rate, gravity and position, over ground of any gentle
// slope, whether it is solid or one-way, and still or moving.
func TestWalksOverRandomGround(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for seed := range uint64(60) {
			random := rand.New(rand.NewPCG(seed, 1))
			pick := func(from ...float32) float32 { return from[random.IntN(len(from))] }
			tick, origin, speed := 1/pick(30, 60, 240), pick(0, 3000, 100_000), pick(40, 125, 400)
			s := newFixture(t, physics.Settings{Gravity: v(0, pick(50, 980, 4000))})
			var ground []actor
			var y float32
			for i := range 16 {
				rise := pick(0, 0, 1, -1, 4, -4, 8, -8, 16, -16) * min(float32(i), 1)
				piece := s.spawn(physics.Static(s.definePolygon(fmt.Sprint(rise), v(0, 0), v(16, rise), v(16, 40), v(0, 40))), origin+float32(16*i), y)
				if piece.Body.OneWay = seed%3 == 1; seed%3 == 2 {
					piece.Body.Kind = generated.BodyKindMoving
				}
				ground, y = append(ground, piece), y+rise
			}
			a := s.spawn(physics.Dynamic(shape(s)), origin+6, -4)
			for step := 0; a.Pos.X-ground[0].Pos.X < 230; step++ {
				if err := s.Step(tick, physics.All); err != nil {
					t.Fatal(err)
				}
				if step > 8 && (!a.Body.OnFloor || a.Body.OnWall || a.Vel != v(speed, 0)) {
					t.Fatalf("seed %d, step %d of %v s from %v: at %v with velocity %v, OnFloor %v, OnWall %v",
						seed, step, tick, origin, a.Pos.Sub(ground[0].Pos), a.Vel, a.Body.OnFloor, a.Body.OnWall)
				}
				if step == 8 {
					a.Vel.X = speed
					for _, piece := range ground {
						piece.Vel = v(-30, float32(seed%4)*60-90)
					}
				}
			}
		}
	})
}

func TestFallsAndJumpsAlongAWall(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, push := range []float32{3, 125, 900} {
			s := newFixture(t, sideView, repeatRow(" #", 100)...)
			a, free := s.spawn(physics.Dynamic(shape(s)), 12, 300), s.spawn(physics.Dynamic(shape(s)), -50, 300)
			a.Vel.Y, free.Vel.Y = -500, -500
			for range 120 {
				a.Vel.X = push
				if s.runSteps(1); a.Vel.Y != free.Vel.Y || abs(a.Pos.Y-free.Pos.Y) > 0.01 || a.Body.OnFloor || a.Body.OnCeiling {
					t.Fatalf("pushing at %v: at %v where a free body is at %v; OnFloor %v", push, a.Pos, free.Pos, a.Body.OnFloor)
				}
			}
		}
	})
}

func TestJumpsWhilePushingAHeavyCrate(t *testing.T) {
	for _, push := range []float32{60, 400} {
		s := newFixture(t, sideView, floor...)
		s.spawn(physics.Dynamic(physics.Box(v(8, 40))), 62, -24).Body.Mass = 1e6
		a, free := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, 12), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 10, 12)
		s.runSteps(2)
		a.Vel.Y, free.Vel.Y = -300, -300
		for range 50 {
			a.Vel.X = push
			if s.runSteps(1); abs(a.Pos.Y-free.Pos.Y) > 0.001 || !a.Body.OnWall {
				t.Fatalf("pushing at %v: at %v where a free body is at %v; OnWall %v", push, a.Pos, free.Pos, a.Body.OnWall)
			}
		}
	}
}

func TestPushesACrateOverAHill(t *testing.T) {
	for _, speed := range []float32{40, 125, 300} {
		s := newFixture(t, sideView, hills...)
		a, crate := s.spawn(physics.Dynamic(physics.Box(v(5, 14))), 20, 50), s.spawn(physics.Dynamic(physics.Box(v(8, 8))), 40, 56)
		crate.Body.Friction = 0.3
		for step := 0; crate.Pos.X < 260; step++ {
			a.Vel.X = speed
			if s.runSteps(1); a.Pos.X > crate.Pos.X-12 || step > 1500 {
				t.Fatalf("at %v px/s, step %d: the pusher is at %v and the crate at %v", speed, step, a.Pos, crate.Pos)
			}
		}
	}
}

func TestStepsBetweenALedgeAndAPlatform(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		s := newFixture(t, sideView, " ", "###"+strings.Repeat(" ", 3)+"######")
		s.spawn(physics.Moving(physics.Box(v(40, 4))), 70, 20).Vel.X = 5
		a := s.spawn(physics.Dynamic(shape(s)), 8, 12)
		for a.Vel.X = 90; a.Pos.X < 170; {
			if s.runSteps(1); !a.Body.OnFloor || a.Vel != v(90, 0) || abs(a.Pos.Y-12) > 0.01 {
				t.Fatalf("at %v with velocity %v, OnFloor %v", a.Pos, a.Vel, a.Body.OnFloor)
			}
		}
	})
}

func TestLiftPassesThroughAFloor(t *testing.T) {
	for _, speed := range []float32{1, 60, 900} {
		s := newFixture(t, sideView, floor...)
		lift, a := s.spawn(physics.Moving(physics.Box(v(20, 4))), 50, 21), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, 12)
		lift.Body.OneWay, lift.Vel.Y = true, -speed
		s.runSteps(120)
		assertNear(t, "the height over the rising lift", lift.Pos.Y-a.Pos.Y, 8, 0.04)
		lift.Vel.Y = speed
		s.runSteps(240)
		assertNear(t, "the height once it has sunk", a.Pos.Y, 12, 0.001)
	}
}
