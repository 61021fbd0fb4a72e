package planar_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// minDistanceDuringMotion returns the minimum distance to b as a moves by
// motion. The distance is convex in time, so ternary search finds it.
func minDistanceDuringMotion(a, b testBody, motion complex128) float64 {
	hull := minkowskiDifference(a.core(), b.core())
	lo, hi := 0.0, 1.0
	for range 100 {
		if third := (hi - lo) / 3; distanceTo(hull, scaleComplex(motion, lo+third)) < distanceTo(hull, scaleComplex(motion, hi-third)) {
			hi -= third
		} else {
			lo += third
		}
	}
	return distanceTo(hull, scaleComplex(motion, lo)) - a.radius() - b.radius()
}

func TestShapeCastMatchesOracle(t *testing.T) {
	hits := 0
	forEachPair(t, 15000, func(s caseGenerator, a, b testBody) error {
		direction := chooseRandom(s, s.randomDirection(), 1, 1i, cmplx.Rect(1, float64(b.angle)+s.randomPerturbation()), 1i*toComplex(planar.Contact(a.body(), b.body()).Normal))
		radiusSum := a.boundingRadius() + b.boundingRadius()
		a.pos = toVec2(toComplex(a.pos) - scaleComplex(direction, chooseRandom(s, 0, 0, radiusSum*s.Float64(), 3*radiusSum)))
		motion := toVec2(scaleComplex(direction, chooseRandom(s, 0, s.randomPerturbation(), 6*radiusSum*s.Float64(), 4*radiusSum, 1e9)))
		hit, ok := planar.ShapeCast(a.body(), motion, b.body())
		tol, start := tolerance(a, b), referenceDistance(a, b)
		if !ok {
			if nearest := minDistanceDuringMotion(a, b, toComplex(motion)); nearest < -tol-1e-5*min(radiusSum, cmplx.Abs(toComplex(motion))) {
				return fmt.Errorf("moving by %v misses, but the minimum distance is %v", motion, nearest)
			}
			if nearest := minDistanceDuringMotion(a, b, toComplex(motion)); start > tol && nearest < -tol {
				return fmt.Errorf("moving by %v from a separated start misses, but the minimum distance is %v", motion, nearest)
			}
			return nil
		}
		hits++
		if start < -tol || hit.Depth > 0 {
			if hit.Fraction != 0 || exceedsTolerance(float64(hit.Depth), -start, tol) {
				return fmt.Errorf("starting at %v returns %+v", start, hit)
			}
			return nil
		}
		travel, n := scaleComplex(toComplex(motion), float64(hit.Fraction)), toComplex(hit.Normal)
		atImpact := testBody{a.shape, toVec2(toComplex(a.pos) + travel), a.angle}
		tol += tolerance(atImpact, b)
		switch {
		case !(hit.Fraction >= 0 && hit.Fraction <= 1) || exceedsTolerance(referenceDistance(atImpact, b), 0, tol) || minDistanceDuringMotion(a, b, travel) < -tol:
			return fmt.Errorf("moving by %v returns %+v, where the distance is %v", motion, hit, referenceDistance(atImpact, b))
		case exceedsTolerance(atImpact.distanceTo(toComplex(hit.Point)), 0, 2*tol) || exceedsTolerance(b.distanceTo(toComplex(hit.Point)), 0, 2*tol):
			return fmt.Errorf("moving by %v returns %+v, whose point is not on both", motion, hit)
		case exceedsTolerance(cmplx.Abs(n), 1, 1e-6) || exceedsTolerance(dot(atImpact.supportPoint(-n)-b.supportPoint(n), n), 0, tol):
			return fmt.Errorf("moving by %v returns %+v, whose normal does not separate the bodies", motion, hit)
		}
		return nil
	})
	if hits < 5000 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestCastsFromTouchAndAtSpeed(t *testing.T) {
	v := geom.V
	tile, wall := planar.Box(v(8, 8)), planar.Segment(v(0, -8), v(0, 8))
	point, ball := planar.Circle(0), planar.Circle(8)
	up, left := v(0, -1), v(-1, 0)
	for _, c := range []struct {
		name          string
		shape, target planar.Shape // the target is at the origin
		from, motion  planar.Vec2
		expected      *planar.Hit // its Point is not compared
	}{
		{"lands", tile, tile, v(0, -20), v(0, 8), &planar.Hit{Fraction: 0.5, Normal: up}},
		{"lands at the very end", tile, tile, v(3, -20), v(0, 4), &planar.Hit{Fraction: 1, Normal: up}},
		{"stops short", tile, tile, v(3, -20), v(0, 3.9), nil},
		{"presses in", tile, tile, v(3, -16), v(5, 1), &planar.Hit{Normal: up}},
		{"jumps off", tile, tile, v(3, -16), v(0, -1), nil},
		{"slides along", tile, tile, v(3, -16), v(50, 0), nil},
		{"slides onto the next tile", tile, tile, v(-20, -16), v(50, 0), nil},
		{"rolls onto the next tile", ball, tile, v(-20, -16), v(50, 0), nil},
		{"stands still, touching", tile, tile, v(3, -16), v(0, 0), nil},
		{"leaves an overlap", tile, tile, v(3, -14), v(0, -9), &planar.Hit{Normal: up, Depth: 2}},
		{"stands still in an overlap", ball, tile, v(3, -14), v(0, 0), &planar.Hit{Normal: up, Depth: 2}},
		{"a bullet", ball, wall, v(-9, 0), v(1<<50, 0), &planar.Hit{Fraction: 1.0 / (1 << 50), Normal: left}},
		{"a bullet from afar clips a wall", tile, wall, v(-8-1<<23, 15.9), v(1<<24, 0), &planar.Hit{Fraction: 0.5, Normal: left}},
		{"a ray along an edge", point, tile, v(-10, -8), v(4, 0), &planar.Hit{Fraction: 0.5, Normal: left}},
		{"a ray along a segment", point, wall, v(0, -10), v(0, 4), &planar.Hit{Fraction: 0.5, Normal: up}},
		{"a ray from inside", point, tile, v(-7, 0), v(-4, 0), &planar.Hit{Normal: left, Depth: 1}},
		{"a ray leaves the boundary", point, tile, v(-8, 0), v(-4, 1), nil},
		{"a ray leaves from beside a segment", point, wall, v(-1e-6, 0), v(-4, 1), nil},
		{"a ray starts on a segment, leftward", point, wall, v(0, 0), v(-4, 0), &planar.Hit{Normal: left.Neg()}},
		{"a ray starts on a segment, rightward", point, wall, v(0, 0), v(4, 0), &planar.Hit{Normal: left}},
		{"a ray points away", point, ball, v(9, 0), v(40, 0), nil},
	} {
		body, target := c.shape.At(c.from, 0), c.target.At(v(0, 0), 0)
		actual, ok := planar.ShapeCast(&body, c.motion, &target)
		if c.shape == point {
			actual, ok = planar.RayCast(c.from, c.motion, &target)
		}
		if actual.Point = (planar.Vec2{}); ok != (c.expected != nil) || ok && actual != *c.expected {
			t.Errorf("%s: actual %+v, %v; expected %+v", c.name, actual, ok, c.expected)
		}
	}
}

// A mover that stops at each hit, presses on and slides must neither stick nor
// sink, on any slope.
func TestLandThenSlide(t *testing.T) {
	s := newCaseGenerator(3)
	for range 5000 * *effort {
		angle := float32(s.randomSigned(math.Pi))
		shape := chooseRandom(s, planar.Box(geom.V(500, 8)), planar.Segment(geom.V(-500, 0), geom.V(500, 0)))
		floor := shape.At(toVec2(scaleComplex(s.randomDirection(), 4000*s.Float64())), angle)
		down := geom.V(0, 1).Rotate(angle)
		body := chooseRandom(s, planar.Circle(5), planar.Box(geom.V(4, 9)), planar.Capsule(3, 6)).At(floor.Pos().AddScaled(down, -50), chooseRandom(s, 0, angle))
		fall := down.Rotate(float32(s.randomSigned(1))).Scale(200)
		hit, ok := planar.ShapeCast(&body, fall, &floor)
		if !ok {
			t.Fatalf("fell through a floor at angle %v", angle)
		}
		body.MoveTo(body.Pos().AddScaled(fall, hit.Fraction))
		if nextHit, ok := planar.ShapeCast(&body, fall, &floor); !ok || nextHit.Depth != 0 || nextHit.Fraction > 1e-4 {
			t.Fatalf("pressing on at angle %v returns %+v, %v", angle, nextHit, ok)
		}
		for _, motion := range []planar.Vec2{hit.Normal.Perp().Scale(float32(s.randomSigned(100))), fall.Neg()} {
			if nextHit, ok := planar.ShapeCast(&body, motion, &floor); ok {
				t.Fatalf("moving by %v at angle %v sticks: %+v", motion, angle, nextHit)
			}
		}
	}
}

func TestRayHitsSharedVertex(t *testing.T) {
	s := newCaseGenerator(4)
	for range 20000 * *effort {
		sharedVertex, direction := toVec2(scaleComplex(s.randomDirection(), 100)), s.randomDirection()
		left := planar.Segment(toVec2(toComplex(sharedVertex)+scaleComplex(direction*1i, 30)), sharedVertex).At(planar.Vec2{}, 0)
		right := planar.Segment(sharedVertex, toVec2(toComplex(sharedVertex)-scaleComplex(direction*1i, 30))).At(planar.Vec2{}, 0)
		from := toVec2(toComplex(sharedVertex) - scaleComplex(direction*cmplx.Rect(1, s.randomSigned(1)), 50))
		_, hitLeft := planar.RayCast(from, sharedVertex.Sub(from).Scale(2), &left)
		_, hitRight := planar.RayCast(from, sharedVertex.Sub(from).Scale(2), &right)
		if !hitLeft && !hitRight {
			t.Fatalf("a ray from %v passes through %v", from, sharedVertex)
		}
	}
}
