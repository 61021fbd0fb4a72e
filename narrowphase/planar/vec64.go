package planar

import "math"

// vec64 is a vector in float64, for the work that float32 cannot do: the side
// of a line on which a point lies, and casts far longer than their shapes.
// Each product is converted so that no processor fuses it with a sum.
type vec64 struct{ x, y float64 }

func toVec64(v Vec2) vec64 { return vec64{float64(v.X), float64(v.Y)} }

func (v vec64) toVec2() Vec2          { return Vec2{X: float32(v.x), Y: float32(v.y)} }
func (v vec64) add(w vec64) vec64     { return vec64{v.x + w.x, v.y + w.y} }
func (v vec64) sub(w vec64) vec64     { return vec64{v.x - w.x, v.y - w.y} }
func (v vec64) scale(s float64) vec64 { return vec64{float64(v.x * s), float64(v.y * s)} }
func (v vec64) dot(w vec64) float64   { return float64(v.x*w.x) + float64(v.y*w.y) }
func (v vec64) cross(w vec64) float64 { return float64(v.x*w.y) - float64(v.y*w.x) }
func (v vec64) perp() vec64           { return vec64{-v.y, v.x} }
func (v vec64) len() float64          { return math.Sqrt(v.dot(v)) }

// outwardNormal returns the outward unit normal of an edge that runs along v.
func (v vec64) outwardNormal() vec64 {
	length := v.len()
	return vec64{v.y / length, -v.x / length}
}

// orientation returns twice the signed area of the triangle abc: positive if it
// winds from +X toward +Y, and zero if the points are collinear.
func orientation(a, b, c Vec2) float64 {
	return toVec64(b).sub(toVec64(a)).cross(toVec64(c).sub(toVec64(b)))
}
