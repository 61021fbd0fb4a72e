package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"

	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	maxSide  = 8192    // of an image
	maxQuads = 1 << 23 // in an image
)

// A crop is the part of the world that an image shows. A nil field is derived
// from the map's bounds.
type crop struct{ size, origin *image.Point }

// getArea returns the crop in world pixels.
func (c crop) getArea(bounds geom.Rect) (image.Rectangle, error) {
	area := image.Rect(int(math.Floor(float64(bounds.X))), int(math.Floor(float64(bounds.Y))),
		int(math.Ceil(float64(bounds.Max().X))), int(math.Ceil(float64(bounds.Max().Y))))
	if c.origin != nil {
		area.Min = c.origin.Mul(-1)
	}
	if c.size != nil {
		area.Max = area.Min.Add(*c.size)
	}
	if area.Empty() || max(area.Dx(), area.Dy()) > maxSide {
		return area, fmt.Errorf("the image would be %d by %d; choose a part of 1 to %d pixels a side with -size and -origin", area.Dx(), area.Dy(), maxSide)
	}
	return area, nil
}

func writeImage(fsys fs.FS, name string, c crop, out string) error {
	source, err := loadSource(fsys, name)
	if err != nil {
		return err
	}
	store, closeStore, err := openStore()
	if err != nil {
		return err
	}
	defer closeStore()
	img, err := renderMap(fsys, source, store, c)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o666)
}

// openStore returns a store on OpenGL, whose context belongs to a hidden window.
func openStore() (store *draw.Store, closeStore func(), err error) {
	w, err := window.Open(window.Config{Title: "mapview", Width: 64, Height: 64, Hidden: true})
	if err != nil {
		return nil, nil, err
	}
	renderer, err := opengl.New()
	if err != nil {
		w.Close()
		return nil, nil, err
	}
	return draw.NewStore(renderer), func() { renderer.Close(); w.Close() }, nil
}

// renderMap draws a map as it first appears.
func renderMap(fsys fs.FS, source *tiled.Map, store *draw.Store, c crop) (*image.RGBA, error) {
	m, err := tilemap.New(fsys, source, store, tilemap.Config{NoParallax: true, NoCollision: true})
	if err != nil {
		return nil, err
	}
	defer m.Free()
	area, err := c.getArea(m.Bounds())
	if err != nil {
		return nil, err
	}
	doubledCenter := area.Min.Add(area.Max)
	return captureImage(store, area.Size(), func(d *draw.List) {
		d.SetView(draw.View{Center: geom.V(float32(doubledCenter.X)/2, float32(doubledCenter.Y)/2)})
		m.Draw(d, 0)
	})
}

// captureImage returns what paint draws on a transparent background. It grows
// the draw list until everything fits.
func captureImage(store *draw.Store, size image.Point, paint func(*draw.List)) (*image.RGBA, error) {
	target, err := store.NewTarget(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	defer target.Free()
	for c := (draw.Config{Quads: 1 << 12, Batches: 1 << 8}); c.Quads <= maxQuads; {
		d := draw.NewList(store, c)
		d.DrawTo(target, func() { d.Clear(geom.Color{}); paint(d) })
		quads, batches := d.Limits()[0], d.Limits()[1]
		if quads.Refusals+batches.Refusals == 0 {
			return target.Read()
		}
		c.Quads += quads.Refusals + quads.Refusals/4 // A larger list draws more tiles as quads instead of by grid.
		if batches.Refusals > 0 {
			c.Batches *= 4
		}
	}
	return nil, fmt.Errorf("the image has more than %d tiles; choose a part with -size and -origin", maxQuads)
}
