package level

import (
	"cmp"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/generated"
)

func (m *Manager) outlivesLevel(p *pool.Pool, h pool.Handle) bool {
	actors := &m.config.Pools.Actor
	if p != actors.Core() {
		return !p.Type().Level
	}
	if owners, _ := p.Owner(h); owners != nil {
		return !owners.Type().Level
	}
	return actors.Get(generated.ActorHandle(h)).Persistent
}

func (m *Manager) releaseLevelObjects() {
	pools := m.config.Pools
	for _, p := range m.config.GamePools {
		if p.Type().Level {
			p.Clear()
		}
	}
	for h := range pools.Actor.All() {
		if !m.outlivesLevel(pools.Actor.Core(), pool.Handle(h)) {
			pools.Actor.Release(h)
		}
	}
	pools.TileChange.Clear()
	// A contact with a surviving actor remains, so that the next step reports its end.
	for h, c := range pools.Contact.All() {
		if pools.Actor.Get(c.A) == nil && pools.Actor.Get(c.B) == nil {
			pools.Contact.Release(h)
		}
	}
}

func (m *Manager) spawnMapObjects(plan *place.Plan) (err error) {
	if plan == nil {
		return nil
	}
	if m.current.Objects, err = plan.Spawn(); err != nil {
		return err
	}
	actors := &m.config.Pools.Actor
	for i, spawned := range m.current.Objects {
		h := spawned.Handle
		if spawned.Pool.Type().Actor {
			h = spawned.Pool.Component(h)
		} else if spawned.Pool != actors.Core() {
			continue
		}
		positionActor(actors.Get(generated.ActorHandle(h)), &m.current.Objects[i])
	}
	return nil
}

func positionActor(a *generated.Actor, spawned *place.SpawnedObject) {
	a.Pos, a.Teleported = spawned.Center, true
	if spawned.Reused {
		a.Angle, a.Layer = spawned.Angle, uint8(spawned.Layer)
		return
	}
	// Values set by the object's properties take precedence.
	a.Angle, a.Layer = cmp.Or(a.Angle, spawned.Angle), cmp.Or(a.Layer, uint8(spawned.Layer))
	a.Hidden = a.Hidden || !spawned.Object.Visible
	a.FlipX = a.FlipX || spawned.Object.GID&tiled.FlipH != 0
	a.FlipY = a.FlipY || spawned.Object.GID&tiled.FlipV != 0
}
