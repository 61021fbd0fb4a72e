package determinism

import (
	"fmt"
	"go/types"
)

// The functions here accept a nil type, which code with errors can have.

func getUnderlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

func dereferenceType(t types.Type) types.Type {
	if pointer, ok := getUnderlying(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// getTypeName returns the declaration of t or of what t points to, or nil.
func getTypeName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(dereferenceType(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func getPackagePath(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// isNamed reports whether t is the given type, or a pointer to it.
func isNamed(t types.Type, packagePath, name string) bool {
	declaration := getTypeName(t)
	return declaration != nil && declaration.Name() == name && getPackagePath(declaration) == packagePath
}

func isMethodOf(function *types.Func, packagePath, typeName string) bool {
	receiver := function.Signature().Recv()
	return receiver != nil && isNamed(receiver.Type(), packagePath, typeName)
}

// getMethodID returns text that a method shares with the interface methods that
// it can implement, generic ones included.
func getMethodID(method *types.Func) string {
	signature := method.Signature()
	return fmt.Sprint(method.Id(), " ", signature.Params().Len(), " ", signature.Results().Len())
}

// getParameter returns the parameter that takes a call's argument, or nil.
func getParameter(function *types.Func, argumentIndex int) *types.Var {
	parameters := function.Origin().Signature().Params()
	if parameters.Len() == 0 {
		return nil
	}
	return parameters.At(min(argumentIndex, parameters.Len()-1))
}

// maxTypeDepth bounds the search through a recursive type's elements.
const maxTypeDepth = 8

// getElementType returns the type at the bottom of any arrays, slices, maps and
// channels, and of any pointers if throughPointers is set.
func getElementType(t types.Type, throughPointers bool) types.Type {
	for range maxTypeDepth {
		container, ok := getUnderlying(t).(interface{ Elem() types.Type })
		if _, isPointer := container.(*types.Pointer); !ok || isPointer && !throughPointers {
			break
		}
		t = container.Elem()
	}
	return t
}

func canHoldFunction(t types.Type) bool {
	if tuple, ok := t.(*types.Tuple); ok {
		for variable := range tuple.Variables() {
			if canHoldFunction(variable.Type()) {
				return true
			}
		}
	}
	_, ok := getUnderlying(getElementType(t, true)).(*types.Signature)
	return ok
}

// canBeFloat reports whether t is a floating-point type, or a type parameter
// that permits one.
func canBeFloat(t types.Type) bool {
	if union, ok := t.(*types.Union); ok {
		for term := range union.Terms() {
			if canBeFloat(term.Type()) {
				return true
			}
		}
	}
	switch t := getUnderlying(t).(type) {
	case *types.Basic:
		return t.Info()&types.IsFloat != 0
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if canBeFloat(embedded) {
				return true
			}
		}
	}
	return false
}
