package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestIndexHoldsBodiesAsOfTheLastRefresh(t *testing.T) {
	f := newQueryFixture(t, 8)
	_, moved := f.spawnStatic(physics.Circle(4), geom.V(0, 0))
	released, _ := f.spawnStatic(physics.Circle(4), geom.V(50, 0))
	index := f.Index()
	assertFound := func(when string, expected ...float32) {
		t.Helper()
		var actual []float32
		for x := float32(0); x <= 300; x += 50 {
			if _, ok := index.Point(geom.V(x, 0), physics.Filter{}); ok {
				actual = append(actual, x)
			}
		}
		if fmt.Sprint(actual) != fmt.Sprint(expected) {
			t.Errorf("%s: found bodies at x = %v, expected %v", when, actual, expected)
		}
	}
	moved.Pos.X = 100
	assertFound("after a move", 0, 50)
	f.World().Actor.Release(released)
	f.spawnStatic(physics.Circle(4), geom.V(150, 0))
	assertFound("after a slot was reused", 0)
	f.Refresh()
	moved.Pos.X = 200
	assertFound("after Refresh and a move", 100, 150)
	if err := f.Step(1.0/60, physics.All); err != nil {
		t.Fatal(err)
	}
	assertFound("after Step", 150, 200)
	f.InvalidateIndex()
	moved.Pos.X = 250
	assertFound("after InvalidateIndex and a move", 150, 250)
}

// The tree's memory must suffice for every body count, and any distribution.
func TestQueriesDoNotAllocate(t *testing.T) {
	for capacity := 1; capacity < 140; capacity += 1 + capacity/40*8 {
		f, hits, hitCount := newQueryFixture(t, capacity), make([]physics.Hit, 0, capacity), 0
		for i := range capacity {
			f.spawnStatic(physics.Circle(4), geom.V(float32(i%3*i), 0))
		}
		probe, anything, queriers := planar.Box(geom.V(500, 5)).At(geom.Vec2{}, 0), physics.Filter{}, []querier{f.Space, f.Index()}
		alloctest.None(t, func() {
			f.Refresh()
			hitCount = 0
			for _, q := range queriers {
				q.Circle(geom.Vec2{}, 2, anything)
				q.Ray(geom.V(-9, -9), geom.V(9, 9), anything)
				q.Cast(&probe, geom.V(9, 9), anything)
				q.Nearest(geom.V(9, 9), 99, anything)
				hitCount += len(q.AppendOverlaps(hits, &probe, anything)) + len(q.AppendWithinRadius(hits, geom.Vec2{}, 500, anything))
			}
		})
		if hitCount != 4*capacity {
			t.Errorf("capacity %d: found %d hits, expected %d", capacity, hitCount, 4*capacity)
		}
	}
}

func BenchmarkQueries(b *testing.B) {
	for _, actorCount := range []int{1, 200, 1000, 10_000} {
		f, random := newQueryFixture(b, actorCount), rand.New(rand.NewPCG(1, 2))
		width := 1000 + 50*float32(math.Sqrt(float64(actorCount)))
		var points [4096]geom.Vec2
		for i := range points {
			points[i] = geom.V(random.Float32(), random.Float32()).Scale(width)
		}
		for range actorCount {
			f.spawnStatic(physics.Circle(8), geom.V(random.Float32(), random.Float32()).Scale(width))
		}
		for name, q := range map[string]querier{"exact": f.Space, "index": f.Index()} {
			for query, runQuery := range map[string]func(geom.Vec2){
				"circle":         func(p geom.Vec2) { q.Circle(p, 2, physics.Filter{}) },
				"horizontal-ray": func(p geom.Vec2) { q.Ray(p, p.Add(geom.V(500, 0)), physics.Filter{}) },
				"diagonal-ray":   func(p geom.Vec2) { q.Ray(p, p.Add(geom.V(354, 354)), physics.Filter{}) },
				"nearest":        func(p geom.Vec2) { q.Nearest(p, width, physics.Filter{}) },
			} {
				b.Run(fmt.Sprintf("%s/%s/%d-actors", name, query, actorCount), func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						runQuery(points[i%len(points)])
					}
				})
			}
		}
		b.Run(fmt.Sprintf("index/rebuild/%d-actors", actorCount), func(b *testing.B) {
			for b.Loop() {
				f.Refresh()
				f.Index().Point(geom.Vec2{}, physics.Filter{})
			}
		})
	}
}
