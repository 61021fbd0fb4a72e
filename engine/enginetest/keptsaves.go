package enginetest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

const (
	keptSavesDirectory = "testdata/saves"
	// namesExtension is that of the list of sprites and characters beside a kept save.
	namesExtension = ".names"
)

// KeepSave saves the world as testdata/saves/VERSION-NAME.save, for
// [LoadKeptSaves], with the names of all the sprites and characters that are
// loaded. It does so once for each version that akgl.lock lists, and never
// replaces a file. Commit the directory with the lock.
func (p *Play) KeepSave(name string) {
	p.t.Helper()
	if err := p.keepSave(name); err != nil {
		p.t.Fatalf("keeping the save %q: %v", name, err)
	}
}

func (p *Play) keepSave(name string) error {
	version := p.Identity().Version
	path := filepath.Join(keptSavesDirectory, version+"-"+name+".save")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if locked, err := isVersionLocked(version); !locked {
		return err
	}
	var names []byte
	for _, kind := range []save.NameKind{save.Sprites, save.Characters} {
		assets := p.getAssetPool(kind)
		for h := range assets.Handles() {
			names = fmt.Appendf(names, "%s %q\n", kind, assets.Name(h))
		}
	}
	if err := os.MkdirAll(keptSavesDirectory, 0o777); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path+namesExtension, names); err != nil {
		return err
	}
	return p.world.Declaration().Saves.SaveFile(path)
}

func isVersionLocked(version string) (bool, error) {
	text, err := assetfs.ReadTextFile("akgl.lock")
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	for line := range strings.Lines(string(text)) {
		afterName := line[strings.LastIndexByte(line, '"')+1:]
		if strings.HasPrefix(line, "release ") && slices.Contains(strings.Fields(afterName), version) {
			return true, nil
		}
	}
	return false, err
}

func (p *Play) getAssetPool(kind save.NameKind) *pool.Pool {
	if kind == save.Characters {
		return p.world.Declaration().Engine.Character.Core()
	}
	return p.world.Declaration().Engine.Sprite.Core()
}

// LoadKeptSaves loads each save that [Play.KeepSave] kept into a new game, and
// plays a frame. It fails the test if that fails, or if a sprite or a character
// that was loaded then is now neither loaded nor declared renamed or removed.
// That covers the names that akglgen cannot see, because the code computes them.
func LoadKeptSaves(t *testing.T, newConfig func() engine.Config) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(keptSavesDirectory, "*.save")) // The pattern is well formed.
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p := Start(t, newConfig())
			if err := p.loadKeptSave(path); err != nil {
				t.Fatal(err)
			}
			p.Frames(1, nil)
		})
	}
}

func (p *Play) loadKeptSave(path string) error {
	names, err := assetfs.ReadTextFile(path + namesExtension)
	if err == nil {
		err = p.world.Declaration().Saves.LoadFile(path)
	}
	if err != nil {
		return err
	}
	var errs []error
	for line := range strings.Lines(string(names)) {
		word, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		kind := save.NameKind(word)
		name, err := strconv.Unquote(quoted)
		if err != nil {
			return fmt.Errorf("%s: the line %q is corrupt; restore the file from version control", path+namesExtension, line)
		}
		isLoaded := func(name string) bool { _, ok := p.getAssetPool(kind).Find(name); return ok }
		if _, resolution := p.Identity().Renames.Resolve(kind, name, isLoaded); resolution == save.Missing {
			errs = append(errs, fmt.Errorf("%s: %q is gone; write `renamed: {%s: {%[2]q: NEW}}` or `removed: {%[3]s: [%[2]q]}` at the top of the schema", path, name, kind))
		}
	}
	return errors.Join(errs...)
}
