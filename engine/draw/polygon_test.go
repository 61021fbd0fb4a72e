package draw_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// sumTriangleAreas adds up the triangles' areas, so that an overlap counts twice.
func sumTriangleAreas(triangles []draw.Quad) (area float64) {
	for _, q := range triangles {
		area += math.Abs(float64(q.B.Sub(q.A).Cross(q.C.Sub(q.A)))) / 2
	}
	return area
}

// The polygons have a random top and bottom edge on a small grid of whole
// numbers, which gives many collinear vertices, repeats and points on diagonals.
func TestFillPolygonCoversExactlyItsArea(t *testing.T) {
	d := newRecorder(draw.Config{Quads: 256})
	rapid.Check(t, func(t *rapid.T) {
		var top, bottom []geom.Vec2
		for x := range rapid.IntRange(2, 20).Draw(t, "width") {
			y := rapid.IntRange(0, 5).Draw(t, "top")
			for range rapid.IntRange(1, 2).Draw(t, "repeats") {
				top = append(top, geom.V(float32(x), float32(y)))
			}
			bottom = append(bottom, geom.V(float32(x), float32(y+rapid.IntRange(1, 3).Draw(t, "depth"))))
		}
		slices.Reverse(bottom)
		points := append(top, bottom...)
		start := rapid.IntRange(0, len(points)-1).Draw(t, "start")
		points = slices.Concat(points[start:], points[:start])
		var expected float64
		for i, p := range points {
			expected += float64(p.Cross(points[(i+1)%len(points)])) / 2
		}
		if rapid.Bool().Draw(t, "reversed") {
			slices.Reverse(points)
		}
		if actual := sumTriangleAreas(d.frame(func() { d.FillPolygon(points, white) })); actual != expected {
			t.Fatalf("%v: covered %v, expected %v", points, actual, expected)
		}
	})
}

func TestAnyPointsAreDrawnWithinTheirQuads(t *testing.T) {
	d := newRecorder(draw.Config{Quads: 256})
	coordinate := rapid.SampledFrom([]float32{0, 1, 2, 3, float32(math.NaN()), float32(math.Inf(1))})
	point := rapid.Custom(func(t *rapid.T) geom.Vec2 { return geom.V(coordinate.Draw(t, "x"), coordinate.Draw(t, "y")) })
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(point, 0, 20).Draw(t, "points")
		fill := d.frame(func() { d.FillPolygon(points, white) })
		stroke := d.frame(func() { d.StrokePolygon(points, 1, white) })
		if len(fill) > max(len(points)-2, 0) || len(stroke) > 3*len(points) {
			t.Fatalf("%v took %d and %d quads", points, len(fill), len(stroke))
		}
	})
}

func TestStrokesDoNotOverlapAtCorners(t *testing.T) {
	d := newRecorder(draw.Config{})
	square := []geom.Vec2{{}, {X: 10}, {X: 10}, {X: 10, Y: 10}, {Y: 10}}
	for name, c := range map[string]struct {
		drawContents func()
		expected     float64
	}{
		"closed":              {func() { d.StrokePolygon(square, 2, white) }, 12*12 - 8*8},
		"closed, start again": {func() { d.StrokePolygon(append(square, square[0]), 2, white) }, 12*12 - 8*8},
		"open":                {func() { d.Polyline(square, 2, white) }, 3 * 10 * 2},
		"two points":          {func() { d.StrokePolygon(square[:3], 2, white) }, 10 * 2},
	} {
		if actual := sumTriangleAreas(d.frame(c.drawContents)); math.Abs(actual-c.expected) > 1e-3 {
			t.Errorf("%s: covered %v, expected %v", name, actual, c.expected)
		}
	}
}
