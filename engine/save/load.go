package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/internal/semver"
)

// Load replaces the world with the save that in holds, and reads nothing after
// it. Handles and pointers kept outside the world's saved fields then mean
// nothing, though the pointers stay safe to use.
//
// If it fails, with in's own error or one of this package's, the world is as it
// was. Its time follows the size of the save. The first load sets aside a
// second set of pools and a buffer for the file, which later loads reuse.
func (w *World) Load(in io.Reader) error {
	if w.hooks.Journal == nil {
		return w.load(in, false)
	}
	consumed := false
	data, err := w.hooks.Journal.Read(LoadKeyPrefix+"stream", func() ([]byte, error) {
		consumed = true
		return readSaveBytes(in, false)
	})
	if !consumed { // The caller may read on from where the save ends.
		_, _ = readSaveBytes(in, false)
	}
	if err != nil {
		return err
	}
	return w.LoadUnjournaled(data)
}

// LoadUnjournaled is [World.Load] for data that comes from the [Journal] itself.
func (w *World) LoadUnjournaled(data []byte) error { return w.load(bytes.NewReader(data), true) }

// LoadFile loads the save at path. Errors name the path, and match
// [fs.ErrNotExist] if there is no such file.
func (w *World) LoadFile(path string) error { return w.loadPath(LoadKeyPrefix+"file", path) }

// HasLoaded reports whether a save has ever been loaded into w.
func (w *World) HasLoaded() bool { return w.hasLoaded }

// loadPath loads the file at path, which the journal knows by key.
func (w *World) loadPath(key, path string) error {
	if w.hooks.Journal == nil {
		return readFile(path, func(f io.Reader) error { return w.load(f, true) })
	}
	data, err := w.hooks.Journal.Read(key, func() (data []byte, err error) {
		err = readFile(path, func(f io.Reader) (err error) {
			data, err = readSaveBytes(f, true)
			return err
		})
		return data, err
	})
	if err != nil {
		return err
	}
	return addPath(path, w.LoadUnjournaled(data))
}

// readFile gives read the file at path, and names it in any error.
func readFile(path string, read func(io.Reader) error) error {
	f, err := atomicfile.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return addPath(path, read(f))
}

// addPath prefixes err with path, unless it is nil or names path already.
func addPath(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); err == nil || ok && e.Path == path {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// load with complete set refuses anything after the save.
func (w *World) load(in io.Reader, complete bool) error {
	header, read, err := readHeader(in)
	if err != nil {
		return err
	}
	if err := w.game.checkHeader(header); err != nil {
		return err
	}
	saved, err := readBody(in, read, w.file, w.tables)
	if err != nil {
		return err
	}
	if complete {
		if n, _ := in.Read(make([]byte, 1)); n > 0 {
			return newError(ErrCorrupt, "the file has trailing bytes after the save")
		}
	}
	if w.staging == nil {
		w.staging = w.newEmptyClone()
	}
	r := restorer{contents: saved, world: w.staging, match: layout.MatchTypes(saved.types, w.types, w.game.Dropped)}
	r.match.OtherScope = w.otherTypes
	if err := r.restore(); err != nil {
		return err
	}
	w.staging.SetLabel(header.Label)
	if w.hooks.Upgrade != nil {
		w.hooks.Upgrade(w.staging.pools)
	}
	migrates := w.migrate != nil && (semver.IsOlder(header.Version, w.game.Version) || !saved.sameLayout)
	if migrates {
		if err := r.migrate(header, w.migrate); err != nil {
			return err
		}
	}
	if err := w.commitFrom(w.staging); err == &w.missing {
		return fmt.Errorf("%w", err) // Its text must outlast the next failure.
	} else if err != nil {
		return err
	}
	if migrates && w.profile != nil && w.staging.profile.Hash() != w.profile.hashBeforeMigration {
		w.profile.copyPools(w.staging.profile.World)
	}
	w.file, w.hasLoaded = saved.data, true
	return nil
}
