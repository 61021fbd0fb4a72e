package nav

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An agent moves to one of eight neighbors. A diagonal move needs both cells beside
// it open. A move costs its weight times the cost of the cell that it leaves.
const (
	straightWeight = 5
	diagonalWeight = 7
	directionCount = 8
	firstDiagonal  = 4
)

var directions = [directionCount]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

func getWeight(direction int) uint32 {
	if direction < firstDiagonal {
		return straightWeight
	}
	return diagonalWeight
}

// canMove reports whether an agent may move from an interior cell in direction d.
func (g *Grid) canMove(index int, d image.Point) bool {
	return g.costs[index+d.Y*g.width+d.X] != Blocked && (d.X == 0 || d.Y == 0 || g.costs[index+d.X] != Blocked && g.costs[index+d.Y*g.width] != Blocked)
}

// getOctileDistance returns the cost of the path from a to b over open, unit-cost ground.
func getOctileDistance(a, b image.Point) uint32 {
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return uint32(straightWeight*max(dx, dy) + (diagonalWeight-straightWeight)*min(dx, dy))
}

// toPixels converts a sum of weighted costs to the length of unit-cost ground that costs as much.
func (g *Grid) toPixels(cost uint32) float32 {
	return float32(float32(cost)*g.cellSize) / straightWeight
}

// findOpenCell returns the open cell nearest to p. It searches as far as the band
// of cells that a wall blocks, so a point beside a wall has one.
func (g *Grid) findOpenCell(p geom.Vec2) (nearest image.Point, ok bool) {
	cell := g.getCell(p)
	if g.isOpen(cell) {
		return cell, true
	}
	radius := 1 + int(float32(g.config.Radius*g.inverseSize)+0.5)
	cells := image.Rect(cell.X-radius, cell.Y-radius, cell.X+radius+1, cell.Y+radius+1).Intersect(g.getInterior())
	maxDistance := float32(float32(radius+1) * g.cellSize)
	best := float32(2 * maxDistance * maxDistance)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if distance := g.getCenter(image.Pt(x, y)).Sub(p).LenSq(); distance < best && g.isOpen(image.Pt(x, y)) {
				nearest, ok, best = image.Pt(x, y), true, distance
			}
		}
	}
	return nearest, ok
}

// HasLineOfSight reports whether the segment from a to b crosses no blocked cell.
// For a test against the exact shapes, use a physics ray.
func (g *Grid) HasLineOfSight(a, b geom.Vec2) bool {
	g.sync()
	return g.isSweepClear(a, b, 0, MaxCost)
}

// CanWalkStraight reports whether an agent fits along the whole segment from a to b.
func (g *Grid) CanWalkStraight(a, b geom.Vec2) bool {
	g.sync()
	return g.isSweepClear(a, b, agentHalfWidth, MaxCost)
}

// agentHalfWidth, in cells, is a little under half, so that a sweep along a row of
// centers touches only that row. The grid has already allowed for a larger agent.
const agentHalfWidth = 0.5 - 1.0/64

// isSweepClear reports whether a square that moves from a to b touches only open
// cells that cost at most maxCost.
func (g *Grid) isSweepClear(a, b geom.Vec2, halfWidth float32, maxCost uint8) bool {
	if a, b = g.toGridSpace(a), g.toGridSpace(b); a.Y > b.Y {
		a, b = b, a
	}
	minX, maxX := min(a.X, b.X), max(a.X, b.X)
	if !(minX >= 1 && a.Y >= 1 && maxX < float32(g.width-1) && b.Y < float32(g.height-1)) {
		return false
	}
	slope := (b.X - a.X) / (b.Y - a.Y)
	isFlat := !(max(slope, -slope) <= math.MaxFloat32)
	for y := int(a.Y - halfWidth); y <= int(b.Y+halfWidth); y++ {
		left, right := minX, maxX
		if !isFlat {
			top, bottom := max(a.Y, float32(y)-halfWidth), min(b.Y, float32(y+1)+halfWidth)
			x0, x1 := a.X+float32(slope*(top-a.Y)), a.X+float32(slope*(bottom-a.Y))
			left, right = min(max(min(x0, x1), minX), maxX), max(min(max(x0, x1), maxX), minX)
		}
		for _, cost := range g.costs[y*g.width+int(left-halfWidth) : y*g.width+int(right+halfWidth)+1] {
			if cost-1 >= maxCost { // Blocked wraps around.
				return false
			}
		}
	}
	return true
}

// Move returns p moved by motion, sliding along blocked cells. It is for agents with
// no body, and keeps their centers in open cells. An agent that starts in a blocked
// cell moves freely until it is out.
func (g *Grid) Move(p, motion geom.Vec2) geom.Vec2 {
	g.sync()
	length := float32(max(motion.X, -motion.X, motion.Y, -motion.Y) * g.inverseSize)
	if !(length <= maxSide) {
		return p
	}
	stepCount := int(length) + 1
	if stepCount > 1 {
		motion = motion.Scale(1 / float32(stepCount))
	}
	cell := g.getCell(p)
	for range stepCount {
		next := p.Add(motion)
		nextCell := g.getCell(next)
		if nextCell != cell && g.isOpen(cell) {
			if !g.isOpen(image.Pt(nextCell.X, cell.Y)) {
				next.X, nextCell.X = p.X, cell.X
			}
			if !g.isOpen(nextCell) {
				next.Y, nextCell.Y = p.Y, cell.Y
			}
		}
		p, cell = next, nextCell
	}
	return p
}
