package engine_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// playSprite plays a sprite, and returns the frame of the strip that each tick drew,
// with a "!" where it ended.
func playSprite(t *testing.T, files fs.FS, ticks int, speed float32, load func(*engine.Loader)) string {
	var seen strings.Builder
	f := startGame(t, func(c *engine.Config) {
		c.Properties.TickRate, c.Assets = 10, files
		c.OnSpriteEnd = func(*engine.Game, engine.ActorHandle) error { return seen.WriteByte('!') }
	})
	requireNoError(t, f.Load(func(l *engine.Loader) error { load(l); return nil }))
	_, _, a := f.spawnUnit(0)
	a.Animation.Speed = speed
	f.runFrames(1)
	left := f.quads[0].Source[0]
	a.Sprite = f.Sprite("it/tag")
	for range ticks {
		f.runFrames(1)
		fmt.Fprint(&seen, (f.quads[0].Source[0]-left)/8)
	}
	return seen.String()
}

func TestSpritesPlay(t *testing.T) {
	for expected, spec := range map[string]engine.SpriteSpec{
		"0123012301":  {},
		"3210321032":  {Reverse: true},
		"0123210123":  {PingPong: true},
		"0123!333333": {Passes: 1},
		"0123210!000": {PingPong: true, Passes: 2},
		"2200022000":  {Frames: []int{2, 0}, Seconds: []float32{0.2, 0.3}},
		"0012230012":  {Seconds: []float32{0.15}},
		"1!111111111": {Frames: []int{1}, PingPong: true, Passes: 3},
	} {
		spec.Sheet = "strip"
		assertEqual(t, fmt.Sprintf("%+v", spec), playSprite(t, testgame.Assets(), 10, 1, func(l *engine.Loader) { l.Sprite("it/tag", spec) }), expected)
	}
}

func TestAnySpeedIsSafe(t *testing.T) {
	for speed, expected := range map[float32]string{
		0: "0000", -1: "0000", float32(math.NaN()): "0000", 5: "012!3", 1e30: "0!333", float32(math.Inf(1)): "0!333",
	} {
		spec := engine.SpriteSpec{Sheet: "strip", Passes: 3}
		assertEqual(t, fmt.Sprint("speed ", speed), playSprite(t, testgame.Assets(), 4, speed, func(l *engine.Loader) { l.Sprite("it/tag", spec) }), expected)
	}
}

const trimmedExport = `{"frames": [
{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "spriteSourceSize": {"x": 2, "y": 4, "w": 8, "h": 8}, "sourceSize": {"w": 20, "h": 20}, "duration": 100},
{"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "spriteSourceSize": {"x": 2, "y": 4, "w": 8, "h": 8}, "sourceSize": {"w": 20, "h": 20}, "duration": 200},
{"frame": {"x": 16, "y": 0, "w": 8, "h": 8}, "spriteSourceSize": {"x": 2, "y": 4, "w": 8, "h": 8}, "sourceSize": {"w": 20, "h": 20}, "duration": 100}],
"meta": {"image": "strip.png", "frameTags": [
{"name": "tag", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}, {"name": "tag", "from": 0, "to": 0, "direction": "forward"}],
"slices": [{"name": "origin", "keys": [{"frame": 0, "bounds": {"x": 4, "y": 10, "w": 9, "h": 10}, "pivot": {"x": 1, "y": 10}}]}]}}`

func TestAsepriteTagsTrimmingAndOrigin(t *testing.T) {
	files := testgame.Assets()
	files["it.json"] = &fstest.MapFile{Data: []byte(trimmedExport)}
	assertEqual(t, "the frames", playSprite(t, files, 9, 1, func(l *engine.Loader) { l.Aseprite("it", "it.json") }), "2110112!22")

	f := startGame(t, func(c *engine.Config) { c.Assets = files })
	requireNoError(t, f.Load(func(l *engine.Loader) error { l.Aseprite("it", "it.json"); return nil }))
	_, _, a := f.spawnUnit(0)
	a.Pos, a.Sprite = geom.V(100, 100), f.Sprite("it/tag#2")
	f.runFrames(1)
	assertEqual(t, "the picture's top left", f.quads[0].A, geom.V(97, 84))
	a.FlipX = true
	f.runFrames(1)
	assertEqual(t, "the same corner, mirrored", f.quads[0].A, geom.V(103, 84))
}

func TestSharedAsepriteSheetsLoad(t *testing.T) {
	files := os.DirFS("../../shared/aseprite")
	index, err := fs.ReadFile(files, "sheets.tsv")
	if err != nil {
		t.Skip("the shared sheets are absent")
	}
	f := startGame(t, func(c *engine.Config) { c.Assets, c.Load = files, nil })
	for _, line := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		name, _, _ := strings.Cut(line, "\t")
		before := f.w.Sprite.Len()
		requireNoError(t, f.Load(func(l *engine.Loader) error { l.Aseprite(name, engine.Asset(name)); return nil }))
		assertEqual(t, name+" having sprites", f.w.Sprite.Len() > before, true)
	}
}

func TestACharacterWalksAndChoosesItsSprite(t *testing.T) {
	const hurt = 1 << 9
	f := startGame(t, func(c *engine.Config) { c.Properties.TickRate = 10 })
	requireNoError(t, f.Load(func(l *engine.Loader) error {
		poses := []engine.Pose{{Sprite: "idle"}, {State: engine.Moving, Sprite: "walk"},
			{State: engine.Moving | engine.FacingUp, Sprite: "away"}, {Custom: hurt, Sprite: "hurt"}}
		for _, p := range poses {
			l.Sprite(p.Sprite, engine.SpriteSpec{Sheet: "strip"})
		}
		l.Character("hero", engine.CharacterSpec{Speed: 50, Acceleration: 200, Mirror: true, Poses: poses})
		return nil
	}))
	_, _, a := f.spawnUnit(0)
	a.Character = f.Character("hero")
	for _, c := range []struct {
		direction geom.Vec2
		custom    uint32
		vel       geom.Vec2
		sprite    string
		flip      bool
	}{
		{geom.V(-9, 0), 0, geom.V(-20, 0), "walk", true},
		{geom.V(-9, 0), 0, geom.V(-40, 0), "walk", true},
		{geom.V(-9, 0), hurt, geom.V(-50, 0), "hurt", true},
		{geom.V(0, 0), 0, geom.V(-30, 0), "idle", true},
		{geom.V(0, 0), 0, geom.V(-10, 0), "idle", true},
		{geom.V(0, -0.25), 0, geom.V(0, -12.5), "away", false},
	} {
		a.Custom = c.custom
		f.Walk(a, c.direction)
		f.runFrames(1)
		if a.Vel != c.vel || a.Sprite != f.Sprite(c.sprite) || a.FlipX != c.flip {
			t.Errorf("%+v: the result is %v, %s, flipped %v", c, a.Vel, f.w.Sprite.Name(a.Sprite), a.FlipX)
		}
	}
	f.WalkX(a, 1)
	assertEqual(t, "the velocity after WalkX", a.Vel, geom.V(20, -12.5))
}

func TestAFailedLoadReportsEveryCauseAndKeepsNothing(t *testing.T) {
	f := startGame(t, nil)
	before := f.Store.Usage()
	assertErrorContains(t, f.Load(func(l *engine.Loader) error {
		l.Sprite("orphan", engine.SpriteSpec{Sheet: "nowhere"})
		l.Sheet("good", "other.png", engine.Grid{Width: 8})
		l.Sheet("absent", "absent.png", engine.Grid{})
		l.Sheet("coarse", "other.png", engine.Grid{Width: 64})
		l.Sheet("strip", "other.png", engine.Grid{})
		l.Sprite("far", engine.SpriteSpec{Sheet: "good", Frames: []int{4}})
		l.Sprite("frozen", engine.SpriteSpec{Sheet: "good", Seconds: []float32{0}})
		l.Font("one.tmx")
		l.Sound("two.tmx")
		l.Uniform(l.Shader("absent.frag"), "time")
		return nil
	}), `needs a sprite sheet called "nowhere"`, "absent.png", "other.png: no frame of the grid", `"strip" is already loaded`,
		"uses frame 4, but", "has 0 in Seconds", "one.tmx: ", "two.tmx: ", "absent.frag")
	assertEqual(t, "the store", f.Store.Usage(), before)
	assertEqual(t, "the sheets", f.w.SpriteSheet.Len(), 1)
}
