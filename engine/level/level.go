// Package level holds the current level, and replaces it with another in a
// [Transition]. Games use it through engine.Game.
package level

import (
	"io/fs"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/generated"
)

// A Map is the static part of a level: what is drawn behind and between the
// actors, and what they collide with. No method may allocate.
type Map interface {
	// Terrain returns what bodies collide with, or nil.
	Terrain() terrain.Terrain
	// Draw draws the map as it looks after some seconds of play.
	Draw(d *draw.List, seconds float64)
	// Scale returns the perspective scale factor at y, for Options.Perspective.
	Scale(y float32) float32
}

// tiledMap is the Map of a level made in Tiled.
type tiledMap struct{ *tilemap.Map }

func (m tiledMap) Scale(y float32) float32 { return m.Perspective.Scale(y) }

// A Level is a part of a game with its own map, objects and assets.
type Level struct {
	// Name is the argument of Game.ChangeLevel.
	Name asset.Path
	// Map is drawn and collided with, unless it is nil. It starts as Tiles,
	// and Config.LoadLevel may replace it with the game's own.
	Map Map
	// Tiles is the level's Tiled map, or nil. Change it through Game.SetTile,
	// so that saves hold the change.
	Tiles *tilemap.Map
	// Objects is what the map spawned, for Config.StartLevel. It is empty in a
	// level entered by loading a save.
	Objects []place.SpawnedObject

	keys tileKeys
}

func (l *Level) freeTiles() {
	if l.Tiles != nil {
		l.Tiles.Free()
	}
}

// Config describes a [Manager].
type Config struct {
	Files  fs.FS
	Store  *draw.Store
	Assets *asset.Manager
	Pools  *generated.World
	// GamePools are the pools of the game's own types.
	GamePools []*pool.Pool
	// CollisionLayers names the schema's layers, from the lowest bit.
	CollisionLayers []string
	// Renames are followed by the names of levels, map layers and tilesets.
	Renames save.Renames
	// LoadAssets, if set, loads what a level needs beside its map. It must not
	// change the world.
	LoadAssets func(*asset.Loader, *Level) error
	// Warn, if set, is told of saved tile changes that a load has discarded.
	Warn func(error)
}

// A Manager owns the current level.
type Manager struct {
	config     Config
	current    *Level
	transition Transition // reused, so that a rollback does not allocate
	pending    bool       // transition has begun, and is neither committed nor aborted
	cellName   [40]byte
}

// NewManager returns a Manager whose level has no name and no map.
func NewManager(config Config) *Manager { return &Manager{config: config, current: &Level{}} }

// GetCurrent returns the current level. It is never nil.
func (m *Manager) GetCurrent() *Level { return m.current }

// GetTerrain returns the terrain of the current level's map, or nil.
func (m *Manager) GetTerrain() terrain.Terrain {
	if m.current.Map == nil {
		return nil
	}
	return m.current.Map.Terrain()
}

// Close frees the current level's map.
func (m *Manager) Close() { m.current.freeTiles() }
