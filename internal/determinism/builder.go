package determinism

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

const (
	modulePrefix      = "github.com/akgl-go/akgl/"
	enginePath        = modulePrefix + "engine"
	generatedFileName = "akgl_gen.go"
)

// rootsByField gives the root that each callback of engine.Config belongs to.
var rootsByField = map[string]key{
	"Update": tickRoot, "AfterTick": tickRoot, "OnContact": tickRoot, "OnSpriteEnd": tickRoot, "OnCloseRequest": tickRoot,
	"StartLevel": tickRoot, "Start": setupRoot,
	"Draw": viewRoot, "OnSlow": viewRoot, "OnLimit": viewRoot,
	// These must not change the world, or run only at start-up.
	"Load": noRoot, "LoadLevel": noRoot, "EnterLevel": noRoot, "OnLoading": noRoot, "Display": noRoot, "Renderer": noRoot, "OwnProperties": noRoot,
}

// isEnginePackage reports whether path is part of akgl, and not one of the
// games in its repository.
func isEnginePackage(path string) bool {
	rest, ok := strings.CutPrefix(path, modulePrefix)
	return ok && !strings.HasPrefix(rest, "examples/") && rest != "gen/template" && !strings.Contains(rest, "testdata/")
}

// A builder builds the graph of one package.
type builder struct {
	*graph
	pass *analysis.Pass
	info *types.Info
	// scopes is the functions that enclose the syntax being visited, outermost first.
	scopes []*scope
	// handled holds the syntax that its parent has dealt with, in a way that
	// differs from the default.
	handled map[ast.Node]handling
}

// A scope is a function or an initializer that is being visited.
type scope struct {
	key    key
	syntax ast.Node
	// unrounded gives, by its text, the unrounded values that a variable or a field holds.
	unrounded map[string][]key
	// unroundedBefore holds unrounded as each enclosing branch that returns began.
	unroundedBefore map[ast.Node]map[string][]key
	scratch         map[types.Object]bool // the buffers that it has emptied
}

type handling uint8

const (
	handledStored  handling = 1 << iota // a function value that is stored, not called here
	handledWritten                      // a variable that is assigned, not read
	handledVisited                      // the name that ends a selector
	handledSorted                       // an iterator whose values are sorted
)

func buildGraph(pass *analysis.Pass) *graph {
	b := &builder{graph: newGraph(), pass: pass, info: pass.TypesInfo, handled: map[ast.Node]handling{}}
	for _, file := range pass.Files {
		if b.isGenerated(file.Pos()) {
			continue
		}
		b.addIgnoredLines(pass.Fset, file)
		for _, declaration := range file.Decls {
			switch declaration := declaration.(type) {
			case *ast.FuncDecl:
				b.visitFunction(declaration)
			case *ast.GenDecl:
				b.visitInitializers(declaration)
			}
		}
	}
	return b.graph
}

func (b *builder) isGenerated(pos token.Pos) bool {
	file := b.pass.Fset.File(pos)
	return file != nil && filepath.Base(file.Name()) == generatedFileName
}

func (b *builder) getScope() *scope { return b.scopes[len(b.scopes)-1] }

func (b *builder) getCurrentNode() *node { return b.getNode(b.getScope().key) }

func (b *builder) visitScope(k key, syntax, body ast.Node) {
	b.scopes = append(b.scopes, &scope{k, syntax, map[string][]key{}, map[ast.Node]map[string][]key{}, map[types.Object]bool{}})
	var parents []ast.Node
	ast.Inspect(body, func(n ast.Node) bool {
		if n == nil {
			// Fusion follows evaluation order, in which operands come first.
			b.trackFusion(parents[len(parents)-1])
			b.endBranch(parents[len(parents)-1])
			parents = parents[:len(parents)-1]
			return true
		}
		descend := b.visitSyntax(n)
		if descend {
			parents = append(parents, n)
			b.beginBranch(n)
		}
		return descend
	})
	b.scopes = b.scopes[:len(b.scopes)-1]
}

func (b *builder) visitFunction(declaration *ast.FuncDecl) {
	function, ok := b.info.Defs[declaration.Name].(*types.Func)
	if !ok || declaration.Body == nil {
		return
	}
	k, parameters := key(function.Pos()), function.Signature().Params()
	if declaration.Recv == nil {
		b.getNode(k).isSetup = function.Name() == "init"
	} else {
		id := getMethodID(function)
		b.methods[id] = append(b.methods[id], k)
		// The engine calls the Update of a type with update: true, and a physics.Backend's Step.
		if parameters.Len() > 0 && (function.Name() == "Update" && parameters.Len() == 3 && isNamed(parameters.At(0).Type(), enginePath, "Game") ||
			function.Name() == "Step" && isNamed(parameters.At(0).Type(), enginePath+"/physics", "Space")) {
			b.addReference(tickRoot, k)
		}
	}
	b.visitScope(k, declaration, declaration.Body)
}

// visitInitializers makes each package variable refer to its initializer.
func (b *builder) visitInitializers(declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || declaration.Tok != token.VAR || len(spec.Values) == 0 {
			continue
		}
		initializer := key(spec.End())
		b.getNode(initializer).isSetup = true
		for _, name := range spec.Names {
			b.addReference(key(name.Pos()), initializer)
		}
		b.visitScope(initializer, spec, spec)
	}
}

// visitSyntax reports whether n's children are to be visited.
func (b *builder) visitSyntax(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncLit:
		if b.handled[n]&handledStored == 0 {
			b.addReference(b.getScope().key, key(n.Pos()))
		}
		b.visitScope(key(n.Pos()), n, n.Body)
		return false
	case *ast.Ident:
		b.visitIdentifier(n, n)
	case *ast.SelectorExpr:
		b.visitIdentifier(n.Sel, n)
		b.handled[n.Sel] = handledVisited
	case *ast.CallExpr:
		b.visitCall(n)
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			b.linkAssignment(b.findVariable(target), n.Rhs[min(i, len(n.Rhs)-1)])
		}
	case *ast.ValueSpec:
		for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
			b.linkAssignment(b.findVariable(n.Names[i]), n.Values[min(i, len(n.Values)-1)])
		}
	case *ast.CompositeLit:
		b.linkFields(n)
	case *ast.ReturnStmt:
		for _, result := range n.Results {
			b.linkValue(getResultKey(b.getScope().key), result)
		}
	}
	b.checkStatement(n)
	b.trackWrites(n)
	return true
}

// visitIdentifier visits a name, which whole is or ends with.
func (b *builder) visitIdentifier(name *ast.Ident, whole ast.Expr) {
	handled := b.handled[whole]
	if handled&handledVisited != 0 {
		return
	}
	switch object := b.info.Uses[name].(type) {
	case *types.Func:
		if handled&handledSorted == 0 {
			b.checkFunction(object, whole)
		}
		if handled&handledStored == 0 {
			b.linkFunction(b.getScope().key, object)
		}
	case *types.Var:
		if handled&handledWritten != 0 {
			return
		}
		b.trackRead(object, whole)
		// Each caller refers to its own arguments, which is more precise than a parameter's flows.
		isOwnParameter := object.Kind() == types.ParamVar && b.findOwner(object) == b.getScope().key
		if object.Kind() == types.PackageVar || canHoldFunction(object.Type()) && !isOwnParameter && handled&handledStored == 0 {
			b.addReference(b.getScope().key, key(object.Pos()))
		}
	}
}

func (b *builder) visitCall(call *ast.CallExpr) {
	callee, ok := typeutil.Callee(b.info, call).(*types.Func)
	if !ok {
		return
	}
	isLoading := callee.Name() == "Load" && isMethodOf(callee, enginePath, "Game")
	isSorting := getPackagePath(callee) == "slices" && strings.HasPrefix(callee.Name(), "Sorted")
	for i, argument := range call.Args {
		argument = ast.Unparen(argument)
		if inner, ok := argument.(*ast.CallExpr); ok && isSorting {
			b.handled[ast.Unparen(inner.Fun)] |= handledSorted
		}
		if parameter := getParameter(callee, i); isLoading {
			b.handled[argument] |= handledStored // Loading assets does not change the world.
		} else if callee.Name() == "New" && getPackagePath(callee) == enginePath+"/ui" {
			b.handled[argument] |= handledStored
			b.linkValue(viewRoot, argument) // It runs in every frame, as Config.Draw does.
		} else if parameter != nil && !b.isForeign(callee) {
			b.linkValue(key(parameter.Pos()), argument)
		}
	}
}

// findOwner returns the function that declares a local variable.
func (b *builder) findOwner(variable *types.Var) key {
	for i := len(b.scopes) - 1; i >= 0; i-- {
		if s := b.scopes[i]; s.syntax.Pos() <= variable.Pos() && variable.Pos() < s.syntax.End() {
			return s.key
		}
	}
	return 0
}

// isForeign reports whether object is declared outside the game's own code.
func (b *builder) isForeign(object types.Object) bool {
	return object.Pkg() == nil || b.isGenerated(object.Pos()) || object.Pkg() != b.pass.Pkg && !b.pass.ImportPackageFact(object.Pkg(), new(graph))
}
