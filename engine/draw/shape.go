package draw

import "github.com/akgl-go/akgl/narrowphase/geom"

// addShape queues a quad of solid color, unless the list is full.
func (l *List) addShape(a, b, c geom.Vec2, color geom.Color, kind QuadFlags, source texelRect) {
	if !l.isSegmentOpen(0) {
		l.addShapeSlow(a, b, c, color, kind, source)
		return
	}
	l.push(0, source, color, kind).setCorners(a, b, c)
}

// addShapeSlow is separate so that no argument of addShape is live across a call.
//
//go:noinline
func (l *List) addShapeSlow(a, b, c geom.Vec2, color geom.Color, kind QuadFlags, source texelRect) {
	if l.reserveQuadSlow(0) {
		l.addShape(a, b, c, color, kind, source)
	}
}

func (l *List) addBox(lo, hi geom.Vec2, c geom.Color, kind QuadFlags, source texelRect) {
	l.addShape(lo, geom.Vec2{X: hi.X, Y: lo.Y}, geom.Vec2{X: lo.X, Y: hi.Y}, c, kind, source)
}

// FillRect fills r. It takes one quad.
func (l *List) FillRect(r geom.Rect, c geom.Color) {
	if r.W > 0 && r.H > 0 {
		right, bottom := r.X+r.W, r.Y+r.H
		l.addShape(r.Min(), geom.V(right, r.Y), geom.V(r.X, bottom), c, 0, 0)
	}
}

// StrokeRect draws a border of the given width just inside r. It takes four
// quads, which do not overlap.
func (l *List) StrokeRect(r geom.Rect, width float32, c geom.Color) {
	if !(width > 0) {
		return
	}
	inner := r.Grow(-width)
	if !(inner.W > 0 && inner.H > 0) {
		l.FillRect(r, c)
		return
	}
	lo, hi, inLo, inHi := r.Min(), r.Max(), inner.Min(), inner.Max()
	l.addBox(lo, geom.V(hi.X, inLo.Y), c, 0, 0)
	l.addBox(geom.V(lo.X, inHi.Y), hi, c, 0, 0)
	l.addBox(geom.V(lo.X, inLo.Y), geom.V(inLo.X, inHi.Y), c, 0, 0)
	l.addBox(geom.V(inHi.X, inLo.Y), geom.V(hi.X, inHi.Y), c, 0, 0)
}

// FillCircle fills a circle, with a smooth edge. It takes one quad.
func (l *List) FillCircle(center geom.Vec2, radius float32, c geom.Color) {
	l.StrokeCircle(center, radius, radius, c)
}

// StrokeCircle draws a ring of the given width just inside a circle, with
// smooth edges. It takes one quad.
func (l *List) StrokeCircle(center geom.Vec2, radius, width float32, c geom.Color) {
	if !(radius > 0 && width > 0) {
		return
	}
	half := geom.V(radius, radius)
	var innerRadius texelRect
	if width < radius {
		innerRadius = texelRect(uint16((1 - width/radius) * 65535))
	}
	l.addBox(center.Sub(half), center.Add(half), c, QuadRound, innerRadius)
}

// Line draws a line of the given width, with butt caps at a and b. It takes one quad.
func (l *List) Line(a, b geom.Vec2, width float32, c geom.Color) {
	if width > 0 && a != b {
		side := b.Sub(a).Unit().Perp().Scale(width / 2)
		l.addShape(a.Sub(side), b.Sub(side), a.Add(side), c, 0, 0)
	}
}

// FillTriangle fills a triangle. It takes one quad.
func (l *List) FillTriangle(a, b, c geom.Vec2, color geom.Color) {
	l.addShape(a, b, c, color, QuadTriangle, 0)
}
