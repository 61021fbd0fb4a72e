package main

import (
	"errors"
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The draw layers, from back to front.
const (
	drawBackdrop = iota
	drawProps
	drawBodies
	drawWheels
	drawEffects
)

const (
	brickCount = 5
	// A prop shatters propLooseTicks after its last joint breaks.
	propLooseTicks = 100
)

// spawnArena spawns the floor, the ceiling, the walls and the goals.
func (w *World) spawnArena() (err error) {
	const thickness = 200
	spawnSolid := func(c physics.Collider, pos geom.Vec2, angle float32) {
		_, a, spawnErr := w.Actor.Spawn()
		if err = errors.Join(err, spawnErr); spawnErr == nil {
			a.Body, a.Pos, a.Angle = physics.Static(c), pos, angle
		}
	}
	slab := physics.Box(geom.V(art.Width, thickness))
	spawnSolid(slab, geom.V(0, thickness), 0)
	spawnSolid(slab, geom.V(0, -art.CeilingHeight-thickness), 0)
	for _, side := range [...]float32{-1, 1} {
		wall := physics.Box(geom.V(thickness, art.CeilingHeight))
		spawnSolid(wall, geom.V(side*(art.GoalLine+thickness), -art.GoalHeight-art.CeilingHeight), 0)
		spawnSolid(wall, geom.V(side*(art.GoalLine+art.GoalDepth+thickness), 0), 0)
		// A square rotated by 45 degrees chamfers the upper corner.
		const halfSize = art.Chamfer / math.Sqrt2
		spawnSolid(physics.Box(geom.V(halfSize, halfSize)), geom.V(side*art.GoalLine, -art.CeilingHeight), math.Pi/4)
	}
	return err
}

// placeSprite gives a new actor its position and sprite, without interpolation.
func placeSprite(g *engine.Game, a *engine.Actor, sprite string, pos geom.Vec2, layer uint8) {
	a.Sprite, a.Scale, a.Layer = g.Sprite(sprite), geom.V(1.0/art.SpriteScale, 1.0/art.SpriteScale), layer
	engine.Teleport(a, pos)
}

func (w *World) spawnBall(g *engine.Game) error {
	h, _, err := w.Ball.Spawn()
	if err != nil {
		return err
	}
	a := w.Ball.Actor(h)
	placeSprite(g, a, "ball", geom.V(g.Random.Between(-12, 12), -260), drawBodies)
	a.Body = physics.Rigid(physics.Circle(art.BallRadius))
	b := &a.Body
	b.Layers, b.Mass, b.Bounce, b.Friction = LayerBall, 2, 0.72, 0.3
	b.GravityScale, b.Drag, b.AngularDrag, b.MaxSpeed = 0.6, 0.25, 0.4, 1300
	return nil
}

// spawnProps spawns a wall of bricks in each goal, and a sign and lanterns that
// hang from the ceiling.
func (w *World) spawnProps(g *engine.Game) (err error) {
	for _, team := range [...]Team{TeamBlue, TeamOrange} {
		side := -team.getAttackDirection()
		for row := range brickCount {
			pos := geom.V(side*(art.GoalLine+art.BrickWidth/2), -float32(2*row+1)*art.GoalHeight/(2*brickCount))
			err = errors.Join(err, w.spawnBrick(g, pos, art.TeamColors[team]))
		}
		for i, height := range [...]float32{420, 385, 430} {
			pos := geom.V(side*float32(200+95*i), -height)
			err = errors.Join(err, w.spawnHangingProp(g, "lantern", physics.Circle(art.LanternRadius), pos, 0.4, geom.V(0, -art.LanternRadius)))
		}
	}
	const x, y = art.SignWidth/2 - 14, -art.SignHeight / 2
	sign := physics.Box(geom.V(art.SignWidth/2, art.SignHeight/2))
	return errors.Join(err, w.spawnHangingProp(g, "sign", sign, geom.V(0, -425), 1.5, geom.V(-x, y), geom.V(x, y)))
}

func (w *World) spawnProp(g *engine.Game, sprite string, c physics.Collider, pos geom.Vec2, mass float32) (engine.ActorHandle, *Prop, error) {
	h, prop, err := w.Prop.Spawn()
	if err != nil {
		return engine.ActorHandle{}, nil, err
	}
	a := w.Prop.Actor(h)
	placeSprite(g, a, sprite, pos, drawProps)
	a.Body = physics.Rigid(c)
	a.Body.Layers, a.Body.Mass, a.Body.Friction, a.Body.Drag, a.Body.AngularDrag = LayerProp, mass, 0.5, 0.3, 0.8
	return w.Prop.ActorHandle(h), prop, nil
}

// spawnBrick welds a brick to the world. A hard shot breaks the weld.
func (w *World) spawnBrick(g *engine.Game, pos geom.Vec2, color geom.Color) error {
	actor, prop, err := w.spawnProp(g, "brick", physics.Box(geom.V(art.BrickWidth/2, art.BrickHeight/2)), pos, 0.6)
	if err != nil {
		return err
	}
	w.Actor.Get(actor).Tint, prop.Color, prop.JointCount = color, color, 1
	_, weld, err := g.Physics.AddWeldJoint(engine.ActorHandle{}, actor, pos)
	if err == nil {
		weld.BreakForce = 40_000
	}
	return err
}

// spawnHangingProp hangs a prop from the ceiling, by a rope at each attachment
// point. The points are relative to pos.
func (w *World) spawnHangingProp(g *engine.Game, sprite string, c physics.Collider, pos geom.Vec2, mass float32, attachments ...geom.Vec2) error {
	actor, prop, err := w.spawnProp(g, sprite, c, pos, mass)
	if err != nil {
		return err
	}
	prop.Color, prop.Glows, prop.JointCount = art.LanternColor, true, int32(len(attachments))
	for i, offset := range attachments {
		end := pos.Add(offset)
		h, rope, err := g.Physics.AddRopeJoint(engine.ActorHandle{}, actor, geom.V(end.X, -art.CeilingHeight), end)
		if err != nil {
			return err
		}
		prop.Ropes[i], rope.BreakForce = h, 40*mass*gravity
	}
	return nil
}

// Update shatters a prop some time after it has come loose.
func (p *Prop) Update(g *engine.Game, w *World, self PropHandle) error {
	if p.JointCount > 0 {
		return nil
	}
	if p.LooseTicks++; p.LooseTicks == propLooseTicks {
		w.emitSparks(g, w.Prop.Actor(self).Pos, 24, 220, p.Color)
		w.Prop.Release(self)
	}
	return nil
}

func (w *World) emitSpark(pos, vel geom.Vec2, life float32, color geom.Color) {
	_, spark, _ := w.Spark.Spawn() // A full pool recycles its oldest.
	*spark = Spark{Pos: pos, Vel: vel, Life: life, Color: color}
}

func (w *World) emitSparks(g *engine.Game, pos geom.Vec2, count int, maxSpeed float32, color geom.Color) {
	for range count {
		vel := geom.Polar(g.Random.Between(maxSpeed/5, maxSpeed), g.Random.Between(0, 2*math.Pi))
		w.emitSpark(pos, vel, g.Random.Between(0.3, 1), color)
	}
}

// Update moves the spark until its lifetime ends.
func (s *Spark) Update(g *engine.Game, w *World, self SparkHandle) error {
	s.Vel = s.Vel.Scale(0.96).Add(geom.V(0, 4))
	if s.Pos = s.Pos.AddScaled(s.Vel, g.DT()); s.Pos.Y > 0 && s.Vel.Y > 0 {
		s.Vel.Y *= -0.6
	}
	if s.Life -= g.DT(); s.Life <= 0 {
		w.Spark.Release(self)
	}
	return nil
}
