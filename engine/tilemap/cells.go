package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The errors from [Map.SetTile].
var (
	ErrNoLayer        = errors.New("that is not a tile layer of this map")
	ErrNoCell         = errors.New("that cell is outside the layer")
	ErrNoTile         = errors.New("no tileset of this map has a tile with that number")
	ErrTooManyChanges = fmt.Errorf("%w: too many cells differ from the map's file; raise engine.tile_changes in akgl.yaml and run go generate", limit.ErrReached)
)

// maxPages bounds the memory of a sparse map.
const maxPages = 2 * tiled.MaxCells / (pageSide * pageSide)

// tileLayer is the part of a [Layer] that holds cells.
type tileLayer struct {
	pageList
	changedCount       int       // cells that differ from the file
	tileBounds         geom.Rect // bounds of every tile that it has held, relative to the cell's origin
	irregularCount     int       // cells that a grid cannot draw
	blocks             []*block  // in the order of pages
	blocklessPageCount int       // pages that are in no block
}

// loadCells fills a tile layer, and adds its pages to total.
func (m *Map) loadCells(l *Layer, total *int) error {
	found := map[image.Point]*page{}
	var recent [256]struct {
		gid  tiled.GID
		cell cell
	}
	var p *page
	for i := range l.Chunks {
		chunk := &l.Chunks[i]
		gids := chunk.GIDs
		for y := chunk.Cells.Min.Y; len(gids) > 0; y, gids = y+1, gids[chunk.Cells.Dx():] {
			for dx, gid := range gids[:chunk.Cells.Dx()] {
				if gid == 0 {
					continue
				}
				cached := &recent[uint8(gid^gid>>24)]
				if cached.gid != gid {
					cached.gid = gid
					cached.cell, _ = m.resolveCell(gid) // The parser has checked it.
					m.extendTileBounds(l, cached.cell)
				}
				slot := m.convertCellToSlot(chunk.Cells.Min.X+dx, y)
				if at := getPagePosition(slot); p == nil || p.position != at {
					if p = found[at]; p == nil {
						if *total++; *total > maxPages {
							return fmt.Errorf("%w: the map's tiles occupy more than %d pages of %d by %[3]d cells; split it", assetfs.ErrTooLarge, maxPages, pageSide)
						}
						p = &page{position: at}
						found[at] = p
					}
				}
				if n := len(p.chunks); n == 0 || p.chunks[n-1] != chunk {
					p.chunks = append(p.chunks, chunk)
				}
				m.storeCell(l, p, slot, cached.cell)
			}
		}
	}
	l.list = slices.SortedFunc(maps.Values(found), func(a, b *page) int { return cmp.Compare(getPageKey(a.position), getPageKey(b.position)) })
	for _, p := range l.list {
		l.keys = append(l.keys, getPageKey(p.position))
	}
	l.blocklessPageCount = len(l.list)
	return nil
}

// reservePages preallocates the pages that changed cells can need.
func (m *Map) reservePages() {
	total := 0
	for _, l := range m.layers {
		if l.Kind != tiled.TileLayer {
			continue
		}
		capacity := m.config.Changes
		if !m.Infinite {
			// A square this size holds the layer's slots in any orientation.
			side := (l.Cells.Dx()+2*l.Cells.Dy())/pageSide + 2
			capacity = min(capacity, side*side)
		}
		l.list, l.keys = slices.Grow(l.list, capacity), slices.Grow(l.keys, capacity)
		total = min(total+capacity, m.config.Changes)
	}
	freePages := make([]page, total)
	for i := range freePages {
		m.freePages = append(m.freePages, &freePages[i])
	}
}

func uniteRects(a, b geom.Rect) geom.Rect {
	if a == (geom.Rect{}) {
		return b
	}
	return tiled.Identity().BoundPoints(a.Min(), a.Max(), b.Min(), b.Max())
}

// extendTileBounds grows the layer's tileBounds to include c. Every frame of an
// animation is drawn at the size of the animated tile.
func (m *Map) extendTileBounds(l *Layer, c cell) {
	t := m.tiles[c.getIndex()].Tile
	l.tileBounds = uniteRects(l.tileBounds, m.FitCell(t, t, c.getFlags()).BoundBox(t.Size()))
	for _, frame := range t.Frames {
		if frame.Tile.Size() != t.Size() {
			l.tileBounds = uniteRects(l.tileBounds, m.FitCell(frame.Tile, t, c.getFlags()).BoundBox(frame.Tile.Size()))
		}
	}
}

// countIrregular returns 1 if a grid cannot draw c, and otherwise 0.
func (m *Map) countIrregular(c cell) int {
	if c == 0 || m.tiles[c.getIndex()].regular && (c.getFlags()&tiled.FlipD == 0 || m.TileWidth == m.TileHeight) {
		return 0
	}
	return 1
}

// setBit returns the change in the number of set bits.
func setBit(rows *[pageSide]uint16, slot image.Point, set bool) (change int) {
	row, bit := &rows[slot.Y&(pageSide-1)], uint16(1)<<(slot.X&(pageSide-1))
	if set == (*row&bit != 0) {
		return 0
	}
	if *row ^= bit; set {
		return 1
	}
	return -1
}

// storeCell stores a cell in its page.
func (m *Map) storeCell(l *Layer, p *page, slot image.Point, c cell) {
	at := p.getCell(slot)
	l.irregularCount += m.countIrregular(c) - m.countIrregular(*at)
	*at = c
	setBit(&p.filled, slot, c != 0)
}

// getLoadedGID returns the GID that the map's file has in one of the page's
// cells.
func (p *page) getLoadedGID(x, y int) tiled.GID {
	for _, chunk := range slices.Backward(p.chunks) {
		if r := chunk.Cells; image.Pt(x, y).In(r) {
			if gid := chunk.GIDs[(y-r.Min.Y)*r.Dx()+x-r.Min.X]; gid != 0 {
				return gid
			}
		}
	}
	return 0
}

// locateCell returns a cell's slot, and its page if it has one.
func (m *Map) locateCell(l *Layer, x, y int) (image.Point, *page, error) {
	if l == nil || l.Kind != tiled.TileLayer || l.Index >= len(m.layers) || m.layers[l.Index] != l {
		return image.Point{}, nil, ErrNoLayer
	}
	cells := l.Cells
	if m.Infinite {
		cells = image.Rect(-tiled.MaxCoordinate, -tiled.MaxCoordinate, tiled.MaxCoordinate, tiled.MaxCoordinate)
	}
	if !image.Pt(x, y).In(cells) {
		return image.Point{}, nil, ErrNoCell
	}
	slot := m.convertCellToSlot(x, y)
	return slot, l.findPage(getPagePosition(slot)), nil
}

// Tile returns the tile in a cell, with its flags. It is zero if the cell is
// empty or outside the layer, or if l is not a tile layer of this map.
func (m *Map) Tile(l *Layer, x, y int) tiled.GID {
	if slot, p, _ := m.locateCell(l, x, y); p != nil {
		return m.getGID(*p.getCell(slot))
	}
	return 0
}

// LoadedTile is like [Map.Tile] for the cell as the file has it.
func (m *Map) LoadedTile(l *Layer, x, y int) tiled.GID {
	if _, p, _ := m.locateCell(l, x, y); p != nil {
		return p.getLoadedGID(x, y)
	}
	return 0
}

// TileInfo returns the class, properties and shapes of a tile, whatever its
// flags, or nil if the map has no such tile.
func (m *Map) TileInfo(gid tiled.GID) *tiled.Tile { return m.Map.Tile(gid) }

// SetTile sets a cell's tile, or empties the cell if gid is zero. Drawing
// and collision follow at once. In an infinite map the cell may be anywhere.
// It changes nothing if it returns [ErrNoLayer], [ErrNoCell], [ErrNoTile] or
// [ErrTooManyChanges]. Setting a cell to its [Map.LoadedTile] always succeeds.
func (m *Map) SetTile(l *Layer, x, y int, gid tiled.GID) error {
	slot, p, err := m.locateCell(l, x, y)
	if err != nil {
		return err
	}
	c, ok := m.resolveCell(gid)
	switch {
	case !ok:
		return ErrNoTile
	case p == nil && c == 0:
		return nil
	case p == nil && len(m.freePages) == 0:
		return ErrTooManyChanges
	case p == nil:
		p = m.addPage(l, getPagePosition(slot))
	}
	loaded, change := p.getLoadedGID(x, y), 0
	if m.getGID(*p.getCell(slot)) == loaded {
		change++
	}
	if m.getGID(c) == loaded {
		change--
	}
	p.changedCount, l.changedCount = p.changedCount+change, l.changedCount+change
	if m.storeCell(l, p, slot, c); c != 0 {
		m.extendTileBounds(l, c)
	}
	m.markSolid(l, p, slot)
	m.logChange(l, x, y)
	if p.block != nil {
		m.setGridCell(p.block, slot, c)
	}
	if p.changedCount == 0 && p.chunks == nil {
		m.removePage(l, p)
	}
	return nil
}

func (m *Map) addPage(l *Layer, at image.Point) *page {
	p := m.freePages[len(m.freePages)-1]
	m.freePages = m.freePages[:len(m.freePages)-1]
	if p.position, p.block = at, l.findBlock(at); p.block == nil {
		l.blocklessPageCount++
	}
	l.insertPage(p)
	m.terrain.boundsKnown = false
	return p
}

func (m *Map) removePage(l *Layer, p *page) {
	if p.block == nil {
		l.blocklessPageCount--
	}
	l.deletePage(p)
	m.terrain.boundsKnown = false
	m.freePages = append(m.freePages, p)
}

// Reset restores every cell to its value in the file. It is O(1) for a layer
// that has no changes.
func (m *Map) Reset() {
	for _, l := range m.layers {
		// Iterating backward is safe when SetTile removes a page.
		for i := len(l.list) - 1; l.changedCount > 0; i-- {
			p := l.list[i]
			for n := 0; p.changedCount > 0; n++ {
				x, y := m.convertSlotToCell(p.position.X*pageSide+n%pageSide, p.position.Y*pageSide+n/pageSide)
				if loaded := p.getLoadedGID(x, y); m.getGID(p.cells[n/pageSide][n%pageSide]) != loaded {
					_ = m.SetTile(l, x, y, loaded) // It cannot fail.
				}
			}
		}
	}
}
