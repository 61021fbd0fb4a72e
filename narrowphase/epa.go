package narrowphase

import (
	"math"

	"github.com/akgl-go/akgl/arena"
)

// solveEPA computes the penetration of overlapping cores by the expanding
// polytope algorithm, starting from a simplex at the origin. The polytope's
// nearest face is a lower bound on the depth and the support point beyond it is
// an upper bound; support points are added until they converge. If the polytope
// is full or numerically degenerate, searchMinOverlap is the fallback.
func (p *pair) solveEPA(s *simplex, scratch *arena.Arena) (overlap float64, normal, onA Vec3) {
	for s.n < 4 {
		normal = s.orthogonalDirection()
		w, onA := p.support(normal)
		if overlap = w.Dot(normal); overlap <= p.tol/2 {
			// The origin is on the surface, or the difference is flat.
			return overlap, normal, p.witnessPoint(overlap, normal)
		}
		s.push(w, onA)
	}

	var poly polytope
	if err := poly.reserve(scratch, polytopeVertices(p.iterations)); err != nil {
		p.recordError(err)
		return 0, Vec3{}, Vec3{}
	}
	valid := poly.start(p, s)
	for i := 0; valid && i < p.iterations; i++ {
		nearest := poly.nearest()
		f := &poly.faces[nearest]
		normal = f.normal
		w, onA := p.support(normal)
		if along := w.Dot(normal); !exceedsGap(f.planeOffset-along, f.lenSq, p.tol) {
			length := math.Sqrt(f.lenSq)
			overlap, normal = along/length, normal.Scale(1/length)
			if poly.findWitnessFace(nearest, s) {
				return overlap, normal, s.witnessPoint()
			}
			return overlap, normal, p.witnessPoint(overlap, normal)
		}
		valid = poly.expand(nearest, w, onA)
	}
	overlap, normal = p.searchMinOverlap(normalize(normal))
	return overlap, normal, p.witnessPoint(overlap, normal)
}

// orthogonalDirection returns a unit vector orthogonal to a simplex of fewer
// than four points.
func (s *simplex) orthogonalDirection() Vec3 {
	if s.n == 1 {
		return normalize(s.w[0])
	}
	edge := s.w[1].Sub(s.w[0])
	if s.n == 2 {
		return normalize(perpendicular(edge))
	}
	return normalize(edge.Cross(s.w[2].Sub(s.w[0])))
}
