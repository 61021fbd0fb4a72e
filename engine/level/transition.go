package level

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/generated"
)

// ErrTransitionPending is the error from starting a level change, a load or a
// tick while a level is loading.
var ErrTransitionPending = errors.New("a level is loading: Config.LoadLevel cannot change the level, load a save or run a tick; use Config.StartLevel")

// A Transition replaces the current level in two phases. Beginning it does all
// the loading and leaves the world's objects alone. Then [Transition.Commit]
// switches levels, or [Transition.Abort] discards what was loaded. A Manager has
// one Transition at a time.
type Transition struct {
	manager *Manager
	level   *Level
	assets  *asset.Transaction // nil if the level stays the same

	// Only a transition from BeginChange has these.
	spawnsObjects bool
	plan          *place.Plan // nil if there is no Tiled map
	appearances   Appearances
}

// IsPending reports whether a transition has begun and not ended.
func (m *Manager) IsPending() bool { return m.pending }

// BeginChange loads the named level, to be entered with fresh objects. A name
// with no extension is a level with no Tiled map. After an error nothing has
// changed.
func (m *Manager) BeginChange(name asset.Path) (*Transition, error) {
	return m.begin(func(t *Transition) error {
		t.spawnsObjects, t.appearances = true, m.listAppearances()
		if err := t.loadLevel(name, m.outlivesLevel); err != nil || t.plan == nil {
			return err
		}
		return t.plan.CheckAssets()
	})
}

// BeginRestore prepares for the incoming pools of a save or a snapshot to
// replace the world's: it loads their level, and applies their tile changes. It
// allocates only if [Manager.NeedsLoading]. After an error nothing has changed.
func (m *Manager) BeginRestore(incoming []*pool.Pool) (*Transition, error) {
	return m.begin(func(t *Transition) error {
		applied := m.config.Pools.TileChange.Core()
		changes := findPoolLike(incoming, applied)
		if m.NeedsLoading(incoming) {
			if err := t.loadLevel(asset.Path(m.getLevelName(incoming)), func(*pool.Pool, pool.Handle) bool { return false }); err != nil {
				return err
			}
			if session := m.findSession(incoming); session != nil && string(session.Level.Bytes()) != string(t.level.Name) {
				session.Level.Set(string(t.level.Name)) // It was renamed.
			}
			applied = nil
		}
		if err := m.renameChanges(t.level, changes); err != nil {
			return err
		}
		return m.replaceChanges(t.level, applied, changes)
	})
}

// NeedsLoading reports whether the incoming pools are of another level.
func (m *Manager) NeedsLoading(incoming []*pool.Pool) bool {
	return string(m.getLevelName(incoming)) != string(m.current.Name)
}

func (m *Manager) getLevelName(pools []*pool.Pool) []byte {
	if session := m.findSession(pools); session != nil {
		return session.Level.Bytes()
	}
	return nil
}

func (m *Manager) findSession(pools []*pool.Pool) *generated.Session {
	sessions := findPoolLike(pools, m.config.Pools.Session.Core())
	for _, session := range pool.All[pool.Handle](sessions, pool.Items[generated.Session](sessions)) {
		return session
	}
	return nil
}

func findPoolLike(pools []*pool.Pool, like *pool.Pool) *pool.Pool {
	return pools[slices.IndexFunc(pools, func(p *pool.Pool) bool { return p.Type() == like.Type() })]
}

// begin runs prepare, and aborts the transition if that fails or panics.
func (m *Manager) begin(prepare func(*Transition) error) (*Transition, error) {
	if m.pending {
		return nil, ErrTransitionPending
	}
	m.pending, m.transition = true, Transition{manager: m, level: m.current}
	prepared := false
	defer func() {
		if !prepared {
			m.transition.Abort()
		}
	}()
	if err := prepare(&m.transition); err != nil {
		return nil, err
	}
	prepared = true
	return &m.transition, nil
}

// loadLevel loads a level beside the current one. survives reports which live
// objects will remain when the map's are spawned.
func (t *Transition) loadLevel(name asset.Path, survives func(*pool.Pool, pool.Handle) bool) (err error) {
	config := &t.manager.config
	current, removed := t.manager.followLevelRenames(string(name))
	if removed {
		return fmt.Errorf("%w: this version of the game has removed the level %q", save.ErrMissingAsset, name)
	}
	name = asset.Path(current)
	t.level, t.assets = &Level{Name: name}, config.Assets.Begin()
	if stored := new(generated.Session).Level; !stored.Set(string(name)) {
		return fmt.Errorf("the level name %q has %d bytes; expected text of at most %d", name, len(name), len(stored))
	}
	if path.Ext(string(name)) != "" {
		if err = t.loadMap(survives); err != nil {
			return err
		}
	}
	if config.LoadAssets != nil && name != "" {
		err = config.LoadAssets(t.assets.Loader, t.level)
	}
	if err = t.assets.JoinErrors(err); err != nil {
		return fmt.Errorf("loading the level %q: %w", name, err)
	}
	t.assets.Prepare()
	return nil
}

func (t *Transition) loadMap(survives func(*pool.Pool, pool.Handle) bool) error {
	config := &t.manager.config
	source, err := tiled.Load(config.Files, string(t.level.Name))
	if err != nil {
		return err
	}
	pools := slices.Concat(config.Assets.ListPools(), []*pool.Pool{config.Pools.Actor.Core()}, config.GamePools)
	if t.plan, err = place.Prepare(source, pools, survives); err != nil {
		return err
	}
	tiles, err := tilemap.New(config.Files, source, config.Store, tilemap.Config{
		Changes: config.Pools.TileChange.Core().Cap(), Omit: t.plan.Spawns, CollisionLayers: config.CollisionLayers,
		Previous: t.manager.current.Tiles,
	})
	if err == nil {
		t.level.Tiles, t.level.Map, t.level.keys = tiles, tiledMap{tiles}, newTileKeys(source)
	}
	return err
}

// ReplacesLevel reports whether t leads to a newly loaded level.
func (t *Transition) ReplacesLevel() bool { return t.assets != nil }

// Appearances returns the sprites and characters that the surviving actors had
// when the transition began, for [Manager.CheckAppearances].
func (t *Transition) GetAppearances() Appearances { return t.appearances }

// Abort ends the transition, and leaves the current level as it was.
func (t *Transition) Abort() {
	m := t.manager
	m.pending = false
	if t.ReplacesLevel() {
		t.level.freeTiles()
		t.assets.Rollback()
	} else if m.current.Tiles != nil {
		m.current.Tiles.Reset()
		_ = m.replaceChanges(m.current, nil, m.config.Pools.TileChange.Core()) // These were applied before.
	}
}

// Commit makes the transition's level the current one, and frees what only the
// previous level used. After [Manager.BeginChange] it also releases the previous
// level's objects and spawns the map's, which is the only step that can fail.
func (t *Transition) Commit() error {
	m := t.manager
	m.pending = false
	if !t.ReplacesLevel() {
		return nil
	}
	if t.spawnsObjects {
		m.releaseLevelObjects()
	}
	m.current.freeTiles()
	m.current = t.level
	t.assets.Commit()
	if !t.spawnsObjects {
		return nil
	}
	_, session := m.config.Pools.Session.First()
	session.Level.Set(string(t.level.Name))
	return m.spawnMapObjects(t.plan)
}
