package mechanicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const degree = math.Pi / 180

// measureAcceleration returns b's mean acceleration along direction over one
// second, after a sixth of a second of settling.
func (f fixture) measureAcceleration(b body, direction geom.Vec2) float32 {
	f.runSteps(stepsPerSecond / 6)
	initial := b.Vel
	f.runSteps(stepsPerSecond)
	return b.Vel.Sub(initial).Dot(direction)
}

func (f fixture) spawnBlockOnIncline(angle, friction float32) (block body, tangent geom.Vec2) {
	tangent, normal := f.spawnIncline(angle)
	block = f.spawnRigid(physics.Box(geom.V(24, 8)), normal.Scale(8), 3, friction)
	block.Angle = angle
	return block, tangent
}

// A block holds if tan θ ≤ μ.
func TestStaticFrictionHoldsBelowTheAngleOfRepose(t *testing.T) {
	for _, friction := range []float32{0.1, 0.3, 0.6, 1} {
		f := newFixture(t, gravity)
		block, _ := f.spawnBlockOnIncline(geom.Atan2(friction, 1)-1*degree, friction)
		start := block.Pos
		f.runSteps(5 * stepsPerSecond)
		assertNear(t, fmt.Sprintf("friction %v: the distance moved", friction), block.Pos.Sub(start).Len(), 0, 0.25)
	}
}

// Above that angle, a = g (sin θ − μ cos θ).
func TestKineticFrictionOnAnIncline(t *testing.T) {
	for _, friction := range []float32{0, 0.1, 0.3, 0.6, 1} {
		for _, excess := range []float32{1 * degree, 10 * degree} {
			f, angle := newFixture(t, gravity), geom.Atan2(friction, 1)+excess
			block, tangent := f.spawnBlockOnIncline(angle, friction)
			name := fmt.Sprintf("friction %v, angle %v: the acceleration", friction, angle)
			assertWithinPercent(t, name, f.measureAcceleration(block, tangent), gravity*(tangent.Y-friction*tangent.X))
		}
	}
}

// The stopping distance is v² / 2μg, whatever the number of tile edges crossed.
func TestBlockSlidesToAStopOnTiles(t *testing.T) {
	for _, speed := range []float32{100, 250, -400} {
		const friction = 0.4
		f := newFixture(t, gravity)
		f.SetTerrain(&tileGrid{cells: geom.R(-100, 0, 200, 2), isSolid: func(_, _ int32) bool { return true }})
		block := f.spawnRigid(physics.Box(geom.V(12, 6)), geom.V(0, -6), 1, friction)
		f.runSteps(10)
		block.Vel.X = speed
		f.runSteps(4 * stepsPerSecond)
		assertWithinPercent(t, "the stopping distance", block.Pos.X, speed*max(speed, -speed)/(2*friction*gravity))
		assertNear(t, "the block's angle", block.Angle, 0, 0.01)
	}
}

// A disc rolls with a = ⅔ g sin θ if tan θ ≤ 3μ. Otherwise it slips, with the
// acceleration of a block and α = 2μg cos θ / r.
func TestDiscRollsDownAnIncline(t *testing.T) {
	const radius = 16
	for _, c := range []struct{ angle, friction float32 }{{10 * degree, 0.6}, {30 * degree, 0.6}, {30 * degree, 0.2}, {45 * degree, 0.1}} {
		f := newFixture(t, gravity)
		tangent, normal := f.spawnIncline(c.angle)
		disc := f.spawnRigid(physics.Circle(radius), normal.Scale(radius), 2, c.friction)
		expected := gravity * tangent.Y * 2 / 3
		expectedAtRim := expected
		if tangent.Y > 3*c.friction*tangent.X {
			expected, expectedAtRim = gravity*(tangent.Y-c.friction*tangent.X), 2*c.friction*gravity*tangent.X
		}
		assertWithinPercent(t, fmt.Sprintf("%+v: the acceleration", c), f.measureAcceleration(disc, tangent), expected)
		assertWithinPercent(t, fmt.Sprintf("%+v: the rim speed", c), disc.AngularVel*radius, expectedAtRim*7/6)
	}
}

// Angular momentum about the contact point is conserved, so v = ⅔ v₀.
func TestSlidingDiscRollsAtTwoThirdsOfItsSpeed(t *testing.T) {
	const radius, speed = 10, 300
	f := newFixture(t, gravity)
	f.SetTerrain(&tileGrid{cells: geom.R(-10, 0, 200, 1), isSolid: func(_, _ int32) bool { return true }})
	disc := f.spawnRigid(physics.Circle(radius), geom.V(0, -radius), 1, 0.5)
	disc.Vel.X = speed
	f.runSteps(5 * stepsPerSecond)
	assertWithinPercent(t, "the speed", disc.Vel.X, speed*2/3)
	assertWithinPercent(t, "the rim speed", disc.AngularVel*radius, speed*2/3)
}
