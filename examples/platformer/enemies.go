package main

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// initEnemyBodies gives bodies to the enemies that the map has spawned. The hero
// does not collide with them, and detects them with a query.
func (w *World) initEnemyBodies() {
	for h, walker := range w.Walker.All() {
		a := w.Walker.Actor(h)
		a.Body = physics.Dynamic(physics.Box(geom.V(5, 4)))
		a.Body.Collider.Offset.Y = 4
		a.Body.Layers, a.Body.Mask, a.Body.Silent = LayerEnemy, LayerGround, true
		walker.Home, a.FlipX = a.Pos.X, true
	}
	for h := range w.Bat.All() {
		a := w.Bat.Actor(h)
		a.Body = physics.Sensor(physics.Circle(5))
		a.Body.Layers, a.Body.Mask = LayerEnemy, 0
	}
}

// Update patrols, reversing at an obstacle or at distance Reach from Home.
func (k *Walker) Update(g *engine.Game, w *World, self WalkerHandle) error {
	a := w.Walker.Actor(self)
	direction := facingSign(a)
	probeOrigin := a.Pos.AddScaled(geom.V(8, 0), direction)
	ahead, found := g.Physics.Ray(probeOrigin, probeOrigin.Add(geom.V(0, 22)), physics.Filter{Mask: LayerGround | LayerSpikes})
	_, spikes := g.Physics.Point(probeOrigin.Add(geom.V(0, 5)), physics.Filter{Mask: LayerSpikes})
	blocked := !found || !ahead.IsTile() || spikes || a.Body.OnWall && float32(a.Body.WallSide) == direction
	if a.Body.OnFloor && blocked || (a.Pos.X-k.Home)*direction > k.Reach {
		a.FlipX = !a.FlipX
	}
	a.Vel.X = k.Speed * facingSign(a)
	return nil
}

// Update moves the bat, facing its direction of travel.
func (b *Bat) Update(g *engine.Game, w *World, self BatHandle) error {
	a := w.Bat.Actor(self)
	a.Vel = advanceOscillation(g, &b.Phase, b.Travel, b.Seconds)
	a.FlipX = a.Vel.X < 0
	return nil
}

// stompEnemy releases the enemy that owns actor, unless it is Prickly, and
// reports whether it did.
func (w *World) stompEnemy(g *engine.Game, actor engine.ActorHandle) bool {
	pos := w.Actor.Get(actor).Pos
	if h, walker := w.Walker.Of(actor); walker != nil && !walker.Prickly {
		w.Walker.Release(h)
	} else if h, bat := w.Bat.Of(actor); bat != nil {
		w.Bat.Release(h)
	} else {
		return false
	}
	w.emitParticles(g, pos, puff)
	g.Play(AssetSoundsStompFlac)
	return true
}
