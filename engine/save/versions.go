package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/akgl-go/akgl/engine/save/internal/chunk"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

// previousSuffix follows the file name of a slot or the profile in the name of
// its previous version.
const previousSuffix = ".previous"

func isCorrupt(err error) bool { return errors.Is(err, ErrCorrupt) || errors.Is(err, ErrTruncated) }

// writeVersioned saves w to path without validation, and then keeps what path
// held as the previous version. A corrupt file never replaces that version.
func (w *World) writeVersioned(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var old bytes.Buffer
	oldErr := readFile(path, func(in io.Reader) error { return checkChecksums(io.TeeReader(in, &old)) })
	if err := atomicfile.Write(path, w.SaveUnvalidated); err != nil {
		return err
	}
	// The save is on the disk, so a failure from here on loses no progress.
	if oldErr == nil {
		_ = atomicfile.WriteBytes(path+previousSuffix, old.Bytes())
	} else if errors.Is(oldErr, fs.ErrNotExist) {
		_ = atomicfile.Remove(path + previousSuffix) // It belongs to a file that was deleted.
	}
	return nil
}

// checkChecksums reads one save from in, and nothing after it.
func checkChecksums(in io.Reader) error {
	_, headerSize, err := readHeader(in)
	if err != nil {
		return err
	}
	if _, bodySize, err := chunk.Read(nil, in); err != nil {
		return readError(err, headerSize+bodySize)
	}
	return nil
}

// loadVersioned loads path, or its previous version if path is corrupt. In that
// case it logs a warning, and returns path's own error as recoveryCause.
func (w *World) loadVersioned(key, path string) (recoveryCause, err error) {
	err = w.loadPath(key, path)
	if !isCorrupt(err) || w.loadPath(key+previousSuffix, path+previousSuffix) != nil {
		return nil, err
	}
	w.warn(fmt.Appendf(nil, "%v; loaded its previous version instead", err))
	return err, nil
}
