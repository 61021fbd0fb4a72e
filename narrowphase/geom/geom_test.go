package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTrigonometryIsWithinOneULP(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		angle := float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(10)-3)))
		sin, cos := Sincos(angle)
		expectedSin, expectedCos := math.Sincos(float64(angle))
		if math.Abs(float64(sin)-expectedSin) > 6e-8 || math.Abs(float64(cos)-expectedCos) > 6e-8 {
			t.Fatalf("Sincos(%g) = %g, %g; expected %g, %g", angle, sin, cos, expectedSin, expectedCos)
		}
		x, y := float32(random.NormFloat64()), float32(random.NormFloat64())
		if actual, expected := Atan2(y, x), math.Atan2(float64(y), float64(x)); math.Abs(float64(actual)-expected) > 1.3e-7 {
			t.Fatalf("Atan2(%g, %g) = %g, expected %g", y, x, actual, expected)
		}
	}
	if sin, cos := Sincos(0); sin != 0 || cos != 1 || Atan2(0, 0) != 0 {
		t.Errorf("at zero: %g, %g, %g", sin, cos, Atan2(0, 0))
	}
	if sin, _ := Sincos(float32(math.Inf(1))); !math.IsNaN(float64(sin)) {
		t.Errorf("the sine of infinity is %g", sin)
	}
}

func TestVectors(t *testing.T) {
	for name, c := range map[string]struct{ actual, expected Vec2 }{
		"unit":      {V(3, 4).Unit(), V(0.6, 0.8)},
		"zero unit": {Vec2{}.Unit(), Vec2{}},
		"lerp":      {V(2, 0).Lerp(V(6, 8), 0.25), V(3, 2)},
		"rotate":    {V(2, 1).Rotate(math.Pi / 2), V(2, 1).Perp()},
		"polar":     {Polar(5, V(-3, 4).Angle()), V(-3, 4)},
		"clamp":     {R(1, 1, 2, 2).Clamp(V(9, -9)), V(3, 1)},
		"center":    {R(1, 1, 2, 4).Grow(3).Center(), V(2, 3)},
	} {
		if !(c.actual.Sub(c.expected).Len() < 1e-6) {
			t.Errorf("%s: actual %v, expected %v", name, c.actual, c.expected)
		}
	}
	if actual := (Vec3{X: 1}).Cross(Vec3{Y: 1}); actual != (Vec3{Z: 1}) {
		t.Errorf("x cross y = %v", actual)
	}
}

func TestRectanglesThatShareAnEdgeAreApart(t *testing.T) {
	r := R(0, 0, 2, 2)
	if r.Overlaps(R(2, 0, 2, 2)) || !r.Overlaps(R(1, 1, 2, 2)) || r.Contains(V(2, 1)) || !r.Contains(V(0, 0)) {
		t.Error("an edge is on the wrong side")
	}
}

func TestFadeClamps(t *testing.T) {
	for opacity, expected := range map[float32]uint8{-1: 0, 0.5: 128, 7: 255, float32(math.NaN()): 0} {
		if actual := RGB(0x102030).Fade(opacity); actual != (Color{0x10, 0x20, 0x30, expected}) {
			t.Errorf("Fade(%g) = %v", opacity, actual)
		}
	}
}
