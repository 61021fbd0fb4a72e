package draw

import (
	"image"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Renderer is a back end that rasterizes quads. A [Store] and its
// [List] call it; a game does not. BeginPass, Draw and WriteTexture run during
// frames and must not allocate or keep their arguments.
//
// Rows run from the top down, and texture colors are premultiplied by alpha.
type Renderer interface {
	// MaxTextureSize returns the longest side that a texture may have.
	MaxTextureSize() int
	// CreateTexture makes a texture, filled with zeros, under an unused id.
	CreateTexture(id TextureID, size image.Point, format Format) error
	// WriteTexture replaces an area with pixels, whose rows start stride bytes apart.
	WriteTexture(id TextureID, area image.Rectangle, pixels []byte, stride int)
	// DeleteTexture frees a texture and its id.
	DeleteTexture(id TextureID)
	// CreateShader compiles a game's shader under an unused id.
	CreateShader(id ShaderID, source *ShaderSource) error
	// DeleteShader frees a shader and its id.
	DeleteShader(id ShaderID)
	// BeginPass starts drawing to a target. The calls to Draw that follow
	// cover the pass's quads in order.
	BeginPass(p *Pass)
	// Draw draws one batch of the current pass.
	Draw(b *Batch)
	// Read returns an area of a texture, or of the screen if id is zero.
	Read(id TextureID, area image.Rectangle) (*image.RGBA, error)
	// Close frees all that the Renderer holds.
	Close()
}

// A TextureID names a texture. Zero is the screen as a target, and no texture
// as a source. Ids are small, and are reused once deleted.
type TextureID uint16

// A ShaderID names a game's shader. Zero is the built-in one.
type ShaderID uint16

// A Format is the layout of one texel, in the machine's byte order.
type Format uint8

const (
	// FormatColor is premultiplied red, green, blue and alpha, a byte each.
	FormatColor Format = iota
	// FormatCells is a [Cell].
	FormatCells
	// FormatTiles is four uint16: a tile's x, its y, its [TextureID] and zero.
	// A cell c shows texel number c>>3, counted along the rows.
	FormatTiles
	// FormatMask is one byte, which is sampled as white of that opacity.
	FormatMask
)

// TilesPerRow is the width of a [FormatTiles] texture.
const TilesPerRow = 256

// Bytes returns the size of one texel.
func (f Format) Bytes() int {
	switch f {
	case FormatTiles:
		return 8
	case FormatMask:
		return 1
	}
	return 4
}

// A Quad is one parallelogram, as a [Renderer] receives it. It is 40 bytes.
type Quad struct {
	// Where the source's top-left, top-right and bottom-left corners land.
	A, B, C geom.Vec2
	// Source is the left, top, right and bottom edge in texels, or in cells
	// for a grid.
	Source  [4]uint16
	Color   geom.Color
	Flags   QuadFlags
	Layer   uint8
	Texture TextureID // zero for a shape, which is filled with Color
}

// QuadFlags say how a [Quad] is filled.
type QuadFlags uint8

const (
	// QuadAdditive adds the quad's light to the target, and covers nothing.
	QuadAdditive QuadFlags = 1 << iota
	// QuadLinear filters the texture linearly.
	QuadLinear
	// QuadTriangle fills only the triangle A, B, C.
	QuadTriangle
	// QuadRound fills only the ellipse within the quad, as a ring whose
	// inner radius is Source[0]/65535 of its outer radius.
	QuadRound
	// QuadMultiply multiplies the target by the quad's color.
	QuadMultiply
	// QuadMipmap, with QuadLinear, samples the texture's mipmaps.
	QuadMipmap

	filterFlags = QuadLinear | QuadMipmap
	blendFlags  = QuadAdditive | QuadMultiply
)

func (f QuadFlags) getFilter() Filter {
	switch {
	case f&QuadMipmap != 0:
		return Mipmap
	case f&QuadLinear != 0:
		return Linear
	}
	return Nearest
}

// A Pass is all that is drawn to one target.
type Pass struct {
	Target TextureID
	Size   image.Point // of the whole target, in pixels
	// If Clear is set, Area becomes Background and the rest opaque black.
	Clear      bool
	Area       image.Rectangle
	Background geom.Color
	Quads      []Quad // in drawing order
}

// A Batch is a run of quads that one draw call can draw.
type Batch struct {
	Quads     []Quad // part of the pass's
	First     int    // the index of Quads[0] in the pass
	Transform Transform
	Clip      image.Rectangle // in target pixels
	Texture   TextureID       // of every quad that has one
	Filter    Filter
	Multiply  bool // every quad has QuadMultiply
	Shapes    bool // some quads have no texture
	Shader    ShaderID
	Uniforms  []float32 // the shader's values, laid out as its source says
	// Effect makes the quads replace the target's pixels, and take their
	// source from the target as it stood before the batch.
	Effect bool
	// Grid is set if the quads show cells of a grid.
	Grid GridTextures
	// Bloom, unless it is zero, makes an Effect add a glow to the target. Its Radius is in pixels.
	Bloom BloomSettings
}

// GridTextures describe a [Grid] to a [Renderer]. A batch draws only the cells
// whose tiles lie in its Texture.
type GridTextures struct {
	Cells, Tiles TextureID
	TileSize     image.Point // in texels
}

// A Transform takes points to target pixels. Origin is subtracted first, which
// keeps precision far from the middle of the world.
type Transform struct {
	Origin geom.Vec2 // the point that lands on Offset
	X, Y   geom.Vec2 // where one unit along each axis goes
	Offset geom.Vec2
}

// Apply returns the pixel on which p lands.
func (t Transform) Apply(p geom.Vec2) geom.Vec2 {
	p = p.Sub(t.Origin)
	return t.X.Scale(p.X).AddScaled(t.Y, p.Y).Add(t.Offset)
}

// Invert returns the point that lands on a pixel.
func (t Transform) Invert(pixel geom.Vec2) geom.Vec2 {
	p, area := pixel.Sub(t.Offset), t.X.Cross(t.Y)
	return t.Origin.Add(geom.V(p.Cross(t.Y)/area, t.X.Cross(p)/area))
}
