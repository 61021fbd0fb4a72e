package narrowphase

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

func contactDistance(a, b testShape) (float64, error) {
	c, err := NewTester(nil, Options{}).Contact(a.body(), b.body())
	return c.Distance, err
}

// moveToOrigin moves a to the origin, so that moving b loses no precision.
func moveToOrigin(a, b *testShape) {
	b.Pos, a.Pos = toArray(fromArray(b.Pos).Sub(fromArray(a.Pos))), [3]float64{}
}

func TestSymmetries(t *testing.T) {
	tester := NewTester(nil, Options{})
	forEachScene(t, func(g sceneGenerator, a, b *testShape) error {
		moveToOrigin(a, b)
		c, err := tester.Contact(a.body(), b.body())
		assertDistance := func(change string, a, b testShape, scale, expected, tol float64) {
			if actual, queryErr := contactDistance(a, b); queryErr != nil || !(math.Abs(actual/scale-expected) <= tol) {
				err = errors.Join(err, queryErr, fmt.Errorf("%s: distance %g, expected %g within %g", change, actual/scale, expected, tol))
			}
		}
		tol := allowedError(a, b)
		assertDistance("swapped", *b, *a, 1, c.Distance, tol)
		q, shift := g.randomRotation(), randomDirection(g.Rand).Scale(a.boundingRadius())
		assertDistance("rotated and translated", a.transformed(q, shift), b.transformed(q, shift), 1, c.Distance, tol)
		k := g.randomLogUniform(-220, 220)
		assertDistance("scaled", a.scaled(k), b.scaled(k), k, c.Distance, tol)
		assertDistance("moved by the contact distance", *a, b.transformed(identityRotation, c.Normal.Scale(-c.Distance)), 1, 0, tol)
		return err
	})
}

func TestCasts(t *testing.T) {
	tester, hits, misses := NewTester(nil, Options{}), 0, 0
	forEachScene(t, func(g sceneGenerator, a, b *testShape) error {
		// B passes through the scene's pose, which often grazes A.
		moveToOrigin(a, b)
		direction := []Vec3{rotate(a.Quat, Vec3{X: 1}), rotate(a.Quat, Vec3{Z: 1}), randomDirection(g.Rand)}[g.IntN(3)]
		motion := direction.Scale((a.boundingRadius() + b.boundingRadius()) * g.randomLogUniform(-1, 3))
		mover := b.transformed(identityRotation, motion.Scale(-[]float64{1, 0.5, 2 * g.Float64()}[g.IntN(3)]))
		impact, hit, err := tester.ShapeCast(mover.body(), motion, a.body())
		if err != nil {
			return err
		}
		tol := allowedError(a, &mover) + 1e-13*motion.Len()
		target, shape := a.body(), b.shape()
		gapAt := func(time float64) float64 {
			at := mover.transformed(identityRotation, motion.Scale(time))
			c, _ := tester.Contact(target, at.bodyWithShape(shape))
			return c.Distance
		}
		if !hit {
			misses++
			if minValue := minimizeConvex(gapAt); minValue < -tol {
				return fmt.Errorf("missed, but the gap falls to %g; tolerance %g", minValue, tol)
			}
			return nil
		}
		hits++
		atImpact := mover.transformed(identityRotation, motion.Scale(impact.Time))
		gap, along := gapAt(impact.Time), -referenceOverlap(a, &atImpact, impact.Normal)
		if !(gap <= 2*tol && math.Abs(gap-along) <= 2*tol && impact.Time >= 0 && impact.Time <= 1) {
			return fmt.Errorf("%+v: the gap is %g, and %g along the normal; tolerance %g", impact, gap, along, tol)
		}
		// A separating plane that B is approaching proves there was no earlier
		// contact.
		if impact.Time > 0 && (along < -tol || impact.Normal.Dot(motion) > tol) {
			return fmt.Errorf("%+v is late: the gap along the normal is %g; tolerance %g", impact, along, tol)
		}
		return checkWithin("the point", impact.Point, a, tol, g.Rand, impact.Normal)
	})
	if hits < *sceneCount/10 || misses < *sceneCount/10 {
		t.Errorf("%d hits and %d misses; expected at least a tenth of the scenes for each", hits, misses)
	}
}

// A ray through a vertex of a sliver hits it at any grazing angle.
func TestGrazingRaysHitVertices(t *testing.T) {
	tester := NewTester(nil, Options{})
	for seed := range *sceneCount {
		g := newSceneGenerator(*firstSeed + seed)
		slope := g.randomLogUniform(-9, -3)
		sliver := testShape{Shape: "hull", Points: [][3]float64{{-1, -1, slope}, {-1, 1, slope}, {1, 0, 0}}, Quat: g.randomRotation()}
		tip, motion := rotate(sliver.Quat, Vec3{X: 1}), rotate(sliver.Quat, Vec3{X: g.randomLogUniform(1, 3)})
		if _, hit, err := tester.RayCast(tip.Sub(motion), motion.Scale(2), sliver.body()); !hit || err != nil {
			t.Fatalf("-seed %d: actual %v and %v at a slope of %g", *firstSeed+seed, hit, err, slope)
		}
	}
}

// minimizeConvex returns the minimum of a convex function between 0 and 1.
func minimizeConvex(f func(float64) float64) float64 {
	low, high := 0.0, 1.0
	for range 30 {
		if third := (high - low) / 3; f(low+third) < f(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return min(f(low), f(high))
}

func TestHullFindsTheFarthestPoint(t *testing.T) {
	check := func(g sceneGenerator, s testShape, directions int) {
		shape := s.shape()
		if shape.core.kind != kindHull {
			return
		}
		for range directions {
			dir := randomDirection(g.Rand)
			if g.IntN(2) == 0 {
				dir = normalize(mulComponents(dir, vec(g.randomPerturbation(), g.randomPerturbation(), g.randomPerturbation())))
			}
			actual, expected := shape.core.hull.supportPoint(dir).Scale(shape.core.size.X).Add(shape.center).Dot(dir), s.extent(dir)
			if !(math.Abs(actual-expected) <= 4*roundingError*s.boundingRadius()) || expected-shape.center.Dot(dir) < shape.innerRadius-4*roundingError*s.boundingRadius() {
				t.Fatalf("along %v: reached %g, expected %g; inner radius %g\n%.400s", dir, actual, expected, shape.innerRadius, s)
			}
		}
	}
	for seed := range *sceneCount / 4 {
		g := newSceneGenerator(*firstSeed + seed)
		check(g, testShape{Shape: "hull", Points: g.randomPoints(), Quat: identityRotation}, 100)
	}
	// More vertices than a cell's 16-bit indices can address.
	g, ball := newSceneGenerator(1), testShape{Shape: "hull", Quat: identityRotation}
	for range 70_000 {
		ball.Points = append(ball.Points, toArray(randomDirection(g.Rand)))
	}
	check(g, ball, 200)
}
