package engine_test

import (
	"io"
	"sync"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestTwoWorldsOnTwoGoroutinesAgree(t *testing.T) {
	var hashes [2]uint64
	var group sync.WaitGroup
	for i := range hashes {
		f := startGame(t, func(c *engine.Config) { c.Properties.Gravity = geom.V(0, 100) })
		group.Go(func() {
			for tick := range 300 {
				if tick%100 == 0 {
					if err := f.ChangeLevel("one.tmx"); err != nil {
						t.Error(err)
					}
				}
				if h, _, err := f.w.Unit.Spawn(); err == nil {
					a := f.w.Unit.Actor(h)
					a.Pos, a.Body = f.Random.In(geom.R(0, -60, 32, 60)), physics.Dynamic(physics.Circle(2))
				}
				if err := f.Advance(f.TickDuration()); err != nil {
					t.Error(err)
				}
			}
			hashes[i] = f.w.Hash()
		})
	}
	group.Wait()
	assertEqual(t, "the second world's hash", hashes[1], hashes[0])
}

func TestAnotherGoroutineTouchesTheWorldBetweenFrames(t *testing.T) {
	f := startGame(t, nil)
	_, u, _ := f.spawnUnit(0)
	go func() {
		defer f.Quit()
		for i := range uint32(32) {
			f.Flags.Add(1 << i)
			if err := f.Do(func() error { u.Updates += 1_000_000; return nil }); err != nil {
				t.Error(err)
			}
		}
		f.Flags.Remove(6)
	}()
	for f.Advance(f.TickDuration()) == nil {
		f.quads = nil
	}
	assertEqual(t, "the updates", u.Updates, 32_000_000+int32(f.Tick()))
	assertEqual(t, "the flags", [...]bool{f.Flags.Has(^uint32(6)), f.Flags.Has(3), f.Flags.Any(3), f.Flags.Any(6)}, [...]bool{true, false, true, false})
}

func TestDoTimesOutAfterASecond(t *testing.T) {
	f := startGame(t, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error {
			began := time.Now()
			assertEqual(t, "Do inside a frame", g.Do(func() error { return nil }), engine.ErrBusy)
			assertEqual(t, "waiting a second", time.Since(began) >= time.Second, true)
			return nil
		}
	})
	f.runFrames(1)
	requireNoError(t, f.Close())
	assertEqual(t, "Do after Close", f.Do(func() error { return nil }), engine.ErrClosed)
}

func TestAPanicLeavesTheWorldUnlocked(t *testing.T) {
	f := startGame(t, func(c *engine.Config) { c.Update = func(*engine.Game) error { panic("in a frame") } })
	for _, call := range []func() error{
		func() error { return f.Advance(f.TickDuration()) },
		func() error { return f.Do(func() error { panic("in Do") }) },
	} {
		func() {
			defer func() { assertEqual(t, "panicking", recover() != nil, true) }()
			requireNoError(t, call())
		}()
		requireNoError(t, f.Do(func() error { return nil }))
	}
}

func TestAnotherGoroutineMaySave(t *testing.T) {
	f := startGame(t, nil)
	go func() {
		for range 200 {
			err := f.Do(func() error { return f.Loading(func() error { return f.w.Save(io.Discard) }) })
			assertEqual(t, "the error", err, nil)
		}
		f.Quit()
	}()
	requireNoError(t, f.Run())
}
