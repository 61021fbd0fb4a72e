package window

// #include "native.h"
import "C"

import (
	"cmp"
	"time"

	"github.com/akgl-go/akgl/internal/perfclock"
)

const (
	// defaultRefreshRate is used for a monitor that reports no rate. A
	// minimized window runs no faster.
	defaultRefreshRate = 60
	// vsyncMargin multiplies the refresh rate to give the frame rate limit when
	// vsync is on, so that the limit applies only if the driver ignores vsync.
	vsyncMargin = 1.1
)

// Pace sleeps until the next frame is due. Call it once per frame, drawn or
// not, and the loop never spins a core: not minimized, not with vsync off, and
// not on a driver that ignores vsync. It uses no Go timer, since those allocate.
func (w *Window) Pace() {
	now := perfclock.Now()
	w.deadline = computeDeadline(w.deadline, now, w.getFramePeriod())
	if wait := w.deadline.Sub(now); wait > 0 {
		C.akgl_sleep(C.int64_t(wait))
	}
}

// getFramePeriod returns the minimum interval between frames.
func (w *Window) getFramePeriod() time.Duration {
	fps := float64(w.maxFPS)
	if w.maxFPS == 0 {
		if fps = float64(cmp.Or(w.refreshRate, defaultRefreshRate)); w.vsync {
			fps *= vsyncMargin
		}
	}
	if w.Minimized() && (fps < 0 || fps > defaultRefreshRate) {
		fps = defaultRefreshRate
	}
	if fps < 0 {
		return 0
	}
	return time.Duration(float64(time.Second) / fps)
}

// computeDeadline adds period to the previous deadline, so that oversleeping does
// not lower the rate, but never makes up for a slow frame with a burst.
func computeDeadline(last, now time.Time, period time.Duration) time.Time {
	if deadline := last.Add(period); deadline.After(now) {
		return deadline
	}
	return now
}
