package draw

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// LayerHUD is the layer that [List.HUD] draws on. Layers run from 0 to 255,
// and the engine's actors and maps use 0 to 31.
const LayerHUD = 128

// A Filter is how an image is sampled when it is scaled or rotated. No
// filter reads outside the image, or the sub-image, being drawn.
type Filter uint8

const (
	// Nearest keeps pixels sharp.
	Nearest Filter = iota
	// Linear blends neighboring pixels.
	Linear
	// Mipmap is Linear, and also averages the pixels of an image that is drawn
	// smaller than its size, so that it does not shimmer.
	Mipmap
)

// A Blend is how a draw combines with what is under it.
type Blend uint8

const (
	// Alpha covers what is under it, as far as it is opaque.
	Alpha Blend = iota
	// Additive adds light, as for fire and glows.
	Additive
	// Multiply darkens and tints what is under it, as far as it is opaque.
	Multiply
)

// A State is the settings that apply to the draws that follow: layer, space,
// view, clip, filter, blend and shader. Take it with [List.State].
type State struct {
	layer     uint8
	flags     QuadFlags
	screen    bool
	view      View
	transform Transform
	clip      image.Rectangle
	shader    *Shader
	// These are set only while one draw lasts.
	effect bool
	grid   GridTextures
	bloom  BloomSettings
}

// State returns the current settings, for [List.Restore].
func (l *List) State() State { return l.state }

// Restore restores settings taken in the same frame and on the same target:
//
//	defer d.Restore(d.State())
func (l *List) Restore(s State) { l.state, l.fastPathLimit = s, 0 }

// Layer returns the layer being drawn on.
func (l *List) Layer() int { return int(l.state.layer) }

// SetLayer draws on a layer from 0 to 255; other values are clamped to
// that range. Going back to a lower layer costs one sort at the frame's end.
func (l *List) SetLayer(layer int) {
	next := uint8(min(max(layer, 0), 255))
	if next != l.state.layer {
		l.state.layer, l.segmentTexture = next, closedSegment
	}
}

// Filter returns how images are sampled.
func (l *List) Filter() Filter { return l.state.flags.getFilter() }

// SetFilter chooses how images are sampled.
func (l *List) SetFilter(f Filter) {
	var flags QuadFlags
	switch f {
	case Linear:
		flags = QuadLinear
	case Mipmap:
		flags = QuadLinear | QuadMipmap
	}
	l.setFlags(filterFlags, flags)
}

// SetBlend chooses how draws combine with what is under them.
func (l *List) SetBlend(b Blend) {
	var flags QuadFlags
	switch b {
	case Additive:
		flags = QuadAdditive
	case Multiply:
		flags = QuadMultiply
	}
	l.setFlags(blendFlags, flags)
}

// setFlags replaces the state's flags within mask.
func (l *List) setFlags(mask, flags QuadFlags) {
	changed := (l.state.flags ^ flags) & mask
	if l.state.flags ^= changed; changed&batchFlags != 0 {
		l.segmentTexture = closedSegment
	}
}

// HUD draws in screen units on [LayerHUD], above the world.
func (l *List) HUD() {
	l.Screen()
	l.SetLayer(LayerHUD)
}

// Screen draws in screen units, from (0, 0) at the top left to [List.Size].
// The layer stays as it is.
func (l *List) Screen() {
	l.state.screen, l.state.transform, l.fastPathLimit = true, l.pass.viewport.transform(), 0
}

// World draws in world units, through the current view and without parallax.
// The layer stays as it is.
func (l *List) World() { l.applyView(l.state.view) }

// View returns the current view, without parallax.
func (l *List) View() View { return l.state.view }

// SetView draws in world units through another view, as for a minimap.
func (l *List) SetView(v View) {
	v.Zoom = v.zoom()
	l.state.view = v
	l.World()
}

// Parallax draws in a world that scrolls factor times as fast as the view: 0
// is fixed and 1 is the world itself. The two line up when the view is centered
// on origin. [List.World] ends it.
func (l *List) Parallax(factor, origin geom.Vec2) {
	v := l.state.view
	v.Center = origin.Add(v.Center.Sub(origin).Mul(factor))
	l.applyView(v)
}

func (l *List) applyView(v View) {
	viewport := &l.pass.viewport
	t := v.transform(viewport.Size)
	t.X, t.Y, t.Offset = t.X.Scale(viewport.Scale), t.Y.Scale(viewport.Scale), viewport.ToPixels(t.Offset)
	if v.Angle == 0 && l.filter == Nearest {
		// Scrolling by whole pixels keeps pixel art from shimmering.
		t.Offset = geom.V(alignZero(t.Offset.X, t.Origin.X, t.X.X), alignZero(t.Offset.Y, t.Origin.Y, t.Y.Y))
	}
	l.state.screen, l.state.transform, l.fastPathLimit = false, t, 0
}

// alignZero moves offset, the pixel on which origin lands, by up to half a
// pixel so that zero lands on a whole one.
func alignZero(offset, origin, scale float32) float32 {
	shift := float64(float64(origin) * float64(scale))
	return float32(math.Floor(float64(offset)-shift+0.5) + shift)
}

// Size returns the size of the screen, or of the current target, in its units.
func (l *List) Size() geom.Vec2 { return l.pass.viewport.Size }

// PixelScale returns how many framebuffer pixels a current unit covers.
func (l *List) PixelScale() float32 { return l.state.transform.X.Len() }

// Snap returns the point nearest to p that lands on the corner of a pixel.
func (l *List) Snap(p geom.Vec2) geom.Vec2 {
	t := &l.state.transform
	return t.Invert(pointToVec(nearestPixel(t.Apply(p))))
}

// Visible returns the smallest rectangle, in current units, that holds all
// that can be seen through the view and the clip.
func (l *List) Visible() geom.Rect {
	return transformBounds(geom.Span(pointToVec(l.state.clip.Min), pointToVec(l.state.clip.Max)), l.state.transform.Invert)
}

// Clip confines drawing to r, in current units, within any clip already set.
// In a rotated view it is the bounding box of r. [List.Restore] undoes it.
func (l *List) Clip(r geom.Rect) {
	var area image.Rectangle
	if r.W > 0 && r.H > 0 {
		r = transformBounds(r, l.state.transform.Apply)
		area = image.Rectangle{nearestPixel(r.Min()), nearestPixel(r.Max())}
	}
	l.state.clip, l.fastPathLimit = l.state.clip.Intersect(area), 0
}

func nearestPixel(p geom.Vec2) image.Point {
	const maxCoordinate = 1 << 24
	return image.Pt(floorClamped(p.X+0.5, -maxCoordinate, maxCoordinate), floorClamped(p.Y+0.5, -maxCoordinate, maxCoordinate))
}

// floorClamped rounds x down, and clamps it to [lo, hi]. NaN gives lo.
func floorClamped(x float32, lo, hi int) int {
	if !(x > float32(lo)) {
		return lo
	}
	return int(math.Floor(float64(min(x, float32(hi)))))
}
