package main

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const levelExitTicks = 150

// flameOffset is the flame's position relative to a beacon's center.
var flameOffset = geom.V(0, -14)

// initPropBodies gives bodies to the non-enemy objects that the map has spawned.
func (w *World) initPropBodies() {
	for h, p := range w.Pickup.All() {
		w.Pickup.Actor(h).Body = newTrigger(geom.V(7, 8), 0)
		if p.Kind == PickupKindGem {
			w.journey().GemsOffered++
		}
	}
	for h := range w.Mushroom.All() {
		w.Mushroom.Actor(h).Body = newTrigger(geom.V(6, 4), 3)
	}
	// These two triggers are too tall to jump over.
	for h := range w.Lantern.All() {
		w.Lantern.Actor(h).Body = newTrigger(geom.V(8, 48), -32)
	}
	for h := range w.Beacon.All() {
		w.Beacon.Actor(h).Body = newTrigger(geom.V(18, 60), -32)
	}
	for h := range w.Platform.All() {
		body := physics.Moving(physics.Box(geom.V(23, 3)))
		body.Collider.Offset.Y, body.OneWay = -1, true
		w.Platform.Actor(h).Body = body
	}
}

// newTrigger returns a box, centered dy below its actor, that reports the hero.
func newTrigger(half geom.Vec2, dy float32) physics.Body {
	body := physics.Sensor(physics.Box(half))
	body.Collider.Offset.Y, body.Layers, body.Mask = dy, LayerTrigger, LayerHero
	return body
}

// onContact dispatches each new contact of the hero by the other actor's type.
func (f *foxfire) onContact(g *engine.Game, event *physics.Event) error {
	w := f.World
	for _, e := range event.Sides() {
		_, hero := w.Hero.Of(e.A)
		other := w.Actor.Get(e.B)
		if hero == nil || other == nil || !e.Began {
			continue
		}
		if h, pickup := w.Pickup.Of(e.B); pickup != nil {
			pickup.collect(g, w, hero, other.Pos)
			w.Pickup.Release(h)
		} else if _, lantern := w.Lantern.Of(e.B); lantern != nil && !lantern.Lit {
			lantern.light(g, w, hero, other)
			f.takeAutosave(g)
		} else if _, beacon := w.Beacon.Of(e.B); beacon != nil && !beacon.Lit {
			beacon.light(g, w, hero, other)
		} else if _, mushroom := w.Mushroom.Of(e.B); mushroom != nil {
			hero.launch(w.Actor.Get(e.A), springSpeed, false)
			other.Sprite, other.Animation.Playing = g.Sprite("small/bounce"), engine.SpriteHandle{}
			g.Play(AssetSoundsBounceFlac)
		}
	}
	return nil
}

func (p *Pickup) collect(g *engine.Game, w *World, hero *Hero, pos geom.Vec2) {
	w.emitParticles(g, pos, glitter)
	switch p.Kind {
	case PickupKindGem:
		w.journey().Gems++
		g.Play(AssetSoundsGemFlac)
	case PickupKindHeart:
		hero.Hearts = min(hero.Hearts+1, maxHearts)
		g.Play(AssetSoundsHeartFlac)
	}
}

func (l *Lantern) light(g *engine.Game, w *World, hero *Hero, a *engine.Actor) {
	l.Lit, a.Sprite = true, g.Sprite("lantern/lit")
	hero.Haven, hero.Hearts = a.Pos.Add(geom.V(4, 15)), maxHearts
	w.emitParticles(g, a.Pos.Add(geom.V(2, -6)), blaze)
	g.Play(AssetSoundsLanternFlac)
}

func (b *Beacon) light(g *engine.Game, w *World, hero *Hero, a *engine.Actor) {
	b.Lit, b.Leaving, a.Sprite = true, levelExitTicks, g.Sprite("beacon/lit")
	hero.Cheering = true
	w.emitParticles(g, a.Pos.Add(flameOffset), blaze)
	g.Audio.StopMusic(0.5)
	g.Play(AssetSoundsBeaconFlac)
}

// Update emits embers, and changes level when Leaving reaches zero. The ending's
// beacon has no next level, and emits fireworks instead.
func (b *Beacon) Update(g *engine.Game, w *World, self BeaconHandle) error {
	if !b.Lit {
		return nil
	}
	pos := w.Beacon.Actor(self).Pos
	if g.Tick()%5 == 0 {
		w.emitParticles(g, pos.Add(flameOffset), ember)
	}
	if b.Leaving == 0 {
		if g.Tick()%35 == 0 {
			w.emitParticles(g, pos.Add(g.Random.In(geom.R(-100, -110, 130, 60))), fireworks[g.Random.IntN(len(fireworks))])
		}
		return nil
	}
	if b.Leaving--; b.Leaving > 0 {
		return nil
	}
	return g.ChangeLevel(engine.Asset(b.Next.Bytes()))
}

// Update sets the velocity, by which physics moves the platform and its rider.
func (p *Platform) Update(g *engine.Game, w *World, self PlatformHandle) error {
	w.Platform.Actor(self).Vel = advanceOscillation(g, &p.Phase, p.Travel, p.Seconds)
	return nil
}

// advanceOscillation advances phase through a round trip along travel that takes
// the given seconds, with cosine easing, and returns the velocity for this tick.
func advanceOscillation(g *engine.Game, phase *float32, travel geom.Vec2, seconds float32) geom.Vec2 {
	_, from := geom.Sincos(2 * math.Pi * *phase)
	if *phase += g.DT() / seconds; *phase >= 1 {
		*phase--
	}
	_, to := geom.Sincos(2 * math.Pi * *phase)
	return travel.Scale((from - to) / 2 / g.DT())
}
