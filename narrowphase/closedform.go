package narrowphase

import "math"

// solveClosedForm handles the pairs that need no iteration, with the same
// results as solveGJK. ok is false for any other pair, and for separated boxes.
// If either core is a point, B must be.
func (p *pair) solveClosedForm() (overlap float64, normal, onA Vec3, ok bool) {
	switch a, b := p.a.kind, p.b.kind; {
	case b == kindSphere && a.isBoxLike():
		overlap, normal = collideBoxPoint(p.a.size, p.pos)
	case b == kindSphere && a == kindCylinder:
		outward := vec(p.pos.X, p.pos.Y, 0)
		overlap, normal = collideBoxPoint(vec(p.a.size.X, maxInputMagnitude, p.a.size.Z), vec(outward.Len(), 0, p.pos.Z))
		normal = Vec3{Z: normal.Z}.AddScaled(normalize(outward), normal.X)
	case a == kindCapsule && b == kindCapsule:
		return p.collideSegments()
	case a.isBoxLike() && b.isBoxLike():
		return p.collideBoxes()
	default:
		return 0, Vec3{}, Vec3{}, false
	}
	return overlap, normal, p.pos.AddScaled(normal, overlap), true
}

// clamp returns the value from -limit to +limit that is nearest x.
func clamp(x, limit float64) float64 { return max(-limit, min(x, limit)) }

// offsetOutsideBox returns how far point lies outside the box from -half to
// +half along each axis, or 0 where it does not.
func offsetOutsideBox(half, point Vec3) Vec3 {
	d := abs(point).Sub(half)
	return d.Add(abs(d)).Scale(0.5)
}

// collideBoxPoint returns the overlap and normal of the box from -half to +half
// and a point.
func collideBoxPoint(half, point Vec3) (overlap float64, normal Vec3) {
	out := offsetOutsideBox(half, point)
	if sq := out.LenSq(); sq > minLengthSq {
		distance := math.Sqrt(sq)
		return -distance, boxSupport(out.Scale(1/distance), point)
	}
	overlap, normal = minComponent(half.Sub(abs(point)))
	return overlap, boxSupport(normal, point)
}

// minComponent returns v's minimum component and its axis.
func minComponent(v Vec3) (float64, Vec3) {
	switch {
	case v.X <= v.Y && v.X <= v.Z:
		return v.X, Vec3{X: 1}
	case v.Y <= v.Z:
		return v.Y, Vec3{Y: 1}
	}
	return v.Z, Vec3{Z: 1}
}

// closestSegmentPoints returns the point of A's segment that is closest to B's,
// and the vector from there to B's. Each segment is a unit axis and a
// half-length; A's is centered on the origin and B's on pos.
func closestSegmentPoints(axisA, axisB, pos Vec3, halfA, halfB float64) (onA, toB Vec3) {
	n := axisA.Cross(axisB)
	s := clamp(pos.Cross(axisB).Dot(n)/(n.LenSq()+minLengthSq), halfA)
	onB := pos.AddScaled(axisB, clamp(axisA.Scale(s).Sub(pos).Dot(axisB), halfB))
	onA = axisA.Scale(clamp(onB.Dot(axisA), halfA))
	return onA, onB.Sub(onA)
}

// collideSegments computes the distance between two capsules' cores. Where they
// intersect, the normal is only rounding error, so ok reports whether the result
// is within tolerance.
func (p *pair) collideSegments() (overlap float64, normal, onA Vec3, ok bool) {
	onA, toB := closestSegmentPoints(Vec3{Z: 1}, p.rot.z, p.pos, p.a.size.Z, p.b.size.Z)
	normal = normalize(toB)
	overlap = mul(p.a.size.Z, math.Abs(normal.Z)) + mul(p.b.size.Z, math.Abs(normal.Dot(p.rot.z))) - normal.Dot(p.pos)
	return overlap, normal, onA, overlap+toB.Len() <= p.tol
}
