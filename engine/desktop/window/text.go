package window

// #include "native.h"
import "C"

import (
	"image"
	"unsafe"

	"github.com/akgl-go/akgl/engine/input"
)

var _ input.TextBackend = (*Window)(nil)

// Clipboard returns the clipboard's text in UTF-8, or nothing if it holds no
// text. The slice is valid until the next call of a method of w.
func (w *Window) Clipboard() []byte { return viewCString(C.glfwGetClipboardString(nil)) }

// SetClipboard replaces the clipboard's contents with text, up to its first NUL byte.
func (w *Window) SetClipboard(text []byte) {
	C.akgl_set_clipboard((*C.char)(unsafe.Pointer(unsafe.SliceData(text))), C.size_t(len(text)))
}

// SetTextEntry enables or disables the input method editor (IME), whose
// candidate window opens next to caret, in framebuffer pixels. On Windows the
// IME starts disabled, because it consumes letter keys. On X11 it starts
// enabled. On macOS this does nothing.
func (w *Window) SetTextEntry(enabled bool, caret image.Rectangle) {
	var flag C.int
	if enabled {
		flag = 1
	}
	C.akgl_set_text_entry(w.handle, flag, C.akgl_rect{C.int(caret.Min.X), C.int(caret.Min.Y), C.int(caret.Dx()), C.int(caret.Dy())})
}

// viewCString returns the bytes of text, which may be nil, without copying them.
func viewCString(text *C.char) []byte {
	if text == nil {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(text)), C.strlen(text))
}
