package draw

import (
	"errors"
	"image"
	imagedraw "image/draw"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Image is a rectangle of pixels in a [Store]. It is a small value: copies
// and sub-images share the pixels. The zero Image, and one that has been
// freed, draw nothing.
type Image struct {
	region *region
	source texelRect
}

// A texelRect is the left, top, right and bottom edge of a rectangle of texels, from
// the low bits up. As one word, it leaves enough registers for the arguments of [List.Sprite].
type texelRect uint64

func (r texelRect) getEdges() (left, top, right, bottom uint16) {
	return uint16(r), uint16(r >> 16), uint16(r >> 32), uint16(r >> 48)
}

func newTexelRect(area image.Rectangle) texelRect {
	return texelRect(area.Min.X) | texelRect(area.Min.Y)<<16 | texelRect(area.Max.X)<<32 | texelRect(area.Max.Y)<<48
}

func (r *region) image(area image.Rectangle) Image { return Image{r, newTexelRect(area)} }

var errNoImage = errors.New("the image is empty or has been freed")

// NewImage copies src into the Store. Images up to 1024 pixels a side share
// atlas pages, so that they are drawn together. It fails if src is empty or
// has a side over [Store.MaxSize].
func (s *Store) NewImage(src image.Image) (Image, error) {
	size := src.Bounds().Size()
	if err := s.checkSize(size); err != nil {
		return Image{}, err
	}
	img, err := s.allocateImage(size)
	if err != nil {
		return Image{}, err
	}
	pixels, ok := src.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(image.Rectangle{Max: size})
		imagedraw.Draw(pixels, pixels.Rect, src, src.Bounds().Min, imagedraw.Src)
	}
	img.Write(pixels.Pix, pixels.Stride)
	return img, nil
}

// NewTarget returns a transparent image with a texture of its own, which
// [List.DrawTo] can draw on and a shader can sample. It fails unless each side
// is from 1 to [Store.MaxSize].
func (s *Store) NewTarget(width, height int) (Image, error) {
	return s.newStandaloneImage(image.Pt(width, height), FormatColor)
}

// NewMask returns a transparent image of one byte to a pixel, a quarter of the
// usual memory. Each byte is drawn as white of that opacity. Fill it with
// [Image.Write]. It fails unless each side is from 1 to [Store.MaxSize].
func (s *Store) NewMask(width, height int) (Image, error) {
	return s.newStandaloneImage(image.Pt(width, height), FormatMask)
}

// newStandaloneImage returns an image with a texture of its own.
func (s *Store) newStandaloneImage(size image.Point, format Format) (Image, error) {
	id, err := s.newTexture(size, format)
	if err != nil {
		return Image{}, err
	}
	return s.registerRegion(&region{texture: id, format: format, area: image.Rectangle{Max: size}}), nil
}

// Valid reports whether the image has pixels and has not been freed.
func (m Image) Valid() bool { return m.region != nil && m.region.texture != 0 }

// isTarget reports whether the image is the whole of a texture of colors.
func (m Image) isTarget() bool {
	return m.Valid() && m.region.page == nil && m.region.format == FormatColor && m.area() == m.region.area
}

// Width returns the image's width in pixels.
func (m Image) Width() int { return int(uint16(m.source>>32 - m.source)) }

// Height returns the image's height in pixels.
func (m Image) Height() int { return int(uint16(m.source>>48 - m.source>>16)) }

// Size returns the image's width and height.
func (m Image) Size() geom.Vec2 { return geom.V(float32(m.Width()), float32(m.Height())) }

func (m Image) area() image.Rectangle {
	left, top, right, bottom := m.source.getEdges()
	return image.Rectangle{image.Pt(int(left), int(top)), image.Pt(int(right), int(bottom))}
}

// Sub returns the part of m within r, which is measured from m's top-left
// corner. It shares m's pixels and does not allocate.
func (m Image) Sub(r image.Rectangle) Image {
	whole := m.area()
	if r = r.Add(whole.Min).Intersect(whole); r.Empty() {
		return Image{}
	}
	return m.region.image(r)
}

// Write replaces the image's pixels, without allocating. They are laid out as
// in an [image.RGBA], or for a mask an [image.Alpha], with rows stride bytes
// apart. It panics if pixels is too short or stride is not a whole number of
// pixels.
//
// The screen is drawn at [List.End], so a write also shows in draws made
// earlier in the same frame.
func (m Image) Write(pixels []byte, stride int) {
	if !m.Valid() {
		return
	}
	bytesPerPixel := m.region.format.Bytes()
	rowBytes := m.Width() * bytesPerPixel
	if stride < rowBytes || stride%bytesPerPixel != 0 || len(pixels) < (m.Height()-1)*stride+rowBytes {
		panic("draw: Image.Write needs 4 bytes for each pixel of the image, or 1 for a mask, and a stride of whole pixels")
	}
	m.region.store.renderer.WriteTexture(m.region.texture, m.area(), pixels, stride)
}

// Read returns a copy of the image's pixels. It allocates, and waits for the
// GPU. It fails for a mask.
func (m Image) Read() (*image.RGBA, error) {
	if !m.Valid() {
		return nil, errNoImage
	}
	if m.region.format == FormatMask {
		return nil, errors.New("a mask cannot be read; draw it to a target and read that")
	}
	return m.region.store.renderer.Read(m.region.texture, m.area())
}

// Free releases the storage of the whole image that m is, or is part of.
// Freeing twice is harmless. Do not free an image between drawing it and
// [List.End].
func (m Image) Free() {
	if m.Valid() {
		m.region.store.release(m.region)
	}
}
