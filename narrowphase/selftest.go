package narrowphase

// SelfTest verifies that t and its arena work. It measures two boxes of
// half-extent 1 whose centers are separation apart on the X axis, by GJK and
// EPA and not by the shortcut for boxes.
//
// At 1.5 they hit with depth 0.5, and at 2.5 they miss. If the arena is too
// small for EPA, as after SetLimit(256), the error matches [arena.ErrExhausted].
func (t *Tester) SelfTest(separation float64) (hit bool, depth float64, err error) {
	t.scratch.Reset()
	box := Box(vec(1, 1, 1))
	a, b := box.At(Vec3{}, Quat{W: 1}), box.At(Vec3{X: separation}, Quat{W: 1})
	if err := t.validateBodies(&a, &b); err != nil {
		return false, 0, err
	}
	var p pair
	p.set(&a, &b, fineTolerance, t.iterations)
	overlap, _, _ := p.solveGJKEPA(t)
	if overlap < 0 || !p.hasResult() {
		return false, 0, p.err
	}
	return true, overlap, p.err
}
