package planar

import "math"

// refineWithVertices returns s, or the separation along the line between the
// nearest vertices of two cores if that is greater. radiusSum is the sum of the
// cores' bounding radii.
func (s Separation) refineWithVertices(a, b []Vec2, offset Vec2, radiusSum float32) Separation {
	if s.Distance > radiusSum && s.Distance*s.Distance >= minLengthSq {
		return separateDistantCores(a, b, offset).clampMinDistance(s.Distance)
	}
	var nearest Vec2
	minLenSq := infinity
	for _, q := range b {
		q = q.Add(offset)
		for _, p := range a {
			if delta := q.Sub(p); delta.LenSq() < minLenSq {
				nearest, minLenSq = delta, delta.LenSq()
			}
		}
	}
	vertices := separateVertices(nearest, s.Normal)
	n := vertices.Normal
	gap := gapAlong(a, b, offset, n)
	// Two directions can have equal gaps even though one of them clearly misses
	// the nearest vertex.
	tolerance := float32(roundingError * (radiusSum + vertices.Distance))
	lateralOffset := s.Normal.Cross(nearest)
	if gap > s.Distance || gap >= vertices.Distance-tolerance && max(lateralOffset, -lateralOffset) > tolerance {
		return Separation{gap, n}.clampMinDistance(s.Distance)
	}
	return s
}

// separateDistantCores returns the separation of two cores whose distance
// exceeds their size. Their gaps along nearby directions are then equal in
// float32, so it finds their closest points instead.
func separateDistantCores(a, b []Vec2, offset Vec2) Separation {
	delta := closestVertexOffset(a, b, toVec64(offset))
	if back := closestVertexOffset(b, a, toVec64(offset.Neg())); back.dot(back) < delta.dot(delta) {
		delta = back.scale(-1)
	}
	length := delta.len()
	return Separation{float32(length), delta.scale(1 / length).toVec2()}
}

// closestVertexOffset returns the shortest vector from a's boundary to a vertex
// of b.
func closestVertexOffset(a, b []Vec2, offset vec64) (shortest vec64) {
	minLenSq, from := math.Inf(1), toVec64(a[len(a)-1])
	for _, to := range a {
		edge, start := toVec64(to).sub(from), offset.sub(from)
		square := edge.dot(edge)
		for _, vertex := range b {
			delta := toVec64(vertex).add(start)
			if along := delta.dot(edge); along >= square {
				delta = delta.sub(edge)
			} else if along > 0 {
				delta = delta.sub(edge.scale(along / square))
			}
			if delta.dot(delta) < minLenSq {
				shortest, minLenSq = delta, delta.dot(delta)
			}
		}
		from = toVec64(to)
	}
	return shortest
}
