package geom

import "math"

// Taylor coefficients in x², highest power first. Each series is summed in
// float64 over a range where its error is far below a float32 ULP.
var (
	sinSeries  = [...]float64{-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries  = [...]float64{-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
	atanSeries = [...]float64{-1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1}
)

func horner(series []float64, x float64) float64 {
	sum := series[0]
	for _, c := range series[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// evaluateQuintic is horner, unrolled.
func evaluateQuintic(c *[6]float64, x float64) float64 {
	return float64((float64((float64((float64((float64(c[0]*x)+c[1])*x)+c[2])*x)+c[3])*x)+c[4])*x) + c[5]
}

// Sincos returns the sine and cosine of angle radians. Both are NaN if angle
// is not finite.
func Sincos(angle float32) (sin, cos float32) {
	x := float64(angle)
	if !(math.Abs(x) < 1<<20) {
		if x = math.Mod(x, 2*math.Pi); math.IsNaN(x) {
			return float32(x), float32(x)
		}
	}
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	x -= float64(quarters * (math.Pi / 2))
	square := x * x
	s, c := float32(x*evaluateQuintic(&sinSeries, square)), float32(evaluateQuintic(&cosSeries, square))
	// The quadrant is hard to predict, so it selects from a table.
	cycle, quadrant := [4]float32{s, c, -s, -c}, int64(quarters)
	return cycle[quadrant&3], cycle[(quadrant+1)&3]
}

// Atan2 returns the angle of the point (x, y) in radians, in [-π, π]. It is 0
// at the origin.
func Atan2(y, x float32) float32 {
	ax, ay := math.Abs(float64(x)), math.Abs(float64(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	// Reduce the angle to the first octant, then halve that range.
	t, angle := min(ax, ay)/max(ax, ay), 0.0
	if t > math.Sqrt2-1 {
		t, angle = (t-1)/(t+1), math.Pi/4
	}
	angle += float64(t * horner(atanSeries[:], t*t))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}
