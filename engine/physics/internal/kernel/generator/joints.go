package main

// Every joint is composed of two primitives: a point constraint, which has two
// degrees of freedom, and an axis constraint, which has one.
//
// Their Jacobians change with each substep. The integrator reapplies the last
// substep's impulses as they were, so a warm start applies only the difference
// that the new Jacobian makes. The stored Jacobian starts at zero.

func describeJointKernels() []*kernel {
	points := &batchType{name: "PointBatch", doc: "holds eight constraints that each make two anchors coincide."}
	axes := &batchType{name: "AxisBatch", doc: "holds eight constraints that each act on one translation or rotation."}
	return []*kernel{
		describePointWarmStart(&kernel{name: "WarmStartPoints", doc: "updates the constraints to the bodies' displacements.", batch: points}),
		describePointSolve(&kernel{name: "SolvePoints", doc: "solves the constraints, or relaxes them if Uniforms.Relaxing is 1.", batch: points}),
		describeAxisWarmStart(&kernel{name: "WarmStartAxes", doc: "updates the constraints to the bodies' displacements.", batch: axes}),
		describeAxisSolve(&kernel{name: "SolveAxes", doc: "solves the constraints, or relaxes them if Uniforms.Relaxing is 1.", batch: axes}),
	}
}

// computeRotation returns (cos, sin) of an angle within ±π, from the Taylor
// series of half the angle.
func computeRotation(angle value) vector {
	k := angle.kernel
	half := angle.scale(0.5)
	square := half.mul(half)
	evaluate := func(coefficients ...float32) value {
		sum := k.constant(coefficients[0])
		for _, coefficient := range coefficients[1:] {
			sum = sum.mul(square).add(k.constant(coefficient))
		}
		return sum
	}
	cos, sin := evaluate(1.0/40320, -1.0/720, 1.0/24, -1.0/2, 1), evaluate(-1.0/5040, 1.0/120, -1.0/6, 1).mul(half)
	return vector{k.constant(1).sub(sin.mul(sin).scale(2)), sin.mul(cos).scale(2)}
}

// A jointFrame is a joint's geometry at the bodies' current displacements.
type jointFrame struct {
	rotationA    vector
	armA, armB   vector // from each center of mass to its anchor
	separation   vector // from anchor A to anchor B
	angleChanged value
}

func (k *kernel) computeJointFrame() (f jointFrame) {
	moved := k.gatherPair(displacements)
	f.angleChanged, f.rotationA = moved.b.angular.sub(moved.a.angular), computeRotation(moved.a.angular)
	f.armA, f.armB = k.loadVector("AnchorA").rotate(f.rotationA), k.loadVector("AnchorB").rotate(computeRotation(moved.b.angular))
	f.separation = moved.b.linear.sub(moved.a.linear).add(f.armB.sub(f.armA)).add(k.loadVector("CenterOffset"))
	return f
}

// loadSoftness returns the factor of the position error and the mass scale. A
// relaxing pass makes a constraint rigid and unbiased unless it is a spring.
func (k *kernel) loadSoftness() (biasFactor, massScale value) {
	rigid := k.load("IsSpring").less(k.uniform("Relaxing"))
	return choose(rigid, k.constant(0), k.load("BiasRate")), choose(rigid, k.constant(1), k.load("MassScale"))
}

func describePointWarmStart(k *kernel) *kernel {
	f := k.computeJointFrame()
	k.storeVector("Error", f.separation)
	impulse := k.loadVector("Impulse")
	momentA, momentB := f.armA.sub(k.loadVector("ArmA")).cross(impulse), f.armB.sub(k.loadVector("ArmB")).cross(impulse)
	k.storeVector("ArmA", f.armA)
	k.storeVector("ArmB", f.armB)
	linear := k.load("InverseMassA").add(k.load("InverseMassB"))
	weightedA, weightedB := f.armA.scale(k.load("InverseInertiaA")), f.armB.scale(k.load("InverseInertiaB"))
	xx := linear.add(weightedA.y.mul(f.armA.y)).add(weightedB.y.mul(f.armB.y))
	yy := linear.add(weightedA.x.mul(f.armA.x)).add(weightedB.x.mul(f.armB.x))
	xy := weightedA.x.mul(f.armA.y).add(weightedB.x.mul(f.armB.y))
	inverse := xx.mul(yy).sub(xy.mul(xy)).invertOrZero()
	k.store("MassXX", yy.mul(inverse))
	k.store("MassXY", xy.mul(inverse))
	k.store("MassYY", xx.mul(inverse))
	pair := k.gatherPair(velocities)
	pair.applyLinear(impulse.scale(k.uniform("FirstSubstep")))
	pair.applyAngular(momentA, momentB)
	pair.scatterVelocities()
	return k
}

func describePointSolve(k *kernel) *kernel {
	pair := k.gatherPair(velocities)
	armA, armB, accumulated := k.loadVector("ArmA"), k.loadVector("ArmB"), k.loadVector("Impulse")
	biasFactor, massScale := k.loadSoftness()
	spin := armB.scale(pair.b.angular).sub(armA.scale(pair.a.angular))
	velocity := pair.b.linear.sub(pair.a.linear).add(k.loadVector("Error").scale(biasFactor))
	velocity = vector{velocity.x.sub(spin.y), velocity.y.add(spin.x)}
	massXY := k.load("MassXY")
	impulse := accumulated.sub(vector{velocity.dot(vector{k.load("MassXX"), massXY}), velocity.dot(vector{massXY, k.load("MassYY")})}).scale(massScale)
	// The quotient is NaN for a zero limit and impulse, for which min returns 1.
	impulse = impulse.scale(k.load("MaxImpulse").div(impulse.dot(impulse).sqrt()).min(k.constant(1)))
	change := impulse.sub(accumulated)
	k.storeVector("Impulse", impulse)
	pair.applyLinear(change)
	pair.applyAngular(armA.cross(change), armB.cross(change))
	pair.scatterVelocities()
	return k
}

// The coordinate of an axis constraint is the sum of three terms, of which one
// is set: the separation along Axis, which rotates with A; Radial times the
// distance between the anchors; and Angular times the relative rotation.
func describeAxisWarmStart(k *kernel) *kernel {
	f := k.computeJointFrame()
	axis, radial, angular := k.loadVector("Axis").rotate(f.rotationA), k.load("Radial"), k.load("Angular")
	direction := axis.add(f.separation.scale(radial.mul(f.separation.dot(f.separation).sqrt().invertOrZero())))
	k.store("Error", direction.dot(f.separation).add(angular.mul(f.angleChanged)).add(k.load("Offset")))
	armA, armB := f.armA.add(f.separation).cross(direction).add(angular), f.armB.cross(direction).add(angular)
	linear := k.load("InverseMassA").add(k.load("InverseMassB")).mul(direction.dot(direction))
	k.store("Mass", k.computeEffectiveMass(linear, armA, armB))
	impulse := k.load("Impulse")
	pair := k.gatherPair(velocities)
	pair.applyLinear(direction.sub(k.loadVector("Direction")).scale(impulse))
	pair.applyAngular(armA.sub(k.load("ArmA")).mul(impulse), armB.sub(k.load("ArmB")).mul(impulse))
	pair.scatterVelocities()
	k.storeVector("Direction", direction)
	k.store("ArmA", armA)
	k.store("ArmB", armB)
	return k
}

func describeAxisSolve(k *kernel) *kernel {
	pair := k.gatherPair(velocities)
	direction, armA, armB := k.loadVector("Direction"), k.load("ArmA"), k.load("ArmB")
	biasFactor, massScale := k.loadSoftness()
	// A limit that has not been reached is speculative: it lets the gap close.
	positionError, accumulated := k.load("Error"), k.load("Impulse")
	open := positionError.mul(k.load("IsLimit")).isPositive()
	bias := positionError.mul(choose(open, k.uniform("SubstepRate"), biasFactor)).sub(k.load("TargetSpeed"))
	speed := pair.projectLinear(direction).add(pair.projectAngular(armA, armB)).add(bias)
	impulse := accumulated.sub(k.load("Mass").mul(speed)).mul(choose(open, k.constant(1), massScale)).clamp(k.load("MinImpulse"), k.load("MaxImpulse"))
	change := impulse.sub(accumulated)
	k.store("Impulse", impulse)
	pair.applyLinear(direction.scale(change))
	pair.applyAngular(armA.mul(change), armB.mul(change))
	pair.scatterVelocities()
	return k
}
