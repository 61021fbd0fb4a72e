package overlay_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/metrics"
	"github.com/akgl-go/akgl/engine/overlay"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A fixture is an overlay on an empty world.
type fixture struct {
	*testgame.Parts
	metrics *metrics.Metrics
	space   *physics.Space
	overlay *overlay.Overlay
}

func newFixture(t *testing.T) fixture {
	p, m := testgame.NewParts(t), new(metrics.Metrics)
	space, err := physics.New(physics.Config{World: p.Pools})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(space.Close)
	o, err := overlay.New(overlay.Config{Store: p.Store, Metrics: m, Physics: space, TickDuration: time.Second / 60})
	if err != nil {
		t.Fatal(err)
	}
	return fixture{p, m, space, o}
}

// countQuads draws the overlay into f.Quads.
func (f fixture) countQuads(showOutlines bool) int {
	f.Quads = nil
	f.overlay.Draw(draw.NewViewport(image.Pt(640, 360), image.Pt(640, 360), draw.Fit), draw.View{Zoom: 1}, draw.Stats{}, showOutlines)
	return len(f.Quads)
}

func TestEachColliderAndEachLimitAddsToTheDrawing(t *testing.T) {
	f := newFixture(t)
	initialCount := f.countQuads(true)
	_, a, _ := f.Pools.Actor.Spawn()
	a.Body = physics.Static(physics.Box(geom.V(8, 8)))
	hash := f.World.Hash()
	if shown, hidden := f.countQuads(true), f.countQuads(false); shown != initialCount+4 || hidden != initialCount || f.World.Hash() != hash {
		t.Errorf("with a box there are %d quads, and %d without outlines; expected %d and %d, and an unchanged world", shown, hidden, initialCount+4, initialCount)
	}
	f.metrics.Limits.Add(&limit.Counter{Key: "engine.things", Capacity: 10, Used: 4, HighWater: 9})
	if actual := f.countQuads(false); actual < initialCount+len("engine.things") {
		t.Errorf("with a limit there are %d quads; expected its label's beyond %d", actual, initialCount)
	}
}

func TestJointsContactsAndSleepChangeTheDrawing(t *testing.T) {
	f := newFixture(t)
	_, floor, _ := f.Pools.Actor.Spawn()
	handle, crate, _ := f.Pools.Actor.Spawn()
	floor.Body, crate.Body, crate.Pos.Y = physics.Static(physics.Box(geom.V(30, 8))), physics.Rigid(physics.Box(geom.V(8, 8))), -16
	initialCount := f.countQuads(true)
	if err := f.space.Step(1.0/60, physics.All); err != nil {
		t.Fatal(err)
	}
	contactCount := f.countQuads(true)
	if _, _, err := f.space.AddMouseJoint(handle, geom.V(4, -20)); err != nil {
		t.Fatal(err)
	}
	if jointCount := f.countQuads(true); contactCount <= initialCount || jointCount <= contactCount {
		t.Errorf("there are %d quads, %d with a contact and %d with a joint too; expected each to add some", initialCount, contactCount, jointCount)
	}
	awakeQuads := f.Quads
	crate.Body.Asleep = true
	if f.countQuads(true); slices.Equal(f.Quads, awakeQuads) {
		t.Error("a sleeping body has the same quads as an awake one, expected another color")
	}
}
