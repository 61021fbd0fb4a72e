package input

import (
	"image"
	"unicode/utf8"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A TextBackend is the system's clipboard and input method editor (IME). An
// engine.Display may implement it. Its methods must not allocate.
type TextBackend interface {
	// Clipboard returns the clipboard's text, or nothing if it holds no text.
	// The slice is valid until the next call of any method.
	Clipboard() []byte
	// SetClipboard replaces the clipboard's contents with a copy of text.
	SetClipboard(text []byte)
	// SetTextEntry enables or disables the IME. Its candidate window opens next
	// to caret, which is in framebuffer pixels.
	SetTextEntry(enabled bool, caret image.Rectangle)
}

// TextInput gives text fields the clipboard and the input method editor (IME).
// No method allocates.
//
// The clipboard is not part of a [State], so a replay does not record it.
type TextInput struct {
	backend  TextBackend
	toPixels func(screen geom.Vec2) geom.Vec2
	active   bool
	caret    image.Rectangle // as last passed to backend
}

// NewTextInput returns a TextInput on backend. A nil backend is a private
// clipboard of 4 KiB with no IME. toPixels converts screen units to framebuffer
// pixels; nil is the identity.
func NewTextInput(backend TextBackend, toPixels func(screen geom.Vec2) geom.Vec2) *TextInput {
	if backend == nil {
		backend = &memoryClipboard{text: make([]byte, 0, memoryClipboardSize)}
	}
	if toPixels == nil {
		toPixels = func(screen geom.Vec2) geom.Vec2 { return screen }
	}
	return &TextInput{backend: backend, toPixels: toPixels}
}

// AppendClipboard appends as many whole characters of the clipboard as fit in
// the capacity of dst. Invalid UTF-8 is dropped, and each line ends in "\n".
func (t *TextInput) AppendClipboard(dst []byte) []byte {
	text := t.backend.Clipboard()
	for previous := rune(0); len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		isLineFeedOfCRLF := previous == '\r' && r == '\n'
		if previous = r; isLineFeedOfCRLF || r == utf8.RuneError && size == 1 {
			continue
		}
		if size > cap(dst)-len(dst) {
			break
		}
		if r == '\r' {
			r = '\n'
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// SetClipboard replaces the clipboard's contents with a copy of text.
func (t *TextInput) SetClipboard(text []byte) { t.backend.SetClipboard(text) }

// Start enables the IME, with its candidate window next to caret, which is in
// screen units. Call it in every frame in which a text field has the focus.
func (t *TextInput) Start(caret geom.Rect) {
	bounds := image.Rectangle{Min: t.convertToPixels(caret.Min()), Max: t.convertToPixels(caret.Max())}
	if !t.active || bounds != t.caret {
		t.active, t.caret = true, bounds
		t.backend.SetTextEntry(true, bounds)
	}
}

// Stop disables the IME and discards any unfinished composition, so that letter
// keys reach the game again.
func (t *TextInput) Stop() {
	t.active = false
	t.backend.SetTextEntry(false, image.Rectangle{})
}

// Active reports whether [TextInput.Start] was called since the last Stop.
func (t *TextInput) Active() bool { return t.active }

func (t *TextInput) convertToPixels(screen geom.Vec2) image.Point {
	const bound = 1<<15 - 1 // X11 coordinates have 16 bits.
	pixel := t.toPixels(screen)
	return image.Pt(int(clamp(pixel.X, -bound, bound)), int(clamp(pixel.Y, -bound, bound)))
}

const memoryClipboardSize = 4 << 10

// memoryClipboard is the TextBackend of a game without a desktop window.
type memoryClipboard struct{ text []byte }

func (c *memoryClipboard) Clipboard() []byte { return c.text }

func (c *memoryClipboard) SetClipboard(text []byte) {
	c.text = append(c.text[:0], text[:min(len(text), cap(c.text))]...)
}

func (*memoryClipboard) SetTextEntry(bool, image.Rectangle) {}
