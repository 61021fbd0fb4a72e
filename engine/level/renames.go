package level

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/generated"
)

// followLevelRenames is [save.Renames.Follow] for a level. A save holds the name as
// the game spelled it, so a map that is gone matches any spelling that opened it.
func (m *Manager) followLevelRenames(name string) (current string, removed bool) {
	renames := m.config.Renames
	if current, removed = renames.Follow(save.Levels, name); current != name || removed || path.Ext(name) == "" {
		return current, removed
	}
	i := slices.IndexFunc(renames, func(r save.Rename) bool { return r.Kind == save.Levels && assetfs.IsSameName(r.Old, name) })
	if i >= 0 {
		if _, err := assetfs.ReadFile(m.config.Files, name); errors.Is(err, fs.ErrNotExist) {
			return renames.Follow(save.Levels, renames[i].Old)
		}
	}
	return name, false
}

// A nameKeys identifies a map's layers, or its tilesets, in a save. A key is a
// hash of a name, because a patch that adds a layer or a tile shifts the indices.
type nameKeys struct {
	kind   save.NameKind
	prefix string // is hashed before the name
	names  []string
	keys   []uint32
}

// getNextKey returns the key of the next use of name, given that of the previous
// use or 0.
func (k *nameKeys) getNextKey(previous uint32, name string) uint32 {
	return crc32.Update(previous, crc32.IEEETable, []byte(k.prefix+name))
}

// maxDuplicateNames is how many layers or tilesets of one name a rename covers.
const maxDuplicateNames = 256

// isRemovedDuplicate reports whether saved, which is not among k.keys, is the key of
// a further use of a name that the map still has.
func (k *nameKeys) isRemovedDuplicate(saved uint32) bool {
	for i, key := range k.keys {
		for range maxDuplicateNames {
			if key = k.getNextKey(key, k.names[i]); key == saved {
				return true
			}
		}
	}
	return false
}

// resolveKey returns the current key for a saved one, which is itself unless a
// rename applies. removed is whether the schema declares its name removed.
func (k *nameKeys) resolveKey(saved uint32, renames save.Renames) (key uint32, removed bool) {
	if saved == 0 || slices.Contains(k.keys, saved) {
		return saved, false
	}
	for _, rename := range renames {
		for occurrence, oldKey := 0, uint32(0); rename.Kind == k.kind && occurrence < maxDuplicateNames; occurrence++ {
			if oldKey = k.getNextKey(oldKey, rename.Old); oldKey != saved {
				continue
			}
			name, resolution := renames.Resolve(k.kind, rename.Old, func(name string) bool { return slices.Contains(k.names, name) })
			for i := range k.names {
				if k.names[i] == name {
					if occurrence--; occurrence < 0 {
						return k.keys[i], false
					}
				}
			}
			return saved, resolution == save.Removed
		}
	}
	return saved, false
}

// renameChanges updates a save's tile changes for the layers and tilesets of l
// that were renamed, and discards the changes to those that were removed.
func (m *Manager) renameChanges(l *Level, changes *pool.Pool) error {
	renames := m.config.Renames
	if len(renames) == 0 {
		return nil
	}
	for h, c := range listChanges(changes) {
		renamed := *c
		var layerRemoved, tilesetRemoved bool
		renamed.Layer, layerRemoved = l.keys.layers.resolveKey(c.Layer, renames)
		renamed.Tileset, tilesetRemoved = l.keys.tilesets.resolveKey(c.Tileset, renames)
		if layerRemoved || tilesetRemoved {
			changes.Release(h)
			continue
		}
		if renamed == *c {
			continue
		}
		if renamed.Layer != c.Layer { // The object's name holds the layer's key.
			changes.Release(h)
			var err error
			if h, err = changes.TakeNamed(m.formatCellName(renamed)); err != nil {
				return err
			}
		}
		pool.Items[generated.TileChange](changes)[h.Slot] = renamed
	}
	return nil
}
