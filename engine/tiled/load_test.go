package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	eightTiles     = maptest.Tileset + "</tileset>"
	jsonGrid       = `"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8`
	jsonEightTiles = `"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png"}]`
)

// loadMap reads the first of some files, given as for [maptest.FS].
func loadMap(t *testing.T, files ...string) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(maptest.FS(files...), files[0])
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func assertEqual[T comparable](t *testing.T, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %+v, expected %+v", label, actual, expected)
	}
}

func Example() {
	assets := maptest.FS("cave.tmx", maptest.TMX("", eightTiles, maptest.Layer(`name="floor"`, "1,2", "0,8")))
	m, err := tiled.Load(assets, "cave.tmx")
	if err != nil {
		fmt.Println(err)
		return
	}
	cells := m.Layer("floor").Chunks[0].GIDs
	fmt.Println(cells, m.Tile(cells[3]).Rect)
	// Output: [1 2 0 8] (24,8)-(32,16)
}

func encodeCells(compression string, data []byte) string {
	var b bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&b)
	case "zlib":
		w = zlib.NewWriter(&b)
	case "zstd":
		w, _ = zstd.NewWriter(&b, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<16))
	default:
		return base64.StdEncoding.EncodeToString(data)
	}
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		panic("cannot compress")
	}
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

func makeXMLMap(data string) string {
	return maptest.TMX("", eightTiles, `<layer name="L" width="2" height="2">`+data+`</layer>`)
}

func makeJSONMap(members string) string {
	return `{` + jsonGrid + `,` + jsonEightTiles + `, "layers": [{"type": "tilelayer", "width": 2, "height": 2, ` + members + `}]}`
}

// listEncodings returns the cells 1, 0, 0xF0000002, 8 in every form.
func listEncodings() []string {
	data, _ := binary.Append(nil, binary.LittleEndian, []uint32{1, 0, 0xF0000002, 8})
	maps := []string{
		makeXMLMap("<data encoding=\"csv\">\r\n1, 0,\r\n4026531842,8\r\n</data>"),
		makeXMLMap(`<data encoding="csv">1.0,2147483648,-268435454,8,</data>`),
		makeXMLMap(`<data> <tile gid="1"/> <tile/> <tile gid="4026531842"></tile> <tile gid="8"/> </data>`),
		makeXMLMap("<data encoding=\"csv\">1,0&#44;<!-- 7, -->4026531842<![CDATA[,]]>000000008</data>"),
		makeJSONMap(`"other": {"data": ["]", [null]]}, "n\u0061me": "\"\\", "d\u0061ta": [1,0,4026531842,8]`),
		"\ufeff" + makeJSONMap("\"data\" :\n[1, 0,\n4026531842, 8]"),
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		maps = append(maps,
			makeXMLMap(fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n\t %s\n </data>", c, encodeCells(c, data))),
			makeJSONMap(fmt.Sprintf(`"data": %q, "encoding": "base64", "compression": %q`, encodeCells(c, data), c)))
	}
	return maps
}

func TestEveryEncoding(t *testing.T) {
	for _, text := range listEncodings() {
		m := loadMap(t, "m.json", text)
		actual := m.Layers[0].Chunks[0].GIDs
		if !slices.Equal(actual, []tiled.GID{1, 0, 0xF0000002, 8}) || m.Tile(actual[2]).ID != 1 {
			t.Errorf("%s: actual %v", text, actual)
		}
	}
}

func TestChunksKeepTheirPositionAndSize(t *testing.T) {
	for _, text := range []string{
		maptest.TMX(`infinite="1"`, eightTiles, `<layer width="4" height="4"><data encoding="csv">
			<chunk x="-17" y="-1" width="1" height="2">1,2</chunk><chunk x="40" y="3" width="3" height="1">3,4,5</chunk></data></layer>`),
		strings.Replace(makeJSONMap(`"startx": -17, "chunks": [{"x": -17, "y": -1, "width": 1, "height": 2, "data": [1,2]},
			{"x": 40, "y": 3, "width": 3, "height": 1, "data": [3,4,5]}]`), "{", `{"infinite": true,`, 1),
	} {
		l := loadMap(t, "m", text).Layers[0]
		assertEqual(t, "the layer", fmt.Sprint(l.Cells, l.Chunks), "(-17,-1)-(43,4) [{(-17,-1)-(-16,1) [1 2]} {(40,3)-(43,4) [3 4 5]}]")
	}
}

func TestTilesetsAndPaths(t *testing.T) {
	m := loadMap(t, "maps/m.json", `{`+jsonGrid+`, "tilesets": [
			{"firstgid": 100, "source": "..\\my sets\\things.json"}, {"firstgid": 1, "source": "../my sets/sheet.tsx"},
			{"firstgid": 50, "source": "../my sets/sheet.tsx"}]}`,
		"my sets/sheet.tsx", `<tileset tilewidth="6" tileheight="6" margin="1" spacing="2" columns="9">
			<image source="../tiles.png" width="99" height="99" trans="ff00ff"/>
			<tile id="1" type="old">`+maptest.Properties("notes:file=a/b.txt")+`</tile><tile id="2" class="new"/><tile id="70" class="gone"/></tileset>`,
		"my sets/things.json", `{"tilecount": 2, "tiles": [{"id": 9, "image": "../tall.png"},
			{"id": 3, "image": "../tiles.png", "x": 2, "y": 1, "width": 5, "height": 4}]}`)
	assertEqual(t, "tile 6", m.Tile(6).Rect, image.Rect(9, 9, 15, 15))
	assertEqual(t, "the second use of the sheet", m.Tile(55), m.Tile(6))
	assertEqual(t, "the color key", m.Tile(1).Image.Key, geom.RGB(0xff00ff))
	assertEqual(t, "the classes", m.Tile(2).Class+m.Tile(3).Class, "oldnew")
	assertEqual(t, "a file property", m.Tile(2).Properties.Get("notes").Text(), "my sets/a/b.txt")
	assertEqual(t, "a whole image", m.Tile(109).Rect, image.Rect(0, 0, 8, 16))
	assertEqual(t, "part of an image", m.Tile(103).Rect, image.Rect(2, 1, 7, 5))
	for _, gap := range []tiled.GID{0, 9, 49, 100, 104, 110} {
		assertEqual(t, fmt.Sprint("tile ", gap), m.Tile(gap), nil)
	}
}

func TestEmbeddedImage(t *testing.T) {
	m := loadMap(t, "m", maptest.TMX("", `<tileset firstgid="1" tilewidth="8" tileheight="8"><image format="png"><data encoding="base64">`+encodeCells("", maptest.PNG(24, 8))+`</data></image></tileset>`))
	assertEqual(t, "the number of tiles", len(m.Tilesets[0].Tiles), 3)
}

func TestLayersKeepTheirOrderAndInheritFromGroups(t *testing.T) {
	m := loadMap(t, "m", maptest.TMX(`future="1"`, `<editorsettings><layer/></editorsettings><imagelayer name="a" x="3" y="4"/>`,
		`<group name="g" offsetx="1.5" opacity="0.5" tintcolor="#80ff8000" parallaxx="0.5">`+maptest.Properties("depth=deep"),
		`<objectgroup name="b" offsetx="2" offsety="1" opacity="0.5" tintcolor="#808080" parallaxx="0.5" mode="add"/>`,
		`<group name="h" visible="0"><layer name="c"/></group></group>`,
		`<objectgroup name="d"/><imagelayer name="e" repeatx="1">`+maptest.Properties("actor_layer:int=7")+`<image source="tall.png" trans="#010203"/></imagelayer><layer name="f"/>`))
	var order string
	for _, l := range m.Layers {
		order += fmt.Sprint(l.Name, l.ActorLayer, " ")
	}
	assertEqual(t, "the order and actor layers", order, "a0 g0 b0 h1 c1 d1 e7 f7 ")
	describeLayer := func(name string) string {
		l := m.Layer(name)
		return fmt.Sprint(l.Visible, l.Opacity, l.Tint, l.Offset, l.Parallax)
	}
	assertEqual(t, "a", describeLayer("a"), "true 1 {255 255 255 255} {3 4} {1 1}")
	assertEqual(t, "b", describeLayer("b"), "true 0.25 {128 64 0 128} {3.5 1} {0.25 1}")
	assertEqual(t, "c", describeLayer("c"), "false 0.5 {255 128 0 128} {1.5 0} {0.5 1}")
	assertEqual(t, "d", describeLayer("d"), "true 1 {255 255 255 255} {0 0} {1 1}")
	assertEqual(t, "a group's property", m.Layer("c").Property("depth").Text(), "deep")
	assertEqual(t, "e", fmt.Sprint(m.Layer("e").RepeatX, m.Layer("e").RepeatY, m.Layer("e").Image.Key), "true false {1 2 3 255}")
}

func TestGIDLookup(t *testing.T) {
	m := loadMap(t, "m", maptest.TMX("", strings.Replace(eightTiles, `"1"`, `"21"`, 1)))
	assertEqual(t, "the GIDs", fmt.Sprint(m.GID("eight", 2), m.GID("eight", 8), m.GID("nine", 2)), "23 0 0")
}

func TestPerspective(t *testing.T) {
	p := loadMap(t, "m", maptest.TMX("", maptest.Properties("near_y:float=300", "nearScale:float=1.5", "far_y:int=100", "far scale=0.5"))).Perspective
	for y, expected := range map[float32]float32{-50: 0.5, 100: 0.5, 150: 0.75, 300: 1.5, 900: 1.5} {
		assertEqual(t, fmt.Sprint("the scale at ", y), p.Scale(y), expected)
	}
	assertEqual(t, "the scale with no perspective", loadMap(t, "m", maptest.TMX("")).Perspective.Scale(5), 1)
}

func TestErrorsGiveFileLineAndCause(t *testing.T) {
	staleAnimation := maptest.Tileset + `<tile id="0"><animation><frame tileid="8" duration="1"/></animation></tile></tileset>`
	loadMap(t, "m", maptest.TMX("", staleAnimation, maptest.Layer("", "2"))) // A stale animation is an error only if the map uses its tile.
	for _, c := range [][2]string{
		{"", "m: not a Tiled map"},
		{`{"frames": {}}`, "m: not a Tiled map"},
		{"<map>\n<layer>\n</map>", "m:3: not valid XML"},
		{"{\n\"width\": 1,\n}", "m:2: not valid JSON"},
		{"{" + jsonGrid + "}\n}", "m:2: not valid JSON"},
		{"{\n\"layers\": [{\"data\": [1,\n2", "m:3: not valid JSON"},
		{maptest.TMX(`orientation="round"`), `m:1: map orientation is "round"`},
		{maptest.TMX(`tilewidth="0"`), "m:1: map tilewidth is 0"},
		{maptest.TMX("", `<layer opacity="NaN"/>`), `m:2: layer opacity is "NaN"`},
		{maptest.TMX("", `<tileset firstgid="1" source="a.tsx"/>`), "m:2: tileset: a.tsx: file does not exist"},
		{maptest.TMX("", `<tileset firstgid="1" source="m"/>`), "m:2: tileset: m: not a Tiled tileset"},
		{maptest.TMX("", `<imagelayer><image source="../a.png"/></imagelayer>`), "m:2: image: ../a.png: file does not exist: the path leads out"},
		{maptest.TMX("", `<objectgroup><object template="a.tx"/></objectgroup>`), "m:2: object: a.tx: file does not exist"},
		{maptest.TMX("", `<objectgroup><object><polygon points="1;2"/></object></objectgroup>`), `m:2: polygon has the point "1;2"`},
		{maptest.TMX("", eightTiles, maptest.Layer(`name="L"`, "1,9")), `m:3: layer "L", cell 1,0: tile 9 would be tile 8 of tileset "eight"`},
		{maptest.TMX("", staleAnimation, maptest.Layer("", "1")), `m:3: layer "", cell 0,0: the animation of tile 0 in tileset "eight" shows tile 8`},
		{makeXMLMap(`<data encoding="csv">1,2,3</data>`), `m:3: layer "L": its data has 3 cells, expected 4`},
		{makeXMLMap(`<data encoding="csv">1,2,x,4</data>`), `m:3: layer "L": cell 2 is "x"`},
		{makeXMLMap(`<data encoding="csv">1,,3,4</data>`), `m:3: layer "L": cell 1 is ""`},
		{makeXMLMap(`<data encoding="csv">4294967297,2,3,4</data>`), `m:3: layer "L": cell 0 is "4294967297"`},
		{makeXMLMap("<data encoding=\"csv\">\n1,2,\n3,4\n</data>\n</lair>"), "m:7: not valid XML"},
		{maptest.TMX("", `<layer width="1" height="1"><data encoding="csv">`+"\n0\n</data></layer>", `<layer opacity="x"/>`), `m:5: layer opacity is "x"`},
		{makeJSONMap(`"data": [1, [2], 3, 4]`), `m:1: layer "": cell 1 is "[2]"`},
		{makeJSONMap("\"data\": [1,\n2,\n3, 4]},\n{\"type\": \"group\", \"opacity\": true"), `m:4: group opacity is "true"`},
		{makeXMLMap(`<data encoding="base64" compression="zlib">AAAA</data>`), `m:3: layer "L": its data is not valid zlib`},
		{makeXMLMap(`<data encoding="base64" compression="lz4">AAAA</data>`), `m:3: layer "L": compression "lz4"`},
		{"{" + jsonGrid + ",\n\"layers\": [\n{\"type\": \"group\", \"opacity\": \"x\"}]}", `m:3: group opacity is "x"`},
		{maptest.TMX("", maptest.Properties("near_y=1")), `m:2: property "near_y": perspective needs`},
		{maptest.TMX("", `<layer>`+maptest.Properties("actor_layer:int=32")+`</layer>`), `m:2: property "actor_layer": the value is "32"; expected an integer from 0 to 31`},
	} {
		_, err := tiled.Load(maptest.FS("m", c[0]), "m")
		if err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%s\nactual   %v\nexpected %s", c[0], err, c[1])
		}
		assertEqual(t, "a match with ErrNotExist", errors.Is(err, fs.ErrNotExist), strings.Contains(c[1], "does not exist"))
	}
}

func TestLimitsAreRefusedInLittleMemory(t *testing.T) {
	loadWithLittleMemory := func(text string) error {
		files := maptest.FS("m", text)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := tiled.Load(files, "m")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 8<<20 {
			t.Errorf("%.80s: took %d bytes", text, after.TotalAlloc-before.TotalAlloc)
		}
		return err
	}
	for _, text := range []string{
		maptest.TMX("", `<layer width="100000" height="100000"><data encoding="csv">0</data></layer>`),
		maptest.TMX("", strings.Repeat(`<layer width="4096" height="4096"/>`, 5)),
		maptest.TMX(`infinite="1"`, `<layer><data><chunk x="20000000" width="1" height="1"/></data></layer>`),
		maptest.TMX("", strings.Repeat("<group>", 1e5)),
		maptest.TMX("", strings.Repeat("<group/>", tiled.MaxLayers+1)),
		`{"a":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}",
	} {
		if err := loadWithLittleMemory(text); !errors.Is(err, assetfs.ErrTooLarge) {
			t.Errorf("%.80s: actual %v", text, err)
		}
	}
	zeros := make([]byte, 32<<20)
	for _, c := range []string{"gzip", "zlib", "zstd"} {
		err := loadWithLittleMemory(makeXMLMap(fmt.Sprintf(`<data encoding="base64" compression=%q>%s</data>`, c, encodeCells(c, zeros))))
		if err == nil || !strings.Contains(err.Error(), "more than the 4 cells") {
			t.Errorf("%s: actual %v", c, err)
		}
	}
}

func TestLimitsCountAllTheFilesOfAMap(t *testing.T) {
	// Only a header is read, so a GIF's can claim 8192 by 8192 pixels.
	const huge = "GIF89a\x00\x20\x00\x20\x00\x00\x00"
	var imageLayers string
	for key := range 5 {
		imageLayers += fmt.Sprintf(`<imagelayer><image source="huge" trans="%06d"/></imagelayer>`, key)
	}
	template := `<template><object><polygon points="` + strings.Repeat("1,1 ", 4096) + `"/></object></template>`
	for unit, body := range map[string]string{
		"pixels":   imageLayers,
		"tiles":    `<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="huge"/></tileset>`,
		"elements": `<objectgroup>` + strings.Repeat(`<object template="t"/>`, 1024) + `</objectgroup>`,
	} {
		_, err := tiled.Load(maptest.FS("m", maptest.TMX("", body), "huge", huge, "t", template), "m")
		if !errors.Is(err, assetfs.ErrTooLarge) || !strings.Contains(err.Error(), unit) {
			t.Errorf("too many %s give %v", unit, err)
		}
	}
}

func TestBackgroundHasItsAlphaFirst(t *testing.T) {
	assertEqual(t, "the background", loadMap(t, "m", maptest.TMX(`backgroundcolor="#80102030"`)).Background, geom.Color{R: 0x10, G: 0x20, B: 0x30, A: 0x80})
}

func FuzzLoad(f *testing.F) {
	for _, text := range append(listEncodings(), propertyMaps...) {
		f.Add(text, `<template>`+eightTiles+`<object gid="1"/></template>`)
	}
	f.Add(maptest.TMX("", `<tileset firstgid="1" source="other"/><objectgroup><object gid="1"/></objectgroup>`), eightTiles)
	f.Add(maptest.TMX("", `<objectgroup><object template="other"/></objectgroup>`), `{"object": {"polygon": [{"x": 1, "y": 2}]}}`)
	f.Fuzz(func(t *testing.T, text, other string) {
		m, err := tiled.Load(maptest.FS("m", text, "other", other), "m")
		if err != nil {
			if e, ok := errors.AsType[*assetfs.Error](err); !ok || e.File == "" {
				t.Errorf("%v names no file", err)
			}
			return
		}
		for _, l := range m.Layers {
			for _, chunk := range l.Chunks {
				assertEqual(t, "a chunk's length", len(chunk.GIDs), chunk.Cells.Dx()*chunk.Cells.Dy())
			}
			for _, o := range l.Objects {
				assertEqual(t, "an object's tile", m.Tile(o.GID), o.Tile)
			}
		}
	})
}
