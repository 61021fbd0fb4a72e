package nav_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestFlowFieldsAgreeWithDijkstraAndLeadToAGoal(t *testing.T) {
	forEachRandomMap(t, func(t *testing.T, random *rand.Rand, m *costMap, grid *nav.Grid) {
		field := grid.NewFlowField()
		for _, goalCount := range []int{1, 12} {
			var cells []image.Point
			var goals []geom.Vec2
			for range goalCount {
				cell := m.pickOpenCell(random)
				cells, goals = append(cells, cell), append(goals, getCenter(cell.X, cell.Y))
			}
			flow, distances := field.ComputeFlow(goals...), m.runDijkstra(cells)
			for i, cost := range m.costs {
				cell := image.Pt(i%m.width, i/m.width)
				expected, reachable := distances[cell]
				if actual, ok := flow.GetDistance(getCenter(cell.X, cell.Y)); cost != nav.Blocked && (actual != expected || ok != reachable) {
					t.Fatalf("cell %v: the distance is %g, %v; expected %g, %v", cell, actual, ok, expected, reachable)
				}
			}
			for range 10 {
				cell := m.pickOpenCell(random)
				checkWalk(t, grid, flow, getCenter(cell.X, cell.Y).Add(geom.V(7*random.Float32()-3.5, 7*random.Float32()-3.5)))
			}
		}
	})
}

// checkWalk follows a flow a pixel at a time.
func checkWalk(t *testing.T, grid *nav.Grid, flow nav.Flow, start geom.Vec2) {
	initial, reachable := flow.GetDistance(start)
	p := start
	for step := 0; ; step++ {
		direction, ok := flow.GetDirection(p)
		if distance, _ := flow.GetDistance(p); ok != reachable || grid.GetCost(p) == nav.Blocked || step > int(1.3*initial)+2*cellSize {
			t.Fatalf("from %v, %g px away: after %d steps at %v, ok is %v and the cost %d", start, initial, step, p, ok, grid.GetCost(p))
		} else if distance == 0 {
			return
		}
		p = grid.Move(p, direction)
	}
}

func TestPathsAgreeWithDijkstraAndAreWalkable(t *testing.T) {
	forEachRandomMap(t, func(t *testing.T, random *rand.Rand, m *costMap, grid *nav.Grid) {
		finder, buffer, end := grid.NewPathFinder(), make([]geom.Vec2, 1000), m.pickOpenCell(random)
		distances := m.runDijkstra([]image.Point{end})
		for range 40 {
			start := m.pickOpenCell(random)
			from, to := getCenter(start.X, start.Y), getCenter(end.X, end.Y)
			path, ok := finder.FindPath(from, to, buffer)
			if expected, reachable := distances[start]; path.Cost != expected || ok != reachable || ok && path.Points[len(path.Points)-1] != to {
				t.Fatalf("from %v to %v: the path is %+v, %v; expected the cost %g, %v", start, end, path, ok, expected, reachable)
			}
			var length float32
			for _, point := range path.Points {
				for i := range 101 {
					for _, vertex := range []geom.Vec2{{X: 3.8, Y: 3.8}, {X: -3.8, Y: 3.8}, {X: 3.8, Y: -3.8}, {X: -3.8, Y: -3.8}} {
						if p := from.Lerp(point, float32(i)/100).Add(vertex); grid.GetCost(p) == nav.Blocked {
							t.Fatalf("from %v to %v: an agent on the leg to %v is in a wall at %v", start, end, point, p)
						}
					}
				}
				length, from = length+point.Sub(from).Len(), point
			}
			if length > 1.011*path.Cost { // A diagonal costs 1.4, and is 1.414 long.
				t.Fatalf("from %v to %v: the smoothed path is %g long, and costs %g", start, end, length, path.Cost)
			}
		}
	})
}

func TestSmoothingKeepsOnlyTurnsAndAvoidsCostlyGround(t *testing.T) {
	play, _ := startGame(t,
		".........",
		"..~~~~~..",
		"..~~~~~..",
		".........")
	finder := newGrid(t, play, nav.Config{}).NewPathFinder()
	if path, _ := finder.FindPath(getCenter(0, 0), getCenter(1, 3).Add(geom.V(-1, 0)), make([]geom.Vec2, 8)); len(path.Points) != 1 {
		t.Errorf("over open ground the waypoints are %v; expected only the goal", path.Points)
	}
	path, _ := finder.FindPath(getCenter(0, 2), getCenter(8, 2), make([]geom.Vec2, 8))
	if expected := []geom.Vec2{getCenter(1, 2), getCenter(2, 3), getCenter(6, 3), getCenter(7, 2), getCenter(8, 2)}; !slices.Equal(path.Points, expected) {
		t.Errorf("around the swamp the waypoints are %v, expected %v", path.Points, expected)
	}
	if prefix, ok := finder.FindPath(getCenter(0, 2), getCenter(8, 2), make([]geom.Vec2, 1)); !ok || !prefix.Truncated || prefix.Points[0] != path.Points[0] {
		t.Errorf("with a buffer of one the path is %+v; expected the first waypoint, truncated", prefix)
	}
}

func TestAgentsHeadStraightOverOpenGround(t *testing.T) {
	play, _ := startGame(t, "........", "........", "........")
	from, goal := getCenter(0, 0), getCenter(7, 2).Add(geom.V(1, 2))
	if actual, _ := newGrid(t, play, nav.Config{}).NewFlowField().ComputeFlow(goal).GetDirection(from); actual != goal.Sub(from).Unit() {
		t.Errorf("the direction is %v, expected %v", actual, goal.Sub(from).Unit())
	}
}
