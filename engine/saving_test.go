package engine_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// startPopulatedGame returns a game with something in every part of its state.
func startPopulatedGame(t *testing.T) *fixture {
	f := startGame(t, loadLevelSprites)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	_, _, a := f.spawnUnit(0)
	a.Pos, a.Sprite, a.Body = geom.V(20, -30), f.Sprite("one.tmx"), physics.Dynamic(physics.Box(geom.V(2, 2)))
	f.Flags.Add(5)
	f.Random.Uint64()
	requireNoError(t, f.SetTile(f.Level.Tiles.Layer("ground"), 2, 0, 3|tiled.FlipH))
	f.runFrames(20)
	return f
}

func (f *fixture) getTile(x, y int) tiled.GID {
	return f.Level.Tiles.Tile(f.Level.Tiles.Layer("ground"), x, y)
}

func TestASaveInAFreshGameContinuesIdentically(t *testing.T) {
	first := startPopulatedGame(t)
	var saved bytes.Buffer
	requireNoError(t, first.w.Save(&saved))
	second := startGame(t, loadLevelSprites)
	requireNoError(t, second.ChangeLevel("two.tmx")) // Its assets now take other slots.
	requireNoError(t, second.w.Load(&saved))
	assertEqual(t, "the level", second.Level.Name, "one.tmx")
	assertEqual(t, "the tile", second.getTile(2, 0), 3|tiled.FlipH)
	assertEqual(t, "the flags and the tick", second.Flags.Has(5) && second.Tick() == 20, true)
	assertEqual(t, "the next random number", second.Random.Uint64(), first.Random.Uint64())
	for range 60 {
		first.runFrames(1)
		second.runFrames(1)
		assertEqual(t, "the hash", second.w.Hash(), first.w.Hash())
	}
}

func TestChangedTilesSurviveAPatchedMapOrRefuseIt(t *testing.T) {
	var saved bytes.Buffer
	requireNoError(t, startPopulatedGame(t).w.Save(&saved))
	files := testgame.Assets()
	files["one.tmx"] = testgame.Map(`<tileset firstgid="1" name="new" tilewidth="8" tileheight="8"><image source="other.png"/></tileset>`,
		`<layer name="sky" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>`, "")
	f := startGame(t, func(c *engine.Config) { loadLevelSprites(c); c.Assets = files })
	requireNoError(t, f.w.Load(bytes.NewReader(saved.Bytes())))
	assertEqual(t, "the renumbered tile", f.getTile(2, 0), 7|tiled.FlipH)

	files["one.tmx"].Data = bytes.Replace(files["one.tmx"].Data, []byte("ground"), []byte("floor"), 1)
	requireNoError(t, f.ChangeLevel("two.tmx"))
	hash, sprites := f.w.Hash(), f.w.Sprite.Len()
	assertErrorContains(t, f.w.Load(&saved), "one.tmx: the saved change to cell 2, 0 no longer fits")
	assertEqual(t, "the world being as it was", f.w.Hash() == hash && f.Level.Name == "two.tmx" && f.w.Sprite.Len() == sprites, true)
}

func TestSaveLoadsAfterItsMapHasShrunk(t *testing.T) {
	const emptyLayer = `<layer name="decor" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer>`
	start := func(edits ...string) *fixture {
		files := testgame.Assets()
		text := string(testgame.Map("", emptyLayer+"<!-- second -->"+emptyLayer, "").Data)
		files["one.tmx"].Data = []byte(strings.NewReplacer(edits...).Replace(text))
		return startGame(t, func(c *engine.Config) { c.Assets = files })
	}
	old := start()
	requireNoError(t, old.ChangeLevel("one.tmx"))
	var saved bytes.Buffer
	requireNoError(t, errors.Join(old.SetTile(old.Level.Tiles.Layer("ground"), 0, 0, 2), old.SetTile(old.Level.Tiles.Layers()[1], 3, 0, 4), old.w.Save(&saved)))

	for name, edits := range map[string][]string{
		"fewer columns":          {`width="4"`, `width="3"`, "0,0,0,0,0,0,0,0", "0,0,0,0,0,0", "0,0,0,0,1,1,1,1", "0,0,0,1,1,1"},
		"fewer tiles":            {`name="strip" tilewidth="8"`, `name="strip" tilewidth="16"`},
		"fewer layers of a name": {"<!-- second -->" + emptyLayer, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(edits...)
			for range 2 { // The second load is into the same level.
				requireNoError(t, f.w.Load(bytes.NewReader(saved.Bytes())))
				assertEqual(t, "the tile that still fits", f.getTile(0, 0), 2)
				assertEqual(t, "the change count", f.w.Declaration().Engine.TileChange.Len(), 1)
			}
			assertEqual(t, "the warning count", strings.Count(f.log.String(), "one.tmx: discarded 1 saved tile changes"), 2)
		})
	}
}

func TestASnapshotRewindsTilesAndLevels(t *testing.T) {
	f, snapshot := startPopulatedGame(t), testgame.NewWorld()
	ground, hash := f.Level.Tiles.Layer("ground"), f.w.Hash()
	var err error
	alloctest.None(t, func() {
		_ = snapshot.CopyFrom(f.w)
		_ = f.SetTile(ground, 0, 1, 0)
		_ = f.SetTile(ground, 2, 0, 0)
		f.Flags.Clear()
		err = f.w.CopyFrom(snapshot)
	})
	requireNoError(t, err)
	assertEqual(t, "the tiles", [...]tiled.GID{f.getTile(0, 1), f.getTile(2, 0)}, [...]tiled.GID{1, 3 | tiled.FlipH})
	assertEqual(t, "the hashes", [...]uint64{f.w.Hash(), snapshot.Hash()}, [...]uint64{hash, hash})

	requireNoError(t, errors.Join(f.ChangeLevel("two.tmx"), f.w.CopyFrom(snapshot)))
	assertEqual(t, "the hash after coming back", f.w.Hash(), hash)
	assertEqual(t, "the level", f.Level.Name, "one.tmx")
}

func TestASaveMadeAfterCloseKeepsItsSprites(t *testing.T) {
	f := startGame(t, nil)
	h, _, _ := f.spawnUnit(0)
	f.runFrames(2)
	before := f.w.Hash()
	requireNoError(t, f.Close())
	assertEqual(t, "the hash after Close", f.w.Hash(), before)
	var saved bytes.Buffer
	requireNoError(t, f.w.Save(&saved))
	again := startGame(t, func(c *engine.Config) { c.World = f.w })
	assertEqual(t, "the sprite in a second game on that world", f.w.Unit.Actor(h).Sprite, again.Sprite("spin"))
	s := startGame(t, nil)
	requireNoError(t, s.w.Load(&saved))
	assertEqual(t, "the sprite", s.w.Unit.Actor(h).Sprite, s.Sprite("spin"))
}

func TestALoadCannotReferToTheOldLevelsSprite(t *testing.T) {
	load := func(in ...engine.Asset) func(*engine.Config) {
		return func(c *engine.Config) {
			c.LoadLevel = func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
				for _, name := range in {
					if name == level.Name {
						l.Sprite("bat", engine.SpriteSpec{Sheet: "strip"})
					}
				}
				return nil
			}
		}
	}
	f := startGame(t, load("title", "cave"))
	requireNoError(t, f.ChangeLevel("cave"))
	_, _, a := f.spawnUnit(0)
	a.Sprite = f.Sprite("bat")
	var saved bytes.Buffer
	requireNoError(t, f.w.Save(&saved))
	s := startGame(t, load("title")) // patched
	requireNoError(t, s.ChangeLevel("title"))
	assertErrorContains(t, s.w.Load(&saved), "bat")
	assertEqual(t, "the title's own sprite being live", s.w.Sprite.Get(s.Sprite("bat")) != nil, true)
}

func TestTheCameraFollowsTheSameActorAfterALoad(t *testing.T) {
	edit := func(f **fixture) func(*engine.Config) {
		return func(c *engine.Config) {
			c.StartLevel = func(g *engine.Game) error {
				if h, ok := (*f).w.Unit.Find("guard"); ok {
					g.Follow = (*f).w.Unit.ActorHandle(h)
				}
				return nil
			}
		}
	}
	var a, b *fixture
	a, b = startGame(t, edit(&a)), startGame(t, edit(&b))
	requireNoError(t, a.ChangeLevel("one.tmx"))
	var saved bytes.Buffer
	requireNoError(t, a.w.Save(&saved))
	follow := a.Follow
	requireNoError(t, b.w.Load(bytes.NewReader(saved.Bytes())))
	assertEqual(t, "Follow in a fresh game", b.Follow, follow)
	requireNoError(t, a.ChangeLevel("one.tmx"))
	requireNoError(t, a.w.Load(&saved))
	assertEqual(t, "Follow being live after restart and quick-load", a.w.Actor.Get(a.Follow) != nil, true)
}

func TestASpriteThatEndedResumesOncePatchedToLoop(t *testing.T) {
	with := func(passes int) *fixture {
		f := startGame(t, nil)
		requireNoError(t, f.Load(func(l *engine.Loader) error {
			l.Sprite("fire", engine.SpriteSpec{Sheet: "strip", Passes: passes})
			return nil
		}))
		return f
	}
	a, b := with(1), with(0)
	h, _, actor := a.spawnUnit(0)
	actor.Sprite = a.Sprite("fire")
	a.runFrames(60)
	requireNoError(t, b.w.CopyFrom(a.w))
	b.runFrames(7)
	assertEqual(t, "ended", b.w.Unit.Actor(h).Animation.Ended, false)
}

func TestTheHighWaterMarkHoldsAfterACopy(t *testing.T) {
	a, b := testgame.NewWorld(), testgame.NewWorld()
	h, _, _ := a.Particle.Spawn()
	a.Particle.Spawn()
	a.Particle.Release(h)
	requireNoError(t, b.CopyFrom(a))
	b.Particle.Spawn()
	assertEqual(t, "the high-water mark", b.Particle.Core().Counter().HighWater, 2)
}

// A checkpoint is touched in the same step as a coin.
func TestASaveNeverHoldsHalfATick(t *testing.T) {
	directory := t.TempDir()
	var auto *save.Autosave
	var after bytes.Buffer
	entered := 0
	game := func() (f *fixture) {
		f = startGame(t, func(c *engine.Config) {
			c.Properties.SaveFolder = directory
			c.EnterLevel = func(*engine.Game) error { entered++; return nil }
			c.Update = func(g *engine.Game) error { g.Random.Uint64(); return nil }
			c.OnContact = func(*engine.Game, *physics.Event) error {
				assertEqual(t, "saving in an event", f.w.Save(&after), save.ErrMidTick)
				assertEqual(t, "copying in an event", testgame.NewWorld().CopyFrom(f.w), save.ErrMidTick)
				for _, hero := range f.w.Hero.All() {
					if hero.Score++; hero.Score == 1 {
						auto.Take()
					}
				}
				return nil
			}
			c.AfterTick = func(*engine.Game) error {
				if after.Len() > 0 {
					return nil
				}
				return f.w.Save(&after)
			}
		})
		return f
	}
	first := game()
	requireNoError(t, first.ChangeLevel("cave"))
	auto, _ = first.w.Saves().NewAutosave("auto")
	hero, _, _ := first.w.Hero.Spawn()
	first.w.Hero.Actor(hero).Body = physics.Dynamic(physics.Circle(5))
	for _, x := range []float32{-6, 6} {
		_, _, a := first.spawnUnit(0)
		a.Pos.X, a.Body = x, physics.Sensor(physics.Circle(2))
	}
	first.runFrames(10)
	requireNoError(t, first.Close())

	for _, load := range []func(*testgame.World) error{
		func(w *testgame.World) error { return w.LoadFile(filepath.Join(directory, "auto.save")) },
		func(w *testgame.World) error { return w.Load(bytes.NewReader(after.Bytes())) },
	} {
		second := game()
		requireNoError(t, load(second.w))
		second.runFrames(9)
		assertEqual(t, "the contacts received", second.w.Hero.Get(hero).Score, 2)
		assertEqual(t, "the hash", second.w.Hash(), first.w.Hash())
	}
	assertEqual(t, "the levels entered", entered, 3)
}
