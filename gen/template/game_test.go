package main

import (
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
)

func TestFlyingAgainRestoresTheLives(t *testing.T) {
	w := NewWorld()
	play := enginetest.Start(t, config(w))
	player, _ := w.player()
	player.Lives = 0
	play.ActivateWidgets("Fly again")
	if player, _ = w.player(); player.Lives != 3 {
		t.Errorf("the player has %d lives, expected 3", player.Lives)
	}
}

// Frames fails the test if any frame allocates or reaches an engine limit.
func TestChasingStarsScoresWithoutAllocating(t *testing.T) {
	w := NewWorld()
	play := enginetest.Start(t, config(w))
	play.Frames(1200, func(int) {
		_, firefly := w.player()
		if h, star := w.Star.First(); star != nil {
			direction := w.Star.Actor(h).Pos.Sub(firefly.Pos).Unit()
			play.Devices.SetAxis(0, AxisMoveX, direction.X)
			play.Devices.SetAxis(0, AxisMoveY, direction.Y)
		}
	})
	if player, _ := w.player(); player.Score < 3 {
		t.Errorf("caught %d stars in 20 seconds, expected at least 3", player.Score)
	}
}

// Replays and online play need every machine to compute the same world.
func TestTicksAreDeterministic(t *testing.T) { enginetest.CheckDeterminism(t) }
