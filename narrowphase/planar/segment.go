package planar

// separateSegmentPoint returns the separation from a core of two points to p.
func separateSegmentPoint(a *Shape, p Vec2) Separation {
	n, from := a.normals[0], p.Sub(a.points[0])
	if isCrossPositive(from, n) {
		return separateVertices(from, n)
	}
	if fromEnd := p.Sub(a.points[1]); isCrossPositive(n, fromEnd) {
		return separateVertices(fromEnd, n)
	}
	return separateLinePoint(from, n)
}

// isCrossPositive reports whether v.Cross(w) is positive.
func isCrossPositive(v, w Vec2) bool { return v.X*w.Y > v.Y*w.X }

// separateLinePoint returns the separation from a line with normal n to a
// point, given the vector to it from any point of the line.
func separateLinePoint(from, n Vec2) Separation {
	gap := n.Dot(from)
	if gap < 0 {
		return Separation{-gap, n.Neg()}
	}
	return Separation{gap, n}
}

// findMaxSegmentSeparation returns the edge, of a core of two points or of a
// box, that has the maximum gap to the other, and the other's nearest vertex.
func findMaxSegmentSeparation(a, box *Shape, offset Vec2) (gap float32, edge, vertex int, onBox bool) {
	n, p, q := a.normals[0], a.points[0].Sub(offset), a.points[1].Sub(offset)
	_, cos := selectBoxEdge(0, n.Dot(box.normals[1]))
	_, sin := selectBoxEdge(0, n.Dot(box.normals[2]))
	edge, gap = selectBoxEdge(0, -n.Dot(p))
	edge, gap = edge/2, gap-box.half.Dot(Vec2{X: cos, Y: sin})
	for i, half := range [2]float32{box.half.X, box.half.Y} {
		atP, atQ := box.normal(i+1).Dot(p), box.normal(i+1).Dot(q)
		e, distance := i+1, atP
		if atP+atQ < 0 {
			e, distance, atQ = e^2, -atP, -atQ
		}
		c := 0
		if atQ < distance {
			c, distance = 1, atQ
		}
		if distance-half > gap {
			gap, edge, vertex, onBox = distance-half, e, c, true
		}
	}
	if !onBox {
		vertex = box.minBoxVertex(a.normal(edge))
	}
	return gap, edge, vertex, onBox
}
