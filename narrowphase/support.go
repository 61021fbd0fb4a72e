package narrowphase

import "math"

// support returns the point w of the cores' Minkowski difference A-B that is
// farthest along dir, and the point of A that it came from. For a unit dir,
// w·dir is how far B must move along dir to separate from A.
func (p *pair) support(dir Vec3) (w, onA Vec3) {
	var onB Vec3
	switch back := p.rot.toLocal(dir.Neg()); {
	case p.b.kind != kindHull:
		onB = p.supportPoint(&p.b, back)
	case p.a.kind != kindHull:
		onB = p.b.hull.supportPoint(back).Scale(p.b.size.X)
	default:
		// Finding both points before loading either overlaps the two searches.
		b, a := p.b.hull.supportPoint(back), p.a.hull.supportPoint(dir)
		onA = a.Scale(p.a.size.X)
		return onA.Sub(p.pos).Sub(p.rot.toParent(b.Scale(p.b.size.X))), onA
	}
	onB = p.rot.toParent(onB).Add(p.pos)
	if p.a.kind == kindHull {
		onA = p.a.hull.supportPoint(dir).Scale(p.a.size.X)
	} else {
		onA = p.supportPoint(&p.a, dir)
	}
	return onA.Sub(onB), onA
}

// supportPoint returns the point of c that is farthest along dir, of any length.
// Hulls are left to the caller, to save a function call.
func (p *pair) supportPoint(c *core, dir Vec3) Vec3 {
	switch c.kind {
	case kindCylinder:
		s := c.size.X / math.Sqrt(mul(dir.X, dir.X)+mul(dir.Y, dir.Y)+minLengthSq)
		return vec(mul(dir.X, s), mul(dir.Y, s), math.Copysign(c.size.Z, dir.Z))
	case kindCone:
		radial := math.Sqrt(mul(dir.X, dir.X) + mul(dir.Y, dir.Y) + minLengthSq)
		if mul(2*c.size.Z, dir.Z) > mul(c.size.X, radial) {
			return Vec3{Z: c.size.Z}
		}
		s := c.size.X / radial
		return vec(mul(dir.X, s), mul(dir.Y, s), -c.size.Z)
	case kindEllipsoid:
		stretched := mulComponents(c.size, dir)
		surface := mulComponents(c.size, stretched).Scale(1 / math.Sqrt(stretched.LenSq()+minLengthSq))
		return surface.AddScaled(dir, -c.margin/math.Sqrt(dir.LenSq()+minLengthSq))
	case kindCustom:
		point := c.custom.support(normalize(dir)).Sub(c.custom.center)
		if !(normL1(point) <= c.custom.maxNormL1) {
			// The query continues with a finite point, and returns the error at its
			// end.
			p.err = errInvalidSupport
			return Vec3{}
		}
		return point.Scale(c.size.X)
	}
	return boxSupport(c.size, dir)
}
