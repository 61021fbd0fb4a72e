package schema_test

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/akgl-go/akgl/narrowphase"
	"github.com/akgl-go/akgl/schema"
)

var sampleAssets = fstest.MapFS{
	"assets/hero.png": {}, "assets/levels/1 start.tmx": {}, "assets/levels/1 start.tmx~": {},
	"assets/.DS_Store": {}, "assets/_source/hero.aseprite": {}, "assets/Thumbs.db": {},
	"assets/tile_1_12.png": {}, "assets/tile_11_2.png": {},
}

func parseFullSchema(t *testing.T) (*schema.Schema, []byte) {
	t.Helper()
	src, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := schema.Parse("akgl.yaml", src, sampleAssets)
	if err != nil {
		t.Fatal(err)
	}
	return s, src
}

func TestEveryKeyIsRead(t *testing.T) {
	s, _ := parseFullSchema(t)
	enemy, boss := s.Types[0], s.Types[1]
	goNames := func(decls []schema.Decl) (names []string) {
		for _, d := range decls {
			names = append(names, d.Go)
		}
		return names
	}
	_, hidden := fs.Stat(s.Assets.FS, "_source/hero.aseprite")
	for i, c := range [][2]any{
		{s.Game, schema.Game{Name: "Cave Run", Version: "1.2.0-rc.1+win", URI: "com.example.caverun"}},
		{s.ExactSaves, true},
		{s.Budget().Limit, 3 << 29},
		{s.Dropped, []string{"Ghost"}},
		{s.Shrunk, map[string]int{"Spark": 60_000}},
		{s.Pools()[0].Name + fmt.Sprint(s.Pools()[0].Capacity), "Actor256"},
		{goNames(s.Assets.Files), []string{"AssetHeroPng", "AssetLevels1StartTmx", "AssetTile11_2Png", "AssetTile1_12Png"}},
		{hidden != nil, true},
		{goNames(s.Layers), []string{"LayerGround", "Layer2"}},
		{fmt.Sprint(s.Input.Map), "{2 0.25 [{jump [space p2.enter 1]} {pause [escape]} {spare []}] [{move_x [a] [d]}]}"},
		{s.Arenas[0].Max, narrowphase.ArenaSize(64)},
		{[]any{s.Arenas[2].Min, s.Arenas[2].Max, s.Arenas[2].Adapt, s.Arenas[2].Key()}, []any{4096, 4 << 20, true, "arenas.paths.max"}},
		{s.Enums[0].Values[4].Go, "Answer404"},
		{s.Enums[1].Values[1].Was, []string{"foe", "baddie"}},
		{s.Structs[0].Fields[1].Go, "Fields"},
		{s.Structs[1].Dropped, []string{"weight"}},
		{enemy.Doc, "Enemy patrols.\n\nIt has a second paragraph."},
		{enemy.Fields[0].Doc, "whose side it is on"},
		{enemy.Capacity, 512},
		{int64(enemy.Fields[1].Default.Bits), int64(-10)},
		{enemy.Fields[2].Default.Bits, uint64(2)},
		{enemy.Fields[3].Go + enemy.Fields[3].Default.Text, "Größe1.10"},
		{[]any{boss.Capacity, boss.NameLength, boss.Level, len(boss.Fields), len(boss.Was), boss.Doc}, []any{1, 12, true, 5, 0, ""}},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("case %d: actual %#v, expected %#v", i, c[0], c[1])
		}
	}
}

func TestAGameWithoutTheEngineMayUseItsNames(t *testing.T) {
	s := mustParse(t, gameBlock+"types: {Actor: {capacity: 2, fields: {next: ref(Actor)}}}")
	if len(s.Pools()) != 1 || s.Types[0].Fields[0].Target != s.Types[0] || len(s.Arenas) != 0 {
		t.Errorf("actual %+v", s)
	}
}

func TestACommentInTheBlockAboveIsNoDoc(t *testing.T) {
	s := mustParse(t, gameBlock+"structs:\n  A:\n    x: bool\n    # y: bool\n  # B is next.\n  B: {x: bool}")
	if doc := s.Structs[1].Doc; doc != "B is next." {
		t.Errorf("actual %q", doc)
	}
}

func TestNullIsAnEmptyBlock(t *testing.T) {
	s := mustParse(t, gameBlock+"engine: null\nlayers: null\narenas: {step: null}\nenums: {E: [null]}\ntypes: {T: {capacity: 1, fields: null}}")
	if s.Engine == nil || len(s.Layers) != 0 || len(s.Types[0].Fields) != 0 || s.Enums[0].Values[0].Go != "ENull" {
		t.Errorf("actual %+v", s)
	}
}

func TestDefaultsInTables(t *testing.T) {
	const prelude = gameBlock + "flags: {F: [a, b, c]}\nstructs: {S: {a: {type: uint8, default: 1}, b: {type: uint8, default: 2}}}\n"
	for field, expected := range map[string]string{
		"{type: int16, default: -2}":                    "feff",
		"{type: uint64, default: 0xffffffffffffffff}":   "ffffffffffffffff",
		"{type: float32, default: -0.0}":                "00000000",
		"{type: vec2, default: {y: 1}}":                 "00000000 0000803f",
		"{type: color, default: '#102030'}":             "102030ff",
		"{type: color, default: [1, 2, 3, 4]}":          "01020304",
		"{type: string(3), default: ö}":                 "c3b600",
		"{type: F, default: [a, c]}":                    "05",
		"{type: S, count: 3}":                           "0102 0102 0102",
		"{type: S, count: 2, default: [{b: 0}, {}]}":    "0100 0102",
		"{type: S, up_to: 3, default: [{a: 9}]}":        "0902 0000 0000 0000 01000000",
		"{type: uint8, count: 3, default: 7}":           "070707",
		"{type: color, count: 2, default: [[1, 2, 3]]}": "010203ff 010203ff",
	} {
		table := mustParse(t, prelude+"types: {T: {capacity: 1, fields: {f: "+field+"}}}").Tables()[0]
		if actual := hex.EncodeToString(unsafe.Slice((*byte)(table.Default), table.Size)); actual != strings.ReplaceAll(expected, " ", "") {
			t.Errorf("%s: actual %s, expected %s", field, actual, expected)
		}
	}
}

func TestPadding(t *testing.T) {
	b := mustParse(t, gameBlock+`
structs:
  Loose: {a: bool, b: int64, c: bool}
types:
  Holder: {capacity: 10, fields: {all: {type: Loose, count: 2}}}
  Mixed: {capacity: 100, fields: {a: bool, b: float32, c: bool}}
  Tight: {capacity: 100, fields: {b: float32, a: bool}}
`).Budget()
	actual := fmt.Sprint(b.Pools[0].Padding, b.Pools[1].Padding, b.Pools[2].Padding, b.Orders)
	if expected := "160 400 0 [{Loose [b a c] 8} {Mixed [b a c] 4}]"; actual != expected {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
}

func ExampleParse() {
	_, err := schema.Parse("akgl.yaml", []byte(`
game: {name: Cave Run, version: 1.2, uri: com.example.caverun}
types:
  Coin:
    capacity: 100
    fields:
      value: itn32
`), nil)
	fmt.Println(err)
	// Output:
	// akgl.yaml:2:33: game.version "1.2" is not semver, which is MAJOR.MINOR.PATCH; did you mean "1.2.0"?
	// akgl.yaml:7:14: unknown type "itn32" for field Coin.value; did you mean "int32"?
}
