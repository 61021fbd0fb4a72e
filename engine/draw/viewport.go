package draw

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Scaling is how a game's logical screen fills a window of another size.
type Scaling uint8

const (
	// Fit makes the screen as large as fits, with black bars at two sides.
	Fit Scaling = iota
	// PixelPerfect scales by the largest whole number that fits, with black
	// around it. In a window smaller than the screen it is the same as Fit.
	PixelPerfect
	// Expand scales as Fit does, then extends the screen to fill
	// the window, so that the player sees more.
	Expand
)

// A Viewport places the logical screen in a framebuffer.
type Viewport struct {
	Framebuffer image.Point     // its size in pixels
	Area        image.Rectangle // the pixels that the screen covers
	Size        geom.Vec2       // of the screen, in logical units
	Scale       float32         // pixels to a unit
}

// NewViewport fits a logical screen size into a framebuffer. With no logical
// size, a unit is a pixel. An empty framebuffer, as of a minimized window,
// gives an empty Area and keeps the logical size.
func NewViewport(framebuffer, logical image.Point, scaling Scaling) Viewport {
	if logical.X <= 0 || logical.Y <= 0 {
		logical = framebuffer
	}
	v := Viewport{Size: pointToVec(logical), Scale: 1}
	if framebuffer.X <= 0 || framebuffer.Y <= 0 {
		return v
	}
	scale := min(float64(framebuffer.X)/float64(logical.X), float64(framebuffer.Y)/float64(logical.Y))
	if scaling == PixelPerfect && scale > 1 {
		scale = math.Floor(scale)
	}
	covered := image.Pt(int(math.Round(float64(logical.X)*scale)), int(math.Round(float64(logical.Y)*scale)))
	if scaling == Expand {
		covered = framebuffer
		v.Size = geom.V(float32(float64(covered.X)/scale), float32(float64(covered.Y)/scale))
	}
	v.Framebuffer, v.Scale = framebuffer, float32(scale)
	v.Area = image.Rectangle{Max: covered}.Add(framebuffer.Sub(covered).Div(2))
	return v
}

// ToScreen converts a position in framebuffer pixels, such as the cursor's, to
// screen units. Over the black bars it lies outside the screen.
func (v Viewport) ToScreen(pixel geom.Vec2) geom.Vec2 { return v.transform().Invert(pixel) }

// ToPixels converts a position in screen units to framebuffer pixels.
func (v Viewport) ToPixels(screen geom.Vec2) geom.Vec2 { return v.transform().Apply(screen) }

func (v Viewport) transform() Transform {
	return Transform{X: geom.V(v.Scale, 0), Y: geom.V(0, v.Scale), Offset: pointToVec(v.Area.Min)}
}

func pointToVec(p image.Point) geom.Vec2 { return geom.V(float32(p.X), float32(p.Y)) }
