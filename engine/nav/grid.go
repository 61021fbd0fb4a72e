package nav

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The cost of a cell is from 1, for unit-cost ground, to MaxCost, or else Blocked.
const (
	Blocked = 0
	MaxCost = 15
)

// CostProperty is the Tiled property that gives a tile's cost.
const CostProperty = "nav_cost"

const (
	// defaultCellSize, in pixels, applies to a level with no Tiled map.
	defaultCellSize = 16
	// maxSide bounds a grid's width and height, in cells.
	maxSide = 1 << 14
)

// Config describes a [Grid]. The zero Config covers the map with cells the size of
// its tiles, for agents no larger than a cell.
type Config struct {
	// CellSize is the side of a cell, in pixels. 0 means the shorter side of a tile.
	CellSize float32
	// Radius is half the width of an agent, in pixels. A cell is blocked if an agent
	// at its center would overlap a wall, so a corridor that is barely wide enough
	// may need smaller cells.
	Radius float32
	// Mask is the collision layers that block. 0 means all. Sensors and one-way
	// floors never do.
	Mask uint32
	// Bounds is the area to cover. If it is empty, that is the map's.
	Bounds geom.Rect
	// AdjustCost, if set, returns the cost of a cell from its center and the cost
	// that the map gives it. It must depend only on those and on the level.
	AdjustCost func(center geom.Vec2, cost int) int
}

// A Grid is the cost of each cell of the current level, for agents of one size. It
// follows level changes, SetTile, loads and rollbacks by itself.
type Grid struct {
	config   Config
	services *system.Services
	counter  limit.Counter

	// The cells are those of this level, after this many changes to its tiles.
	level       *level.Level
	levelMap    level.Map
	changeCount uint64
	// revision increases with each change of a cost. layoutRevision is its value at the
	// last rebuild, which may have changed the cells' count and positions.
	revision, layoutRevision uint64

	bounds        geom.Rect
	origin        geom.Vec2
	cellSize      float32
	inverseSize   float32
	width, height int // include a border of blocked cells
	costs         []uint8
	weightedCount int // of the cells that cost more than 1
	// These have the revision at which each row and each column last changed. They
	// share one array.
	rowRevisions, columnRevisions []uint64
	offsets                       [directionCount]int // from a cell's index to its neighbors'

	// These serve visitSolid.
	dirtyArea  image.Rectangle
	visitSolid func(*terrain.Solid)
	newCosts   []uint8
}

// NewGrid allocates a Grid of engine.nav_cells cells.
func NewGrid(host system.Host, config Config) (*Grid, error) {
	switch {
	case config.CellSize != 0 && !(config.CellSize >= 1 && config.CellSize <= 1<<16):
		return nil, fmt.Errorf("nav: Config.CellSize is %g; expected 0, or 1 to 65536 pixels", config.CellSize)
	case !(config.Radius >= 0 && config.Radius <= 1<<12):
		return nil, fmt.Errorf("nav: Config.Radius is %g; expected 0 to 4096 pixels", config.Radius)
	case !(config.Bounds.W >= 0 && config.Bounds.H >= 0 && config.Bounds.Max().Len() <= math.MaxFloat32):
		return nil, fmt.Errorf("nav: Config.Bounds is %v; expected finite coordinates and a size of at least 0", config.Bounds)
	}
	config.Mask = cmp.Or(config.Mask, math.MaxUint32)
	services := host.GetServices()
	capacity := services.Limits.NavCells
	g := &Grid{config: config, services: services, counter: limit.Counter{Key: "engine.nav_cells", Unit: "navigation cells", Capacity: capacity}}
	g.costs, g.newCosts = make([]uint8, 0, getIndexCapacity(capacity)), make([]uint8, getIndexCapacity(capacity))
	g.rowRevisions = make([]uint64, getIndexCapacity(capacity)/3+4) // No grid has more rows and columns.
	g.visitSolid = g.blockSolid
	services.WatchLimits(&g.counter)
	return g, nil
}

// borderAllowance is the cells, beyond a quarter of engine.nav_cells, kept for the border.
const borderAllowance = 256

func getIndexCapacity(cellCount int) int { return cellCount + cellCount/4 + borderAllowance }

// countNeededCells returns the engine.nav_cells that a grid needs: its area, or more
// if it is so narrow that its border exceeds the allowance.
func countNeededCells(width, height int) int {
	return max(width*height, ((width+2)*(height+2)-borderAllowance)*4/5+1)
}

// sync brings the cells up to date with the level.
func (g *Grid) sync() {
	l := g.services.Levels.GetCurrent()
	if !g.isBuiltFor(l) || l.Tiles != nil && l.Tiles.CountChanges() != g.changeCount {
		g.update(l)
	}
}

// isBuiltFor reports whether the cells are those of l and its present Map. It compares
// the interfaces' words, since == panics if a game's Map type is not comparable.
func (g *Grid) isBuiltFor(l *level.Level) bool {
	return l == g.level && *(*[2]unsafe.Pointer)(unsafe.Pointer(&l.Map)) == *(*[2]unsafe.Pointer)(unsafe.Pointer(&g.levelMap))
}

func (g *Grid) update(l *level.Level) {
	if !g.isBuiltFor(l) {
		g.rebuild(l)
		return
	}
	for ; g.changeCount < l.Tiles.CountChanges(); g.changeCount++ {
		area, ok := l.Tiles.GetChangedArea(g.changeCount)
		if !ok { // The change log has overflowed.
			g.changeCount = l.Tiles.CountChanges()
			g.updateCells(g.getInterior())
			return
		}
		g.updateCells(g.getCellsNear(area))
	}
}

// Invalidate reads an area of the map again. Only a game's own Map needs it, after
// each change to its terrain, one made by a load or a rollback included. If the
// terrain's bounds have changed, it rebuilds the grid.
func (g *Grid) Invalidate(area geom.Rect) {
	if g.sync(); g.getBounds() != g.bounds {
		g.rebuild(g.level)
	} else {
		g.updateCells(g.getCellsNear(area))
	}
}

func (g *Grid) rebuild(l *level.Level) {
	g.level, g.levelMap, g.revision = l, l.Map, g.revision+1
	g.layoutRevision, g.bounds = g.revision, g.getBounds()
	size := float32(defaultCellSize)
	if l.Tiles != nil {
		g.changeCount, size = l.Tiles.CountChanges(), float32(min(l.Tiles.TileWidth, l.Tiles.TileHeight))
	}
	g.origin, g.cellSize = g.bounds.Min(), cmp.Or(g.config.CellSize, size)
	g.inverseSize = 1 / g.cellSize
	countCells := func(length float32) int { return int(min(math.Ceil(float64(length/g.cellSize)), maxSide+1)) }
	width, height := countCells(g.bounds.W), countCells(g.bounds.H)
	if g.counter.SetUsed(countNeededCells(width, height)); g.counter.Used > g.counter.Capacity || max(width, height) > maxSide {
		_ = g.counter.Refuse() // The engine reports it from the counter. Nothing is reachable.
		width, height = 0, 0
	}
	if width == 0 || height == 0 {
		width, height = 0, 0
	}
	g.width, g.height, g.weightedCount = width+2, height+2, 0
	g.costs = g.costs[:g.width*g.height]
	clear(g.costs)
	revisions := g.rowRevisions[:g.height+g.width]
	for i := range revisions {
		revisions[i] = g.revision
	}
	g.columnRevisions = revisions[g.height:]
	for i, d := range directions {
		g.offsets[i] = d.Y*g.width + d.X
	}
	g.updateCells(g.getInterior())
}

// getBounds returns the area to cover, whose size is neither negative nor NaN.
func (g *Grid) getBounds() geom.Rect {
	hasArea := func(r geom.Rect) bool { return r.W > 0 && r.H > 0 }
	if hasArea(g.config.Bounds) {
		return g.config.Bounds
	}
	if g.level.Tiles != nil {
		return g.level.Tiles.Bounds()
	}
	if ground := g.services.Levels.GetTerrain(); ground != nil && hasArea(ground.Bounds()) {
		return ground.Bounds()
	}
	return geom.Rect{}
}

func (g *Grid) getInterior() image.Rectangle { return image.Rect(1, 1, g.width-1, g.height-1) }

// toGridSpace converts pixels to cells, where cell (x, y) covers x to x+1 and y to y+1.
func (g *Grid) toGridSpace(p geom.Vec2) geom.Vec2 {
	return p.Sub(g.origin).Scale(g.inverseSize).Add(geom.V(1, 1))
}

// getCell returns the cell that contains p, or else the nearest cell of the border.
func (g *Grid) getCell(p geom.Vec2) image.Point {
	p = g.toGridSpace(p)
	return image.Pt(clampCoordinate(p.X, g.width), clampCoordinate(p.Y, g.height))
}

func clampCoordinate(v float32, size int) int {
	if !(v > 0) { // NaN too
		return 0
	}
	return int(min(v, float32(size-1)))
}

func (g *Grid) getIndex(cell image.Point) int { return cell.Y*g.width + cell.X }
func (g *Grid) toCell(index int) image.Point  { return image.Pt(index%g.width, index/g.width) }
func (g *Grid) isOpen(cell image.Point) bool  { return g.costs[g.getIndex(cell)] != Blocked }

func (g *Grid) getCenter(cell image.Point) geom.Vec2 {
	return g.origin.AddScaled(geom.V(float32(cell.X)-0.5, float32(cell.Y)-0.5), g.cellSize)
}

// getCellsNear returns the cells in which an agent may touch area.
func (g *Grid) getCellsNear(area geom.Rect) image.Rectangle {
	area = area.Grow(max(0, g.config.Radius-float32(g.cellSize/2)))
	return image.Rectangle{g.getCell(area.Min()), g.getCell(area.Max()).Add(image.Pt(1, 1))}.Intersect(g.getInterior())
}

// GetCellSize returns the side of a cell in the current level, in pixels.
func (g *Grid) GetCellSize() float32 {
	g.sync()
	return g.cellSize
}

// GetCost returns the cost of the cell at p. Outside the grid it is [Blocked].
func (g *Grid) GetCost(p geom.Vec2) int {
	g.sync()
	return int(g.costs[g.getIndex(g.getCell(p))])
}

// getTileCost returns the cost that the topmost tile with one gives the point p.
func getTileCost(tiles *tilemap.Map, p geom.Vec2) int {
	cost := 1
	for _, layer := range tiles.Layers() {
		x, y := tiles.CellAt(layer, p)
		if gid := tiles.Tile(layer, x, y); gid != 0 {
			if value, ok := tiles.TileInfo(gid).Properties.Get(CostProperty).Number(); ok {
				cost = int(min(max(math.Ceil(value), Blocked), MaxCost))
			}
		}
	}
	return cost
}
