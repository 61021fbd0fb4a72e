package physics

import (
	"math"
	"math/bits"

	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A joint is solved as up to six scalar constraints. These are their indices in
// Joint.Loads, in solving order. A point constraint takes the place of the last two.
const (
	springRow = iota
	motorRow
	lowerLimitRow
	upperLimitRow
	lockedAngleRow
	lateralRow // keeps the anchor on the axis
	jointRowCount

	pointRow = lockedAngleRow
)

// A jointConstraint is a valid joint, for the length of a step.
type jointConstraint struct {
	slot         uint32
	bodyA, bodyB int32 // -1 for the world, or an actor with no collider
	movable      int32 // a body that the joint moves in this step, or -1
	nextA, nextB int32 // 1 + the index of each body's next joint
	axisRows     uint8 // a bit for each row that is an axis constraint
	hasPoint     bool
	collides     bool
	broken       bool
	pointLane    uint32    // its color, and then its position among the batches
	force        geom.Vec2 // for a point constraint, also its load: its axis rows are all angular
	peakForce    float32
}

// jointAxes is the state of a joint's axis rows. It is kept apart, since plain
// revolute joints have none and their speed is bound by memory.
type jointAxes struct {
	lanes  [jointRowCount]uint32 // as jointConstraint.pointLane
	loads  [jointRowCount]float32
	torque float32
}

func (j *jointConstraint) countPoints() int { return int(toBit[uint8](j.hasPoint)) }
func (j *jointConstraint) countAxes() int   { return bits.OnesCount8(j.axisRows) }

// selectRows returns the scalar constraints that a joint consists of.
func selectRows(j *Joint) (axisRows uint8, hasPoint bool) {
	spring := toBit[uint8](j.Hertz > 0) << springRow
	driven := toBit[uint8](j.MaxMotorForce > 0)<<motorRow | toBit[uint8](j.LimitEnabled)*(1<<lowerLimitRow|1<<upperLimitRow)
	switch j.Kind {
	case generated.JointKindRevolute:
		return spring | driven, true
	case generated.JointKindWeld:
		return 1 << springRow, true
	case generated.JointKindPrismatic:
		return spring | driven | 1<<lockedAngleRow | 1<<lateralRow, false
	case generated.JointKindWheel:
		return 1<<springRow | driven | 1<<lateralRow, false
	case generated.JointKindDistance:
		return spring | driven | toBit[uint8](isRigidRod(j))<<springRow, false
	case generated.JointKindRope:
		return 1 << upperLimitRow, false
	}
	return 0, true
}

// loadJoints validates the joints, and links each to its bodies.
func (r *rigidStage) loadJoints() {
	s := r.space
	r.jointAxes = allocate[jointAxes](r.pipeline, s.world.PhysicsJoint.Len())
	if r.joints = allocate[jointConstraint](r.pipeline, s.world.PhysicsJoint.Len())[:0]; r.fatalError != nil {
		return
	}
	for handle, joint := range s.world.PhysicsJoint.All() {
		if !isValidJoint(joint) {
			if r.firstError == nil {
				r.firstError = s.diagnoseJoint(handle, joint)
			}
			continue
		}
		idA, idB := r.findBody(joint.A), r.findBody(joint.B)
		if idA == idB || idA < 0 && !r.isUsableAnchor(joint.A) || idB < 0 && !r.isUsableAnchor(joint.B) {
			continue
		}
		r.joints = r.joints[:len(r.joints)+1]
		j := &r.joints[len(r.joints)-1]
		*j = jointConstraint{slot: handle.Slot, bodyA: idA, bodyB: idB, collides: joint.CollideConnected}
		j.axisRows, j.hasPoint = selectRows(joint)
		var sum uint32
		if !s.noSleep {
			sum = computeJointChecksum(joint)
			if idA < 0 || idB < 0 { // An actor with no collider has no checksum of its own.
				anchor := joint.A
				if idA >= 0 {
					anchor = joint.B
				}
				pos, angle := s.getJointFrame(anchor)
				sum = checksum(sum).addVector(pos).addFloats(angle, 0).finish()
			}
		}
		motorRuns := joint.MotorSpeed != 0 && j.axisRows>>motorRow&1 != 0
		isSpring := joint.Hertz > 0 || joint.Kind == generated.JointKindMouse
		j.nextA, j.nextB = r.linkJoint(idA, sum, motorRuns, isSpring), r.linkJoint(idB, sum, motorRuns, isSpring)
	}
}

// isUsableAnchor reports whether a handle that has no body is the world or an
// actor with no collider, rather than an invalid actor.
func (r *rigidStage) isUsableAnchor(handle generated.ActorHandle) bool {
	actor := r.space.getActor(handle)
	if actor == nil {
		return handle == generated.ActorHandle{}
	}
	return actor.Body.Collider.Kind == generated.ColliderKindNone && isInRange(abs(actor.Pos.X)+abs(actor.Pos.Y)+abs(actor.Angle))
}

// linkJoint makes the latest joint the first of a body, and returns the former first.
func (r *rigidStage) linkJoint(id int32, sum uint32, keepsAwake, isSpring bool) (next int32) {
	if id < 0 {
		return 0
	}
	state := &r.states[id]
	next, state.firstJoint = state.firstJoint, int32(len(r.joints))
	state.jointSum, state.keepsAwake = state.jointSum+sum, state.keepsAwake || keepsAwake
	state.hasEnergySource = state.hasEnergySource || isSpring
	r.bodies[id].flags |= hasJoint
	return next
}

// suppressesCollision reports whether p and q share a joint without CollideConnected.
func (r *rigidStage) suppressesCollision(p, q *body) bool {
	if p.flags&isRigid == 0 {
		p, q = q, p // A static body may have very many joints.
	}
	id, other := r.bodyOfSlot[p.slot]-1, r.bodyOfSlot[q.slot]-1
	for next := r.states[id].firstJoint; next != 0; {
		j := &r.joints[next-1]
		if !j.collides && (j.bodyA == other || j.bodyB == other) {
			return true
		}
		if next = j.nextA; j.bodyA != id {
			next = j.nextB
		}
	}
	return false
}

// connectJoints joins the islands of each joint that can move a body.
func (r *rigidStage) connectJoints() {
	getFlags := func(id int32) bodyFlags {
		if id < 0 {
			return 0
		}
		return r.bodies[id].flags
	}
	for i := range r.joints {
		j := &r.joints[i]
		movable, other := j.bodyA, j.bodyB
		if getFlags(movable)&(isRigid|isCharacter) == 0 {
			movable, other = other, movable
		}
		if j.movable = -1; getFlags(movable)&(isRigid|isCharacter) == 0 || (getFlags(movable)|getFlags(other))&isAsleep != 0 {
			continue
		}
		j.movable = movable
		if r.bodies[movable].flags |= inIsland; other >= 0 {
			r.connectBodies(movable, other)
		}
	}
}

// A jointSide is one body of a joint as the step begins.
type jointSide struct {
	row                         int32
	center, anchor, rotation    geom.Vec2 // anchor is relative to center
	angle                       float32
	inverseMass, inverseInertia float32
}

func (r *rigidStage) getRow(id int32) int32 {
	if id < 0 {
		return 0
	}
	return r.rows[id]
}

func (r *rigidStage) loadJointSide(side *jointSide, id int32, handle generated.ActorHandle, anchor geom.Vec2) {
	if id < 0 {
		pos, angle := r.space.getJointFrame(handle)
		*side = jointSide{rotation: computeRotation(angle)}
		side.center = pos.Add(rotate(anchor, side.rotation))
		return
	}
	shape := &r.shapes[id]
	side.row, side.center, side.rotation = r.rows[id], shape.Center, shape.Rotation
	side.anchor, side.inverseMass, side.inverseInertia = rotate(anchor, shape.Rotation).Sub(r.states[id].arm), shape.InverseMass, shape.InverseInertia
}

func (r *rigidStage) getJointSideAngle(id int32, handle generated.ActorHandle) float32 {
	if id >= 0 {
		return r.bodies[id].getAngleAt(0)
	}
	_, angle := r.space.getJointFrame(handle)
	return angle
}

// batchJoints colors the scalar constraints of the group's joints, and fills their lanes.
func (s *groupSolver) batchJoints() {
	r := s.stage
	s.points, s.axes, s.hasBreakable = kernel.Batches[kernel.PointBatch]{}, kernel.Batches[kernel.AxisBatch]{}, false
	indices := sliceRange(r.sortedJoints, s.group.joints)
	if len(indices) == 0 {
		return
	}
	s.resetColoring()
	var axisRows uint8
	for _, index := range indices {
		j := &r.joints[index]
		if axisRows |= j.axisRows; j.hasPoint {
			j.pointLane = uint32(s.coloring.AssignColor(r.getRow(j.bodyA), r.getRow(j.bodyB)))
		}
	}
	pointColoring := s.coloring
	s.points = kernel.LayOut(&pointColoring, takeMemory[kernel.PointBatch](s, pointColoring.CountBatches()), &kernel.PointBatch{})
	s.resetColoring()
	for i := 0; axisRows != 0 && i < len(indices); i++ {
		j := &r.joints[indices[i]]
		for rows := j.axisRows; rows != 0; rows &= rows - 1 {
			r.jointAxes[indices[i]].lanes[bits.TrailingZeros8(rows)] = uint32(s.coloring.AssignColor(r.getRow(j.bodyA), r.getRow(j.bodyB)))
		}
	}
	s.axes = kernel.LayOut(&s.coloring, takeMemory[kernel.AxisBatch](s, s.coloring.CountBatches()), &kernel.AxisBatch{})

	h := s.uniforms.SubstepTime
	s.jointBiasRate, s.jointMassScale = computeSoftness(jointHertzFraction/h, jointDampingRatio, h)
	var a, b jointSide
	for _, index := range indices {
		j := &r.joints[index]
		joint := &r.space.joints[j.slot]
		s.hasBreakable = s.hasBreakable || joint.BreakForce > 0 || joint.BreakTorque > 0
		r.loadJointSide(&a, j.bodyA, joint.A, joint.AnchorA)
		r.loadJointSide(&b, j.bodyB, joint.B, joint.AnchorB)
		if j.hasPoint {
			batch, lane := pointColoring.TakeLane(uint8(j.pointLane))
			j.pointLane = batch*kernel.LaneCount + lane
			s.fillPoint(&s.points.All[batch], lane, joint, &a, &b)
		}
		if j.axisRows == 0 {
			continue
		}
		a.angle, b.angle = r.getJointSideAngle(j.bodyA, joint.A), r.getJointSideAngle(j.bodyB, joint.B)
		axes := &r.jointAxes[index]
		axes.loads = [jointRowCount]float32{}
		for rows := j.axisRows; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros8(rows)
			batch, lane := s.coloring.TakeLane(uint8(axes.lanes[row]))
			axes.lanes[row] = batch*kernel.LaneCount + lane
			s.fillAxis(&s.axes.All[batch], lane, row, joint, &a, &b)
		}
	}
}

// getInitialImpulse converts a stored load, which a game or a file may have corrupted.
func (s *groupSolver) getInitialImpulse(load float32) float32 {
	if abs(load) < unusedSeparation {
		return float32(load * s.uniforms.SubstepTime)
	}
	return 0
}

func (s *groupSolver) fillPoint(batch *kernel.PointBatch, lane uint32, joint *Joint, a, b *jointSide) {
	lane %= kernel.LaneCount
	offset, h := b.center.Sub(a.center), s.uniforms.SubstepTime
	biasRate, massScale, isSpring, maxImpulse := s.jointBiasRate, s.jointMassScale, float32(0), float32(math.MaxFloat32)
	if joint.Kind == generated.JointKindMouse {
		offset, maxImpulse = b.center.Sub(joint.Target).Add(a.anchor), float32(joint.MaxMotorForce*h)
		if joint.Hertz > 0 {
			biasRate, massScale = computeSoftness(joint.Hertz, joint.DampingRatio, h)
		}
		isSpring = 1
	}
	batch.BodyA[lane], batch.InverseMassA[lane], batch.InverseInertiaA[lane] = a.row, a.inverseMass, a.inverseInertia
	batch.BodyB[lane], batch.InverseMassB[lane], batch.InverseInertiaB[lane] = b.row, b.inverseMass, b.inverseInertia
	batch.AnchorAX[lane], batch.AnchorAY[lane], batch.AnchorBX[lane], batch.AnchorBY[lane] = a.anchor.X, a.anchor.Y, b.anchor.X, b.anchor.Y
	batch.CenterOffsetX[lane], batch.CenterOffsetY[lane] = offset.X, offset.Y
	batch.ArmAX[lane], batch.ArmAY[lane], batch.ArmBX[lane], batch.ArmBY[lane] = 0, 0, 0, 0
	batch.BiasRate[lane], batch.MassScale[lane], batch.IsSpring[lane], batch.MaxImpulse[lane] = biasRate, massScale, isSpring, maxImpulse
	batch.ImpulseX[lane], batch.ImpulseY[lane] = s.getInitialImpulse(joint.Loads[pointRow]), s.getInitialImpulse(joint.Loads[pointRow+1])
}

// A coordinate is the quantity that an axis constraint acts on, as the kernel's terms.
type coordinate struct {
	axis                    geom.Vec2
	radial, angular, offset float32
}

func selectCoordinate(row int, joint *Joint, a, b *jointSide) coordinate {
	switch kind := joint.Kind; {
	case row == lockedAngleRow, kind == generated.JointKindRevolute, kind == generated.JointKindWeld, row == motorRow && kind == generated.JointKindWheel:
		return coordinate{angular: 1, offset: getJointAngle(joint, a.angle, b.angle)}
	case row == lateralRow:
		return coordinate{axis: rotate(joint.Axis.Unit(), a.rotation).Perp()}
	case hasAxis(joint):
		return coordinate{axis: rotate(joint.Axis.Unit(), a.rotation)}
	}
	return coordinate{radial: 1}
}

func (s *groupSolver) fillAxis(batch *kernel.AxisBatch, lane uint32, row int, joint *Joint, a, b *jointSide) {
	lane %= kernel.LaneCount
	c, h := selectCoordinate(row, joint, a, b), s.uniforms.SubstepTime
	biasRate, massScale := s.jointBiasRate, s.jointMassScale
	minImpulse, maxImpulse := float32(-math.MaxFloat32), float32(math.MaxFloat32)
	var isSpring, isLimit, targetSpeed float32
	switch row {
	case springRow:
		if c.offset -= float32(joint.Length * c.radial); joint.Hertz > 0 {
			biasRate, massScale = computeSoftness(joint.Hertz, joint.DampingRatio, h)
			isSpring = 1
		}
	case motorRow:
		biasRate, massScale, targetSpeed = 0, 1, joint.MotorSpeed
		maxImpulse = float32(joint.MaxMotorForce * h)
		minImpulse = -maxImpulse
	case lowerLimitRow:
		c.offset, isLimit, minImpulse = c.offset-joint.Lower, 1, 0
	case upperLimitRow:
		upper := joint.Upper
		if joint.Kind == generated.JointKindRope {
			upper = joint.Length
		}
		c, isLimit, minImpulse = coordinate{c.axis.Neg(), -c.radial, -c.angular, upper - c.offset}, 1, 0
	}
	offset := b.center.Sub(a.center)
	batch.BodyA[lane], batch.InverseMassA[lane], batch.InverseInertiaA[lane] = a.row, a.inverseMass, a.inverseInertia
	batch.BodyB[lane], batch.InverseMassB[lane], batch.InverseInertiaB[lane] = b.row, b.inverseMass, b.inverseInertia
	batch.AnchorAX[lane], batch.AnchorAY[lane], batch.AnchorBX[lane], batch.AnchorBY[lane] = a.anchor.X, a.anchor.Y, b.anchor.X, b.anchor.Y
	batch.CenterOffsetX[lane], batch.CenterOffsetY[lane] = offset.X, offset.Y
	batch.AxisX[lane], batch.AxisY[lane], batch.Radial[lane], batch.Angular[lane], batch.Offset[lane] = c.axis.X, c.axis.Y, c.radial, c.angular, c.offset
	batch.DirectionX[lane], batch.DirectionY[lane], batch.ArmA[lane], batch.ArmB[lane] = 0, 0, 0, 0
	batch.BiasRate[lane], batch.MassScale[lane], batch.IsSpring[lane], batch.IsLimit[lane] = biasRate, massScale, isSpring, isLimit
	batch.TargetSpeed[lane], batch.MinImpulse[lane], batch.MaxImpulse[lane] = targetSpeed, minImpulse, maxImpulse
	batch.Impulse[lane] = s.getInitialImpulse(joint.Loads[row])
}

// readLoads sets a joint's loads, force and torque from the latest substep, and
// returns the torque.
func (s *groupSolver) readLoads(index int32) (torque float32) {
	j, rate := &s.stage.joints[index], s.uniforms.SubstepRate
	var force geom.Vec2
	if j.hasPoint {
		batch, lane := &s.points.All[j.pointLane/kernel.LaneCount], j.pointLane%kernel.LaneCount
		if force = geom.V(batch.ImpulseX[lane], batch.ImpulseY[lane]).Scale(rate); !(abs(force.X)+abs(force.Y) < unusedSeparation) {
			force = geom.Vec2{}
		}
	}
	if j.axisRows != 0 {
		axes := &s.stage.jointAxes[index]
		for rows := j.axisRows; rows != 0; rows &= rows - 1 {
			row := bits.TrailingZeros8(rows)
			batch, lane := &s.axes.All[axes.lanes[row]/kernel.LaneCount], axes.lanes[row]%kernel.LaneCount
			axes.loads[row] = float32(batch.Impulse[lane] * rate)
			force = force.AddScaled(geom.V(batch.DirectionX[lane], batch.DirectionY[lane]), axes.loads[row])
			torque += float32(batch.Angular[lane] * axes.loads[row])
		}
		if !(abs(force.X)+abs(force.Y)+abs(torque) < unusedSeparation) {
			axes.loads, force, torque = [jointRowCount]float32{}, geom.Vec2{}, 0
		}
		axes.torque = torque
	}
	j.force = force
	return torque
}

// trackPeakLoads runs after each substep, since an impact lasts for only one.
func (s *groupSolver) trackPeakLoads() {
	for _, index := range sliceRange(s.stage.sortedJoints, s.group.joints) {
		j := &s.stage.joints[index]
		if joint := &s.stage.space.joints[j.slot]; joint.BreakForce > 0 || joint.BreakTorque > 0 {
			torque := s.readLoads(index)
			j.peakForce = max(j.peakForce, j.force.Len())
			j.broken = j.broken || joint.BreakForce > 0 && j.peakForce > joint.BreakForce || joint.BreakTorque > 0 && abs(torque) > joint.BreakTorque
		}
	}
}

func (s *groupSolver) storeJoints() {
	for _, index := range sliceRange(s.stage.sortedJoints, s.group.joints) {
		s.readLoads(index)
		s.group.hasBrokenJoint = s.group.hasBrokenJoint || s.stage.joints[index].broken
	}
}

// breakJoints reports and removes the overloaded joints. One whose event
// engine.events refuses holds until it is overloaded again.
func (r *rigidStage) breakJoints() {
	s := r.space
	for i := range r.groups {
		if !r.groups[i].hasBrokenJoint {
			continue
		}
		for _, index := range sliceRange(r.sortedJoints, r.groups[i].joints) {
			j := &r.joints[index]
			if !j.broken {
				continue
			}
			handle, joint := JointHandle(s.world.PhysicsJoint.Core().At(j.slot)), &s.joints[j.slot]
			_, anchor := s.PlaceJoint(joint)
			event := Event{A: joint.A, B: joint.B, Joint: handle, Point: anchor, Impulse: float32(j.peakForce * r.uniforms.SubstepTime), Time: 1}
			if err := s.Report(event); err != nil {
				r.recordError(err)
			} else {
				s.world.PhysicsJoint.Release(handle)
			}
		}
	}
}
