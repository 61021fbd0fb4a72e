package nav

import (
	"image"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// overlapTolerance, in pixels, keeps a wall from blocking the cells that it only touches.
const overlapTolerance = 1.0 / 16

// updateCells computes the cost of some cells from the map.
func (g *Grid) updateCells(cells image.Rectangle) {
	if cells.Empty() {
		return
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cost := 1
			if g.level.Tiles != nil {
				cost = getTileCost(g.level.Tiles, g.getCenter(image.Pt(x, y)))
			}
			g.newCosts[y*g.width+x] = uint8(cost)
		}
	}
	if ground := g.services.Levels.GetTerrain(); ground != nil {
		g.dirtyArea = cells
		area := geom.Span(g.getCenter(cells.Min), g.getCenter(cells.Max.Sub(image.Pt(1, 1)))).Grow(g.getHalfExtent())
		ground.Solids(area, g.config.Mask, g.visitSolid)
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cost := g.newCosts[y*g.width+x]
			if g.config.AdjustCost != nil {
				cost = uint8(min(max(g.config.AdjustCost(g.getCenter(image.Pt(x, y)), int(cost)), Blocked), MaxCost))
			}
			g.setCost(x, y, cost)
		}
	}
}

// getHalfExtent returns half the side of the square that must be free around a cell's center.
func (g *Grid) getHalfExtent() float32 {
	return max(float32(g.cellSize/2), g.config.Radius) - overlapTolerance
}

func (g *Grid) blockSolid(solid *terrain.Solid) {
	if solid.Sensor || solid.OneWay {
		return
	}
	half := g.getHalfExtent()
	square := planar.Box(geom.V(half, half))
	var body planar.Body
	if !solid.Full {
		body = solid.Shape.At(solid.Pos, 0)
	}
	cells, blocking := g.getCellsNear(solid.Bounds).Intersect(g.dirtyArea), solid.Bounds.Grow(half)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			center, cost := g.getCenter(image.Pt(x, y)), &g.newCosts[y*g.width+x]
			if *cost == Blocked || !blocking.Contains(center) {
				continue
			}
			if solid.Full {
				*cost = Blocked
			} else if agent := square.At(center, 0); planar.Overlap(&agent, &body) {
				*cost = Blocked
			}
		}
	}
}

func (g *Grid) setCost(x, y int, cost uint8) {
	previous := &g.costs[y*g.width+x]
	if *previous == cost {
		return
	}
	if *previous > 1 {
		g.weightedCount--
	}
	if cost > 1 {
		g.weightedCount++
	}
	*previous = cost
	g.revision++
	g.rowRevisions[y], g.columnRevisions[x] = g.revision, g.revision
}
