package geom

import "math"

// Vec2 is a point or direction in the plane. On screen, Y points down.
type Vec2 struct{ X, Y float32 }

// V returns Vec2{x, y}. Unlike that literal, it keeps a product among its
// arguments from fusing with a later sum.
func V(x, y float32) Vec2 { return Vec2{float32(x), float32(y)} }

// Polar returns the vector of the given length at angle radians from +X
// toward +Y.
func Polar(length, angle float32) Vec2 {
	sin, cos := Sincos(angle)
	return Vec2{cos, sin}.Scale(length)
}

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float32) Vec2 { return Vec2{float32(v.X * s), float32(v.Y * s)} }

// Mul multiplies v by w, one component at a time.
func (v Vec2) Mul(w Vec2) Vec2 { return Vec2{float32(v.X * w.X), float32(v.Y * w.Y)} }

// AddScaled returns v + w*s, as in pos.AddScaled(vel, dt).
func (v Vec2) AddScaled(w Vec2, s float32) Vec2 {
	return Vec2{v.X + float32(w.X*s), v.Y + float32(w.Y*s)}
}

// Lerp returns the point that lies the fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float32) Vec2 { return v.AddScaled(w.Sub(v), t) }

// Dot returns the dot product of v and w.
func (v Vec2) Dot(w Vec2) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) }

// Cross returns the Z component of the cross product of v and w.
func (v Vec2) Cross(w Vec2) float32 { return float32(v.X*w.Y) - float32(v.Y*w.X) }

// Perp returns v rotated by 90°, from +X toward +Y.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// LenSq returns the square of v's length.
func (v Vec2) LenSq() float32 { return v.Dot(v) }

// Len returns v's length.
func (v Vec2) Len() float32 { return float32(math.Sqrt(float64(v.LenSq()))) }

// Unit returns v at length 1, or the zero vector if v has no length.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Angle returns v's direction in radians from +X toward +Y, in [-π, π].
func (v Vec2) Angle() float32 { return Atan2(v.Y, v.X) }

// Rotate returns v rotated by angle radians, from +X toward +Y.
func (v Vec2) Rotate(angle float32) Vec2 {
	sin, cos := Sincos(angle)
	return v.Scale(cos).AddScaled(v.Perp(), sin)
}
