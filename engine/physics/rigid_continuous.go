package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A coreCast sweeps the core of one part of a rigid body: a circle at its center,
// of half its inner radius.
type coreCast struct {
	body          *body
	start, motion geom.Vec2
	radius        float32

	fraction float32   // of the earliest hit, or 1
	excess   geom.Vec2 // the correction that cancels the motion into that hit
}

// solveContinuous keeps the core of every rigid body out of other solids.
// Speculative contacts stop the motion that could be foreseen. This stops the
// rest: a body that is hit during the step, or squeezed by a much heavier one.
func (r *rigidStage) solveContinuous() {
	for i := range r.groups {
		if g := &r.groups[i]; g.hasFastBody {
			for _, id := range sliceRange(r.sortedBodies, g.bodies) {
				if r.bodies[id].flags&(isRigid|needsCast) == isRigid|needsCast {
					r.castBody(id)
				}
			}
		}
	}
}

func (r *rigidStage) castBody(id int32) {
	// A hit is first resolved by sliding along it, which can lead into another solid.
	const maxSlides = 3
	b, shape, c, moved := &r.bodies[id], &r.shapes[id], &r.cast, &r.states[id].displacement
	immovableRoles := roleStatic | roleMobile
	roles := immovableRoles
	if surprise := geom.V(moved[0], moved[1]).Sub(r.predictMotion(id)); surprise.LenSq() > shape.InnerRadius*shape.InnerRadius {
		roles = allRoles
	}
	if r.space.terrain == nil && r.classifier.Select(roles, b.getFilter()) == 0 {
		return
	}
	c.body = b
	for slide := 0; ; slide++ {
		// Every part is cast again after a correction, which moves them all.
		if r.castParts(id, roles); c.fraction == 1 {
			return
		}
		// The later casts test only immovable solids, so that no rigid body pushes the core into one.
		switch roles = immovableRoles; {
		case slide < maxSlides:
			moved[0], moved[1] = moved[0]+c.excess.X, moved[1]+c.excess.Y
		case slide == maxSlides:
			moved[0], moved[1], moved[2] = float32(moved[0]*c.fraction), float32(moved[1]*c.fraction), float32(moved[2]*c.fraction)
		default: // A partial rotation left the chord that was cast.
			moved[0], moved[1], moved[2] = 0, 0, 0
			return
		}
	}
}

// castParts finds the earliest hit of any core of a body, over its displacement.
func (r *rigidStage) castParts(id int32, roles uint8) {
	b, shape, c, moved := &r.bodies[id], &r.shapes[id], &r.cast, &r.states[id].displacement
	c.fraction, c.radius, c.start, c.motion = 1, float32(shape.InnerRadius/2), shape.Center, geom.V(moved[0], moved[1])
	_, partCount := r.getPartRange(b)
	for part := range partCount {
		if b.isCompound {
			placed := r.placeAtStart(b, part, shape.Center)
			partShape := placed.Shape()
			_, centroid, _ := computeShapeMass(&partShape)
			arm := placed.Pos().Add(centroid)
			c.radius, c.start = float32(computeInnerRadius(&partShape)/2), shape.Center.Add(arm)
			c.motion = geom.V(moved[0], moved[1]).Add(arm.Rotate(moved[2]).Sub(arm))
		}
		r.castCore(roles)
	}
}

// castCore finds the earliest hit on the terrain or on a body with one of roles.
func (r *rigidStage) castCore(roles uint8) {
	c := &r.cast
	extent := geom.V(c.radius, c.radius)
	box := broad.Box{Min: c.start.Sub(extent), Max: c.start.Add(extent)}
	r.index.Query(box.Swept(c.motion), r.classifier.Select(roles, c.body.getFilter()), r.castAgainstBody)
	if t := r.space.terrain; t != nil {
		visitSolidsAlong(t, box, c.motion, c.body.mask, r.visitCastSolid, &c.fraction)
	}
}

func (r *rigidStage) castAgainstSolid(solid *terrain.Solid) {
	if c := &r.cast; !solid.Sensor && r.canCollide(c.body, r.loadTile(solid)) {
		placed := placeSolid(solid)
		r.castAgainstShape(&placed, c.start, c.motion, solid.OneWay)
	}
}

// castAgainstBody works in the frame in which the other body has its final angle
// and its initial center, so that the sweep is linear.
func (r *rigidStage) castAgainstBody(other int32) {
	c, q, center := &r.cast, &r.bodies[other], r.shapes[other].Center
	if !r.canCollide(c.body, q) || q.flags&(isRigid|isCharacter) != 0 && q.dominance < c.body.dominance {
		return
	}
	motion, rotation := q.motion.xy(), q.rotation
	if moved := &r.states[other].displacement; q.flags&inIsland != 0 {
		motion, rotation = geom.V(moved[0], moved[1]), moved[2]
	} else if q.flags&isCharacter != 0 {
		motion = geom.Vec2{}
	}
	start := c.start.Sub(center)
	end := start.Add(c.motion).Sub(motion)
	if relative := end.Sub(start); q.flags&inIsland != 0 && relative.LenSq() <= c.radius*c.radius {
		return
	}
	collider, origin, initialFrame, finalFrame := &r.getSpec(q).Collider, q.start.xy().Sub(center), r.shapes[other].Rotation, computeRotation(rotation)
	localStart, localEnd := unrotate(start.Sub(origin), initialFrame), unrotate(unrotate(end, finalFrame).Sub(origin), initialFrame)
	start = rotate(start, finalFrame)
	r.space.shapes.visitPartsNear(collider, localStart, localEnd, c.radius+speculativeGap, func(part int) {
		placed := r.space.shapes.placePart(collider, part, rotate(origin, finalFrame), q.getAngleAt(0)+rotation)
		r.castAgainstShape(&placed, start, end.Sub(start), q.flags&isOneWay != 0)
	})
}

func (r *rigidStage) castAgainstShape(solid *planar.Body, start, motion geom.Vec2, oneWay bool) {
	c := &r.cast
	initial := planar.PointCast(start, solid)
	// A core that starts overlapping may not get any deeper, and one whose center
	// starts inside is left to its contacts.
	radius, closing := min(c.radius, initial.Distance), -motion.Dot(initial.Normal)
	if initial.Distance <= 0 || closing <= initial.Distance-radius+tolerance/32 || oneWay && (radius < c.radius || c.body.flags&dropsThrough != 0) {
		return
	}
	core := planar.Circle(radius).At(start, 0)
	hit, ok := planar.ShapeCast(&core, motion, solid)
	if !ok || hit.Err() != nil || hit.Fraction >= c.fraction {
		return
	}
	if oneWay && (hit.Normal.Dot(r.getUp(c.body).xy()) < r.floorCos || initial.Distance < 2*c.radius-speculativeGap) {
		return
	}
	c.fraction, c.excess = hit.Fraction, hit.Normal.Scale(clampToPositive(-motion.Dot(hit.Normal))*(1-hit.Fraction))
}
