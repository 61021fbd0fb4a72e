package physics

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/internal/bvh"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// An Index answers the queries of a [Space] in O(log actors), from a snapshot of
// the bodies as of the last [Space.Refresh]. Its results are those that the
// Space gave at that time, except that it omits actors released since, and
// reads the current terrain.
type Index struct {
	space  *Space
	bodies []indexedBody
	items  []bvh.Item // parallel to bodies
	tree   bvh.Tree
	state  indexState
	actor  generated.Actor // the body under test, in the form that PlacePart takes
}

type indexState uint8

const (
	indexInvalid  indexState = iota // the next use takes a snapshot
	indexCaptured                   // the next query builds the tree
	indexBuilt
)

// An indexedBody is the part of an actor that the narrowphase of a query reads.
type indexedBody struct {
	handle                  generated.ActorHandle
	pos                     geom.Vec2
	angle                   float32
	collider                Collider
	upright, sensor, oneWay bool
}

func (s *Space) initQueries() {
	capacity := len(s.actors)
	s.index = Index{space: s, bodies: make([]indexedBody, 0, capacity), items: make([]bvh.Item, 0, capacity)}
	s.index.tree.Init(capacity)
	s.search = search{space: s, definedRadii: map[uint32]float32{}}
	s.search.visitSolid = s.search.testSolid
}

// Index returns the index of s. The first call in each tick, and the first
// after the physics step or a load, calls [Space.Refresh]. So a tick that does
// not use the index pays nothing for it.
func (s *Space) Index() *Index {
	if s.index.state == indexInvalid {
		s.Refresh()
	}
	return &s.index
}

// Refresh takes a new snapshot of the bodies for [Space.Index]. It is O(actors),
// and the next query of the index rebuilds its tree in O(actors log actors). The
// queries of s itself never need it.
func (s *Space) Refresh() {
	ix := &s.index
	ix.bodies, ix.items, ix.state = ix.bodies[:0], ix.items[:0], indexCaptured
	for h, a := range s.world.Actor.All() {
		b := &a.Body
		if bounds, ok := s.shapes.computeBounds(a); ok && b.Layers != 0 {
			ix.bodies = append(ix.bodies, indexedBody{h, a.Pos, a.Angle, b.Collider, b.Upright, b.Sensor, b.OneWay})
			ix.items = append(ix.items, padBounds(bounds, b.Layers))
		}
	}
}

// InvalidateIndex discards the index's snapshot in O(1), so that its next use
// calls [Space.Refresh]. Step calls it, and so does the engine when a tick
// begins and after a load.
func (s *Space) InvalidateIndex() { s.index.state = indexInvalid }

// buildTree brings the tree up to date. A game may keep the *Index across ticks,
// so the snapshot may be invalid here too.
func (ix *Index) buildTree() {
	ix.space.Index().tree.Build(ix.items)
	ix.state = indexBuilt
}

// visitCandidates passes to q each body whose bounds q may hit.
func (ix *Index) visitCandidates(q *search) {
	visit := func(itemIndex int) {
		body := &ix.bodies[itemIndex]
		if q.isExcluded(body.handle, body.sensor) || ix.space.world.Actor.Get(body.handle) == nil {
			return
		}
		a := &ix.actor
		a.Pos, a.Angle, a.Body.Collider, a.Body.Upright, a.Body.OneWay = body.pos, body.angle, body.collider, body.upright, body.oneWay
		q.testActor(body.handle, a)
	}
	switch q.mode {
	case modeRay, modeCast:
		ix.tree.VisitByCost(q.filter.Mask, q.sweep.ComputeEntry, &q.maxCost, visit)
	case modeNearest:
		ix.tree.VisitByCost(q.filter.Mask, q.computeDistanceBound, &q.maxCost, visit)
	default:
		ix.tree.VisitOverlaps(&q.area, visit)
	}
}

// Point is [Space.Point] on the snapshot.
func (ix *Index) Point(p geom.Vec2, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.findCircle(ix, p, 0, f))
}

// Circle is [Space.Circle] on the snapshot.
func (ix *Index) Circle(center geom.Vec2, radius float32, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.findCircle(ix, center, radius, f))
}

// Box is [Space.Box] on the snapshot.
func (ix *Index) Box(r geom.Rect, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.findBox(ix, r, f))
}

// Shape is [Space.Shape] on the snapshot.
func (ix *Index) Shape(shape *planar.Body, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.findShape(ix, shape, f))
}

// AppendOverlaps is [Space.AppendOverlaps] on the snapshot.
func (ix *Index) AppendOverlaps(hits []Hit, shape *planar.Body, f Filter) []Hit {
	return ix.space.search.appendOverlaps(ix, hits, shape, f)
}

// Ray is [Space.Ray] on the snapshot.
func (ix *Index) Ray(from, to geom.Vec2, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.castRay(ix, from, to, f))
}

// Cast is [Space.Cast] on the snapshot.
func (ix *Index) Cast(shape *planar.Body, motion geom.Vec2, f Filter) (Hit, bool) {
	return ix.space.search.getResult(ix.space.search.castShape(ix, shape, motion, f))
}

// Nearest is [Space.Nearest] on the snapshot.
func (ix *Index) Nearest(p geom.Vec2, maxDistance float32, f Filter) (Hit, bool) {
	return ix.space.search.findNearest(ix, p, maxDistance, f)
}

// AppendNearest is [Space.AppendNearest] on the snapshot.
func (ix *Index) AppendNearest(hits []Hit, p geom.Vec2, maxDistance float32, maxCount int, f Filter) []Hit {
	return ix.space.search.appendNearest(ix, hits, p, maxDistance, maxCount, f)
}

// AppendWithinRadius is [Space.AppendWithinRadius] on the snapshot.
func (ix *Index) AppendWithinRadius(hits []Hit, center geom.Vec2, radius float32, f Filter) []Hit {
	return ix.space.search.appendNearest(ix, hits, center, radius, math.MaxInt, f)
}
