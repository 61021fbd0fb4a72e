package opengl_test

import (
	"bytes"
	"image"
	imagedraw "image/draw"
	"math"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// newBlockFont has, at size 4, a bar of 1 by 3 pixels and a period of 1 by 1. Each
// advances by 2, and a period is kerned up against a bar.
func newBlockFont() *text.Font {
	const px = testfont.Em / 4
	return must(text.NewFont(testfont.Build([]testfont.Glyph{
		{Rune: '.', Advance: 2 * px, Bounds: image.Rect(0, 0, px, px)},
		{Rune: 'l', Advance: 2 * px, Bounds: image.Rect(0, 0, px, 3*px)},
	}, testfont.Kern{Left: 2, Right: 1, Adjustment: -px})))
}

func TestTextLandsOnItsPixels(t *testing.T) {
	d := newCanvas(t)
	r := must(text.NewRenderer(d.store, text.Config{}))
	r.SetFont(newBlockFont())
	d.frame(func() {
		r.Draw(d.List, "ll.\n.l", geom.V(0.3, -0.4), text.Style{Size: 4}, palette['r'])
		r.Draw(d.List, ".\n..", geom.V(12, 0), text.Style{Size: 4, Align: text.Right}, palette['g'])
		d.Clip(geom.R(0, 6, 20, 1))
		r.Draw(d.List, "l", geom.V(6, 8), text.Style{Size: 4, Anchor: text.Baseline}, palette['b'])
	}).assertPixels(
		"r.r.........",
		"r.r.........",
		"r.rr......g.",
		"............",
		"............",
		"..r.........",
		"..r...b.....",
		"r.r.....g.g.",
		"............",
	)
}

// However the pixels come about, text is the font's outline at that many
// pixels, and not a smaller picture enlarged.
func TestTextIsSharpAtEveryScale(t *testing.T) {
	d := newCanvas(t)
	r := must(text.NewRenderer(d.store, text.Config{}))
	expected := image.NewRGBA(image.Rect(0, 0, side, side))
	imagedraw.Draw(expected, expected.Rect, image.NewUniform(getPaletteColor('.')), image.Point{}, imagedraw.Src)
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 48, DPI: 72}))
	(&font.Drawer{Dst: expected, Src: image.White, Face: face, Dot: fixed.P(8, 48)}).DrawString("@")

	for name, c := range map[string]struct {
		logical int
		scaling draw.Scaling
		zoom    float32
	}{
		"plain":         {side, draw.Fit, 1},
		"HiDPI":         {side / 2, draw.Expand, 1},
		"pixel-perfect": {side / 4, draw.PixelPerfect, 1},
		"fit":           {50, draw.Fit, 1},
		"zoomed in":     {side / 2, draw.Fit, 2.7},
		"zoomed out":    {side, draw.Fit, 0.3},
	} {
		d.viewport = draw.NewViewport(image.Pt(side, side), image.Pt(c.logical, c.logical), c.scaling)
		unit := 1 / (d.viewport.Scale * c.zoom)
		actual := d.frame(func() {
			d.SetView(draw.View{Center: geom.V(side/2, side/2).Scale(unit), Zoom: c.zoom})
			r.Draw(d.List, "@", geom.V(8.3, 47.8).Scale(unit), text.Style{Size: 48 * unit, Anchor: text.Baseline}, palette['w'])
		})
		maxDifference := 0.0
		for i := range expected.Pix {
			maxDifference = max(maxDifference, math.Abs(float64(actual.Pix[i])-float64(expected.Pix[i])))
		}
		// The reference rounds its outline to 64ths of a pixel.
		if maxDifference > 16 {
			t.Errorf("%s: a pixel is %v levels from the outline's", name, maxDifference)
		}
	}
}

func TestHugeAndRotatedText(t *testing.T) {
	d := newCanvas(t)
	r := must(text.NewRenderer(d.store, text.Config{}))
	r.SetFont(newBlockFont())
	for _, size := range []float32{900, 4000} {
		// The period's top right corner is put in the middle of the window.
		actual := d.frame(func() {
			r.Draw(d.List, ".", geom.V(side/2-size/4, side/2+size/4), text.Style{Size: size, Anchor: text.Baseline}, palette['w'])
		})
		actual.assertPixel(side/2-5, side/2+5, getPaletteColor('w'))
		actual.assertPixel(side/2+5, side/2+5, getPaletteColor('.'))
		actual.assertPixel(side/2-5, side/2-5, getPaletteColor('.'))
	}
	actual := d.frame(func() {
		d.SetView(draw.View{Angle: 0.5})
		r.Draw(d.List, ".", geom.V(-10, 10), text.Style{Size: 80, Anchor: text.Baseline}, palette['w'])
	})
	if full, touched := actual.count(getPaletteColor('w')), side*side-actual.count(getPaletteColor('.')); full < 330 || full >= 400 || touched < 440 {
		t.Errorf("a rotated square of 400 pixels fills %d and touches %d, expected a smooth edge", full, touched)
	}
}

func TestFullAtlasLeavesTextIntact(t *testing.T) {
	d := newCanvas(t)
	small, large := must(text.NewRenderer(d.store, text.Config{Glyphs: 8})), must(text.NewRenderer(d.store, text.Config{}))
	drawContents := func(r *text.Renderer, frame rune) {
		var b text.Buffer
		for i := range rune(7) {
			b.Rune('!' + (5*frame+i)%90)
		}
		r.DrawBytes(d.List, b.Bytes(), geom.V(2, 2), text.Style{Size: float32(12 + frame/3%9), Wrap: side - 4}, palette['y'])
	}
	for frame := range rune(30) {
		actual, expected := d.frame(func() { drawContents(small, frame) }), d.frame(func() { drawContents(large, frame) })
		if !bytes.Equal(actual.Pix, expected.Pix) || expected.count(getPaletteColor('.')) > side*side-50 {
			t.Fatalf("frame %d differs from one drawn with a large atlas, or is empty", frame)
		}
	}
	if c := small.Limits()[0]; c.Evictions == 0 || c.Refusals > 0 {
		t.Errorf("the result is %+v, expected evictions and no refusal", *c)
	}
	alloctest.None(t, func() {
		for frame := range rune(100) {
			d.Begin(draw.Frame{Viewport: d.viewport})
			d.HUD()
			drawContents(small, frame)
			d.End()
		}
	})
}
