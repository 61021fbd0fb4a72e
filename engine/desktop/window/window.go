package window

// #cgo linux LDFLAGS: -ldl
// #cgo windows LDFLAGS: -limm32
// #cgo darwin LDFLAGS: -lobjc
// #include "native.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func init() { runtime.LockOSThread() }

// The size of a window whose [Config] gives none, and the maximum of each side.
const (
	DefaultWidth, DefaultHeight = 1280, 720
	MaxSize                     = 16384
)

// Errors of [Open], for [errors.Is].
var (
	ErrNoDisplay = errors.New("there is no display to open a window on")
	ErrNoOpenGL  = errors.New("OpenGL 4.1 is not available")
)

// isOpen guards GLFW, whose state belongs to the whole process.
var isOpen atomic.Bool

// Config describes a window. The zero value is a resizable window with vsync.
type Config struct {
	Title string
	// AppID, such as the game's URI, is the class by which an X11 desktop
	// matches the window to its launcher. If empty, the title is.
	AppID string
	// Icons holds the icon in one or more sizes. macOS takes it from the
	// application bundle instead.
	Icons []image.Image
	// Width and Height are in points: a HiDPI screen has several pixels to each.
	// A visible window is reduced to fit the monitor, at the same aspect ratio.
	Width, Height int

	Hidden     bool // never shown, for tests and screenshots
	FixedSize  bool // the player cannot resize it
	Fullscreen bool
	NoVSync    bool
	// MaxFPS is the frame rate that [Window.Pace] keeps to. Zero follows the
	// monitor, and a negative number sets no limit.
	MaxFPS int

	// Input receives the keyboard, the mouse and gamepads. It may be nil.
	Input *input.Collector
	// Log receives a warning for each attached gamepad that has no mapping. It may be nil.
	Log io.Writer
}

// A Window is a desktop window and its OpenGL context.
type Window struct {
	glfw   *glfw.Window
	handle *C.GLFWwindow
	input  *input.Collector

	// These come from callbacks, because a query is a round trip to the display server.
	size, framebufferSize image.Point
	cursor                geom.Vec2 // in the units of size
	minimized             bool
	closeRequested        bool

	// unitsPerPoint is the monitor's scale factor on Windows and X11, where
	// screen coordinates are pixels, and 1 on macOS.
	unitsPerPoint float64
	fullscreen    fullscreenState
	unmappedPads  unmappedPadLog

	vsync       bool
	maxFPS      int
	refreshRate int
	deadline    time.Time // the scheduled start of the latest frame
}

// Open opens a window and makes its context current on the calling goroutine's
// thread, to which it locks the goroutine until [Window.Close]. After an error
// no resource is held.
func Open(config Config) (*Window, error) {
	width, height := cmp.Or(config.Width, DefaultWidth), cmp.Or(config.Height, DefaultHeight)
	if min(width, height) < 1 || max(width, height) > MaxSize {
		return nil, fmt.Errorf("window size is %d by %d; expected 1 to %d for each side", width, height, MaxSize)
	}
	if !isOpen.CompareAndSwap(false, true) {
		return nil, errors.New("a window is already open; close it first")
	}
	runtime.LockOSThread()
	w := &Window{input: config.Input, maxFPS: config.MaxFPS, unmappedPads: unmappedPadLog{log: config.Log}}
	if err := w.createWindow(&config, width, height); err != nil {
		terminateGLFW()
		return nil, err
	}
	w.glfw.MakeContextCurrent()
	w.handle = (*C.GLFWwindow)(w.glfw.Handle())
	C.akgl_init_window(w.handle)
	w.setIcons(config.Icons)
	w.unitsPerPoint = 1
	if scale, _ := w.glfw.GetContentScale(); runtime.GOOS != "darwin" && scale > 0 {
		w.unitsPerPoint = float64(scale)
	}
	if !config.Hidden {
		w.fitToWorkArea()
	}
	w.fullscreen.windowedBounds = C.akgl_get_bounds(w.handle)
	w.size, w.framebufferSize = image.Pt(w.glfw.GetSize()), image.Pt(w.glfw.GetFramebufferSize())
	w.installCallbacks()
	if !config.Hidden {
		w.glfw.Show()
		w.SetFullscreen(config.Fullscreen)
	}
	w.SetVSync(!config.NoVSync)
	w.refreshRate = int(C.akgl_get_max_refresh_rate())
	w.Poll()
	w.unmappedPads.enabled = config.Log != nil // The caller can now load mappings before the first warning.
	return w, nil
}

func (w *Window) createWindow(config *Config, width, height int) error {
	C.akgl_silence_errors()
	C.akgl_take_error()
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False) // Relative paths stay as the game was started.
	_ = glfw.Init()                                     // It returns nil even when it fails.
	cause := takeError()
	glfw.DefaultWindowHints()
	if C.akgl_take_error() != nil {
		return fmt.Errorf("%w (%s); run the game on a desktop, or under xvfb-run", ErrNoDisplay, cause)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // Fullscreen stays up while another monitor is used.
	if config.FixedSize {
		glfw.WindowHint(glfw.Resizable, glfw.False)
	}
	glfw.WindowHintString(glfw.X11ClassName, config.AppID)
	glfw.WindowHintString(glfw.X11InstanceName, config.AppID)
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil && !config.Hidden {
		// The driver would allocate a huge framebuffer before fitToWorkArea runs.
		_, _, areaWidth, areaHeight := monitor.GetWorkarea()
		size := fitBounds(image.Rect(0, 0, width, height), image.Rect(0, 0, areaWidth, areaHeight)).Size()
		width, height = size.X, size.Y
	}
	// With go-gl's error callback gone, a failure shows only as a nil window.
	if w.glfw, _ = glfw.CreateWindow(width, height, config.Title, nil, nil); w.glfw == nil {
		return fmt.Errorf("%w (%s); update the graphics driver", ErrNoOpenGL, takeError())
	}
	return nil
}

func takeError() string { return C.GoString(C.akgl_take_error()) }

func terminateGLFW() {
	glfw.Terminate()
	runtime.UnlockOSThread()
	isOpen.Store(false)
}

// Close destroys the window and its context. Closing again does nothing; no
// other method may be called afterwards.
func (w *Window) Close() {
	if w.glfw != nil {
		w.glfw.Destroy()
		w.glfw = nil
		terminateGLFW()
	}
}

// Poll passes the pending events and the state of each gamepad to the
// Collector. On Windows and macOS it blocks while the player drags the window.
func (w *Window) Poll() {
	glfw.PollEvents()
	w.pollFullscreen()
	if w.input != nil {
		w.pollPads()
	}
}

// Swap shows what was drawn. With vsync it waits for the monitor.
func (w *Window) Swap() { w.glfw.SwapBuffers() }

// FramebufferSize returns the size to draw at, in pixels. It can be 0 by 0
// while the window is minimized.
func (w *Window) FramebufferSize() (width, height int) {
	return w.framebufferSize.X, w.framebufferSize.Y
}

// Minimized reports whether nothing drawn would be seen.
func (w *Window) Minimized() bool {
	return w.minimized || w.framebufferSize.X == 0 || w.framebufferSize.Y == 0
}

// CloseRequested reports whether the player asked to close the window since the
// last call. The window stays open, so the game may ask first.
func (w *Window) CloseRequested() bool {
	requested := w.closeRequested
	w.closeRequested = false
	return requested
}

// SessionEnding reports whether Windows is logging off or shutting down. The
// process then has a few seconds to save and exit. Other systems send SIGTERM.
func (w *Window) SessionEnding() bool { return C.akgl_is_session_ending() != 0 }

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

func (w *Window) setIcons(icons []image.Image) {
	var validIcons []image.Image
	for _, icon := range icons {
		if icon != nil && !icon.Bounds().Empty() {
			validIcons = append(validIcons, icon)
		}
	}
	w.glfw.SetIcon(validIcons)
}

// SetCursorVisible shows or hides the mouse pointer while it is over the window.
func (w *Window) SetCursorVisible(visible bool) {
	mode := glfw.CursorHidden
	if visible {
		mode = glfw.CursorNormal
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
}

// SetVSync sets whether [Window.Swap] waits for the monitor.
func (w *Window) SetVSync(on bool) {
	interval := 0
	if w.vsync = on; on {
		interval = 1
	}
	glfw.SwapInterval(interval)
}
