package narrowphase

// A simplex is up to four points of the Minkowski difference.
type simplex struct {
	w   [4]Vec3
	onA [4]Vec3 // the point of A that each came from
	n   int
}

func (s *simplex) push(w, onA Vec3) {
	s.w[s.n&3], s.onA[s.n&3] = w, onA
	s.n++
}

func (s *simplex) move(to, from int) { s.w[to&3], s.onA[to&3] = s.w[from&3], s.onA[from&3] }

// addVertex adds w, reduces the simplex to the vertices that support its point
// nearest the origin, and returns that point. If all four remain, they enclose
// the origin. w was found by searching toward the origin, so it is never
// dropped.
//
// The result is computed from cross products, not barycentric weights, so that
// it stays orthogonal to its edge or face however short it is.
func (s *simplex) addVertex(w, onA Vec3) Vec3 {
	var v Vec3
	var keep uint // bit i is set if old point i is needed
	switch s.n {
	case 0:
		v = w
	case 1:
		v, keep = nearestOnEdge(w, s.w[0], 1)
	case 2:
		v, keep = nearestOnTriangle(w, s.w[0], s.w[1], 1, 2)
	default:
		v, keep = s.nearestOnTetrahedron(w)
	}
	switch keep {
	case 0b010:
		s.move(0, 1)
	case 0b100, 0b110:
		s.move(0, 2)
	case 0b101:
		s.move(1, 2)
	}
	s.n = int(keep&1 + keep>>1&1 + keep>>2)
	s.push(w, onA)
	return v
}

// nearestOnEdge returns the point nearest the origin on the ray from w through
// a, and bitA unless that is w.
func nearestOnEdge(w, a Vec3, bitA uint) (Vec3, uint) {
	e := a.Sub(w)
	if w.Dot(e) >= 0 {
		return w, 0
	}
	if a.Dot(e) <= 0 {
		return a, bitA
	}
	return e.Cross(w.Cross(e)).Scale(1 / (e.LenSq() + minLengthSq)), bitA
}

// nearestOnTriangle is nearestOnEdge for the triangle w, a, b.
func nearestOnTriangle(w, a, b Vec3, bitA, bitB uint) (Vec3, uint) {
	ea, eb := a.Sub(w), b.Sub(w)
	n := ea.Cross(eb)
	cross := n.Cross(w)
	pastA, pastB := cross.Dot(ea) <= 0, cross.Dot(eb) >= 0
	switch {
	case !pastA && !pastB:
		return n.Scale(n.Dot(w) / (n.LenSq() + minLengthSq)), bitA | bitB
	case pastA && (!pastB || w.Dot(ea) < 0):
		return nearestOnEdge(w, a, bitA)
	}
	return nearestOnEdge(w, b, bitB)
}

// nearestOnTetrahedron is nearestOnEdge for w and the simplex's triangle.
func (s *simplex) nearestOnTetrahedron(w Vec3) (v Vec3, keep uint) {
	ea, eb, ec := s.w[0].Sub(w), s.w[1].Sub(w), s.w[2].Sub(w)
	ab := ea.Cross(eb)
	volume, cross := ab.Dot(ec), ec.Cross(w)
	// Each is positive if the origin is inside the face opposite that point.
	inside := [3]float64{-cross.Dot(eb) * volume, cross.Dot(ea) * volume, -ab.Dot(w) * volume}
	keep, minLenSq := 0b111, maxInputMagnitude
	for opposite, depth := range inside {
		if depth > 0 {
			continue
		}
		i, j := [3]uint{1, 0, 0}[opposite], [3]uint{2, 2, 1}[opposite]
		u, needs := nearestOnTriangle(w, s.w[i&3], s.w[j&3], 1<<(i&3), 1<<(j&3))
		if sq := u.LenSq(); sq < minLenSq {
			v, keep, minLenSq = u, needs, sq
		}
	}
	return v, keep
}

// witnessPoint returns the point of A that corresponds to the simplex's point
// nearest the origin.
func (s *simplex) witnessPoint() Vec3 {
	var weights [4]float64
	switch a, b, c, d := s.w[0], s.w[1], s.w[2], s.w[3]; s.n {
	case 2:
		e := b.Sub(a)
		weights[0], weights[1] = b.Dot(e), -a.Dot(e)
	case 3:
		u := triangleWeights(a, b, c)
		weights[0], weights[1], weights[2] = u.X, u.Y, u.Z
	case 4:
		ea, eb, ec := a.Sub(d), b.Sub(d), c.Sub(d)
		bc := eb.Cross(ec)
		if volume := bc.Dot(ea); volume != 0 {
			u := vec(bc.Dot(d), ec.Cross(ea).Dot(d), ea.Cross(eb).Dot(d)).Scale(-1 / volume)
			weights = [4]float64{u.X, u.Y, u.Z, 1 - u.X - u.Y - u.Z}
		}
	}
	var sum Vec3
	total := 0.0
	for i, weight := range weights {
		if weight > 0 {
			sum, total = sum.AddScaled(s.onA[i], weight), total+weight
		}
	}
	if !(total > minLengthSq && total < maxInputMagnitude) {
		return s.onA[0]
	}
	return sum.Scale(1 / total)
}

// sliverSine is the sine of an angle so acute that barycentric weights lose four
// digits.
const sliverSine = 1e-4

// triangleWeights returns the unnormalized barycentric weights of the origin's
// projection onto the plane of a, b and c.
func triangleWeights(a, b, c Vec3) Vec3 {
	ab, ac := b.Sub(a), c.Sub(a)
	n := ab.Cross(ac)
	cross := n.Cross(a)
	u, v := -cross.Dot(ac), cross.Dot(ab)
	total := n.LenSq()
	if total > minLengthSq && total < sliverSine*sliverSine*ab.LenSq()*ac.LenSq() {
		// A sliver triangle loses precision: apply one step of iterative refinement.
		cross = n.Cross(a.AddScaled(ab, u/total).AddScaled(ac, v/total))
		u, v = u-cross.Dot(ac), v+cross.Dot(ab)
	}
	return vec(total-u-v, u, v)
}
