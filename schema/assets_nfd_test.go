package schema_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/schema"
)

func TestDecomposedAssetNameIsExplained(t *testing.T) {
	const source = "game: {name: T, version: 1.0.0, uri: com.example.t}\nengine: {}\nassets: assets\n"
	_, err := schema.Parse("akgl.yaml", []byte(source), fstest.MapFS{"assets/cafe\u0301.png": {}})
	if err == nil || !strings.Contains(err.Error(), "composed form \"caf\u00e9.png\"") {
		t.Errorf("actual %v, expected the name to rename it to", err)
	}
}
