package planar_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestPolygonRemovesRedundantPoints(t *testing.T) {
	expected := planar.Box(geom.V(2, 1))
	polygon := pointsFromXY(-2, -1, 0, -1, 2, -1, 2, -1, 2, 1, 0, 1-1e-7, -2, 1, -2, -1)
	for range 2 {
		actual, err := planar.Polygon(polygon)
		if err != nil || actual.Len() != 4 {
			t.Fatalf("%v returns %d vertices and %v", polygon, actual.Len(), err)
		}
		for i := range 4 {
			if actual.Point(i) != expected.Point(i) || actual.Normal(i) != expected.Normal(i) {
				t.Errorf("vertex %d is %v with normal %v", i, actual.Point(i), actual.Normal(i))
			}
		}
		slices.Reverse(polygon)
	}
}

func TestBodyAccessors(t *testing.T) {
	forEachPair(t, 5000, func(_ caseGenerator, a, b testBody) error {
		body, tol := a.shape.At(b.pos, a.angle), tolerance(a, b)
		body.MoveTo(a.pos)
		r := body.Bounds()
		for n, edge := range map[complex128]float32{1: r.Max().X, -1: -r.X, 1i: r.Max().Y, -1i: -r.Y} {
			if exceedsTolerance(float64(edge), dot(a.supportPoint(n), n), tol) {
				return fmt.Errorf("the bounds %v are wrong toward %v", r, n)
			}
		}
		if rotated := (testBody{shape: body.Shape(), pos: body.Pos()}); exceedsTolerance(real(rotated.supportPoint(1)), real(a.supportPoint(1)), tol) {
			return fmt.Errorf("the rotated shape is %v", rotated)
		}
		return nil
	})
}

func invalidBodies() []planar.Body {
	bodies := []planar.Body{{}, planar.Shape{}.At(geom.V(1, 1), 1)}
	nan, inf, origin := float32(math.NaN()), float32(math.Inf(1)), planar.Vec2{}
	for _, x := range []float32{nan, inf, -inf, 1e19, -1} {
		for _, s := range []planar.Shape{planar.Circle(x), planar.Box(geom.V(x, 1)), planar.Box(geom.V(0, x)), planar.Capsule(x, 1), planar.Capsule(1, x)} {
			bodies = append(bodies, s.At(origin, 0))
		}
		if x != -1 {
			moved := planar.Circle(1).At(geom.V(x, 0), 1)
			moved.MoveTo(origin)
			bodies = append(bodies, moved, planar.Segment(origin, geom.V(0, x)).At(origin, 0), planar.Box(geom.V(1, 1)).At(geom.V(0, x), 1))
		}
	}
	return append(bodies, planar.Circle(1).At(origin, nan), planar.Box(geom.V(1, 1)).At(origin, inf))
}

func TestInvalidInputIsNeverAMiss(t *testing.T) {
	nan := float32(math.NaN())
	assertInvalidHit := func(label string, hit bool, err error) {
		t.Helper()
		if !hit || !errors.Is(err, planar.ErrInvalid) {
			t.Errorf("%s: hit %v, error %v", label, hit, err)
		}
	}
	for _, shape := range []planar.Shape{planar.Circle(1), planar.Box(geom.V(1, 1)), planar.Capsule(1, 1)} {
		valid := shape.At(geom.V(500, 500), 0)
		for i, invalid := range invalidBodies() {
			label := fmt.Sprint("body ", i)
			assertInvalidHit(label, invalid.Bounds().Overlaps(valid.Bounds()), invalid.Err())
			for _, p := range [][2]*planar.Body{{&invalid, &valid}, {&valid, &invalid}, {&invalid, &invalid}} {
				c, m := planar.Contact(p[0], p[1]), planar.Collide(p[0], p[1], 0)
				assertInvalidHit(label, c.Distance < 0 && planar.Overlap(p[0], p[1]), c.Err())
				assertInvalidHit(label, m.Count == 1 && m.Points[0].Distance < 0, m.Err())
				hit, ok := planar.ShapeCast(p[0], geom.V(1, 0), p[1])
				assertInvalidHit(label, ok, hit.Err())
			}
		}
		hit, ok := planar.RayCast(geom.V(nan, 0), geom.V(1, 0), &valid)
		assertInvalidHit("origin", ok, hit.Err())
		hit, ok = planar.RayCast(geom.V(0, 0), geom.V(0, float32(math.Inf(-1))), &valid)
		assertInvalidHit("motion", ok, hit.Err())
		c, m := planar.PointCast(geom.V(0, nan), &valid), planar.Collide(&valid, &valid, nan)
		assertInvalidHit("point", c.Distance < 0, c.Err())
		assertInvalidHit("margin", m.Count > 0, m.Err())
		hit, _ = planar.ShapeCast(&valid, geom.V(1, 0), &valid)
		if err := errors.Join(shape.Err(), valid.Err(), hit.Err(), planar.Contact(&valid, &valid).Err(), planar.Collide(&valid, &valid, 0).Err(), planar.Manifold{}.Err()); err != nil {
			t.Errorf("valid input returns %v", err)
		}
	}
}

// The largest and smallest valid numbers must not overflow into a NaN or a miss.
func TestExtremeNumbers(t *testing.T) {
	s := newCaseGenerator(8)
	size := func() float32 { return chooseRandom[float32](s, 0, 1e-45, 1e-30, 1e-19, 1, planar.MaxCoordinate) }
	randomPosition := func() planar.Vec2 { return geom.V(size(), -size()).Scale(chooseRandom[float32](s, 1, -1)) }
	random := func() testBody {
		return testBody{chooseRandom(s, planar.Box(geom.V(size(), size())), planar.Capsule(size(), size()), planar.Segment(randomPosition(), randomPosition())), randomPosition(), float32(s.IntN(3))}
	}
	for range 20000 * *effort {
		a, b := random(), random()
		c, m := planar.Contact(a.body(), b.body()), planar.Collide(a.body(), b.body(), float32(math.Inf(1)))
		hit, _ := planar.ShapeCast(a.body(), randomPosition(), b.body())
		all := m.Points[0].Pos.Add(m.Points[1].Pos).Add(hit.Point).Add(hit.Normal)
		if exceedsTolerance(float64(c.Distance), referenceDistance(a, b), tolerance(a, b)+resolution) || c.Err() != nil || m.Count == 0 ||
			exceedsTolerance(float64(all.X+all.Y+hit.Fraction+m.Points[1].Distance), 0, 1e21) {
			t.Fatalf("%v and %v return %v, %v and %v", a, b, c, m, hit)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	s, bodies, polygon := newCaseGenerator(9), invalidBodies(), randomStarPolygon(newCaseGenerator(9), 8, 0)
	for range 40 {
		a, b := s.randomPair()
		bodies = append(bodies, *a.body(), *b.body())
	}
	errorCount := 0
	alloctest.None(t, func() {
		shape, _ := planar.Polygon(polygon)
		bodies[0] = shape.At(geom.V(1, 2), 3)
		for i := range bodies {
			for j := range bodies {
				a, b := &bodies[i], &bodies[j]
				hit, _ := planar.ShapeCast(a, b.Pos().Sub(a.Pos()), b)
				planar.RayCast(a.Pos(), hit.Point, b)
				planar.PointCast(a.Bounds().Min(), b)
				if planar.Overlap(a, b) && planar.Contact(a, b).Err() != nil && planar.Collide(a, b, 1).Err() != nil {
					errorCount++
				}
				planar.Collide(a, b, 1)
			}
		}
	})
	if errorCount == 0 {
		t.Error("no failing query was tried")
	}
}

// The same queries must return the same bits on every processor. Change the hash
// only with a change to the arithmetic, which also changes every replay.
func TestResultsArePinned(t *testing.T) {
	s, hash := newCaseGenerator(10), fnv.New64a()
	number := func() float32 { return float32(s.IntN(4000)-2000) / 64 }
	wedge, err := planar.Polygon(pointsFromXY(-9, -7, 12.1, -3, 10, 8.3, -4, 11))
	if err != nil {
		t.Fatal(err)
	}
	shapes := []planar.Shape{wedge, planar.Circle(7.3), planar.Box(geom.V(11.1, 5.7)), planar.Capsule(3.3, 9.1), planar.Segment(geom.V(-9, 1), geom.V(7, 3))}
	for range 5000 {
		a := chooseRandom(s, shapes...).At(geom.V(number(), number()), number())
		b := chooseRandom(s, shapes...).At(geom.V(number(), number()), number())
		hit, ok := planar.ShapeCast(&a, geom.V(number(), number()), &b)
		fmt.Fprintln(hash, planar.Contact(&a, &b), planar.Collide(&a, &b, 20), hit, ok)
	}
	if actual, expected := hash.Sum64(), uint64(0x6e4c19e4682a722); actual != expected {
		t.Errorf("the results hash to %#x, expected %#x", actual, expected)
	}
}
