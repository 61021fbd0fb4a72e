package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// withDirectory stores a game's saves and settings in directory, for a later
// launch to read.
func withDirectory(directory string) func(*engine.Config) {
	return func(c *engine.Config) {
		c.Properties.SaveFolder, c.SettingsFile = directory, filepath.Join(directory, "settings.txt")
	}
}

// A fixture is one launch of the game, driven by keys and buttons. Any frame
// that allocates fails its test.
type fixture struct {
	t *testing.T
	*foxfire
	play *enginetest.Play
}

// startAtTitle starts the game at its title, after applying options to its
// Config.
func startAtTitle(t *testing.T, options ...func(*engine.Config)) fixture {
	f := newFoxfire()
	config := f.config()
	for _, option := range options {
		option(&config)
	}
	return fixture{t, f, enginetest.Start(t, config)}
}

// startNewGame starts a new game, and lets the fox land.
func startNewGame(t *testing.T, options ...func(*engine.Config)) fixture {
	s := startAtTitle(t, options...)
	s.chooseRows("New game")
	s.waitTicks(30)
	return s
}

func (s fixture) waitTicks(ticks int) { s.t.Helper(); s.play.Frames(ticks, nil) }

// holdButton presses b for the given ticks, and then releases it.
func (s fixture) holdButton(b input.Button, ticks int) {
	s.t.Helper()
	s.play.Devices.SetButton(b, true)
	s.waitTicks(ticks)
	s.play.Devices.SetButton(b, false)
}

func (s fixture) tapButtons(buttons ...input.Button) {
	s.t.Helper()
	s.play.Frames(2*len(buttons), func(frame int) {
		s.play.Devices.SetButton(buttons[frame/2], frame%2 == 0)
	})
}

// chooseRows activates a widget of each menu in turn.
func (s fixture) chooseRows(labels ...string) { s.t.Helper(); s.play.ActivateWidgets(labels...) }

// getWidgetValue returns the text beside a label.
func (s fixture) getWidgetValue(label string) string {
	widget, _ := s.play.FindWidget(label)
	return strings.Clone(widget.Value)
}

// teleportHero puts the fox at rest, above pixels over pos.
func (s fixture) teleportHero(pos geom.Vec2, above float32) (*Hero, *engine.Actor) {
	hero, a := s.hero()
	engine.Teleport(a, pos.Sub(geom.V(0, above)))
	a.Vel, a.Body.OnFloor, hero.Coyote = geom.Vec2{}, false, 0
	return hero, a
}

// findLeftmostActor returns the leftmost actor that shows sprite.
func (s fixture) findLeftmostActor(sprite string) (first *engine.Actor) {
	s.t.Helper()
	for _, a := range s.Actor.All() {
		if a.Sprite == s.play.Sprite(sprite) && (first == nil || a.Pos.X < first.Pos.X) {
			first = a
		}
	}
	if first == nil {
		s.t.Fatalf("%s has no %s", s.play.Level.Name, sprite)
	}
	return first
}
