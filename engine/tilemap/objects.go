package tilemap

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A sprite is a tile object that the map itself draws.
type sprite struct {
	*tiled.Object
	tile     *tile
	vertices quadVertices // in world coordinates, for a frame of the tile's own size
}

func (m *Map) isOmitted(o *tiled.Object) bool { return m.config.Omit != nil && m.config.Omit(o) }

// fitObject returns the transform from the pixels of a tile object's frame to
// the world.
func (m *Map) fitObject(o *tiled.Object, frame *tiled.Tile) tiled.Transform {
	return m.FitBox(frame, o.GID, o.Size).Compose(o.Transform)
}

func (m *Map) loadObjects(l *Layer) {
	for _, o := range l.Objects {
		if o.Name != "" && m.objects[o.Name] == nil {
			m.objects[o.Name] = o
		}
		if o.Tile != nil && o.Visible && !m.isOmitted(o) {
			c, _ := m.resolveCell(o.GID) // The parser has checked it.
			l.sprites = append(l.sprites, sprite{o, &m.tiles[c.getIndex()], getQuadVertices(o.Tile, m.fitObject(o, o.Tile))})
		}
	}
	if l.TopDown {
		slices.SortStableFunc(l.sprites, func(a, b sprite) int { return cmp.Compare(a.Stored.Y, b.Stored.Y) })
	}
	boxes := make([]geom.Rect, len(l.sprites))
	for i, s := range l.sprites {
		boxes[i] = m.fitObject(s.Object, s.Tile).BoundBox(s.Tile.Size())
		if set := s.Tile.Tileset; s.tile.frameEnds != nil && (set.KeepAspect || set.Offset != geom.Vec2{}) {
			// A frame of another size may extend further.
			boxes[i] = boxes[i].Grow(float32(s.Size.Len() * (1 + set.Offset.Len())))
		}
	}
	l.spriteTree = newBoxTree(boxes)
	m.visibleSprites = slices.Grow(m.visibleSprites, len(boxes))
}

func (m *Map) drawSprites(d *draw.List, l *Layer, color geom.Color) {
	visible := m.visibleSprites[:0]
	l.spriteTree.queryBoxes(d.Visible(), func(i int32) { visible = append(visible, i) })
	slices.Sort(visible)
	for _, i := range visible {
		s := &l.sprites[i]
		at := s.vertices
		if frame := s.tile.currentFrame; frame != s.Tile && frame.Size() != s.Tile.Size() {
			at = getQuadVertices(frame, m.fitObject(s.Object, frame))
		}
		d.Quad(s.tile.image, at[0], at[1], at[2], color.Fade(s.Opacity))
	}
}
