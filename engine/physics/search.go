package physics

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/bvh"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A search is the state of the query in progress. It is stored in the Space,
// since anything that a Terrain's visitor can reach would escape to the heap.
//
// A query takes its candidates from an [Index], or from a scan of the actor pool
// if the index is nil. Both broadphases are conservative and share this file's
// narrowphase, and ties are broken by slot, so they give identical results.
type search struct {
	space      *Space
	visitSolid func(*terrain.Solid)
	// definedRadii is the bounding radius of each defined collider, by ID.
	definedRadii     map[uint32]float32
	maxDefinedRadius float32

	mode   searchMode
	index  *Index
	filter Filter
	bounds broad.Box // of the query's shape, before any motion
	area   bvh.Item  // bounds, padded, with the filter's mask
	motion geom.Vec2
	sweep  bvh.Sweep
	// A circle or box becomes a planar.Body only when it has a candidate, which
	// most bullets never do.
	center, halfSize geom.Vec2
	radius           float32
	hasShape         bool
	shape            planar.Body

	// maxCost is the fraction (for a cast) or distance beyond which a hit cannot
	// be part of the result.
	maxCost float32
	found   bool
	best    Hit
	// hits[firstHit:] is the result of an Append query.
	hits               []Hit
	firstHit, maxCount int
	nearest            [1]Hit

	outline      Outline
	visitOutline func(*Outline)
}

type searchMode uint8

const (
	modeFirstOverlap searchMode = iota
	modeAllOverlaps
	modeRay
	modeCast
	modeNearest
	modeOutlines
)

// roundingMargin is the padding of a broadphase box, relative to the magnitude
// of its coordinates: 16 float32 ULPs, which exceeds the narrowphase's error.
const roundingMargin = 1.0 / (1 << 19)

// padBounds returns bounds with a margin for rounding. The margin is never 0.
func padBounds(bounds broad.Box, layers uint32) bvh.Item {
	margin := float32((abs(bounds.Min.X) + abs(bounds.Max.X) + (abs(bounds.Min.Y) + abs(bounds.Max.Y) + 1)) * roundingMargin)
	return bvh.Item{
		Min:    geom.Vec2{X: bounds.Min.X - margin, Y: bounds.Min.Y - margin},
		Max:    geom.Vec2{X: bounds.Max.X + margin, Y: bounds.Max.Y + margin},
		Layers: layers,
	}
}

// beginQuery starts a query of a shape within bounds. It reports whether the
// arguments are valid.
func (q *search) beginQuery(mode searchMode, index *Index, bounds broad.Box, f Filter) bool {
	if !(bounds.Min.X <= bounds.Max.X && bounds.Min.Y <= bounds.Max.Y) {
		return q.rejectQuery()
	}
	if index != nil && index.state != indexBuilt {
		index.buildTree()
	}
	q.filter = f
	if f.Mask == 0 {
		q.filter.Mask = All
	}
	q.filter.NoTiles = f.NoTiles || q.space.terrain == nil
	q.mode, q.index, q.bounds, q.area, q.found = mode, index, bounds, padBounds(bounds, q.filter.Mask), false
	return true
}

func (q *search) beginShapeQuery(mode searchMode, index *Index, shape *planar.Body, f Filter) bool {
	if shape.Err() != nil {
		return q.rejectQuery()
	}
	q.shape, q.hasShape = *shape, true
	return q.beginQuery(mode, index, broad.BoxOf(shape.Bounds()), f)
}

// rejectQuery records an invalid query for the next Step to report, and returns
// false.
func (q *search) rejectQuery() bool {
	q.space.badQuery = true
	return false
}

func (q *search) findCircle(index *Index, center geom.Vec2, radius float32, f Filter) bool {
	extent := geom.V(radius, radius)
	q.center, q.halfSize, q.radius, q.hasShape = center, geom.Vec2{}, radius, false
	return q.beginQuery(modeFirstOverlap, index, broad.Box{Min: center.Sub(extent), Max: center.Add(extent)}, f) && q.findFirstOverlap()
}

func (q *search) findBox(index *Index, r geom.Rect, f Filter) bool {
	q.center, q.halfSize, q.radius, q.hasShape = r.Center(), r.Size().Scale(0.5), 0, false
	return q.beginQuery(modeFirstOverlap, index, broad.BoxOf(r), f) && q.findFirstOverlap()
}

func (q *search) findShape(index *Index, shape *planar.Body, f Filter) bool {
	return q.beginShapeQuery(modeFirstOverlap, index, shape, f) && q.findFirstOverlap()
}

func (q *search) findFirstOverlap() bool {
	if q.index == nil || q.index.tree.GetBounds().Overlaps(&q.area) {
		q.searchActors()
	}
	if !q.found {
		q.searchTerrain()
	}
	return q.found
}

func (q *search) getResult(found bool) (hit Hit, ok bool) {
	if found {
		hit = q.best
	}
	return hit, found
}

func (q *search) appendOverlaps(index *Index, hits []Hit, shape *planar.Body, f Filter) []Hit {
	if !q.beginShapeQuery(modeAllOverlaps, index, shape, f) {
		return hits
	}
	q.hits = hits
	q.searchActors()
	slices.SortFunc(q.hits[len(hits):], func(a, b Hit) int { return cmp.Compare(a.Actor.Slot, b.Actor.Slot) })
	q.searchTerrain()
	hits, q.hits = q.hits, nil
	return hits
}

func (q *search) castRay(index *Index, from, to geom.Vec2, f Filter) bool {
	q.center = from
	return q.beginQuery(modeRay, index, broad.Box{Min: from, Max: from}, f) && q.findFirstImpact(to.Sub(from))
}

func (q *search) castShape(index *Index, shape *planar.Body, motion geom.Vec2, f Filter) bool {
	return q.beginShapeQuery(modeCast, index, shape, f) && q.findFirstImpact(motion)
}

func (q *search) findFirstImpact(motion geom.Vec2) bool {
	if !(abs(motion.X) <= planar.MaxCoordinate && abs(motion.Y) <= planar.MaxCoordinate) {
		return q.rejectQuery()
	}
	q.motion, q.sweep, q.maxCost = motion, bvh.NewSweep(q.area, motion), 1
	q.searchActors()
	if !q.filter.NoTiles {
		visitSolidsAlong(q.space.terrain, q.bounds, motion, q.filter.Mask, q.visitSolid, &q.maxCost)
	}
	return q.found
}

func (q *search) findNearest(index *Index, p geom.Vec2, maxDistance float32, f Filter) (Hit, bool) {
	if len(q.appendNearest(index, q.nearest[:0], p, maxDistance, 1, f)) == 0 {
		return Hit{}, false
	}
	return q.nearest[0], true
}

func (q *search) appendNearest(index *Index, hits []Hit, p geom.Vec2, maxDistance float32, maxCount int, f Filter) []Hit {
	if !(maxDistance >= 0) || maxCount < 0 {
		q.rejectQuery()
		return hits
	}
	if maxCount == 0 || !q.beginQuery(modeNearest, index, broad.Box{Min: p, Max: p}, f) {
		return hits
	}
	q.center, q.maxCost = p, maxDistance
	q.hits, q.firstHit, q.maxCount = hits, len(hits), maxCount
	q.searchActors()
	hits, q.hits = q.hits, nil
	slices.SortFunc(hits[q.firstHit:], func(a, b Hit) int { return compareByDistance(&a, &b) })
	return hits
}

// computeDistanceBound returns a lower bound of the distance to anything in item.
func (q *search) computeDistanceBound(item *bvh.Item) float32 {
	return item.ComputeDistance(q.center) * (1 - roundingMargin)
}

func (q *search) searchActors() {
	if q.index != nil {
		q.index.visitCandidates(q)
	} else {
		q.scanActors()
	}
}

func (q *search) searchTerrain() {
	if !q.filter.NoTiles {
		q.space.terrain.Solids(q.bounds.Rect(), q.filter.Mask, q.visitSolid)
	}
}

// isExcluded reports whether the filter, or a hit in a lower slot, rules out h.
func (q *search) isExcluded(h generated.ActorHandle, isSensor bool) bool {
	return h == q.filter.Except || isSensor && q.filter.NoSensors || q.mode == modeFirstOverlap && q.found && q.best.Actor.Slot < h.Slot
}

// testActor records the best hit among the parts of a's collider.
func (q *search) testActor(h generated.ActorHandle, a *generated.Actor) {
	best, found := Hit{}, false
	for part := range q.space.CountParts(a) {
		target := q.space.PlacePart(a, part)
		hit := Hit{Actor: h, OneWay: a.Body.OneWay}
		if q.testShape(&target, &hit) && (!found || cmp.Or(hit.Fraction-best.Fraction, hit.Distance-best.Distance, best.Depth-hit.Depth) < 0) {
			best, found = hit, true
		}
	}
	if found {
		q.recordHit(&best)
	}
}

func (q *search) testSolid(solid *terrain.Solid) {
	switch {
	case q.mode == modeOutlines:
		q.outline = Outline{Shape: placeSolid(solid), Kind: generated.BodyKindStatic, Sensor: solid.Sensor, OneWay: solid.OneWay}
		q.visitOutline(&q.outline)
	case solid.Layers&q.filter.Mask == 0, solid.Sensor && q.filter.NoSensors:
	case q.mode == modeFirstOverlap && q.found:
	default:
		target, hit := placeSolid(solid), Hit{Cell: solid.Cell, Tile: solid.Tile, OneWay: solid.OneWay}
		if q.testShape(&target, &hit) {
			q.recordHit(&hit)
		}
	}
}

// testShape reports whether the query hits target, and sets hit's geometry.
func (q *search) testShape(target *planar.Body, hit *Hit) bool {
	if target.Err() != nil {
		return false
	}
	switch q.mode {
	case modeRay:
		impact, ok := planar.RayCast(q.center, q.motion, target)
		return ok && q.convertImpact(impact, hit)
	case modeCast:
		impact, ok := planar.ShapeCast(&q.shape, q.motion, target)
		return ok && q.convertImpact(impact, hit)
	case modeNearest:
		separation := planar.PointCast(q.center, target)
		if separation.Err() != nil {
			return q.rejectQuery()
		}
		hit.Normal, hit.Point = separation.Normal, q.center.AddScaled(separation.Normal, -separation.Distance)
		hit.Distance, hit.Depth = max(separation.Distance, 0), max(-separation.Distance, 0)
		return hit.Distance <= q.maxCost
	}
	if !q.hasShape {
		shape := planar.Circle(q.radius)
		if q.halfSize != (geom.Vec2{}) {
			shape = planar.Box(q.halfSize)
		}
		q.shape, q.hasShape = shape.At(q.center, 0), true
	}
	separation := planar.Contact(target, &q.shape)
	if separation.Err() != nil {
		return q.rejectQuery()
	}
	hit.Normal, hit.Depth = separation.Normal, -separation.Distance
	return separation.Distance <= 0
}

func (q *search) convertImpact(impact planar.Hit, hit *Hit) bool {
	if impact.Err() != nil {
		return q.rejectQuery()
	}
	hit.Normal, hit.Depth, hit.Point, hit.Fraction = impact.Normal, impact.Depth, impact.Point, impact.Fraction
	return true
}

// recordHit merges hit into the result.
func (q *search) recordHit(hit *Hit) {
	switch q.mode {
	case modeFirstOverlap:
		q.best, q.found = *hit, true
	case modeAllOverlaps:
		q.hits = append(q.hits, *hit)
	case modeNearest:
		q.recordNeighbor(hit)
	default:
		if !q.found || hit.Fraction < q.maxCost || hit.Fraction == q.maxCost && !hit.IsTile() && hit.Actor.Slot < q.best.Actor.Slot {
			q.best, q.found, q.maxCost = *hit, true, hit.Fraction
		}
	}
}

// recordNeighbor keeps the maxCount nearest hits. Once there are that many, they
// form a max-heap whose root bounds the search.
func (q *search) recordNeighbor(hit *Hit) {
	heap := q.hits[q.firstHit:]
	if len(heap) < q.maxCount {
		q.hits = append(q.hits, *hit)
		if heap = q.hits[q.firstHit:]; len(heap) < q.maxCount {
			return
		}
		for i := len(heap)/2 - 1; i >= 0; i-- {
			siftDown(heap, i)
		}
	} else if compareByDistance(hit, &heap[0]) < 0 {
		heap[0] = *hit
		siftDown(heap, 0)
	}
	q.maxCost = heap[0].Distance
}

func siftDown(heap []Hit, parent int) {
	for child := 2*parent + 1; child < len(heap); parent, child = child, 2*child+1 {
		if child+1 < len(heap) && compareByDistance(&heap[child+1], &heap[child]) > 0 {
			child++
		}
		if compareByDistance(&heap[child], &heap[parent]) <= 0 {
			return
		}
		heap[parent], heap[child] = heap[child], heap[parent]
	}
}

func compareByDistance(a, b *Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Actor.Slot, b.Actor.Slot))
}
