package save

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Folder returns the game's data directory, named after its URI:
// under $XDG_DATA_HOME or ~/.local/share on Linux, ~/Library/
// Application Support on macOS and %AppData% on Windows. It does not create it,
// and fails only if the user has no home.
func (g Game) Folder() (string, error) {
	base, err := getDataDirectory()
	if err != nil {
		return "", fmt.Errorf("finding the directory for %s's files: %w", g.Name, err)
	}
	var name strings.Builder
	for i, b := range []byte(g.URI) {
		if inner := i > 0 && i < len(g.URI)-1; b < 0x80 && isPortableRune(rune(b)) || b == '.' && inner {
			name.WriteByte(b)
		} else {
			fmt.Fprintf(&name, "%%%02X", b)
		}
	}
	return filepath.Join(base, name.String()), nil
}

func getDataDirectory() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// isPortableRune reports whether r is safe in a file's name on every system.
func isPortableRune(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '-' || r == '_'
}

// SetDirectory keeps slots and the profile in directory, or in the game's
// [Game.Folder] if it is "".
func (w *World) SetDirectory(directory string) { w.directory = directory }

// GetDirectory returns the directory of the slots.
func (w *World) GetDirectory() (string, error) {
	if directory := redirectDirectory(w.directory); directory != "" {
		return directory, nil
	}
	return w.game.Folder()
}

const (
	slotExtension = ".save"
	maxSlotName   = 64
)

func checkSlotName(name string) error {
	invalid := strings.ContainsFunc(name, func(r rune) bool { return !isPortableRune(r) && r != ' ' })
	if invalid || name == "" || len(name) > maxSlotName {
		return fmt.Errorf("%q cannot name a save slot; expected 1 to %d bytes of letters, digits, spaces, - and _", name, maxSlotName)
	}
	return nil
}

// A slotFile is a slot's name, and the name of its file without the extension.
type slotFile struct{ name, stem string }

// listSlotFiles returns no files for a directory that does not exist.
func listSlotFiles(directory string) ([]slotFile, error) {
	entries, err := os.ReadDir(directory)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []slotFile
	for _, entry := range entries {
		stem, isSave := strings.CutSuffix(entry.Name(), slotExtension)
		if name := unescapeSlotName(stem); isSave && !entry.IsDir() && checkSlotName(name) == nil {
			files = append(files, slotFile{name, stem})
		}
	}
	return files, nil
}

// CopySlots copies the latest version of each slot in sourceDirectory, which need
// not exist, to targetDirectory.
func CopySlots(targetDirectory, sourceDirectory string) error {
	files, err := listSlotFiles(sourceDirectory)
	for _, file := range files {
		data, copyErr := os.ReadFile(filepath.Join(sourceDirectory, file.stem+slotExtension))
		if copyErr == nil {
			copyErr = os.WriteFile(filepath.Join(targetDirectory, file.stem+slotExtension), data, 0o600)
		}
		err = errors.Join(err, copyErr)
	}
	return err
}

// findSlotPath returns the file that holds the named slot, or that would.
//
// The file is NAME.save, unless that is a Windows device or some file system
// would confuse it with another slot's file, as "bob" with "Bob". The name is
// then escaped. The rule is the same on every system, so that a directory of
// saves can be copied between them.
func (w *World) findSlotPath(name string) (string, error) {
	if err := checkSlotName(name); err != nil {
		return "", err
	}
	directory, err := w.GetDirectory()
	if err != nil {
		return "", err
	}
	// The operation on the file reports a directory that cannot be read.
	files, _ := listSlotFiles(directory)
	return filepath.Join(directory, chooseSlotStem(name, files)+slotExtension), nil
}

func chooseSlotStem(name string, files []slotFile) string {
	equivalent, needsEscape := "", isDeviceName(name)
	for _, file := range files {
		switch {
		case file.name == name:
			return file.stem
		case norm.NFC.String(file.name) == norm.NFC.String(name): // Some file systems decompose names.
			equivalent = file.stem
		case foldCase(file.stem) == foldCase(name):
			needsEscape = true
		}
	}
	switch {
	case equivalent != "":
		return equivalent
	case needsEscape:
		return escapeSlotName(name)
	}
	return name
}

// foldCase maps together all the names that NTFS or APFS may take for one.
func foldCase(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.ToUpper(norm.NFKC.String(name))), "ß", "ss")
}

func isDeviceName(name string) bool {
	switch name = strings.ToUpper(strings.TrimRight(name, " ")); {
	case name == "CON" || name == "PRN" || name == "AUX" || name == "NUL":
		return true
	case len(name) == 4 && name[3] >= '0' && name[3] <= '9':
		return name[:3] == "COM" || name[:3] == "LPT"
	}
	return false
}

// escapeSlotName percent-encodes the first byte, and every other that has a
// letter case to lose. Two results never differ only in case.
func escapeSlotName(name string) string {
	var stem strings.Builder
	for i, b := range []byte(name) {
		if i == 0 || b >= 'A' && b <= 'Z' || b >= 0x80 {
			fmt.Fprintf(&stem, "%%%02X", b)
		} else {
			stem.WriteByte(b)
		}
	}
	return stem.String()
}

// unescapeSlotName returns stem itself unless escapeSlotName could have made it.
func unescapeSlotName(stem string) string {
	var name []byte
	for i := 0; i < len(stem); i++ {
		b := stem[i]
		if b == '%' && i+2 < len(stem) {
			value, _ := strconv.ParseUint(stem[i+1:i+3], 16, 8) // The comparison below catches an error.
			b, i = byte(value), i+2
		}
		name = append(name, b)
	}
	if escapeSlotName(string(name)) != stem {
		return stem
	}
	return string(name)
}
