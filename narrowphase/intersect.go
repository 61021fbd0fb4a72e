package narrowphase

// Intersect reports whether a and b overlap or touch. It is several times
// faster than [Tester.Contact], takes nothing from the arena, and does not
// allocate. With [ErrNoConvergence] the answer is the best estimate.
func (t *Tester) Intersect(a, b *Body) (bool, error) {
	t.scratch.Reset()
	if err := t.validateBodies(a, b); err != nil {
		return false, err
	}
	if radiusSum := a.shape.boundingRadius + b.shape.boundingRadius; radiusSum > minSpan && radiusSum < maxSpan {
		pos := centerOffset(a, b)
		lenSq := pos.LenSq()
		if lenSq > radiusSum*radiusSum*(1+8*roundingError) {
			return false, nil
		}
		if inner := a.shape.innerRadius + b.shape.innerRadius; lenSq <= inner*inner {
			return true, nil
		}
	}
	var p pair
	p.set(a, b, fineTolerance, t.iterations)
	if p.a.kind == kindBox && p.b.kind == kindBox {
		// Padding B makes boxes that touch count as overlapping.
		p.b.size = p.b.size.Add(vec(p.slop, p.slop, p.slop))
		_, hit := p.findMinOverlapAxis()
		return hit, nil
	}
	hit := p.intersects()
	return hit && p.hasResult(), p.err
}
