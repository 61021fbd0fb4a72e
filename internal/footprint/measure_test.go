package footprint

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"reflect"
	"runtime"
	"testing"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/light"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/netplay"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/golden"
	"github.com/akgl-go/akgl/schema"
)

func measureHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The second empties the sync.Pools.
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// measure returns how much the live heap grows by what allocate returns.
func measure[T any](allocate func() T) (value T, bytes int) {
	before := measureHeap()
	value = allocate()
	return value, measureHeap() - before
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseSchema(text string) *schema.Schema {
	return must(schema.Parse("akgl.yaml", []byte("game: {name: Test, version: 1.0.0, uri: akgl.footprint.tests}\n"+text), nil))
}

// A world is what a schema's NewWorld would allocate.
type world struct {
	declaration engine.Declaration
}

func (w *world) Declaration() *engine.Declaration { return &w.declaration }

func newWorld(s *schema.Schema) *world {
	w := new(world)
	d := &w.declaration
	var pools []*pool.Pool
	if s.Engine != nil {
		for _, l := range s.Engine.Limits {
			reflect.ValueOf(&d.Limits).Elem().FieldByName(l.Go).SetInt(int64(l.Value))
		}
		d.Engine = generated.NewWorld(d.Limits)
		pools = d.Engine.Pools()
		d.Netplay = engine.NetplayLimits(struct {
			Players, Spectators, RollbackTicks, InputDelay, MaxSaveBytes int
			Mouse                                                        bool
		}(s.Netplay))
	}
	tables := s.Tables()
	for i, t := range s.Pools() {
		if !t.Builtin {
			p := new(pool.Pool)
			p.Init(tables[i], t.Capacity)
			pools = append(pools, p)
		}
	}
	for _, a := range s.Arenas {
		d.Arenas = append(d.Arenas, arena.New(arena.Config{Name: a.Name, Min: a.Min, Max: a.Max}))
		if a.Name == "step" {
			d.Step = d.Arenas[len(d.Arenas)-1]
		} else if a.MaxIterations > 0 {
			d.Narrowphase, d.MaxIterations = d.Arenas[len(d.Arenas)-1], a.MaxIterations
		}
	}
	d.Saves = save.New(save.Game{Name: "Test", Version: "1.0.0", URI: "akgl.footprint.tests"}, pools)
	return w
}

func startGame(t *testing.T, w engine.World, edit func(*engine.Config)) *engine.Game {
	config := engine.Config{World: w, Environment: []string{}, Log: io.Discard, Properties: engine.Properties{SaveFolder: t.TempDir(), PhysicsWorkers: 1}}
	if edit != nil {
		edit(&config)
	}
	return must(engine.New(config))
}

func addUI(c *engine.Config) { c.UI = ui.New(func(*engine.Game, *ui.Context) {}) }

func hostMatch(g *engine.Game) *netplay.Session {
	return must(netplay.Host(g, "127.0.0.1:0", netplay.Config{Secret: "a test's secret"}))
}

func sumPools(s *schema.Schema) (bytes int) {
	for _, p := range s.Budget().Pools {
		bytes += p.Bytes
	}
	return bytes
}

// measureComponents returns the bytes of every component under a schema.
func measureComponents(t *testing.T, s *schema.Schema) map[string]int {
	sizes := map[string]int{}
	w, worldBytes := measure(func() *world { return newWorld(s) })
	snapshot, copyBytes := measure(w.declaration.Saves.NewSnapshot)
	defer runtime.KeepAlive(snapshot)
	if s.Engine == nil {
		return map[string]int{saveRuntime: worldBytes - s.Budget().World, worldCopy: copyBytes - sumPools(s)}
	}
	sizes[engineSaveRuntime], sizes[engineWorldCopy] = worldBytes-s.Budget().World, copyBytes-sumPools(s)

	withUI, bytesWithUI := measure(func() *engine.Game { return startGame(t, w, addUI) })
	_ = withUI.Close()
	g, gameBytes := measure(func() *engine.Game { return startGame(t, w, nil) })
	defer runtime.KeepAlive(withUI)
	defer g.Close()
	sizes[engineBuffers], sizes["user interface"] = gameBytes, bytesWithUI-gameBytes

	var kept []any
	defer runtime.KeepAlive(&kept)
	var grid *nav.Grid
	for _, c := range []struct {
		name     string
		allocate func() any
	}{
		{stringCatalog, func() any {
			return must((&locale.Table{Languages: []locale.Language{{Tag: "en"}}, Sources: [][]string{nil}}).NewCatalog(locale.Config{OutputBytes: w.declaration.Limits.FormattedText}))
		}},
		{"nav grid", func() any { grid = must(nav.NewGrid(g, nav.Config{})); return grid }},
		{"flow field", func() any { return grid.NewFlowField() }},
		{"path finder", func() any { return grid.NewPathFinder() }},
		{"crowd", func() any { return nav.NewCrowd(g) }},
		{"sprite sorter", func() any { return bulk.NewSorter(g) }},
		{"particles", func() any { return particles.New(g) }},
		{"lights", func() any { return must(light.New(g, light.Config{})) }},
		{netplaySession, func() any { return hostMatch(g) }},
	} {
		value, bytes := measure(c.allocate)
		kept, sizes[c.name] = append(kept, value), bytes
	}
	sizes[netplaySession] -= (s.Netplay.RollbackTicks + extraSnapshotCount) * copyBytes
	return sizes
}

// TestUpdateCosts fits each component's cost to the defaults, and to each limit in turn at
// a larger value.
func TestUpdateCosts(t *testing.T) {
	if !golden.Updating() {
		t.Skip("run with -update to measure costs.json again")
	}
	const factor, minSignificantBytes = 3, 16 << 10
	formatSchema := func(engineBlock string, playerCount int) *schema.Schema {
		return parseSchema(fmt.Sprintf("engine: {%s}\nnetplay: {players: %d, rollback_ticks: 1}\n", engineBlock, playerCount))
	}
	defaults := formatSchema("", 2)
	measureComponents(t, defaults) // The first game also fills the libraries' own tables.
	base := measureComponents(t, defaults)
	maps.Copy(base, measureComponents(t, parseSchema("types: {Thing: {capacity: 1, fields: {count: int32}}}")))
	costs := map[string]*cost{}
	for name, bytes := range base {
		costs[name] = &cost{Fixed: bytes, PerUnit: map[string]float64{}}
	}
	addSlopes := func(key string, from, to int, s *schema.Schema) {
		for name, bytes := range measureComponents(t, s) {
			if growth := bytes - base[name]; growth >= minSignificantBytes && (name != netplaySession || key == "netplay.players") {
				perUnit := math.Round(100*float64(growth)/float64(to-from)) / 100
				costs[name].PerUnit[key] = perUnit
				costs[name].Fixed -= int(perUnit * float64(from))
			}
		}
	}
	for _, l := range defaults.Engine.Limits {
		larger := min(max(l.Value<<factor, 4096), l.Max)
		addSlopes(l.Key(), l.Value, larger, formatSchema(fmt.Sprintf("%s: %d", l.Name, larger), 2))
	}
	addSlopes("netplay.players", 2, 8, formatSchema("", 8))
	for _, c := range costs {
		c.Fixed = (c.Fixed + 2048) / 4096 * 4096 // The low bits are noise.
	}
	if err := os.WriteFile("costs.json", append(must(json.MarshalIndent(costs, "", "  ")), '\n'), 0o666); err != nil {
		t.Fatal(err)
	}
}

// loadOnce makes saves allocate its copy for loading.
func loadOnce(saves *save.World) {
	var file bytes.Buffer
	must(0, saves.Save(&file))
	must(0, saves.Load(&file))
}
