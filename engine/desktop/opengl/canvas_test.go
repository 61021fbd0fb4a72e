package opengl_test

import (
	"image"
	"image/color"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/xvfb"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestMain(m *testing.M) {
	stop, err := xvfb.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	// Mesa then refuses what came after 4.1, as macOS does.
	for name, value := range map[string]string{"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_GLSL_VERSION_OVERRIDE": "410"} {
		if os.Getenv(name) == "" {
			if err := os.Setenv(name, value); err != nil {
				log.Panic(err)
			}
		}
	}
	m.Run()
}

// side is the width and height of the tests' window.
const side = 64

// palette gives the color of each letter in a test's pictures. The dot is the
// background.
var palette = map[byte]geom.Color{
	'r': geom.RGB(0xff0000), 'g': geom.RGB(0x00ff00), 'b': geom.RGB(0x0000ff),
	'c': geom.RGB(0x00ffff), 'm': geom.RGB(0xff00ff), 'y': geom.RGB(0xffff00),
	'k': geom.RGB(0x000000), 'w': geom.RGB(0xffffff), '.': geom.RGB(0x404040),
}

func getPaletteColor(letter byte) color.RGBA { return color.RGBA(palette[letter]) }

// parseBitmap returns a picture with one letter for each pixel.
func parseBitmap(rows ...string) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			img.SetRGBA(x, y, getPaletteColor(row[x]))
		}
	}
	return img
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A canvas is a list that draws in a real window.
type canvas struct {
	*draw.List
	t        *testing.T
	renderer *opengl.Renderer
	store    *draw.Store
	viewport draw.Viewport
}

func newCanvas(t *testing.T) *canvas {
	t.Cleanup(must(window.Open(window.Config{Title: t.Name(), Width: side, Height: side, NoVSync: true})).Close)
	d := &canvas{t: t, renderer: must(opengl.New()), viewport: draw.NewViewport(image.Pt(side, side), image.Point{}, draw.Fit)}
	d.store = draw.NewStore(d.renderer)
	d.List = draw.NewList(d.store, draw.Config{})
	t.Cleanup(func() {
		d.renderer.Close()
		d.checkGL()
	})
	return d
}

func (d *canvas) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *canvas) checkGL() {
	d.t.Helper()
	d.check(d.TakeMistake())
	if code := gl.GetError(); code != gl.NO_ERROR {
		d.t.Errorf("OpenGL error %#x", code)
	}
}

func (d *canvas) image(rows ...string) draw.Image {
	return must(d.store.NewImage(parseBitmap(rows...)))
}

func (d *canvas) shader(code string) *draw.Shader {
	return must(d.store.NewShader("test.frag", []byte(code)))
}

// frame draws in the window, with world units equal to screen units.
func (d *canvas) frame(drawContents func()) capture {
	d.t.Helper()
	d.Begin(draw.Frame{Viewport: d.viewport, View: draw.View{Center: d.viewport.Size.Scale(0.5)}, Background: palette['.']})
	drawContents()
	d.End()
	d.checkGL()
	return capture{d.t, must(d.Screenshot())}
}

// target draws on a new render target.
func (d *canvas) target(width, height int, drawContents func()) capture {
	d.t.Helper()
	img := must(d.store.NewTarget(width, height))
	defer img.Free()
	d.DrawTo(img, drawContents)
	d.checkGL()
	return capture{d.t, must(img.Read())}
}

// A capture is what was drawn.
type capture struct {
	t *testing.T
	*image.RGBA
}

// colorsMatch allows for one step of rounding.
func colorsMatch(a, b color.RGBA) bool {
	difference := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(difference(a.R, b.R), difference(a.G, b.G), difference(a.B, b.B), difference(a.A, b.A)) <= 1
}

// assertPixels checks the top-left corner. A color outside the palette is a "?".
func (p capture) assertPixels(rows ...string) {
	p.t.Helper()
	var actual []byte
	for y, row := range rows {
		actual = append(actual, '\n')
		for x := range row {
			found := byte('?')
			for letter := range palette {
				if colorsMatch(p.RGBAAt(p.Rect.Min.X+x, p.Rect.Min.Y+y), getPaletteColor(letter)) {
					found = letter
				}
			}
			actual = append(actual, found)
		}
	}
	if expected := "\n" + strings.Join(rows, "\n"); string(actual) != expected {
		p.t.Errorf("the picture is%s\nwant%s", actual, expected)
	}
}

func (p capture) assertPixel(x, y int, expected color.RGBA) {
	p.t.Helper()
	if actual := p.RGBAAt(x, y); !colorsMatch(actual, expected) {
		p.t.Errorf("pixel (%d, %d) is %v, expected %v", x, y, actual, expected)
	}
}

func (p capture) count(c color.RGBA) (n int) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if colorsMatch(p.RGBAAt(x, y), c) {
				n++
			}
		}
	}
	return n
}
