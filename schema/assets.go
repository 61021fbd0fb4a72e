package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"
)

// Assets is the directory that a game embeds.
type Assets struct {
	Directory string // relative to the schema, with slashes; empty if there is none
	Files     []Decl // each named by its path inside Directory, in lexical order
	FS        fs.FS  // Directory, holding only what Go embeds
}

// embeddedFS hides the files that go:embed excludes from a directory.
type embeddedFS struct{ fs.FS }

func (e embeddedFS) Open(name string) (fs.File, error) {
	if name != "." && slices.ContainsFunc(strings.Split(name, "/"), isExcludedFromEmbed) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("a name that starts with _ or a dot is not embedded; rename it")}
	}
	return e.FS.Open(name)
}

func isExcludedFromEmbed(name string) bool { return name != ".." && strings.IndexAny(name, "._") == 0 }

// isMetadataFile reports whether an editor or a file manager made the file. It is on
// one machine only, so a constant for it would make the output stale on the rest.
func isMetadataFile(name string) bool {
	return strings.HasSuffix(name, "~") || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

func (p *parser) readAssets(d *document, n *yaml.Node, dir fs.FS) {
	if n == nil {
		return
	}
	p.requireEngine(d, n, "assets")
	text, ok := d.readText(n, "assets, the name of a directory,")
	if !ok {
		return
	}
	directory := path.Clean(strings.ReplaceAll(text, `\`, "/"))
	if err := checkAssetsDirectory(dir, directory); err != nil {
		d.reportError(n, "the assets directory %s %v%s", quote(text), err, p.suggestPath(dir, directory, true))
		return
	}
	assets := &p.schema.Assets
	inside, _ := fs.Sub(dir, directory) // The name is valid.
	assets.Directory, assets.FS = directory, embeddedFS{inside}
	byFoldedName := map[string]string{}
	err := fs.WalkDir(dir, directory, func(name string, file fs.DirEntry, err error) error {
		if err != nil || name == directory {
			return err
		}
		if hidden := isExcludedFromEmbed(file.Name()); hidden && file.IsDir() {
			return fs.SkipDir
		} else if hidden {
			return nil
		}
		duplicate := byFoldedName[strings.ToLower(name)]
		byFoldedName[strings.ToLower(name)] = name
		switch err := checkEmbeddable(file.Name(), file.Type()); {
		case err != nil:
			d.reportError(n, "the asset %s %v", quote(name), err)
		case duplicate != "":
			d.reportError(n, "the assets %s and %s differ only in letter case, which Go cannot embed; rename one", quote(duplicate), quote(name))
		case file.IsDir() || isMetadataFile(file.Name()):
		case len(assets.Files) == maxAssets:
			return fmt.Errorf("it has more than the limit of %d files", maxAssets)
		default:
			name = name[len(directory)+1:]
			asset := Decl{Name: name, Go: "Asset" + toCamelCase(name), Pos: d.pos(n)}
			p.global.claim(asset, "", "asset "+quote(name))
			assets.Files = append(assets.Files, asset)
		}
		return nil
	})
	if err != nil {
		d.reportError(n, "cannot list the assets directory: %v", err)
	}
}

var errNoDirectory = errors.New("does not exist")

// checkAssetsDirectory returns the end of a sentence on why directory cannot be embedded.
func checkAssetsDirectory(dir fs.FS, directory string) error {
	if directory == "." || !fs.ValidPath(directory) {
		return errors.New("must be inside the schema's own directory, or Go cannot embed it")
	}
	if strings.ContainsAny(directory, "[]") {
		return errors.New("has a bracket in its name, which Go reads as a pattern; rename it")
	}
	if dir == nil {
		return errNoDirectory
	}
	for name := directory; name != "."; name = path.Dir(name) {
		info, err := fs.Lstat(dir, name)
		if errors.Is(err, fs.ErrNotExist) {
			return errNoDirectory
		}
		if err != nil {
			return fmt.Errorf("cannot be read: %w", err)
		}
		if err := checkEmbeddable(path.Base(name), info.Mode().Type()); err != nil {
			return err
		}
		if !info.IsDir() {
			return errors.New("is a file, not a directory")
		}
		if _, err := fs.Lstat(dir, name+"/go.mod"); err == nil {
			return errors.New("is in another module, which Go cannot embed from")
		}
	}
	return nil
}

// suggestPath suggests a sibling of a file or directory that does not exist.
func (p *parser) suggestPath(dir fs.FS, name string, isDirectory bool) string {
	if dir == nil {
		return ""
	}
	siblings, _ := fs.ReadDir(dir, path.Dir(name)) // With none, there is no suggestion.
	var names []string
	for _, sibling := range siblings {
		if sibling.IsDir() == isDirectory {
			names = append(names, path.Join(path.Dir(name), sibling.Name()))
		}
	}
	if closest := p.spellChecker.Closest(name, names); closest != "" && closest != name {
		return "; did you mean " + quote(closest) + "?"
	}
	return ""
}

func checkEmbeddable(name string, mode fs.FileMode) error {
	var invalid *module.InvalidPathError
	switch {
	case mode&^fs.ModeDir != 0:
		return errors.New("is a link or a special file, which Go cannot embed; put a copy there instead")
	case name == "go.mod" || name == ".git" || name == ".hg" || name == ".svn" || name == ".bzr":
		return errors.New("has a name that Go does not embed; move it")
	case module.CheckFilePath(name) != nil && module.CheckFilePath(norm.NFC.String(name)) == nil:
		return fmt.Errorf("has a name in decomposed Unicode form (NFD), as macOS can store it, which Go cannot embed; "+
			"rename it to the composed form %q, which references in either form will find", norm.NFC.String(name))
	case errors.As(module.CheckFilePath(name), &invalid):
		return fmt.Errorf("has a name that Go cannot embed (%v); rename it", invalid.Err)
	}
	return nil
}
