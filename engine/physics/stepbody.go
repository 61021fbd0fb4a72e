package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A body is an actor with a collider, for the length of a step. Its proxy is at
// the angle with which it ends the step, once that is known.
type body struct {
	flags     bodyFlags
	layers    uint32
	mask      uint32
	family    uint32 // the slot of its root ancestor, or its own
	eventMask uint32
	slot      uint32
	// Each contact writes these, so they share a cache line with the filter.
	floor        int32 // 1 + the slot of the actor that it stands on
	floorNormal  geom.Vec2
	contactFlags contactFlags
	blocked      directionSet // in which an immovable body pushes it
	upIndex      uint8        // in stepState.ups
	dominance    int8
	shapeProxy

	start    vec3    // pos as the step began
	motion   vec3    // over the step: intended until it has moved, then actual
	rotation float32 // the change of angle over the step
	vel      vec3    // relative to whatever carries it
	carry    vec3    // the velocity of that, or with which the game has moved it
	push     vec3    // the correction that contacts with other characters ask for

	inverseMass           float32
	restitution, friction float32
	restitutionThreshold  float32 // a slower collision is only gravity, and does not bounce

	firstContact int32 // 1 + an index in characterSolver.contacts
	selectedPart int16 // the part of a compound that is being measured, or allParts
}

type bodyFlags uint32

const (
	isCharacter   bodyFlags = 1 << iota // dynamic, solid and stepped
	isRigid                             // rigid, solid and stepped
	isStatic                            // by kind, or because it is frozen
	isFrozen                            // its draw layer is not stepped
	isFixed                             // static, and not rotated by the game in this tick
	isChild                             // positioned by the engine
	followsParent                       // and its root ancestor is a character or rigid
	isSensor
	isOneWay
	isSilent
	isSharpBox     // an axis-aligned box with no radius
	rotates        // its rotation moves its surface
	isFast         // it may pass through things within a step
	isPending      // fast, and yet to move
	isClear        // nothing solid was within clearance of its path
	isConstrained  // it is in characterSolver.constrained
	isQueued       // in the worklist of the current stage
	isPaired       // its box in the broadphase overlaps another
	isDriven       // a body that it cannot stop has pushed it hard
	isDeflected    // its path has more than one straight leg, and must be tested for crossings
	isStray        // it has left its box in the broadphase
	walks          // gravity holds it to floors without sliding it down them
	falls          // gravity acts on it
	dropsThrough   // it ignores one-way floors
	wasOnFloor     // as the step began
	wasOnCharacter // and that floor was a character
	isAsleep
	isActive  // not rigid, and moving or changed by the game, so it wakes sleepers
	hasJoint  // that suppresses collision, or not
	inIsland  // the rigid-body solver moves it
	needsCast // its contacts may not keep it out of static solids
	nearSensorTile
)

func flagIf(set bool, flag bodyFlags) bodyFlags {
	if set {
		return flag
	}
	return 0
}

// contactFlags are what supported a body or stopped it.
type contactFlags uint8

const (
	onFloor contactFlags = 1 << iota
	onCeiling
	onLeftWall
	onRightWall
	crushed
	onOneWay
	indirectFloor // its floor is not one that a sweep straight down would accept
)

// noActor stands for the terrain where a slot is expected.
const noActor = ^uint32(0)

// getPosAt returns b's position at a fraction of the step.
func (b *body) getPosAt(time float32) vec3 { return b.start.addScaled(b.motion, time) }

// getAngleAt returns b's angle at a fraction of the step.
func (b *body) getAngleAt(time float32) float32 { return b.angle - float32(b.rotation*(1-time)) }

func (b *body) getFilter() broad.Filter { return broad.Filter{Layers: b.layers, Mask: b.mask} }

func (b *body) hasUnselectedParts() bool { return b.isCompound && b.selectedPart == allParts }

// dominates reports whether other is a rigid body that cannot push b.
func (b *body) dominates(other *body) bool {
	return other.flags&isRigid != 0 && b.dominance > other.dominance
}

// getPathBounds returns the box that b covers over the step, expanded by margin.
func (b *body) getPathBounds(margin float32) broad.Box {
	if b.flags&rotates != 0 {
		// The second term bounds the arc of an offset collider beyond its chord.
		margin += float32((b.getCoreRadius() + float32(b.motion.length()/4)) * min(abs(b.rotation), 1))
	}
	w := b.half.X + b.radius + margin + float32(abs(b.motion.x)/2)
	h := b.half.Y + b.radius + margin + float32(abs(b.motion.y)/2)
	center := b.start.xy().Add(b.boundsOffset).AddScaled(b.motion.xy(), 0.5)
	return broad.Box{Min: geom.V(center.X-w, center.Y-h), Max: geom.V(center.X+w, center.Y+h)}
}

// canCollide reports whether p and q interact at all.
func (pl *pipeline) canCollide(p, q *body) bool {
	return p.mask&q.layers != 0 && q.mask&p.layers != 0 && p.family != q.family &&
		(p.flags&q.flags&hasJoint == 0 || !pl.rigid.suppressesCollision(p, q))
}

// givesEvents reports whether the contacts of p and q are reported.
func givesEvents(p, q *body) bool {
	return (p.flags|q.flags)&isSilent == 0 && p.eventMask&q.layers != 0 && q.eventMask&p.layers != 0
}

func (pl *pipeline) getSpec(b *body) *Body { return &pl.space.actors[b.slot].Body }

// getUp returns the direction against b's gravity.
func (pl *pipeline) getUp(b *body) vec3 { return pl.ups[b.upIndex&3] }

// addContactFlags records in b that q presses on it along normal.
func (pl *pipeline) addContactFlags(b, q *body, normal vec3) {
	if flag := pl.classifyNormal(normal.dot(pl.getUp(b)), normal.x); flag == onFloor {
		pl.setFloor(b, q, normal)
	} else {
		b.contactFlags |= flag
	}
}

// classifyNormal returns the flag of a contact, given its normal's upward and X components.
func (pl *pipeline) classifyNormal(upward, x float32) contactFlags {
	floor, ceiling := toBit[contactFlags](upward >= pl.floorCos), toBit[contactFlags](upward <= -pl.floorCos)
	return floor*onFloor | ceiling*onCeiling | (1-floor-ceiling)*(onRightWall>>toBit[uint8](x > 0))
}

func (pl *pipeline) setFloor(b, q *body, normal vec3) {
	if b.contactFlags&onFloor != 0 && q.flags&(isCharacter|isRigid) != 0 {
		return // An immovable floor takes priority.
	}
	b.contactFlags |= onFloor
	if q.flags&isCharacter != 0 {
		b.contactFlags |= indirectFloor
	}
	b.floor, b.floorNormal = int32(q.slot+1), normal.xy()
	if q == &pl.tile || q == &pl.ground {
		b.floor = 0
	}
}

// A directionSet is a subset of the six directions along the axes.
type directionSet uint8

// getDirections returns the directions in which the unit vector n has a large component.
func getDirections(n vec3) directionSet {
	const minComponent = 0.45
	return toBit[directionSet](n.x > minComponent) | toBit[directionSet](n.x < -minComponent)<<1 |
		toBit[directionSet](n.y > minComponent)<<2 | toBit[directionSet](n.y < -minComponent)<<3 |
		toBit[directionSet](n.z > minComponent)<<4 | toBit[directionSet](n.z < -minComponent)<<5
}

// removeOpposing returns v without its components that oppose a direction of d.
func (d directionSet) removeOpposing(v vec3) vec3 {
	filter := func(x float32, d directionSet) float32 {
		if x < 0 && d&1 != 0 || x > 0 && d&2 != 0 {
			return 0
		}
		return x
	}
	return vec3{filter(v.x, d), filter(v.y, d>>2), filter(v.z, d>>4)}
}
