package engine

import (
	"cmp"
	"errors"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var (
	// ErrQuit is what a frame or a tick returns when the game is over: after
	// [Game.Quit], the window's closing, the end of a replay, or the frame count
	// that the properties allow.
	ErrQuit = simulation.ErrQuit
	// ErrReentrant is the error from running a frame or a tick, or closing the
	// game, inside a frame or a tick.
	ErrReentrant = errors.New("a frame or a tick cannot start another or close the game; call Quit to end it")
)

// RunTick runs one tick on the given input, such as a copy of an earlier
// g.Input. It does not poll, draw, wait or allocate, and leaves the devices'
// queued events alone. As a frame does, it records the tick, reports limits, and
// returns the game's errors or [ErrQuit].
func (g *Game) RunTick(in *input.State) error {
	if err := g.beginRun(); err != nil {
		return err
	}
	defer g.endRun()
	if g.timeline.IsActive() {
		return ErrOnline
	}
	defer g.updateSaves(g.TickDuration())
	if err := g.runTick(in); err != nil || !g.quit.Load() {
		return err
	}
	return ErrQuit
}

// runTick is RunTick for a caller that has called beginRun.
func (g *Game) runTick(in *input.State) error {
	if g.Properties.SyncTest && g.timeline != nil {
		return g.runSyncTestTick(in)
	}
	return g.recordTick(in)
}

// recordTick records a failed tick too, so that the replay reproduces the failure.
func (g *Game) recordTick(in *input.State) error {
	g.recorder.BeginTick(in)
	err := g.simulateTick(in)
	g.recorder.EndTick()
	return err
}

func (g *Game) simulateTick(in *input.State) error {
	g.hasRunTick, g.isTickRunning = true, true
	g.notifyTickBegin()
	err := g.simulation.RunTick(in)
	g.notifyTickEnd()
	g.isTickRunning = false
	g.reportLimits()
	return cmp.Or(err, g.takeDeferredError())
}

// beginRun gives a frame, a tick or Close exclusive use of the world, until endRun.
func (g *Game) beginRun() error {
	if g.running {
		return ErrReentrant
	}
	g.lockWorld()
	var err error
	if g.closed {
		err = ErrClosed
	} else if g.levels != nil && g.levels.IsPending() {
		err = level.ErrTransitionPending
	}
	if g.running = err == nil; !g.running {
		g.unlockWorld()
	}
	return err
}

func (g *Game) endRun() {
	g.running = false
	g.unlockWorld()
}

func (g *Game) deferError(err error) { g.deferredErr = cmp.Or(g.deferredErr, err) }

func (g *Game) takeDeferredError() (err error) {
	err, g.deferredErr = cmp.Or(g.deferredErr, g.assets.TakeLookupError(), g.Strings.TakeUsageError()), nil
	return err
}

// Tick returns how many ticks the world has simulated. It is saved.
func (g *Game) Tick() uint64 { return g.session.Tick() }

// DT returns the seconds that each tick simulates.
func (g *Game) DT() float32 { return g.dt }

// Walk steers an actor for one tick, at its character's speed and
// acceleration, and sets its State to match. A direction shorter than 1 walks
// more slowly, and zero stops. An actor with no character does not walk.
func (g *Game) Walk(a *Actor, direction geom.Vec2) { a.Vel = g.simulation.Steer(a, a.Vel, direction) }

// WalkX is [Game.Walk] for a side view: it leaves the vertical speed alone.
func (g *Game) WalkX(a *Actor, direction float32) {
	a.Vel.X = g.simulation.Steer(a, geom.V(a.Vel.X, 0), geom.V(direction, 0)).X
}

// Teleport moves an actor without interpolating its drawn position.
func Teleport(a *Actor, position geom.Vec2) {
	a.Pos, a.Teleported, a.Body.History.HasPose = position, true, false
}
