package physics

import (
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// maxChainLength bounds a traversal of parents or floors, either of which a
	// game can make circular.
	maxChainLength = 32
	// maxScriptedMotion and maxScriptedRotation are the maximum pixels and radians
	// by which a game can move a body between two steps for that to be swept. More
	// is a teleport, such as a quarter turn that changes which way an actor faces.
	maxScriptedMotion   = 32
	maxScriptedRotation = 1.5
)

// loadKinematic loads and moves a body that collisions do not move.
func (pl *pipeline) loadKinematic(b *body, actor *generated.Actor, hasParent bool) {
	spec := &actor.Body
	b.flags |= flagIf(spec.OneWay && !spec.Sensor, isOneWay)
	b.family = pl.findRoot(b.slot)
	displacement, rotation := pl.getScriptedMotion(actor)
	angle := b.angle
	switch {
	case !pl.isStepped(actor):
		b.flags |= isStatic | isFrozen
		displacement, rotation = geom.Vec2{}, 0
	case hasParent:
		b.flags |= isChild | flagIf(isSimulated(&pl.space.actors[b.family].Body), followsParent)
		b.vel = pl.getKinematicVelocity(&pl.space.actors[b.family])
	case spec.Kind == generated.BodyKindStatic:
		b.flags |= isStatic
		displacement = geom.Vec2{}
	default:
		b.vel = pl.integrateVelocity(actor, b.is3D)
		if spin := float32(actor.AngularVel * pl.dt); spin != 0 && !spec.Upright {
			angle, rotation = angle+spin, rotation+spin
			b.shapeProxy = shapeProxy{}
			pl.space.shapes.describe(&b.shapeProxy, actor, actor.Pos, angle, computeRotation(angle))
		}
	}
	b.finishProxy()
	if b.flags&isStatic != 0 && rotation == 0 {
		b.flags |= isFixed
		return
	}
	if offset := spec.Collider.Offset; rotation != 0 && offset != (geom.Vec2{}) {
		displacement = displacement.Add(offset.Rotate(angle).Sub(offset.Rotate(angle - rotation)))
	}
	if pl.dt >= minStepTime {
		b.carry, b.rotation = toVec3(displacement, 0).scale(1/pl.dt), rotation
	}
	b.setMotion(b.vel.add(b.carry), pl.dt)
	b.start = b.pos.addScaled(b.carry, -pl.dt)
	b.pos = b.getPosAt(1)
	b.classifyRotation(&spec.Collider)
}

// classifyRotation flags a body whose rotation needs a sweep.
func (b *body) classifyRotation(c *Collider) {
	if b.rotation == 0 || b.kind == generated.ColliderKindCircle && c.Offset == (geom.Vec2{}) {
		return
	}
	b.flags |= rotates | flagIf(2*b.getCoreRadius()*abs(b.rotation) > b.innerRadius, isFast)
}

// getScriptedMotion returns how far the game has moved and rotated an actor since
// the last step, as by a tween.
func (pl *pipeline) getScriptedMotion(actor *generated.Actor) (displacement geom.Vec2, rotation float32) {
	if actor.Teleported || pl.dt < minStepTime {
		return geom.Vec2{}, 0
	}
	pos, angle := actor.LastPos, actor.LastAngle
	if history := &actor.Body.History; history.HasPose {
		pos, angle = history.Pos, history.Angle
	}
	if rotation = wrapAngle(actor.Angle - angle); actor.Body.Upright || !(abs(rotation) <= maxScriptedRotation) {
		rotation = 0
	}
	maxMotion := float32(maxScriptedMotion)
	if rotation != 0 && actor.Parent != (generated.ActorHandle{}) {
		maxMotion += float32(actor.Offset.Len() * abs(rotation)) // The arc of a swing about its parent.
	}
	if displacement = actor.Pos.Sub(pos); !(displacement.LenSq() <= maxMotion*maxMotion) {
		return geom.Vec2{}, 0
	}
	return displacement, rotation
}

// findRoot returns the slot of an actor's root ancestor, or its own.
func (pl *pipeline) findRoot(slot uint32) uint32 {
	for range maxChainLength {
		parent := pl.space.actors[slot].Parent
		if pl.space.getActor(parent) == nil {
			break
		}
		slot = parent.Slot
	}
	return slot
}

// getKinematicVelocity returns actor's velocity over this step, or zero if a
// collision could change it.
func (pl *pipeline) getKinematicVelocity(actor *generated.Actor) vec3 {
	spec := &actor.Body
	if isSimulated(spec) || spec.Kind == generated.BodyKindStatic || !pl.isStepped(actor) || !hasValidMotion(actor) {
		return vec3{}
	}
	_, is3D := pl.space.shapes.getHalfHeight(&spec.Collider)
	return pl.integrateVelocity(actor, is3D)
}

// updateCarry sets the velocity with which b's floor carries it, perhaps through
// a stack of characters.
func (pl *pipeline) updateCarry(b *body) {
	rider := b
	for range maxChainLength {
		id := pl.findBody(pl.getSpec(rider).Floor)
		if id < 0 {
			return
		}
		floor := &pl.bodies[id]
		switch {
		case floor.flags&isCharacter != 0:
			b.flags |= wasOnCharacter
			rider = floor
			continue
		case floor.flags&isRigid != 0 && rider.flags&walks == 0:
			// Only friction, in the solver, moves a sliding body along with a rigid floor.
		case floor.flags&isRigid != 0:
			b.carry = toVec3(pl.rigid.getPointVelocity(id, rider.start.xy()), 0)
		case floor.flags&rotates != 0:
			arm := rider.start.sub(floor.start).xy()
			b.carry = floor.vel.add(floor.carry).addScaled(toVec3(arm.Rotate(floor.rotation).Sub(arm), 0), 1/pl.dt)
		default:
			b.carry = floor.vel.add(floor.carry)
		}
		if !b.is3D {
			b.carry.z = 0
		}
		return
	}
}

// moveChildren moves the children of characters and rigid bodies as far as their
// roots went.
func (pl *pipeline) moveChildren() {
	for id := range pl.bodies {
		b := &pl.bodies[id]
		if b.flags&followsParent == 0 || pl.bodyOfSlot[b.family] == 0 {
			continue
		}
		if root := &pl.bodies[pl.bodyOfSlot[b.family]-1]; root.motion != (vec3{}) {
			b.motion = b.motion.add(toVec3(root.motion.xy(), 0))
			b.pos, b.vel = b.getPosAt(1), root.vel
			b.flags |= isFast
			pl.markProxyMoved(int32(id))
		}
	}
}
