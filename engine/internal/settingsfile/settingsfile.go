// Package settingsfile reads and rewrites a player's settings file, whose lines
// are shared between the properties and the bindings.
package settingsfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

const (
	// maxBytes is the size of the largest file that is read.
	maxBytes = 1 << 20
	// MaxErrors limits the number of invalid lines that are reported.
	MaxErrors = 20
	// BindingPrefix is the prefix of the keys that hold input bindings.
	BindingPrefix = "input."
)

// Read returns the file's text with Unix line ends, or "" if there is no file.
func Read(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case info.Size() > maxBytes:
		return "", assetfs.Errorf(path, 0, "%w: a settings file can have at most %d bytes", assetfs.ErrTooLarge, maxBytes)
	}
	// This waits out another program's lock, and prevents a new one during the read.
	if file, err := atomicfile.Open(path); err == nil {
		defer file.Close()
	}
	text, err := assetfs.ReadTextFile(path)
	return string(text), err
}

// CheckEncoding returns an error if line is not UTF-8 text. A NUL byte indicates
// UTF-16 without a byte order mark.
func CheckEncoding(line string) error {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return fmt.Errorf("%.60q is not UTF-8; save the file as UTF-8", line)
	}
	return nil
}

// Replace rewrites the file atomically, without the lines for which isObsolete is
// true and with appended at its end. It creates the file and its directory if needed.
func Replace(path string, isObsolete func(line string) bool, appended string) error {
	text, err := Read(path)
	if err != nil {
		return err
	}
	var retained strings.Builder
	for line := range strings.Lines(text) {
		if !isObsolete(line) {
			retained.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, []byte(retained.String()+appended))
}
