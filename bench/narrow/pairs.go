package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/akgl-go/akgl/narrowphase"
)

const (
	// pairCount exceeds what a branch predictor can memorize.
	pairCount = 4096
	// shapeCountPerType is the number of distinct shapes of each type.
	shapeCountPerType = 16
)

// A shapeType is a kind of shape, and for a hull its number of points.
type shapeType struct{ kind, points int }

// A family is the pairs of any shapeType from one list with any from the other.
type family struct {
	name          string
	first, second []shapeType
}

// A sharedShape is one shape, for both sides.
type sharedShape struct {
	ours   narrowphase.Shape
	peer   peerBody
	radius float64 // of its bounding sphere
	curved bool
}

type posedShape struct {
	*sharedShape
	pos narrowphase.Vec3
	rot narrowphase.Quat
}

func (b *posedShape) newBody() narrowphase.Body { return b.ours.At(b.pos, b.rot) }

type bodyPair struct {
	a, b      posedShape
	tolerance float64 // libccd's convergence tolerance
}

func generateDirection(rng *rand.Rand) narrowphase.Vec3 {
	v := narrowphase.Vec3{X: rng.NormFloat64(), Y: rng.NormFloat64(), Z: rng.NormFloat64()}
	return v.Scale(1 / v.Len())
}

func generateRotation(rng *rand.Rand) narrowphase.Quat {
	x, y, z, w := rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()
	n := math.Sqrt(x*x + y*y + z*z + w*w)
	return narrowphase.Quat{X: x / n, Y: y / n, Z: z / n, W: w / n}
}

// generateShape makes a shape with sizes from 0.3 to 1.5. A hull's points lie on an
// ellipsoid, so every one is a vertex.
func generateShape(m shapeType, rng *rand.Rand) *sharedShape {
	size := narrowphase.Vec3{X: 0.3 + 1.2*rng.Float64(), Y: 0.3 + 1.2*rng.Float64(), Z: 0.3 + 1.2*rng.Float64()}
	s := &sharedShape{radius: max(size.X, size.Y, size.Z), curved: m.kind == cylinder || m.kind == cone || m.kind == ellipsoid}
	var points []narrowphase.Vec3
	switch m.kind {
	case sphere:
		s.ours, s.radius = narrowphase.Sphere(size.X), size.X
	case capsule:
		s.ours, s.radius = narrowphase.Capsule(size.X, size.Z), size.X+size.Z
	case box:
		s.ours, s.radius = narrowphase.Box(size), size.Len()
	case cylinder:
		s.ours, s.radius = narrowphase.Cylinder(size.X, size.Z), math.Hypot(size.X, size.Z)
	case cone:
		s.ours, s.radius = narrowphase.Cone(size.X, size.Z), math.Hypot(size.X, size.Z)
	case ellipsoid:
		s.ours = narrowphase.Ellipsoid(size)
	case hull:
		for range m.points {
			d := generateDirection(rng)
			points = append(points, narrowphase.Vec3{X: d.X * size.X, Y: d.Y * size.Y, Z: d.Z * size.Z})
		}
		var err error
		if s.ours, err = narrowphase.Hull(points); err != nil {
			log.Fatal(err)
		}
	}
	s.peer = newPeerShape(m.kind, size, points)
	return s
}

// generatePairs returns randomly rotated pairs. In half of them the depth or
// gap is 0.2% to 5% of their size. The others overlap by 15% to 60%, or are
// separated by 10% to 100%.
func (f family) generatePairs(overlapping bool) []bodyPair {
	rng, tester := rand.New(rand.NewPCG(1, 2)), narrowphase.NewTester(nil, narrowphase.Options{})
	shapesByType := map[shapeType][]*sharedShape{}
	selectShape := func(types []shapeType) posedShape {
		m := types[rng.IntN(len(types))]
		for len(shapesByType[m]) < shapeCountPerType {
			shapesByType[m] = append(shapesByType[m], generateShape(m, rng))
		}
		return posedShape{sharedShape: shapesByType[m][rng.IntN(shapeCountPerType)], rot: generateRotation(rng)}
	}
	var pairs []bodyPair
	for len(pairs) < pairCount {
		s := bodyPair{a: selectShape(f.first), b: selectShape(f.second)}
		if rng.IntN(2) == 0 {
			s.a, s.b = s.b, s.a
		}
		size := 2 * math.Sqrt(s.a.radius*s.b.radius)
		if s.tolerance = 1e-6 * size; s.a.curved || s.b.curved {
			s.tolerance *= 100
		}
		gap := 0.002 * math.Pow(25, rng.Float64())
		if far := rng.IntN(2) == 0; far && overlapping {
			gap = 0.15 + 0.45*rng.Float64()
		} else if far {
			gap = 0.1 + 0.9*rng.Float64()
		}
		if overlapping {
			gap = -gap
		}
		s.a.pos = generateDirection(rng).Scale(10)
		s.b.pos = s.a.pos.AddScaled(generateDirection(rng), s.a.radius+s.b.radius)
		s.b.pos = s.b.pos.AddScaled(s.computeContact(tester).Normal, gap*size-s.computeContact(tester).Distance)
		// Thin shapes can pass through each other.
		if d := s.computeContact(tester).Distance; math.Abs(d) > 0.001*size && d < 0 == overlapping {
			pairs = append(pairs, s)
		}
	}
	return pairs
}

func (s *bodyPair) computeContact(tester *narrowphase.Tester) narrowphase.Contact {
	a, b := s.a.newBody(), s.b.newBody()
	c, err := tester.Contact(&a, &b)
	if err != nil {
		log.Fatal(err)
	}
	return c
}
