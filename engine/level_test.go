package engine_test

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// loadLevelSprites gives each level a sprite named after it, on a sheet they share.
func loadLevelSprites(c *engine.Config) {
	c.Properties.Gravity = geom.V(0, 100)
	c.LoadLevel = func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
		l.Sheet("other", "other.png", engine.Grid{Width: 8})
		l.Sprite(string(level.Name), engine.SpriteSpec{Sheet: "other"})
		return nil
	}
}

func TestChangingLevelReplacesItsObjectsAndAssets(t *testing.T) {
	f := startGame(t, loadLevelSprites)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	guard, _ := f.w.Unit.Find("guard")
	assertEqual(t, "the guard's position", f.w.Unit.Actor(guard).Pos, geom.V(10, 3))
	assertEqual(t, "the guard's sprite", f.w.Unit.Actor(guard).Sprite, f.Sprite("spin"))
	assertEqual(t, "the camera's bounds", f.Camera.Bounds, geom.R(0, 0, 32, 16))
	hero, _, _ := f.w.Hero.Spawn()
	bare, _, _ := f.w.Actor.Spawn()
	kept, a, _ := f.w.Actor.Spawn()
	a.Persistent = true
	sheet, _ := f.w.SpriteSheet.Find("other")

	requireNoError(t, f.ChangeLevel("two.tmx"))
	assertEqual(t, "who is live", [...]bool{f.w.Unit.Get(guard) != nil, f.w.Hero.Actor(hero) != nil, f.w.Actor.Get(bare) != nil, f.w.Actor.Get(kept) != nil},
		[...]bool{false, true, false, true})
	_, old := f.w.Sprite.Find("one.tmx")
	assertEqual(t, "the old sprite being loaded", old, false)
	assertEqual(t, "the shared sheet being the same", f.w.SpriteSheet.Get(sheet) != nil, true)
	assertEqual(t, "the units", f.w.Unit.Len(), 2)
}

func TestAFailedChangeLeavesTheOldLevelRunning(t *testing.T) {
	files := testgame.Assets()
	files["stale.tmx"] = testgame.Map("", "", `<object type="Unit"><properties><property name="sprite" value="one.tmx"/></properties></object>`)
	files["overfull.tmx"] = testgame.Map("", "", strings.Repeat(`<object type="Unit"/>`, 17))
	files["unknown.tmx"] = testgame.Map("", "", `<object type="Unit"><properties><property name="sprite" value="cloak"/></properties></object>`)
	f := startGame(t, func(c *engine.Config) { loadLevelSprites(c); c.Assets = files })
	requireNoError(t, f.ChangeLevel("one.tmx"))
	hash, usage := f.w.Hash(), f.Store.Usage()
	for name, cause := range map[engine.Asset]string{"absent.tmx": "", "strip.png": "", "overfull.tmx": "17", "unknown.tmx": "cloak", "stale.tmx": "one.tmx"} {
		assertErrorContains(t, f.ChangeLevel(name), string(name), cause)
		assertEqual(t, "the hash", f.w.Hash(), hash)
		assertEqual(t, "the store", f.Store.Usage(), usage)
		assertEqual(t, "the sprites", f.w.Sprite.Len(), 2)
	}
	f.runFrames(1)
	assertEqual(t, "the level", f.Level.Name, "one.tmx")
}

func measureLiveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAThousandChangesAndLoadsLeakNothing(t *testing.T) {
	f := startGame(t, loadLevelSprites)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	var saved bytes.Buffer
	requireNoError(t, f.w.Save(&saved))
	cycle := func(n int) (draw.Usage, int) {
		for range n {
			requireNoError(t, errors.Join(f.ChangeLevel("title"), f.ChangeLevel("two.tmx"), f.w.Load(bytes.NewReader(saved.Bytes()))))
			f.runFrames(1)
		}
		return f.Store.Usage(), measureLiveBytes()
	}
	usage, heap := cycle(10)
	usageAfter, heapAfter := cycle(1000)
	assertEqual(t, "the store", usageAfter, usage)
	if heapAfter > heap+32<<10 {
		t.Errorf("the heap grew by %d bytes", heapAfter-heap)
	}
}

type countingMap struct{ drawn *int }

func (countingMap) Terrain() terrain.Terrain   { return nil }
func (m countingMap) Draw(*draw.List, float64) { *m.drawn++ }
func (countingMap) Scale(float32) float32      { return 1 }

func TestTheMapCanBeSwapped(t *testing.T) {
	drawn := 0
	f := startGame(t, func(c *engine.Config) {
		c.LoadLevel = func(_ *engine.Game, _ *engine.Loader, level *engine.Level) error {
			level.Map = countingMap{&drawn}
			return nil
		}
	})
	requireNoError(t, f.ChangeLevel("two.tmx"))
	f.runFrames(2)
	_, solid := f.Physics.Point(geom.V(4, 12), physics.Filter{})
	assertEqual(t, "the draws, and the Tiled map's ground", [...]bool{drawn == 2, solid, len(f.quads) > 0}, [...]bool{true, false, false})
}

func TestTileChangesHaveALimit(t *testing.T) {
	f := startGame(t, nil)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	ground := f.Level.Tiles.Layer("ground")
	for x := range 4 {
		requireNoError(t, errors.Join(f.SetTile(ground, x, 0, 1), f.SetTile(ground, x, 0, 2)))
	}
	err := f.SetTile(ground, 0, 1, 2)
	assertErrorContains(t, err, "raise engine.tile_changes")
	assertEqual(t, "the refusal", errors.Is(err, pool.ErrFull) && f.getTile(0, 1) == 1, true)
	requireNoError(t, errors.Join(f.SetTile(ground, 3, 0, 0), f.SetTile(ground, 0, 1, 2)))
}

func TestAnObjectCanBeReleasedInItsContactEvent(t *testing.T) {
	var f *fixture
	began, ended := 0, 0
	f = startGame(t, func(c *engine.Config) {
		c.OnContact = func(_ *engine.Game, e *physics.Event) error {
			if !e.Began {
				ended++
			}
			for _, side := range e.Sides() {
				if h, u := f.w.Unit.Of(side.A); u != nil && e.Began {
					began++
					f.w.Unit.Release(h)
				}
			}
			return nil
		}
	})
	for range 3 {
		_, _, a := f.spawnUnit(0)
		a.Body = physics.Sensor(physics.Circle(5))
	}
	f.runFrames(2)
	assertEqual(t, "the units met, the ends and the units left", [...]int{began, ended, f.w.Unit.Len()}, [...]int{3, 3, 0})
}

func TestASurvivorThatLosesItsSpriteIsAnError(t *testing.T) {
	f := startGame(t, loadLevelSprites)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	h, _, _ := f.w.Hero.Spawn()
	f.w.Hero.Actor(h).Sprite = f.Sprite("one.tmx")
	assertErrorContains(t, f.ChangeLevel("two.tmx"), `Hero in slot 0 outlives the last level, but its Sprite "one.tmx" did not`)
}

func TestALevelCannotUseThePreviousLevelsAssets(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.LoadLevel = func(_ *engine.Game, l *engine.Loader, level *engine.Level) error {
			l.Picture("minimap", image.NewRGBA(image.Rect(0, 0, 8*len(level.Name), 8)))
			if level.Name == "a" {
				l.Sheet("bats", "minimap", engine.Grid{})
			}
			l.Sprite("bat "+string(level.Name), engine.SpriteSpec{Sheet: "bats"})
			return nil
		}
	})
	requireNoError(t, f.ChangeLevel("a"))
	assertErrorContains(t, f.ChangeLevel("b"), `needs a sprite sheet called "bats"`)
	assertErrorContains(t, f.ChangeLevel("wider"), `"minimap" is already loaded with other contents`)
}

func TestASurvivorsContactsEndWithTheLevel(t *testing.T) {
	began, ended := 0, 0
	f := startGame(t, func(c *engine.Config) {
		c.OnContact = func(_ *engine.Game, e *physics.Event) error {
			if e.Began {
				began++
			} else {
				ended++
			}
			return nil
		}
	})
	hero, _, _ := f.w.Hero.Spawn()
	f.w.Hero.Actor(hero).Body = physics.Dynamic(physics.Circle(5))
	_, _, water := f.spawnUnit(0)
	water.Body = physics.Sensor(physics.Circle(20))
	f.runFrames(2)
	requireNoError(t, f.ChangeLevel("next"))
	f.runFrames(2)
	assertEqual(t, "begins and ends", [2]int{began, ended}, [2]int{1, 1})
}

func TestPropertiesCanSetAnActorsLayerAndAngle(t *testing.T) {
	files := testgame.Assets()
	files["two.tmx"] = testgame.Map("", "", `<object id="1" name="u" type="Unit" x="1" y="1"><properties><property name="actor.layer" type="int" value="7"/><property name="actor.angle" type="float" value="1"/></properties></object>`)
	f := startGame(t, func(c *engine.Config) { c.Assets = files })
	requireNoError(t, f.ChangeLevel("two.tmx"))
	h, _ := f.w.Unit.Find("u")
	assertEqual(t, "layer", f.w.Unit.Actor(h).Layer, 7)
	assertEqual(t, "angle", f.w.Unit.Actor(h).Angle, 1)
}

type backgroundRenderer struct {
	draw.Headless
	color geom.Color
}

func (b *backgroundRenderer) BeginPass(p *draw.Pass) { b.color = p.Background }

func TestAMapsBackgroundEndsWithItsLevel(t *testing.T) {
	files, screen := testgame.Assets(), new(backgroundRenderer)
	files["one.tmx"].Data = bytes.Replace(files["one.tmx"].Data, []byte("<map "), []byte(`<map backgroundcolor="#ff0000" `), 1)
	f := startGame(t, func(c *engine.Config) {
		c.Assets, c.Renderer = files, func(*engine.Game) (draw.Renderer, error) { return screen, nil }
	})
	f.Background = geom.RGB(0x0000ff)
	requireNoError(t, f.ChangeLevel("one.tmx"))
	f.runFrames(1)
	assertEqual(t, "the map's background", screen.color, geom.RGB(0xff0000))
	requireNoError(t, f.ChangeLevel("two.tmx"))
	f.runFrames(1)
	assertEqual(t, "the game's own again", screen.color, geom.RGB(0x0000ff))
}
