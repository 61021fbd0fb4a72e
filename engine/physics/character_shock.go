package physics

import "github.com/akgl-go/akgl/engine/physics/internal/broad"

// maxShocks is how often one constraint may propagate a push in a step.
const maxShocks = 2

// propagateShock moves the characters by the pushes that the solver gave them.
// Those alone would let a tall stack sink, or a heavy body squeeze a light one
// against a wall. So then, working outward from the solids, each body that cannot
// yield pushes its neighbors the whole way.
func (pl *pipeline) propagateShock() {
	constrained := pl.characters.constrained
	queue := worklist{ring: constrained[:cap(constrained)]}
	for _, id := range constrained {
		// From here on, push is how far the body has really moved.
		b := &pl.bodies[id]
		if square := b.push.dot(b.push); b.flags&isClear != 0 && square <= clearance*clearance {
			b.pos = b.pos.add(b.push)
		} else if square != 0 {
			b.push = pl.mover.pushBody(b, b.push)
		}
		if b.blocked != 0 {
			queue.push(b, id)
		}
	}
	for queue.count > 0 {
		id := queue.pop()
		b := &pl.bodies[id]
		if 4*b.push.dot(b.push) > b.innerRadius*b.innerRadius {
			pl.addLateContacts(id)
		}
		for next := b.firstContact; next != 0; {
			c := &pl.characters.contacts[next-1]
			other, normal, following := c.getNeighbor(id)
			next = following
			if pl.pushNeighbor(c, b, &pl.bodies[other], normal) {
				queue.push(&pl.bodies[other], other)
			}
		}
		b.flags &^= isQueued
	}
}

// addLateContacts constrains a body that has been pushed by those that it now
// overlaps, so that a push goes through a falling column in one step.
func (pl *pipeline) addLateContacts(id int32) {
	b := &pl.bodies[id]
	pl.queryCharacters(b, b.getBounds(0), func(other int32) {
		q := &pl.bodies[other]
		if pl.areConstrained(id, other) {
			return
		}
		if gap := pl.measure(b, q, b.pos.sub(q.pos)); gap.distance < -endGap && !gap.normal.isOblique() {
			record, _ := pl.reportContact(b, q, tileID{}, gap.normal, 1, mayBegin|mayContinue)
			gap.distance -= b.push.sub(q.push).dot(gap.normal) // As it was before the pushes.
			pl.addContact(b, q, broad.Pair{A: id, B: other}, gap, record)
		}
	})
}

func (pl *pipeline) areConstrained(id, other int32) bool {
	for next := pl.bodies[other].firstContact; next != 0; {
		var neighbor int32
		if neighbor, _, next = pl.characters.contacts[next-1].getNeighbor(other); neighbor == id {
			return true
		}
	}
	return false
}

// getNeighbor returns the body at the other end of c from id, the direction to
// it, and id's next constraint.
func (c *contactConstraint) getNeighbor(id int32) (other int32, normal vec3, next int32) {
	if c.A == id {
		return c.B, c.normal.neg(), c.nextA
	}
	return c.A, c.normal, c.nextB
}

// pushNeighbor moves other clear of b along normal, if b is blocked that way. It
// reports whether other is now blocked in its turn.
func (pl *pipeline) pushNeighbor(c *contactConstraint, b, other *body, normal vec3) bool {
	blocked := getDirections(normal) & b.blocked
	if c.inCrowd || blocked == 0 || c.shockCount == maxShocks || other.dominance > b.dominance && !pl.isSupporting(b, normal) {
		return false
	}
	c.shockCount++
	depth := b.push.sub(other.push).dot(normal) - c.distance
	if depth < -beginGap {
		return false
	}
	// b acts as a wall, which may move away but gives no speed.
	if closing := min(b.blocked.removeOpposing(b.vel).dot(normal), 0) - other.vel.dot(normal); closing > 0 {
		other.vel = other.vel.addScaled(normal, closing)
		applyFriction(other, b, normal, closing, 1)
	}
	other.blocked |= blocked
	if normal.isOblique() {
		// In full, it would grow from one wedge to the next. An overlap under gravity is soft.
		if c.hasWeight && c.distance < 0 {
			depth += c.distance
		}
		depth = float32((depth - 2*pileSlop) / 2)
	}
	if depth > 0 {
		other.push = other.push.add(pl.mover.pushBody(other, normal.scale(depth)))
	}
	return true
}
