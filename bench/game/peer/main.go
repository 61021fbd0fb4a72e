// Peer is the last wave of examples/bullets as it would be written for
// Ebitengine, which bench/game builds and runs. It shares the example's art and
// firing patterns, and keeps its objects by value in slices that it reuses.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/akgl-go/akgl/bench/harness/ebitengine"
	"github.com/akgl-go/akgl/examples/bullets/game"
)

// warmUpTickCount ticks fill the screen with bullets.
const warmUpTickCount = 20 * 60

func main() {
	ebitengine.Main(map[string][]ebitengine.Technique{"game/bullets": {
		{Name: "one DrawTriangles32", Load: func() ebitengine.FrameFunc { return loadGame(game.BulletCap + game.SparkCap) }},
		{Name: "DrawTriangles32 in batches", Load: func() ebitengine.FrameFunc { return loadGame(ebitengine.CachedBatchSize) }},
	}})
}

func loadGame(batchSize int) ebitengine.FrameFunc {
	var w world
	var history [game.Snapshots]world
	runTick := func() {
		if w.tick%game.TicksPerSnapshot == 0 {
			history[w.tick/game.TicksPerSnapshot%game.Snapshots].copyFrom(&w)
		}
		w.update()
	}
	w.ship.Y = 280
	for range warmUpTickCount {
		runTick()
	}
	r := newRenderer(batchSize)
	return func(screen *ebiten.Image, _ int) {
		runTick()
		if len(w.bullets) < 50_000 {
			log.Fatalf("the peer has %d bullets; expected at least 50,000", len(w.bullets))
		}
		r.drawWorld(screen, &w)
	}
}
