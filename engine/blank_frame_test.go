package engine_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/internal/maptest"
)

func TestFrameOmittedByIgnoreEmptyDrawsNothing(t *testing.T) {
	const export = `{"frames": [{"filename": "hero 0.aseprite", "frame": {"w": 8, "h": 8}, "duration": 100}],
		"meta": {"image": "tiles.png", "frameTags": [{"name": "blink", "from": 0, "to": 1}]}}`
	var seconds float32
	quadCount := 0
	g := enginetest.Start(t, engine.Config{
		World: testgame.NewWorld(), Assets: maptest.FS("hero.json", export),
		Load: func(_ *engine.Game, l *engine.Loader) error {
			l.Aseprite("hero", "hero.json")
			return nil
		},
		Renderer: func(*engine.Game) (draw.Renderer, error) {
			return &draw.Headless{OnDraw: func(b *draw.Batch) { quadCount += len(b.Quads) }}, nil
		},
		Draw: func(g *engine.Game, d *draw.List) { g.DrawSprite(d, g.Sprite("hero/blink"), seconds, draw.Sprite{}) },
	})
	countQuads := func(time float32) int {
		seconds, quadCount = time, 0
		g.Frames(1, nil)
		return quadCount
	}
	if visible, blank, again := countQuads(0.05), countQuads(0.15), countQuads(0.25); visible != blank+1 || again != visible {
		t.Errorf("the frames have %d, %d and %d quads; expected one fewer in the second", visible, blank, again)
	}
}
