package tilemap

import (
	"image"
	"slices"
	"sort"

	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A layer stores its cells by slot: a cell's screen row, and its index along
// that row. In every orientation, the draw order is therefore row by row, and a
// world rectangle corresponds to a rectangle of slots.

func (m *Map) convertCellToSlot(x, y int) image.Point {
	switch {
	case m.Orientation == tiled.Isometric:
		return image.Pt((x-y)>>1, x+y)
	case m.StaggerX && m.StaggerEven:
		return image.Pt(x>>1, 2*y+1-x&1)
	case m.StaggerX:
		return image.Pt(x>>1, 2*y+x&1)
	}
	return image.Pt(x, y)
}

func (m *Map) convertSlotToCell(column, row int) (x, y int) {
	switch {
	case m.Orientation == tiled.Isometric:
		return column + (row+1)>>1, row>>1 - column
	case m.StaggerX && m.StaggerEven:
		return 2*column + 1 - row&1, row >> 1
	case m.StaggerX:
		return 2*column + row&1, row >> 1
	}
	return column, row
}

// getOverlappingSlots returns slots that include every cell whose tile can
// touch area, given that all tiles lie within tileBounds, relative to the
// cell's origin.
func (m *Map) getOverlappingSlots(area, tileBounds geom.Rect) image.Rectangle {
	toCenter := m.Grid.CellCenter(0, 0).Sub(m.GetCellOrigin(0, 0))
	lo, hi := area.Min().Sub(tileBounds.Max()).Add(toCenter), area.Max().Sub(tileBounds.Min()).Add(toCenter)
	if m.Orientation == tiled.Orthogonal {
		var slots image.Rectangle
		slots.Min.X, slots.Min.Y = m.Grid.CellAt(lo)
		slots.Max.X, slots.Max.Y = m.Grid.CellAt(hi)
		return image.Rectangle{slots.Min, slots.Max.Add(image.Pt(1, 1))}
	}
	var slots image.Rectangle
	far := m.CellSize().Scale(tiled.MaxCoordinate) // CellAt clamps each axis separately, which would distort the rectangle.
	within := geom.Span(far.Neg(), far)
	for _, p := range [4]geom.Vec2{lo, geom.V(hi.X, lo.Y), hi, geom.V(lo.X, hi.Y)} {
		slot := m.convertCellToSlot(m.Grid.CellAt(within.Clamp(p)))
		slots = slots.Union(image.Rectangle{slot.Sub(image.Pt(1, 1)), slot.Add(image.Pt(2, 2))})
	}
	return slots
}

const (
	pageShift = 4
	pageSide  = 1 << pageShift
)

// A page is a square of slots. A layer has one only where it has tiles.
type page struct {
	position image.Point // its first slot, divided by pageSide
	cells    [pageSide][pageSide]cell
	// filled has a bit for each cell that is not empty, and solid for each
	// that collides.
	filled, solid [pageSide]uint16
	changedCount  int            // cells that differ from the file
	chunks        []*tiled.Chunk // that have tiles here; nil in a free page
	block         *block         // whose grid draws it, or nil
}

func getPagePosition(slot image.Point) image.Point {
	return image.Pt(slot.X>>pageShift, slot.Y>>pageShift)
}

func (p *page) getSlots() image.Rectangle {
	return image.Rectangle{p.position.Mul(pageSide), p.position.Add(image.Pt(1, 1)).Mul(pageSide)}
}

func (p *page) getCell(slot image.Point) *cell {
	return &p.cells[slot.Y&(pageSide-1)][slot.X&(pageSide-1)]
}

// getRowRange returns the page's rows that are within slots.
func (p *page) getRowRange(slots image.Rectangle) (first, end int) {
	return max(p.position.Y*pageSide, slots.Min.Y), min((p.position.Y+1)*pageSide, slots.Max.Y)
}

// getColumnMask returns a bit for each of the page's columns that is within slots.
func (p *page) getColumnMask(slots image.Rectangle) uint16 {
	first := p.position.X * pageSide
	return uint16(1<<min(slots.Max.X-first, pageSide) - 1<<max(slots.Min.X-first, 0))
}

// pageList is a layer's pages, in order of row and then column.
type pageList struct {
	list []*page
	keys []int64 // of each page, so that a search does not follow pointers
}

func getPageKey(at image.Point) int64 { return int64(at.Y)<<32 + int64(at.X) }

// searchPages returns the index of the first page that is at or after at.
func (ps *pageList) searchPages(at image.Point) int {
	key := getPageKey(at)
	return sort.Search(len(ps.keys), func(i int) bool { return ps.keys[i] >= key })
}

func (ps *pageList) findPage(at image.Point) *page {
	if i := ps.searchPages(at); i < len(ps.list) && ps.keys[i] == getPageKey(at) {
		return ps.list[i]
	}
	return nil
}

// insertPage does not allocate if the slices have free capacity.
func (ps *pageList) insertPage(p *page) {
	i := ps.searchPages(p.position)
	ps.list, ps.keys = slices.Insert(ps.list, i, p), slices.Insert(ps.keys, i, getPageKey(p.position))
}

func (ps *pageList) deletePage(p *page) {
	i := ps.searchPages(p.position)
	ps.list, ps.keys = slices.Delete(ps.list, i, i+1), slices.Delete(ps.keys, i, i+1)
}

// iterateBands yields the pages that overlap slots, one row of pages at a time.
func (ps *pageList) iterateBands(slots image.Rectangle, upwards bool) func(func([]*page) bool) {
	return func(yield func([]*page) bool) {
		if slots.Empty() {
			return
		}
		lo, hi := getPagePosition(slots.Min), getPagePosition(slots.Max.Sub(image.Pt(1, 1)))
		for lo.Y <= hi.Y {
			i := ps.searchPages(lo)
			if upwards {
				i = ps.searchPages(hi.Add(image.Pt(1, 0))) - 1
			}
			if i < 0 || i == len(ps.list) {
				return
			}
			row := ps.list[i].position.Y
			if row < lo.Y || row > hi.Y {
				return
			}
			if upwards || row > lo.Y {
				i = ps.searchPages(image.Pt(lo.X, row))
			}
			end, last := i, getPageKey(image.Pt(hi.X, row))
			for end < len(ps.keys) && ps.keys[end] <= last {
				end++
			}
			if i < end && !yield(ps.list[i:end]) {
				return
			}
			if upwards {
				hi.Y = row - 1
			} else {
				lo.Y = row + 1
			}
		}
	}
}
