package physics

import "github.com/akgl-go/akgl/engine/physics/internal/kernel"

const (
	// The iterations over the contacts between characters. Weight, and the pressure
	// in a crowd, have further to travel than a single push.
	baseIterations          = 3
	loadedIterations        = 8
	crowdPositionIterations = 6

	// A contact is in a crowd if it is free of gravity, and its two bodies bore
	// minCrowdLoads loads between them in the last step, which is more than in a row.
	//
	// Separating a crowd fully would break the chains of contacts that resist its
	// pressure, and it would collapse again in the next step. So its contacts are
	// solved as if before the move: speculative, warm-started and soft.
	minCrowdLoads = 5

	// An iteration removes a fraction, the stiffness, of a soft contact's overlap
	// beyond its slop, in pixels. The oblique contacts of a pile under gravity are
	// soft too, since separating them at once would wedge their neighbors apart.
	crowdSlop, crowdStiffness = 0.1, 0.4
	pileSlop, pileStiffness   = 0.25, 0.075
)

// solveCharacterContacts separates the characters that touch. They have already
// moved, so it solves for two changes: of velocity, and then of position. Shock
// propagation then makes exact what a few iterations cannot.
func (pl *pipeline) solveCharacterContacts() {
	c := &pl.characters
	if len(c.constrained) == 0 {
		return
	}
	pairCount := len(c.contacts)
	if pl.census.hasRestitution {
		for range 2 { // Again, for the bounces that the first ones cause.
			for i := range pairCount {
				contact := &c.contacts[i]
				applyRestitution(&pl.bodies[contact.A], &pl.bodies[contact.B], contact.normal, contact.fractionA)
			}
		}
	}
	pl.addAnchors()
	if pl.runCharacterKernel(c.contacts[:pairCount], c.contacts[pairCount:]); pl.fatalError != nil {
		return
	}
	if pl.census.hasFriction {
		for i := range pairCount {
			contact := &c.contacts[i]
			applyFriction(&pl.bodies[contact.A], &pl.bodies[contact.B], contact.normal, contact.impulse, contact.fractionA)
		}
	}
	pl.propagateShock()
	// Anchors have no records, and engine.contacts must cover them too.
	counter := pl.space.world.Contact.Core().Counter()
	counter.HighWater = max(counter.HighWater, len(c.contacts))
}

// runCharacterKernel solves the constraints, and updates their impulses and the
// bodies' velocities and pushes. Row 0 is immobile, and body i has row i+1.
func (pl *pipeline) runCharacterKernel(pairs, anchors []contactConstraint) {
	defer pl.space.scratch.Release(pl.space.scratch.Mark())
	rowCount, constrained := len(pl.bodies)+1, pl.characters.constrained
	velocities, pushes, used := allocate[kernel.Row](pl, rowCount), allocate[kernel.Row](pl, rowCount), allocate[uint32](pl, rowCount)
	lanes := allocate[uint32](pl, len(pairs))
	if pl.fatalError != nil {
		return
	}
	velocities[0], pushes[0] = kernel.Row{}, kernel.Row{}
	for _, id := range constrained {
		b := &pl.bodies[id]
		velocities[id+1], pushes[id+1] = kernel.Row{b.vel.x, b.vel.y, b.vel.z}, kernel.Row{b.push.x, b.push.y, b.push.z}
	}
	pairBatches, anchorBatches := pl.batchConstraints(pairs, used, lanes), pl.batchConstraints(anchors, used, nil)
	if pl.fatalError != nil {
		return
	}
	var uniforms kernel.Uniforms
	iterate := func(iterations int, solve func(kernel.Mode, []kernel.CharacterBatch)) {
		for range iterations {
			anchorBatches.Run(pl.mode, solve)
			pairBatches.Run(pl.mode, solve)
		}
		anchorBatches.Run(pl.mode, solve)
	}
	velocityIterations, positionIterations := baseIterations, baseIterations
	if pl.characters.anyWeighted {
		velocityIterations, positionIterations = loadedIterations, loadedIterations
	} else if pl.characters.anyCrowded {
		velocityIterations, positionIterations = loadedIterations, crowdPositionIterations
	}
	if velocityIterations > baseIterations {
		pairBatches.Run(pl.mode, func(mode kernel.Mode, batches []kernel.CharacterBatch) {
			mode.WarmStartCharacters(batches, &uniforms, velocities)
		})
	}
	iterate(velocityIterations, func(mode kernel.Mode, batches []kernel.CharacterBatch) {
		mode.SolveCharacterVelocities(batches, &uniforms, velocities)
	})
	if pl.characters.anyCrowded {
		integrate := func(mode kernel.Mode, batches []kernel.CharacterBatch) {
			mode.IntegrateCharacterImpulses(batches, &uniforms, pushes)
		}
		anchorBatches.Run(pl.mode, integrate)
		pairBatches.Run(pl.mode, integrate)
	}
	iterate(positionIterations, func(mode kernel.Mode, batches []kernel.CharacterBatch) {
		mode.SolveCharacterPositions(batches, &uniforms, pushes)
	})
	for i, lane := range lanes {
		pairs[i].impulse = pairBatches.All[lane/kernel.LaneCount].Impulse[lane%kernel.LaneCount]
	}
	for _, id := range constrained {
		b, vel, push := &pl.bodies[id], &velocities[id+1], &pushes[id+1]
		b.vel, b.push = vec3{vel[0], vel[1], vel[2]}, vec3{push[0], push[1], push[2]}
	}
}

// batchConstraints colors and packs constraints. If lanes is not nil, it receives
// each one's position among the batches.
func (pl *pipeline) batchConstraints(contacts []contactConstraint, used, lanes []uint32) (batches kernel.Batches[kernel.CharacterBatch]) {
	if len(contacts) == 0 {
		return batches
	}
	getRowB := func(c *contactConstraint) int32 { return (c.B + 1) * int32(toBit[uint8](c.A != c.B)) }
	var coloring kernel.Coloring
	coloring.Reset(used, 1)
	for i := range contacts {
		c := &contacts[i]
		c.color = coloring.AssignColor(c.A+1, getRowB(c))
	}
	memory := allocate[kernel.CharacterBatch](pl, coloring.CountBatches())
	if pl.fatalError != nil {
		return batches
	}
	batches = kernel.LayOut(&coloring, memory, &kernel.CharacterBatch{})
	// These tables replace branches that are hard to predict.
	stepRate, durations := 1/max(pl.dt, minStepTime), [2]float32{0, pl.dt}
	softnesses := [...]struct{ slop, stiffness float32 }{{0, 1}, {crowdSlop, crowdStiffness}, {pileSlop, pileStiffness}}
	for i := range contacts {
		c := &contacts[i]
		index, lane := coloring.TakeLane(c.color)
		batch := &memory[index]
		lane %= kernel.LaneCount
		batch.BodyA[lane], batch.BodyB[lane], batch.FractionA[lane] = c.A+1, getRowB(c), c.fractionA
		batch.NormalX[lane], batch.NormalY[lane], batch.NormalZ[lane] = c.normal.x, c.normal.y, c.normal.z
		batch.Impulse[lane], batch.AllowedSpeed[lane], batch.Duration[lane] = c.impulse, c.initialGap*stepRate, durations[toBit[uint8](c.inCrowd)&1]
		softness := &softnesses[toBit[uint8](c.inCrowd)&toBit[uint8](c.A != c.B)]
		if c.hasWeight && c.normal.isOblique() {
			softness = &softnesses[2]
		}
		batch.Separation[lane], batch.Stiffness[lane] = c.distance+softness.slop, softness.stiffness
		if lanes != nil {
			lanes[i] = index*kernel.LaneCount + lane
		}
	}
	return batches
}

// commitCharacterLoads stores each constraint's load for the next step. A load
// grows only gradually, so that the shock of an impact is not applied again.
func (pl *pipeline) commitCharacterLoads() {
	const maxNewCrowdLoad = 1000 // pixels per second
	for i := range pl.characters.contacts {
		c := &pl.characters.contacts[i]
		p, record := &pl.bodies[c.A], c.record
		if record == 0 {
			if c.A == c.B || c.impulse == 0 {
				continue
			}
			key := makeContactKey(p, &pl.bodies[c.B], tileID{}, 0)
			if record = pl.findOrSpawnRecord(&key); record == 0 {
				continue
			}
		}
		stored := &pl.cache.records[record-1]
		previous := pl.cache.getLoad(c.record)
		if c.hasWeight {
			stored.Load = min(c.impulse, float32(1.25*previous)+p.restitutionThreshold)
			stored.Bears = stored.Load > 0 && abs(c.normal.dot(pl.getUp(p))) > 0.01
		} else {
			stored.Load, stored.Bears = min(c.impulse, float32(2*previous)+maxNewCrowdLoad), false
		}
	}
}

// applyRelative adds amount along normal to the difference of two vectors, the
// given fraction of it through the first.
func applyRelative(p, q *vec3, normal vec3, amount, fractionP float32) {
	*p, *q = p.addScaled(normal, amount*fractionP), q.addScaled(normal, amount*(fractionP-1))
}

// resolveCollision solves one collision between p and q, along a normal out of q.
func resolveCollision(p, q *body, normal vec3, fractionP float32) {
	applyRestitution(p, q, normal, fractionP)
	if closing := q.vel.sub(p.vel).dot(normal); closing > 0 {
		applyRelative(&p.vel, &q.vel, normal, closing, fractionP)
		applyFriction(p, q, normal, closing, fractionP)
	}
}

// applyRestitution bounces p and q apart, if they meet fast enough.
func applyRestitution(p, q *body, normal vec3, fractionP float32) {
	restitution, closing := max(p.restitution, q.restitution), q.vel.sub(p.vel).dot(normal)
	if restitution > 0 && closing > max(p.restitutionThreshold, q.restitutionThreshold) {
		impulse := float32(closing * (1 + restitution))
		applyRelative(&p.vel, &q.vel, normal, impulse, fractionP)
		applyFriction(p, q, normal, impulse, fractionP)
	}
}

// applyFriction applies the friction that goes with an impulse along normal.
func applyFriction(p, q *body, normal vec3, impulse, fractionP float32) {
	if limit := float32(max(p.friction, q.friction) * impulse); limit > 0 {
		applyRelative(&p.vel, &q.vel, q.vel.sub(p.vel).reject(normal).clampLength(limit), 1, fractionP)
	}
}
