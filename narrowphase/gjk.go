package narrowphase

import "math"

// The methods here implement GJK (Gilbert, Johnson and Keerthi), which moves a
// simplex toward the origin of the cores' Minkowski difference. The simplex is
// an upper bound on the distance, and each support point gives a lower bound.
//
// They return the overlap of the cores along a unit normal from A to B, negative
// for a gap, and the witness point on A.

// initialDirectionBias is how far the second search direction is biased from the
// line between the centers toward the origin. Values from 1 to 2 perform about
// equally.
const initialDirectionBias = 1.5

// initSimplex initializes s from two support points, and returns the vector from
// it to the origin. ok is false if either point proves a separation greater than
// gap.
//
// Near contact, the vector from the first point to the origin is almost tangent
// to the surface and selects a distant vertex. A partial bias toward it saves
// about half an iteration.
func (p *pair) initSimplex(s *simplex, gap float64) (dir Vec3, ok bool) {
	probe := p.pos
	if probe.LenSq() <= p.slop*p.slop {
		probe = Vec3{X: 1}
	}
	w, onA := p.support(probe)
	if exceedsGap(w.Dot(probe), probe.LenSq(), gap) {
		return Vec3{}, false
	}
	s.n = 0
	s.push(w, onA)
	dir = w.Neg()
	probe = p.pos.AddScaled(dir, initialDirectionBias)
	w, onA = p.support(probe)
	if exceedsGap(w.Dot(probe), probe.LenSq(), gap) {
		return Vec3{}, false
	}
	if w.Add(dir).Dot(dir) > 0 { // addVertex requires a point that makes progress.
		dir = s.addVertex(w, onA).Neg()
	}
	return dir, true
}

// intersects reports whether the shapes intersect. It uses no arena.
func (p *pair) intersects() bool {
	var s simplex
	near, gap := p.margin+p.tol, p.margin+p.slop
	dir, ok := p.initSimplex(&s, gap)
	if !ok {
		return false
	}
	for range p.iterations {
		lenSq := dir.LenSq()
		if lenSq <= near*near {
			return true
		}
		w, onA := p.support(dir)
		if exceedsGap(w.Dot(dir), lenSq, gap) {
			return false
		}
		dir = s.addVertex(w, onA).Neg()
	}
	overlap, _ := p.searchMinOverlap(normalize(dir))
	return overlap >= -gap
}

// solveGJK computes the distance between the cores. If they are not apart, it
// leaves s enclosing the origin, or within half the tolerance of it.
func (p *pair) solveGJK(s *simplex) (overlap float64, normal, onA Vec3, apart bool) {
	dir, _ := p.initSimplex(s, math.Inf(1))
	tolSq := p.tol * p.tol
	for range p.iterations {
		lenSq := dir.LenSq()
		if 4*lenSq <= tolSq {
			return 0, Vec3{}, Vec3{}, false
		}
		w, onA := p.support(dir)
		along := w.Dot(dir)
		if boundGap := lenSq + along; boundGap <= 0 || boundGap*boundGap <= tolSq*lenSq {
			length := math.Sqrt(lenSq)
			return along / length, dir.Scale(1 / length), s.witnessPoint(), true
		}
		dir = s.addVertex(w, onA).Neg()
	}
	overlap, normal = p.searchMinOverlap(normalize(dir))
	return overlap, normal, p.witnessPoint(overlap, normal), true
}

// witnessPoint finds the contact point on A for a known overlap and normal, by
// translating B until the cores touch and running GJK.
func (p *pair) witnessPoint(overlap float64, normal Vec3) Vec3 {
	var s, best simplex
	dir, minLenSq := normal, math.Inf(1)
	for range p.iterations {
		w, onA := p.support(dir)
		w = w.AddScaled(normal, -overlap)
		if s.n > 0 && dir.LenSq()+w.Dot(dir) <= mul(p.slop, dir.Len()) {
			break
		}
		dir = s.addVertex(w, onA).Neg()
		if lenSq := dir.LenSq(); lenSq < minLenSq {
			best, minLenSq = s, lenSq
		}
		if minLenSq <= p.tol*p.tol {
			break
		}
	}
	return best.witnessPoint()
}

// solveGJKEPA handles any pair, by GJK and then, if the cores overlap, by EPA.
func (p *pair) solveGJKEPA(t *Tester) (overlap float64, normal, onA Vec3) {
	var s simplex
	overlap, normal, onA, apart := p.solveGJK(&s)
	if apart {
		return overlap, normal, onA
	}
	return p.solveEPA(&s, t.scratch)
}
