package narrowphase

import "math"

// Tolerances, as fractions of a pair's size: see Options.Tolerance.
const (
	// fineTolerance applies to boolean queries, and to shapes with no curved core.
	// Those terminate on an exact face, so a tight bound costs nothing.
	fineTolerance = 1e-7
	// curvedTolerance is the default where a core is curved. Each halving
	// costs another iteration or two.
	curvedTolerance = 5e-5
	// pointSize is the size of a pair that includes a zero-radius point, as a
	// fraction of the other shape's radius.
	pointSize = 1e-2
	// minPairSize is the lower bound on a pair's size, as a fraction of the sum of
	// the radii. It stops a very small shape from making the tolerance
	// unreachable.
	minPairSize = 1e-5
)

// roundingError is the error of a support point, as a fraction of a pair's span.
const roundingError = 0x1p-49

// Between these spans, the eighth power of a length neither overflows nor
// underflows. Any other pair is first scaled by a power of two.
const minSpan, maxSpan = 1e-15, 1e15

// A pair holds the cores of one query's two bodies in A's local frame, centered
// on A, so that precision does not depend on the distance from the world origin.
type pair struct {
	a, b core
	rot  rotationMatrix // B's rotation
	pos  Vec3           // B's center

	margin     float64 // the sum of the cores' margins
	radiusSum  float64 // the sum of the bounding radii
	size       float64 // the length that tolerances are relative to
	slop       float64 // lengths below this are rounding error
	tol        float64 // the error allowed in a distance
	worldScale float64 // world units per local unit

	iterations int
	err        error // set by whichever step fails
}

// centerOffset returns the vector from a's center to b's.
func centerOffset(a, b *Body) Vec3 {
	return b.pos.Sub(a.pos).Add(b.shape.center.Sub(a.shape.center))
}

// set makes p the pair of two valid bodies.
func (p *pair) set(a, b *Body, tolerance float64, iterations int) {
	p.a, p.b, p.worldScale, p.iterations = a.shape.core, b.shape.core, 1, iterations
	pos, ra, rb := centerOffset(a, b), a.shape.boundingRadius, b.shape.boundingRadius
	if span := ra + rb + normL1(pos); span < minSpan || span > maxSpan {
		p.worldScale = powerOfTwoScale(span)
		s := 1 / p.worldScale
		pos, ra, rb = pos.Scale(s), mul(ra, s), mul(rb, s)
		p.a.size, p.a.margin = p.a.size.Scale(s), mul(p.a.margin, s)
		p.b.size, p.b.margin = p.b.size.Scale(s), mul(p.b.margin, s)
	}
	p.rot.x, p.rot.y, p.rot.z = a.rot.toLocal(b.rot.x), a.rot.toLocal(b.rot.y), a.rot.toLocal(b.rot.z)
	p.margin, p.radiusSum = p.a.margin+p.b.margin, ra+rb
	if p.size = mul(2, math.Sqrt(ra*rb)); p.size == 0 {
		p.size = mul(pointSize, p.radiusSum)
	} else if minSize := mul(minPairSize, p.radiusSum); p.size < minSize {
		p.size = minSize
	}
	p.setPosition(a.rot.toLocal(pos), tolerance)
}

// setPosition moves B's center to pos, and updates slop and tol.
func (p *pair) setPosition(pos Vec3, tolerance float64) {
	p.pos = pos
	p.slop = mul(roundingError, p.radiusSum+normL1(pos))
	p.tol = mul(tolerance, p.size) + mul(8, p.slop)
}

// toWorld converts the local point v to world coordinates. a is the pair's first
// body.
func (p *pair) toWorld(a *Body, v Vec3) Vec3 {
	return a.shape.center.AddScaled(a.rot.toParent(v), p.worldScale).Add(a.pos)
}

// recordError records err, unless an earlier error is already recorded.
func (p *pair) recordError(err error) {
	if p.err == nil {
		p.err = err
	}
}

// exceedsGap reports whether overlap, measured along an axis whose squared length
// is lenSq, shows a gap wider than gap.
func exceedsGap(overlap, lenSq, gap float64) bool {
	return overlap < 0 && overlap*overlap > gap*gap*lenSq
}

// hasResult reports whether the query has an answer or an estimate to give.
func (p *pair) hasResult() bool { return p.err == nil || p.err == ErrNoConvergence }
