// Package matchgame is the game that the netplay tests play.
package matchgame

import (
	"errors"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go tool akglgen

// The kinds of the game's commands.
const (
	CommandSetBonus = iota + 1
	CommandChangeLevel
	CommandQuit
)

// Config returns a game in which each player moves a fighter, fires, pauses and
// sends commands.
func Config(w *World) engine.Config {
	return engine.Config{
		World: w, Assets: testgame.Assets(), Environment: []string{},
		Properties: engine.Properties{Gravity: geom.V(0, 200), MinFPS: -1},
		Load: func(_ *engine.Game, l *engine.Loader) error {
			l.Sound("tone.wav")
			return testgame.LoadAssets(l)
		},
		Start:      w.start,
		StartLevel: w.startLevel,
		Update:     w.update,
	}
}

func (w *World) start(g *engine.Game) error {
	if w.Career.Len() == 0 {
		_, _, _ = w.Career.Spawn() // An empty pool has capacity.
	}
	for _, name := range []string{"first", "second", "third", "fourth"} {
		h, _, err := w.Fighter.SpawnNamed(name)
		if err != nil {
			return err
		}
		a := w.Fighter.Actor(h)
		a.Body, a.Sprite = physics.Dynamic(physics.Circle(2)), g.Sprite("spin")
	}
	return g.ChangeLevel("one.tmx")
}

func (w *World) startLevel(*engine.Game) error {
	for h := range w.Fighter.All() {
		engine.Teleport(w.Fighter.Actor(h), geom.V(float32(4+8*h.Slot), 0))
	}
	return nil
}

func (w *World) update(g *engine.Game) (err error) {
	for h, fighter := range w.Fighter.All() {
		player, a := g.Input.Player(int(h.Slot)), w.Fighter.Actor(h)
		a.Vel.X, a.Pos.X = 30*player.Axis(AxisMoveX), min(max(a.Pos.X, 2), 30)
		g.Paused = g.Paused != player.Pressed(ActionPause)
		if player.Joined() {
			fighter.JoinCount++
		}
		if player.Pressed(ActionFire) {
			err = errors.Join(err, w.fire(g, fighter, a))
		}
		for _, command := range player.Commands() {
			switch command.Kind {
			case CommandSetBonus:
				fighter.Bonus = command.Value
			case CommandChangeLevel:
				return g.ChangeLevel("two.tmx")
			case CommandQuit:
				g.Quit()
			}
		}
	}
	return err
}

func (w *World) fire(g *engine.Game, fighter *Fighter, a *engine.Actor) error {
	_, career := w.Career.First()
	fighter.ShotCount++
	career.ShotCount++
	a.Vel.Y = -g.Random.Between(10, 40)
	g.Play("tone.wav")
	return g.SetTile(g.Level.Tiles.Layer("ground"), g.Random.IntN(4), 1, tiled.GID(1+g.Random.IntN(4)))
}
