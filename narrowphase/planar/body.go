package planar

import (
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Body is a shape with a position and rotation. The zero Body is invalid.
type Body struct {
	pos Vec2
	// shape is rotated but not translated. A query then needs no rotation, and
	// works on the difference of two positions, so it loses no precision far from
	// the origin.
	shape Shape
}

// At returns s rotated about its origin by angle radians, from +X toward +Y,
// with that origin at pos. The vertices are rotated once, here, so keep a Body
// for all the queries of a step.
func (s Shape) At(pos Vec2, angle float32) (b Body) {
	b.Set(&s, pos, angle)
	return b
}

// Set makes b what [Shape.At] returns, in place. It writes only the vertices that s
// has, where At copies the storage for [MaxPoints] twice.
func (b *Body) Set(s *Shape, pos Vec2, angle float32) {
	if !isValidPoint(pos) || angle-angle != 0 {
		*b = Body{}
		return
	}
	target := &b.shape
	b.pos, target.radius, target.boundingRadius, target.half, target.count, target.kind = pos, s.radius, s.boundingRadius, s.half, s.count, s.kind
	if angle == 0 || s.kind == kindCircle {
		for i, p := range s.core() {
			target.points[i], target.normals[i] = p, s.normals[i]
		}
		return
	}
	sin, cos := geom.Sincos(angle)
	for i, p := range s.core() {
		n := s.normals[i]
		target.points[i] = p.Scale(cos).AddScaled(p.Perp(), sin)
		target.normals[i] = n.Scale(cos).AddScaled(n.Perp(), sin)
	}
}

// MoveTo sets b's position and keeps its angle, which is cheaper than
// [Shape.At]. An invalid pos makes b permanently invalid.
func (b *Body) MoveTo(pos Vec2) {
	if !isValidPoint(pos) {
		*b = Body{}
		return
	}
	b.pos = pos
}

// Pos returns where b's origin is.
func (b *Body) Pos() Vec2 { return b.pos }

// Shape returns b's shape, already rotated by b's angle. Add [Body.Pos] to its
// points to get world coordinates.
func (b *Body) Shape() Shape { return b.shape }

// Err returns [ErrInvalid] if b is invalid, and otherwise nil.
func (b *Body) Err() error { return errIf(b.shape.count == 0) }

// Bounds returns b's axis-aligned bounding box, to within rounding. An invalid
// body's bounds cover every valid position, so that a broadphase does not skip
// it.
func (b *Body) Bounds() geom.Rect {
	if b.shape.count == 0 {
		return geom.Rect{}.Grow(MaxCoordinate)
	}
	lo, hi := b.shape.points[0], b.shape.points[0]
	for _, p := range b.shape.core()[1:] {
		lo = Vec2{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}
		hi = Vec2{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	r := Vec2{X: b.shape.radius, Y: b.shape.radius}
	return geom.Span(lo.Sub(r).Add(b.pos), hi.Add(r).Add(b.pos))
}
