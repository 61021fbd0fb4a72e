package main

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// How the fox moves, in pixels and seconds. A full jump clears three tiles in
// height, or four in length.
const (
	gravity      = 900
	runSpeed     = 125
	jumpSpeed    = 315
	stompSpeed   = 300
	springSpeed  = 450
	maxFallSpeed = 360 // terminal velocity

	// Gravity multipliers while falling, and while rising with jump released.
	fallGravityScale    = 1.35
	jumpCutGravityScale = 3

	heroHalfWidth, heroHeight = 4, 14
	maxHearts                 = 3
	waterDepth                = 36 // from the bottom of a map
)

// The hero's timers, in ticks.
const (
	coyoteTicks       = 6
	jumpBufferTicks   = 7
	invulnerableTicks = 100
	stunTicks         = 16 // the first part of invulnerableTicks
	respawnTicks      = 50
)

// The flags of Actor.Custom by which the fox's character chooses a sprite.
const (
	poseRising = 1 << iota
	poseFalling
	poseHurt
	poseCheering
)

// hero returns the fox and its actor, or nil in the title and the ending.
func (w *World) hero() (*Hero, *engine.Actor) {
	h, hero := w.Hero.First()
	return hero, w.Hero.Actor(h)
}

func (w *World) initHero(g *engine.Game) error {
	for h, hero := range w.Hero.All() {
		a := w.Hero.Actor(h)
		a.Body = physics.Dynamic(physics.Box(geom.V(heroHalfWidth, heroHeight/2)))
		a.Body.Collider.Offset.Y = -heroHeight / 2
		a.Body.Layers, a.Body.Mask = LayerHero, LayerGround|LayerTrigger

		// The camera follows a point that looks a little ahead of the fox.
		handle, cameraTarget, err := w.Actor.Spawn()
		if err != nil {
			return err
		}
		cameraTarget.Pos, cameraTarget.Parent, cameraTarget.Offset = a.Pos, w.Hero.ActorHandle(h), geom.V(0, -24)
		g.Follow, hero.Haven = handle, a.Pos
	}
	return nil
}

// Update applies movement, jumping and combat for one tick.
func (h *Hero) Update(g *engine.Game, w *World, self HeroHandle) error {
	a := w.Hero.Actor(self)
	if h.Fainted > 0 {
		if h.Fainted--; h.Fainted == respawnTicks/3 { // The screen is dark by now.
			h.respawn(a)
		}
		return nil
	}
	h.updateLanding(g, w, a)
	switch {
	case h.Cheering:
		g.WalkX(a, 0)
	case !h.isStunned():
		g.WalkX(a, g.Input.Axis(AxisRun))
		h.updateJump(g, w, a)
	}
	h.updateGravity(g, a)
	h.resolveCombat(g, w, a)

	bounds := g.Level.Tiles.Bounds()
	a.Pos.X = min(max(a.Pos.X, heroHalfWidth), bounds.W-heroHalfWidth)
	if a.Pos.Y > bounds.H-waterDepth {
		w.emitParticles(g, a.Pos, splash)
		h.beginRespawn(g, w, a)
	}
	h.updatePoseAndCamera(g, w, a)
	for _, timer := range [...]*uint8{&h.Coyote, &h.JumpWanted, &h.Safe} {
		*timer -= min(*timer, 1)
	}
	return nil
}

func (h *Hero) isStunned() bool { return h.Safe > invulnerableTicks-stunTicks }

func (h *Hero) updateLanding(g *engine.Game, w *World, a *engine.Actor) {
	if a.Body.OnFloor {
		if h.Airborne && h.Coyote == 0 {
			a.Scale = geom.V(1.25, 0.75)
			w.emitParticles(g, a.Pos, dust)
			g.Play(AssetSoundsLandFlac)
		}
		h.Coyote = coyoteTicks + 1
	}
	h.Airborne = !a.Body.OnFloor
}

func (h *Hero) updateJump(g *engine.Game, w *World, a *engine.Actor) {
	if g.Input.Pressed(ActionJump) {
		h.JumpWanted = jumpBufferTicks
	}
	if h.JumpWanted == 0 || h.Coyote == 0 {
		return
	}
	if g.Input.Held(ActionDown) && a.Body.OnOneWay {
		a.Body.DropThrough, h.JumpWanted, h.Coyote = true, 0, 0
		return
	}
	h.launch(a, jumpSpeed, true)
	w.emitParticles(g, a.Pos, dust)
	g.Play(AssetSoundsJumpFlac)
}

// launch sets the fox's upward speed. With variableHeight, it goes higher while
// jump is held.
func (h *Hero) launch(a *engine.Actor, speed float32, variableHeight bool) {
	a.Vel.Y, a.Scale, a.Body.OnFloor = -speed, geom.V(0.75, 1.25), false
	h.Leaping, h.Airborne, h.Coyote, h.JumpWanted = variableHeight, true, 0, 0
}

func (h *Hero) updateGravity(g *engine.Game, a *engine.Actor) {
	a.Body.GravityScale = 1
	if a.Vel.Y >= 0 {
		a.Body.GravityScale, h.Leaping = fallGravityScale, false
	} else if h.Leaping && !g.Input.Held(ActionJump) {
		a.Body.GravityScale = jumpCutGravityScale
	}
	a.Vel.Y = min(a.Vel.Y, maxFallSpeed)
}

// resolveCombat queries the fox's overlaps every tick, because a contact that
// began while it was invulnerable must still cause damage afterward.
func (h *Hero) resolveCombat(g *engine.Game, w *World, a *engine.Actor) {
	body := g.Physics.Place(a)
	hit, ok := g.Physics.Shape(&body, physics.Filter{Mask: LayerEnemy | LayerSpikes})
	if !ok || h.Cheering {
		return
	}
	if enemy := w.Actor.Get(hit.Actor); enemy != nil && h.Airborne && a.Vel.Y > 0 && a.Pos.Y < enemy.Pos.Y+5 && w.stompEnemy(g, hit.Actor) {
		h.launch(a, stompSpeed, true)
		return
	}
	if h.Safe > 0 {
		return
	}
	w.emitParticles(g, a.Pos.Add(geom.V(0, -8)), damageBurst)
	if h.Hearts--; h.Hearts == 0 {
		h.beginRespawn(g, w, a)
		return
	}
	g.Play(AssetSoundsHurtFlac)
	h.launch(a, 190, false)
	h.Safe, a.Vel.X = invulnerableTicks, -80*facingSign(a)
}

func (h *Hero) beginRespawn(g *engine.Game, w *World, a *engine.Actor) {
	if h.Fainted > 0 {
		return
	}
	g.Play(AssetSoundsHurtFlac)
	w.journey().Tumbles++
	h.Fainted, h.Hearts, h.Safe = respawnTicks, 0, 0
	a.Vel, a.Body.GravityScale, a.Body.Mask = geom.Vec2{}, 0, LayerGround
}

func (h *Hero) respawn(a *engine.Actor) {
	engine.Teleport(a, h.Haven)
	*h = Hero{Haven: h.Haven, Fainted: h.Fainted, Hearts: maxHearts, Safe: invulnerableTicks - stunTicks}
	a.Hidden, a.Custom, a.Body.Mask = false, 0, LayerGround|LayerTrigger
	a.State.Remove(engine.Moving)
}

// updatePoseAndCamera sets the pose, camera shake and look-ahead from the fox's
// state.
func (h *Hero) updatePoseAndCamera(g *engine.Game, w *World, a *engine.Actor) {
	a.Custom, g.Camera.Shake = 0, geom.Vec2{}
	switch {
	case h.isStunned():
		a.Custom, g.Camera.Shake = poseHurt, g.Random.In(geom.R(-2, -2, 4, 4))
	case h.Airborne && a.Vel.Y < 0:
		a.Custom = poseRising
	case h.Airborne:
		a.Custom = poseFalling
	case h.Cheering:
		a.Custom = poseCheering
	case a.State.Has(engine.Moving) && g.Tick()%8 == 0:
		w.emitParticles(g, a.Pos, footstep)
	}
	a.Hidden = h.Fainted > 0 || !h.isStunned() && h.Safe/4%2 == 1
	a.Scale = a.Scale.Lerp(geom.V(1, 1), 0.2)
	cameraTarget := w.Actor.Get(g.Follow)
	cameraTarget.Offset = cameraTarget.Offset.Lerp(geom.V(44*facingSign(a), cameraTarget.Offset.Y), 0.03)
}

// facingSign returns -1 for an actor that faces left, and otherwise 1.
func facingSign(a *engine.Actor) float32 {
	if a.FlipX {
		return -1
	}
	return 1
}
