package loading

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing/fstest"
)

// This file generates the assets from fixed seeds.

func formatFile(format string, args ...any) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
}

// joinItems joins n items.
func joinItems(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// generatePNG returns an RGBA PNG like pixel art: short runs of 32 colors, a quarter
// of them transparent.
func generatePNG(seed, width, height int) *fstest.MapFile {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	var c color.NRGBA
	for i := range width * height {
		if random.IntN(6) == 0 {
			c = color.NRGBA{}
			if n := uint8(random.IntN(32)); n >= 8 {
				c = color.NRGBA{n * 37, n * 91, n * 53, 255}
			}
		}
		img.SetNRGBA(i%width, i/width, c)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, img) // A buffer does not fail.
	return &fstest.MapFile{Data: out.Bytes()}
}

// generateWAV returns a WAV file of 16-bit stereo at 44.1 kHz.
func generateWAV(seconds float64) *fstest.MapFile {
	samples := make([]int16, 2*int(44100*seconds))
	for i := range samples {
		samples[i] = int16(8000 * math.Sin(float64(i/2)/16))
	}
	le := binary.LittleEndian
	data := le.AppendUint32([]byte("RIFF"), uint32(36+2*len(samples)))
	data = append(data, "WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x44\xac\x00\x00\x10\xb1\x02\x00\x04\x00\x10\x00data"...)
	data, _ = binary.Append(le.AppendUint32(data, uint32(2*len(samples))), le, samples) // It takes any []int16.
	return &fstest.MapFile{Data: data}
}

// generateAsepriteJSON returns an Aseprite export of 32-pixel frames, 16 to a row and 8 to a tag.
func generateAsepriteJSON(frames int, imageFile string) *fstest.MapFile {
	return formatFile(`{"frames": {%s}, "meta": {"image": %q, "frameTags": [%s]}}`,
		joinItems(frames, ",\n", func(i int) string {
			return fmt.Sprintf(`"hero %d.aseprite": {"frame": {"x": %d, "y": %d, "w": 32, "h": 32}, "rotated": false, "trimmed": false,
"spriteSourceSize": {"x": 0, "y": 0, "w": 32, "h": 32}, "sourceSize": {"w": 32, "h": 32}, "duration": 100}`, i, i%16*32, i/16*32)
		}),
		imageFile,
		joinItems(frames/8, ",\n", func(i int) string {
			return fmt.Sprintf(`{"name": "tag%d", "from": %d, "to": %d, "direction": "forward"}`, i, 8*i, 8*i+7)
		}))
}

// A mapSpec is a square map of 16-pixel tiles. Its ground is full, a third of its
// walls layer collides, and a tenth of its roofs layer is filled.
type mapSpec struct{ side, objects int }

var layers = []struct {
	name           string
	inverseDensity int
	firstGID       int // of the 64 tiles that it uses
}{{"ground", 1, 65}, {"walls", 3, 1}, {"roofs", 10, 129}}

func (p mapSpec) generateCells(layer int) []uint32 {
	random := rand.New(rand.NewPCG(uint64(layer), 2))
	cells := make([]uint32, p.side*p.side)
	for i := range cells {
		if random.IntN(layers[layer].inverseDensity) == 0 {
			cells[i] = uint32(layers[layer].firstGID + random.IntN(64))
		}
	}
	return cells
}

func formatCSV(cells []uint32) string {
	return joinItems(len(cells), ",", func(i int) string { return strconv.Itoa(int(cells[i])) })
}

func encodeCSVData(cells []uint32) string {
	return `<data encoding="csv">` + formatCSV(cells) + "</data>"
}

func encodeZlibData(cells []uint32) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_ = binary.Write(w, binary.LittleEndian, cells) // A buffer does not fail.
	_ = w.Close()
	return `<data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + "</data>"
}

// getObjectPosition returns an object's position in pixels.
func (p mapSpec) getObjectPosition(object int) (x, y int) {
	return object * 37 % p.side * 16, object * 101 % p.side * 16
}

// encodeTMX writes each object as an Enemy with a name, a number and a reference.
func (p mapSpec) encodeTMX(data func([]uint32) string) *fstest.MapFile {
	return formatFile(`<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="tiles.tsx"/>%s<objectgroup name="things">%s</objectgroup></map>`, p.side,
		joinItems(len(layers), "\n", func(i int) string {
			return fmt.Sprintf(`<layer name=%q width="%d" height="%[2]d">%s</layer>`, layers[i].name, p.side, data(p.generateCells(i)))
		}),
		joinItems(p.objects, "\n", func(i int) string {
			x, y := p.getObjectPosition(i)
			return fmt.Sprintf(`<object id="%d" name="enemy%[1]d" type="Enemy" x="%d" y="%d" width="16" height="16"><properties>
<property name="health" type="int" value="30"/><property name="target" type="object" value="%d"/></properties></object>`, i+1, x, y, p.objects-i)
		}))
}

// encodeJSON returns the same map as encodeTMX.
func (p mapSpec) encodeJSON() *fstest.MapFile {
	return formatFile(`{"type": "map", "version": "1.10", "orientation": "orthogonal", "width": %d, "height": %[1]d, "tilewidth": 16, "tileheight": 16,
"tilesets": [{"firstgid": 1, "source": "tiles.tsx"}], "layers": [%s, {"type": "objectgroup", "name": "things", "objects": [%s]}]}`, p.side,
		joinItems(len(layers), ",\n", func(i int) string {
			return fmt.Sprintf(`{"type": "tilelayer", "name": %q, "width": %d, "height": %[2]d, "data": [%s]}`, layers[i].name, p.side, formatCSV(p.generateCells(i)))
		}),
		joinItems(p.objects, ",\n", func(i int) string {
			x, y := p.getObjectPosition(i)
			return fmt.Sprintf(`{"id": %d, "name": "enemy%[1]d", "type": "Enemy", "x": %d, "y": %d, "width": 16, "height": 16, "properties": [
{"name": "health", "type": "int", "value": 30}, {"name": "target", "type": "object", "value": %d}]}`, i+1, x, y, p.objects-i)
		}))
}

// addTileset adds the maps' tileset: 1,024 tiles, the first 64 of which have
// a collision shape.
func addTileset(files fstest.MapFS) fstest.MapFS {
	files["tiles.png"] = generatePNG(0, 512, 512)
	files["tiles.tsx"] = formatFile(`<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/>%s</tileset>`,
		joinItems(64, "\n", func(i int) string {
			return fmt.Sprintf(`<tile id="%d"><objectgroup><object id="1" x="0" y="%d" width="16" height="%d"/></objectgroup></tile>`, i, i%2*8, 16-i%2*8)
		}))
	return files
}
