package lock_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

var shippedGame = map[string]string{
	"akgl.yaml": "game: {name: G, version: 1.0.0, uri: com.example.g}\nengine: {}\nassets: assets\n",
	"assets/cave.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="rocks" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer><!-- more --><objectgroup name="things"/></map>`,
	"assets/export.json": `{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}],
"meta": {"image": "t.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}]}}`,
	"game/load.go": `package game
const hero = "kni" + "ght"
var sizes = map[string]int{"big": 2}
func load(g *engine.Game, l *engine.Loader) {
	l.Sheet("bugs", "t.png", engine.Grid{})
	l.Sprite("bat", engine.SpriteSpec{})
	l.Character(hero, engine.CharacterSpec{})
	l.Aseprite("fox", AssetExportJson)
	for _, color := range []string{"red", "blue"} {
		for size := range sizes {
			l.Sprite(size+"-"+color, engine.SpriteSpec{})
		}
	}
	g.Physics.Define("wedge", shape)
	g.ChangeLevel(engine.Asset("title"))
}`,
}

// writeGame writes shippedGame over directory, after replacing old and new text
// in its paths and files, and adding declarations to its schema.
func writeGame(t *testing.T, directory, declarations string, edits ...string) (*schema.Schema, error) {
	t.Helper()
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 8, 8)))
	replacer := strings.NewReplacer(edits...)
	_ = os.RemoveAll(filepath.Join(directory, "assets"))
	write := func(name, text string) {
		path := filepath.Join(directory, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range shippedGame {
		write(replacer.Replace(name), replacer.Replace(text))
	}
	write("assets/t.png", picture.String())
	write("akgl.yaml", replacer.Replace(shippedGame["akgl.yaml"])+declarations)
	return schema.Load(filepath.Join(directory, schema.FileName))
}

func recordGame(t *testing.T, directory, declarations string, edits ...string) (changed bool) {
	t.Helper()
	s, err := writeGame(t, directory, declarations, edits...)
	if err == nil {
		changed, err = lock.Record(s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// assertGameCheck expects no error if expected is empty, and otherwise one line that contains it.
func assertGameCheck(t *testing.T, directory, expected, declarations string, edits ...string) {
	t.Helper()
	s, err := writeGame(t, directory, declarations, edits...)
	if err == nil {
		err = lock.Check(s)
	}
	if text := fmt.Sprint(err); (err == nil) != (expected == "") || !strings.Contains(text, expected) || strings.Contains(text, "\n") {
		t.Errorf("%q with %q: the error is %v, expected %q", edits, declarations, err, expected)
	}
}

func TestEachRenameIsRefusedWithTheDeclarationThatAllowsIt(t *testing.T) {
	directory := t.TempDir()
	if !recordGame(t, directory, "") || recordGame(t, directory, "") {
		t.Fatal("expected only the first Record to change the lock")
	}
	for _, c := range []struct{ old, patched, kind, from, to string }{
		{"cave.tmx", "mine.tmx", "levels", "cave.tmx", "mine.tmx"},
		{"title", "menu", "levels", "title", "menu"},
		{"ground", "floor", "map_layers", "ground", "floor"},
		{"rocks", "stones", "tilesets", "rocks", "stones"},
		{"bat", "moth", "sprites", "bat", "moth"},
		{"blue", "cyan", "sprites", "big-blue", "big-cyan"},
		{"idle", "rest", "sprites", "fox/idle", "fox/rest"},
		{"fox", "vixen", "sprites", "fox/idle", "vixen/idle"},
		{"kni", "li", "characters", "knight", "light"},
		{"wedge", "ramp", "shapes", "wedge", "ramp"},
	} {
		renamed, removed := fmt.Sprintf("renamed: {%s: {%q: %q}}", c.kind, c.from, c.to), fmt.Sprintf("removed: {%s: [%q]}", c.kind, c.from)
		assertGameCheck(t, directory, "`"+renamed+"`, or else write `"+removed+"`", "", c.old, c.patched)
		assertGameCheck(t, directory, "", renamed, c.old, c.patched)
		assertGameCheck(t, directory, "", removed, c.old, c.patched)
	}
	assertGameCheck(t, directory, "", "renamed: {sprite_sheets: {fox: vixen}}", "fox", "vixen")
	assertGameCheck(t, directory, `the map layer "ground" of mine.tmx is gone`, "renamed: {levels: {cave.tmx: mine.tmx}}", "cave", "mine", "ground", "floor")
	assertGameCheck(t, directory, `the sprite "typo" is gone`, "renamed: {sprites: {bat: typo}}", "bat", "moth")
	assertGameCheck(t, directory, "would load wrongly", "renamed: {map_layers: {ground: floor}}",
		"<!-- more -->", `<layer name="floor" width="1" height="1"><data encoding="csv">1</data></layer>`)
}

func TestRenamesAreFoundInOtherFormsOfAGame(t *testing.T) {
	for name, c := range map[string]struct {
		form, patch []string // pairs of old and new text
		expected    string
	}{
		"a map with the extension .xml": {[]string{".tmx", ".xml"}, []string{"cave", "mine"}, `the level "cave.xml" is gone`},
		"a drawn image, and a string with the sprite's name": {
			[]string{"func load(", `func paint(d *draw.List) { d.Sprite(images["bat"], options) }; func load(`},
			[]string{`l.Sprite("bat"`, `l.Sprite("moth"`}, `the sprite "bat" is gone`,
		},
		"a computed sprite, and a sheet with the sprite's name": {
			[]string{`l.Sheet("bugs"`, `l.Sprite(readName(), engine.SpriteSpec{Sheet: "bat"}); l.Sheet("bat"`},
			[]string{`l.Sprite("bat"`, `l.Sprite("moth"`}, `the sprite "bat" is gone`,
		},
		"Aseprite exports in a loop": {
			[]string{`l.Aseprite("fox", AssetExportJson)`, `for name, file := range map[string]string{"fox": "export.json", "owl": "export.json"} { l.Aseprite(name, file) }`},
			[]string{`l.Aseprite("fox", AssetExportJson)`, `l.Aseprite("fox", AssetExportJson)`}, `the sprite "owl/idle" is gone`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			directory := t.TempDir()
			recordGame(t, directory, "", c.form...)
			assertGameCheck(t, directory, "", "", c.form...)
			assertGameCheck(t, directory, c.expected, "", append(c.patch, c.form...)...)
		})
	}
}

func TestEditsThatKeepTheNamesPass(t *testing.T) {
	directory := t.TempDir()
	recordGame(t, directory, "")
	assertGameCheck(t, directory, "", "", "things", "objects", "bugs", "insects")
	assertGameCheck(t, directory, "", "", `l.Sprite("bat", engine.SpriteSpec{})`, `add := func(name string) { l.Sprite(name, spec) }; add("bat")`)
	assertGameCheck(t, directory, "", "", `l.Aseprite("fox", AssetExportJson)`, `add := func(name string) { l.Aseprite(name, AssetExportJson) }; add("fox")`)
	assertGameCheck(t, directory, "", "renamed: {sprites: {bat: bat}}", `"bat"`, `readName()`)
	assertGameCheck(t, directory, "", "", "func load(", "func load((") // The compiler reports that.
}

func TestNamesOfEveryReleaseStayLocked(t *testing.T) {
	directory := t.TempDir()
	recordGame(t, directory, "")
	recordGame(t, directory, "renamed: {sprites: {bat: moth}}", "bat", "moth", "1.0.0", "1.1.0")
	assertGameCheck(t, directory, `saves of 1.0.0 would not load: the sprite "bat" is gone`, "renamed: {sprites: {moth: owl}}", "bat", "owl", "1.0.0", "1.2.0")
	assertGameCheck(t, directory, "", "renamed: {sprites: {bat: moth, moth: owl}}", "bat", "owl", "1.0.0", "1.2.0")
}

func TestInvalidRenamesAreRefused(t *testing.T) {
	for declarations, expected := range map[string]string{
		"renamed: {levels: {cave.tmx: title}}":                "while an asset has that name",
		"renamed: {levels: {old.tmx: cve.tmx}}":               `did you mean "cave.tmx"`,
		"renamed: {sprites: {a: b}}\nremoved: {sprites: [a]}": "listed twice",
		"renamed: {sprite: {a: b}}":                           `"sprites"`,
		"renamed: {sprites: {a: \"\"}}":                       "is empty",
		"renamed: {sprites: {a: b, b: a}}":                    "back to itself",
	} {
		if _, err := writeGame(t, t.TempDir(), declarations); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: the error is %v, expected %q", declarations, err, expected)
		}
	}
}

func TestProfileTypesAreLockedEvenWithExactSaves(t *testing.T) {
	directory := t.TempDir()
	const types = "saves: exact\ntypes: {Run: {capacity: 1, fields: {depth: %s}}, Unlocks: {capacity: 1, scope: %s, fields: {gold: %s}}}"
	recordGame(t, directory, fmt.Sprintf(types, "int32", "profile", "int32"))
	assertGameCheck(t, directory, "", fmt.Sprintf(types, "bool", "profile", "int64"), "1.0.0", "2.0.0")
	assertGameCheck(t, directory, "Unlocks.gold was int32 and is now int8", fmt.Sprintf(types, "int32", "profile", "int8"), "1.0.0", "2.0.0")
	assertGameCheck(t, directory, "into or out of `scope: profile`", fmt.Sprintf(types, "int32", "game", "int32"), "1.0.0", "2.0.0")

	const profile = "types: {Unlocks: {capacity: 1, scope: profile, %s}, Run: {capacity: 1, %s}}"
	assertGameCheck(t, t.TempDir(), "actors belong to a run", fmt.Sprintf(profile, "actor: true", ""))
	assertGameCheck(t, t.TempDir(), "from Unlocks to Run", fmt.Sprintf(profile, "fields: {best: ref(Run)}", ""))
	assertGameCheck(t, t.TempDir(), "from Run to Unlocks", fmt.Sprintf(profile, "", "fields: {owner: ref(Unlocks)}"))
}
