// Rigid times whole ticks of akgl, on one worker, against steps of Box2D 2.4.1
// with 8 velocity and 3 position iterations. Box2D is timed inside C++.
//
// A scene's cost changes as it runs, so each engine simulates it once, and a row
// reports the mean time of a step. The engines alternate every few steps, so
// that a change in machine load affects both equally.
package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go -C ../.. tool akglgen -schema bench/rigid/akgl.yaml

const (
	// stepsPerSample is how often the engines alternate, and accuracy is sampled.
	stepsPerSample = 25
	sampleDuration = 30 * time.Millisecond
)

func main() {
	harness.Main(
		newSceneRow("rigid/joint-grid", 2.6, newJointGrid),
		newSceneRow("rigid/tumbler", 6.6, newTumbler),
		newSceneRow("rigid/smash", 17, newSmash),
		newSceneRow("rigid/large-pyramid", 8, newLargePyramid),
		newSceneRow("rigid/many-pyramids", 9, newManyPyramids),
		newSceneRow("rigid/horde", 10, newHorde),
		harness.Row{Name: "rigid/two-workers", Target: 1.6, Setup: compareWorkerCounts},
		harness.Row{Name: "rigid/snapshot", Target: 0.67, Setup: compareSnapshotWithCopy},
		harness.Row{Name: "rigid/diagonal-ray", Target: 0.8, Setup: compareRayDirections},
		harness.Row{Name: "rigid/excluded-overlaps", Target: 0.8, Setup: compareExcludedOverlaps},
	)
}

// runScene simulates s in two engines. Its samplers return the mean step times.
func runScene(s *scene, ours, peer *simulation, peerName string) harness.Comparison {
	for step := 0; step < s.stepCount; step += stepsPerSample {
		ours.runSteps(min(stepsPerSample, s.stepCount-step))
		peer.runSteps(min(stepsPerSample, s.stepCount-step))
	}
	ours.close()
	peer.close()
	return harness.Comparison{Ours: ours.getMeanTime, Peers: []harness.Peer{{Name: peerName, Sample: peer.getMeanTime}}}
}

func newSceneRow(name string, target float64, newScene func() *scene) harness.Row {
	return harness.Row{Name: name, Target: target, Setup: func() harness.Comparison {
		s := newScene()
		ours, peer := newSimulation(s, newGame(s, 1)), newSimulation(s, newBox2D(s))
		c := runScene(s, ours, peer, "Box2D 2.4.1")
		c.Verify = func(int) (string, error) { return compareAccuracy(&ours.accuracy, &peer.accuracy) }
		return c
	}}
}

func verifyEqualHashes(actual, expected *World) (string, error) {
	if actual.Hash() != expected.Hash() {
		return "", fmt.Errorf("the hash is %#x, expected %#x", actual.Hash(), expected.Hash())
	}
	return "equal hashes", nil
}

func compareWorkerCounts() harness.Comparison {
	s := newManyPyramids()
	parallel, serial := newGame(s, 2), newGame(s, 1)
	c := runScene(s, newSimulation(s, parallel), newSimulation(s, serial), "one worker")
	c.Verify = func(int) (string, error) { return verifyEqualHashes(parallel.world, serial.world) }
	return c
}

// compareSnapshotWithCopy copies many-pyramids, with its contacts.
func compareSnapshotWithCopy() harness.Comparison {
	g, snapshot, liveByteCount := newGame(newManyPyramids(), 1), NewWorld(), 0
	for range 10 {
		g.runStep()
	}
	for _, p := range g.world.Pools() {
		liveByteCount += p.Len() * len(p.Object(0))
	}
	source, destination := make([]byte, liveByteCount), make([]byte, liveByteCount)
	for i := range source {
		source[i] = byte(i) // Untouched pages would all map to the kernel's one zero page.
	}
	return harness.Comparison{
		Ours:  harness.NewSampler(sampleDuration, 1, func() { harness.ExitOnError(snapshot.CopyFrom(g.world)) }),
		Peers: []harness.Peer{{Name: "`copy` of the live bytes", Sample: harness.NewSampler(sampleDuration, 1, func() { copy(destination, source) })}},
		Verify: func(int) (string, error) {
			note, err := verifyEqualHashes(snapshot, g.world)
			return fmt.Sprintf("%.1f MB; %s", float64(liveByteCount)/1e6, note), err
		},
	}
}

// compareRayDirections casts two rays of equal length from a corner of a grid
// of 31×31 circles. Each hits the adjacent circle.
func compareRayDirections() harness.Comparison {
	const count, pitch, rayCount = 31, 40, 100
	g, missCount := newGame(&scene{}, 1), 0
	for i := 1; i < count*count; i++ {
		_, a, err := g.world.Actor.Spawn()
		harness.ExitOnError(err)
		a.Body, a.Pos = physics.Dynamic(physics.Circle(4)), geom.V(float32(i%count), float32(i/count)).Scale(pitch)
	}
	newRaySampler := func(castRay func(from, to geom.Vec2, f physics.Filter) (physics.Hit, bool), to geom.Vec2, expectedSlot uint32) harness.Sampler {
		return harness.NewSampler(sampleDuration, rayCount, func() {
			for range rayCount {
				if hit, ok := castRay(geom.Vec2{}, to, physics.Filter{}); !ok || hit.Actor.Slot != expectedSlot {
					missCount++
				}
			}
		})
	}
	horizontal, diagonal := geom.V(1700, 0), geom.V(1202, 1202)
	return harness.Comparison{
		Ours:  newRaySampler(g.Physics.Ray, diagonal, count),
		Peers: []harness.Peer{{Name: "a horizontal ray", Sample: newRaySampler(g.Physics.Ray, horizontal, 0)}},
		References: []harness.Peer{
			{Name: "diagonal with `Index()`", Sample: newRaySampler(g.Physics.Index().Ray, diagonal, count)},
			{Name: "horizontal with `Index()`", Sample: newRaySampler(g.Physics.Index().Ray, horizontal, 0)},
		},
		Verify: func(int) (string, error) {
			if missCount > 0 {
				return "", fmt.Errorf("%d rays missed the adjacent circle", missCount)
			}
			return "", nil
		},
	}
}

// compareExcludedOverlaps times 10,000 bodies whose masks exclude each other,
// all overlapping, against the same bodies spread apart.
func compareExcludedOverlaps() harness.Comparison {
	overlapping, apart := newGame(newExcludedBodies(0.001), 1), newGame(newExcludedBodies(1), 1)
	return harness.Comparison{
		Ours:  harness.NewSampler(sampleDuration, 1, func() { overlapping.runStep() }),
		Peers: []harness.Peer{{Name: "the same bodies apart", Sample: harness.NewSampler(sampleDuration, 1, func() { apart.runStep() })}},
		Verify: func(int) (string, error) {
			if _, a := overlapping.world.Actor.First(); a.Pos.X <= 0 {
				return "", errors.New("the bodies did not move")
			}
			for h, a := range overlapping.world.Actor.All() {
				if a.Vel != convertToPixels(0.1, 0) {
					return "", fmt.Errorf("slot %d has velocity %v, expected no collision to change it", h.Slot, a.Vel)
				}
			}
			return "", nil
		},
	}
}
