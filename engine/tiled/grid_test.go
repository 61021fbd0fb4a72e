package tiled_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestGrids(t *testing.T) {
	const size = ` tilewidth="17" tileheight="13"`
	// The origins of cells (1, 0) and (-1, -1), and the bounds of the 4 by 4 map.
	for attributes, expected := range map[string]string{
		`orientation="orthogonal"` + size:                                                      "{17 0} {-17 -13} {0 0 68 52}",
		`orientation="isometric" tilewidth="16"`:                                               "{32 4} {24 -8} {0 0 64 32}",
		`orientation="oblique" skewx="2" skewy="1"`:                                            "{10 1} {-8 -9} {0 0 40 36}",
		`orientation="staggered"` + size:                                                       "{16 0} {-8 -6} {0 0 72 30}",
		`orientation="staggered" staggerindex="even"` + size:                                   "{24 0} {-16 -6} {0 0 72 30}",
		`orientation="staggered" staggeraxis="x"` + size:                                       "{8 6} {-8 -6} {0 0 40 54}",
		`orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even"` + size: "{12 0} {-12 -12} {0 0 52 54}",
		`orientation="hexagonal" hexsidelength="5"` + size:                                     "{16 0} {-8 -8} {0 0 72 36}",
	} {
		g := loadMap(t, "m", maptest.TMX(attributes)).Grid
		assertEqual(t, attributes, fmt.Sprint(g.GetCellOrigin(1, 0), g.GetCellOrigin(-1, -1), g.Bounds(image.Rect(0, 0, 4, 4))), expected)
		polygon, n := g.GetCellPolygon()
		for i := range 49 {
			cell := image.Pt(i%7-3, i/7-3)
			for _, vertex := range polygon[:n] {
				inside := g.CellCenter(cell.X, cell.Y).Lerp(g.GetCellOrigin(cell.X, cell.Y).Add(vertex), 0.85)
				assertEqual(t, fmt.Sprint(attributes, " the cell at ", inside), image.Pt(g.CellAt(inside)), cell)
			}
		}
	}
}

func TestFlags(t *testing.T) {
	tall := `<tileset firstgid="1"><tileoffset x="100"/><tile id="0"><image source="tall.png"/></tile></tileset>`
	m := loadMap(t, "m", maptest.TMX("", tall))
	// The top left and top right of the 8 by 16 image, relative to the cell's
	// origin.
	for flags, expected := range map[tiled.GID]string{
		0:                                       "{100 -8} {108 -8}",
		tiled.Rotate120:                         "{100 -8} {108 -8}",
		tiled.FlipH:                             "{108 -8} {100 -8}",
		tiled.FlipV:                             "{100 8} {108 8}",
		tiled.FlipD:                             "{100 0} {100 8}",
		tiled.FlipD | tiled.FlipH:               "{116 0} {116 8}",
		tiled.FlipD | tiled.FlipV:               "{100 8} {100 0}",
		tiled.FlipD | tiled.FlipH | tiled.FlipV: "{116 8} {116 0}",
	} {
		fit := m.FitCell(m.Tile(1), m.Tile(1), flags)
		assertEqual(t, fmt.Sprintf("%#x", uint32(flags)), fmt.Sprint(fit.Origin, fit.Apply(geom.V(8, 0))), expected)
	}
	hex := loadMap(t, "m", maptest.TMX(`orientation="hexagonal" hexsidelength="4"`, eightTiles))
	for flags, expected := range map[tiled.GID]geom.Vec2{
		tiled.FlipD: geom.V(0.5, 0.866), tiled.Rotate120: geom.V(-0.5, 0.866),
		tiled.FlipD | tiled.Rotate120: geom.V(-1, 0), tiled.FlipD | tiled.FlipH: geom.V(-0.5, -0.866),
	} {
		fit := hex.FitCell(hex.Tile(1), hex.Tile(1), flags)
		if fit.X.Sub(expected).Len() > 1e-3 || fit.Apply(geom.V(4, 4)).Sub(geom.V(4, 4)).Len() > 1e-3 {
			t.Errorf("hexagonal %#x: actual %v", uint32(flags), fit)
		}
	}
}

func TestRenderSizeAndFillMode(t *testing.T) {
	for attributes, expected := range map[string]geom.Rect{
		`tilerendersize="grid"`:                                geom.R(0, 0, 8, 8),
		`tilerendersize="grid" fillmode="preserve-aspect-fit"`: geom.R(2, 0, 4, 8),
	} {
		m := loadMap(t, "m", maptest.TMX("", `<tileset firstgid="1" `+attributes+`><tile id="0"><image source="tall.png"/></tile></tileset>`))
		assertEqual(t, attributes, m.FitCell(m.Tile(1), m.Tile(1), 0).BoundBox(geom.V(8, 16)), expected)
	}
}
