package engine

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/engine/save"
)

// ErrOnline is the error from [Game.RunTick], or from starting another session,
// while a netplay session has the game.
var ErrOnline = errors.New("a netplay session runs the game's ticks; close it first")

// IsConfirmed reports whether the running tick will never be rolled back, as every
// offline tick. If it reports false, the tick runs again once its input is final, so
// code under "if g.IsConfirmed()" runs exactly once. That code must not change the world.
func (g *Game) IsConfirmed() bool { return g.timeline.IsConfirmed() }

// IsResimulating reports whether the running tick has run before, and was rolled back.
func (g *Game) IsResimulating() bool { return g.timeline.IsResimulating() }

// ConfirmedTick returns [Game.Tick] as of the last confirmed tick.
func (g *Game) GetConfirmedTick() uint64 {
	if !g.timeline.IsActive() {
		return g.Tick()
	}
	return g.timeline.GetSnapshot(g.timeline.GetConfirmedCount()).WorldTick
}

// AttachDriver lets driver decide which ticks the frames run. Package netplay
// calls it. It allocates.
func (g *Game) AttachDriver(driver rollback.Driver) (rollback.Engine, error) {
	switch {
	case g.closed:
		return nil, ErrClosed
	case g.driver != nil:
		return nil, ErrOnline
	case g.Properties.SyncTest:
		return nil, errors.New("sync_test is true; expected false, since a game cannot be online and in a sync test at once")
	}
	g.driver = driver
	return drivenGame{g}, nil
}

func (g *Game) closeDriver() error {
	if g.driver == nil {
		return nil
	}
	return g.driver.Close()
}

func (g *Game) newTimeline(capacity int) *rollback.Timeline {
	return rollback.NewTimeline(rollback.Config{
		Capacity: capacity, World: g.declaration.Saves, State: &g.State, Session: g.session, Audio: g.Audio,
		RunTick: g.runTimelineTick, RecordTick: g.recorder.RecordTick, TakeQuit: func() bool { return g.quit.Swap(false) },
	})
}

func (g *Game) runTimelineTick(in *input.State, predicted bool) error {
	if !g.timeline.IsResimulating() {
		g.camera.ObserveTarget(g.Follow)
	}
	if predicted {
		defer g.endBlockedTick()
		return g.simulateTick(in)
	}
	err := g.recordTick(in)
	g.updateSaves(0) // Between online frames the world is seldom confirmed.
	return err
}

// blockTick returns [rollback.ErrUnconfirmed] in a predicted tick. The rest of that
// tick counts as loading, since its callers allocate to wrap the error.
func (g *Game) blockTick() error {
	err := g.timeline.Block()
	if err != nil && !g.loading.inBlockedTick {
		g.loading.inBlockedTick = true
		g.beginLoading()
	}
	return err
}

// checkTransition returns an error unless a load, a copy or a change of level may
// replace the world now.
func (g *Game) checkTransition() error { return cmp.Or(g.timeline.RequireTick(), g.blockTick()) }

func (g *Game) endBlockedTick() {
	if g.loading.inBlockedTick {
		g.loading.inBlockedTick = false
		g.endLoading()
	}
}

// runDueTicks runs a frame's ticks, by itself or through the driver.
func (g *Game) runDueTicks(elapsed time.Duration) error {
	if g.driver != nil {
		speed, err := g.driver.BeginFrame(elapsed)
		if err != nil {
			return err
		}
		if g.timeline.IsActive() {
			return g.driver.RunTicks(g.clock.advance(elapsed, speed*g.getTimeScale()))
		}
	}
	for range g.countDueTicks(elapsed) {
		if g.quit.Load() {
			break
		}
		if err := g.runNextTick(); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) openSyncTest() error {
	if g.Properties.SyncTest {
		g.timeline = g.newTimeline(rollback.SyncTestCapacity)
	}
	return nil
}

func (g *Game) runSyncTestTick(in *input.State) error {
	quit, err := g.timeline.RunTwice(in)
	if quit {
		g.Quit()
	}
	return err
}

// saveGuard keeps predicted ticks out of saves and recordings. It implements
// save.Confirmer and save.Journal.
type saveGuard struct{ game *Game }

func (s saveGuard) IsConfirmed() (confirmed, inTick bool) {
	return s.game.timeline.IsConfirmed(), s.game.timeline.IsRunning()
}

func (s saveGuard) RequireConfirmed() error {
	if s.game.timeline.IsConfirmed() {
		return nil
	}
	return cmp.Or(s.game.blockTick(), save.ErrPredicted)
}

func (s saveGuard) Read(key string, read func() ([]byte, error)) ([]byte, error) {
	err := s.game.blockTick()
	if strings.HasPrefix(key, save.LoadKeyPrefix) {
		err = s.game.checkTransition() // A replay would apply a recorded load that was then refused.
	}
	if err != nil {
		return nil, err
	}
	return s.game.recorder.Read(key, read)
}
