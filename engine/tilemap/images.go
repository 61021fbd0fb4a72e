package tilemap

import (
	"image"
	"io/fs"

	"github.com/zeebo/xxh3"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An imageKey identifies an image of one map, repeated to a multiple of its own size.
type imageKey struct {
	source *tiled.Image
	size   image.Point
}

func makeImageKey(source *tiled.Image) imageKey { return imageKey{source, source.Size} }

// A contentKey identifies the pixels of an image across maps. It hashes the
// file, so an image that is edited on disk is decoded again.
type contentKey struct {
	fileHash xxh3.Uint128
	colorKey geom.Color
	size     image.Point
}

// A sharedImage is an image in the store, and the number of maps that use it.
type sharedImage struct {
	draw.Image
	referenceCount int
}

// loadImage makes an image available in m.images. It decodes the file only if
// neither m nor the previous map has the same pixels.
func (m *Map) loadImage(fsys fs.FS, key imageKey) (err error) {
	if _, done := m.images[key]; done {
		return nil
	}
	source := key.source
	if m.pixelCount += key.size.X * key.size.Y; m.pixelCount > tiled.MaxImagePixels {
		return assetfs.Errorf(source.File, 0, "%w: a map may have at most %d pixels in all its images, including the copies of repeating images; split it",
			assetfs.ErrTooLarge, tiled.MaxImagePixels)
	}
	file := source.Data
	if file == nil {
		if file, err = assetfs.ReadFile(fsys, source.File); err != nil {
			return err
		}
	}
	content := contentKey{xxh3.Hash128(file), source.Key, key.size}
	shared := m.sharedImages[content]
	if shared == nil {
		if previous := m.config.Previous; previous != nil && previous.store == m.store {
			shared = previous.sharedImages[content]
		}
		if shared == nil {
			if shared, err = m.uploadImage(key, file); err != nil {
				return err
			}
		}
		shared.referenceCount++
		m.sharedImages[content] = shared
	}
	m.images[key] = shared.Image
	return nil
}

func (m *Map) uploadImage(key imageKey, file []byte) (*sharedImage, error) {
	pixels, err := assetfs.DecodeImage(key.source.File, file)
	if err != nil {
		return nil, err
	} else if pixels.Rect.Max != key.source.Size {
		return nil, assetfs.Errorf(key.source.File, 0, "the image changed size while the map was loading; load it again")
	}
	assetfs.ApplyColorKey(pixels, key.source.Key)
	uploaded, err := m.store.NewImage(repeatImage(pixels, key.size))
	if err != nil {
		return nil, &assetfs.Error{File: key.source.File, Err: err}
	}
	return &sharedImage{Image: uploaded}, nil
}

// releaseImages frees the images that no other map uses.
func (m *Map) releaseImages() {
	for _, shared := range m.sharedImages {
		if shared.referenceCount--; shared.referenceCount == 0 {
			shared.Free()
		}
	}
	m.sharedImages = nil
}
