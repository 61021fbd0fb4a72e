// Command nav times flow fields and paths against Dijkstra and A* on a binary heap.
package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	side = 512
	// cellSize makes a distance in pixels equal to the peer's sum of weights.
	cellSize = 5
)

// A cellMap has each cell's cost, by row.
type cellMap [side][side]uint8

func (m *cellMap) fill(area image.Rectangle, cost uint8) {
	area = area.Intersect(image.Rect(0, 0, side, side))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			m[y][x] = cost
		}
	}
}

// makeRooms returns rooms of 16 cells, with a door of 2 in four walls of five.
func makeRooms(random *rand.Rand) *cellMap {
	const pitch = 16
	m := new(cellMap)
	for y := 0; y < side; y += pitch {
		for x := 0; x < side; x += pitch {
			m.fill(image.Rect(x+1, y+1, x+pitch, y+pitch), 1)
			if door := 1 + random.IntN(pitch-2); random.IntN(5) > 0 {
				m.fill(image.Rect(x+door, y, x+door+2, y+1), 1)
			}
			if door := 1 + random.IntN(pitch-2); random.IntN(5) > 0 {
				m.fill(image.Rect(x, y+door, x+1, y+door+2), 1)
			}
		}
	}
	return m
}

// makeOpenGround returns 300 obstacles of 1 to 12 cells a side, which block about 5%.
func makeOpenGround(random *rand.Rand) *cellMap {
	m := new(cellMap)
	m.fill(image.Rect(0, 0, side, side), 1)
	for range 300 {
		x, y := random.IntN(side), random.IntN(side)
		m.fill(image.Rect(x, y, x+1+random.IntN(12), y+1+random.IntN(12)), nav.Blocked)
	}
	return m
}

// host is a game with no level.
type host struct{}

func (host) GetServices() *system.Services {
	return &system.Services{Limits: generated.Limits{NavCells: side * side}, Levels: level.NewManager(level.Config{}), WatchLimits: func(...*limit.Counter) {}}
}

// A scene is one map on both sides, with random open cells.
type scene struct {
	cells  *cellMap
	grid   *nav.Grid
	peer   *peerGrid
	points []image.Point
}

func newScene(makeMap func(*rand.Rand) *cellMap, pointCount int) *scene {
	random := rand.New(rand.NewPCG(1, 2))
	s := &scene{cells: makeMap(random)}
	s.peer = newPeerGrid(s.cells)
	s.grid = harness.Must(nav.NewGrid(host{}, nav.Config{
		CellSize: cellSize, Bounds: geom.R(0, 0, side*cellSize, side*cellSize),
		AdjustCost: func(p geom.Vec2, _ int) int { return int(s.cells[int(p.Y/cellSize)][int(p.X/cellSize)]) },
	}))
	for len(s.points) < pointCount {
		if p := image.Pt(random.IntN(side), random.IntN(side)); s.cells[p.Y][p.X] != nav.Blocked {
			s.points = append(s.points, p)
		}
	}
	return s
}

func toPosition(p image.Point) geom.Vec2 {
	return geom.V(float32(p.X)+0.5, float32(p.Y)+0.5).Scale(cellSize)
}
func toPeerIndex(p image.Point) int32 { return int32((p.Y+1)*(side+2) + p.X + 1) }

// compareFlowFields computes every cell's distance to each of four goals in turn.
func compareFlowFields(makeMap func(*rand.Rand) *cellMap) harness.Comparison {
	s := newScene(makeMap, 4)
	field := s.grid.NewFlowField()
	sample := func(search func(image.Point)) harness.Sampler {
		return harness.NewSampler(50*time.Millisecond, len(s.points), func() {
			for _, goal := range s.points {
				search(goal)
			}
		})
	}
	return harness.Comparison{
		Ours:  sample(func(goal image.Point) { field.ComputeFlow(toPosition(goal)) }),
		Peers: []harness.Peer{{Name: "Dijkstra", Sample: sample(func(goal image.Point) { s.peer.runDijkstra(toPeerIndex(goal)) })}},
		Verify: func(int) (string, error) {
			flow := field.ComputeFlow(toPosition(s.points[0]))
			s.peer.runDijkstra(toPeerIndex(s.points[0]))
			for i := range side * side {
				p := image.Pt(i%side, i/side)
				expected := s.peer.distances[toPeerIndex(p)]
				if actual, ok := flow.GetDistance(toPosition(p)); s.cells[p.Y][p.X] != nav.Blocked && (ok != (expected != math.MaxUint32) || ok && actual != float32(expected)) {
					return "", fmt.Errorf("cell %v is %g away, and %d for the peer", p, actual, expected)
				}
			}
			return "", nil
		},
	}
}

// comparePaths finds 64 paths between random cells. Ours are smoothed as well.
func comparePaths(makeMap func(*rand.Rand) *cellMap) harness.Comparison {
	const pathCount = 64
	s := newScene(makeMap, 2*pathCount)
	finder, waypoints, cells := s.grid.NewPathFinder(), make([]geom.Vec2, 1024), make([]int32, side*side)
	var costs, peerCosts [pathCount]uint32
	return harness.Comparison{
		Ours: harness.NewSampler(50*time.Millisecond, pathCount, func() {
			for i := range pathCount {
				path, _ := finder.FindPath(toPosition(s.points[2*i]), toPosition(s.points[2*i+1]), waypoints)
				costs[i] = uint32(path.Cost)
			}
		}),
		Peers: []harness.Peer{{Name: "A*", Sample: harness.NewSampler(50*time.Millisecond, pathCount, func() {
			for i := range pathCount {
				_, peerCosts[i] = s.peer.runAStar(toPeerIndex(s.points[2*i]), toPeerIndex(s.points[2*i+1]), cells)
			}
		})}},
		Verify: func(int) (string, error) {
			if costs != peerCosts {
				return "", fmt.Errorf("the paths cost %v, and the peer's %v", costs, peerCosts)
			}
			return "", nil
		},
	}
}

func main() {
	harness.Main(
		harness.Row{Name: "nav/flow-field-rooms", Target: 5, Setup: func() harness.Comparison { return compareFlowFields(makeRooms) }},
		harness.Row{Name: "nav/flow-field-open", Target: 5, Setup: func() harness.Comparison { return compareFlowFields(makeOpenGround) }},
		harness.Row{Name: "nav/path-rooms", Target: 5, Setup: func() harness.Comparison { return comparePaths(makeRooms) }},
		harness.Row{Name: "nav/path-open", Target: 5, Setup: func() harness.Comparison { return comparePaths(makeOpenGround) }},
	)
}
