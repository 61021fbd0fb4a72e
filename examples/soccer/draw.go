package main

import (
	"image"
	"sync"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var (
	carSprites = [...]string{"blue car", "orange car"}
	teamNames  = [...]string{"BLUE", "ORANGE"}
	teamKeys   = [...]string{"A D drive    W jump    S boost", "Left Right drive    Up jump    Down boost"}
	panelColor = geom.RGB(0x0b0820)
	// Tests start many games, which share this read-only image.
	paintStadiumOnce = sync.OnceValue(art.PaintStadium)
)

type graphics struct{ stadium, glow draw.Image }

func (k *graphics) load(l *engine.Loader) {
	k.stadium, k.glow = l.Picture("stadium", paintStadiumOnce()), l.Picture("glow", art.PaintGlow())
	loadSprite := func(name string, picture image.Image) {
		l.Picture(engine.Asset(name), picture)
		l.Sheet(name, engine.Asset(name), engine.Grid{})
		l.Sprite(name, engine.SpriteSpec{Sheet: name})
	}
	loadSprite("ball", art.PaintBall())
	loadSprite("wheel", art.PaintWheel())
	loadSprite("brick", art.PaintBrick())
	loadSprite("lantern", art.PaintLantern())
	loadSprite("sign", art.PaintSign())
	for team, name := range carSprites {
		loadSprite(name, art.PaintCar(art.TeamColors[team]))
	}
}

func (k *graphics) drawGlow(d *draw.List, center, radii geom.Vec2, color geom.Color) {
	d.Stretch(k.glow, geom.Span(center.Sub(radii), center.Add(radii)), color)
}

// draw adds the stadium, the effects and the HUD to the actors' sprites.
func (s *game) draw(g *engine.Game, d *draw.List) {
	k := &s.graphics
	d.SetLayer(drawBackdrop)
	d.Stretch(k.stadium, art.Screen.Grow(art.StadiumMargin), art.White)
	for _, a := range s.Actor.All() {
		if a.Layer == drawBodies { // the cars and the ball
			pos := g.DrawnAt(a)
			k.drawGlow(d, geom.V(pos.X, 4), geom.V(75, 12), panelColor.Fade(1+pos.Y/400))
		}
	}
	for h, prop := range s.Prop.All() {
		a := s.Prop.Actor(h)
		for _, rope := range prop.Ropes {
			if joint := g.Physics.GetJoint(rope); joint != nil {
				d.Line(joint.AnchorA, g.DrawnAt(a).Add(joint.AnchorB.Rotate(a.Angle)), 2, geom.RGB(0x6d5f9c))
			}
		}
	}

	d.SetLayer(drawEffects)
	d.SetBlend(draw.Additive)
	for h, prop := range s.Prop.All() {
		if a := s.Prop.Actor(h); prop.Glows && prop.JointCount > 0 {
			k.drawGlow(d, g.DrawnAt(a), geom.V(60, 60).Add(a.Body.Collider.Half), prop.Color.Fade(0.3))
		}
	}
	for h, car := range s.Car.All() {
		if chassis := s.Car.Actor(h); car.Boosting {
			exhaust := g.DrawnAt(chassis).Add(geom.Polar(-54*car.Facing, chassis.Angle))
			k.drawGlow(d, exhaust, geom.V(44, 44), art.TeamColors[car.Team])
			k.drawGlow(d, exhaust, geom.V(18, 18), art.White)
		}
	}
	for _, spark := range s.Spark.All() {
		radius := 5 + 12*spark.Life
		k.drawGlow(d, spark.Pos.AddScaled(spark.Vel, (g.Fraction()-1)*g.DT()), geom.V(radius, radius), spark.Color.Fade(4*spark.Life))
	}
	d.SetBlend(draw.Alpha)

	d.HUD()
	s.drawScoreboard(g, d)
	s.drawAnnouncement(g, d)
}

func drawLabel(g *engine.Game, d *draw.List, label *text.Buffer, x, y, size float32, color geom.Color) {
	style := text.Style{Size: size, Align: text.Center, Anchor: text.Middle}
	g.Text.DrawBytes(d, label.Bytes(), geom.V(x+size/24, y+size/24), style, panelColor.Fade(0.8))
	g.Text.DrawBytes(d, label.Bytes(), geom.V(x, y), style, color)
	label.Reset()
}

func (s *game) drawScoreboard(g *engine.Game, d *draw.List) {
	const center = art.Width / 2
	match := s.getMatch()
	var label text.Buffer
	for _, car := range s.Car.All() {
		side, color := -car.Team.getAttackDirection(), art.TeamColors[car.Team]
		if !match.Human[car.Team] {
			label.Add("BOT.  To take over:    ")
		}
		drawLabel(g, d, label.Add(teamKeys[car.Team]), center+side*330, art.Height-22, 17, art.White.Fade(0.85))
		if match.Phase != PhaseTitle {
			d.FillRect(geom.R(center+side*105-35, 8, 70, 44), color)
			drawLabel(g, d, label.Int(int64(match.Scores[car.Team])), center+side*105, 30, 34, art.White)
			gauge := geom.R(center+side*260-90, 25, 180, 10)
			d.FillRect(gauge, color.Fade(0.2))
			gauge.W *= car.Fuel
			d.FillRect(gauge, color)
		}
	}
	switch {
	case match.Phase == PhaseTitle:
	case match.ClockTicks == 0 && match.Phase != PhaseFinished:
		drawLabel(g, d, label.Add("OVERTIME"), center, 30, 22, art.LanternColor)
	default:
		drawLabel(g, d, label.Time(float64((match.ClockTicks+tickRate-1)/tickRate), 0), center, 30, 32, art.White)
	}
}

func (s *game) drawAnnouncement(g *engine.Game, d *draw.List) {
	match, color := s.getMatch(), art.White
	var heading, subheading text.Buffer
	switch {
	case match.Paused:
		heading.Add("PAUSED")
		subheading.Add("Press Enter or Start")
	case match.Phase == PhaseTitle:
		heading.Add("AXLE LEAGUE")
		subheading.Add("Drive to start.  Jump twice to flip.  Boost in the air to fly.")
	case match.Phase == PhaseKickoff:
		heading.Int(int64(3 - 3*match.PhaseTicks/kickoffTicks))
	case match.Phase == PhaseGoal:
		heading.Add("GOAL!")
		color = art.TeamColors[match.LastScorer]
	case match.Phase == PhaseFinished:
		heading.Add(teamNames[match.getLeader()]).Add(" WINS")
		subheading.Add("Press Enter or Start for a rematch")
		color = art.TeamColors[match.getLeader()]
	default:
		return
	}
	band := geom.R(0, 272, art.Width, 116)
	if len(subheading.Bytes()) > 0 {
		band.H += 40
	}
	d.FillRect(band, panelColor.Fade(0.55))
	drawLabel(g, d, &heading, art.Width/2, 330, 92, color)
	drawLabel(g, d, &subheading, art.Width/2, 400, 24, art.White)
}
