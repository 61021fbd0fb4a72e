package simulation_test

import (
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/generated"
)

// A fixture is a simulation that logs the hooks it calls.
type fixture struct {
	*simulation.Simulation[*fixture]
	state       simulation.State
	session     *simulation.Session
	calls       []string
	interruptAt string
}

func (f *fixture) logCall(name string) error {
	if f.calls = append(f.calls, name); name == f.interruptAt {
		f.Interrupt()
	}
	return nil
}

// newFixture has two overlapping units, whose first tick reaches every hook.
func newFixture(t *testing.T) *fixture {
	p, f := testgame.NewParts(t), &fixture{}
	f.state.TimeScale, f.session = 1, simulation.NewSession(&f.state, p.Pools)
	mixer, _ := audio.New(audio.Config{})
	space, err := physics.New(physics.Config{World: p.Pools})
	if err != nil {
		t.Fatal(err)
	}
	f.Simulation = simulation.New(simulation.Config[*fixture]{
		Context: f, TickRate: 60, Session: f.session, Pools: p.Pools, Saves: p.World.Saves(), Assets: p.Assets, Audio: mixer, Physics: space,
		GetTerrain: func() terrain.Terrain { return nil },
		Types:      []simulation.Type[*fixture]{{Pool: p.World.Unit.Core(), Update: func(f *fixture, _ pool.Handle) error { return f.logCall("object") }}},
		Hooks: simulation.Hooks[*fixture]{
			OnCloseRequest: func(f *fixture) error { return f.logCall("close") },
			Update:         func(f *fixture) error { return f.logCall("update") },
			OnContact:      func(f *fixture, _ *physics.Event) error { return f.logCall("contact") },
			AfterTick:      func(f *fixture) error { return f.logCall("after") },
		},
	})
	for range 2 {
		h, _, _ := p.World.Unit.Spawn()
		p.World.Unit.Actor(h).Body = physics.Sensor(physics.Circle(4))
	}
	return f
}

func TestATickRunsItsStagesInOrder(t *testing.T) {
	for _, c := range []struct {
		prepare      func(*fixture, *input.State)
		expected     string
		expectedTick uint64
	}{
		{func(*fixture, *input.State) {}, "update object object contact after", 1},
		{func(_ *fixture, in *input.State) { in.RequestClose() }, "close update object object contact after", 1},
		{func(f *fixture, _ *input.State) { f.state.Paused = true }, "update after", 0},
		{func(f *fixture, _ *input.State) { f.state.Options.Skip = simulation.PhasePhysics }, "update object object after", 1},
		{func(f *fixture, _ *input.State) { f.interruptAt = "object" }, "update object after", 0},
	} {
		f, in := newFixture(t), new(input.State)
		c.prepare(f, in)
		err := f.RunTick(in)
		if actual := strings.Join(f.calls, " "); err != nil || actual != c.expected || f.session.Tick() != c.expectedTick {
			t.Errorf("the calls are %q, the tick %d and the error %v; expected %q and tick %d", actual, f.session.Tick(), err, c.expected, c.expectedTick)
		}
	}
}

func TestRandomIsSplitMix64(t *testing.T) {
	var state simulation.State
	simulation.NewSession(&state, generated.NewWorld(generated.DefaultLimits())).Seed(0)
	random := state.Random
	if actual := random.Uint64(); actual != 0xe220a8397b1dcdaf {
		t.Errorf("the first number from seed 0 is %#x", actual)
	}
	var counts [3]int
	for range 3000 {
		counts[random.IntN(3)]++
		if f := random.Between(-2, 5); f < -2 || f > 5 {
			t.Fatalf("Between(-2, 5) = %g", f)
		}
	}
	if min(counts[0], counts[1], counts[2]) < 900 || random.IntN(-4) != 0 {
		t.Errorf("IntN(3) gave %v", counts)
	}
}
