package pool

import (
	"bytes"
	"unicode/utf8"
)

// SetText stores s in field, padded with NUL, and reports whether all of it was
// stored. It truncates before the first rune that does not fit, is NUL or is not
// valid UTF-8, so the field always holds valid UTF-8.
func SetText(field []byte, s string) (complete bool) {
	n := 0
	for n < len(s) {
		r, size := utf8.DecodeRuneInString(s[n:])
		if r == 0 || r == utf8.RuneError && size == 1 || n+size > len(field) {
			break
		}
		n += size
	}
	clear(field[copy(field, s[:n]):])
	return n == len(s)
}

// Text returns the component of field that [SetText] stored.
func Text(field []byte) []byte {
	if n := bytes.IndexByte(field, 0); n >= 0 {
		return field[:n]
	}
	return field
}
