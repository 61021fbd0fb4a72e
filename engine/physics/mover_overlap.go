package physics

import "math"

const (
	// ejectionDepth is the fraction of the tolerance beyond which a body is moved
	// out of a solid before it is swept.
	ejectionDepth = 0.75
	// maxProjections bounds the pushes out of one solid after another, and
	// maxSolidsCrossed the solids passed on the way out along a line.
	maxProjections   = 4
	maxSolidsCrossed = 16
)

// depenetrate moves a body that starts the step inside solids, as when it was
// spawned or teleported there, by the shortest way out that it can find.
func (m *mover) depenetrate(b *body) {
	s := m.beginSweep(b, 1)
	s.fixedOnly = true
	if m.isPenetrating() && !m.leaveFixedSolids(b) {
		b.contactFlags |= crushed
		return
	}
	// What is left is moving bodies, which must not push it through a wall.
	for range maxProjections {
		m.beginSweep(b, 1)
		if !m.isPenetrating() {
			return
		}
		out := s.deepest.normal.scale(-s.deepest.distance)
		m.beginSweep(b, 0).fixedOnly = true
		m.findBlocker(out)
		m.slide(b, out)
	}
	b.contactFlags |= crushed
}

// isPenetrating reports whether the sweep's body is in a solid.
func (m *mover) isPenetrating() bool {
	s := &m.sweep
	s.deepest.distance, s.overlapArea = 0, s.body.getBounds(0)
	m.runSweep(findOverlaps, vec3{}, 0)
	return s.deepest.distance < -ejectionDepth*s.tolerance
}

func (m *mover) considerOverlap(p, q *body, offset vec3) {
	s := &m.sweep
	if q.flags&isOneWay != 0 || p.dominates(q) {
		return
	}
	gap := m.measure(p, q, offset)
	if gap.distance >= -max(ejectionDepth*s.tolerance, getAllowedOverlap(q)) {
		return
	}
	bounds := q.getBounds(0)
	if q.isCompound {
		part := m.shapeQ.placed.Bounds()
		bounds.Min, bounds.Max = part.Min().Add(q.pos.xy()), part.Max().Add(q.pos.xy())
	}
	if s.deepest.distance == 0 {
		s.overlapArea, s.overlapTop = bounds, 0
	}
	if q.is3D {
		s.overlapTop = max(s.overlapTop, q.pos.z+q.halfHeight)
	}
	s.overlapArea = s.overlapArea.Union(bounds)
	if gap.distance < s.deepest.distance {
		s.deepest = gap
	}
}

// leaveFixedSolids moves a body that isPenetrating has just found in fixed solids,
// and reports whether it could. The shortest way out of one tile may lead into the
// next, so unless that frees it, each axis and diagonal is tried too.
//
// A body whose center is outside the solids never takes its center through one. If
// that leaves no way out, it is squeezed, and stays where it is.
func (m *mover) leaveFixedSolids(b *body) bool {
	s := &m.sweep
	start, best, shortest := b.pos, b.pos, float32(math.MaxFloat32)
	deepest, centerIsOutside := s.deepest, false
	m.useCenterProxy(b, func() { centerIsOutside = !m.isPenetrating() || s.deepest.distance > -b.radius })
	keepIfShorter := func() {
		end, moved := b.pos, b.pos.sub(start)
		distance, allowed := moved.length(), true
		if distance < shortest && centerIsOutside {
			b.pos = start
			m.useCenterProxy(b, func() { m.runSweep(findBlocker, moved, 0) })
			allowed = s.hit.other == nil && distance <= -4*deepest.distance && b.spans(moved)
		}
		if distance < shortest && allowed {
			best, shortest = end, distance
		}
	}
	s.deepest = deepest
	for projection := range maxProjections {
		b.pos = b.pos.addScaled(s.deepest.normal, -s.deepest.distance)
		if b.pos.z = max(b.pos.z, b.halfHeight); !m.isPenetrating() {
			if projection == 0 {
				return true
			}
			keepIfShorter()
			break
		}
	}
	for _, direction := range [...]vec3{{y: -1}, {x: -1}, {x: 1}, {y: 1}, {z: 1}, {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}} {
		if b.pos = start; (direction.z == 0 || b.is3D) && m.leaveAlong(b, direction) {
			keepIfShorter()
		}
	}
	b.pos = best
	return shortest < math.MaxFloat32
}

// useCenterProxy calls query with b's proxy replaced by a tiny circle at its center.
func (m *mover) useCenterProxy(b *body, query func()) {
	whole, flags := b.shapeProxy, b.flags
	radius := minInnerRadius + m.sweep.tolerance
	b.shapeProxy = shapeProxy{pos: b.pos.add(toVec3(b.boundsOffset, 0)), radius: radius, innerRadius: radius, axisAligned: true}
	b.flags, m.shapeP.body = flags&^isSharpBox|dropsThrough, nil
	query()
	b.shapeProxy, b.flags, m.shapeP.body = whole, flags, nil
}

// spans reports whether b's bounds extend from their center as far as v.
func (b *body) spans(v vec3) bool {
	return abs(v.x) <= b.half.X+b.radius && abs(v.y) <= b.half.Y+b.radius && abs(v.z) <= b.halfHeight
}

// leaveAlong moves b along an axis or a diagonal until it is outside the solids,
// and reports whether it got there.
func (m *mover) leaveAlong(b *body, direction vec3) bool {
	s, start := &m.sweep, b.pos
	for range maxSolidsCrossed {
		if !m.isPenetrating() {
			// A slope does not fill its bounds, and a diagonal overshoots one side of
			// a corner.
			back := start.sub(b.pos)
			for _, motion := range [...]vec3{{x: back.x}, {y: back.y}, {z: back.z}} {
				if m.runSweep(findBlocker, motion, 0); s.hit.other != nil {
					motion = motion.scale(s.hit.time)
				}
				b.pos = b.pos.add(motion)
			}
			return true
		}
		own := b.getBounds(0)
		forward, backward := s.overlapArea.Max.Sub(own.Min), s.overlapArea.Min.Sub(own.Max)
		length := direction.z * (s.overlapTop - b.pos.z + b.halfHeight)
		x, y := max(forward.X*direction.x, backward.X*direction.x), max(forward.Y*direction.y, backward.Y*direction.y)
		if direction.x != 0 && direction.y != 0 {
			length = min(x, y)
		} else {
			length = max(length, x, y)
		}
		b.pos = b.pos.addScaled(direction, length)
	}
	return false
}
