package kernel

import "math/bits"

// colorCount is the number of colors that are solved as vectors. The constraints
// of a body that has used them all get the overflow color, colorCount.
const colorCount = 24

// MaxPadding bounds the batches that a [Coloring] needs beyond one for every
// LaneCount constraints.
const MaxPadding = colorCount + 1

// A Coloring assigns constraints to batches by greedy graph coloring, so that no
// two lanes of a batch share a movable body. Call Reset, then AssignColor for
// each constraint, then [LayOut], then TakeLane for each constraint.
type Coloring struct {
	used        []uint32 // by body: a bit for each of its colors
	firstMobile int32
	lanes       [colorCount + 1]int32 // by color: a count, then the next free lane
	vectorCount int                   // of the batches before the overflow color's
}

// Reset starts a coloring of len(used) bodies. Those below firstMobile have
// infinite mass, so any number of lanes may share them.
func (c *Coloring) Reset(used []uint32, firstMobile int32) {
	clear(used)
	*c = Coloring{used: used, firstMobile: firstMobile}
}

// AssignColor returns the color of a constraint between two bodies. Constraints
// with an immobile body get the last colors, which gives them priority.
func (c *Coloring) AssignColor(bodyA, bodyB int32) uint8 {
	var color int
	if min(bodyA, bodyB) >= c.firstMobile {
		color = min(bits.TrailingZeros32(^(c.used[bodyA] | c.used[bodyB])), colorCount)
		c.used[bodyA] |= 1 << color
		c.used[bodyB] |= 1 << color
	} else {
		mobile := max(bodyA, bodyB)
		if color = bits.Len32(^c.used[mobile]&(1<<colorCount-1)) - 1; color < 0 {
			color = colorCount
		}
		c.used[mobile] |= 1 << color
	}
	c.lanes[color]++
	return uint8(color)
}

// CountBatches returns the batches that the colored constraints need.
func (c *Coloring) CountBatches() (count int) {
	for _, laneCount := range c.lanes {
		count += (int(laneCount) + LaneCount - 1) / LaneCount
	}
	return count
}

// LayOut divides memory, which has at least CountBatches batches, among the
// colors. It sets the last batch of each color, whose lanes may stay unused, to padding.
func LayOut[T any](c *Coloring, memory []T, padding *T) Batches[T] {
	count := 0
	for color, laneCount := range c.lanes {
		c.lanes[color], c.vectorCount = int32(count*LaneCount), count
		if laneCount > 0 {
			count += (int(laneCount) + LaneCount - 1) / LaneCount
			memory[count-1] = *padding
		}
	}
	return Batches[T]{memory[:count], c.vectorCount}
}

// TakeLane returns the batch and lane of the next constraint of a color.
func (c *Coloring) TakeLane(color uint8) (batch, lane uint32) {
	index := uint32(c.lanes[color])
	c.lanes[color]++
	return index / LaneCount, index % LaneCount
}

// Batches are colored constraints in solving order.
type Batches[T any] struct {
	All         []T
	vectorCount int
}

// Run calls solve for the batches of the vector colors, with the given mode,
// and then for those of the overflow color, with Portable.
func (b Batches[T]) Run(mode Mode, solve func(Mode, []T)) {
	if b.vectorCount > 0 {
		solve(mode, b.All[:b.vectorCount])
	}
	if b.vectorCount < len(b.All) {
		solve(Portable, b.All[b.vectorCount:])
	}
}
