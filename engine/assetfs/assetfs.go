// Package assetfs reads asset files from an [fs.FS] within fixed size limits.
//
// It is the one place where loaders turn a path written in a file into a name
// ([Join]), and a name into bytes, text or pixels. Every failure is an [*Error]
// that names the file and the cause. Everything here allocates: call it while
// loading, not in a frame.
package assetfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 256 << 20

// ErrTooLarge matches, by [errors.Is], the error for an asset that exceeds a
// size or nesting limit.
var ErrTooLarge = errors.New("too large")

// An Error says which file could not be used, and why.
type Error struct {
	File string
	Line int // from 1, or 0 if the error has no line
	Err  error
}

// Error returns "file:line: cause".
func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [*Error] whose cause is formatted as by [fmt.Errorf].
func Errorf(file string, line int, format string, args ...any) error {
	return &Error{file, line, fmt.Errorf(format, args...)}
}

// Join returns the name of the file that ref means when it is written in the
// file from. A backslash is a separator. If ref is absolute or leads outside
// the file system, the result fails [fs.ValidPath], and reading it says why.
func Join(from, ref string) string {
	ref = convertSeparators(ref)
	if isAbsolute(ref) {
		return "/" + strings.TrimLeft(ref, "/")
	}
	return path.Join(path.Dir(convertSeparators(from)), ref)
}

func convertSeparators(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// isAbsolute reports whether name starts at a root or a Windows drive.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Open opens the named file. If there is none, it opens the one file whose name
// differs only in Unicode normalization or, failing that, also in letter case.
// Assets made on Windows or macOS often rely on those differences being
// ignored, and other file systems, including an embedded one, compare bytes.
func Open(fsys fs.FS, name string) (fs.File, error) {
	clean := path.Clean(convertSeparators(name))
	if !fs.ValidPath(clean) {
		return nil, Errorf(name, 0, "%w: the path leads out of the assets directory; move the file there and refer to it by a relative path", fs.ErrNotExist)
	}
	f, err := fsys.Open(clean)
	if errors.Is(err, fs.ErrNotExist) {
		if other, ok := findEquivalentName(fsys, clean); ok {
			f, err = fsys.Open(other)
		}
	}
	if err != nil {
		return nil, wrapFileError(name, err)
	}
	return f, nil
}

// IsSameName reports whether [Open] takes a and b for spellings of one name.
func IsSameName(a, b string) bool {
	normalize := func(name string) string { return norm.NFC.String(path.Clean(convertSeparators(name))) }
	return strings.EqualFold(normalize(a), normalize(b))
}

// findEquivalentName returns the name in fsys that matches name, one path
// element at a time.
func findEquivalentName(fsys fs.FS, name string) (found string, ok bool) {
	found = "."
	for element := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(fsys, path.Join(found, element)); err != nil {
			if element, ok = findEquivalentEntry(fsys, found, element); !ok {
				return "", false
			}
		}
		found = path.Join(found, element)
	}
	return found, true
}

// findEquivalentEntry reports false if no entry of directory matches name, or
// if several match equally well.
func findEquivalentEntry(fsys fs.FS, directory, name string) (string, bool) {
	entries, _ := fs.ReadDir(fsys, directory) // A directory that cannot be listed has no match.
	name = norm.NFC.String(name)
	var sameCase, anyCase []string
	for _, entry := range entries {
		if normalized := norm.NFC.String(entry.Name()); normalized == name {
			sameCase = append(sameCase, entry.Name())
		} else if strings.EqualFold(normalized, name) {
			anyCase = append(anyCase, entry.Name())
		}
	}
	switch {
	case len(sameCase) == 1:
		return sameCase[0], true
	case len(sameCase) == 0 && len(anyCase) == 1:
		return anyCase[0], true
	}
	return "", false
}

// wrapFileError adds the file's name, and removes a [fs.PathError] that would
// repeat it.
func wrapFileError(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: name, Err: err}
}

// ReadFile returns the named file's bytes. It refuses a file of more than
// [MaxFileBytes], without reading it if the file system knows its size.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	f, err := Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var size int64
	if info, err := f.Stat(); err == nil {
		size = max(info.Size(), 0)
	}
	var buf bytes.Buffer
	if size <= MaxFileBytes {
		buf.Grow(int(size) + bytes.MinRead)
		if size, err = buf.ReadFrom(io.LimitReader(f, MaxFileBytes+1)); err != nil {
			return nil, wrapFileError(name, err)
		}
	}
	if size > MaxFileBytes {
		return nil, Errorf(name, 0, "%w: an asset file may be at most %d MiB; split it", ErrTooLarge, MaxFileBytes>>20)
	}
	return buf.Bytes(), nil
}

// ReadText is like [ReadFile] for a text file. A byte order mark is removed,
// UTF-16 that has one becomes UTF-8, and every line ends in "\n".
func ReadText(fsys fs.FS, name string) ([]byte, error) {
	data, err := ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, wrapFileError(name, err)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data, nil
}

// ReadTextFile is [ReadText] for a file on the disk, outside any assets directory.
// Errors name the whole path.
func ReadTextFile(path string) ([]byte, error) {
	text, err := ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if named, ok := errors.AsType[*Error](err); ok {
		named.File = path
	}
	return text, err
}
