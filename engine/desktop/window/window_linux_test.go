//go:build cgo

package window

import (
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestNoDisplayIsAnErrorThatLeaksNothing(t *testing.T) {
	t.Run("without", func(t *testing.T) {
		t.Setenv("DISPLAY", "")
		if _, err := Open(Config{}); !errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), "X11") {
			t.Errorf("actual %v", err)
		}
	})
	w, err := Open(Config{Hidden: true})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if w.glfw.GetAttrib(glfw.OpenGLProfile) != glfw.OpenGLCoreProfile || w.glfw.GetAttrib(glfw.Visible) != glfw.False {
		t.Error("expected a hidden window with a core context")
	}
	for _, config := range []Config{{}, {Width: -1}} {
		if _, err := Open(config); err == nil {
			t.Errorf("a second window opened with %+v", config)
		}
	}
}

func TestOldOpenGLIsAnError(t *testing.T) {
	if runInChildProcess(t, "MESA_GL_VERSION_OVERRIDE=3.3") {
		if _, err := Open(Config{}); !errors.Is(err, ErrNoOpenGL) {
			t.Errorf("actual %v", err)
		}
	}
}

func TestIdentity(t *testing.T) {
	icon := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	icon.Set(1, 0, color.NRGBA{B: 7, A: 1})
	f := openFixture(t, Config{Title: "Größe", AppID: "com.example.game", Icons: []image.Image{nil, icon}})
	actual := runCommand(t, "xprop", "-id", f.id, "-notype", "-f", "_NET_WM_ICON", "32c", "-f", "_NET_WM_NAME", "8x", "_NET_WM_NAME", "WM_CLASS", "_NET_WM_ICON")
	for _, expected := range []string{"0x47, 0x72, 0xc3, 0xb6, 0xc3, 0x9f, 0x65", `"com.example.game"`, "2, 1, 0, 16777223"} {
		if !strings.Contains(actual, expected) {
			t.Errorf("expected %s in\n%s", expected, actual)
		}
	}
	f.SetTitle("Level 2")
	if actual := runCommand(t, "xdotool", "getwindowname", f.id); actual != "Level 2" {
		t.Errorf("the title is %q", actual)
	}
}

func TestKeysAndText(t *testing.T) {
	f := openFixture(t, Config{})
	f.runXdotool("key space key space") // Both are over before the next frame.
	presses := 0
	f.waitUntil("both taps arrived", func() bool {
		if f.state.Pressed(jump) {
			presses++
		}
		return presses == 2
	})
	for name, b := range map[string]input.Button{
		"apostrophe": input.KeyApostrophe, "9": input.Key9, "semicolon": input.KeySemicolon, "equal": input.KeyEqual,
		"bracketright": input.KeyRightBracket, "grave": input.KeyGrave, "End": input.KeyEnd, "Pause": input.KeyPause,
		"F12": input.KeyF12, "KP_Enter": input.KeyNumpadEnter, "Menu": input.KeyMenu,
	} {
		f.runXdotool("key " + name)
		f.waitUntil(name+" was pressed", func() bool { return f.state.ButtonPressed(b) })
	}
	f.runXdotool("type Hi,There")
	typed := ""
	f.waitUntil("the text arrived", func() bool { typed += string(f.state.Typed()); return typed == "Hi,There" })

	f.runXdotool("keydown BackSpace")
	defer f.runXdotool("keyup BackSpace")
	f.waitUntil("the key repeated", func() bool {
		return f.state.ButtonRepeated(input.KeyBackspace) && !f.state.ButtonPressed(input.KeyBackspace)
	})
}

func TestKeysGoByPositionAndLabelsByLayout(t *testing.T) {
	f := openFixture(t, Config{})
	controls := f.input.Controls()
	if actual := controls.Label(input.KeyW); actual != "W" {
		t.Errorf("in the US layout the label is %q", actual)
	}
	f.runXdotool("key Escape") // The server loads xdotool's keyboard on its first use.
	runCommand(t, "setxkbmap", "fr")
	defer runCommand(t, "setxkbmap", "us")
	f.runXdotool("key 25") // the X11 code of the key above S
	f.waitUntil("the key was pressed", func() bool { return f.state.ButtonPressed(input.KeyW) })
	actual := string(f.state.Typed()) + controls.Label(input.KeyW) + controls.Label(input.KeyApostrophe) + controls.Label(input.KeySpace)
	if actual != "zZÙSpace" {
		t.Errorf("in the French layout the text and labels are %q", actual)
	}
}

func TestMouse(t *testing.T) {
	f := openFixture(t, Config{})
	pointer := f.Position().Add(image.Pt(40, 30))
	f.runXdotool("mousemove " + formatCoordinates(pointer) + " click 3")
	f.waitUntil("the click arrived", func() bool { return f.state.ButtonPressed(input.MouseRight) })
	if f.state.Cursor() != geom.V(40, 30) || !f.state.CursorInside() {
		t.Errorf("the click is at %v", f.state.Cursor())
	}
	for button, expected := range map[string]geom.Vec2{"4": {Y: 1}, "5": {Y: -1}, "6": {X: -1}, "7": {X: 1}} {
		f.runXdotool("click " + button)
		f.waitUntil("the wheel turned", func() bool { return f.state.Wheel() == expected })
	}
	f.runXdotool("mousemove 0 0")
	f.waitUntil("the cursor left", func() bool { return !f.state.CursorInside() })

	// macOS counts the cursor in points, here of two pixels.
	f.framebufferSize = f.size.Mul(2)
	f.onCursor(nil, 40, 30)
	if f.input.Tick(&f.state); f.state.Cursor() != geom.V(80, 60) {
		t.Errorf("on a Retina screen the cursor is at %v", f.state.Cursor())
	}
}

func formatCoordinates(p image.Point) string {
	return strings.NewReplacer("(", "", ",", " ", ")", "").Replace(p.String())
}

func TestHiDPIWindowHasMorePixels(t *testing.T) {
	runCommand(t, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	defer runCommand(t, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
	f := openFixture(t, Config{})
	f.waitUntilSize(640, 400)
	if actual := f.WindowSize(); actual != image.Pt(320, 200) {
		t.Errorf("WindowSize is %v points, expected 320 by 200", actual)
	}
	f.Close()

	f = openFixture(t, Config{Width: DefaultWidth, Height: DefaultHeight})
	left, top, right, bottom := f.glfw.GetFrameSize()
	content := image.Rectangle{Max: f.size}.Add(f.Position())
	frame := image.Rectangle{Min: content.Min.Sub(image.Pt(left, top)), Max: content.Max.Add(image.Pt(right, bottom))}
	if !frame.In(image.Rect(0, 0, 1920, 1200)) || frame.Dx() != 1920 {
		t.Errorf("the default window covers %v, expected it to fit a screen of 1920 by 1200", frame)
	}
}

func TestResizeAndFullscreen(t *testing.T) {
	f := openFixture(t, Config{})
	f.runXdotool("windowsize ID 500 300")
	f.waitUntilSize(500, 300)
	f.SetFullscreen(true)
	f.waitUntilSize(1920, 1200)
	if !f.Fullscreen() {
		t.Error("it does not say that it is fullscreen")
	}
	f.SetFullscreen(false)
	f.waitUntilSize(500, 300)
	f.Close()

	f = openFixture(t, Config{Fullscreen: true, FixedSize: true})
	f.waitUntilSize(1920, 1200)
	f.SetFullscreen(false)
	f.waitUntilSize(320, 200)
}

func TestFullscreenFollowsTheWindowManager(t *testing.T) {
	f := openFixture(t, Config{})
	toggleAndWait := func(expected bool) {
		t.Helper()
		f.runXdotool("mousemove --window ID 9 9 click 8")
		f.waitUntil("Fullscreen followed the window manager", func() bool { return f.Fullscreen() == expected })
	}
	f.SetFullscreen(true)
	f.waitUntilSize(1920, 1200)
	f.waitUntil("the request was applied", func() bool { return f.fullscreen.requestDeadline.IsZero() })
	toggleAndWait(false)
	f.waitUntilSize(320, 200)
	f.SetFullscreen(true)
	f.waitUntilSize(1920, 1200)
	f.SetFullscreen(false)
	f.waitUntilSize(320, 200)
	f.waitUntil("the request was applied", func() bool { return f.fullscreen.requestDeadline.IsZero() })

	toggleAndWait(true)
	if actual := f.WindowSize(); actual != image.Pt(320, 200) {
		t.Errorf("in fullscreen WindowSize is %v, expected 320 by 200", actual)
	}
	f.SetFullscreen(false)
	f.waitUntilSize(320, 200)
}

func TestClipboardIsSharedWithOtherProcesses(t *testing.T) {
	const text = "größe 日本"
	f := openFixture(t, Config{})
	if os.Getenv(childVariable) != "" {
		if actual := string(f.Clipboard()); actual != text {
			t.Errorf("the clipboard holds %q, expected %q", actual, text)
		}
		return
	}
	if actual := f.Clipboard(); len(actual) > 0 {
		t.Errorf("the clipboard starts with %q", actual)
	}
	f.SetClipboard([]byte(text))
	var finished atomic.Bool
	go func() {
		defer finished.Store(true)
		runInChildProcess(t)
	}()
	f.waitUntil("the other process read the clipboard", finished.Load)
}

// Xlib's built-in input method, which composes dead keys, stands in for an IME.
func TestTextEntrySwitchesTheInputMethod(t *testing.T) {
	if !runInChildProcess(t, "LC_ALL=C.UTF-8", "XMODIFIERS=@im=none") {
		return
	}
	f := openFixture(t, Config{})
	f.runXdotool("key Escape") // The server loads xdotool's keyboard on its first use.
	runCommand(t, "setxkbmap", "fr")
	defer runCommand(t, "setxkbmap", "us")
	assertComposes := func(expected bool) {
		t.Helper()
		f.runXdotool("key 34 26 space") // the X11 codes of the circumflex and E
		typed := ""
		f.waitUntil("the text arrived", func() bool { typed += string(f.state.Typed()); return strings.HasSuffix(typed, " ") })
		if (typed == "ê ") != expected {
			t.Errorf("typed %q; expected composition: %v", typed, expected)
		}
	}
	assertComposes(true)
	f.SetTextEntry(false, image.Rectangle{})
	assertComposes(false)
	f.SetTextEntry(true, image.Rect(10, 10, 11, 30))
	assertComposes(true)
}

func TestMinimizingReleasesKeysAndLimitsTheFrameRate(t *testing.T) {
	f := openFixture(t, Config{NoVSync: true, MaxFPS: -1})
	f.runXdotool("keydown space")
	defer f.runXdotool("keyup space")
	f.waitUntil("the key was held", func() bool { return f.state.Held(jump) })
	f.runXdotool("windowminimize ID")
	f.waitUntil("the window was minimized", func() bool { return f.Minimized() && !f.state.Focused() && !f.state.Held(jump) })
	f.assertMaxFPS(defaultRefreshRate)
	f.runXdotool("windowactivate ID")
	f.waitUntil("the window was back", func() bool { return !f.Minimized() && f.state.Focused() })
}

// expectAtMost only ever fails for being too fast, so a busy machine passes.
func (f *fixture) assertMaxFPS(fps float64) {
	f.t.Helper()
	const frames = 12
	start := time.Now()
	for range frames + 1 {
		f.runFrame()
	}
	if actual := frames / time.Since(start).Seconds(); actual > fps*1.01 {
		f.t.Errorf("ran at %.0f frames per second, expected at most %.0f", actual, fps)
	}
}

func TestPaceDoesNotSpinUnlessAsked(t *testing.T) {
	f := openFixture(t, Config{})
	f.assertMaxFPS(defaultRefreshRate * vsyncMargin) // Xvfb ignores vsync.
	f.SetVSync(false)
	f.assertMaxFPS(defaultRefreshRate)
	f.maxFPS = 200
	f.assertMaxFPS(200)
	if f.maxFPS = -1; f.getFramePeriod() != 0 {
		t.Errorf("with no limit the period is %v", f.getFramePeriod())
	}
}

func TestCloseRequestLeavesTheWindowOpen(t *testing.T) {
	f := openFixture(t, Config{})
	for range 2 {
		f.runXdotool("key alt+F4")
		f.waitUntil("closing was requested", f.CloseRequested)
		if f.runFrame(); f.CloseRequested() {
			t.Error("one request was seen twice")
		}
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	f := openFixture(t, Config{NoVSync: true, MaxFPS: 4000})
	var script []string
	for range 400 {
		script = append(script, strings.Fields("key space key a mousemove --window "+f.id+" 9 9 click 1 click 4 sleep 0.02")...)
	}
	inputProcess := exec.Command("xdotool", script...)
	if err := inputProcess.Start(); err != nil {
		t.Fatal(err)
	}
	defer f.runXdotool("keyup space keyup a mouseup 1 mouseup 4")
	defer inputProcess.Wait()
	defer inputProcess.Process.Kill()
	f.waitUntil("input arrived", func() bool { return f.state.Pressed(jump) })
	presses, clipboard := 0, []byte("text")
	alloctest.None(t, func() {
		for i := range 2000 {
			if f.runFrame(); f.state.Pressed(jump) {
				presses++
			}
			if i%1000 == 500 {
				f.SetTitle("A title")
				f.SetCursorVisible(i > 1000)
				f.SetFullscreen(true)
				f.SetFullscreen(false)
				f.SetClipboard(clipboard)
				clipboard = append(clipboard[:0], f.Clipboard()...)
				f.SetTextEntry(i > 1000, image.Rect(1, 2, 3, 4))
			}
		}
	})
	if presses == 0 {
		t.Error("no input arrived")
	}
}
