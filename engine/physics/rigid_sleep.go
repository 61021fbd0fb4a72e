package physics

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An island falls asleep when no point of it has moved faster than sleepSpeed
// pixels per second for sleepDelay seconds.
const (
	sleepSpeed = 1.5
	sleepDelay = 0.5
)

// A checksum is a running hash. A game changes bodies through plain pointers, so
// the step detects changes by comparing checksums with those that it stored.
type checksum uint64

func (c checksum) addWords(high, low uint32) checksum {
	c = (c ^ checksum(high)<<32 ^ checksum(low)) * 0x9e3779b97f4a7c15
	return c ^ c>>29
}

func (c checksum) addFloats(x, y float32) checksum {
	return c.addWords(math.Float32bits(x), math.Float32bits(y))
}

func (c checksum) addVector(v geom.Vec2) checksum { return c.addFloats(v.X, v.Y) }

// finish never returns 0, which marks a body that has no checksum yet.
func (c checksum) finish() uint32 { return max(uint32(c.addWords(0, 1)>>32), 1) }

func packBools(a, b, c, d bool) uint32 {
	return toBit[uint32](a) | toBit[uint32](b)<<1 | toBit[uint32](c)<<2 | toBit[uint32](d)<<3
}

// computeActorChecksum covers all that decides whether actor, or what it touches,
// can stay at rest, and which of its contacts give events.
func (r *rigidStage) computeActorChecksum(actor *generated.Actor) checksum {
	b, c := &actor.Body, &actor.Body.Collider
	shapeID := c.Id
	if c.Kind == generated.ColliderKindDefined {
		shapeID = r.space.shapes.defined[c.Id].digest.finish()
	}
	kinds := uint32(c.Kind)<<24 | uint32(b.Kind)<<16 | uint32(uint8(b.Dominance))<<8 | toBit[uint32](b.Silent)<<4 | packBools(b.Sensor, b.OneWay, b.Upright, b.DropThrough)
	// Two chains halve the latency.
	first := checksum(1).addVector(actor.Pos).addVector(actor.Vel).addFloats(getColliderAngle(actor), actor.AngularVel).addVector(b.Force).addFloats(b.Torque, b.Mass)
	second := checksum(b.EventMask).addVector(c.Offset).addVector(c.Half).addWords(shapeID, kinds).addWords(b.Layers, b.Mask).addFloats(b.GravityScale, b.Friction)
	return first.addWords(uint32(second>>32), uint32(second))
}

// computeSleeperChecksum also covers the gravity, a sleeping body's joints, and
// the terrain around proxy.
func (r *rigidStage) computeSleeperChecksum(id int32, proxy *shapeProxy) uint32 {
	b := &r.bodies[id]
	r.terrainSum = r.computeActorChecksum(&r.space.actors[b.slot]).addVector(r.gravity.xy()).addWords(r.states[id].jointSum, 0)
	if t := r.space.terrain; t != nil {
		t.Solids(proxy.getBounds(speculativeGap).Rect(), b.mask, r.visitChecksumSolid)
	}
	return r.terrainSum.finish()
}

func (r *rigidStage) addSolidToChecksum(solid *terrain.Solid) {
	r.terrainSum = r.terrainSum.addVector(solid.Bounds.Min()).addVector(solid.Bounds.Size()).
		addWords(solid.Tile, packBools(solid.Full, solid.OneWay, solid.Sensor, false))
	for i := 0; !solid.Full && i < solid.Shape.Len(); i++ {
		r.terrainSum = r.terrainSum.addVector(solid.Shape.Point(i))
	}
}

func computeJointChecksum(j *Joint) uint32 {
	actorSum := checksum(j.Kind).addWords(j.A.Slot, j.A.Generation).addWords(j.B.Slot, j.B.Generation)
	return actorSum.addVector(j.AnchorA).addVector(j.AnchorB).addVector(j.Axis).addVector(j.Target).
		addFloats(j.ReferenceAngle, j.Length).addFloats(j.Lower, j.Upper).addFloats(j.MotorSpeed, j.MaxMotorForce).
		addFloats(j.Hertz, j.DampingRatio).addFloats(j.BreakForce, j.BreakTorque).
		addWords(packBools(j.LimitEnabled, j.CollideConnected, false, false), 0).finish()
}

// isMoving reports whether a body that is not rigid moves, or is trying to.
func (r *rigidStage) isMoving(b *body) bool {
	if b.flags&isCharacter != 0 {
		actor := &r.space.actors[b.slot]
		return abs(actor.Vel.X)+abs(actor.Vel.Y) > sleepSpeed || actor.Body.Force != geom.Vec2{}
	}
	return b.motion != vec3{} || b.rotation != 0
}

// isCarried reports whether b is a character on a floor that moves, which its own
// velocity does not show. It sets b.carry, which the later stages compute again.
func (r *rigidStage) isCarried(b *body) bool {
	if b.flags&wasOnFloor == 0 {
		return false
	}
	r.updateCarry(b)
	return b.carry != vec3{}
}

// isStartingToFall reports whether a solved rigid body gained more than a quarter of
// the speed that gravity adds in a step. Under weak gravity, a body that has just lost
// its support takes several steps to exceed sleepSpeed.
func (r *rigidStage) isStartingToFall(id int32) bool {
	state := &r.states[id]
	gravity, change := geom.V(state.acceleration[0], state.acceleration[1]), geom.V(state.velocity[0], state.velocity[1]).Sub(r.shapes[id].Velocity)
	return 4*change.Dot(gravity) > gravity.LenSq()*r.dt
}

// wakeChangedIslands wakes the islands whose bodies, joints or neighbors have changed.
func (r *rigidStage) wakeChangedIslands() {
	if r.sleeperCount > 0 {
		if r.waking = allocateZeroed[bool](r.pipeline, len(r.space.actors)); r.fatalError != nil {
			return
		}
	}
	for id := range r.bodies {
		b := &r.bodies[id]
		if b.flags&(isRigid|isAsleep) == isRigid {
			continue
		}
		actor := &r.space.actors[b.slot]
		switch stored := actor.Body.History.Checksum; {
		case b.flags&isRigid == 0:
			b.flags |= flagIf(r.isMoving(b) || r.sleeperCount > 0 && (stored != r.computeActorChecksum(actor).finish() || r.isCarried(b)), isActive)
		case stored == 0:
			// The game has put it to sleep, which holds if nothing is about to move it.
			r.hasNewSleeper = r.hasNewSleeper || b.flags&falls != 0
			if actor.Vel != (geom.Vec2{}) || actor.AngularVel != 0 || r.states[id].keepsAwake || b.flags&hasJoint != 0 {
				r.requestWake(b)
			}
		case stored != r.computeSleeperChecksum(int32(id), &b.shapeProxy):
			r.requestWake(b)
		}
	}
	if r.sleeperCount == 0 {
		return
	}
	for _, c := range r.space.world.Contact.All() {
		if !c.Sensor && c.B != (generated.ActorHandle{}) {
			r.wakeIfDisturbed(r.findBody(c.A), r.findBody(c.B))
		}
	}
	for i := range r.joints {
		if j := &r.joints[i]; j.bodyA >= 0 && j.bodyB >= 0 {
			r.wakeIfDisturbed(j.bodyA, j.bodyB)
		}
	}
	r.wakeRequested()
}

// wakeIfDisturbed wakes either of two connected bodies if the other is awake,
// active or gone (-1).
func (r *rigidStage) wakeIfDisturbed(idA, idB int32) {
	flagsA, flagsB := isActive, isActive
	if idA >= 0 {
		flagsA = r.bodies[idA].flags
	}
	if idB >= 0 {
		flagsB = r.bodies[idB].flags
	}
	if (flagsA^flagsB)&isAsleep == 0 {
		return
	}
	if flagsB&isAsleep != 0 {
		idA, flagsB = idB, flagsA
	}
	// A body that starts asleep is not woken by the scenery that starts with it.
	if sleeper := &r.bodies[idA]; flagsB&(isActive|isRigid) != 0 && (flagsB&isFixed == 0 || r.getSpec(sleeper).History.Checksum != 0) {
		r.requestWake(sleeper)
	}
}

// getIsland returns an index in waking. Islands that share one only wake more.
func (r *rigidStage) getIsland(b *body) uint32 {
	if history := &r.getSpec(b).History; history.Checksum != 0 {
		return min(history.Island, uint32(len(r.waking)-1))
	}
	return b.slot
}

func (r *rigidStage) requestWake(b *body) { r.waking[r.getIsland(b)] = true }

// wakeRequested reports whether it woke any body.
func (r *rigidStage) wakeRequested() bool {
	before := r.sleeperCount
	for id := range r.bodies {
		if b := &r.bodies[id]; b.flags&isAsleep != 0 && r.waking[r.getIsland(b)] {
			b.flags &^= isAsleep
			r.states[id].restTime = 0
			r.sleeperCount--
		}
	}
	return r.sleeperCount < before
}

// retainSleepingContacts keeps the solid contacts of the bodies that stay asleep.
func (r *rigidStage) retainSleepingContacts() {
	isSleeper := func(handle generated.ActorHandle) bool {
		id := r.findBody(handle)
		return id >= 0 && r.bodies[id].flags&isAsleep != 0
	}
	for handle, c := range r.space.world.Contact.All() {
		if (!c.Sensor || c.B == generated.ActorHandle{}) && (isSleeper(c.A) || isSleeper(c.B)) {
			r.cache.states[handle.Slot] = retained | toBit[recordState](!c.Unreported)*stillTouching
		}
	}
}

// isNewSleeper reports whether the game has put b to sleep since the last step.
func (r *rigidStage) isNewSleeper(b *body) bool {
	return b.flags&isAsleep != 0 && r.getSpec(b).History.Checksum == 0
}

// recordSupports gives each new sleeper under gravity a record with each body near
// it. It has no contacts yet, and a record is what wakes it when that body leaves.
func (r *rigidStage) recordSupports() {
	for id := range int32(len(r.bodies)) {
		b := &r.bodies[id]
		if b.flags&falls == 0 || !r.isNewSleeper(b) {
			continue
		}
		r.index.Query(r.boxes[id], r.classifier.Select(allRoles, b.getFilter()), func(other int32) {
			q := &r.bodies[other]
			if isRecorded := other < id && q.flags&falls != 0 && r.isNewSleeper(q); isRecorded || !r.canCollide(b, q) {
				return
			}
			if key := makeContactKey(b, q, tileID{}, 0); r.findOrSpawnRecord(&key) == 0 {
				r.wakeActors(r.getHandles(&key))
			}
		})
	}
}

// wakeActors wakes the sides of a contact that has no record, or is losing it, since
// neither could detect a later change to the other. Their islands wake in the next step.
func (pl *pipeline) wakeActors(a, b generated.ActorHandle) {
	for _, handle := range [...]generated.ActorHandle{a, b} {
		if actor := pl.space.getActor(handle); actor != nil {
			actor.Body.Asleep = false
		}
	}
}

// commitChecksums stores the checksums that the next step compares. The actors
// must have been written. A sleeper on a skipped layer gets the checksum of a static
// body, and so wakes when it is next stepped: its neighbors' changes are forgotten here.
func (r *rigidStage) commitChecksums() {
	anyAsleep := r.sleeperCount > 0
	for i := range r.groups {
		anyAsleep = anyAsleep || r.groups[i].hasSleepers
	}
	if !anyAsleep {
		return
	}
	if r.hasNewSleeper {
		r.recordSupports()
	}
	for id := range r.bodies {
		b := &r.bodies[id]
		actor := &r.space.actors[b.slot]
		switch history := &actor.Body.History; {
		case b.flags&isRigid == 0:
			history.Checksum = r.computeActorChecksum(actor).finish()
		case actor.Body.Asleep && history.Checksum == 0:
			if b.flags&isAsleep != 0 {
				history.Island = b.slot
			}
			var proxy shapeProxy
			if r.space.shapes.describeActor(&proxy, actor) {
				history.Checksum = r.computeSleeperChecksum(int32(id), &proxy)
			}
		}
	}
}
