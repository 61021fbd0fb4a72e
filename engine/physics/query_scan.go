package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/scan"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// registerDefinition records the bounding radius of a collider that has just
// been defined or redefined.
func (s *Space) registerDefinition(c Collider) {
	q := &s.search
	bounds, _ := s.shapes.computeBounds(&generated.Actor{Body: Body{Collider: c}})
	radius := geom.V(max(-bounds.Min.X, bounds.Max.X), max(-bounds.Min.Y, bounds.Max.Y)).Len()
	q.definedRadii[c.Id], q.maxDefinedRadius = radius, max(q.maxDefinedRadius, radius)
	s.InvalidateIndex()
}

// scanActors is the broadphase of an exact query. A game writes to actors
// through plain pointers, so no cache can be trusted, and each one is read.
func (q *search) scanActors() {
	s := q.space
	actors := s.world.Actor.Core()
	var region scan.Region
	q.setScanRegion(&region)
	for start, end := range actors.Runs() {
		for slot := start; ; slot++ {
			if slot += uint32(region.FindCandidate(s.actors[slot:end])); slot == end {
				break
			}
			h, a := generated.ActorHandle(actors.At(slot)), &s.actors[slot]
			if q.isExcluded(h, a.Body.Sensor) || !q.mayHit(&region, a) {
				continue
			}
			if q.testActor(h, a); q.found && q.mode == modeFirstOverlap {
				return
			}
			if q.mode == modeNearest {
				q.setScanRegion(&region)
			}
		}
	}
}

// setScanRegion makes region a circle that contains the query or, for a cast, an
// ellipse that contains its path.
func (q *search) setScanRegion(region *scan.Region) {
	center, size := q.area.Min.Add(q.area.Max).Scale(0.5), q.area.Max.Sub(q.area.Min)
	radius := float32((size.X + size.Y) / 2)
	switch q.mode {
	case modeNearest:
		radius += q.maxCost
	case modeRay, modeCast:
		radius += float32((abs(q.motion.X) + abs(q.motion.Y)) * roundingMargin)
		region.SetPath(center, q.motion, radius, q.maxDefinedRadius, q.filter.Mask)
		return
	}
	region.SetCircle(center, radius, q.maxDefinedRadius, q.filter.Mask)
}

// mayHit reports whether the query reaches the bounds of a's collider.
func (q *search) mayHit(region *scan.Region, a *generated.Actor) bool {
	if c := &a.Body.Collider; c.Kind == generated.ColliderKindDefined && !region.MayOverlap(a, q.definedRadii[c.Id]) {
		return false
	}
	bounds, ok := q.space.shapes.computeBounds(a)
	if !ok {
		return false
	}
	item := padBounds(bounds, a.Body.Layers)
	switch q.mode {
	case modeRay, modeCast:
		return q.sweep.ComputeEntry(&item) <= q.maxCost
	case modeNearest:
		return q.computeDistanceBound(&item) <= q.maxCost
	}
	return item.Overlaps(&q.area)
}
