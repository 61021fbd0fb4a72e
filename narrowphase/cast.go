package narrowphase

// An Impact is the first contact of a cast.
type Impact struct {
	// Time is the fraction of the motion completed at contact, from 0 to 1. It is
	// conservative: at that time the gap is between zero and the tolerance. It is
	// 0 if the cast starts touching or overlapping.
	Time float64
	// Point is where they touch.
	Point Vec3
	// Normal is the unit contact normal, pointing out of the target. If the cast
	// starts overlapping, it is the direction of minimum translation.
	Normal Vec3
}

// RayCast finds where the segment from origin to origin+motion first intersects
// target. It fails as [Tester.ShapeCast] does.
func (t *Tester) RayCast(origin, motion Vec3, target *Body) (Impact, bool, error) {
	tip := Sphere(0).At(origin, Quat{W: 1})
	return t.ShapeCast(&tip, motion, target)
}

// ShapeCast finds when mover, translating by motion without rotating, first
// touches target. If both move, pass mover's motion minus target's, and add
// Time times target's motion to Point. It costs a few distance queries, uses
// the arena only if the bodies start overlapping, and does not allocate.
//
// With [ErrNoConvergence] it reports a hit at a time that is still safe to
// move to.
func (t *Tester) ShapeCast(mover *Body, motion Vec3, target *Body) (Impact, bool, error) {
	t.scratch.Reset()
	if err := t.validateBodies(mover, target); err != nil {
		return Impact{}, false, err
	}
	if !isValidVector(motion) {
		return Impact{}, false, errInvalidMotion
	}
	var p pair
	tolerance := t.toleranceFor(mover, target)
	p.set(target, mover, tolerance, t.iterations)
	direction := target.rot.toLocal(normalize(motion.Scale(1 / powerOfTwoScale(normL1(motion)))))
	distance := length(motion)
	traveled, normal, onA, hit := p.advanceToContact(t, direction, distance/p.worldScale, tolerance)
	if !hit || !p.hasResult() {
		return Impact{}, false, p.err
	}
	impact := Impact{Point: p.toWorld(target, onA.AddScaled(normal, p.a.margin)), Normal: target.rot.toParent(normal)}
	if traveled > 0 {
		impact.Time = min(mul(traveled, p.worldScale)/distance, 1)
	}
	return impact, true, p.err
}

// grazingSine is the sine of an angle so shallow that rounding error in the gap
// could carry a step past a vertex. Such a step stops just short of its plane.
const grazingSine = 1e-2

// advanceToContact translates B along the unit vector direction, by at most
// limit, until it touches A. This is conservative advancement: each step ends at
// the separating plane, so B cannot tunnel.
func (p *pair) advanceToContact(t *Tester, direction Vec3, limit, tolerance float64) (traveled float64, normal, onA Vec3, hit bool) {
	overlap, normal, onA, ok := p.solveClosedForm()
	if !ok {
		overlap, normal, onA = p.solveGJKEPA(t)
	}
	for range p.iterations {
		gap, closingSpeed := -overlap-p.margin, -normal.Dot(direction)
		if gap <= p.tol || p.err != nil {
			return traveled, normal, onA, true
		}
		if closingSpeed <= 0 || gap-mul(closingSpeed, limit-traveled) > p.tol {
			return 0, Vec3{}, Vec3{}, false
		}
		if closingSpeed < grazingSine {
			gap -= mul(0.5, min(p.tol, mul(fineTolerance, p.size)))
		}
		step := min(gap/closingSpeed, limit-traveled)
		if step > 2*(p.radiusSum+normL1(p.pos)) {
			return 0, Vec3{}, Vec3{}, false // The plane is reached beyond A.
		}
		traveled += step
		p.setPosition(p.pos.AddScaled(direction, step), tolerance)

		var next Vec3
		if overlap, next, onA, ok = p.solveClosedForm(); !ok {
			var s simplex
			if overlap, next, onA, ok = p.solveGJK(&s); !ok {
				onA = s.witnessPoint()
			}
		}
		// Touching cores have no separating direction, and a grazing contact may
		// tilt it along the motion. In those cases keep the previous plane's normal,
		// which faces the mover even on a flat target.
		if -overlap > p.tol && (next.Dot(direction) < 0 || -overlap-p.margin > p.tol) {
			normal = next
		}
	}
	p.recordError(ErrNoConvergence)
	return traveled, normal, onA, true
}
