// Package narrowphase provides collision queries on pairs of convex shapes in
// 3D: intersection, distance, penetration depth and time of impact. Package
// planar is its 2D counterpart.
//
// Make each [Shape] while loading, position it with [Shape.At], and pass the
// bodies to a [Tester]. No query allocates, and each gives the same bits on
// every 64-bit processor. Choosing which pairs to test is left to the caller.
//
// # Touching
//
// Shapes include their surfaces, so two that touch do intersect, at a distance
// of zero. A miss is reported only when a separating plane has been found.
// A hit may also be reported across a gap of up to 1e-7 of the pair's size,
// which is 2·sqrt(Ra·Rb) for bounding radii Ra and Rb.
//
// # Errors
//
// A query that cannot answer returns an error, never a miss or a NaN. It
// matches [ErrInvalid], [ErrNoConvergence] or [arena.ErrExhausted].
package narrowphase
