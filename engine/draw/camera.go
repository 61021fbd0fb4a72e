package draw

import "github.com/akgl-go/akgl/narrowphase/geom"

// A View says which part of the world the screen shows.
type View struct {
	Center geom.Vec2 // the world point in the middle of the screen
	Zoom   float32   // screen units to a world unit; 1 unless it is positive
	Angle  float32   // the camera's rotation; the world appears to rotate the opposite way
}

// A Viewer chooses the view for a screen of a given size. [Camera] is one, and
// a game may write its own.
type Viewer interface {
	View(screen geom.Vec2) View
}

// ToScreen converts a world position to one on a screen of the given size.
func (v View) ToScreen(world, screen geom.Vec2) geom.Vec2 { return v.transform(screen).Apply(world) }

// ToWorld converts a position on a screen of the given size to the world.
func (v View) ToWorld(point, screen geom.Vec2) geom.Vec2 { return v.transform(screen).Invert(point) }

// Visible returns the smallest world rectangle that holds all that a screen of
// the given size shows.
func (v View) Visible(screen geom.Vec2) geom.Rect {
	return transformBounds(geom.Rect{W: screen.X, H: screen.Y}, v.transform(screen).Invert)
}

func (v View) zoom() float32 {
	if v.Zoom > 0 {
		return v.Zoom
	}
	return 1
}

func (v View) transform(screen geom.Vec2) Transform {
	x := geom.Polar(v.zoom(), -v.Angle)
	return Transform{Origin: v.Center, X: x, Y: x.Perp(), Offset: screen.Scale(0.5)}
}

// transformBounds returns the bounding box of r after transform.
func transformBounds(r geom.Rect, transform func(geom.Vec2) geom.Vec2) geom.Rect {
	a, b := transform(r.Min()), transform(geom.V(r.X+r.W, r.Y))
	c, d := transform(r.Max()), transform(geom.V(r.X, r.Y+r.H))
	return geom.Span(
		geom.V(min(a.X, b.X, c.X, d.X), min(a.Y, b.Y, c.Y, d.Y)),
		geom.V(max(a.X, b.X, c.X, d.X), max(a.Y, b.Y, c.Y, d.Y)))
}

// A Camera is a [Viewer] that follows a target and stays within bounds.
type Camera struct {
	Center geom.Vec2 // the world point it looks at
	Zoom   float32   // screen units to a world unit; zero means 1
	Angle  float32
	// Bounds, if it has an area, is all that the camera may show. Where it is
	// smaller than the view, it is centered.
	Bounds geom.Rect
	// DeadZone is the size, in world units, of a box around Center within
	// which the target moves without being followed.
	DeadZone geom.Vec2
	// Lag is the time in seconds that Follow takes to close about two thirds
	// of the distance. Zero follows immediately.
	Lag float32
	// Shake is added to the view after Bounds is applied.
	Shake geom.Vec2
}

// Follow moves the camera toward target over dt seconds, on a screen of the
// given size. The motion is nearly independent of the time step.
func (c *Camera) Follow(target, screen geom.Vec2, dt float32) {
	zone := geom.Span(c.DeadZone.Scale(-0.5), c.DeadZone.Scale(0.5))
	destination := c.clampCenter(target.Sub(zone.Clamp(target.Sub(c.Center))), screen)
	if c.Lag > 0 {
		// The reciprocal of exp's series, which is the same on every processor.
		x := max(dt, 0) / c.Lag
		remainingFraction := 1 / (1 + float32(x*(1+float32(x*(0.5+x/6)))))
		destination = destination.Lerp(c.clampCenter(c.Center, screen), remainingFraction)
	}
	c.Center = destination
}

// View returns what the camera shows on a screen of the given size.
func (c *Camera) View(screen geom.Vec2) View {
	v := View{Center: c.clampCenter(c.Center, screen).Add(c.Shake), Zoom: c.Zoom, Angle: c.Angle}
	v.Zoom = v.zoom()
	return v
}

// clampCenter returns the point nearest to center from which only Bounds is seen.
func (c *Camera) clampCenter(center, screen geom.Vec2) geom.Vec2 {
	if !(c.Bounds.W > 0 && c.Bounds.H > 0) {
		return center
	}
	visible := View{Zoom: c.Zoom, Angle: c.Angle}.Visible(screen)
	maxOffset := geom.V(max(c.Bounds.W-visible.W, 0), max(c.Bounds.H-visible.H, 0)).Scale(0.5)
	boundsCenter := c.Bounds.Center()
	return geom.Span(boundsCenter.Sub(maxOffset), boundsCenter.Add(maxOffset)).Clamp(center)
}
