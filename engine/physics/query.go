package physics

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A Filter restricts a query. The zero Filter matches everything.
type Filter struct {
	// Mask is the collision layers to match. 0 means all.
	Mask uint32
	// Except is an actor to ignore, such as the caller's own.
	Except generated.ActorHandle
	// NoSensors ignores sensors, and NoTiles ignores the terrain.
	NoSensors, NoTiles bool
}

// A Hit is the result of a query.
type Hit struct {
	// Actor is the body's actor, or the zero handle for the terrain.
	Actor generated.ActorHandle
	// Cell and Tile identify a solid of the terrain.
	Cell terrain.Cell
	Tile uint32
	// Normal is the collider's outward unit normal, toward the query.
	Normal geom.Vec2
	// Depth is how far the query must move along Normal to stop overlapping.
	Depth float32
	// Point is where a ray or cast hit, after Fraction of its motion. For a
	// distance query it is the nearest point of the collider's boundary.
	Point    geom.Vec2
	Fraction float32
	// Distance is set by distance queries: the distance in pixels from the query's
	// point to the collider, which is 0 inside it.
	Distance float32
	// OneWay reports a one-way collider. Queries hit it from every side.
	OneWay bool
}

// IsTile reports whether h is a solid of the terrain.
func (h *Hit) IsTile() bool { return h.Actor == generated.ActorHandle{} }

// Point returns what overlaps or touches p: the actor in the lowest slot, or
// the terrain if there is no such actor.
//
// Every query of a Space is exact: it reads each live actor, so it sees every
// change made before the call, and is O(actors). [Space.Index] is O(log actors).
// Queries do not allocate, and use the footprint of a 3D body. One with a NaN
// or a negative size finds nothing, and the next Step reports it.
func (s *Space) Point(p geom.Vec2, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.findCircle(nil, p, 0, f))
}

// Circle is [Space.Point] for a circle.
func (s *Space) Circle(center geom.Vec2, radius float32, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.findCircle(nil, center, radius, f))
}

// Box is [Space.Point] for a rectangle.
func (s *Space) Box(r geom.Rect, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.findBox(nil, r, f))
}

// Shape is [Space.Point] for any shape.
func (s *Space) Shape(shape *planar.Body, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.findShape(nil, shape, f))
}

// AppendOverlaps appends to hits everything that overlaps or touches shape:
// actors in slot order, then each solid of the terrain. hits escapes, so
// create it with enough capacity while loading, and reuse it.
func (s *Space) AppendOverlaps(hits []Hit, shape *planar.Body, f Filter) []Hit {
	return s.search.appendOverlaps(nil, hits, shape, f)
}

// Ray returns the first hit on the segment between two points. A ray that
// starts inside a collider hits it at fraction 0.
func (s *Space) Ray(from, to geom.Vec2, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.castRay(nil, from, to, f))
}

// Cast returns the first hit of shape as it translates by motion, at any
// distance. An initial overlap hits at fraction 0; a grazing contact does not hit.
func (s *Space) Cast(shape *planar.Body, motion geom.Vec2, f Filter) (Hit, bool) {
	return s.search.getResult(s.search.castShape(nil, shape, motion, f))
}

// Nearest returns the actor whose collider is nearest to p, if it is within
// maxDistance, which may be +Inf. The lower slot wins a tie. Like the other
// distance queries, it ignores the terrain.
func (s *Space) Nearest(p geom.Vec2, maxDistance float32, f Filter) (Hit, bool) {
	return s.search.findNearest(nil, p, maxDistance, f)
}

// AppendNearest appends to hits up to maxCount actors within maxDistance of p,
// nearest first. hits escapes, as in [Space.AppendOverlaps].
func (s *Space) AppendNearest(hits []Hit, p geom.Vec2, maxDistance float32, maxCount int, f Filter) []Hit {
	return s.search.appendNearest(nil, hits, p, maxDistance, maxCount, f)
}

// AppendWithinRadius is [Space.AppendNearest] with no limit on the count.
func (s *Space) AppendWithinRadius(hits []Hit, center geom.Vec2, radius float32, f Filter) []Hit {
	return s.search.appendNearest(nil, hits, center, radius, math.MaxInt, f)
}

// An Outline is a convex collider, or one part of a compound collider, for a
// debug view to draw.
type Outline struct {
	// Shape is the collider in world coordinates, or a 3D collider's footprint.
	Shape planar.Body
	// Actor is its actor, or the zero handle for the terrain.
	Actor          generated.ActorHandle
	Kind           generated.BodyKind
	Sensor, OneWay bool
	// Asleep is set for a rigid body that is not being simulated.
	Asleep bool
}

// Outlines calls visit with every collider and solid of the terrain in area. It
// is O(actors). The Outline is valid only during the call, and visit must not
// query. Outlines does not allocate, but visit escapes: create it once.
func (s *Space) Outlines(area geom.Rect, visit func(*Outline)) {
	q := &s.search
	for h, a := range s.world.Actor.All() {
		if bounds, ok := s.shapes.computeBounds(a); !ok || !bounds.Overlaps(broad.BoxOf(area)) {
			continue
		}
		for part := range s.CountParts(a) {
			q.outline = Outline{s.PlacePart(a, part), h, a.Body.Kind, a.Body.Sensor, a.Body.OneWay, a.Body.Asleep}
			visit(&q.outline)
		}
	}
	if s.terrain != nil {
		q.mode, q.visitOutline = modeOutlines, visit
		s.terrain.Solids(area, All, q.visitSolid)
		q.visitOutline = nil
	}
}
