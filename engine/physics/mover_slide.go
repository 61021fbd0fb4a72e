package physics

import "github.com/akgl-go/akgl/narrowphase/geom"

const (
	// maxLegs is the maximum number of straight legs in one body's path. Any motion
	// left after them is dropped.
	maxLegs = 8
	// extraLegs more let moving bodies push it out of their way.
	extraLegs = 4
	// minJumpSpeed is the upward speed, in pixels per second, that leaves a floor.
	minJumpSpeed = 1e-2
)

// moveUnobstructed is the fast path of moveAndSlide. It moves a character straight
// if no obstacle is near, and reports whether it did.
func (m *mover) moveUnobstructed(b *body) bool {
	if m.space.terrain != nil || b.is3D || b.flags&wasOnFloor != 0 {
		return false
	}
	area := b.getBounds(clearance + endGap + abs(b.motion.x) + abs(b.motion.y))
	if m.obstacles.OverlapsAny(area, &m.obstacleClassifier, b.getFilter()) {
		return false
	}
	b.pos = b.pos.add(b.motion)
	b.flags = b.flags&^isPending | isClear
	return true
}

// moveAndSlide moves a character along its planned motion.
func (m *mover) moveAndSlide(b *body) {
	s, up := m.beginSweep(b, 1), m.getUp(b)
	motion := b.motion
	if b.flags&(dropsThrough|wasOnFloor) == dropsThrough|wasOnFloor {
		motion = motion.addScaled(up, -4*s.tolerance) // Deep enough to be through.
	} else if fall := -b.vel.dot(up); b.flags&(walks|wasOnFloor|wasOnCharacter) == walks|wasOnFloor && fall > 0 && fall < b.restitutionThreshold {
		motion = motion.addScaled(up, fall*m.dt) // Gravity is left to snapToFloor.
	}
	m.findBlocker(motion)
	if s.deepest.distance < -ejectionDepth*s.tolerance {
		m.depenetrate(b)
		m.beginSweep(b, 1)
		m.findBlocker(motion)
		s.nearSolid = true
	}
	from, jumped := b.pos, b.vel.dot(up) > minJumpSpeed
	m.slide(b, motion)
	if !s.nearSolid {
		b.flags |= isClear
	}
	if b.flags&falls != 0 && (!jumped || b.contactFlags&onFloor != 0 || b.flags&walks == 0) {
		m.snapToFloor(b, b.pos.sub(from).addScaled(b.carry, -m.dt))
	}
	b.motion = b.pos.sub(b.start)
	b.flags &^= isPending
}

// pushBody moves a character once everything has moved, as far as solids allow.
// It returns how far that was.
func (m *mover) pushBody(b *body, motion vec3) vec3 {
	from := b.pos
	m.beginSweep(b, 0)
	m.findBlocker(motion)
	m.slide(b, motion)
	return b.pos.sub(from)
}

// findBlocker finds what stops the sweep's body during the rest of the step.
func (m *mover) findBlocker(motion vec3) {
	s := &m.sweep
	b, h := s.body, &s.hit
	m.runSweep(findBlocker, motion, s.remaining)
	if s.hasIrregular && s.solidCount > 1 && h.other != nil && !h.oneWay && h.normal.z == 0 &&
		!(m.isWalking(b) && h.normal.dot(m.getUp(b)) >= m.floorCos) {
		m.resolveInternalEdge()
	}
	if b.flags&isPending != 0 && s.remaining > 0 {
		s.task = findBlocker
		m.queryCharacters(b, b.getBounds(0).Swept(motion.xy()), func(id int32) { m.considerBody(&m.bodies[id]) })
	}
	if b.is3D {
		s.nearSolid = true
		m.considerGround(b)
	}
}

// slide follows a motion, for which findBlocker has just been run, and deflects it
// at each hit.
func (m *mover) slide(b *body, motion vec3) {
	s := &m.sweep
	var surface hit // that the motion runs along
	for leg := 1; leg <= maxLegs+extraLegs; leg++ {
		h := s.hit
		if h.other == nil {
			h.time = 1
		}
		if s.nearSensor {
			m.runSweep(findSensors, motion.scale(h.time), s.remaining*h.time)
		}
		b.pos = b.pos.addScaled(motion, h.time)
		if h.other == nil {
			return
		}
		b.flags |= isDeflected
		motion, s.remaining = motion.scale(1-h.time), float32(s.remaining*(1-h.time))
		if h.other.flags&isCharacter != 0 {
			motion, surface = m.resolveCharacterHit(b, motion, h), hit{}
		} else {
			motion, surface = m.resolveSolidHit(b, motion, h, surface)
		}
		if leg == maxLegs {
			motion, surface = vec3{}, hit{}
			b.flags &^= isPending // From here on only solids matter.
		}
		// A body that has come to rest can still be hit by a moving one.
		if motion == (vec3{}) && !s.nearMoving {
			return
		}
		motion = motion.clampLength(maxTravel) // A wedge or a bounce can lengthen it.
		m.findBlocker(motion)
	}
}

// resolveCharacterHit returns the rest of the motion. The two bodies exchange
// momentum at once, since they may have separated by the end of the step.
func (m *mover) resolveCharacterHit(b *body, motion vec3, h hit) vec3 {
	s, q := &m.sweep, h.other
	m.reportContact(b, q, tileID{}, h.normal, 1-s.remaining, mayBegin|mayContinue)
	resolveCollision(b, q, h.normal, m.prepareCollision(b, q, h.normal))
	s.ignored = q
	retreat := float32(q.motion.dot(h.normal) * s.remaining)
	if q.flags&isPending != 0 && b.dominance >= q.dominance {
		retreat = min(retreat, 0) // It will stop at b when it moves.
	}
	return motion.addScaled(h.normal, max(retreat-motion.dot(h.normal), 0))
}

// resolveSolidHit changes b's velocity, and returns the rest of the motion with
// the surface that it now runs along.
func (m *mover) resolveSolidHit(b *body, motion vec3, h, previous hit) (vec3, hit) {
	s := &m.sweep
	response := m.respondToHit(b, h, true)
	surfaceMotion := h.getSurfaceMotion().scale(s.remaining)
	motion = m.deflect(b, motion.sub(surfaceMotion), h, response).add(surfaceMotion)
	if b.isHardPush(h.getSurfaceMotion().addScaled(b.carry, -m.dt).dot(h.normal)) && h.other.flags&isFixed == 0 {
		b.flags |= isDriven
	}
	if response == bounceOff {
		return motion, hit{}
	}
	if previous.other != nil && motion.addScaled(previous.getSurfaceMotion(), -s.remaining).dot(previous.normal) < -s.tolerance/8 {
		return m.resolveCrease(b, motion, h, previous)
	}
	return motion, h
}

// A hitResponse is how a surface changes the motion of what hits it.
type hitResponse uint8

const (
	slideAlong  hitResponse = iota // it loses the component into the surface
	bounceOff                      // and gets some of it back
	followFloor                    // it keeps its horizontal speed
	stopAtSlope                    // it loses its horizontal speed: too steep to climb
)

// respondToHit reports a hit, and sets b's contact flags and velocity.
func (m *mover) respondToHit(b *body, h hit, mayBounce bool) hitResponse {
	q, normal, up := h.other, h.normal, m.getUp(b)
	m.reportContact(b, q, h.tile, normal, 1-m.sweep.remaining, mayBegin|mayContinue)
	b.blocked |= getDirections(normal)
	if b.contactFlags&crushed != 0 {
		h.depth = 0 // Out of this solid would be further into another.
	}

	var surfaceVel vec3
	if q.flags&isFixed == 0 {
		if surfaceVel = q.vel.add(q.carry).sub(b.carry); h.spin != (vec3{}) {
			surfaceVel = surfaceVel.addScaled(h.spin, 1/m.dt)
		}
	}
	upward, isBouncy := normal.dot(up), mayBounce && max(b.restitution, q.restitution) > 0
	isLanding := b.flags&walks != 0 && upward >= m.floorCos && !(isBouncy && surfaceVel.sub(b.vel).dot(normal) > b.restitutionThreshold)
	if q.flags&isRigid != 0 && q.dominance <= b.dominance && !isLanding {
		// Only the solver, which knows both masses, passes a rigid body's momentum to
		// b. Here it is an obstacle that at most keeps pace with b.
		surfaceVel = normal.scale(min(surfaceVel.dot(normal), clampToPositive(b.vel.dot(normal))))
	}
	vel := b.vel.sub(surfaceVel)
	closing := -vel.dot(normal)
	response := slideAlong
	switch {
	case isBouncy && closing > b.restitutionThreshold:
		response = bounceOff
	case b.flags&walks != 0 && upward >= m.floorCos:
		response = followFloor
	case b.flags&walks != 0 && upward > 0:
		response = stopAtSlope
	}
	if response != bounceOff || upward < m.floorCos {
		m.addContactFlags(b, q, normal)
		if upward >= m.floorCos {
			b.contactFlags = b.contactFlags&^onOneWay | toBit[contactFlags](h.oneWay)*onOneWay
		}
	}

	friction := max(b.friction, q.friction)
	if q.flags&isRigid != 0 && b.flags&(falls|walks) == falls {
		friction = 0 // The solver has applied it.
	}
	if response == followFloor {
		// From now on the floor carries it, so its velocity is relative to that.
		rise := vel.dot(up)
		if q.flags&(isRigid|rotates) != 0 && b.vel.dot(up) <= minJumpSpeed {
			rise = min(rise, 0) // A floor that accelerates away is not a jump.
		}
		b.vel = reduceSpeed(b.vel.reject(up), friction*max(-rise, 0)).addScaled(up, max(rise, 0))
		b.pos = b.pos.addScaled(up, h.depth/upward)
	} else {
		if closing > 0 {
			vel = m.deflect(b, vel, h, response)
			if friction != 0 {
				leaving := vel.dot(normal)
				vel = reduceSpeed(vel.reject(normal), friction*(closing+leaving)).addScaled(normal, leaving)
			}
			b.vel = vel.add(surfaceVel)
			if response == slideAlong && upward >= m.floorCos && b.flags&falls != 0 && q.flags&isRigid == 0 {
				b.vel = vel // As for a landing.
			}
		}
		b.pos = b.pos.addScaled(normal, h.depth)
	}
	if q == &m.ground {
		b.pos.z = b.halfHeight
	}
	return response
}

// reduceSpeed returns a velocity slowed by at most loss.
func reduceSpeed(vel vec3, loss float32) vec3 {
	if loss == 0 {
		return vel
	}
	if speed := vel.length(); speed > loss {
		return vel.scale(1 - loss/speed)
	}
	return vec3{}
}

// deflect redirects a velocity or a motion, relative to a surface, out of it.
func (m *mover) deflect(b *body, v vec3, h hit, response hitResponse) vec3 {
	normal, up := h.normal, m.getUp(b)
	if response == stopAtSlope {
		wall := normal.reject(up).normalizeOr(normal)
		v = v.addScaled(wall, max(-v.dot(wall), 0))
	}
	closing := max(-v.dot(normal), 0)
	switch response {
	case bounceOff:
		return v.addScaled(normal, closing*(1+max(b.restitution, h.other.restitution)))
	case followFloor:
		horizontal := v.reject(up)
		return horizontal.addScaled(up, -horizontal.dot(normal)/normal.dot(up))
	}
	return v.addScaled(normal, closing)
}

// resolveCrease returns the motion of a body that two surfaces stop at once.
func (m *mover) resolveCrease(b *body, motion vec3, h, previous hit) (vec3, hit) {
	s := &m.sweep
	normal, previousNormal := h.normal, previous.normal
	cos := normal.dot(previousNormal)
	squeezed := cos < -0.99
	if both := h.other.flags & previous.other.flags; both&isFixed != 0 {
		crease := normal.cross(previousNormal).normalizeOr(vec3{})
		if up := m.getUp(b); b.flags&falls != 0 && b.contactFlags&onFloor == 0 && abs(crease.dot(up)) < 0.5 &&
			normal.reject(up).dot(previousNormal.reject(up)) < 0 && normal.add(previousNormal).dot(up) > 0 {
			m.setFloor(b, h.other, normal) // Wedged between slopes too steep to stand on.
			b.contactFlags |= indirectFloor
		}
		b.vel = crease.scale(b.vel.dot(crease))
		return crease.scale(motion.dot(crease)), h
	}
	if squeezed || cos > 0.999 {
		// It cannot stay clear of both. The one that moves passes into it.
		if h.other.flags&isFixed == 0 && previous.other.flags&isRigid == 0 || h.other.flags&isRigid != 0 {
			h, previous = previous, h
		}
		if squeezed && previous.other.flags&isRigid == 0 {
			b.contactFlags |= crushed
		}
		s.ignored = previous.other
		return motion.addScaled(h.normal, max(h.getSurfaceMotion().scale(s.remaining).sub(motion).dot(h.normal), 0)), h
	}
	// Slide along the new surface just far enough to stay clear of the old.
	tangent := previousNormal.reject(normal)
	deficit := previous.getSurfaceMotion().scale(s.remaining).sub(motion).dot(previousNormal)
	return motion.addScaled(tangent, deficit/tangent.dot(previousNormal)), h
}

// snapToFloor keeps a body that was on a floor from lifting off where the floor
// falls away, given how far it has just moved over it.
func (m *mover) snapToFloor(b *body, moved vec3) {
	up := m.getUp(b)
	across := moved.reject(up).length()
	landed := b.contactFlags&onFloor != 0
	if landed && across == 0 || b.contactFlags&indirectFloor != 0 || !landed && b.flags&wasOnCharacter != 0 {
		return
	}
	s := m.beginSweep(b, 0)
	distance := float32(4 * s.tolerance)
	if !landed && b.flags&wasOnFloor == 0 {
		// In the air, only a fall too slow for a sweep to detect needs a snap.
		if b.flags&isClear != 0 || -moved.dot(up) > s.tolerance {
			return
		}
		across, moved = 0, vec3{}
	} else if floor := m.findBody(m.getSpec(b).Floor); floor >= 0 {
		distance += float32(2 * b.getCoreRadius() * abs(m.bodies[floor].rotation))
	}
	if b.flags&walks != 0 {
		if b.vel.dot(up) > minJumpSpeed {
			return
		}
		distance += max(moved.dot(up), 0) + float32(across*m.floorTan)
	} else if landed {
		return
	}
	b.contactFlags &^= onFloor | onOneWay
	b.floor, b.floorNormal = 0, geom.Vec2{}
	motion := up.scale(-distance)
	m.findBlocker(motion)
	if h := s.hit; h.other != nil && h.normal.dot(up) >= m.floorCos && (b.flags&walks != 0 || b.vel.dot(h.normal) <= 0) {
		b.pos = b.pos.addScaled(motion, h.time)
		m.respondToHit(b, h, false)
	}
}
