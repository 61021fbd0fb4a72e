package opengl_test

import (
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestTargetsKeepTheirPixelsAndDrawOnThemselves(t *testing.T) {
	d := newCanvas(t)
	img, target := d.image("r", "g"), must(d.store.NewTarget(3, 2))
	slide := func() { d.Image(target, geom.V(1, 0)) }
	d.frame(func() {
		d.FillRect(geom.R(0, 0, 4, 1), palette['b'])
		d.DrawTo(target, func() { d.Image(img, geom.Vec2{}) })
		d.DrawTo(target, slide)
		d.Image(target, geom.Vec2{})
	}).assertPixels("rrbb.", "gg...", ".....")
}

func TestMasksAreWhiteTimesTheirTint(t *testing.T) {
	d := newCanvas(t)
	before, mask := d.store.Usage(), must(d.store.NewMask(4, 2))
	mask.Sub(image.Rect(1, 0, 4, 2)).Write([]byte{255, 0, 255, 0, 255, 0}, 3)
	d.frame(func() {
		d.FillRect(geom.R(0, 0, 4, 2), palette['b'])
		d.Stretch(mask, geom.R(0, 0, 4, 2), palette['y'])
	}).assertPixels("byby.", "bbyb.", ".....")
	d.DrawTo(mask, func() {})
	if _, err := mask.Read(); err == nil || d.TakeMistake() != draw.ErrNotTarget {
		t.Error("a mask was read, or drawn on")
	}
	if mask.Free(); d.store.Usage() != before {
		t.Errorf("%+v became %+v", before, d.store.Usage())
	}
}

func TestLargeImagesAndTargets(t *testing.T) {
	d := newCanvas(t)
	src := image.NewRGBA(image.Rect(0, 0, 4096, 3))
	for x := range 4096 {
		src.SetRGBA(x, 2, color.RGBA{uint8(x), uint8(x >> 8), 0, 255})
	}
	img := must(d.store.NewImage(src))
	p := d.target(4096, 4096, func() { d.Image(img, geom.V(0, 4093)) })
	for x := range 4096 {
		if actual := p.RGBAAt(x, 4095); actual != src.RGBAAt(x, 2) || p.RGBAAt(x, 4094).A != 0 {
			t.Fatalf("column %d is %v", x, actual)
		}
	}
	if _, err := d.store.NewTarget(d.store.MaxSize()+1, 1); err == nil {
		t.Error("a target over the limit was made")
	}
}

func TestWritingPartOfAnImageMidFrame(t *testing.T) {
	d := newCanvas(t)
	img := d.image("rrr", "rrr")
	d.frame(func() {
		img.Sub(image.Rect(1, 0, 3, 2)).Write(parseBitmap("gbk", "yck").Pix, 12)
		d.Image(img, geom.Vec2{})
	}).assertPixels("rgb.", "ryc.")
	capture{t, must(img.Read())}.assertPixels("rgb", "ryc")
}

// countGLObjects counts the GL textures and programs that exist.
func countGLObjects() (n int) {
	for name := range uint32(20_000) {
		if gl.IsTexture(name) {
			n++
		}
		if gl.IsProgram(name) || gl.IsShader(name) {
			n++
		}
	}
	return n
}

func TestLevelChangesDoNotLeak(t *testing.T) {
	d := newCanvas(t)
	d.image("w") // It outlasts the levels, as a font's does.
	level := func(n int) {
		img, target := d.image("rg"), must(d.store.NewTarget(16, 16))
		tiles := must(d.store.NewTileset(4, 2, 1))
		grid := must(d.store.NewGrid(tiles, 8, 8))
		if n%250 == 0 {
			defer d.shader("vec4 shade(vec2 uv) { return vec4(1); }").Free()
		}
		d.DrawTo(target, func() { d.Image(target, geom.Vec2{}) })
		grid.Free()
		tiles.Free()
		target.Free()
		img.Free()
	}
	measureHeap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // The second empties sync.Pools.
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	level(0)
	usage, objects, bytes := d.store.Usage(), countGLObjects(), measureHeap()
	for n := range 1000 {
		level(n)
	}
	if grown := measureHeap() - bytes; d.store.Usage() != usage || countGLObjects() != objects || grown > 16<<10 {
		t.Errorf("%+v became %+v, %d GL objects became %d, and the heap grew by %d", usage, d.store.Usage(), objects, countGLObjects(), grown)
	}
	d.renderer.Close()
	if n := countGLObjects(); n != 0 {
		t.Errorf("%d GL objects outlive Close", n)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	d := newCanvas(t)
	img, target, pixels := d.image("rg", "by"), must(d.store.NewTarget(16, 16)), parseBitmap("ww", "ww").Pix
	tiles := must(d.store.NewTileset(1, 2, 2))
	grid := must(d.store.NewGrid(tiles, 8, 8))
	s := d.shader("uniform int n; uniform sampler2D t; vec4 shade(vec2 uv) { return source(uv) * n + texture(t, uv); }")
	n, sampler, c := must(s.Uniform("n")), must(s.Uniform("t")), palette['w']
	alloctest.None(t, func() {
		for i := range 100 {
			d.Begin(draw.Frame{Viewport: d.viewport})
			img.Write(pixels, 8)
			tiles.Set(0, img)
			grid.Set(i%8, 0, draw.CellOf(0, 0))
			d.SetLayer(3)
			d.Grid(grid, geom.Vec2{}, c)
			d.SetLayer(1)
			d.NineSlice(img, image.Rect(1, 1, 2, 2), geom.R(0, 0, 9, 9), c)
			d.StrokePolygon([]geom.Vec2{{}, {X: 9}, {Y: 9}}, 2, c)
			d.SetUniform(n, float32(i))
			d.SetTexture(sampler, target)
			d.DrawTo(target, func() { d.Effect(s) })
			d.Effect(s)
			d.End()
		}
	})
}
