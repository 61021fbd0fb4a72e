package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

const (
	settlingStepCount = 45
	measuredStepCount = 15
	// contactMargin is the largest gap, in pixels, of a pair that counts toward
	// the mean penetration.
	contactMargin = 0.25
	// A peer is as accurate as akgl if its mean and worst penetration are each
	// within relativeTolerance, or absoluteTolerance pixels, of akgl's.
	relativeTolerance, absoluteTolerance = 0.1, 0.05
)

// A penetration summarizes overlap depths in pixels. mean is over the pairs in
// contact, and worst is each step's maximum averaged over the steps.
type penetration struct{ mean, worst float64 }

func (p penetration) String() string { return fmt.Sprintf("%.2f / %.2f px", p.mean, p.worst) }

// computeExcess returns at most 1 if p is as accurate as reference.
func (p penetration) computeExcess(reference penetration) float64 {
	getLimit := func(depth float64) float64 { return depth + max(relativeTolerance*depth, absoluteTolerance) }
	return max(p.mean/getLimit(reference.mean), p.worst/getLimit(reference.worst))
}

// measureAccuracy settles a new simulation, and then measures its penetration
// and its minimum step time.
func (s *simulation) measureAccuracy() (p penetration, nanoseconds float64) {
	s.runSteps(settlingStepCount)
	nanoseconds = math.Inf(1)
	for range measuredStepCount {
		nanoseconds = min(nanoseconds, s.runSteps(1))
		current := measurePenetration(s.specs)
		p.mean += current.mean / measuredStepCount
		p.worst += current.worst / measuredStepCount
	}
	return p, nanoseconds
}

// measurePenetration uses positions alone, so it is the same for every engine.
// It finds the pairs by sweep and prune on the x axis.
func measurePenetration(specs []bodySpec) (p penetration) {
	specs = slices.Clone(specs)
	slices.SortFunc(specs, func(a, b bodySpec) int { return cmp.Compare(a.x-a.width/2, b.x-b.width/2) })
	contactCount := 0
	for i := range specs {
		a := &specs[i]
		for j := i + 1; j < len(specs) && specs[j].x-specs[j].width/2 < a.x+a.width/2+contactMargin; j++ {
			b := &specs[j]
			if a.isStatic != 0 && b.isStatic != 0 || max(a.y-b.y, b.y-a.y) > (a.height+b.height)/2+contactMargin {
				continue
			}
			if distance := computeSignedDistance(a, b); distance < contactMargin {
				contactCount++
				p.mean, p.worst = p.mean+max(-distance, 0), max(p.worst, -distance)
			}
		}
	}
	p.mean /= float64(max(contactCount, 1))
	return p
}

// computeSignedDistance evaluates the distance field of the Minkowski sum of a
// and b, which is a rounded rectangle.
func computeSignedDistance(a, b *bodySpec) float64 {
	x, y, radius := math.Abs(float64(a.x-b.x)), math.Abs(float64(a.y-b.y)), 0.0
	for _, s := range [...]*bodySpec{a, b} {
		if s.isCircle != 0 {
			radius += float64(s.width / 2)
		} else {
			x, y = x-float64(s.width/2), y-float64(s.height/2)
		}
	}
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
}
