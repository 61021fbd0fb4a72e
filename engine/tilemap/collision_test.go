package tilemap_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

var unboundedArea = geom.R(-1e30, -1e30, 2e30, 2e30)

func (s *fixture) findSolids(area geom.Rect) (found []terrain.Solid) {
	s.Terrain().Solids(area, ^uint32(0), func(solid *terrain.Solid) { found = append(found, *solid) })
	return found
}

// assertCoverage compares the solids with an ASCII image of the world from its
// origin, in which # is a 2 px square whose center is solid.
func (s *fixture) assertCoverage(t *testing.T, rows ...string) {
	t.Helper()
	actual := make([]string, len(rows))
	for y, row := range rows {
		for x := range row {
			p := geom.V(float32(2*x+1), float32(2*y+1))
			inside := slices.ContainsFunc(s.findSolids(geom.Span(p, p)), func(solid terrain.Solid) bool {
				body := solid.Shape.At(solid.Pos, 0)
				return solid.Full || planar.PointCast(p, &body).Distance < 0.01
			})
			actual[y] += map[bool]string{true: "#", false: "."}[inside]
		}
	}
	if !slices.Equal(actual, rows) {
		t.Errorf("the solids are\n%s\nexpected\n%s", strings.Join(actual, "\n"), strings.Join(rows, "\n"))
	}
}

// concaveTile gives GID 1 a concave polygon.
const concaveTile = `<tile id="0"><objectgroup><object><polygon points="0,0 6,0 6,2 2,2 2,4 0,4"/></object></objectgroup></tile>`

func TestShapesFollowFlipsAndChanges(t *testing.T) {
	s := loadFixture(t, tilemap.Config{}, maptest.TMX("", maptest.Tileset+concaveTile+"</tileset>", maptest.Layer(`visible="0"`, "1,2147483649,536870913,3758096385,2")))
	s.assertCoverage(t,
		"###..#####..........",
		"#......##......#....",
		"........#......#....",
		"..............##....")
	for x, gid := range []tiled.GID{0, 2, 2, 2, 1 | tiled.FlipV} {
		if err := s.SetTile(s.Layers()[0], x, 0, gid); err != nil {
			t.Fatal(err)
		}
	}
	s.assertCoverage(t,
		"....................",
		"....................",
		"................#...",
		"................###.")
}

func TestTileObjectsScaleAndRotateTheirShapes(t *testing.T) {
	loadFixture(t, tilemap.Config{Omit: func(o *tiled.Object) bool { return o.Name == "spawned" }}, maptest.TMX("", maptest.Tileset+concaveTile+`<tileoffset x="2"/></tileset>`,
		`<objectgroup><object gid="1" y="8" width="16" height="8"/><object gid="1" x="16" rotation="90"/>`,
		`<object gid="1" y="12" name="spawned"/><object gid="1" y="12">`+maptest.Properties("solid:bool=false")+`</object><object gid="2" y="8"/></objectgroup>`,
	)).assertCoverage(t,
		"..######....",
		"..##......##",
		"...........#",
		"...........#")
}

func TestSolidShapeObjects(t *testing.T) {
	loadFixture(t, tilemap.Config{}, maptest.TMX("", `<objectgroup><object width="99" height="99"/></objectgroup>`,
		`<group>`+maptest.Properties("Solid=true")+`<objectgroup>
		<object width="8" height="8"><ellipse/></object>
		<object x="10" width="20" height="8"><ellipse/></object>
		<object x="32" width="16" height="8"><capsule/></object>
		<object x="51" y="1"><polyline points="0,0 6,6 6,0"/></object>
		<object x="61" y="1"><polygon points="0,0 6,6 6,0 0,6"/></object>
		<object x="1" y="1"/><object x="1" y="1"><point/></object></objectgroup></group>`,
	)).assertCoverage(t,
		".##....######....######..#..#.#..#",
		"####.##########.########..#.#.####",
		"####.##########.########...##.####",
		".##....######....######.....#.#..#")
}

func TestShapesOfAnIsometricTileset(t *testing.T) {
	loadFixture(t, tilemap.Config{}, maptest.TMX("", `<tileset firstgid="1"><grid orientation="isometric" width="8" height="8"/>
		<tile id="0"><image source="tall.png"/><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>`, maptest.Layer("", "1"),
	)).assertCoverage(t, ".##.", "####", "####", ".##.")
}

func TestCollisionProperties(t *testing.T) {
	tile := func(id int, shapes string, properties ...string) string {
		return fmt.Sprintf(`<tile id="%d">%s<objectgroup>%s</objectgroup></tile>`, id, maptest.Properties(properties...), shapes)
	}
	layer := func(attributes string, properties ...string) string {
		return strings.Replace(maptest.Layer(attributes, "1,2,3,4,5"), "<data", maptest.Properties(properties...)+"<data", 1)
	}
	tileset := maptest.Tileset + tile(1, "", "solid:bool=true") + tile(2, "", "solid:bool=false") +
		tile(3, `<object width="8" height="2"/>`, "oneWay:bool=true") + tile(4, "", "sensor:bool=true", "collision_layer=Water") + "</tileset>"
	names := tilemap.Config{CollisionLayers: []string{"ground", "walls", "water"}}
	for text, expected := range map[string]string{
		layer(""): "2:1 4:1:one-way 5:4:sensor",
		layer("", "solid:bool=true", "collision_layer=ground, walls"): "1:3 2:3 4:3:one-way 5:4:sensor",
		layer("", "one_way:bool=true", "collision_layer:int=8"):       "1:8:one-way 2:8:one-way 4:8:one-way 5:4:one-way:sensor",
		layer("", "solid:bool=false"):                                 "",
		layer(`parallaxx="0.5"`):                                      "",
	} {
		s := loadFixture(t, names, maptest.TMX("", tileset, text))
		var actual []string
		for _, solid := range s.findSolids(unboundedArea) {
			actual = append(actual, fmt.Sprint(solid.Tile, ":", solid.Layers)+map[bool]string{true: ":one-way"}[solid.OneWay]+map[bool]string{true: ":sensor"}[solid.Sensor])
			if !solid.Full || solid.Cell != (terrain.Cell{X: int32(solid.Tile) - 1}) || solid.Bounds.Min() != geom.V(float32(8*solid.Cell.X), 0) {
				t.Errorf("actual %+v", solid)
			}
		}
		if strings.Join(actual, " ") != expected {
			t.Errorf("%s\nactual   %v\nexpected %s", text, actual, expected)
		}
		s.Terrain().Solids(unboundedArea, 16, func(*terrain.Solid) { t.Error("a solid is outside the mask") })
	}
	for _, bad := range []string{"solid=very", "collision_layer=lava"} {
		_, err := tilemap.Load(maptest.FS("m", maptest.TMX("", tileset, layer("", bad))), "m", newFixture().store, names)
		if err == nil || !strings.HasPrefix(err.Error(), "m:3: property") {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

func TestQueriesFindWhatTouchesThem(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	tilesets := maptest.Tileset + maptest.Properties("solid:bool=true") + concaveTile + "</tileset>" +
		strings.Replace(tallTileset, "</tile>", `<objectgroup><object x="-20" y="-30" width="6" height="6"><ellipse/></object></objectgroup></tile>`, 1)
	for _, layout := range layouts {
		s, cells := makeRandomMap(t, random, layout, tilesets)
		loaded := s.Terrain().Bounds()
		if err := s.SetTile(s.Layers()[0], 63, -64, 9); err != nil {
			t.Fatal(err)
		}
		all, seen := s.findSolids(unboundedArea), map[image.Point]bool{}
		for _, solid := range all {
			seen[image.Pt(int(solid.Cell.X), int(solid.Cell.Y))] = true
			if b := s.Terrain().Bounds().Grow(0.01); !b.Contains(solid.Bounds.Min()) || !b.Contains(solid.Bounds.Max()) {
				t.Fatalf("%s: %v is outside %v", layout, solid.Bounds, b)
			}
		}
		if len(seen) != len(cells)+1 {
			t.Errorf("%s: %d cells collide, expected %d", layout, len(seen), len(cells)+1)
		}
		for range 100 {
			// Integer coordinates make many of the areas touch a solid without overlapping
			// it.
			pickInteger := func(from, to int) float32 { return float32(from + random.IntN(to-from)) }
			area := geom.R(pickInteger(-200, 200), pickInteger(-150, 150), pickInteger(0, 30), pickInteger(0, 30))
			expected := slices.DeleteFunc(slices.Clone(all), func(solid terrain.Solid) bool {
				lo, hi := solid.Bounds.Min(), solid.Bounds.Max()
				return lo.X > area.Max().X || lo.Y > area.Max().Y || hi.X < area.X || hi.Y < area.Y
			})
			if actual := s.findSolids(area); !slices.Equal(actual, expected) {
				t.Fatalf("%s: %v has %d solids, expected %d", layout, area, len(actual), len(expected))
			}
		}
		if s.Reset(); s.Terrain().Bounds() != loaded {
			t.Errorf("%s: the bounds still include a change after Reset", layout)
		}
	}
}

// Each attempt has a fresh map, so that the first use of a tile counts too.
func TestPlayDoesNotAllocate(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	list := draw.NewList(store, draw.Config{Quads: 1024})
	var fresh []*tilemap.Map
	for range 3 {
		m, err := tilemap.Load(maptest.FS("m", strings.Replace(fullMap, "<map ", `<map infinite="1" `, 1)), "m", store, tilemap.Config{})
		if err != nil {
			t.Fatal(err)
		}
		fresh = append(fresh, m)
	}
	solids := 0
	count := func(*terrain.Solid) { solids++ }
	alloctest.None(t, func() {
		m := fresh[0]
		fresh = fresh[1:]
		for i := range 200 {
			if err := m.SetTile(m.Layer("ground"), i*i%50-9, i%3, tiled.GID(i%10|i<<28)); err != nil {
				t.Fatal(err)
			}
			list.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(64, 48), image.Point{}, draw.Fit)})
			m.Draw(list, float64(i)/60)
			list.End()
			m.Terrain().Solids(m.Terrain().Bounds(), 1, count)
		}
		m.Reset()
	})
	if solids == 0 || list.Stats().Quads == 0 {
		t.Error("nothing was drawn or found")
	}
}
