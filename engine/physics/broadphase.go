package physics

import (
	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
)

// The roles by which the broadphases classify bodies. Pairs of roles that never
// interact cost nothing.
const (
	roleMobile uint8 = 1 << iota // characters, and the kinematic bodies and sensors among them
	roleStatic
	roleRigid
	roleAsleep
	roleSensor
	allRoles = ^uint8(0)
)

// A broadphase indexes the bodies for the character stages and for sensors: each
// where it ends the step, or along its whole path if it is fast.
type broadphase struct {
	index      broad.Index
	boxes      []broad.Box // by body
	classes    []uint8
	classifier broad.Classifier
	matrix     broad.Matrix
	mark       arena.Mark   // of the arena before the index was built
	pairs      []broad.Pair // all of them, if they have been found and are few
	strays     []int32      // the bodies that have left their boxes
	maxStrays  int          // before it is faster to rebuild than to search them
}

// allocateBroadphase leaves the boxes and classes to be filled in.
func (pl *pipeline) allocateBroadphase() {
	bp, count := &pl.broadphase, len(pl.bodies)
	bp.boxes, bp.classes, bp.strays = allocate[broad.Box](pl, count), allocate[uint8](pl, count), allocate[int32](pl, count)[:0]
	bp.maxStrays = max(64, int(2*sqrt(float32(count))))
}

// classifyBody returns b's class in the broadphase.
func (pl *pipeline) classifyBody(b *body) uint8 {
	role := roleMobile
	switch {
	case b.flags&isSensor != 0:
		role = roleSensor
	case b.flags&isStatic != 0:
		role = roleStatic
	case b.flags&isRigid == 0:
	case pl.census.anyFlags&isSensor != 0:
		role = roleRigid
	default:
		return broad.Excluded
	}
	return pl.broadphase.classifier.Classify(role, b.getFilter())
}

func (pl *pipeline) buildBroadphase() bool {
	bp := &pl.broadphase
	bp.classifier.Allow(&bp.matrix, roleMobile, roleMobile|roleStatic)
	bp.classifier.Allow(&bp.matrix, roleSensor, allRoles)
	bp.mark = pl.space.scratch.Mark()
	return pl.buildIndex(&bp.index, bp.boxes, bp.classes, &bp.classifier)
}

// markProxyMoved records that a body has left its box.
func (pl *pipeline) markProxyMoved(id int32) {
	if b := &pl.bodies[id]; b.flags&isStray == 0 {
		b.flags |= isStray
		pl.broadphase.strays = append(pl.broadphase.strays, id)
	}
}

// rebuildIfStale rebuilds the index if too many bodies have left their boxes. The
// index must be the last allocation. It reports whether the step can continue.
func (pl *pipeline) rebuildIfStale() bool {
	bp := &pl.broadphase
	if len(bp.strays) <= bp.maxStrays {
		return true
	}
	for _, id := range bp.strays {
		b := &pl.bodies[id]
		b.flags &^= isStray
		bp.boxes[id] = b.getPathBounds(endGap / 2)
	}
	bp.strays, bp.pairs = bp.strays[:0], nil
	pl.space.scratch.Release(bp.mark)
	return pl.buildBroadphase()
}

// queryCharacters calls visit with each character that b can collide with, and
// whose indexed box overlaps area.
func (pl *pipeline) queryCharacters(b *body, area broad.Box, visit func(id int32)) {
	bp := &pl.broadphase
	bp.index.Query(area, bp.classifier.Select(roleMobile, b.getFilter()), func(id int32) {
		if q := &pl.bodies[id]; q.flags&isCharacter != 0 && pl.canCollide(b, q) {
			visit(id)
		}
	})
}
