package broad

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func makeBox(x, y, w, h float32) Box { return BoxOf(geom.R(x, y, w, h)) }

// layouts make box i of a scene.
var layouts = map[string]func(r *rand.Rand, i int) Box{
	"crowd": func(r *rand.Rand, _ int) Box {
		return makeBox(300*r.Float32()-150, 300*r.Float32()-150, 8+8*r.Float32(), 8+8*r.Float32())
	},
	"mixed": func(r *rand.Rand, _ int) Box {
		size := func() float32 { return float32(math.Pow(10, 6*r.Float64()-2)) }
		return makeBox(9000*r.Float32()-4000, 9000*r.Float32()-4000, size(), size())
	},
	"tiles that touch": func(_ *rand.Rand, i int) Box { return makeBox(float32(i%23*16), float32(i/23*16), 16, 16) },
	"far clusters": func(r *rand.Rand, i int) Box {
		far := [...]float32{0, 1e6, -1e9, 1e15, -1e15}
		return makeBox(far[i%5]+99*r.Float32(), far[i/5%5]+99*r.Float32(), 20, 20)
	},
	"points":     func(r *rand.Rand, _ int) Box { return makeBox(float32(r.IntN(9)), float32(r.IntN(9)), 0, 0) },
	"tiny":       func(r *rand.Rand, _ int) Box { return makeBox(r.Float32()/10, r.Float32()/10, 0.004, 0.004) },
	"coincident": func(*rand.Rand, int) Box { return makeBox(5, 5, 8, 8) },
	"column and huge boxes": func(_ *rand.Rand, i int) Box {
		if i%40 == 0 {
			return makeBox(-1e12, -1e12, 2e12, 2e12)
		}
		return makeBox(0, float32(i/2*4096), 10, 10)
	},
}

// A fixture is an index with what it was built from.
type fixture struct {
	Index
	boxes      []Box
	filters    []Filter // the zero Filter for an excluded box
	classifier Classifier
	makeBox    func() Box
}

// forEachLayout builds every layout at several sizes, with one filter and with
// more than MaxClasses, in an arena of the promised size.
func forEachLayout(t *testing.T, test func(t *testing.T, f *fixture)) {
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			for _, count := range []int{0, 1, 2, 5, 7, 47, 48, 300, 900} {
				for _, mixed := range []bool{false, true} {
					random := rand.New(rand.NewPCG(uint64(count), 1))
					f := &fixture{makeBox: func() Box { return layout(random, random.IntN(count+1)) }}
					var classes []uint8
					for i := range count {
						filter, class := Filter{1, 1}, uint8(Excluded)
						if mixed {
							filter = Filter{1 << random.IntN(4), random.Uint32N(16)}
						}
						if filter.Mask != 0 {
							class = f.classifier.Classify(1, filter)
						}
						f.boxes, f.filters, classes = append(f.boxes, layout(random, i)), append(f.filters, filter), append(classes, class)
					}
					if err := f.Build(arena.New(arena.Config{Max: count*(BytesPerBox+BuildBytesPerBox) + FixedBytes}), f.boxes, classes, f.classifier.Count()); err != nil {
						t.Fatal(err)
					}
					test(t, f)
				}
			}
		})
	}
}

func TestPairsMatchBruteForce(t *testing.T) {
	forEachLayout(t, func(t *testing.T, f *fixture) {
		var actual, expected []Pair
		var matrix Matrix
		f.classifier.Allow(&matrix, 1, 1)
		f.FindPairs(&matrix, new(Batch), func(pairs []Pair) { actual = append(actual, pairs...) })
		actual = slices.DeleteFunc(actual, func(p Pair) bool { return !f.filters[p.A].Matches(f.filters[p.B]) })
		slices.SortFunc(actual, func(p, q Pair) int { return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B)) })
		for i := range f.boxes {
			for j := i + 1; j < len(f.boxes); j++ {
				if f.boxes[i].Overlaps(f.boxes[j]) && f.filters[i].Matches(f.filters[j]) {
					expected = append(expected, Pair{int32(i), int32(j)})
				}
			}
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%d boxes: found %d pairs, expected %d", len(f.boxes), len(actual), len(expected))
		}
	})
}

func TestQueriesMatchBruteForce(t *testing.T) {
	inf := float32(math.Inf(1))
	forEachLayout(t, func(t *testing.T, f *fixture) {
		areas := []Box{{geom.V(-inf, -inf), geom.V(inf, inf)}, makeBox(-1e30, 0, 2e30, 0), makeBox(1e20, 0, 1, 1)}
		for range 50 {
			areas = append(areas, f.makeBox(), f.makeBox().Union(f.makeBox()))
		}
		for _, area := range areas {
			var actual, expected []int32
			f.Query(area, AllClasses, func(id int32) { actual = append(actual, id) })
			slices.Sort(actual)
			for i, b := range f.boxes {
				if b.Overlaps(area) && f.filters[i].Mask != 0 {
					expected = append(expected, int32(i))
				}
			}
			if !slices.Equal(actual, expected) || f.OverlapsAny(area, &f.classifier, Filter{^uint32(0), ^uint32(0)}) != (len(expected) > 0) {
				t.Fatalf("%d boxes, in %v: found %v, expected %v", len(f.boxes), area, actual, expected)
			}
		}
	})
}

// 2,000 coincident bullets, which hit only the one target, would be 2 million pairs.
func TestExcludedPairsAreNeverVisited(t *testing.T) {
	const bulletCount = 2000
	var classifier Classifier
	boxes, classes := slices.Repeat([]Box{makeBox(0, 0, 8, 8)}, bulletCount+1), []uint8{classifier.Classify(1, Filter{Layers: 1, Mask: 7})}
	for i := range bulletCount {
		classes = append(classes, classifier.Classify(1, Filter{Layers: 2 << (i % 2), Mask: 1}))
	}
	var index Index
	if err := index.Build(arena.New(arena.Config{}), boxes, classes, classifier.Count()); err != nil {
		t.Fatal(err)
	}
	var matrix Matrix
	classifier.Allow(&matrix, 1, 1)
	pairCount := 0
	index.FindPairs(&matrix, new(Batch), func(pairs []Pair) { pairCount += len(pairs) })
	if pairCount != bulletCount {
		t.Errorf("visited %d pairs, expected %d", pairCount, bulletCount)
	}
}
