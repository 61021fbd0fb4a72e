package tilemap

import (
	"image"
	"math/bits"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Draw queues the visible part of every visible layer, with tile animations
// evaluated at the given time in seconds. It does not draw the background
// color, and restores the list's state.
//
// Each layer goes on the list's layer numbered by its ActorLayer. Draw the map
// before the actors, so that they cover the map's layers of their own number.
func (m *Map) Draw(d *draw.List, seconds float64) {
	if m.freed {
		return
	}
	m.animateTiles(seconds)
	m.quadBudget = d.Capacity() / quadBudgetDivisor
	state := d.State()
	defer d.Restore(state)
	for _, l := range m.layers {
		if l.drawnOpacity = min(l.fade, 1); l.hidden {
			l.drawnOpacity = 0
		} else if l.parent != nil {
			l.drawnOpacity *= l.parent.drawnOpacity
		}
		color := l.Tint.Fade(l.Opacity * l.drawnOpacity)
		if color.A == 0 || l.Kind == tiled.GroupLayer {
			continue
		}
		d.Restore(state)
		d.SetLayer(l.ActorLayer)
		if l.Parallax != geom.V(1, 1) && !m.config.NoParallax {
			d.Parallax(l.Parallax, m.ParallaxOrigin)
		}
		switch l.Blend {
		case "add":
			d.SetBlend(draw.Additive)
		case "multiply":
			d.SetBlend(draw.Multiply)
		}
		switch l.Kind {
		case tiled.TileLayer:
			m.drawCells(d, l, color)
		case tiled.ObjectLayer:
			m.drawSprites(d, l, color)
		case tiled.ImageLayer:
			l.drawImageLayer(d, color)
		}
	}
}

func (m *Map) drawCells(d *draw.List, l *Layer, color geom.Color) {
	slots := m.getOverlappingSlots(translateRect(d.Visible(), l.Offset.Neg()), l.tileBounds)
	// If one tile extends past its cell, the draw order of all tiles matters.
	gridded := l.irregularCount == 0 && l.blocks != nil && !m.reserveQuads(d, l, slots)
	if gridded {
		for b := range l.iterateBlocks(slots) {
			d.Grid(b.grid, m.GetCellOrigin(b.cells.Min.X, b.cells.Min.Y).Add(l.Offset), color)
		}
		if l.blocklessPageCount == 0 {
			return
		}
	}
	for band := range l.iterateBands(slots, m.BottomToTop) {
		first, end := band[0].getRowRange(slots)
		for i := range end - first {
			row := first + i
			if m.BottomToTop {
				row = end - 1 - i
			}
			for j, p := range band {
				if m.RightToLeft {
					p = band[len(band)-1-j]
				}
				if !gridded || p.block == nil {
					m.drawRow(d, p, row, slots, l.Offset, color)
				}
			}
		}
	}
}

// drawRow draws the part of one row of a page that is within slots.
func (m *Map) drawRow(d *draw.List, p *page, row int, slots image.Rectangle, offset geom.Vec2, color geom.Color) {
	cells := &p.cells[row&(pageSide-1)]
	for remaining := p.filled[row&(pageSide-1)] & p.getColumnMask(slots); remaining != 0; {
		i := bits.TrailingZeros16(remaining)
		if m.RightToLeft {
			i = bits.Len16(remaining) - 1
		}
		remaining &^= 1 << i
		c := cells[i]
		t := &m.tiles[c.getIndex()]
		at := &t.vertices
		if c.getFlags() != 0 {
			flipped := getQuadVertices(t.currentFrame, m.FitCell(t.currentFrame, t.Tile, c.getFlags()))
			at = &flipped
		}
		// The offset, which may be fractional, is added last, so that neighbors round
		// their shared edge identically.
		origin := m.GetCellOrigin(m.convertSlotToCell(p.position.X*pageSide+i, row))
		d.Quad(t.image, origin.Add(at[0]).Add(offset), origin.Add(at[1]).Add(offset), origin.Add(at[2]).Add(offset), color)
	}
}
