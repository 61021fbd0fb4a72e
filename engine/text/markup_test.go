package text_test

import (
	"math"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func (s *screen) drawMarkup(m text.Markup, style text.Style, c geom.Color) []drawnGlyph {
	return s.frame(func() { s.text.DrawMarkup(s.list, m, geom.V(100, 100), style, c) })
}

func listColors(glyphs []drawnGlyph) (colors []geom.Color) {
	for _, g := range glyphs {
		colors = append(colors, g.color)
	}
	return colors
}

func TestColorTagsNestAcrossLinesAndFade(t *testing.T) {
	base, red, blue := geom.Color{R: 9, A: 128}, geom.Color{R: 255, A: 128}, geom.Color{B: 255, A: 64}
	actual := listColors(newScreen(0).drawMarkup("a[color=#FF0000]b\n[color=#0000ff80]c[/color]d[/color][/color]e", text.Style{}, base))
	if expected := []geom.Color{base, red, blue, red, base}; !slices.Equal(actual, expected) {
		t.Errorf("the colors are %v, expected %v", actual, expected)
	}
}

func TestIconsAndActions(t *testing.T) {
	button := "left_shift"
	s := newScreenWith(text.Config{ResolveAction: func(action string) (text.Button, bool) {
		return text.Button{Name: button, Label: "Left Shift"}, action == "jump"
	}})
	style := newMonospaceStyle()
	style.Size = 20
	s.text.SetIcon("pad_a", must(s.store.NewTarget(8, 4)))
	if actual := s.text.GetPlainText("[action=jump] [action=fly] [icon=none]"); actual != "\u2066[Left Shift]\u2069 [action=fly] [icon=none]" {
		t.Errorf("the plain text is %+q", actual)
	}
	button = "pad_a"
	for _, m := range []text.Markup{"a[icon=pad_a]b", "a[action=jump]b"} {
		alloctest.None(t, func() { s.drawMarkup(m, style, white) })
		drawn := s.drawMarkup(m, style, geom.RGB(0xff0000))
		if len(drawn) != 3 || drawn[2].box != geom.R(110, 100, 40, 20) || drawn[2].color != white || drawn[1].box.X != 149 {
			t.Errorf("%s draws %v", m, drawn)
		}
		if size, count, plain := s.text.MeasureMarkup(m, style), s.text.CountMarkupGraphemes(m), s.text.GetPlainText(m); size.X != 60 || count != 3 || plain != "ab" {
			t.Errorf("%s measures %v, has %d graphemes and the plain text %q", m, size, count, plain)
		}
	}
}

func TestPlayerTextIsNeverMarkup(t *testing.T) {
	s := newScreen(0)
	s.text.SetIcon("coin", must(s.store.NewTarget(40, 4)))
	for _, name := range []string{"[color=#ff0000]x", "[icon=coin]", "[[", "x[", "[/color]", "\U00100001"} {
		var b text.Buffer
		b.Add("[color=#ffffff]").AddEscaped(name).Add("icon=coin][/color]")
		expected := slices.Clone(s.drawText(name+"icon=coin]", geom.V(100, 100), text.Style{}))
		if name == "\U00100001" { // The parser reserves this plane for icons.
			expected = slices.Clone(s.drawText("\ufffdicon=coin]", geom.V(100, 100), text.Style{}))
		}
		if actual := s.drawMarkup(b.Markup(), text.Style{}, white); !slices.Equal(actual, expected) || len(actual) != len([]rune(name))+10 {
			t.Errorf("%q draws %v, expected %v", name, actual, expected)
		}
	}
	for _, malformed := range []text.Markup{"[", "[]", "[color=red]", "[color=#12345]", "[icon=]", "[Press] [color"} {
		if actual := s.text.GetPlainText(malformed); actual != string(malformed) {
			t.Errorf("%q became %q", malformed, actual)
		}
	}
}

func TestShadowAndOutlineAreDrawnUnderTheFill(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	gray, black := geom.RGB(0x808080), geom.RGB(0)
	style.Size, style.Outline, style.Shadow = 40, text.Outline{Width: 3, Color: black}, text.Shadow{Offset: geom.V(2, 5), Color: gray}
	drawn := s.drawText("a\nb", geom.V(100, 100), style)
	if expected := []geom.Color{gray, gray, black, black, white, white}; !slices.Equal(listColors(drawn), expected) {
		t.Fatalf("the colors are %v, expected %v", listColors(drawn), expected)
	}
	shadow, outline, fill := drawn[0], drawn[2], drawn[4]
	if outline.box != fill.box.Grow(3) || shadow.box.Min() != outline.box.Min().Add(geom.V(2, 5)) || shadow.pixels != outline.pixels {
		t.Errorf("the shadow is %v, the outline %v and the fill %v", shadow, outline, fill)
	}
	// A rectangle of 20 by 30, dilated by a disc of radius 3.
	if actual, expected := float64(outline.coverage)/255, 20*30+2*3*(20+30)+math.Pi*9; math.Abs(actual-expected) > 2 {
		t.Errorf("the outline covers %.1f pixels, expected %.1f", actual, expected)
	}
}

func TestRevealCountsGraphemeClustersAndKeepsPositions(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	style.Size, style.Align, style.Anchor = 20, text.Center, text.Middle
	const sample = "ae\u0301 b\r\n日"
	all := slices.Clone(s.drawText(sample, geom.V(100, 100), style))
	for count, glyphCount := range []int{0, 1, 3, 3, 4, 4, 5, 5} {
		style.Reveal = text.RevealFirst(count)
		if actual := s.drawText(sample, geom.V(100, 100), style); !slices.Equal(actual, all[:glyphCount]) {
			t.Errorf("revealing %d draws %v, expected %v", count, actual, all[:glyphCount])
		}
	}
	if count := s.text.CountGraphemes(sample); count != 6 {
		t.Errorf("CountGraphemes is %d, expected 6", count)
	}
}

func TestSoftHyphenIsDrawnOnlyAtABreak(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	for wrap, expected := range map[float32]int{4: 4, 3: 5} {
		style.Wrap = wrap
		if actual, width := len(s.drawText("ab\u00adcd", geom.V(9, 9), style)), s.text.Measure("ab\u00adcd", style).X; actual != expected || width != wrap {
			t.Errorf("wrap %v draws %d glyphs in a width of %v, expected %d", wrap, actual, width, expected)
		}
	}
}
