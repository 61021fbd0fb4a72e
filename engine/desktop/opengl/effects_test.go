package opengl_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/light"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/golden"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const sceneWidth, sceneHeight = 480, 272

// startWindowedGame starts the test game on a real renderer.
func startWindowedGame(t *testing.T, files fstest.MapFS, edit func(*engine.Config, *testgame.World)) *engine.Game {
	t.Cleanup(must(window.Open(window.Config{Title: t.Name(), Width: sceneWidth, Height: sceneHeight, NoVSync: true})).Close)
	w := testgame.NewWorld()
	config := testgame.Config(w)
	config.Assets, config.Properties.Width, config.Properties.Height = files, sceneWidth, sceneHeight
	config.Renderer = func(*engine.Game) (draw.Renderer, error) { return opengl.New() }
	edit(&config, w)
	g := must(engine.New(config))
	t.Cleanup(func() { _ = g.Close() })
	return g
}

func runFrames(t *testing.T, g *engine.Game, count int) {
	for range count {
		if err := g.Advance(g.TickDuration()); err != nil {
			t.Fatal(err)
		}
	}
}

// assertMatchesReference compares a screenshot with testdata/name, which -update
// rewrites. Drivers round differently, so 0.2% of the channels may differ by more than 8.
func assertMatchesReference(t *testing.T, name string, actual *image.RGBA) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if golden.Updating() {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, actual); err != nil {
			t.Fatal(err)
		}
		golden.Check(t, path, encoded.Bytes())
	}
	reference, expected := must(png.Decode(bytes.NewReader(must(os.ReadFile(path))))), image.NewRGBA(actual.Rect)
	imagedraw.Draw(expected, expected.Rect, reference, image.Point{}, imagedraw.Src)
	differenceCount := 0
	for i, value := range actual.Pix {
		if max(value, expected.Pix[i])-min(value, expected.Pix[i]) > 8 {
			differenceCount++
		}
	}
	if differenceCount > len(actual.Pix)/500 {
		t.Errorf("%d channels differ from %s, expected at most %d", differenceCount, path, len(actual.Pix)/500)
	}
}

// generateWallMap returns a map of 8-pixel tiles that are solid within walls.
func generateWallMap(walls ...image.Rectangle) *fstest.MapFile {
	const columnCount, rowCount = sceneWidth / 8, sceneHeight / 8
	cells := make([]int, columnCount*rowCount)
	for i := range cells {
		for _, wall := range walls {
			if image.Pt(i%columnCount*8, i/columnCount*8).In(wall) {
				cells[i] = 4
			}
		}
	}
	return &fstest.MapFile{Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="strip" tilewidth="8" tileheight="8"><image source="strip.png"/></tileset>
<layer name="walls"><properties><property name="solid" type="bool" value="true"/></properties><data encoding="csv">%s</data></layer></map>`,
		columnCount, rowCount, strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ","))}
}

func TestLightsCastSoftShadows(t *testing.T) {
	files := testgame.Assets()
	files["walls.tmx"] = generateWallMap(image.Rect(160, 104, 176, 136), image.Rect(288, 0, 312, 176), image.Rect(40, 200, 120, 216))
	const bodyLayer = 2
	torch, ball := geom.V(112, 136), geom.V(88, 88)
	var lights *light.System
	g := startWindowedGame(t, files, func(c *engine.Config, w *testgame.World) {
		c.Load = func(g *engine.Game, _ *engine.Loader) (err error) {
			g.Background = geom.RGB(0xffffff)
			lights, err = light.New(g, light.Config{})
			return err
		}
		c.StartLevel = func(*engine.Game) error {
			for pos, collider := range map[geom.Vec2]physics.Collider{
				torch: physics.Circle(6), ball: physics.Circle(10), {X: 400, Y: 110}: physics.Box(geom.V(14, 14)),
			} {
				h, _, err := w.Unit.Spawn()
				if err != nil {
					return err
				}
				a := w.Unit.Actor(h)
				a.Pos, a.Angle, a.Body = pos, 0.5, physics.Static(collider)
				a.Body.Layers = bodyLayer
			}
			return nil
		}
		c.Draw = func(_ *engine.Game, d *draw.List) {
			d.FillCircle(ball, 10, geom.RGB(0x80c0ff))
			lights.Ambient = geom.RGB(0x101020)
			lights.Add(light.Light{Pos: torch, Radius: 260, Color: geom.RGB(0xffd0a0), ShadowMask: 1 | bodyLayer, SourceRadius: 6})
			lights.Add(light.Light{Pos: geom.V(450, 20), Radius: 240, Color: geom.RGB(0x60a0ff), Intensity: 1.5, Direction: 2.1, Cone: 0.9, ShadowMask: bodyLayer, SourceRadius: -1})
			lights.Add(light.Light{Pos: geom.V(440, 230), Radius: 36, Color: geom.RGB(0x40ff60)})
			lights.Add(light.Light{Pos: geom.V(-900, 0), Radius: 100, ShadowMask: 1})
			lights.Draw(d)
			d.HUD()
			d.FillRect(geom.R(0, 0, 8, 8), geom.RGB(0xffffff))
		}
	})
	if err := g.ChangeLevel("walls.tmx"); err != nil {
		t.Fatal(err)
	}
	runFrames(t, g, 2)
	alloctest.None(t, func() { runFrames(t, g, 2) })
	screenshot := must(g.Screenshot())
	assertMatchesReference(t, "lights.png", screenshot)

	// getLitFraction returns the fraction of the torch's unshadowed red light that reaches a pixel.
	getLitFraction := func(x, y int) float64 {
		falloff := 1 - float64(geom.V(float32(x)+0.5, float32(y)+0.5).Sub(torch).LenSq())/(260*260)
		return float64(screenshot.RGBAAt(x, y).R-0x10) / (255 * falloff * falloff)
	}
	// The wall's lower edge is level with the torch, so the penumbra is centered on y = 136.
	for point, expected := range map[image.Point]float64{
		{240, 170}: 1, {240, 136}: 0.5, {240, 110}: 0, {64, 40}: 0, {60, 250}: 0, {330, 100}: 0, {20, 136}: 1,
	} {
		if actual := getLitFraction(point.X, point.Y); math.Abs(actual-expected) > 0.12 {
			t.Errorf("%.2f of the light reaches %v, expected %g", actual, point, expected)
		}
	}
	capture{t, screenshot}.assertPixel(4, 4, getPaletteColor('w'))
	capture{t, screenshot}.assertPixel(470, 150, color.RGBA{0x10, 0x10, 0x20, 255})
}

func TestParticlesAndBloomMatchTheirReference(t *testing.T) {
	files := testgame.Assets()
	files["fire.yaml"] = &fstest.MapFile{Data: []byte(`
- {rate: 14, lifetime: 1.2, direction: -90, spread: 30, speed: 120, size: [10, 60], color: "#606070", opacity: [0, 0.6, 0]}
- {rate: 110, lifetime: [0.4, 0.7], shape: {box: [30, 6]}, direction: -90, spread: 20, speed: [40, 90], gravity: [0, -160],
   size: [34, 8], color: ["#ffd070", "#ff6020", "#80100000"], blend: additive}`)}
	files["blast.yaml"] = &fstest.MapFile{Data: []byte(`
- {count: 50, lifetime: [0.6, 0.9], speed: [100, 330], drag: 3, gravity: [0, 120], primitive: circle, size: 2.5, align: true, stretch: 0.15,
   color: ["#ffffff", "#60c0ff"], blend: additive}
- {count: 8, speed: 70, shape: {ring: 10}, spin: [-200, 200], sprite: spin, frame: [0, 3], scale: [1, 2]}`)}
	files["vortex.yaml"] = &fstest.MapFile{Data: []byte(`
{rate: 50, lifetime: 1, shape: {ring: 60}, spread: 20, speed: -55, swirl: 540, primitive: square, size: [7, 1], color: "#60ff90", align: true}`)}
	var system *particles.System
	var fire, blast, vortex *particles.Effect
	var bloom *draw.Bloom
	g := startWindowedGame(t, files, func(c *engine.Config, _ *testgame.World) {
		c.Load = func(g *engine.Game, l *engine.Loader) (err error) {
			g.Background, system = geom.RGB(0x101018), particles.New(g)
			if err := testgame.LoadAssets(l); err != nil {
				return err
			}
			fire, blast, vortex = system.Load(l, "fire.yaml"), system.Load(l, "blast.yaml"), system.Load(l, "vortex.yaml")
			bloom, err = g.Store.NewBloom()
			return err
		}
		c.Update = func(g *engine.Game) error {
			system.Stream(fire, particles.Source{Pos: geom.V(70, 220)})
			system.Stream(vortex, particles.Source{Pos: geom.V(400, 140)})
			if g.Tick() == 45 {
				system.Emit(blast, particles.Source{Pos: geom.V(230, 120)})
			}
			return nil
		}
		c.Draw = func(_ *engine.Game, d *draw.List) {
			system.Draw(d)
			d.Bloom(bloom)
		}
	})
	g.Options.Skip = engine.PhaseDraw
	runFrames(t, g, 68)
	g.Options.Skip = 0
	runFrames(t, g, 1)
	alloctest.None(t, func() { runFrames(t, g, 1) })
	assertMatchesReference(t, "particles.png", must(g.Screenshot()))
}

func TestBloomSpreadsOnlyBrightPixelsWithinTheClip(t *testing.T) {
	d := newCanvas(t)
	bloom := must(d.store.NewBloom())
	bloom.Radius = 20
	drawContents := func() {
		d.Clear(palette['k'])
		d.FillRect(geom.R(8, 8, 12, 12), palette['r'])
		d.FillRect(geom.R(44, 44, 12, 12), geom.RGB(0x00a000))
		d.Clip(geom.R(4, 0, side, side))
		d.Bloom(bloom)
		d.FillRect(geom.R(30, 0, 2, 2), palette['b'])
	}
	for _, result := range []capture{d.frame(drawContents), d.target(side, side, drawContents)} {
		near, far := result.RGBAAt(14, 22), result.RGBAAt(14, 30)
		if near.R < 30 || far.R >= near.R/2 || near.G != 0 {
			t.Errorf("the glow is %v at 2 pixels and %v at 10, expected red that fades", near, far)
		}
		result.assertPixel(2, 14, getPaletteColor('k'))
		result.assertPixel(50, 58, getPaletteColor('k'))
		result.assertPixel(30, 0, getPaletteColor('b'))
	}
}

func TestMultiplyDarkensAsFarAsItIsOpaque(t *testing.T) {
	d := newCanvas(t)
	cyan := d.image("c")
	result := d.frame(func() {
		d.FillRect(geom.R(0, 0, 5, 1), palette['y'])
		d.Sprite(cyan, draw.Sprite{Blend: draw.Multiply})
		d.Image(cyan, geom.V(1, 0))
		d.SetBlend(draw.Multiply)
		d.FillRect(geom.R(2, 0, 1, 1), palette['m'])
		d.Sprite(cyan, draw.Sprite{Pos: geom.V(3, 0), Blend: draw.Additive})
		d.FillRect(geom.R(4, 0, 1, 1), palette['r'].Fade(0.5))
	})
	result.assertPixels("gcrw")
	result.assertPixel(4, 0, color.RGBA{255, 127, 0, 255})
}

func TestMipmapsAverageAnImageAndNotItsNeighbors(t *testing.T) {
	d := newCanvas(t)
	// The sheet is red, around an unaligned square whose every fourth column is blue.
	pixels, inner := image.NewRGBA(image.Rect(0, 0, 80, 80)), image.Rect(5, 3, 69, 67)
	fillSheet := func(stripe byte) {
		for i := range 80 * 80 {
			letter := byte('r')
			if image.Pt(i%80, i/80).In(inner) {
				letter = []byte{stripe, 'k', 'k', 'k'}[i%4]
			}
			pixels.SetRGBA(i%80, i/80, getPaletteColor(letter))
		}
	}
	fillSheet('b')
	sheet, tiles := must(d.store.NewImage(pixels)), must(d.store.NewTileset(1, 64, 64))
	grid := must(d.store.NewGrid(tiles, 1, 1))
	tiles.Set(0, sheet.Sub(inner))
	grid.Set(0, 0, draw.CellOf(0, 0))
	for _, expected := range []color.RGBA{{0, 0, 64, 255}, {0, 64, 0, 255}} {
		result := d.frame(func() {
			d.SetFilter(draw.Mipmap)
			d.Stretch(sheet.Sub(inner), geom.R(0, 0, 8, 8), palette['w'])
			d.SetView(draw.View{Center: geom.V(256, 256), Zoom: 1.0 / 8})
			d.Grid(grid, geom.V(64, 0), palette['w'])
		})
		if actual := result.count(expected); actual != 2*8*8 {
			t.Errorf("%d pixels are %v, expected 128; the first is %v", actual, expected, result.RGBAAt(0, 0))
		}
		fillSheet('g')
		sheet.Write(pixels.Pix, pixels.Stride)
	}
}
