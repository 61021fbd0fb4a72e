package tilemap

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A boxTree is a static bounding volume hierarchy. Its nodes are in depth-first
// order, so a query needs no stack.
type boxTree []boxNode

type boxNode struct {
	lo, hi geom.Vec2
	item   int32 // the index of its box; -1 if it has children
	next   int32 // index of the first node after its subtree
}

func newBoxTree(boxes []geom.Rect) boxTree {
	leaves := make([]boxNode, len(boxes))
	for i, box := range boxes {
		leaves[i] = boxNode{lo: box.Min(), hi: box.Max(), item: int32(i)}
	}
	return make(boxTree, 0, 2*len(boxes)).appendSubtree(leaves)
}

// appendSubtree appends a subtree, splitting the leaves at the median of their
// longer axis.
func (t boxTree) appendSubtree(leaves []boxNode) boxTree {
	if len(leaves) == 0 {
		return t
	}
	rootIndex, node := len(t), leaves[0]
	for _, leaf := range leaves[1:] {
		node.lo = geom.V(min(node.lo.X, leaf.lo.X), min(node.lo.Y, leaf.lo.Y))
		node.hi = geom.V(max(node.hi.X, leaf.hi.X), max(node.hi.Y, leaf.hi.Y))
		node.item = -1
	}
	if t = append(t, node); len(leaves) > 1 {
		size := node.hi.Sub(node.lo)
		// Ties are broken by item, so that query order is deterministic.
		slices.SortFunc(leaves, func(a, b boxNode) int {
			if size.X > size.Y {
				return cmp.Or(cmp.Compare(a.lo.X+a.hi.X, b.lo.X+b.hi.X), cmp.Compare(a.item, b.item))
			}
			return cmp.Or(cmp.Compare(a.lo.Y+a.hi.Y, b.lo.Y+b.hi.Y), cmp.Compare(a.item, b.item))
		})
		t = t.appendSubtree(leaves[:len(leaves)/2]).appendSubtree(leaves[len(leaves)/2:])
	}
	t[rootIndex].next = int32(len(t))
	return t
}

// queryBoxes calls visit for each box that overlaps or touches area.
func (t boxTree) queryBoxes(area geom.Rect, visit func(item int32)) {
	lo, hi := area.Min(), area.Max()
	for i := int32(0); int(i) < len(t); {
		n := &t[i]
		if !(n.lo.X <= hi.X && lo.X <= n.hi.X && n.lo.Y <= hi.Y && lo.Y <= n.hi.Y) {
			i = n.next
		} else if i++; n.item >= 0 {
			visit(n.item)
		}
	}
}
