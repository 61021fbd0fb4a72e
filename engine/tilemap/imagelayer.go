package tilemap

import (
	"image"
	"io/fs"
	"math"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// minRepeatSize is the size in pixels to which a small repeating image is tiled
	// at load time, so that few quads cover the screen.
	minRepeatSize = 256
	// maxRepeatCount bounds the copies along one axis. It is reached only when a
	// copy covers one or two screen pixels.
	maxRepeatCount = 2048
)

func (m *Map) loadImageLayer(fsys fs.FS, l *Layer) error {
	if l.Image == nil {
		return nil
	}
	size := l.Image.Size
	if l.RepeatX {
		size.X *= (minRepeatSize + size.X - 1) / size.X
	}
	if l.RepeatY {
		size.Y *= (minRepeatSize + size.Y - 1) / size.Y
	}
	err := m.loadImage(fsys, imageKey{l.Image, size})
	l.image = m.images[imageKey{l.Image, size}]
	return err
}

// repeatImage tiles src to fill size, which is a multiple of src's size.
func repeatImage(src *image.RGBA, size image.Point) *image.RGBA {
	if size == src.Rect.Max {
		return src
	}
	dst := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		from := src.Pix[y%src.Rect.Dy()*src.Stride:][:4*src.Rect.Dx()]
		for row := dst.Pix[y*dst.Stride:][:4*size.X]; len(row) > 0; {
			row = row[copy(row, from):]
		}
	}
	return dst
}

func (l *Layer) drawImageLayer(d *draw.List, color geom.Color) {
	if !l.image.Valid() {
		return
	}
	visible, size := d.Visible(), l.image.Size()
	left, columns := getVisibleCopies(visible.X-l.Offset.X, visible.W, size.X, l.RepeatX)
	top, rows := getVisibleCopies(visible.Y-l.Offset.Y, visible.H, size.Y, l.RepeatY)
	origin := func(x, y int) geom.Vec2 {
		return geom.V(left+float32(x), top+float32(y)).Mul(size).Add(l.Offset)
	}
	for y := range rows {
		for x := range columns {
			d.Tile(l.image, origin(x, y), origin(x+1, y+1), 0, color)
		}
	}
}

// getVisibleCopies returns the copies of an image that overlap an interval of
// one axis.
func getVisibleCopies(from, length, size float32, repeats bool) (first float32, count int) {
	lo, hi := math.Floor(float64(from/size)), math.Ceil(float64((from+length)/size))
	if !repeats {
		lo, hi = max(lo, 0), min(hi, 1)
	}
	if !(hi > lo) {
		return 0, 0
	}
	return float32(lo), int(min(hi-lo, maxRepeatCount))
}
