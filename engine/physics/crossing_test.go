package physics_test

import (
	"fmt"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestDrivenRowKeepsItsOrder(t *testing.T) {
	for _, speed := range []float32{60, 300, 1200, 120_000} {
		for _, shuffle := range []int{1, 7} { // Slots need not be in the order of the row.
			s := newFixture(t, topDown)
			var row [11]actor
			row[0] = s.spawn(physics.Moving(physics.Box(v(4, 100))), 0, 0)
			row[0].Vel.X = speed
			for i := range 10 {
				index := 1 + i*shuffle%10
				row[index] = s.spawn(physics.Dynamic(physics.Box(v(4, 4))), float32(10*index), 0)
			}
			for step := range 12 {
				var err error
				if alloctest.None(t, func() { err = s.Step(dt, physics.All) }); err != nil {
					t.Fatal(err)
				}
				for i := 1; i < len(row); i++ {
					if gap := row[i].Pos.X - row[i-1].Pos.X; gap < 4 {
						t.Fatalf("at %v px/s, step %d: crate %d is %v ahead of the one behind", speed, step, i, gap)
					}
				}
			}
		}
	}
}

// A ball at rest is slow until the paddle strikes it, within the step.
func TestStruckBallTunnelsThroughNothing(t *testing.T) {
	for _, speed := range []float32{600, 1200, 120_000} {
		for _, bounce := range []float32{0, 1} {
			t.Run(fmt.Sprint(speed, bounce), func(t *testing.T) {
				s := newFixture(t, topDown)
				s.spawn(physics.Moving(physics.Box(v(30, 10))), -33, 0).Vel.X = speed
				ball := s.spawn(physics.Dynamic(physics.Circle(2)), 0, 0)
				ball.Body.Bounce = bounce
				wire := s.spawn(physics.Sensor(physics.Box(v(0.25, 4))), 3, 0)
				door := s.spawn(physics.Dynamic(physics.Box(v(0.5, 40))), 6, 0)
				door.Body.Mass = 1000
				tripped := false
				for range 10 {
					for _, e := range s.runSteps(1) {
						tripped = tripped || e.Began && e.A == ball.handle && e.B == wire.handle
					}
					if ball.Pos.X > door.Pos.X {
						t.Fatalf("the ball is at %v, past the door at %v", ball.Pos, door.Pos)
					}
				}
				if !tripped {
					t.Error("the ball did not trigger the sensor")
				}
			})
		}
	}
}

func TestBouncyRowAgainstAWallKeepsItsOrder(t *testing.T) {
	for _, shape := range []physics.Collider{physics.Box(v(4, 4)), physics.Circle(4)} {
		for _, speed := range []float32{600, 3000, 12_000} {
			for n := 2; n <= 9; n++ {
				s := newFixture(t, topDown)
				s.spawn(physics.Static(physics.Box(v(8, 100))), 200, 0)
				row := make([]actor, n)
				for i := range row {
					row[i] = s.spawn(physics.Dynamic(shape), float32(20*i), 0)
					row[i].Body.Bounce = 1
				}
				row[0].Vel.X, row[0].Body.Mass = speed, 100
				for step := range 60 {
					s.runSteps(1)
					for i := 1; i < n; i++ {
						if row[i].Pos.X < row[i-1].Pos.X || abs(row[i].Pos.Y) > 1 {
							t.Fatalf("%d at %v px/s, step %d: body %d is at %v, and the one behind at %v", n, speed, step, i, row[i].Pos, row[i-1].Pos)
						}
					}
				}
			}
		}
	}
}

func TestBouncyRowBetweenWallsKeepsItsOrder(t *testing.T) {
	for _, shape := range []physics.Collider{physics.Box(v(4, 4)), physics.Circle(4)} {
		for sample, speed := range []float32{400, 1000, 2000, 4000, 9000, 30_000} {
			s := newFixture(t, topDown)
			s.spawn(physics.Static(physics.Box(v(8, 500))), -8, 0)
			s.spawn(physics.Static(physics.Box(v(8, 500))), 208, 0)
			var row [5]actor
			for i := range row {
				row[i] = s.spawn(physics.Dynamic(shape), float32(20+i*(20+sample)), 0)
				row[i].Body.Bounce, row[i].Vel.X = 1, speed*(1-0.45*float32(i))
			}
			for step := range 300 {
				s.runSteps(1)
				for i := 1; i < len(row); i++ {
					if row[i].Pos.X < row[i-1].Pos.X {
						t.Fatalf("at %v px/s, step %d: body %d is at %v, and the one behind at %v", speed, step, i, row[i].Pos, row[i-1].Pos)
					}
				}
			}
		}
	}
}

// The ball may be swept first, against a path that the wall then cuts short.
func TestFastBodyHitsOneThatAWallHasStopped(t *testing.T) {
	for _, direction := range []float32{-1, 1} {
		for _, origin := range []float32{-500, 500} {
			s := newFixture(t, topDown)
			s.spawn(physics.Static(physics.Box(v(4, 4))), origin, -12)
			target, ball := s.spawn(physics.Dynamic(physics.Box(v(8, 8))), origin, 0), s.spawn(physics.Dynamic(physics.Circle(2)), origin-50*direction, 0)
			target.Vel.Y, ball.Vel.X = -3000, 6000*direction
			if s.runSteps(1); (target.Pos.X-ball.Pos.X)*direction < 0 {
				t.Errorf("the ball is at %v and the target at %v, expected the ball not to pass it in direction %v", ball.Pos, target.Pos, direction)
			}
		}
	}
}
