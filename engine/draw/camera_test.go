package draw_test

import (
	"image"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var screen = geom.V(320, 200)

func TestViewports(t *testing.T) {
	for _, c := range []struct {
		name        string
		framebuffer image.Point
		scaling     draw.Scaling
		area        image.Rectangle
		size        geom.Vec2
	}{
		{"fit, wide", image.Pt(1000, 500), draw.Fit, image.Rect(100, 0, 900, 500), screen},
		{"fit, tall", image.Pt(480, 500), draw.Fit, image.Rect(0, 100, 480, 400), screen},
		{"pixel-perfect", image.Pt(1001, 500), draw.PixelPerfect, image.Rect(180, 50, 820, 450), screen},
		{"pixel-perfect, too small", image.Pt(160, 150), draw.PixelPerfect, image.Rect(0, 25, 160, 125), screen},
		{"expand", image.Pt(1000, 500), draw.Expand, image.Rect(0, 0, 1000, 500), geom.V(400, 200)},
	} {
		v := draw.NewViewport(c.framebuffer, image.Pt(320, 200), c.scaling)
		if v.Area != c.area || v.Size != c.size {
			t.Errorf("%s gives %+v, expected %v and %v", c.name, v, c.area, c.size)
		}
		corner := geom.V(float32(c.area.Max.X), float32(c.area.Max.Y))
		assertNear(t, c.name+": the cursor in the corner", v.ToScreen(corner), c.size)
		assertNear(t, c.name+": the corner in pixels", v.ToPixels(c.size), corner)
	}
}

func TestMinimizedWindowDrawsNothing(t *testing.T) {
	d := newRecorder(draw.Config{})
	v := draw.NewViewport(image.Point{}, image.Pt(320, 200), draw.Expand)
	d.Begin(draw.Frame{Viewport: v})
	d.FillRect(geom.R(0, 0, 9, 9), white)
	d.End()
	if len(d.batches) != 0 || d.Size() != screen || v.ToScreen(geom.V(1, 2)) != geom.V(1, 2) {
		t.Errorf("drew %d batches in %+v", len(d.batches), v)
	}
}

func TestViewConverts(t *testing.T) {
	v := draw.View{Center: geom.V(50, 60), Zoom: 2, Angle: math.Pi / 2}
	assertNear(t, "a point below the center", v.ToScreen(geom.V(50, 70), screen), geom.V(180, 100))
	assertNear(t, "the same point back", v.ToWorld(geom.V(180, 100), screen), geom.V(50, 70))
	assertNear(t, "the visible size", v.Visible(screen).Size(), geom.V(100, 160))
}

func TestCameraClampsToBounds(t *testing.T) {
	c := draw.Camera{Zoom: 2, Bounds: geom.R(0, 0, 1000, 60)}
	c.Follow(geom.V(-500, 900), screen, 1)
	assertNear(t, "the center at the left edge of short bounds", c.View(screen).Center, geom.V(80, 30))
	c.Center, c.Shake = geom.V(5000, 0), geom.V(1, 2)
	assertNear(t, "an assigned center with Shake", c.View(screen).Center, geom.V(921, 32))
}

func TestCameraFollows(t *testing.T) {
	c := draw.Camera{DeadZone: geom.V(40, 20)}
	c.Follow(geom.V(15, 50), screen, 1)
	assertNear(t, "the center with a dead zone", c.Center, geom.V(0, 40))
	for _, steps := range []int{15, 240} {
		c = draw.Camera{Lag: 0.5}
		for range steps {
			c.Follow(geom.V(100, 0), screen, 0.5/float32(steps))
		}
		assertNear(t, "the center after one Lag", c.Center, geom.V(100-100/math.E, 0))
	}
}
