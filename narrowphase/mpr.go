package narrowphase

import "math"

// A Penetration is a move that separates two overlapping bodies.
type Penetration struct {
	// Depth is how far B must move along Normal to separate from A. It is never
	// less than the minimum translation distance, and can be much greater if the
	// bodies are elongated or deeply penetrating.
	Depth float64
	// Normal is the unit direction to move B in.
	Normal Vec3
	// Point lies in both bodies.
	Point Vec3
}

// MPRIntersect is [Tester.Intersect] by Minkowski portal refinement. It takes
// nothing from the arena.
func (t *Tester) MPRIntersect(a, b *Body) (bool, error) {
	t.scratch.Reset()
	if err := t.validateBodies(a, b); err != nil {
		return false, err
	}
	var p pair
	var m portal
	p.set(a, b, fineTolerance, t.iterations)
	found := m.discoverPortal(&p)
	hit := found == portalOverlapping || found == portalInconclusive && p.intersects()
	return hit && p.hasResult(), p.err
}

// MPRPenetration reports whether a and b overlap or touch and, if so, a move
// that separates them. It is cheaper than [Tester.Contact] on hulls and curved
// shapes, but finds the surface only along the line between the bodies'
// centers. It takes nothing from the arena, and does not allocate. With
// [ErrNoConvergence] hit is an estimate.
func (t *Tester) MPRPenetration(a, b *Body) (pen Penetration, hit bool, err error) {
	t.scratch.Reset()
	if err := t.validateBodies(a, b); err != nil {
		return Penetration{}, false, err
	}
	var p pair
	var m portal
	p.set(a, b, fineTolerance, t.iterations)
	found := m.discoverPortal(&p)
	if found == portalSeparated {
		return Penetration{}, false, p.err
	}
	fine := p.tol
	p.setPosition(p.pos, t.toleranceFor(a, b))
	var depth float64
	var normal, point Vec3
	if found == portalOverlapping {
		depth, normal, point = m.refineToSurface(&p)
	} else {
		var confirmed bool
		depth, normal, point, confirmed = p.estimatePenetration()
		if p.tol = fine; !confirmed && !p.intersects() {
			return Penetration{}, false, p.err
		}
	}
	if !p.hasResult() {
		return Penetration{}, false, p.err
	}
	pen.Depth, pen.Normal, pen.Point = mul(max(depth+p.margin, 0), p.worldScale), a.rot.toParent(normal), p.toWorld(a, point)
	return pen, true, p.err
}

// A portal is a triangle of support points, intersected by the ray from the
// center of the Minkowski difference through the origin. Refinement moves it out
// to the surface (Snethen). With the center as a fourth point, it is a simplex.
type portal struct{ simplex }

// A portalResult is the outcome of portal discovery.
type portalResult uint8

const (
	portalSeparated   portalResult = iota
	portalOverlapping              // the origin is behind the portal
	// portalInconclusive defers to GJK. Either only the margins can intersect, or
	// the portal is degenerate, as between flat or concentric cores.
	portalInconclusive
)

// discoverPortal refines the portal until it passes the origin, or cannot.
func (m *portal) discoverPortal(p *pair) portalResult {
	center := p.pos.Neg()
	m.w[3], m.n = center, 4
	dir, vertexCount := p.pos, 0
	for range p.iterations {
		lenSq := dir.LenSq()
		if lenSq <= minLengthSq {
			break
		}
		w, onA := p.support(dir)
		if along := w.Dot(dir); along < 0 {
			if exceedsGap(along, lenSq, p.margin+p.slop) {
				return portalSeparated
			}
			break
		}
		switch vertexCount {
		case 0:
			m.w[0], m.onA[0], vertexCount = w, onA, 1
			if dir = center.Cross(w); dir.LenSq() <= roundingError*lenSq*w.LenSq() {
				dir = Vec3{} // The ray runs through w, so nothing surrounds it.
			}
			continue
		case 1:
			m.w[1], m.onA[1], vertexCount = w, onA, 2
			dir = m.w[0].Sub(center).Cross(w.Sub(center))
			if dir.Dot(center) > 0 {
				m.move(1, 0)
				m.w[0], m.onA[0], dir = w, onA, dir.Neg()
			}
			continue
		case 2:
			// Replace vertices until the ray passes through it.
			i, cross := 2, w.Cross(center)
			if cross.Dot(m.w[0]) < 0 {
				i = 1
			} else if cross.Dot(m.w[1]) > 0 {
				i = 0
			}
			m.w[i], m.onA[i] = w, onA
			if i != 2 {
				dir = m.w[0].Sub(center).Cross(m.w[1].Sub(center))
				continue
			}
			vertexCount = 3
		default:
			m.replace(w, onA)
		}
		dir = m.normal()
		if dir.Dot(m.w[0]) >= 0 {
			if m.encloses(p, dir) {
				return portalOverlapping
			}
			break
		}
	}
	return portalInconclusive
}

func (m *portal) normal() Vec3 { return m.w[1].Sub(m.w[0]).Cross(m.w[2].Sub(m.w[0])) }

// encloses reports whether the ray provably passes through the triangle with the
// given normal. The rounding error is up to slop × span³ / volume.
func (m *portal) encloses(p *pair, normal Vec3) bool {
	center := m.w[3]
	span, cross := p.radiusSum+normL1(center), m.w[0].Cross(center)
	return normal.Dot(m.w[0].Sub(center))*p.tol > span*span*span*p.slop &&
		cross.Dot(m.w[1]) >= 0 && cross.Dot(m.w[2]) <= 0 && m.w[1].Cross(center).Dot(m.w[2]) >= 0
}

// replace substitutes w for the vertex that keeps the ray inside the triangle.
func (m *portal) replace(w, onA Vec3) {
	// The choice is unpredictable, so the vertices' sign bits index a table.
	cross := w.Cross(m.w[3])
	sides := signBit(m.w[0].Dot(cross)) | signBit(m.w[1].Dot(cross))<<1 | signBit(m.w[2].Dot(cross))<<2
	i := [8]uint8{0, 1, 2, 1, 0, 0, 2, 0}[sides&7] & 3
	m.w[i], m.onA[i] = w, onA
}

// refineToSurface refines a portal that has passed the origin until it reaches
// the surface. It returns the cores' overlap along the portal's normal, which
// separates them even if refinement stops early, and a point in both.
func (m *portal) refineToSurface(p *pair) (overlap float64, normal, point Vec3) {
	point = m.witnessPoint()
	for remaining := p.iterations; ; remaining-- {
		dir := m.normal()
		if dir.LenSq() <= minLengthSq {
			dir = Vec3{X: 1}
			remaining = 0
		}
		w, onA := p.support(dir)
		if remaining == 0 || !exceedsGap(m.w[0].Sub(w).Dot(dir), dir.LenSq(), p.tol) {
			normal = normalize(dir)
			return w.Dot(normal), normal, point
		}
		m.replace(w, onA)
	}
}

// estimatePenetration replaces refineToSurface for an inconclusive pair, and
// reports whether the intersection is confirmed. For separated cores it returns
// the exact distance; otherwise, the minimum overlap along the line between the
// centers and the bodies' local axes.
func (p *pair) estimatePenetration() (overlap float64, normal, point Vec3, confirmed bool) {
	var s simplex
	overlap, normal, point, apart := p.solveGJK(&s)
	if apart {
		if p.margin > 0 {
			// Divide the gap between the cores in proportion to the margins.
			point = point.AddScaled(normal, -overlap*(p.a.margin/p.margin))
		}
		return overlap, normal, point, overlap+p.margin > p.tol
	}
	overlap = math.Inf(1)
	for _, axis := range [...]Vec3{normalize(p.pos), {X: 1}, {Y: 1}, {Z: 1}, p.rot.x, p.rot.y, p.rot.z} {
		if axis.Dot(p.pos) < 0 {
			axis = axis.Neg()
		}
		if w, _ := p.support(axis); w.Dot(axis) < overlap {
			overlap, normal = w.Dot(axis), axis
		}
	}
	return overlap, normal, s.witnessPoint(), false
}
