package physics

import (
	"errors"

	"github.com/akgl-go/akgl/narrowphase"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// Distances in pixels. All are too small to see.
const (
	// tolerance is the overlap that does not block. It lets a body slide past
	// the vertex of the next tile, and is far above rounding near the origin.
	tolerance = 1.0 / 32
	// beginGap is the gap at which a contact begins, and endGap the wider one at
	// which it ends, so that a resting contact does not flicker.
	beginGap = 1.0 / 16
	endGap   = 1.0 / 4
	// minInnerRadius is the radius that thinner bodies are padded to, so that they
	// can penetrate a wall with no thickness by more than the tolerance.
	minInnerRadius = 1.0 / 8
)

// getTolerance returns the tolerance at pos, where it is at least a few float32
// steps.
func getTolerance(pos vec3) float32 {
	if rounding := float32((abs(pos.x) + abs(pos.y)) * (1.0 / (1 << 21))); rounding > tolerance {
		return rounding
	}
	return tolerance
}

// A separation locates a body p relative to a body q.
type separation struct {
	distance float32 // negative in an overlap
	normal   vec3    // out of q, toward p
}

// A cachedShape is one part of a body, without its radius, with the body's origin
// at zero. A sweep measures the same pair several times.
type cachedShape struct {
	body   *body
	part   int
	angle  float32
	offset geom.Vec2 // of the part
	placed planar.Body
}

// allParts selects every part of a compound body.
const allParts = -1

// loadShape makes cache hold a part of b at the given angle.
func (pl *pipeline) loadShape(cache *cachedShape, b *body, part int, angle float32) {
	if cache.body == b && cache.part == part && cache.angle == angle {
		return
	}
	cache.body, cache.part, cache.angle = b, part, angle
	switch {
	case b.axisAligned:
		cache.placed = planar.Box(b.half).At(geom.Vec2{}, angle-b.angle)
	case b == &pl.tile:
		cache.placed = pl.solid.Shape.At(geom.Vec2{}, 0)
	default:
		cache.placed = pl.space.shapes.placePart(&pl.getSpec(b).Collider, part, geom.Vec2{}, angle)
	}
	cache.offset = cache.placed.Pos()
}

// getPartRange returns the parts of b that are selected: those from first up to end.
func (pl *pipeline) getPartRange(b *body) (first, end int) {
	switch {
	case !b.isCompound:
		return 0, 1
	case b.selectedPart != allParts:
		return int(b.selectedPart), int(b.selectedPart) + 1
	}
	return 0, len(pl.space.shapes.getParts(&pl.getSpec(b).Collider))
}

// measure returns the separation of p and q when p's origin is at offset from q's.
func (pl *pipeline) measure(p, q *body, offset vec3) separation {
	if p.axisAligned && q.axisAligned {
		return measureAxisAligned(offset.xy(), p.half.Add(q.half), p.radius+q.radius)
	}
	return pl.measureRotated(p, q, offset, p.angle, q.angle)
}

// measureRotated is measure with the bodies at any angles. 3D pairs keep their own.
func (pl *pipeline) measureRotated(p, q *body, offset vec3, angleP, angleQ float32) separation {
	if p.is3D && q.is3D {
		return pl.measure3D(p, q, offset)
	}
	nearest := separation{distance: planar.MaxCoordinate}
	firstQ, endQ := pl.getPartRange(q)
	for partP, endP := pl.getPartRange(p); partP < endP; partP++ {
		pl.loadShape(&pl.shapeP, p, partP, angleP)
		pl.shapeP.placed.MoveTo(offset.xy().Add(pl.shapeP.offset))
		for partQ := firstQ; partQ < endQ; partQ++ {
			pl.loadShape(&pl.shapeQ, q, partQ, angleQ)
			if c := planar.Contact(&pl.shapeQ.placed, &pl.shapeP.placed); c.Distance < nearest.distance {
				nearest = separation{c.Distance, toVec3(c.Normal, 0)}
			}
		}
	}
	nearest.distance = nearest.distance - p.radius - q.radius
	return nearest
}

func (pl *pipeline) measure3D(p, q *body, offset vec3) separation {
	s := pl.space
	from, to := s.shapes.placeVolume(&s.actors[q.slot], vec3{}), s.shapes.placeVolume(&s.actors[p.slot], offset)
	c, err := s.shapes.tester.Contact(&from, &to)
	// Short of convergence, the estimate still separates them.
	if err != nil && !errors.Is(err, narrowphase.ErrNoConvergence) {
		pl.fatalError = err
		return separation{distance: maxTravel}
	}
	n := c.Normal
	return separation{float32(c.Distance) - p.radius - q.radius, vec3{float32(n.X), float32(n.Y), float32(n.Z)}}
}

// measureAxisAligned returns the separation of a point from a rounded rectangle
// at the origin, which is the Minkowski sum of two axis-aligned proxies.
func measureAxisAligned(point, half geom.Vec2, radius float32) separation {
	const minGap = 1e-15 // its square is still a normal float32
	x, y := abs(point.X)-half.X, abs(point.Y)-half.Y
	switch {
	case min(x, y) > minGap:
		length := sqrt(float32(x*x) + float32(y*y))
		return separation{length - radius, vec3{copySign(x/length, point.X), copySign(y/length, point.Y), 0}}
	case x > y:
		return separation{x - radius, vec3{x: copySign(1, point.X)}}
	}
	return separation{y - radius, vec3{y: copySign(1, point.Y)}}
}

// measureAxisGaps returns the gaps between p's and q's rectangles along each
// axis, and whether both are axis-aligned boxes with no radius.
func measureAxisGaps(p, q *body, offset vec3) (x, y float32, sharp bool) {
	x, y = abs(offset.x)-p.half.X-q.half.X, abs(offset.y)-p.half.Y-q.half.Y
	return x, y, p.flags&q.flags&isSharpBox != 0
}

// areBoundsDisjoint reports whether the bounds of p and q never overlap along a motion.
func areBoundsDisjoint(p, q *body, offset, motion vec3) bool {
	midpoint := offset.xy().AddScaled(motion.xy(), 0.5).Add(p.boundsOffset).Sub(q.boundsOffset)
	extent := p.half.Add(q.half).AddScaled(geom.V(abs(motion.x), abs(motion.y)), 0.5)
	radius := p.radius + q.radius
	return abs(midpoint.X) > extent.X+radius || abs(midpoint.Y) > extent.Y+radius
}

// An impact is the moment at which a moving body reaches some depth in another.
type impact struct {
	time    float32 // as a fraction of the motion
	closing float32 // the component of the motion against the normal
	normal  vec3
}

// findImpact returns when p, moving from offset, first overlaps q by depth.
// initial is their separation at the start.
//
// The distance between convex shapes is a convex function of time, so each
// tangent lies below it. Following tangents therefore never steps past the
// answer, at any speed, and a tangent that does not fall proves a miss. Flat sides
// take one iteration and round ones a few.
func (pl *pipeline) findImpact(p, q *body, offset, motion vec3, initial separation, depth float32) (impact, bool) {
	const maxIterations = 20 // after which stopping early is the safe answer
	if p.hasUnselectedParts() || q.hasUnselectedParts() {
		return pl.findCompoundImpact(p, q, offset, motion, depth)
	}
	var time float32
	for iteration, current := 0, initial; ; iteration++ {
		closing, remaining := -current.normal.dot(motion), current.distance+depth
		if closing <= 0 || remaining > (1-time)*closing {
			return impact{}, false
		}
		time += max(remaining, 0) / closing
		if remaining <= tolerance/8 || iteration == maxIterations {
			return impact{time, closing, current.normal}, true
		}
		current = pl.measure(p, q, offset.addScaled(motion, time))
	}
}

// findCompoundImpact returns the earliest impact of any part of one of the bodies.
func (pl *pipeline) findCompoundImpact(p, q *body, offset, motion vec3, depth float32) (earliest impact, found bool) {
	compound := q
	if p.hasUnselectedParts() {
		compound = p
	}
	_, partCount := pl.getPartRange(compound)
	for part := range partCount {
		compound.selectedPart = int16(part)
		if next, ok := pl.findImpact(p, q, offset, motion, pl.measure(p, q, offset), depth); ok && (!found || next.time < earliest.time) {
			earliest, found = next, true
		}
	}
	compound.selectedPart = allParts
	return earliest, found
}

// findRotatingImpact is findImpact with the tolerance for depth, for bodies of
// which one rotates. The motion takes the fraction duration of the step, from
// startTime. It uses conservative advancement: no point closes faster than the
// linear and angular speeds together.
func (pl *pipeline) findRotatingImpact(p, q *body, offset, motion vec3, startTime, duration float32) (impact, bool) {
	// A step is never shorter than these, so a graze of under minAdvance pixels can be missed.
	const minAdvance, maxIterations = 1.0 / 4, 256
	maxSpeed := motion.length() + float32(duration*(pl.getRotationTravel(p)+pl.getRotationTravel(q)))
	for time := float32(0); ; {
		stepTime := startTime + float32(time*duration)
		curved := offset.addScaled(motion, time).add(pl.getArcOffset(p, stepTime)).sub(pl.getArcOffset(q, stepTime))
		current := pl.measureRotated(p, q, curved, p.getAngleAt(stepTime), q.getAngleAt(stepTime))
		if current.distance < -tolerance {
			return impact{time: time, normal: current.normal}, true
		}
		if time == 1 || !(maxSpeed > 0) {
			return impact{}, false
		}
		time = min(time+max((current.distance+minAdvance)/maxSpeed, 1.0/maxIterations), 1)
	}
}

// getRotationTravel bounds how far rotation moves a point of b in the step.
func (pl *pipeline) getRotationTravel(b *body) float32 {
	if b.flags&rotates == 0 {
		return 0
	}
	return float32((b.getCoreRadius() + pl.getSpec(b).Collider.Offset.Len()) * abs(b.rotation))
}

// getArcOffset returns how far b's origin is from its chord at a fraction of the
// step, since an offset collider rotates about its actor.
func (pl *pipeline) getArcOffset(b *body, time float32) vec3 {
	if b.flags&rotates == 0 || pl.getSpec(b).Collider.Offset == (geom.Vec2{}) {
		return vec3{}
	}
	arm := pl.getSpec(b).Collider.Offset
	chord := arm.Rotate(b.getAngleAt(0)).Lerp(arm.Rotate(b.angle), time)
	return toVec3(arm.Rotate(b.getAngleAt(time)).Sub(chord), 0)
}
