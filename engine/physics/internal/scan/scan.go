// Package scan rejects the actors that are far from a query, in one pass over
// the actor pool that reads only each position, collider and layer mask.
//
// The test needs no angle, square root or branch on the collider's kind. At any
// angle, a collider lies within |Offset| + |Half.X| + |Half.Y| of its actor, and
// (a+b+c+d)² ≤ 4(a²+b²+c²+d²). So it can reach a query of radius r only if
//
//	(distance/2)² ≤ Offset·Offset + Half·Half + r²
//
// The test is conservative, so its rounding never affects a query's result.
package scan

//go:generate go run -C generator . -out ../scan_gen_amd64.s

import (
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Region is an ellipse around a query, and the layers that the query matches.
// The generator reads its fields in this order.
type Region struct {
	center geom.Vec2
	// The axes map a displacement from center to coordinates in which the region
	// is a circle. They include the factor of 1/2.
	majorAxis, minorAxis geom.Vec2
	radiusSq             float32
	definedRadiusSq      float32
	mask                 uint32
}

// SetCircle makes r the region within radius of center. definedRadius bounds
// every defined collider.
func (r *Region) SetCircle(center geom.Vec2, radius, definedRadius float32, mask uint32) {
	r.center, r.majorAxis, r.minorAxis = center, geom.V(0.5, 0), geom.V(0, 0.5)
	r.radiusSq, r.definedRadiusSq, r.mask = radius*radius, definedRadius*definedRadius, mask
}

// minPathRadius is the minimum half width of a path's region, in pixels. It
// keeps the ellipse of a ray from being much longer than the ray.
const minPathRadius = 2

// SetPath makes r a region that contains a circle of the given radius as it
// translates from start by motion.
func (r *Region) SetPath(start, motion geom.Vec2, radius, definedRadius float32, mask uint32) {
	halfLength := float32(motion.Len() / 2)
	r.SetCircle(start.AddScaled(motion, 0.5), radius+min(halfLength, minPathRadius), definedRadius, mask)
	if halfLength > minPathRadius {
		// Compressing the major axis shortens the path to ±minPathRadius, and
		// lengthens no distance.
		direction := motion.Scale(0.5 / halfLength)
		r.majorAxis, r.minorAxis = direction.Scale(0.5*minPathRadius/halfLength), direction.Perp().Scale(0.5)
	}
}

// MayOverlap reports whether a may overlap r, given the bounding radius of its
// collider's definition, which is 0 for a collider stored in the body.
func (r *Region) MayOverlap(a *generated.Actor, definedRadius float32) bool {
	displacement, c := a.Pos.Sub(r.center), &a.Body.Collider
	distanceSq := geom.V(displacement.Dot(r.majorAxis), displacement.Dot(r.minorAxis)).LenSq()
	return !(distanceSq > c.Offset.LenSq()+c.Half.LenSq()+r.radiusSq+float32(definedRadius*definedRadius))
}

// vectorWidth is the number of actors that the vector code tests at once.
const vectorWidth = 8

// FindCandidate returns the index of the first actor that has a layer in r's
// mask and may overlap r, or len(actors).
func (r *Region) FindCandidate(actors []generated.Actor) int {
	start := 0
	if hasVectorCode && len(actors) >= vectorWidth {
		vectorCount := len(actors) &^ (vectorWidth - 1)
		if start = findCandidateVector(r, actors[:vectorCount]); start < vectorCount {
			return start
		}
	}
	return start + r.findCandidateScalar(actors[start:])
}

func (r *Region) findCandidateScalar(actors []generated.Actor) int {
	for i := range actors {
		a := &actors[i]
		if a.Body.Layers&r.mask == 0 {
			continue
		}
		displacement, c := a.Pos.Sub(r.center), &a.Body.Collider
		distanceSq := geom.V(displacement.Dot(r.majorAxis), displacement.Dot(r.minorAxis)).LenSq()
		limit := c.Offset.LenSq() + c.Half.LenSq() + r.radiusSq
		if c.Kind == generated.ColliderKindDefined {
			limit += r.definedRadiusSq
		}
		if !(distanceSq > limit) {
			return i
		}
	}
	return len(actors)
}
