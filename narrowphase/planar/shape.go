package planar

import (
	"errors"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Vec2 is a point or direction in the plane.
type Vec2 = geom.Vec2

const (
	// MaxPoints is the maximum vertex count of a polygon.
	MaxPoints = 8
	// MaxCoordinate is the largest size or coordinate, in magnitude. It keeps
	// the square of every distance within float32.
	MaxCoordinate = 1e18
)

// ErrInvalid reports a shape, body or cast made from an out-of-range or NaN
// value.
var ErrInvalid = errors.New("planar: a size, position, angle or motion is unset, NaN or out of range; expected sizes from 0 to 1e18, coordinates from -1e18 to 1e18 and a finite angle")

// A Shape is every point within a radius of a convex core. The core is one
// point for a circle, two for a capsule or segment, and up to [MaxPoints] for a
// box or polygon. The zero Shape is invalid.
type Shape struct {
	radius         float32
	boundingRadius float32 // about the shape's origin
	half           Vec2    // of a box, along normals 1 and 2; otherwise zero
	count          uint8   // core points; 0 marks an invalid shape
	kind           kind
	points         [MaxPoints]Vec2 // in positive winding, from +X toward +Y
	normals        [MaxPoints]Vec2 // outward, of the edge from each point to the next
}

// A kind selects a shape's fast paths.
type kind uint8

const (
	kindOther   kind = iota // invalid, or a point away from its origin
	kindCircle              // one point, at the origin
	kindSegment             // two points
	kindBox
	kindPolygon
)

// Circle returns a circle centered on the origin. With radius 0 it is a point.
func Circle(radius float32) Shape {
	if !isValidSize(radius) {
		return Shape{}
	}
	return Shape{radius: radius, boundingRadius: radius, count: 1, kind: kindCircle}
}

// Box returns the rectangle from -half to +half. A box with no width or no
// height is a segment.
func Box(half Vec2) Shape {
	if !isValidSize(half.X) || !isValidSize(half.Y) {
		return Shape{}
	}
	if half.X == 0 || half.Y == 0 {
		return Segment(half.Neg(), half)
	}
	return Shape{
		boundingRadius: half.Len(), half: half, count: 4, kind: kindBox,
		points:  [MaxPoints]Vec2{half.Neg(), {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}},
		normals: [MaxPoints]Vec2{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}},
	}
}

// Capsule returns every point within radius of the segment from -halfHeight to
// +halfHeight on the Y axis.
func Capsule(radius, halfHeight float32) Shape {
	if !isValidSize(radius) || !isValidSize(halfHeight) {
		return Shape{}
	}
	if halfHeight == 0 {
		return Circle(radius)
	}
	return Shape{
		radius: radius, boundingRadius: radius + halfHeight, count: 2, kind: kindSegment,
		points:  [MaxPoints]Vec2{{Y: -halfHeight}, {Y: halfHeight}},
		normals: [MaxPoints]Vec2{{X: 1}, {X: -1}},
	}
}

// Segment returns the line from a to b. It has no thickness, and is solid from
// both sides.
func Segment(a, b Vec2) Shape {
	if !isValidPoint(a) || !isValidPoint(b) {
		return Shape{}
	}
	if a == b {
		return Shape{boundingRadius: a.Len(), count: 1, points: [MaxPoints]Vec2{a}}
	}
	return newConvexShape([]Vec2{a, b})
}

// newConvexShape returns the shape with 2 to MaxPoints distinct vertices, which
// must be convex and wind from +X toward +Y.
func newConvexShape(vertices []Vec2) Shape {
	s := Shape{count: uint8(len(vertices)), kind: kindPolygon}
	if s.count == 2 {
		s.kind = kindSegment
	}
	for i, p := range vertices {
		s.points[i] = p
		s.normals[i] = toVec64(vertices[s.next(i)]).sub(toVec64(p)).outwardNormal().toVec2()
		s.boundingRadius = max(s.boundingRadius, p.Len())
	}
	return s
}

func isValidSize(x float32) bool { return x >= 0 && x <= MaxCoordinate }

func isValidPoint(p Vec2) bool {
	return p.X >= -MaxCoordinate && p.X <= MaxCoordinate && p.Y >= -MaxCoordinate && p.Y <= MaxCoordinate
}

// Err returns [ErrInvalid] if s is invalid, and otherwise nil.
func (s Shape) Err() error { return errIf(s.count == 0) }

func errIf(invalid bool) error {
	if invalid {
		return ErrInvalid
	}
	return nil
}

// Len returns the number of core points, which is 0 if s is invalid.
func (s Shape) Len() int { return int(s.count) }

// Point returns core point i, for i below [Shape.Len]. The points wind from +X
// toward +Y.
func (s Shape) Point(i int) Vec2 { return s.points[i] }

// Normal returns the outward unit normal of the edge from core point i to the
// next. A core of one point has no edge, and its normal is zero.
func (s Shape) Normal(i int) Vec2 { return s.normals[i] }

// Radius returns the distance from the core to the shape's surface.
func (s Shape) Radius() float32 { return s.radius }

// next and previous return the adjacent vertex index. They wrap by a mask,
// because a branch here is one that the processor cannot predict.
func (s *Shape) next(i int) int     { return (i + 1) & ((i + 1 - int(s.count)) >> 31) }
func (s *Shape) previous(i int) int { return i - 1 + int(s.count)&((i-1)>>31) }

func (s *Shape) core() []Vec2 { return s.points[:s.count] }

func (s *Shape) isBox() bool { return s.kind == kindBox }

// vertex and normal are Point and Normal with no copy and no bounds check.
func (s *Shape) vertex(i int) Vec2 { return s.points[i&(MaxPoints-1)] }
func (s *Shape) normal(i int) Vec2 { return s.normals[i&(MaxPoints-1)] }
