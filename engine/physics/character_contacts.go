package physics

import (
	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A characterSolver holds the contact constraints between characters.
type characterSolver struct {
	contacts    []contactConstraint // the last block of the arena, so that it grows in place
	constrained []int32             // the bodies that have constraints; its memory also serves as each stage's worklist
	anyCrowded  bool
	anyWeighted bool // some constraint is under gravity
}

// A contactConstraint keeps two characters apart. One whose B is its A is an
// anchor, which keeps that character out of a fixed solid.
type contactConstraint struct {
	broad.Pair
	separation
	fractionA float32 // of each correction; B makes the rest
	// impulse is how much the constraint has changed the speed at which they close.
	impulse      float32
	initialGap   float32 // in a crowd: the distance before the move, if positive
	record       int32
	nextA, nextB int32 // 1 + the index of each body's next constraint
	inCrowd      bool
	hasWeight    bool // gravity acts on one of its bodies
	shockCount   uint8
	color        uint8
}

// getSlotOffset returns a tiny offset that differs from slot to slot, so that
// bodies spawned on one point separate in all directions.
func getSlotOffset(slot uint32) vec3 {
	const goldenAngle = 2.3999632
	return toVec3(geom.Polar(1e-4, goldenAngle*float32(slot%4096)), 0)
}

// breakCoincidence returns a tiny offset for p and q, which are on one point: back
// the way they came, if they began the step apart.
func breakCoincidence(p, q *body) vec3 {
	if initial := p.start.sub(q.start); initial.dot(initial) > tolerance*tolerance {
		return initial.scale(1e-4 / initial.length())
	}
	return getSlotOffset(p.slot).sub(getSlotOffset(q.slot))
}

// collideCharacters computes the manifold of two characters, and if they touch,
// reports them and adds their constraint.
func (pl *pipeline) collideCharacters(p, q *body, pair broad.Pair) {
	offset := p.pos.sub(q.pos)
	if offset.x == 0 && offset.y == 0 && offset.z == 0 {
		offset = breakCoincidence(p, q)
	}
	gap := pl.measure(p, q, offset)
	if gap.distance > endGap {
		return
	}
	touching := gap.distance <= beginGap
	eitherOnFloor := (p.flags|q.flags)&wasOnFloor != 0
	if x, y, sharp := measureAxisGaps(p, q, p.start.sub(q.start)); sharp && min(abs(x), abs(y)) < beginGap {
		// The sides that were level still meet, even where that is not the shortest
		// way out, as when a box walks from one crate onto the next.
		stacked := abs(y) <= abs(x) || abs(y) < tolerance && eitherOnFloor
		x, y, _ = measureAxisGaps(p, q, offset)
		if stacked {
			gap, touching = separation{y, vec3{y: copySign(1, offset.y)}}, touching && x < -tolerance
		} else {
			gap, touching = separation{x, vec3{x: copySign(1, offset.x)}}, touching && y < -tolerance
		}
	} else if eitherOnFloor && (p.flags^q.flags)&isSharpBox != 0 && p.axisAligned && q.axisAligned {
		// A round body that is level with a box's top passes over its vertex.
		if x, y, _ := measureAxisGaps(p, q, offset); x > 0 && y-p.radius-q.radius > -beginGap {
			touching = false
		}
	}
	record := pl.cache.findPairRecord(min(p.slot, q.slot), max(p.slot, q.slot))
	switch {
	case !givesEvents(p, q):
	case record != 0 && !pl.cache.summaries[record-1].unreported:
		pl.cache.states[record-1] |= stillTouching
	case touching:
		pl.reportContact(p, q, tileID{}, gap.normal, 1, mayBegin|mayContinue)
	}
	if touching || pl.formsCrowd(p, q) {
		pl.addConstrained(p, pair.A)
		pl.addConstrained(q, pair.B)
		pl.addContact(p, q, pair, gap, record)
	}
}

// formsCrowd reports whether the contact of p and q is in a crowd.
func (pl *pipeline) formsCrowd(p, q *body) bool {
	return (p.flags|q.flags)&(falls|isFast) == 0 && int(pl.cache.loads[p.slot].count)+int(pl.cache.loads[q.slot].count) >= minCrowdLoads
}

// addConstrained adds b, once, to the bodies that the solver moves.
func (pl *pipeline) addConstrained(b *body, id int32) {
	// Which bodies are new is hard to predict, so this does not branch on it.
	c := &pl.characters
	if count := len(c.constrained); count < cap(c.constrained) {
		extended := c.constrained[:count+1]
		extended[count] = id
		c.constrained = extended[:count+int(toBit[uint8](b.flags&isConstrained == 0))]
	}
	b.flags |= isConstrained
}

// addContact adds the constraint between p and q.
func (pl *pipeline) addContact(p, q *body, pair broad.Pair, gap separation, record int32) {
	fractionP := pl.prepareCollision(p, q, gap.normal)
	c := pl.appendConstraint()
	if c == nil {
		// There is no capacity to solve it with the rest, so it is solved alone.
		resolveCollision(p, q, gap.normal, fractionP)
		applyRelative(&p.push, &q.push, gap.normal, clampToPositive(-gap.distance), fractionP)
		return
	}
	// Assigning a composite literal would build it on the stack and copy it.
	c.Pair, c.separation, c.fractionA, c.record, c.nextA, c.nextB = pair, gap, fractionP, record, p.firstContact, q.firstContact
	c.impulse, c.initialGap, c.inCrowd, c.hasWeight, c.shockCount = 0, 0, false, false, 0
	p.firstContact = int32(len(pl.characters.contacts))
	q.firstContact = p.firstContact
	if record != 0 {
		pl.cache.states[record-1] |= retained
	}
	if (p.flags|q.flags)&falls != 0 {
		c.hasWeight, pl.characters.anyWeighted, c.impulse = true, true, pl.cache.getLoad(record)
	} else if pl.formsCrowd(p, q) {
		c.inCrowd, pl.characters.anyCrowded, c.impulse = true, true, pl.cache.getLoad(record)
		c.initialGap = clampToPositive(gap.distance - p.motion.sub(q.motion).dot(gap.normal))
	}
}

// prepareCollision records in their contact flags that p and q touch along a
// normal out of q, and returns the fraction of a correction that p makes.
func (pl *pipeline) prepareCollision(p, q *body, normal vec3) float32 {
	weighted, closing := (p.flags|q.flags)&falls != 0, q.vel.sub(p.vel).dot(normal)
	if closing > 0 || weighted && closing > -p.restitutionThreshold/4 && abs(normal.dot(pl.getUp(p))) >= pl.floorCos {
		pl.addContactFlags(p, q, normal)
		pl.addContactFlags(q, p, normal.neg())
	}
	if weighted && (closing > max(p.restitutionThreshold, q.restitutionThreshold) || p.dominance != q.dominance) {
		// What lands on a standing body does not drive it into the floor.
		if pl.isSupporting(q, normal) {
			return 1
		} else if pl.isSupporting(p, normal.neg()) {
			return 0
		}
	}
	if p.dominance != q.dominance {
		return float32(toBit[uint8](p.dominance < q.dominance))
	}
	return p.inverseMass / (p.inverseMass + q.inverseMass)
}

// isSupporting reports whether b is standing, and normal points straight up out of it.
func (pl *pipeline) isSupporting(b *body, normal vec3) bool {
	up := pl.getUp(b)
	return b.flags&wasOnFloor != 0 && abs(b.vel.dot(up)) < b.restitutionThreshold && normal.dot(up) > 0.99
}

// appendConstraint returns a new constraint, or nil if engine.contacts is reached.
func (pl *pipeline) appendConstraint() *contactConstraint {
	c := &pl.characters
	count := len(c.contacts)
	if count == cap(c.contacts) && !pl.growConstraints() {
		return nil
	}
	c.contacts = c.contacts[:count+1]
	return &c.contacts[count]
}

func (pl *pipeline) growConstraints() bool {
	const increment = 256
	count, capacity := len(pl.characters.contacts), len(pl.cache.records)
	if pl.fatalError != nil {
		return false
	}
	if count >= capacity {
		pl.refuseContact()
		return false
	}
	size := min(count+max(increment, count/8), capacity)
	grown, err := arena.Grow(pl.space.scratch, pl.characters.contacts, size)
	if pl.fatalError = err; err == nil {
		pl.characters.contacts = grown[:count:size]
	}
	return err == nil
}

// addAnchors constrains each constrained character by the floors and walls that
// it touches.
func (pl *pipeline) addAnchors() {
	for _, id := range pl.characters.constrained {
		b := &pl.bodies[id]
		if b.flags&isClear != 0 {
			continue
		}
		pl.mover.beginSweep(b, 0).id = id
		if b.contactFlags&(onFloor|indirectFloor) == onFloor && b.flags&walks != 0 {
			pl.mover.addAnchor(separation{normal: pl.getUp(b)}) // It stands as if the floor were level.
		}
		pl.mover.runSweep(findAnchors, vec3{}, 0)
	}
}

func (pl *pipeline) isInCrowd(id int32) (found bool) {
	for next := pl.bodies[id].firstContact; next != 0 && !found; {
		c := &pl.characters.contacts[next-1]
		_, _, next = c.getNeighbor(id)
		found = c.inCrowd
	}
	return found
}

// considerAnchor anchors p to the solid q if they touch face to face.
func (m *mover) considerAnchor(p, q *body, offset vec3) {
	if q.flags&(isFixed|isOneWay) != isFixed {
		return
	}
	gap := m.measure(p, q, offset)
	isFloor := p.flags&walks != 0 && gap.normal.dot(m.getUp(p)) >= m.floorCos
	if gap.distance > beginGap && !(gap.distance <= clearance && m.isInCrowd(m.sweep.id)) || isFloor {
		return
	}
	if _, faceToFace := m.probeFace(p, q, offset.addScaled(gap.normal, -gap.distance), gap.normal); faceToFace {
		m.addAnchor(gap)
	}
}

func (m *mover) addAnchor(gap separation) {
	pair, contacts := broad.Pair{A: m.sweep.id, B: m.sweep.id}, m.characters.contacts
	if count := len(contacts); count > 0 && contacts[count-1].Pair == pair && contacts[count-1].normal == gap.normal {
		return // The next tile of the same wall.
	}
	if c := m.appendConstraint(); c != nil {
		*c = contactConstraint{Pair: pair, separation: gap, fractionA: 1}
		if m.isInCrowd(pair.A) {
			c.inCrowd, c.initialGap = true, clampToPositive(gap.distance)
		}
		if gap.distance <= beginGap {
			m.sweep.body.blocked |= getDirections(gap.normal)
		}
	}
}
