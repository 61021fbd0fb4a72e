package physics

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// commitStep writes the step's results to the pools.
func (pl *pipeline) commitStep() {
	pl.commitActors()
	if pl.census.hasColliderless {
		pl.moveColliderlessActors()
	}
	pl.commitEnds()
	pl.commitBeginnings()
	pl.commitCharacterLoads()
	pl.rigid.commit()
}

// commitActors writes every body but the rigid ones.
func (pl *pipeline) commitActors() {
	for i := range pl.bodies {
		b := &pl.bodies[i]
		if b.flags&isRigid != 0 {
			continue
		}
		actor := &pl.space.actors[b.slot]
		// Forces must not accumulate while they cannot act.
		if actor.Body.Force, actor.Body.Torque = (geom.Vec2{}), 0; b.flags&isFrozen != 0 {
			continue
		}
		history := &actor.Body.History
		switch actor.Body.Asleep = false; {
		case b.flags&isStatic != 0:
			history.HasPose = false
			continue
		case b.flags&isChild != 0:
			// The engine moves it next, along with its root.
			history.Pos, history.Angle, history.HasPose = actor.Pos, actor.Angle, true
			history.Pos = history.Pos.Add(b.motion.addScaled(b.carry, -pl.dt).xy())
			continue
		case b.flags&isCharacter != 0:
			pl.inheritFloorVelocity(b)
			actor.Pos, history.HasPose = actor.Pos.Add(b.pos.xy().Sub(b.start.xy())), false
		default:
			if b.carry != (vec3{}) {
				actor.Pos = actor.Pos.AddScaled(b.vel.xy(), pl.dt) // The game has made the rest of the move.
			} else {
				actor.Pos = actor.Pos.Add(b.pos.xy().Sub(b.start.xy()))
			}
			actor.Angle = advanceAngle(actor.Angle, float32(actor.AngularVel*pl.dt))
			history.Pos, history.Angle, history.HasPose = actor.Pos, actor.Angle, true
		}
		actor.Vel = b.vel.xy()
		if b.is3D {
			actor.Elevation, actor.Body.Rise = b.pos.z-b.halfHeight, b.vel.z
			if actor.Elevation < 0 && actor.Body.Kind == generated.BodyKindDynamic {
				actor.Elevation, actor.Body.Rise = 0, max(b.vel.z, 0) // Even a sensor lands.
			}
		}
		pl.commitContactFlags(&actor.Body, b)
	}
}

// advanceAngle adds a rotation, and wraps a sum so large that it loses precision.
func advanceAngle(angle, rotation float32) float32 {
	const maxAngle = 1024
	if angle += rotation; rotation != 0 && abs(angle) > maxAngle {
		return wrapAngle(angle)
	}
	return angle
}

// inheritFloorVelocity gives a character that leaves a rising floor that floor's
// upward speed, without which the floor would catch it.
func (pl *pipeline) inheritFloorVelocity(b *body) {
	if b.flags&wasOnFloor != 0 && b.contactFlags&onFloor == 0 {
		up := pl.getUp(b)
		if rise := b.carry.dot(up); rise > 0 || b.flags&dropsThrough != 0 {
			b.vel = b.vel.addScaled(up, rise)
		}
	}
}

// commitContactFlags also clears the inputs that last for one step.
func (pl *pipeline) commitContactFlags(spec *Body, b *body) {
	flags := b.contactFlags
	spec.OnFloor, spec.OnCeiling = flags&onFloor != 0, flags&onCeiling != 0
	spec.OnWall, spec.Crushed = flags&(onLeftWall|onRightWall) != 0, flags&crushed != 0
	spec.OnOneWay = flags&onOneWay != 0
	spec.WallSide = int8(flags/onRightWall&1) - int8(flags/onLeftWall&1)
	spec.Floor, spec.FloorNormal = generated.ActorHandle{}, b.floorNormal
	spec.DropThrough, spec.Force, spec.Torque = false, geom.Vec2{}, 0
	if b.floor != 0 {
		spec.Floor = pl.space.getHandle(uint32(b.floor - 1))
	}
}

func (pl *pipeline) moveColliderlessActors() {
	var noContacts body
	for handle, actor := range pl.space.allActors() {
		switch {
		case actor.Body.Collider.Kind != generated.ColliderKindNone:
		case !pl.isStepped(actor), !pl.space.followsVelocity(actor):
			actor.Body.Force, actor.Body.Torque = geom.Vec2{}, 0
		case hasValidMotion(actor):
			actor.Vel = pl.integrateVelocity(actor, false).xy()
			actor.Pos, actor.Angle = actor.Pos.AddScaled(actor.Vel, pl.dt), advanceAngle(actor.Angle, float32(actor.AngularVel*pl.dt))
			actor.Body.History.HasPose = false
			pl.commitContactFlags(&actor.Body, &noContacts)
		case pl.firstError == nil:
			pl.firstError = pl.space.diagnoseActor(handle, actor)
		}
	}
}

// commitEnds reports the contacts that have ended, and releases the records that
// nothing needs. An end that engine.events refuses keeps its record, and is found
// again in the next step, so that every beginning has an end.
func (pl *pipeline) commitEnds() {
	s := pl.space
	for handle, c := range s.world.Contact.All() {
		state := pl.cache.states[handle.Slot]
		if state&stillTouching != 0 {
			continue
		}
		if !c.Unreported {
			if err := s.Report(Event{A: c.A, B: c.B, Cell: getTileID(c).cell, Tile: c.Tile, Sensor: c.Sensor}); err != nil {
				pl.recordError(err)
				continue
			}
			c.Unreported = true
		}
		if state&retained == 0 {
			if pl.census.anyFlags&isFrozen != 0 && !c.Sensor { // The rigid-body stage has woken those that it steps.
				pl.wakeActors(c.A, c.B)
			}
			s.world.Contact.Release(handle)
		}
	}
}

// commitBeginnings reports the pending contacts in order of time. One for which
// either pool is full is found again in the next step.
func (pl *pipeline) commitBeginnings() {
	s, cache := pl.space, &pl.cache
	first, unsortedEnd := s.world.PhysicsEvent.Len(), 0
	for i := range cache.pending {
		pending := &cache.pending[i]
		event := &pending.event
		if pending.record == 0 {
			if pending.record = pl.spawnRecord(event.A, event.B, tileID{event.Cell, event.Tile}, 0); pending.record == 0 {
				continue
			}
		}
		if err := s.Report(*event); err != nil {
			pl.recordError(err)
			continue
		}
		c := &cache.records[pending.record-1]
		c.A, c.B, c.Sensor, c.Unreported = event.A, event.B, event.Sensor, false
		if event.Time < 1 {
			unsortedEnd = s.world.PhysicsEvent.Len()
		}
	}
	slices.SortStableFunc(s.events[first:max(first, unsortedEnd)], func(x, y Event) int { return cmp.Compare(x.Time, y.Time) })
}

// spawnRecord returns a new unreported record, or 0 if engine.contacts is reached.
func (pl *pipeline) spawnRecord(a, b generated.ActorHandle, id tileID, part uint32) int32 {
	handle, c, err := pl.space.world.Contact.Spawn()
	if err != nil {
		pl.recordError(err)
		return 0
	}
	c.A, c.B, c.Part, c.Unreported = a, b, part, true
	c.Layer, c.X, c.Y, c.Tile = id.cell.Layer, id.cell.X, id.cell.Y, id.tile
	return int32(handle.Slot + 1)
}

// findOrSpawnRecord returns the record for a constraint that had none as the step
// began, or 0 if engine.contacts is reached. Call it after commitBeginnings.
func (pl *pipeline) findOrSpawnRecord(key *contactKey) int32 {
	if entry := *pl.cache.findEntry(key); entry < 0 {
		return pl.cache.pending[-1-entry].record
	} else if entry > 0 {
		return entry
	}
	a, b := pl.getHandles(key)
	return pl.spawnRecord(a, b, key.tileID, key.part)
}
