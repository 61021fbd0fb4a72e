package narrowphase

import "math"

// A kind selects a core's support function. The order matters: see isBoxLike and
// isCurved.
type kind uint8

const (
	kindInvalid kind = iota
	kindSphere
	kindCapsule
	kindBox
	kindHull
	kindCylinder
	kindCone
	kindEllipsoid
	kindCustom
)

// isBoxLike reports whether the core is a box, possibly degenerate, down to a
// segment or a point.
func (k kind) isBoxLike() bool { return k <= kindBox }

// isCurved reports whether the core has infinitely many vertices.
func (k kind) isCurved() bool { return k >= kindCylinder }

// A core is a convex solid about the origin. A shape is the Minkowski sum of its
// core and a ball, so spheres and capsules need no iteration over their curved
// surfaces.
type core struct {
	kind kind
	// size is the half-extents, or the radii. A hull or custom shape keeps
	// its scale in X.
	size   Vec3
	margin float64 // the radius of the ball
	hull   *hull
	custom *custom
}

// A Shape is a convex solid in its own coordinates. It is immutable, cheap to
// copy, and safe to share between goroutines.
//
// Any size may be zero. A shape made with a negative, NaN or infinite size
// makes every query on it return an error matching [ErrInvalid].
type Shape struct {
	core core
	// The radii of an inscribed and a bounding sphere about center.
	innerRadius, boundingRadius float64
	center                      Vec3 // the core's origin, in the shape's coordinates
	err                         inputError
}

// A Body is a [Shape] placed in the world by [Shape.At].
type Body struct {
	shape Shape // with its center rotated by rot
	pos   Vec3
	rot   rotationMatrix
}

// At returns the shape rotated by rot, which it normalizes, and then moved to
// pos. It does not allocate. If either is not finite, or rot is all zeros,
// every query on the body returns an error matching [ErrInvalid].
func (s Shape) At(pos Vec3, rot Quat) (b Body) {
	b.shape, b.pos = s, pos
	switch {
	case !isValidVector(pos):
		b.shape = Shape{err: errInvalidPosition}
	case !b.rot.set(rot):
		b.shape = Shape{err: errInvalidRotation}
	default:
		b.shape.center = b.rot.toParent(s.center)
	}
	return b
}

// newPrimitive returns a shape about its own origin, if its sizes are valid.
func newPrimitive(k kind, size Vec3, margin, inner, outer float64) Shape {
	if !isValidVector(size) || !(min(size.X, size.Y, size.Z, margin) >= 0 && margin <= maxInputMagnitude) {
		return Shape{err: errInvalidSize}
	}
	return Shape{core: core{kind: k, size: abs(size), margin: margin}, innerRadius: inner, boundingRadius: outer}
}

// Sphere returns a ball about the origin.
func Sphere(radius float64) Shape {
	return newPrimitive(kindSphere, Vec3{}, radius, radius, radius)
}

// Capsule returns the points within radius of the segment from -halfHeight to
// +halfHeight on the Z axis.
func Capsule(radius, halfHeight float64) Shape {
	return newPrimitive(kindCapsule, Vec3{Z: halfHeight}, radius, radius, radius+halfHeight)
}

// Box returns the box from -half to +half.
func Box(half Vec3) Shape {
	return newPrimitive(kindBox, half, 0, min(half.X, half.Y, half.Z), length(half))
}

// Cylinder returns a cylinder from -halfHeight to +halfHeight on the Z axis.
func Cylinder(radius, halfHeight float64) Shape {
	return newPrimitive(kindCylinder, vec(radius, radius, halfHeight), 0, min(radius, halfHeight), length(vec(radius, 0, halfHeight)))
}

// Cone returns a cone with its apex at +halfHeight on the Z axis and its base,
// of the given radius, at -halfHeight.
func Cone(radius, halfHeight float64) Shape {
	inner := 0.0
	if radius > 0 {
		inner = mul(halfHeight, radius/length(vec(radius, 0, mul(2, halfHeight))))
	}
	return newPrimitive(kindCone, vec(radius, radius, halfHeight), 0, inner, length(vec(radius, 0, halfHeight)))
}

// Ellipsoid returns the ellipsoid with the given radii along the three axes.
func Ellipsoid(radii Vec3) Shape {
	minRadius, maxRadius := min(radii.X, radii.Y, radii.Z), max(radii.X, radii.Y, radii.Z)
	if minRadius == maxRadius {
		return Sphere(maxRadius)
	}
	// A ball of the minimum radius of curvature fits at every surface point, so it
	// can be the margin. The closer to a sphere, the smaller the remaining core.
	return newPrimitive(kindEllipsoid, radii, mul(minRadius, minRadius/maxRadius), minRadius, maxRadius)
}

// custom is a game's own support function.
type custom struct {
	support   func(Vec3) Vec3
	center    Vec3
	maxNormL1 float64 // upper bound on the L1 distance of a valid support point from center
}

// Custom returns the convex shape whose farthest point in the unit direction
// dir is support(dir), both in the shape's own coordinates. Custom calls it
// six times to find the shape's bounds, and queries call it on their own
// goroutine. It must always give the same point for the same direction.
//
// If it returns a point that is not finite, or far outside those bounds, the
// query returns an error matching [ErrInvalid].
func Custom(support func(dir Vec3) Vec3) Shape {
	if support == nil {
		return Shape{err: errInvalidSupport}
	}
	var extremes [6]Vec3
	var center Vec3
	for i, axis := range [...]Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if extremes[i] = support(axis); !isValidVector(extremes[i]) {
			return Shape{err: errInvalidSupport}
		}
		center = center.AddScaled(extremes[i], 1.0/6)
	}
	var half Vec3
	for _, e := range extremes {
		e = abs(e.Sub(center))
		half = vec(max(half.X, e.X), max(half.Y, e.Y), max(half.Z, e.Z))
	}
	c := &custom{support: support, center: center, maxNormL1: mul(2, normL1(half))}
	return Shape{core: core{kind: kindCustom, size: Vec3{X: 1}, custom: c}, boundingRadius: length(half), center: center}
}

// boxSupport returns the vertex of the box from -half to +half that is farthest
// along dir.
func boxSupport(half, dir Vec3) Vec3 {
	return vec(math.Copysign(half.X, dir.X), math.Copysign(half.Y, dir.Y), math.Copysign(half.Z, dir.Z))
}
