package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	dt   = float32(1.0 / 60)
	tile = 16
)

var (
	v        = geom.V
	sideView = physics.Settings{Gravity: v(0, 980)}
	topDown  = physics.Settings{}
	noFilter = physics.Filter{}
)

// A fixture is a world with its physics.
type fixture struct {
	*physics.Space
	t     testing.TB
	world *generated.World
}

func newFixture(t testing.TB, settings physics.Settings, rows ...string) *fixture {
	return newFixtureFromConfig(t, physics.Config{World: generated.NewWorld(generated.DefaultLimits()), Settings: settings}, rows...)
}

func newFixtureFromConfig(t testing.TB, c physics.Config, rows ...string) *fixture {
	t.Helper()
	space, err := physics.New(c)
	if err != nil {
		t.Fatal(err)
	}
	if len(rows) > 0 {
		space.SetTerrain(&textTerrain{rows: rows})
	}
	return &fixture{space, t, c.World}
}

func newWorld(actors, contacts int) *generated.World {
	return newWorldWithEvents(actors, contacts, generated.DefaultLimits().Events)
}

func newWorldWithEvents(actors, contacts, events int) *generated.World {
	limits := generated.DefaultLimits()
	limits.Actors, limits.Contacts, limits.Events = actors, contacts, events
	return generated.NewWorld(limits)
}

// An actor is a live actor with its handle.
type actor struct {
	*generated.Actor
	handle generated.ActorHandle
}

func (s *fixture) spawn(body physics.Body, x, y float32) actor {
	h, a, err := s.world.Actor.Spawn()
	if err != nil {
		s.t.Fatal(err)
	}
	a.Body, a.Pos = body, v(x, y)
	return actor{a, h}
}

// runSteps makes n steps, which must succeed, and returns their events.
func (s *fixture) runSteps(n int) (events []physics.Event) {
	s.t.Helper()
	for range n {
		if err := s.Step(dt, physics.All); err != nil {
			s.t.Fatal(err)
		}
		events = append(events, s.Events()...)
	}
	return events
}

func (s *fixture) definePolygon(name string, points ...geom.Vec2) physics.Collider {
	shape, err := planar.Polygon(points)
	if err != nil {
		s.t.Fatal(err)
	}
	c, err := s.Define(name, shape)
	if err != nil {
		s.t.Fatal(err)
	}
	return c
}

// forEachShape runs a test with each planar form of a body 8 px wide and high.
func forEachShape(t *testing.T, test func(t *testing.T, shape func(*fixture) physics.Collider)) {
	for name, c := range map[string]physics.Collider{
		"box": physics.Box(v(4, 4)), "circle": physics.Circle(4), "capsule": physics.Capsule(3, 1),
	} {
		t.Run(name, func(t *testing.T) { test(t, func(*fixture) physics.Collider { return c }) })
	}
	t.Run("polygon", func(t *testing.T) {
		test(t, func(s *fixture) physics.Collider {
			return s.definePolygon("hexagon", v(-4, 0), v(-2, -4), v(2, -4), v(4, 0), v(2, 4), v(-2, 4))
		})
	})
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func assertNear(t testing.TB, what string, actual, expected, within float32) {
	t.Helper()
	if !(abs(actual-expected) <= within) {
		t.Fatalf("%s is %v, expected %v within %v", what, actual, expected, within)
	}
}

// A textTerrain is a terrain of 16 px tiles drawn as text: # is full, / and \ are
// slopes, S is too steep to stand on, | is 1 px wide, - is one-way and ~ is a
// sensor.
type textTerrain struct {
	rows   []string
	solid  terrain.Solid
	visits int
}

var slopes = func() map[byte]*planar.Shape {
	shapes := map[byte]*planar.Shape{}
	for c, points := range map[byte][]geom.Vec2{
		'/':  {v(0, 16), v(16, 0), v(16, 16)},
		'\\': {v(0, 0), v(16, 16), v(0, 16)},
		'S':  {v(8, 16), v(16, 0), v(16, 16)},
	} {
		shape, err := planar.Polygon(points)
		if err != nil {
			panic(err)
		}
		shapes[c] = &shape
	}
	return shapes
}()

func (g *textTerrain) Bounds() geom.Rect {
	return geom.R(0, 0, float32(tile*len(g.rows[len(g.rows)-1])), float32(tile*len(g.rows)))
}

func (g *textTerrain) Solids(area geom.Rect, mask uint32, visit func(*terrain.Solid)) {
	cell := func(x float32, n int) int { return int(min(max(x/tile, 0), float32(n-1))) }
	for y := cell(area.Y-1, len(g.rows)); y <= cell(area.Y+area.H, len(g.rows)); y++ {
		row := g.rows[y]
		for x := cell(area.X-1, len(row)); x <= cell(area.X+area.W, len(row)); x++ {
			g.visits++
			if c := row[x]; c != ' ' && mask&1 != 0 {
				pos := v(float32(x*tile), float32(y*tile))
				g.solid = terrain.Solid{
					Shape: slopes[c], Pos: pos, Bounds: geom.R(pos.X, pos.Y, tile, tile), Full: slopes[c] == nil,
					Cell: terrain.Cell{X: int32(x), Y: int32(y)}, Tile: uint32(c), Layers: 1, OneWay: c == '-', Sensor: c == '~',
				}
				if c == '|' {
					g.solid.Bounds.W = 1
				}
				visit(&g.solid)
			}
		}
	}
}

func repeatRow(row string, n int) []string {
	return strings.Split(strings.Repeat(row+"\n", n), "\n")[:n]
}
