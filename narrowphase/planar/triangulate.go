package planar

import (
	"cmp"
	"fmt"
	"slices"
)

// A vertexRing is a doubly linked list of the vertices that ear clipping has not
// yet removed.
type vertexRing struct {
	points         []Vec2
	previous, next []int // next is -1 for a point that has been removed
	tree           boxTree
}

// triangulate applies ear clipping to a polygon with positive winding. An ear is
// a vertex whose triangle with its two neighbors contains no other point; its
// diagonal runs from the triangle's last point to its first. Each pass clips the
// shortest diagonals first and no two adjacent vertices, which keeps triangles
// compact and the pass count low.
func triangulate(points []Vec2) ([][3]int, error) {
	n := len(points)
	r := vertexRing{points: points, previous: make([]int, n), next: make([]int, n)}
	r.tree = newBoxTree(n, func(i int) aabb { return boundsOf(points[i], points[i]) })
	pending := make([]int, n)
	for i := range n {
		r.previous[i], r.next[i], pending[i] = (i+n-1)%n, (i+1)%n, i
	}
	var triangles [][3]int
	changed := make([]int, n) // the pass in which each point last lost a neighbor
	remaining, remainingAtRetry := n, n
	for pass := 1; remaining > 2; pass++ {
		slices.SortStableFunc(pending, func(i, j int) int { return cmp.Compare(r.diagonalLengthSq(i), r.diagonalLengthSq(j)) })
		var nextPending []int
		for _, b := range pending {
			a, c := r.previous[b], r.next[b]
			if remaining == 2 || changed[b] == pass || !r.isEar(a, b, c) {
				continue
			}
			if orientation(points[a], points[b], points[c]) > 0 {
				triangles = append(triangles, [3]int{a, b, c})
			}
			r.next[a], r.previous[c], r.next[b] = c, a, -1
			remaining--
			for _, i := range [2]int{a, c} {
				if changed[i] != pass {
					changed[i], nextPending = pass, append(nextPending, i)
				}
			}
		}
		if pending = nextPending; len(pending) > 0 {
			continue
		}
		// Where the polygon touches itself, clipping an ear can make a distant
		// vertex an ear.
		for i, next := range r.next {
			if next >= 0 {
				pending = append(pending, i)
			}
		}
		if remaining == remainingAtRetry {
			return nil, fmt.Errorf("planar: the polygon crosses itself at one of its points, near %v; move that point, or draw two shapes", points[pending[0]])
		}
		remainingAtRetry = remaining
	}
	if len(triangles) == 0 {
		return nil, errNoArea
	}
	return triangles, nil
}

func (r *vertexRing) diagonalLengthSq(i int) float32 {
	return r.points[r.next[i]].Sub(r.points[r.previous[i]]).LenSq()
}

// isEar reports whether vertex j, between i and k, can be clipped. A zero-area
// triangle always can.
func (r *vertexRing) isEar(i, j, k int) bool {
	a, b, c := r.points[i], r.points[j], r.points[k]
	if t := orientation(a, b, c); t <= 0 {
		return t == 0
	}
	// entersTriangle reports whether the edge from p, which is in the closed
	// triangle, to q passes through the triangle's inside.
	entersTriangle := func(p, q Vec2) bool {
		return (orientation(a, b, p) > 0 || orientation(a, b, q) > 0) &&
			(orientation(b, c, p) > 0 || orientation(b, c, q) > 0) &&
			(orientation(c, a, p) > 0 || orientation(c, a, q) > 0)
	}
	return r.tree.find(a, b, c, func(other int) bool {
		p := r.points[other]
		if r.next[other] < 0 || other == i || other == j || other == k ||
			orientation(a, b, p) < 0 || orientation(b, c, p) < 0 || orientation(c, a, p) < 0 {
			return false
		}
		onDiagonal := orientation(c, a, p) == 0 && p != a && p != c
		return onDiagonal || entersTriangle(p, r.points[r.previous[other]]) || entersTriangle(p, r.points[r.next[other]])
	}) < 0
}
