// Game times whole frames of an example game against the same scene written
// for Ebitengine, in windows of 1280 by 720 with vsync and sound off.
package main

import (
	"log"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/examples/bullets/game"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
)

// warmUpTickCount ticks fill the screen with bullets.
const warmUpTickCount = 20 * 60

func main() {
	windowed.Main("github.com/akgl-go/akgl/bench/game/peer",
		// The last wave of examples/bullets, with about 54,000 live bullets and
		// the rasterizer disabled. A frame is input, one tick (firing, moving,
		// hit tests, sparks, and a snapshot in every sixth), drawing, the screen
		// shader, the HUD and the swap. Our side is the example's own code.
		windowed.Row{Name: "game/bullets", Target: 6, Scope: windowed.FrameWithoutRasterizer, ItemCount: 1, Run: runBullets},
	)
}

func runBullets() {
	w := game.NewWorld()
	config := game.Config(w)
	config.Properties.NoVSync, config.Properties.MaxFPS, config.Properties.Mute = true, -1, true
	config.OnLimit = func(_ *engine.Game, c *limit.Counter) {
		log.Fatalf("a limit was reached: %s", c.AppendMessage(nil))
	}
	// The wave never ends: damage to the boss and hits on the ship are reset.
	update := config.Update
	config.Update = func(g *engine.Game) error {
		err := update(g)
		run, flower, _, _ := w.Cast()
		if run.Mode == game.ModeHit {
			g.Audio.StopEffects(0)
			run.Mode, g.Paused = game.ModePlaying, false
		}
		flower.Wave, flower.Wounds = int32(len(pattern.Waves)-1), 0
		return err
	}
	drawGame, warmingUp := config.Draw, true
	config.Draw = func(g *engine.Game, d *draw.List) {
		if !warmingUp {
			drawGame(g, d)
		}
	}
	g := harness.Must(desktop.Open(config))
	defer g.Close()
	runFrame := func(int) { harness.ExitOnError(g.Advance(g.TickDuration())) }

	g.Devices.SetAction(0, game.ActionStart, true)
	for i := range warmUpTickCount {
		runFrame(i)
	}
	warmingUp = false
	if windowed.IsScreenshotRun() {
		runFrame(0)
		windowed.WriteScreenshot(harness.Must(g.Screenshot()).Pix)
		return
	}
	for timer := new(windowed.Timer); timer.TimeFrame(runFrame); {
		if run, _, _, _ := w.Cast(); run.Mode != game.ModePlaying || w.Bullet.Len() < 50_000 {
			log.Fatalf("the mode is %v with %d bullets; expected playing with at least 50,000", run.Mode, w.Bullet.Len())
		}
	}
}
