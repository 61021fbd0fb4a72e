package physics_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Distant pairs lower the mean contact count, which must not change how a crowd is solved.
func TestCrowdDoesNotJitterWhateverTouchesElsewhere(t *testing.T) {
	s := newFixture(t, topDown)
	var horde []actor
	for i := range 300 {
		p := geom.Polar(30+float32(i), float32(i)*2.4)
		horde = append(horde, s.spawn(physics.Dynamic(physics.Circle(6)), p.X, p.Y))
		s.spawn(physics.Dynamic(physics.Circle(6)), 5000, float32(i)*30)
		s.spawn(physics.Dynamic(physics.Circle(6)), 5012, float32(i)*30)
	}
	for step := range 600 {
		for _, a := range horde {
			a.Vel, a.LastPos = a.Pos.Neg().Unit().Scale(60), a.Pos
		}
		s.runSteps(1)
		for _, a := range horde {
			if jump := a.Pos.Sub(a.LastPos).Len(); step >= 500 && jump > 2 {
				t.Fatalf("step %d: a body jumped %v px", step, jump)
			}
		}
	}
	alloctest.None(t, func() { _ = s.Step(dt, physics.All) })
}

func TestMixedCrowdDoesNotJitter(t *testing.T) {
	const count, stepCount, sampleCount = 1200, 500, 50
	s := newFixtureFromConfig(t, physics.Config{World: newWorld(count+1, 4*count)})
	s.spawn(physics.Static(physics.Circle(6)), 0, 0)
	var crowd []actor
	for i := range count {
		crowd = append(crowd, s.spawn(physics.Dynamic(physics.Circle([]float32{4, 5, 8}[i%3])), float32(i%35*17-300), float32(i/35*17-300)))
	}
	jumpCount := 0
	for step := range stepCount {
		for i, a := range crowd {
			a.Vel, a.LastPos = a.Pos.Unit().Scale([]float32{-60, -35, -25}[i%3]), a.Pos
		}
		s.runSteps(1)
		for _, a := range crowd {
			if step >= stepCount-sampleCount && a.Pos.Sub(a.LastPos).Len() > 2 {
				jumpCount++
			}
		}
	}
	if jumpCount > count*sampleCount/1000 {
		t.Errorf("%d of %d moves exceed 2 px, expected at most 0.1%%", jumpCount, count*sampleCount)
	}
}

func TestDominantBodyIsStoppedOnlyByWalls(t *testing.T) {
	for _, enemyKind := range []func(physics.Collider) physics.Body{physics.Dynamic, physics.Rigid} {
		for _, speed := range []float32{60, 600} {
			s := newFixture(t, topDown)
			s.spawn(physics.Static(physics.Box(v(8, 500))), 108, 0)
			hero := s.spawn(physics.Dynamic(physics.Circle(6)), 0, 0)
			hero.Body.Dominance = 1
			var enemies []actor
			for i := range 40 {
				p := geom.Polar(30+2*float32(i), 2.4*float32(i))
				enemies = append(enemies, s.spawn(enemyKind(physics.Circle(5)), p.X-30, p.Y+100))
				enemies[i].Body.Mass = 50
			}
			for step := range 300 {
				for _, a := range enemies {
					a.Vel = hero.Pos.Sub(a.Pos).Unit().Scale(speed / 2)
				}
				if step >= 150 {
					hero.Vel = v(speed, 0)
				}
				if s.runSteps(1); abs(hero.Pos.Y) > 0.01 || step < 150 && hero.Pos.X != 0 {
					t.Fatalf("%v enemies at %v px/s, step %d: the hero was pushed to %v", enemies[0].Body.Kind, speed, step, hero.Pos)
				}
			}
			assertNear(t, "the hero's position at the wall", hero.Pos.X, 94, 0.05)
		}
	}
}
