package window

// #include "native.h"
import "C"

import (
	"image"
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// keyRanges lists the ranges in which GLFW's keys and ours are in the same order.
var keyRanges = [...]struct {
	first, last glfw.Key
	firstButton input.Button
}{
	{glfw.KeySpace, glfw.KeySpace, input.KeySpace},
	{glfw.KeyApostrophe, glfw.KeyApostrophe, input.KeyApostrophe},
	{glfw.KeyComma, glfw.Key9, input.KeyComma},
	{glfw.KeySemicolon, glfw.KeySemicolon, input.KeySemicolon},
	{glfw.KeyEqual, glfw.KeyEqual, input.KeyEqual},
	{glfw.KeyA, glfw.KeyRightBracket, input.KeyA},
	{glfw.KeyGraveAccent, glfw.KeyGraveAccent, input.KeyGrave},
	{glfw.KeyWorld1, glfw.KeyWorld2, input.KeyWorld1},
	{glfw.KeyEscape, glfw.KeyEnd, input.KeyEscape},
	{glfw.KeyCapsLock, glfw.KeyPause, input.KeyCapsLock},
	{glfw.KeyF1, glfw.KeyF25, input.KeyF1},
	{glfw.KeyKP0, glfw.KeyKPEqual, input.KeyNumpad0},
	{glfw.KeyLeftShift, glfw.KeyMenu, input.KeyLeftShift},
}

func convertKey(key glfw.Key) input.Button {
	for _, keyRange := range &keyRanges {
		if key >= keyRange.first && key <= keyRange.last {
			return keyRange.firstButton + input.Button(key-keyRange.first)
		}
	}
	return input.NoButton
}

// installCallbacks registers the event callbacks, which run inside Poll.
func (w *Window) installCallbacks() {
	w.glfw.SetSizeCallback(func(_ *glfw.Window, width, height int) {
		w.size = image.Pt(width, height)
		w.noteResize()
		w.reportCursor()
	})
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		w.framebufferSize = image.Pt(width, height)
		w.reportCursor()
	})
	w.glfw.SetIconifyCallback(w.onMinimize)
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.closeRequested = true })
	w.glfw.SetFocusCallback(w.onFocus)
	if w.input == nil {
		return
	}
	w.glfw.SetKeyCallback(w.onKey)
	w.glfw.SetCharCallback(func(_ *glfw.Window, r rune) { w.input.Type(r) })
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.input.SetButton(input.MouseLeft+input.Button(b), action == glfw.Press)
	})
	w.glfw.SetScrollCallback(func(_ *glfw.Window, left, up float64) {
		w.input.Scroll(geom.V(float32(-left), float32(up)))
	})
	w.glfw.SetCursorEnterCallback(func(_ *glfw.Window, inside bool) { w.input.SetCursorInside(inside) })
	w.glfw.SetCursorPosCallback(w.onCursor)

	x, y := w.glfw.GetCursorPos()
	w.onCursor(w.glfw, x, y)
	w.input.SetCursorInside(w.glfw.GetAttrib(glfw.Hovered) == glfw.True)
	w.readLayout()
}

func (w *Window) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	b := convertKey(key)
	if action == glfw.Repeat {
		w.input.Repeat(b)
		return
	}
	w.input.SetButton(b, action == glfw.Press)
	// GLFW does not announce a change of layout, but a key press reveals it.
	if action == glfw.Press && isPrintable(key) && w.readLabel(key) {
		w.readLayout()
	}
}

// onMinimize also reports the change of focus, which GLFW misses if the window
// manager grabs the keyboard meanwhile.
func (w *Window) onMinimize(_ *glfw.Window, minimized bool) {
	w.minimized = minimized
	w.onFocus(w.glfw, !minimized && w.glfw.GetAttrib(glfw.Focused) == glfw.True)
}

// onFocus also rereads the refresh rate and keyboard layout, which may have
// changed while the window was unfocused.
func (w *Window) onFocus(_ *glfw.Window, focused bool) {
	if focused {
		w.refreshRate = int(C.akgl_get_max_refresh_rate())
	}
	if w.input != nil {
		w.input.SetFocus(focused)
		w.readLayout()
	}
}

func (w *Window) onCursor(_ *glfw.Window, x, y float64) {
	w.cursor = geom.V(float32(x), float32(y))
	w.reportCursor()
}

// reportCursor forwards the cursor position in framebuffer pixels. On macOS a
// screen coordinate can span several pixels.
func (w *Window) reportCursor() {
	if w.input != nil && w.size.X > 0 && w.size.Y > 0 {
		scale := geom.V(float32(w.framebufferSize.X)/float32(w.size.X), float32(w.framebufferSize.Y)/float32(w.size.Y))
		w.input.MoveCursor(w.cursor.Mul(scale))
	}
}

// isPrintable reports whether the key's label depends on the layout.
func isPrintable(key glfw.Key) bool {
	return key >= glfw.KeyApostrophe && key <= glfw.KeyWorld2 && convertKey(key) != input.NoButton
}

func (w *Window) readLayout() {
	for key := glfw.KeyApostrophe; key <= glfw.KeyWorld2; key++ {
		if isPrintable(key) {
			w.readLabel(key)
		}
	}
}

// readLabel updates a key's label, and reports whether it changed.
func (w *Window) readLabel(key glfw.Key) (changed bool) {
	var r rune
	if name := viewCString(C.glfwGetKeyName(C.int(key), 0)); name != nil {
		r, _ = utf8.DecodeRune(name)
	}
	b, controls := convertKey(key), w.input.Controls()
	old := controls.Label(b)
	w.input.SetKeyLabel(b, r)
	return controls.Label(b) != old
}
