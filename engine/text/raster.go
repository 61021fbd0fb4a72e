package text

import (
	"image"
	imagedraw "image/draw"
	"math"

	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// maxSide is the maximum side of a glyph's bitmap. A larger glyph is
	// rasterized to fit, and stretched when it is drawn.
	maxSide = 512
	// padding is the transparent texels around a glyph, which keep its edges smooth
	// when it is rotated or stretched.
	padding = 1
	// maxPhases is the maximum number of bitmaps of a glyph, each shifted right by a
	// further fraction of a pixel. They keep the spacing of small text even.
	maxPhases = 4
	// minPixelSize is the size below which text is too small to be visible.
	minPixelSize = 0.25
)

// A rasterSize is a length in quarters of a texel, such as the height of an em.
type rasterSize uint16

const largestSize rasterSize = 4 * 1024

func (s rasterSize) toTexels() float32 { return float32(s) / 4 }

// getPhaseBits returns the base 2 logarithm of the number of bitmaps at this em size.
func (s rasterSize) getPhaseBits() uint {
	switch {
	case s <= 4*20:
		return 2
	case s <= 4*32:
		return 1
	}
	return 0
}

// A glyphKey packs an outline width, an em size and a glyph ID, 16 bits each.
type glyphKey uint64

func newGlyphKey(size, outlineWidth rasterSize) glyphKey {
	return glyphKey(outlineWidth)<<32 | glyphKey(size)<<16
}

// A glyphBitmap is the geometry of a glyph's bitmaps.
type glyphBitmap struct {
	path       outline
	scale      float32         // texels per step of the path
	dilation   float32         // the outline width, in texels
	stretch    float32         // the factor by which the bitmap is too small
	area       image.Rectangle // of one bitmap, relative to the glyph's origin
	phaseCount int
}

func newGlyphBitmap(t *typeface, key glyphKey) glyphBitmap {
	size := rasterSize(key >> 16)
	b := glyphBitmap{
		path: t.outlines[uint16(key)], scale: size.toTexels() * t.emsPerUnit / stepsPerUnit,
		dilation: rasterSize(key >> 32).toTexels(), stretch: 1, phaseCount: 1 << size.getPhaseBits(),
	}
	bounds := b.path.computeBounds()
	if !(bounds.W > 0 && bounds.H > 0) {
		return glyphBitmap{}
	}
	const overhead = 2*padding + 3 // Rounding outward and shifting add up to three texels.
	if longest := max(bounds.W, bounds.H)*b.scale + 2*b.dilation; longest > maxSide-overhead {
		b.stretch = longest / (maxSide - overhead)
		b.scale, b.dilation = b.scale/b.stretch, b.dilation/b.stretch
	}
	if bounds.W*b.scale+2*b.dilation > maxSide/maxPhases-overhead {
		b.phaseCount = 1
	}
	scale, dilation, maxShift := float64(b.scale), float64(b.dilation), 1-1/float64(b.phaseCount)
	lo, hi := bounds.Min(), bounds.Max()
	b.area = image.Rect(
		int(math.Floor(float64(lo.X)*scale-dilation)), int(math.Floor(float64(lo.Y)*scale-dilation)),
		int(math.Ceil(float64(hi.X)*scale+dilation+maxShift)), int(math.Ceil(float64(hi.Y)*scale+dilation)),
	).Inset(-padding)
	return b
}

// getStripSize returns the size of all the bitmaps, side by side.
func (b *glyphBitmap) getStripSize() image.Point {
	return image.Pt(b.area.Dx()*b.phaseCount, b.area.Dy())
}

// getOrigin returns the position of the glyph's origin in the strip, for one phase.
func (b *glyphBitmap) getOrigin(phase int) geom.Vec2 {
	return geom.V(float32(phase*b.area.Dx()-b.area.Min.X)+float32(phase)/float32(b.phaseCount), float32(-b.area.Min.Y))
}

// A rasterizer converts paths to coverage, in memory that it owns.
type rasterizer struct {
	vector   *vector.Rasterizer
	coverage image.Alpha
}

func newRasterizer() rasterizer {
	return rasterizer{vector: vector.NewRasterizer(maxSide, maxSide), coverage: image.Alpha{Pix: make([]byte, maxSide*maxSide)}}
}

// rasterize returns the strip of b, a byte per texel. It is valid until the next call.
func (z *rasterizer) rasterize(b *glyphBitmap) []byte {
	strip := b.getStripSize()
	z.vector.Reset(strip.X, strip.Y)
	z.vector.DrawOp = imagedraw.Src
	for phase := range b.phaseCount {
		z.addPath(b, b.getOrigin(phase))
	}
	z.coverage = image.Alpha{Pix: z.coverage.Pix[:strip.X*strip.Y], Stride: strip.X, Rect: image.Rectangle{Max: strip}}
	z.vector.Draw(&z.coverage, z.coverage.Rect, image.Opaque, image.Point{})
	if b.dilation > 0 {
		for phase := range b.phaseCount {
			z.strokePath(b, b.getOrigin(phase))
		}
	}
	return z.coverage.Pix
}

func (z *rasterizer) addPath(b *glyphBitmap, origin geom.Vec2) {
	z.vector.MoveTo(origin.X, origin.Y)
	for s := range b.path.decodeSegments() {
		p := s.points
		for i := range p {
			p[i] = origin.AddScaled(p[i], b.scale)
		}
		switch s.op {
		case ot.SegmentOpMoveTo:
			z.vector.ClosePath()
			z.vector.MoveTo(p[0].X, p[0].Y)
		case ot.SegmentOpLineTo:
			z.vector.LineTo(p[0].X, p[0].Y)
		case ot.SegmentOpQuadTo:
			z.vector.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case ot.SegmentOpCubeTo:
			z.vector.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	z.vector.ClosePath()
}

// strokePath covers every texel within b.dilation of the path.
func (z *rasterizer) strokePath(b *glyphBitmap, origin geom.Vec2) {
	var pen, contourStart geom.Vec2
	isOpen := false
	for s := range b.path.decodeSegments() {
		controls, length := [4]geom.Vec2{pen}, float32(0)
		for i := range s.pointCount {
			controls[i+1] = origin.AddScaled(s.points[i], b.scale)
			length += controls[i+1].Sub(controls[i]).Len()
		}
		if s.op == ot.SegmentOpMoveTo {
			if isOpen {
				z.strokeLine(pen, contourStart, b.dilation)
			}
			pen, contourStart, isOpen = controls[1], controls[1], true
			continue
		}
		// This many chords keep the error of a curve near a tenth of a texel.
		chordCount := 1 + int(math.Sqrt(float64(length)))
		for chord := 1; chord <= chordCount; chord++ {
			point, t := controls, float32(chord)/float32(chordCount)
			for degree := s.pointCount; degree > 0; degree-- { // de Casteljau's algorithm
				for i := range degree {
					point[i] = point[i].Lerp(point[i+1], t)
				}
			}
			z.strokeLine(pen, point[0], b.dilation)
			pen = point[0]
		}
	}
	z.strokeLine(pen, contourStart, b.dilation)
}

// strokeLine covers the capsule of the given radius around the line from a to b.
func (z *rasterizer) strokeLine(a, b geom.Vec2, radius float32) {
	area := image.Rect(int(min(a.X, b.X)-radius), int(min(a.Y, b.Y)-radius), int(max(a.X, b.X)+radius)+1, int(max(a.Y, b.Y)+radius)+1)
	area = area.Intersect(z.coverage.Rect)
	direction := b.Sub(a)
	inverseLengthSq := 1 / max(direction.LenSq(), 1e-9)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := z.coverage.Pix[y*z.coverage.Stride:]
		for x := area.Min.X; x < area.Max.X; x++ {
			if row[x] == 0xff {
				continue
			}
			relative := geom.V(float32(x)+0.5, float32(y)+0.5).Sub(a)
			distance := relative.AddScaled(direction, -min(max(relative.Dot(direction)*inverseLengthSq, 0), 1)).Len()
			row[x] = max(row[x], uint8(0xff*min(max(radius+0.5-distance, 0), 1)))
		}
	}
}
