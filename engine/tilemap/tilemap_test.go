package tilemap_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	eightTiles = maptest.Tileset + "</tileset>"
	// tallTileset adds GID 9, which is 8 by 16 and has a tile offset.
	tallTileset = `<tileset firstgid="9"><tileoffset x="-3" y="2"/><tile id="0"><image source="tall.png"/></tile></tileset>`
)

// layouts are the attributes of a map of each layout.
var layouts = []string{
	``, `renderorder="right-up"`, `renderorder="left-down"`, `renderorder="left-up"`,
	`orientation="isometric" tilewidth="16" renderorder="left-up"`,
	`orientation="staggered"`, `orientation="staggered" staggeraxis="x" staggerindex="even"`,
	`orientation="hexagonal" hexsidelength="4" staggeraxis="x"`, `orientation="hexagonal" hexsidelength="4" staggerindex="even"`,
	`orientation="oblique" skewx="5" skewy="-2"`,
}

// A fixture is a map and a draw list whose batches are recorded.
type fixture struct {
	*tilemap.Map
	store   *draw.Store
	list    *draw.List
	quads   []draw.Quad
	batches []draw.Batch
}

func newFixture() *fixture {
	s := &fixture{}
	s.store = draw.NewStore(&draw.Headless{OnDraw: func(b *draw.Batch) {
		s.quads, s.batches = append(s.quads, b.Quads...), append(s.batches, *b)
	}})
	s.list = draw.NewList(s.store, draw.Config{Quads: 4096, Batches: 64})
	return s
}

func loadFixture(t testing.TB, c tilemap.Config, text string) *fixture {
	t.Helper()
	s := newFixture()
	var err error
	if s.Map, err = tilemap.Load(maptest.FS("m", text), "m", s.store, c); err != nil {
		t.Fatal(err)
	}
	return s
}

// drawFrame draws on a screen of 64 by 48, and returns the quads.
func (s *fixture) drawFrame(view draw.View, seconds float64, after func()) []draw.Quad {
	s.quads, s.batches = s.quads[:0], s.batches[:0]
	s.list.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(64, 48), image.Point{}, draw.Fit), View: view})
	if s.Draw(s.list, seconds); after != nil {
		after()
	}
	s.list.End()
	return s.quads
}

// makeChunk returns a chunk element with the GIDs that pick gives.
func makeChunk(cells image.Rectangle, pick func(image.Point) tiled.GID) string {
	var b strings.Builder
	for i := range cells.Dx() * cells.Dy() {
		fmt.Fprint(&b, pick(cells.Min.Add(image.Pt(i%cells.Dx(), i/cells.Dx()))), ",")
	}
	return fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, cells.Min.X, cells.Min.Y, cells.Dx(), cells.Dy(), &b)
}

func makeInfiniteMap(attributes, tilesets string, chunks ...string) string {
	return maptest.TMX(attributes+` infinite="1"`, tilesets, `<layer offsetx="3" offsety="-21"><data encoding="csv">`+strings.Join(chunks, "")+`</data></layer>`)
}

// makeRandomMap returns an infinite map and its cells, which lie around the origin.
func makeRandomMap(t *testing.T, random *rand.Rand, layout, tilesets string) (*fixture, map[image.Point]tiled.GID) {
	cells := map[image.Point]tiled.GID{}
	pick := func(p image.Point) tiled.GID {
		if gid := pickRandomGID(random); gid != 0 {
			cells[p] = gid
		}
		return cells[p]
	}
	text := makeInfiniteMap(layout, tilesets, makeChunk(image.Rect(-25, -19, 7, 3), pick), makeChunk(image.Rect(-2, 3, 21, 18), pick))
	return loadFixture(t, tilemap.Config{}, text), cells
}

func pickRandomGID(random *rand.Rand) tiled.GID {
	if random.IntN(4) == 0 {
		return 0
	}
	return tiled.GID(1+random.IntN(9)) | tiled.GID(random.IntN(16))<<28
}

func Example() {
	assets := maptest.FS("cave.tmx", maptest.TMX("", eightTiles, maptest.Layer(`name="walls"`, "1,2", "3,4")))
	store := draw.NewStore(&draw.Headless{})
	m, err := tilemap.Load(assets, "cave.tmx", store, tilemap.Config{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer m.Free()

	walls := m.Layer("walls")
	x, y := m.CellAt(walls, geom.V(12, 3))
	fmt.Println(x, y, m.Tile(walls, x, y))
	fmt.Println(m.SetTile(walls, x, y, 0), m.Tile(walls, x, y), m.LoadedTile(walls, x, y))
	// Output:
	// 1 0 2
	// <nil> 0 2
}

func TestSetTileAndReset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, layout := range layouts {
		s, loaded := makeRandomMap(t, random, layout, eightTiles+tallTileset)
		l, changed := s.Layers()[0], map[image.Point]tiled.GID{}
		check := func() {
			for i := range 100 * 100 {
				p := image.Pt(i%100-50, i/100-50)
				expected, ok := changed[p]
				if !ok {
					expected = loaded[p]
				}
				if s.Tile(l, p.X, p.Y) != expected || s.LoadedTile(l, p.X, p.Y) != loaded[p] {
					t.Fatalf("%s: cell %v is %#x, expected %#x", layout, p, s.Tile(l, p.X, p.Y), expected)
				}
			}
		}
		for range 900 {
			p := image.Pt(random.IntN(100)-50, random.IntN(100)-50)
			changed[p] = pickRandomGID(random)
			if err := s.SetTile(l, p.X, p.Y, changed[p]); err != nil {
				t.Fatal(err)
			}
		}
		check()
		s.Reset()
		clear(changed)
		check()
	}
}

func TestSetTileRefusals(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, maptest.TMX("", eightTiles, maptest.Layer("", "1,2"), "<objectgroup/>"))
	far := loadFixture(t, tilemap.Config{Changes: 2}, makeInfiniteMap("", eightTiles))
	tiles, wide := s.Layers()[0], far.Layers()[0]
	alloctest.None(t, func() {
		for i, c := range [...][2]error{
			{s.SetTile(nil, 0, 0, 1), tilemap.ErrNoLayer},
			{s.SetTile(s.Layers()[1], 0, 0, 1), tilemap.ErrNoLayer},
			{s.SetTile(wide, 0, 0, 1), tilemap.ErrNoLayer},
			{s.SetTile(tiles, 2, 0, 1), tilemap.ErrNoCell},
			{s.SetTile(tiles, 0, 0, 9), tilemap.ErrNoTile},
			{far.SetTile(wide, -1e6, 0, 1), nil},
			{far.SetTile(wide, 1e6, 0, 1), nil},
			{far.SetTile(wide, 0, 0, 1), limit.ErrReached},
			{far.SetTile(wide, 1e6, 0, 0), nil}, // This frees its page.
			{far.SetTile(wide, 0, 0, 1), nil},
		} {
			if !errors.Is(c[0], c[1]) {
				t.Errorf("call %d gave %v, expected %v", i, c[0], c[1])
			}
		}
		far.Reset()
	})
	if s.Tile(tiles, 0, 0) != 1 || s.Tile(nil, 0, 0) != 0 || s.Tile(tiles, -1, 0) != 0 {
		t.Error("a refusal changed a cell")
	}
}

// fullMap has each kind of layer, an animation and collision shapes.
var fullMap = maptest.TMX(`width="2" height="2"`, maptest.Tileset+`
	<tile id="1"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile>
	<tile id="4"><objectgroup><object><polygon points="0,0 8,0 4,4 8,8 0,8"/></object></objectgroup></tile></tileset>`, tallTileset,
	`<imagelayer repeatx="1" parallaxx="0.5"><image source="tall.png"/></imagelayer>`,
	maptest.Layer(`name="ground"`, "1,1", "5,1"), maptest.Layer("", "9,0", "0,5"),
	`<objectgroup><object name="door" gid="5" x="4" y="9"/></objectgroup>`)

func TestLoadingLeaksNothing(t *testing.T) {
	s, files := newFixture(), maptest.FS("m", fullMap)
	for range 50 {
		m, err := tilemap.Load(files, "m", s.store, tilemap.Config{})
		if err != nil {
			t.Fatal(err)
		}
		m.Free()
		m.Free()
		s.Map = m
	}
	if quads := s.drawFrame(draw.View{}, 0, nil); len(quads) > 0 {
		t.Errorf("a freed map drew %d quads", len(quads))
	}
	truncated := files["tall.png"]
	truncated.Data = truncated.Data[:len(truncated.Data)-20]
	if _, err := tilemap.Load(files, "m", s.store, tilemap.Config{}); err == nil || !strings.Contains(err.Error(), "tall.png: cannot decode") {
		t.Errorf("a corrupt image gave %v", err)
	}
	if usage := s.store.Usage(); usage != (draw.Usage{}) {
		t.Errorf("the store holds %+v", usage)
	}
}

func TestNextMapSharesImages(t *testing.T) {
	var uploads uploadRecorder
	store := draw.NewStore(&uploads)
	files := maptest.FS("m", maptest.TMX("", `<imagelayer><image source="tall.png"/></imagelayer>`),
		"keyed", maptest.TMX("", `<imagelayer><image source="tall.png" trans="0000ff"/></imagelayer>`))
	var current *tilemap.Map
	changeMap := func(name string, expectUpload bool) {
		t.Helper()
		uploads.pixels = nil
		next, err := tilemap.Load(files, name, store, tilemap.Config{Previous: current})
		if err != nil || (uploads.pixels != nil) != expectUpload {
			t.Fatalf("%s: %v; expected an upload: %v", name, err, expectUpload)
		}
		if current != nil {
			current.Free()
			current.Free()
		}
		if current = next; store.Usage() == (draw.Usage{}) {
			t.Fatalf("%s: freeing the previous map freed this one's image", name)
		}
	}
	changeMap("m", true)
	changeMap("m", false)
	changeMap("m", false)
	changeMap("keyed", true)
	files["tall.png"].Data = maptest.PNG(8, 17)
	changeMap("keyed", true)
	if current.Free(); store.Usage() != (draw.Usage{}) {
		t.Errorf("the store holds %+v", store.Usage())
	}
}

func TestLookups(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, fullMap)
	if s.Bounds() != geom.R(0, 0, 16, 16) || s.Object("door").Stored != geom.V(4, 9) || s.Layer("ground") != s.Layers()[1] ||
		s.Object("none") != nil || s.Layer("none") != nil || len(s.TileInfo(5|tiled.FlipH).Shapes) != 1 {
		t.Error("a lookup is wrong")
	}
	s = loadFixture(t, tilemap.Config{}, makeInfiniteMap("", eightTiles, makeChunk(image.Rect(-2, -1, 0, 1), func(image.Point) tiled.GID { return 1 })))
	l := s.Layers()[0]
	if s.Bounds() != geom.R(-16, -8, 16, 16) || s.CellCenter(l, -1, 0) != geom.V(-1, -17) || image.Pt(s.CellAt(l, geom.V(2.5, -22))) != image.Pt(-1, -1) {
		t.Error("an infinite map's bounds or cells are wrong")
	}
}

func FuzzMap(f *testing.F) {
	f.Add(fullMap, 0, 0, uint32(2))
	for _, layout := range layouts {
		f.Add(makeInfiniteMap(layout, eightTiles+tallTileset, makeChunk(image.Rect(-1, -1, 1, 1), func(image.Point) tiled.GID { return 9 })), -20, 3, uint32(1))
	}
	f.Fuzz(func(t *testing.T, text string, x, y int, gid uint32) {
		s := newFixture()
		var err error
		if s.Map, err = tilemap.Load(maptest.FS("m", text), "m", s.store, tilemap.Config{Changes: 4}); err == nil {
			for _, l := range s.Layers() {
				if s.SetTile(l, x, y, tiled.GID(gid)) == nil && s.Tile(l, x, y).WithoutFlags() != tiled.GID(gid).WithoutFlags() {
					t.Errorf("cell %d,%d did not change", x, y)
				}
			}
			s.drawFrame(draw.View{Center: s.Bounds().Center()}, 1, nil)
			s.findSolids(s.Bounds())
			s.Reset()
			s.Free()
		}
		if usage := s.store.Usage(); usage != (draw.Usage{}) {
			t.Errorf("the store holds %+v", usage)
		}
	})
}
