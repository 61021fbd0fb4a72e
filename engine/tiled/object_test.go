package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func formatProperties(ps tiled.Properties) string {
	var parts []string
	for _, p := range ps {
		parts = append(parts, p.Name+"="+p.Value+formatProperties(p.Members))
	}
	if parts == nil {
		return ""
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestTemplates(t *testing.T) {
	objects := loadMap(t, "m.tmx", maptest.TMX("", eightTiles, `<objectgroup>
			<object id="1" template="t/crate.tj" x="5"/>
			<object id="2" template="t/crate.tj" gid="3" name="" rotation="0" visible="1" width="2">`+maptest.Properties("b=own")+`</object>
			<object id="3" template="t/zone.tx" class="Trap"/></objectgroup>`),
		"t/crate.tj", `{"type": "template", "tileset": {"firstgid": 1, "source": "props.tsx"},
			"object": {"gid": 2147483649, "name": "crate", "rotation": 90, "visible": false, "x": 77, "y": 77, "properties": [
				{"name": "b", "type": "string", "value": "template"}, {"name": "c", "type": "file", "value": "c.ogg"}]}}`,
		"t/zone.tx", `<template><object type="Zone"><polygon points="0,0 4,0 0,4"/></object></template>`,
		"t/props.tsx", `<tileset><tile id="0" type="Crate">`+maptest.Properties("a=tile", "c=tile")+`<image source="../tall.png"/></tile></tileset>`,
	).Layers[0].Objects
	describe := func(o *tiled.Object) string {
		return fmt.Sprintf("%q %q %#x %v %v %v %v %s", o.Name, o.Class, uint32(o.GID), o.Stored, o.Size, o.Angle, o.Visible, formatProperties(o.Properties))
	}
	assertEqual(t, "a plain instance", describe(objects[0]), `"crate" "Crate" 0x80000009 {5 0} {8 16} 1.5707964 false (a=tile b=template c=t/c.ogg)`)
	assertEqual(t, "its image", objects[0].Tile.Image.File, "tall.png")
	assertEqual(t, "an instance that overrides", describe(objects[1]), `"" "" 0x3 {0 0} {2 8} 0 true (b=own c=t/c.ogg)`)
	assertEqual(t, "a shape", fmt.Sprint(objects[2].Class, objects[2].Points), "Trap[{0 0} {4 0} {0 4}]")
}

func TestObjectBounds(t *testing.T) {
	const iso = `orientation="isometric" tilewidth="16"`
	makeAlignedTileset := func(to string) string { return strings.Replace(eightTiles, " ", ` objectalignment="`+to+`" `, 1) }
	for _, c := range []struct {
		grid, tileset, object string
		expected              geom.Rect
	}{
		{"", eightTiles, `width="4" height="2"/>`, geom.R(17, 8, 4, 2)},
		{"", eightTiles, `width="4" height="2" rotation="90"/>`, geom.R(15, 8, 2, 4)},
		{"", eightTiles, `><polyline points="0,0 -3,5"/></object>`, geom.R(14, 8, 3, 5)},
		{"", eightTiles, `gid="1"/>`, geom.R(17, 0, 8, 8)},
		{"", eightTiles, `gid="3221225473" width="16" height="4"/>`, geom.R(17, 4, 16, 4)},
		{"", eightTiles, `gid="1" width="16" rotation="90"/>`, geom.R(17, 8, 8, 16)},
		{"", makeAlignedTileset("center"), `gid="1"/>`, geom.R(13, 4, 8, 8)},
		{"", makeAlignedTileset("topright"), `gid="1"/>`, geom.R(9, 8, 8, 8)},
		{"", maptest.Tileset + `<tileoffset x="1" y="2"/></tileset>`, `gid="1" width="16" height="16"/>`, geom.R(19, -4, 16, 16)},
		{iso, eightTiles, `gid="1"/>`, geom.R(37, 4, 8, 8)},
		{iso, eightTiles, `width="8" height="8"/>`, geom.R(33, 12, 16, 8)},
		{`orientation="oblique" skewx="4"`, eightTiles, `width="8" height="8"/>`, geom.R(21, 8, 12, 8)},
	} {
		o := loadMap(t, "m", maptest.TMX(c.grid, c.tileset, `<objectgroup offsetx="1"><object x="16" y="8" `+c.object+`</objectgroup>`)).Layers[0].Objects[0]
		assertEqual(t, c.grid+c.object, o.Bounds(), c.expected)
		assertEqual(t, "its center", o.Center(), c.expected.Center())
	}
}

// propertyMaps have the same properties, in each form that Tiled has used.
var propertyMaps = []string{
	maptest.TMX("", `<properties><property name="text">  two
lines </property><property name="n" type="int" value="-3"/><property name="on" type="bool" value="true"/>
		<property name="tint" type="color" value="#80102030"/><property name="unset" type="color" value=""/>
		<property name="c" type="class" propertytype="C"><properties><property name="data" type="list">
			<item type="int" value="1"/><item type="list"><item value="x"/></item></property></properties></property></properties>`,
		maptest.Tileset+`<tile id="2">`+maptest.Properties("hp:int=5")+`<animation><frame tileid="4" duration="30"/></animation></tile></tileset>`),
	`{"version": "1.10", ` + jsonGrid + `, "properties": [{"name": "text", "type": "string", "value": "  two\nlines "},
		{"name": "n", "type": "int", "value": -3}, {"name": "on", "type": "bool", "value": true},
		{"name": "tint", "type": "color", "value": "#80102030"}, {"name": "unset", "type": "color", "value": ""},
		{"name": "c", "type": "class", "value": {"data": [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]}}],
		"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png", "tiles": [
			{"id": 2, "properties": [{"name": "hp", "type": "int", "value": 5}], "animation": [{"tileid": 4, "duration": 30}]}]}]}`,
	`{"version": 1, ` + jsonGrid + `, "properties": {"text": "  two\nlines ", "n": -3, "on": true, "tint": "#80102030", "unset": "", "c": {"data": [1, ["x"]]}},
		"propertytypes": {"n": "int", "tint": "color"},
		"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png", "tileproperties": {"2": {"hp": 5}},
			"tilepropertytypes": {"2": {"hp": "int"}}, "tiles": {"2": {"animation": [{"tileid": 4, "duration": 30}]}}}]}`,
}

func TestPropertiesOfEveryVersion(t *testing.T) {
	for _, text := range propertyMaps {
		m := loadMap(t, "m", text)
		ps := m.Properties
		assertEqual(t, "the properties", formatProperties(ps), "(c=(data=(=1 =(=x))) n=-3 on=true text=  two\nlines  tint=#80102030 unset=)")
		assertEqual(t, "the types", ps.Get("n").Type+m.Tile(3).Properties.Get("hp").Type, "intint")
		assertEqual(t, "the frame", m.Tile(3).Frames[0], tiled.Frame{Tile: m.Tile(5), Millis: 30})
		alloctest.None(t, func() {
			n, _ := ps.Get("N").Number()
			on, _ := ps.Get("on").Bool()
			tint, _ := ps.Get("tint").Color()
			_, set := ps.Get("unset").Color()
			_, found := ps.Get("absent").Number()
			if n != -3 || !on || tint != (geom.Color{R: 0x10, G: 0x20, B: 0x30, A: 0x80}) || set || found {
				t.Errorf("actual %v %v %v %v %v", n, on, tint, set, found)
			}
		})
	}
}
