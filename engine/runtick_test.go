package engine_test

import (
	"errors"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestResimulatingEachFrameGivesTheSameHash(t *testing.T) {
	const frameCount, tapInterval = 600, 7
	var w *testgame.World
	f := startGame(t, func(c *engine.Config) {
		w, c.Renderer, c.Log = c.World.(*testgame.World), nil, io.Discard
		c.Properties.Gravity = geom.V(0, 300)
		c.Update = func(g *engine.Game) error {
			h, hero := w.Hero.First()
			if g.Input.Pressed(testgame.ActionFire) {
				hero.Score++
				w.Hero.Actor(h).Vel.Y = -g.Random.Between(10, 40)
				g.Flags.Add(1 << (hero.Score % 32))
				g.Follow = w.Hero.ActorHandle(h)
				_, _, _ = w.Particle.Spawn()
				return g.SetTile(g.Level.Tiles.Layer("ground"), 0, 0, 1+3&g.Level.Tiles.Tile(g.Level.Tiles.Layer("ground"), 0, 0))
			}
			return nil
		}
	})
	requireNoError(t, f.ChangeLevel("one.tmx"))
	h, hero, _ := w.Hero.Spawn()
	a := w.Hero.Actor(h)
	a.Pos, a.Sprite, a.Body = geom.V(20, 0), f.Sprite("spin"), physics.Dynamic(physics.Circle(2))

	snapshot, mismatchCount := testgame.NewWorld(), 0
	var err error
	alloctest.None(t, func() {
		for frame := 0; frame < frameCount && err == nil; frame++ {
			err = errors.Join(snapshot.CopyFrom(w), f.Advance(f.TickDuration()))
			expected, state := w.Hash(), f.Input
			if frame%tapInterval == 0 {
				f.Devices.Tap(input.KeySpace) // It is queued during the resimulation.
			}
			if err = errors.Join(err, w.CopyFrom(snapshot), f.RunTick(&state)); w.Hash() != expected {
				mismatchCount++
			}
		}
	})
	requireNoError(t, err)
	assertEqual(t, "the mismatched hashes", mismatchCount, 0)
	assertEqual(t, "the tick", f.Tick(), frameCount)
	assertEqual(t, "the key presses", hero.Score, (frameCount+tapInterval-1)/tapInterval)
}

type countingDisplay struct {
	engine.Display
	callCount int
}

func (d *countingDisplay) Poll() bool { d.callCount++; return false }
func (d *countingDisplay) Present()   { d.callCount++ }

func TestRunTickUsesNeitherTheDisplayNorTheView(t *testing.T) {
	display := new(countingDisplay)
	f := startGame(t, func(c *engine.Config) {
		c.Display = func(g *engine.Game) (engine.Display, error) { display.Display = g.Display; return display, nil }
	})
	h, unit, a := f.spawnUnit(0)
	a.Vel, f.Follow = geom.V(60, 0), f.w.Unit.ActorHandle(h)
	camera := f.Camera
	for range 5 {
		requireNoError(t, f.RunTick(new(input.State)))
	}
	assertEqual(t, "the updates and the tick", [2]uint64{uint64(unit.Updates), f.Tick()}, [2]uint64{5, 5})
	assertEqual(t, "the display calls, frames and quads", [3]int{display.callCount, f.Frames(), len(f.quads)}, [3]int{})
	assertEqual(t, "the camera", f.Camera, camera)
}

func TestRunTickReportsWhatAFrameReports(t *testing.T) {
	var update func(*engine.Game)
	reachedKey := ""
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error { update(g); return nil }
		c.OnLimit = func(_ *engine.Game, c *limit.Counter) { reachedKey += c.Key }
	})
	var state input.State
	update = func(g *engine.Game) { g.Sprite("spim") }
	assertErrorContains(t, f.RunTick(&state), `no sprite called "spim"`)

	update = func(*engine.Game) {
		for range 40 {
			_, _, _ = f.w.Actor.Spawn()
		}
	}
	requireNoError(t, errors.Join(f.RunTick(&state), f.RunTick(&state)))
	assertEqual(t, "the reported limits", reachedKey, "engine.actors")

	state.RequestClose()
	assertEqual(t, "the result of a close request", f.RunTick(&state), engine.ErrQuit)
	requireNoError(t, f.Close())
	assertEqual(t, "the result after Close", f.RunTick(&state), engine.ErrClosed)
}

func TestTicksAndFramesAreNotReentrant(t *testing.T) {
	checkCount := 0
	check := func(g *engine.Game, expected error) {
		checkCount++
		for _, err := range []error{g.RunTick(new(input.State)), g.Advance(time.Second), g.Close()} {
			assertEqual(t, "the nested call's error", err, expected)
		}
	}
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error { check(g, engine.ErrReentrant); return nil }
		c.Draw = func(g *engine.Game, _ *draw.List) { check(g, engine.ErrReentrant) }
		c.LoadLevel = func(g *engine.Game, _ *engine.Loader, _ *engine.Level) error {
			check(g, level.ErrTransitionPending)
			assertEqual(t, "a nested level change", g.ChangeLevel("other"), level.ErrTransitionPending)
			assertEqual(t, "a nested copy", c.World.(*testgame.World).CopyFrom(testgame.NewWorld()), level.ErrTransitionPending)
			return nil
		}
	})
	requireNoError(t, errors.Join(f.ChangeLevel("title"), f.RunTick(new(input.State)), f.Advance(f.TickDuration())))
	assertEqual(t, "the checks", checkCount, 4)
	assertEqual(t, "the tick", f.Tick(), 2)
}

func TestTicksRunWithoutFramesAreRecorded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	recorded := startRandomGame(t, 1000, "AKGL_RECORD="+path)
	var state input.State
	for range 20 {
		recorded.Devices.Tap(input.KeySpace)
		recorded.Devices.Tick(&state)
		requireNoError(t, recorded.RunTick(&state))
	}
	requireNoError(t, recorded.Close())
	replayed := startRandomGame(t, 1000, "AKGL_REPLAY="+path)
	assertEqual(t, "the replay's end", replayed.playToEnd(), engine.ErrQuit)
	assertEqual(t, "the tick", replayed.Tick(), 20)
	assertEqual(t, "the hash", replayed.w.Hash(), recorded.w.Hash())
}

func TestSoundRequestsCarryTheirTick(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error {
			if g.Tick()%2 == 1 {
				g.Play("tone.wav")
			}
			return nil
		}
	})
	requireNoError(t, f.Load(func(l *engine.Loader) error { l.Sound("tone.wav"); return nil }))
	f.Play("tone.wav") // This is outside any tick.
	for range 4 {
		requireNoError(t, f.RunTick(new(input.State)))
	}
	requests := f.Audio.GetRequests()
	if len(requests) != 2 || requests[0].Tick != 1 || requests[1].Tick != 3 || !f.Audio.Playing(requests[1].Voice) {
		t.Errorf("the requests are %+v; expected playing voices of ticks 1 and 3", requests)
	}
	requireNoError(t, f.Advance(0))
	assertEqual(t, "the requests after a frame", len(f.Audio.GetRequests()), 0)
}

func TestHashingAndCopyingDoNotWriteToThePools(t *testing.T) {
	f := startGame(t, nil)
	h, _, _ := f.spawnUnit(0)
	_, session := f.w.Declaration().Engine.Session.First()
	before, hashBefore, snapshot := *session, f.w.Hash(), testgame.NewWorld()
	f.Flags.Add(6)
	f.Follow = f.w.Unit.ActorHandle(h)
	hash := f.w.Hash()
	requireNoError(t, errors.Join(snapshot.CopyFrom(f.w), f.w.Save(io.Discard)))
	assertEqual(t, "the Session object", *session, before)
	assertEqual(t, "the hash covering Flags and Follow", hash != hashBefore, true)
	assertEqual(t, "the snapshot's hash", snapshot.Hash(), hash)
}
