package gen

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/schema"
	"golang.org/x/mod/module"
)

//go:embed all:template
var template embed.FS

// InitOptions adjusts [Init]. The zero value suits most games.
type InitOptions struct {
	// Module is the game's module path. It defaults to example.com/ and the
	// directory's name.
	Module string
	// Clone is a directory that holds the akgl to use. It defaults to the akgl
	// that this program was built from, whether a clone or a module version.
	Clone string
}

// Init makes dir a new game, named after it, and runs go mod tidy in it.
// It refuses a directory that holds anything but .git, and if it fails it removes
// what it wrote.
func Init(dir string, o InitOptions) (err error) {
	if dir == "" {
		return errors.New("the directory's name is empty; name a new directory")
	}
	// Joining cleans a path, and the directory found empty must be the one written to.
	dir = filepath.Clean(dir)
	entries, err := os.ReadDir(dir)
	existed := err == nil
	if !existed && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot start a game in %s: %w", dir, errors.Unwrap(err))
	}
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" }); i >= 0 {
		return fmt.Errorf("%s is not empty: it holds %s; name a new directory", dir, entries[i].Name())
	}
	files, err := buildGameFiles(dir, o)
	if err != nil {
		return err
	}

	defer func() {
		if err == nil {
			return
		}
		for name := range files {
			top, _, _ := strings.Cut(name, "/")
			os.RemoveAll(filepath.Join(dir, top))
		}
		os.Remove(filepath.Join(dir, "go.sum"))
		os.Remove(filepath.Join(dir, FileName))
		if !existed {
			os.Remove(dir)
		}
	}()
	for name, data := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	s, err := schema.Load(filepath.Join(dir, schema.FileName))
	if err != nil {
		return err
	}
	if err := Write(s, dir); err != nil {
		return err
	}
	return tidyModule(dir)
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// buildGameFiles returns the files of a new game in dir, by their slashed names.
func buildGameFiles(dir string, o InitOptions) (map[string][]byte, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(abs)
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if module.CheckPath("example.com/"+slug) != nil || slug == "vendor" {
		slug = "game"
	}
	path := cmp.Or(o.Module, "example.com/"+slug)
	if err := module.CheckImportPath(path); err != nil {
		return nil, fmt.Errorf("%w; give -module a path such as example.com/%s", err, slug)
	}
	from, err := findOrigin(o.Clone)
	if err != nil {
		return nil, err
	}

	files := map[string][]byte{schema.JSONSchemaFileName: []byte(schema.JSONSchema)}
	if files["go.mod"], err = from.formatGoMod(path); err != nil {
		return nil, err
	}
	err = fs.WalkDir(template, "template", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != FileName {
			files[strings.TrimPrefix(file, "template/")], err = template.ReadFile(file)
		}
		return err
	})
	text := setKey(string(files[schema.FileName]), "name", strconv.Quote(formatGameName(name)))
	text = setKey(text, "uri", "com.example."+slug)
	files[schema.FileName] = []byte("# yaml-language-server: $schema=" + schema.JSONSchemaFileName + "\n" + text)
	return files, err
}

// formatGameName makes a directory's name one line of text.
func formatGameName(directory string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(directory, "_"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return cmp.Or(strings.Join(words, " "), "Game")
}

// setKey replaces the value on the first line of text that holds key.
func setKey(text, key, value string) string {
	at := regexp.MustCompile(`(?m)^ +` + key + `: ([^#\r\n]*[^#\s])`).FindStringSubmatchIndex(text)
	return text[:at[2]] + value + text[at[3]:]
}
