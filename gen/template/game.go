package main

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	width, height  = 320, 180
	stars          = 3 // in the sky at once
	commandRestart = 1
)

var (
	field = geom.R(0, 0, width, height).Grow(-8)
	gold  = geom.RGB(0xffd866)
	red   = geom.RGB(0xff6b81)
)

// config describes the game, for main to run and for tests to play.
func config(w *World) engine.Config {
	return engine.Config{
		World:      w,
		Properties: engine.Properties{Width: width, Height: height},
		Load:       load,
		Start:      func(g *engine.Game) error { return g.ChangeLevel("night") },
		StartLevel: w.startLevel,
		Update:     w.update,
		Draw:       w.draw,
		UI:         ui.New(w.declareMenus),
	}
}

func load(g *engine.Game, l *engine.Loader) error {
	g.Background = geom.RGB(0x1b1f3b)
	l.Sound(AssetChimeWav)
	l.Sheet("all", AssetSpritesPng, engine.Grid{Width: 16, Height: 16})
	l.Sprite("firefly", engine.SpriteSpec{Sheet: "all", Frames: []int{0, 1}})
	l.Sprite("bat", engine.SpriteSpec{Sheet: "all", Frames: []int{2, 3}, Seconds: []float32{0.15}})
	l.Sprite("star", engine.SpriteSpec{Sheet: "all", Frames: []int{4, 5}, Seconds: []float32{0.5, 0.2}})
	l.Character("firefly", engine.CharacterSpec{
		Speed: 110, Acceleration: 700, Mirror: true, Poses: []engine.Pose{{Sprite: "firefly"}},
	})
	return nil
}

func (w *World) startLevel(g *engine.Game) error {
	h, _, err := w.Player.Spawn()
	if err != nil {
		return err
	}
	a := w.Player.Actor(h)
	a.Pos, a.Character, a.Layer = field.Center(), g.Character("firefly"), 1
	return w.spawnBat(g)
}

// update runs first in every tick. The objects' own Update methods follow.
func (w *World) update(g *engine.Game) error {
	if g.Input.Pressed(ActionQuit) {
		g.Quit()
	}
	for _, command := range g.Input.Commands() {
		if command.Kind == commandRestart {
			return g.ChangeLevel("night")
		}
	}
	if w.Star.Len() < stars {
		return w.spawnStar(g)
	}
	return nil
}

// draw adds to the actors, which the engine has drawn.
func (w *World) draw(g *engine.Game, d *draw.List) {
	d.SetBlend(draw.Additive)
	for _, s := range w.Spark.All() {
		d.FillCircle(s.Pos, 1.5, s.Color.Fade(2*s.Life))
	}
	d.SetBlend(draw.Alpha)

	d.HUD()
	player, _ := w.player()
	var score text.Buffer
	g.Text.DrawBytes(d, score.Add("Stars: ").Int(int64(player.Score)).Bytes(), geom.V(6, 4), text.Style{Size: 10}, gold)
	for i := range player.Lives {
		d.FillCircle(geom.V(float32(width-10-10*i), 10), 3.5, red)
	}
}

// declareMenus runs in frames, so it changes the world only by sending a command.
func (w *World) declareMenus(g *engine.Game, u *ui.Context) {
	if player, _ := w.player(); player.Lives == 0 {
		u.Dialog("caught", "Caught!", func() {
			if u.Button("Fly again") {
				u.Send(input.Command{Kind: commandRestart})
			}
			if u.Button("Quit") {
				g.Quit()
			}
		})
	}
}
