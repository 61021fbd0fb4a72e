package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// newCrowdFixture returns n circles and boxes in a walled room, and a function that gives
// each its target velocity.
func newCrowdFixture(t testing.TB, n int, spacing float32, size func(*rand.Rand) float32) (s *fixture, steer func()) {
	s = newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(n+4, 3*n, 3*n), Workers: 1})
	random := rand.New(rand.NewPCG(1, 2))
	columns := int(math.Ceil(math.Sqrt(float64(n))))
	var actors []actor
	var velocities []geom.Vec2
	for i, cell := range random.Perm(columns * columns)[:n] {
		half := size(random) / 2
		index := func(cell int) float32 {
			if spacing > 100 {
				return half + random.Float32()*(float32(columns)*spacing-2*half)
			}
			return (float32(cell)+0.5)*spacing + (random.Float32()-0.5)*max(spacing-2*half, 0)
		}
		shape := []physics.Collider{physics.Box(v(half, half)), physics.Circle(half)}[i%2]
		actors = append(actors, s.spawn(physics.Dynamic(shape), index(cell%columns), index(cell/columns)))
		velocities = append(velocities, geom.Polar(20+130*random.Float32(), 7*random.Float32()))
	}
	enclosure := float32(columns) * spacing
	for _, edge := range []float32{-16, enclosure + 16} {
		s.spawn(physics.Static(physics.Box(v(16, enclosure))), edge, enclosure/2)
		s.spawn(physics.Static(physics.Box(v(enclosure, 16))), enclosure/2, edge)
	}
	step := 0
	return s, func() {
		for step, i := step+1, 0; i < n; i++ {
			if (i+step)%30 == 0 {
				velocities[i] = velocities[i].Rotate(float32((i + step*step) % 701))
			}
			actors[i].Vel = velocities[i]
		}
		step++
	}
}

func small(r *rand.Rand) float32 { return 8 + 8*r.Float32() }
func mixed(r *rand.Rand) float32 { return float32(4 * math.Pow(100, r.Float64())) }

func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		name    string
		n       int
		spacing float32
		size    func(*rand.Rand) float32
	}{
		{"crowd", 10, 13.8, small}, {"crowd", 1000, 13.8, small}, {"crowd", 10_000, 13.8, small}, {"crowd", 100_000, 13.8, small},
		{"mixed", 10_000, 400, mixed}, {"sparse", 10_000, 50_000, mixed},
	} {
		b.Run(fmt.Sprint(c.name, "-", c.n), func(b *testing.B) {
			s, steer := newCrowdFixture(b, c.n, c.spacing, c.size)
			for i := 0; i < 30 || b.Loop(); i++ {
				steer()
				if err := s.Step(dt, physics.All); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWalkers(b *testing.B) {
	s := newFixture(b, sideView, " ", " ", strings.Repeat("#", 4000))
	var walkers []actor
	for i := range 1000 {
		walkers = append(walkers, s.spawn(physics.Dynamic(physics.Box(v(6, 12))), 200+60*float32(i), 20))
	}
	for step := 0; b.Loop(); step++ {
		for _, a := range walkers {
			a.Vel.X = float32(100 - step/60%2*200)
		}
		s.runSteps(1)
	}
}

func BenchmarkHorde(b *testing.B) {
	const count = 5000
	s := newFixtureFromConfig(b, physics.Config{World: newWorldWithEvents(count+1, 40_000, 40_000), Workers: 1})
	s.spawn(physics.Static(physics.Circle(6)), 0, 0)
	var horde []actor
	for i := range count {
		horde = append(horde, s.spawn(physics.Dynamic(physics.Circle([]float32{4, 5, 8}[i%3])), float32(i%71*17-600), float32(i/71*17-600)))
	}
	for i := 0; i < 300 || b.Loop(); i++ {
		for i, a := range horde {
			a.Vel = a.Pos.Unit().Scale([...]float32{-60, -35, -25}[i%3])
		}
		if err := s.Step(dt, physics.All); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPyramids(b *testing.B) {
	for _, workerCount := range []int{1, 2} {
		b.Run(fmt.Sprint(workerCount, "-workers"), func(b *testing.B) {
			s := newFixtureFromConfig(b, physics.Config{
				World: newWorldWithEvents(22_100, 80_000, 80_000), Settings: physics.Settings{Gravity: v(0, 320)}, Workers: workerCount, NoSleep: true,
			})
			defer s.Close()
			for pyramid := range 400 {
				corner := v(float32(pyramid%20*176), float32(pyramid/20*176))
				if pyramid%20 == 0 {
					s.spawn(physics.Static(physics.Segment(v(-16, 8), v(3520, 8))), 0, corner.Y)
				}
				for i := range 100 {
					if row, column := i/10, i%10; column+row < 10 {
						s.spawnCrate(corner.X+float32(16*column+8*row), corner.Y-float32(16*row))
					}
				}
			}
			s.runSteps(5)
			for b.Loop() {
				s.runSteps(1)
			}
		})
	}
}
