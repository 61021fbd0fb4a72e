package draw_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// polygonGenerators return point i of a simple polygon of n points, where 4 divides n.
var polygonGenerators = map[string]func(i, n int, random *rand.Rand) geom.Vec2{
	"circle": func(i, n int, _ *rand.Rand) geom.Vec2 { return getStarPoint(i, n, 1000) },
	"star":   func(i, n int, _ *rand.Rand) geom.Vec2 { return getStarPoint(i, n, 500+float64(i%2*500)) },
	"jagged": func(i, n int, random *rand.Rand) geom.Vec2 { return getStarPoint(i, n, 100+900*random.Float64()) },
	"spiral": func(i, n int, _ *rand.Rand) geom.Vec2 {
		step := min(i, n-1-i)
		return getStarPoint(step, 16, 20+float64(step+i/(n/2)*8))
	},
	// The teeth point up and down, on whole numbers, with many level and collinear vertices.
	"comb": func(i, n int, random *rand.Rand) geom.Vec2 {
		return geom.V(float32(min(i, n-1-i)), float32((1+random.IntN(3))*(1-i/(n/2)*2)))
	},
}

func getStarPoint(i, n int, radius float64) geom.Vec2 {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return geom.V(float32(radius*cos), float32(radius*sin))
}

func generatePolygon(name string, n int, random *rand.Rand) (points []geom.Vec2) {
	for i := range n {
		points = append(points, polygonGenerators[name](i, n, random))
	}
	return points
}

// assertExactCover relies on an overlap or a spill making the triangles' area too large.
func assertExactCover(t *testing.T, name string, points []geom.Vec2, triangles []draw.Quad) {
	t.Helper()
	sumArea := func(points ...geom.Vec2) (area float64) {
		for i, p := range points {
			next := points[(i+1)%len(points)]
			area += float64(p.X)*float64(next.Y) - float64(p.Y)*float64(next.X)
		}
		return math.Abs(area / 2)
	}
	actual, expected := 0.0, sumArea(points...)
	for _, q := range triangles {
		actual += sumArea(q.A, q.B, q.C)
	}
	if math.Abs(actual-expected) > 1e-9*expected {
		t.Fatalf("%s of %d points: covered %v, expected %v", name, len(points), actual, expected)
	}
}

func TestTheSweepCoversEverySimplePolygon(t *testing.T) {
	d, random := newRecorder(draw.Config{Quads: 4000 - 2}), rand.New(rand.NewPCG(1, 2))
	for name := range polygonGenerators {
		for trial := range 160 {
			points := generatePolygon(name, []int{8, 12, 20, 64, 200}[trial%5]*max(1, 20*(trial/155)), random)
			for i, p := range points {
				points[i] = []geom.Vec2{p, p.Perp(), geom.V(p.X, -p.Y), geom.V(p.X, p.X+p.Y)}[trial/5%4]
			}
			if repeated := random.IntN(len(points)); len(points) < 4000 {
				points = slices.Insert(points, repeated, points[repeated])
			}
			assertExactCover(t, name, points, d.frame(func() {
				if !draw.FillBySweep(d.List, points, white) {
					t.Fatalf("the sweep rejected the %s %v", name, points)
				}
			}))
		}
	}
}

func TestALargePolygonMayTouchItself(t *testing.T) {
	d := newRecorder(draw.Config{})
	for bridge := range 64 {
		var points []geom.Vec2
		for i := range 65 {
			points = append(points, getStarPoint((bridge+i)%64, 64, 100))
		}
		for i := range 65 {
			points = append(points, getStarPoint((bridge+64-i)%64, 64, 50))
		}
		assertExactCover(t, "a ring with a bridge", points, d.frame(func() { d.FillPolygon(points, white) }))
	}
}

func TestALargeInvalidPolygonStaysWithinItsQuads(t *testing.T) {
	d, random := newRecorder(draw.Config{Quads: 58}), rand.New(rand.NewPCG(3, 4))
	for trial := range 3000 {
		points := generatePolygon("comb", 60, random)
		for range 1 + trial%60 {
			points[random.IntN(60)] = geom.V(float32(random.IntN(30)), []float32{-2, 0, 1, 3, float32(math.NaN())}[random.IntN(4+trial%2)])
		}
		if d.frame(func() { d.FillPolygon(points, white) }); d.Limits()[0].Refusals != 0 {
			t.Fatalf("%v took more than 58 quads", points)
		}
	}
	alloctest.None(t, func() {
		var points [60]geom.Vec2
		for i := range points {
			points[i] = getStarPoint(i, len(points), 10)
		}
		d.Begin(newIdentityFrame())
		d.FillPolygon(points[:], white)
	})
}

func BenchmarkFillPolygon(b *testing.B) {
	d := draw.NewList(draw.NewStore(new(draw.Headless)), draw.Config{})
	for name := range polygonGenerators {
		for _, n := range []int{44, 48, 1024, 65536} {
			points := generatePolygon(name, n, rand.New(rand.NewPCG(1, 2)))
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					d.Begin(newIdentityFrame())
					d.FillPolygon(points, white)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/point")
			})
		}
	}
}
