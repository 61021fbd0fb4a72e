package footprint

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

// Uses counts a game's instances of each optional component, by name.
type Uses map[string]int

// Autosave is the component that NewAutosave makes.
const Autosave = "autosave"

// A constructor is the function or the method that makes an optional component.
type constructor struct {
	name string
	// qualifier is the function's package name, or "" for a method.
	qualifier, function string
}

var optionalSystems = []constructor{
	{"user interface", "ui", "New"},
	{"nav grid", "nav", "NewGrid"},
	{"flow field", "", "NewFlowField"},
	{"path finder", "", "NewPathFinder"},
	{"crowd", "nav", "NewCrowd"},
	{"sprite sorter", "bulk", "NewSorter"},
	{"particles", "particles", "New"},
	{"lights", "light", "New"},
}

// CountUses counts each constructor's call sites in the Go files of a game's directory,
// tests apart. A file that cannot be read or parsed counts as far as it can.
func CountUses(directory fs.FS) Uses {
	uses, constructors := Uses{}, append([]constructor{{Autosave, "", "NewAutosave"}}, optionalSystems...)
	_ = fs.WalkDir(directory, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		switch {
		case err != nil:
			return nil
		case entry.IsDir() && name != "." && (strings.ContainsAny(base[:1], "._") || base == "testdata" || base == "vendor"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, _ := fs.ReadFile(directory, name)
		if file, _ := parser.ParseFile(token.NewFileSet(), name, append([]byte{}, source...), parser.SkipObjectResolution); file != nil {
			countCalls(file, constructors, uses)
		}
		return nil
	})
	return uses
}

func countCalls(file *ast.File, constructors []constructor, uses Uses) {
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		qualifier, _ := selector.X.(*ast.Ident)
		for _, c := range constructors {
			if selector.Sel.Name == c.function && (c.qualifier == "" || qualifier != nil && qualifier.Name == c.qualifier) {
				uses[c.name]++
			}
		}
	}
}
