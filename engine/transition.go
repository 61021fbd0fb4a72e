package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
)

// ChangeLevel loads the named Tiled map and what Config.LoadLevel asks for.
// Then it releases the old level's assets, the objects of types with
// "scope: level", and the actors that have no owner and are not Persistent.
// Last it spawns the map's objects and calls Config.StartLevel.
//
// A name with no extension, such as "title", is a level with no Tiled map. If
// loading fails the old level is untouched. Inside a tick, a change that
// succeeds skips the tick's remaining updates and physics.
func (g *Game) ChangeLevel(name Asset) error {
	if err := g.checkTransition(); err != nil {
		return err
	}
	return g.Loading(func() error {
		// Only the clone escapes, so a name built in a frame can stay on the stack.
		name := Asset(strings.Clone(string(name)))
		transition, err := g.levels.BeginChange(name)
		if err != nil {
			return err
		}
		appearances, saves, completed := transition.GetAppearances(), g.declaration.Saves, false
		saves.BeginLevelChange()
		defer func() { saves.EndLevelChange(completed) }()
		if err = g.commitTransition(transition); err != nil {
			return err
		}
		if err = simulation.CallHook("StartLevel", g.config.StartLevel, g); err == nil {
			err = cmp.Or(g.levels.CheckAppearances(appearances), g.callEnterLevel())
		}
		if errors.Is(err, ErrQuit) {
			saves.AbandonTick()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		completed = true
		return nil
	})
}

// commitTransition is the one point at which a level change, a load or a copy
// takes effect in every part. It runs none of the game's code.
func (g *Game) commitTransition(transition *level.Transition) error {
	g.simulation.Interrupt()
	err := transition.Commit()
	if transition.ReplacesLevel() {
		g.Level = g.levels.GetCurrent()
		g.camera.EnterLevel(g.Level)
	}
	g.simulation.RefreshPhysics()
	return err
}

func (g *Game) callEnterLevel() error {
	return simulation.CallHook("EnterLevel", g.config.EnterLevel, g)
}

// SetTile puts a tile in a cell of the level's map, or empties the cell if tile
// is zero. Saves and snapshots hold the change; see [level.Manager.SetTile].
func (g *Game) SetTile(layer *tilemap.Layer, x, y int, tile tiled.GID) error {
	return g.levels.SetTile(layer, x, y, tile)
}

// A saveHost makes a load or a copy into the game's world a level transition.
// It implements save.Host.
type saveHost struct {
	game       *Game
	transition *level.Transition // from Prepare until Commit or Abort
}

func (h *saveHost) Source(p *pool.Pool) *pool.Pool { return h.game.session.Source(p) }

func (h *saveHost) Prepare(incoming []*pool.Pool) error {
	if err := h.game.checkTransition(); err != nil {
		return err
	}
	levels := h.game.levels
	begin := func() error {
		transition, err := levels.BeginRestore(incoming)
		if err == nil {
			h.transition = transition
		}
		return err
	}
	if levels.NeedsLoading(incoming) {
		return h.game.Loading(begin)
	}
	return begin()
}

func (h *saveHost) Abort() { h.transition.Abort() }

// Commit defers its error to the end of the tick or the frame: the load itself
// has succeeded by now.
func (h *saveHost) Commit() {
	g := h.game
	g.session.Restore()
	if !h.transition.ReplacesLevel() {
		g.deferError(g.commitTransition(h.transition))
		return
	}
	g.deferError(g.Loading(func() error { return cmp.Or(g.commitTransition(h.transition), g.callEnterLevel()) }))
}

// Autosave suspends the allocation count, since writing the file is loading.
func (h *saveHost) Autosave() { h.game.metrics.Allocations.Suspend() }
