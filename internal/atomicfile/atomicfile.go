// Package atomicfile replaces a file in one step, so that a crash or a full
// disk leaves either all of the old contents or all of the new.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// staleAge is the age at which a temporary file is taken to be left from a
// crash, rather than in use by another writer.
const staleAge = time.Hour

// Write makes the file at path hold what write produces. It fills a temporary
// file in the same directory, flushes it to the disk and renames it over path.
// An existing file keeps its permissions, a read-only one is refused, and a
// symbolic link is followed. On failure the file is as it was, and the error
// names path.
func Write(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// WriteBytes is [Write] for contents that are already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	if err == nil && old.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%w: the file is read-only", fs.ErrPermission) // A rename would not ask.
	}
	directory, prefix := filepath.Dir(path), "."+filepath.Base(path)+".tmp"
	removeStaleFiles(directory, prefix)
	temporary := filepath.Join(directory, fmt.Sprintf("%s%08x", prefix, rand.Uint32()))
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return stripPath(err)
	}
	defer os.Remove(temporary) // Gone already, unless something failed.
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err := write(f); err != nil {
		return stripPath(err)
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := Rename(temporary, path); err != nil {
		return err
	}
	// Not every system can flush a directory, and the file is whole either way.
	if d, err := os.Open(directory); err == nil {
		_ = d.Sync()
		d.Close()
	}
	return nil
}

// stripPath drops the temporary file's name, which means nothing to a user.
func stripPath(err error) error {
	if e, ok := err.(*fs.PathError); ok {
		return e.Err
	}
	return err
}

// removeStaleFiles removes the temporary files that killed writers left.
func removeStaleFiles(directory, prefix string) {
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		if suffix, ok := strings.CutPrefix(entry.Name(), prefix); !ok || len(suffix) != 8 {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleAge {
			os.Remove(filepath.Join(directory, entry.Name()))
		}
	}
}
