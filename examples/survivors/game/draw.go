package game

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/light"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var (
	white          = geom.RGB(0xffffff)
	moonlightColor = geom.RGB(0x404c88)
	sunlightColor  = geom.RGB(0xffe8d0)
	lanternColor   = geom.RGB(0xffb868)
	goldColor      = geom.RGB(0xffd070)
	fireColor      = geom.RGB(0xff6c20)
	wispColor      = geom.RGB(0x20a8ff)
	lightningColor = geom.RGB(0xb8a0ff)
	kingColor      = geom.RGB(0x90ffd8)
	orbColor       = geom.RGB(0xff3c98)
	damageColor    = geom.RGB(0xff3040)
	healingColor   = geom.RGB(0x70ff90)
)

const brazierLightRadius = 230

// A frame is the moment being drawn, which lies between two ticks.
type frame struct {
	*game
	d       *draw.List
	heroPos geom.Vec2
	// lag is the seconds from that moment to the end of the last tick.
	lag float32
	// seconds is Run.Seconds at that moment, and time the engine's clock.
	seconds, time float32
}

// draw draws, over the map: what is lit, the lights, and then what emits light.
func (s *game) draw(g *engine.Game, d *draw.List) {
	run := s.GetRun()
	hero, body := s.GetHero()
	f := frame{game: s, d: d, heroPos: g.DrawnAt(body), lag: (1 - g.Fraction()) * g.DT(), time: float32(g.Time())}
	f.seconds = run.Seconds - f.lag

	s.sorter.Begin(d)
	s.propBatch.DrawPool(d, s.Prop.Core())
	s.enemyBatch.DrawPool(d, s.Enemy.Core())
	s.sorter.End(d)
	f.drawLights(g)

	d.SetBlend(draw.Additive)
	s.eyeBatch.DrawPool(d, s.Enemy.Core())
	d.SetBlend(draw.Alpha)
	s.pickupBatch.DrawPool(d, s.Pickup.Core())
	d.SetBlend(draw.Additive)
	if run.Mode != ModeTitle && run.Mode != ModeDawn && run.Mode != ModeWon {
		f.drawWeapons()
	}
	d.SetBlend(draw.Alpha)
	s.particles.Draw(d)
	f.drawKing(g)
	d.Bloom(s.bloom)
	f.drawHero(g, hero, body)
	f.drawOrbs()
}

func (f *frame) drawLights(g *engine.Game) {
	dawn := f.GetRun().Dawn.GetValueAfter(-f.lag)
	mix := func(from, to uint8) uint8 { return uint8(float32(from) + (float32(to)-float32(from))*dawn) }
	f.lights.Ambient = geom.Color{R: mix(moonlightColor.R, sunlightColor.R), G: mix(moonlightColor.G, sunlightColor.G), B: mix(moonlightColor.B, sunlightColor.B)}
	f.lights.Add(light.Light{Pos: f.heroPos, Radius: 440, Color: lanternColor, Intensity: 0.85 * f.getFlicker(0), ShadowMask: LayerWall, SourceRadius: 8})
	visible := f.d.Visible()
	for h, prop := range f.Prop.All() {
		if prop.Kind == PropKindBrazier && visible.Grow(brazierLightRadius).Contains(prop.Pos) {
			f.lights.Add(light.Light{Pos: prop.Pos.Add(geom.V(0, -18)), Radius: brazierLightRadius, Color: fireColor, Intensity: 0.8 * f.getFlicker(h.Slot)})
		}
	}
	if f.GetRun().Mode == ModeDawn {
		f.lights.Add(light.Light{Pos: f.heroPos, Radius: 1.4 * dawn * dawnRadius, Color: sunlightColor})
		f.lights.Draw(f.d)
		return
	}
	beam := f.GetStats(UpgradeBeam)
	for i := range int(beam.Count) {
		f.lights.Add(light.Light{
			Pos: f.heroPos, Radius: 1.35 * beam.Radius, Color: sunlightColor, Intensity: 2.5, ShadowMask: LayerWall,
			Direction: getOrbitAngle(beam, i, beamAngularVel, f.seconds), Cone: 1.2 * beamCone,
		})
	}
	for _, p := range f.Projectile.All() {
		if !p.IsHostile {
			f.lights.Add(light.Light{Pos: p.Pos.AddScaled(p.Vel, -f.lag), Radius: 80, Color: fireColor})
		}
	}
	for _, blast := range f.Blast.All() {
		color, radius := fireColor, 2.5*blast.Radius
		switch blast.Kind {
		case BlastKindLightning:
			color, radius = lightningColor, 4*blast.Radius
		case BlastKindShockwave:
			radius = 1.5 * blast.Radius
		}
		f.lights.Add(light.Light{Pos: blast.Pos, Radius: radius, Color: color.Fade(1 - blast.Progress.GetValueAfter(-f.lag)), Intensity: 2})
	}
	if _, king := f.King.First(); king != nil {
		f.lights.Add(light.Light{Pos: king.Pos.AddScaled(king.Vel, -f.lag), Radius: 240, Color: kingColor, Intensity: 0.5})
	}
	f.lights.Draw(f.d)
}

// getFlicker returns a flame's brightness, near 1. Flames with different seeds are out of phase.
func (f *frame) getFlicker(seed uint32) float32 {
	slow, _ := geom.Sincos(7*f.time + float32(seed))
	fast, _ := geom.Sincos(17*f.time + 3*float32(seed))
	return 1 + 0.04*slow + 0.025*fast
}

func (f *frame) drawDisc(img draw.Image, center geom.Vec2, radius float32, color geom.Color) {
	f.d.Stretch(img, geom.R(center.X-radius, center.Y-radius, 2*radius, 2*radius), color)
}

// drawFlame draws a colored glow with a white core.
func (f *frame) drawFlame(center geom.Vec2, radius float32, color geom.Color) {
	f.drawDisc(f.glow, center, radius, color)
	f.drawDisc(f.glow, center, radius/3, white)
}

// drawBeam draws the haze in a beam as a fan of rays, each of which ends at the first wall.
func (f *frame) drawBeam(direction, maxLength float32) {
	const rayCount, searchStepCount = 9, 7
	for i := range rayCount {
		angle, fraction := direction+beamCone*(float32(i)/(rayCount-1)-0.5), float32(0)
		for step := range searchStepCount {
			if next := fraction + 0.5/float32(int(1)<<step); f.grid.HasLineOfSight(f.heroPos, f.heroPos.Add(geom.Polar(next*maxLength, angle))) {
				fraction = next
			}
		}
		size := f.ray.Size()
		f.d.Sprite(f.ray.Sub(image.Rect(0, 0, int(fraction*size.X), int(size.Y))), draw.Sprite{
			Pos: f.heroPos, Origin: geom.V(0, size.Y/2), Angle: angle, Tint: draw.TintBy(goldColor.Fade(0.3)),
			Scale: draw.ScaleBy(maxLength/size.X, maxLength*2*beamCone/(rayCount-1)/size.Y),
		})
	}
}

func (f *frame) drawWeapons() {
	beam := f.GetStats(UpgradeBeam)
	for i := range int(beam.Count) {
		f.drawBeam(getOrbitAngle(beam, i, beamAngularVel, f.seconds), 1.15*beam.Radius)
	}
	wisps := f.GetStats(UpgradeWisps)
	for i := range int(wisps.Count) {
		f.drawFlame(f.heroPos.Add(geom.Polar(wisps.Radius, getOrbitAngle(wisps, i, wispAngularVel, f.seconds))), 1.4*wispRadius, wispColor)
	}
	for _, p := range f.Projectile.All() {
		if !p.IsHostile {
			f.drawFlame(p.Pos.AddScaled(p.Vel, -f.lag), 22, fireColor)
		}
	}
	for h, blast := range f.Blast.All() {
		switch progress := blast.Progress.GetValueAfter(-f.lag); blast.Kind {
		case BlastKindShockwave:
			f.drawDisc(f.ring, blast.Pos, blast.Radius*progress, fireColor.Fade(min(4*(1-progress), 1)))
		case BlastKindLightning:
			f.drawDisc(f.ring, blast.Pos, blast.Radius*progress, lightningColor.Fade(1-progress))
			f.drawLightning(blast.Pos, h.Slot+h.Generation, min(2*(1-progress), 1))
		}
	}
}

// drawLightning draws a jagged line from the sky, whose shape depends on seed.
func (f *frame) drawLightning(target geom.Vec2, seed uint32, opacity float32) {
	var points [12]geom.Vec2
	points[0] = target
	for i := 1; i < len(points); i++ {
		seed = seed*1664525 + 1013904223
		points[i] = points[i-1].Add(geom.Polar(34, -math.Pi/2+1.6*(float32(seed>>24)/255-0.45)))
		fade := opacity * (1 - float32(i-1)/float32(len(points)))
		f.d.Line(points[i-1], points[i], 9, lightningColor.Fade(0.35*fade))
		f.d.Line(points[i-1], points[i], 3, white.Fade(fade))
	}
	f.drawFlame(target, 50*opacity, lightningColor)
}

func (f *frame) drawKing(g *engine.Game) {
	if _, king := f.King.First(); king != nil {
		g.DrawSprite(f.d, g.Sprite("king"), f.time, draw.Sprite{Pos: king.Pos.AddScaled(king.Vel, -f.lag), Scale: draw.ScaleBy(1.75, 1.75)})
	}
}

// drawOrbs draws the king's projectiles over everything else, so that the player can dodge them.
func (f *frame) drawOrbs() {
	for _, p := range f.Projectile.All() {
		if pos := p.Pos.AddScaled(p.Vel, -f.lag); p.IsHostile {
			f.drawDisc(f.glow, pos, 26, orbColor)
			f.d.FillCircle(pos, projectileRadius+2, orbColor)
			f.d.FillCircle(pos, projectileRadius-1, white)
		}
	}
}

func (f *frame) drawHero(g *engine.Game, hero *Hero, body *engine.Actor) {
	options, spriteSeconds := draw.Sprite{Pos: f.heroPos, Scale: draw.ScaleBy(1.25, 1.25)}, float32(0.1)
	if body.FlipX {
		options.Flip = draw.FlipX
	}
	if body.Vel != (geom.Vec2{}) {
		spriteSeconds = f.time
	}
	if hero.Invulnerability.IsRunning() && f.GetRun().Mode == ModePlaying {
		options.Tint = draw.TintBy(geom.RGB(0xff8080))
	}
	g.DrawSprite(f.d, g.Sprite("hero"), spriteSeconds, options)
	if fraction := hero.Health / f.getMaxHealth(); fraction < 1 {
		bar := geom.R(f.heroPos.X-20, f.heroPos.Y+14, 40, 5)
		f.d.FillRect(bar.Grow(1.5), geom.RGB(0x120c1c))
		bar.W *= max(fraction, 0)
		f.d.FillRect(bar, damageColor)
	}
}
