// Package gen turns a checked schema into Go: typed pools, handles, field
// tables and a World.
//
// [Write] puts that code in a game's package and [Check] says whether it is up
// to date. Both work while the package does not compile, and the same inputs
// always give the same bytes. [Init] starts a new game.
package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/schema"
)

// FileName is the file that holds the generated code.
const FileName = "akgl_gen.go"

// Write replaces [FileName] in dir with the code for s, in one step. It does not
// touch the file if it is up to date, and refuses one that akglgen did not
// write. If s is over its budget, or the package in dir declares a name that
// the code needs, it writes nothing and the error holds [schema.Diagnostics].
//
// It also fails if the package uses an asset that has no file, but only after
// writing, so that a renamed file's new constant is there to switch to.
func Write(s *schema.Schema, dir string) error {
	return compareOutput(s, dir, func(path string, _, expected []byte) error { return atomicfile.WriteBytes(path, expected) })
}

// Check returns nil if [Write] would succeed with nothing to do.
func Check(s *schema.Schema, dir string) error {
	return compareOutput(s, dir, func(path string, existing, _ []byte) error {
		if len(existing) == 0 {
			return fmt.Errorf("%s is missing; run go generate", path)
		}
		return fmt.Errorf("%s is stale; run go generate", path)
	})
}

// compareOutput calls onMismatch if the file in dir is not the code for s.
func compareOutput(s *schema.Schema, dir string, onMismatch func(path string, existing, expected []byte) error) error {
	path := filepath.Join(dir, FileName)
	existing, err := readOutput(path)
	if err != nil {
		return err
	}
	pkg, err := readPackage(dir)
	if err != nil {
		return err
	}
	expected, err := emit(s, pkg)
	if err = errors.Join(s.CheckBudget(), err); err == nil && !bytes.Equal(existing, expected) {
		err = onMismatch(path, existing, expected)
	}
	return errors.Join(err, pkg.checkAssetsExist(s))
}

// readOutput returns what akglgen last wrote to path, or nothing.
func readOutput(path string) ([]byte, error) {
	existing, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// An editor or git may have changed these, and Go ignores both.
	existing = bytes.ReplaceAll(bytes.TrimPrefix(existing, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	if len(existing) > 0 && !bytes.HasPrefix(existing, []byte(header+"\n")) {
		return nil, fmt.Errorf("%s does not start with akglgen's header, so it will not be overwritten; rename it if it is yours, or else delete it", path)
	}
	return existing, nil
}
