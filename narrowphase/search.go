package narrowphase

import "math"

const (
	// probesPerIteration times max_iterations bounds a search's support calls.
	probesPerIteration = 8192
	// Past this depth, cells are only bisected. That is slower than splitting at
	// the support function's discontinuities, but guaranteed to shrink them.
	bisectionDepth = 64
	// maxCellDepth is where halving no longer changes a float64.
	maxCellDepth = bisectionDepth + 128
	// toleranceDivisor divides the search tolerance after each pass.
	toleranceDivisor = 16
)

// A directionSearch finds the direction of minimum overlap by branch and bound.
//
// It is the fallback where GJK and EPA do not converge, chiefly where a circle
// or sphere of directions is almost equally good, as for coaxial cylinders. EPA
// would need a face for each of them. The search subdivides the sphere of
// directions into triangular cells, depth first, and prunes each cell whose
// lower bound is no better than minOverlap. It is slow, but needs no arena and
// accumulates no rounding error.
type directionSearch struct {
	minOverlap float64 // the minOverlap overlap so far
	bestDir    Vec3    // its direction
	tolerance  float64 // improvements smaller than this are not sought
	budget     int     // support calls left; negative once the search has failed
}

// A supportSample is a unit direction with its support point.
type supportSample struct {
	dir, w  Vec3
	overlap float64
}

// searchMinOverlap returns the minimum overlap of the cores, and its direction.
// The unit vector guess gives the initial upper bound.
func (p *pair) searchMinOverlap(guess Vec3) (overlap float64, normal Vec3) {
	s := directionSearch{minOverlap: math.Inf(1), budget: p.iterations * probesPerIteration}
	s.evaluateDirection(p, guess)
	var axes [3][2]supportSample
	for i, axis := range [...]Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		axes[i] = [2]supportSample{s.evaluateDirection(p, axis), s.evaluateDirection(p, axis.Neg())}
	}
	// Coarse passes locate the global minimum's basin, so that fine passes prune
	// the others.
	for s.tolerance = p.radiusSum; s.budget >= 0 && p.err == nil; {
		s.tolerance = max(s.tolerance/toleranceDivisor, p.tol)
		for octant := range 8 {
			s.searchCell(p, &axes[0][octant&1], &axes[1][octant>>1&1], &axes[2][octant>>2], 0)
		}
		if s.tolerance == p.tol {
			break
		}
	}
	if s.budget < 0 {
		p.recordError(ErrNoConvergence)
	}
	return s.minOverlap, s.bestDir
}

func (s *directionSearch) evaluateDirection(p *pair, dir Vec3) supportSample {
	s.budget--
	w, _ := p.support(dir)
	overlap := w.Dot(dir)
	if overlap < s.minOverlap {
		s.minOverlap, s.bestDir = overlap, dir
	}
	return supportSample{dir, w, overlap}
}

// searchCell searches the directions between a, b and c.
func (s *directionSearch) searchCell(p *pair, a, b, c *supportSample, depth int) {
	bound := s.minOverlap - s.tolerance
	if s.budget < 0 || canPruneCell(a, b, c, bound) {
		return
	}
	if depth == maxCellDepth {
		s.budget = -1
		return
	}
	boundGap, dir := chooseSplit(a, b, bound, depth)
	boundGapBC, dirBC := chooseSplit(b, c, bound, depth)
	boundGapCA, dirCA := chooseSplit(c, a, bound, depth)
	switch {
	case boundGapBC > boundGap && boundGapBC >= boundGapCA:
		a, b, c, dir = b, c, a, dirBC
	case boundGapCA > boundGap:
		a, b, c, dir = c, a, b, dirCA
	}
	mid := s.evaluateDirection(p, normalize(dir))
	if b.overlap < a.overlap {
		a, b = b, a
	}
	s.searchCell(p, a, c, &mid, depth+1)
	s.searchCell(p, b, c, &mid, depth+1)
}

// chooseSplit returns where to split the cell edge from a to b, and the
// uncertainty of the bound on that edge. It splits where the two support points
// have equal projections, which finds a discontinuity in one step and adapts the
// cells to long or flat shapes.
func chooseSplit(a, b *supportSample, bound float64, depth int) (boundGap float64, dir Vec3) {
	difference := a.w.Sub(b.w)
	ofA, ofB := difference.Dot(a.dir), -difference.Dot(b.dir)
	// The edge's length adds uncertainty too: see canPruneCell.
	const tieBreak = 1e-100
	boundGap, dir = mul(max(-bound/8, tieBreak), a.dir.Sub(b.dir).LenSq()), a.dir.Add(b.dir)
	if ofA > 0 && ofB > 0 && depth < bisectionDepth {
		if fraction := ofA / (ofA + ofB); mul(fraction, ofB) > boundGap {
			return mul(fraction, ofB), a.dir.AddScaled(b.dir.Sub(a.dir), fraction)
		}
	}
	return boundGap, dir
}

// canPruneCell reports whether the overlap is at least bound in every direction
// between a, b and c. It is if some convex combination of their support points,
// which lies in the Minkowski difference, has a projection of at least bound on
// all three.
func canPruneCell(a, b, c *supportSample, bound float64) bool {
	if bound < 0 {
		// A convex combination of the directions is shorter than 1, and normalizing
		// it magnifies a gap. This factor is a lower bound on its length.
		cos := min(a.dir.Dot(b.dir), b.dir.Dot(c.dir), c.dir.Dot(a.dir))
		bound = mul(bound, math.Sqrt((1+mul(2, cos))/3))
	}
	dirs, planeOffset := rotationMatrix{a.dir, b.dir, c.dir}, vec(bound, bound, bound)
	u, v, w := dirs.toLocal(a.w).Sub(planeOffset), dirs.toLocal(b.w).Sub(planeOffset), dirs.toLocal(c.w).Sub(planeOffset)
	if segmentMeetsPositiveOctant(u, v) || segmentMeetsPositiveOctant(v, w) || segmentMeetsPositiveOctant(w, u) {
		return true
	}
	// The best combination of all three has equal projections on the directions.
	points := rotationMatrix{a.w, b.w, c.w}
	weights := points.toLocal(a.dir.Sub(c.dir)).Cross(points.toLocal(b.dir.Sub(c.dir)))
	weights = abs(weights)
	combination := u.Scale(weights.X).AddScaled(v, weights.Y).AddScaled(w, weights.Z)
	return combination.X > 0 && combination.Y > 0 && combination.Z > 0
}

// segmentMeetsPositiveOctant reports whether a point between u and v has no
// negative component.
func segmentMeetsPositiveOctant(u, v Vec3) bool {
	from, to := 0.0, 1.0
	for _, ends := range [...][2]float64{{u.X, v.X}, {u.Y, v.Y}, {u.Z, v.Z}} {
		switch start, end := ends[0], ends[1]; {
		case start < 0 && end < 0:
			return false
		case start < 0:
			from = max(from, start/(start-end))
		case end < 0:
			to = min(to, start/(start-end))
		}
	}
	return from <= to
}
