package main

import (
	"errors"
	"math"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// player returns the firefly, which every level starts with, and its actor.
func (w *World) player() (*Player, *engine.Actor) {
	h, p := w.Player.First()
	return p, w.Player.Actor(h)
}

// touches returns the firefly if it is alive and within radius of a.
func (w *World) touches(a *engine.Actor, radius float32) *Player {
	if p, firefly := w.player(); p.Lives > 0 && firefly.Pos.Sub(a.Pos).Len() < radius {
		return p
	}
	return nil
}

// Update steers the firefly, and makes it blink while it is safe.
func (p *Player) Update(g *engine.Game, w *World, self PlayerHandle) error {
	a := w.Player.Actor(self)
	g.Walk(a, g.Input.Vector(AxisMoveX, AxisMoveY))
	a.Pos = field.Clamp(a.Pos)
	p.Safe = max(0, p.Safe-g.DT())
	a.Hidden = p.Lives == 0 || p.Safe > 0 && g.Tick()/5%2 == 0
	return nil
}

func (w *World) spawnStar(g *engine.Game) error {
	h, _, err := w.Star.Spawn()
	if err != nil {
		return err
	}
	a := w.Star.Actor(h)
	a.Pos, a.Sprite = g.Random.In(field.Grow(-12)), g.Sprite("star")
	return nil
}

// Update gives the star to the firefly once they meet.
func (*Star) Update(g *engine.Game, w *World, self StarHandle) error {
	a := w.Star.Actor(self)
	p := w.touches(a, 12)
	if p == nil {
		return nil
	}
	p.Score++
	g.Play(AssetChimeWav)
	w.burst(g, a.Pos, gold)
	w.Star.Release(self)
	return w.spawnBat(g)
}

func (w *World) spawnBat(g *engine.Game) error {
	h, _, err := w.Bat.Spawn()
	if errors.Is(err, pool.ErrFull) {
		return nil // The play report counts it, and akglgen tune then raises the capacity.
	} else if err != nil {
		return err
	}
	a := w.Bat.Actor(h)
	a.Pos, a.Sprite = geom.V(g.Random.Between(0, width), -8), g.Sprite("bat")
	a.Vel = geom.Polar(g.Random.Between(35, 60), g.Random.Between(0.5, math.Pi-0.5))
	return nil
}

// Update reflects the bat at the edges, and takes a life if it meets the firefly.
func (*Bat) Update(g *engine.Game, w *World, self BatHandle) error {
	a := w.Bat.Actor(self)
	outside := a.Pos.Sub(field.Clamp(a.Pos))
	if outside.X*a.Vel.X > 0 {
		a.Vel.X = -a.Vel.X
	}
	if outside.Y*a.Vel.Y > 0 {
		a.Vel.Y = -a.Vel.Y
	}
	if p := w.touches(a, 9); p != nil && p.Safe == 0 {
		p.Lives, p.Safe = p.Lives-1, 2
		g.Audio.SetPitch(g.Play(AssetChimeWav), 0.3)
		w.burst(g, a.Pos, red)
	}
	return nil
}

func (w *World) burst(g *engine.Game, at geom.Vec2, color geom.Color) {
	for range 32 {
		_, s, _ := w.Spark.Spawn() // A full pool recycles its oldest.
		s.Pos, s.Color = at, color
		s.Vel = geom.Polar(g.Random.Between(15, 70), g.Random.Between(0, 2*math.Pi))
	}
}

// Update moves the spark until its lifetime ends.
func (s *Spark) Update(g *engine.Game, w *World, self SparkHandle) error {
	s.Pos = s.Pos.AddScaled(s.Vel, g.DT())
	if s.Life -= g.DT(); s.Life <= 0 {
		w.Spark.Release(self)
	}
	return nil
}
