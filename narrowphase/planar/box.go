package planar

// A box's gaps follow from its half extents, with no search over its vertices.
// Its normals 1 and 2 are its own X and Y axes, and normal i+2 is minus normal i.

// selectBoxEdge returns which of a box's edges i and i+2 faces a point whose
// projection on normal i is along, and the projection's magnitude.
func selectBoxEdge(i int, along float32) (edge int, distance float32) {
	if along < 0 {
		return i ^ 2, -along
	}
	return i, along
}

// separateBoxPoint returns the separation from a box to the point p.
func separateBoxPoint(a *Shape, p Vec2) Separation {
	edgeX, x := selectBoxEdge(1, a.normals[1].Dot(p))
	edgeY, y := selectBoxEdge(2, a.normals[2].Dot(p))
	x, y = x-a.half.X, y-a.half.Y
	switch {
	case x > 0 && y > 0:
		return separateVertices(a.normal(edgeX).Scale(x).AddScaled(a.normal(edgeY), y), a.normal(edgeY))
	case x > y:
		return Separation{x, a.normal(edgeX)}
	}
	return Separation{y, a.normal(edgeY)}
}

// findMaxBoxSeparation returns the edge, of a or of b, with the maximum
// separation from the other box, and that box's nearest vertex.
func findMaxBoxSeparation(a, b *Shape, offset Vec2) (gap float32, edge, vertex int, onB bool) {
	_, cos := selectBoxEdge(0, a.normals[1].Dot(b.normals[1]))
	_, sin := selectBoxEdge(0, a.normals[1].Cross(b.normals[1]))
	gap, edge = findBoxEdgeSeparation(a, b, offset, cos, sin)
	if g, e := findBoxEdgeSeparation(b, a, offset.Neg(), cos, sin); g > gap {
		gap, edge, onB = g, e, true
		a, b = b, a
	}
	return gap, edge, b.minBoxVertex(a.normal(edge)), onB
}

// minBoxVertex returns the vertex of a box with the minimum projection on n.
func (s *Shape) minBoxVertex(n Vec2) (vertex int) {
	if n.Dot(s.normals[2]) < 0 {
		vertex = 3
	}
	if n.Dot(s.normals[1]) < 0 {
		vertex ^= 1
	}
	return vertex
}

// findBoxEdgeSeparation returns the edge of a that has the maximum gap to b.
// The boxes' axes differ by an angle whose cosine and sine have the given
// magnitudes.
func findBoxEdgeSeparation(a, b *Shape, offset Vec2, cos, sin float32) (gap float32, edge int) {
	edgeX, x := selectBoxEdge(1, a.normals[1].Dot(offset))
	edgeY, y := selectBoxEdge(2, a.normals[2].Dot(offset))
	x -= a.half.X + b.half.Dot(Vec2{X: cos, Y: sin})
	y -= a.half.Y + b.half.Dot(Vec2{X: sin, Y: cos})
	if x > y {
		return x, edgeX
	}
	return y, edgeY
}
