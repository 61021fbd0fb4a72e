package planar

import "math"

// The signed distance of two convex shapes is their maximum separation over all
// directions. The queries here evaluate every candidate direction and keep the
// best: the edge normals of both cores, and the line between their nearest
// vertices. Rounding error may select a nearly optimal direction, but cannot
// report the distance to a wrong feature.

const (
	// roundingError is the error of a gap, as a fraction of the lengths it was
	// computed from: a few float32 ULPs.
	roundingError = 1.0 / (1 << 21)
	// minLengthSq is the minimum squared length that is normalized. Below it,
	// float32 squares lose precision.
	minLengthSq = 1e-36
	// invalidDistance is the distance to an invalid body. It is negative, so that
	// no caller treats it as a miss, and too small to move anything.
	invalidDistance = -1e-30
)

// infinity is beyond any distance between valid bodies.
const infinity float32 = math.MaxFloat32

// defaultNormal is the normal of two points that coincide.
func defaultNormal() Vec2 { return Vec2{Y: 1} }

// A Separation says how far apart two bodies are.
type Separation struct {
	// Distance is the gap between the bodies, or minus the depth by which they
	// overlap. They touch at 0.
	Distance float32
	// Normal is the unit vector from the first body to the second. Moving the
	// second by -Distance along it leaves the two touching.
	Normal Vec2
}

// Err returns [ErrInvalid] if the query's input was invalid, and otherwise nil.
func (s Separation) Err() error { return errIf(s.Normal == Vec2{}) }

// Contact returns the signed distance from a to b and its direction. Where
// several directions are equally good, as for concentric circles, it returns
// one of them.
func Contact(a, b *Body) Separation {
	if a.shape.count == 0 || b.shape.count == 0 {
		return Separation{Distance: invalidDistance}
	}
	s := separateCores(&a.shape, &b.shape, b.pos.Sub(a.pos), infinity)
	s.Distance -= a.shape.radius + b.shape.radius
	return s
}

// Overlap reports whether a and b overlap or touch, or either is invalid. It
// agrees with the sign of [Contact], and is faster for bodies that are apart.
func Overlap(a, b *Body) bool {
	if a.shape.count == 0 || b.shape.count == 0 {
		return true
	}
	radii := a.shape.radius + b.shape.radius
	return separateCores(&a.shape, &b.shape, b.pos.Sub(a.pos), radii).Distance <= radii
}

// PointCast returns the signed distance from b to a point: at most 0 if b
// contains it. The normal points out of b, and the nearest point of b's boundary
// is point - Distance*Normal.
func PointCast(point Vec2, b *Body) Separation {
	p := Circle(0).At(point, 0)
	return Contact(b, &p)
}

// separateCores returns the separation of two cores whose origins differ by
// offset. Once the distance is known to exceed maxDistance, it may return a
// lower bound that also exceeds maxDistance.
func separateCores(a, b *Shape, offset Vec2, maxDistance float32) Separation {
	switch {
	case a.count == 1 && b.count == 1:
		return separateVertices(b.points[0].Add(offset).Sub(a.points[0]), defaultNormal())
	case b.count == 1:
		return separatePoint(a, b.points[0].Add(offset))
	case a.count == 1:
		s := separatePoint(b, a.points[0].Sub(offset))
		return Separation{s.Distance, s.Normal.Neg()}
	}
	s, _, _ := separateEdges(a, b, offset, maxDistance)
	return s
}

// separateVertices returns the separation of two points that differ by delta. If
// they coincide, its normal is n.
func separateVertices(delta, n Vec2) Separation {
	square := delta.LenSq()
	if square < minLengthSq {
		return Separation{Normal: n}
	}
	length := float32(math.Sqrt(float64(square)))
	return Separation{length, Vec2{X: delta.X / length, Y: delta.Y / length}}
}

// separatePoint returns the separation from a core with edges to the point p.
func separatePoint(a *Shape, p Vec2) Separation {
	switch a.kind {
	case kindBox:
		return separateBoxPoint(a, p)
	case kindSegment:
		return separateSegmentPoint(a, p)
	}
	return separatePolygonPoint(a, p)
}

// separatePolygonPoint is separatePoint for a polygon. It stops at the first
// edge that p is outside of and nearest to.
func separatePolygonPoint(a *Shape, p Vec2) Separation {
	points := a.core()
	for i, n := range a.normals[:len(points)] {
		from := p.Sub(points[i])
		gap := n.Dot(from)
		if gap <= 0 {
			continue
		}
		// Beyond an end of the edge, that vertex is nearest unless p projects onto
		// the adjacent edge.
		if n.Cross(from) < 0 {
			if a.normal(a.previous(i)).Cross(from) < 0 {
				continue
			}
		} else if from = p.Sub(a.vertex(a.next(i))); n.Cross(from) <= 0 {
			return Separation{gap, n}
		} else if a.normal(a.next(i)).Cross(from) > 0 {
			continue
		}
		return separateVertices(from, n).clampMinDistance(gap)
	}
	return separateInnerPoint(a, p)
}

// separateInnerPoint is separatePoint for a point that no edge test placed
// outside the polygon. A point collinear with a thin polygon can be classified
// so at any distance.
func separateInnerPoint(a *Shape, p Vec2) Separation {
	edge, gap := 0, -infinity
	for i, vertex := range a.core() {
		if g := a.normal(i).Dot(p.Sub(vertex)); g > gap {
			edge, gap = i, g
		}
	}
	s := Separation{gap, a.normal(edge)}
	if a.projectsOntoEdge(edge, p) {
		return s
	}
	return s.refineWithVertices(a.core(), []Vec2{p}, Vec2{}, a.boundingRadius)
}

// clampMinDistance stops rounding error from making a vertex nearer than its
// edge, so that a query that exits early at the edge agrees with a full one.
func (s Separation) clampMinDistance(gap float32) Separation {
	if s.Distance < gap {
		s.Distance = gap
	}
	return s
}

// separateEdges is separate for cores that both have edges. It also returns
// the edge of each that faces the other.
func separateEdges(a, b *Shape, offset Vec2, maxDistance float32) (best Separation, edgeA, edgeB int) {
	var (
		gap    float32
		edge   int // of the core whose normal gives the maximum gap
		vertex int // the nearest of the other core
		onB    bool
	)
	switch {
	case a.isBox() && b.isBox():
		gap, edge, vertex, onB = findMaxBoxSeparation(a, b, offset)
	case a.count == 2 && b.isBox():
		gap, edge, vertex, onB = findMaxSegmentSeparation(a, b, offset)
	case b.count == 2 && a.isBox():
		gap, edge, vertex, onB = findMaxSegmentSeparation(b, a, offset.Neg())
		onB = !onB
	default:
		if gap, edge, vertex = findMaxEdgeSeparation(a, b, offset, a.mostAlignedEdge(offset), 0, -infinity); gap > maxDistance {
			break
		}
		first := b.incidentEdge(vertex, a.normal(edge).Neg())
		if g, e, c := findMaxEdgeSeparation(b, a, offset.Neg(), first, edge, gap); g > gap {
			gap, edge, vertex, onB = g, e, c, true
		}
	}
	// The edge normal is final if the cores clearly overlap, or if the nearest
	// vertex projects onto the edge. A gap near zero is inconclusive: thin
	// collinear cores have one at any distance.
	radiusSum := a.boundingRadius + b.boundingRadius
	isFinal := gap > maxDistance || gap < -float32(roundingError*radiusSum) && offset.LenSq() <= radiusSum*radiusSum
	if onB {
		best = Separation{gap, b.normal(edge).Neg()}
		if isFinal || b.projectsOntoEdge(edge, a.vertex(vertex).Sub(offset)) {
			return best, a.incidentEdge(vertex, best.Normal), edge
		}
	} else {
		best = Separation{gap, a.normal(edge)}
		if isFinal || a.projectsOntoEdge(edge, b.vertex(vertex).Add(offset)) {
			return best, edge, b.incidentEdge(vertex, best.Normal.Neg())
		}
	}
	best = best.refineWithVertices(a.core(), b.core(), offset, radiusSum)
	return best, a.mostAlignedEdge(best.Normal), b.mostAlignedEdge(best.Normal.Neg())
}

// findMaxEdgeSeparation returns the edge of a with the maximum separation from
// b's core, and b's nearest vertex, if that separation exceeds minGap. It starts
// at the edge first and the vertex guess. The gap to any one vertex is an upper
// bound, so with good initial values most edges are rejected by one dot product.
func findMaxEdgeSeparation(a, b *Shape, offset Vec2, first, guess int, minGap float32) (gap float32, edge, vertex int) {
	gap, vertex = minGap, guess
	probe := b.vertex(guess).Add(offset)
	for k, i := 0, first; k < int(a.count); k, i = k+1, a.next(i) {
		n, from := a.normal(i), a.vertex(i)
		if n.Dot(probe.Sub(from)) <= gap {
			continue
		}
		low, nearest := minProjection(b.core(), n)
		if g := low + n.Dot(offset.Sub(from)); g > gap {
			gap, edge, vertex = g, i, nearest
			probe = b.vertex(vertex).Add(offset)
		}
	}
	return gap, edge, vertex
}

// gapAlong returns the gap between two cores along n, which points from a to b.
func gapAlong(a, b []Vec2, offset, n Vec2) float32 {
	lowA, _ := minProjection(a, n.Neg())
	lowB, _ := minProjection(b, n)
	return lowB + n.Dot(offset) + lowA
}

// minProjection returns the minimum projection of points on n, and its index.
func minProjection(points []Vec2, n Vec2) (low float32, index int) {
	low = infinity
	for i, p := range points {
		if d := n.Dot(p); d < low {
			low, index = d, i
		}
	}
	return low, index
}

// projectsOntoEdge reports whether p lies between the ends of an edge, on
// either side.
func (s *Shape) projectsOntoEdge(edge int, p Vec2) bool {
	n := s.normal(edge)
	return n.Cross(p.Sub(s.vertex(edge))) >= 0 && n.Cross(p.Sub(s.vertex(s.next(edge)))) <= 0
}

// mostAlignedEdge returns the edge whose normal is nearest to the direction n.
func (s *Shape) mostAlignedEdge(n Vec2) int {
	_, edge := minProjection(s.normals[:s.count], n.Neg())
	return edge
}

// incidentEdge returns whichever edge at vertex has its normal closer to n.
func (s *Shape) incidentEdge(vertex int, n Vec2) int {
	if before := s.previous(vertex); n.Dot(s.normal(before).Sub(s.normal(vertex))) > 0 {
		return before
	}
	return vertex
}
