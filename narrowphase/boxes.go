package narrowphase

import "math"

// The separating axis test: the minimum overlap of two boxes lies along a face
// normal or the cross product of an edge from each, which makes fifteen axes. A
// segment core is treated as a degenerate box.
//
// The best axis is unpredictable, so each candidate becomes an integer key and
// the minimum is found without branching. A key is the bits of the squared
// overlap, with the indices of A's axis and B's axis in the low four bits.
const (
	noAxis  = 3
	axisOfA = 1
	axisOfB = 4
)

// minAxisKey returns the minimum key of three squared overlaps, whose axis bits
// are first, first+step and first+2*step.
func minAxisKey(sq Vec3, first, step uint64) uint64 {
	return min(math.Float64bits(sq.X)&^15|first, math.Float64bits(sq.Y)&^15|(first+step), math.Float64bits(sq.Z)&^15|(first+2*step))
}

// anyBelow reports whether a component of v is less than limit.
func anyBelow(v Vec3, limit float64) bool { return v.X < limit || v.Y < limit || v.Z < limit }

// findMinOverlapAxis returns the key of the axis of minimum overlap, unless an
// axis separates the boxes.
func (p *pair) findMinOverlapAxis() (key uint64, overlapping bool) {
	a, b, r := p.a.size, p.b.size, &p.rot
	m := rotationMatrix{abs(r.x), abs(r.y), abs(r.z)}
	alongA := a.Sub(abs(p.pos)).Add(m.toParent(b))
	alongB := b.Sub(abs(r.toLocal(p.pos))).Add(m.toLocal(a))
	if anyBelow(alongA, 0) || anyBelow(alongB, 0) {
		return 0, false
	}
	key = min(minAxisKey(mulComponents(alongA, alongA), noAxis*axisOfB, axisOfA), minAxisKey(mulComponents(alongB, alongB), noAxis*axisOfA, axisOfB))

	// Each cross product equals one of B's axes up to rounding. Using it instead
	// of the axis preserves precision for nearly parallel edges.
	xy, yz, zx := abs(r.x.Cross(r.y)), abs(r.y.Cross(r.z)), abs(r.z.Cross(r.x))
	x, okX := p.minEdgeAxisKey(r.x, m.x, xy.Scale(b.Y).AddScaled(zx, b.Z))
	y, okY := p.minEdgeAxisKey(r.y, m.y, yz.Scale(b.Z).AddScaled(xy, b.X))
	z, okZ := p.minEdgeAxisKey(r.z, m.z, zx.Scale(b.X).AddScaled(yz, b.Y))
	return min(key, x, y+axisOfB, z+2*axisOfB), okX && okY && okZ
}

// minEdgeAxisKey is findMinOverlapAxis for the cross products of A's three axes
// with B's axis c. m is abs(c), and ofB is B's extent along each product.
func (p *pair) minEdgeAxisKey(c, m, ofB Vec3) (key uint64, overlapping bool) {
	a, sq := p.a.size, mulComponents(c, c)
	ofA := vec(mul(a.Y, m.Z)+mul(a.Z, m.Y), mul(a.Z, m.X)+mul(a.X, m.Z), mul(a.X, m.Y)+mul(a.Y, m.X))
	// Parallel edges have no cross product. This makes their overlap huge.
	const parallel = 1e-100
	o := ofA.Add(ofB).Sub(abs(c.Cross(p.pos))).Add(vec(parallel, parallel, parallel))
	key = minAxisKey(vec(o.X*o.X/(sq.Y+sq.Z), o.Y*o.Y/(sq.Z+sq.X), o.Z*o.Z/(sq.X+sq.Y)), 0, axisOfA)
	return key, !anyBelow(o, 0)
}

// collideBoxes computes the penetration of two boxes. ok is false if they are
// separated.
func (p *pair) collideBoxes() (overlap float64, normal, onA Vec3, ok bool) {
	key, overlapping := p.findMinOverlapAxis()
	if !overlapping {
		return 0, Vec3{}, Vec3{}, false
	}
	i, j := key/axisOfA&3, key/axisOfB&3
	axes := [4]Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	axisA, axisB := axes[i], p.rot.toParent(axes[j])
	var edgeParameterAxis Vec3 // projects a point of B's edge to the crossing's parameter on A's edge
	if normal = axisA.Add(axisB); i != noAxis && j != noAxis {
		cross := axisA.Cross(axisB)
		scale := 1 / cross.Len()
		normal = cross.Scale(scale)
		edgeParameterAxis = axisB.Cross(normal).Scale(scale)
	}
	normal = normal.Scale(math.Copysign(1, normal.Dot(p.pos)))

	// Use the deepest vertices as the witness point, if it lies in both boxes once
	// B is moved out.
	onA = boxSupport(p.a.size, normal)
	toB := p.pos.Sub(onA).Sub(p.rot.toParent(boxSupport(p.b.size, p.rot.toLocal(normal))))
	overlap = -toB.Dot(normal)
	if j == noAxis {
		onA = onA.Add(toB).AddScaled(normal, overlap)
	} else {
		onA = onA.AddScaled(axisA, toB.Dot(edgeParameterAxis))
	}
	inB := p.rot.toLocal(onA.Sub(p.pos).AddScaled(normal, -overlap))
	if anyBelow(p.a.size.Sub(abs(onA)), -p.tol) || anyBelow(p.b.size.Sub(abs(inB)), -p.tol) {
		onA = p.witnessPoint(overlap, normal) // Parallel faces or edges meet.
	}
	return overlap, normal, onA, true
}
