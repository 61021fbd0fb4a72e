package window

// #include "native.h"
import "C"

import (
	"image"
	"math"
	"time"

	"github.com/akgl-go/akgl/internal/perfclock"
)

const (
	// fullscreenPollInterval is the interval between queries of the system's
	// fullscreen state. On X11 each is a round trip to the display server.
	fullscreenPollInterval = 100 * time.Millisecond
	// fullscreenRequestTimeout is how long the system has to apply a request
	// before it counts as rejected.
	fullscreenRequestTimeout = 5 * time.Second
)

// fullscreenState reconciles the game's requests with the system, which applies
// them asynchronously and also changes the state on its own: through a window
// manager's shortcut, a title bar button or the removal of a monitor.
type fullscreenState struct {
	enabled         bool
	requestDeadline time.Time // zero once the system has applied the latest request
	nextPoll        time.Time
	// windowedBounds is restored on leaving fullscreen.
	windowedBounds C.akgl_rect
}

// Fullscreen reports whether the window covers a monitor, whether by
// [Window.SetFullscreen] or by the system's own controls.
func (w *Window) Fullscreen() bool { return w.fullscreen.enabled }

// SetFullscreen covers the monitor that the window is on, without changing its
// video mode, or restores the window's previous bounds. The new size arrives
// with a later [Window.Poll].
func (w *Window) SetFullscreen(on bool) {
	state := &w.fullscreen
	if on == state.enabled {
		return
	}
	if on {
		// While a request to leave is pending, the bounds are still the monitor's.
		if state.requestDeadline.IsZero() {
			state.windowedBounds = C.akgl_get_bounds(w.handle)
		}
		C.akgl_enter_fullscreen(w.handle)
	} else {
		C.akgl_leave_fullscreen(w.handle, state.windowedBounds)
	}
	now := perfclock.Now()
	state.enabled, state.requestDeadline, state.nextPoll = on, now.Add(fullscreenRequestTimeout), now.Add(fullscreenPollInterval)
	w.SetVSync(w.vsync) // Some drivers reset the swap interval.
}

// pollFullscreen adopts the system's fullscreen state, unless a request is pending.
func (w *Window) pollFullscreen() {
	state, now := &w.fullscreen, perfclock.Now()
	if now.Before(state.nextPoll) || w.minimized {
		return
	}
	state.nextPoll = now.Add(fullscreenPollInterval)
	actual := C.akgl_is_fullscreen(w.handle) != 0
	if actual != state.enabled && now.Before(state.requestDeadline) {
		return
	}
	if !actual && C.glfwGetWindowMonitor(w.handle) != nil {
		// GLFW still holds the monitor, and keeps the screen saver disabled.
		C.akgl_release_monitor(w.handle, state.windowedBounds)
	} else if !actual && !state.enabled {
		state.windowedBounds.width, state.windowedBounds.height = C.int(w.size.X), C.int(w.size.Y)
	}
	state.enabled, state.requestDeadline = actual, time.Time{}
}

// noteResize schedules a query of the fullscreen state, which a resize may have changed.
func (w *Window) noteResize() { w.fullscreen.nextPoll = time.Time{} }

// getWindowedBounds returns the content area outside fullscreen, in screen coordinates.
func (w *Window) getWindowedBounds() image.Rectangle {
	if state := &w.fullscreen; state.enabled || !state.requestDeadline.IsZero() || w.Minimized() {
		return convertRect(state.windowedBounds)
	}
	return convertRect(C.akgl_get_bounds(w.handle))
}

// Position returns the top left corner of the content area in screen
// coordinates. In fullscreen it is the position that the window will return to.
func (w *Window) Position() image.Point { return w.getWindowedBounds().Min }

// SetPosition moves the top left corner of the content area. It does nothing
// in fullscreen.
func (w *Window) SetPosition(position image.Point) { w.glfw.SetPos(position.X, position.Y) }

// WindowSize returns the size in points, as [Config] takes it. In fullscreen it
// is the size that the window will return to.
func (w *Window) WindowSize() image.Point {
	size := w.getWindowedBounds().Size()
	return image.Pt(int(math.Round(float64(size.X)/w.unitsPerPoint)), int(math.Round(float64(size.Y)/w.unitsPerPoint)))
}

func convertRect(r C.akgl_rect) image.Rectangle {
	return image.Rect(int(r.x), int(r.y), int(r.x+r.width), int(r.y+r.height))
}

// fitToWorkArea keeps a new window, with its title bar and borders, within the
// part of the monitor that task bars leave free.
func (w *Window) fitToWorkArea() {
	area := convertRect(C.akgl_get_work_area(w.handle))
	left, top, right, bottom := w.glfw.GetFrameSize()
	area.Min, area.Max = area.Min.Add(image.Pt(left, top)), area.Max.Sub(image.Pt(right, bottom))
	bounds := convertRect(C.akgl_get_bounds(w.handle))
	if fitted := fitBounds(bounds, area); fitted != bounds {
		w.glfw.SetSize(fitted.Dx(), fitted.Dy())
		w.SetPosition(fitted.Min)
	}
}

// fitBounds returns bounds, centered in area and reduced at the same aspect
// ratio if needed, if it overflows the right or bottom edge of area. An X11
// window is at the origin until the window manager positions it, so the other
// edges are ignored.
func fitBounds(bounds, area image.Rectangle) image.Rectangle {
	size := bounds.Size()
	if area.Empty() || size.X <= area.Dx() && size.Y <= area.Dy() && bounds.Max.X <= area.Max.X && bounds.Max.Y <= area.Max.Y {
		return bounds
	}
	scale := min(1, float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y))
	size = image.Pt(max(1, int(math.Round(float64(size.X)*scale))), max(1, int(math.Round(float64(size.Y)*scale))))
	origin := area.Min.Add(area.Size().Sub(size).Div(2))
	return image.Rectangle{Min: origin, Max: origin.Add(size)}
}
