package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
)

// findContacts reports what touches now that everything has moved, and adds a
// constraint for each pair of characters that does. The solid contacts of rigid
// bodies have been reported already.
func (pl *pipeline) findContacts() {
	if pl.space.terrain != nil {
		for i := range pl.bodies {
			if b := &pl.bodies[i]; b.flags&(isStatic|isSilent) == 0 && b.flags&(isRigid|nearSensorTile) != isRigid {
				pl.mover.reportTerrainContacts(b)
			}
		}
	}
	bp := &pl.broadphase
	if bp.boxes == nil || !pl.rebuildIfStale() {
		return
	}
	collidePairs := func(pairs []broad.Pair) {
		for _, pair := range pairs {
			if len(bp.strays) == 0 || (pl.bodies[pair.A].flags|pl.bodies[pair.B].flags)&isStray == 0 {
				pl.collidePair(pair)
			}
		}
	}
	if bp.pairs != nil {
		collidePairs(bp.pairs)
	} else {
		bp.index.FindPairs(&bp.matrix, &pl.pairBatch, collidePairs)
	}
	for i, id := range bp.strays {
		box := pl.bodies[id].getContactBounds()
		bp.index.Query(box, bp.matrix[bp.classes[id]], func(other int32) {
			if pl.bodies[other].flags&isStray == 0 {
				pl.collidePair(broad.Pair{A: id, B: other})
			}
		})
		for _, other := range bp.strays[:i] {
			if box.Overlaps(pl.bodies[other].getContactBounds()) {
				pl.collidePair(broad.Pair{A: id, B: other})
			}
		}
	}
}

// getContactBounds returns the box in which b, having moved, can touch things.
func (b *body) getContactBounds() broad.Box {
	if b.flags&(isFast|isCharacter) == isFast {
		return b.getPathBounds(endGap / 2)
	}
	return b.getBounds(endGap / 2)
}

func (pl *pipeline) collidePair(pair broad.Pair) {
	p, q := &pl.bodies[pair.A], &pl.bodies[pair.B]
	switch both := p.flags & q.flags; {
	case both&isStatic != 0 || !pl.canCollide(p, q):
	case both&isCharacter != 0:
		pl.collideCharacters(p, q, pair)
	default:
		pl.reportTouch(p, q)
	}
}

// reportTouch reports the contact, if any, of two things that need no constraint.
func (pl *pipeline) reportTouch(p, q *body) {
	either := p.flags | q.flags
	if !givesEvents(p, q) || either&isSensor == 0 && (either&isRigid != 0 || either&isOneWay != 0 && either&isCharacter != 0) {
		return // A character touches a one-way floor only when that stops it.
	}
	// A character's own sweep has found what it passed, except for children that
	// moved after it.
	if either&isFast != 0 && (either&isCharacter == 0 || either&(followsParent|isSensor) == followsParent|isSensor) {
		pl.reportPass(p, q, p.start.sub(q.start), p.motion.sub(q.motion), 0, 1)
	}
	offset := p.pos.sub(q.pos)
	gap := pl.measure(p, q, offset)
	if gap.distance > endGap {
		return
	}
	mode := mayContinue
	if either&isSensor != 0 {
		// A body that only touches a sensor is not in it.
		if gap.distance >= 0 {
			return
		}
		if gap.distance < -tolerance {
			mode |= mayBegin
		}
	} else if x, y, sharp := measureAxisGaps(p, q, offset); gap.distance <= beginGap && !(sharp && min(x, y) > -beginGap) {
		mode |= mayBegin // But not vertex to vertex, as with the next tile along.
	}
	pl.reportContact(p, q, pl.getVisitedTile(q), gap.normal, 1, mode)
}

// reportPass reports a contact if p passes into q, which does not stop it, during
// the fraction duration of the step from startTime.
func (pl *pipeline) reportPass(p, q *body, offset, motion vec3, startTime, duration float32) {
	var hit impact
	var found bool
	if (p.flags|q.flags)&rotates != 0 {
		hit, found = pl.findRotatingImpact(p, q, offset, motion, startTime, duration)
	} else if !areBoundsDisjoint(p, q, offset, motion) {
		gap := pl.measure(p, q, offset)
		if hit, found = (impact{normal: gap.normal}), true; gap.distance >= -tolerance {
			hit, found = pl.findImpact(p, q, offset, motion, gap, tolerance)
		}
	}
	if found {
		// Starting inside does not continue a contact: the body may be leaving.
		mode := mayBegin | toBit[reportMode](hit.time > 0 || hit.closing > 0)*mayContinue
		pl.reportContact(p, q, pl.getVisitedTile(q), hit.normal, startTime+float32(hit.time*duration), mode)
	}
}

// getVisitedTile returns the ID of q if it is the piece of terrain being visited.
func (pl *pipeline) getVisitedTile(q *body) tileID {
	if q != &pl.tile {
		return tileID{}
	}
	return tileID{pl.solid.Cell, pl.solid.Tile}
}
