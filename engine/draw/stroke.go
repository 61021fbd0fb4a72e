package draw

import "github.com/akgl-go/akgl/narrowphase/geom"

// StrokePolygon draws a closed line of the given width, centered on the
// polygon's edges. It takes two quads for each edge, and one more for each
// corner too sharp to miter.
func (l *List) StrokePolygon(points []geom.Vec2, width float32, c geom.Color) {
	l.stroke(points, true, width, c)
}

// Polyline is [List.StrokePolygon] without the edge from the last point back
// to the first.
func (l *List) Polyline(points []geom.Vec2, width float32, c geom.Color) {
	l.stroke(points, false, width, c)
}

func (l *List) stroke(points []geom.Vec2, closed bool, width float32, c geom.Color) {
	if closed {
		points = trimClosingPoints(points)
	}
	// next skips repeated points, which have no direction.
	next := func(i int) int {
		j := i + 1
		for j < len(points) && points[j] == points[i] {
			j++
		}
		return j
	}
	n, second := len(points), next(0)
	if !(width > 0) || second >= n {
		return
	}
	closed = closed && next(second) < n
	before := points[0]
	if closed {
		before = points[n-1]
	}
	first := computeJoint(before, points[0], points[second], width/2)
	from := first
	for i := second; i < n; i = next(i) {
		after := points[i]
		if j := next(i); j < n {
			after = points[j]
		} else if closed {
			after = points[0]
		}
		to := computeJoint(from.position, points[i], after, width/2)
		l.strokeEdge(from, to, c)
		from = to
	}
	if closed {
		l.strokeEdge(from, first, c)
	}
}

// A joint is where one edge of a line ends and the next begins.
type joint struct {
	position geom.Vec2
	in, out  [2]geom.Vec2 // the left and right corners of the two edges
	// If beveled is set, a triangle from bevelApex fills the gap on the outer side.
	beveled   bool
	bevelApex geom.Vec2
	outerSide int
}

// maxMiter is how many half widths a mitered corner may extend from its point.
const maxMiter = 4

// computeJoint returns the joint at b of the line through a, b and c. At an end of the
// line, a or c equals b.
func computeJoint(a, b, c geom.Vec2, halfWidth float32) joint {
	in, out := b.Sub(a).Unit().Perp(), c.Sub(b).Unit().Perp()
	if a == b {
		in = out
	} else if b == c {
		out = in
	}
	offsetBothSides := func(right geom.Vec2) [2]geom.Vec2 { return [2]geom.Vec2{b.Sub(right), b.Add(right)} }
	onePlusCosine := 1 + in.Dot(out) // from 0 where the line doubles back to 2 where it is straight
	miter := in.Add(out).Scale(halfWidth / onePlusCosine)
	if onePlusCosine >= 2.0/(maxMiter*maxMiter) {
		return joint{position: b, in: offsetBothSides(miter), out: offsetBothSides(miter)}
	}
	j := joint{position: b, in: offsetBothSides(in.Scale(halfWidth)), out: offsetBothSides(out.Scale(halfWidth)), beveled: true, bevelApex: b}
	if in.Cross(out) < 0 {
		j.outerSide = 1
	}
	// The edges share their inner corner, unless it lies beyond one of them.
	if onePlusCosine > 0 && miter.LenSq() < min(b.Sub(a).LenSq(), c.Sub(b).LenSq()) {
		inner := 1 - j.outerSide
		j.bevelApex = offsetBothSides(miter)[inner]
		j.in[inner], j.out[inner] = j.bevelApex, j.bevelApex
	}
	return j
}

// strokeEdge draws the edge between two joints, and the bevel of the second.
func (l *List) strokeEdge(from, to joint, c geom.Color) {
	l.FillTriangle(from.out[0], from.out[1], to.in[0], c)
	l.FillTriangle(from.out[1], to.in[1], to.in[0], c)
	if to.beveled {
		l.FillTriangle(to.bevelApex, to.in[to.outerSide], to.out[to.outerSide], c)
	}
}
