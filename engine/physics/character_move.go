package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
)

// moveCharacters runs the mover on every character, and builds the broadphase for
// the stages after it. A character that moves a small fraction of its own size
// cannot pass through another like it, so only fast ones are swept against other
// characters, once the slow ones have moved.
func (pl *pipeline) moveCharacters() {
	m, bp := &pl.mover, &pl.broadphase
	if !pl.needsBroadphase() {
		return
	}
	if pl.census.characterCount >= minParallelBodies/8 {
		pl.space.workers.Park() // The character stages have no jobs for them.
	}
	m.indexObstacles()
	pl.characters.constrained = allocate[int32](pl, pl.census.characterCount)[:0]
	if pl.allocateBroadphase(); pl.fatalError != nil {
		return
	}
	fast := pl.characters.constrained
	const roleFlags = isSensor | isStatic | isRigid
	for id := range pl.bodies {
		b := &pl.bodies[id]
		if previous := &pl.bodies[max(id-1, 0)]; id > 0 && (b.flags^previous.flags)&roleFlags == 0 && b.getFilter() == previous.getFilter() {
			bp.classes[id] = bp.classes[id-1]
		} else {
			bp.classes[id] = pl.classifyBody(b)
		}
		if b.flags&isCharacter != 0 {
			if b.flags&(falls|inIsland) != 0 {
				pl.planCharacterMotion(int32(id))
			}
			if b.flags&isFast != 0 || m.hasMovingSolids && m.mayBeDriven(b) {
				b.flags |= isFast | isPending
				fast = append(fast, int32(id))
			} else if !m.moveUnobstructed(b) {
				m.moveAndSlide(b)
			}
		}
		if b.flags&isFast != 0 {
			bp.boxes[id] = b.getPathBounds(endGap / 2)
		} else {
			bp.boxes[id] = b.getBounds(endGap / 2)
		}
	}
	if pl.buildBroadphase() && len(fast) > 0 {
		pl.moveFastCharacters(fast)
		pl.resolveCrossings(fast)
	}
	if pl.census.anyFlags&followsParent != 0 && pl.fatalError == nil {
		pl.moveChildren()
	}
}

// needsBroadphase reports whether any pair can lack a rigid body, or have a sensor.
func (pl *pipeline) needsBroadphase() bool {
	return pl.census.characterCount > 0 || pl.census.hasKinematic || pl.census.anyFlags&isSensor != 0
}

// indexObstacles indexes the bodies that are not characters.
func (m *mover) indexObstacles() {
	m.obstacles, m.obstacleClassifier, m.hasMovingSolids = broad.Index{}, broad.Classifier{}, false
	if m.census.characterCount == 0 {
		return
	}
	boxes, classes := allocate[broad.Box](m.pipeline, len(m.obstacleIDs)), allocate[uint8](m.pipeline, len(m.obstacleIDs))
	if m.fatalError != nil {
		return
	}
	for i, id := range m.obstacleIDs {
		b := &m.bodies[id]
		boxes[i], classes[i] = b.getPathBounds(endGap), m.obstacleClassifier.Classify(roleStatic, b.getFilter())
		m.hasMovingSolids = m.hasMovingSolids || b.flags&isSensor == 0 && (b.motion != vec3{} || b.flags&rotates != 0)
	}
	m.buildIndex(&m.obstacles, boxes, classes, &m.obstacleClassifier)
}

// planCharacterMotion accounts for a character's floor, and for the rigid-body solver.
func (pl *pipeline) planCharacterMotion(id int32) {
	b := &pl.bodies[id]
	if b.flags&wasOnFloor != 0 {
		pl.updateCarry(b)
	}
	velocity := b.vel.add(b.carry)
	if b.flags&falls != 0 && (b.flags&wasOnCharacter != 0 || pl.cache.loads[b.slot].bearsWeight) {
		// What it rests on has yet to resist gravity. Were it to sink meanwhile, the
		// solver would have to lift whole piles in every step.
		up := pl.getUp(b)
		velocity = velocity.addScaled(up, min(max(-b.vel.dot(up), 0), pl.gravitySpeed*abs(pl.getSpec(b).GravityScale)))
	}
	if b.flags&inIsland != 0 {
		velocity = pl.rigid.transferToCharacter(id, velocity)
	}
	b.setMotion(velocity, pl.dt)
}

// mayBeDriven reports whether a moving solid may hit the slow body b hard enough
// to make it fast.
func (m *mover) mayBeDriven(b *body) (found bool) {
	m.queryObstacles(b, b.getPathBounds(endGap), func(q *body) {
		if q.flags&(isFixed|isSensor) == 0 && m.canCollide(b, q) {
			found = found || b.isHardPush(q.motion.sub(b.motion).length()+m.getRotationTravel(q))
		}
	})
	return found
}

// isHardPush reports whether being pushed that far in a step, and bouncing as far
// again, could take b through another body like it.
func (b *body) isHardPush(distance float32) bool { return 4*distance > b.innerRadius }

// moveFastCharacters moves the leaders of those going the same way first, so that
// the others find them where they really stop.
func (pl *pipeline) moveFastCharacters(fast []int32) {
	m, bp := &pl.mover, &pl.broadphase
	defer pl.space.scratch.Release(pl.space.scratch.Mark())
	keys := allocate[uint64](pl, 2*len(fast))
	if pl.fatalError != nil {
		return
	}
	// With many to query, it is faster to find the isolated ones together.
	knowsPairs := pl.space.terrain == nil && len(fast) > len(pl.bodies)/24
	if knowsPairs {
		bp.pairs = m.pairs[:0]
		bp.index.FindPairs(&bp.matrix, &pl.pairBatch, func(pairs []broad.Pair) {
			if len(pairs) <= cap(bp.pairs)-len(bp.pairs) {
				bp.pairs = append(bp.pairs, pairs...)
			} else {
				bp.pairs = nil
			}
			for _, pair := range pairs {
				pl.bodies[pair.A].flags |= isPaired
				pl.bodies[pair.B].flags |= isPaired
			}
		})
	}
	count := 0
	for _, id := range fast {
		if b := &pl.bodies[id]; !knowsPairs || b.flags&isPaired != 0 || !m.moveUnobstructed(b) {
			keys[count] = uint64(b.getOrderKey())<<32 | uint64(id)
			count++
		}
	}
	for _, key := range broad.Sort(keys[:count], keys[count:2*count], 32) {
		b := &pl.bodies[int32(key)]
		planned := b.motion
		if m.moveAndSlide(b); b.isMinorDeflection(planned) {
			b.flags &^= isDeflected
		}
		pl.checkProxyMoved(int32(key))
	}
}

// isMinorDeflection reports whether b's actual path needs no test for crossings: it
// is too short to pass another body's center, and so near the planned one, against
// which the others were swept, that none of them can have passed b's.
func (b *body) isMinorDeflection(planned vec3) bool {
	deviation, radiusSq := b.motion.sub(planned), b.innerRadius*b.innerRadius
	return b.flags&isDriven == 0 && 2*b.motion.dot(b.motion) < radiusSq && deviation.dot(deviation) <= radiusSq
}

func (pl *pipeline) checkProxyMoved(id int32) {
	if box := pl.broadphase.boxes[id]; box.Union(pl.bodies[id].getBounds(endGap/4)) != box {
		pl.markProxyMoved(id)
	}
}

// getOrderKey returns a number that decreases as b's start advances along the
// main axis of its motion.
func (b *body) getOrderKey() uint32 {
	position, motion := b.start.x, b.motion.x
	if abs(b.motion.y) > abs(motion) {
		position, motion = b.start.y, b.motion.y
	}
	if abs(b.motion.z) > abs(motion) {
		position, motion = b.start.z, b.motion.z
	}
	bits := math.Float32bits(position) ^ math.Float32bits(motion)&signBit
	if bits&signBit != 0 {
		return bits
	}
	return bits ^ (signBit - 1)
}

// A worklist is a queue of characters, each in it at most once.
type worklist struct {
	ring        []int32
	head, count int
}

func (w *worklist) push(b *body, id int32) {
	if b.flags&isQueued == 0 {
		b.flags |= isQueued
		w.ring[(w.head+w.count)%len(w.ring)] = id
		w.count++
	}
}

// pop leaves isQueued for the caller to clear.
func (w *worklist) pop() int32 {
	id := w.ring[w.head]
	w.head, w.count = (w.head+1)%len(w.ring), w.count-1
	return id
}

// maxCrossingVisits bounds how often, on average, resolveCrossings visits a character.
const maxCrossingVisits = 64

// resolveCrossings is the continuous collision between characters. Each was swept
// against the others' paths as then known, which a deflection changes. So each
// deflected path is tested again, and where two cross, one or both are corrected
// and tested in their turn. fast is overwritten.
func (pl *pipeline) resolveCrossings(fast []int32) {
	deflected := slices.DeleteFunc(fast, func(id int32) bool { return pl.bodies[id].flags&isDeflected == 0 })
	// Those at the back go first, so that a push runs along a row in one pass.
	slices.SortFunc(deflected, func(i, j int32) int {
		return cmp.Or(cmp.Compare(pl.bodies[j].getOrderKey(), pl.bodies[i].getOrderKey()), cmp.Compare(i, j))
	})
	queue := worklist{ring: fast[:cap(fast)]}
	for _, id := range deflected {
		queue.push(&pl.bodies[id], id)
	}
	for visitCount := 0; queue.count > 0; visitCount++ {
		id := queue.pop()
		p := &pl.bodies[id]
		if p.flags &^= isQueued; visitCount > maxCrossingVisits*len(queue.ring) || !pl.rebuildIfStale() {
			continue
		}
		area, strays := p.getPathBounds(0), pl.broadphase.strays
		pl.queryCharacters(p, area, func(other int32) { pl.resolveCrossing(id, other, &queue) })
		for _, other := range strays {
			if q := &pl.bodies[other]; area.Overlaps(q.getPathBounds(0)) && pl.canCollide(p, q) {
				pl.resolveCrossing(id, other, &queue)
			}
		}
	}
}

// resolveCrossing separates two characters if their paths cross. One that is driven
// pushes the other ahead. Otherwise each gives up part of its advance.
func (pl *pipeline) resolveCrossing(idP, idQ int32, queue *worklist) {
	p, q := &pl.bodies[idP], &pl.bodies[idQ]
	motionP, motionQ := p.pos.sub(p.start), q.pos.sub(q.start)
	found, allowed, ok := pl.findDeepImpact(p, q, p.start.sub(q.start), motionP.sub(motionQ))
	if !ok {
		return
	}
	normal, depth := found.normal, allowed+float32(found.closing*(1-found.time))
	advanceP, advanceQ := clampToPositive(-motionP.dot(normal)), clampToPositive(motionQ.dot(normal))
	drivesP := advanceP > 0 && (p.flags&isDriven != 0 || p.dominance > q.dominance)
	drivesQ := advanceQ > 0 && (q.flags&isDriven != 0 || q.dominance > p.dominance)
	fractionP := advanceP / (advanceP + advanceQ)
	switch offset := p.pos.sub(q.pos); {
	case drivesP && drivesQ, !(advanceP+advanceQ > 0):
		return
	case drivesP:
		fractionP, q.flags = 0, q.flags|isDriven
	case drivesQ:
		fractionP, p.flags = 1, p.flags|isDriven
	case depth < 2*allowed+tolerance, offset.dot(normal) > 0 && pl.measure(p, q, offset).distance > -allowed:
		return // A graze, or the chord of a path that went around.
	}
	pl.reportContact(p, q, tileID{}, normal, found.time, mayBegin|mayContinue)
	if drivesP || drivesQ {
		resolveCollision(p, q, normal, fractionP)
	} else {
		resolveCollision(p, q, normal, pl.prepareCollision(p, q, normal))
	}
	correct := func(b *body, id int32, distance float32) {
		if distance == 0 {
			return
		}
		b.flags = b.flags&^isClear | isFast
		if moved := pl.mover.pushBody(b, normal.scale(distance)); moved.dot(moved) > tolerance*tolerance {
			queue.push(b, id)
		}
		b.motion = b.pos.sub(b.start)
		pl.checkProxyMoved(id)
	}
	correct(p, idP, float32(depth*fractionP))
	correct(q, idQ, float32(depth*(fractionP-1)))
}
