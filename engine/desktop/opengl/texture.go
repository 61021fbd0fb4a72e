package opengl

import (
	"errors"
	"fmt"
	"image"
	"math/bits"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
)

type texture struct {
	name   uint32 // zero if there is none
	size   image.Point
	format draw.Format
	// hasMipmaps is set while its mipmaps match its pixels.
	hasMipmaps bool
}

func glFormat(f draw.Format) (internal int32, layout, component uint32) {
	switch f {
	case draw.FormatCells:
		return gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT
	case draw.FormatTiles:
		return gl.RGBA16UI, gl.RGBA_INTEGER, gl.UNSIGNED_SHORT
	case draw.FormatMask:
		return gl.R8, gl.RED, gl.UNSIGNED_BYTE
	case formatBloom:
		return gl.R11F_G11F_B10F, gl.RGB, gl.FLOAT
	}
	return gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE
}

// MaxTextureSize returns the driver's limit on the side of a texture.
func (r *Renderer) MaxTextureSize() int { return r.maxTextureSize }

// CreateTexture makes a texture of zeros. It fails if the driver is out of memory.
func (r *Renderer) CreateTexture(id draw.TextureID, size image.Point, format draw.Format) error {
	if r.objects == nil {
		return errClosed
	}
	t := growAndIndex(&r.textures, int(id))
	growAndIndex(&r.copies, int(id))
	r.growBloomTable()
	gl.GetError() // Clear any error from an earlier call.
	r.allocate(t, size, format)
	if code := gl.GetError(); code != gl.NO_ERROR {
		r.release(t)
		return fmt.Errorf("the graphics driver cannot allocate a texture of %d by %d (OpenGL error %#x); use fewer or smaller images", size.X, size.Y, code)
	}
	r.bindFramebuffer(gl.DRAW_FRAMEBUFFER, utilityFramebuffer, t)
	gl.Disable(gl.SCISSOR_TEST)
	if format == draw.FormatColor || format == draw.FormatMask {
		gl.ClearColor(0, 0, 0, 0)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	} else {
		gl.ClearBufferuiv(gl.COLOR, 0, &r.objects.zero[0])
	}
	return nil
}

var errClosed = errors.New("the renderer has been closed")

// allocate gives t new storage, with undefined contents.
func (r *Renderer) allocate(t *texture, size image.Point, format draw.Format) {
	r.release(t)
	gl.GenTextures(1, &r.objects.textureName)
	*t = texture{name: r.objects.textureName, size: size, format: format}
	bindTexture(sourceUnit, t)
	internal, layout, component := glFormat(format)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
	if format == draw.FormatMask {
		for _, channel := range [...]uint32{gl.TEXTURE_SWIZZLE_G, gl.TEXTURE_SWIZZLE_B, gl.TEXTURE_SWIZZLE_A} {
			gl.TexParameteri(gl.TEXTURE_2D, channel, gl.RED)
		}
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, internal, int32(size.X), int32(size.Y), 0, layout, component, nil)
}

func (r *Renderer) release(t *texture) {
	if t.name == 0 {
		return
	}
	// A framebuffer that is not bound would keep its texture's memory alive.
	for _, framebuffer := range r.objects.framebuffers {
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
		gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, 0, 0)
	}
	r.objects.textureName = t.name
	gl.DeleteTextures(1, &r.objects.textureName)
	*t = texture{}
}

// DeleteTexture frees a texture.
func (r *Renderer) DeleteTexture(id draw.TextureID) {
	r.release(&r.textures[id])
	r.release(&r.copies[id])
	r.releaseBloomLevels(id)
}

// WriteTexture replaces an area of a texture.
func (r *Renderer) WriteTexture(id draw.TextureID, area image.Rectangle, pixels []byte, stride int) {
	t := &r.textures[id]
	if t.name == 0 {
		return
	}
	bindTexture(sourceUnit, t)
	_, layout, component := glFormat(t.format)
	t.hasMipmaps = false
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(stride/t.format.Bytes()))
	x, y, w, h := glRect(area)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, x, y, w, h, layout, component, unsafe.Pointer(&pixels[0]))
}

// Read returns an area of a texture, or of the window's back buffer as the
// last pass to it left it. It fails if the area is empty.
func (r *Renderer) Read(id draw.TextureID, area image.Rectangle) (*image.RGBA, error) {
	if r.objects == nil {
		return nil, errClosed
	}
	if area.Empty() {
		return nil, errors.New("there are no pixels to read: no frame has been drawn, or the window is minimized")
	}
	t := &r.textures[id]
	r.bindFramebuffer(gl.READ_FRAMEBUFFER, utilityFramebuffer, t)
	out := image.NewRGBA(image.Rectangle{Max: area.Size()})
	x, y, w, h := glRect(t.toGLCoordinates(area))
	gl.ReadPixels(x, y, w, h, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&out.Pix[0]))
	if t.isScreen() {
		scratch := make([]byte, out.Stride)
		for top, bottom := 0, len(out.Pix)-out.Stride; top < bottom; top, bottom = top+out.Stride, bottom-out.Stride {
			copy(scratch, out.Pix[top:])
			copy(out.Pix[top:top+out.Stride], out.Pix[bottom:])
			copy(out.Pix[bottom:], scratch)
		}
	}
	return out, nil
}

// maxMipmapLevel is the last mipmap, which is 1/256 of its texture's size.
const maxMipmapLevel = 8

// countMipmaps returns the number of t's last mipmap.
func (t *texture) countMipmaps() int {
	return min(maxMipmapLevel, bits.Len(uint(min(t.size.X, t.size.Y)))-1)
}

// updateMipmaps regenerates the mipmaps of t, which is bound, if its pixels have changed.
func (t *texture) updateMipmaps() {
	if !t.hasMipmaps {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(t.countMipmaps()))
		gl.GenerateMipmap(gl.TEXTURE_2D)
		t.hasMipmaps = true
	}
}

// isScreen reports whether t stands for the window, whose rows GL counts from
// the bottom. Textures are stored from the top.
func (t *texture) isScreen() bool { return t.name == 0 }

// toGLCoordinates converts an area of t to GL's row order.
func (t *texture) toGLCoordinates(area image.Rectangle) image.Rectangle {
	if t.isScreen() {
		area.Min.Y, area.Max.Y = t.size.Y-area.Max.Y, t.size.Y-area.Min.Y
	}
	return area
}

func glRect(r image.Rectangle) (x, y, w, h int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}

func bindTexture(unit uint32, t *texture) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, t.name)
}

// bindFramebuffer reads from or draws to t, through one of the Renderer's
// framebuffers unless t is the screen.
func (r *Renderer) bindFramebuffer(binding uint32, framebuffer int, t *texture) {
	if t.isScreen() {
		gl.BindFramebuffer(binding, 0)
		return
	}
	gl.BindFramebuffer(binding, r.objects.framebuffers[framebuffer])
	gl.FramebufferTexture2D(binding, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.name, 0)
}
