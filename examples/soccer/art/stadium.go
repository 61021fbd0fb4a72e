package art

import (
	"image"
	"math/rand/v2"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

const standHeight = 150

// PaintStadium returns the backdrop, which covers [Screen] and [StadiumMargin].
func PaintStadium() image.Image {
	area := Screen.Grow(StadiumMargin)
	c, random := newCanvas(area, 1), rand.New(rand.NewPCG(7, 7))
	paintSkyline(c, area, random)
	paintStand(c, area, random)
	paintPitch(c, area)
	paintWalls(c, area)
	return c.RGBA
}

func paintSkyline(c canvas, area geom.Rect, random *rand.Rand) {
	c.shade(area, func(p geom.Vec2) geom.Color {
		height := (-p.Y - standHeight) / 150
		return mixColors(mixColors(geom.RGB(0xe0687a), geom.RGB(0x63308a), height), geom.RGB(0x130e38), (height-0.7)/2)
	})
	for range 110 {
		star := geom.V(area.X+area.W*random.Float32(), -CeilingHeight+240*random.Float32())
		c.fill(newCircle(star, 0.5+0.7*random.Float32()), White.Fade(0.3+0.5*random.Float32()))
	}
	sun := newCircle(geom.V(0, -215), 95)
	c.addGlow(sun, 130, geom.RGB(0xff9a6b).Fade(0.55))
	c.fillGradient(sun, geom.RGB(0xffd98a), geom.RGB(0xff5d8f))
	for depth, color := range [...]geom.Color{geom.RGB(0x542a7c), geom.RGB(0x2c1a58)} {
		for x := area.X; x < area.Max().X; {
			// Buildings are lower near midfield, where they would hide the sun.
			width := float32(30 + random.IntN(40))
			height := float32(int((25 + random.Float32()*float32(130-50*depth)) * (0.35 + max(x, -x)/700)))
			building := geom.R(x, -standHeight-height, width, height)
			c.fill(newBox(building), color)
			for range int(width*height) / 220 * depth {
				window := geom.R(x+4+float32(8*random.IntN(int(width)/8-1)), building.Y+5+float32(9*random.IntN(int(height)/9)), 3, 4)
				c.fill(newBox(window), LanternColor.Fade(0.3+0.5*random.Float32()))
			}
			x += width + float32(random.IntN(8))
		}
	}
}

func paintStand(c canvas, area geom.Rect, random *rand.Rand) {
	const rowHeight, boardHeight = 18, 38
	dark := geom.RGB(0x1c1342)
	c.fillGradient(newBox(geom.R(area.X, -standHeight, area.W, standHeight)), dark, geom.RGB(0x251a52))
	for y := float32(-standHeight + rowHeight); y < -boardHeight; y += rowHeight {
		for x := area.X; x < area.Max().X; x += 10 + 7*random.Float32() {
			// Most spectators wear the color of the nearer goal.
			shirt := TeamColors[min(max(int(1+x/700+random.Float32()-0.5), 0), 1)]
			head := geom.V(x, y-8-3*random.Float32())
			c.fill(newCapsule(head.Add(geom.V(0, 8)), geom.V(x, y+2), 4.5), mixColors(shirt, dark, 0.55+0.3*random.Float32()))
			c.fill(newCircle(head, 3.2), mixColors(geom.RGB(0xe8b89a), dark, 0.5+0.3*random.Float32()))
		}
		c.fill(newBox(geom.R(area.X, y+2, area.W, 5)), dark)
	}
	c.fillGradient(newBox(geom.R(area.X, -boardHeight, area.W, boardHeight)), geom.RGB(0x3d2f7a), geom.RGB(0x241a50))
	c.fill(newBox(geom.R(area.X, -boardHeight, area.W, 2)), geom.RGB(0x7b68c9))
	for team, direction := range [...]float32{1, -1} {
		for x := float32(40); x < GoalLine; x += 44 { // chevrons toward the opposing goal
			tip := geom.V(-direction*x, -boardHeight/2+1)
			chevron := newPolygon(tip, tip.Add(geom.V(-12*direction, -10)), tip.Add(geom.V(-6*direction, 0)), tip.Add(geom.V(-12*direction, 10)))
			c.fill(chevron.grow(1), TeamColors[team].Fade(0.35))
		}
	}
}

func paintPitch(c canvas, area geom.Rect) {
	c.shade(geom.R(area.X, 1, area.W, area.Max().Y), func(p geom.Vec2) geom.Color {
		x := p.X / (1 + p.Y/260) // The stripes converge, for perspective.
		grass := [...]geom.Color{geom.RGB(0x2fa36b), geom.RGB(0x268f60)}[int(x/GoalLine*6+100)%2]
		for _, line := range [...]float32{-GoalLine, 0, GoalLine} {
			grass = mixColors(grass, White, 0.8*clampUnit(2.5-max(x-line, line-x)))
		}
		return mixColors(grass, geom.RGB(0x0b1e2b), p.Y/FloorDepth*1.05)
	})
	c.fill(newBox(geom.R(area.X, 0, area.W, 2)), geom.RGB(0x8cf0a8))
}

func paintWalls(c canvas, area geom.Rect) {
	wallColor := geom.RGB(0x0e0a26)
	c.fill(newBox(geom.R(area.X, area.Y, area.W, -CeilingHeight-area.Y)), wallColor)
	for team, side := range [...]float32{-1, 1} {
		mirror := func(x, height float32) geom.Vec2 { return geom.V(side*x, -height) }
		const back, outside = GoalLine + GoalDepth, Width
		net := newPolygon(mirror(GoalLine, 0), mirror(GoalLine, GoalHeight), mirror(back, GoalHeight), mirror(back, 0))
		c.fillGradient(net, mixColors(TeamColors[team], wallColor, 0.88), mixColors(TeamColors[team], wallColor, 0.62))
		c.shade(net.bounds.Grow(-1), func(p geom.Vec2) geom.Color {
			if x, y := int(p.X+Width), int(p.Y+Height); (x+y)%16 != 0 && (x-y)%16 != 0 {
				return geom.Color{}
			}
			return White.Fade(0.3)
		})
		profile := []geom.Vec2{
			mirror(0, CeilingHeight), mirror(GoalLine-Chamfer, CeilingHeight), mirror(GoalLine, CeilingHeight-Chamfer),
			mirror(GoalLine, GoalHeight), mirror(back, GoalHeight), mirror(back, 0),
		}
		c.fill(newPolygon(profile[1], profile[2], profile[3], profile[4], profile[5], mirror(outside, 0), mirror(outside, CeilingHeight)).grow(0.5), wallColor)
		for i := range len(profile) - 1 {
			c.addNeon(newCapsule(profile[i], profile[i+1], 1.5), TeamColors[team])
		}
	}
}
