package main

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/ebitengine"
	"github.com/akgl-go/akgl/examples/bullets/art"
	"github.com/akgl-go/akgl/examples/bullets/game"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:embed screen.kage
var screenShader []byte

var (
	center = geom.V(game.Width/2, game.Height/2)
	white  = geom.RGB(0xffffff)
	blue   = geom.RGB(0x9fd4ff)
)

// A renderer draws the bullets and sparks as batched quads. The range circle,
// which has the most vertices of any shape, is pre-rendered.
type renderer struct {
	canvas, petal, ship, rangeCircle *ebiten.Image
	dots                             *ebitengine.Batch
	dotRect                          ebitengine.Rect
	shader                           *ebiten.Shader
	face                             text.Face
}

func newRenderer(batchSize int) *renderer {
	const rangeSize = 2 * (game.Range + 1)
	dot := ebiten.NewImageFromImage(art.Dot())
	r := &renderer{
		canvas:      ebiten.NewImageWithOptions(image.Rect(0, 0, game.Width, game.Height), &ebiten.NewImageOptions{Unmanaged: true}),
		petal:       ebiten.NewImageFromImage(art.Petal()),
		ship:        ebiten.NewImageFromImage(art.Moth()).SubImage(image.Rect(0, 0, art.MothSize, art.MothSize)).(*ebiten.Image),
		rangeCircle: ebiten.NewImage(rangeSize, rangeSize),
		dots:        ebitengine.NewBatch(dot, batchSize),
		dotRect:     ebitengine.Rect{X1: float32(dot.Bounds().Dx()), Y1: float32(dot.Bounds().Dy())},
		shader:      harness.Must(ebiten.NewShader(screenShader)),
		face:        text.NewGoXFace(ebitengine.NewDefaultFace(17)),
	}
	vector.StrokeCircle(r.rangeCircle, rangeSize/2, rangeSize/2, game.Range-0.75, 1.5, color.White, true)
	r.dots.Target, r.dots.Options.Blend, r.dots.Options.Filter = r.canvas, ebiten.BlendLighter, ebiten.FilterLinear
	return r
}

// drawWorld interpolates moving objects as the example does at a tick fraction of 0.
func (r *renderer) drawWorld(screen *ebiten.Image, w *world) {
	seconds := float64(w.tick) * dt
	r.canvas.Clear()
	r.drawSprite(r.ship, 0.5, 0.55, float64(w.ship.Neg().Angle()), w.ship, white)
	for i := range w.bullets {
		b := &w.bullets[i]
		r.drawDot(b.Pos.AddScaled(b.Vel, -dt), b.Radius, b.Color)
	}
	for _, s := range w.sparks {
		r.drawDot(s.Pos.AddScaled(s.Vel, -dt), 0.6+s.Life, s.Color.Fade(2*s.Life))
	}
	r.dots.Flush()
	for _, s := range w.shots {
		from := s.Pos.AddScaled(s.Vel, -dt).Add(center)
		to := from.AddScaled(s.Vel, 0.02)
		vector.StrokeLine(r.canvas, from.X, from.Y, to.X, to.Y, 2, color.NRGBA(white.Fade(0.35)), false)
	}
	vector.FillCircle(r.canvas, center.X, center.Y, 52, color.NRGBA{8, 6, 26, 217}, false)
	for _, ring := range [...]struct{ scale, angularVel float64 }{{0.8, 0.2}, {0.58, -0.3}, {0.36, 0.5}} {
		for i := range 10 {
			r.drawSprite(r.petal, 0, ring.scale, (seconds-dt)*ring.angularVel+float64(i)*math.Pi/5, geom.Vec2{}, wave.Color)
		}
	}
	r.drawSprite(r.rangeCircle, 0.5, 1, 0, geom.Vec2{}, white.Fade(0.13))
	r.drawDot(geom.Vec2{}, 8, white)
	r.dots.Flush()
	ship := w.ship.Add(center)
	vector.StrokeCircle(r.canvas, ship.X, ship.Y, 19.25, 1.5, color.NRGBA(white.Fade(0.6)), false)
	vector.FillCircle(r.canvas, ship.X, ship.Y, 5, color.NRGBA{224, 32, 60, 255}, false)
	vector.FillCircle(r.canvas, ship.X, ship.Y, 2.5, color.White, false)

	screen.DrawRectShader(game.Width, game.Height, r.shader, &ebiten.DrawRectShaderOptions{
		Blend:    ebiten.BlendCopy,
		Images:   [4]*ebiten.Image{r.canvas},
		Uniforms: map[string]any{"Time": seconds, "Tint": []float32{float32(wave.Color.R) / 255, float32(wave.Color.G) / 255, float32(wave.Color.B) / 255}},
	})

	vector.FillRect(screen, 0, 0, game.Width, 34, color.NRGBA{6, 4, 15, 178}, false)
	vector.FillRect(screen, 86, 13, 160, 8, color.NRGBA(blue), false)
	vector.FillRect(screen, 484, 13, 312, 8, color.NRGBA(wave.Color), false)
	r.drawLabel(screen, 16, "Rewind", blue)
	r.drawLabel(screen, 355, "4/4  "+wave.Name, wave.Color)
	r.drawLabel(screen, 970, strconv.Itoa(len(w.bullets))+" bullets", white.Fade(0.7))
	r.drawLabel(screen, 1160, "Score "+strconv.FormatInt(w.score, 10), white)
}

func (r *renderer) drawDot(pos geom.Vec2, radius float32, c geom.Color) {
	extent, x, y := radius*art.DotReach, pos.X+game.Width/2, pos.Y+game.Height/2
	alpha := float32(c.A) * (1.0 / 255)
	scale := alpha * (1.0 / 255)
	r.dots.AddTintedQuad(ebitengine.Rect{X0: x - extent, Y0: y - extent, X1: x + extent, Y1: y + extent}, r.dotRect,
		scale*float32(c.R), scale*float32(c.G), scale*float32(c.B), alpha)
}

// drawSprite rotates source about the point at the fraction originX of its
// horizontal center line.
func (r *renderer) drawSprite(source *ebiten.Image, originX, scale, angle float64, pos geom.Vec2, c geom.Color) {
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendLighter, Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Translate(-originX*float64(source.Bounds().Dx()), -float64(source.Bounds().Dy())/2)
	options.GeoM.Scale(scale, scale)
	options.GeoM.Rotate(angle)
	options.GeoM.Translate(float64(center.X+pos.X), float64(center.Y+pos.Y))
	options.ColorScale.ScaleWithColor(color.NRGBA(c))
	r.canvas.DrawImage(source, &options)
}

func (r *renderer) drawLabel(screen *ebiten.Image, x float64, label string, c geom.Color) {
	var options text.DrawOptions
	options.GeoM.Translate(x, 7)
	options.ColorScale.ScaleWithColor(color.NRGBA(c))
	text.Draw(screen, label, r.face, &options)
}
