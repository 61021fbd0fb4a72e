package tilemap

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Terrain returns what bodies collide with: tiles' collision shapes, and the
// tiles and objects that a property makes solid. It follows [Map.SetTile].
//
// A solid's Cell has its layer's Index. For an object, X is the object's ID and
// Y is zero. Tile is a GID with its flags, or zero for a plain shape.
func (m *Map) Terrain() terrain.Terrain { return &m.terrain }

// mapTerrain implements [terrain.Terrain] for a Map.
type mapTerrain struct {
	m           *Map
	layers      []*Layer  // the tile layers that can collide
	wholeCell   []piece   // for a solid tile that has no shapes
	pieceBounds geom.Rect // bounds of the pieces of every tile, relative to the cell's origin
	fixtures    []fixture
	tree        boxTree // of the fixtures

	bounds      geom.Rect
	boundsKnown bool // no page has been added or removed since bounds was computed
	solid       terrain.Solid
}

// Bounds depends on which pages exist, which follows from the cells alone and
// not from the order in which they changed.
func (g *mapTerrain) Bounds() geom.Rect {
	if g.boundsKnown {
		return g.bounds
	}
	g.bounds, g.boundsKnown = geom.Rect{}, true
	if len(g.tree) > 0 {
		g.bounds = geom.Span(g.tree[0].lo, g.tree[0].hi)
	}
	for _, l := range g.layers {
		var slots image.Rectangle
		for _, p := range l.list {
			slots = slots.Union(p.getSlots())
		}
		if slots.Empty() {
			continue
		}
		for i := range 4 {
			origin := g.m.GetCellOrigin(g.m.convertSlotToCell(slots.Min.X-1+i&1*(slots.Dx()+1), slots.Min.Y+i>>1*slots.Dy()))
			g.bounds = uniteRects(g.bounds, translateRect(g.pieceBounds, origin.Add(l.Offset)))
		}
	}
	return g.bounds
}

func translateRect(r geom.Rect, offset geom.Vec2) geom.Rect {
	return geom.R(r.X+offset.X, r.Y+offset.Y, r.W, r.H)
}

// Solids visits the tile layers row by row, and then the objects.
func (g *mapTerrain) Solids(area geom.Rect, mask uint32, visit func(*terrain.Solid)) {
	for _, l := range g.layers {
		if l.solidCellCount == 0 {
			continue
		}
		slots := g.m.getOverlappingSlots(translateRect(area, l.Offset.Neg()), l.solidBounds)
		for band := range l.iterateBands(slots, false) {
			for row, end := band[0].getRowRange(slots); row < end; row++ {
				for _, p := range band {
					for remaining := p.solid[row&(pageSide-1)] & p.getColumnMask(slots); remaining != 0; remaining &= remaining - 1 {
						g.visitCell(l, p, image.Pt(p.position.X*pageSide+bits.TrailingZeros16(remaining), row), area, mask, visit)
					}
				}
			}
		}
	}
	g.tree.queryBoxes(area, func(i int32) {
		if f := &g.fixtures[i]; g.fillSolid(&f.piece, f.collisionProperties, geom.Vec2{}, f.cell, f.gid).Layers&mask != 0 {
			visit(&g.solid)
		}
	})
}

func (g *mapTerrain) visitCell(l *Layer, p *page, slot image.Point, area geom.Rect, mask uint32, visit func(*terrain.Solid)) {
	c := *p.getCell(slot)
	x, y := g.m.convertSlotToCell(slot.X, slot.Y)
	origin := g.m.GetCellOrigin(x, y).Add(l.Offset)
	pieces := g.m.getPieces(l, c)
	for i := range pieces {
		// Skipping pieces that do not touch area makes the result independent of how
		// far solidBounds has grown.
		box := translateRect(pieces[i].box, origin)
		if box.X > area.X+area.W || area.X > box.X+box.W || box.Y > area.Y+area.H || area.Y > box.Y+box.H {
			continue
		}
		t := pieces[i].inheritFrom(g.m.tiles[c.getIndex()].collision).inheritFrom(l.collision)
		if g.fillSolid(&pieces[i], t, origin, terrain.Cell{Layer: int32(l.Index), X: int32(x), Y: int32(y)}, g.m.getGID(c)).Layers&mask != 0 {
			visit(&g.solid)
		}
	}
}

// fillSolid fills the one Solid that is passed to every call of visit.
func (g *mapTerrain) fillSolid(p *piece, t collisionProperties, offset geom.Vec2, at terrain.Cell, gid tiled.GID) *terrain.Solid {
	g.solid = terrain.Solid{
		Shape: &p.shape, Pos: p.pos.Add(offset), Bounds: translateRect(p.box, offset), Cell: at, Tile: uint32(gid),
		Layers: cmp.Or(t.layers, 1), Full: p.full, OneWay: t.oneWay == on, Sensor: t.sensor == on,
	}
	return &g.solid
}
