package game

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var (
	panelColor  = geom.RGB(0x06040f)
	rewindColor = geom.RGB(0x9fd4ff)
)

const instructions = `Move with the arrows or a stick. Creep with Shift or a trigger.
Stay inside the circle to fire. Only your red heart can be hit.
Hold Space or A to turn back time. Near misses refill the gauge.

Press Enter or Start`

func (n *game) drawHUD(g *engine.Game, d *draw.List) {
	run, flower, ship, body := n.Cast()
	wave := &pattern.Waves[flower.Wave]
	d.HUD()
	var b text.Buffer
	if run.Mode != ModeTitle {
		d.FillRect(geom.R(0, 0, Width, 34), panelColor.Fade(0.7))
		drawLabel := func(x float32, align text.Align, color geom.Color) {
			g.Text.DrawBytes(d, b.Bytes(), geom.V(x, 17), text.Style{Size: 17, Align: align, Anchor: text.Middle}, color)
			b.Reset()
		}
		b.Add("Rewind")
		drawLabel(16, text.Left, rewindColor)
		drawProgressBar(d, geom.R(86, 13, 160, 8), run.Sand/MaxSand, rewindColor)
		b.Int(int64(flower.Wave) + 1).Add("/").Int(int64(len(pattern.Waves))).Add("  ").Add(wave.Name)
		drawLabel(470, text.Right, wave.Color)
		drawProgressBar(d, geom.R(484, 13, 312, 8), 1-float32(flower.Wounds)/float32(wave.Health), wave.Color)
		b.Grouped(int64(n.Bullet.Len()), ',').Add(" bullets")
		drawLabel(1080, text.Right, white.Fade(0.7))
		b.Add("Score ").Grouped(ship.Score, ',')
		drawLabel(Width-16, text.Right, white)
	}

	// Draw the notice in the half of the screen that the ship is not in.
	y := float32(70)
	if body.Pos.Y < 0 {
		y = Height - 200
	}
	switch run.Mode {
	case ModeTitle:
		drawNotice(g, d, 455, "N I G H T B L O O M", b.Add(instructions))
	case ModePaused:
		drawNotice(g, d, y, "Paused", b.Add("Press Enter or Start"))
	case ModeHit:
		drawNotice(g, d, y, "Hit!", b.Add("Hold Space or A to turn back time"))
	case ModeLost:
		drawNotice(g, d, y, "Out of time", b.Add("Press Enter or Start to try this wave again"))
	case ModeWon:
		b.Add("Score ").Grouped(ship.Score, ',').Add("      Rewinds ").Int(int64(run.Rewinds))
		drawNotice(g, d, 455, "The flower sleeps", b.Add("\n\nPress Enter or Start"))
	}
}

func drawProgressBar(d *draw.List, r geom.Rect, fraction float32, color geom.Color) {
	d.FillRect(r, color.Fade(0.2))
	r.W *= max(fraction, 0)
	d.FillRect(r, color)
}

func drawNotice(g *engine.Game, d *draw.List, y float32, heading string, body *text.Buffer) {
	small := text.Style{Size: 19, Align: text.Center, LineSpacing: 1.2}
	d.FillRect(geom.R(0, y, Width, 96+g.Text.MeasureBytes(body.Bytes(), small).Y), panelColor.Fade(0.75))
	g.Text.Draw(d, heading, geom.V(Width/2, y+14), text.Style{Size: 44, Align: text.Center}, white)
	g.Text.DrawBytes(d, body.Bytes(), geom.V(Width/2, y+76), small, rewindColor)
}
