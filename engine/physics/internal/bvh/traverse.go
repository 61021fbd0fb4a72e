package bvh

import (
	"math"
	"math/bits"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// maxStackSize bounds a depth-first traversal's stack: a tree of 2^31 items has
// 16 levels, and each level leaves at most 3 siblings on the stack.
const maxStackSize = 64

// Overlaps reports whether a and b share a layer and overlap or touch.
func (a *Item) Overlaps(b *Item) bool { return a.computeMissBit(b) == 0 }

// computeMissBit returns 0 if a and b overlap and otherwise 1, without a branch:
// a separating axis or an empty layer intersection sets a sign bit.
func (a *Item) computeMissBit(b *Item) uint32 {
	signs := math.Float32bits(a.Max.X-b.Min.X) | math.Float32bits(b.Max.X-a.Min.X) |
		math.Float32bits(a.Max.Y-b.Min.Y) | math.Float32bits(b.Max.Y-a.Min.Y)
	return signs>>31 | uint32((uint64(a.Layers&b.Layers)-1)>>63)
}

// GetBounds returns the union of all items. It has no layers if t is empty.
func (t *Tree) GetBounds() *Item { return &t.root.Item }

// VisitOverlaps calls visit with the index of each item that overlaps area.
// area.Max must not be negative zero.
func (t *Tree) VisitOverlaps(area *Item, visit func(itemIndex int)) {
	if t.root.Overlaps(area) {
		t.visitOverlapsBelow(t.root.reference, area, visit)
	}
}

func (t *Tree) visitOverlapsBelow(reference int32, area *Item, visit func(itemIndex int)) {
	for reference >= 0 {
		n := &t.nodes[reference]
		hits := 15 ^ (n[0].computeMissBit(area) | n[1].computeMissBit(area)<<1 | n[2].computeMissBit(area)<<2 | n[3].computeMissBit(area)<<3)
		if hits == 0 {
			return
		}
		for ; hits&(hits-1) != 0; hits &= hits - 1 {
			t.visitOverlapsBelow(n[bits.TrailingZeros32(hits)&3].reference, area, visit)
		}
		reference = n[bits.TrailingZeros32(hits)&3].reference
	}
	visit(int(^reference))
}

// VisitByCost calls visit with the index of each item that has a layer in mask
// and a cost of at most *maxCost, cheaper subtrees first. computeCost must not
// be higher for a box than for any box inside it. visit may lower *maxCost.
func (t *Tree) VisitByCost(mask uint32, computeCost func(*Item) float32, maxCost *float32, visit func(itemIndex int)) {
	if t.root.Layers&mask == 0 {
		return
	}
	type pending struct {
		cost      float32
		reference int32
	}
	var stack [maxStackSize]pending
	stack[0] = pending{computeCost(&t.root.Item), t.root.reference}
	for size := 1; size > 0; {
		size--
		top := stack[size]
		if top.cost > *maxCost {
			continue
		}
		if top.reference < 0 {
			visit(int(^top.reference))
			continue
		}
		base, n := size, &t.nodes[top.reference]
		for i := range n {
			if n[i].Layers&mask == 0 {
				continue
			}
			cost := computeCost(&n[i].Item)
			if cost > *maxCost {
				continue
			}
			index := size // Insertion sort keeps the cheapest sibling on top.
			for ; index > base && stack[index-1].cost < cost; index-- {
				stack[index] = stack[index-1]
			}
			stack[index] = pending{cost, n[i].reference}
			size++
		}
	}
}

// ComputeDistance returns the distance from point to a, which is 0 inside it.
func (a *Item) ComputeDistance(point geom.Vec2) float32 {
	return geom.V(computeGap(point.X, a.Min.X, a.Max.X), computeGap(point.Y, a.Min.Y, a.Max.Y)).Len()
}

func computeGap(x, lower, upper float32) float32 {
	switch {
	case x < lower:
		return lower - x
	case x > upper:
		return x - upper
	}
	return 0
}

// A Sweep is a box in linear motion.
type Sweep struct {
	start         Item
	inverseMotion geom.Vec2
}

// NewSweep returns the box of start as it translates by motion.
func NewSweep(start Item, motion geom.Vec2) Sweep {
	return Sweep{start, geom.V(invert(motion.X), invert(motion.Y))}
}

// invert returns 1/x, limited to finite values so that a product is never NaN.
func invert(x float32) float32 { return min(max(1/x, -math.MaxFloat32), math.MaxFloat32) }

// ComputeEntry returns the fraction of the motion at which s first overlaps
// target, by the slab method, or +Inf if it never does.
func (s *Sweep) ComputeEntry(target *Item) float32 {
	enterX, exitX := (target.Min.X-s.start.Max.X)*s.inverseMotion.X, (target.Max.X-s.start.Min.X)*s.inverseMotion.X
	enterY, exitY := (target.Min.Y-s.start.Max.Y)*s.inverseMotion.Y, (target.Max.Y-s.start.Min.Y)*s.inverseMotion.Y
	if s.inverseMotion.X < 0 {
		enterX, exitX = exitX, enterX
	}
	if s.inverseMotion.Y < 0 {
		enterY, exitY = exitY, enterY
	}
	if enterX > exitY || enterY > exitX || exitX < 0 || exitY < 0 {
		return float32(math.Inf(1))
	}
	return max(enterX, enterY, 0)
}
