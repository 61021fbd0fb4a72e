package ebitengine

import "github.com/hajimehoshi/ebiten/v2"

// CachedBatchSize is a quad count whose vertices stay in the CPU cache while
// Ebitengine copies them. It merges consecutive batches into one draw command.
const CachedBatchSize = 128

// A Rect is the minimum and maximum vertices of an axis-aligned rectangle.
type Rect struct{ X0, Y0, X1, Y1 float32 }

// A Batch draws quads from one atlas with DrawTriangles32. Its index buffer is
// built once, and its vertex colors are white until AddTintedQuad sets them.
type Batch struct {
	Target    *ebiten.Image
	Options   ebiten.DrawTrianglesOptions
	atlas     *ebiten.Image
	vertices  []ebiten.Vertex
	indices   []uint32
	quadCount int
}

// NewBatch returns a Batch that flushes after every capacity quads.
func NewBatch(atlas *ebiten.Image, capacity int) *Batch {
	b := &Batch{atlas: atlas, vertices: make([]ebiten.Vertex, 4*capacity)}
	b.Options.ColorScaleMode, b.Options.DisableMipmaps = ebiten.ColorScaleModePremultipliedAlpha, true
	for i := range b.vertices {
		b.vertices[i] = ebiten.Vertex{ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
	}
	for i := uint32(0); i < uint32(len(b.vertices)); i += 4 {
		b.indices = append(b.indices, i, i+1, i+2, i+1, i+3, i+2)
	}
	return b
}

// AddQuad draws the source rectangle of the atlas at destination.
func (b *Batch) AddQuad(destination, source Rect) {
	v := (*[4]ebiten.Vertex)(b.vertices[4*b.quadCount:])
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = destination.X0, destination.Y0, source.X0, source.Y0
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = destination.X1, destination.Y0, source.X1, source.Y0
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = destination.X0, destination.Y1, source.X0, source.Y1
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = destination.X1, destination.Y1, source.X1, source.Y1
	if b.quadCount++; 4*b.quadCount == len(b.vertices) {
		b.Flush()
	}
}

// AddTintedQuad is AddQuad with a premultiplied color.
func (b *Batch) AddTintedQuad(destination, source Rect, red, green, blue, alpha float32) {
	v := (*[4]ebiten.Vertex)(b.vertices[4*b.quadCount:])
	for i := range v {
		v[i].ColorR, v[i].ColorG, v[i].ColorB, v[i].ColorA = red, green, blue, alpha
	}
	b.AddQuad(destination, source)
}

// Flush draws the pending quads on Target.
func (b *Batch) Flush() {
	b.Target.DrawTriangles32(b.vertices[:4*b.quadCount], b.indices[:6*b.quadCount], b.atlas, &b.Options)
	b.quadCount = 0
}
