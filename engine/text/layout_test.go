package text_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// buildBlockFont returns a font in which each of the characters is a block, a fraction of
// an em wide.
func buildBlockFont(characters string, fraction float64, kerns ...testfont.Kern) []byte {
	var glyphs []testfont.Glyph
	width := int(fraction * testfont.Em)
	for _, r := range slices.Sorted(slices.Values([]rune(characters))) {
		glyphs = append(glyphs, testfont.Glyph{Rune: r, Advance: width, Bounds: image.Rect(0, 0, width, testfont.Ascent)})
	}
	return testfont.Build(glyphs, kerns...)
}

// newMonospaceStyle returns a style in which Latin letters are 1 unit wide, and those
// of Japanese, from a fallback, are 2.
func newMonospaceStyle() text.Style {
	f := must(text.NewFont(buildBlockFont(" !,-.0123456789()abcdefghijklmnopqrstuvwxyz\u0301", 0.5)))
	f.SetFallbacks(nil, must(text.NewFont(buildBlockFont("日本語のテキストショッ、。「」한국어𠮷", 1))))
	return text.Style{Font: f, Size: 2}
}

func TestWrapping(t *testing.T) {
	r, style := newScreen(0).text, newMonospaceStyle()
	for _, c := range []struct {
		text     string
		wrap     float32
		expected string // lines, joined by bars
	}{
		{"", 5, ""},
		{"one two three", 0, "one two three"},
		{"one two three", 7, "one two|three"},
		{"one two three", 6.9, "one|two|three"},
		{"one    two", 4, "one|two"},
		{"one    \ntwo ", 4, "one|two "},
		{"  one two", 6, "  one|two"},
		{"a\nb\r\nc\rd\u2028e\n\nf\n", 0, "a|b|c|d|e||f|"},
		{"a abcdefghij b", 4, "a|abcd|efgh|ij b"},
		{"\ufeffab", 0.1, "\ufeffa|b"},
		{"abc", 0.1, "a|b|c"},
		{"well-known", 7, "well-|known"},
		{"gold -250", 7, "gold|-250"},
		{"use -v", 5, "use|-v"},
		{"go 10\u00a0km", 6, "go|10\u00a0km"},
		{"ab\u200bcd", 3, "ab|cd"},
		{"a bc !", 4, "a|bc !"},
		{"one two ...and", 10, "one|two ...and"}, // UAX #14 allows no break before a period.
		{"one two .5", 9, "one two|.5"},
		{"ab\u00adcd", 4, "ab\u00adcd"},
		{"ab\u00adcd", 3, "ab\u00ad|cd"},
		{"a bc\u00adde", 4, "a|bc\u00adde"}, // The hyphen would not fit.
		{"ae\u0301b", 2, "ae\u0301|b"},
		{"日本語のテキスト", 6, "日本語|のテキ|スト"},
		{"日本語。日本", 6, "日本|語。日|本"},
		{"日本「語」の", 6, "日本|「語」|の"},
		{"日本ショット", 8, "日本|ショット"},
		{"日本abc語", 6, "日本|abc語"},
		{"한국어𠮷𠮷", 4, "한국|어𠮷|𠮷"},
	} {
		style.Wrap = c.wrap
		if actual := strings.Join(slices.Collect(r.Lines(c.text, style)), "|"); actual != c.expected {
			t.Errorf("%q in %v: actual %q, expected %q", c.text, c.wrap, actual, c.expected)
		}
	}
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	r, style := newScreen(0).text, newMonospaceStyle()
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("aaabbb   \t-,(\n日本。「\u00a0\u200b")
	stripBlanks := strings.NewReplacer(" ", "", "\t", "", "\n", "", "\u200b", "")
	for range 5000 {
		var s string
		for range random.IntN(40) {
			s += string(letters[random.IntN(len(letters))])
		}
		plain := style
		style.Wrap = 4 + 12*random.Float32()
		plain.Wrap = 0
		lines, widest := slices.Collect(r.Lines(s, style)), float32(0)
		for _, line := range lines {
			widest = max(widest, r.Measure(line, plain).X)
		}
		size := r.Measure(s, style)
		if stripBlanks.Replace(strings.Join(lines, "")) != stripBlanks.Replace(s) || widest > style.Wrap || size != geom.V(widest, 2.5*float32(len(lines))-0.5) {
			t.Fatalf("%q in %v gives %q, which measures %v and %v", s, style.Wrap, lines, widest, size)
		}
	}
}

func TestTextFitsItsOwnWidth(t *testing.T) {
	r := newScreen(0).text
	for size := float32(5); size < 50; size += 0.37 {
		const s = "The quick brown fox, 0123456789"
		box := r.Measure(s, text.Style{Size: size})
		if actual := r.MeasureBytes([]byte(s), text.Style{Size: size, Wrap: box.X}); actual != box {
			t.Fatalf("at size %v it measures %v, but %v when wrapped to that", size, box, actual)
		}
	}
}

func TestMeasure(t *testing.T) {
	r := newScreen(0).text
	kerned := must(text.NewFont(buildBlockFont(" AV", 0.5, testfont.Kern{Left: 2, Right: 3, Adjustment: -testfont.Em / 8})))
	builtIn := func(s string) float32 { return r.Measure(s, text.Style{}).X }
	for _, c := range []struct {
		text     string
		style    text.Style
		expected geom.Vec2
	}{
		{"", text.Style{}, geom.V(0, 16)},
		{"VA", text.Style{}, geom.V(16, 16)},
		{"AV", text.Style{}, geom.V(14, 16)},
		{"AV", text.Style{Size: 160}, geom.V(140, 160)},
		{"\ufeffA\u200d\x00V\ufe0f", text.Style{}, geom.V(14, 16)},
		{"A\nV", text.Style{}, geom.V(8, 36)},
		{"A\nV", text.Style{LineSpacing: 2}, geom.V(8, 56)},
		{"A\tA", text.Style{}, geom.V(40, 16)},
		{"AAAA\tA", text.Style{}, geom.V(72, 16)},
		{"\u3000", text.Style{}, geom.V(16, 16)},
		{"Ж", text.Style{}, geom.V(builtIn("Ж"), 16)},
		{"\xff", text.Style{}, geom.V(builtIn("\ufffd"), 16)},
		{"日", text.Style{}, geom.V(12, 16)}, // the .notdef glyph
		{"A", text.Style{Size: -1}, geom.Vec2{}},
		{"A", text.Style{Size: float32(math.NaN())}, geom.Vec2{}},
		{"A", text.Style{Size: float32(math.Inf(1))}, geom.Vec2{}},
	} {
		c.style.Font = kerned
		if actual := r.Measure(c.text, c.style); actual != c.expected {
			t.Errorf("%q at size %v measures %v, expected %v", c.text, c.style.Size, actual, c.expected)
		}
	}
	kerned.SetFallbacks(must(text.NewFont(buildBlockFont("A日", 0.25))), must(text.NewFont(buildBlockFont("日本", 2))))
	r.SetFont(kerned)
	if actual := r.Measure("A日本", text.Style{}).X; actual != 8+4+32 || r.Font() != kerned || kerned.Has('日') || !kerned.Has('A') {
		t.Errorf("with fallbacks it measures %v", actual)
	}
	if r.SetFont(nil); !r.Font().Has('Ж') {
		t.Error("the built-in font did not come back")
	}
}
