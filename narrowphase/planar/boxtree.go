package planar

// An aabb is an axis-aligned bounding box, stored as its minimum and maximum.
type aabb struct{ lo, hi Vec2 }

func boundsOf(p, q Vec2) aabb { return aabb{p, p}.union(aabb{q, q}) }

func (b aabb) union(c aabb) aabb {
	return aabb{
		Vec2{X: min(b.lo.X, c.lo.X), Y: min(b.lo.Y, c.lo.Y)},
		Vec2{X: max(b.hi.X, c.hi.X), Y: max(b.hi.Y, c.hi.Y)},
	}
}

// outside reports whether all of b is on the outer side of the edge from p to q.
func (b aabb) outside(p, q Vec2) bool {
	innermost := b.lo
	if q.Y < p.Y {
		innermost.X = b.hi.X
	}
	if q.X > p.X {
		innermost.Y = b.hi.Y
	}
	return orientation(p, q, innermost) < 0
}

// A boxTree is a bounding volume hierarchy over a polygon's vertices or edges.
// Consecutive items are spatially close, so it needs no sorting: the second half
// holds the items' bounds in order, and node i covers nodes 2i and 2i+1.
type boxTree []aabb

func newBoxTree(items int, boundsOf func(item int) aabb) boxTree {
	t := make(boxTree, 2*items)
	for i := range items {
		t[items+i] = boundsOf(i)
	}
	for i := items - 1; i > 0; i-- {
		t[i] = t[2*i].union(t[2*i+1])
	}
	return t
}

// find returns an item whose bounds intersect the triangle abc and for which
// match is true, or -1. The triangle's orientation must be positive or zero.
func (t boxTree) find(a, b, c Vec2, match func(item int) bool) int {
	bounds, items := boundsOf(a, b).union(aabb{c, c}), len(t)/2
	stack := append(make([]int, 0, 32), 1)
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch n := t[i]; {
		case n.lo.X > bounds.hi.X || n.lo.Y > bounds.hi.Y || n.hi.X < bounds.lo.X || n.hi.Y < bounds.lo.Y:
		case n.outside(a, b) || n.outside(b, c) || n.outside(c, a):
		case i < items:
			stack = append(stack, 2*i+1, 2*i)
		case match(i - items):
			return i - items
		}
	}
	return -1
}
