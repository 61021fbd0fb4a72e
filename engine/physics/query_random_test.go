package physics_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A rankedActor is an actor with the fraction or distance at which a query hits it.
type rankedActor struct {
	handle generated.ActorHandle
	cost   float32
}

// rankByBruteForce tests every part of every actor that filter matches, and
// returns the hits by cost and then slot.
func (f queryFixture) rankByBruteForce(filter physics.Filter, test func(*planar.Body) (cost float32, ok bool)) (ranked []rankedActor) {
	for h, a := range f.World().Actor.All() {
		if a.Body.Layers&filter.Mask == 0 || h == filter.Except || a.Body.Sensor && filter.NoSensors {
			continue
		}
		var costs []float32
		for part := range f.CountParts(a) {
			if target := f.PlacePart(a, part); target.Err() == nil {
				if cost, ok := test(&target); ok {
					costs = append(costs, cost)
				}
			}
		}
		if len(costs) > 0 {
			ranked = append(ranked, rankedActor{h, slices.Min(costs)})
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedActor) int { return cmp.Compare(a.cost, b.cost) })
	return ranked
}

func listHit(hit physics.Hit, ok bool) []physics.Hit {
	if !ok {
		return nil
	}
	return []physics.Hit{hit}
}

func TestQueriesMatchBruteForce(t *testing.T) {
	// Far from the origin, float32 rounding is as large as the gaps between bodies.
	for seed, origin := range []geom.Vec2{{}, {X: -150, Y: -150}, {X: 3e5, Y: -2e4}, {X: 1e7, Y: 1e7}} {
		const capacity = 120
		f, random := newQueryFixture(t, capacity), rand.New(rand.NewPCG(uint64(seed), 9))
		pickVector := func() geom.Vec2 { return geom.V(random.Float32(), random.Float32()).Scale(300) }
		pickPoint := func() geom.Vec2 {
			if random.IntN(3) == 0 { // Grid points give exact ties and touching contacts.
				return origin.Add(geom.V(float32(random.IntN(20)), float32(random.IntN(20))).Scale(15))
			}
			return origin.Add(pickVector())
		}
		offsetBox := physics.Box(geom.V(5, 10))
		offsetBox.Offset = geom.V(40, -25)
		dumbbell, err := f.DefineCompound("dumbbell", planar.Circle(9).At(geom.V(-30, 0), 0), planar.Box(geom.V(12, 4)).At(geom.V(25, 10), 1))
		if err != nil {
			t.Fatal(err)
		}
		colliders := []physics.Collider{
			dumbbell,
			{}, physics.Circle(0), physics.Circle(15), physics.Box(geom.V(60, 3)), physics.Box(geom.V(15, 15)), offsetBox,
			physics.Capsule(8, 20), physics.Segment(geom.V(-5, 9), geom.V(50, 30)), physics.Sphere(5), physics.Cuboid(geom.V(9, 4), 3),
			f.defineTriangle("small", 10), f.defineTriangle("large", 90), physics.Defined("undefined"), physics.Circle(-1),
		}
		actors, hitCount := &f.World().Actor, 0
		for round := range 400 {
			for range []int{1, 1, 60}[round%3] {
				h := generated.ActorHandle(actors.Core().At(random.Uint32N(capacity)))
				switch a := actors.Get(h); {
				case a == nil:
					f.spawnStatic(colliders[random.IntN(len(colliders))], pickPoint())
				case random.IntN(4) == 0:
					actors.Release(h)
				default:
					a.Pos, a.Angle, a.Body.Layers = pickPoint(), float32(random.IntN(2))*7*random.Float32(), random.Uint32N(8)
					a.Body.Upright, a.Body.Sensor = random.IntN(4) == 0, random.IntN(4) == 0
				}
			}
			filter := physics.Filter{Mask: 1 + random.Uint32N(7), NoSensors: round%5 == 0, Except: generated.ActorHandle(actors.Core().At(3))}
			point, end, radius := pickPoint(), pickPoint(), float32(random.IntN(4)*15)
			motion := end.Sub(point)
			capsule, circle := planar.Capsule(5, 10).At(point, 1), planar.Circle(radius).At(point, 0)
			box := planar.Box(geom.V(16, 8)).At(point.Add(geom.V(16, 8)), 0)
			rankOverlaps := func(shape *planar.Body) []rankedActor {
				return f.rankByBruteForce(filter, func(target *planar.Body) (float32, bool) { return 0, planar.Contact(target, shape).Distance <= 0 })
			}
			overlaps, circleOverlaps, boxOverlaps := rankOverlaps(&capsule), rankOverlaps(&circle), rankOverlaps(&box)
			rayHits := f.rankByBruteForce(filter, func(target *planar.Body) (float32, bool) {
				hit, ok := planar.RayCast(point, motion, target)
				return hit.Fraction, ok
			})
			castHits := f.rankByBruteForce(filter, func(target *planar.Body) (float32, bool) {
				hit, ok := planar.ShapeCast(&capsule, motion, target)
				return hit.Fraction, ok
			})
			neighbors := f.rankByBruteForce(filter, func(target *planar.Body) (float32, bool) {
				distance := max(planar.PointCast(point, target).Distance, 0)
				return distance, distance <= 2*radius
			})
			f.Refresh()
			for name, q := range f.getQueriers() {
				assertHits := func(query string, hits []physics.Hit, expected []rankedActor, maxCount int) {
					var actual []rankedActor
					for _, hit := range hits {
						actual = append(actual, rankedActor{hit.Actor, hit.Fraction + hit.Distance})
					}
					if expected = expected[:min(maxCount, len(expected))]; !slices.Equal(actual, expected) {
						t.Fatalf("origin %v, round %d: %s.%s found %v, expected %v", origin, round, name, query, actual, expected)
					}
					hitCount += len(actual)
				}
				prefix := make([]physics.Hit, 1)
				assertHits("AppendOverlaps", q.AppendOverlaps(prefix, &capsule, filter)[1:], overlaps, capacity)
				assertHits("Shape", listHit(q.Shape(&capsule, filter)), overlaps, 1)
				assertHits("Circle", listHit(q.Circle(point, radius, filter)), circleOverlaps, 1)
				assertHits("Box", listHit(q.Box(geom.R(point.X, point.Y, 32, 16), filter)), boxOverlaps, 1)
				assertHits("Ray", listHit(q.Ray(point, end, filter)), rayHits, 1)
				assertHits("Cast", listHit(q.Cast(&capsule, motion, filter)), castHits, 1)
				assertHits("Nearest", listHit(q.Nearest(point, 2*radius, filter)), neighbors, 1)
				assertHits("AppendNearest", q.AppendNearest(prefix, point, 2*radius, round%7, filter)[1:], neighbors, round%7)
				assertHits("AppendWithinRadius", q.AppendWithinRadius(prefix, point, 2*radius, filter)[1:], neighbors, capacity)
			}
		}
		if hitCount < 5000 {
			t.Errorf("origin %v: %d hits were compared, expected at least 5000", origin, hitCount)
		}
	}
}
