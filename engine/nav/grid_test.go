package nav_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// formatCosts returns a digit for each cell of an area from the origin, with a space after each row.
func formatCosts(grid *nav.Grid, width, height int) string {
	var text strings.Builder
	for y := range height {
		for x := range width {
			text.WriteByte('0' + byte(grid.GetCost(geom.V(float32(x)+0.5, float32(y)+0.5).Scale(grid.GetCellSize()))))
		}
		text.WriteByte(' ')
	}
	return text.String()
}

func TestTheGridFollowsTheMapsCollision(t *testing.T) {
	play, _ := startGame(t,
		"/s....",
		"~...#.",
		"......")
	for expected, config := range map[string]nav.Config{
		"011111 511101 111111 ": {},
		"001000 001000 111000 ": {Radius: 5},
		"111111 511111 111111 ": {Mask: 2},
		"101111 001111 551111 ": {CellSize: 4},
	} {
		if actual := formatCosts(newGrid(t, play, config), 6, 3); actual != expected {
			t.Errorf("with %+v the costs are %q, expected %q", config, actual, expected)
		}
	}
}

func TestTileChangesAndRollbacksGiveTheResultsOfANewGrid(t *testing.T) {
	row := strings.Repeat(".", 12)
	play, w := startGame(t, row, row, "..#...../...", row, row, row)
	config, random, snapshot := nav.Config{Radius: 5, CellSize: 6}, rand.New(rand.NewPCG(1, 1)), testgame.NewWorld()
	grid := newGrid(t, play, config)
	field, finder := grid.NewFlowField(), grid.NewPathFinder()
	if err := snapshot.CopyFrom(w); err != nil {
		t.Fatal(err)
	}
	for round := range 60 {
		for range []int{1, 3, 1000}[round%3] {
			// The limit of four changes refuses some, so the last ones are often undone.
			x, y, ground := random.IntN(12), random.IntN(6), play.Level.Tiles.Layer("ground")
			if _ = play.SetTile(ground, x, y, tiled.GID(random.IntN(4))); round%3 == 2 {
				_ = play.SetTile(ground, x, y, play.Level.Tiles.LoadedTile(ground, x, y))
			}
		}
		if round%5 == 4 && w.CopyFrom(snapshot) != nil || round%20 == 19 && errors.Join(play.ChangeLevel("one.tmx"), w.CopyFrom(snapshot)) != nil {
			t.Fatal("the rollback failed")
		}
		fresh := newGrid(t, play, config)
		actual, _ := field.ComputeFlow(getCenter(0, 0)).GetDistance(getCenter(11, 5))
		expected, _ := fresh.NewFlowField().ComputeFlow(getCenter(0, 0)).GetDistance(getCenter(11, 5))
		path, _ := finder.FindPath(getCenter(11, 5), getCenter(0, 0), nil)
		if path.Cost != expected || formatCosts(grid, 16, 8) != formatCosts(fresh, 16, 8) || actual != expected {
			t.Fatalf("round %d: the costs are\n%s and the distance %g; expected\n%s and %g", round, formatCosts(grid, 16, 8), actual, formatCosts(fresh, 16, 8), expected)
		}
	}
}

func TestSightSlidingAndUnreachableGoals(t *testing.T) {
	play, _ := startGame(t,
		"...#.",
		".#.#.",
		"...#.")
	grid := newGrid(t, play, nav.Config{})
	from, to := getCenter(0, 0), getCenter(2, 0).Add(geom.V(0, 3))
	if !grid.HasLineOfSight(from, to) || grid.CanWalkStraight(from, to) || grid.HasLineOfSight(from, getCenter(2, 2)) {
		t.Error("expected a line of sight, too narrow to walk, above the wall, and none through it")
	}
	if p := grid.Move(getCenter(2, 0), geom.V(100, 12)); p.X >= 24 || p.Y < 15.9 {
		t.Errorf("a fast agent slid to %v; expected it beside the wall, 12 px down", p)
	}
	field, finder, nan := grid.NewFlowField(), grid.NewPathFinder(), float32(math.NaN())
	for goal, reachable := range map[geom.Vec2]bool{getCenter(4, 1): false, getCenter(1, 1): true, geom.V(-500, 4): false, geom.V(nan, 1e30): false} {
		_, hasFlow := field.ComputeFlow(goal).GetDirection(from)
		if _, hasPath := finder.FindPath(from, goal, nil); hasFlow != reachable || hasPath != reachable {
			t.Errorf("for the goal %v the flow is %v and the path %v; expected %v", goal, hasFlow, hasPath, reachable)
		}
	}
}

func TestAGridPastItsLimitIsReportedAndReachesNothing(t *testing.T) {
	play, _ := startGame(t)
	grid := newGrid(t, play, nav.Config{CellSize: 1, Bounds: geom.R(0, 0, 300, 300)})
	if _, ok := grid.NewFlowField().ComputeFlow(geom.V(5, 5)).GetDirection(geom.V(9, 9)); ok {
		t.Error("a goal is reachable")
	}
	limits := play.Report().Limits
	if last := limits[len(limits)-1]; last.Key != "engine.nav_cells" || last.Refusals != 1 || last.HighWater != 90_000 {
		t.Errorf("the limit's row is %+v; expected one refusal of 90,000 cells", last)
	}
	if _, err := nav.NewGrid(play.Game, nav.Config{Radius: -1}); err == nil || !strings.Contains(err.Error(), "Config.Radius is -1") {
		t.Errorf("the error is %v; expected one that names Config.Radius", err)
	}
}

func TestNavigationAllocatesNothing(t *testing.T) {
	play, _ := startGame(t, "....", ".#~.", "../.")
	grid, crowd := newGrid(t, play, nav.Config{}), nav.NewCrowd(play.Game)
	field, finder, buffer, ground := grid.NewFlowField(), grid.NewPathFinder(), make([]geom.Vec2, 4), play.Level.Tiles.Layer("ground")
	alloctest.None(t, func() {
		for i := range 100 {
			_ = play.SetTile(ground, 2, 1, tiled.GID(i%4))
			direction, _ := field.ComputeFlow(getCenter(i%4, 0), getCenter(3, 2)).GetDirection(getCenter(0, 2))
			finder.FindPath(getCenter(0, 2), grid.Move(getCenter(3, 1), direction), buffer)
			crowd.Reset()
			for j := range 5000 {
				_ = crowd.Add(nav.Agent{Pos: getCenter(j%70, j/70), Radius: 5})
			}
			for a, push := range crowd.Separate() {
				direction = a.Pos.Add(push)
			}
			crowd.FindNearest(direction, 100)
		}
	})
}

// A customMap is a game's own Map. Its slice makes the type not comparable.
type customMap struct {
	bounds *geom.Rect
	solids []terrain.Solid
}

func (m customMap) Terrain() terrain.Terrain { return m }
func (m customMap) Draw(*draw.List, float64) {}
func (m customMap) Scale(float32) float32    { return 1 }
func (m customMap) Bounds() geom.Rect        { return *m.bounds }

func (m customMap) Solids(_ geom.Rect, _ uint32, visit func(*terrain.Solid)) {
	for i := range m.solids {
		visit(&m.solids[i])
	}
}

func TestTheGridFollowsACustomMapAndItsBounds(t *testing.T) {
	play, _ := startGame(t)
	grid, bounds := newGrid(t, play, nav.Config{CellSize: cellSize}), geom.R(0, 0, 16, 8)
	assertCosts := func(expected string) {
		t.Helper()
		if actual := formatCosts(grid, 4, 1); actual != expected {
			t.Errorf("with the bounds %v the costs are %q, expected %q", bounds, actual, expected)
		}
	}
	play.Level.Map = customMap{bounds: &bounds}
	assertCosts("1100 ")
	play.Level.Map = customMap{&bounds, []terrain.Solid{{Bounds: geom.R(0, 0, 8, 8), Full: true, Layers: 1}}}
	assertCosts("0100 ")
	for expected, width := range map[string]float32{"0111 ": 32, "0000 ": float32(math.NaN()), "0110 ": 24} {
		bounds.W = width
		grid.Invalidate(geom.Rect{})
		assertCosts(expected)
	}
}

func TestInvalidBoundsAreAnError(t *testing.T) {
	play, _ := startGame(t)
	for _, bounds := range []geom.Rect{{X: float32(math.NaN()), W: 8, H: 8}, {W: -8, H: 8}, {W: 8, H: float32(math.Inf(1))}} {
		if _, err := nav.NewGrid(play.Game, nav.Config{Bounds: bounds}); err == nil || !strings.Contains(err.Error(), "Config.Bounds is") {
			t.Errorf("for %v the error is %v; expected one that names Config.Bounds", bounds, err)
		}
	}
}

func TestAFlowOfThePreviousLevelReachesNothing(t *testing.T) {
	play, _ := startGame(t, "..")
	grid, p := newGrid(t, play, nav.Config{}), getCenter(0, 0)
	flow := grid.NewFlowField().ComputeFlow(getCenter(1, 0))
	if err := play.ChangeLevel("one.tmx"); err != nil {
		t.Fatal(err)
	}
	for _, moment := range []string{"before", "after"} {
		_, hasDirection := flow.GetDirection(p)
		if _, hasDistance := flow.GetDistance(getCenter(3, 2)); hasDirection || hasDistance {
			t.Errorf("%s the grid's rebuild, ok is %v and %v; expected false", moment, hasDirection, hasDistance)
		}
		grid.GetCost(p)
	}
}
