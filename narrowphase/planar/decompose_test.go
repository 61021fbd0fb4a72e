package planar_test

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func pointsFromXY(xy ...float32) (p []planar.Vec2) {
	for i := 0; i < len(xy); i += 2 {
		p = append(p, geom.V(xy[i], xy[i+1]))
	}
	return p
}

func signedArea(polygon []complex128) (sum float64) {
	for i, p := range polygon {
		sum += cross(p-polygon[0], polygon[(i+1)%len(polygon)]-polygon[0]) / 2
	}
	return sum
}

// windingNumber returns the winding number of polygon around p.
func windingNumber(polygon []complex128, p complex128) (turns int) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if side := cross(b-a, p-a); imag(a) <= imag(p) && imag(b) > imag(p) && side > 0 {
			turns++
		} else if imag(a) > imag(p) && imag(b) <= imag(p) && side < 0 {
			turns--
		}
	}
	return turns
}

// assertExactCover checks that the parts of polygon are convex, sum to its area,
// and cover each sample point as many times as its winding number.
func assertExactCover(t *testing.T, s caseGenerator, polygon []planar.Vec2) []planar.Shape {
	t.Helper()
	parts, err := planar.Decompose(polygon)
	if err != nil {
		t.Fatalf("%.200v: %v", polygon[:min(len(polygon), 200)], err)
	}
	var inputVertices []complex128
	for _, p := range polygon {
		inputVertices = append(inputVertices, toComplex(p))
	}
	var cores [][]complex128
	sum := 0.0
	for _, part := range parts {
		core := testBody{shape: part}.core()
		for i, p := range core {
			if q := core[(i+1)%len(core)]; !(cross(q-p, core[(i+2)%len(core)]-q) > 0) {
				t.Fatalf("%v: part %v is not convex", polygon, core)
			}
		}
		cores, sum = append(cores, core), sum+signedArea(core)
	}
	if expected := math.Abs(signedArea(inputVertices)); exceedsTolerance(sum, expected, 1e-9*expected) {
		t.Fatalf("%v: the parts' area is %v, expected %v", polygon, sum, expected)
	}
	for range 50 {
		p := (chooseRandom(s, inputVertices...)+chooseRandom(s, inputVertices...))/2 + scaleComplex(s.randomDirection(), s.Float64())
		coverCount := 0
		for _, core := range cores {
			coverCount += windingNumber(core, p)
		}
		if expected := windingNumber(inputVertices, p); coverCount != max(expected, -expected) {
			t.Fatalf("%v: %d parts cover %v, whose winding number is %d", polygon, coverCount, p, expected)
		}
	}
	return parts
}

// randomStarPolygon returns a polygon whose radius varies by the fraction
// radiusVariation.
func randomStarPolygon(s caseGenerator, n int, radiusVariation float64) (polygon []planar.Vec2) {
	for i := range n {
		polygon = append(polygon, toVec2(cmplx.Rect(1000*(1-radiusVariation*s.Float64()), 2*math.Pi*float64(i)/float64(n))))
	}
	return polygon
}

// randomPolyomino traces the boundary of a random set of grid cells. It has many
// collinear points, and touches itself wherever two cells meet diagonally.
func randomPolyomino(s caseGenerator) (polygon []planar.Vec2) {
	cells := map[complex128]bool{}
	for at, n := 0i, 1+s.IntN(150); n > 0; n-- {
		cells[at] = true
		at += chooseRandom(s, 1, -1, 1i, -1i)
	}
	start := -200i
	for !cells[start] {
		start += 1i
	}
	skew, edgeConnected := chooseRandom(s, 1, 2+1i), s.IntN(2) == 0
	for cell, direction := start, 1+0i; len(polygon) == 0 || cell != start || direction != 1; {
		polygon = append(polygon, toVec2((2*cell-direction-direction*1i)*skew))
		switch ahead, beside := cell+direction, cell+direction-direction*1i; {
		case cells[beside] && (cells[ahead] || !edgeConnected):
			cell, direction = beside, -direction*1i
		case cells[ahead]:
			cell = ahead
		default:
			direction *= 1i
		}
	}
	return polygon
}

func TestDecomposeRandomOutlines(t *testing.T) {
	s := newCaseGenerator(5)
	for range 2000 * *effort {
		polygon := chooseRandom(s, randomPolyomino(s), randomStarPolygon(s, 3+s.IntN(40), chooseRandom(s, 0, 0.1, 0.9)))
		for range s.IntN(4) {
			i := s.IntN(len(polygon))
			polygon = slices.Insert(polygon, i, polygon[i])
		}
		first := s.IntN(len(polygon))
		polygon = slices.Concat(polygon[first:], polygon[:first+s.IntN(2)])
		if s.IntN(2) == 0 {
			slices.Reverse(polygon)
		}
		assertExactCover(t, s, polygon)
	}
}

// Random polygons on a small grid cross, touch and retrace themselves in every
// way. Each is either rejected or covered exactly.
func TestDecomposeSelfIntersectingPolygons(t *testing.T) {
	s, accepted := newCaseGenerator(6), 0
	for range 30000 * *effort {
		polygon := make([]planar.Vec2, 3+s.IntN(8))
		for i := range polygon {
			polygon[i] = geom.V(float32(s.IntN(4)), float32(s.IntN(4)))
		}
		if _, err := planar.Decompose(polygon); err == nil {
			accepted++
			assertExactCover(t, s, polygon)
		}
	}
	if accepted < 5000 {
		t.Errorf("only %d were accepted", accepted)
	}
}

func TestDecomposeMakesFewParts(t *testing.T) {
	s := newCaseGenerator(7)
	for name, c := range map[string]struct {
		polygon  []planar.Vec2
		maxParts int
	}{
		"square with extra points": {pointsFromXY(0, 0, 1, 0, 2, 0, 2, 2, 2, 2, 0, 2, 0, 0), 1},
		"octagon":                  {randomStarPolygon(s, 8, 0), 1},
		"L":                        {pointsFromXY(0, 0, 1, 0, 1, 2, 3, 2, 3, 3, 0, 3), 2},
		"square with a spike":      {pointsFromXY(0, 0, 2, 0, 5, -5, 2, 0, 2, 2, 0, 2), 1},
		"keyhole":                  {pointsFromXY(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3), 4},
		"circle":                   {randomStarPolygon(s, 32, 0), 9},
		"large and jagged":         {randomStarPolygon(s, 5000, 0.5), 3500},
	} {
		if parts := assertExactCover(t, s, c.polygon); len(parts) > c.maxParts {
			t.Errorf("%s: %d parts, expected at most %d", name, len(parts), c.maxParts)
		}
	}
}

func TestInvalidPolygons(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		polygon                      []planar.Vec2
		polygonError, decomposeError string // part of each error, if there is one
	}{
		{nil, "no area", "no area"},
		{pointsFromXY(0, 0, 1, 1), "no area", "no area"},
		{pointsFromXY(0, 0, 1, 1, 2, 2, 1, 1), "no area", "no area"},
		{pointsFromXY(1, 1, 1, 1, 1, 1), "no area", "no area"},
		{pointsFromXY(0, 0, 1, 0, nan, 1), "point 2", "point 2"},
		{pointsFromXY(0, 0, 1, 1, 1, 0, 0, 1), "crosses", "crosses"},
		{pointsFromXY(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1), "crosses", "crosses"},
		{pointsFromXY(0, 0, 4, 0, 2, 1, 4, 4), "concave at point 2", ""},
		{randomStarPolygon(newCaseGenerator(0), 9, 0), "9 vertices; expected at most 8", ""},
		{make([]planar.Vec2, planar.MaxOutline+1), "no area", "limit is 16384"},
	} {
		shape, err := planar.Polygon(c.polygon)
		if err == nil || !strings.Contains(err.Error(), c.polygonError) || shape.Err() == nil {
			t.Errorf("Polygon of %d points: actual %v, expected %q", len(c.polygon), err, c.polygonError)
		}
		if _, err = planar.Decompose(c.polygon); (err == nil) != (c.decomposeError == "") || err != nil && !strings.Contains(err.Error(), c.decomposeError) {
			t.Errorf("Decompose of %d points: actual %v, expected %q", len(c.polygon), err, c.decomposeError)
		}
	}
}

func BenchmarkDecompose(b *testing.B) {
	for name, polygon := range map[string][]planar.Vec2{
		"20":           randomStarPolygon(newCaseGenerator(0), 20, 0.5),
		"6000 smooth":  randomStarPolygon(newCaseGenerator(0), 6000, 0.002),
		"16000 smooth": randomStarPolygon(newCaseGenerator(0), 16000, 0.0002),
		"6000 jagged":  randomStarPolygon(newCaseGenerator(0), 6000, 0.5),
		"16000 jagged": randomStarPolygon(newCaseGenerator(0), 16000, 0.5),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := planar.Decompose(polygon); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
