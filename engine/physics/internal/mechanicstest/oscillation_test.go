package mechanicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// measurePeriod returns the mean time between four upward zero crossings of
// getSignal, and its peak over the last of those periods.
func (f fixture) measurePeriod(getSignal func() float32) (period, amplitude float32) {
	f.t.Helper()
	var crossings []float32
	for step := 0; len(crossings) < 4; step++ {
		if step > 60*stepsPerSecond {
			f.t.Fatalf("%d zero crossings in a minute, expected 4", len(crossings))
		}
		before := getSignal()
		f.runSteps(1)
		if after := getSignal(); before < 0 && after >= 0 {
			crossings = append(crossings, (float32(step)+before/(before-after))/stepsPerSecond)
		} else if len(crossings) == 3 {
			amplitude = max(amplitude, after)
		}
	}
	return (crossings[3] - crossings[0]) / 3, amplitude
}

// computePendulumPeriod is exact at any amplitude: 2π √(L/g) / AGM(1, cos θ/2).
func computePendulumPeriod(equivalentLength, amplitude float32) float32 {
	a, b := 1.0, math.Cos(float64(amplitude)/2)
	for range 6 {
		a, b = (a+b)/2, math.Sqrt(a*b)
	}
	return 2 * math.Pi * sqrt(equivalentLength/gravity) / float32(a)
}

func TestPendulumPeriod(t *testing.T) {
	const length = 100
	var world generated.ActorHandle
	for _, amplitude := range []float32{10 * degree, 60 * degree} {
		for _, kind := range []string{"revolute", "distance", "rope"} {
			f := newFixture(t, gravity)
			bob := f.spawnRigid(physics.Box(geom.V(4, length)), geom.V(0, length).Rotate(amplitude), 5, 0)
			bob.Angle = amplitude
			equivalentLength := float32(length)
			var err error
			switch kind {
			case "revolute": // A rod about its end has the equivalent length (I + mL²) / mL.
				_, _, err = f.AddRevoluteJoint(world, bob.handle, geom.Vec2{})
				equivalentLength += (4*4 + length*length) / 3.0 / length
			case "distance":
				_, _, err = f.AddDistanceJoint(world, bob.handle, geom.Vec2{}, bob.Pos)
			case "rope":
				_, _, err = f.AddRopeJoint(world, bob.handle, geom.Vec2{}, bob.Pos)
			}
			f.assertNoError(err)
			name := fmt.Sprintf("%s joint, amplitude %.2f: the ", kind, amplitude)
			period, finalAmplitude := f.measurePeriod(func() float32 { return geom.Atan2(bob.Pos.X, bob.Pos.Y) })
			assertWithinPercent(t, name+"period", period, computePendulumPeriod(equivalentLength, amplitude))
			assertNear(t, name+"amplitude after three periods", finalAmplitude, 0.95*amplitude, 0.051*amplitude)
			assertNear(t, name+"length", bob.Pos.Len(), length, 0.1)
		}
	}
}

// A spring of frequency f has the period 1/f, and sags by g / (2πf)².
func TestSpringPeriodAndSag(t *testing.T) {
	const restLength, hertz = 100, 1.5
	for _, mass := range []float32{0.1, 40} {
		f := newFixture(t, gravity)
		weight := f.spawnRigid(physics.Circle(5), geom.V(0, restLength), mass, 0)
		_, spring, err := f.AddDistanceJoint(generated.ActorHandle{}, weight.handle, geom.Vec2{}, weight.Pos)
		f.assertNoError(err)
		spring.Hertz, spring.DampingRatio = hertz, 0
		weight.Vel.Y = 300
		const sag = gravity / (4 * math.Pi * math.Pi * hertz * hertz)
		period, _ := f.measurePeriod(func() float32 { return weight.Pos.Y - restLength - sag })
		assertWithinPercent(t, "the period", period, 1/hertz)
		spring.DampingRatio = 1
		f.runSteps(3 * stepsPerSecond)
		assertNear(t, "the sag", weight.Pos.Y-restLength, sag, 0.05)
		assertWithinPercent(t, "the joint's force", spring.Force.Y, -mass*gravity)
	}
}

// A motor at its torque limit gives α = τ / I.
func TestMotorAcceleratesAFlywheel(t *testing.T) {
	const radius, mass, torque = 20, 3, 1500
	f := newFixture(t, gravity)
	flywheel := f.spawnRigid(physics.Circle(radius), geom.Vec2{}, mass, 0)
	_, motor, err := f.AddRevoluteJoint(generated.ActorHandle{}, flywheel.handle, geom.Vec2{})
	f.assertNoError(err)
	motor.MotorSpeed, motor.MaxMotorForce = 4, torque
	f.runSteps(stepsPerSecond)
	assertWithinPercent(t, "the angular velocity after a second", flywheel.AngularVel, torque/(mass*radius*radius/2.0))
	f.runSteps(stepsPerSecond)
	assertWithinPercent(t, "the final angular velocity", flywheel.AngularVel, motor.MotorSpeed)
}
