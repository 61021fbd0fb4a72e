package narrowphase

import (
	"math"
	"math/rand/v2"
)

// A sceneGenerator makes pairs of shapes, most of them degenerate in several
// ways.
type sceneGenerator struct{ *rand.Rand }

func newSceneGenerator(seed int) sceneGenerator {
	return sceneGenerator{rand.New(rand.NewPCG(uint64(seed), 3))}
}

// randomLogUniform returns ten to a random power between low and high.
func (g sceneGenerator) randomLogUniform(low, high float64) float64 {
	return math.Pow(10, low+g.Float64()*(high-low))
}

// randomPerturbation returns zero, or a signed value of magnitude 1e-16 to 0.1.
func (g sceneGenerator) randomPerturbation() float64 {
	return float64(g.IntN(3)-1) * g.randomLogUniform(-16, -1)
}

func (g sceneGenerator) randomSize() float64 {
	switch g.IntN(14) {
	case 0:
		return 0
	case 1:
		return g.randomLogUniform(-7, 0)
	case 2, 3:
		return 1 + g.randomPerturbation()
	case 4, 5, 6:
		return float64(1+g.IntN(4)) / 2
	}
	return 0.2 + 2*g.Float64()
}

func (g sceneGenerator) randomRotation() [4]float64 {
	return [4]float64{g.NormFloat64(), g.NormFloat64(), g.NormFloat64(), g.NormFloat64()}
}

// degenerateRotation usually returns a rotation that leaves axes parallel or
// nearly parallel.
func (g sceneGenerator) degenerateRotation() [4]float64 {
	q := identityRotation
	switch g.IntN(6) {
	case 0, 1:
		return g.randomRotation()
	case 2:
		q[g.IntN(3)] = 1
	case 3:
		q[2] = g.NormFloat64()
	}
	if g.IntN(3) == 0 {
		q = compose(q, [4]float64{g.randomPerturbation(), g.randomPerturbation(), g.randomPerturbation(), 1})
	}
	return q
}

func (g sceneGenerator) randomPoints() (points [][3]float64) {
	n, style := 1+g.IntN(2<<g.IntN(7)), g.IntN(6)
	if g.IntN(200) == 0 {
		n = 3000
	}
	stretch, rotation, shift := vec(g.randomSize(), g.randomSize(), g.randomSize()), g.degenerateRotation(), Vec3{}
	if g.IntN(3) == 0 {
		stretch = vec(1, 1, 1)
	}
	if g.IntN(5) == 0 {
		shift = randomDirection(g.Rand).Scale(g.randomLogUniform(-1, 2))
	}
	for i := range n {
		v := randomDirection(g.Rand)
		sin, cos := math.Sincos(2 * math.Pi * float64(i/2) / float64((n+1)/2))
		switch style {
		case 0: // a cloud
			v = v.Scale(g.Float64())
		case 1: // a lattice, full of repeated and coplanar points
			v = vec(float64(g.IntN(5)-2), float64(g.IntN(3)-1), float64(g.IntN(3)-1))
		case 2: // a prism
			v = vec(sin, cos, float64(i%2*2-1))
		case 3: // clusters at a box's vertices
			v = boxSupport(vec(1, 1, 1), v).AddScaled(randomDirection(g.Rand), g.randomPerturbation())
		}
		points = append(points, toArray(rotate(rotation, mulComponents(v, stretch)).Add(shift)))
	}
	return points
}

func (g sceneGenerator) randomShape() testShape {
	s := testShape{Quat: identityRotation}
	s.Shape = []string{"sphere", "capsule", "box", "cylinder", "cone", "ellipsoid", "hull", "hull"}[g.IntN(8)]
	switch s.Shape {
	case "sphere":
		s.Radius = g.randomSize()
	case "box":
		s.Half = [3]float64{g.randomSize(), g.randomSize(), g.randomSize()}
	case "ellipsoid":
		if s.Radii = [3]float64{g.randomSize(), g.randomSize(), g.randomSize()}; g.IntN(3) == 0 {
			s.Radii[1] = s.Radii[0]
		}
	case "hull":
		s.Points = g.randomPoints()
	default:
		s.Radius, s.HalfHeight = g.randomSize(), g.randomSize()
	}
	return s
}

func (g sceneGenerator) randomPair() (a, b testShape) {
	a, b = g.randomShape(), g.randomShape()
	switch g.IntN(8) {
	case 0:
		b = a
	case 1:
		b = b.scaled(g.randomLogUniform(-8, 0))
	}
	b.Quat = g.degenerateRotation()
	axis := []Vec3{{X: 1}, {Z: 1}, {Z: -1}, randomDirection(g.Rand)}[g.IntN(4)]
	var pos Vec3
	switch g.IntN(7) {
	case 0: // concentric
	case 1: // coaxial
		pos = axis.Scale(g.randomSize())
	case 2: // resting on a face
		pos = axis.Scale(referenceOverlap(&a, &b, axis)).AddScaled(perpendicular(axis), g.randomSize()/2)
	case 3: // projections on axis just touch
		pos = axis.Scale(referenceOverlap(&a, &b, axis))
	case 4: // touching, or nearly
		b.Pos = toArray(randomDirection(g.Rand).Scale(2 * g.Float64()))
		c, _ := NewTester(nil, Options{}).Contact(a.body(), b.body())
		pos = fromArray(b.Pos).AddScaled(c.Normal, -c.Distance+g.randomPerturbation())
	case 5:
		pos = randomDirection(g.Rand).Scale(g.randomLogUniform(-1, 1) * g.randomLogUniform(0, 2*float64(g.IntN(4))))
	default:
		pos = randomDirection(g.Rand).Scale(3 * g.Float64())
	}
	if g.IntN(3) == 0 {
		pos = pos.AddScaled(randomDirection(g.Rand), g.randomPerturbation())
	}
	b.Pos = toArray(pos)
	if g.IntN(2) == 0 {
		q, shift := g.randomRotation(), randomDirection(g.Rand).Scale(g.randomLogUniform(-1, 7)*float64(g.IntN(2)))
		a, b = a.transformed(q, shift), b.transformed(q, shift)
	}
	if g.IntN(4) == 0 {
		k := g.randomLogUniform(-30, 30)
		a, b = a.scaled(k), b.scaled(k)
	}
	if g.IntN(2) == 0 {
		return b, a
	}
	return a, b
}

// perturbShape returns s with its size, rotation or kind changed at random.
func (g sceneGenerator) perturbShape(s testShape) testShape {
	pos := s.Pos
	s = s.scaled([]float64{1, 1 + g.randomPerturbation(), 0.5 + g.Float64()}[g.IntN(3)])
	s.Pos = pos
	if g.IntN(3) == 0 {
		s.Quat = compose(s.Quat, [4]float64{g.randomPerturbation(), g.randomPerturbation(), g.randomPerturbation(), 1})
	}
	switch half := fromArray(s.Half); {
	case g.IntN(2) == 0:
	case s.Shape == "box":
		// Hulls have no closed form. These include points on faces and edges.
		s.Shape, s.Half = "hull", [3]float64{}
		for i := range 27 {
			s.Points = append(s.Points, toArray(mulComponents(half, vec(float64(i%3-1), float64(i/3%3-1), float64(i/9-1)))))
		}
	case s.HalfHeight > 0:
		s.Shape = []string{"capsule", "cylinder", "cone"}[g.IntN(3)]
	case s.Shape == "sphere":
		s.Shape, s.Radius, s.Radii = "ellipsoid", 0, [3]float64{s.Radius, s.Radius * (1 + g.randomPerturbation()), s.Radius * (1 + g.randomPerturbation())}
	}
	return s
}
