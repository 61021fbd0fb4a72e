package game

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/examples/bullets/art"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type graphics struct {
	dot, petal                draw.Image
	bullets                   *bulk.Batch[Bullet]
	screen                    *draw.Shader
	time, blast, frozen, tint draw.Uniform
}

func (k *graphics) load(g *engine.Game, l *engine.Loader) {
	k.dot, k.petal = l.Picture("dot", art.Dot()), l.Picture("petal", art.Petal())
	k.bullets = bulk.NewBatch(g, func(b *Bullet) bulk.Fields {
		return bulk.Fields{Pos: &b.Pos, Vel: &b.Vel, Scale: &b.Radius, Tint: &b.Color}
	}, bulk.Appearance{Image: k.dot, Scale: 2 * art.DotReach / k.dot.Size().X})
	l.Picture("moth", art.Moth())
	l.Sheet("moth", "moth", engine.Grid{Width: art.MothSize})
	l.Sprite("moth", engine.SpriteSpec{Sheet: "moth", PingPong: true, Seconds: []float32{0.06}})
	k.screen = l.Shader(AssetScreenFrag)
	k.time, k.blast = l.Uniform(k.screen, "time"), l.Uniform(k.screen, "blast")
	k.frozen, k.tint = l.Uniform(k.screen, "frozen"), l.Uniform(k.screen, "tint")
}

// draw adds to the ship, which the engine has drawn.
func (n *game) draw(g *engine.Game, d *draw.List) {
	run, flower, _, body := n.Cast()
	color := pattern.Waves[flower.Wave].Color

	// Positions are extrapolated along their velocities, for smooth motion between
	// ticks and between the snapshots of a rewind.
	interpolationSeconds := (g.Fraction() - 1) * g.DT()
	extrapolationSeconds := interpolationSeconds
	if run.Mode == ModeRewinding {
		extrapolationSeconds = float32(run.Owed%ticksPerStep) * TicksPerSnapshot / ticksPerStep * g.DT()
	}
	d.SetBlend(draw.Additive)
	n.bullets.ExtraSeconds = extrapolationSeconds - interpolationSeconds // The batch interpolates by itself.
	n.bullets.DrawPool(d, n.Bullet.Core())
	for _, s := range n.Spark.All() {
		n.drawGlow(d, s.Pos.AddScaled(s.Vel, extrapolationSeconds), 0.6+s.Life, s.Color.Fade(2*s.Life))
	}
	for _, s := range n.Shot.All() {
		pos := s.Pos.AddScaled(s.Vel, extrapolationSeconds)
		d.Line(pos, pos.AddScaled(s.Vel, 0.02), 2, white.Fade(0.35))
	}
	d.SetBlend(draw.Alpha)
	d.FillCircle(geom.Vec2{}, flowerHitRadius+22, geom.RGB(0x08061a).Fade(0.85))
	d.SetBlend(draw.Additive)
	n.drawFlower(d, float32(g.Tick())*g.DT()+extrapolationSeconds, color)
	d.SetBlend(draw.Alpha)
	if run.Mode != ModeTitle && run.Mode != ModeWon {
		drawShipIndicators(d, g.DrawnAt(body), run.Mode)
	}

	frozen := float32(0)
	if g.Paused {
		frozen = 1
	}
	d.SetUniform(n.time, float32(g.Time()))
	d.SetUniform(n.blast, flower.Blast)
	d.SetUniform(n.frozen, frozen)
	d.SetUniform(n.tint, float32(color.R)/255, float32(color.G)/255, float32(color.B)/255)
	d.Effect(n.screen)
	n.drawHUD(g, d)
}

func (k *graphics) drawGlow(d *draw.List, pos geom.Vec2, radius float32, color geom.Color) {
	r := radius * art.DotReach
	d.Tile(k.dot, geom.V(pos.X-r, pos.Y-r), geom.V(pos.X+r, pos.Y+r), 0, color)
}

// drawFlower draws three rings of petals that rotate in alternating directions.
func (k *graphics) drawFlower(d *draw.List, seconds float32, color geom.Color) {
	const petals = 10
	for _, ring := range [...]struct{ size, spin float32 }{{0.8, 0.2}, {0.58, -0.3}, {0.36, 0.5}} {
		for i := range petals {
			d.Sprite(k.petal, draw.Sprite{
				Origin: geom.V(0, k.petal.Size().Y/2), Scale: draw.ScaleBy(ring.size, ring.size),
				Angle: seconds*ring.spin + 2*math.Pi*float32(i)/petals, Tint: draw.TintBy(color),
			})
		}
	}
	k.drawGlow(d, geom.Vec2{}, 8, white)
}

// drawShipIndicators shows the ship's firing range, graze radius and hitbox.
func drawShipIndicators(d *draw.List, ship geom.Vec2, mode Mode) {
	d.StrokeCircle(geom.Vec2{}, Range, 1.5, white.Fade(0.13))
	d.StrokeCircle(ship, grazeRadius, 1.5, white.Fade(0.6))
	d.FillCircle(ship, HitRadius+3.5, geom.RGB(0xe0203c))
	d.FillCircle(ship, HitRadius+1, white)
	if mode != ModePlaying {
		d.StrokeCircle(ship, 34, 3, white)
	}
}
