package physics

import (
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/generated"
)

// A ValidationError can be formatted without allocating.
type ValidationError interface {
	error
	// AppendMessage appends the text of Error.
	AppendMessage(b []byte) []byte
}

// Validate returns the error for the first body, joint or stored setting that a
// step could not use. It changes nothing in the world, and does not allocate.
// The error lasts until the next one.
func (s *Space) Validate() ValidationError {
	if _, stored := s.world.Forces.First(); stored != nil {
		if err := s.validateSettings(Settings(*stored)); err != nil {
			return err
		}
	}
	for handle, actor := range s.allActors() {
		var proxy shapeProxy
		valid := hasValidMotion(actor)
		if actor.Body.Collider.Kind == generated.ColliderKindNone {
			valid = valid || !s.followsVelocity(actor)
		} else {
			valid = valid && s.shapes.describeActor(&proxy, actor) && hasSupportedShape(actor, &proxy)
		}
		if !valid {
			return s.diagnoseActor(handle, actor)
		}
	}
	for handle, joint := range s.world.PhysicsJoint.All() {
		if !isValidJoint(joint) {
			return s.diagnoseJoint(handle, joint)
		}
	}
	return nil
}

// hasValidMotion checks the numbers of an actor that do not describe its collider.
func hasValidMotion(actor *generated.Actor) bool {
	b := &actor.Body
	return b.Mass >= 0 && b.Drag >= 0 && b.MaxSpeed >= 0 && b.Bounce >= 0 && b.Friction >= 0 && b.AngularDrag >= 0 &&
		isInRange((abs(actor.Vel.X)+abs(actor.Vel.Y))+(abs(b.Rise)+abs(b.GravityScale))+((b.Mass+b.Drag)+(b.MaxSpeed+b.Bounce))+
			((b.Friction+b.AngularDrag)+(abs(actor.AngularVel)+abs(b.Torque)))+(abs(b.Force.X)+abs(b.Force.Y)))
}

func hasSupportedShape(actor *generated.Actor, proxy *shapeProxy) bool {
	return !proxy.is3D || actor.Body.Kind != generated.BodyKindRigid
}

type namedValue struct {
	name  string
	value float32
}

// findOutOfRange returns the first value that is NaN, beyond maxMagnitude, or
// negative although unsigned.
func findOutOfRange(signed, unsigned []namedValue) invalidField {
	for _, v := range signed {
		if !isInRange(abs(v.value)) {
			return invalidField{v.name, v.value, "a number from -1e15 to 1e15"}
		}
	}
	for _, v := range unsigned {
		if !(v.value >= 0 && isInRange(v.value)) {
			return invalidField{v.name, v.value, "a number from 0 to 1e15"}
		}
	}
	return invalidField{}
}

// findInvalidValue explains the failure of a check that tests the values' sum.
// If each is in range, it names the largest.
func findInvalidValue(signed, unsigned []namedValue) invalidField {
	found := findOutOfRange(signed, unsigned)
	if found.name != "" {
		return found
	}
	for _, values := range [...][]namedValue{signed, unsigned} {
		for _, v := range values {
			if abs(v.value) >= abs(found.value) {
				found = invalidField{v.name, v.value, "magnitudes that sum to less than 1e15"}
			}
		}
	}
	return found
}

// diagnoseActor returns the error for an actor that failed a check.
func (s *Space) diagnoseActor(handle generated.ActorHandle, actor *generated.Actor) ValidationError {
	objects, object := s.world.Actor.Core(), pool.Handle(handle)
	if owners, owner := objects.Owner(object); owners != nil {
		objects, object = owners, owner
	}
	s.bodyError = BodyError{Actor: handle, typeName: objects.Type().Name, slot: object.Slot, invalidField: s.findInvalidActorField(actor)}
	if objects.Type().NameLength > 0 {
		s.bodyError.objectName = objects.Name(object)
	}
	return &s.bodyError
}

func (s *Space) findInvalidActorField(actor *generated.Actor) invalidField {
	b, c := &actor.Body, &actor.Body.Collider
	if !hasValidMotion(actor) {
		return findInvalidValue([]namedValue{
			{"Vel.X", actor.Vel.X}, {"Vel.Y", actor.Vel.Y}, {"AngularVel", actor.AngularVel}, {"Body.Rise", b.Rise},
			{"Body.GravityScale", b.GravityScale}, {"Body.Force.X", b.Force.X}, {"Body.Force.Y", b.Force.Y}, {"Body.Torque", b.Torque},
		}, []namedValue{
			{"Body.Mass", b.Mass}, {"Body.Drag", b.Drag}, {"Body.AngularDrag", b.AngularDrag}, {"Body.MaxSpeed", b.MaxSpeed},
			{"Body.Bounce", b.Bounce}, {"Body.Friction", b.Friction},
		})
	}
	switch _, is3D := s.shapes.getHalfHeight(c); {
	case c.Kind > generated.ColliderKindDefined:
		return invalidField{"Body.Collider.Kind", float32(c.Kind), "a ColliderKind constant"}
	case c.Kind == generated.ColliderKindDefined && s.shapes.defined[c.Id] == nil:
		return invalidField{"Body.Collider.Id", float32(c.Id), "a defined collider; call Define or Define3D with its name while loading"}
	case is3D && b.Kind == generated.BodyKindRigid:
		return invalidField{"Body.Collider.Kind", float32(c.Kind), "a planar collider, since a rigid body cannot be 3D"}
	}
	size := c.Half
	if c.Kind == generated.ColliderKindSegment {
		size.X, size.Y = abs(size.X), abs(size.Y)
	}
	return findInvalidValue([]namedValue{
		{"Pos.X", actor.Pos.X}, {"Pos.Y", actor.Pos.Y}, {"Angle", getColliderAngle(actor)}, {"Elevation", actor.Elevation},
		{"Body.Collider.Offset.X", c.Offset.X}, {"Body.Collider.Offset.Y", c.Offset.Y},
	}, []namedValue{{"Body.Collider.Half.X", size.X}, {"Body.Collider.Half.Y", size.Y}, {"Body.Collider.Height", c.Height}})
}

func isValidJoint(j *Joint) bool {
	return j.Kind <= generated.JointKindMouse && (!j.LimitEnabled || j.Lower <= j.Upper) && (!hasAxis(j) || j.Axis.LenSq() > 0) &&
		j.Length >= 0 && j.MaxMotorForce >= 0 && j.Hertz >= 0 && j.DampingRatio >= 0 && j.BreakForce >= 0 && j.BreakTorque >= 0 &&
		isInRange((abs(j.AnchorA.X)+abs(j.AnchorA.Y))+(abs(j.AnchorB.X)+abs(j.AnchorB.Y))+((abs(j.Axis.X)+abs(j.Axis.Y))+(abs(j.Target.X)+abs(j.Target.Y)))+
			((abs(j.ReferenceAngle)+abs(j.MotorSpeed))+(abs(j.Lower)+abs(j.Upper)))+((j.Length+j.MaxMotorForce)+(j.Hertz+j.DampingRatio)))
}

// diagnoseJoint returns the error for a joint that isValidJoint refused.
func (s *Space) diagnoseJoint(handle JointHandle, j *Joint) ValidationError {
	var field invalidField
	switch {
	case j.Kind > generated.JointKindMouse:
		field = invalidField{"Kind", float32(j.Kind), "a JointKind constant"}
	case j.LimitEnabled && j.Lower > j.Upper:
		field = invalidField{"Lower", j.Lower, "at most Upper"}
	case hasAxis(j) && j.Axis.LenSq() == 0:
		field = invalidField{"the length of Axis", 0, "a direction"}
	default:
		field = findInvalidValue([]namedValue{
			{"AnchorA.X", j.AnchorA.X}, {"AnchorA.Y", j.AnchorA.Y}, {"AnchorB.X", j.AnchorB.X}, {"AnchorB.Y", j.AnchorB.Y},
			{"Axis.X", j.Axis.X}, {"Axis.Y", j.Axis.Y}, {"Target.X", j.Target.X}, {"Target.Y", j.Target.Y},
			{"ReferenceAngle", j.ReferenceAngle}, {"MotorSpeed", j.MotorSpeed}, {"Lower", j.Lower}, {"Upper", j.Upper},
		}, []namedValue{
			{"Length", j.Length}, {"MaxMotorForce", j.MaxMotorForce}, {"Hertz", j.Hertz}, {"DampingRatio", j.DampingRatio},
			{"BreakForce", min(j.BreakForce, 0)}, {"BreakTorque", min(j.BreakTorque, 0)},
		})
	}
	s.jointError = JointError{handle, field}
	return &s.jointError
}
