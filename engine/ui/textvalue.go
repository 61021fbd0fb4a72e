package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/input"
)

// MaxTextBytes is the capacity of a [TextValue].
const MaxTextBytes = 1024

// A TextValue is the contents and the selection of a text field. Keep it outside the
// world and across frames. The zero value is empty.
type TextValue struct {
	// MaxBytes limits the text, up to [MaxTextBytes]. Zero is [input.MaxCommandData],
	// so that the text fits one command. Characters that do not fit are not entered.
	MaxBytes int

	storage [MaxTextBytes]byte
	length  int
	// The selection lies between caret and anchor, which are byte offsets.
	caret, anchor int
	scrollX       float32
}

// Text returns the text without allocating. It is valid until v next changes.
func (v *TextValue) Text() string { return viewAsString(v.storage[:v.length]) }

// String returns a copy of the text. It allocates.
func (v *TextValue) String() string { return string(v.storage[:v.length]) }

// SetText replaces the text with as much of s as fits, and moves the caret to its end.
func (v *TextValue) SetText(s string) {
	v.selectAll()
	v.replaceSelection(s)
}

func (v *TextValue) selectAll() { v.anchor, v.caret = 0, v.length }

// selectWord selects the letters and digits on both sides of a byte offset.
func (v *TextValue) selectWord(offset int) {
	isWordCharacter := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	v.anchor = len(strings.TrimRightFunc(v.Text()[:offset], isWordCharacter))
	v.caret = v.length - len(strings.TrimLeftFunc(v.Text()[offset:], isWordCharacter))
}

func (v *TextValue) getSelection() (start, end int) {
	return min(v.caret, v.anchor), max(v.caret, v.anchor)
}

func (v *TextValue) moveCaret(offset int, extendsSelection bool) {
	if v.caret = offset; !extendsSelection {
		v.anchor = offset
	}
}

func (v *TextValue) getCapacity() int {
	if v.MaxBytes <= 0 {
		return input.MaxCommandData
	}
	return min(v.MaxBytes, MaxTextBytes)
}

// replaceSelection inserts as many characters of s as fit, and reports whether the text
// changed. A line break or a tab between characters becomes a space, and other control
// characters and invalid bytes are dropped.
func (v *TextValue) replaceSelection(s string) (isChanged bool) {
	start, end := v.getSelection()
	var buffer [MaxTextBytes]byte // s may point into v.storage.
	inserted, freeCount, needsSpace := buffer[:0], v.getCapacity()-v.length+end-start, false
	for offset, r := range s {
		switch _, size := utf8.DecodeRuneInString(s[offset:]); {
		case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
			needsSpace = len(inserted) > 0
			continue
		case unicode.IsControl(r) || r == '\ufeff' || r == utf8.RuneError && size == 1:
			continue
		}
		if needsSpace && len(inserted) < freeCount {
			inserted, needsSpace = append(inserted, ' '), false
		}
		if len(inserted)+utf8.RuneLen(r) > freeCount {
			break
		}
		inserted = utf8.AppendRune(inserted, r)
	}
	isChanged = string(inserted) != string(v.storage[start:end])
	tailLength := copy(v.storage[start+len(inserted):], v.storage[end:v.length])
	copy(v.storage[start:], inserted)
	v.length = start + len(inserted) + tailLength
	v.moveCaret(start+len(inserted), false)
	return isChanged
}
