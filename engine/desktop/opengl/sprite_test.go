package opengl_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestSprites(t *testing.T) {
	d := newCanvas(t)
	img := d.image("rgb", "ycm")
	at := geom.V(1, 1)
	for _, c := range []struct {
		sprite   draw.Sprite
		expected []string
	}{
		{draw.Sprite{Pos: at}, []string{".....", ".rgb.", ".ycm.", "....."}},
		{draw.Sprite{Pos: geom.V(0.5, 0.5)}, []string{".....", ".rgb.", ".ycm.", "....."}},
		{draw.Sprite{Pos: at, Origin: geom.V(1, 0)}, []string{"....", "rgb.", "ycm."}},
		{draw.Sprite{Flip: draw.FlipX}, []string{"bgr.", "mcy."}},
		{draw.Sprite{Flip: draw.FlipY}, []string{"ycm.", "rgb."}},
		{draw.Sprite{Flip: draw.FlipDiagonal}, []string{"ry.", "gc.", "bm.", "..."}},
		{draw.Sprite{Flip: draw.FlipDiagonal | draw.FlipX}, []string{"yr.", "cg.", "mb.", "..."}},
		{draw.Sprite{Pos: geom.V(2, 0), Angle: math.Pi / 2}, []string{"yr.", "cg.", "mb.", "..."}},
		{draw.Sprite{Scale: draw.ScaleBy(2, 1)}, []string{"rrggbb.", "yyccmm.", "......."}},
		{draw.Sprite{Pos: geom.V(2, 0), Origin: geom.V(1, 0), Scale: draw.ScaleBy(-1, 1)}, []string{"bgr.", "mcy."}},
		{draw.Sprite{Tint: draw.TintBy(palette['c'])}, []string{"kgb.", "gcb."}},
		{draw.Sprite{Tint: draw.TintBy(palette['k'].Fade(0))}, []string{"....", "...."}},
	} {
		d.frame(func() { d.Sprite(img, c.sprite) }).assertPixels(c.expected...)
		d.target(8, 8, func() {
			d.Clear(palette['.'])
			d.Sprite(img, c.sprite)
		}).assertPixels(c.expected...)
	}
}

func TestBlending(t *testing.T) {
	d := newCanvas(t)
	src := image.NewNRGBA(image.Rect(5, 5, 6, 6))
	src.SetNRGBA(5, 5, color.NRGBA{200, 100, 0, 128})
	img := must(d.store.NewImage(src))
	drawContents := func() {
		d.Sprite(img, draw.Sprite{})
		d.Sprite(img, draw.Sprite{Pos: geom.V(1, 0), Tint: draw.Opacity(0.5)})
		d.Sprite(img, draw.Sprite{Pos: geom.V(2, 0), Blend: draw.Additive})
		d.SetBlend(draw.Additive)
		d.FillRect(geom.R(3, 0, 1, 1), geom.RGB(0xff0010))
	}
	p := d.frame(func() {
		d.Clear(geom.RGB(0x0050a0))
		drawContents()
	})
	p.assertPixel(0, 0, color.RGBA{100, 90, 80, 255})
	p.assertPixel(1, 0, color.RGBA{50, 85, 120, 255})
	p.assertPixel(2, 0, color.RGBA{100, 130, 160, 255})
	p.assertPixel(3, 0, color.RGBA{255, 80, 176, 255})
	p = d.target(8, 8, drawContents)
	p.assertPixel(0, 0, color.RGBA{100, 50, 0, 128})
	p.assertPixel(1, 0, color.RGBA{50, 25, 0, 64})
	p.assertPixel(4, 0, color.RGBA{})
}

func TestLayersAndClipping(t *testing.T) {
	d := newCanvas(t)
	red, green := d.image("rrrr"), must(d.store.NewTarget(3, 1))
	green.Write(parseBitmap("ggg").Pix, 12)
	d.frame(func() {
		d.SetView(draw.View{Center: geom.V(side/2+100, side/2)})
		start := d.State()
		d.HUD()
		d.FillRect(geom.R(0, 0, 1, 1), palette['w'])
		d.Restore(start)
		d.SetLayer(2)
		d.Image(green, geom.V(100, 0))
		d.Clip(geom.R(102, 0, 50, 2))
		d.Clip(geom.R(0, 0, 103, 50))
		d.FillRect(geom.R(0, 0, 500, 500), palette['b'])
		d.Restore(start)
		d.Image(red, geom.V(100, 0))
	}).assertPixels("wgbr.", "..b..", ".....")
}

func TestLinearFilterBlends(t *testing.T) {
	d := newCanvas(t)
	img := d.image("kw")
	p := d.frame(func() {
		d.Stretch(img, geom.R(0, 0, 4, 1), palette['w'])
		d.SetFilter(draw.Linear)
		d.Stretch(img, geom.R(0, 1, 4, 1), palette['w'])
		d.Image(img, geom.V(0, 2))
	})
	p.assertPixels("kkww.", "k", "kw...")
	p.assertPixel(3, 1, getPaletteColor('w'))
	p.assertPixel(1, 1, color.RGBA{64, 64, 64, 255})
	p.assertPixel(2, 1, color.RGBA{191, 191, 191, 255})
}

// Green tiles are cut from a red sheet and cover a gray screen, so a seam
// shows as gray, bleeding as red, and an overlap as brighter green.
func TestNoSeamsAndNoBleeding(t *testing.T) {
	d := newCanvas(t)
	tile := d.image("rrrrr", "rgggr", "rgggr", "rgggr", "rrrrr").Sub(image.Rect(1, 1, 4, 4))
	tiles := must(d.store.NewTileset(1, 3, 3))
	tiles.Set(0, tile)
	const cells = 100
	grid := must(d.store.NewGrid(tiles, cells, cells))
	for i := range cells * cells {
		grid.Set(i%cells, i/cells, draw.CellOf(0, draw.Flip(i%8)))
	}
	corner, half := geom.V(70001.3, -912.7), palette['w'].Fade(0.5)
	edge := func(x, y int) geom.Vec2 { return corner.Add(geom.V(float32(3*x), float32(3*y))) }
	for name, drawContents := range map[string]func(){
		"grid": func() { d.Grid(grid, corner, half) },
		"quads": func() {
			for i := range cells * cells {
				x, y := i%cells, i/cells
				d.Tile(tile, edge(x, y), edge(x+1, y+1), draw.Flip(i%8), half)
			}
		},
	} {
		for i, zoom := range []float32{0.37, 0.5, 0.83, 1, 1.5, 2.5, 3.1415, 17.3} {
			for _, filter := range []draw.Filter{draw.Nearest, draw.Linear} {
				p := d.frame(func() {
					d.SetFilter(filter)
					d.SetView(draw.View{Center: edge(50, 50).Add(geom.V(0.25, 0.1).Scale(float32(i))), Zoom: zoom, Angle: float32(i%3) * 0.2})
					drawContents()
				})
				if n := p.count(color.RGBA{32, 160, 32, 255}); n != side*side {
					t.Errorf("%s at zoom %v with filter %d: %d pixels are wrong", name, zoom, filter, side*side-n)
				}
			}
		}
	}
}

func TestGrid(t *testing.T) {
	d := newCanvas(t)
	tiles := must(d.store.NewTileset(300, 2, 2))
	standalone := must(d.store.NewTarget(2, 2))
	standalone.Write(parseBitmap("ww", "kk").Pix, 8)
	tiles.Set(0, d.image("rg", "by"))
	tiles.Set(299, standalone)
	grid := must(d.store.NewGrid(tiles, 4, 2))
	for i, flip := range []draw.Flip{0, draw.FlipX, draw.FlipY, draw.FlipDiagonal | draw.FlipX} {
		grid.Set(i, 0, draw.CellOf(0, flip))
	}
	grid.Set(1, 1, draw.CellOf(299, 0))
	grid.Set(2, 1, draw.CellOf(7, 0))
	drawContents := func() { d.Grid(grid, geom.V(1, 0), palette['w']) }
	d.frame(drawContents).assertPixels(".rggrbybr.", ".byybrgyg.", "...ww.....", "...kk.....", "..........")

	tiles.Set(299, d.image("cc", "mm"))
	grid.Set(0, 0, 0)
	d.frame(drawContents).assertPixels("...grbybr.", "...ybrgyg.", "...cc.....", "...mm.....")

	mirror := d.shader("vec4 shade(vec2 uv) { return source(vec2(uv.x, 1 - uv.y)); }")
	d.frame(func() {
		d.SetShader(mirror)
		drawContents()
	}).assertPixels("...ybrgrb.", "...grbygy.", "...mm.....", "...cc.....")
}

func TestNineSlice(t *testing.T) {
	d := newCanvas(t)
	img, center := d.image("rrgbb", "yywcc", "mmkrr"), image.Rect(2, 1, 3, 2)
	d.frame(func() { d.NineSlice(img, center, geom.R(0, 0, 7, 4), palette['w']) }).
		assertPixels("rrgggbb.", "yywwwcc.", "yywwwcc.", "mmkkkrr.", "........")
	d.frame(func() { d.NineSlice(img, center, geom.R(0, 0, 2, 2), palette['w']) }).assertPixels("rb.", "mr.", "...")
}

func TestScalingModes(t *testing.T) {
	d := newCanvas(t)
	img := d.image("rg", "by")
	for _, c := range []struct {
		scaling draw.Scaling
		area    image.Rectangle
	}{
		{draw.Fit, image.Rect(0, 16, 64, 48)},
		{draw.PixelPerfect, image.Rect(2, 17, 62, 47)},
		{draw.Expand, image.Rect(0, 0, 64, 64)},
	} {
		d.viewport = draw.NewViewport(image.Pt(side, side), image.Pt(20, 10), c.scaling)
		p := d.frame(func() {
			d.FillRect(geom.R(-99, -99, 999, 999), palette['w'])
			d.HUD()
			d.Image(img, geom.Vec2{})
			d.Image(img, d.Size().Sub(img.Size()))
		})
		if bars := side*side - c.area.Dx()*c.area.Dy(); p.count(getPaletteColor('k')) != bars || p.count(getPaletteColor('.')) != 0 {
			t.Errorf("scaling %d: %d pixels are black, expected %d", c.scaling, p.count(getPaletteColor('k')), bars)
		}
		p.assertPixel(c.area.Min.X, c.area.Min.Y, getPaletteColor('r'))
		p.assertPixel(c.area.Min.X+3, c.area.Min.Y+3, getPaletteColor('y'))
		p.assertPixel(c.area.Max.X-1, c.area.Max.Y-1, getPaletteColor('y'))
		p.assertPixel(c.area.Max.X-4, c.area.Max.Y-4, getPaletteColor('r'))
	}
}
