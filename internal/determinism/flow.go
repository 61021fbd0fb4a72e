package determinism

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// This file follows function values. A variable, a field or a result that can
// hold a function refers to every function that is assigned to it anywhere.

// findVariable returns the variable or the field that e is, or is an element of.
func (b *builder) findVariable(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		variable, _ := b.info.ObjectOf(e).(*types.Var)
		return variable
	case *ast.SelectorExpr:
		return b.findVariable(e.Sel)
	case *ast.IndexExpr:
		return b.findVariable(e.X)
	case *ast.SliceExpr:
		return b.findVariable(e.X)
	case *ast.StarExpr:
		return b.findVariable(e.X)
	}
	return nil
}

func (b *builder) linkAssignment(target *types.Var, value ast.Expr) {
	if target == nil || !canHoldFunction(target.Type()) {
		return
	}
	k := key(target.Pos())
	if isConfigField(target) {
		if root, ok := rootsByField[target.Name()]; ok {
			k = root
		}
	} else if b.isForeign(target) {
		b.linkValue(k, value) // Code that is not analyzed may call it, so it is not marked as stored.
		return
	}
	b.handled[ast.Unparen(value)] |= handledStored
	b.linkValue(k, value)
}

func isConfigField(field *types.Var) bool {
	if !field.IsField() || getPackagePath(field) != enginePath {
		return false
	}
	config := field.Pkg().Scope().Lookup("Config")
	if config == nil {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(config.Type(), false, field.Pkg(), field.Name())
	return found == field
}

func (b *builder) linkFields(literal *ast.CompositeLit) {
	structure, ok := getUnderlying(dereferenceType(b.info.TypeOf(literal))).(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			b.handled[pair.Key] |= handledWritten
			b.linkAssignment(b.findVariable(pair.Key), pair.Value)
		} else if i < structure.NumFields() {
			b.linkAssignment(structure.Field(i), element)
		}
	}
}

// linkValue makes target refer to each function that value can be or contain.
func (b *builder) linkValue(target key, value ast.Expr) {
	if !canHoldFunction(b.info.TypeOf(value)) {
		return
	}
	switch value := ast.Unparen(value).(type) {
	case *ast.FuncLit:
		b.addReference(target, key(value.Pos()))
	case *ast.Ident:
		if function, ok := b.info.Uses[value].(*types.Func); ok {
			b.linkFunction(target, function)
		} else if variable := b.findVariable(value); variable != nil {
			b.addReference(target, key(variable.Pos()))
		}
	case *ast.SelectorExpr:
		if selection := b.info.Selections[value]; selection != nil && selection.Kind() == types.MethodVal {
			b.addCapture(b.getNode(target), b.getScope().key, selection.Recv())
		}
		b.linkValue(target, value.Sel)
	case *ast.IndexExpr:
		b.linkValue(target, value.X)
	case *ast.SliceExpr:
		b.linkValue(target, value.X)
	case *ast.UnaryExpr:
		b.linkValue(target, value.X)
	case *ast.CompositeLit:
		for _, element := range value.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			b.linkValue(target, element)
		}
	case *ast.CallExpr:
		if callee := typeutil.StaticCallee(b.info, value); callee != nil && !b.isForeign(callee) {
			b.addReference(target, getResultKey(key(callee.Pos())))
			return
		}
		for _, argument := range value.Args { // as in append, or a conversion
			b.linkValue(target, argument)
		}
	}
}

// linkFunction makes source refer to a function or, for an interface method, to
// every method that can implement it.
func (b *builder) linkFunction(source key, function *types.Func) {
	if receiver := function.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		n := b.getNode(source)
		n.dynamicMethods = append(n.dynamicMethods, getMethodID(function))
	} else if !b.isForeign(function) {
		b.addReference(source, key(function.Pos()))
	}
}
