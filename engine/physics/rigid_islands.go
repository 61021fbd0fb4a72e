package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// minGroupWeight is the number of bodies, pairs and joints at which a group is full.
const minGroupWeight = scratch.MinGroupWeight

// A group is a set of whole islands that one worker solves from start to finish,
// so that its memory stays in the processor's cache. Groups share no movable body.
type group struct {
	// Each slice is held as a range, since the arena cannot hold pointers.
	bodies, pairs, joints indexRange
	// manifolds holds those of the obstacles, those of the pairs, and one for padding.
	// The solver shrinks it to those that may touch.
	manifolds indexRange
	sources   indexRange // of the obstacles' manifolds

	memorySize     int
	hasSleepers    bool // some of its bodies fall asleep in this step
	hasNewTouch    bool // some manifold touches, and has no record yet
	hasNewEvent    bool // some pair touches, and has yet to be reported
	hasFastBody    bool
	hasBrokenJoint bool
	hasRunaway     bool // some body's result is not finite
}

type indexRange struct{ start, end int32 }

func (r indexRange) getLength() int { return int(r.end - r.start) }

// takeIndex extends the range by one, and returns the new index.
func (r *indexRange) takeIndex() int32 {
	r.end++
	return r.end - 1
}

func sliceRange[T any](all []T, r indexRange) []T { return all[r.start:r.end] }

// predictMotion returns how far a body's center would move in the step without contacts.
func (r *rigidStage) predictMotion(id int32) geom.Vec2 {
	acceleration := &r.states[id].acceleration
	return r.shapes[id].Velocity.AddScaled(geom.Vec2{X: acceleration[0], Y: acceleration[1]}, r.dt).Scale(r.dt)
}

// predictRotationTravel bounds how far rotation moves a body's surface along its normal.
func (r *rigidStage) predictRotationTravel(id int32) float32 {
	shape := &r.shapes[id]
	if r.forms[id] == formCircle {
		return 0
	}
	return float32(min(abs(shape.AngularVelocity)*r.dt, 1) * shape.BoundingRadius)
}

// findPairs is the broadphase of the rigid bodies. It also wakes the islands that
// something awake is about to touch.
func (r *rigidStage) findPairs() {
	count := len(r.bodies)
	r.roots, r.rows, r.kinematics = allocate[int32](r.pipeline, count), allocateZeroed[int32](r.pipeline, count), allocate[int32](r.pipeline, count)[:0]
	r.candidates = allocate[broad.Pair](r.pipeline, 1+scratch.CountMaxManifolds(len(r.cache.records)))
	r.pairCount, r.obstacleLink = 0, len(r.candidates)
	if r.buildBroadphase() {
		var matrix broad.Matrix
		awakeRoles := roleRigid
		if r.sleeperCount > 0 {
			r.classifier.Allow(&matrix, roleAsleep, roleRigid|roleMobile)
			r.index.FindPairs(&matrix, &r.pairBatch, func(pairs []broad.Pair) {
				for _, pair := range pairs {
					if r.canCollide(&r.bodies[pair.A], &r.bodies[pair.B]) {
						r.wakeIfDisturbed(pair.A, pair.B)
					}
				}
			})
			if matrix = (broad.Matrix{}); r.wakeRequested() {
				awakeRoles |= roleAsleep
			}
		}
		r.classifier.Allow(&matrix, awakeRoles, awakeRoles|roleMobile|roleStatic)
		if !r.usesWorkers() || !r.findPairsInParallel(&matrix) {
			r.index.FindPairs(&matrix, &r.pairBatch, func(pairs []broad.Pair) { r.addPairs(r.filterPairs(pairs)) })
		}
	}
	if r.sleeperCount > 0 && r.fatalError == nil {
		r.retainSleepingContacts()
	}
}

// buildBroadphase reports whether there is an index to search.
func (r *rigidStage) buildBroadphase() bool {
	classes := allocate[uint8](r.pipeline, len(r.bodies))
	if r.boxes = allocate[broad.Box](r.pipeline, len(r.bodies)); r.fatalError != nil {
		return false
	}
	var lastRole uint8
	var lastFilter broad.Filter
	needsIndex := r.hasNewSleeper
	for id := range r.bodies {
		b, role := &r.bodies[id], roleRigid
		r.roots[id] = int32(id)
		if b.flags&isRigid != 0 {
			motion := r.predictMotion(int32(id))
			b.motion, b.flags = toVec3(motion, 0), b.flags|flagIf(motion.LenSq() > b.innerRadius*b.innerRadius, isFast)
			r.boxes[id] = b.getPathBounds(speculativeGap/2 + r.predictRotationTravel(int32(id)))
			if b.motion = (vec3{}); b.flags&isAsleep != 0 {
				role = roleAsleep
			}
		} else if r.boxes[id], role = b.getPathBounds(speculativeGap/2), roleMobile; b.flags&(isFixed|isActive) == isFixed {
			role = roleStatic
		}
		needsIndex = needsIndex || role == roleRigid || b.flags&isActive != 0 || b.flags&(isCharacter|hasJoint) == isCharacter|hasJoint
		switch {
		case b.flags&isSensor != 0:
			classes[id], lastRole = broad.Excluded, 0
		case role == lastRole && b.getFilter() == lastFilter:
			classes[id] = classes[id-1]
		default:
			lastRole, lastFilter = role, b.getFilter()
			classes[id] = r.classifier.Classify(role, lastFilter)
		}
	}
	// If the masks exclude every pair, no search could select any class.
	var matrix broad.Matrix
	r.classifier.Allow(&matrix, allRoles, allRoles)
	return needsIndex && matrix != (broad.Matrix{}) && r.buildIndex(&r.index, r.boxes, classes, &r.classifier)
}

// filterPairs keeps, in place, the pairs that have an awake rigid body and may touch.
func (r *rigidStage) filterPairs(pairs []broad.Pair) []broad.Pair {
	kept := pairs[:0]
	for _, pair := range pairs {
		p, q := &r.bodies[pair.A], &r.bodies[pair.B]
		if either := p.flags | q.flags; either&(isRigid|isAsleep) == isRigid && r.canCollide(p, q) && (either&isFast == 0 || !r.areRelativePathsDisjoint(pair)) {
			kept = append(kept, pair)
		}
	}
	return kept
}

// addPairs makes candidates of filtered pairs, and joins their islands.
func (r *rigidStage) addPairs(pairs []broad.Pair) {
	for _, pair := range pairs {
		p, q := &r.bodies[pair.A], &r.bodies[pair.B]
		if (r.forms[pair.A]|r.forms[pair.B])&formOther == 0 {
			if r.reserveCandidate(p, q) {
				r.candidates[r.pairCount] = pair
				r.pairCount++
				r.joinIslands(pair.A, pair.B)
			}
		} else if p.flags&isRigid == 0 || q.flags&isRigid != 0 && p.isCompound && !q.isCompound {
			r.addObstacle(pair.B, pair.A)
		} else {
			r.addObstacle(pair.A, pair.B)
		}
	}
}

// areRelativePathsDisjoint rejects fast bodies that only share a path, such as
// neighbors with the same velocity.
func (r *rigidStage) areRelativePathsDisjoint(pair broad.Pair) bool {
	p, q := &r.bodies[pair.A], &r.bodies[pair.B]
	half := r.shapes[pair.A].Velocity.Sub(r.shapes[pair.B].Velocity).Scale(r.dt / 2)
	midpoint := p.start.xy().Sub(q.start.xy()).Add(half).Add(p.boundsOffset).Sub(q.boundsOffset)
	margin := 2*speculativeGap + p.radius + q.radius + r.predictRotationTravel(pair.A) + r.predictRotationTravel(pair.B)
	return abs(midpoint.X) > p.half.X+q.half.X+abs(half.X)+margin || abs(midpoint.Y) > p.half.Y+q.half.Y+abs(half.Y)+margin
}

// reserveCandidate reports whether there is capacity for one more candidate.
// Bodies that are refused fall back on continuous collision.
func (r *rigidStage) reserveCandidate(p, q *body) bool {
	if r.pairCount+1 < r.obstacleLink {
		return true
	}
	r.refuseContact()
	p.flags, q.flags = p.flags|needsCast, q.flags|needsCast
	return false
}

// addObstacle adds other to the list of the movable body id.
func (r *rigidStage) addObstacle(id, other int32) {
	p, q := &r.bodies[id], &r.bodies[other]
	if !r.reserveCandidate(p, q) {
		return
	}
	r.obstacleLink--
	r.candidates[r.obstacleLink] = broad.Pair{A: other, B: r.states[id].firstObstacle}
	r.states[id].firstObstacle = int32(r.obstacleLink)
	if p.flags&isRigid != 0 || q.flags&isCharacter == 0 {
		r.connectBodies(id, other)
	}
}

// connectBodies records that a constraint may join the movable body id to other.
func (r *rigidStage) connectBodies(id, other int32) {
	q := &r.bodies[other]
	if q.flags&(isRigid|isCharacter) != 0 {
		q.flags |= inIsland
		r.joinIslands(id, other)
	} else if r.isMoving(q) {
		r.states[id].keepsAwake = true
		if r.rows[other] == 0 {
			r.kinematics = append(r.kinematics, other)
			r.rows[other] = int32(len(r.kinematics))
		}
	}
}

func (r *rigidStage) findIsland(id int32) int32 {
	roots := r.roots
	for roots[id] != id {
		roots[id] = roots[roots[id]]
		id = roots[id]
	}
	return id
}

// joinIslands keeps the lowest body as the root.
func (r *rigidStage) joinIslands(a, b int32) {
	a, b = r.findIsland(a), r.findIsland(b)
	r.roots[max(a, b)] = min(a, b)
}

// addCharacterObstacles lists the immovable bodies near a character, and the
// character that it stands on, so that it can bear a load.
func (r *rigidStage) addCharacterObstacles(id int32) {
	b := &r.bodies[id]
	floor := r.findBody(r.getSpec(b).Floor)
	r.index.Query(r.boxes[id], r.classifier.Select(roleMobile|roleStatic, b.getFilter()), func(other int32) {
		if q := &r.bodies[other]; q.flags&isRigid == 0 && (q.flags&isCharacter == 0 || other == floor) && r.canCollide(b, q) {
			r.addObstacle(id, other)
		}
	})
}

// buildIslands divides the awake bodies among groups, and sorts the bodies, pairs
// and joints by group.
func (r *rigidStage) buildIslands() {
	r.connectJoints()
	count, pairs := len(r.bodies), r.candidates[:r.pairCount]
	// groupOf first holds each island's weight, at its root.
	groupOf, order := allocateZeroed[int32](r.pipeline, count), allocate[int32](r.pipeline, count)
	r.groups = allocateZeroed[group](r.pipeline, 1+(count+len(pairs)+len(r.joints))/minGroupWeight)
	if r.fatalError != nil {
		return
	}
	for id := range int32(count) {
		b := &r.bodies[id]
		if b.flags |= flagIf(b.flags&(isRigid|isAsleep) == isRigid, inIsland); b.flags&inIsland == 0 {
			continue
		}
		if b.flags&isCharacter != 0 {
			r.loadCharacter(id)
			r.addCharacterObstacles(id)
		}
		r.roots[id] = r.roots[r.roots[id]] // A parent is lower, so it already points to the root.
		groupOf[r.roots[id]]++
	}
	for _, pair := range pairs {
		groupOf[r.roots[pair.A]]++
	}
	for i := range r.joints {
		if id := r.joints[i].movable; id >= 0 {
			groupOf[r.roots[id]]++
		}
	}
	current, weight := int32(0), int32(0)
	for id := range int32(count) {
		if r.bodies[id].flags&inIsland == 0 {
			continue
		}
		if root := r.roots[id]; root != id {
			groupOf[id] = groupOf[root]
		} else {
			if weight >= minGroupWeight {
				current, weight = current+1, 0
			}
			weight, groupOf[id] = weight+groupOf[id], current
		}
		r.groups[groupOf[id]].bodies.end++
	}
	if r.groups = r.groups[:current+1]; weight == 0 {
		r.groups = nil
		return
	}
	r.sortByGroup(groupOf, order)
}

// sortByGroup is a counting sort. Each group's body count is already set.
func (r *rigidStage) sortByGroup(groupOf, order []int32) {
	pairs, groups := r.candidates[:r.pairCount], r.groups
	r.sortedBodies, r.sortedPairs = order, allocate[broad.Pair](r.pipeline, len(pairs))
	if r.sortedJoints = allocate[int32](r.pipeline, len(r.joints)); r.fatalError != nil {
		return
	}
	for _, pair := range pairs {
		groups[groupOf[pair.A]].pairs.end++
	}
	for i := range r.joints {
		if id := r.joints[i].movable; id >= 0 {
			groups[groupOf[id]].joints.end++
		}
	}
	var totals [3]int32
	for i := range groups {
		for k, counted := range [...]*indexRange{&groups[i].bodies, &groups[i].pairs, &groups[i].joints} {
			*counted, totals[k] = indexRange{totals[k], totals[k]}, totals[k]+counted.end
		}
	}
	for id := range int32(len(r.bodies)) {
		if r.bodies[id].flags&inIsland != 0 {
			bodies := &groups[groupOf[id]].bodies
			r.rows[id] = int32(1 + len(r.kinematics) + bodies.getLength())
			order[bodies.takeIndex()] = id
		}
	}
	for _, pair := range pairs {
		r.sortedPairs[groups[groupOf[pair.A]].pairs.takeIndex()] = pair
	}
	for i := range r.joints {
		if id := r.joints[i].movable; id >= 0 {
			r.sortedJoints[groups[groupOf[id]].joints.takeIndex()] = int32(i)
		}
	}
}
