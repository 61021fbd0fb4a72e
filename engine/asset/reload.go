package asset

import (
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	"maps"
	"slices"

	"github.com/akgl-go/akgl/engine/aseprite"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// ErrNotReloadable is the error from [Manager.Reload] for a valid change that
// would invalidate values that the game holds: another size for an image from
// [Loader.Image], other uniforms in a shader, or other tags in an Aseprite export.
var ErrNotReloadable = errors.New("the change needs the game's assets to be loaded again")

// Reload reads file again, and updates the assets that were made from it. Their
// handles and pointers stay valid. It reports whether there were any. After an
// error they are unchanged. Only akglgen dev calls it, between frames.
func (m *Manager) Reload(file string) (found bool, err error) {
	for _, e := range m.entries {
		isSource := assetfs.IsSameName(e.name, file) && e.source == ""
		switch {
		case isSource && e.kind == "image":
			err = m.reloadImage(e)
		case isSource && e.kind == "shader":
			err = m.reloadShader(e)
		case isSource && e.kind == "font":
			err = m.reloadFont(e)
		case isSource && e.kind == "sound":
			err = m.reloadSound(e)
		case isSource && e.kind == "definition":
			err = m.reloadDefinition(e)
		case e.export != "" && assetfs.IsSameName(string(e.export), file):
			err = m.reloadImage(e.dependencies[0])
		default:
			continue
		}
		if found = true; err != nil {
			break
		}
	}
	return found, err
}

// IsImage reports whether an image was loaded from file.
func (m *Manager) IsImage(file string) bool {
	return slices.ContainsFunc(m.entries, func(e *entry) bool { return e.kind == "image" && assetfs.IsSameName(e.name, file) })
}

func (m *Manager) reloadShader(e *entry) error {
	replacement, err := m.compileShader(e.name)
	if err != nil {
		return err
	}
	defer replacement.Free()
	if !m.shaders[e.name].value.SwapProgram(replacement) {
		return ErrNotReloadable
	}
	return nil
}

func (m *Manager) reloadFont(e *entry) error {
	replacement, err := m.readFont(e.name)
	if err != nil {
		return err
	}
	if err := m.fonts[e.name].value.Replace(replacement); err != nil {
		return &assetfs.Error{File: e.name, Err: err}
	}
	return nil
}

func (m *Manager) reloadSound(e *entry) error {
	replacement, err := audio.LoadSound(m.files, e.name)
	if err == nil {
		m.sounds[e.name].value.Replace(replacement)
	}
	return err
}

// reloadImage updates an image with the sheets and sprites that depend on it.
// It builds all of them before it changes any.
func (m *Manager) reloadImage(e *entry) error {
	decoded, err := assetfs.ReadImage(m.files, e.name)
	if err != nil {
		return err
	}
	pixels := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	imagedraw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, imagedraw.Src)

	old := m.images[e.name].value
	img, isResized := old, pixels.Rect.Max != image.Pt(old.Width(), old.Height())
	if isResized && e.isExposed {
		return ErrNotReloadable
	} else if isResized {
		if img, err = m.store.NewImage(pixels); err != nil {
			return &assetfs.Error{File: e.name, Err: err}
		}
	}
	var updates []func()
	for _, sheet := range m.listDependents(e) {
		sheetUpdates, err := m.prepareSheet(sheet, img)
		if err != nil {
			if isResized {
				img.Free()
			}
			return err
		}
		updates = append(updates, sheetUpdates...)
	}

	if isResized {
		old.Free()
		m.images[e.name] = cached[draw.Image]{img, e}
	} else {
		img.Write(pixels.Pix, pixels.Stride)
	}
	for _, update := range updates {
		update()
	}
	return nil
}

func (m *Manager) listDependents(e *entry) []*entry {
	return slices.DeleteFunc(slices.Clone(m.entries), func(other *entry) bool { return !slices.Contains(other.dependencies, e) })
}

// prepareSheet returns the updates that rebuild a sheet and its sprites from img.
func (m *Manager) prepareSheet(sheet *entry, img draw.Image) (updates []func(), err error) {
	frames, size, tagSprites, err := m.readSheet(sheet, img)
	if err != nil {
		return nil, err
	}
	for _, sprite := range m.listDependents(sheet) {
		spec, isTag := tagSprites[sprite.name]
		if !isTag {
			spec = sprite.spec
		}
		seq, err := spec.buildSequence(frames)
		if err != nil {
			return nil, fmt.Errorf("the sprite %q %w", sprite.name, err)
		}
		updates = append(updates, func() {
			sprite.spec, sprite.source = spec, fmt.Sprint(spec)
			m.setSprite(generated.SpriteHandle(sprite.handle), generated.SpriteSheetHandle(sheet.handle), spec, seq)
		})
	}
	return append(updates, func() { m.setSheet(generated.SpriteSheetHandle(sheet.handle), frames, size) }), nil
}

// readSheet returns a sheet's frames in img, its frame size, and the sprites of its tags.
func (m *Manager) readSheet(sheet *entry, img draw.Image) ([]Frame, geom.Vec2, map[string]SpriteSpec, error) {
	imageName := sheet.dependencies[0].name
	if sheet.export == "" {
		frames, size, err := sheet.grid.makeFrames(imageName, img)
		return frames, size, nil, err
	}
	export, err := aseprite.Load(m.files, string(sheet.export))
	if err != nil {
		return nil, geom.Vec2{}, nil, err
	}
	tagSprites := maps.Collect(listTagSprites(sheet.name, export))
	if export.Image != imageName || !slices.Equal(slices.Sorted(maps.Keys(tagSprites)), slices.Sorted(slices.Values(sheet.tagSprites))) {
		return nil, geom.Vec2{}, nil, ErrNotReloadable
	}
	frames, size := makeAsepriteFrames(export, img)
	return frames, size, tagSprites, nil
}
