package main

import (
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// tilesets has an animated GID 8, and GID 9, which is too tall for a grid: a
// layer that has one is drawn tile by tile.
const tilesets = maptest.Tileset + `<tile id="7"><animation><frame tileid="1" duration="100"/><frame tileid="4" duration="100"/></animation></tile></tileset>
	<tileset firstgid="9"><tile id="0"><image source="tall.png"/></tile></tileset>`

func loadMap(store *draw.Store, attributes string, body ...string) *tilemap.Map {
	return must(tilemap.Load(maptest.FS("m", maptest.TMX(attributes, body...)), "m", store, tilemap.Config{}))
}

// captureView returns 64 by 64 pixels of a map.
func captureView(store *draw.Store, m *tilemap.Map, view draw.View, filter draw.Filter, seconds float64) *image.RGBA {
	return must(captureImage(store, image.Pt(64, 64), func(d *draw.List) {
		d.SetFilter(filter)
		d.SetView(view)
		m.Draw(d, seconds)
	}))
}

var originView = draw.View{Center: geom.V(32, 32)}

func TestChangedFlippedAndAnimatedTiles(t *testing.T) {
	store := openGLStore(t)
	for _, last := range []string{"0", "9"} {
		m := loadMap(store, "", tilesets, maptest.Layer("", slices.Repeat([]string{strings.Repeat("1,", 15) + last}, 8)...))
		// Where pixel (1, 2) of a cell comes from in its tile, for each flip.
		from := []image.Point{{1, 2}, {2, 1}, {1, 5}, {5, 1}, {6, 2}, {2, 6}, {6, 5}, {5, 6}}
		for flags := range from {
			if err := m.SetTile(m.Layers()[0], flags, 0, 8|tiled.GID(flags)<<29); err != nil {
				t.Fatal(err)
			}
		}
		for seconds, frame := range map[float64]image.Point{0: {8, 0}, 0.15: {0, 8}} {
			img := captureView(store, m, originView, draw.Nearest, seconds)
			for flags, p := range from {
				if actual, expected := img.RGBAAt(8*flags+1, 2), maptest.GetTexel(frame.X+p.X, frame.Y+p.Y); actual != expected {
					t.Errorf("last tile %s, %v s, flags %d: actual %v, expected %v", last, seconds, flags, actual, expected)
				}
			}
		}
		if m.Reset(); captureView(store, m, originView, draw.Nearest, 0).RGBAAt(57, 2) != maptest.GetTexel(1, 2) {
			t.Errorf("last tile %s: Reset does not show", last)
		}
	}
}

// The layer is semitransparent, so that a gap and an overlap both change the
// alpha. It has one tile, so any other color has bled from a neighbor in the
// atlas.
func TestNoSeamsAtAnyZoom(t *testing.T) {
	store, random := openGLStore(t), rand.New(rand.NewPCG(1, 2))
	for _, corner := range []string{"2", "9"} {
		rows := strings.Fields(strings.Repeat(strings.Repeat("2,2147483650,536870914,", 200)+"2 ", 60))
		rows[0] = corner + rows[0][1:]
		m := loadMap(store, "", tilesets, maptest.Layer(`opacity="0.5" offsetx="0.3" offsety="0.7"`, rows...))
		for i := range 40 {
			// The view includes the edge between two grids, 512 cells along.
			view := draw.View{Center: geom.V(4092+8*random.Float32(), 236+8*random.Float32()), Zoom: 0.25 + 4*random.Float32()*random.Float32()}
			if i%5 == 0 {
				view.Angle = random.Float32()
			}
			img := captureView(store, m, view, draw.Filter(i%2), 0)
			for p := img.Pix; len(p) > 0; p = p[4:] {
				if p[3] != 128 || p[0] < 16 || p[0] > 30 || p[1] > 14 {
					t.Fatalf("corner tile %s, %+v: a pixel is %v", corner, view, p[:4])
				}
			}
		}
	}
}

func TestImageLayers(t *testing.T) {
	store := openGLStore(t)
	m := loadMap(store, "", `<imagelayer offsetx="11" offsety="4" repeatx="1"><image source="tall.png" trans="0000ff"/></imagelayer><imagelayer/>`,
		`<imagelayer offsety="40" tintcolor="#ff0000ff" opacity="0.2"><image source="tall.png"/></imagelayer>`)
	img := captureView(store, m, originView, draw.Nearest, 0)
	for p, expected := range map[image.Point]color.RGBA{
		{0, 4}: maptest.GetTexel(5, 0), {63, 19}: maptest.GetTexel(4, 15), {3, 4}: {}, {0, 3}: {}, {0, 20}: {},
		{7, 55}: {0, 0, 51, 51}, {8, 55}: {},
	} {
		if actual := img.RGBAAt(p.X, p.Y); actual != expected {
			t.Errorf("pixel %v is %v, expected %v", p, actual, expected)
		}
	}
}

func TestWriteImage(t *testing.T) {
	directory := t.TempDir()
	text := maptest.TMX(`backgroundcolor="#ff0000"`, strings.Replace(maptest.Tileset, "tiles.png", "../tiles.png", 1)+"</tileset>", maptest.Layer(`parallaxx="0.5"`, "6"))
	if err := os.CopyFS(directory, maptest.FS("maps/m.tmx", text)); err != nil {
		t.Fatal(err)
	}
	fsys, name, err := locateFile(filepath.Join(directory, "maps", "m.tmx"))
	if err == nil {
		err = writeImage(fsys, name, crop{&image.Point{21, 4096}, &image.Point{3, 4000}}, filepath.Join(directory, "out.png"))
	}
	if err != nil {
		t.Fatal(err)
	}
	img := must(assetfs.ReadImage(os.DirFS(directory), "out.png"))
	if img.Rect.Max != image.Pt(21, 4096) || img.RGBAAt(3, 4000) != maptest.GetTexel(8, 8) || img.RGBAAt(2, 4000).A != 0 {
		t.Errorf("the image is %v, with %v at the origin", img.Rect, img.RGBAAt(3, 4000))
	}
}
