package art

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

var outlineColor = geom.RGB(0x120d2b)

// PaintGlow returns a white spot that fades to its edge, to be tinted.
func PaintGlow() image.Image {
	c := newSprite(32, 32)
	c.addGlow(newCircle(geom.Vec2{}, 5), 27, White)
	return c.RGBA
}

// PaintCar returns a chassis that faces right.
func PaintCar(color geom.Color) image.Image {
	c, v := newSprite(56, 30), geom.V
	dark, light := mixColors(color, outlineColor, 0.55), mixColors(color, White, 0.3)
	c.fill(newCapsule(v(-40, -6), v(-44, -17), 1.6), outlineColor) // the spoiler
	c.fill(newCapsule(v(-52, -20), v(-36, -17), 2.4), light)
	c.fillGradient(newBox(geom.R(-54, -3, 8, 7)).grow(1), geom.RGB(0xc9cde0), geom.RGB(0x4b4d66)) // the exhaust
	body := newPolygon(v(-47, 11), v(-48, -3), v(-42, -7), v(-27, -9), v(-15, -21), v(9, -21), v(24, -9), v(41, -4), v(48, 5), v(48, 11))
	c.fill(body.grow(3), outlineColor)
	c.fillGradient(body.grow(1.5), light, mixColors(color, outlineColor, 0.2))
	c.fill(newBox(geom.R(-50, 6, 100, 8)).intersect(body.grow(1.5)), dark)
	c.fill(newCapsule(v(-44, -2), v(36, 0), 1.3), White.Fade(0.9))
	c.fillGradient(newPolygon(v(-21, -9), v(-13, -17), v(8, -17), v(18, -9)).grow(1), geom.RGB(0x101636), geom.RGB(0x34508c))
	c.fill(newCircle(v(2, -12), 4.2), White) // the driver's helmet
	c.fill(newCapsule(v(3, -12.5), v(5.5, -12.5), 1.3), outlineColor)
	c.fill(newCapsule(v(-7, -18), v(-8, -8), 1.2), color)
	for _, x := range [...]float32{-AxleOffset, AxleOffset} {
		c.fill(newCircle(v(x, AxleDrop), WheelRadius+1).intersect(body.grow(2)), outlineColor)
	}
	c.fill(newCapsule(v(41, -1), v(45, 3), 2.4), geom.RGB(0xfff3b0))
	c.fill(newCapsule(v(-47, -3), v(-47, 1), 1.8), geom.RGB(0xff3355))
	return c.RGBA
}

// PaintWheel returns a tire on a spoked rim.
func PaintWheel() image.Image {
	c := newSprite(WheelRadius+1, WheelRadius+1)
	c.fill(newCircle(geom.Vec2{}, WheelRadius-1), geom.RGB(0x24213a))
	for i := range 12 {
		c.fill(newCircle(geom.Polar(WheelRadius-2, float32(i)*math.Pi/6), 2.2), geom.RGB(0x3b3757))
	}
	c.fill(newCircle(geom.Vec2{}, 7.5).stroke(1.6), geom.RGB(0xdfe3f5))
	for i := range 5 {
		c.fill(newCapsule(geom.Vec2{}, geom.Polar(7, float32(i)*2*math.Pi/5), 1.1), geom.RGB(0xdfe3f5))
	}
	return c.RGBA
}

// PaintBall returns a soccer ball.
func PaintBall() image.Image {
	const sector = 2 * math.Pi / 5
	c, disc := newSprite(BallRadius+1, BallRadius+1), newCircle(geom.Vec2{}, BallRadius)
	c.fill(disc, geom.RGB(0xf7f5ff))
	newPentagon := func(center geom.Vec2, angle float32) shape {
		var points [5]geom.Vec2
		for i := range points {
			points[i] = center.Add(geom.Polar(10, angle+float32(i)*sector))
		}
		return newPolygon(points[:]...).intersect(disc)
	}
	c.fill(newPentagon(geom.Vec2{}, 0), outlineColor)
	for i := range 5 {
		angle := float32(i) * sector
		c.fill(newPentagon(geom.Polar(29, angle), angle+math.Pi), outlineColor)
		c.fill(newCapsule(geom.Vec2{}, geom.Polar(22, angle), 0.6), outlineColor)
		c.fill(newCapsule(geom.Polar(27, angle+0.3), geom.Polar(27, angle+sector-0.3), 0.6), outlineColor)
	}
	c.shade(disc.bounds, func(p geom.Vec2) geom.Color {
		return geom.RGB(0x3a2d7a).Fade(0.5 * clampUnit(p.Len()/12-1.5) * clampUnit(BallRadius-p.Len()))
	})
	c.fill(disc.grow(-0.5).stroke(1.4), outlineColor)
	return c.RGBA
}

// PaintBrick returns a white glass brick, to be tinted.
func PaintBrick() image.Image {
	c := newSprite(BrickWidth/2+1, BrickHeight/2+2)
	brick := newBox(geom.R(-BrickWidth/2, -BrickHeight/2.0, BrickWidth, BrickHeight).Grow(-3)).grow(2)
	c.fillGradient(brick, White.Fade(0.8), White.Fade(0.45))
	c.fill(brick.stroke(2), White)
	c.fill(newCapsule(geom.V(-3, 2), geom.V(3, -9), 1), White)
	return c.RGBA
}

// PaintLantern returns a paper lantern.
func PaintLantern() image.Image {
	c, disc := newSprite(LanternRadius+1, LanternRadius+4), newCircle(geom.Vec2{}, LanternRadius)
	c.fillGradient(disc, geom.RGB(0xffe9a8), geom.RGB(0xff8a3d))
	for _, x := range [...]float32{-17, -8, 8, 17} {
		center := geom.V(x, 0)
		c.fill(newCircle(center, geom.V(x, LanternRadius).Len()).stroke(0.9).intersect(disc), geom.RGB(0xb8451f).Fade(0.6))
	}
	for _, y := range [...]float32{-LanternRadius, LanternRadius} {
		c.fill(newCapsule(geom.V(-4, y), geom.V(4, y), 2.2), geom.RGB(0x6b2340))
	}
	return c.RGBA
}

// PaintSign returns a board with AXLE in neon letters.
func PaintSign() image.Image {
	c := newSprite(SignWidth/2+1, SignHeight/2+1)
	board := newBox(geom.R(-SignWidth/2, -SignHeight/2, SignWidth, SignHeight).Grow(-6)).grow(5)
	c.fillGradient(board, geom.RGB(0x2a1b55), outlineColor)
	c.fill(board.stroke(2), LanternColor)
	// Each stroke is x1, y1, x2, y2 on a grid from -1 to 1.
	for i, letter := range [...][][4]float32{
		{{-1, 1, 0, -1}, {0, -1, 1, 1}, {-0.6, 0.4, 0.6, 0.4}},
		{{-1, -1, 1, 1}, {-1, 1, 1, -1}},
		{{-0.8, -1, -0.8, 1}, {-0.8, 1, 0.9, 1}},
		{{-0.8, -1, -0.8, 1}, {-0.8, -1, 0.9, -1}, {-0.8, 0, 0.5, 0}, {-0.8, 1, 0.9, 1}},
	} {
		x := float32(30*i - 45)
		for _, s := range letter {
			c.fill(newCapsule(geom.V(x+9*s[0], 11*s[1]), geom.V(x+9*s[2], 11*s[3]), 2), geom.RGB(0xfff0c2))
		}
	}
	return c.RGBA
}
