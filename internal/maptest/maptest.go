// Package maptest makes small Tiled maps in memory, for tests.
package maptest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing/fstest"
)

// Tileset is an embedded tileset of eight 8 px tiles, four to a row, from GID
// 1. It is left open for tile elements: end it with </tileset>.
const Tileset = `<tileset firstgid="1" name="eight" tilewidth="8" tileheight="8"><image source="tiles.png"/>`

// GetTexel returns the color at a point of an image from [PNG]. The color
// encodes the point's coordinates.
func GetTexel(x, y int) color.RGBA { return color.RGBA{uint8(4 * x), uint8(4 * y), 255, 255} }

// PNG returns an image file made of [Texel] colors.
func PNG(width, height int) []byte {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, GetTexel(x, y))
		}
	}
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		panic(err)
	}
	return b.Bytes()
}

// FS returns files given as a name and its text, then the next name, and so on.
// It adds tiles.png, 32 by 16, and tall.png, 8 by 16.
func FS(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{"tiles.png": {Data: PNG(32, 16)}, "tall.png": {Data: PNG(8, 16)}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

// TMX returns an orthogonal map of 4 by 4 cells of 8 px, unless attributes say
// otherwise. Each part of its body starts a line, from line 2.
func TMX(attributes string, body ...string) string {
	for _, defaultAttribute := range []string{`orientation="orthogonal"`, `width="4"`, `height="4"`, `tilewidth="8"`, `tileheight="8"`} {
		if name, _, _ := strings.Cut(defaultAttribute, `"`); !strings.Contains(" "+attributes, " "+name) {
			attributes += " " + defaultAttribute
		}
	}
	return "<map " + attributes + ">\n" + strings.Join(body, "\n") + "\n</map>"
}

// Layer returns a tile layer with one line of CSV for each row.
func Layer(attributes string, rows ...string) string {
	return fmt.Sprintf(`<layer %s width="%d" height="%d"><data encoding="csv">%s</data></layer>`,
		attributes, 1+strings.Count(rows[0], ","), len(rows), strings.Join(rows, ","))
}

// Properties returns a properties element. Each is written name=value, or
// name:type=value.
func Properties(properties ...string) string {
	var b strings.Builder
	for _, p := range properties {
		key, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(key, ":")
		fmt.Fprintf(&b, `<property name="%s" type="%s" value="%s"/>`, name, kind, value)
	}
	return "<properties>" + b.String() + "</properties>"
}
