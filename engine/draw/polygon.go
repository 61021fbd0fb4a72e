package draw

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// FillPolygon fills a polygon, which may be concave and wound either way, but
// must not self-intersect. It takes at most a quad for each point after the second, and
// O(n log n) time. A polygon that touches itself may take longer.
func (l *List) FillPolygon(points []geom.Vec2, c geom.Color) {
	points = trimClosingPoints(points)
	if len(points) < 3 {
		return
	}
	if len(points)-2 > len(l.quads)-l.count {
		_ = l.quadLimit.Refuse() // The engine reports the counter.
		return
	}
	if len(points) < minSweepPoints || !l.fillBySweep(points, c) {
		l.fillByEarClipping(points, c)
	}
}

// minSweepPoints is the size from which a sweep is faster than ear clipping.
const minSweepPoints = 48

// fillByEarClipping accepts any points, but its worst case is quadratic.
func (l *List) fillByEarClipping(points []geom.Vec2, c geom.Color) {
	scratch := l.scratch
	p := polygon{points: points, vertices: takeScratch[vertex](&scratch, len(points))}
	p.reflexVertices = takeScratch[int32](&scratch, len(points))[:0]
	p.initialize()
	// Ear clipping: an ear is a vertex whose triangle holds no other point. One that
	// is not an ear is tested again once a neighbor is removed, or when no other is
	// queued. If none is an ear the polygon self-intersects, and any vertex is clipped.
	liveVertex, force := int32(0), false
	for remaining, remainingAtLastPass := len(points), 0; remaining > 2; {
		if p.queueLength == 0 {
			force, remainingAtLastPass = remaining == remainingAtLastPass, remaining
			for range remaining {
				p.enqueue(liveVertex)
				liveVertex = p.vertices[liveVertex].following
			}
		}
		i := p.dequeue()
		k := &p.vertices[i]
		if k.neighborRemoved {
			// Deferring the vertex keeps triangles small, and so quick to test.
			p.enqueue(i)
		} else if force || p.isEar(i) {
			l.FillTriangle(points[k.previous], points[i], points[k.following], c)
			p.removeVertex(i)
			liveVertex, remaining = k.following, remaining-1
		}
	}
}

// trimClosingPoints drops repeats of a polygon's first point from its end.
func trimClosingPoints(points []geom.Vec2) []geom.Vec2 {
	for len(points) > 1 && points[len(points)-1] == points[0] {
		points = points[:len(points)-1]
	}
	return points
}

// A vertex is the ear-clipping state of one point of a polygon being filled.
type vertex struct {
	previous, following int32 // its neighbors among those not yet removed
	next                int32 // in the queue
	queued, removed     bool
	neighborRemoved     bool // a neighbor was removed since it was queued
}

type polygon struct {
	points   []geom.Vec2
	vertices []vertex
	winding  float32 // 1 if clockwise on screen, else -1
	// reflexVertices are the vertices that were not convex at first, in order along
	// axis. Only they can lie within an ear.
	reflexVertices []int32
	axis           geom.Vec2
	// The queue of vertices to test.
	head, tail, queueLength int32
}

func (p *polygon) initialize() {
	n := int32(len(p.points))
	var area float32
	var variance geom.Vec2
	for i := range n {
		p.vertices[i] = vertex{previous: (i + n - 1) % n, following: (i + 1) % n}
		area += computeSignedArea(p.points[0], p.points[i], p.points[p.vertices[i].following])
		d := p.points[i].Sub(p.points[0])
		variance = variance.Add(d.Mul(d))
	}
	p.winding, p.axis = 1, geom.V(1, 0)
	if area < 0 {
		p.winding = -1
	}
	if variance.Y > variance.X {
		p.axis = geom.V(0, 1)
	}
	for i := range n {
		if !(p.computeConvexity(i) > 0) {
			p.reflexVertices = p.reflexVertices[:len(p.reflexVertices)+1] // With append, the caller's points would escape.
			p.reflexVertices[len(p.reflexVertices)-1] = i
		}
	}
	slices.SortFunc(p.reflexVertices, func(i, j int32) int { return cmp.Compare(p.projectOnAxis(i), p.projectOnAxis(j)) })
}

func (p *polygon) projectOnAxis(i int32) float32 { return p.points[i].Dot(p.axis) }

func (p *polygon) enqueue(i int32) {
	if p.queueLength == 0 {
		p.head = i
	} else {
		p.vertices[p.tail].next = i
	}
	p.vertices[i].queued, p.vertices[i].neighborRemoved = true, false
	p.tail = i
	p.queueLength++
}

func (p *polygon) dequeue() int32 {
	i := p.head
	p.head, p.vertices[i].queued = p.vertices[i].next, false
	p.queueLength--
	return i
}

// removeVertex removes vertex i and queues its neighbors.
func (p *polygon) removeVertex(i int32) {
	k := &p.vertices[i]
	p.vertices[k.previous].following, p.vertices[k.following].previous, k.removed = k.following, k.previous, true
	for _, neighbor := range [...]int32{k.previous, k.following} {
		if p.vertices[neighbor].queued {
			p.vertices[neighbor].neighborRemoved = true
		} else {
			p.enqueue(neighbor)
		}
	}
}

// computeSignedArea returns twice the area of a triangle, positive if it is clockwise on screen.
func computeSignedArea(a, b, c geom.Vec2) float32 { return b.Sub(a).Cross(c.Sub(a)) }

// computeConvexity is positive at a convex vertex and negative at a concave one.
func (p *polygon) computeConvexity(i int32) float32 {
	k := &p.vertices[i]
	return p.winding * computeSignedArea(p.points[k.previous], p.points[i], p.points[k.following])
}

func (p *polygon) isEar(i int32) bool {
	if convexity := p.computeConvexity(i); !(convexity > 0) {
		return convexity == 0 // A collinear vertex covers no area, and can always be removed.
	}
	k := &p.vertices[i]
	a, b, c := p.points[k.previous], p.points[i], p.points[k.following]
	u, v, w := p.projectOnAxis(k.previous), p.projectOnAxis(i), p.projectOnAxis(k.following)
	from, _ := slices.BinarySearchFunc(p.reflexVertices, min(u, v, w), func(j int32, projection float32) int { return cmp.Compare(p.projectOnAxis(j), projection) })
	end := max(u, v, w)
	for _, j := range p.reflexVertices[from:] {
		if p.projectOnAxis(j) > end {
			break
		}
		q := p.points[j]
		if !p.vertices[j].removed && j != i && q != a && q != c &&
			p.winding*computeSignedArea(c, a, q) >= 0 && p.winding*computeSignedArea(a, b, q) >= 0 && p.winding*computeSignedArea(b, c, q) >= 0 {
			return false
		}
	}
	return true
}
