package geom

// Color is an sRGB color whose alpha is not premultiplied.
type Color struct{ R, G, B, A uint8 }

// RGB returns the opaque color 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// Fade returns c with its alpha multiplied by opacity, clamped to [0, 1].
func (c Color) Fade(opacity float32) Color {
	if !(opacity > 0) {
		opacity = 0
	}
	c.A = uint8(float32(float32(c.A)*min(opacity, 1)) + 0.5)
	return c
}
