package text

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// BufferSize is how many bytes the zero [Buffer] holds.
const BufferSize = 256

const (
	ellipsis = "…"
	// maxDecimals is the maximum number of digits written after a decimal point.
	maxDecimals = 9
)

// A Buffer builds a short text, such as a line of a HUD, without allocating.
// The zero Buffer is ready to use, and its methods chain:
//
//	var b text.Buffer
//	b.Add("Score ").Int(score).Add("  ").Time(seconds, 1)
//
// Text that does not fit is truncated between characters and ends in "…".
type Buffer struct {
	inline    [BufferSize]byte
	external  []byte
	length    int
	truncated bool
}

// NewBuffer returns a Buffer that holds at least size bytes.
func NewBuffer(size int) *Buffer { return &Buffer{external: make([]byte, max(size, BufferSize))} }

func (b *Buffer) storage() []byte {
	if b.external != nil {
		return b.external
	}
	return b.inline[:]
}

// Bytes returns the text, which is valid until b next changes.
func (b *Buffer) Bytes() []byte { return b.storage()[:b.length] }

// String returns a copy of the text. It allocates: in a frame, use [Buffer.Bytes].
func (b *Buffer) String() string { return string(b.Bytes()) }

// Truncated reports whether some text did not fit since the last reset.
func (b *Buffer) Truncated() bool { return b.truncated }

// Reset empties b.
func (b *Buffer) Reset() *Buffer {
	b.length, b.truncated = 0, false
	return b
}

// Add appends s.
func (b *Buffer) Add(s string) *Buffer {
	if b.truncated {
		return b
	}
	storage := b.storage()
	n := copy(storage[b.length:], s)
	b.length += n
	if n < len(s) {
		b.length -= len(ellipsis)
		for b.length > 0 && !utf8.RuneStart(storage[b.length]) {
			b.length--
		}
		b.length += copy(storage[b.length:], ellipsis)
		b.truncated = true
	}
	return b
}

// AddEscaped appends s so that [Buffer.Markup] shows it as written, as for a player's name.
func (b *Buffer) AddEscaped(s string) *Buffer {
	for {
		before, after, found := strings.Cut(s, "[")
		if b.Add(before); !found {
			return b
		}
		b.Add("[[")
		s = after
	}
}

// Markup returns the text as markup, which is valid until b next changes.
func (b *Buffer) Markup() Markup { return Markup(viewAsString(b.Bytes())) }

// AddBytes appends p.
func (b *Buffer) AddBytes(p []byte) *Buffer { return b.Add(viewAsString(p)) }

// Rune appends r.
func (b *Buffer) Rune(r rune) *Buffer {
	var encoded [utf8.UTFMax]byte
	return b.AddBytes(utf8.AppendRune(encoded[:0], r))
}

// Int appends n.
func (b *Buffer) Int(n int64) *Buffer { return b.Padded(n, 0) }

// Padded appends n with leading zeros up to a number of digits, as in 000420.
func (b *Buffer) Padded(n int64, digits int) *Buffer {
	var scratch [20]byte
	number := b.appendSign(strconv.AppendInt(scratch[:0], n, 10))
	for ; digits > len(number) && !b.truncated; digits-- {
		b.Add("0")
	}
	return b.AddBytes(number)
}

// Grouped appends n with separator between its thousands, as in 1,250,000.
func (b *Buffer) Grouped(n int64, separator rune) *Buffer {
	var scratch [20]byte
	number := b.appendSign(strconv.AppendInt(scratch[:0], n, 10))
	leadingDigits := (len(number)-1)%3 + 1
	b.AddBytes(number[:leadingDigits])
	for rest := number[leadingDigits:]; len(rest) > 0; rest = rest[3:] {
		b.Rune(separator).AddBytes(rest[:3])
	}
	return b
}

// appendSign appends number's minus sign, if it has one, and returns its digits.
func (b *Buffer) appendSign(number []byte) []byte {
	if number[0] != '-' {
		return number
	}
	b.Add("-")
	return number[1:]
}

// Float appends x, rounded to 0 to 9 decimals. What rounds to zero has no sign.
func (b *Buffer) Float(x float64, decimals int) *Buffer {
	var scratch [320]byte // The largest float64 has 309 digits.
	number := strconv.AppendFloat(scratch[:0], x, 'f', min(max(decimals, 0), maxDecimals), 64)
	for _, c := range number {
		if c != '-' && c != '0' && c != '.' {
			return b.AddBytes(number)
		}
	}
	if number[0] == '-' {
		number = number[1:]
	}
	return b.AddBytes(number)
}

// Time appends seconds as a clock shows them, with 0 to 9 decimals: 0:07,
// 12:34.5 or 1:02:03. Like a stopwatch it rounds toward zero. A time that is
// NaN, or beyond 250 years, is -:--.
func (b *Buffer) Time(seconds float64, decimals int) *Buffer {
	if !(math.Abs(seconds) < 8e9) {
		return b.Add("-:--")
	}
	decimals = min(max(decimals, 0), maxDecimals)
	unit := int64(math.Pow10(decimals))
	// A float32 such as 0.7 lies just below the number that it stands for.
	exact := float64(math.Abs(seconds) * float64(unit))
	ticks := int64(exact + min(exact/(1<<23), 0.5))
	if seconds < 0 && ticks > 0 {
		b.Add("-")
	}
	wholeSeconds := ticks / unit
	if wholeSeconds >= 3600 {
		b.Int(wholeSeconds/3600).Add(":").Padded(wholeSeconds/60%60, 2)
	} else {
		b.Int(wholeSeconds / 60)
	}
	b.Add(":").Padded(wholeSeconds%60, 2)
	if decimals > 0 {
		b.Add(".").Padded(ticks%unit, decimals)
	}
	return b
}
