package draw

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Flip mirrors an image within its box. As in Tiled, the diagonal flip comes
// first.
type Flip uint8

const (
	// FlipX swaps left and right.
	FlipX Flip = 1 << iota
	// FlipY swaps top and bottom.
	FlipY
	// FlipDiagonal swaps the X and Y axes, and so the width and the height.
	FlipDiagonal
)

// A Tint multiplies an image's colors and alpha. The zero Tint changes
// nothing, and is distinct from transparent black.
type Tint struct{ inverse uint32 }

// TintBy returns the Tint that multiplies by c.
func TintBy(c geom.Color) Tint {
	return Tint{^(uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24)}
}

// Opacity returns the Tint that only fades: 0 is invisible and 1 unchanged.
func Opacity(opacity float32) Tint { return TintBy(Tint{}.Color().Fade(opacity)) }

// Color returns the color that t multiplies by.
func (t Tint) Color() geom.Color {
	c := ^t.inverse
	return geom.Color{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: uint8(c >> 24)}
}

// A Scale stretches a sprite. The zero Scale changes nothing, and is distinct
// from a factor of zero.
type Scale struct{ x, y uint32 }

const bitsOfOne = 0x3f800000 // math.Float32bits(1)

// ScaleBy returns the Scale that multiplies the width by x and the height by
// y. A negative factor mirrors the sprite about its origin.
func ScaleBy(x, y float32) Scale {
	return Scale{math.Float32bits(x) ^ bitsOfOne, math.Float32bits(y) ^ bitsOfOne}
}

// factors returns what s multiplies the width and the height by.
func (s Scale) factors() geom.Vec2 {
	return geom.V(math.Float32frombits(s.x^bitsOfOne), math.Float32frombits(s.y^bitsOfOne))
}

// A Sprite says where and how to draw an image. Any field may be omitted.
type Sprite struct {
	Pos geom.Vec2
	// Origin is the point of the box, in pixels from its top-left corner, that
	// lands on Pos and about which it is scaled and rotated.
	Origin geom.Vec2
	Scale  Scale
	Angle  float32
	Tint   Tint
	Flip   Flip
	Blend  Blend // unless it is Alpha, it overrides [List.SetBlend]
}

// Image draws img with its top-left corner at pos.
func (l *List) Image(img Image, pos geom.Vec2) {
	l.Tile(img, pos, pos.Add(img.Size()), 0, Tint{}.Color())
}

// Sprite draws img as s says. It takes one quad.
func (l *List) Sprite(img Image, s Sprite) {
	// This path makes no call, so its values stay in registers.
	if s.Flip == 0 && s.Blend == Alpha && s.Angle == 0 && img.Valid() && l.isSegmentOpen(img.region.texture) {
		lo, hi := s.Origin.Neg(), img.Size().Sub(s.Origin)
		if s.Scale.x|s.Scale.y != 0 {
			lo, hi = lo.Mul(s.Scale.factors()), hi.Mul(s.Scale.factors())
		}
		l.push(img.region.texture, img.source, s.Tint.Color(), 0).setCorners(boxCorners(lo.Add(s.Pos), hi.Add(s.Pos), 0))
		return
	}
	l.drawTransformedSprite(img, &s)
}

func (l *List) drawTransformedSprite(img Image, s *Sprite) {
	if s.Blend != Alpha {
		flags := l.state.flags
		l.SetBlend(s.Blend)
		s.Blend = Alpha
		l.drawTransformedSprite(img, s)
		l.setFlags(blendFlags, flags)
		return
	}
	if !img.Valid() || !l.reserveQuad(img.region.texture) {
		return
	}
	q := l.push(img.region.texture, img.source, s.Tint.Color(), 0)
	size, scale := img.Size(), s.Scale.factors()
	if s.Flip&FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	a, b, c := boxCorners(s.Origin.Neg().Mul(scale), size.Sub(s.Origin).Mul(scale), s.Flip)
	if s.Angle != 0 {
		x := geom.Polar(1, s.Angle)
		a, b, c = rotateVector(a, x), rotateVector(b, x), rotateVector(c, x)
	}
	q.setCorners(a.Add(s.Pos), b.Add(s.Pos), c.Add(s.Pos))
}

// rotateVector rotates p so that the X axis points along the unit vector x.
func rotateVector(p, x geom.Vec2) geom.Vec2 { return x.Scale(p.X).AddScaled(x.Perp(), p.Y) }

// Stretch draws img to fill dst, multiplied by c.
func (l *List) Stretch(img Image, dst geom.Rect, c geom.Color) {
	l.Tile(img, dst.Min(), dst.Max(), 0, c)
}

// Tile draws img from its top-left corner lo to its bottom-right corner hi,
// multiplied by c. Tiles given the same number for an edge meet on it at any
// zoom, with no gap and no overlap.
func (l *List) Tile(img Image, lo, hi geom.Vec2, flip Flip, c geom.Color) {
	topLeft, topRight, bottomLeft := boxCorners(lo, hi, flip)
	l.Quad(img, topLeft, topRight, bottomLeft, c)
}

// Quad draws img on the parallelogram that has three of its corners at the
// given points, multiplied by c.
func (l *List) Quad(img Image, topLeft, topRight, bottomLeft geom.Vec2, c geom.Color) {
	if img.Valid() && l.isSegmentOpen(img.region.texture) {
		l.push(img.region.texture, img.source, c, 0).setCorners(topLeft, topRight, bottomLeft)
	} else {
		l.addQuadSlow(img, topLeft, topRight, bottomLeft, c)
	}
}

// addQuadSlow is separate so that no argument of Quad is live across a call.
//
//go:noinline
func (l *List) addQuadSlow(img Image, topLeft, topRight, bottomLeft geom.Vec2, c geom.Color) {
	if img.Valid() && l.reserveQuadSlow(img.region.texture) {
		l.Quad(img, topLeft, topRight, bottomLeft, c)
	}
}

// boxCorners returns the corners of a [Quad] that fills the box from lo to hi.
func boxCorners(lo, hi geom.Vec2, flip Flip) (a, b, c geom.Vec2) {
	if flip&FlipX != 0 {
		lo.X, hi.X = hi.X, lo.X
	}
	if flip&FlipY != 0 {
		lo.Y, hi.Y = hi.Y, lo.Y
	}
	b, c = geom.Vec2{X: hi.X, Y: lo.Y}, geom.Vec2{X: lo.X, Y: hi.Y}
	if flip&FlipDiagonal != 0 {
		b, c = c, b
	}
	return lo, b, c
}

// NineSlice draws img to fill dst as a frame, multiplied by c. The part of img
// within center stretches both ways, the edges around it stretch along their
// length, and the corners keep their size unless dst is too small for them.
// It takes up to nine quads.
func (l *List) NineSlice(img Image, center image.Rectangle, dst geom.Rect, c geom.Color) {
	if !(dst.W > 0 && dst.H > 0) {
		return
	}
	srcX, dstX := splitAxis(center.Min.X, center.Max.X, img.Width(), dst.X, dst.W)
	srcY, dstY := splitAxis(center.Min.Y, center.Max.Y, img.Height(), dst.Y, dst.H)
	for y := range 3 {
		for x := range 3 {
			part := img.Sub(image.Rect(srcX[x], srcY[y], srcX[x+1], srcY[y+1]))
			l.Tile(part, geom.V(dstX[x], dstY[y]), geom.V(dstX[x+1], dstY[y+1]), 0, c)
		}
	}
}

// splitAxis returns where one axis of a nine-slice is split, in the image and as drawn.
func splitAxis(from, to, size int, start, length float32) (src [4]int, dst [4]float32) {
	from = min(max(from, 0), size)
	to = min(max(to, from), size)
	before, after := float32(from), float32(size-to)
	end := start + length
	if before+after > length {
		split := start + length*before/(before+after)
		return [4]int{0, from, to, size}, [4]float32{start, split, split, end}
	}
	return [4]int{0, from, to, size}, [4]float32{start, start + before, end - after, end}
}
