package property

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckCreatableDirectory returns an error unless path is empty, or is a
// directory that exists or can be created. It does not create it.
func CheckCreatableDirectory(path string) error {
	if path == "" {
		return nil
	}
	for ancestor := path; ; ancestor = filepath.Dir(ancestor) {
		info, err := os.Stat(ancestor)
		switch {
		case errors.Is(err, fs.ErrNotExist) && ancestor != filepath.Dir(ancestor):
		case err != nil:
			return err
		case !info.IsDir():
			return fmt.Errorf("%s is a file; expected a directory", ancestor)
		case ancestor == path:
			return nil // The saves in a read-only directory can still be loaded.
		default:
			return probeDirectory(ancestor)
		}
	}
}

// CheckWritableFile returns an error unless path is empty, or a file can be
// created there.
func CheckWritableFile(path string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory; expected a file", path)
	}
	return probeDirectory(filepath.Dir(path))
}

// probeDirectory creates and removes a file in directory.
func probeDirectory(directory string) error {
	probe, err := os.CreateTemp(directory, ".akgl-probe-")
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w", directory, pathError.Err)
	} else if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
