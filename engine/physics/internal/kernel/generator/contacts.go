package main

// A contact has two points, numbered 1 and 2, and one friction constraint: in
// the plane both points lie on one tangent line. Its Jacobian is constant over
// the step.
var (
	contactBatch = &batchType{name: "ContactBatch", doc: "holds eight contact constraints between rigid bodies."}
	pointNames   = [2]string{"1", "2"}
)

func describeContactKernels() []*kernel {
	return []*kernel{describeWarmStart(), describeSolve(), describeRelax(), describeRestitution(), describeStore()}
}

func newContactKernel(name, doc string) *kernel {
	return &kernel{name: name, doc: doc, batch: contactBatch}
}

func (p *bodyPair) projectPoint(point string) value {
	return p.projectAngular(p.kernel.load("ArmA"+point), p.kernel.load("ArmB"+point))
}

// storeBias stores the target speed and the softness with which the next
// substep solves a point at the given separation.
func (k *kernel) storeBias(point string, separation value) {
	speculative := separation.mul(k.uniform("SubstepRate"))
	soft := separation.mul(k.uniform("ContactBiasRate")).max(k.uniform("MinContactBias"))
	k.store("Bias"+point, choose(separation.isPositive(), speculative, soft))
}

func describeWarmStart() *kernel {
	k := newContactKernel("WarmStartContacts", "builds the constraints from their manifolds, and applies the last step's loads.")
	// Points closer together than this, in pixels, share the load equally.
	const minSpan = 1.0 / 64
	massA, inertiaA, massB, inertiaB := k.gather(manifolds, "Manifold", 3)
	k.store("InverseMassA", massA)
	k.store("InverseInertiaA", inertiaA)
	k.store("InverseMassB", massB)
	k.store("InverseInertiaB", inertiaB)
	linear := massA.add(massB)
	normalX, normalY, friction, _ := k.gather(manifolds, "Manifold", 0)
	k.storeVector("Normal", vector{normalX, normalY})
	k.store("Friction", friction)
	tangentArmA, armOffset, tangentArmOffset, _ := k.gather(manifolds, "Manifold", 2)
	tangentArmB := tangentArmA.sub(tangentArmOffset)
	k.store("TangentArmA", tangentArmA)
	k.store("TangentArmB", tangentArmB)
	k.store("TangentMass", k.computeEffectiveMass(linear, tangentArmA, tangentArmB))
	arm1, arm2, separation1, separation2 := k.gather(manifolds, "Manifold", 1)
	for i, point := range pointNames {
		armA, separation := [2]value{arm1, arm2}[i], [2]value{separation1, separation2}[i]
		armB := armA.sub(armOffset)
		k.store("ArmA"+point, armA)
		k.store("ArmB"+point, armB)
		k.store("Mass"+point, k.computeEffectiveMass(linear, armA, armB))
		k.store("Separation"+point, separation)
		k.storeBias(point, separation)
	}
	k.store("Coupling", linear.add(inertiaA.mul(arm1).mul(arm2)).add(inertiaB.mul(k.load("ArmB1")).mul(k.load("ArmB2"))))

	// The lever rule divides the load between the points, so no feature IDs are needed.
	load, moment, tangentLoad, _ := k.gather(manifolds, "Manifold", 4)
	span, h := arm2.sub(arm1), k.uniform("SubstepTime")
	load2 := choose(span.abs().less(k.constant(minSpan)), load.scale(0.5), moment.sub(load.mul(arm1)).div(span).clamp(k.constant(0), load))
	impulse1, impulse2, tangentImpulse := load.sub(load2).mul(h), load2.mul(h), tangentLoad.mul(h)
	k.store("Impulse1", impulse1)
	k.store("Impulse2", impulse2)
	k.store("TangentImpulse", tangentImpulse)
	k.store("TotalImpulse", k.constant(0))

	initial := k.gatherPair(array{"initialVelocities", 1})
	normal := k.loadVector("Normal")
	speed := initial.projectLinear(normal)
	for _, point := range pointNames {
		k.store("InitialSpeed"+point, speed.add(initial.projectPoint(point)))
	}
	pair := k.gatherPair(velocities)
	pair.applyLinear(vector{impulse1.add(impulse2), tangentImpulse}.rotate(normal))
	computeMoment := func(side string) value {
		return impulse1.mul(k.load("Arm" + side + "1")).add(impulse2.mul(k.load("Arm" + side + "2"))).add(tangentImpulse.mul(k.load("TangentArm" + side)))
	}
	pair.applyAngular(computeMoment("A"), computeMoment("B"))
	pair.scatterVelocities()
	return k
}

// minDeterminant is the conditioning below which two points are too alike to be
// solved as a block.
const minDeterminant = 1e-2

// solvePoints solves the two normal constraints as one complementarity problem,
// since in sequence they would spin a box that lands flat. describePoint returns a
// point's bias speed, and its mass scale or nil for 1. It returns the sum of the
// accumulated impulses.
func (p *bodyPair) solvePoints(describePoint func(point string) (bias, massScale value)) value {
	k := p.kernel
	normal := k.loadVector("Normal")
	linear := p.projectLinear(normal)
	// Alone, point i would reach targets[i]. Each unit of impulse that the other
	// point gains takes ratios[i] from that.
	var accumulated, targets, ratios [2]value
	for i, point := range pointNames {
		bias, massScale := describePoint(point)
		mass := k.load("Mass" + point)
		accumulated[i], ratios[i] = k.load("Impulse"+point), mass.mul(k.load("Coupling"))
		targets[i] = accumulated[i].sub(mass.mul(linear.add(bias).add(p.projectPoint(point))))
		if massScale != nil {
			targets[i], ratios[i] = targets[i].mul(massScale), ratios[i].mul(massScale)
		}
	}
	zero, one := k.constant(0), k.constant(1)
	determinant := one.sub(ratios[0].mul(ratios[1]))
	wellConditioned := k.constant(minDeterminant).less(determinant)
	inverse, coupling := choose(wellConditioned, one.div(determinant), one), choose(wellConditioned, ratios[0], zero)
	// The first point is solved for both outcomes of the second: released, or loaded.
	alone := targets[0].add(ratios[0].mul(accumulated[1])).max(zero)
	together := accumulated[0].add(targets[0].sub(accumulated[0]).sub(coupling.mul(targets[1].sub(accumulated[1]))).mul(inverse)).max(zero)
	impulse1 := choose(ratios[1].mul(alone.sub(accumulated[0])).less(targets[1]), together, alone)
	change1 := impulse1.sub(accumulated[0])
	impulse2 := targets[1].sub(ratios[1].mul(change1)).max(zero)
	changes := vector{change1, impulse2.sub(accumulated[1])}
	k.store("Impulse1", impulse1)
	k.store("Impulse2", impulse2)
	p.applyAngular(changes.dot(vector{k.load("ArmA1"), k.load("ArmA2")}), changes.dot(vector{k.load("ArmB1"), k.load("ArmB2")}))
	p.applyLinear(normal.scale(changes.x.add(changes.y)))
	return impulse1.add(impulse2)
}

func describeSolve() *kernel {
	k := newContactKernel("SolveContacts", "solves the normal constraints as soft constraints, which push overlaps apart.")
	pair := k.gatherPair(velocities)
	pair.solvePoints(func(point string) (bias, massScale value) {
		bias = k.load("Bias" + point)
		return bias, choose(bias.isPositive(), k.constant(1), k.uniform("ContactMassScale"))
	})
	pair.scatterVelocities()
	return k
}

func describeRelax() *kernel {
	k := newContactKernel("RelaxContacts", "updates the separations, removes the push-out speed, and solves friction.")
	moved := k.gatherPair(displacements)
	linear := moved.projectLinear(k.loadVector("Normal"))
	for _, point := range pointNames {
		k.storeBias(point, k.load("Separation"+point).add(linear).add(moved.projectPoint(point)))
	}
	pair := k.gatherPair(velocities)
	total := pair.solvePoints(func(point string) (bias, massScale value) {
		return k.load("Bias" + point).max(k.constant(0)), nil
	})
	k.store("TotalImpulse", k.load("TotalImpulse").add(total))

	tangent, armA, armB := k.loadVector("Normal").perp(), k.load("TangentArmA"), k.load("TangentArmB")
	speed := pair.projectLinear(tangent).add(pair.projectAngular(armA, armB))
	limit, accumulated := total.mul(k.load("Friction")), k.load("TangentImpulse")
	impulse := accumulated.sub(k.load("TangentMass").mul(speed)).clamp(limit.neg(), limit)
	change := impulse.sub(accumulated)
	k.store("TangentImpulse", impulse)
	pair.applyLinear(tangent.scale(change))
	pair.applyAngular(change.mul(armA), change.mul(armB))
	pair.scatterVelocities()
	return k
}

// describeRestitution solves the two points as a block, since in sequence they
// would spin a box that lands flat.
func describeRestitution() *kernel {
	k := newContactKernel("ApplyRestitution", "gives back a fraction of the approach speed at each point that was hit.")
	zero := k.constant(0)
	_, _, _, restitution := k.gather(manifolds, "Manifold", 0)
	_, _, _, threshold := k.gather(manifolds, "Manifold", 2)
	pair := k.gatherPair(velocities)
	normal := k.loadVector("Normal")
	linear := pair.projectLinear(normal)
	acceleration := k.gatherPair(array{"accelerations", 1}).projectLinear(normal)
	enabled := k.load("TotalImpulse").min(restitution).isPositive()
	var deficits, single [2]value
	for i, point := range pointNames {
		initial, speed := k.load("InitialSpeed"+point), linear.add(pair.projectPoint(point))
		gap := k.load("Separation" + point).max(zero)
		// The speed at impact includes the acceleration across the gap: v² = u² + 2as.
		impactSpeed := initial.mul(initial).sub(acceleration.mul(gap).scale(2)).max(zero).sqrt()
		// A point was hit if it would have closed its gap within the step, or if the last
		// relaxation has already slowed it for an impact early in the next.
		reach := gap.sub(k.uniform("RestitutionSlop"))
		finalGap := reach.add(initial.mul(k.uniform("StepTime"))).min(k.load("Impulse" + point).neg())
		hit := initial.add(threshold).max(finalGap).isNegative()
		deficits[i] = choose(enabled, choose(hit, impactSpeed.mul(restitution).sub(speed).max(zero), zero), zero)
		single[i] = deficits[i].mul(k.load("Mass" + point))
	}
	coupling := k.load("Coupling")
	ratio1, ratio2 := coupling.mul(k.load("Mass1")), coupling.mul(k.load("Mass2"))
	determinant := k.constant(1).sub(ratio1.mul(ratio2))
	block := vector{single[0].sub(ratio1.mul(single[1])), single[1].sub(ratio2.mul(single[0]))}.scale(determinant.invertOrZero())
	useBlock := block.x.min(block.y).min(deficits[0].min(deficits[1])).min(determinant.sub(k.constant(minDeterminant))).isPositive()
	impulses := chooseVector(useBlock, block, chooseVector(deficits[0].less(deficits[1]), vector{zero, single[1]}, vector{single[0], zero}))
	sum := impulses.x.add(impulses.y)
	k.store("TotalImpulse", k.load("TotalImpulse").add(sum))
	pair.applyLinear(normal.scale(sum))
	pair.applyAngular(impulses.dot(vector{k.load("ArmA1"), k.load("ArmA2")}), impulses.dot(vector{k.load("ArmB1"), k.load("ArmB2")}))
	pair.scatterVelocities()
	return k
}

func describeStore() *kernel {
	k := newContactKernel("StoreContacts", "writes the loads and total impulses back to the manifolds.")
	impulse1, impulse2, rate := k.load("Impulse1"), k.load("Impulse2"), k.uniform("SubstepRate")
	moment := impulse1.mul(k.load("ArmA1")).add(impulse2.mul(k.load("ArmA2")))
	k.scatter(manifolds, "Manifold", 4, impulse1.add(impulse2).mul(rate), moment.mul(rate), k.load("TangentImpulse").mul(rate), k.load("TotalImpulse"))
	return k
}
