package determinism

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// A callback that the engine gains must not escape the analysis unnoticed.
func TestEveryCallbackIsClassified(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../engine/config.go", nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	callbackCount := 0
	for n := range ast.Preorder(file) {
		spec, ok := n.(*ast.TypeSpec)
		if !ok || spec.Name.Name != "Config" {
			continue
		}
		for _, field := range spec.Type.(*ast.StructType).Fields.List {
			if _, isCallback := field.Type.(*ast.FuncType); !isCallback {
				continue
			}
			callbackCount++
			if _, ok := rootsByField[field.Names[0].Name]; !ok {
				t.Errorf("add Config.%s to rootsByField: tickRoot if it runs in a tick, viewRoot if once per frame, else noRoot", field.Names[0].Name)
			}
		}
	}
	if callbackCount != len(rootsByField) {
		t.Errorf("engine.Config has %d callbacks, and rootsByField %d", callbackCount, len(rootsByField))
	}
}
