package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
)

const projectTypes = `{"folders": ["."], "propertyTypes": [
	{"name": "Team", "type": "enum", "storageType": "int", "values": ["red", "blue"]},
	{"name": "Status", "type": "enum", "storageType": "int", "values": ["wet", "cold", "lost"], "valuesAsFlags": true},
	{"name": "Loot", "type": "class", "useAs": ["property"], "members": [{"name": "gold", "type": "int", "value": 1},
		{"name": "icon", "type": "file", "value": "art/coin.png"}, {"name": "status", "type": "int", "propertyType": "Status", "value": 0}]},
	{"name": "Enemy", "type": "class", "useAs": ["object", "tile"], "members": [{"name": "hp", "type": "int", "value": 250},
		{"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 5}}]},
	{"name": "Wall", "type": "class", "useAs": ["layer", "map", "tileset"], "members": [{"name": "solid", "type": "bool", "value": true}]}]}`

func TestProjectClassDefaults(t *testing.T) {
	const enemy = "(hp=250 loot=(gold=5 icon=art/coin.png status=0))"
	m := loadMap(t, "m", maptest.TMX(`class="Wall"`,
		strings.Replace(maptest.Tileset, " ", ` class="Wall" `, 1)+`<tile id="0" type="Enemy">`+maptest.Properties("hp:int=7")+`</tile></tileset>`,
		`<objectgroup class="Wall"><object type="Enemy"/><object gid="1"/><object gid="1" type="Other"/><object type="Wall"/><object template="t"/>`,
		`<object type="Enemy"><properties><property name="loot" type="class" propertytype="Loot">`+maptest.Properties("icon:file=b.png")+`</property>`,
		`<property name="team" type="int" propertytype="Team" value="1"/></properties></object></objectgroup>`),
		"t", `<template><object type="Enemy">`+maptest.Properties("hp:int=9")+`</object></template>`, "game.tiled-project", projectTypes)
	objects := m.Layers[0].Objects
	for i, expected := range []string{
		enemy, strings.Replace(enemy, "250", "7", 1), "(hp=7)", "", strings.Replace(enemy, "250", "9", 1),
		"(hp=250 loot=(gold=1 icon=b.png status=0) team=1)",
	} {
		assertEqual(t, fmt.Sprint("object ", i), formatProperties(objects[i].Properties), expected)
	}
	assertEqual(t, "the tile", formatProperties(m.Tile(1).Properties), strings.Replace(enemy, "250", "7", 1))
	for _, ps := range []tiled.Properties{m.Properties, m.Layers[0].Properties, m.Tilesets[0].Properties} {
		assertEqual(t, "a wall", formatProperties(ps), "(solid=true)")
	}
	assertEqual(t, "the enum", objects[5].Properties.Get("team").EnumNames, "blue")
	hp := objects[0].Properties.Get("hp")
	assertEqual(t, "the default's origin", fmt.Sprint(hp.File, hp.Line, hp.IsDefault, objects[1].Properties.Get("hp").IsDefault), "game.tiled-project6 true false")
}

func TestProjectRestoresMemberTypesOfJSON(t *testing.T) {
	m := loadMap(t, "maps/m", `{`+jsonGrid+`, "properties": [{"name": "e", "type": "class", "propertytype": "Enemy",
		"value": {"loot": {"icon": "b.png", "status": 5}}}]}`, "game.tiled-project", projectTypes)
	assertEqual(t, "the properties", formatProperties(m.Properties), "(e=(hp=250 loot=(gold=1 icon=maps/b.png status=5)))")
	assertEqual(t, "the flags", m.Properties[0].Members.Get("loot").Members.Get("status").EnumNames, "wet,lost")
}

func TestProjectSearch(t *testing.T) {
	makeProject := func(directory string, hp int) string {
		return fmt.Sprintf(`{"folders": [%q], "propertyTypes": [{"name": "A", "type": "class", "members": [{"name": "hp", "value": %d}]}]}`, directory, hp)
	}
	for _, c := range []struct {
		expected string
		files    []string
	}{
		{"(hp=1)", []string{"p.tiled-project", "\ufeff" + makeProject(".", 1)}},
		{"(hp=2)", []string{"p.tiled-project", makeProject(".", 1), "maps/cave/P.TILED-PROJECT", makeProject("", 2)}},
		{"(hp=2)", []string{"a.tiled-project", makeProject("art", 1), "b.tiled-project", makeProject("maps", 2)}},
		{"(hp=1)", []string{"tiled/p.tiled-project", makeProject("../maps", 1), "._p.tiled-project", "\x00\x05"}},
		{"(hp=1)", []string{"tiled/p.tiled-project", makeProject("../Maps/Cave", 1)}},
		{"", []string{"tiled/p.tiled-project", makeProject("../maps/cave/m/deeper", 1)}},
		{"", []string{"tiled/p.tiled-project", makeProject(".", 1)}},
		{"(hp=1)", []string{"a.tiled-project", makeProject(".", 1), "b.tiled-project", makeProject(".", 1), "c.tiled-project", `{"folders": ["."]}`}},
		{"(hp=3)", []string{"p.tiled-project", `{"objectTypesFile": "t.xml"}`,
			"t.xml", `<objecttypes><objecttype name="A"><property name="hp" type="int" default="3"/></objecttype></objecttypes>`}},
		{"(hp=4)", []string{"p.tiled-project", `{"objectTypesFile": "t.json"}`, "t.json", `[{"name": "A", "properties": [{"name": "hp", "value": 4}]}]`}},
		{"", []string{"p.tiled-project", `{"objectTypesFile": "missing.xml"}`}},
		{"maps/cave/m: the Tiled projects a.tiled-project and b.tiled-project", []string{"a.tiled-project", makeProject(".", 1), "b.tiled-project", makeProject(".", 2)}},
		{"p.tiled-project: not valid JSON: the file is empty", []string{"p.tiled-project", ""}},
		{"p.tiled-project:2: not valid JSON", []string{"p.tiled-project", "{\n]"}},
		{`p.tiled-project:1: property "a": its class "A" contains itself`, []string{"p.tiled-project",
			`{"propertyTypes": [{"name": "A", "type": "class", "members": [{"name": "a", "propertyType": "A", "value": {}}]}]}`}},
	} {
		m, err := tiled.Load(maptest.FS(append(c.files, "maps/cave/m", maptest.TMX(`class="A"`))...), "maps/cave/m")
		if err == nil {
			assertEqual(t, fmt.Sprint(c.files), formatProperties(m.Properties), c.expected)
		} else if c.expected == "" || !strings.HasPrefix(err.Error(), c.expected) {
			t.Errorf("%q: actual %v, expected %q", c.files, err, c.expected)
		}
	}
}
