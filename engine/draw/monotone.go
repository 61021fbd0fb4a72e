package draw

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A sweep triangulates a polygon in O(n log n) time. A line sweeps from top to bottom,
// and divides the interior into monotone pieces, each of which is triangulated from
// a stack of its reflex vertices as the line passes.
//
// Vertices are numbered clockwise on screen, and edge i runs from vertex i to the next.
// So an edge that descends has the interior on its left, and one that ascends on its right.
type sweep struct {
	list   *List
	color  geom.Color
	points []geom.Vec2
	// pointIndices maps a vertex to its point. Repeated points have one vertex.
	pointIndices []int32
	edgeRegions  []int32 // the region beside each edge that the line crosses, or 0
	regions      []sweepRegion
	nodes        []stackNode
	root         int32 // of the treap of regions, ordered from left to right
	// missingCount is the triangles yet to be drawn, or negative once the sweep has failed.
	missingCount int
}

// The sides of a region, and the children of a treap node.
const (
	leftSide  = 0
	rightSide = 1
)

// A sweepRegion is an interval of the sweep line that is inside the polygon. Region 0 is none.
type sweepRegion struct {
	edges [2]int32
	// After two regions merge, both stacks last until the next vertex. Otherwise the right one is 0.
	stacks   [2]vertexStack
	children [2]int32
	parent   int32
}

// A vertexStack is the index of its top node, shifted left, plus the side that its vertex is on.
type vertexStack int32

// A stackNode is a vertex that is not yet fully triangulated. Node 0 is none.
type stackNode struct{ vertex, below int32 }

// fillBySweep draws a polygon, or draws nothing and reports false. If every triangle
// has the polygon's winding they cover it exactly. One may not if the polygon touches itself.
func (l *List) fillBySweep(points []geom.Vec2, c geom.Color) bool {
	scratch, n := l.scratch, len(points)
	s := sweep{list: l, color: c, points: points}
	s.pointIndices, s.edgeRegions = takeScratch[int32](&scratch, n), takeScratch[int32](&scratch, n)
	order := takeScratch[int32](&scratch, n)
	s.regions, s.nodes = takeScratch[sweepRegion](&scratch, n/2+1)[:1], takeScratch[stackNode](&scratch, 2*n+1)[:1]
	s.numberVertices()
	order = order[:len(s.pointIndices)]
	for i := range order {
		order[i], s.edgeRegions[i] = int32(i), 0
	}
	slices.SortFunc(order, s.compareVertices)

	firstQuad := l.count
	s.regions[0], s.missingCount = sweepRegion{}, len(order)-2
	for _, v := range order {
		if s.missingCount >= 0 {
			s.passVertex(v)
		}
	}
	if s.missingCount != 0 {
		l.count = firstQuad
	}
	return s.missingCount == 0
}

func (s *sweep) numberVertices() {
	count, area := 0, 0.0
	for i, p := range s.points {
		if next := s.points[(i+1)%len(s.points)]; p != next {
			s.pointIndices[count] = int32(i)
			count++
			area += computePreciseArea(s.points[0], p, next)
		}
	}
	if s.pointIndices = s.pointIndices[:count]; area < 0 {
		slices.Reverse(s.pointIndices)
	}
}

// computePreciseArea is computeSignedArea in double precision.
func computePreciseArea(a, b, c geom.Vec2) float64 {
	x, y := float64(a.X), float64(a.Y)
	return float64((float64(b.X)-x)*(float64(c.Y)-y)) - float64((float64(b.Y)-y)*(float64(c.X)-x))
}

func (s *sweep) getPoint(v int32) geom.Vec2 { return s.points[s.pointIndices[v]] }

func (s *sweep) getNext(v int32) int32 {
	if int(v)+1 == len(s.pointIndices) {
		return 0
	}
	return v + 1
}

// compareVertices orders vertices as the line meets them.
func (s *sweep) compareVertices(v, w int32) int {
	p, q := s.getPoint(v), s.getPoint(w)
	if p.Y != q.Y {
		return cmp.Compare(p.Y, q.Y)
	}
	return cmp.Or(cmp.Compare(p.X, q.X), int(v-w))
}

func (s *sweep) passVertex(v int32) {
	previous := v - 1
	if v == 0 {
		previous = int32(len(s.pointIndices) - 1)
	}
	// A region is set beside each edge that comes from above.
	before, after := s.edgeRegions[previous], s.edgeRegions[v]
	switch {
	case cap(s.nodes)-len(s.nodes) < 3:
		s.missingCount = -1
	case before == 0 && after == 0:
		s.openRegion(previous, v)
	case after == 0:
		s.extendRegion(before, v, rightSide)
		s.setEdge(before, rightSide, v)
	case before == 0:
		s.extendRegion(after, v, leftSide)
		s.setEdge(after, leftSide, previous)
	case before == after:
		s.closeStack(s.regions[after].stacks[leftSide], v)
		s.closeStack(s.regions[after].stacks[rightSide], v)
		s.removeRegion(after)
	default: // Two regions merge.
		s.extendRegion(before, v, rightSide)
		s.extendRegion(after, v, leftSide)
		s.regions[before].stacks[rightSide] = s.regions[after].stacks[leftSide]
		s.setEdge(before, rightSide, s.regions[after].edges[rightSide])
		s.removeRegion(after)
	}
}

func (s *sweep) setEdge(region int32, side int, edge int32) {
	s.regions[region].edges[side], s.edgeRegions[edge] = edge, region
}

// openRegion passes a vertex whose edges both descend. It starts a region if it is
// convex, and otherwise splits the region that it is in.
func (s *sweep) openRegion(previous, v int32) {
	left, right := s.splitTreap(s.root, s.getPoint(v))
	enclosing := left
	for s.regions[enclosing].children[rightSide] != 0 {
		enclosing = s.regions[enclosing].children[rightSide]
	}
	isConvex := computePreciseArea(s.getPoint(previous), s.getPoint(v), s.getPoint(s.getNext(v))) >= 0
	if len(s.regions) == cap(s.regions) || !isConvex && enclosing == 0 {
		s.missingCount = -1
		return
	}
	region := int32(len(s.regions))
	s.regions = s.regions[:region+1]
	s.regions[region] = sweepRegion{}
	s.setRoot(s.joinTreaps(s.joinTreaps(left, region), right))
	s.setEdge(region, leftSide, previous)
	if isConvex {
		s.setEdge(region, rightSide, v)
		s.regions[region].stacks[leftSide] = s.pushNode(v, 0, leftSide)
		return
	}
	s.setEdge(region, rightSide, s.regions[enclosing].edges[rightSide])
	s.setEdge(enclosing, rightSide, v)
	stacks := s.regions[enclosing].stacks
	if whole := stacks[leftSide]; stacks[rightSide] == 0 {
		// The diagonal goes to the top of the stack, and the rest of it lies on the other side.
		side := int(whole & 1)
		stacks[side], stacks[1-side] = s.pushNode(s.nodes[whole>>1].vertex, 0, side), whole
	}
	s.regions[enclosing].stacks = [2]vertexStack{s.addToStack(stacks[leftSide], v, rightSide)}
	s.regions[region].stacks = [2]vertexStack{s.addToStack(stacks[rightSide], v, leftSide)}
}

// extendRegion adds a vertex to one side of a region.
func (s *sweep) extendRegion(region, v int32, side int) {
	stacks := &s.regions[region].stacks
	remaining := stacks[leftSide]
	if stacks[rightSide] != 0 {
		s.closeStack(stacks[side], v)
		remaining = stacks[1-side]
	}
	*stacks = [2]vertexStack{s.addToStack(remaining, v, side)}
}

func (s *sweep) pushNode(v, below int32, side int) vertexStack {
	index := len(s.nodes)
	s.nodes = s.nodes[:index+1]
	s.nodes[index] = stackNode{v, below}
	return vertexStack(index<<1 | side)
}

// addToStack draws the triangles that v completes, and pushes it.
func (s *sweep) addToStack(stack vertexStack, v int32, side int) vertexStack {
	top := int32(stack >> 1)
	if int(stack&1) != side {
		s.closeStack(stack, v)
		s.nodes[top].below = 0
	}
	for s.nodes[top].below != 0 {
		a, b, c := s.getTriangle(top, v, side)
		if !(computePreciseArea(a, b, c) > 0) {
			break
		}
		s.drawTriangle(a, b, c)
		top = s.nodes[top].below
	}
	return s.pushNode(v, top, side)
}

// closeStack draws the fan of triangles from v to a stack, which may be 0.
func (s *sweep) closeStack(stack vertexStack, v int32) {
	for top := int32(stack >> 1); top != 0 && s.nodes[top].below != 0 && s.missingCount >= 0; top = s.nodes[top].below {
		if a, b, c := s.getTriangle(top, v, int(stack&1)); computePreciseArea(a, b, c) >= 0 {
			s.drawTriangle(a, b, c)
		} else {
			s.missingCount = -1
		}
	}
}

// getTriangle returns v, a node on some side and the one below it, in the polygon's winding.
func (s *sweep) getTriangle(node, v int32, side int) (a, b, c geom.Vec2) {
	a, b, c = s.getPoint(s.nodes[s.nodes[node].below].vertex), s.getPoint(s.nodes[node].vertex), s.getPoint(v)
	if side == leftSide {
		return c, b, a
	}
	return a, b, c
}

func (s *sweep) drawTriangle(a, b, c geom.Vec2) {
	if s.missingCount--; s.missingCount >= 0 {
		s.list.FillTriangle(a, b, c, s.color)
	}
}

func (s *sweep) setRoot(region int32) { s.root, s.regions[region].parent = region, 0 }

func (s *sweep) setChild(parent int32, side int, child int32) {
	s.regions[parent].children[side], s.regions[child].parent = child, parent
}

// splitTreap divides a treap into the regions whose left edge is left of p, and the others.
func (s *sweep) splitTreap(root int32, p geom.Vec2) (left, right int32) {
	if root == 0 {
		return 0, 0
	}
	r := &s.regions[root]
	if edge := r.edges[leftSide]; computePreciseArea(s.getPoint(edge), s.getPoint(s.getNext(edge)), p) > 0 {
		left, right = s.splitTreap(r.children[rightSide], p)
		s.setChild(root, rightSide, left)
		return root, right
	}
	left, right = s.splitTreap(r.children[leftSide], p)
	s.setChild(root, leftSide, right)
	return left, root
}

func (s *sweep) joinTreaps(left, right int32) (root int32) {
	switch {
	case left == 0 || right == 0:
		return left | right
	case hashRegion(left) > hashRegion(right):
		s.setChild(left, rightSide, s.joinTreaps(s.regions[left].children[rightSide], right))
		return left
	}
	s.setChild(right, leftSide, s.joinTreaps(left, s.regions[right].children[leftSide]))
	return right
}

// hashRegion returns a region's priority in the treap.
func hashRegion(region int32) uint32 {
	return bits.RotateLeft32(uint32(region)*0x9e3779b1, 15) * 0x85ebca6b
}

func (s *sweep) removeRegion(region int32) {
	r := &s.regions[region]
	switch replacement := s.joinTreaps(r.children[leftSide], r.children[rightSide]); {
	case region == s.root:
		s.setRoot(replacement)
	case s.regions[r.parent].children[leftSide] == region:
		s.setChild(r.parent, leftSide, replacement)
	default:
		s.setChild(r.parent, rightSide, replacement)
	}
}
