package geom

// Rect is an axis-aligned rectangle: its top-left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// R returns Rect{x, y, w, h}, as [V] does a vector.
func R(x, y, w, h float32) Rect { return Rect{float32(x), float32(y), float32(w), float32(h)} }

// Span returns the rectangle with top-left corner lo and bottom-right corner hi.
func Span(lo, hi Vec2) Rect { return Rect{lo.X, lo.Y, hi.X - lo.X, hi.Y - lo.Y} }

// Min returns the top-left corner.
func (r Rect) Min() Vec2 { return Vec2{r.X, r.Y} }

// Max returns the bottom-right corner.
func (r Rect) Max() Vec2 { return Vec2{r.X + r.W, r.Y + r.H} }

// Size returns the width and height.
func (r Rect) Size() Vec2 { return Vec2{r.W, r.H} }

// Center returns the middle of r.
func (r Rect) Center() Vec2 { return r.Min().AddScaled(r.Size(), 0.5) }

// Contains reports whether p is in r. The right and bottom edges are outside.
func (r Rect) Contains(p Vec2) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.X+s.W && s.X < r.X+r.W && r.Y < s.Y+s.H && s.Y < r.Y+r.H
}

// Grow returns r with each edge moved out by margin, or in if it is negative.
func (r Rect) Grow(margin float32) Rect {
	margin = float32(margin)
	both := float32(2 * margin)
	return Rect{r.X - margin, r.Y - margin, r.W + both, r.H + both}
}

// Clamp returns the point of r, edges included, that is nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	return Vec2{min(max(p.X, r.X), r.X+r.W), min(max(p.Y, r.Y), r.Y+r.H)}
}
