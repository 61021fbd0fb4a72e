package tilemap_test

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestVisibleTilesAreDrawnInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, layout := range layouts {
		s, cells := makeRandomMap(t, random, layout, eightTiles+tallTileset)
		offset := s.Layers()[0].Offset
		order := slices.SortedFunc(maps.Keys(cells), func(a, b image.Point) int {
			p, q := s.GetCellOrigin(a.X, a.Y), s.GetCellOrigin(b.X, b.Y)
			if s.Orientation == tiled.Oblique {
				p, q = geom.V(float32(a.X), float32(a.Y)), geom.V(float32(b.X), float32(b.Y))
			}
			if s.RightToLeft {
				p.X, q.X = q.X, p.X
			}
			if s.BottomToTop {
				p.Y, q.Y = q.Y, p.Y
			}
			return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
		})
		for range 30 {
			view := draw.View{Center: geom.V(random.Float32()*300-150, random.Float32()*200-100), Zoom: 0.5 + random.Float32()}
			quads := s.drawFrame(view, 0, nil)
			if len(quads) > 1000 {
				t.Errorf("%s: %d quads for a small screen", layout, len(quads))
			}
			for _, p := range order {
				tile := s.TileInfo(cells[p])
				fit := s.FitCell(tile, tile, cells[p])
				fit.Origin = fit.Origin.Add(s.GetCellOrigin(p.X, p.Y)).Add(offset)
				if !fit.BoundBox(tile.Size()).Overlaps(view.Visible(geom.V(64, 48)).Grow(-1)) {
					continue
				}
				i := slices.IndexFunc(quads, func(q draw.Quad) bool {
					return q.A.Sub(fit.Origin).Len()+q.B.Sub(fit.Apply(geom.V(8, 0))).Len() < 0.01
				})
				if i < 0 {
					t.Fatalf("%s, %+v: cell %v is missing or out of order", layout, view, p)
				}
				quads = quads[i+1:]
			}
		}
	}
}

func TestFarApartChunksCostOnlyTheirTiles(t *testing.T) {
	for _, layout := range layouts {
		var chunks []string
		for _, at := range []int{-4e6, 0, 4e6} {
			chunks = append(chunks, makeChunk(image.Rect(at, at, at+1, at+1), func(image.Point) tiled.GID { return 1 }))
		}
		s := loadFixture(t, tilemap.Config{}, makeInfiniteMap(layout, eightTiles, chunks...))
		if near, all := len(s.drawFrame(draw.View{}, 0, nil)), len(s.drawFrame(draw.View{Zoom: 1e-9}, 0, nil)); near != 1 || all != 3 {
			t.Errorf("%s: drew %d quads close up and %d from afar", layout, near, all)
		}
	}
}

func TestPlainLayerIsOneQuadUntilATileOverhangs(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, makeInfiniteMap("", eightTiles+tallTileset, makeChunk(image.Rect(0, 0, 32, 32), func(image.Point) tiled.GID { return 1 })))
	for _, c := range []struct {
		gid   tiled.GID
		quads int
	}{{1, 1}, {9, 1024}, {2 | tiled.FlipD, 1}} {
		if err := s.SetTile(s.Layers()[0], 5, 5, c.gid); err != nil {
			t.Fatal(err)
		}
		if actual := len(s.drawFrame(draw.View{Zoom: 0.01}, 0, nil)); actual != c.quads {
			t.Errorf("with tile %d there are %d quads, expected %d", c.gid, actual, c.quads)
		}
	}
}

func TestTilesThatAGridCouldDrawTakeFewQuads(t *testing.T) {
	layer := maptest.Layer("", slices.Repeat([]string{"1" + strings.Repeat(",0", 7)}, 64)...)
	s := loadFixture(t, tilemap.Config{}, maptest.TMX("", eightTiles, strings.Repeat(layer, 3)))
	s.list = draw.NewList(s.store, draw.Config{Quads: 8 * 5})
	// Each layer has two large visible tiles, so the quad budget covers two layers.
	if actual := len(s.drawFrame(draw.View{Center: geom.V(8, 8), Zoom: 7}, 0, nil)); actual != 2+2+1 {
		t.Errorf("there are %d quads", actual)
	}
}

func TestAnimation(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, maptest.TMX(`orientation="isometric"`, maptest.Tileset+`
		<tile id="0"><animation><frame tileid="1" duration="290"/><frame tileid="2" duration="10"/></animation></tile>
		<tile id="1"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="0"/></animation></tile></tileset>`,
		maptest.Layer("", "2147483649,2")))
	for _, c := range []struct {
		seconds  float64
		expected string
	}{{0, "1 3"}, {0.289, "1 0"}, {0.29, "2 0"}, {0.3, "1 0"}, {3000.295, "2 0"}, {0.05, "1 3"}, {-1, "1 3"}} {
		q := s.drawFrame(draw.View{}, c.seconds, nil)
		if actual := fmt.Sprint(q[0].Source[0]/8, q[1].Source[0]/8); actual != c.expected || q[0].A.X < q[0].B.X {
			t.Errorf("at %v s the tiles are %s, expected %s with the first flipped", c.seconds, actual, c.expected)
		}
	}
}

func TestActorsDrawBetweenLayers(t *testing.T) {
	makeTintedLayer := func(n int) string { return maptest.Layer(fmt.Sprintf(`name="%d" tintcolor="#%02x0000"`, n, n), "9") }
	s := loadFixture(t, tilemap.Config{}, maptest.TMX("", tallTileset, makeTintedLayer(1), makeTintedLayer(2), "<objectgroup/>",
		`<group name="roof" opacity="0.5">`, makeTintedLayer(3), "</group>", "<objectgroup/>", maptest.Layer(`name="last"`, "9")))
	order := func() (text string) {
		for _, q := range s.drawFrame(draw.View{}, 0, func() {
			for _, layer := range []int{1, 0} {
				s.list.SetLayer(layer)
				s.list.FillRect(geom.R(0, 0, 1, 1), geom.Color{R: uint8(100 + layer), A: 255})
			}
		}) {
			text += fmt.Sprintf("%d/%d ", q.Color.R, q.Color.A)
		}
		return text
	}
	check := func(expected string) {
		t.Helper()
		if actual := order(); actual != expected {
			t.Errorf("actual %s\nexpected %s", actual, expected)
		}
	}
	check("1/255 2/255 100/255 3/128 101/255 255/255 ")
	s.Layer("roof").Fade(0.5)
	s.Layer("1").Show(false)
	check("2/255 100/255 3/64 101/255 255/255 ")
	s.Layer("roof").Show(false)
	check("2/255 100/255 101/255 255/255 ")
}

func TestOnlyAnAddLayerIsAdditive(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, maptest.TMX("", tallTileset, maptest.Layer(`mode="add"`, "9"), maptest.Layer(`mode="multiply"`, "9")))
	if q := s.drawFrame(draw.View{}, 0, nil); q[0].Flags&draw.QuadAdditive == 0 || q[1].Flags&draw.QuadAdditive != 0 {
		t.Errorf("the flags are %v and %v", q[0].Flags, q[1].Flags)
	}
}

// An uploadRecorder is a renderer that retains the last pixels written.
type uploadRecorder struct {
	draw.Headless
	pixels []byte
}

func (u *uploadRecorder) WriteTexture(_ draw.TextureID, _ image.Rectangle, pixels []byte, _ int) {
	u.pixels = slices.Clone(pixels)
}

func TestTransparentColor(t *testing.T) {
	var u uploadRecorder
	files := maptest.FS("m", maptest.TMX("", `<imagelayer><image source="tall.png" trans="0400ff"/></imagelayer>`))
	if _, err := tilemap.Load(files, "m", draw.NewStore(&u), tilemap.Config{}); err != nil {
		t.Fatal(err)
	}
	if expected := []byte{0, 0, 255, 255, 0, 0, 0, 0, 8, 0, 255, 255}; !slices.Equal(u.pixels[:12], expected) {
		t.Errorf("the first three pixels are %v, expected %v", u.pixels[:12], expected)
	}
}

func TestParallax(t *testing.T) {
	text := maptest.TMX(`parallaxoriginx="10"`, tallTileset, maptest.Layer(`parallaxx="0.5"`, "9"), maptest.Layer("", "9"))
	for c, expected := range map[*tilemap.Config][2]float32{{}: {12, 2}, {NoParallax: true}: {2, 2}} {
		s := loadFixture(t, *c, text)
		s.drawFrame(draw.View{Center: geom.V(30, 0)}, 0, nil)
		zeroOf := func(b draw.Batch) float32 { return b.Transform.Apply(geom.Vec2{}).X }
		if actual := [2]float32{zeroOf(s.batches[0]), zeroOf(s.batches[len(s.batches)-1])}; actual != expected {
			t.Errorf("%+v: the layers start at %v, expected %v", *c, actual, expected)
		}
	}
}

func TestTileObjects(t *testing.T) {
	objects := `<object gid="1" x="1" y="9"/><object gid="1" x="2" y="3" opacity="0.5"/><object gid="1" x="3" y="9"/>
		<object gid="1" x="4" visible="0"/><object gid="1" x="5" class="Coin"/><object x="6" width="9" height="9"/>` +
		strings.Repeat(`<object gid="1" x="900"/>`, 100)
	omit := tilemap.Config{Omit: func(o *tiled.Object) bool { return o.Class == "Coin" }}
	for order, expected := range map[string]string{"topdown": "2/128 1/255 3/255 ", "index": "1/255 2/128 3/255 "} {
		actual := ""
		for _, q := range loadFixture(t, omit, maptest.TMX("", eightTiles, `<objectgroup draworder="`+order+`">`+objects+`</objectgroup>`)).drawFrame(draw.View{}, 0, nil) {
			actual += fmt.Sprint(q.A.X, "/", q.Color.A, " ")
		}
		if actual != expected {
			t.Errorf("%s: actual %s, expected %s", order, actual, expected)
		}
	}
}
