package footprint

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/light"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/examples/bullets/game"
	"github.com/akgl-go/akgl/schema"
)

const tolerance = 0.02

func checkTotal(t *testing.T, label string, s *schema.Schema, uses Uses, measured int) {
	t.Helper()
	budget := s.Budget()
	budget.AddBuffers(Estimate(s, uses))
	if deviation := float64(budget.Total)/float64(measured) - 1; math.Abs(deviation) > tolerance {
		t.Errorf("%s: the total is %d bytes and the heap %d, %+.1f%%; if the engine has changed, run go test ./internal/footprint -update\n%v",
			label, budget.Total, measured, 100*deviation, budget)
	}
}

// warmUp starts one game, since the first also fills the libraries' own tables.
func warmUp(t *testing.T) { _ = startGame(t, newWorld(parseSchema("engine: {}")), addUI).Close() }

func TestTheTotalOfAnExampleIsWithinTwoPercentOfTheHeap(t *testing.T) {
	warmUp(t)
	s := must(schema.Load("../../examples/bullets/game/akgl.yaml"))
	g, measured := measure(func() *engine.Game {
		w := game.NewWorld()
		g := startGame(t, w, nil)
		must(w.Saves().NewAutosave("auto"))
		loadOnce(w.Saves())
		return g
	})
	defer g.Close()
	checkTotal(t, "bullets", s, Uses{Autosave: 1}, measured)
}

func TestTheTotalOfRandomSchemasIsWithinTwoPercentOfTheHeap(t *testing.T) {
	warmUp(t)
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		var limits []string
		for _, l := range must(schema.Builtin()).Limits {
			value := int(float64(l.Value) * math.Pow(2, 6*random.Float64()-3))
			limits = append(limits, fmt.Sprintf("%s: %d", l.Name, min(max(value, l.Min), l.Max)))
		}
		text := fmt.Sprintf("engine: {%s}\ntypes:\n  Thing: {capacity: %d, named: true, fields: {pos: vec2}}\n", strings.Join(limits, ", "), 1+random.IntN(20_000))
		uses, hasSystems := Uses{Autosave: int(seed % 3)}, seed%2 == 1
		if seed%4 == 2 {
			text += "  Unlocks: {capacity: 500, scope: profile, fields: {gold: int64}}\n" + fmt.Sprintf("netplay: {players: %d}\n", 2+random.IntN(7))
		}
		s := parseSchema(text)
		var kept []any
		g, measured := measure(func() (g *engine.Game) {
			w := newWorld(s)
			if !hasSystems {
				g = startGame(t, w, nil)
			} else {
				g = startGame(t, w, addUI)
				grid := must(nav.NewGrid(g, nav.Config{}))
				kept = append(kept, grid.NewFlowField(), grid.NewPathFinder(), nav.NewCrowd(g), bulk.NewSorter(g), particles.New(g), must(light.New(g, light.Config{})))
			}
			for i := range uses[Autosave] {
				must(w.declaration.Saves.NewAutosave(fmt.Sprint("auto", i)))
			}
			if loadOnce(w.declaration.Saves); s.Netplay.Players > 0 {
				hostMatch(g)
			}
			return g
		})
		runtime.KeepAlive(kept)
		if _ = g.Close(); hasSystems {
			for _, system := range optionalSystems {
				uses[system.name] = 1
			}
		}
		checkTotal(t, text, s, uses, measured)
	}
}

func TestTheTotalWithNoEngineIsWithinTwoPercentOfTheHeap(t *testing.T) {
	s := must(schema.Load("../../examples/ledger/akgl.yaml"))
	w, measured := measure(func() *world {
		w := newWorld(s)
		loadOnce(w.declaration.Saves)
		return w
	})
	runtime.KeepAlive(w)
	checkTotal(t, "ledger", s, nil, measured)
}

func TestTheSnapshotCountIsTheTimelines(t *testing.T) {
	if actual := (rollback.Limits{}).CountSnapshots(); actual != extraSnapshotCount {
		t.Errorf("a timeline has %d extra snapshots, and the estimate %d", actual, extraSnapshotCount)
	}
}

func TestUsesAreCountedByCallSite(t *testing.T) {
	actual := CountUses(fstest.MapFS{
		"main.go":         {Data: []byte("package main\nfunc f() { nav.NewGrid(g, c); grid.NewFlowField(); errors.New(`ui.New`) }")},
		"enemy/flow.go":   {Data: []byte("package enemy\nfunc f() { s.grid.NewFlowField(); w.Saves().NewAutosave(name) }\nfunc broken( {")},
		"main_test.go":    {Data: []byte("package main\nfunc f() { nav.NewCrowd(g) }")},
		"testdata/old.go": {Data: []byte("package old\nfunc f() { nav.NewCrowd(g) }")},
	})
	if expected := (Uses{"nav grid": 1, "flow field": 2, Autosave: 1}); !maps.Equal(actual, expected) {
		t.Errorf("the uses are %v, expected %v", actual, expected)
	}
}
