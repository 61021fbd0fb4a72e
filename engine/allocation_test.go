package engine_test

import (
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestReachingLimitsAllocatesNothing(t *testing.T) {
	var w *testgame.World
	contactCount := 0
	f := startGame(t, func(c *engine.Config) {
		w = c.World.(*testgame.World)
		c.Log, c.Renderer, c.Properties.Overlay = io.Discard, nil, true
		c.OnContact = func(*engine.Game, *physics.Event) error { contactCount++; return nil }
		c.Update = func(g *engine.Game) error {
			for range 40 {
				if _, a, err := w.Actor.Spawn(); err == nil {
					a.Body, a.Sprite, a.Vel = physics.Dynamic(physics.Circle(5)), g.Sprite("spin"), geom.V(1, 0)
				}
			}
			for x := range 8 {
				_ = g.SetTile(g.Level.Tiles.Layer("ground"), x%4, x/4, 2)
			}
			return nil
		}
		c.Draw = func(g *engine.Game, d *draw.List) {
			for range 400 {
				d.FillRect(geom.R(0, 0, 9, 9), geom.RGB(1))
			}
		}
	})
	requireNoError(t, f.ChangeLevel("one.tmx"))
	f.Options.SortByY = 1
	var err error
	alloctest.None(t, func() {
		for i := 0; i < 100 && err == nil; i++ {
			err = f.Advance(50 * time.Millisecond)
		}
	})
	requireNoError(t, err)
	reached := ""
	for _, l := range f.Report().Limits {
		if l.Refusals > 0 {
			reached += " " + l.Key
		}
	}
	assertEqual(t, "the limits reached", reached, " engine.actors engine.tile_changes engine.events engine.quads")
	assertEqual(t, "receiving contacts", contactCount > 0, true)
}

func TestTheReportLeavesOutAutosavesAndThenCountsAgain(t *testing.T) {
	f := startGame(t, func(c *engine.Config) { c.Properties.SaveFolder = t.TempDir() })
	auto, err := f.w.Saves().NewAutosave("auto")
	requireNoError(t, err)
	f.runFrames(61)
	const saves = 20
	for range saves {
		auto.Take()
		for f.w.Saves().Autosaving() {
			runtime.Gosched()
		}
		f.runFrames(1)
	}
	for range 10_000 {
		sink = make([]byte, 100)
	}
	// Each file takes tens of allocations, and the runtime may add a few.
	if actual := f.Report().Allocations; actual < 10_000 || actual > 10_000+5*saves {
		t.Errorf("counted %d allocations, expected the 10,000 made outside the autosaves", actual)
	}
}
