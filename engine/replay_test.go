package engine_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/replay"
	"github.com/akgl-go/akgl/engine/report"
)

// startRandomGame returns a game whose score depends on the input and on the random generator.
// From tick divergeTick, it also depends on something that no replay holds.
func startRandomGame(t *testing.T, divergeTick uint64, environment ...string) *fixture {
	var hero *testgame.Hero
	f := startGame(t, func(c *engine.Config) {
		c.Environment = environment
		c.Update = func(g *engine.Game) error {
			if g.Input.Pressed(testgame.ActionFire) || g.Tick() >= divergeTick {
				hero.Score += int32(1 + g.Random.IntN(1000))
			}
			return nil
		}
	})
	_, hero, _ = f.w.Hero.Spawn()
	return f
}

func (f *fixture) playToEnd() (err error) {
	for err == nil {
		f.Devices.Tap(input.KeySpace) // A replay must ignore it.
		err = f.Advance(45 * time.Millisecond)
	}
	return err
}

func TestAReplayRepeatsARunOrNamesTheFirstTickThatDiffers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	first := startRandomGame(t, 1000, "AKGL_RECORD="+path, "AKGL_SEED=-1", "AKGL_TICK_RATE=50")
	for range 10 {
		first.Devices.Tap(input.KeySpace)
		first.runFrames(7)
	}
	requireNoError(t, first.Close())

	again := startRandomGame(t, 1000, "AKGL_REPLAY="+path)
	assertEqual(t, "the replay's end", again.playToEnd(), engine.ErrQuit)
	assertEqual(t, "the hash", again.w.Hash(), first.w.Hash())

	err := startRandomGame(t, 33, "AKGL_REPLAY="+path).playToEnd()
	assertErrorContains(t, err, "run.replay: at tick 33 ")
	assertEqual(t, "the cause", errors.Is(err, replay.ErrDiverged), true)

	c := testgame.Config(testgame.NewWorld())
	c.Properties.Replay, c.Properties.Record = path, path
	_, err = engine.New(c)
	assertErrorContains(t, err, "would overwrite the replay")

	data, err := os.ReadFile(path)
	data[len(data)-1] = 0xff
	requireNoError(t, errors.Join(err, os.WriteFile(path, data, 0o644)))
	assertErrorContains(t, startRandomGame(t, 1000, "AKGL_REPLAY="+path).playToEnd(), "after 70 ticks: the recorded input is corrupt")

	c.Properties = engine.Properties{Replay: writeSettings(t, "something else\n")}
	_, err = engine.New(c)
	assertErrorContains(t, err, "settings.txt: not a replay")
}

var sink []byte

func TestTheReportCoversEveryLimitAndCountsAllocations(t *testing.T) {
	path := filepath.Join(t.TempDir(), "play.json")
	w := testgame.NewWorld()
	c := testgame.Config(w)
	c.Environment = []string{"AKGL_FRAMES=100", "AKGL_REPORT=" + path}
	c.Update = func(g *engine.Game) error {
		_, _, _ = w.Particle.Spawn()
		sink = make([]byte, 100)
		if g.Frames() == 70 {
			time.Sleep(20 * time.Millisecond)
		}
		return g.Loading(func() error {
			for range 1000 {
				sink = make([]byte, 100)
			}
			return nil
		})
	}
	g, err := engine.New(c)
	requireNoError(t, err)
	for err == nil {
		err = g.Advance(g.TickDuration())
	}
	assertEqual(t, "the last frame's error", err, engine.ErrQuit)
	requireNoError(t, g.Close())

	var actual report.Report
	data, err := os.ReadFile(path)
	requireNoError(t, errors.Join(err, json.Unmarshal(data, &actual)))
	assertEqual(t, "the frames", actual.Frames, 100)
	// The runtime may add a few of its own, but not one frame's loading.
	if actual.Allocations < 40 || actual.Allocations >= 1000 {
		t.Errorf("counted %d allocations, expected the 40 made after the first 60 frames", actual.Allocations)
	}
	if times := actual.FrameTimes; !(0 < times.Median && times.Median <= times.P99 && times.P99 <= times.Worst && times.Worst >= 20) {
		t.Errorf("the frame times are %+v", times)
	}
	limits := map[string]report.Limit{}
	for _, l := range actual.Limits {
		limits[l.Key] = l
	}
	assertEqual(t, "the particles", limits["types.Particle.capacity"],
		report.Limit{Key: "types.Particle.capacity", Unit: "Particle objects", Capacity: 8, HighWater: 8, Refusals: 60})
	for _, key := range []string{
		"types.Unit.name_length", "arenas.step.size", "arenas.narrowphase.max_iterations", "engine.actors", "engine.sprites",
		"engine.sprite_sheets", "engine.characters", "engine.tile_changes", "engine.contacts", "engine.events",
		"engine.quads", "engine.batches", "engine.glyphs", "engine.tracks", "engine.input_events",
	} {
		assertEqual(t, key+" having a capacity", limits[key].Capacity > 0, true)
	}
}

type closingDisplay struct {
	engine.Display
	requested *bool
}

func (c closingDisplay) Poll() (requested bool) {
	requested, *c.requested = *c.requested, false
	return requested
}

func TestAReplayHoldsACloseRequest(t *testing.T) {
	path, requested := filepath.Join(t.TempDir(), "r"), false
	edit := func(c *engine.Config) {
		c.Display = func(g *engine.Game) (engine.Display, error) { return closingDisplay{g.Display, &requested}, nil }
		c.OnCloseRequest = func(g *engine.Game) error { g.Paused = true; return nil }
	}
	a := startGame(t, func(c *engine.Config) { edit(c); c.Properties.Record = path })
	a.runFrames(3)
	requested = true
	a.runFrames(3)
	requireNoError(t, a.Close())
	requireNoError(t, startGame(t, func(c *engine.Config) { edit(c); c.Properties.Replay = path }).Run())
}

func TestAGameThatQuitsEarlyFailsItsReplay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r")
	a := startGame(t, func(c *engine.Config) { c.Properties.Record = path })
	a.runFrames(100)
	requireNoError(t, a.Close())
	b := startGame(t, func(c *engine.Config) {
		c.Properties.Replay = path
		c.Update = func(g *engine.Game) error { g.Quit(); return nil }
	})
	if err := b.Run(); err == nil {
		t.Errorf("the replay passed after %d of 100 ticks", b.Tick())
	}
}

func TestAFailedStartKeepsAnOldRecording(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r")
	a := startGame(t, func(c *engine.Config) { c.Properties.Record = path })
	a.runFrames(100)
	requireNoError(t, a.Close())
	c := testgame.Config(testgame.NewWorld())
	c.Properties.Record = path
	c.Display = func(*engine.Game) (engine.Display, error) { return nil, errors.New("no display") }
	_, _ = engine.New(c)
	b := startGame(t, func(c *engine.Config) { c.Properties.Replay = path })
	requireNoError(t, b.Run())
	assertEqual(t, "ticks left in the file", b.Tick(), 100)
}

func TestAReplayLeavesThePlayersSlotsAlone(t *testing.T) {
	home, path := t.TempDir(), filepath.Join(t.TempDir(), "run.replay")
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "APPDATA"} {
		t.Setenv(name, home)
	}
	requireNoError(t, startGame(t, func(c *engine.Config) { c.Properties.Record = path }).Close())
	f := startGame(t, func(c *engine.Config) { c.Properties.Replay = path })
	requireNoError(t, errors.Join(f.w.Saves().SaveSlot("one"), f.w.Saves().LoadSlot("one")))
	entries, err := os.ReadDir(home)
	requireNoError(t, err)
	assertEqual(t, "the files in the player's directory", len(entries), 0)
}

func TestAReplayWritesOnlyACopyOfTheSaveDirectory(t *testing.T) {
	directory, path := t.TempDir(), filepath.Join(t.TempDir(), "run.replay")
	start := func(properties engine.Properties) *fixture {
		properties.SaveFolder = directory
		return startGame(t, func(c *engine.Config) { c.Properties = properties })
	}
	requireNoError(t, start(engine.Properties{Record: path}).Close())
	player := start(engine.Properties{})
	player.runFrames(9)
	requireNoError(t, errors.Join(player.w.Saves().SaveSlot("kept"), player.w.Saves().SaveSlot("deleted")))

	replayed := start(engine.Properties{Replay: path})
	saves := replayed.w.Saves()
	requireNoError(t, errors.Join(saves.SaveSlot("kept"), saves.LoadSlot("deleted"), saves.DeleteSlot("deleted"), replayed.Close()))
	for _, slot := range []string{"kept", "deleted"} {
		requireNoError(t, player.w.Saves().LoadSlot(slot))
		assertEqual(t, "the tick in the slot "+slot, player.Tick(), 9)
	}
}
