package main

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An emitter describes a burst of particles.
type emitter struct {
	count       int
	speed, life float32 // maximum values
	spread      float32 // radians either side of straight up
	gravity     float32
	color       geom.Color
}

var (
	footstep    = emitter{count: 1, speed: 22, life: 0.4, spread: 1, color: cream.Fade(0.7)}
	dust        = emitter{count: 7, speed: 45, life: 0.4, spread: 1.6, color: cream.Fade(0.8)}
	splash      = emitter{count: 28, speed: 190, life: 0.7, spread: 0.5, gravity: 500, color: geom.RGB(0xc8e8ff)}
	damageBurst = emitter{count: 16, speed: 110, life: 0.5, spread: math.Pi, gravity: 200, color: rose}
	puff        = emitter{count: 18, speed: 100, life: 0.55, spread: 1.8, gravity: 260, color: geom.RGB(0xb98cf2)}
	glitter     = emitter{count: 10, speed: 60, life: 0.5, spread: math.Pi, gravity: -30, color: geom.RGB(0xfff6b8)}
	ember       = emitter{count: 1, speed: 45, life: 1.4, spread: 0.7, gravity: -30, color: geom.RGB(0xffa552)}
	blaze       = emitter{count: 40, speed: 110, life: 1.1, spread: math.Pi, gravity: 40, color: gold}
	fireworks   = [...]emitter{
		{count: 48, speed: 70, life: 1.4, spread: math.Pi, gravity: 25, color: gold},
		{count: 48, speed: 60, life: 1.4, spread: math.Pi, gravity: 25, color: rose},
		{count: 48, speed: 50, life: 1.4, spread: math.Pi, gravity: 25, color: teal},
	}
)

func (w *World) emitParticles(g *engine.Game, pos geom.Vec2, s emitter) {
	for range s.count {
		_, p, _ := w.Particle.Spawn() // A full pool recycles its oldest.
		p.Pos, p.Weight, p.Color = pos, s.gravity, s.color
		p.Vel = geom.Polar(g.Random.Between(s.speed/2, s.speed), g.Random.Between(-s.spread, s.spread)-math.Pi/2)
		p.Life = g.Random.Between(s.life/2, s.life)
	}
}

// Update moves the particle until its lifetime ends.
func (p *Particle) Update(g *engine.Game, w *World, self ParticleHandle) error {
	p.Vel = p.Vel.Scale(0.975).AddScaled(geom.V(0, p.Weight), g.DT())
	p.Pos = p.Pos.AddScaled(p.Vel, g.DT())
	if p.Life -= g.DT(); p.Life <= 0 {
		w.Particle.Release(self)
	}
	return nil
}

func (w *World) drawParticles(g *engine.Game, d *draw.List) {
	for _, p := range w.Particle.All() {
		pos := p.Pos.AddScaled(p.Vel, -g.DT()*(1-g.Fraction()))
		d.FillRect(geom.Span(pos, pos).Grow(min(1, 0.3+3*p.Life)), p.Color)
	}
}

// drawAmbientParticles draws pollen, spores or snow. Their positions are a
// function of time, so they need no pool.
func drawAmbientParticles(g *engine.Game, d *draw.List) {
	color, _ := g.Level.Tiles.Properties.Get("motes").Color()
	fall, _ := g.Level.Tiles.Properties.Get("motes_fall").Number()
	view, t := d.Visible(), g.Time()
	wrap := func(x float64, from, size float32) float32 {
		x -= float64(from)
		return from + float32(x-float64(size)*math.Floor(x/float64(size)))
	}
	for i := range 24 + int(math.Abs(fall)*3) {
		n := float64(i)
		speedScale := 0.6 + math.Mod(n*0.37, 0.8)
		pos := geom.V(
			wrap(n*n*23.7-7*t*speedScale+9*math.Sin(t*speedScale+n), view.X, view.W),
			wrap(n*83.3+fall*t*speedScale, view.Y, view.H))
		d.FillRect(geom.Span(pos, pos).Grow(float32(speedScale)*0.6), color.Fade(float32(0.6+0.35*math.Sin(2*t+n))))
	}
}
