package text_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// newBidiStyle returns a style whose letters are 1 unit wide, on lines 2 high and 2.5 apart.
func newBidiStyle() text.Style {
	return text.Style{Font: must(text.NewFont(buildBlockFont(" abcdאבג", 0.5))), Size: 2}
}

func TestCaretPositions(t *testing.T) {
	r := newScreen(0).text
	for _, c := range []struct {
		text     string
		wrap     float32
		align    text.Align
		expected map[int]geom.Vec2 // by byte offset
	}{
		{"", 0, text.Left, map[int]geom.Vec2{0: {}}},
		{"ab\n\nc", 0, text.Left, map[int]geom.Vec2{-1: {}, 2: {X: 2}, 3: {Y: 2.5}, 4: {Y: 5}, 99: {X: 1, Y: 5}}},
		{"ab cd", 3, text.Right, map[int]geom.Vec2{0: {X: -2}, 2: {}, 3: {X: -2, Y: 2.5}, 5: {Y: 2.5}}},
		{"אבג", 0, text.Start, map[int]geom.Vec2{0: {}, 2: {X: -1}, 6: {X: -3}}},
		{"aאבb", 0, text.Start, map[int]geom.Vec2{0: {}, 1: {X: 3}, 3: {X: 2}, 5: {X: 3}, 6: {X: 4}}},
	} {
		style := newBidiStyle()
		style.Wrap, style.Align = c.wrap, c.align
		for offset, expected := range c.expected {
			if actual := r.GetCaret(c.text, offset, style); actual != geom.R(expected.X, expected.Y, 0, 2) {
				t.Errorf("%q at offset %d: the caret is %v, expected %v", c.text, offset, actual, expected)
			}
		}
	}
}

func TestSelectionRectsFollowVisualOrder(t *testing.T) {
	r, style := newScreen(0).text, newBidiStyle()
	actual := slices.Collect(r.GetSelectionRects("abאבג\ncd", 4, 0, style))
	if expected := []geom.Rect{geom.R(0, 0, 2, 2), geom.R(4, 0, 1, 2)}; !slices.Equal(actual, expected) {
		t.Errorf("the rectangles are %v, expected %v", actual, expected)
	}
	actual = slices.Collect(r.GetSelectionRects("abאבג\ncd", 1, 10, style))
	if expected := []geom.Rect{geom.R(1, 0, 4, 2), geom.R(0, 2.5, 1, 2)}; !slices.Equal(actual, expected) {
		t.Errorf("the rectangles are %v, expected %v", actual, expected)
	}
}

func TestHitTestInvertsCaretAtEveryGraphemeBoundary(t *testing.T) {
	r, style := newScreen(0).text, text.Style{Font: loadMultilingualFont(t), Wrap: 70, Align: text.Center, Anchor: text.Middle}
	for sample, expectedCount := range map[string]int{"office e\u0301\nx": 10, "السَّلَامُ لا": 9, "क्षत्रिय की": 5, "น้ำที่ป่า": 4} {
		count := 0
		for offset := 0; offset < len(sample); count++ {
			next := r.FindNextGrapheme(sample, offset)
			if actual := r.HitTest(sample, r.GetCaret(sample, next, style).Center(), style); actual != next || r.FindPreviousGrapheme(sample, next) != offset {
				t.Errorf("%q: the caret at %d hits %d, and follows %d, expected %d", sample, next, actual, r.FindPreviousGrapheme(sample, next), offset)
			}
			offset = next
		}
		if count != expectedCount || r.CountGraphemes(sample) != count {
			t.Errorf("%q has %d boundaries and counts %d, expected %d", sample, count, r.CountGraphemes(sample), expectedCount)
		}
	}
}

func TestEditingQueriesDoNotAllocate(t *testing.T) {
	r, style := newScreen(0).text, text.Style{Wrap: 60}
	const sample = "one two,  three\r\nfour"
	alloctest.None(t, func() {
		actual := [...]int{r.FindNextWord(sample, 0), r.FindNextWord(sample, 4), r.FindNextWord(sample, 10), r.FindNextWord(sample, 17), r.FindPreviousWord(sample, 10), r.FindNextGrapheme(sample, 15), r.FindPreviousGrapheme(sample, 17)}
		if expected := [...]int{4, 10, 17, 21, 4, 17, 15}; actual != expected {
			t.Errorf("the boundaries are %v, expected %v", actual, expected)
		}
		for rect := range r.GetSelectionRects(sample, 1, 19, style) {
			if rect.W <= 0 {
				t.Error("a selection rectangle is empty")
			}
		}
		r.HitTest(sample, r.GetCaret(sample, 5, style).Min(), style)
	})
}

func TestArbitraryTextKeepsOffsetsInRange(t *testing.T) {
	s, random := newScreenWith(text.Config{CacheSize: text.MinCacheSize}), rand.New(rand.NewPCG(11, 12))
	s.text.SetFont(loadMultilingualFont(t))
	s.text.SetIcon("i", must(s.store.NewTarget(4, 4)))
	pieces := []string{"a", "fi", " ", "\t", "\n", "\r", "\u00ad", "\u200b", "\u200d", "\u0301", "\x80", "\xe2", "\x00", "\u0085", "ل", "ا", "א", "क", "्", "ि",
		"1", "-", "(", "\u202e", "\u2067", "\u2069", "🇫", "\ufe0f", "[icon=i]", "[", "[color=#ff0000]", "\U00100001", "\ufffc", "日"}
	for i := range 3000 {
		var sample string
		for range random.IntN(12 + i%100/99*300) {
			sample += pieces[random.IntN(len(pieces))]
		}
		style := text.Style{Wrap: float32(random.IntN(4) * 12), Direction: text.Direction(i % 3), Reveal: text.RevealFirst(i % 20)}
		s.drawMarkup(text.Markup(sample), style, white)
		offset := random.IntN(len(sample) + 1)
		hit := s.text.HitTest(sample, s.text.GetCaret(sample, offset, style).Center(), style)
		lines, rects := slices.Collect(s.text.Lines(sample, style)), slices.Collect(s.text.GetSelectionRects(sample, offset, offset, style))
		if next := s.text.FindNextGrapheme(sample, offset); hit < 0 || hit > len(sample) || next <= offset && offset < len(sample) || len(lines) == 0 || len(rects) > 0 {
			t.Fatalf("%+q at %d: hit %d, next %d, %d lines, %d rectangles", sample, offset, hit, next, len(lines), len(rects))
		}
	}
}
