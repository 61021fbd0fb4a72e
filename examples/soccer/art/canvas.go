package art

import (
	"image"
	"image/color"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A shape is a signed distance function, negative inside, and its bounds.
type shape struct {
	bounds      geom.Rect
	getDistance func(p geom.Vec2) float32
}

func newCircle(center geom.Vec2, radius float32) shape { return newCapsule(center, center, radius) }

func newCapsule(a, b geom.Vec2, radius float32) shape { return newPolygon(a, b).grow(radius) }

func newBox(r geom.Rect) shape {
	center, half := r.Center(), r.Size().Scale(0.5)
	return shape{r, func(p geom.Vec2) float32 {
		x, y := max(p.X-center.X, center.X-p.X)-half.X, max(p.Y-center.Y, center.Y-p.Y)-half.Y
		return geom.V(max(x, 0), max(y, 0)).Len() + min(max(x, y), 0)
	}}
}

func newPolygon(points ...geom.Vec2) shape {
	lower, upper := points[0], points[0]
	for _, p := range points {
		lower, upper = geom.V(min(lower.X, p.X), min(lower.Y, p.Y)), geom.V(max(upper.X, p.X), max(upper.Y, p.Y))
	}
	return shape{geom.Span(lower, upper), func(p geom.Vec2) float32 {
		distanceSq, sign, start := float32(math.MaxFloat32), float32(1), points[len(points)-1]
		for _, end := range points {
			edge, offset := end.Sub(start), p.Sub(start)
			distanceSq = min(distanceSq, offset.AddScaled(edge, -clampUnit(offset.Dot(edge)/(edge.LenSq()+1e-9))).LenSq())
			if len(points) > 2 && (start.Y > p.Y) != (end.Y > p.Y) && offset.X < edge.X*offset.Y/edge.Y {
				sign = -sign
			}
			start = end
		}
		return sign * float32(math.Sqrt(float64(distanceSq)))
	}}
}

// grow offsets the boundary outward, which rounds the vertices.
func (s shape) grow(radius float32) shape {
	return shape{s.bounds.Grow(max(radius, 0)), func(p geom.Vec2) float32 { return s.getDistance(p) - radius }}
}

func (s shape) stroke(width float32) shape {
	return shape{s.bounds, func(p geom.Vec2) float32 { return float32(math.Abs(float64(s.getDistance(p)))) }}.grow(width / 2)
}

func (s shape) intersect(other shape) shape {
	return shape{s.bounds, func(p geom.Vec2) float32 { return max(s.getDistance(p), other.getDistance(p)) }}
}

func clampUnit(x float32) float32 { return min(max(x, 0), 1) }

func mixColors(a, b geom.Color, fraction float32) geom.Color {
	mix := func(x, y uint8) uint8 { return uint8(float32(x) + (float32(y)-float32(x))*clampUnit(fraction) + 0.5) }
	return geom.Color{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// A canvas is an image that covers a rectangle in world units.
type canvas struct {
	*image.RGBA
	origin geom.Vec2
	scale  float32 // pixels per unit
}

func newCanvas(area geom.Rect, scale float32) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, int(area.W*scale), int(area.H*scale))), area.Min(), scale}
}

// newSprite returns a canvas that is centered on the origin.
func newSprite(halfWidth, halfHeight float32) canvas {
	return newCanvas(geom.R(-halfWidth, -halfHeight, 2*halfWidth, 2*halfHeight), SpriteScale)
}

// shade composites getColor over the pixels in bounds.
func (c canvas) shade(bounds geom.Rect, getColor func(p geom.Vec2) geom.Color) {
	lower, upper := bounds.Min().Sub(c.origin).Scale(c.scale), bounds.Max().Sub(c.origin).Scale(c.scale)
	pixels := image.Rect(int(lower.X)-1, int(lower.Y)-1, int(upper.X)+2, int(upper.Y)+2).Intersect(c.Rect)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			source, old := getColor(c.origin.AddScaled(geom.V(float32(x)+0.5, float32(y)+0.5), 1/c.scale)), c.RGBAAt(x, y)
			alpha := uint32(source.A)
			blend := func(top, bottom uint8) uint8 {
				return uint8((uint32(top)*alpha + uint32(bottom)*(255-alpha) + 127) / 255)
			}
			c.SetRGBA(x, y, color.RGBA{blend(source.R, old.R), blend(source.G, old.G), blend(source.B, old.B), blend(255, old.A)})
		}
	}
}

func (c canvas) fill(s shape, color geom.Color) { c.fillGradient(s, color, color) }

// fillGradient fills s with a vertical gradient and an antialiased edge.
func (c canvas) fillGradient(s shape, top, bottom geom.Color) {
	c.shade(s.bounds, func(p geom.Vec2) geom.Color {
		return mixColors(top, bottom, (p.Y-s.bounds.Y)/s.bounds.H).Fade(clampUnit(0.5 - s.getDistance(p)*c.scale))
	})
}

// addGlow fades color out over radius from the boundary of s.
func (c canvas) addGlow(s shape, radius float32, color geom.Color) {
	c.shade(s.bounds.Grow(radius), func(p geom.Vec2) geom.Color {
		strength := clampUnit(1 - s.getDistance(p)/radius)
		return color.Fade(strength * strength * strength)
	})
}

// addNeon draws s as a glowing tube.
func (c canvas) addNeon(s shape, color geom.Color) {
	c.addGlow(s, 14, color.Fade(0.55))
	c.fill(s, mixColors(color, White, 0.55))
}
