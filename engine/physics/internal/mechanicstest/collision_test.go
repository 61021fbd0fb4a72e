package mechanicstest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A head-on collision exchanges the impulse (1 + e) v m₁m₂ / (m₁ + m₂).
func TestHeadOnCollision(t *testing.T) {
	for name, spec := range map[string]physics.Body{
		"rigid circle": physics.Rigid(physics.Circle(10)), "rigid box": physics.Rigid(physics.Box(geom.V(10, 10))),
		"dynamic circle": physics.Dynamic(physics.Circle(10)),
	} {
		for _, c := range []struct{ speed, mass, restitution float32 }{
			{200, 1, 1}, {200, 1, 0}, {200, 4, 0.5}, {200, 0.01, 1}, {200, 100, 0.8}, {3000, 2, 1}, {3000, 2, 0},
		} {
			f := newFixture(t, 0)
			projectile, target := f.spawnBody(spec, geom.V(-73, 0)), f.spawnRigid(physics.Box(geom.V(10, 10)), geom.Vec2{}, c.mass, 0)
			projectile.Vel.X, target.Body.Bounce = c.speed, c.restitution
			reportedImpulse := float32(0)
			for range stepsPerSecond / 2 {
				f.runSteps(1)
				for _, e := range f.Events() {
					reportedImpulse += e.Impulse
				}
			}
			prefix, impulse := fmt.Sprintf("%s, %+v: the ", name, c), (1+c.restitution)*c.speed*c.mass/(1+c.mass)
			assertNear(t, prefix+"projectile's speed", projectile.Vel.X, c.speed-impulse, c.speed/100)
			assertNear(t, prefix+"target's speed", target.Vel.X, impulse/c.mass, c.speed/100)
			assertNear(t, prefix+"momentum", projectile.Vel.X+c.mass*target.Vel.X, c.speed, c.speed/10_000)
			assertNear(t, prefix+"target's angular velocity", target.AngularVel, 0, c.speed/1000)
			assertNear(t, prefix+"events' impulse", reportedImpulse, impulse, impulse/20)
		}
	}
}

func TestObliqueCollisionsConserveMomentum(t *testing.T) {
	collisionCount := 0
	for seed := range uint64(200) {
		f, random := newFixture(t, 0), rand.New(rand.NewPCG(seed, 1))
		colliders := f.defineColliders()
		var pair [2]body
		for i, side := range []float32{-1, 1} {
			b := f.spawnRigid(colliders[random.IntN(len(colliders))], geom.V(40*side, pickBetween(random, -6, 6)), pickBetween(random, 0.5, 5), random.Float32())
			b.Vel.X, b.Angle, b.AngularVel, b.Body.Bounce = -side*pickBetween(random, 60, 300), 7*random.Float32(), pickBetween(random, -5, 5), random.Float32()
			pair[i] = b
		}
		initialVel, scale := pair[0].Vel, pair[0].Vel.X*pair[0].Body.Mass-pair[1].Vel.X*pair[1].Body.Mass
		linear, angular := f.computeMomentum(pair[:]...)
		energy, substepMotion := f.computeEnergy(pair[:]...), (pair[0].Vel.X-pair[1].Vel.X)/(stepsPerSecond*physics.DefaultSubsteps)
		f.runSteps(stepsPerSecond)
		finalLinear, finalAngular := f.computeMomentum(pair[:]...)
		prefix := fmt.Sprintf("seed %d: the change of ", seed)
		assertNear(t, prefix+"linear momentum", finalLinear.Sub(linear).Len(), 0, scale/10_000)
		// Contact points are found once per step, so an impulse may act off its line
		// by the relative motion of a substep.
		assertNear(t, prefix+"angular momentum", finalAngular-angular, 0, scale*substepMotion)
		if finalEnergy := f.computeEnergy(pair[:]...); !(finalEnergy <= 1.01*energy) {
			t.Errorf("seed %d: the energy rose from %v to %v", seed, energy, finalEnergy)
		}
		if pair[0].Vel != initialVel {
			collisionCount++
		}
	}
	if collisionCount < 150 {
		t.Errorf("%d pairs collided, expected at least 150", collisionCount)
	}
}

// A ball dropped from h rebounds to e²h.
func TestReboundHeight(t *testing.T) {
	const height, radius = 300, 8
	for _, restitution := range []float32{0.3, 0.7, 1} {
		f := newFixture(t, gravity)
		f.spawnIncline(0)
		ball := f.spawnRigid(physics.Circle(radius), geom.V(0, -height-radius), 1, 0)
		ball.Body.Bounce = restitution
		for step := 0; ball.Vel.Y >= 0 && step < 5*stepsPerSecond; step++ {
			f.runSteps(1)
		}
		for step := 0; ball.Vel.Y < 0 && step < 5*stepsPerSecond; step++ {
			f.runSteps(1)
		}
		assertNear(t, fmt.Sprintf("restitution %v: the rebound", restitution), -ball.Pos.Y-radius, restitution*restitution*height, 0.01*height*restitution)
	}
}

// An impulse at the center of percussion leaves the rod's end at rest, and the
// center of mass then follows a parabola.
func TestImpulseAtTheCenterOfPercussion(t *testing.T) {
	const halfLength, mass, impulse = 30, 2, 100
	f := newFixture(t, gravity)
	rod := f.spawnRigid(physics.Segment(geom.V(0, 0), geom.V(0, 2*halfLength)), geom.Vec2{}, mass, 0)
	f.ApplyImpulse(rod.Actor, geom.V(impulse, 0), geom.V(0, halfLength*4/3))
	assertNear(t, "the speed of the rod's end", rod.Vel.X+rod.AngularVel*halfLength, 0, 0.01)
	f.runSteps(stepsPerSecond)
	center := f.ComputeCenterOfMass(rod.Actor)
	assertWithinPercent(t, "x after a second", center.X, impulse/mass)
	assertWithinPercent(t, "the fall after a second", center.Y-halfLength, gravity/2)
	assertWithinPercent(t, "the angle after a second", rod.Angle, -float32(impulse)/mass/halfLength)
}
