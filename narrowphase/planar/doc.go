// Package planar provides collision queries between convex shapes in the plane.
//
// Make a [Shape] with [Circle], [Box], [Capsule], [Segment] or [Polygon], or
// several from a concave polygon with [Decompose]. Position it with [Shape.At],
// then call [Overlap], [Contact], [Collide], [PointCast], [RayCast] or
// [ShapeCast]. The broadphase is left to the caller.
//
// Shapes and bodies are plain values with no pointers. Queries allocate
// nothing, keep no state, take a bounded time and give the same bits on every
// 64-bit processor.
//
// # Invalid input
//
// A number that is NaN or beyond [MaxCoordinate], or a negative size, makes a
// shape or body invalid; so is the zero value of either. No query reports a miss
// for an invalid body. It reports a hit with a zero normal, so that
// depenetration moves nothing, and the result's Err method returns [ErrInvalid].
package planar
