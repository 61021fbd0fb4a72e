package draw

import (
	"errors"
	"image"
)

// ErrNoPixels is the error from reading back a [Headless] renderer.
var ErrNoPixels = errors.New("the headless renderer keeps no pixels; run the game in a window to read them")

// Headless is a [Renderer] that draws nothing, for tests and servers. The zero
// value is ready to use. Limits, order and [Stats] are the same as in a window.
type Headless struct {
	// OnDraw, if set, sees each batch. It must copy what it keeps.
	OnDraw func(b *Batch)
}

// MaxTextureSize returns 16384, the minimum that OpenGL 4.1 allows.
func (*Headless) MaxTextureSize() int { return 16384 }

// CreateTexture does nothing.
func (*Headless) CreateTexture(TextureID, image.Point, Format) error { return nil }

// WriteTexture does nothing.
func (*Headless) WriteTexture(TextureID, image.Rectangle, []byte, int) {}

// DeleteTexture does nothing.
func (*Headless) DeleteTexture(TextureID) {}

// CreateShader accepts any source: only a graphics driver can compile it.
func (*Headless) CreateShader(ShaderID, *ShaderSource) error { return nil }

// DeleteShader does nothing.
func (*Headless) DeleteShader(ShaderID) {}

// BeginPass does nothing.
func (*Headless) BeginPass(*Pass) {}

// Draw passes b to OnDraw.
func (h *Headless) Draw(b *Batch) {
	if h.OnDraw != nil {
		h.OnDraw(b)
	}
}

// Read returns [ErrNoPixels].
func (*Headless) Read(TextureID, image.Rectangle) (*image.RGBA, error) { return nil, ErrNoPixels }

// Close does nothing.
func (*Headless) Close() {}
