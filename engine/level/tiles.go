package level

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/generated"
)

// tileKeys identify a map's layers and tilesets in a save.
type tileKeys struct{ layers, tilesets nameKeys }

func newTileKeys(m *tiled.Map) tileKeys {
	k := tileKeys{nameKeys{kind: save.MapLayers, prefix: "layer "}, nameKeys{kind: save.Tilesets, prefix: "tileset "}}
	taken := map[uint32]bool{0: true}
	last := map[string]uint32{}
	addName := func(to *nameKeys, name string) {
		key := last[to.prefix+name]
		for taken[key] {
			key = to.getNextKey(key, name)
		}
		taken[key], last[to.prefix+name] = true, key
		to.names, to.keys = append(to.names, name), append(to.keys, key)
	}
	for _, layer := range m.Layers {
		addName(&k.layers, layer.Name)
	}
	for _, set := range m.Tilesets {
		addName(&k.tilesets, set.Name)
	}
	return k
}

// SetTile puts a tile in a cell of the level's map, or empties the cell if tile
// is zero. Saves and snapshots hold the change, for up to engine.tile_changes
// cells that differ from the file. It does not allocate. After an error, which
// is that limit's or one of [tilemap.Map.SetTile], nothing has changed.
func (m *Manager) SetTile(layer *tilemap.Layer, x, y int, tile tiled.GID) error {
	tiles, changes := m.current.Tiles, &m.config.Pools.TileChange
	if tiles == nil {
		return tilemap.ErrNoLayer
	}
	old := tiles.Tile(layer, x, y)
	if err := tiles.SetTile(layer, x, y, tile); err != nil {
		if err == tilemap.ErrTooManyChanges {
			return changes.Core().Counter().Refuse()
		}
		return err
	}
	change := m.current.makeChange(layer, x, y, tile)
	name := m.formatCellName(change)
	h, changed := changes.Find(name)
	if tile == tiles.LoadedTile(layer, x, y) {
		changes.Release(h)
		return nil
	}
	if !changed {
		var err error
		if h, _, err = changes.SpawnNamed(name); err != nil {
			_ = tiles.SetTile(layer, x, y, old) // Restoring the file's tile cannot fail.
			return err
		}
	}
	*changes.Get(h) = change
	return nil
}

// formatCellName returns the name of a change. It is valid until the next call.
func (m *Manager) formatCellName(c generated.TileChange) string {
	b := m.cellName[:0]
	for _, n := range [...]int64{int64(c.Layer), int64(c.X), int64(c.Y)} {
		b = append(strconv.AppendInt(b, n, 10), ',')
	}
	return unsafe.String(&b[0], len(b)-1)
}

func (l *Level) makeChange(layer *tilemap.Layer, x, y int, tile tiled.GID) generated.TileChange {
	c := generated.TileChange{Layer: l.keys.layers.keys[layer.Index], X: int32(x), Y: int32(y), Tile: uint32(tile)}
	for i, set := range l.Tiles.Tilesets {
		if set.FirstGID <= tile.WithoutFlags() {
			c.Tileset, c.Tile = l.keys.tilesets.keys[i], uint32(tile-set.FirstGID)
		}
	}
	return c
}

// replaceChanges updates a map that holds the changes of the TileChange pool
// from, so that it holds those of the pool to. A nil from stands for no changes.
// Only the slots that differ touch the map, so a rollback costs little. It releases
// each change whose cell or tile a patch has removed, with one warning for all.
func (m *Manager) replaceChanges(l *Level, from, to *pool.Pool) error {
	if from != nil {
		for h, c := range listChanges(from) {
			if !hasChange(to, h.Slot, c) {
				l.revertChange(c)
			}
		}
	}
	obsoleteCount := 0
	for h, c := range listChanges(to) {
		if from != nil && hasChange(from, h.Slot, c) {
			continue
		}
		if err := l.applyChange(c); err == errObsoleteChange || err == tilemap.ErrNoCell {
			to.Release(h)
			obsoleteCount++
		} else if err != nil {
			return fmt.Errorf("%s: the saved change to cell %d, %d no longer fits the map: %w; declare a changed layer or tileset under `renamed:` or `removed:` in the schema", l.Name, c.X, c.Y, err)
		}
	}
	if obsoleteCount > 0 && m.config.Warn != nil {
		m.config.Warn(fmt.Errorf("%s: discarded %d saved tile changes, since the map no longer has their cells or tiles", l.Name, obsoleteCount))
	}
	return nil
}

func listChanges(changes *pool.Pool) iter.Seq2[pool.Handle, *generated.TileChange] {
	return pool.All[pool.Handle](changes, pool.Items[generated.TileChange](changes))
}

func hasChange(changes *pool.Pool, slot uint32, c *generated.TileChange) bool {
	return changes.At(slot) != pool.Handle{} && pool.Items[generated.TileChange](changes)[slot] == *c
}

// revertChange restores the file's tile in the cell of an applied change.
func (l *Level) revertChange(c *generated.TileChange) {
	if index := slices.Index(l.keys.layers.keys, c.Layer); index >= 0 {
		layer, x, y := l.Tiles.Layers()[index], int(c.X), int(c.Y)
		_ = l.Tiles.SetTile(layer, x, y, l.Tiles.LoadedTile(layer, x, y)) // Restoring the file's tile cannot fail.
	}
}

// errObsoleteChange is the error for a change that the map cannot hold, although it
// still has a layer and a tileset with the saved names.
var errObsoleteChange = errors.New("the map no longer has the changed tile")

func (l *Level) applyChange(c *generated.TileChange) error {
	layer, tile := slices.Index(l.keys.layers.keys, c.Layer), tiled.GID(c.Tile)
	if layer < 0 && l.keys.layers.isRemovedDuplicate(c.Layer) {
		return errObsoleteChange
	} else if layer < 0 {
		return tilemap.ErrNoLayer
	}
	if c.Tileset != 0 {
		set := slices.Index(l.keys.tilesets.keys, c.Tileset)
		if set < 0 && !l.keys.tilesets.isRemovedDuplicate(c.Tileset) {
			return tilemap.ErrNoTile
		}
		if set < 0 || l.Tiles.Tilesets[set].Tile(int(tile.WithoutFlags())) == nil {
			return errObsoleteChange
		}
		tile += l.Tiles.Tilesets[set].FirstGID
	}
	return l.Tiles.SetTile(l.Tiles.Layers()[layer], int(c.X), int(c.Y), tile)
}
