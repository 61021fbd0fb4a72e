package narrowphase

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

var (
	sceneCount = flag.Int("scenes", 4000, "how many random scenes each property test tries")
	firstSeed  = flag.Int("seed", 0, "the first scene's seed")
)

type referenceCase struct {
	Name        string
	A, B        testShape
	Signed, Tol float64
	Normal      *[3]float64
}

func loadReferenceCases(t testing.TB) (cases []referenceCase) {
	t.Helper()
	file, err := os.Open("testdata/cases3d.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var c referenceCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) != 2412 {
		t.Fatalf("read %d cases", len(cases))
	}
	return cases
}

// forEachScene runs check on random scenes, and stops after a few failures.
func forEachScene(t *testing.T, check func(g sceneGenerator, a, b *testShape) error) {
	t.Helper()
	failures := 0
	for seed := *firstSeed; seed < *firstSeed+*sceneCount && failures < 10; seed++ {
		g := newSceneGenerator(seed)
		a, b := g.randomPair()
		if err := check(g, &a, &b); err != nil {
			t.Errorf("-seed %d: %v\n%.400s\n%.400s", seed, err, a, b)
			failures++
		}
	}
}

// worldRoundingError returns the error in a world coordinate near a and b.
func worldRoundingError(a, b *testShape) float64 {
	return 1e-15 * (fromArray(a.Pos).Len() + fromArray(b.Pos).Len())
}

// checkWithin fails if the oracle finds point more than tol outside s.
func checkWithin(name string, point Vec3, s *testShape, tol float64, rng *rand.Rand, hints ...Vec3) error {
	pointShape := testShape{Shape: "sphere", Pos: toArray(point), Quat: identityRotation}
	if outside := -estimateMinOverlap(s, &pointShape, rng, hints...); !(outside <= tol) {
		return fmt.Errorf("%s is %g outside its shape; tolerance %g", name, outside, tol)
	}
	return nil
}

// checkQueries runs every static query on a and b, and checks all that can be
// checked without knowing the true distance.
func checkQueries(tester *Tester, a, b *testShape, tol float64, rng *rand.Rand) (Contact, error) {
	bodyA, bodyB := a.body(), b.body()
	c, err := tester.Contact(bodyA, bodyB)
	if err != nil {
		return c, err
	}
	if actual := -referenceOverlap(a, b, c.Normal); !(math.Abs(actual-c.Distance) <= tol/10 && math.Abs(c.Normal.Len()-1) < 1e-12) {
		return c, fmt.Errorf("%+v, but the distance along that normal is %g", c, actual)
	}
	pointTolerance := tol + worldRoundingError(a, b)
	if !(c.PointA.AddScaled(c.Normal, c.Distance).Sub(c.PointB).Len() <= pointTolerance) {
		return c, fmt.Errorf("%+v: the points are not the distance apart", c)
	}
	hit, errGJK := tester.Intersect(bodyA, bodyB)
	mprHit, errMPR := tester.MPRIntersect(bodyA, bodyB)
	pen, penHit, errPen := tester.MPRPenetration(bodyA, bodyB)
	if expected := c.Distance < 0; math.Abs(c.Distance) > tol && (hit != expected || mprHit != expected || penHit != expected) {
		return c, fmt.Errorf("distance %g, but hits are %v, %v and %v", c.Distance, hit, mprHit, penHit)
	}
	err = errors.Join(errGJK, errMPR, errPen,
		checkWithin("PointA", c.PointA, a, pointTolerance, rng, c.Normal), checkWithin("PointB", c.PointB, b, pointTolerance, rng, c.Normal.Neg()))
	if penHit && err == nil {
		if required := referenceOverlap(a, b, pen.Normal); !(pen.Depth >= required-tol/10 && pen.Depth >= 0 && math.Abs(pen.Normal.Len()-1) < 1e-12) {
			return c, fmt.Errorf("%+v does not separate: that takes %g", pen, required)
		}
		err = errors.Join(checkWithin("MPR's point", pen.Point, a, pointTolerance, rng), checkWithin("MPR's point", pen.Point, b, pointTolerance, rng))
	}
	return c, err
}

func TestReferenceCases(t *testing.T) {
	tester, rng := NewTester(nil, Options{}), rand.New(rand.NewPCG(1, 1))
	for _, expected := range loadReferenceCases(t) {
		c, err := checkQueries(tester, &expected.A, &expected.B, expected.Tol, rng)
		switch {
		case err != nil:
			t.Errorf("%s: %v", expected.Name, err)
		case math.Abs(c.Distance-expected.Signed) > expected.Tol:
			t.Errorf("%s: distance %g, expected %g within %g", expected.Name, c.Distance, expected.Signed, expected.Tol)
		case expected.Normal != nil && c.Normal.Dot(fromArray(*expected.Normal)) < math.Cos(0.05):
			t.Errorf("%s: normal %v, expected %v", expected.Name, c.Normal, *expected.Normal)
		}
	}
}

// searchDistance returns the signed distance by the fallback search alone.
func searchDistance(a, b *Body) (float64, error) {
	var p pair
	p.set(a, b, NewTester(nil, Options{}).toleranceFor(a, b), DefaultIterations)
	overlap, _ := p.searchMinOverlap(Vec3{X: 1})
	return -(overlap + p.margin) * p.worldScale, p.err
}

func TestSearchAloneMatchesReferenceCases(t *testing.T) {
	for _, expected := range loadReferenceCases(t) {
		if actual, err := searchDistance(expected.A.body(), expected.B.body()); err != nil || !(math.Abs(actual-expected.Signed) <= expected.Tol) {
			t.Errorf("%s: actual %g and %v, expected %g within %g", expected.Name, actual, err, expected.Signed, expected.Tol)
		}
	}
}

// checkScene is checkQueries, with the oracle and the search to verify the
// distance.
func checkScene(tester *Tester, a, b *testShape, rng *rand.Rand) error {
	tol := allowedError(a, b)
	c, err := checkQueries(tester, a, b, tol, rng)
	if err != nil {
		return err
	}
	if better := -estimateMinOverlap(a, b, rng, c.Normal); better > c.Distance+tol {
		return fmt.Errorf("distance %g, but the oracle found %g; tolerance %g", c.Distance, better, tol)
	}
	if actual, err := searchDistance(a.body(), b.body()); err == nil && math.Abs(actual-c.Distance) > tol {
		return fmt.Errorf("distance %g, but searching found %g; tolerance %g", c.Distance, actual, tol)
	}
	return nil
}

func TestDegenerateScenes(t *testing.T) {
	tester := NewTester(nil, Options{})
	forEachScene(t, func(g sceneGenerator, a, b *testShape) error { return checkScene(tester, a, b, g.Rand) })
}

// TestPerturbedReferenceCases reruns the degenerate reference cases with
// perturbed parameters.
func TestPerturbedReferenceCases(t *testing.T) {
	tester := NewTester(nil, Options{})
	cases := slices.DeleteFunc(loadReferenceCases(t), func(c referenceCase) bool {
		return !strings.HasPrefix(c.Name, "hard/") && !strings.HasPrefix(c.Name, "reported/")
	})
	forEachScene(t, func(g sceneGenerator, a, b *testShape) error {
		c := cases[g.IntN(len(cases))]
		*a, *b = g.perturbShape(c.A), g.perturbShape(c.B)
		if g.IntN(2) == 0 {
			current, _ := tester.Contact(a.body(), b.body())
			*b = b.transformed(identityRotation, current.Normal.Scale(c.Signed*float64(g.IntN(2))-current.Distance))
		}
		if g.IntN(2) == 0 {
			q := g.randomRotation()
			*a, *b = b.transformed(q, Vec3{}), a.transformed(q, Vec3{})
		}
		return checkScene(tester, a, b, g.Rand)
	})
}
