// Package asset loads a game's images, shaders, fonts, sounds, sprite sheets,
// sprites and characters, and finds them by name.
//
// Assets are loaded in a [Transaction], which keeps all of them or none.
// Loading allocates; the lookups and [Manager.Animate] do not. Games use this
// package through engine.Loader and engine.Game.
package asset

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/suggest"
)

// A Path is the path of a file inside the game's assets directory. akglgen
// emits a constant for each one.
type Path string

// A Manager owns every loaded asset. Sheets, sprites and characters are also
// objects in the world's pools; their variable-length data is indexed by slot.
type Manager struct {
	files   fs.FS
	store   *draw.Store
	pools   *generated.World
	entries []*entry // of every kind, in load order

	images      cache[draw.Image]
	shaders     cache[*draw.Shader]
	sounds      cache[*audio.Sound]
	fonts       cache[*text.Font]
	sheets      cache[generated.SpriteSheetHandle]
	sprites     cache[generated.SpriteHandle]
	characters  cache[generated.CharacterHandle]
	definitions cache[Definition]

	sheetFrames [][]Frame
	sequences   []sequence
	poseTables  []poseTable

	lookupErr error // the first failed lookup since TakeLookupError
}

// NewManager returns a Manager that reads files, uploads images and shaders to
// store, and keeps sheets, sprites and characters in pools.
func NewManager(files fs.FS, store *draw.Store, pools *generated.World) *Manager {
	return &Manager{
		files: files, store: store, pools: pools,
		sheetFrames: make([][]Frame, pools.SpriteSheet.Core().Cap()),
		sequences:   make([]sequence, pools.Sprite.Core().Cap()),
		poseTables:  make([]poseTable, pools.Character.Core().Cap()),
	}
}

// Close frees every asset. Their pool objects remain, so that a save made
// afterward still has their names.
func (m *Manager) Close() { m.freeEntries(func(*entry) bool { return true }) }

// freeEntries frees the selected assets, newest first. It does not release
// their pool objects.
func (m *Manager) freeEntries(selected func(*entry) bool) {
	for _, e := range slices.Backward(m.entries) {
		if selected(e) {
			e.free()
		}
	}
	m.entries = slices.DeleteFunc(m.entries, selected)
}

// FindImage returns a loaded image. Like every Find method, it returns a usable
// zero value for an unknown name, and keeps an error for [Manager.TakeLookupError].
func (m *Manager) FindImage(file Path) draw.Image { return m.images.find(m, "image", string(file)) }

// FindSound returns a loaded sound effect.
func (m *Manager) FindSound(file Path) *audio.Sound { return m.sounds.find(m, "sound", string(file)) }

// FindSprite returns a loaded sprite.
func (m *Manager) FindSprite(name string) generated.SpriteHandle {
	return m.sprites.find(m, "sprite", name)
}

// FindCharacter returns a loaded character.
func (m *Manager) FindCharacter(name string) generated.CharacterHandle {
	return m.characters.find(m, "character", name)
}

func (c cache[T]) find(m *Manager, kind, name string) T {
	item, ok := c[name]
	if !ok && m.lookupErr == nil {
		name := strings.Clone(name) // The caller's string then does not escape.
		suggestion := "load it in Config.Load or Config.LoadLevel"
		if closest := new(suggest.SpellChecker).Closest(name, slices.Sorted(maps.Keys(c))); closest != "" {
			suggestion += fmt.Sprintf(", or did you mean %q?", closest)
		}
		m.lookupErr = fmt.Errorf("no %s called %q is loaded; %s", kind, name, suggestion)
	}
	return item.value
}

// TakeLookupError returns and clears the error of the first failed lookup.
func (m *Manager) TakeLookupError() (err error) {
	err, m.lookupErr = m.lookupErr, nil
	return err
}

// ListPools returns the pools of sprite sheets, sprites and characters.
func (m *Manager) ListPools() []*pool.Pool {
	return []*pool.Pool{m.pools.SpriteSheet.Core(), m.pools.Sprite.Core(), m.pools.Character.Core()}
}

// ReleaseOrphans releases the asset objects that an earlier Manager left in the
// pools, and that this one has not loaded again.
func (m *Manager) ReleaseOrphans() {
	type object struct {
		pool   *pool.Pool
		handle pool.Handle
	}
	loaded := map[object]bool{}
	for _, e := range m.entries {
		loaded[object{e.pool, e.handle}] = true
	}
	for _, p := range m.ListPools() {
		for h := range p.Handles() {
			if !loaded[object{p, h}] {
				p.Release(h)
			}
		}
	}
}
