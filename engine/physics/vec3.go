package physics

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A vec3 is a point or direction with an elevation. Planar bodies keep z at 0,
// so the same code moves them and 3D bodies.
type vec3 struct{ x, y, z float32 }

func toVec3(v geom.Vec2, z float32) vec3 { return vec3{v.X, v.Y, z} }

func (v vec3) xy() geom.Vec2   { return geom.Vec2{X: v.x, Y: v.y} }
func (v vec3) add(w vec3) vec3 { return vec3{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vec3) sub(w vec3) vec3 { return vec3{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vec3) neg() vec3       { return vec3{-v.x, -v.y, -v.z} }
func (v vec3) length() float32 { return sqrt(v.dot(v)) }

func (v vec3) toFloat64() geom.Vec3 {
	return geom.Vec3{X: float64(v.x), Y: float64(v.y), Z: float64(v.z)}
}

func (v vec3) scale(s float32) vec3 {
	return vec3{float32(v.x * s), float32(v.y * s), float32(v.z * s)}
}

func (v vec3) addScaled(w vec3, s float32) vec3 {
	return vec3{v.x + float32(w.x*s), v.y + float32(w.y*s), v.z + float32(w.z*s)}
}

func (v vec3) dot(w vec3) float32 { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }

func (v vec3) cross(w vec3) vec3 {
	return vec3{float32(v.y*w.z) - float32(v.z*w.y), float32(v.z*w.x) - float32(v.x*w.z), v.xy().Cross(w.xy())}
}

// reject returns the component of v that is perpendicular to the unit vector n.
func (v vec3) reject(n vec3) vec3 { return v.addScaled(n, -v.dot(n)) }

func (v vec3) clampLength(maxLength float32) vec3 {
	if square := v.dot(v); square > maxLength*maxLength {
		return v.scale(maxLength / sqrt(square))
	}
	return v
}

// normalizeOr returns v at length 1, or fallback if v is too short to have a
// direction.
func (v vec3) normalizeOr(fallback vec3) vec3 {
	length := v.length()
	if length < 1e-12 {
		return fallback
	}
	return vec3{v.x / length, v.y / length, v.z / length}
}

// isOblique reports whether the unit vector v is off the coordinate axes.
func (v vec3) isOblique() bool { return max(abs(v.x), abs(v.y), abs(v.z)) < 0.999 }

// computeRotation returns the cosine and sine of angle.
func computeRotation(angle float32) geom.Vec2 {
	if angle == 0 {
		return geom.Vec2{X: 1}
	}
	sin, cos := geom.Sincos(angle)
	return geom.Vec2{X: cos, Y: sin}
}

func rotate(v, rotation geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: float32(v.X*rotation.X) - float32(v.Y*rotation.Y),
		Y: float32(v.X*rotation.Y) + float32(v.Y*rotation.X),
	}
}

func unrotate(v, rotation geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: rotation.Dot(v), Y: rotation.Cross(v)}
}

// wrapAngle returns the equivalent angle from -π to π.
func wrapAngle(angle float32) float32 {
	if abs(angle) <= math.Pi {
		return angle
	}
	return float32(math.Remainder(float64(angle), 2*math.Pi))
}

const signBit = 1 << 31

func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ signBit) }
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// copySign returns magnitude, which is not negative, with the sign of sign.
func copySign(magnitude, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(magnitude) | math.Float32bits(sign)&signBit)
}

// maxMagnitude bounds every input, which leaves headroom for arithmetic.
const maxMagnitude = 1e15

// isInRange reports whether a sum of magnitudes is a number below maxMagnitude.
// One test of the sum replaces a test of each term.
func isInRange(sum float32) bool { return sum < maxMagnitude }

// clampToPositive returns x, or 0 if it is negative, without a branch.
func clampToPositive(x float32) float32 {
	bits := int32(math.Float32bits(x))
	return math.Float32frombits(uint32(bits &^ (bits >> 31)))
}

// toBit returns 1 if set, and otherwise 0, without a branch.
func toBit[T ~uint8 | ~uint32](set bool) T {
	if set {
		return 1
	}
	return 0
}
