package nav_test

import (
	"container/heap"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const cellSize = 8

// startGame returns a game whose level is drawn by rows: "#" is a wall, "~" costs 5,
// "/" is a wall in the lower right half of its cell, and "s" is a sensor.
func startGame(t *testing.T, rows ...string) (*enginetest.Play, *testgame.World) {
	w := testgame.NewWorld()
	config := testgame.Config(w)
	var lines []string
	for _, row := range rows {
		cells := strings.NewReplacer(".", "0,", "#", "1,", "~", "2,", "/", "3,", "s", "4,").Replace(row)
		lines = append(lines, strings.TrimSuffix(cells, ","))
	}
	if len(rows) > 0 {
		config.Assets.(fstest.MapFS)["map.tmx"] = &fstest.MapFile{Data: []byte(maptest.TMX(fmt.Sprintf(`width="%d" height="%d"`, len(rows[0]), len(rows)),
			`<tileset firstgid="1" name="strip" tilewidth="8" tileheight="8"><image source="strip.png"/>`,
			`<tile id="0">`+maptest.Properties("solid:bool=true")+`</tile>`,
			`<tile id="1">`+maptest.Properties("nav_cost:int=5")+`</tile>`,
			`<tile id="2"><objectgroup><object id="1" x="0" y="0"><polygon points="8,0 8,8 0,8"/></object></objectgroup></tile>`,
			`<tile id="3">`+maptest.Properties("sensor:bool=true")+`</tile></tileset>`,
			maptest.Layer(`name="ground"`, lines...)))}
		config.Start = func(g *engine.Game) error { return g.ChangeLevel("map.tmx") }
	}
	return enginetest.Start(t, config), w
}

func newGrid(t *testing.T, play *enginetest.Play, config nav.Config) *nav.Grid {
	t.Helper()
	grid, err := nav.NewGrid(play.Game, config)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func getCenter(x, y int) geom.Vec2 { return geom.V(float32(x)+0.5, float32(y)+0.5).Scale(cellSize) }

// A costMap is the reference that the tests compare with.
type costMap struct {
	width, height int
	costs         []int
}

// randomize picks a size, a density of walls and, if weighted, costs.
func (m *costMap) randomize(random *rand.Rand, weighted bool) {
	wallFraction := []float64{0, 0.02, 0.15, 0.35}[random.IntN(4)]
	m.costs = make([]int, m.width*m.height)
	for i := range m.costs {
		if m.costs[i] = 1; random.Float64() < wallFraction {
			m.costs[i] = nav.Blocked
		} else if weighted && random.IntN(3) == 0 {
			m.costs[i] = 1 + random.IntN(nav.MaxCost)
		}
	}
}

func (m *costMap) getCost(p image.Point) int {
	if !p.In(image.Rect(0, 0, m.width, m.height)) {
		return nav.Blocked
	}
	return m.costs[p.Y*m.width+p.X]
}

func (m *costMap) pickOpenCell(random *rand.Rand) image.Point {
	for {
		if p := image.Pt(random.IntN(m.width), random.IntN(m.height)); m.getCost(p) != nav.Blocked {
			return p
		}
	}
}

type queueEntry struct {
	cell     image.Point
	distance int
}

type entryHeap []queueEntry

func (h entryHeap) Len() int           { return len(h) }
func (h entryHeap) Less(i, j int) bool { return h[i].distance < h[j].distance }
func (h entryHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *entryHeap) Push(entry any)    { *h = append(*h, entry.(queueEntry)) }
func (h *entryHeap) Pop() (entry any) {
	entry, *h = (*h)[len(*h)-1], (*h)[:len(*h)-1]
	return entry
}

// runDijkstra returns the distance, in pixels, of each cell that can reach a goal.
func (m *costMap) runDijkstra(goals []image.Point) map[image.Point]float32 {
	distances, queue := map[image.Point]float32{}, &entryHeap{}
	for _, goal := range goals {
		heap.Push(queue, queueEntry{goal, 0})
	}
	for queue.Len() > 0 {
		e := heap.Pop(queue).(queueEntry)
		if _, done := distances[e.cell]; done {
			continue
		}
		distances[e.cell] = float32(e.distance) * cellSize / 5
		for i := range 9 {
			d := image.Pt(i%3-1, i/3-1)
			cost, weight := m.getCost(e.cell.Add(d)), 5+2*d.X*d.X*d.Y*d.Y
			if cost != nav.Blocked && m.getCost(e.cell.Add(image.Pt(d.X, 0))) != nav.Blocked && m.getCost(e.cell.Add(image.Pt(0, d.Y))) != nav.Blocked {
				heap.Push(queue, queueEntry{e.cell.Add(d), e.distance + weight*cost})
			}
		}
	}
	return distances
}

// forEachRandomMap calls check with a grid of each of some seeded maps.
func forEachRandomMap(t *testing.T, check func(*testing.T, *rand.Rand, *costMap, *nav.Grid)) {
	play, _ := startGame(t)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := &costMap{width: 4 + random.IntN(150), height: 4 + random.IntN(30)}
		if seed%4 >= 2 {
			m.width, m.height = m.height, m.width
		}
		m.randomize(random, seed%2 == 1)
		grid := newGrid(t, play, nav.Config{
			CellSize: cellSize, Bounds: geom.R(0, 0, float32(m.width*cellSize), float32(m.height*cellSize)),
			AdjustCost: func(center geom.Vec2, _ int) int {
				return m.getCost(image.Pt(int(center.X/cellSize), int(center.Y/cellSize)))
			},
		})
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { check(t, random, m, grid) })
	}
}
