package tiled

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"sort"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Tileset is a grid of tiles in one image, or a collection of images.
type Tileset struct {
	Name, Class string
	Properties  Properties
	Tiles       []Tile    // in order of ID, which may have gaps
	Offset      geom.Vec2 // moves each tile as it is drawn
	FitGrid     bool      // tiles in a tile layer stretch to the map's cells
	KeepAspect  bool      // a stretched tile keeps its aspect ratio, and is centered

	alignment int // 0 for the map's default, or 1 to 9: top left to bottom right
}

// A Tile is one tile of a tileset.
type Tile struct {
	Tileset    *Tileset
	ID         int
	Class      string
	Properties Properties
	Image      *Image
	Rect       image.Rectangle // in Image; not empty
	Frames     []Frame         // its animation, if it has one
	// Shapes is its collision shapes. Their transforms give pixels from the
	// top left of Rect.
	Shapes []*Object

	// missingFrameID is an animation frame's ID that identifies no tile. Tiled
	// keeps such frames, so only a map that uses this tile fails to load.
	missingFrameID *int
}

// A Frame is one step of a tile's animation.
type Frame struct {
	Tile   *Tile
	Millis int
}

// Size returns the tile's width and height in pixels.
func (t *Tile) Size() geom.Vec2 { return convertPoint(t.Rect.Size()) }

// Tile returns the tile with that ID, or nil.
func (ts *Tileset) Tile(id int) *Tile {
	i := id
	if uint(i) >= uint(len(ts.Tiles)) || ts.Tiles[i].ID != id {
		i = sort.Search(len(ts.Tiles), func(i int) bool { return ts.Tiles[i].ID >= id })
	}
	if i == len(ts.Tiles) || ts.Tiles[i].ID != id {
		return nil
	}
	return &ts.Tiles[i]
}

func (ts *Tileset) getNextID() int {
	if len(ts.Tiles) == 0 {
		return 1
	}
	return ts.Tiles[len(ts.Tiles)-1].ID + 1
}

func (d *document) addTiles(line, n int) bool {
	return d.consumeLimit(line, &d.tileCount, n, MaxTiles, "tiles in all its tilesets")
}

func (l *loader) readTileset(n *node) *Tileset {
	ts := &Tileset{
		Name: n.getString("name"), Class: n.getString("class"), Properties: n.readProperties(),
		FitGrid:    n.getChoiceIndex("tilerendersize", "tile", "grid") == 1,
		KeepAspect: n.getChoiceIndex("fillmode", "stretch", "preserve-aspect-fit") == 1,
		alignment: n.getChoiceIndex("objectalignment", "unspecified",
			"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"),
	}
	if offset := n.findChild("tileoffset"); offset != nil {
		ts.Offset = offset.getVector("x", "y", geom.Vec2{})
	}
	if img := l.readImage(n); img != nil {
		ts.splitImage(n, img)
	} else {
		l.collectImages(n, ts)
	}
	shapeGrid := n.readShapeGrid()
	for element := range n.iterateChildren("tile") {
		// Tiled keeps the elements of tiles that a cropped image no longer has.
		if tile := ts.Tile(element.getInt("id")); tile != nil {
			l.readTile(element, tile, &shapeGrid)
		}
	}
	return ts
}

// splitImage creates a tile for each complete cell of the image. It ignores the
// image size that the tileset declares.
func (ts *Tileset) splitImage(n *node, img *Image) {
	size := image.Pt(n.getIntAtLeast("tilewidth", 1), n.getIntAtLeast("tileheight", 1))
	margin, spacing := n.getIntAtLeast("margin", 0), n.getIntAtLeast("spacing", 0)
	step := size.Add(image.Pt(spacing, spacing))
	columns, rows := max(img.Size.X-margin+spacing, 0)/step.X, max(img.Size.Y-margin+spacing, 0)/step.Y
	if !n.doc.addTiles(n.line, columns*rows) {
		return
	}
	ts.Tiles = make([]Tile, columns*rows)
	for id := range ts.Tiles {
		corner := image.Pt(margin+id%columns*step.X, margin+id/columns*step.Y)
		ts.Tiles[id] = Tile{Tileset: ts, ID: id, Image: img, Rect: image.Rectangle{corner, corner.Add(size)}}
	}
}

// collectImages creates a tile for each element that has an image.
func (l *loader) collectImages(n *node, ts *Tileset) {
	for element := range n.iterateChildren("tile") {
		img := l.readImage(element)
		if img == nil || !n.doc.addTiles(element.line, 1) {
			continue
		}
		rect := image.Rectangle{Max: img.Size}
		if corner, size := element.getPoint("x", "y"), element.getPoint("width", "height"); size.X > 0 && size.Y > 0 {
			if rect = rect.Intersect(image.Rectangle{corner, corner.Add(size)}); rect.Empty() {
				element.setError("the tile's rectangle is outside %s, which is %d by %d", img.File, img.Size.X, img.Size.Y)
			}
		}
		ts.Tiles = append(ts.Tiles, Tile{Tileset: ts, ID: element.getIntAtLeast("id", 0), Image: img, Rect: rect})
	}
	slices.SortStableFunc(ts.Tiles, func(a, b Tile) int { return cmp.Compare(a.ID, b.ID) })
	ts.Tiles = slices.CompactFunc(ts.Tiles, func(a, b Tile) bool { return a.ID == b.ID })
}

func (l *loader) readTile(n *node, tile *Tile, shapeGrid *Grid) {
	tile.Class = n.getClass(tile.Class)
	if group := n.findChild("objectgroup"); group != nil {
		tile.Properties = n.inheritProperties(group.readProperties(), tile.Properties) // as before Tiled 1.1
		var offset geom.Vec2
		if shapeGrid.Orientation == Isometric {
			offset.Y = tile.Size().Y - float32(shapeGrid.TileHeight)
		}
		for element := range group.iterateChildren("object") {
			shape := l.readObject(element, nil)
			shape.computeTransform(shapeGrid, offset)
			tile.Shapes = append(tile.Shapes, shape)
		}
	}
	tile.Properties = n.inheritProperties(tile.Properties, n.readProperties())
	if animation := n.findChild("animation"); animation != nil {
		tile.Frames = nil
		for frame := range animation.iterateChildren("frame") {
			id := frame.getInt("tileid")
			if frameTile := tile.Tileset.Tile(id); frameTile != nil {
				tile.Frames = append(tile.Frames, Frame{frameTile, frame.getIntAtLeast("duration", 0)})
			} else {
				tile.missingFrameID = &id
			}
		}
	}
}

// readShapeGrid returns the grid on which a tileset's collision shapes are drawn.
func (n *node) readShapeGrid() Grid {
	if grid := n.findChild("grid"); grid != nil && grid.getString("orientation") == "isometric" {
		return Grid{Orientation: Isometric, Width: 1, Height: 1, TileWidth: grid.getIntAtLeast("width", 1), TileHeight: grid.getIntAtLeast("height", 1)}
	}
	return Grid{}
}

type imageKey struct {
	file string
	key  geom.Color
}

// readImage returns the image of an element, or nil if it has none.
func (l *loader) readImage(parent *node) *Image {
	n := parent.findChild("image")
	if n == nil || l.err != nil {
		return nil
	}
	img := &Image{File: n.doc.name, Key: n.getColor("trans", geom.Color{})}
	if data := n.findChild("data"); n.getString("source") == "" && data != nil {
		var err error
		if img.Data, err = decodeBase64(data.text); err != nil {
			n.setError("embedded image: %w", err)
		} else {
			img.Size, l.err = assetfs.DecodeSize(img.File, bytes.NewReader(img.Data))
		}
	} else if n.getString("source") == "" {
		return nil
	} else {
		img.File = assetfs.Join(n.doc.name, n.getString("source"))
		if cached := l.images[imageKey{img.File, img.Key}]; cached != nil {
			return cached
		}
		l.images[imageKey{img.File, img.Key}] = img
		n.followReference("source", func(name string) { img.Size, l.err = assetfs.ReadImageSize(l.fsys, name) })
	}
	if !n.doc.consumeLimit(n.line, &l.pixelCount, img.Size.X*img.Size.Y, MaxImagePixels, "pixels in all its images") {
		return nil
	}
	return img
}
