package tilemap

import (
	"cmp"
	"image"
	"maps"
	"math/bits"
	"slices"
	"sort"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
)

const (
	// blockShift makes a block 32 by 32 pages, which is 512 by 512 cells.
	blockShift = 5
	// A block with at most maxSparseTiles, in under one cell of every sparseRatio,
	// has no grid: its tiles cost less as quads than its area does as pixels.
	maxSparseTiles = 1024
	sparseRatio    = 16
)

// A block is a square of an orthogonal layer whose tiles all fit their cells.
// One grid draws the part of it that had tiles in the file.
type block struct {
	position image.Point // its first page, shifted by blockShift
	cells    image.Rectangle
	grid     *draw.Grid
	pages    []*page // only while loading
}

func getBlockPosition(page image.Point) image.Point {
	return image.Pt(page.X>>blockShift, page.Y>>blockShift)
}

func (m *Map) loadGrids() error {
	capacity := 2 * tiled.MaxCells
	for _, l := range m.layers {
		if l.irregularCount > 0 {
			continue
		}
		for _, b := range l.gatherBlocks() {
			area := b.cells.Dx() * b.cells.Dy()
			if tiles := b.countTiles(); tiles <= maxSparseTiles && tiles*sparseRatio < area || area > capacity {
				continue
			}
			capacity -= area
			if err := m.loadGrid(l, b); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Layer) gatherBlocks() []*block {
	found := map[image.Point]*block{}
	for _, p := range l.list {
		at := getBlockPosition(p.position)
		if found[at] == nil {
			found[at] = &block{position: at}
		}
		b := found[at]
		b.cells, b.pages = b.cells.Union(p.getSlots()), append(b.pages, p)
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *block) int { return cmp.Compare(getPageKey(a.position), getPageKey(b.position)) })
}

func (b *block) countTiles() (n int) {
	for _, p := range b.pages {
		for _, row := range p.filled {
			n += bits.OnesCount16(row)
		}
	}
	return n
}

func (m *Map) loadGrid(l *Layer, b *block) (err error) {
	if m.gridTileset == nil {
		// A tileset keeps one entry for an empty cell, and the map another.
		if len(m.tiles) > draw.MaxTiles {
			return nil
		}
		if m.gridTileset, err = m.store.NewTileset(len(m.tiles), m.TileWidth, m.TileHeight); err != nil {
			return err
		}
		for i := range m.tiles {
			if t := &m.tiles[i]; t.inUse {
				m.setFrame(t, t.currentFrame)
			}
		}
	}
	if b.grid, err = m.store.NewGrid(m.gridTileset, b.cells.Dx(), b.cells.Dy()); err != nil {
		return err
	}
	for _, p := range b.pages {
		p.block = b
		for y := range p.cells {
			for x, c := range &p.cells[y] {
				if c != 0 {
					m.setGridCell(b, p.getSlots().Min.Add(image.Pt(x, y)), c)
				}
			}
		}
	}
	l.blocks, l.blocklessPageCount, b.pages = append(l.blocks, b), l.blocklessPageCount-len(b.pages), nil
	return nil
}

func (m *Map) setGridCell(b *block, slot image.Point, c cell) {
	var shown draw.Cell
	if c != 0 {
		// The flags are in the opposite order: horizontal is the highest bit.
		shown = draw.CellOf(int(c.getIndex()), draw.Flip(bits.Reverse32(uint32(c))&7))
	}
	b.grid.Set(slot.X-b.cells.Min.X, slot.Y-b.cells.Min.Y, shown)
}

// getBlocksFrom returns the blocks that are at or after at.
func (l *Layer) getBlocksFrom(at image.Point) []*block {
	return l.blocks[sort.Search(len(l.blocks), func(i int) bool { return getPageKey(l.blocks[i].position) >= getPageKey(at) }):]
}

// findBlock returns the block whose grid covers a page, or nil.
func (l *Layer) findBlock(page image.Point) *block {
	if rest := l.getBlocksFrom(getBlockPosition(page)); len(rest) > 0 && page.Mul(pageSide).In(rest[0].cells) {
		return rest[0]
	}
	return nil
}

// iterateBlocks yields the blocks that overlap slots.
func (l *Layer) iterateBlocks(slots image.Rectangle) func(func(*block) bool) {
	return func(yield func(*block) bool) {
		for _, b := range l.getBlocksFrom(getBlockPosition(getPagePosition(slots.Min))) {
			if b.position.Y > getBlockPosition(getPagePosition(slots.Max)).Y || b.cells.Overlaps(slots) && !yield(b) {
				return
			}
		}
	}
}

// Costs on a software rasterizer, in nanoseconds. A GPU is fast with either
// method, so these decide the choice.
const (
	gridPixelCost = 7 // for each pixel that a grid covers, however empty
	quadPixelCost = 4
	quadCost      = 1200
)

// quadBudgetDivisor limits the quads that a frame may use for tiles that a grid
// could draw, to 1/quadBudgetDivisor of the list's capacity.
const quadBudgetDivisor = 8

// reserveQuads reports whether the tiles in slots are faster to draw as quads
// than as a grid, and fit in quadBudget. If so, it subtracts them from the
// budget.
func (m *Map) reserveQuads(d *draw.List, l *Layer, slots image.Rectangle) bool {
	cells := 0
	for b := range l.iterateBlocks(slots) {
		visible := b.cells.Intersect(slots)
		cells += visible.Dx() * visible.Dy()
	}
	scale := d.PixelScale()
	pixels := m.CellSize().X * m.CellSize().Y * scale * scale
	maxTileCount := min(float32(cells)*pixels*gridPixelCost/(quadCost+float32(pixels*quadPixelCost)), float32(m.quadBudget))
	tiles := 0
	for band := range l.iterateBands(slots, false) {
		first, end := band[0].getRowRange(slots)
		for _, p := range band {
			for row := first; row < end; row++ {
				tiles += bits.OnesCount16(p.filled[row&(pageSide-1)] & p.getColumnMask(slots))
			}
			if !(float32(tiles) <= maxTileCount) {
				return false
			}
		}
	}
	m.quadBudget -= tiles
	return true
}
