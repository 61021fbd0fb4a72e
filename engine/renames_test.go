package engine_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestOldSaveFollowsEveryKindOfRename(t *testing.T) {
	old := startGame(t, func(c *engine.Config) {
		assets := testgame.Assets()
		assets["one.tmx"] = testgame.Map("", `<layer name="sky" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>`, "")
		c.Assets = assets
	})
	requireNoError(t, old.Load(func(l *engine.Loader) error {
		l.Sprite("flash", engine.SpriteSpec{Sheet: "strip"})
		l.Character("walker", engine.CharacterSpec{})
		return nil
	}))
	requireNoError(t, old.ChangeLevel("one.tmx"))
	wedge, err := old.Physics.Define("wedge", planar.Circle(2))
	requireNoError(t, err)
	hero, _, _ := old.w.Hero.Spawn()
	a := old.w.Hero.Actor(hero)
	a.Sprite, a.Character, a.Body = old.Sprite("spin"), old.Character("walker"), physics.Static(wedge)
	effect, a, _ := old.w.Actor.Spawn()
	a.Sprite = old.Sprite("flash")
	tiles := old.Level.Tiles
	var saved bytes.Buffer
	requireNoError(t, errors.Join(old.SetTile(tiles.Layer("sky"), 0, 0, 1), old.SetTile(tiles.Layer("ground"), 2, 0, 3|tiled.FlipH),
		old.SetTile(tiles.Layer("ground"), 1, 1, 0), old.w.Save(&saved)))

	w, play := startPatched(t, "", nil)
	ramp, err := play.Physics.Define("ramp", planar.Circle(2))
	requireNoError(t, errors.Join(err, w.Load(&saved)))
	for range 2 { // The second pass checks a save that the patched game wrote.
		_, a = w.Actor.First()
		floor := play.Level.Tiles.Layer("floor")
		assertEqual(t, "the level", play.Level.Name, "meadow.tmx")
		assertEqual(t, "the sprite", a.Sprite, play.Sprite("twirl"))
		assertEqual(t, "the character", a.Character, play.Character("runner"))
		assertEqual(t, "the collider", a.Body.Collider, ramp)
		assertEqual(t, "the removed sprite", w.Sprite.Get(w.Actor.Get(effect).Sprite), nil)
		assertEqual(t, "the tiles", [2]tiled.GID{play.Level.Tiles.Tile(floor, 2, 0), play.Level.Tiles.Tile(floor, 1, 1)}, [2]tiled.GID{3 | tiled.FlipH, 0})
		play.Frames(2, nil)
		requireNoError(t, errors.Join(w.Save(&saved), play.ChangeLevel("title"), w.Load(&saved)))
	}
	changes := &w.Declaration().Engine.TileChange
	requireNoError(t, play.SetTile(play.Level.Tiles.Layer("floor"), 2, 0, 0))
	assertEqual(t, "the changes left after undoing one", changes.Len(), 1)

	requireNoError(t, play.ChangeLevel("intro"))
	assertEqual(t, "the level entered by its old name", play.Level.Name, "title")
	requireNoError(t, errors.Join(old.ChangeLevel("two.tmx"), old.w.Save(&saved)))
	err = w.Load(&saved)
	assertErrorContains(t, err, `removed the level "two.tmx"`)
	assertEqual(t, "whether it matches ErrMissingAsset", errors.Is(err, save.ErrMissingAsset), true)
}

func TestRenamedLevelIsFollowedFromEverySpellingThatLoaded(t *testing.T) {
	for _, name := range []engine.Asset{"One.TMX", "./one.tmx", `levels\..\one.tmx`} {
		old := startGame(t, nil)
		requireNoError(t, old.ChangeLevel(name))
		var saved bytes.Buffer
		requireNoError(t, old.w.Save(&saved))
		w, play := startPatched(t, "", nil)
		requireNoError(t, w.Load(&saved))
		assertEqual(t, "the level saved as "+string(name), play.Level.Name, "meadow.tmx")
	}
}
