package physics

import "slices"

// considerBlocker keeps the solid q as the sweep's hit if it is the first.
func (m *mover) considerBlocker(p, q *body, offset, motion, spin vec3) {
	s := &m.sweep
	s.solidCount, s.hasIrregular = s.solidCount+1, s.hasIrregular || !p.axisAligned || !q.axisAligned
	initial := m.measure(p, q, offset)
	oneWay := q.flags&isOneWay != 0
	// A rigid body that p dominates can support it, but not stop it.
	floorOnly := oneWay || p.dominates(q)
	if oneWay && !m.isAbove(p, q, offset, initial) || p.dominates(q) && p.flags&falls == 0 {
		return
	}
	if !floorOnly && initial.distance < s.deepest.distance && initial.distance < -getAllowedOverlap(q) {
		s.deepest = initial
	}
	found, ok := m.findImpact(p, q, offset, motion, initial, s.tolerance)
	if !ok {
		return
	}
	// gap is the distance at the start, measured from the surface that was hit.
	gap := float32(found.time*found.closing) - s.tolerance
	if found.normal == initial.normal {
		gap = initial.distance // The same, without the rounding.
	}
	if p.axisAligned && p.radius != 0 && q.flags&isSharpBox != 0 && !found.normal.isOblique() {
		// A round body can hit the vertex of the next tile just before its face.
		x, y, _ := measureAxisGaps(p, q, offset)
		face, faceGap := vec3{x: copySign(1, found.normal.x)}, x-p.radius
		if abs(found.normal.y) > abs(found.normal.x) {
			face, faceGap = vec3{y: copySign(1, found.normal.y)}, y-p.radius
		}
		if closing := -face.dot(motion); closing > max(faceGap, 0) && faceGap > -s.tolerance {
			found.normal, found.closing, gap = face, closing, faceGap
		}
	}
	h := hit{q, max(gap, 0) / found.closing, found.time, min(max(-gap, 0), s.tolerance), found.normal, spin, m.getVisitedTile(q), oneWay}
	best := &s.hit
	if !m.classifyHit(p, q, offset.addScaled(motion, h.time), &h) {
		best = &s.edgeHit
	}
	if floorOnly && h.normal.dot(m.getUp(p)) < m.floorCos {
		return
	}
	if best.other == nil || h.deepTime < best.deepTime || h.deepTime == best.deepTime && best.oneWay && !oneWay {
		*best = h
	}
}

// getAllowedOverlap returns the depth in q from which a character is not ejected.
// A rigid body's contacts are soft, and the solver separates them.
func getAllowedOverlap(q *body) float32 {
	const rigidOverlap = 2
	return float32(toBit[uint8](q.flags&isRigid != 0) * rigidOverlap)
}

func (m *mover) isWalking(b *body) bool {
	return b.flags&(wasOnFloor|walks) == wasOnFloor|walks && b.vel.dot(m.getUp(b)) <= minJumpSpeed
}

// classifyHit reports whether a hit, which leaves p at offset from q, is on a face
// rather than on its edge. For a walking body every floor is, and so is a ledge
// that it can step onto, whose top then replaces the hit's normal.
func (m *mover) classifyHit(p, q *body, offset vec3, h *hit) bool {
	up := m.getUp(p)
	if !m.isWalking(p) {
		_, faceToFace := m.probeFace(p, q, offset, h.normal)
		return faceToFace
	}
	if h.normal.dot(up) >= m.floorCos {
		return true
	}
	lift := m.sweep.tolerance // It may have sunk this far into a gentle slope.
	adjacent, faceToFace := m.probeFace(p, q, offset.addScaled(up, lift), h.normal)
	if upward := adjacent.normal.dot(up); upward >= m.floorCos {
		h.normal, h.depth = adjacent.normal, clampToPositive(float32(lift*upward)-adjacent.distance)
		return true
	}
	return faceToFace
}

// probeFace reports whether p, touching q along normal, meets it face to face. A
// face that is barely overlapped, like the side of the next tile or the tip of a
// ramp, gives way to an adjacent one when p is pressed into it.
func (m *mover) probeFace(p, q *body, offset, normal vec3) (adjacent separation, faceToFace bool) {
	depth := min(4*m.sweep.tolerance, 0.75*p.innerRadius)
	adjacent = m.measure(p, q, offset.addScaled(normal, -depth))
	cos := adjacent.normal.dot(normal)
	adjacent.distance += float32(depth * cos)
	return adjacent, cos > 0.99
}

// isAbove reports whether p is in a position to land on the one-way q.
func (m *mover) isAbove(p, q *body, offset vec3, gap separation) bool {
	minGap := -2 * m.sweep.tolerance
	if p.flags&dropsThrough != 0 || gap.distance < minGap {
		return false
	}
	if q.flags&isSharpBox == 0 {
		return true
	}
	// A round body that is part way through one box must not catch on the
	// vertex of the next.
	up, centers := m.getUp(p), offset.xy().Add(p.boundsOffset)
	switch {
	case abs(up.y) > 0.999:
		return float32(centers.Y*up.y)-p.half.Y-p.radius-q.half.Y >= minGap
	case abs(up.x) > 0.999:
		return float32(centers.X*up.x)-p.half.X-p.radius-q.half.X >= minGap
	}
	return true
}

// An edgeResolver corrects a hit on an internal edge: where pieces of one surface
// join, a body can hit a side or a vertex that the next piece hides. The true
// surface is a face that everything the body touches lies behind.
type edgeResolver struct {
	time    float32 // of the hit
	normals [5]vec3 // the hit's, then those of the faces that the body is level with
	gaps    [5]float32
	count   int
}

// resolveInternalEdge replaces the normal of the sweep's hit if it is hidden.
func (m *mover) resolveInternalEdge() {
	s, e := &m.sweep, &m.edges
	h, motion := s.hit, s.motion
	*e = edgeResolver{time: h.time, count: 1}
	e.normals[0] = h.normal
	if m.runSweep(findFaces, motion, s.duration); e.count > 1 {
		m.runSweep(findFaceGaps, motion, s.duration)
		for i := 1; i < e.count; i++ {
			// A round body meets a hidden vertex at a normal that is almost the face's.
			hidden := e.gaps[0] < -4*s.tolerance || e.normals[i].dot(h.normal) > 0.99
			if hidden && e.gaps[i] >= -2*s.tolerance {
				h.normal, h.depth = e.normals[i], -e.gaps[i]
				break
			}
		}
	}
	s.hit = h
}

// considerFaces measures the solid q, if p touches it at the time of the hit.
func (m *mover) considerFaces(p, q *body, offset, motion vec3) {
	s, e := &m.sweep, &m.edges
	offset = offset.addScaled(motion, e.time)
	if q.flags&isOneWay != 0 || p.is3D && q.is3D || m.measure(p, q, offset).distance > 4*s.tolerance {
		return
	}
	partQ, _ := m.getPartRange(q)
	m.loadShape(&m.shapeQ, q, partQ, q.angle)
	measureAlong := func(n vec3) float32 {
		support := float32(-maxMagnitude)
		for part, end := m.getPartRange(p); part < end; part++ {
			m.loadShape(&m.shapeP, p, part, p.angle)
			m.shapeP.placed.MoveTo(m.shapeP.offset)
			support = max(support, computeSupport(&m.shapeP.placed, n.xy().Neg()))
		}
		return offset.dot(n) - support - computeSupport(&m.shapeQ.placed, n.xy()) - p.radius - q.radius
	}
	if s.task == findFaceGaps {
		for i := 1; i < e.count; i++ {
			e.gaps[i] = min(e.gaps[i], measureAlong(e.normals[i]))
		}
		return
	}
	e.gaps[0] = min(e.gaps[0], measureAlong(e.normals[0]))
	shape := m.shapeQ.placed.Shape()
	for i := range shape.Len() {
		n := toVec3(shape.Normal(i), 0)
		known := n == e.normals[0] || slices.ContainsFunc(e.normals[1:e.count], func(other vec3) bool { return other.dot(n) > 0.9999 })
		if !known && e.count < len(e.normals) && n.dot(motion) < 0 && measureAlong(n) >= -2*s.tolerance {
			e.normals[e.count] = n
			e.count++
		}
	}
}
