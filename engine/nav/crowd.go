package nav

import (
	"iter"
	"math"
	"math/bits"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Agent is a circle in a [Crowd].
type Agent struct {
	Pos    geom.Vec2
	Radius float32
	// ID is the game's own, such as the slot of the agent's object.
	ID uint32
}

// maxCandidates bounds the agents of one row of cells that Separate tests against
// another, so that a pile-up costs linear time. The pile then takes more ticks to part.
const maxCandidates = 24

// A Crowd is a spatial hash of agents that have no bodies. Fill it anew in each
// tick that uses it: its results depend only on the agents added since [Crowd.Reset],
// and on their order.
type Crowd struct {
	counter   limit.Counter
	added     []Agent
	maxRadius float32
	isSorted  bool

	// sorted is grouped by bucket. A cell's bucket is y*stride + x, wrapped to the
	// table, so a row of cells is a run of buckets.
	sorted      []Agent
	buckets     []uint32 // of each added agent
	starts      []int32  // each bucket's first index in sorted, and then the count
	stride      uint32
	inverseSize float32 // of a cell, whose side is the largest diameter
	pushes      []geom.Vec2
}

// NewCrowd allocates a Crowd of engine.crowd_agents agents, at about 60 bytes each.
func NewCrowd(host system.Host) *Crowd {
	services := host.GetServices()
	capacity := services.Limits.CrowdAgents
	c := &Crowd{
		counter: limit.Counter{Key: "engine.crowd_agents", Unit: "agents in a crowd", Capacity: capacity},
		added:   make([]Agent, 0, capacity), sorted: make([]Agent, capacity), buckets: make([]uint32, capacity),
		starts: make([]int32, countBuckets(capacity)+1), pushes: make([]geom.Vec2, capacity),
	}
	services.WatchLimits(&c.counter)
	return c
}

func countBuckets(agentCount int) int { return max(64, 2<<bits.Len(uint(agentCount))) }

// Reset removes every agent.
func (c *Crowd) Reset() { c.added, c.maxRadius, c.isSorted = c.added[:0], 0, false }

// maxCoordinate, in pixels, keeps cell coordinates within an int32.
const maxCoordinate = 1 << 30

// Add adds an agent. If the crowd is full it returns the limit's error, which the
// engine also reports. An agent at NaN or beyond 2³⁰ px is near nothing, and is left out.
// A negative or NaN Radius counts as 0.
func (c *Crowd) Add(a Agent) error {
	if len(c.added) == cap(c.added) {
		return c.counter.Refuse()
	}
	if !(a.Radius > 0) {
		a.Radius = 0
	}
	if a.Pos.X > -maxCoordinate && a.Pos.X < maxCoordinate && a.Pos.Y > -maxCoordinate && a.Pos.Y < maxCoordinate && a.Radius < maxCoordinate {
		if a.Radius > c.maxRadius {
			c.maxRadius = a.Radius
		}
		c.added, c.isSorted = append(c.added, a), false
	}
	return nil
}

func (c *Crowd) toCell(v float32) int32 { return int32(math.Floor(float64(v * c.inverseSize))) }

func (c *Crowd) getBucket(x, y int32) uint32 {
	return (uint32(y)*c.stride + uint32(x)) & uint32(len(c.starts)-2)
}

// sort is a stable counting sort by bucket.
func (c *Crowd) sort() {
	if c.isSorted {
		return
	}
	c.isSorted = true
	c.counter.SetUsed(len(c.added))
	bucketCount := countBuckets(len(c.added))
	c.sorted, c.starts = c.sorted[:len(c.added)], c.starts[:bucketCount+1]
	c.stride, c.inverseSize = 1<<(bits.Len(uint(bucketCount))/2)+1, 1/max(2*c.maxRadius, 1)
	clear(c.starts)
	for i := range c.added {
		c.buckets[i] = c.getBucket(c.toCell(c.added[i].Pos.X), c.toCell(c.added[i].Pos.Y))
		c.starts[c.buckets[i]]++
	}
	var end int32
	for bucket, count := range c.starts {
		end += count
		c.starts[bucket] = end
	}
	for i := len(c.added) - 1; i >= 0; i-- {
		start := &c.starts[c.buckets[i]]
		*start--
		c.sorted[*start] = c.added[i]
	}
}

// getRanges returns the indices in sorted of count buckets from first. The second
// range is empty unless the buckets wrap around the table.
func (c *Crowd) getRanges(first, count uint32) (start, end, wrappedEnd int) {
	bucketCount := uint32(len(c.starts) - 1)
	if first &= bucketCount - 1; first+count <= bucketCount {
		return int(c.starts[first]), int(c.starts[first+count]), 0
	}
	return int(c.starts[first]), len(c.sorted), int(c.starts[first+count-bucketCount])
}

// Separate visits each agent with the displacement that would end its overlaps: half
// of each, summed. Apply a fraction of it, such as a half, for a crowd that settles.
// Its time is linear in the agents if their radii are alike, so keep a boss out.
func (c *Crowd) Separate() iter.Seq2[*Agent, geom.Vec2] {
	return func(yield func(*Agent, geom.Vec2) bool) {
		c.computePushes()
		for i := range c.sorted {
			if !yield(&c.sorted[i], c.pushes[i]) {
				return
			}
		}
	}
}

// computePushes visits each pair once: from the agent that is earlier in its row of
// cells, or in the upper row.
func (c *Crowd) computePushes() {
	c.sort()
	clear(c.pushes[:len(c.sorted)])
	for i := range c.sorted {
		bucket := c.getBucket(c.toCell(c.sorted[i].Pos.X), c.toCell(c.sorted[i].Pos.Y))
		_, end, wrappedEnd := c.getRanges(bucket, 2)
		c.separateFrom(i, i+1, end)
		start, end, wrappedEndBelow := c.getRanges(bucket+c.stride-1, 3)
		c.separateFrom(i, start, end)
		if wrappedEnd|wrappedEndBelow != 0 {
			c.separateFrom(i, 0, max(wrappedEnd, wrappedEndBelow))
		}
	}
}

func (c *Crowd) separateFrom(i, start, end int) {
	a, sum := c.sorted[i], geom.Vec2{}
	end = min(end, start+maxCandidates)
	others, pushes := c.sorted[start:end], c.pushes[start:end]
	for j := range others {
		offset, minDistance := a.Pos.Sub(others[j].Pos), a.Radius+others[j].Radius
		distanceSq := offset.LenSq()
		if distanceSq >= minDistance*minDistance {
			continue
		}
		distance := float32(math.Sqrt(float64(distanceSq)))
		depth := minDistance - distance
		if distance < minSeparationDistance {
			offset, distance = geom.Polar(1, float32(float32(i+7*j)*goldenAngle)), 1
		}
		push := offset.Scale(float32(0.5*depth) / distance)
		sum, pushes[j] = sum.Add(push), pushes[j].Sub(push)
	}
	c.pushes[i] = c.pushes[i].Add(sum)
}

// Agents nearer than minSeparationDistance pixels have no usable direction between
// them, and get a multiple of the golden angle.
const (
	minSeparationDistance = 1e-6
	goldenAngle           = 2.3999632
)

// FindWithin visits the agents that overlap a circle, in an order that is the same on every run.
func (c *Crowd) FindWithin(center geom.Vec2, radius float32) iter.Seq[*Agent] {
	return func(yield func(*Agent) bool) {
		for cursor := c.beginQuery(center, radius); c.advanceQuery(&cursor); {
			if !yield(&c.sorted[cursor.index]) {
				return
			}
		}
	}
}

// A queryCursor walks the rows of cells that a circle covers.
type queryCursor struct {
	center            geom.Vec2
	radius            float32
	x, y, maxY        int32
	width             uint32 // in cells; 0 if the query reads every agent
	index, end, wraps int    // the current agent, its range's end, and the wrapped range's
}

func (c *Crowd) beginQuery(center geom.Vec2, radius float32) queryCursor {
	c.sort()
	q, extent := queryCursor{center: center, radius: radius, index: -1}, radius+c.maxRadius
	side := float32(2*extent*c.inverseSize) + 2
	if !(float32(side*side) < float32(len(c.sorted))) || !(extent >= 0) || !(max(center.X, -center.X, center.Y, -center.Y)+extent < maxCoordinate) {
		q.end = len(c.sorted)
		return q
	}
	q.x, q.y, q.maxY = c.toCell(center.X-extent), c.toCell(center.Y-extent)-1, c.toCell(center.Y+extent)
	q.width = uint32(c.toCell(center.X+extent)-q.x) + 1
	return q
}

func (c *Crowd) advanceQuery(q *queryCursor) bool {
	for {
		for q.index++; q.index < q.end; q.index++ {
			a := &c.sorted[q.index]
			// Another row of the query may share this bucket.
			if maxDistance := q.radius + a.Radius; a.Pos.Sub(q.center).LenSq() <= maxDistance*maxDistance && maxDistance >= 0 && (q.width == 0 || c.toCell(a.Pos.Y) == q.y) {
				return true
			}
		}
		switch {
		case q.wraps != 0:
			q.index, q.end, q.wraps = 0, q.wraps, 0
		case q.y < q.maxY:
			q.y++
			q.index, q.end, q.wraps = c.getRanges(c.getBucket(q.x, q.y), q.width)
		default:
			return false
		}
		q.index--
	}
}

// FindNearest returns the agent whose center is nearest to p, among those that overlap
// the circle of maxDistance around it, or nil.
func (c *Crowd) FindNearest(p geom.Vec2, maxDistance float32) (nearest *Agent) {
	c.sort()
	// The search widens until it finds a center inside its circle.
	for radius := 1 / c.inverseSize; ; radius *= 4 {
		best := float32(math.Inf(1))
		for a := range c.FindWithin(p, min(radius, maxDistance)) {
			if distanceSq := a.Pos.Sub(p).LenSq(); distanceSq < best {
				nearest, best = a, distanceSq
			}
		}
		if best <= radius*radius || !(radius < maxDistance) || radius > 4*maxCoordinate {
			return nearest
		}
	}
}
