// Package broad is the broadphase: it finds the boxes that overlap one another,
// or a given box.
//
// The plane is divided into rows a few boxes high, and each box is listed, sorted
// by its left edge, in every row that it crosses. Rows wrap around a table no
// longer than the list of boxes, so empty space costs nothing, and a box costs
// the same however wide it is. Each class of boxes has its own list in a row, so
// classes that cannot collide are never compared. An [Index] is rebuilt from the
// boxes alone, in linear time: it has no history that could change its results.
package broad

import (
	"math"
	"math/bits"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// MaxCoordinate is the largest magnitude of an indexed box's edges.
const MaxCoordinate = 1e16

const (
	// BytesPerBox bounds what [Index.Build] keeps in its arena for each box: the
	// entries and the start of a list.
	BytesPerBox = 24*entriesPerBox + 4
	// BuildBytesPerBox more are released before it returns: a span and two sort keys.
	BuildBytesPerBox = 16 + 16
	// FixedBytes bounds what it takes besides.
	FixedBytes = 8*MaxClasses + 64
)

const (
	// entriesPerBox is the maximum mean number of rows that list a box. Rows
	// are made higher until it holds.
	entriesPerBox = 3
	// minSizeBits is the float32 0.25, the minimum box size that the grid adapts to.
	minSizeBits = 0x3e800000
	// gridLimit keeps the difference of two grid coordinates within an int32.
	gridLimit = 1 << 29
)

// A Box is an axis-aligned rectangle that includes its edges.
type Box struct{ Min, Max geom.Vec2 }

// BoxOf returns r as a Box.
func BoxOf(r geom.Rect) Box { return Box{r.Min(), r.Max()} }

// Rect returns b as a rectangle.
func (b Box) Rect() geom.Rect { return geom.Span(b.Min, b.Max) }

// Overlaps reports whether b and c overlap or touch.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{
		geom.V(min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)),
		geom.V(max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)),
	}
}

// Moved returns b moved by d.
func (b Box) Moved(d geom.Vec2) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Swept returns the box that b covers as it moves by d.
func (b Box) Swept(d geom.Vec2) Box { return b.Union(b.Moved(d)) }

// A span is a box rounded to the index's grid.
type span struct{ left, right, top, bottom int32 }

// An entry is a box in one row.
type entry struct {
	span
	id int32
	// wider is the nearest earlier entry of the list that extends further right,
	// or -1. Only Query needs it, so the first query sets it.
	wider int32
}

// An Index answers overlap queries about a list of boxes. The zero Index is
// empty.
type Index struct {
	boxes      []Box
	classes    []uint8
	classCount int32
	entries    []entry
	starts     []int32 // where each list begins in entries, then where the last ends
	scale      float32 // grid steps per pixel
	shift      uint    // a row is 1<<shift grid steps high
	wrap       int32   // the number of rows, minus one
	linked     bool    // entry.wider is set
}

// Build indexes boxes, each with its class below classCount, or [Excluded].
// Neither slice may change while the index is in use. Its memory comes from
// scratch. If that fails the index is left empty.
func (ix *Index) Build(scratch *arena.Arena, boxes []Box, classes []uint8, classCount int) error {
	*ix = Index{}
	next := Index{boxes: boxes, classes: classes[:len(boxes)], classCount: int32(classCount)}
	if len(boxes) <= maxLinearSearch {
		*ix = next
		return nil
	}
	if classCount == 0 {
		return nil
	}
	var err error
	if next.starts, err = arena.AllocDirty[int32](scratch, len(boxes)+2*classCount+2); err != nil {
		return err
	}
	if next.entries, err = arena.AllocDirty[entry](scratch, entriesPerBox*len(boxes)); err != nil {
		return err
	}
	defer scratch.Release(scratch.Mark())
	spans, err := arena.AllocDirty[span](scratch, len(boxes))
	if err != nil {
		return err
	}
	extent, includedCount := next.roundBoxes(spans)
	if includedCount == 0 {
		return nil
	}
	next.chooseRows(spans, extent, includedCount)
	next.starts = next.starts[:int(next.wrap+1)*classCount+2]
	clear(next.starts)
	keys, err := arena.AllocDirty[uint64](scratch, 2*includedCount)
	if err != nil {
		return err
	}
	next.fillRows(spans, extent, keys)
	*ix = next
	return nil
}

// roundBoxes chooses a grid of about a sixteenth of a typical box, and rounds the
// included boxes to it. It returns the range of their top left corners.
func (ix *Index) roundBoxes(spans []span) (extent span, includedCount int) {
	// The mean of the bits of floats is near their geometric mean, which a few
	// huge boxes hardly change.
	var sum, sampleCount uint64
	for i, stride := 0, len(spans)/512|1; i < len(spans); i++ {
		if b := &ix.boxes[i]; ix.classes[i] != Excluded {
			sum += uint64(max(math.Float32bits((b.Max.X-b.Min.X)+(b.Max.Y-b.Min.Y)), minSizeBits))
			sampleCount++
			i += stride - 1
		}
	}
	exponent := uint32(sum/max(sampleCount, 1)) >> 23
	ix.scale = math.Float32frombits((127 + 127 + 4 - exponent) << 23)

	extent = span{gridLimit, -gridLimit, gridLimit, -gridLimit}
	scale, classes := ix.scale, ix.classes[:len(spans)]
	for i := range ix.boxes[:len(spans)] {
		if classes[i] == Excluded {
			spans[i] = span{}
			continue
		}
		b := &ix.boxes[i]
		left, top := roundToGrid(b.Min.X, scale), roundToGrid(b.Min.Y, scale)
		spans[i] = span{left, roundToGrid(b.Max.X, scale), top, roundToGrid(b.Max.Y, scale)}
		extent = span{min(extent.left, left), max(extent.right, left), min(extent.top, top), max(extent.bottom, top)}
		includedCount++
	}
	return extent, includedCount
}

// roundToGrid need only preserve order, so it may truncate.
func roundToGrid(x, scale float32) int32 {
	steps := int64(x * scale)
	if uint64(steps+gridLimit) > 2*gridLimit {
		return gridLimit * int32(1|steps>>63)
	}
	return int32(steps)
}

// chooseRows sets the rows' height and number.
func (ix *Index) chooseRows(spans []span, extent span, includedCount int) {
	// Higher rows list fewer boxes twice, and cost nothing where boxes are sparse.
	area := uint64(extent.right-extent.left) * uint64(extent.bottom-extent.top) / uint64(includedCount)
	for ix.shift = uint(min(max(bits.Len64(area)-6, 5), 7)); ; ix.shift++ {
		rowCount := min(int(extent.bottom>>ix.shift-extent.top>>ix.shift)+1, includedCount/int(2*ix.classCount)+1)
		ix.wrap = 1<<bits.Len(uint(rowCount-1)) - 1
		entryCount := includedCount
		for _, s := range spans {
			first, last := ix.getRows(s)
			entryCount += int(last - first)
		}
		if entryCount <= entriesPerBox*includedCount {
			return
		}
	}
}

// getRows returns the rows that list s, before wrapping.
func (ix *Index) getRows(s span) (first, last int32) {
	first = s.top >> (ix.shift & 31)
	return first, min(s.bottom>>(ix.shift&31), first+ix.wrap)
}

// fillRows lists each box in its rows, in order of left edge and then of ID.
// keys has two elements for each included box.
func (ix *Index) fillRows(spans []span, extent span, keys []uint64) {
	// Counts are stored two elements ahead, so that filling converts them to starts.
	starts, entries, wrap, classCount := ix.starts, ix.entries, ix.wrap, ix.classCount
	count := 0
	for id, s := range spans {
		if class := int32(ix.classes[id]); class != Excluded {
			keys[count] = uint64(s.left-extent.left)<<32 | uint64(id)
			count++
			for row, last := ix.getRows(s); row <= last; row++ {
				starts[row&wrap*classCount+class+2]++
			}
		}
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, key := range Sort(keys[:count], keys[count:], bits.Len32(uint32(extent.right-extent.left)|1)) {
		id := int32(key)
		s, class := spans[id], int32(ix.classes[id])
		for row, last := ix.getRows(s); row <= last; row++ {
			next := &starts[row&wrap*classCount+class+1]
			entries[*next] = entry{span: s, id: id}
			*next++
		}
	}
	ix.starts = starts[:len(starts)-1]
}

func (ix *Index) getList(row, class int32) []entry {
	list := row*ix.classCount + class
	return ix.entries[ix.starts[list]:ix.starts[list+1]]
}
