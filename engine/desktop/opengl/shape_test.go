package opengl_test

import (
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestStraightShapes(t *testing.T) {
	d := newCanvas(t)
	img, r := d.image("b"), palette['r']
	u := []geom.Vec2{{}, {X: 1}, {X: 1, Y: 2}, {X: 3, Y: 2}, {X: 3}, {X: 4}, {X: 4, Y: 3}, {Y: 3}}
	d.frame(func() { d.FillRect(geom.R(1, 1, 2, 1), r) }).assertPixels("....", ".rr.", "....")
	d.frame(func() { d.StrokeRect(geom.R(0, 0, 4, 3), 1, r) }).assertPixels("rrrr.", "r..r.", "rrrr.", ".....")
	d.frame(func() { d.Line(geom.V(1, 2), geom.V(4, 2), 2, r) }).assertPixels(".....", ".rrr.", ".rrr.", ".....")
	d.frame(func() { d.FillTriangle(geom.V(0, 0), geom.V(3.5, 0), geom.V(0, 3.5), r) }).assertPixels("rrr.", "rr..", "r...", "....")
	d.frame(func() {
		d.Image(img, geom.V(1, 0))
		d.FillPolygon(u, r)
	}).assertPixels("rb.r.", "r..r.", "rrrr.", ".....")
	if calls := d.Stats().DrawCalls; calls != 1 {
		t.Errorf("an image and a shape took %d calls", calls)
	}
}

// Translucent shapes show both gaps and overlaps in the total of their alpha.
func TestShapesCoverTheirArea(t *testing.T) {
	d := newCanvas(t)
	c, middle := palette['w'].Fade(0.5), geom.V(32.3, 31.6)
	diamond := []geom.Vec2{middle.Add(geom.V(20, 15)), middle.Add(geom.V(-15, 20)), middle.Add(geom.V(-20, -15)), middle.Add(geom.V(15, -20))}
	zigzag := []geom.Vec2{{X: 4, Y: 9}, {X: 59, Y: 23}, {X: 4, Y: 37}, {X: 59, Y: 51}}
	for name, shape := range map[string]struct {
		drawContents func()
		area         float64
	}{
		"circle":    {func() { d.FillCircle(middle, 25, c) }, math.Pi * 25 * 25},
		"ring":      {func() { d.StrokeCircle(middle, 25, 5, c) }, math.Pi * (25*25 - 20*20)},
		"thin ring": {func() { d.StrokeCircle(middle, 25, 0.5, c) }, math.Pi * (25*25 - 24.5*24.5)},
		"zoomed ring": {func() {
			d.SetView(draw.View{Zoom: 10, Angle: 1})
			d.StrokeCircle(geom.Vec2{}, 2.5, 0.5, c)
		}, math.Pi * (25*25 - 20*20)},
		"line":      {func() { d.Line(diamond[0], diamond[2], 10, c) }, 500},
		"rectangle": {func() { d.StrokeRect(geom.R(2.5, 2.5, 50, 40), 5, c) }, 50*40 - 40*30},
		"polygon":   {func() { d.FillPolygon(diamond, c) }, 1250},
		// Each bevel cuts off a tip of about cot(half the angle).
		"sharp corners": {func() { d.Polyline(zigzag, 2, c) }, 3*2*math.Hypot(55, 14) - 2*(55.0/14)},
		"outline":       {func() { d.StrokePolygon(diamond, 6, c) }, 4 * 6 * math.Sqrt(1250)},
	} {
		var area float64
		p := d.target(side, side, shape.drawContents)
		for i := 3; i < len(p.Pix); i += 4 {
			if area += float64(p.Pix[i]) / float64(c.A); p.Pix[i] > c.A {
				t.Fatalf("%s covers a pixel twice", name)
			}
		}
		if math.Abs(area/shape.area-1) > 0.02 {
			t.Errorf("%s covers %.1f pixels, expected %.1f", name, area, shape.area)
		}
	}
}
