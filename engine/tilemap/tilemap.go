// Package tilemap draws a Tiled map, collides with it, and changes its tiles.
//
// [Load] and [New] allocate all that a [Map] needs. Nothing else here
// allocates, on failure paths too. Drawing and collision queries cost what
// lies in their rectangle, whatever the size of the map.
//
// Spawning a map's objects is the job of package place. A Map has no lock: use
// it on the goroutine that owns its [draw.Store].
package tilemap

import (
	"image"
	"io/fs"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// DefaultChanges is the Changes of a [Config] that leaves it out.
const DefaultChanges = 1024

// Config holds the options of a [Map]. Every field is optional.
type Config struct {
	// Changes is the number of cells that can always differ from the file at once.
	// Only cells far from any tile use this capacity, at about 1 KiB each.
	Changes int
	// Omit, if set, reports the objects that are not to be drawn or collided
	// with, because the game spawns an object for them.
	Omit func(*tiled.Object) bool
	// NoParallax scrolls every layer with the world.
	NoParallax bool
	// NoCollision leaves the [Map.Terrain] empty, and its properties unread.
	NoCollision bool
	// CollisionLayers names the bits of a solid's layers, from the lowest, for
	// the property collision_layer.
	CollisionLayers []string
	// Previous, if set, is a map that has not been freed yet. The images that both
	// maps use are shared instead of decoded again. Either may be freed first.
	Previous *Map
}

// A Map is a map ready to be drawn and collided with. It embeds the map as its
// file has it, with its properties, background color and perspective.
type Map struct {
	*tiled.Map

	config  Config
	store   *draw.Store
	layers  []*Layer
	objects map[string]*tiled.Object
	bounds  geom.Rect

	images         map[imageKey]draw.Image
	sharedImages   map[contentKey]*sharedImage
	freed          bool
	pixelCount     int    // in all the images
	tiles          []tile // entry 0 stands for an empty cell
	indexes        map[tiled.GID]cell
	animatedTiles  []*tile       // the animated tiles that are in use
	gridTileset    *draw.Tileset // the tiles that grids draw; nil if there are no grids
	freePages      []*page
	visibleSprites []int32 // scratch buffer for drawing objects
	// quadBudget is the number of further tiles that this frame may draw as quads
	// instead of by grid.
	quadBudget int

	terrain mapTerrain
	changes changeLog
}

// A Layer is a layer of a [Map], of any kind. It embeds the layer as its file
// has it.
type Layer struct {
	*tiled.Layer

	parent       *Layer
	hidden       bool
	fade         float32
	drawnOpacity float32 // the product of its fade and its groups'; 0 if any is hidden
	layerSolids
	tileLayer  // for a tile layer
	sprites    []sprite
	spriteTree boxTree
	image      draw.Image // for an image layer
}

// Load reads a map with [tiled.Load] and makes it ready with [New].
func Load(fsys fs.FS, name string, store *draw.Store, c Config) (*Map, error) {
	source, err := tiled.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	return New(fsys, source, store, c)
}

// New puts the images of source, which it reads from fsys, into store. If it
// fails, the error names the file and the cause, and store is as it was.
// Several Maps may share one source.
func New(fsys fs.FS, source *tiled.Map, store *draw.Store, c Config) (*Map, error) {
	if c.Changes <= 0 {
		c.Changes = DefaultChanges
	}
	m := &Map{Map: source, config: c, store: store, objects: map[string]*tiled.Object{}, images: map[imageKey]draw.Image{}, sharedImages: map[contentKey]*sharedImage{}}
	err := m.loadLayers(fsys)
	m.config.Previous = nil // Otherwise every level ever loaded would stay reachable.
	if err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

func (m *Map) loadLayers(fsys fs.FS) error {
	if err := m.loadTiles(fsys); err != nil {
		return err
	}
	cells := image.Rect(0, 0, m.Width, m.Height)
	if m.Infinite {
		cells = image.Rectangle{}
	}
	pages := 0
	for _, source := range m.Map.Layers {
		l := &Layer{Layer: source, hidden: source.Hidden, fade: 1}
		if source.Parent != nil {
			l.parent = m.layers[source.Parent.Index]
		}
		m.layers = append(m.layers, l)
		var err error
		switch l.Kind {
		case tiled.TileLayer:
			if err = m.loadCells(l, &pages); m.Infinite {
				cells = cells.Union(l.Cells)
			}
		case tiled.ObjectLayer:
			m.loadObjects(l)
		case tiled.ImageLayer:
			err = m.loadImageLayer(fsys, l)
		}
		if err != nil {
			return assetfs.Errorf(m.File, l.Line, "layer %q: %w", l.Name, err)
		}
	}
	m.bounds = m.Grid.Bounds(cells)
	m.reservePages()
	if err := m.loadGrids(); err != nil {
		return &assetfs.Error{File: m.File, Err: err}
	}
	return m.loadCollision()
}

// Free releases the map's images from its store. The map then draws nothing,
// but can still be read. A second call has no effect.
func (m *Map) Free() {
	for _, l := range m.layers {
		for _, b := range l.blocks {
			b.grid.Free()
		}
	}
	if m.gridTileset != nil {
		m.gridTileset.Free()
	}
	m.releaseImages()
	m.freed = true
}

// Bounds returns the rectangle that the map's cells cover, without any layer's
// offset. In an infinite map it is the box around the chunks in the file.
func (m *Map) Bounds() geom.Rect { return m.bounds }

// Layers returns every layer, back to front, each at its Index. The slice is
// the map's own: do not change it.
func (m *Map) Layers() []*Layer { return m.layers }

// Layer returns the first layer with that name, in any group, or nil. It
// searches the layers in turn.
func (m *Map) Layer(name string) *Layer {
	if l := m.Map.Layer(name); l != nil {
		return m.layers[l.Index]
	}
	return nil
}

// Object returns the first object with that name, in any layer, or nil. It
// takes constant time.
func (m *Map) Object(name string) *tiled.Object { return m.objects[name] }

// CellAt returns the cell of a layer that contains a world point. The cell
// may be outside the map. With a nil layer, no layer's offset applies.
func (m *Map) CellAt(l *Layer, p geom.Vec2) (x, y int) { return m.Grid.CellAt(p.Sub(l.getOffset())) }

// CellCenter returns the world position of the center of a layer's cell.
// With a nil layer, no layer's offset applies.
func (m *Map) CellCenter(l *Layer, x, y int) geom.Vec2 {
	return m.Grid.CellCenter(x, y).Add(l.getOffset())
}

func (l *Layer) getOffset() geom.Vec2 {
	if l == nil {
		return geom.Vec2{}
	}
	return l.Offset
}

// Show shows or hides a layer or a group, overriding its visibility in Tiled. It
// changes only drawing, and is not saved.
func (l *Layer) Show(visible bool) { l.hidden = !visible }

// Fade multiplies the opacity that a layer or a group has in Tiled by a number
// from 0 to 1. It changes only drawing, and is not saved.
func (l *Layer) Fade(opacity float32) { l.fade = opacity }
