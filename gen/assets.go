package gen

import (
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/schema"
)

// assetConstant matches the names that assets are given.
var assetConstant = regexp.MustCompile(`^Asset[^\p{Ll}_]`)

// checkAssetsExist reports each use in pkg of an asset's constant that has no file.
func (pkg *goPackage) checkAssetsExist(s *schema.Schema) error {
	if s.Assets.Directory == "" {
		return nil
	}
	var choices []string
	for _, file := range s.Assets.Files {
		choices = append(choices, file.Go)
	}
	var diagnostics schema.Diagnostics
	var spellChecker suggest.SpellChecker
	for _, file := range pkg.files {
		uses := findUnboundAssetNames(file)
		for _, name := range slices.Sorted(maps.Keys(uses)) {
			_, generated := s.Idents[name]
			if _, own := pkg.declared[name]; generated || own {
				continue
			}
			suggestion := "add the file, or stop using it"
			if closest := spellChecker.Closest(name, choices); closest != "" {
				suggestion = "did you mean " + strconv.Quote(closest) + "?"
			}
			diagnostics.Add(pkg.pos(uses[name]), "%s names no file in the directory %s; %s", name, s.Assets.Directory, suggestion)
		}
	}
	return diagnostics.Err()
}

// findUnboundAssetNames returns the first use in file of each name that looks like an
// asset's. It omits names that the file declares, and all if it has a dot import.
func findUnboundAssetNames(file *ast.File) map[string]*ast.Ident {
	if slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return i.Name != nil && i.Name.Name == "." }) {
		return nil
	}
	uses, bound := map[string]*ast.Ident{}, map[string]bool{}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || !assetConstant.MatchString(id.Name) {
			return true
		}
		switch parent := stack[len(stack)-1]; {
		case declaresIdent(parent, id):
			bound[id.Name] = true
		case uses[id.Name] == nil && !isMemberName(parent, id):
			uses[id.Name] = id
		}
		return true
	})
	maps.DeleteFunc(uses, func(name string, _ *ast.Ident) bool { return bound[name] })
	return uses
}

// declaresIdent reports whether parent declares its child id.
func declaresIdent(parent ast.Node, id *ast.Ident) bool {
	switch parent := parent.(type) {
	case *ast.ValueSpec:
		return slices.Contains(parent.Names, id)
	case *ast.Field:
		return slices.Contains(parent.Names, id)
	case *ast.AssignStmt:
		return parent.Tok == token.DEFINE && slices.Contains(parent.Lhs, ast.Expr(id))
	case *ast.RangeStmt:
		return parent.X != id
	case *ast.File, *ast.ImportSpec, *ast.TypeSpec, *ast.FuncDecl, *ast.LabeledStmt:
		return true
	}
	return false
}

// isMemberName reports whether id, a child of parent, may be a field or a method.
func isMemberName(parent ast.Node, id *ast.Ident) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		return parent.Sel == id
	case *ast.KeyValueExpr:
		return parent.Key == id
	}
	return false
}
