package planar

import "math"

// parallelSine is the sine of the angle below which a motion counts as parallel
// to a surface. It is well above the error of a float32 direction.
const parallelSine = 1e-5

// A Hit is where a cast first contacts its target.
type Hit struct {
	// Fraction is the part of the motion completed before the hit, from 0 to 1. It
	// is rounded down.
	Fraction float32
	// Point is the contact point in world coordinates.
	Point Vec2
	// Normal is the target's outward unit normal at Point.
	Normal Vec2
	// Depth is 0 unless the cast starts overlapping its target. Then Fraction is
	// 0, and moving by Depth along Normal resolves the overlap.
	Depth float32
}

// Err returns [ErrInvalid] if the cast's input was invalid, and otherwise nil.
// It is meaningful only for a cast that reported a hit.
func (h Hit) Err() error { return errIf(h.Normal == Vec2{}) }

// RayCast returns where the ray from origin to origin+motion first intersects
// target. A ray that starts inside hits at fraction 0; one that starts on the
// boundary and leaves it does not hit. A grazing ray hits, so no ray passes
// between two shapes that share an edge or a vertex.
func RayCast(origin, motion Vec2, target *Body) (hit Hit, ok bool) {
	point := Circle(0).At(origin, 0)
	return ShapeCast(&point, motion, target)
}

// ShapeCast returns where body first contacts target as it translates by motion.
// If both move, pass the difference of their motions. The time of impact is
// solved analytically, so body cannot tunnel at any speed.
//
// A body that starts overlapping hits at fraction 0, in any direction. One that
// starts touching hits only if it moves inward, and one that only grazes does
// not hit: a box slides along a row of tiles without catching on their internal
// edges. Touching means within a few float32 ULPs of the positions and sizes.
func ShapeCast(body *Body, motion Vec2, target *Body) (hit Hit, ok bool) {
	if body.shape.count == 0 || target.shape.count == 0 || !isValidPoint(motion) {
		return Hit{}, true
	}
	length, forward := toVec64(motion).len(), vec64{x: 1}
	if length > 0 {
		forward = vec64{float64(motion.X) / length, float64(motion.Y) / length}
	}
	var a, b castShape
	a.set(&body.shape, vec64{}, forward)
	delta := toVec64(target.pos).sub(toVec64(body.pos))
	b.set(&target.shape, delta, forward)
	radii := a.radius + b.radius
	width := a.hi.y - a.lo.y + a.radius + a.radius
	grazeTolerance := min(contactTolerance(body, target, forward.perp()), width/4)
	if max(b.lo.y-a.hi.y, a.lo.y-b.hi.y)-radii > -grazeTolerance || b.lo.x-a.hi.x-radii > length {
		return Hit{}, false
	}
	e := findFirstContact(&body.shape, &target.shape, &a, &b)
	if e.travel > length {
		return Hit{}, false
	}
	toWorld := func(v vec64) vec64 { return forward.scale(v.x).add(forward.perp().scale(v.y)) }
	if e.travel >= 0 && length > 0 {
		hit.Fraction = roundDown(e.travel / length)
		hit.Point = toWorld(e.point).add(toVec64(body.pos)).toVec2()
		offset := delta.sub(forward.scale(e.travel)).toVec2()
		hit.Normal = separatingNormal(&body.shape, &target.shape, offset, toWorld(e.normal).toVec2())
	} else {
		// The line of the motion enters the target behind the start, so the body
		// is in it, on it or past it.
		m := Collide(body, target, infinity)
		first := m.Points[0]
		if m.Count == 2 && m.Points[1].Distance < first.Distance {
			first = m.Points[1]
		}
		hit.Normal = m.Normal.Neg()
		hit.Point = first.Pos.AddScaled(m.Normal, 0.5*first.Distance)
		switch slop := contactTolerance(body, target, toVec64(m.Normal)); {
		case float64(first.Distance) > slop:
			return Hit{}, false
		case float64(first.Distance) < -slop:
			hit.Depth = -first.Distance
			return hit, true
		}
	}
	closingSpeed := -toVec64(hit.Normal).dot(forward)
	switch {
	case length == 0:
		ok = false
	case width == 0:
		ok = closingSpeed > -parallelSine
	default:
		ok = closingSpeed > parallelSine || closingSpeed*length > contactTolerance(body, target, toVec64(hit.Normal))
	}
	if !ok {
		return Hit{}, false
	}
	return hit, true
}

// separatingNormal returns a normal, from b to a, that separates two touching
// shapes: n if it does. At a vertex-vertex contact, the first edge hit may not.
func separatingNormal(a, b *Shape, offset, n Vec2) Vec2 {
	if gapAlong(a.core(), b.core(), offset, n.Neg())-(a.radius+b.radius) >= -float32(roundingError*(a.boundingRadius+b.boundingRadius)) {
		return n
	}
	return separateCores(a, b, offset, infinity).Normal.Neg()
}

// contactTolerance returns the maximum distance along n that rounding error can
// leave between two touching bodies.
func contactTolerance(a, b *Body, n vec64) float64 {
	span := vec64{
		max(math.Abs(float64(a.pos.X)), math.Abs(float64(b.pos.X))),
		max(math.Abs(float64(a.pos.Y)), math.Abs(float64(b.pos.Y))),
	}
	// A position accumulates less rounding error than a rotated vertex.
	axisWeights := vec64{math.Abs(n.x), math.Abs(n.y)}.scale(0.5)
	return float64(roundingError * (span.dot(axisWeights) + float64(a.shape.boundingRadius+b.shape.boundingRadius)))
}

// roundDown returns the largest float32 that is not above x, which is not
// negative.
func roundDown(x float64) float32 {
	f := float32(x)
	if float64(f) > x {
		return math.Float32frombits(math.Float32bits(f) - 1)
	}
	return f
}

// A castShape is a shape in the frame of a cast: x along the motion, y across it.
type castShape struct {
	points  [MaxPoints]vec64
	count   int
	forward vec64
	radius  float64
	lo, hi  vec64 // the bounds of points
}

func (t *castShape) set(s *Shape, offset, forward vec64) {
	t.count, t.forward, t.radius = int(s.count), forward, float64(s.radius)
	for i, p := range s.core() {
		w := t.toCastFrame(toVec64(p).add(offset))
		t.points[i] = w
		if i == 0 {
			t.lo, t.hi = w, w
		}
		t.lo, t.hi = vec64{min(t.lo.x, w.x), min(t.lo.y, w.y)}, vec64{max(t.hi.x, w.x), max(t.hi.y, w.y)}
	}
}

func (t *castShape) toCastFrame(v vec64) vec64 { return vec64{t.forward.dot(v), t.forward.cross(v)} }

// A castContact is where a shape that moves along the whole X axis first
// contacts another.
type castContact struct {
	travel float64 // infinite if they never touch
	point  vec64
	normal vec64 // out of the stationary shape
}

// findFirstContact returns where a, moving along X, first contacts b: the
// earliest vertex-edge contact or, if there is a radius, vertex-vertex contact.
// Adjacent edges test the same value for their shared vertex, so the test is
// watertight.
func findFirstContact(shapeA, shapeB *Shape, a, b *castShape) castContact {
	first := castContact{travel: math.Inf(1)}
	first.testEdges(shapeB, b, a, 1)
	first.testEdges(shapeA, a, b, -1)
	radii := a.radius + b.radius
	if radii == 0 && !math.IsInf(first.travel, 1) {
		return first
	}
	for _, q := range b.points[:b.count] {
		for _, p := range a.points[:a.count] {
			lateral := q.y - p.y
			if math.Abs(lateral) > radii {
				continue
			}
			longitudinal := math.Sqrt((radii - lateral) * (radii + lateral))
			if travel := q.x - p.x - longitudinal; travel < first.travel {
				n := vec64{x: -1}
				if radii > 0 {
					n = vec64{-longitudinal / radii, -lateral / radii}
				}
				first = castContact{travel, q.add(n.scale(b.radius)), n}
			}
		}
	}
	return first
}

// testEdges keeps the earliest contact of an edge of one shape with a vertex of
// the other. The vertices move along X relative to the edges: forward if sign is
// 1, and backward if it is -1.
func (first *castContact) testEdges(shape *Shape, edges, vertices *castShape, sign float64) {
	radii := edges.radius + vertices.radius
	for i, p := range edges.points[:edges.count] {
		to := edges.points[shape.next(i)]
		if (p.y-to.y)*sign <= 0 {
			continue // The edge faces away.
		}
		n := edges.toCastFrame(toVec64(shape.normals[i]))
		var normalOffset vec64
		if radii > 0 { // The offset edge must be exactly tangent to the vertices' circles.
			normalOffset = to.sub(p).outwardNormal().scale(radii)
		}
		for _, c := range vertices.points[:vertices.count] {
			y0, y1 := float64((p.y-c.y+normalOffset.y)*sign), float64((to.y-c.y+normalOffset.y)*sign)
			if y0 < 0 || y1 > 0 || y0 == y1 {
				continue
			}
			onEdge := p.add(to.sub(p).scale(y0 / (y0 - y1)))
			travel := (onEdge.x - c.x + normalOffset.x) * sign
			// At a vertex, the edge more perpendicular to the motion gives the normal.
			if travel < first.travel || travel == first.travel && n.x*sign < first.normal.x {
				*first = castContact{travel, onEdge.add(n.scale(edges.radius)), n.scale(sign)}
				if sign < 0 {
					first.point = c.sub(n.scale(vertices.radius))
				}
			}
		}
	}
}
