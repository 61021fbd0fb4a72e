package level

import (
	"fmt"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/internal/describe"
	"github.com/akgl-go/akgl/generated"
)

// Appearances names the character or sprite of each actor that outlives a level.
type Appearances map[generated.ActorHandle]string

// getAppearance returns the asset that decides how a is drawn.
func (m *Manager) getAppearance(a *generated.Actor) (*pool.Pool, pool.Handle) {
	if a.Character != (generated.CharacterHandle{}) {
		return m.config.Pools.Character.Core(), pool.Handle(a.Character)
	}
	return m.config.Pools.Sprite.Core(), pool.Handle(a.Sprite)
}

func (m *Manager) listAppearances() Appearances {
	actors, names := &m.config.Pools.Actor, Appearances{}
	for h, a := range actors.All() {
		if p, appearance := m.getAppearance(a); len(p.Name(appearance)) > 0 && m.outlivesLevel(actors.Core(), pool.Handle(h)) {
			names[h] = describe.Object(p, appearance)
		}
	}
	return names
}

// CheckAppearances returns an error if an actor in before still refers to a
// sprite or a character that the level change has freed.
func (m *Manager) CheckAppearances(before Appearances) error {
	actors := &m.config.Pools.Actor
	for h, a := range actors.All() {
		if p, appearance := m.getAppearance(a); before[h] != "" && appearance != (pool.Handle{}) && len(p.Name(appearance)) == 0 {
			return fmt.Errorf("%s outlives the last level, but its %s did not; load that in Config.Load, or give it another in Config.StartLevel",
				describe.Actor(actors, h), before[h])
		}
	}
	return nil
}
