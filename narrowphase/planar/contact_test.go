package planar_test

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestContactMatchesOracle(t *testing.T) {
	forEachPair(t, 60000, func(_ caseGenerator, a, b testBody) error {
		actual, expected, tol := planar.Contact(a.body(), b.body()), referenceDistance(a, b), tolerance(a, b)
		n := toComplex(actual.Normal)
		switch {
		case exceedsTolerance(float64(actual.Distance), expected, tol):
			return fmt.Errorf("actual %v, expected distance %v", actual, expected)
		case exceedsTolerance(cmplx.Abs(n), 1, 1e-6) || exceedsTolerance(dot(b.supportPoint(-n)-a.supportPoint(n), n), expected, tol):
			return fmt.Errorf("the normal of %v does not return the gap %v", actual, expected)
		case planar.Overlap(a.body(), b.body()) != (actual.Distance <= 0):
			return fmt.Errorf("Overlap disagrees with %v", actual)
		}
		return nil
	})
}

func TestContactIsSymmetric(t *testing.T) {
	forEachPair(t, 20000, func(_ caseGenerator, a, b testBody) error {
		ab, ba := planar.Contact(a.body(), b.body()), planar.Contact(b.body(), a.body())
		if exceedsTolerance(float64(ab.Distance), float64(ba.Distance), tolerance(a, b)) {
			return fmt.Errorf("%v for (a, b) and %v for (b, a)", ab, ba)
		}
		return nil
	})
}

func TestRigidMotion(t *testing.T) {
	forEachPair(t, 20000, func(s caseGenerator, a, b testBody) error {
		rotation, shift := s.randomSigned(3), scaleComplex(s.randomDirection(), 1000)
		move := func(m testBody) testBody {
			return testBody{m.shape, toVec2(toComplex(m.pos)*cmplx.Rect(1, rotation) + shift), m.angle + float32(rotation)}
		}
		before, after := planar.Contact(a.body(), b.body()), planar.Contact(move(a).body(), move(b).body())
		if exceedsTolerance(float64(before.Distance), float64(after.Distance), tolerance(a, b)+tolerance(move(a), move(b))) {
			return fmt.Errorf("%v before and %v after", before, after)
		}
		return nil
	})
}

// resolution is the documented minimum distance that the package distinguishes
// from zero.
const resolution = 2e-18

func TestThinShapesInLineAreApart(t *testing.T) {
	s := newCaseGenerator(11)
	for range 20000 * *effort {
		angle, distance := float32(s.randomSigned(4)), float32(20+s.Float64()*4000)
		thin := []planar.Shape{planar.Segment(geom.V(0, -2), geom.V(0, 2)), planar.Capsule(1, 1), planar.Box(geom.V(1e-7, 2))}
		a, b := chooseRandom(s, thin...).At(planar.Vec2{}, angle), chooseRandom(s, thin...).At(geom.V(0, distance).Rotate(angle), angle)
		if actual := planar.Contact(&a, &b); exceedsTolerance(float64(actual.Distance), float64(distance-4), 2e-3) || planar.Overlap(&a, &b) {
			t.Fatalf("%v apart at angle %v returns %v", distance-4, angle, actual)
		}
	}
}

// scaleBody returns m enlarged about the world's origin.
func scaleBody(m testBody, factor float32) (_ testBody, err error) {
	var points []planar.Vec2
	for i := range m.shape.Len() {
		points = append(points, m.shape.Point(i).Scale(factor))
	}
	switch radius := m.shape.Radius() * factor; {
	case radius > 0:
		m.shape = planar.Capsule(radius, -points[0].Y)
	case len(points) < 3:
		m.shape = planar.Segment(points[0], points[len(points)-1])
	default:
		m.shape, err = planar.Polygon(points)
	}
	m.pos = m.pos.Scale(factor)
	return m, err
}

func TestScale(t *testing.T) {
	forEachPair(t, 20000, func(s caseGenerator, a, b testBody) error {
		factor := float32(math.Pow(2, float64(s.IntN(56)-20)))
		scaledA, errA := scaleBody(a, factor)
		scaledB, errB := scaleBody(b, factor)
		if err := errors.Join(errA, errB); err != nil {
			return err
		}
		actual, expected := planar.Contact(scaledA.body(), scaledB.body()), referenceDistance(a, b)
		if exceedsTolerance(float64(actual.Distance/factor), expected, tolerance(a, b)+resolution/float64(factor)) {
			return fmt.Errorf("%v at scale %v, expected distance %v", actual, factor, expected*float64(factor))
		}
		return nil
	})
}

func TestMovingByContactDistanceLeavesBodiesTouching(t *testing.T) {
	forEachPair(t, 20000, func(_ caseGenerator, a, b testBody) error {
		c, moved := planar.Contact(a.body(), b.body()), b
		moved.pos = b.pos.AddScaled(c.Normal, -c.Distance)
		if residual := referenceDistance(a, moved); exceedsTolerance(residual, 0, tolerance(a, b)+tolerance(a, moved)) {
			return fmt.Errorf("moving by %v leaves %v", c, residual)
		}
		return nil
	})
}

func TestPointCast(t *testing.T) {
	forEachPair(t, 10000, func(_ caseGenerator, a, b testBody) error {
		actual := planar.PointCast(b.pos, a.body())
		onBoundary := toComplex(b.pos.AddScaled(actual.Normal, -actual.Distance))
		if tol := tolerance(a, b); exceedsTolerance(float64(actual.Distance), a.distanceTo(toComplex(b.pos)), tol) || exceedsTolerance(a.distanceTo(onBoundary), 0, 2*tol) {
			return fmt.Errorf("actual %v, expected distance %v", actual, a.distanceTo(toComplex(b.pos)))
		}
		return nil
	})
}

func TestManifoldMatchesOracle(t *testing.T) {
	forEachPair(t, 60000, func(s caseGenerator, a, b testBody) error {
		margin, tol := chooseRandom(s, 0, 1, float32(math.Inf(1))), 2*tolerance(a, b)
		m, c := planar.Collide(a.body(), b.body(), margin), planar.Contact(a.body(), b.body())
		if (m.Count > 0) != (c.Distance <= margin) && (margin == 0 || exceedsTolerance(float64(c.Distance), float64(margin), tol)) {
			return fmt.Errorf("%v within %v disagrees with %v", m, margin, c)
		}
		minDistance := float32(math.Inf(1))
		for _, p := range m.Points[:m.Count] {
			minDistance = min(minDistance, p.Distance)
			half := scaleComplex(toComplex(m.Normal), float64(p.Distance)/2)
			errorA, errorB := a.distanceTo(toComplex(p.Pos)-half), b.distanceTo(toComplex(p.Pos)+half)
			// The second point of a round or overlapping shape may lie within it.
			if !(errorA <= tol && errorB <= tol) || float64(p.Distance-margin) > tol {
				return fmt.Errorf("a point of %v is %v off a and %v off b", m, errorA, errorB)
			}
		}
		if m.Count > 0 && (minDistance != c.Distance || m.Normal != c.Normal) {
			return fmt.Errorf("%v disagrees with %v", m, c)
		}
		if m.Count == 2 && m.Points[0].ID == m.Points[1].ID {
			return fmt.Errorf("%v repeats an ID", m)
		}
		return nil
	})
}

// A solver needs two contact points under a resting edge, with IDs that are
// stable under small perturbations, whichever body has the reference edge.
func TestRestingKeepsTwoPoints(t *testing.T) {
	square, capsule := planar.Box(geom.V(8, 8)), planar.Capsule(8, 8)
	wedge, err := planar.Polygon([]planar.Vec2{{X: -8, Y: 8}, {X: 8, Y: 8}, {Y: -8}})
	if err != nil {
		t.Fatal(err)
	}
	tops := []testBody{{shape: square}, {shape: capsule, angle: math.Pi / 2}, {shape: wedge}}
	floors := append([]testBody{{shape: planar.Box(geom.V(4000, 8))}, {shape: planar.Segment(geom.V(-8, -8), geom.V(8, -8))}}, tops[:2]...)
	s := newCaseGenerator(2)
	for _, floor := range floors {
		for _, top := range tops {
			var ids [2]uint16
			for i := range 500 {
				perturbed := testBody{top.shape, geom.V(float32(s.randomPerturbation()), -16+float32(s.randomPerturbation()/4)), top.angle + float32(s.randomPerturbation()/100)}
				m := planar.Collide(floor.body(), perturbed.body(), 1)
				if i == 0 {
					ids = [2]uint16{m.Points[0].ID, m.Points[1].ID}
				}
				if m.Count != 2 || ids != [2]uint16{m.Points[0].ID, m.Points[1].ID} || m.Points[0].Pos.Sub(m.Points[1].Pos).Len() < 14 {
					t.Fatalf("%v on %v returns %v, expected two far points with IDs %v", perturbed, floor, m, ids)
				}
			}
		}
	}
}
