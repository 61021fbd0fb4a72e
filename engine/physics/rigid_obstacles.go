package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A manifoldSource identifies the manifold of a body and an obstacle.
type manifoldSource struct {
	tileID
	part       uint32 // the obstacle's part or piece, and the body's above it
	tileLayers uint32
	oneWay     bool
	// immobile marks a side B that this constraint does not move.
	immobile bool
	// forMover marks a contact of a character that the mover resolves by itself.
	forMover bool
}

// An obstacleContact is a manifold that has yet to be tested for internal edges.
type obstacleContact struct {
	sweptManifold
	manifoldSource
	other        int32       // the obstacle, or -1 for the terrain
	shape, solid planar.Body // the body's part and the obstacle's, at the start
	hidden       bool
}

// An obstacleCollector gathers the contacts of one part of one body.
type obstacleCollector struct {
	id       int32
	part     int
	shape    planar.Body
	placed   bool // shape is set
	lastCell terrain.Cell
	piece    uint32 // of the solid being visited, within lastCell
	// More contacts than this are tested for internal edges in separate batches.
	contacts [32]obstacleContact
	count    int
}

// collideObstacles computes the manifolds that need the terrain, a compound
// collider or a body that is not rigid, and lays out every group's manifolds. It
// runs on one worker, since a Terrain need not be safe for concurrent use.
func (r *rigidStage) collideObstacles() {
	if len(r.groups) == 0 {
		return
	}
	maxManifolds := scratch.CountMaxManifolds(len(r.cache.records))
	r.manifolds = allocate[kernel.Manifold](r.pipeline, maxManifolds+len(r.groups))[:0]
	if r.sources = allocate[manifoldSource](r.pipeline, maxManifolds-r.pairCount)[:0]; r.fatalError != nil {
		return
	}
	for i := range r.groups {
		g := &r.groups[i]
		g.manifolds.start, g.sources.start = int32(len(r.manifolds)), int32(len(r.sources))
		for _, id := range sliceRange(r.sortedBodies, g.bodies) {
			if r.states[id].firstObstacle != 0 || r.space.terrain != nil {
				r.collideBody(id)
			}
		}
		r.manifolds = r.manifolds[:len(r.manifolds)+g.pairs.getLength()+1]
		g.manifolds.end, g.sources.end = int32(len(r.manifolds)), int32(len(r.sources))
	}
	// The limit must cover the candidates that do not touch, too.
	counter, candidateCount := r.space.world.Contact.Core().Counter(), r.pairCount+max(len(r.sources), len(r.candidates)-r.obstacleLink)
	counter.HighWater = max(counter.HighWater, min(candidateCount/scratch.ManifoldsPerContact, counter.Capacity))
}

func (r *rigidStage) collideBody(id int32) {
	b, c := &r.bodies[id], &r.collector
	_, partCount := r.getPartRange(b)
	for part := range partCount {
		c.id, c.part, c.placed = id, part, false
		for link := r.states[id].firstObstacle; link != 0; link = r.candidates[link].B {
			r.collectBody(r.candidates[link].A)
		}
		if t := r.space.terrain; t != nil {
			motion, maxFraction := r.predictMotion(id), float32(1)
			box := b.getBounds(speculativeGap + r.predictRotationTravel(id))
			c.lastCell.Layer = -1
			visitSolidsAlong(t, box, motion, b.mask, r.visitObstacleSolid, &maxFraction)
		}
	}
	r.flushContacts()
}

func (r *rigidStage) collectBody(other int32) {
	id := r.collector.id
	q, a, b := &r.bodies[other], &r.shapes[id], &r.shapes[other]
	motion, travel := r.predictMotion(other).Sub(r.predictMotion(id)), r.predictRotationTravel(id)+r.predictRotationTravel(other)
	// A character that another stands on is a floor, which the mover resolves.
	immobile := q.flags&inIsland == 0 || q.flags&r.bodies[id].flags&isCharacter != 0
	if immobile && q.flags&isCharacter != 0 {
		motion, travel = r.predictMotion(id).Neg(), 0
	}
	start := unrotate(a.Center.Sub(q.start.xy()), b.Rotation)
	radius := a.BoundingRadius + 2*speculativeGap + travel
	r.space.shapes.visitPartsNear(&r.getSpec(q).Collider, start, start.Sub(unrotate(motion, b.Rotation)), radius, func(part int) {
		solid := r.placeAtStart(q, part, a.Center)
		source := manifoldSource{part: uint32(part), oneWay: q.flags&isOneWay != 0, immobile: immobile}
		r.collectContact(q, other, &solid, source, motion, travel)
	})
}

func (r *rigidStage) collectSolid(solid *terrain.Solid) {
	c := &r.collector
	b, q := &r.bodies[c.id], r.loadTile(solid)
	if c.piece++; solid.Cell != c.lastCell {
		c.lastCell, c.piece = solid.Cell, 0
	}
	if !r.canCollide(b, q) {
		return
	}
	if solid.Sensor {
		b.flags |= nearSensorTile
		return
	}
	source := manifoldSource{tileID: tileID{solid.Cell, solid.Tile}, part: c.piece & 0xffff, tileLayers: solid.Layers, oneWay: solid.OneWay, immobile: true}
	for i := range c.contacts[:c.count] {
		if known := &c.contacts[i]; known.other < 0 && known.tileID == source.tileID && known.part == source.part|uint32(c.part)<<16 {
			return // A long path visits some solids twice.
		}
	}
	placed := placeSolid(solid)
	placed.MoveTo(placed.Pos().Sub(r.shapes[c.id].Center))
	r.collectContact(q, -1, &placed, source, r.predictMotion(c.id).Neg(), r.predictRotationTravel(c.id))
}

// collectContact adds the contact of the collector's part with solid, a part of q,
// if they may touch.
func (r *rigidStage) collectContact(q *body, other int32, solid *planar.Body, source manifoldSource, motion geom.Vec2, rotationTravel float32) {
	c := &r.collector
	b := &r.bodies[c.id]
	if !c.placed {
		c.shape, c.placed = r.placeAtStart(b, c.part, r.shapes[c.id].Center), true
	}
	if c.count == len(c.contacts) {
		r.flushContacts()
	}
	contact, start := &c.contacts[c.count], solid.Pos()
	if !contact.collide(&c.shape, solid, motion, rotationTravel) {
		return
	}
	solid.MoveTo(start)
	if source.oneWay && !r.landsOnOneWay(b, q, &contact.sweptManifold, solid) {
		return
	}
	source.part |= uint32(c.part) << 16
	contact.manifoldSource, contact.other, contact.shape, contact.solid, contact.hidden = source, other, c.shape, *solid, false
	c.count++
}

// landsOnOneWay reports whether the one-way q, of which solid is a part, blocks b.
func (r *rigidStage) landsOnOneWay(b, q *body, m *sweptManifold, solid *planar.Body) bool {
	up, maxDepth := r.getUp(b).xy(), float32(2*tolerance)
	if r.getSpec(b).OnOneWay {
		maxDepth = max(b.innerRadius, speculativeGap) // A loaded contact is compressed.
	}
	if b.flags&dropsThrough != 0 || -m.Normal.Dot(up) < r.floorCos || m.getMinDistance() < -maxDepth {
		return false
	}
	// A body that is part way through one box must not catch on the vertex of the next.
	isLevel := q.flags&isSharpBox != 0 && q.rotation == 0 && !toVec3(up, 0).isOblique()
	return !isLevel || computeSupport(&r.collector.shape, up.Neg())+computeSupport(solid, up) <= maxDepth
}

// hides reports whether c is on an internal edge: both of its shapes lie behind
// the planes of face, whose constraint therefore covers it.
func (face *obstacleContact) hides(c *obstacleContact) bool {
	normal := face.Normal
	return !face.hidden && normal.Dot(c.Normal) < sameNormalCos && (face.other == c.other || face.immobile && c.immobile) &&
		computeSupport(&c.solid, normal.Neg()) <= computeSupport(&face.solid, normal.Neg())+tolerance/2 &&
		computeSupport(&c.shape, normal) <= computeSupport(&face.shape, normal)+tolerance/2
}

const (
	// Normals are the same above sameNormalCos, and two contacts lie flat on one
	// surface above flatCos.
	sameNormalCos = 0.999999
	flatCos       = 0.99
)

// alignWithSurface gives a flat contact the normal of the obstacle's face. With
// that of the body's face, each vertex of a tiled floor would be a ramp.
func (c *obstacleContact) alignWithSurface() {
	shape := c.solid.Shape()
	for i := range shape.Len() {
		if normal := shape.Normal(i).Neg(); normal != c.Normal && normal.Dot(c.Normal) > flatCos {
			change := clampToPositive(-c.advance.Dot(normal)) - clampToPositive(-c.advance.Dot(c.Normal))
			c.Normal, c.Points[0].Distance, c.Points[1].Distance = normal, c.Points[0].Distance+change, c.Points[1].Distance+change
			return
		}
	}
}

// flushContacts makes a manifold of each collected contact that is not hidden.
func (r *rigidStage) flushContacts() {
	contacts := r.collector.contacts[:r.collector.count]
	r.collector.count = 0
	for i := range contacts {
		if c := &contacts[i]; len(contacts) > 1 && c.Count == 2 {
			c.alignWithSurface()
		}
	}
	for i := range contacts {
		c := &contacts[i]
		for j := 0; j < len(contacts) && !c.hidden; j++ {
			// A second support on nearly the same plane is needed, and harmless.
			isSupport := c.Count == 2 && contacts[j].Normal.Dot(c.Normal) > flatCos
			c.hidden = !isSupport && contacts[j].hides(c)
		}
		if !c.hidden {
			r.appendManifold(c)
		}
	}
}

func (r *rigidStage) appendManifold(c *obstacleContact) {
	id := r.collector.id
	p, q, a := &r.bodies[id], r.getObstacle(c.other), &r.shapes[id]
	if len(r.sources) == cap(r.sources) {
		r.refuseContact()
		p.flags |= needsCast
		return
	}
	b := &kernel.Shape{Center: a.Center}
	if c.other >= 0 {
		b = &r.shapes[c.other]
	}
	// The mover gives a walking character its friction, and keeps it from sliding down floors.
	frictionless := false
	if character, normal := p, c.Normal.Neg(); (p.flags|q.flags)&isCharacter != 0 {
		sign := float32(-1)
		if p.flags&isCharacter == 0 {
			character, normal, sign = q, c.Normal, 1
		}
		up := r.getUp(character).xy()
		isFloor := character.flags&falls != 0 && normal.Dot(up) >= r.floorCos
		frictionless = c.immobile || character.flags&falls == 0 || character.flags&walks != 0 && normal.Dot(up) > -r.floorCos
		isWalkable := isFloor && character.flags&walks != 0
		if c.forMover = c.immobile || isWalkable && max(a.Restitution, b.Restitution) == 0; isWalkable {
			c.Normal = up.Scale(sign)
		}
	}
	r.sources, r.manifolds = append(r.sources, c.manifoldSource), r.manifolds[:len(r.manifolds)+1]
	m := &r.manifolds[len(r.manifolds)-1]
	fillManifold(m, &c.sweptManifold, a, b)
	if frictionless {
		m.Friction = 0
	}
	if c.immobile || q.dominance > p.dominance || r.isFirmlySupported(q, c.Normal.Neg()) {
		m.InverseMassB, m.InverseInertiaB = 0, 0
	} else if p.dominance > q.dominance || r.isFirmlySupported(p, c.Normal) {
		m.InverseMassA, m.InverseInertiaA = 0, 0
	}
	m.BodyA, m.BodyB = id, c.other
	if p.flags&q.flags&isCharacter != 0 {
		r.loadRecord(m, 0) // The characters' solver owns that record, whose load is in another unit.
		return
	}
	key := makeContactKey(p, q, c.tileID, c.part)
	r.loadRecord(m, *r.cache.findEntry(&key))
}

// isFirmlySupported reports whether b is a character on an immovable floor, and normal
// points straight up out of it. A load there cannot move it.
func (r *rigidStage) isFirmlySupported(b *body, normal geom.Vec2) bool {
	if b.flags&isCharacter == 0 || !r.isSupporting(b, toVec3(normal, 0)) {
		return false
	}
	floor := r.findBody(r.getSpec(b).Floor)
	return floor < 0 || r.bodies[floor].flags&isRigid == 0
}

// getObstacle returns side B of a manifold.
func (r *rigidStage) getObstacle(id int32) *body {
	if id < 0 {
		return &r.tile
	}
	return &r.bodies[id]
}
