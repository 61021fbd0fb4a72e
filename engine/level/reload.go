package level

import "github.com/akgl-go/akgl/arena/pool"

// BeginReload loads the current level's map and assets again, and applies the
// world's tile changes to the new map. Committing it spawns and releases no
// objects. After an error nothing has changed.
func (m *Manager) BeginReload() (*Transition, error) {
	return m.begin(func(t *Transition) error {
		if err := t.loadLevel(m.current.Name, func(*pool.Pool, pool.Handle) bool { return false }); err != nil {
			return err
		}
		return m.replaceChanges(t.level, nil, m.config.Pools.TileChange.Core())
	})
}
