package gen

import (
	"bytes"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/schema"
)

var (
	schemaCount = flag.Int("schemas", 10, "how many random schemas to compile")
	schemaSeed  = flag.Uint64("seed", 1, "the seed of the first")
)

// edgeCaseNames are chosen to collide with one another, Go's own names and the emitter's.
var edgeCaseNames = strings.Fields(`a A b y no null true type func range int32 string error nil len new iota init main
	größe ßeta ǆ Ω 名前 x名前 2d 0 _x x_ max_speed maxSpeed p h w l t f v g s i n items core object err pool geom unsafe engine
	World world NewWorld Arenas Save Load Hash Update Pools Saves String Error Len Set Get All Has Default Table Limits Game
	name Actor actor Sprite Session Body Vec2 Color Int32 Bool Text8 text_8 List2 Vec2List2 Int32List2 ActorHandle Handle Pool Cap
	AHandle APool ACap AA AB a_b Layer LayerA Action Axis Step step narrowphase Narrowphase ArenaSize StepArenaSize akgl akglLimits
	Tables ATable ACount Count rows Test Example C Format Lock MarshalJSON`)

var edgeCaseComments = []string{"", "", "", " # plain", " # go:embed x", " # +build x", " # */ `", " # Deprecated: no", " #", " # 1. a list", " # \"\\"}

// A schemaGenerator grows a schema by random steps, and keeps each step that leaves
// it accepted. The result is large and close to the validation rules' boundaries.
type schemaGenerator struct {
	*rand.Rand
	sections map[string][]string
	sheets   fstest.MapFS
	s        *schema.Schema
}

func pick[T any](c *schemaGenerator, from ...T) T { return from[c.IntN(len(from))] }

func (c *schemaGenerator) pickName() string { return pick(c, edgeCaseNames...) }

func (c *schemaGenerator) formatSchema() string {
	text := gameBlock
	for _, section := range []string{"engine", "arenas", "layers", "input", "enums", "flags", "structs", "types", "tables"} {
		if lines, ok := c.sections[section]; ok {
			text += section + ":\n" + strings.Join(lines, "\n") + "\n"
		}
	}
	return text
}

func (c *schemaGenerator) tryAppend(section, line string) bool {
	old, had := c.sections[section]
	c.sections[section] = append(slices.Clip(old), line+pick(c, edgeCaseComments...))
	s, err := schema.Parse("akgl.yaml", []byte(c.formatSchema()), c.sheets)
	if err == nil {
		c.s = s
	} else if c.sections[section] = old; !had {
		delete(c.sections, section)
	}
	return err == nil
}

// pickValue returns a field type and a value for it.
func (c *schemaGenerator) pickValue() (typ, value string) {
	choices := [][2]string{
		{"bool", "true"}, {"int8", "-128"}, {"int16", "0"}, {"int32", "7"}, {"int64", "-9223372036854775808"},
		{"uint8", "255"}, {"uint16", "1"}, {"uint32", "0xffffffff"}, {"uint64", "18446744073709551615"},
		{"float32", pick(c, "3.4028234e38", "1e-45", "-0.0", "0.1", "16777217")}, {"float64", pick(c, "5e-324", "1e308", "2")},
		{"vec2", "[1, -2]"}, {"vec3", "{z: 0.1}"}, {"rect", "[1, 2, 3, 4]"}, {"color", "'#01020304'"},
		{"string(8)", `"\"'\\ö\n\x7f"`}, {"string(1)", "''"}, {"string(3)", "abc"},
	}
	for _, e := range c.s.Enums {
		choices = append(choices, [2]string{e.Name, e.Values[len(e.Values)-1].Name})
	}
	for _, r := range c.s.Structs {
		choices = append(choices, [2]string{r.Name, pick(c, "{}", "{first: 2}")}, [2]string{r.Name, "{}"})
	}
	for _, t := range c.s.Pools() {
		choices = append(choices, [2]string{"ref(" + t.Name + ")"})
	}
	chosen := pick(c, choices...)
	return chosen[0], chosen[1]
}

func (c *schemaGenerator) addFields(section string) {
	for range c.IntN(9) {
		typ, value := c.pickValue()
		spec := pick(c, "", "", ", count: 1", ", count: 3", ", up_to: 2", ", up_to: 3")
		if spec != "" {
			value = "[" + strings.Repeat(value+", ", pick(c, 0, 1, 1, 3)) + "]"
		}
		spec += pick(c, "", ", default: "+value) + pick(c, "", "", ", saved: false", ", was: "+c.pickName())
		c.tryAppend(section, fmt.Sprintf("      %s: {type: %q%s}", c.pickName(), typ, spec))
	}
}

// addTable adds a data table whose rows have a random subset of their cells empty.
func (c *schemaGenerator) addTable() {
	if len(c.s.Enums) == 0 {
		return
	}
	key, fields := pick(c, c.s.Enums...), ""
	header, cells := []string{"key"}, []string{""}
	for i := range 1 + c.IntN(8) {
		typ, value := c.pickValue()
		spec := pick(c, "", ", count: 3", ", up_to: 2")
		if spec != "" && value != "" {
			value = "[" + value + "]"
		} else if strings.IndexAny(value, `'"`) == 0 {
			value = strings.Trim(value[:min(len(value), 8)], "'")
		}
		fields += fmt.Sprintf("f%d: {type: %q%s}, ", i, typ, spec)
		header, cells = append(header, fmt.Sprint("f", i)), append(cells, value)
	}
	records := [][]string{header}
	for _, value := range key.Values {
		row := []string{value.Name}
		for _, cell := range cells[1:] {
			row = append(row, pick(c, cell, cell, ""))
		}
		records = append(records, row)
	}
	var sheet bytes.Buffer
	csv.NewWriter(&sheet).WriteAll(records)
	file := fmt.Sprintf("sheet%d.csv", len(c.sheets))
	c.sheets[file] = &fstest.MapFile{Data: sheet.Bytes()}
	c.tryAppend("tables", fmt.Sprintf("  %s: {file: %s, key: %s, fields: {%s}}", c.pickName(), file, key.Name, fields))
}

func (c *schemaGenerator) addDeclaration() {
	values := c.pickName() + ", " + c.pickName()
	for i := range pick(c, 0, 0, 0, 7, 15, 62, 300) {
		values += fmt.Sprint(", v", i)
	}
	switch c.IntN(12) {
	case 9, 10, 11:
		c.addTable()
	case 0:
		c.tryAppend("arenas", "  "+c.pickName()+": "+pick(c, "{size: 1KiB}", "{min: 1, max: 2, adapt: true}", "{min: 8, max: 8}", "{}"))
	case 1:
		c.tryAppend("layers", "  - "+c.pickName())
	case 2:
		c.tryAppend("input", pick(c, "  actions: {"+c.pickName()+": [space]}", "  axes: {"+c.pickName()+": {}}"))
	case 3, 4:
		c.tryAppend(pick(c, "enums", "flags"), "  "+c.pickName()+": ["+values+"]")
	case 5:
		if c.tryAppend("structs", "  "+c.pickName()+":\n    fields:\n      first: "+pick(c, "uint8", "{type: int16, default: 1}")) {
			c.addFields("structs")
		}
	default:
		head := "  " + c.pickName() + ":\n    capacity: 2\n"
		for _, option := range []string{"named: true", "actor: true", "update: true", "scope: level", "when_full: recycle"} {
			head += pick(c, "", "", "    "+option+"\n")
		}
		if c.tryAppend("types", head+"    fields:") {
			c.addFields("types")
		}
	}
}

// buildGameSource returns what a game must write itself, and some names that the
// emitted code's imports must be aliased to avoid.
func (c *schemaGenerator) buildGameSource() string {
	code, param := "package game\n", ""
	if c.s.Engine != nil {
		code, param = code+"import e \""+enginePkg+"\"\nvar _ e.World = (*World)(nil)\n", "*e.Game, "
	}
	for _, t := range c.s.Types {
		if t.Update {
			code += fmt.Sprintf("func (*%s) Update(%s*World, %[1]sHandle) error { return nil }\n", t.Go, param)
		}
	}
	return code + fmt.Sprintf("const %s = 1\nvar _ = %[1]s\n", pick(c, "pool", "geom", "unsafe", "slices", "io", "iter", "save", "engine", "generated", "min", "clear"))
}

// Whatever schema is accepted, its output compiles, passes vet and staticcheck,
// and has the tables that package schema computed without compiling.
func TestAcceptedSchemasCompile(t *testing.T) {
	root, imports, worlds := t.TempDir(), "", ""
	tableCount := 0
	for i := range uint64(*schemaCount) {
		seed := *schemaSeed + i
		c := &schemaGenerator{Rand: rand.New(rand.NewPCG(seed, 0)), sections: map[string][]string{}, sheets: fstest.MapFS{}}
		if c.tryAppend("types", ""); seed%2 == 0 {
			c.tryAppend("engine", "")
		}
		for range pick(c, 0, 3, 40, 40, 40, 40) {
			c.addDeclaration()
		}
		name := fmt.Sprint("seed", seed)
		dir := filepath.Join(root, name)
		writeFiles(t, dir, map[string]string{schema.FileName: c.formatSchema(), "game.go": c.buildGameSource()})
		tableCount += len(c.s.DataTables)
		if err := errors.Join(os.CopyFS(dir, c.sheets), Write(c.s, dir)); err != nil {
			t.Fatalf("%v\n%s", err, c.formatSchema())
		}
		imports += fmt.Sprintf("import %s \"example.com/random/%[1]s\"\n", name)
		worlds += fmt.Sprintf("verifyLayout(%q, %[1]s.NewWorld().Pools())\n", name)
		if len(c.s.DataTables) > 0 {
			worlds += fmt.Sprintf("verifyTables(%q, &%[1]s.NewWorld().Tables)\n", name)
		}
	}
	if tableCount == 0 {
		t.Error("no schema has a data table")
	}

	from, err := findOrigin("..")
	if err != nil {
		t.Fatal(err)
	}
	goMod, err := from.formatGoMod("example.com/random")
	verifyLayout, readErr := os.ReadFile("testdata/verify_layout.go")
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	writeFiles(t, root, map[string]string{
		"go.mod": string(goMod), "verify_layout.go": string(verifyLayout),
		"main.go": "package main\n" + imports + "func main() {\n" + worlds + "}\n",
	})
	t.Setenv("GONOSUMDB", "*") // The repository's go.sum has verified the cached modules.
	if err := tidyModule(root); err != nil {
		t.Fatal(err)
	}
	runGo(t, root, "run", ".")
	runGo(t, root, "vet", "./...")

	staticcheck := filepath.Join(t.TempDir(), "staticcheck")
	runGo(t, ".", "build", "-o", staticcheck, "honnef.co/go/tools/cmd/staticcheck")
	for _, linter := range []*exec.Cmd{exec.Command(staticcheck, "./..."), exec.Command("sh", "-c", "gofmt -s -d */"+FileName)} {
		linter.Dir = root
		if out, err := linter.CombinedOutput(); err != nil || len(out) > 0 {
			t.Errorf("%v: %v\n%s", linter, err, out)
		}
	}
}
