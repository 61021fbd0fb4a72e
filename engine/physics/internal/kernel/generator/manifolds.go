package main

func describeManifoldKernels() []*kernel {
	k := &kernel{
		name:  "CollideBoxes",
		doc:   "computes the manifold of each pair of boxes, by separating axes and clipping.",
		batch: &batchType{name: "PairBatch", doc: "indexes eight pairs of shapes and their manifolds."},
	}
	// The reference face changes only for a clear gain, in pixels, so that it
	// does not alternate between parallel faces. Faces that overlap by less than
	// minOverlap pixels meet corner to corner, which is no contact.
	const referenceBias, minOverlap, unreachable = 1.0 / 64, 1.0 / 32, 1e30
	one, minusOne := k.constant(1), k.constant(-1)
	getSign := func(x value) value { return choose(x.isNegative(), minusOne, one) }

	xA, yA, cosA, sinA := k.gather(shapes, "ShapeA", 0)
	xB, yB, cosB, sinB := k.gather(shapes, "ShapeB", 0)
	rotationA, rotationB, offset := vector{cosA, sinA}, vector{cosB, sinB}, vector{xB, yB}.sub(vector{xA, yA})
	halfXA, halfYA, frictionA, restitutionA := k.gather(shapes, "ShapeA", 1)
	halfXB, halfYB, frictionB, restitutionB := k.gather(shapes, "ShapeB", 1)
	friction, restitution := frictionA.max(frictionB), restitutionA.max(restitutionB)
	halfA, halfB := vector{halfXA, halfYA}, vector{halfXB, halfYB}
	cos, sin := rotationA.dot(rotationB).abs(), rotationA.cross(rotationB).abs()
	// The sums of the two boxes' extents along the axes of each.
	sumA := halfA.add(vector{halfB.dot(vector{cos, sin}), halfB.dot(vector{sin, cos})})
	sumB := halfB.add(vector{halfA.dot(vector{cos, sin}), halfA.dot(vector{sin, cos})})

	// The manifold is that of the time of impact: when the last separating axis
	// closes, or else the end of the step.
	gatherVelocity := func(index string) twist {
		x, y, angular, _ := k.gather(shapes, index, 2)
		return twist{vector{x, y}, angular}
	}
	pair := &bodyPair{k, gatherVelocity("ShapeA"), gatherVelocity("ShapeB")}
	velocity, time := pair.b.linear.sub(pair.a.linear), k.constant(0)
	for _, box := range [][2]vector{{rotationA, sumA}, {rotationB, sumB}} {
		position, speed := offset.unrotate(box[0]), velocity.unrotate(box[0])
		for _, axis := range [][3]value{{position.x, speed.x, box[1].x}, {position.y, speed.y, box[1].y}} {
			closing := axis[0].mul(axis[1]).isNegative()
			time = choose(closing, axis[0].abs().sub(axis[2]).div(axis[1].abs()).max(time), time)
		}
	}
	time = time.min(k.uniform("StepTime"))
	offset = offset.add(velocity.scale(time))

	// findFace returns the box's axis of greatest separation, directed from A to
	// B, and its half extents along and across that axis.
	findFace := func(rotation, half, sum vector) (separation value, normal, extents vector) {
		local := offset.unrotate(rotation)
		alongX, alongY := local.x.abs().sub(sum.x), local.y.abs().sub(sum.y)
		useY := alongX.less(alongY)
		normal = chooseVector(useY, rotation.perp(), rotation).scale(getSign(choose(useY, local.y, local.x)))
		return alongX.max(alongY), normal, chooseVector(useY, vector{half.y, half.x}, half)
	}
	separationA, normalA, extentsA := findFace(rotationA, halfA, sumA)
	separationB, normalB, extentsB := findFace(rotationB, halfB, sumB)
	flip := separationA.add(k.constant(referenceBias)).less(separationB)
	normal, reference := chooseVector(flip, normalB, normalA), chooseVector(flip, extentsB, extentsA)

	// The reference frame has x along the outward normal of the reference face.
	// For B it is rotated by half a turn, which leaves the centers' offset as it is.
	center := offset.unrotate(normal)
	axis, half := chooseVector(flip, rotationA, rotationB).unrotate(normal), chooseVector(flip, halfA, halfB)
	useY := axis.x.abs().less(axis.y.abs())
	axis, half = chooseVector(useY, axis.perp(), axis), chooseVector(useY, vector{half.y, half.x}, half)
	axis = axis.scale(getSign(axis.x))
	middle, length := center.sub(axis.scale(half.x)), half.y.mul(axis.x)
	lower, upper := middle.y.sub(length).max(reference.y.neg()), middle.y.add(length).min(reference.y)
	slope, height := axis.y.div(axis.x), middle.x.sub(reference.x)
	disjoint := upper.sub(lower).less(k.constant(minOverlap))
	computeSeparation := func(y value) value {
		return choose(disjoint, k.constant(unreachable), height.sub(slope.mul(y.sub(middle.y))))
	}
	separation1, separation2 := computeSeparation(lower), computeSeparation(upper)
	computeArm := func(y value) value { return choose(flip, y.sub(center.y), y.neg()) }
	arm1, arm2 := computeArm(lower), computeArm(upper)
	depth := reference.x.add(separation1.min(separation2).scale(0.5))
	linear := velocity.dot(normal)
	advance := linear.min(k.constant(0)).mul(time)
	separation1, separation2 = separation1.sub(advance), separation2.sub(advance)
	k.scatter(manifolds, "Manifold", 0, normal.x, normal.y, friction, restitution)
	k.scatter(manifolds, "Manifold", 1, arm1, arm2, separation1, separation2)

	massA, inertiaA, thresholdA, _ := k.gather(shapes, "ShapeA", 3)
	massB, inertiaB, thresholdB, _ := k.gather(shapes, "ShapeB", 3)
	k.scatter(manifolds, "Manifold", 3, massA, inertiaA, massB, inertiaB)
	armOffset := center.y.neg()
	k.scatter(manifolds, "Manifold", 2, choose(flip, center.x.sub(depth), depth), armOffset, center.x, thresholdA.max(thresholdB))

	predictSeparation := func(separation, arm value) value {
		speed := linear.add(pair.projectAngular(arm, arm.sub(armOffset)))
		return separation.add(speed.min(k.constant(0)).mul(k.uniform("StepTime")))
	}
	k.store("MinSeparation", predictSeparation(separation1, arm1).min(predictSeparation(separation2, arm2)))
	return []*kernel{k}
}
