package lock

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/aseprite"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/schema"
)

// A sourceScan finds the names that a game's code gives to its sprites,
// characters, shapes and levels without maps. It reads syntax only, because the
// package does not type-check while its generated file is stale.
type sourceScan struct {
	schema        *schema.Schema
	names         nameSet
	definitions   map[string][]ast.Expr  // the values given to each identifier; nil for one that is unknown
	literalCounts map[string]int         // of the strings in the code that a computed name may come from
	computed      map[save.NameKind]bool // some call's name is not a constant
	ancestors     []ast.Node             // of the call being read
	err           error
}

// scanSource adds to names from the Go files in and below the schema's directory.
func scanSource(s *schema.Schema, names nameSet) *sourceScan {
	scan := &sourceScan{schema: s, names: names, definitions: map[string][]ast.Expr{}, literalCounts: map[string]int{}, computed: map[save.NameKind]bool{}}
	var files []*ast.File
	files, scan.err = parseGameFiles(filepath.Dir(s.File))
	for _, file := range files {
		for node := range ast.Preorder(file) {
			scan.addDefinitions(node)
		}
	}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, ancestors []ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				scan.ancestors = ancestors
				scan.addCall(call)
			}
			return true
		})
	}
	return scan
}

// parseGameFiles leaves out tests, generated files, and the directories that Go
// ignores or that hold another module or game.
func parseGameFiles(root string) (files []*ast.File, err error) {
	positions := token.NewFileSet()
	walkErr := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, walkErr error) error {
		base, fullPath := path.Base(name), filepath.Join(root, name)
		hasFile := func(file string) bool { _, err := os.Stat(filepath.Join(fullPath, file)); return err == nil }
		switch isIgnored := base[0] == '.' || base[0] == '_'; {
		case walkErr != nil || name == ".":
		case entry.IsDir() && (isIgnored || base == "testdata" || base == "vendor" || hasFile("go.mod") || hasFile(schema.FileName)):
			return fs.SkipDir
		case !entry.IsDir() && !isIgnored && path.Ext(base) == ".go" && !strings.HasSuffix(base, "_test.go") && base != "akgl_gen.go":
			file, parseErr := parser.ParseFile(positions, fullPath, nil, parser.SkipObjectResolution)
			if err = errors.Join(err, parseErr); parseErr == nil {
				files = append(files, file)
			}
		}
		return nil
	})
	return files, errors.Join(err, walkErr)
}

func getSelectedName(function ast.Expr) string {
	if selector, ok := function.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}

// addCall recognizes the engine's methods by their names and argument counts.
func (s *sourceScan) addCall(call *ast.CallExpr) {
	switch method, count := getSelectedName(call.Fun), len(call.Args); {
	case method == "Sprite" && count == 2 && !s.isDrawCall(call):
		s.addArgument(save.Sprites, call.Args[0])
	case method == "Character" && count == 2:
		s.addArgument(save.Characters, call.Args[0])
	case method == "Sheet" && count == 3:
		s.addArgument(save.SpriteSheets, call.Args[0])
	case method == "ChangeLevel" && count == 1:
		s.addArgument(save.Levels, call.Args[0])
	case slices.Contains([]string{"Define", "Define3D", "DefineCompound", "DefineConcave"}, method) && count >= 2:
		s.addArgument(save.Shapes, call.Args[0])
	case method == "Aseprite" && count == 2:
		s.addArgument(save.SpriteSheets, call.Args[0])
		s.addAsepriteTags(call.Args[0], call.Args[1])
	}
}

// isDrawCall reports whether call's receiver is a parameter of type *draw.List, whose
// Sprite method takes two arguments too.
func (s *sourceScan) isDrawCall(call *ast.CallExpr) bool {
	receiver := call.Fun.(*ast.SelectorExpr).X
	for _, ancestor := range slices.Backward(s.ancestors) {
		var parameters []*ast.Field
		switch function := ancestor.(type) {
		case *ast.FuncDecl:
			parameters = function.Type.Params.List
		case *ast.FuncLit:
			parameters = function.Type.Params.List
		}
		for _, parameter := range parameters {
			if slices.ContainsFunc(parameter.Names, func(name *ast.Ident) bool { return isIdentifier(receiver, name.Name) }) {
				pointer, ok := parameter.Type.(*ast.StarExpr)
				return ok && getSelectedName(pointer.X) == "List"
			}
		}
	}
	return false
}

func (s *sourceScan) addArgument(kind save.NameKind, argument ast.Expr) {
	names := s.evaluate(argument, 0)
	s.computed[kind] = s.computed[kind] || names == nil
	for _, name := range names {
		isMap := kind == save.Levels && path.Ext(name) != "" // The assets say which maps exist.
		if !isMap && (kind != save.SpriteSheets || savesSheetReferences(s.schema)) {
			s.names[savedName{kind, "", name}] = true
		}
	}
}

func savesSheetReferences(s *schema.Schema) bool {
	records := slices.Clone(s.Structs)
	for _, t := range s.Types {
		records = append(records, &t.Record)
	}
	return slices.ContainsFunc(records, func(r *schema.Record) bool {
		return slices.ContainsFunc(r.Fields, func(f *schema.Field) bool {
			return f.Kind == pool.KindRef && !f.Unsaved && f.Target.Name == "SpriteSheet"
		})
	})
}

// addAsepriteTags adds the sprites that Loader.Aseprite makes of an export.
func (s *sourceScan) addAsepriteTags(nameArgument, fileArgument ast.Expr) {
	names, files := s.evaluate(nameArgument, 0), s.evaluate(fileArgument, 0)
	isKnown := len(names) > 0 && len(names) == len(files) && s.schema.Assets.FS != nil // A loop pairs them by index.
	for i := 0; isKnown && i < len(names); i++ {
		export, err := aseprite.Load(s.schema.Assets.FS, files[i]) // The game reports a bad export when it starts.
		if isKnown = err == nil; isKnown {
			s.addTagSprites(names[i], export)
		}
	}
	if !isKnown {
		s.computed[save.SpriteSheets], s.computed[save.Sprites] = true, true
	}
}

func (s *sourceScan) addTagSprites(name string, export *aseprite.Sheet) {
	if len(export.Tags) == 0 {
		s.names[savedName{save.Sprites, "", name}] = true
	}
	counts := map[string]int{}
	for _, tag := range export.Tags {
		sprite := name + "/" + tag.Name
		if counts[tag.Name]++; counts[tag.Name] > 1 {
			sprite += "#" + strconv.Itoa(counts[tag.Name])
		}
		s.names[savedName{save.Sprites, "", sprite}] = true
	}
}

// mayDeclare reports whether a call that the scan could not evaluate may declare
// name, judging by whether the code still has it as a string.
func (s *sourceScan) mayDeclare(kind save.NameKind, name string) bool {
	sheet, _, _ := strings.Cut(name, "/")
	return s.err != nil || s.computed[kind] && s.literalCounts[name] > 0 ||
		kind == save.Sprites && s.computed[save.SpriteSheets] && s.computed[kind] && s.literalCounts[sheet] > 0
}
