package physics

import (
	"github.com/akgl-go/akgl/generated"
)

const (
	// maxTravel is the maximum distance in pixels that a body with a collider moves
	// in a step. Over a longer sweep, rounding would exceed the tolerance.
	maxTravel = 1 << 16
	// minStepTime is the shortest step, in seconds, by which a motion is divided.
	minStepTime = 1e-6
)

// A census summarizes the bodies of a step, so that stages can be skipped.
type census struct {
	characterCount, rigidCount, sleeperCount int
	anyFlags                                 bodyFlags // the union of the bodies' flags
	hasKinematic                             bool      // some body is not static, rigid or a character
	hasColliderless                          bool
	hasRestitution                           bool // among the characters
	hasFriction                              bool
}

func (c *census) add(b *body) {
	switch c.anyFlags |= b.flags; {
	case b.flags&isCharacter != 0:
		c.characterCount++
		c.hasRestitution, c.hasFriction = c.hasRestitution || b.restitution > 0, c.hasFriction || b.friction > 0
	case b.flags&isRigid != 0:
		c.rigidCount++
		c.sleeperCount += int(toBit[uint8](b.flags&isAsleep != 0))
	case b.flags&isStatic == 0:
		c.hasKinematic = true
	}
}

func (c *census) merge(other *census) {
	c.characterCount, c.rigidCount, c.sleeperCount = c.characterCount+other.characterCount, c.rigidCount+other.rigidCount, c.sleeperCount+other.sleeperCount
	c.anyFlags, c.hasKinematic = c.anyFlags|other.anyFlags, c.hasKinematic || other.hasKinematic
	c.hasRestitution, c.hasFriction = c.hasRestitution || other.hasRestitution, c.hasFriction || other.hasFriction
}

// gatherBodies copies the actors that have colliders into the arena, applies the
// forces to the characters, and moves the kinematic bodies. It also fills the
// contact cache.
func (pl *pipeline) gatherBodies() {
	s := pl.space
	pl.bodies, pl.bodyOfSlot = allocate[body](pl, s.world.Actor.Len()), allocateZeroed[int32](pl, len(s.actors))
	if pl.obstacleIDs = allocate[int32](pl, len(pl.bodies))[:0]; pl.fatalError != nil || pl.usesWorkers() && pl.gatherInParallel() {
		return
	}
	count := 0
	for handle, actor := range s.allActors() {
		if actor.Body.Collider.Kind == generated.ColliderKindNone {
			pl.census.hasColliderless = true
		} else if pl.loadBody(count, handle.Slot, actor) {
			if pl.census.add(&pl.bodies[count]); pl.bodies[count].flags&isCharacter == 0 {
				pl.obstacleIDs = append(pl.obstacleIDs, int32(count))
			}
			count++
			pl.bodyOfSlot[handle.Slot] = int32(count)
		} else if pl.firstError == nil {
			pl.firstError = s.diagnoseActor(handle, actor)
		}
	}
	pl.bodies = pl.bodies[:count]
	pl.fillContactCache(pl.census.characterCount > 0)
}

// findBody returns the index in bodies of a handle's actor, or -1.
func (pl *pipeline) findBody(handle generated.ActorHandle) int32 {
	if pl.space.getActor(handle) == nil {
		return -1
	}
	return pl.bodyOfSlot[handle.Slot] - 1
}

// loadBody fills bodies[id], and reports whether the actor is valid.
func (pl *pipeline) loadBody(id int, slot uint32, actor *generated.Actor) bool {
	b, spec, angle := &pl.bodies[id], &actor.Body, getColliderAngle(actor)
	*b = body{}
	rotation := computeRotation(angle)
	if !pl.space.shapes.describe(&b.shapeProxy, actor, actor.Pos, angle, rotation) || !hasValidMotion(actor) || !hasSupportedShape(actor, &b.shapeProxy) {
		return false
	}
	b.slot, b.family, b.layers, b.mask, b.eventMask = slot, slot, spec.Layers, spec.Mask, spec.EventMask
	if b.eventMask == 0 {
		b.eventMask = All
	}
	b.restitution, b.friction, b.selectedPart, b.start = spec.Bounce, spec.Friction, allParts, b.pos
	b.flags = flagIf(spec.Sensor, isSensor) | flagIf(spec.Silent, isSilent)
	hasParent := actor.Parent != generated.ActorHandle{} && pl.space.getActor(actor.Parent) != nil
	switch {
	case hasParent || !isSimulated(spec) || !pl.isStepped(actor):
		pl.loadKinematic(b, actor, hasParent)
	case spec.Kind == generated.BodyKindRigid:
		b.flags |= isRigid
		pl.loadMassAndGravity(b, spec)
		pl.rigid.loadBody(id, actor, rotation)
	default:
		pl.loadCharacter(b, actor)
	}
	return true
}

// respondsToForces reports whether gravity, drag and forces change spec's velocity.
func respondsToForces(spec *Body) bool {
	return spec.Kind == generated.BodyKindDynamic || spec.Kind == generated.BodyKindRigid
}

// isSimulated reports whether collisions move a body that has no parent.
func isSimulated(spec *Body) bool {
	return respondsToForces(spec) && !spec.Sensor && spec.Collider.Kind != generated.ColliderKindNone
}

// isStepped reports whether the step includes actor. Rigid bodies need a nonzero dt.
func (pl *pipeline) isStepped(actor *generated.Actor) bool {
	return pl.layers>>min(actor.Layer, 31)&1 != 0 && (pl.dt >= minStepTime || actor.Body.Kind != generated.BodyKindRigid)
}

// followsVelocity reports whether a step moves an actor that has no collider.
func (s *Space) followsVelocity(actor *generated.Actor) bool {
	return actor.Body.Kind != generated.BodyKindStatic && s.getActor(actor.Parent) == nil
}

// finishProxy pads a thin character or sensor, and classifies the proxy.
func (b *body) finishProxy() {
	if b.innerRadius < minInnerRadius && b.flags&(isCharacter|isSensor) != 0 {
		b.radius, b.innerRadius = b.radius+minInnerRadius-b.innerRadius, minInnerRadius
	}
	b.flags |= flagIf(b.radius == 0, isSharpBox) & flagIf(b.axisAligned, isSharpBox)
}

// loadMassAndGravity sets what characters and rigid bodies have in common.
func (pl *pipeline) loadMassAndGravity(b *body, spec *Body) {
	b.flags |= flagIf(spec.DropThrough, dropsThrough)
	b.inverseMass, b.dominance = getInverseMass(spec), spec.Dominance
	b.restitutionThreshold = 1 + float32(pl.gravitySpeed*2*abs(spec.GravityScale))
	gravity := abs(pl.gravity.x) + abs(pl.gravity.y)
	if b.is3D {
		b.upIndex, b.pos.z = 1, max(b.pos.z, b.halfHeight)
		b.start.z, gravity = b.pos.z, gravity+abs(pl.gravity.z)
	}
	if gravity != 0 && spec.GravityScale != 0 {
		b.flags |= falls
		if spec.GravityScale < 0 {
			b.upIndex |= 2
		}
	}
}

func (pl *pipeline) loadCharacter(b *body, actor *generated.Actor) {
	spec := &actor.Body
	b.flags |= isCharacter
	b.finishProxy()
	pl.loadMassAndGravity(b, spec)
	if b.flags&falls != 0 {
		b.flags |= flagIf(!spec.Slides, walks)
		b.flags |= flagIf(spec.OnFloor && (b.is3D || spec.FloorNormal.Dot(pl.getUp(b).xy()) >= pl.floorCos), wasOnFloor)
	}
	b.vel = pl.integrateVelocity(actor, b.is3D)
	b.setMotion(b.vel, pl.dt)
}

// setMotion plans b's motion at the given velocity.
func (b *body) setMotion(velocity vec3, dt float32) {
	b.motion = velocity.scale(dt)
	b.flags &^= isFast
	if square := b.motion.dot(b.motion); 4*square > b.innerRadius*b.innerRadius {
		b.flags |= isFast
		if !(square <= maxTravel*maxTravel) {
			b.motion = velocity.normalizeOr(vec3{}).scale(maxTravel)
		}
	}
}

// integrateVelocity returns actor's velocity after this step's forces.
func (pl *pipeline) integrateVelocity(actor *generated.Actor, is3D bool) vec3 {
	spec := &actor.Body
	vel, gravity := toVec3(actor.Vel, spec.Rise), pl.gravity
	if !is3D {
		vel.z, gravity.z = 0, 0
	}
	if !respondsToForces(spec) {
		return vel
	}
	if spec.Collider.Kind != generated.ColliderKindNone {
		vel = vel.addScaled(gravity, spec.GravityScale*pl.dt)
	}
	if spec.Force.X != 0 || spec.Force.Y != 0 {
		vel = vel.add(toVec3(spec.Force, 0).scale(getInverseMass(spec) * pl.dt).clampLength(maxMagnitude))
	}
	if spec.Drag != 0 {
		vel = vel.scale(1 / (1 + float32(spec.Drag*pl.dt)))
	}
	if spec.MaxSpeed != 0 {
		vel = vel.clampLength(spec.MaxSpeed)
	}
	return vel
}
