package narrowphase

import "github.com/akgl-go/akgl/arena"

// A Tester runs queries out of one arena. It has no lock: give each goroutine
// its own.
type Tester struct {
	scratch    *arena.Arena
	iterations int
	tolerance  float64 // for curved cores
	err        error   // set if the options are invalid
}

// NewTester returns a Tester that works in scratch, which every query resets
// on entry. If scratch is nil it makes a fixed arena of [ArenaSize] bytes.
func NewTester(scratch *arena.Arena, opts Options) *Tester {
	warmErrors()
	if scratch == nil {
		size := ArenaSize(opts.MaxIterations)
		scratch = arena.New(arena.Config{Name: "narrowphase", Key: "arenas.narrowphase.max_iterations", Min: size, Max: size})
	}
	t := &Tester{scratch: scratch, iterations: clampIterations(opts.MaxIterations), tolerance: opts.Tolerance}
	if opts.Tolerance == 0 {
		t.tolerance = curvedTolerance
	} else if !(opts.Tolerance > 0 && opts.Tolerance <= maxInputMagnitude) {
		t.err = errInvalidTolerance
	}
	t.tolerance = min(t.tolerance, 1)
	return t
}

// Arena returns the arena that t works in.
func (t *Tester) Arena() *arena.Arena { return t.scratch }

// validateBodies returns an error if a, b or t's options are invalid.
func (t *Tester) validateBodies(a, b *Body) error {
	switch {
	case a == nil || b == nil:
		return errMissingShape
	case a.shape.core.kind == kindInvalid:
		return a.shape.err
	case b.shape.core.kind == kindInvalid:
		return b.shape.err
	}
	return t.err
}

// toleranceFor returns the tolerance of distances between a and b.
func (t *Tester) toleranceFor(a, b *Body) float64 {
	if a.shape.core.kind.isCurved() || b.shape.core.kind.isCurved() || t.tolerance < fineTolerance {
		return t.tolerance
	}
	return fineTolerance
}

// A Contact is the signed distance between two bodies. Moving B by -Distance
// times Normal is the minimum translation that leaves them touching.
type Contact struct {
	// Distance is the gap between the bodies or, if they overlap, minus the
	// depth. It is never more than the true value, beyond rounding.
	Distance float64
	// Normal is the unit direction from A to B. Where several are equally
	// good, as for concentric spheres, it is one of them.
	Normal Vec3
	// PointA and PointB are the nearest points of the two surfaces or, if the
	// bodies overlap, the deepest. PointB is PointA + Distance times Normal.
	PointA, PointB Vec3
}

// Contact returns the signed distance between a and b, to within
// [Options].Tolerance. It uses the arena only if it runs EPA, which spheres,
// capsules and boxes do not need among themselves. It does not allocate.
//
// With [ErrNoConvergence] the result is the best estimate: moving b by it still
// separates the bodies. With any other error the result is zero.
func (t *Tester) Contact(a, b *Body) (c Contact, err error) {
	t.scratch.Reset()
	if err := t.validateBodies(a, b); err != nil {
		return Contact{}, err
	}
	swapped := a.shape.core.kind == kindSphere
	if swapped {
		a, b = b, a
	}
	var p pair
	p.set(a, b, t.toleranceFor(a, b), t.iterations)
	overlap, normal, onA, ok := p.solveClosedForm()
	if !ok {
		overlap, normal, onA = p.solveGJKEPA(t)
	}
	if !p.hasResult() {
		return Contact{}, p.err
	}
	c.Distance, c.Normal = mul(0-overlap-p.margin, p.worldScale), a.rot.toParent(normal)
	c.PointA = p.toWorld(a, onA.AddScaled(normal, p.a.margin))
	c.PointB = c.PointA.AddScaled(c.Normal, c.Distance)
	if swapped {
		c.Normal, c.PointA, c.PointB = c.Normal.Neg(), c.PointB, c.PointA
	}
	return c, p.err
}
