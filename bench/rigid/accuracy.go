package main

// #include "peer.h"
import "C"

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	// contactMargin is the largest gap, in pixels, of a pair that counts toward
	// the mean penetration.
	contactMargin = 0.25
	// akgl is as accurate as the peer if each of its errors exceeds the peer's by
	// at most relativeTolerance, or absoluteTolerance pixels.
	relativeTolerance, absoluteTolerance = 0.1, 0.05
	// A steered body that moves more than jitterDistance pixels in a step jitters.
	jitterDistance = 2
)

// An errorStatistic accumulates distances, in pixels, over several samples.
type errorStatistic struct {
	sum, worstSum, currentWorst float64
	count, sampleCount          int
}

func (e *errorStatistic) addDistance(distance float32) {
	e.sum, e.currentWorst, e.count = e.sum+float64(distance), max(e.currentWorst, float64(distance)), e.count+1
}

func (e *errorStatistic) endSample() {
	e.worstSum, e.currentWorst, e.sampleCount = e.worstSum+e.currentWorst, 0, e.sampleCount+1
}

// summarize returns the mean distance, and the mean of each sample's maximum.
func (e *errorStatistic) summarize() [2]float64 {
	return [2]float64{e.sum / float64(max(e.count, 1)), e.worstSum / float64(e.sampleCount)}
}

// accuracy is measured from poses alone, by the same code for both engines.
type accuracy struct {
	penetration, jointError errorStatistic
	jitterCount, moveCount  int
}

// addSample measures bodies. previous holds the poses one step earlier, if the
// scene steers its bodies.
func (a *accuracy) addSample(s *scene, bodies, previous []bodySpec) {
	a.measurePenetration(bodies)
	getAnchor := func(index C.int, x, y C.float) geom.Vec2 {
		return getPosition(&bodies[index]).Add(convertToPixels(x, y).Rotate(float32(bodies[index].angle)))
	}
	for _, joint := range s.joints {
		a.jointError.addDistance(getAnchor(joint.a, joint.ax, joint.ay).Sub(getAnchor(joint.b, joint.bx, joint.by)).Len())
	}
	a.penetration.endSample()
	a.jointError.endSample()
	if s.steer == nil {
		return
	}
	for i := range bodies {
		if a.moveCount++; getPosition(&bodies[i]).Sub(getPosition(&previous[i])).Len() > jitterDistance {
			a.jitterCount++
		}
	}
}

// measurePenetration finds the pairs by sweep and prune on the X axis.
func (a *accuracy) measurePenetration(bodies []bodySpec) {
	type proxy struct {
		bounds    geom.Rect
		shape     *planar.Body
		isDynamic bool
	}
	var proxies []proxy
	for i := range bodies {
		if body := &bodies[i]; body.collides != 0 {
			for _, part := range placeParts(body, getPosition(body), float32(body.angle)) {
				proxies = append(proxies, proxy{part.Bounds().Grow(contactMargin), &part, body.kind >= C.BODY_RIGID})
			}
		}
	}
	slices.SortFunc(proxies, func(p, q proxy) int { return cmp.Compare(p.bounds.X, q.bounds.X) })
	for i, p := range proxies {
		for j := i + 1; j < len(proxies) && proxies[j].bounds.X < p.bounds.Max().X; j++ {
			if q := &proxies[j]; p.bounds.Overlaps(q.bounds) && (p.isDynamic || q.isDynamic) {
				if distance := planar.Contact(p.shape, q.shape).Distance; !(distance >= contactMargin) {
					a.penetration.addDistance(max(-distance, 0))
				}
			}
		}
	}
}

// compareAccuracy describes the errors of both engines, and returns an error if
// akgl's are larger.
func compareAccuracy(ours, peer *accuracy) (note string, err error) {
	name, actual, reference := "penetration", ours.penetration.summarize(), peer.penetration.summarize()
	if ours.jointError.count > 0 {
		name, actual, reference = "joint error", ours.jointError.summarize(), peer.jointError.summarize()
	}
	note = fmt.Sprintf("mean / worst %s %.2f / %.2f px, peer's %.2f / %.2f px", name, actual[0], actual[1], reference[0], reference[1])
	if ours.moveCount > 0 {
		note += fmt.Sprintf("; %.2f%% of moves exceed %d px, peer's %.2f%%",
			100*float64(ours.jitterCount)/float64(ours.moveCount), jitterDistance, 100*float64(peer.jitterCount)/float64(peer.moveCount))
	}
	for i := range actual {
		if !(actual[i] <= reference[i]+max(relativeTolerance*reference[i], absoluteTolerance)) {
			return note, fmt.Errorf("akgl is less accurate than the peer: %s", note)
		}
	}
	return note, nil
}
