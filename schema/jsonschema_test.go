package schema_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/schema"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

// lookUpPath follows a slashed path into decoded JSON.
func lookUpPath(v any, path string) any {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if i, err := strconv.Atoi(step); err == nil {
			v = v.([]any)[i]
		} else {
			v = v.(map[string]any)[step]
		}
	}
	return v
}

func decodeJSONSchema(t *testing.T) any {
	t.Helper()
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(schema.JSONSchema))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestJSONSchemaAndManualHaveTheParsersKeys(t *testing.T) {
	doc, keys := decodeJSONSchema(t), maps.Clone(schema.Keys)
	manual, err := os.ReadFile("../docs/schema.md")
	if err != nil {
		t.Fatal(err)
	}
	engine := mustParse(t, gameBlock+"engine:").Engine
	for _, l := range engine.Limits {
		keys["properties/engine"] = append(keys["properties/engine"], l.Name)
		entry, _ := lookUpPath(doc, "properties/engine/properties/"+l.Name).(map[string]any)
		if actual, expected := fmt.Sprintf("%v %v %v", entry["minimum"], entry["default"], entry["maximum"]), fmt.Sprint(l.Min, l.Value, l.Max); actual != expected {
			t.Errorf("akgl.schema.json gives %s the minimum, default and maximum %s, expected %s", l.Key(), actual, expected)
		}
		if row := fmt.Sprintf("| `%s` | %d |", l.Name, l.Value); !strings.Contains(string(manual), row) {
			t.Errorf("docs/schema.md lacks the row %s", row)
		}
	}
	for _, typ := range engine.Types {
		if !strings.Contains(string(manual), "`"+typ.Name+"`") {
			t.Errorf("docs/schema.md does not list the reserved name %s", typ.Name)
		}
	}
	for path, expected := range keys {
		actual := slices.Sorted(maps.Keys(lookUpPath(doc, path+"/properties").(map[string]any)))
		if !slices.Equal(actual, slices.Sorted(slices.Values(expected))) {
			t.Errorf("akgl.schema.json has the keys %v at /%s, expected %v", actual, path, expected)
		}
		for _, key := range expected {
			if !strings.Contains(string(manual), key+":") && !strings.Contains(string(manual), "`"+key+"`") {
				t.Errorf("docs/schema.md does not mention the key %s", key)
			}
		}
	}
}

func TestJSONSchemaAgreesWithTheParser(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("akgl.schema.json", decodeJSONSchema(t)); err != nil {
		t.Fatal(err)
	}
	validator, err := compiler.Compile("akgl.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	_, full := parseFullSchema(t)
	cases := map[string]bool{string(full): true, "types: {}": false, "game: {name: A, version: 1.2, uri: a}": false, "game: {name: A, version: 1.2.0}": false}
	addBoundaryCases := func(format string, minValue, maxValue int) {
		for n, valid := range map[int]bool{minValue - 1: false, minValue: true, maxValue: true, maxValue + 1: false} {
			cases[gameBlock+fmt.Sprintf(format, n)] = valid
		}
	}
	addBoundaryCases("types: {T: {capacity: %d}}", 1, 1<<24)
	addBoundaryCases("types: {T: {capacity: 1, named: true, name_length: %d}}", 1, 255)
	addBoundaryCases("structs: {S: {a: {type: bool, count: %d}}}", 1, 65535)
	addBoundaryCases("structs: {S: {fields: {a: {type: bool, up_to: %d}}}}", 1, 65535)
	addBoundaryCases("arenas: {narrowphase: {max_iterations: %d}}", 16, 4096)
	addBoundaryCases("engine: {actors: %d}", 1, 1<<24)
	addBoundaryCases("engine: {}\ninput: {players: %d}", 1, 8)
	for _, src := range []string{
		"saves: never", "budget: 1MB", "layers: [a, a]", "layers: [a-b]", "enums: {E: []}", "types: {T: {}}", "types: {T: {capacity: lots}}",
		"types: {T: {capacity: 1, scope: room}}", "types: {T: {capacity: 1, when_full: grow}}", "types: {T: {capacity: 1, named: 1}}",
		"types: {T: {capacity: 1, fields: {a: {default: 1}}}}", "arenas: {a: 64KiB}", "engine: {}\ninput: {dead_zone: 1}",
	} {
		cases[gameBlock+src] = false
	}
	for src, valid := range cases {
		var value any
		if err := yaml.Unmarshal([]byte(src), &value); err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(value)
		value, _ = jsonschema.UnmarshalJSON(strings.NewReader(string(text)))
		_, parseErr := schema.Parse("akgl.yaml", []byte(src), sampleAssets)
		if validatorErr := validator.Validate(value); (validatorErr == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%s\nshould be valid: %v\nthe parser says: %v\nthe JSON Schema says: %v", src, valid, parseErr, validatorErr)
		}
	}
}
