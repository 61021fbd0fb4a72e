package draw

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// MaxTiles is the most tiles that a [Tileset] can hold.
const MaxTiles = TilesPerRow * 4096

// A Cell is one square of a [Grid]. Its low three bits are a [Flip], and the
// rest a tile's number plus one. The zero Cell is empty.
type Cell uint32

// CellOf returns the Cell that shows a tile of the grid's tileset.
func CellOf(tile int, flip Flip) Cell { return Cell(tile+1)<<3 | Cell(flip&7) }

// A dataTexture is a texture of integers, with a CPU copy from which changes are uploaded
// when it is next drawn.
type dataTexture struct {
	store   *Store
	texture TextureID // zero once freed
	size    image.Point
	format  Format
	data    []byte
	dirty   image.Rectangle
}

func (s *Store) newDataTexture(size image.Point, format Format) (dataTexture, error) {
	id, err := s.newTexture(size, format)
	if err != nil {
		return dataTexture{}, err
	}
	return dataTexture{store: s, texture: id, size: size, format: format, data: make([]byte, size.X*size.Y*format.Bytes())}, nil
}

// editTexel returns the bytes of a texel for the caller to change.
func (t *dataTexture) editTexel(x, y int) []byte {
	if !image.Pt(x, y).In(t.dirty) {
		t.dirty = t.dirty.Union(image.Rect(x, y, x+1, y+1))
	}
	return t.getTexelBytes(x, y)
}

func (t *dataTexture) getTexelBytes(x, y int) []byte { return t.data[(y*t.size.X+x)*t.format.Bytes():] }

func (t *dataTexture) upload() {
	if !t.dirty.Empty() {
		t.store.renderer.WriteTexture(t.texture, t.dirty, t.getTexelBytes(t.dirty.Min.X, t.dirty.Min.Y), t.size.X*t.format.Bytes())
		t.dirty = image.Rectangle{}
	}
}

func (t *dataTexture) free() {
	if t.texture != 0 {
		t.store.deleteTexture(t.texture, t.size, t.format)
		t.texture = 0
	}
}

// A Tileset numbers images of one size, for any number of grids to show.
type Tileset struct {
	table    dataTexture
	count    int
	tileSize image.Point
	textures []textureRefCount // that hold the tiles; the capacity is one per tile
}

type textureRefCount struct {
	id    TextureID
	tiles int
}

// NewTileset returns count empty tiles of width by height pixels. Count may be
// from 1 to [MaxTiles].
func (s *Store) NewTileset(count, width, height int) (*Tileset, error) {
	if count < 1 || count > MaxTiles {
		return nil, fmt.Errorf("the tileset's tile count is %d; expected 1 to %d", count, MaxTiles)
	}
	size := image.Pt(width, height)
	if err := s.checkSize(size); err != nil {
		return nil, err
	}
	// Entry 0 stays empty, so that an empty cell needs no special case.
	t, err := s.newDataTexture(image.Pt(TilesPerRow, count/TilesPerRow+1), FormatTiles)
	if err != nil {
		return nil, err
	}
	return &Tileset{table: t, count: count, tileSize: size, textures: make([]textureRefCount, 0, min(count, 1<<16))}, nil
}

// Set makes every cell that holds tile show img, or nothing if img is the zero
// Image. It does not allocate, so it can animate a tile. It reports false, and
// changes nothing, if there is no such tile or img is of another size. Free a
// tileset, or replace its tiles, before freeing their images.
func (t *Tileset) Set(tile int, img Image) bool {
	if tile < 0 || tile >= t.count || img.Valid() && img.area().Size() != t.tileSize {
		return false
	}
	var id TextureID
	if img.Valid() {
		id = img.region.texture
	}
	entry := t.table.editTexel((tile+1)%TilesPerRow, (tile+1)/TilesPerRow)
	t.addReferences(TextureID(binary.NativeEndian.Uint16(entry[4:])), -1)
	t.addReferences(id, 1)
	left, top, _, _ := img.source.getEdges()
	binary.NativeEndian.PutUint16(entry, left)
	binary.NativeEndian.PutUint16(entry[2:], top)
	binary.NativeEndian.PutUint16(entry[4:], uint16(id))
	return true
}

// addReferences adds delta to the number of tiles stored in texture id.
func (t *Tileset) addReferences(id TextureID, delta int) {
	if id == 0 {
		return
	}
	i := slices.IndexFunc(t.textures, func(u textureRefCount) bool { return u.id == id })
	if i < 0 {
		t.textures = append(t.textures, textureRefCount{id, delta})
	} else if t.textures[i].tiles += delta; t.textures[i].tiles == 0 {
		t.textures = slices.Delete(t.textures, i, i+1)
	}
}

// Free frees the tileset, but not its images. Its grids then draw nothing.
func (t *Tileset) Free() { t.table.free() }

// A Grid is a rectangle of tiles that is drawn as one quad, at the same cost
// however many cells are visible. Each cell takes 4 bytes, and 4 in a texture.
type Grid struct {
	table dataTexture
	tiles *Tileset
}

// NewGrid returns a grid of empty cells. It fails unless each side is from 1
// to [Store.MaxSize].
func (s *Store) NewGrid(tiles *Tileset, columns, rows int) (*Grid, error) {
	t, err := s.newDataTexture(image.Pt(columns, rows), FormatCells)
	if err != nil {
		return nil, err
	}
	return &Grid{table: t, tiles: tiles}, nil
}

// Set changes a cell, without allocating. It reports false, and changes
// nothing, if the grid has no such cell or its tileset no such tile.
func (g *Grid) Set(column, row int, c Cell) bool {
	if !image.Pt(column, row).In(image.Rectangle{Max: g.table.size}) || int(c>>3) > g.tiles.count {
		return false
	}
	binary.NativeEndian.PutUint32(g.table.editTexel(column, row), uint32(c))
	return true
}

// Free frees the grid, which then draws nothing.
func (g *Grid) Free() { g.table.free() }

// Grid draws g with its top-left corner at pos and each cell the size of a
// tile, multiplied by c. It takes one batch, and one quad for each texture
// that the tileset's images lie in.
func (l *List) Grid(g *Grid, pos geom.Vec2, c geom.Color) {
	if g.table.texture == 0 || g.tiles.table.texture == 0 {
		return
	}
	// Covering only the visible cells keeps precision in a large grid.
	cell, size, visible := pointToVec(g.tiles.tileSize), g.table.size, l.Visible()
	cellAt := func(p geom.Vec2, cellOffset float32) image.Point {
		p = p.Sub(pos)
		return image.Pt(floorClamped(p.X/cell.X+cellOffset, 0, size.X), floorClamped(p.Y/cell.Y+cellOffset, 0, size.Y))
	}
	cells := image.Rectangle{cellAt(visible.Min(), 0), cellAt(visible.Max(), 1)}
	if cells.Empty() {
		return
	}
	g.table.upload()
	g.tiles.table.upload()
	defer l.Restore(l.state)
	l.state.grid, l.fastPathLimit = GridTextures{Cells: g.table.texture, Tiles: g.tiles.table.texture, TileSize: g.tiles.tileSize}, 0
	for _, u := range g.tiles.textures {
		r := region{texture: u.id}
		l.Tile(r.image(cells), pos.Add(pointToVec(cells.Min).Mul(cell)), pos.Add(pointToVec(cells.Max).Mul(cell)), 0, c)
	}
}
