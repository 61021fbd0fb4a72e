package mechanicstest

import (
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const boxSize = 32

// assertBodiesStay fails the test if a body moves more than maxDistance from its
// initial position within ten seconds.
func (f fixture) assertBodiesStay(maxDistance float32, bodies ...body) {
	f.t.Helper()
	var starts []geom.Vec2
	for _, b := range bodies {
		starts = append(starts, b.Pos)
	}
	for step := range 10 * stepsPerSecond {
		f.runSteps(1)
		for i, b := range bodies {
			if distance := b.Pos.Sub(starts[i]).Len(); !(distance <= maxDistance) {
				f.t.Fatalf("step %d: body %d has moved %v px, expected at most %v", step, i, distance, maxDistance)
			}
		}
	}
}

// forEachSleepSetting also runs test without sleep, which could hide a drift.
func forEachSleepSetting(t *testing.T, test func(f fixture)) {
	for name, noSleep := range map[string]bool{"sleep": false, "no sleep": true} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, gravity)
			space, err := physics.New(physics.Config{World: f.World(), Settings: f.Settings(), NoSleep: noSleep})
			f.assertNoError(err)
			defer space.Close()
			test(fixture{space, t})
		})
	}
}

func (f fixture) spawnBox(x, y, mass float32) body {
	return f.spawnRigid(physics.Box(geom.V(boxSize/2, boxSize/2)), geom.V(x, y).Scale(boxSize), mass, 0.6)
}

func TestPyramidStands(t *testing.T) {
	const baseCount = 30
	forEachSleepSetting(t, func(f fixture) {
		f.spawnIncline(0)
		var boxes []body
		for row := range baseCount {
			for column := range baseCount - row {
				boxes = append(boxes, f.spawnBox(float32(column)+float32(row-baseCount)/2, -0.5-float32(row), 1))
			}
		}
		f.assertBodiesStay(boxSize/4, boxes...)
	})
}

func TestLightBoxSupportsAHundredTimesItsMass(t *testing.T) {
	forEachSleepSetting(t, func(f fixture) {
		f.spawnIncline(0)
		f.assertBodiesStay(boxSize/8, f.spawnBox(0, -0.5, 1), f.spawnBox(0.1, -1.5, 100))
	})
}

func TestChainHoldsAHundredTimesTheMassOfALink(t *testing.T) {
	const linkCount = 5
	forEachSleepSetting(t, func(f fixture) {
		var links []body
		var previous generated.ActorHandle
		for i := range linkCount {
			link := f.spawnBox(0, 0.5+float32(i), 1)
			_, _, err := f.AddRevoluteJoint(previous, link.handle, geom.V(0, float32(i*boxSize)))
			f.assertNoError(err)
			links, previous = append(links, link), link.handle
		}
		links[linkCount-1].Body.Mass = 100
		f.assertBodiesStay(boxSize/4, links...)
	})
}
