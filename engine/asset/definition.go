package asset

import (
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/generated"
)

// A Definition is an asset that another package parses from a text file, such
// as a particle effect.
type Definition interface {
	// Parse replaces the definition with the contents of a file. After an error it
	// is unchanged. findSprite reports false for a sprite that is not loaded.
	Parse(file string, text []byte, findSprite func(name string) (generated.SpriteHandle, bool)) error
}

// Definition parses file into empty and returns it, or returns the Definition
// that holds the file already. It returns nil after an error. The sprites that
// it finds stay loaded as long as it does.
func (l *Loader) Definition(file Path, empty Definition) Definition {
	return l.manager.definitions.load(l, key{"definition", string(file)}, "", func(e *entry) (Definition, error) {
		return empty, l.manager.parseDefinition(e, empty, l.isAvailable)
	}).value
}

func (m *Manager) reloadDefinition(e *entry) error {
	return m.parseDefinition(e, m.definitions[e.name].value, func(*entry) bool { return true })
}

func (m *Manager) parseDefinition(e *entry, d Definition, isAvailable func(*entry) bool) error {
	text, err := assetfs.ReadText(m.files, e.name)
	if err != nil {
		return err
	}
	return d.Parse(e.name, text, func(name string) (generated.SpriteHandle, bool) {
		sprite, ok := m.sprites[name]
		if !ok || !isAvailable(sprite.entry) {
			return generated.SpriteHandle{}, false
		}
		if !slices.Contains(e.dependencies, sprite.entry) {
			e.dependencies = append(e.dependencies, sprite.entry)
		}
		return sprite.value, true
	})
}
