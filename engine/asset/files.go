package asset

import (
	"fmt"
	"hash/crc32"
	"image"
	imagedraw "image/draw"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
)

// File returns the bytes of an asset that the game reads for itself.
func (l *Loader) File(file Path) []byte {
	data, err := assetfs.ReadFile(l.manager.files, string(file))
	if err != nil {
		l.addError(err)
	}
	return data
}

// Image loads a PNG, JPEG, GIF, BMP or WebP file.
func (l *Loader) Image(file Path) draw.Image {
	img := l.loadImage(file)
	if img.entry != nil {
		img.isExposed = true
	}
	return img.value
}

func (l *Loader) loadImage(file Path) cached[draw.Image] {
	source := ""
	if existing, ok := l.manager.images[string(file)]; ok && l.isAvailable(existing.entry) {
		source = existing.source // It may come from Picture or Target.
	}
	return l.manager.images.load(l, key{"image", string(file)}, source, func(e *entry) (draw.Image, error) {
		pixels, err := assetfs.ReadImage(l.manager.files, e.name)
		if err != nil {
			return draw.Image{}, err
		}
		return l.uploadImage(e, pixels)
	})
}

// Picture makes an image from pixels that the game has generated. Any method
// that takes an image's path then accepts name.
func (l *Loader) Picture(name Path, pixels image.Image) draw.Image {
	rgba := image.NewRGBA(pixels.Bounds())
	imagedraw.Draw(rgba, rgba.Rect, pixels, rgba.Rect.Min, imagedraw.Src)
	source := fmt.Sprint(rgba.Rect.Size(), crc32.ChecksumIEEE(rgba.Pix))
	return l.manager.images.load(l, key{"image", string(name)}, source, func(e *entry) (draw.Image, error) {
		return l.uploadImage(e, rgba)
	}).value
}

func (l *Loader) uploadImage(e *entry, pixels image.Image) (draw.Image, error) {
	m := l.manager
	img, err := m.store.NewImage(pixels)
	if err != nil {
		return img, &assetfs.Error{File: e.name, Err: err}
	}
	e.free = func() { m.images[e.name].value.Free() } // A reload may have replaced img.
	return img, nil
}

// Target makes a named render target for [draw.List.DrawTo].
func (l *Loader) Target(name Path, width, height int) draw.Image {
	return l.manager.images.load(l, key{"image", string(name)}, fmt.Sprint(width, height), func(e *entry) (draw.Image, error) {
		img, err := l.manager.store.NewTarget(width, height)
		if err != nil {
			return img, fmt.Errorf("render target %q: %w", name, err)
		}
		e.free = img.Free
		return img, nil
	}).value
}

// Shader compiles a fragment shader; see [draw.Store.NewShader].
func (l *Loader) Shader(file Path) *draw.Shader {
	return l.manager.shaders.load(l, key{"shader", string(file)}, "", func(e *entry) (*draw.Shader, error) {
		shader, err := l.manager.compileShader(e.name)
		e.free = shader.Free
		return shader, err
	}).value
}

func (m *Manager) compileShader(file string) (*draw.Shader, error) {
	code, err := assetfs.ReadText(m.files, file)
	if err != nil {
		return nil, err
	}
	return m.store.NewShader(file, code)
}

// Uniform finds a uniform of a shader that [Loader.Shader] returned.
func (l *Loader) Uniform(shader *draw.Shader, name string) draw.Uniform {
	if shader == nil {
		return draw.Uniform{} // Its error is already collected.
	}
	uniform, err := shader.Uniform(name)
	if err != nil {
		l.addError(err)
	}
	return uniform
}

// Font loads a TrueType or OpenType font.
func (l *Loader) Font(file Path) *text.Font {
	return l.manager.fonts.load(l, key{"font", string(file)}, "", func(e *entry) (*text.Font, error) {
		return l.manager.readFont(e.name)
	}).value
}

func (m *Manager) readFont(file string) (*text.Font, error) {
	data, err := assetfs.ReadFile(m.files, file)
	if err != nil {
		return nil, err
	}
	font, err := text.NewFont(data)
	if err != nil {
		return nil, &assetfs.Error{File: file, Err: err}
	}
	return font, nil
}

// Sound decodes a sound effect, for Game.Play.
func (l *Loader) Sound(file Path) *audio.Sound {
	return l.manager.sounds.load(l, key{"sound", string(file)}, "", func(e *entry) (*audio.Sound, error) {
		return audio.LoadSound(l.manager.files, e.name)
	}).value
}
