package engine

import (
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/scene"
	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Fraction returns the interpolation factor of the frame being drawn: 0 is the
// start of the last tick, and 1 its end. Draw what has no actor at
// pos - vel*DT*(1-Fraction) to move it as smoothly as the actors.
func (g *Game) Fraction() float32 {
	if g.IsStopped() || g.Options.Skip&PhaseUpdate != 0 && g.Options.Skip&PhasePhysics != 0 {
		return 1
	}
	return g.clock.getFraction()
}

// Time returns the simulated seconds at the moment being drawn.
func (g *Game) Time() float64 {
	return max(0, float64(g.Tick())-1+float64(g.Fraction())) / float64(g.clock.rate)
}

// DrawnAt returns an actor's interpolated position on the ground in the frame
// being drawn, for a shadow or a health bar.
func (g *Game) DrawnAt(a *Actor) geom.Vec2 {
	position, _, _ := scene.Interpolate(a, g.Fraction())
	return position
}

// Screen returns the size of the screen in its own units. With expand scaling
// it follows the window, so a simulation that depends on it does not replay.
func (g *Game) Screen() geom.Vec2 { return g.camera.Viewport.Size }

// View returns what the last frame showed, which converts between the screen
// and the world.
func (g *Game) View() draw.View { return g.camera.View }

// DrawSprite draws a sprite as it looks some seconds after it starts, for
// objects that have no actor. options.Origin is added to the sprite's own.
func (g *Game) DrawSprite(d *draw.List, h SpriteHandle, seconds float32, options draw.Sprite) {
	g.scene.DrawSprite(d, h, seconds, &options)
}

func (g *Game) updateViewport() {
	g.camera.Viewport = draw.NewViewport(g.Display.Framebuffer(), image.Pt(g.Properties.Width, g.Properties.Height), g.Properties.Scaling)
}

func (g *Game) drawFrame() {
	g.beginTextFrame()
	g.deferError(g.scene.Draw(&scene.Frame{
		Viewport: g.camera.Viewport, View: g.camera.View, Background: g.Background,
		Level: g.Level, Options: g.Options, Fraction: g.Fraction(), Time: g.Time(),
	}))
	if g.Properties.Overlay {
		g.overlay.Draw(g.camera.Viewport, g.camera.View, g.scene.GetStats(), !g.Properties.NoOverlayOutlines)
	}
	g.drawDevPanel()
}

// Screenshot draws the last frame again and returns its pixels. It allocates,
// and fails in a headless game. Do not call it from Config.Draw.
func (g *Game) Screenshot() (pixels *image.RGBA, err error) {
	err = g.Loading(func() error {
		g.drawFrame()
		pixels, err = g.scene.ReadPixels()
		return err
	})
	return pixels, err
}

func (g *Game) writeScreenshot() error {
	if g.Properties.Screenshot == "" {
		return nil
	}
	pixels, err := g.Screenshot()
	if err != nil {
		return fmt.Errorf("%s: %w", g.Properties.Screenshot, err)
	}
	return atomicfile.Write(g.Properties.Screenshot, func(w io.Writer) error { return png.Encode(w, pixels) })
}
