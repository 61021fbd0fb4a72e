// Package game is Nightbloom, apart from its window.
package game

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go tool akglgen

// The size of the screen. The flower is in the middle, at the world's origin.
const Width, Height = 1280, 720

// Field is where the ship can fly. Bullets are released just outside it.
var Field = geom.R(-Width/2, -Height/2, Width, Height).Grow(-8)

// A game is the world, plus the state outside it, which is not rewound.
type game struct {
	*World
	history history
	seeds   []pattern.Seed
	graphics
	sounds
}

// Config describes the game that is played in w.
func Config(w *World) engine.Config {
	n := &game{World: w, history: newHistory(), seeds: make([]pattern.Seed, 0, pattern.MaxSeeds)}
	return engine.Config{
		World:      w,
		Properties: engine.Properties{Width: Width, Height: Height, Filter: draw.Linear, Physics: "none"},
		Load: func(g *engine.Game, l *engine.Loader) error {
			g.Camera.Center = geom.Vec2{}
			n.graphics.load(g, l)
			return n.sounds.load(g)
		},
		Start:  n.restart,
		Update: n.update,
		Draw:   n.draw,
	}
}

// Cast returns the objects of which there is always exactly one.
func (w *World) Cast() (run *Run, flower *Flower, ship *Ship, body *engine.Actor) {
	_, run = w.Run.First()
	_, flower = w.Flower.First()
	h, ship := w.Ship.First()
	return run, flower, ship, w.Ship.Actor(h)
}

// restart goes to the title screen.
func (n *game) restart(g *engine.Game) error {
	n.Run.Clear()
	n.Flower.Clear()
	n.Ship.Clear()
	if _, _, err := n.Run.Spawn(); err != nil {
		return err
	}
	if _, _, err := n.Flower.Spawn(); err != nil {
		return err
	}
	h, _, err := n.Ship.Spawn()
	if err != nil {
		return err
	}
	body := n.Ship.Actor(h)
	body.Sprite, body.Scale = g.Sprite("moth"), geom.V(0.55, 0.55)
	body.Body = physics.Sensor(physics.Circle(HitRadius))
	return nil
}

// beginWave restarts the flower's current wave.
func (n *game) beginWave() {
	run, flower, _, body := n.Cast()
	run.Mode, run.Sand = ModePlaying, MaxSand
	*flower = Flower{Wave: flower.Wave}
	engine.Teleport(body, geom.V(0, 280))
	n.Bullet.Clear()
	n.Shot.Clear()
	n.history.reset()
}

// update runs first in every tick. The objects' own Update methods follow,
// unless the game is paused.
func (n *game) update(g *engine.Game) error {
	run, _, _, _ := n.Cast()
	start, rewind := g.Input.Pressed(ActionStart), g.Input.Pressed(ActionRewind)
	if g.Input.Pressed(ActionQuit) {
		g.Quit()
	}
	var err error
	switch mode := run.Mode; {
	case mode == ModeRewinding:
		err = n.rewind(g)
	case mode == ModeWon && start:
		err = n.restart(g)
	case (mode == ModeTitle || mode == ModeLost) && (start || rewind):
		n.beginWave()
	case (mode == ModePlaying || mode == ModeHit) && rewind && run.Sand >= minRewindSnapshots:
		run.Mode, run.Owed = ModeRewinding, minRewindSnapshots*ticksPerStep
		run.Rewinds++
		err = n.rewind(g)
	case mode == ModePlaying && start:
		run.Mode = ModePaused
	case mode == ModePaused && start:
		run.Mode = ModePlaying
	}
	if err != nil {
		return err
	}
	run, _, _, body := n.Cast()
	body.Hidden = run.Mode == ModeTitle
	g.Paused = run.Mode != ModeTitle && run.Mode != ModePlaying && run.Mode != ModeWon
	n.updateMusic(g, run.Mode)
	if g.Paused {
		return nil
	}
	return n.updateCombat(g)
}
