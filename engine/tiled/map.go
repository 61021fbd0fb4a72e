// Package tiled parses maps made in the Tiled editor into one data model.
//
// [Load] takes TMX or JSON from any version of Tiled, follows its tilesets and
// templates, and resolves what one element inherits from another. It checks
// that images exist but does not decode them. Package tilemap draws a map and
// collides with it, and package place spawns its objects.
//
// Positions are world pixels with Y down, as Tiled shows them on screen. Only
// Load allocates. Treat a loaded map as read-only: its parts share memory.
package tiled

import (
	"image"
	"sort"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Limits on one map, with its tilesets and templates. [Load] refuses a map past
// any of them with an error matching [assetfs.ErrTooLarge].
const (
	MaxCells       = 1 << 26 // in all tile layers together; this also bounds decompressed data
	MaxCoordinate  = 1 << 24 // of a cell, either side of zero
	MaxLayers      = 4096    // groups included
	MaxTiles       = 1 << 20 // in all tilesets together
	MaxImagePixels = 1 << 28 // in all images together
	MaxElements    = 1 << 22 // XML elements or JSON values, points and inherited properties; cells do not count
	MaxDepth       = 256     // of nested XML elements or JSON values
)

// A Map is a map file with everything that it refers to.
type Map struct {
	Grid
	File           string // its name in the file system
	Class          string
	Infinite       bool       // Width and Height do not bound the cells
	Background     geom.Color // zero if the map has none
	ParallaxOrigin geom.Vec2
	Properties     Properties
	Perspective    Perspective
	// Tilesets is in order of FirstGID. It ends with any that only a template
	// names, so that every GID in the map indexes this one list.
	Tilesets []TilesetRef
	// Layers is every layer, back to front. A group immediately precedes its
	// children.
	Layers []*Layer
}

// A TilesetRef assigns GIDs to a tileset's tiles in one map.
type TilesetRef struct {
	FirstGID GID
	*Tileset
}

// A GID is a tile's global ID in its map, with four flag bits. Zero is no tile.
type GID uint32

// The flags of a [GID]. The diagonal flip applies first. On a hexagonal map it
// means a 60° clockwise rotation instead, and both rotations apply after the
// flips.
const (
	FlipH     GID = 1 << 31
	FlipV     GID = 1 << 30
	FlipD     GID = 1 << 29
	Rotate120 GID = 1 << 28
)

// WithoutFlags returns g without its flags.
func (g GID) WithoutFlags() GID { return g &^ (FlipH | FlipV | FlipD | Rotate120) }

// Tile returns the tile that gid names, whatever its flags, or nil.
func (m *Map) Tile(gid GID) *Tile { return findTile(m.Tilesets, gid) }

// GID returns the GID of the tile with the given local ID in the named tileset,
// or zero. Unlike a GID, the name and the local ID are stable when other
// tilesets change.
func (m *Map) GID(tileset string, id int) GID {
	for _, ref := range m.Tilesets {
		if tile := ref.Tile(id); ref.Name == tileset && tile != nil && m.Tile(ref.FirstGID+GID(id)) == tile {
			return ref.FirstGID + GID(id)
		}
	}
	return 0
}

func findTile(sets []TilesetRef, gid GID) *Tile {
	if ref := findTileset(sets, gid); ref != nil {
		if tile := ref.Tile(int(gid.WithoutFlags() - ref.FirstGID)); tile != nil && tile.missingFrameID == nil {
			return tile
		}
	}
	return nil
}

func findTileset(sets []TilesetRef, gid GID) *TilesetRef {
	if i := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid.WithoutFlags() }); i > 0 {
		return &sets[i-1]
	}
	return nil
}

// Layer returns the first layer with that name, in any group, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// A LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// A Layer is one layer of any kind.
type Layer struct {
	Kind        LayerKind
	Index       int // in Map.Layers
	Name, Class string
	Line        int    // in the map's file
	Parent      *Layer // its group, or nil
	Properties  Properties
	Hidden      bool   // its own visible flag is off, regardless of its groups
	Blend       string // Tiled's name for the blend mode; "normal" if it has none
	// ActorLayer is the lowest layer of actors that draws over this layer, and
	// the one on which its objects spawn. It starts at 0 and rises by one after
	// each object layer, up to MaxActorLayer. The property actor_layer sets it,
	// and later layers continue from that value.
	ActorLayer int

	// These include the effect of every group above the layer.
	Visible  bool
	Opacity  float32
	Tint     geom.Color
	Offset   geom.Vec2
	Parallax geom.Vec2

	// A tile layer. Cells is the whole layer in a finite map, and the box
	// around its chunks in an infinite one. Cells in no chunk are empty.
	Cells  image.Rectangle
	Chunks []Chunk

	// An object layer. Objects is in file order.
	Objects []*Object
	TopDown bool // objects draw in order of Stored.Y

	// An image layer.
	Image            *Image // nil if it has none
	RepeatX, RepeatY bool
}

// Property returns the layer's property of that name, or else that of the
// nearest group above it that has one, or nil.
func (l *Layer) Property(name string) *Property {
	for ; l != nil; l = l.Parent {
		if p := l.Properties.Get(name); p != nil {
			return p
		}
	}
	return nil
}

// A Chunk is a rectangle of cells.
type Chunk struct {
	Cells image.Rectangle
	GIDs  []GID // row by row; each is zero or names a tile of the map
}

// An Image is an image that a map uses. There is one for each combination of
// file and color key.
type Image struct {
	File string      // its name in the file system, or that of the file it is embedded in
	Data []byte      // the bytes of an embedded image, or nil
	Size image.Point // from the image itself
	Key  geom.Color  // the color that is transparent; zero if none
}
