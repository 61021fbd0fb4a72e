package nav

import (
	"image"
	"slices"
)

// expandJumpPoint is the successor rule of jump point search, for moves that may
// not cut a corner. It follows only the directions in which no path of equal cost
// that avoids cell exists.
func (f *PathFinder) expandJumpPoint(cell image.Point, index int) {
	g := f.grid
	parent := g.toCell(int(f.nodes[index].parent))
	switch d := image.Pt(getSign(cell.X-parent.X), getSign(cell.Y-parent.Y)); {
	case d == image.Point{}:
		for _, d := range &directions {
			f.jump(cell, index, d)
		}
	case d.X != 0 && d.Y != 0:
		f.jump(cell, index, image.Pt(d.X, 0))
		f.jump(cell, index, image.Pt(0, d.Y))
		f.jump(cell, index, d)
	default:
		f.jump(cell, index, d)
		for _, side := range [...]image.Point{{d.Y, d.X}, {-d.Y, -d.X}} {
			if g.isOpen(cell.Add(side)) && !g.isOpen(cell.Add(side).Sub(d)) {
				f.jump(cell, index, side)
				f.jump(cell, index, side.Add(d))
			}
		}
	}
}

// jump relaxes the first jump point from cell in direction d, or the target. On a
// diagonal, a jump point is a cell from which a straight jump succeeds.
func (f *PathFinder) jump(cell image.Point, index int, d image.Point) {
	g, cost := f.grid, f.nodes[index].cost
	if d.X == 0 || d.Y == 0 {
		if length := f.measureJump(cell, index, d); length > 0 {
			f.relax(cell.Add(d.Mul(length)), index, cost+uint32(straightWeight*length))
		}
		return
	}
	horizontal, vertical := image.Pt(d.X, 0), image.Pt(0, d.Y)
	rowSlot, columnSlot := getJumpSlot(horizontal), getJumpSlot(vertical)
	for next := index; g.canMove(next, d); {
		cell, next, cost = cell.Add(d), next+d.Y*g.width+d.X, cost+diagonalWeight
		jumps, isAligned := &f.jumps[next], cell.X == f.target.X || cell.Y == f.target.Y
		if jumps[rowSlot] > 0 || jumps[columnSlot] > 0 || isAligned && (cell == f.target || f.measureJump(cell, next, horizontal) > 0 || f.measureJump(cell, next, vertical) > 0) {
			f.relax(cell, index, cost)
			return
		}
	}
}

// getJumpSlot returns the index of a straight direction in directions.
func getJumpSlot(d image.Point) int { return (2*d.Y*d.Y + (1-d.X-d.Y)/2) & 3 }

// measureJump returns the cell count to the first jump point or the target in a
// straight direction, or 0 or less if a wall comes first.
func (f *PathFinder) measureJump(cell image.Point, index int, d image.Point) int {
	length, offset := int(f.jumps[index][getJumpSlot(d)]), f.target.Sub(cell)
	if along := offset.X*d.X + offset.Y*d.Y; offset.X*d.Y == offset.Y*d.X && along > 0 && along <= max(length, -length) {
		return along
	}
	return length
}

// updateJumps recomputes the rows and columns that have changed, and those beside them.
func (f *PathFinder) updateJumps() {
	g := f.grid
	if f.revision == g.revision {
		return
	}
	for y := 1; y < g.height-1; y++ {
		if slices.Max(g.rowRevisions[y-1:y+2]) > f.revision {
			f.computeJumps(y*g.width+g.width-2, g.width-2, 0)
			f.computeJumps(y*g.width+1, g.width-2, 1)
		}
	}
	for x := 1; x < g.width-1; x++ {
		if slices.Max(g.columnRevisions[x-1:x+2]) > f.revision {
			f.computeJumps((g.height-2)*g.width+x, g.height-2, 2)
			f.computeJumps(g.width+x, g.height-2, 3)
		}
	}
	f.revision = g.revision
}

// computeJumps fills one slot of count cells, backward from the last in its direction.
func (f *PathFinder) computeJumps(index, count, slot int) {
	costs, step, side := f.grid.costs, f.grid.offsets[slot], f.grid.offsets[slot^2]
	var length int16
	for range count {
		switch next := index + step; {
		case costs[next] == Blocked:
			length = 0
		case costs[next+side] != Blocked && costs[index+side] == Blocked, costs[next-side] != Blocked && costs[index-side] == Blocked:
			length = 1 // A wall beside the path ends there.
		case length > 0:
			length++
		default:
			length--
		}
		f.jumps[index][slot] = length
		index -= step
	}
}
