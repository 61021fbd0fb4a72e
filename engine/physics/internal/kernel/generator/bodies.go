package main

// The arrays that kernels index. Package kernel documents their records.
var (
	velocities    = array{"velocities", 1}
	displacements = array{"displacements", 1}
	shapes        = array{"shapes", 4}
	manifolds     = array{"manifolds", 6}
)

// A twist is a body's linear and angular velocity, or its displacement.
type twist struct {
	linear  vector
	angular value
}

func (k *kernel) gatherTwist(from array, index string) twist {
	x, y, angular, _ := k.gather(from, index, 0)
	return twist{vector{x, y}, angular}
}

// A bodyPair is the velocities of a constraint's two bodies.
type bodyPair struct {
	kernel *kernel
	a, b   twist
}

func (k *kernel) gatherPair(from array) *bodyPair {
	return &bodyPair{k, k.gatherTwist(from, "BodyA"), k.gatherTwist(from, "BodyB")}
}

func (p *bodyPair) scatterVelocities() {
	p.kernel.scatter(velocities, "BodyA", 0, p.a.linear.x, p.a.linear.y, p.a.angular)
	p.kernel.scatter(velocities, "BodyB", 0, p.b.linear.x, p.b.linear.y, p.b.angular)
}

// projectLinear returns B's linear motion relative to A along axis.
func (p *bodyPair) projectLinear(axis vector) value { return p.b.linear.sub(p.a.linear).dot(axis) }

// projectAngular returns the relative motion that rotation adds at the lever arms.
func (p *bodyPair) projectAngular(armA, armB value) value {
	return p.b.angular.mul(armB).sub(p.a.angular.mul(armA))
}

// applyLinear applies an impulse to B and its opposite to A.
func (p *bodyPair) applyLinear(impulse vector) {
	p.a.linear = p.a.linear.sub(impulse.scale(p.kernel.load("InverseMassA")))
	p.b.linear = p.b.linear.add(impulse.scale(p.kernel.load("InverseMassB")))
}

// applyAngular subtracts an angular impulse from A and adds one to B.
func (p *bodyPair) applyAngular(impulseA, impulseB value) {
	p.a.angular = p.a.angular.sub(impulseA.mul(p.kernel.load("InverseInertiaA")))
	p.b.angular = p.b.angular.add(impulseB.mul(p.kernel.load("InverseInertiaB")))
}

// computeEffectiveMass returns the mass of a constraint with the given lever
// arms, whose linear part has the inverse mass linear.
func (k *kernel) computeEffectiveMass(linear, armA, armB value) value {
	angular := k.load("InverseInertiaA").mul(armA).mul(armA).add(k.load("InverseInertiaB").mul(armB).mul(armB))
	return linear.add(angular).invertOrZero()
}
