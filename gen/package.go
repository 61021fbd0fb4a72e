package gen

import (
	"cmp"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/schema"
)

// A goPackage is the game's own Go files, which the output must be compatible with.
type goPackage struct {
	name     string
	fset     *token.FileSet
	files    []*ast.File
	declared map[string]schema.Pos // package-level names, and methods as "Type.Method"
}

// readPackage reads as much of the Go files in dir as parses.
func readPackage(dir string) (*goPackage, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	fset, byName, name := token.NewFileSet(), map[string][]*ast.File{}, ""
	for _, entry := range entries {
		base := entry.Name()
		if entry.IsDir() || base == FileName || filepath.Ext(base) != ".go" || !isBuilt(dir, base) {
			continue
		}
		// A file with syntax errors still gives its package and most of its names.
		file, _ := parser.ParseFile(fset, filepath.Join(dir, base), nil, parser.SkipObjectResolution|parser.AllErrors)
		if file == nil || file.Name.Name == "" || file.Name.Name == "_" {
			continue
		}
		of := file.Name.Name
		byName[of] = append(byName[of], file)
		if strings.HasSuffix(base, "_test.go") {
			of = strings.TrimSuffix(of, "_test")
		}
		if name == "" || len(byName[of]) > len(byName[name]) {
			name = of
		}
	}
	name = cmp.Or(name, derivePackageName(dir))
	pkg := &goPackage{name: name, fset: fset, files: byName[name], declared: map[string]schema.Pos{}}
	for _, file := range pkg.files {
		pkg.addNames(file)
	}
	return pkg, nil
}

// isBuilt reports whether some desktop system builds the file. The answer does
// not depend on this machine, so neither does the output.
func isBuilt(dir, file string) bool {
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, cgo := range []bool{true, false} {
			context := build.Context{GOOS: system, GOARCH: "amd64", Compiler: "gc", CgoEnabled: cgo, ReleaseTags: build.Default.ReleaseTags}
			if match, err := context.MatchFile(dir, file); match || err != nil {
				return true
			}
		}
	}
	return false
}

// derivePackageName names the package of a directory that has no Go files of its own.
func derivePackageName(dir string) string {
	if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, FileName), nil, parser.PackageClauseOnly); err == nil {
		return file.Name.Name
	}
	abs, _ := filepath.Abs(dir) // An empty name takes the fallback.
	if name := strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "", ".", "").Replace(filepath.Base(abs))); token.IsIdentifier(name) {
		return name
	}
	return "game"
}

func (pkg *goPackage) pos(id *ast.Ident) schema.Pos {
	at := pkg.fset.Position(id.Pos())
	return schema.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
}

func (pkg *goPackage) addNames(file *ast.File) {
	add := func(prefix string, id *ast.Ident) { pkg.declared[prefix+id.Name] = pkg.pos(id) }
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				add("", decl.Name)
			} else if len(decl.Recv.List) == 1 {
				add(strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*")+".", decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add("", spec.Name)
				case *ast.ValueSpec:
					for _, id := range spec.Names {
						add("", id)
					}
				}
			}
		}
	}
}

// predeclared are the built-in names that emitted code relies on.
var predeclared = strings.Fields(`bool byte error false float32 float64 int int8 int16 int32 int64
	iota len new nil string true uint uint8 uint16 uint32 uint64`)

// checkNameConflicts reports each name of the game's own that conflicts with the
// output. The output is src, and members are its fields and methods.
func (pkg *goPackage) checkNameConflicts(s *schema.Schema, members []string, src []byte) error {
	var diagnostics schema.Diagnostics
	for _, member := range members {
		if pos, taken := pkg.declared[member]; taken {
			diagnostics.Add(pos, "%s is also declared by akglgen, as a field or a method; rename one", member)
		}
	}
	for name, pos := range pkg.declared {
		switch ident, taken := s.Idents[name]; {
		case taken && ident.Pos == schema.Pos{}:
			diagnostics.Add(pos, "%s is %s; rename this one", name, ident.Subject)
		case taken:
			diagnostics.Add(pos, "%s is also %s, at %v; rename one", name, ident.Subject, ident.Pos)
		case slices.Contains(predeclared, name):
			diagnostics.Add(pos, "%s hides Go's own %[1]s, which the generated code needs; rename it", name)
		case strings.HasPrefix(name, privatePrefix) && regexp.MustCompile(`\s`+name+`[ (]`).Match(src):
			diagnostics.Add(pos, "%s is declared by akglgen; rename this one", name)
		}
	}
	return diagnostics.Err()
}
