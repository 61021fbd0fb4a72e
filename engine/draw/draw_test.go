package draw_test

import (
	"flag"
	"image"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil { // The command line overrides it.
		panic(err)
	}
}

var white = geom.RGB(0xffffff)

// A recorder is a list whose batches are kept.
type recorder struct {
	*draw.List
	store   *draw.Store
	batches []draw.Batch
}

func newRecorder(c draw.Config) *recorder {
	r := new(recorder)
	r.store = draw.NewStore(&draw.Headless{OnDraw: func(b *draw.Batch) {
		batchCopy := *b
		batchCopy.Quads, batchCopy.Uniforms = slices.Clone(b.Quads), slices.Clone(b.Uniforms)
		r.batches = append(r.batches, batchCopy)
	}})
	r.List = draw.NewList(r.store, c)
	return r
}

// newIdentityFrame is 320 by 200 pixels, with world units equal to screen units.
func newIdentityFrame() draw.Frame {
	return draw.Frame{
		Viewport: draw.NewViewport(image.Pt(320, 200), image.Point{}, draw.Fit),
		View:     draw.View{Center: geom.V(160, 100)},
	}
}

// frame draws one frame, and returns its quads in drawing order.
func (r *recorder) frame(drawContents func()) (quads []draw.Quad) {
	r.batches = nil
	r.Begin(newIdentityFrame())
	drawContents()
	r.End()
	for _, b := range r.batches {
		quads = append(quads, b.Quads...)
	}
	return quads
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBlankImage(s *draw.Store, w, h int) draw.Image {
	return must(s.NewImage(image.NewRGBA(image.Rect(0, 0, w, h))))
}

func assertNear(t *testing.T, description string, actual, expected geom.Vec2) {
	t.Helper()
	if !(actual.Sub(expected).Len() < 0.01) {
		t.Errorf("%s is %v, expected %v", description, actual, expected)
	}
}
