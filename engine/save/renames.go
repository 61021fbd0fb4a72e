package save

import (
	"slices"
	"strings"
)

// A NameKind is a kind of thing that saves refer to by name. Its value is its
// key under the schema's renamed: and removed: blocks.
type NameKind string

// The kinds of name.
const (
	Levels       NameKind = "levels"
	MapLayers    NameKind = "map_layers"
	Tilesets     NameKind = "tilesets"
	SpriteSheets NameKind = "sprite_sheets"
	Sprites      NameKind = "sprites"
	Characters   NameKind = "characters"
	Shapes       NameKind = "shapes"
)

// A Rename declares that saves may hold the name Old for what is now New. An
// empty New declares that it was removed.
type Rename struct {
	Kind     NameKind
	Old, New string
}

// Renames are a schema's renamed: and removed: blocks.
type Renames []Rename

// A Resolution says what became of a saved name.
type Resolution int

// The results of [Renames.Resolve].
const (
	Missing Resolution = iota // it neither exists nor is declared removed
	Found
	Removed
)

// Resolve follows the renames of a saved name until exists accepts one, and
// returns the last name that it tried. Renaming or removing the sprite sheet "a"
// applies to the sprites "a" and "a/TAG" too, as an Aseprite export names them.
func (r Renames) Resolve(kind NameKind, name string, exists func(name string) bool) (string, Resolution) {
	for range len(r) + 1 { // No chain is longer, unless it is a cycle.
		if exists(name) {
			return name, Found
		}
		rename, suffix, ok := r.find(kind, name)
		if !ok {
			break
		}
		if rename.New == "" {
			return name, Removed
		}
		name = rename.New + suffix
	}
	return name, Missing
}

// Follow returns the last name in the chain of renames that starts at name, for
// a kind whose old names stay taken.
func (r Renames) Follow(kind NameKind, name string) (current string, removed bool) {
	current, resolution := r.Resolve(kind, name, func(string) bool { return false })
	return current, resolution == Removed
}

// find returns the rename that applies to name, and the end of name that it keeps.
func (r Renames) find(kind NameKind, name string) (_ Rename, suffix string, ok bool) {
	if i := slices.IndexFunc(r, func(c Rename) bool { return c.Kind == kind && c.Old == name }); i >= 0 {
		return r[i], "", true
	}
	for _, c := range r {
		suffix, hasPrefix := strings.CutPrefix(name, c.Old)
		if kind == Sprites && c.Kind == SpriteSheets && hasPrefix && (suffix == "" || suffix[0] == '/') {
			return c, suffix, true
		}
	}
	return Rename{}, "", false
}

// getAssetKind returns the kind of the names of one of the engine's asset types.
func getAssetKind(typeName string) NameKind {
	switch typeName {
	case "SpriteSheet":
		return SpriteSheets
	case "Character":
		return Characters
	}
	return Sprites
}
