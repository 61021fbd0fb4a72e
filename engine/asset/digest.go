package asset

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/generated"
)

// presentationExtensions are those of the files that cannot change a simulation,
// or only through a sheet's frame count, which DigestDefinitions covers.
const presentationExtensions = ".png .jpg .jpeg .gif .bmp .webp .wav .flac .mp3 .ogg .ttf .otf .ttc .frag .glsl"

func formatDigest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:6])
}

// DigestFiles returns a digest of each asset file that a simulation may read, by
// a description of the file. Line endings do not affect it.
func (m *Manager) DigestFiles() (map[string]string, error) {
	digests := map[string]string{}
	if _, err := fs.Stat(m.files, "."); err != nil {
		return digests, nil // The game has no assets directory.
	}
	err := fs.WalkDir(m.files, ".", func(name string, entry fs.DirEntry, err error) error {
		isPresentation := slices.Contains(strings.Fields(presentationExtensions), strings.ToLower(path.Ext(name)))
		if err != nil || entry.IsDir() || isPresentation || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		data, err := assetfs.ReadFile(m.files, name)
		digests["the file "+name] = formatDigest(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
		return err
	})
	return digests, err
}

// DigestDefinitions returns a digest of each loaded sheet, sprite and character,
// by a description of the asset.
func (m *Manager) DigestDefinitions() map[string]string {
	digests := map[string]string{}
	for _, e := range m.entries {
		if e.pool == nil {
			continue
		}
		definition := e.source
		if e.pool == m.pools.SpriteSheet.Core() {
			definition = fmt.Sprint(m.pools.SpriteSheet.Get(generated.SpriteSheetHandle(e.handle)))
		}
		digests[fmt.Sprintf("the %s %q", e.kind, e.name)] = formatDigest([]byte(definition))
	}
	return digests
}
