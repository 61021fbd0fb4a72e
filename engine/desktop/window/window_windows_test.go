//go:build cgo

package window

import (
	"image"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/win32test"
)

func openWindow(t *testing.T, config Config) (w *Window, handle uintptr) {
	t.Helper()
	w, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w, uintptr(unsafe.Pointer(w.glfw.GetWin32Window()))
}

func TestFullscreenIsNeverTopmost(t *testing.T) {
	w, handle := openWindow(t, Config{Width: 320, Height: 200, Fullscreen: true})
	assertNotTopmost := func(stage string) {
		t.Helper()
		const extendedStyleIndex, topmost = ^uintptr(19), 0x8
		if w.Poll(); !w.Fullscreen() || win32test.Call("user32", "GetWindowLongW", handle, extendedStyleIndex)&topmost != 0 {
			t.Errorf("%s: Fullscreen is %v; expected a fullscreen window that is not topmost", stage, w.Fullscreen())
		}
	}
	assertNotTopmost("after Open")
	w.glfw.Iconify()
	w.Poll()
	w.glfw.Restore()
	assertNotTopmost("after minimizing and restoring")
	w.SetFullscreen(false)
	if w.Poll(); w.Fullscreen() || w.WindowSize() != image.Pt(320, 200) {
		t.Errorf("after leaving fullscreen the size is %v", w.WindowSize())
	}
}

func TestOversizedWindowFitsTheWorkArea(t *testing.T) {
	const getWorkArea = 0x30
	_, handle := openWindow(t, Config{Width: 7680, Height: 4320})
	var frame, area [4]int32
	win32test.Call("user32", "GetWindowRect", handle, uintptr(unsafe.Pointer(&frame)))
	win32test.Call("user32", "SystemParametersInfoW", getWorkArea, 0, uintptr(unsafe.Pointer(&area)), 0)
	if frame[0] < area[0] || frame[1] < area[1] || frame[2] > area[2] || frame[3] > area[3] || frame[2] == 0 {
		t.Errorf("the window covers %v, expected it within %v", frame, area)
	}
}

func TestIMEIsEnabledOnlyDuringTextEntry(t *testing.T) {
	w, handle := openWindow(t, Config{Width: 320, Height: 200})
	getContext := func() uintptr { return win32test.Call("imm32", "ImmGetContext", handle) }
	if getContext() != 0 {
		t.Error("the IME starts enabled")
	}
	w.SetTextEntry(true, image.Rect(10, 20, 12, 40))
	var candidateForm [8]int32 // index, style, position, excluded rectangle
	win32test.Call("imm32", "ImmGetCandidateWindow", getContext(), 0, uintptr(unsafe.Pointer(&candidateForm)))
	if actual, expected := [6]int32(candidateForm[2:]), [6]int32{10, 20, 10, 20, 12, 40}; actual != expected {
		t.Errorf("the candidate window's position and excluded area are %v, expected %v", actual, expected)
	}
	if w.SetTextEntry(false, image.Rectangle{}); getContext() != 0 {
		t.Error("the IME stays enabled after text entry")
	}
}

func TestFramesAndClipboardAllocateNothing(t *testing.T) {
	collector, err := input.New(input.Config{})
	if err != nil {
		t.Fatal(err)
	}
	w, _ := openWindow(t, Config{Width: 64, Height: 64, NoVSync: true, MaxFPS: 1000, Input: collector})
	text, pasted := []byte("größe 日本"), make([]byte, 0, 64)
	alloctest.None(t, func() {
		w.SetClipboard(text)
		pasted = append(pasted, w.Clipboard()...)
		for range 100 {
			w.Poll()
			w.Swap()
			w.Pace()
		}
	})
	if string(pasted) != string(text) {
		t.Errorf("pasted %q, expected %q", pasted, text)
	}
}
