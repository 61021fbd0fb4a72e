package nav

import (
	"image"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A PathFinder finds cheapest paths on a grid, by A*. While every open cell costs 1
// it expands only jump points.
type PathFinder struct {
	grid  *Grid
	nodes []node
	// jumps has, for each cell and straight direction, the cell count to the first jump
	// point, or else the negated count of open cells. It is for this revision of the grid.
	jumps    [][firstDiagonal]int16
	revision uint64
	// The search runs from the path's end to target, its start, so that parents
	// lead forward.
	target image.Point
	stamp  uint32
	// heap is a binary min-heap of keys: see makeKey.
	heap []uint64
}

// A node is a cell's state in the search that has its stamp.
type node struct {
	stamp     uint32
	cost      uint32
	parent    int32
	heapIndex int32 // or closed
}

const closed = -1

// NewPathFinder allocates a path finder, of 40 bytes a cell.
func (g *Grid) NewPathFinder() *PathFinder {
	return &PathFinder{grid: g, nodes: make([]node, cap(g.costs)), jumps: make([][firstDiagonal]int16, cap(g.costs)), heap: make([]uint64, 0, cap(g.costs))}
}

// A Path is the result of [PathFinder.FindPath].
type Path struct {
	// Points are the waypoints after the start. An agent can walk straight from
	// each to the next. The last is the goal, or the nearest open cell's center.
	Points []geom.Vec2
	// Cost is that of the cheapest path between cells' centers, in pixels of unit-cost
	// ground. Smoothing only makes the real path cheaper.
	Cost float32
	// Truncated is set if the buffer held only the first waypoints.
	Truncated bool
}

// FindPath returns a cheapest path, smoothed, with its waypoints in buffer's capacity.
// ok is false if the goal is unreachable. An end in a wall moves to an open cell
// beside it.
func (f *PathFinder) FindPath(from, to geom.Vec2, buffer []geom.Vec2) (path Path, ok bool) {
	g := f.grid
	g.sync()
	start, hasStart := g.findOpenCell(from)
	end, hasEnd := g.findOpenCell(to)
	if !hasStart || !hasEnd || !f.search(end, start) {
		return Path{}, false
	}
	if end != g.getCell(to) {
		to = g.getCenter(end)
	}
	path = Path{Points: buffer[:0], Cost: g.toPixels(f.nodes[g.getIndex(start)].cost)}
	f.smoothPath(&path, from, to, g.getIndex(start))
	return path, true
}

func (f *PathFinder) search(source, target image.Point) (found bool) {
	g := f.grid
	if f.stamp++; f.stamp == 0 {
		clear(f.nodes)
		f.stamp++
	}
	if g.weightedCount == 0 {
		f.updateJumps()
	}
	f.target, f.heap = target, f.heap[:0]
	f.relax(source, g.getIndex(source), 0)
	for len(f.heap) > 0 {
		index := f.pop()
		cell, cost := g.toCell(index), f.nodes[index].cost
		if cell == target {
			return true
		}
		if g.weightedCount == 0 {
			f.expandJumpPoint(cell, index)
			continue
		}
		for i, d := range &directions {
			if g.canMove(index, d) {
				f.relax(cell.Add(d), index, cost+getWeight(i)*uint32(g.costs[index+g.offsets[i]]))
			}
		}
	}
	return false
}

// smoothPath follows the parents from a cell, and drops each waypoint that an agent
// can skip without crossing costlier ground than the path had.
func (f *PathFinder) smoothPath(path *Path, from, to geom.Vec2, index int) {
	g := f.grid
	anchor, previous := from, g.getCenter(g.toCell(index))
	minCost, legCost := g.costs[index], uint8(MaxCost) // since the anchor, and since previous
	visit := func(next geom.Vec2) {
		if minCost = min(minCost, legCost); !g.isSweepClear(anchor, next, agentHalfWidth, minCost) {
			if previous != anchor {
				path.addPoint(previous)
			}
			anchor, minCost = previous, legCost
		}
		previous, legCost = next, MaxCost
	}
	for parent := int(f.nodes[index].parent); parent != index && !path.Truncated; index, parent = parent, int(f.nodes[parent].parent) {
		legCost = min(legCost, g.costs[index], g.costs[parent])
		if isTurn := int(f.nodes[parent].parent)-parent != parent-index; isTurn || g.weightedCount == 0 {
			visit(g.getCenter(g.toCell(parent)))
		}
	}
	if legCost = g.costs[index]; to != previous {
		visit(to)
	}
	path.addPoint(to)
}

func (p *Path) addPoint(point geom.Vec2) {
	if p.Truncated = p.Truncated || len(p.Points) == cap(p.Points); !p.Truncated {
		p.Points = append(p.Points, point)
	}
}

const (
	indexBits     = 22
	heuristicBits = 13
)

// makeKey orders nodes by estimated total cost, then by nearness to the target, and
// then by index, so that no two are equal.
func makeKey(index int, cost, heuristic uint32) uint64 {
	return uint64(cost+heuristic)<<(indexBits+heuristicBits) | uint64(min(heuristic, 1<<heuristicBits-1))<<indexBits | uint64(index)
}

func getKeyIndex(key uint64) int { return int(key & (1<<indexBits - 1)) }

// relax records a path to cell, unless one as cheap is known.
func (f *PathFinder) relax(cell image.Point, parent int, cost uint32) {
	index := f.grid.getIndex(cell)
	n := &f.nodes[index]
	if n.stamp != f.stamp {
		n.stamp, n.heapIndex, f.heap = f.stamp, int32(len(f.heap)), append(f.heap, 0)
	} else if n.heapIndex == closed || cost >= n.cost {
		return
	}
	n.cost, n.parent = cost, int32(parent)
	f.siftUp(int(n.heapIndex), makeKey(index, cost, getOctileDistance(cell, f.target)))
}

func (f *PathFinder) storeKey(position int, key uint64) {
	f.heap[position], f.nodes[getKeyIndex(key)].heapIndex = key, int32(position)
}

func (f *PathFinder) siftUp(position int, key uint64) {
	for ; position > 0 && f.heap[(position-1)/2] > key; position = (position - 1) / 2 {
		f.storeKey(position, f.heap[(position-1)/2])
	}
	f.storeKey(position, key)
}

// pop moves the root's vacancy to a leaf, and then sifts the last key up from there.
func (f *PathFinder) pop() (index int) {
	last := len(f.heap) - 1
	index, position := getKeyIndex(f.heap[0]), 0
	for child := 1; child < last; child = 2*position + 1 {
		if f.heap[child+1] < f.heap[child] {
			child++
		}
		f.storeKey(position, f.heap[child])
		position = child
	}
	if position != last {
		f.siftUp(position, f.heap[last])
	}
	f.heap, f.nodes[index].heapIndex = f.heap[:last], closed
	return index
}
