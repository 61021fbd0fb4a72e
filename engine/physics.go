package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/narrowphase"
)

func (g *Game) openPhysics() error {
	backend, err := g.selectBackend(g.Properties.Physics)
	if err != nil {
		return err
	}
	d := g.declaration
	g.Physics, err = physics.New(physics.Config{
		World:    d.Engine,
		Backend:  backend,
		Step:     d.Step,
		Tester:   narrowphase.NewTester(d.Narrowphase, narrowphase.Options{MaxIterations: d.MaxIterations}),
		Settings: physics.Settings{Gravity: g.Properties.Gravity, Fall: g.Properties.Fall, MaxSlope: g.Properties.MaxSlope},
		Substeps: g.Properties.Substeps,
		Workers:  g.Properties.PhysicsWorkers,
		NoSleep:  g.Properties.NoSleep,
	})
	if err == nil {
		g.addCloser(g.Physics.Close)
	}
	return err
}

func (g *Game) selectBackend(name string) (physics.Backend, error) {
	if err := g.checkBackendName(name); err != nil {
		return nil, fmt.Errorf("physics.backend cannot be %q; %w", name, err)
	}
	if open := g.config.Physics[name]; open != nil {
		return open(g)
	}
	return physics.Backends()[name], nil
}

func (g *Game) checkBackendName(name string) error {
	builtIn := physics.Backends()
	if g.config.Physics[name] != nil || builtIn[name] != nil {
		return nil
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(builtIn)), maps.Keys(g.config.Physics))
	slices.Sort(names)
	return errors.New(new(suggest.SpellChecker).Suggest(name, names))
}
