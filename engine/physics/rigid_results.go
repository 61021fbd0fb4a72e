package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func getMinSeparation(m *kernel.Manifold) float32 {
	if m.Separations[1] < m.Separations[0] {
		return m.Separations[1]
	}
	return m.Separations[0]
}

// storeContacts decides which manifolds touch, and passes their impulses on to
// their bodies' contact flags.
func (s *groupSolver) storeContacts() {
	r, g := s.stage, s.group
	manifolds, sources := sliceRange(r.manifolds, g.manifolds), sliceRange(r.sources, g.sources)
	for i := range manifolds {
		m := &manifolds[i]
		p, q, pressed := &r.bodies[m.BodyA], r.getObstacle(m.BodyB), toBit[contactFlags](m.TotalImpulse > 0)
		reports := false // An obstacle's contact may have several manifolds, so reportContacts handles it.
		if i >= len(sources) {
			upwardP, upwardQ := -m.Normal.Dot(r.getUp(p).xy()), m.Normal.Dot(r.getUp(q).xy())
			r.addPairFlags(p, q, m.Normal.Neg(), upwardP, pressed)
			r.addPairFlags(q, p, m.Normal, upwardQ, pressed)
			reports = givesEvents(p, q)
		} else {
			if normal := toVec3(m.Normal, 0); pressed != 0 {
				if p.flags&isRigid != 0 {
					r.addContactFlags(p, q, normal.neg())
				}
				if q.flags&isRigid != 0 {
					r.addContactFlags(q, p, normal)
				}
			}
			if r.storeObstacleContact(m, &sources[i]); p.flags&q.flags&isCharacter != 0 {
				m.Touching = false // It has no record; see appendManifold.
				continue
			}
		}
		maxGap := float32(endGap)
		if m.Record == 0 {
			maxGap = beginGap
		}
		if m.Touching = pressed|toBit[contactFlags](m.Separations[0] <= maxGap)|toBit[contactFlags](m.Separations[1] <= maxGap) != 0; !m.Touching {
			continue
		}
		if m.Record != 0 {
			r.cache.states[m.Record-1] |= retained | toBit[recordState](m.Reported && reports)*stillTouching
		}
		m.Reported = m.Reported || !reports
		g.hasNewTouch, g.hasNewEvent = g.hasNewTouch || m.Record == 0, g.hasNewEvent || !m.Reported
	}
}

// addPairFlags is addContactFlags for two rigid bodies, if pressed is 1. It has
// one branch, since the normals in a pile are hard to predict.
func (r *rigidStage) addPairFlags(b, q *body, normal geom.Vec2, upward float32, pressed contactFlags) {
	flags := r.classifyNormal(upward, normal.X) * pressed
	if flags&^b.contactFlags&onFloor != 0 {
		b.floor, b.floorNormal = int32(q.slot+1), normal
	}
	b.contactFlags |= flags
}

func (r *rigidStage) storeObstacleContact(m *kernel.Manifold, source *manifoldSource) {
	p, q := &r.bodies[m.BodyA], r.getObstacle(m.BodyB)
	if p.flags&isRigid != 0 && source.immobile {
		p.flags |= flagIf(4*getMinSeparation(m) < -p.innerRadius, needsCast)
		p.contactFlags |= toBit[contactFlags](source.oneWay && getMinSeparation(m) <= endGap || source.oneWay && m.TotalImpulse > 0) * onOneWay
	}
	character, id, impulse := p, m.BodyA, m.Normal.Scale(-m.TotalImpulse)
	dominated := m.InverseMassA == 0
	if p.flags&isCharacter == 0 {
		character, id, impulse, dominated = q, m.BodyB, impulse.Neg(), m.InverseMassB == 0
	}
	if character.flags&isCharacter != 0 && !dominated && source.forMover == (character.flags&hasJoint != 0) {
		r.states[id].impulse = r.states[id].impulse.Add(impulse)
	}
}

// storeBodies copies the rows out, and decides which islands fall asleep.
func (s *groupSolver) storeBodies() {
	r, g := s.stage, s.group
	ids, first := sliceRange(r.sortedBodies, g.bodies), 1+len(r.kinematics)
	for i, id := range ids {
		b, shape, state := &r.bodies[id], &r.shapes[id], &r.states[id]
		v, d := &s.velocities[first+i], &s.displacements[first+i]
		travel := abs(d[0]) + abs(d[1])
		if !isInRange(travel + abs(d[2]) + abs(v[0]) + abs(v[1]) + abs(v[2])) {
			*v, *d, travel, g.hasRunaway = kernel.Row{}, kernel.Row{}, 0, true
		}
		state.velocity, state.displacement = *v, *d
		if b.flags&isRigid == 0 {
			state.keepsAwake = state.keepsAwake || r.isMoving(b)
			state.restTime = sleepDelay
		} else {
			if 2*(travel+float32(abs(d[2])*shape.BoundingRadius*float32(toBit[uint8](b.isCompound)))) > shape.InnerRadius {
				b.flags |= needsCast
			}
			g.hasFastBody = g.hasFastBody || b.flags&needsCast != 0
			speed := abs(v[0]) + abs(v[1]) + float32(abs(v[2])*shape.BoundingRadius)
			if state.restTime += r.dt; speed > sleepSpeed || travel > 2*sleepSpeed*r.dt || r.space.noSleep {
				state.restTime = 0
			}
		}
		if state.keepsAwake || !(state.restTime >= sleepDelay) || b.flags&isRigid != 0 && r.isStartingToFall(id) {
			r.states[r.roots[id]].islandAwake = true
		}
	}
}

// reportContacts reports the contacts that the workers left to it.
func (r *rigidStage) reportContacts() {
	for i := range r.groups {
		g := &r.groups[i]
		manifolds, sources := sliceRange(r.manifolds, g.manifolds), sliceRange(r.sources, g.sources)
		if !g.hasNewEvent {
			manifolds = manifolds[:len(sources)]
		}
		for j := range manifolds {
			switch m := &manifolds[j]; {
			case !m.Touching:
			case j >= len(sources):
				if !m.Reported {
					r.reportManifold(m, tileID{})
				}
			case r.bodies[m.BodyA].flags&isRigid != 0:
				r.tile.layers, r.tile.flags = sources[j].tileLayers, isStatic|isFixed
				r.reportManifold(m, sources[j].tileID)
			}
		}
	}
}

func (r *rigidStage) reportManifold(m *kernel.Manifold, id tileID) {
	p, q, a := &r.bodies[m.BodyA], r.getObstacle(m.BodyB), &r.shapes[m.BodyA]
	b := &kernel.Shape{}
	if m.BodyB >= 0 {
		b = &r.shapes[m.BodyB]
	}
	// The contact point is the nearer one, or the middle of a flat contact.
	separation, arm := getMinSeparation(m), m.Arms[0]
	if difference := m.Separations[1] - m.Separations[0]; abs(difference) <= beginGap {
		arm = float32((m.Arms[0] + m.Arms[1]) / 2)
	} else if difference < 0 {
		arm = m.Arms[1]
	}
	armB := arm - m.ArmOffset
	speed := clampToPositive(a.Velocity.Sub(b.Velocity).Dot(m.Normal) + float32(a.AngularVelocity*arm) - float32(b.AngularVelocity*armB))
	time := float32(1)
	if travel := float32(speed * r.dt); travel > speculativeGap && travel > separation {
		time = clampToPositive(separation) / travel
	}
	mode := mayContinue | toBit[reportMode](m.TotalImpulse > 0 || separation <= beginGap)*mayBegin
	if _, event := r.reportContact(p, q, id, toVec3(m.Normal.Neg(), 0), time, mode); event != nil {
		center := a.Center.AddScaled(a.Velocity, float32(time*r.dt)*float32(toBit[uint8](separation > 0)))
		event.Point, event.Speed = center.Add(rotate(geom.V(m.TangentArm, -arm), m.Normal)), speed
		// A hit at the very end of the step takes the rest of its impulse in the next.
		inverseMass := m.InverseMassA + m.InverseMassB + float32(m.InverseInertiaA*arm*arm) + float32(m.InverseInertiaB*armB*armB)
		event.Impulse = max(m.TotalImpulse, speed/inverseMass)
	}
}

// commit writes the rigid bodies, their contacts' loads and the joints to the pools.
func (r *rigidStage) commit() {
	if !r.solved {
		return
	}
	r.space.workers.Run(len(r.groups), len(r.solvers), r.commitJob)
	for i := range r.groups {
		if g := &r.groups[i]; g.hasNewTouch {
			r.commitNewContacts(g)
		}
		if r.groups[i].hasRunaway {
			r.recordError(errRunaway)
		}
	}
	r.breakJoints()
	r.commitChecksums()
}

// commitGroup is a [workers.Job] that writes the objects that already exist.
func (r *rigidStage) commitGroup(task, _ int) {
	g := &r.groups[task]
	for _, id := range sliceRange(r.sortedBodies, g.bodies) {
		b, state := &r.bodies[id], &r.states[id]
		if b.flags&isRigid == 0 {
			continue
		}
		actor, root := &r.space.actors[b.slot], r.roots[id]
		spec := &actor.Body
		actor.Pos, actor.Angle = actor.Pos.Add(state.getActorDisplacement()), advanceAngle(actor.Angle, state.displacement[2])
		if spec.DropThrough && spec.OnOneWay {
			actor.Pos = actor.Pos.AddScaled(r.getUp(b).xy(), -4*tolerance) // Deep enough to be through.
		}
		actor.Vel, actor.AngularVel = r.limitVelocity(b, spec, geom.Vec2{X: state.velocity[0], Y: state.velocity[1]}, state.velocity[2])
		r.commitContactFlags(spec, b)
		history := &spec.History
		history.RestTime, history.Checksum, history.HasPose = min(state.restTime, sleepDelay), 0, false
		if spec.Asleep = !r.states[root].islandAwake; spec.Asleep {
			actor.Vel, actor.AngularVel, history.Island, g.hasSleepers = geom.Vec2{}, 0, r.bodies[root].slot, true
		}
	}
	manifolds := sliceRange(r.manifolds, g.manifolds)
	for i := range manifolds {
		if m := &manifolds[i]; m.Touching && m.Record != 0 {
			r.storeLoads(m, m.Record)
		}
	}
	for _, index := range sliceRange(r.sortedJoints, g.joints) {
		j := &r.joints[index]
		stored := &r.space.joints[j.slot]
		if j.axisRows == 0 {
			stored.Loads, stored.Torque = [jointRowCount]float32{}, 0
		} else {
			stored.Loads, stored.Torque = r.jointAxes[index].loads, r.jointAxes[index].torque
		}
		if stored.Force = j.force; j.hasPoint {
			stored.Loads[pointRow], stored.Loads[pointRow+1] = j.force.X, j.force.Y
		}
	}
}

func (r *rigidStage) storeLoads(m *kernel.Manifold, record int32) {
	c := &r.cache.records[record-1]
	if c.Load, c.LoadMoment, c.FrictionLoad = m.Load, m.LoadMoment, m.FrictionLoad; !(m.Load+abs(m.LoadMoment)+abs(m.FrictionLoad) < unusedSeparation) {
		c.Load, c.LoadMoment, c.FrictionLoad = 0, 0, 0 // The bits of a NaN differ between processors.
	}
}

func (r *rigidStage) commitNewContacts(g *group) {
	manifolds, sources := sliceRange(r.manifolds, g.manifolds), sliceRange(r.sources, g.sources)
	for i := range manifolds {
		m := &manifolds[i]
		if !m.Touching || m.Record != 0 {
			continue
		}
		key, record := makeContactKey(&r.bodies[m.BodyA], r.getObstacle(m.BodyB), tileID{}, 0), int32(0)
		if i < len(sources) {
			key.tileID, key.part = sources[i].tileID, sources[i].part
		}
		if i < len(sources) || !m.Reported {
			record = r.findOrSpawnRecord(&key)
		} else { // Only an event could have given the pair a record since the step began.
			a, b := r.getHandles(&key)
			record = r.spawnRecord(a, b, tileID{}, 0)
		}
		if record != 0 {
			r.storeLoads(m, record)
		} else {
			r.wakeActors(r.getHandles(&key))
		}
	}
}
