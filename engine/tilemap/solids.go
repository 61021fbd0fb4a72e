package tilemap

import (
	"cmp"
	"image"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// layerSolids is the part of a [Layer] that collides.
type layerSolids struct {
	collision      collisionProperties
	solidCellCount int
	solidBounds    geom.Rect // bounds of every piece that it has held, relative to the cell's origin
}

// A fixture is a piece of an object, in world coordinates.
type fixture struct {
	piece
	cell terrain.Cell
	gid  tiled.GID
}

func (m *Map) loadCollision() error {
	m.terrain.m = m
	if m.config.NoCollision {
		return nil
	}
	b := &builder{Map: m, convex: map[*tiled.Object][][]geom.Vec2{}}
	polygon, n := m.GetCellPolygon()
	b.addConvex(polygon[:n], tiled.Identity(), collisionProperties{})
	if m.terrain.wholeCell = b.takePieces(); b.err != nil {
		return b.err
	}
	for _, p := range m.terrain.wholeCell {
		m.terrain.pieceBounds = uniteRects(m.terrain.pieceBounds, p.box)
	}
	ofTileset := map[*tiled.Tileset]collisionProperties{}
	for _, set := range m.Tilesets {
		ofTileset[set.Tileset] = b.readCollisionProperties(set.Properties)
	}
	for i := 1; i < len(m.tiles); i++ {
		t := &m.tiles[i]
		t.collision = b.readCollisionProperties(t.Properties).inheritFrom(ofTileset[t.Tileset])
		b.loadTile(t)
	}
	for _, l := range m.layers {
		b.loadLayer(l)
	}
	boxes := make([]geom.Rect, len(m.terrain.fixtures))
	for i := range boxes {
		boxes[i] = m.terrain.fixtures[i].box
	}
	m.terrain.tree = newBoxTree(boxes)
	return b.err
}

// loadTile precomputes a tile's shapes for each combination of flags, so that
// changing a cell does not allocate.
func (b *builder) loadTile(t *tile) {
	if len(t.Shapes) == 0 {
		return
	}
	t.solids = make([][]piece, 16)
	for i := range t.solids {
		if flags := tiled.GID(i) * tiled.Rotate120; flags&tiled.Rotate120 != 0 && b.Orientation != tiled.Hexagonal {
			t.solids[i] = t.solids[i-1]
		} else {
			b.addShapes(t.Tile, b.FitCell(t.Tile, t.Tile, flags), t.collision)
			t.solids[i] = b.takePieces()
		}
		for _, p := range t.solids[i] {
			b.terrain.pieceBounds = uniteRects(b.terrain.pieceBounds, p.box)
		}
	}
}

// addShapes adds a tile's collision shapes, transformed by to.
func (b *builder) addShapes(t *tiled.Tile, to tiled.Transform, enclosing collisionProperties) {
	for _, shape := range t.Shapes {
		if b.err == nil && enclosing.solid != off {
			b.addObject(shape, shape.Transform.Compose(to), b.readCollisionProperties(shape.Properties).inheritFrom(enclosing))
		}
	}
}

func (b *builder) loadLayer(l *Layer) {
	if l.collision = b.readCollisionProperties(l.Properties); l.parent != nil {
		l.collision = l.collision.inheritFrom(l.parent.collision)
	}
	// A layer with parallax is not drawn at the position of its shapes.
	if l.Kind != tiled.GroupLayer && l.Parallax != geom.V(1, 1) {
		l.collision.solid = cmp.Or(l.collision.solid, off)
	}
	if l.collision.solid == off || b.err != nil {
		return
	}
	if l.Kind == tiled.TileLayer {
		b.terrain.layers = append(b.terrain.layers, l)
	}
	for _, p := range l.list {
		for y := range p.cells {
			for x, c := range &p.cells[y] {
				if c != 0 {
					b.markSolid(l, p, image.Pt(x, y))
				}
			}
		}
	}
	for _, o := range l.Objects {
		if !b.isOmitted(o) {
			b.loadObject(l, o)
		}
	}
}

func (b *builder) loadObject(l *Layer, o *tiled.Object) {
	t := b.readCollisionProperties(o.Properties)
	if o.Tile != nil {
		t = t.inheritFrom(b.tiles[b.indexes[o.GID.WithoutFlags()]].collision)
	}
	switch t = t.inheritFrom(l.collision); {
	case o.Tile != nil && len(o.Tile.Shapes) > 0:
		b.addShapes(o.Tile, b.fitObject(o, o.Tile), t)
	case t.solid != on:
	case o.Tile != nil:
		b.addConvex(makeBoxPolygon(o.Tile.Size()), b.fitObject(o, o.Tile), t)
	default:
		b.addObject(o, o.Transform, t)
	}
	for _, p := range b.takePieces() {
		b.terrain.fixtures = append(b.terrain.fixtures, fixture{p, terrain.Cell{Layer: int32(l.Index), X: int32(o.ID)}, o.GID})
	}
}

// getPieces returns a cell's collision pieces, relative to the cell's origin.
func (m *Map) getPieces(l *Layer, c cell) []piece {
	t := &m.tiles[c.getIndex()]
	switch {
	case c == 0 || l.collision.solid == off:
	case t.solids != nil:
		return t.solids[c.getFlags()/tiled.Rotate120]
	case cmp.Or(t.collision.solid, l.collision.solid) == on:
		return m.terrain.wholeCell
	}
	return nil
}

// markSolid records whether a cell collides. Call it after storing the cell's
// tile.
func (m *Map) markSolid(l *Layer, p *page, slot image.Point) {
	pieces := m.getPieces(l, *p.getCell(slot))
	l.solidCellCount += setBit(&p.solid, slot, len(pieces) > 0)
	for i := range pieces {
		if box := pieces[i].box; l.solidBounds.Clamp(box.Min()) != box.Min() || l.solidBounds.Clamp(box.Max()) != box.Max() {
			l.solidBounds = uniteRects(l.solidBounds, box)
		}
	}
}
