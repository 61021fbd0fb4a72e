package tilemap

import (
	"io/fs"
	"math"
	"sort"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A cell is an index into Map.tiles, with the flags of a [tiled.GID].
type cell uint32

func (c cell) getIndex() cell      { return cell(tiled.GID(c).WithoutFlags()) }
func (c cell) getFlags() tiled.GID { return tiled.GID(c &^ c.getIndex()) }

// A tile holds the drawing and collision data of one tile.
type tile struct {
	*tiled.Tile
	gid   tiled.GID
	index cell
	inUse bool // it has been used in a cell or an object, and the fields below are set
	// regular is set if it, and each of its frames, exactly fills a cell of
	// an orthogonal map, so that a grid can draw it.
	regular bool

	currentFrame *tiled.Tile  // itself, or its current frame
	image        draw.Image   // of shown
	vertices     quadVertices // of currentFrame with no flags, relative to the cell's origin
	// getFrameEnds is the end time of each frame, in milliseconds. The current frame
	// lasts from frameStart to frameEnd on the map's clock.
	frameEnds            []int64
	frameStart, frameEnd int64

	collision collisionProperties
	solids    [][]piece // by flags; nil if it has no collision shapes
}

// quadVertices is the positions of an image's top left, top right and bottom
// left.
type quadVertices [3]geom.Vec2

func getQuadVertices(t *tiled.Tile, to tiled.Transform) quadVertices {
	return quadVertices{to.Origin, to.Apply(geom.V(t.Size().X, 0)), to.Apply(geom.V(0, t.Size().Y))}
}

func (m *Map) loadTiles(fsys fs.FS) error {
	count, animated := 1, 0
	for _, set := range m.Tilesets {
		count += len(set.Tiles)
	}
	m.tiles, m.indexes = make([]tile, 1, count), make(map[tiled.GID]cell, count)
	for _, set := range m.Tilesets {
		for i := range set.Tiles {
			source := &set.Tiles[i]
			if err := m.loadImage(fsys, makeImageKey(source.Image)); err != nil {
				return assetfs.Errorf(m.File, 0, "tileset %q: %w", set.Name, err)
			}
			t := tile{Tile: source, gid: set.FirstGID + tiled.GID(source.ID), index: cell(len(m.tiles))}
			if t.gid != t.gid.WithoutFlags() || m.Map.Tile(t.gid) != source {
				continue // Its GID belongs to the next tileset.
			}
			if t.frameEnds = getFrameEnds(source.Frames); t.frameEnds != nil {
				animated++
			}
			m.indexes[t.gid], m.tiles = t.index, append(m.tiles, t)
		}
	}
	m.animatedTiles = make([]*tile, 0, animated)
	return nil
}

// resolveCell returns the cell for gid and initializes its tile for drawing. It
// reports false if the map has no such tile.
func (m *Map) resolveCell(gid tiled.GID) (cell, bool) {
	index := m.indexes[gid.WithoutFlags()]
	if index == 0 {
		return 0, gid.WithoutFlags() == 0
	}
	if t := &m.tiles[index]; !t.inUse {
		t.inUse, t.regular = true, m.fillsCell(t.Tile)
		for _, frame := range t.Frames {
			t.regular = t.regular && m.fillsCell(frame.Tile)
		}
		if m.setFrame(t, t.Tile); t.frameEnds != nil {
			m.animatedTiles = append(m.animatedTiles, t)
		}
	}
	return index | cell(gid&^gid.WithoutFlags()), true
}

func (m *Map) getGID(c cell) tiled.GID { return m.tiles[c.getIndex()].gid | c.getFlags() }

func (m *Map) fillsCell(t *tiled.Tile) bool {
	return m.Orientation == tiled.Orthogonal && t.Size() == m.CellSize() && t.Tileset.Offset == geom.Vec2{}
}

// setFrame sets the animation frame that t displays.
func (m *Map) setFrame(t *tile, frame *tiled.Tile) {
	t.currentFrame, t.image = frame, m.images[makeImageKey(frame.Image)].Sub(frame.Rect)
	t.vertices = getQuadVertices(frame, m.FitCell(frame, t.Tile, 0))
	if m.gridTileset != nil && t.regular {
		m.gridTileset.Set(int(t.index), t.image)
	}
}

// infiniteMillis is a time that the map's clock never reaches.
const infiniteMillis = 1 << 60

// getFrameEnds returns each frame's end time. As in Tiled, a frame of zero
// duration stops the animation.
func getFrameEnds(frames []tiled.Frame) (ends []int64) {
	var end int64
	for _, frame := range frames {
		if frame.Millis == 0 {
			return append(ends, infiniteMillis)
		}
		end += int64(frame.Millis)
		ends = append(ends, end)
	}
	return ends
}

// animateTiles selects each animated tile's frame for the given time.
func (m *Map) animateTiles(seconds float64) {
	var now int64
	if seconds > 0 {
		// The epsilon keeps a time such as 0.29 from rounding down by a millisecond.
		now = int64(math.Min(float64(seconds*1000)+1e-6, infiniteMillis/2))
	}
	for _, t := range m.animatedTiles {
		if now >= t.frameStart && now < t.frameEnd {
			continue
		}
		phase := now % t.frameEnds[len(t.frameEnds)-1]
		i := sort.Search(len(t.frameEnds), func(i int) bool { return t.frameEnds[i] > phase })
		if t.frameStart, t.frameEnd = now-phase, now-phase+t.frameEnds[i]; i > 0 {
			t.frameStart += t.frameEnds[i-1]
		}
		m.setFrame(t, t.Frames[i].Tile)
	}
}
