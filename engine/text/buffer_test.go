package text_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestBufferFormats(t *testing.T) {
	var b text.Buffer
	check := func(actual *text.Buffer, expected string) {
		if string(actual.Bytes()) != expected || actual.Truncated() {
			t.Errorf("the result is %q, expected %q", actual, expected)
		}
		b.Reset()
	}
	alloctest.None(t, func() {
		check(b.Add("é").Rune('日').Rune(-1).AddBytes([]byte("x")), "é日\ufffdx")
		check(b.Int(0).Int(math.MinInt64), "0-9223372036854775808")
		check(b.Padded(420, 6).Padded(-7, 3).Padded(1234, 2), "000420-0071234")
		check(b.Grouped(999, ',').Grouped(-1000, '\u202f').Grouped(-123456789, '.'), "999-1\u202f000-123.456.789")
		check(b.Float(59.996, 2).Float(-2.5001, -1), "60.00-3")
		check(b.Float(-0.004, 2), "0.00")
		check(b.Float(math.NaN(), 2).Float(math.Inf(-1), 2), "NaN-Inf")
		check(b.Float(1e30, 99), "1000000000000000019884624838656.000000000")
		check(b.Time(7.99, 0), "0:07")
		check(b.Time(754.59, 1), "12:34.5")
		check(b.Time(3723.004, 3), "1:02:03.004")
		check(b.Time(59.999, 2), "0:59.99")
		check(b.Time(float64(float32(0.7)), 1), "0:00.7")
		check(b.Time(-61, 0).Time(-0.01, 1), "-1:010:00.0")
		check(b.Time(math.NaN(), 0).Time(1e300, 9), "-:---:--")
	})
}

func TestBufferTruncatesBetweenCharacters(t *testing.T) {
	for size, b := range map[int]*text.Buffer{text.BufferSize: {}, 1000: text.NewBuffer(1000)} {
		for lead := range 4 {
			b.Reset().Add(strings.Repeat("x", lead))
			alloctest.None(t, func() {
				for range size {
					b.Rune('𠮷')
				}
				b.Padded(1, math.MaxInt).Float(math.MaxFloat64, 9)
			})
			if actual := b.String(); !b.Truncated() || !utf8.ValidString(actual) || !strings.HasSuffix(actual, "𠮷…") || len(actual) > size || len(actual) < size-3 {
				t.Errorf("the result is %q", actual)
			}
		}
		if full := strings.Repeat("x", size); b.Reset().Add(full).String() != full || b.Truncated() {
			t.Errorf("%d bytes do not fit", size)
		}
	}
}
