package narrowphase

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/internal/alloctest"
)

var identityQuat = Quat{W: 1}

func newBody(s Shape, x, y, z float64) *Body {
	return new(s.At(vec(x, y, z), identityQuat))
}

// runAllQueries runs each query on a and b, and returns their errors.
func runAllQueries(t *Tester, a, b *Body) (errs [5]error) {
	_, errs[0] = t.Contact(a, b)
	_, errs[1] = t.Intersect(a, b)
	_, errs[2] = t.MPRIntersect(a, b)
	_, _, errs[3] = t.MPRPenetration(a, b)
	_, _, errs[4] = t.ShapeCast(a, Vec3{X: 1}, b)
	return errs
}

func unitSphereSupport(dir Vec3) Vec3 { return dir }

func TestSelfTest(t *testing.T) {
	tester := NewTester(nil, Options{})
	if hit, depth, err := tester.SelfTest(1.5); !hit || math.Abs(depth-0.5) > 1e-12 || err != nil || tester.Arena().Stats().Used == 0 {
		t.Errorf("at 1.5: %v, %g, %v, %+v", hit, depth, err, tester.Arena().Stats())
	}
	if hit, _, err := tester.SelfTest(2.5); hit || err != nil || tester.Arena().Stats().Used != 0 {
		t.Errorf("at 2.5: %v, %v, %+v", hit, err, tester.Arena().Stats())
	}
	tester.Arena().SetLimit(256)
	if _, _, err := tester.SelfTest(1.5); !errors.Is(err, arena.ErrExhausted) || !strings.Contains(err.Error(), "arenas.narrowphase.max_iterations") {
		t.Errorf("with a 256-byte arena limit: %v", err)
	}
}

func TestExhaustionAtEveryLimit(t *testing.T) {
	calls, size := 0, ArenaSize(0)
	scratch := arena.New(arena.Config{Min: size, Max: size, OnExhausted: func(error) { calls++ }})
	tester := NewTester(scratch, Options{})
	a, b := newBody(Cylinder(1, 5), 0, 0, 0), newBody(Cylinder(1, 5), 0, 0, 1) // These fill the polytope.
	for limit := 1; limit < size; limit += 499 {
		scratch.SetLimit(limit)
		calls = 0
		if c, err := tester.Contact(a, b); !errors.Is(err, arena.ErrExhausted) || c != (Contact{}) || calls != 1 {
			t.Fatalf("limit %d: %+v, %v, %d calls", limit, c, err, calls)
		}
		if _, hit, err := tester.MPRPenetration(a, b); !hit || err != nil {
			t.Fatalf("limit %d: MPR returned %v, %v", limit, hit, err)
		}
	}
	alloctest.None(t, func() { runAllQueries(tester, a, b) })
	scratch.SetLimit(0)
	if c, err := tester.Contact(a, b); err != nil || math.Abs(c.Distance+2) > 1e-3 {
		t.Errorf("after restoring the limit: %+v, %v", c, err)
	}
}

func TestEveryQueryResetsTheArena(t *testing.T) {
	tester, a, far := NewTester(nil, Options{}), newBody(Cone(1, 1), 0, 0, 0), newBody(Cone(1, 1), 9, 0, 0)
	for name, query := range map[string]func(){
		"Contact":        func() { tester.Contact(a, far) },
		"Intersect":      func() { tester.Intersect(a, a) },
		"MPRIntersect":   func() { tester.MPRIntersect(a, a) },
		"MPRPenetration": func() { tester.MPRPenetration(a, a) },
		"ShapeCast":      func() { tester.ShapeCast(a, Vec3{X: 20}, far) },
	} {
		tester.SelfTest(1.5)
		if query(); tester.Arena().Stats().Used != 0 {
			t.Errorf("%s left %+v", name, tester.Arena().Stats())
		}
	}
}

// EPA's memory is not zeroed, so it must never read what it has not written.
func TestResultsIgnoreStaleArenaContents(t *testing.T) {
	tester := NewTester(nil, Options{})
	for _, c := range loadReferenceCases(t) {
		a, b := c.A.body(), c.B.body()
		var results [2]Contact
		for i, fill := range []uint64{0, math.MaxUint64} {
			tester.Arena().Reset()
			words, _ := arena.Alloc[uint64](tester.Arena(), ArenaSize(0)/8)
			for k := range words {
				words[k] = fill
			}
			results[i], _ = tester.Contact(a, b)
		}
		if results[0] != results[1] {
			t.Errorf("%s: actual %+v", c.Name, results)
		}
	}
}

// TestArenaSizeIsExact runs a query that uses every iteration, and so the
// maximum arena size.
func TestArenaSizeIsExact(t *testing.T) {
	if size := ArenaSize(DefaultIterations); size > 64<<10 || size != ArenaSize(0) {
		t.Errorf("the default is %d bytes, and for 0 it is %d", size, ArenaSize(0))
	}
	a, b := newBody(Cylinder(1, 5), 0, 0, 0), newBody(Cylinder(1, 5), 0, 0, 1)
	for _, iterations := range []int{-1, MinIterations, 20, 21, 0, 999, MaxIterations, math.MaxInt} {
		tester := NewTester(nil, Options{MaxIterations: iterations, Tolerance: 1e-8})
		c, err := tester.Contact(a, b)
		if used := tester.Arena().Stats().Used; err != nil || math.Abs(c.Distance+2) > 1e-6 || used != ArenaSize(iterations) {
			t.Errorf("%d iterations: %+v, %v, with %d of %d bytes", iterations, c, err, used, ArenaSize(iterations))
		}
	}
}

func TestMinIterationsMeetsTolerance(t *testing.T) {
	tester := NewTester(nil, Options{MaxIterations: MinIterations})
	for _, expected := range loadReferenceCases(t) {
		if c, err := tester.Contact(expected.A.body(), expected.B.body()); err != nil || !(math.Abs(c.Distance-expected.Signed) <= expected.Tol) {
			t.Errorf("%s: actual %g and %v, expected %g", expected.Name, c.Distance, err, expected.Signed)
		}
	}
}

func TestNoConvergenceGivesAnEstimate(t *testing.T) {
	a := newBody(Custom(unitSphereSupport), 0, 0, 0)
	if c, err := NewTester(nil, Options{}).Contact(a, a); err != nil || math.Abs(c.Distance+2) > 1e-9 {
		t.Errorf("by default: %+v, %v", c, err)
	}
	tester := NewTester(nil, Options{MaxIterations: MinIterations})
	alloctest.None(t, func() {
		c, err := tester.Contact(a, a)
		if err != ErrNoConvergence || math.Abs(c.Distance+2) > 1e-9 || !(c.PointA.Sub(c.Normal).Len() < 1e-3) {
			t.Errorf("actual %+v, %v", c, err)
		}
	})
}

func TestInvalidInput(t *testing.T) {
	invalid := []*Body{nil, {}, newBody(Shape{}, 0, 0, 0), newBody(Custom(nil), 0, 0, 0)}
	add := func(b Body) { invalid = append(invalid, &b) }
	add(Sphere(1).At(Vec3{}, Quat{}))
	tester, valid := NewTester(nil, Options{}), newBody(Box(vec(1, 1, 1)), 0.5, 0.6, 0.7)
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1} {
		for _, s := range []Shape{
			Sphere(x), Capsule(x, 1), Capsule(1, x), Box(vec(1, x, 1)), Cylinder(x, 1), Cylinder(1, x),
			Cone(x, 1), Cone(1, x), Ellipsoid(vec(1, 1, x)), Ellipsoid(vec(x, x, x)),
		} {
			add(s.At(Vec3{X: 100}, identityQuat))
		}
		if x == -1 {
			continue
		}
		hull, err := Hull([]Vec3{{}, {Y: x}})
		_, _, motionErr := tester.RayCast(Vec3{}, Vec3{Z: x}, valid)
		_, _, originErr := tester.RayCast(Vec3{Z: x}, Vec3{}, valid)
		_, _, selfErr := tester.SelfTest(x)
		_, optionsErr := NewTester(nil, Options{Tolerance: x}).Intersect(valid, valid)
		for i, err := range []error{err, motionErr, originErr, selfErr, optionsErr} {
			if !errors.Is(err, ErrInvalid) {
				t.Errorf("%g, call %d: error is %v, expected ErrInvalid", x, i, err)
			}
		}
		add(hull.At(Vec3{}, identityQuat))
		add(Sphere(1).At(Vec3{Y: x}, identityQuat))
		add(Sphere(1).At(Vec3{}, Quat{X: x, W: 1}))
		add(Custom(func(Vec3) Vec3 { return Vec3{X: x} }).At(Vec3{}, identityQuat))
		// This one passes Custom's six calls, and fails in the query.
		add(Custom(func(dir Vec3) Vec3 {
			if normL1(dir) == 1 {
				return dir
			}
			return Vec3{X: x}
		}).At(Vec3{}, identityQuat))
	}
	if _, err := Hull(nil); !errors.Is(err, ErrInvalid) {
		t.Errorf("an empty hull: error is %v, expected ErrInvalid", err)
	}
	alloctest.None(t, func() {
		for i, b := range invalid {
			for _, errs := range [...][5]error{runAllQueries(tester, valid, b), runAllQueries(tester, b, valid)} {
				for query, err := range errs {
					if !errors.Is(err, ErrInvalid) {
						t.Fatalf("body %d, query %d: error is %v, expected ErrInvalid", i, query, err)
					}
				}
			}
		}
	})
}

func TestTouchingIsAHit(t *testing.T) {
	square, _ := Hull([]Vec3{{X: 1, Z: 1}, {X: -1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: -1}})
	shapes := []Shape{Sphere(1), Capsule(0.25, 0.75), Box(vec(3, 2, 1)), Cylinder(2, 1), Cone(2, 1), Ellipsoid(vec(2, 3, 1)), square, Custom(unitSphereSupport)}
	tester := NewTester(nil, Options{})
	for i, lower := range shapes {
		for j, upper := range shapes {
			for gap, expected := range map[float64]bool{0: true, 1e-5: false} {
				a, b := newBody(lower, 0, 0, 0), newBody(upper, 0, 0, 2+gap)
				hit, _ := tester.Intersect(a, b)
				mprHit, _ := tester.MPRIntersect(a, b)
				_, penHit, _ := tester.MPRPenetration(a, b)
				if hit != expected || mprHit != expected || penHit != expected {
					t.Errorf("shapes %d and %d, gap %g: actual %v, %v and %v", i, j, gap, hit, mprHit, penHit)
				}
			}
		}
	}
}

func TestCustomMatchesReferenceCases(t *testing.T) {
	tester := NewTester(nil, Options{})
	for _, expected := range loadReferenceCases(t) {
		if expected.A.Shape != "hull" {
			continue
		}
		custom := Custom(func(dir Vec3) Vec3 {
			best := fromArray(expected.A.Points[0])
			for _, p := range expected.A.Points {
				if fromArray(p).Dot(dir) > best.Dot(dir) {
					best = fromArray(p)
				}
			}
			return best
		})
		c, err := tester.Contact(expected.A.bodyWithShape(custom), expected.B.body())
		if tol := 100 * expected.Tol; err != nil || !(math.Abs(c.Distance-expected.Signed) <= tol) {
			t.Errorf("%s: actual %g and %v, expected %g", expected.Name, c.Distance, err, expected.Signed)
		}
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	cases := loadReferenceCases(t)
	var shapes []Shape
	for _, c := range cases {
		shapes = append(shapes, c.A.shape(), c.B.shape())
	}
	tester := NewTester(nil, Options{})
	alloctest.None(t, func() {
		for i, c := range cases {
			a, b := shapes[2*i].At(fromArray(c.A.Pos), c.A.rotation()), shapes[2*i+1].At(fromArray(c.B.Pos), c.B.rotation())
			runAllQueries(tester, &a, &b)
			tester.RayCast(fromArray(c.A.Pos), fromArray(c.B.Pos).Sub(fromArray(c.A.Pos)), &b)
		}
		tester.SelfTest(1.5)
	})
}

// TestResultsArePinned fails on a processor that rounds any step differently.
// A change of method changes the hash too, and breaks recorded replays.
func TestResultsArePinned(t *testing.T) {
	tester, sum := NewTester(nil, Options{}), fnv.New64a()
	for _, c := range loadReferenceCases(t) {
		a, b := c.A.body(), c.B.body()
		contact, _ := tester.Contact(a, b)
		pen, _, _ := tester.MPRPenetration(a, b)
		impact, _, _ := tester.ShapeCast(a, fromArray(c.B.Pos).Sub(fromArray(c.A.Pos)), b)
		if err := binary.Write(sum, binary.LittleEndian, struct {
			Contact
			Penetration
			Impact
		}{contact, pen, impact}); err != nil {
			t.Fatal(err)
		}
	}
	if actual, expected := sum.Sum64(), uint64(0x1cdcaa81c43fa2a0); actual != expected {
		t.Errorf("actual %#x, expected %#x", actual, expected)
	}
}
