// Physics times one step against Chipmunk 7 and Box2D 2.4 at equal accuracy.
// The peers are timed inside C++.
//
// Every engine gets the same seeded scene: equal numbers of circles and squares
// of mass 1 between four walls, with no gravity, friction, restitution or
// rotation. Before each step, and outside the timing, every body is given its
// own velocity of 20 to 150 px/s, whose direction changes every half second.
//
// akgl has its default settings on one worker, and also finds the begin and end events. The
// peers have no sleeping, callbacks or continuous collision. Their substep and
// iteration counts are the fastest that penetrate no more than akgl does.
package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/akgl-go/akgl/bench/harness"
)

// Settings within finalistTimeFactor of the fastest are run at full size.
const finalistTimeFactor = 1.5

var (
	substepCounts   = []int{1, 2, 3, 4, 6, 8}
	iterationCounts = []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32}
)

func main() {
	// Bodies of 8 to 16 px, packed so that each touches about 2.5 others.
	packed := &layout{13.8, true, 1_000, func(r *rand.Rand) float64 { return 8 + 8*r.Float64() }}
	// Bodies of 4 to 400 px, log-uniform, that cover a ninth of the area.
	sparse := &layout{400, false, 10_000, func(r *rand.Rand) float64 { return 4 * math.Pow(100, r.Float64()) }}
	calibrations := map[*layout][]trial{}
	newRow := func(name string, target float64, l *layout, bodyCount int) harness.Row {
		return harness.Row{Name: name, Target: target, SampleCount: 9, Setup: func() harness.Comparison {
			if calibrations[l] == nil {
				calibrations[l] = calibratePeers(l.generateBodies(l.calibrationBodyCount))
			}
			return compareEngines(l.generateBodies(bodyCount), calibrations[l], 30_000/bodyCount)
		}}
	}
	harness.Main(
		newRow("physics/step-1k", 3, packed, 1_000),
		newRow("physics/step-10k", 5, packed, 10_000),
		newRow("physics/step-mixed", 3, sparse, 10_000),
	)
}

type peerConfig struct {
	engine                       peerEngine
	substepCount, iterationCount int
}

// A trial is the measured accuracy and step time of one peerConfig.
type trial struct {
	peerConfig
	penetration penetration
	excess      float64 // at most 1 if the peer is as accurate as akgl
	nanoseconds float64
}

func runTrial(specs []bodySpec, c peerConfig, reference penetration) (trial, *simulation) {
	s := newPeerSimulation(specs, c)
	p, nanoseconds := s.measureAccuracy()
	return trial{c, p, p.computeExcess(reference), nanoseconds}, s
}

// calibratePeers finds, for each engine and substep count, the fewest iterations
// that are as accurate as akgl, and returns the fastest of those settings. If
// there is none, it returns the most accurate setting.
func calibratePeers(specs []bodySpec) []trial {
	reference, _ := newOurSimulation(specs).measureAccuracy()
	var trials []trial
	timeLimit, minSubstepTimes := math.Inf(1), map[peerEngine]float64{}
	for _, substepCount := range substepCounts {
		for _, engine := range peerEngines {
			if float64(substepCount)*minSubstepTimes[engine] > timeLimit {
				continue
			}
			for i, iterationCount := range iterationCounts {
				t, s := runTrial(specs, peerConfig{engine, substepCount, iterationCount}, reference)
				if i == 0 {
					minSubstepTimes[engine] = t.nanoseconds / float64(substepCount)
				}
				s.close()
				if trials = append(trials, t); t.excess <= 1 {
					timeLimit = min(timeLimit, finalistTimeFactor*t.nanoseconds)
				}
				// Iterations cannot remove the overlap from the substep in which two
				// bodies first meet, so the search stops once they no longer help.
				converged := i >= 3 && t.excess > 0.95*trials[len(trials)-4].excess
				if t.excess <= 1 || t.nanoseconds > timeLimit || converged {
					break
				}
			}
		}
	}
	if math.IsInf(timeLimit, 1) {
		return []trial{slices.MinFunc(trials, func(a, b trial) int { return cmp.Compare(a.excess, b.excess) })}
	}
	trials = slices.DeleteFunc(trials, func(t trial) bool { return t.excess > 1 || t.nanoseconds > timeLimit })
	slices.SortFunc(trials, func(a, b trial) int { return cmp.Compare(a.nanoseconds, b.nanoseconds) })
	return trials
}

// tuneIterationCount starts one entry of iterationCounts below c's, and returns
// the first setting that is as accurate as reference, or the last that it tried.
func tuneIterationCount(specs []bodySpec, c peerConfig, reference penetration) (t trial, s *simulation) {
	index := slices.Index(iterationCounts, c.iterationCount)
	for _, c.iterationCount = range iterationCounts[max(index-1, 0):min(index+3, len(iterationCounts))] {
		if s != nil {
			s.close()
		}
		if t, s = runTrial(specs, c, reference); t.excess <= 1 {
			break
		}
	}
	return t, s
}

// compareEngines runs each engine's fastest calibrated setting at full size,
// where it may need fewer or more iterations. The candidates are the settings that are
// as accurate as akgl, or all of them if none is.
func compareEngines(specs []bodySpec, calibrated []trial, stepsPerSample int) harness.Comparison {
	ours := newOurSimulation(specs)
	reference, _ := ours.measureAccuracy()
	type candidate struct {
		trial
		*simulation
	}
	var candidates []candidate
	for _, start := range calibrated {
		if slices.ContainsFunc(candidates, func(c candidate) bool { return c.engine == start.engine }) {
			continue
		}
		t, s := tuneIterationCount(specs, start.peerConfig, reference)
		candidates = append(candidates, candidate{t, s})
	}
	if slices.ContainsFunc(candidates, func(c candidate) bool { return c.excess <= 1 }) {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.excess > 1 })
	}

	comparison := harness.Comparison{
		Ours: func() float64 { return ours.runSteps(stepsPerSample) },
		Verify: func(peerIndex int) (string, error) {
			note := fmt.Sprintf("mean / worst penetration: akgl %v, peer %v", reference, candidates[peerIndex].penetration)
			if candidates[peerIndex].excess > 1 {
				note += "; no peer setting was as accurate"
			}
			return note, nil
		},
	}
	for _, c := range candidates {
		comparison.Peers = append(comparison.Peers, harness.Peer{
			Name:   fmt.Sprintf("%s, substeps %d, iterations %d", c.engine.name, c.substepCount, c.iterationCount),
			Sample: func() float64 { return c.runSteps(stepsPerSample) },
		})
	}
	return comparison
}
