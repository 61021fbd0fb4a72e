package physics

import (
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Joint constrains the relative motion of two actors. The functions that add
// one return a pointer, through which its limits, motor, spring and break force
// can be set at any time. It moves rigid and dynamic bodies; any other actor, and
// the zero handle, is an immovable attachment.
type Joint = generated.PhysicsJoint

// A JointHandle refers to a Joint for as long as it exists.
type JointHandle = generated.PhysicsJointHandle

// AddRevoluteJoint pins a and b together at a point in the world, about which they
// rotate. Its coordinate is b's angle relative to a, from 0.
//
// Like the other kinds it does not allocate. It fails with [ErrInvalid] for a
// stale handle or a NaN, and with the limit's error if engine.joints is reached.
func (s *Space) AddRevoluteJoint(a, b generated.ActorHandle, anchor geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{Kind: generated.JointKindRevolute, A: a, B: b, AnchorA: anchor, AnchorB: anchor})
}

// AddWeldJoint holds a and b in their present relative pose. With Hertz set it
// bends about the anchor as a spring.
func (s *Space) AddWeldJoint(a, b generated.ActorHandle, anchor geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{Kind: generated.JointKindWeld, A: a, B: b, AnchorA: anchor, AnchorB: anchor})
}

// AddDistanceJoint keeps a point of a and a point of b, both given in the world, at
// their present distance, which is its Length. It is a rigid rod unless it has a
// spring, a limit or a motor.
func (s *Space) AddDistanceJoint(a, b generated.ActorHandle, anchorA, anchorB geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{Kind: generated.JointKindDistance, A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: anchorB.Sub(anchorA).Len()})
}

// AddRopeJoint is [Space.AddDistanceJoint] for a rope: the points may come closer
// than Length, but not move further apart.
func (s *Space) AddRopeJoint(a, b generated.ActorHandle, anchorA, anchorB geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{Kind: generated.JointKindRope, A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: anchorB.Sub(anchorA).Len()})
}

// AddPrismaticJoint lets b slide, without rotating, along an axis that is fixed in
// a and given in the world. Its coordinate is the translation, from 0.
func (s *Space) AddPrismaticJoint(a, b generated.ActorHandle, anchor, axis geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{Kind: generated.JointKindPrismatic, A: a, B: b, AnchorA: anchor, AnchorB: anchor, Axis: axis})
}

// AddWheelJoint lets wheel rotate about the anchor, on a suspension along the axis,
// which starts as a 4 Hz spring. Limits bound the suspension, and the motor drives
// the rotation.
func (s *Space) AddWheelJoint(chassis, wheel generated.ActorHandle, anchor, axis geom.Vec2) (JointHandle, *Joint, error) {
	return s.addJoint(Joint{
		Kind: generated.JointKindWheel, A: chassis, B: wheel, AnchorA: anchor, AnchorB: anchor, Axis: axis, Hertz: 4, DampingRatio: 0.7,
	})
}

// AddMouseJoint pulls a point of b, given in the world, toward the joint's Target
// with a 5 Hz spring. MaxMotorForce caps the pull, and starts at 30,000 times b's mass.
func (s *Space) AddMouseJoint(b generated.ActorHandle, point geom.Vec2) (JointHandle, *Joint, error) {
	const maxAcceleration = 30_000
	joint := Joint{Kind: generated.JointKindMouse, B: b, AnchorB: point, Target: point, Hertz: 5, DampingRatio: 0.7}
	if actor := s.getActor(b); actor != nil {
		joint.MaxMotorForce = maxAcceleration / getInverseMass(&actor.Body)
	}
	return s.addJoint(joint)
}

// addJoint converts joint's anchors and axis from the world to its actors' frames.
func (s *Space) addJoint(joint Joint) (JointHandle, *Joint, error) {
	s.jointError = JointError{}
	switch field := &s.jointError.invalidField; {
	case s.isReleased(joint.A):
		*field = invalidField{"the slot of actor a", float32(joint.A.Slot), "a live actor or the zero handle, but the handle is stale"}
	case s.isReleased(joint.B):
		*field = invalidField{"the slot of actor b", float32(joint.B.Slot), "a live actor or the zero handle, but the handle is stale"}
	case joint.A == joint.B:
		*field = invalidField{"the slot of both actors", float32(joint.A.Slot), "two different actors"}
	}
	if s.jointError.name != "" {
		return JointHandle{}, nil, &s.jointError
	}
	posA, angleA := s.getJointFrame(joint.A)
	posB, angleB := s.getJointFrame(joint.B)
	joint.AnchorA, joint.AnchorB = joint.AnchorA.Sub(posA).Rotate(-angleA), joint.AnchorB.Sub(posB).Rotate(-angleB)
	joint.Axis, joint.ReferenceAngle = joint.Axis.Rotate(-angleA), angleB-angleA
	if !isValidJoint(&joint) {
		return JointHandle{}, nil, s.diagnoseJoint(JointHandle{}, &joint)
	}
	joint.Axis = joint.Axis.Unit()
	if s.world.PhysicsJoint.Len() == len(s.joints) {
		s.removeOrphanedJoints()
	}
	handle, added, err := s.world.PhysicsJoint.Spawn()
	if err == nil {
		*added = joint
	}
	return handle, added, err
}

// GetJoint returns the joint, or nil if it was removed, broke, or lost an actor.
func (s *Space) GetJoint(h JointHandle) *Joint {
	if joint := s.world.PhysicsJoint.Get(h); joint != nil && !s.isOrphaned(joint) {
		return joint
	}
	return nil
}

// RemoveJoint removes the joint, and reports whether it existed.
func (s *Space) RemoveJoint(h JointHandle) bool {
	existed := s.GetJoint(h) != nil
	return s.world.PhysicsJoint.Release(h) && existed
}

func (s *Space) isReleased(h generated.ActorHandle) bool {
	return h != generated.ActorHandle{} && s.getActor(h) == nil
}

func (s *Space) isOrphaned(j *Joint) bool { return s.isReleased(j.A) || s.isReleased(j.B) }

func (s *Space) removeOrphanedJoints() {
	for handle, joint := range s.world.PhysicsJoint.All() {
		if s.isOrphaned(joint) {
			s.world.PhysicsJoint.Release(handle)
		}
	}
}

func hasAxis(j *Joint) bool {
	return j.Kind == generated.JointKindPrismatic || j.Kind == generated.JointKindWheel
}

func (s *Space) getJointFrame(h generated.ActorHandle) (pos geom.Vec2, angle float32) {
	if actor := s.getActor(h); actor != nil {
		return actor.Pos, getColliderAngle(actor)
	}
	return geom.Vec2{}, 0
}

// PlaceJoint returns j's two anchors in the world. A mouse joint's first is its Target.
func (s *Space) PlaceJoint(j *Joint) (anchorA, anchorB geom.Vec2) {
	posA, angleA := s.getJointFrame(j.A)
	posB, angleB := s.getJointFrame(j.B)
	if anchorA = posA.Add(j.AnchorA.Rotate(angleA)); j.Kind == generated.JointKindMouse {
		anchorA = j.Target
	}
	return anchorA, posB.Add(j.AnchorB.Rotate(angleB))
}

// getJointAngle returns the equivalent of a joint's relative angle that is nearest
// to the middle of its limits, unless they span more than a full turn.
func getJointAngle(j *Joint, angleA, angleB float32) float32 {
	angle := angleB - angleA - j.ReferenceAngle
	if !j.LimitEnabled || j.Kind != generated.JointKindRevolute {
		return wrapAngle(angle)
	}
	if middle := float32((j.Lower + j.Upper) / 2); j.Upper-j.Lower < 6 {
		return middle + wrapAngle(angle-middle)
	}
	return angle
}

// MeasureJoint returns the coordinate that j's limits bound: the angle of a
// revolute or weld joint, the translation of a prismatic or wheel joint, and
// otherwise the distance between the anchors.
func (s *Space) MeasureJoint(j *Joint) float32 {
	_, angleA := s.getJointFrame(j.A)
	_, angleB := s.getJointFrame(j.B)
	anchorA, anchorB := s.PlaceJoint(j)
	switch {
	case j.Kind == generated.JointKindRevolute, j.Kind == generated.JointKindWeld:
		return getJointAngle(j, angleA, angleB)
	case hasAxis(j):
		return anchorB.Sub(anchorA).Dot(j.Axis.Unit().Rotate(angleA))
	}
	return anchorB.Sub(anchorA).Len()
}

// MeasureJointError returns the distance in pixels by which j's anchors violate
// it. Springs and limits are left out.
func (s *Space) MeasureJointError(j *Joint) float32 {
	anchorA, anchorB := s.PlaceJoint(j)
	offset := anchorB.Sub(anchorA)
	switch j.Kind {
	case generated.JointKindRevolute, generated.JointKindWeld:
		return offset.Len()
	case generated.JointKindPrismatic, generated.JointKindWheel:
		_, angleA := s.getJointFrame(j.A)
		return abs(offset.Cross(j.Axis.Unit().Rotate(angleA)))
	case generated.JointKindRope:
		return clampToPositive(offset.Len() - j.Length)
	case generated.JointKindDistance:
		if isRigidRod(j) {
			return abs(offset.Len() - j.Length)
		}
	}
	return 0
}

func isRigidRod(j *Joint) bool { return j.Hertz == 0 && !j.LimitEnabled && j.MaxMotorForce == 0 }
