// Package patchedgame is a later version of package testgame, for tests of the
// profile and of saves that cross a patch.
package patchedgame

import (
	"strings"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

//go:generate go tool akglgen

// Config returns a game on w whose assets have the names that the schema renames to.
func Config(w *World) engine.Config {
	assets := testgame.Assets()
	meadow := testgame.Map("", "", "")
	meadow.Data = []byte(strings.NewReplacer(`name="ground"`, `name="floor"`, `name="strip"`, `name="terrain"`).Replace(string(meadow.Data)))
	assets["meadow.tmx"] = meadow
	delete(assets, "one.tmx")
	delete(assets, "two.tmx")
	return engine.Config{
		World: w, Assets: assets, Environment: []string{},
		Load: func(_ *engine.Game, l *engine.Loader) error {
			l.Sheet("strip", "strip.png", engine.Grid{Width: 8})
			l.Sprite("twirl", engine.SpriteSpec{Sheet: "strip"})
			l.Character("runner", engine.CharacterSpec{})
			return nil
		},
	}
}

// GetUnlocks returns the one Unlocks, which it spawns for a new player.
func (w *World) GetUnlocks() *Unlocks {
	if w.Unlocks.Len() == 0 {
		_, _, _ = w.Unlocks.Spawn() // An empty pool has capacity.
	}
	_, unlocks := w.Unlocks.First()
	return unlocks
}
