package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	// secondPointGap is how far beyond the nearest point a manifold keeps a second
	// one, in pixels, so that a tilted box lands flat without penetrating.
	secondPointGap = 4
	// A manifold with one point has a second at this separation and arm offset,
	// which never takes a load.
	unusedSeparation = 1e30
	unusedArmOffset  = 1e4
)

// A sweptManifold is the manifold of two shapes at their time of impact, in the
// frame of A's center of mass. Its distances are those at the start of the step.
type sweptManifold struct {
	planar.Manifold
	advance geom.Vec2 // how far B had moved relative to A
}

func (m *sweptManifold) getMinDistance() float32 {
	return min(m.Points[0].Distance, m.Points[m.Count-1].Distance)
}

// collide reports whether a and b may touch as b moves by motion, or as rotation
// closes a gap of rotationTravel. It leaves b at the time of impact. A manifold
// from the starting pose would be a plane that deflects a fast body that misses.
func (m *sweptManifold) collide(a, b *planar.Body, motion geom.Vec2, rotationTravel float32) bool {
	margin, travel := speculativeGap+rotationTravel, motion.Len()
	m.advance = geom.Vec2{}
	m.Set(a, b, margin+travel+secondPointGap)
	if m.Count == 0 || m.Err() != nil || m.getMinDistance() > margin+clampToPositive(-motion.Dot(m.Normal)) {
		return false
	}
	if travel <= speculativeGap || m.getMinDistance() <= 0 {
		return true
	}
	if rotationTravel > tolerance && motion.Dot(m.Normal) >= 0 {
		return true // Only rotation closes the gap, which a later pose would overstate.
	}
	m.advance = motion
	if hit, ok := planar.ShapeCast(b, motion, a); ok {
		m.advance = motion.Scale(hit.Fraction)
	}
	b.MoveTo(b.Pos().Add(m.advance))
	if m.Set(a, b, margin+travel+secondPointGap); m.Count == 0 || m.Err() != nil || m.getMinDistance() > margin {
		return false
	}
	approach := clampToPositive(-m.advance.Dot(m.Normal))
	m.Points[0].Distance += approach
	m.Points[1].Distance += approach
	return true
}

// fillManifold sets the rows of m that the box kernel would.
func fillManifold(m *kernel.Manifold, swept *sweptManifold, a, b *kernel.Shape) {
	normal, centerB := swept.Normal, b.Center.Sub(a.Center).Add(swept.advance)
	first, last := &swept.Points[0], &swept.Points[swept.Count-1]
	m.Normal, m.Friction, m.Restitution = normal, max(a.Friction, b.Friction), max(a.Restitution, b.Restitution)
	m.Arms, m.Separations = [2]float32{first.Pos.Cross(normal), last.Pos.Cross(normal)}, [2]float32{first.Distance, last.Distance}
	if m.TangentArm = first.Pos.Dot(normal); swept.Count == 1 {
		m.Arms[1], m.Separations[1] = m.Arms[0]+unusedArmOffset, unusedSeparation
	} else if last.Distance < first.Distance {
		m.TangentArm = last.Pos.Dot(normal)
	}
	m.ArmOffset, m.TangentArmOffset = centerB.Cross(normal), centerB.Dot(normal)
	m.RestitutionThreshold = max(a.RestitutionThreshold, b.RestitutionThreshold)
	m.InverseMassA, m.InverseInertiaA, m.InverseMassB, m.InverseInertiaB = a.InverseMass, a.InverseInertia, b.InverseMass, b.InverseInertia
}

// placeAtStart returns a part of b as the step began, relative to origin.
func (r *rigidStage) placeAtStart(b *body, part int, origin geom.Vec2) planar.Body {
	return r.space.shapes.placePart(&r.getSpec(b).Collider, part, b.start.xy().Sub(origin), b.getAngleAt(0))
}

// collideConvex computes the manifold of two rigid bodies that are not both boxes,
// and reports whether they may touch.
func (r *rigidStage) collideConvex(m *kernel.Manifold, pair broad.Pair) bool {
	a, b := &r.shapes[pair.A], &r.shapes[pair.B]
	motion := b.Velocity.Sub(a.Velocity).Scale(r.dt)
	var swept sweptManifold
	if offset := b.Center.Sub(a.Center); r.forms[pair.A]&r.forms[pair.B] == formCircle && motion.LenSq() <= speculativeGap*speculativeGap && offset != (geom.Vec2{}) {
		length := offset.Len()
		distance := length - a.Half.X - b.Half.X
		if !(distance <= 2*speculativeGap && length > 0) {
			return false
		}
		swept.Normal, swept.Count = offset.Scale(1/length), 1
		swept.Points[0] = planar.ManifoldPoint{Pos: swept.Normal.Scale(a.Half.X + float32(distance/2)), Distance: distance}
	} else {
		placedA, placedB := r.placeAtStart(&r.bodies[pair.A], 0, a.Center), r.placeAtStart(&r.bodies[pair.B], 0, a.Center)
		if !swept.collide(&placedA, &placedB, motion, r.predictRotationTravel(pair.A)+r.predictRotationTravel(pair.B)) {
			return false
		}
	}
	fillManifold(m, &swept, a, b)
	return true
}

// collidePairs computes the manifolds of a group's pairs, eight at a time for boxes.
// It keeps those that may touch, and shrinks the group's range to fit them.
func (s *groupSolver) collidePairs() {
	r, g := s.stage, s.group
	g.manifolds.end = g.manifolds.start + int32(g.sources.getLength())
	laneCount := 0
	for _, pair := range sliceRange(r.sortedPairs, g.pairs) {
		if r.forms[pair.A]&r.forms[pair.B] != formBox {
			if m := &r.manifolds[g.manifolds.end]; r.collideConvex(m, pair) {
				m.BodyA, m.BodyB = pair.A, pair.B
				s.activateManifolds(1)
			}
			continue
		}
		batch, lane := &s.boxBatches[laneCount/kernel.LaneCount], laneCount%kernel.LaneCount
		batch.ShapeA[lane], batch.ShapeB[lane] = pair.A, pair.B
		if laneCount++; laneCount == len(s.boxBatches)*kernel.LaneCount {
			s.collideBoxes(laneCount)
			laneCount = 0
		}
	}
	if laneCount > 0 {
		s.collideBoxes(laneCount)
	}
}

func (s *groupSolver) collideBoxes(laneCount int) {
	r, batches := s.stage, s.boxBatches[:(laneCount+kernel.LaneCount-1)/kernel.LaneCount]
	for i := range uint(laneCount) {
		batches[i/kernel.LaneCount].Manifold[i%kernel.LaneCount] = int32(i)
	}
	// The unused lanes repeat the first of their batch.
	for last, lane := &batches[len(batches)-1], (laneCount-1)%kernel.LaneCount+1; lane < kernel.LaneCount; lane++ {
		last.ShapeA[lane], last.ShapeB[lane], last.Manifold[lane] = last.ShapeA[0], last.ShapeB[0], last.Manifold[0]
	}
	manifolds := r.manifolds[s.group.manifolds.end:][:laneCount]
	r.mode.CollideBoxes(batches, &r.uniforms, kernel.ViewShapes(r.shapes), kernel.ViewManifolds(manifolds))
	// Whether a pair touches is hard to predict, so the compaction has no branch.
	count := 0
	for i := range uint(laneCount) {
		batch, lane, m := &batches[i/kernel.LaneCount], i%kernel.LaneCount, &manifolds[count]
		m.Geometry, m.BodyA, m.BodyB = manifolds[i].Geometry, batch.ShapeA[lane], batch.ShapeB[lane]
		count += int(toBit[uint8](batch.MinSeparation[lane] < speculativeGap))
	}
	s.activateManifolds(count)
}

// activateManifolds adds the next count manifolds to the group, with their records,
// loads and colors.
func (s *groupSolver) activateManifolds(count int) {
	r := s.stage
	manifolds := r.manifolds[s.group.manifolds.end:][:count]
	s.group.manifolds.end += int32(count)
	// The lookups miss the cache. Loops without branches let those misses overlap.
	slots, isGuessCorrect := s.pairSlots[:count], s.isGuessCorrect[:count]
	for i := range manifolds {
		m := &manifolds[i]
		low, high := r.bodies[m.BodyA].slot, r.bodies[m.BodyB].slot
		slots[i][0], slots[i][1], m.Record = low, high, r.cache.guessPairRecord(low, high)
	}
	for i := range manifolds {
		isGuessCorrect[i] = r.cache.isPairRecord(max(manifolds[i].Record, 1), slots[i][0], slots[i][1])
	}
	for i := range manifolds {
		m := &manifolds[i]
		if !isGuessCorrect[i] && m.Record != 0 {
			m.Record = r.cache.findPairRecord(slots[i][0], slots[i][1])
		}
		r.loadRecord(m, m.Record)
		m.Color = s.coloring.AssignColor(r.rows[m.BodyA], r.rows[m.BodyB])
	}
}

// loadRecord warm-starts m from a record, or from nothing if that is 0.
func (r *rigidStage) loadRecord(m *kernel.Manifold, record int32) {
	m.Record, m.Reported, m.Load, m.LoadMoment, m.FrictionLoad = record, false, 0, 0, 0
	if record > 0 {
		c := &r.cache.records[record-1]
		if m.Reported = !c.Unreported; c.Load > 0 && c.Load+abs(c.LoadMoment)+abs(c.FrictionLoad) < unusedSeparation {
			m.Load, m.LoadMoment, m.FrictionLoad = c.Load, c.LoadMoment, c.FrictionLoad
		}
	}
}

// guessPairRecord returns the first entry that findPairRecord would test.
func (c *contactCache) guessPairRecord(lowSlot, highSlot uint32) int32 {
	index, _ := getProbe(lowSlot, highSlot, 0)
	return c.table[index&uint32(len(c.table)-1)]
}

// isPairRecord reports, without a branch, whether a record is that of two bodies in
// slot order. After a false result, findPairRecord has the answer.
func (c *contactCache) isPairRecord(record int32, lowSlot, highSlot uint32) bool {
	stored := &c.records[record-1]
	return (stored.A.Slot^lowSlot)|(stored.B.Slot^highSlot)|stored.Part|(^stored.B.Generation&1) == 0
}
