package determinism

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// A location says under which condition a variable or a field outlives a tick.
// The zero location is a package variable, which always does.
type location struct {
	owner     key // for a captured variable, its function: it outlives a tick unless a tick runs that
	container key // for a field, its struct: it outlives a tick if a capture retains that type
}

// An access is a read or a write of a variable or a field outside the pools.
type access struct {
	location
	variable    *types.Var
	syntax      ast.Expr
	isWrite     bool
	holdsHandle bool
	// isLocal marks a read of memory that does not outlive the tick. It may be a
	// copy of memory that does.
	isLocal bool
}

// A capture is the game's own types that a variable retains between ticks,
// unless a tick runs its owner.
type capture struct {
	owner key
	types []key
}

// mutatingPackages have types whose pointer methods are taken to be writes.
var mutatingPackages = []string{"sync/atomic", "container/list", "container/ring"}

func findStateDiagnostics(tickNodes, viewNodes map[key]*node) (diagnostics []analysis.Diagnostic) {
	retainedTypes := map[key]bool{}
	var accesses []access
	for _, n := range tickNodes {
		accesses = append(accesses, n.accesses...)
		for _, c := range n.captures {
			for _, t := range c.types {
				retainedTypes[t] = retainedTypes[t] || tickNodes[c.owner] == nil
			}
		}
	}
	isPersistent := func(a access) bool {
		return !a.isLocal && tickNodes[a.owner] == nil && (a.container == 0 || retainedTypes[a.container])
	}
	tickReads, tickWrites, viewWrites := map[*types.Var]bool{}, map[*types.Var]bool{}, map[*types.Var]bool{}
	for _, a := range accesses {
		tickReads[a.variable] = tickReads[a.variable] || !a.isWrite
		tickWrites[a.variable] = tickWrites[a.variable] || a.isWrite && isPersistent(a)
	}
	for k, n := range viewNodes {
		for _, a := range n.accesses {
			viewWrites[a.variable] = viewWrites[a.variable] || a.isWrite && tickNodes[k] == nil
		}
	}
	for _, a := range accesses {
		var message string
		switch {
		case !isPersistent(a) || !a.isWrite && tickWrites[a.variable]:
			continue // Each write is reported instead of the reads.
		case a.holdsHandle:
			message = "keeps a handle or a pointer to an object outside the pools, where a load or a rollback makes it stale; keep a ref field in a pool"
		case a.isWrite && tickReads[a.variable]:
			message = "is mutable state outside the pools, so saves, hashes and rollbacks miss it; make it a field of a type in akgl.yaml"
		case !a.isWrite && viewWrites[a.variable]:
			message = "is changed by drawing and read by a tick, so the world depends on the frame rate; compute it in the tick, in a field of a type in akgl.yaml"
		default:
			continue // State that ticks only write, or only read, cannot change the world.
		}
		diagnostics = append(diagnostics, analysis.Diagnostic{
			Pos: a.syntax.Pos(), End: a.syntax.End(), Category: categoryState, Message: fmt.Sprint(types.ExprString(a.syntax), " ", message),
			Related: []analysis.RelatedInformation{{Pos: a.variable.Pos(), Message: "declared here"}},
		})
	}
	return diagnostics
}

// locateMemory returns where the value of e is stored, or false if that is a
// local variable, a pool or unknown.
func (b *builder) locateMemory(e ast.Expr) (location, bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		variable := b.findVariable(e)
		if variable == nil || b.isForeign(variable) {
			return location{}, false
		} else if variable.Kind() == types.PackageVar {
			return location{}, true
		}
		owner := b.findOwner(variable)
		return location{owner: owner}, owner != b.getScope().key
	case *ast.SelectorExpr:
		if b.info.Selections[e] == nil {
			return b.locateMemory(e.Sel) // It is qualified by a package.
		}
		return b.locateContents(e.X)
	case *ast.IndexExpr:
		return b.locateContents(e.X)
	case *ast.SliceExpr:
		return b.locateContents(e.X)
	case *ast.StarExpr:
		return b.locateContents(e.X)
	}
	return location{}, false
}

// locateContents is locateMemory for a field or an element of e.
func (b *builder) locateContents(e ast.Expr) (location, bool) {
	t := b.info.TypeOf(e)
	declaration := getTypeName(t)
	_, isPointer := getUnderlying(t).(*types.Pointer)
	if declaration != nil && b.isEngineType(declaration) && (isPointer || declaration.Name() == "World") {
		return location{}, false
	}
	where, ok := b.locateMemory(e)
	if ok && where.owner == 0 {
		return where, true
	}
	// What a local variable or a parameter refers to can be anywhere that its type is.
	if _, isArray := getUnderlying(t).(*types.Array); !isArray {
		if _, isStruct := getUnderlying(t).(*types.Struct); !isStruct {
			if element := getTypeName(getElementType(t, true)); element != nil && !b.isForeign(element) && (!ok || isPointer) {
				return location{container: key(element.Pos())}, true
			}
		}
	}
	return where, ok
}

// isEngineType reports whether the engine or akglgen declares a type.
func (b *builder) isEngineType(declaration *types.TypeName) bool {
	return isEnginePackage(getPackagePath(declaration)) || b.isGenerated(declaration.Pos())
}

// isHandleType reports whether t is, or is a collection of, handles or pointers
// to pool objects. Assets are not part of the world, so their handles are safe.
func (b *builder) isHandleType(t types.Type) bool {
	if mapType, ok := getUnderlying(t).(*types.Map); ok && b.isHandleType(mapType.Key()) {
		return true
	}
	t = getElementType(t, false)
	declaration := getTypeName(t)
	if declaration == nil || !b.isEngineType(declaration) {
		return false
	}
	name, isHandle := strings.CutSuffix(declaration.Name(), "Handle")
	if _, isPointer := getUnderlying(t).(*types.Pointer); !isHandle {
		isHandle = isPointer && declaration.Pkg().Scope().Lookup(name+"Handle") != nil && declaration.Pkg().Scope().Lookup(name+"Pool") != nil
	}
	return isHandle && name != "Sprite" && name != "SpriteSheet" && name != "Character"
}

// addCapture records that n uses a value of type t that owner has created.
func (b *builder) addCapture(n *node, owner key, t types.Type) {
	if retained := b.appendOwnTypes(nil, t); len(retained) > 0 {
		n.captures = append(n.captures, capture{owner, retained})
	}
}

// appendOwnTypes appends the game's own named types that a value of t can reach.
func (b *builder) appendOwnTypes(found []key, t types.Type) []key {
	t = getElementType(t, true)
	if declaration := getTypeName(t); declaration != nil {
		if b.isForeign(declaration) || slices.Contains(found, key(declaration.Pos())) {
			return found
		}
		found = append(found, key(declaration.Pos()))
	}
	if structure, ok := getUnderlying(t).(*types.Struct); ok {
		for field := range structure.Fields() {
			found = b.appendOwnTypes(found, field.Type())
		}
	}
	return found
}

func (b *builder) trackRead(variable *types.Var, use ast.Expr) {
	where, ok := b.locateMemory(use)
	if b.isForeign(variable) || !ok && !variable.IsField() {
		return
	}
	n := b.getCurrentNode()
	if ok && !variable.IsField() {
		b.addCapture(n, where.owner, variable.Type())
	}
	if !b.getScope().scratch[variable] {
		n.accesses = append(n.accesses, access{location: where, variable: variable.Origin(), syntax: use, holdsHandle: b.isHandleType(variable.Type()), isLocal: !ok})
	}
}

// trackWrites records what n modifies.
func (b *builder) trackWrites(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			if n.Tok == token.ASSIGN && len(n.Rhs) == len(n.Lhs) && b.isEmptiedSlice(n.Rhs[i]) {
				b.getScope().scratch[b.findVariable(target)] = true
			}
			if n.Tok != token.DEFINE {
				b.trackWrite(target, n.Tok == token.ASSIGN)
			}
		}
	case *ast.IncDecStmt:
		b.trackWrite(n.X, false)
	case *ast.CallExpr:
		b.trackMutatingCall(n)
	}
}

// isEmptiedSlice reports whether e is x[:0], or a call that starts with it. A
// buffer that a function empties before use carries nothing between ticks.
func (b *builder) isEmptiedSlice(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.SliceExpr:
		return e.High != nil && types.ExprString(e.High) == "0"
	case *ast.CallExpr:
		return slices.ContainsFunc(e.Args, b.isEmptiedSlice)
	}
	return false
}

func (b *builder) trackMutatingCall(call *ast.CallExpr) {
	switch callee := typeutil.Callee(b.info, call).(type) {
	case *types.Builtin:
		if name := callee.Name(); name == "clear" && len(call.Args) > 0 {
			b.getScope().scratch[b.findVariable(call.Args[0])] = true
		} else if (name == "delete" || name == "copy") && len(call.Args) > 0 {
			b.trackWrite(call.Args[0], false)
		}
	case *types.Func:
		selector, isSelector := ast.Unparen(call.Fun).(*ast.SelectorExpr)
		if isSelector && callee.Signature().Recv() != nil && slices.Contains(mutatingPackages, getPackagePath(callee)) {
			b.trackWrite(selector.X, false)
		}
		for _, argument := range call.Args {
			if address, ok := argument.(*ast.UnaryExpr); ok && address.Op == token.AND {
				// The address of a struct or an array may only avoid a copy.
				if _, isBasic := getUnderlying(b.info.TypeOf(address.X)).(*types.Basic); isBasic {
					b.trackWrite(address.X, false)
				}
			}
		}
	}
}

// trackWrite records a write to target. isBlind is set if the write does not
// read the old value.
func (b *builder) trackWrite(target ast.Expr, isBlind bool) {
	// The state is named by its innermost variable or field that the game declares.
	named := ast.Unparen(target)
	for {
		if index, ok := named.(*ast.IndexExpr); ok {
			named = ast.Unparen(index.X)
		} else if selector, ok := named.(*ast.SelectorExpr); ok && b.findVariable(selector) != nil && b.isForeign(b.findVariable(selector)) {
			named = ast.Unparen(selector.X)
		} else {
			break
		}
	}
	variable := b.findVariable(named)
	where, ok := b.locateMemory(target)
	if !ok || variable == nil || b.getScope().scratch[variable] {
		return
	}
	if isBlind {
		b.handled[named] |= handledWritten
	}
	if s := b.getScope(); b.getNode(s.key).isSetup && variable.Kind() == types.PackageVar {
		b.addReference(key(variable.Pos()), s.key) // An init function computes the variable.
	}
	n := b.getCurrentNode()
	n.accesses = append(n.accesses, access{location: where, variable: variable.Origin(), syntax: named, isWrite: true, holdsHandle: b.isHandleType(variable.Type())})
}
