package engine

import (
	"errors"
	"io"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/phasetimer"
	"github.com/akgl-go/akgl/internal/perfclock"
)

// Run plays frames until the game quits or one fails, and then closes it.
// SIGINT, SIGTERM and SIGHUP end it as [Game.Quit] does.
func (g *Game) Run() (err error) {
	g.watchSignals()
	defer func() { err = errors.Join(err, g.Close()) }()
	for err == nil {
		err = g.Frame()
	}
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

// Frame is [Game.Advance] by the real time since it was last called, less any
// spent loading. A game with its own loop calls it.
func (g *Game) Frame() error { return g.runFrame((*Game).measureElapsed) }

func (g *Game) measureElapsed() time.Duration {
	previous := g.lastFrame
	if g.lastFrame = perfclock.Now(); previous.IsZero() {
		return g.TickDuration()
	}
	return g.lastFrame.Sub(previous)
}

// TickDuration returns the time for which [Game.Advance] runs exactly one tick
// at normal speed.
func (g *Game) TickDuration() time.Duration { return time.Second / time.Duration(g.clock.rate) }

// Advance runs one frame as if elapsed had passed since the last: it counts the
// frame, reads input, runs the ticks that are due, draws and presents. It does
// not allocate. An error from the game's code ends the frame there.
func (g *Game) Advance(elapsed time.Duration) error {
	return g.runFrame(func(*Game) time.Duration { return elapsed })
}

func (g *Game) runFrame(getElapsed func(*Game) time.Duration) error {
	if err := g.holdDevError(g.updateAndDraw(getElapsed)); err != nil {
		return err
	}
	g.Display.Present()
	if g.quit.Load() || g.Frames() == g.Properties.Frames {
		g.Quit()
		return ErrQuit
	}
	return nil
}

// updateAndDraw is the part of a frame that holds the world's lock.
func (g *Game) updateAndDraw(getElapsed func(*Game) time.Duration) error {
	if err := g.beginRun(); err != nil {
		return err
	}
	defer g.endRun()
	g.serveDevRequest()
	elapsed := getElapsed(g)
	seconds := float32(elapsed.Seconds())
	g.checkFrameRate(g.metrics.BeginFrame(elapsed))
	defer g.reportLimits()
	defer g.updateSaves(elapsed)
	defer g.metrics.EndFrame()
	defer g.Audio.Update(seconds)

	g.pollDisplay()
	if g.config.UI != nil {
		g.config.UI.HandleInput(seconds)
	}
	if err := g.runDueTicks(g.limitDevElapsed(elapsed)); err != nil {
		return err
	}
	if g.config.UI != nil {
		g.config.UI.Update()
	}
	if g.Options.Skip&PhaseDraw == 0 {
		g.metrics.Phases.BeginPhase()
		g.camera.Update(g.Follow, g.Fraction(), seconds)
		g.drawFrame()
		g.metrics.Phases.EndPhase(phasetimer.Draw)
	}
	return g.takeDeferredError()
}

func (g *Game) pollDisplay() {
	if closeRequested := g.Display.Poll(); closeRequested && (g.driver == nil || !g.driver.HandleCloseRequest()) {
		if g.config.OnCloseRequest == nil || g.recorder.IsPlaying() {
			g.Quit()
		} else {
			g.Devices.RequestClose()
		}
	}
	g.updateViewport()
}

func (g *Game) countDueTicks(elapsed time.Duration) int {
	if g.recorder.IsPlaying() && g.Properties.Frames > 0 {
		return 1 // The last frame then shows the same tick on any machine.
	}
	return g.clock.advance(elapsed, g.getTimeScale())
}

// getTimeScale returns the factor on the tick frequency. A pause still has ticks.
func (g *Game) getTimeScale() float64 {
	if g.IsStopped() {
		return 1
	}
	return g.TimeScale
}

// readDevices returns the local input for one more tick.
func (g *Game) readDevices() *input.State {
	g.Devices.Tick(&g.deviceInput)
	if g.deviceInput.ButtonPressed(g.Properties.OverlayKey) {
		if in := &g.deviceInput; g.Properties.Overlay && (in.ButtonHeld(input.KeyLeftShift) || in.ButtonHeld(input.KeyRightShift)) {
			g.Properties.NoOverlayOutlines = !g.Properties.NoOverlayOutlines
		} else {
			g.Properties.Overlay = !g.Properties.Overlay
		}
	}
	return &g.deviceInput
}

// runNextTick runs a tick on the next input of the devices or of the replay.
func (g *Game) runNextTick() error {
	g.readDevices()
	g.camera.ObserveTarget(g.Follow)
	if !g.recorder.IsPlaying() {
		return g.runTick(&g.deviceInput)
	}
	if err := g.readReplayInput(); err == io.EOF {
		g.Quit()
		return nil
	} else if err != nil {
		return err
	}
	if err := g.runTick(&g.replayInput); err != nil {
		return err
	}
	return g.recorder.CheckTick(g.quit.Load())
}
