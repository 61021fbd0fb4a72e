package narrowphase

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Vec3 is a point or direction in space.
type Vec3 = geom.Vec3

// Quat is a rotation in space. The identity is Quat{W: 1}.
type Quat = geom.Quat

// maxInputMagnitude bounds every input, so that a sum of a few cannot overflow.
const maxInputMagnitude = 1e300

// minLengthSq is a squared length too close to underflow to divide by.
const minLengthSq = 1e-280

// mul returns a*b, rounded, so that it cannot fuse with an addition.
func mul(a, b float64) float64 { return float64(a * b) }

func vec(x, y, z float64) Vec3 { return Vec3{X: x, Y: y, Z: z} }

func abs(v Vec3) Vec3 { return vec(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// signBit returns 1 if x is negative, and otherwise 0.
func signBit(x float64) uint64 { return math.Float64bits(x) >> 63 }

// mulComponents multiplies v and w component by component.
func mulComponents(v, w Vec3) Vec3 { return vec(mul(v.X, w.X), mul(v.Y, w.Y), mul(v.Z, w.Z)) }

// normL1 returns the sum of the magnitudes of v's components.
func normL1(v Vec3) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

// isValidVector reports whether every component of v is within
// maxInputMagnitude. NaN is not.
func isValidVector(v Vec3) bool {
	return math.Abs(v.X) <= maxInputMagnitude && math.Abs(v.Y) <= maxInputMagnitude && math.Abs(v.Z) <= maxInputMagnitude
}

// powerOfTwoScale returns a power of two near x, which can be divided out of a
// length exactly. Its reciprocal is finite.
func powerOfTwoScale(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, max(exponent, -1020))
}

// length returns v's length even where its square overflows or underflows.
func length(v Vec3) float64 {
	if sq := v.LenSq(); sq > minLengthSq && sq < maxInputMagnitude {
		return math.Sqrt(sq)
	}
	m := powerOfTwoScale(normL1(v))
	return mul(v.Scale(1/m).Len(), m)
}

// normalize returns v's direction, or the X axis if it has none.
func normalize(v Vec3) Vec3 {
	if sq := v.LenSq(); sq > minLengthSq {
		return v.Scale(1 / math.Sqrt(sq))
	}
	return Vec3{X: 1}
}

// perpendicular returns a vector orthogonal to v.
func perpendicular(v Vec3) Vec3 {
	if math.Abs(v.X) > math.Abs(v.Z) {
		return vec(-v.Y, v.X, 0)
	}
	return vec(0, -v.Z, v.Y)
}

// A rotationMatrix is a rotation, held as the images of the three axes.
type rotationMatrix struct{ x, y, z Vec3 }

// toParent rotates v from local coordinates into the parent's.
func (f *rotationMatrix) toParent(v Vec3) Vec3 {
	return Vec3{
		X: float64(f.x.X*v.X) + float64(f.y.X*v.Y) + float64(f.z.X*v.Z),
		Y: float64(f.x.Y*v.X) + float64(f.y.Y*v.Y) + float64(f.z.Y*v.Z),
		Z: float64(f.x.Z*v.X) + float64(f.y.Z*v.Y) + float64(f.z.Z*v.Z),
	}
}

// toLocal is the inverse of toParent.
func (f *rotationMatrix) toLocal(v Vec3) Vec3 {
	return Vec3{
		X: float64(f.x.X*v.X) + float64(f.x.Y*v.Y) + float64(f.x.Z*v.Z),
		Y: float64(f.y.X*v.X) + float64(f.y.Y*v.Y) + float64(f.y.Z*v.Z),
		Z: float64(f.z.X*v.X) + float64(f.z.Y*v.Y) + float64(f.z.Z*v.Z),
	}
}

// set makes f the rotation q, of any length, and reports whether q is finite
// and nonzero.
func (f *rotationMatrix) set(q Quat) bool {
	v, w := vec(q.X, q.Y, q.Z), q.W
	sq := v.LenSq() + mul(w, w)
	if !(sq > minLengthSq && sq < maxInputMagnitude) {
		sum := normL1(v) + math.Abs(w)
		if !(sum > 0 && sum <= maxInputMagnitude) {
			return false
		}
		scale := 1 / powerOfTwoScale(sum)
		v, w = v.Scale(scale), mul(w, scale)
		sq = v.LenSq() + mul(w, w)
	}
	twice := v.Scale(2 / sq)
	xv, yv, wv, zz := twice.Scale(v.X), twice.Scale(v.Y), twice.Scale(w), mul(twice.Z, v.Z)
	f.x = vec(1-yv.Y-zz, xv.Y+wv.Z, xv.Z-wv.Y)
	f.y = vec(xv.Y-wv.Z, 1-xv.X-zz, yv.Z+wv.X)
	f.z = vec(xv.Z+wv.Y, yv.Z-wv.X, 1-xv.X-yv.Y)
	return true
}
