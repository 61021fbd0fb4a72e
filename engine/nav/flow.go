package nav

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A FlowField caches the cost from every cell of a grid to the nearest of some goals.
type FlowField struct {
	grid *Grid
	// Each cell has its distance above its cost, so that a search reads one word.
	// A blocked cell is 0.
	cells []uint32
	queue bucketQueue

	// cells is for these goal cells, at this revision of the grid.
	revision uint64
	goals    []int32
	// firstGoals has the positions of the first goals, for walking straight to one.
	firstGoals     [maxStraightGoals]goal
	firstGoalCount int
}

type goal struct {
	position geom.Vec2
	cell     image.Point
}

const (
	costBits = 4
	costMask = 1<<costBits - 1
	// unreached is the distance of a cell with no path to a goal. It exceeds any other,
	// since a grid has at most 2²¹ cells.
	unreached = math.MaxUint32 >> costBits

	maxStraightGoals = 8
)

// NewFlowField allocates a flow field, of 20 bytes a cell.
func (g *Grid) NewFlowField() *FlowField {
	capacity := cap(g.costs)
	f := &FlowField{grid: g, cells: make([]uint32, 0, capacity), goals: make([]int32, 0, capacity)}
	f.queue.init(capacity)
	return f
}

// A Flow answers for the goals of one call of [FlowField.ComputeFlow]. Use it in that
// tick, before the next call of ComputeFlow and the next change to the map. After a change
// of level no goal is reachable.
type Flow struct{ field *FlowField }

// isStale reports whether f's cells are those of an earlier level, or of other bounds.
func (f *FlowField) isStale() bool {
	return f.revision < f.grid.layoutRevision || f.grid.level != f.grid.services.Levels.GetCurrent()
}

// ComputeFlow returns the flow toward the nearest of goals. It searches the grid only if
// the goals' cells or the map have changed since the last call, so call it in every
// tick. A goal in a wall moves to an open cell beside it, or else is ignored.
func (f *FlowField) ComputeFlow(goals ...geom.Vec2) Flow {
	g := f.grid
	g.sync()
	previousCount, changed := len(f.goals), f.revision != g.revision
	f.goals, f.firstGoalCount = f.goals[:0], 0
	for _, position := range goals {
		cell, ok := g.findOpenCell(position)
		if !ok {
			continue
		}
		if len(f.goals) == cap(f.goals) {
			_ = g.counter.Refuse() // There are more goals than cells. The engine reports it.
			break
		}
		if cell != g.getCell(position) {
			position = g.getCenter(cell)
		}
		if f.firstGoalCount < maxStraightGoals {
			f.firstGoals[f.firstGoalCount] = goal{position, cell}
			f.firstGoalCount++
		}
		f.goals = f.goals[:len(f.goals)+1]
		stored := &f.goals[len(f.goals)-1]
		changed, *stored = changed || *stored != int32(g.getIndex(cell)), int32(g.getIndex(cell))
	}
	if changed || len(f.goals) != previousCount {
		f.revision = g.revision
		f.search()
	}
	return Flow{f}
}

// search is Dijkstra's algorithm on a bucket queue, outward from the goals.
func (f *FlowField) search() {
	f.cells = f.cells[:len(f.grid.costs)]
	cells, q := f.cells, &f.queue
	for i, cost := range f.grid.costs {
		cells[i] = (unreached<<costBits | uint32(cost)) & uint32(-int32(cost)>>31)
	}
	for _, index := range f.goals {
		if cells[index] > costMask {
			cells[index] &= costMask
			q.push(int(index), 0)
		}
	}
	for distance, lastDistance := uint32(0), uint32(0); distance < lastDistance+bucketCount; {
		if c := q.heads[distance%bucketCount]; c.length > 0 {
			f.expandCells(c.cells[:c.length], distance)
			lastDistance = distance
		}
		if !q.popChunk(distance) {
			distance++
		}
	}
}

// expandCells relaxes the moves into some cells that were queued at a distance. Which
// moves improve is unpredictable, so on unit-cost ground it does that without branches.
func (f *FlowField) expandCells(indices []int32, distance uint32) {
	cells, width := f.cells, int32(f.grid.width)
	straightValue, diagonalValue := (distance+straightWeight)<<costBits|1, (distance+diagonalWeight)<<costBits|1
	for _, index := range indices {
		row := (*[3]uint32)(cells[index-1 : index+2])
		if row[1]>>costBits != distance {
			continue // A cheaper path has been found since it was queued.
		}
		above, below := (*[3]uint32)(cells[index-width-1:index-width+2]), (*[3]uint32)(cells[index+width-1:index+width+2])
		if f.grid.weightedCount > 0 && (above[0]|above[1]|above[2]|row[0]|row[2]|below[0]|below[1]|below[2])&costMask > 1 {
			f.expandWeightedCell(int(index), distance)
			continue
		}
		c := f.queue.reserve(distance + straightWeight)
		length := c.relax(c.length, &row[0], index-1, straightValue)
		length = c.relax(length, &row[2], index+1, straightValue)
		length = c.relax(length, &above[1], index-width, straightValue)
		c.length = c.relax(length, &below[1], index+width, straightValue)

		// Each of these has every bit set if that cell is blocked.
		left, right, up, down := row[0]&1-1, row[2]&1-1, above[1]&1-1|diagonalValue, below[1]&1-1|diagonalValue
		c = f.queue.reserve(distance + diagonalWeight)
		length = c.relax(c.length, &above[0], index-width-1, up|left)
		length = c.relax(length, &above[2], index-width+1, up|right)
		length = c.relax(length, &below[0], index+width-1, down|left)
		c.length = c.relax(length, &below[2], index+width+1, down|right)
	}
}

// relax lowers *cell to value, and if that changes it, appends index at length.
func (c *chunk) relax(length uint32, cell *uint32, index int32, value uint32) (newLength uint32) {
	previous := *cell
	*cell, c.cells[length%chunkCapacity] = min(previous, value), index
	return length + uint32((uint64(value)-uint64(previous))>>63)
}

func (f *FlowField) expandWeightedCell(index int, distance uint32) {
	for i, d := range &directions {
		cell := &f.cells[index+f.grid.offsets[i]]
		cost := *cell & costMask
		if next := distance + getWeight(i)*cost; next<<costBits|cost < *cell && f.grid.canMove(index, d) {
			*cell = next<<costBits | cost
			f.queue.push(index+f.grid.offsets[i], next)
		}
	}
}

// GetDistance returns the cost of the path from p to the nearest goal, in pixels of
// unit-cost ground between cells' centers. ok is false if there is no path.
func (flow Flow) GetDistance(p geom.Vec2) (distance float32, ok bool) {
	if flow.field.isStale() {
		return 0, false
	}
	g := flow.field.grid
	cell, ok := g.findOpenCell(p)
	if cost := flow.field.cells[g.getIndex(cell)] >> costBits; ok && cost != unreached {
		return g.toPixels(cost), true
	}
	return 0, false
}

// GetDirection returns the unit vector in which an agent at p should move, or zero at
// the goal. ok is false if no goal is reachable. From a blocked cell beside an open
// one it leads out.
func (flow Flow) GetDirection(p geom.Vec2) (direction geom.Vec2, ok bool) {
	f, g := flow.field, flow.field.grid
	if f.isStale() {
		return direction, false
	}
	cell := g.getCell(p)
	index := g.getIndex(cell)
	if f.cells[index] == 0 {
		cell, ok = g.findOpenCell(p)
		if ok = ok && f.cells[g.getIndex(cell)]>>costBits != unreached; ok {
			direction = g.getCenter(cell).Sub(p).Unit()
		}
		return direction, ok
	}
	distance, cost := f.cells[index]>>costBits, f.cells[index]&costMask
	if distance == unreached {
		return direction, false
	}
	for i := range f.firstGoalCount {
		if target := &f.firstGoals[i]; f.canHeadStraight(cell, target.cell) {
			return target.position.Sub(p).Unit(), true
		}
	}
	for i, d := range &directions {
		if next := f.cells[index+g.offsets[i]]; next>>costBits+getWeight(i)*cost == distance && g.canMove(index, d) {
			return g.getCenter(cell.Add(d)).Sub(p).Unit(), true
		}
	}
	return direction, true
}

// canHeadStraight reports whether cell, and each neighbor that a straight line to
// the goal can enter, has a path as cheap as over open ground. Each such step then
// lowers the distance, and agents are not confined to eight directions.
func (f *FlowField) canHeadStraight(cell, goal image.Point) bool {
	isUnobstructed := func(x, y int) bool {
		return f.cells[y*f.grid.width+x] == getOctileDistance(image.Pt(x, y), goal)<<costBits|1
	}
	if cell == goal {
		return true
	}
	x, y := cell.X+getSign(goal.X-cell.X), cell.Y+getSign(goal.Y-cell.Y)
	return isUnobstructed(cell.X, cell.Y) && isUnobstructed(x, y) && isUnobstructed(x, cell.Y) && isUnobstructed(cell.X, y)
}

func getSign(n int) int { return min(max(n, -1), 1) }
