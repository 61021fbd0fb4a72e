package physics

import (
	"math"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/terrain"
)

// clearance is how far, in pixels, beyond its path a sweep looks for solids. A
// body that found none can later be pushed that far without another sweep.
const clearance = 3

// A mover is the stage that moves characters. It sweeps one at a time against the
// terrain and the obstacles, which are all the other kinds of body.
type mover struct {
	*pipeline
	visitSolid func(*terrain.Solid) // considerSolid, bound once
	pairs      [4096]broad.Pair     // the memory of broadphase.pairs

	obstacles          broad.Index // each with its whole path
	obstacleClassifier broad.Classifier
	hasMovingSolids    bool

	sweep sweep
	edges edgeResolver
}

// A sweep is one body's query along a straight path. The result is accumulated an
// obstacle at a time, so no list of them has to be sized.
type sweep struct {
	task   sweepTask
	body   *body
	id     int32 // its index in bodies, for findAnchors
	motion vec3
	// remaining is the fraction of the step that is left, and duration the fraction
	// that the motion takes. Obstacles move during it.
	remaining, duration float32
	tolerance           float32
	ignored             *body
	fixedOnly           bool

	hit hit
	// edgeHit is the first hit on the very edge of a face. It yields to any other
	// that starts before it is deep, since sliding along that usually avoids it.
	edgeHit      hit
	solidCount   int        // along the path
	hasIrregular bool       // one of them, or the body, is not axis-aligned
	deepest      separation // the worst overlap with a solid at the start
	nearSolid    bool
	nearMoving   bool      // a solid that moves
	nearSensor   bool      // that needs a sweep of its own
	overlapTop   float32   // the highest elevation of what the body overlaps
	overlapArea  broad.Box // and the bounds of that
}

type sweepTask uint8

const (
	findBlocker  sweepTask = iota // what stops the body
	findSensors                   // what it passes through
	findOverlaps                  // what it is in
	findTouching                  // what to report
	findFaces                     // the two passes of an edgeResolver
	findFaceGaps
	findAnchors // what resists the pushes of other characters
)

// A hit is what stops a sweep.
type hit struct {
	other    *body   // nil if nothing does
	time     float32 // the fraction of the motion that is free
	deepTime float32 // the fraction before it is a tolerance deep, by which hits rank
	depth    float32 // how deep the body already is
	normal   vec3
	spin     vec3 // what other's rotation adds to its surface's motion over a whole step
	tile     tileID
	oneWay   bool
}

// getSurfaceMotion returns how far the surface that was hit moves in a whole step.
func (h *hit) getSurfaceMotion() vec3 { return h.other.motion.add(h.spin) }

func (m *mover) initialize(pl *pipeline) { m.pipeline, m.visitSolid = pl, m.considerSolid }

// beginSweep prepares to sweep b, with the given fraction of the step remaining.
func (m *mover) beginSweep(b *body, remaining float32) *sweep {
	s := &m.sweep
	s.body, s.remaining, s.ignored, s.fixedOnly, s.nearSolid = b, remaining, nil, false, false
	s.tolerance = min(getTolerance(b.pos), b.innerRadius/2)
	return s
}

// runSweep performs a task along a motion, against the terrain and the obstacles.
func (m *mover) runSweep(task sweepTask, motion vec3, duration float32) {
	s := &m.sweep
	s.task, s.motion, s.duration = task, motion, duration
	s.hit.other, s.hit.deepTime, s.edgeHit.other = nil, math.MaxFloat32, nil
	margin := endGap + s.tolerance
	switch task {
	case findBlocker:
		s.deepest.distance, s.nearSensor, s.nearMoving = 0, false, false
		s.solidCount, s.hasIrregular = 0, false
		margin += clearance
	case findAnchors:
		margin += clearance
	case findFaces, findFaceGaps:
		s.hit.deepTime = m.edges.time
	}
	box := s.body.getBounds(margin)
	m.queryObstacles(s.body, box.Swept(motion.xy()), m.considerBody)
	m.sweepTerrain(box)
	if s.edgeHit.other != nil && (s.hit.other == nil || s.edgeHit.deepTime < s.hit.time) {
		s.hit = s.edgeHit
	}
}

func (m *mover) queryObstacles(b *body, area broad.Box, visit func(*body)) {
	m.obstacles.Query(area, m.obstacleClassifier.Select(allRoles, b.getFilter()), func(i int32) { visit(&m.bodies[m.obstacleIDs[i]]) })
}

func (m *mover) sweepTerrain(from broad.Box) {
	if t, s := m.space.terrain, &m.sweep; t != nil {
		visitSolidsAlong(t, from, s.motion.xy(), s.body.mask, m.visitSolid, &s.hit.deepTime)
	}
}

func (m *mover) reportTerrainContacts(b *body) {
	s := m.beginSweep(b, 0)
	s.task, s.motion, s.hit.deepTime = findTouching, vec3{}, 1
	box := b.getBounds(endGap)
	if b.flags&(isFast|isCharacter|rotates) == isFast {
		s.motion = b.motion.neg()
	} else if b.flags&rotates != 0 {
		box = b.getPathBounds(endGap)
	}
	m.sweepTerrain(box)
}

// loadTile makes pipeline.tile stand for solid.
func (pl *pipeline) loadTile(solid *terrain.Solid) *body {
	t := &pl.tile
	t.layers = solid.Layers
	t.flags = isStatic | isFixed | flagIf(solid.Full, isSharpBox) | flagIf(solid.Sensor, isSensor) | flagIf(solid.OneWay && !solid.Sensor, isOneWay)
	t.axisAligned, t.half = solid.Full, solid.Bounds.Size().Scale(0.5)
	t.pos = toVec3(solid.Bounds.Min().Add(t.half), 0)
	if t.boundsOffset.X, t.boundsOffset.Y = 0, 0; !solid.Full {
		t.pos, t.boundsOffset = toVec3(solid.Pos, 0), t.pos.xy().Sub(solid.Pos)
	}
	t.start = t.pos
	pl.solid, pl.shapeQ.body = solid, nil
	return t
}

func (m *mover) considerSolid(solid *terrain.Solid) { m.considerBody(m.loadTile(solid)) }

// considerBody applies the sweep's task to q, or to each of its parts.
func (m *mover) considerBody(q *body) {
	s := &m.sweep
	if !m.canCollide(s.body, q) || q == s.ignored || s.fixedOnly && q.flags&isFixed == 0 {
		return
	}
	if !q.isCompound || q.flags&(isSensor|isCharacter) != 0 {
		m.considerConvex(s.body, q)
		return
	}
	_, partCount := m.getPartRange(q)
	for part := range partCount {
		q.selectedPart = int16(part)
		m.considerConvex(s.body, q)
	}
	q.selectedPart = allParts
}

func (m *mover) considerConvex(p, q *body) {
	s := &m.sweep
	offset, motion := p.pos.sub(q.getPosAt(1-s.remaining)), s.motion.addScaled(q.motion, -s.duration)
	switch sensor := q.flags&isSensor != 0; {
	case s.task == findTouching:
		m.reportTouch(p, q)
		return
	case s.task == findSensors:
		if sensor && q.flags&followsParent == 0 && givesEvents(p, q) {
			m.reportPass(p, q, offset, motion, 1-s.remaining, s.duration)
		}
		return
	case sensor:
		s.nearSensor = s.nearSensor || (p.flags|q.flags)&isFast != 0
		return
	}
	var spin vec3
	if q.flags&rotates != 0 && s.remaining > 0 {
		spin = m.computeSpin(p, q, offset)
		offset, motion = offset.add(spin), motion.sub(spin)
		spin = spin.scale(1 / s.remaining)
	}
	switch {
	case s.task == findOverlaps:
		m.considerOverlap(p, q, offset)
	case s.task == findFaces, s.task == findFaceGaps:
		m.considerFaces(p, q, offset, motion)
	case s.task == findAnchors:
		m.considerAnchor(p, q, offset)
	case q.flags&isCharacter != 0:
		found, allowed, ok := m.findDeepImpact(p, q, offset, motion)
		if ok && p.dominance > q.dominance && !m.isSupporting(q, found.normal) {
			p.flags |= isDeflected // resolveCrossings pushes q ahead.
		} else if ok {
			s.keepEarlier(hit{other: q, time: max(found.time-allowed/found.closing, 0), normal: found.normal})
		}
	default:
		s.nearSolid, s.nearMoving = true, s.nearMoving || q.flags&isFixed == 0
		if !areBoundsDisjoint(p, q, offset, motion) {
			m.considerBlocker(p, q, offset, motion, spin)
		}
	}
}

// computeSpin returns how far the rest of q's rotation carries p, which is at
// offset from it. q's proxy has its final angle, so adding that to the start of
// p's path makes the sweep of a rotating obstacle a linear one.
func (m *mover) computeSpin(p, q *body, offset vec3) vec3 {
	angle := float32(q.rotation * m.sweep.remaining)
	spin := toVec3(offset.xy().Rotate(angle).Sub(offset.xy()), 0)
	// p does not rotate with q, so its vertices would start inside.
	if maxDepth := float32(p.getCoreRadius() * abs(angle)); maxDepth > 0 {
		gap := m.measure(p, q, offset.add(spin))
		spin = spin.addScaled(gap.normal, min(clampToPositive(-gap.distance), maxDepth))
	}
	return spin
}

// findDeepImpact returns when p penetrates the character q by more than the
// allowed depth, which is left to the solver.
func (pl *pipeline) findDeepImpact(p, q *body, offset, motion vec3) (found impact, allowed float32, ok bool) {
	allowed = min(float32(min(p.innerRadius, q.innerRadius)/2), 1)
	if motion.dot(motion) <= allowed*allowed || areBoundsDisjoint(p, q, offset, motion) {
		return found, allowed, false
	}
	gap := pl.measure(p, q, offset)
	found, ok = pl.findImpact(p, q, offset, motion, gap, allowed-min(gap.distance, 0))
	return found, allowed, ok
}

// considerGround stops a 3D body at elevation 0.
func (m *mover) considerGround(p *body) {
	if gap, closing := p.pos.z-p.halfHeight, -m.sweep.motion.z; closing > 0 && gap <= closing {
		m.sweep.keepEarlier(hit{other: &m.ground, time: max(gap, 0) / closing, normal: vec3{z: 1}})
	}
}

// keepEarlier makes h the hit if it comes before the one that the solids gave.
func (s *sweep) keepEarlier(h hit) {
	if s.hit.other == nil || h.time < s.hit.time {
		s.hit = h
	}
}
