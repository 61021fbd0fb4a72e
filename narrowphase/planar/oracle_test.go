package planar_test

import (
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// The oracle shares no method with the package. It works on complex128 points,
// builds the whole Minkowski difference, and measures from the origin to each
// of its sides.

var effort = flag.Int("effort", 1, "multiplies the number of random cases")

func toComplex(v planar.Vec2) complex128 { return complex(float64(v.X), float64(v.Y)) }
func toVec2(p complex128) planar.Vec2    { return geom.V(float32(real(p)), float32(imag(p))) }
func dot(p, q complex128) float64        { return real(p)*real(q) + imag(p)*imag(q) }
func cross(p, q complex128) float64      { return real(p)*imag(q) - imag(p)*real(q) }

func scaleComplex(p complex128, s float64) complex128 { return p * complex(s, 0) }

// A testBody holds the parameters of a body.
type testBody struct {
	shape planar.Shape
	pos   planar.Vec2
	angle float32
}

func (m testBody) body() *planar.Body {
	return new(m.shape.At(m.pos, m.angle))
}

func (m testBody) radius() float64 { return float64(m.shape.Radius()) }

func (m testBody) core() (points []complex128) {
	for i := range m.shape.Len() {
		points = append(points, toComplex(m.shape.Point(i))*cmplx.Rect(1, float64(m.angle))+toComplex(m.pos))
	}
	return points
}

func (m testBody) boundingRadius() (coreRadius float64) {
	for i := range m.shape.Len() {
		coreRadius = max(coreRadius, cmplx.Abs(toComplex(m.shape.Point(i))))
	}
	return coreRadius + m.radius()
}

func (m testBody) String() string {
	return fmt.Sprintf("{core %v radius %v pos %v angle %v}", testBody{shape: m.shape}.core(), m.radius(), m.pos, m.angle)
}

// tolerance is a fifth of that of the reference cases.
func tolerance(a, b testBody) float64 {
	return 4e-7*max(cmplx.Abs(toComplex(a.pos)), cmplx.Abs(toComplex(b.pos))) + 2e-6*(a.boundingRadius()+b.boundingRadius())
}

// minkowskiDifference returns the convex hull of every point of b minus every
// point of a.
func minkowskiDifference(a, b []complex128) []complex128 {
	var points, hull []complex128
	for _, p := range a {
		for _, q := range b {
			points = append(points, q-p)
		}
	}
	slices.SortFunc(points, func(p, q complex128) int {
		if real(p) < real(q) || real(p) == real(q) && imag(p) < imag(q) {
			return -1
		}
		return 1
	})
	for range 2 {
		var side []complex128
		for _, p := range points {
			for len(side) > 1 && cross(side[len(side)-1]-side[len(side)-2], p-side[len(side)-1]) <= 0 {
				side = side[:len(side)-1]
			}
			side = append(side, p)
		}
		hull = append(hull, side[:max(1, len(side)-1)]...)
		slices.Reverse(points)
	}
	return hull
}

// distanceTo returns the signed distance from a convex hull to the point at.
func distanceTo(hull []complex128, at complex128) float64 {
	minDistance, inside := math.Inf(1), false
	for i := range hull {
		p, q := hull[i]-at, hull[(i+1)%len(hull)]-at
		t := 0.0
		if p != q {
			t = min(max(-dot(p, q-p)/dot(q-p, q-p), 0), 1)
		}
		minDistance = min(minDistance, cmplx.Abs(p+scaleComplex(q-p, t)))
		if (imag(p) > 0) != (imag(q) > 0) && real(p)-imag(p)*real(q-p)/imag(q-p) > 0 {
			inside = !inside
		}
	}
	if inside {
		return -minDistance
	}
	return minDistance
}

func referenceDistance(a, b testBody) float64 {
	return distanceTo(minkowskiDifference(a.core(), b.core()), 0) - a.radius() - b.radius()
}

func (m testBody) distanceTo(p complex128) float64 {
	return distanceTo(minkowskiDifference([]complex128{0}, m.core()), p) - m.radius()
}

// supportPoint returns the point of m that lies farthest along the unit vector n.
func (m testBody) supportPoint(n complex128) complex128 {
	return slices.MaxFunc(m.core(), func(p, q complex128) int { return int(math.Copysign(1, dot(p-q, n))) }) + scaleComplex(n, m.radius())
}

// A caseGenerator makes shapes and poses, most of them deliberately degenerate.
type caseGenerator struct{ *rand.Rand }

func newCaseGenerator(seed uint64) caseGenerator {
	return caseGenerator{rand.New(rand.NewPCG(seed, 1))}
}

func chooseRandom[T any](s caseGenerator, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s caseGenerator) randomSigned(limit float64) float64 { return (2*s.Float64() - 1) * limit }
func (s caseGenerator) randomPerturbation() float64 {
	return s.randomSigned(math.Pow(10, -8*s.Float64()))
}
func (s caseGenerator) randomDirection() complex128 { return cmplx.Rect(1, s.randomSigned(math.Pi)) }

func (s caseGenerator) randomSize() float32 {
	return float32(chooseRandom(s, 0, 8, 8, 16, 4+96*s.Float64(), 4+96*s.Float64(), math.Abs(s.randomPerturbation()), 5000*s.Float64()))
}

func (s caseGenerator) randomShape() planar.Shape {
	w, h := s.randomSize(), s.randomSize()
	var points []planar.Vec2
	switch s.IntN(8) {
	case 0:
		return planar.Circle(w)
	case 1:
		return planar.Capsule(w, h)
	case 2, 3:
		return planar.Box(geom.V(w, h))
	case 4:
		return planar.Segment(geom.V(-w, 0), geom.V(h, chooseRandom(s, 0, s.randomSize())))
	case 5: // nearly collinear vertices and very short edges
		bump := float32(math.Abs(s.randomPerturbation()))
		points = []planar.Vec2{{X: -w}, {X: w * float32(s.randomSigned(1)), Y: -bump}, {X: w}, {X: w, Y: h}, {X: w - bump, Y: h + bump}, {X: -w, Y: h}}
	default:
		angles := make([]float64, 3+s.IntN(6))
		for i := range angles {
			angles[i] = s.randomSigned(math.Pi)
		}
		slices.Sort(angles)
		rotation := chooseRandom(s, 1, s.randomDirection())
		for _, a := range angles {
			points = append(points, toVec2(rotation*complex(float64(w)*math.Cos(a), float64(h)*math.Sin(a))))
		}
	}
	shape, err := planar.Polygon(points)
	if err != nil {
		return s.randomShape()
	}
	return shape
}

func (s caseGenerator) randomPair() (a, b testBody) {
	randomRightAngle := func() float64 { return float64(s.IntN(4)) * math.Pi / 2 }
	a = testBody{s.randomShape(), toVec2(scaleComplex(s.randomDirection(), chooseRandom(s, 0, 0, 100, 4000.0))), float32(chooseRandom(s, 0, randomRightAngle(), s.randomSigned(7)))}
	base := float64(a.angle) + randomRightAngle()
	b = testBody{chooseRandom(s, a.shape, s.randomShape(), s.randomShape()), a.pos, float32(chooseRandom(s, float64(a.angle), base, base+s.randomPerturbation(), s.randomSigned(7)))}
	radiusSum := a.boundingRadius() + b.boundingRadius()
	n := chooseRandom(s, s.randomDirection(), cmplx.Rect(1, base), cmplx.Rect(1, base+s.randomPerturbation()))
	var move complex128
	switch s.IntN(6) {
	case 0:
		move = scaleComplex(n, radiusSum*s.randomSigned(chooseRandom(s, 1.5, 1.5, 1000)))
	case 1: // vertex on vertex
		move = chooseRandom(s, a.core()...) - chooseRandom(s, b.core()...)
	case 2, 3: // touching, then slid along
		move = a.supportPoint(n) - b.supportPoint(-n) + scaleComplex(n*1i, chooseRandom(s, 0, s.randomPerturbation(), s.randomSigned(min(a.boundingRadius(), b.boundingRadius())), s.randomSigned(radiusSum), s.randomSigned(1000*radiusSum)))
	case 4:
		move = complex(float64(8*(s.IntN(9)-4)), float64(8*(s.IntN(9)-4)))
	}
	b.pos = toVec2(toComplex(b.pos) + move + scaleComplex(n, chooseRandom(s, 0, s.randomPerturbation(), radiusSum*s.randomPerturbation())))
	if radiusSum == 0 {
		return s.randomPair()
	}
	return a, b
}

// forEachPair runs check on seeded pairs, and stops at the first error it
// returns.
func forEachPair(t *testing.T, count int, check func(s caseGenerator, a, b testBody) error) {
	t.Helper()
	s := newCaseGenerator(1)
	for i := range count * *effort {
		a, b := s.randomPair()
		if err := check(s, a, b); err != nil {
			t.Fatalf("case %d: %v\na = %v\nb = %v\ntolerance %g", i, err, a, b, tolerance(a, b))
		}
	}
}

// exceedsTolerance is true for NaN too.
func exceedsTolerance(actual, expected, tolerance float64) bool {
	return !(math.Abs(actual-expected) <= tolerance)
}
