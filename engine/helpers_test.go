package engine_test

import (
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

// A fixture is the test game, headless, with what its last frame drew.
type fixture struct {
	*engine.Game
	t     *testing.T
	w     *testgame.World
	quads []draw.Quad
	log   strings.Builder
}

func startGame(t *testing.T, edit func(*engine.Config)) *fixture {
	t.Helper()
	f := &fixture{t: t, w: testgame.NewWorld()}
	config := testgame.Config(f.w)
	config.Log = &f.log
	config.Renderer = func(*engine.Game) (draw.Renderer, error) {
		return &draw.Headless{OnDraw: func(b *draw.Batch) { f.quads = append(f.quads, b.Quads...) }}, nil
	}
	if edit != nil {
		edit(&config)
	}
	var err error
	f.Game, err = engine.New(config)
	requireNoError(t, err)
	t.Cleanup(func() { requireNoError(t, f.Close()) })
	return f
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertErrorContains(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v; expected one containing %q", err, part)
		}
	}
}

func assertEqual[T comparable](t *testing.T, label string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", label, actual, expected)
	}
}

// runFrames plays n frames of one tick each.
func (f *fixture) runFrames(n int) {
	f.t.Helper()
	for range n {
		f.quads = f.quads[:0]
		requireNoError(f.t, f.Advance(f.TickDuration()))
	}
}

// spawnUnit spawns a visible unit on a layer.
func (f *fixture) spawnUnit(layer uint8) (testgame.UnitHandle, *testgame.Unit, *engine.Actor) {
	f.t.Helper()
	h, u, err := f.w.Unit.Spawn()
	requireNoError(f.t, err)
	a := f.w.Unit.Actor(h)
	a.Layer, a.Sprite = layer, f.Sprite("spin")
	return h, u, a
}
