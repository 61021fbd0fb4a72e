// Package bvh provides a static bounding volume hierarchy over axis-aligned
// boxes, with overlap, ray and nearest-first traversal.
//
// The tree is 4-ary and split at the median of the longer axis, so its depth is
// logarithmic for any distribution of boxes. It depends only on the list of
// items: it has no history that could change a result.
package bvh

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// branchingFactor is the maximum child count of a node.
const branchingFactor = 4

// An Item is a closed axis-aligned box on a set of collision layers.
type Item struct {
	Min, Max geom.Vec2
	Layers   uint32
}

// A child is an item or a subtree. An unused child has no layers.
type child struct {
	Item
	reference int32 // a node index, or the complement of an item index
}

type node [branchingFactor]child

// A Tree indexes a list of items. Call [Tree.Init] before any other method.
type Tree struct {
	root  child
	nodes []node
	// Build's working memory. An element of sorted is a sort key in its high 32
	// bits and an item index in its low 32 bits.
	items       []Item
	sorted      [2][]uint64 // by center X, and by center Y
	buffer      []uint64
	inUpperHalf []uint8 // by item index
}

// Init allocates the memory for up to capacity items.
func (t *Tree) Init(capacity int) {
	*t = Tree{
		// The worst case has two items in each leaf node: n/2 + n/8 + n/32 + ... nodes.
		nodes:       make([]node, 0, 2*capacity/3+1),
		sorted:      [2][]uint64{make([]uint64, capacity), make([]uint64, capacity)},
		buffer:      make([]uint64, capacity),
		inUpperHalf: make([]uint8, capacity),
	}
}

// Build replaces the contents of t with items, whose coordinates must be
// finite. It is O(n log n) and does not allocate.
func (t *Tree) Build(items []Item) {
	t.items, t.nodes, t.root = items, t.nodes[:0], child{}
	if len(items) == 0 {
		return
	}
	byX, byY := t.sorted[0][:len(items)], t.sorted[1][:len(items)]
	for i := range items {
		center := items[i].Min.Add(items[i].Max)
		byX[i] = uint64(encodeKey(center.X))<<32 | uint64(i)
		byY[i] = uint64(encodeKey(center.Y))<<32 | uint64(i)
	}
	sortByKey(byX, t.buffer)
	sortByKey(byY, t.buffer)
	t.root = t.buildSubtree(0, len(items))
}

// buildSubtree builds the subtree of the items at sorted[axis][start:end].
func (t *Tree) buildSubtree(start, end int) child {
	if end-start == 1 {
		index := uint32(t.sorted[0][start])
		return child{t.items[index], ^int32(index)}
	}
	limits := [branchingFactor + 1]int{start, start + 1, start + 2, min(start+3, end), end}
	if end-start > branchingFactor {
		limits[2] = t.splitAtMedian(start, end)
		limits[1], limits[3] = t.splitAtMedian(start, limits[2]), t.splitAtMedian(limits[2], end)
	}
	parent := child{reference: int32(len(t.nodes))}
	t.nodes = append(t.nodes, node{})
	for i := 0; limits[i] < end; i++ {
		c := t.buildSubtree(limits[i], limits[i+1])
		if t.nodes[parent.reference][i] = c; i == 0 {
			parent.Item = c.Item
			continue
		}
		parent.Min = geom.V(min(parent.Min.X, c.Min.X), min(parent.Min.Y, c.Min.Y))
		parent.Max = geom.V(max(parent.Max.X, c.Max.X), max(parent.Max.Y, c.Max.Y))
		parent.Layers |= c.Layers
	}
	return parent
}

// splitAtMedian partitions both sorted lists at the median of the axis on which
// the centers are spread wider, and returns the index of that median. The
// partition is stable, so each half stays sorted on both axes.
func (t *Tree) splitAtMedian(start, end int) int {
	primary, secondary := t.sorted[0][start:end], t.sorted[1][start:end]
	if measureSpread(secondary) > measureSpread(primary) {
		primary, secondary = secondary, primary
	}
	half := len(primary) / 2
	for _, element := range primary[:half] {
		t.inUpperHalf[uint32(element)] = 0
	}
	for _, element := range primary[half:] {
		t.inUpperHalf[uint32(element)] = 1
	}
	// Each element is stored in both halves and one cursor advances, which avoids
	// an unpredictable branch.
	upper, upperCount := t.buffer[:len(secondary)], 0
	for i, element := range secondary {
		secondary[i-upperCount], upper[upperCount] = element, element
		upperCount += int(t.inUpperHalf[uint32(element)])
	}
	copy(secondary[half:], upper[:upperCount])
	return start + half
}

func measureSpread(sorted []uint64) float32 {
	return decodeKey(uint32(sorted[len(sorted)-1]>>32)) - decodeKey(uint32(sorted[0]>>32))
}

const signBit = 1 << 31

// encodeKey maps a float to an unsigned integer with the same order.
func encodeKey(x float32) uint32 {
	bits := math.Float32bits(x)
	return bits ^ (uint32(int32(bits)>>31) | signBit)
}

func decodeKey(key uint32) float32 {
	return math.Float32frombits(key ^ (uint32(int32(^key)>>31) | signBit))
}

// sortByKey is a stable LSD radix sort on the high 32 bits of each element.
func sortByKey(elements, buffer []uint64) {
	source, destination := elements, buffer[:len(elements)]
	for shift := 32; shift < 64; shift += 8 { // An even pass count ends in elements.
		var offsets [256]uint32
		for _, element := range source {
			offsets[uint8(element>>shift)]++
		}
		total := uint32(0)
		for digit, count := range &offsets {
			offsets[digit], total = total, total+count
		}
		for _, element := range source {
			digit := uint8(element >> shift)
			destination[offsets[digit]] = element
			offsets[digit]++
		}
		source, destination = destination, source
	}
}
