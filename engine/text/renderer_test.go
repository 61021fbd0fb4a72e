package text_test

import (
	"hash/crc32"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A screen is a headless renderer that keeps the atlas's pixels, to tell what
// each quad would show at the end of its frame.
type screen struct {
	draw.Headless
	store       *draw.Store
	atlas       *image.Alpha
	drawnGlyphs []drawnGlyph
	list        *draw.List
	text        *text.Renderer
}

type drawnGlyph struct {
	color    geom.Color
	box      geom.Rect
	pixels   uint32 // their checksum
	coverage int    // their sum
}

var white = geom.RGB(0xffffff)

func newScreen(glyphs int) *screen { return newScreenWith(text.Config{Glyphs: glyphs}) }

func newScreenWith(config text.Config) *screen {
	s := &screen{drawnGlyphs: make([]drawnGlyph, 0, 4096)}
	store := draw.NewStore(s)
	s.list, s.text = draw.NewList(store, draw.Config{Quads: 8192}), must(text.NewRenderer(store, config))
	s.store = store
	return s
}

func (s *screen) CreateTexture(_ draw.TextureID, size image.Point, format draw.Format) error {
	if format == draw.FormatMask {
		s.atlas = image.NewAlpha(image.Rectangle{Max: size})
	}
	return nil
}

func (s *screen) WriteTexture(_ draw.TextureID, area image.Rectangle, pixels []byte, stride int) {
	for y := range area.Dy() {
		copy(s.atlas.Pix[s.atlas.PixOffset(area.Min.X, area.Min.Y+y):][:area.Dx()], pixels[y*stride:])
	}
}

func (s *screen) Draw(b *draw.Batch) {
	for _, q := range b.Quads {
		m := drawnGlyph{color: q.Color, box: geom.Span(q.A, geom.V(q.B.X, q.C.Y))}
		for y := int(q.Source[1]); y < int(q.Source[3]); y++ {
			row := s.atlas.Pix[s.atlas.PixOffset(int(q.Source[0]), y):s.atlas.PixOffset(int(q.Source[2]), y)]
			m.pixels = crc32.Update(m.pixels, crc32.IEEETable, row)
			for _, opacity := range row {
				m.coverage += int(opacity)
			}
		}
		s.drawnGlyphs = append(s.drawnGlyphs, m)
	}
}

// frame returns what paint draws on a screen of 2000 by 2000 pixels.
func (s *screen) frame(drawContents func()) []drawnGlyph {
	s.drawnGlyphs = s.drawnGlyphs[:0]
	s.list.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(2000, 2000), image.Point{}, draw.Fit)})
	s.list.HUD()
	drawContents()
	s.list.End()
	return s.drawnGlyphs
}

func (s *screen) drawText(words string, pos geom.Vec2, style text.Style) []drawnGlyph {
	return s.frame(func() { s.text.Draw(s.list, words, pos, style, white) })
}

func TestEachGlyphOfTheLimitTakesFourKiB(t *testing.T) {
	store := draw.NewStore(&draw.Headless{})
	must(text.NewRenderer(store, text.Config{}))
	if actual := store.Usage().Bytes; actual != text.DefaultGlyphs*4<<10 {
		t.Errorf("the default atlas takes %d bytes", actual)
	}
}

func TestAlignmentAndAnchors(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	style.Size = 40 // Letters are 20 by 30, the lines are 50 apart, and two take 90.
	for align, expectedX := range map[text.Align][2]float32{text.Left: {500, 500}, text.Center: {480, 490}, text.Right: {460, 480}} {
		for anchor, expectedY := range map[text.Anchor]float32{text.Top: 500, text.Middle: 455, text.Bottom: 410, text.Baseline: 470} {
			for wrap, words := range map[float32]string{0: "ab\nc", 45: "ab c"} {
				style.Align, style.Anchor, style.Wrap = align, anchor, wrap
				actual := s.drawText(words, geom.V(500, 500), style)
				if len(actual) != 3 || actual[0].box.Grow(-1) != geom.R(expectedX[0], expectedY, 20, 30) || actual[2].box.Grow(-1) != geom.R(expectedX[1], expectedY+50, 20, 30) {
					t.Errorf("align %d, anchor %d, wrap %v: actual %v", align, anchor, wrap, actual)
				}
			}
		}
	}
}

func TestCoverageFollowsSize(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	for _, style.Size = range []float32{3, 9.5, 16, 20.25, 31, 64, 200, 600} {
		expected := float64(style.Size*style.Size) * 0.5 * 0.75 * 255
		for _, m := range s.drawText("aaaa", geom.V(10, 10), style) {
			if math.Abs(float64(m.coverage)-expected) > 0.01*expected {
				t.Errorf("at size %v a block has %d of ink, expected %v", style.Size, m.coverage, expected)
			}
		}
	}
}

func TestSmallTextIsPlacedBetweenPixels(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	style.Size = 10.5 // The letters are 5.25 pixels apart.
	actual, pictures := s.drawText("aaaaa", geom.V(0, 0), style), map[uint32]bool{}
	for _, m := range actual {
		pictures[m.pixels] = true
	}
	if len(pictures) != 4 || actual[4].pixels != actual[0].pixels || actual[4].box.X-actual[0].box.X != 21 || s.text.Limits()[0].Used != 1 {
		t.Errorf("the result is %v from %d glyphs", actual, s.text.Limits()[0].Used)
	}
}

func TestAtlasNeverCorruptsAFrame(t *testing.T) {
	const capacity = 40
	small, large := newScreen(capacity), newScreen(0)
	random, counter := rand.New(rand.NewPCG(3, 4)), small.text.Limits()[0]
	for frame := range 200 {
		letters, tooMany := make([]rune, random.IntN(capacity+1)), frame%10 == 5
		if tooMany {
			letters = make([]rune, 4*capacity)
		}
		for i := range letters {
			letters[i] = 'À' + rune(random.IntN(190))
		}
		style, refusals := text.Style{Size: float32(10 + random.IntN(3)*12), Wrap: 1000}, counter.Refusals
		actual, expected := small.drawText(string(letters), geom.V(5, 5), style), large.drawText(string(letters), geom.V(5, 5), style)
		if left := len(expected) - len(actual); left != counter.Refusals-refusals || left > 0 != tooMany {
			t.Fatalf("frame %d of %d letters leaves out %d and counts %d", frame, len(letters), left, counter.Refusals-refusals)
		}
		for _, m := range actual {
			if !slices.Contains(expected, m) {
				t.Fatalf("frame %d shows %v, which is not among %v", frame, m, expected)
			}
		}
	}
	if counter.Key != "engine.glyphs" || counter.HighWater != capacity || counter.Evictions == 0 {
		t.Errorf("the result is %+v", *counter)
	}
}

func TestLargeTextReducesResolutionWhenAtlasIsFull(t *testing.T) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	s, style := newScreen(64), text.Style{Size: 400, Wrap: 1900, LineSpacing: 0.5}
	if first := s.drawText(letters, geom.V(0, 0), style); len(first) == len(letters) || s.text.Limits()[0].Refusals == 0 {
		t.Fatal("the atlas was not filled")
	}
	s.drawText(letters, geom.V(0, 0), style) // This size must be halved twice.
	for frame := range 10 {
		if actual := s.drawText(letters, geom.V(0, 0), style); len(actual) != len(letters) || actual[4].box.H < 280 || actual[4].box.H > 310 {
			t.Fatalf("frame %d shows %v", frame, actual)
		}
	}
	s.drawText("small", geom.V(0, 0), text.Style{})
	if actual, expected := s.drawText("A", geom.V(0, 0), style), newScreen(0).drawText("A", geom.V(0, 0), style); !slices.Equal(actual, expected) {
		t.Errorf("once there is free capacity again it shows %v, expected %v", actual, expected)
	}
}

func TestOnlyVisibleTextTakesQuads(t *testing.T) {
	s, style := newScreen(0), newMonospaceStyle()
	style.Size = 200 // The screen holds 20 letters and 8 lines.
	actual := s.drawText(strings.Repeat(strings.Repeat("a", 500)+"\n", 500), geom.V(-20000, -20000), style)
	seen := 0
	for _, m := range actual {
		if m.box.Grow(-1).Overlaps(geom.R(0, 0, 2000, 2000)) {
			seen++
		}
	}
	if seen != 20*8 || len(actual) > 3*seen {
		t.Errorf("%d quads, of which %d are visible", len(actual), seen)
	}
}

func TestManyLabelsShareOneBatch(t *testing.T) {
	s := newScreen(0)
	actual := s.frame(func() {
		for i := range 3000 {
			s.text.Draw(s.list, "x", geom.V(float32(i%100), 0), text.Style{}, white)
		}
	})
	if len(actual) != 3000 || s.list.Stats().DrawCalls != 1 {
		t.Errorf("%d quads in %d calls", len(actual), s.list.Stats().DrawCalls)
	}
}

func TestGlyphsBeyondTheListsCapacityAreCounted(t *testing.T) {
	s := newScreen(0)
	s.list = draw.NewList(s.store, draw.Config{Quads: 4})
	if drawn := s.drawText("abc\ndef", geom.V(9, 9), text.Style{}); len(drawn) != 4 || s.list.Limits()[0].Refusals != 2 {
		t.Errorf("drew %d quads, and the counter is %+v", len(drawn), *s.list.Limits()[0])
	}
}

func TestUnusableNumbersDrawNothing(t *testing.T) {
	s := newScreen(0)
	for _, x := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), -1e30} {
		actual := len(s.drawText("a\nb", geom.V(x, 9), text.Style{})) + len(s.drawText("a\nb", geom.V(9, x), text.Style{})) + len(s.drawText("a", geom.V(9, 9), text.Style{Size: x}))
		if actual > 0 {
			t.Errorf("%v draws %d quads", x, actual)
		}
	}
}

func TestTooManyGlyphsIsAnError(t *testing.T) {
	_, err := text.NewRenderer(draw.NewStore(&draw.Headless{}), text.Config{Glyphs: math.MaxInt})
	if err == nil || !strings.Contains(err.Error(), "engine.glyphs") {
		t.Errorf("the result is %v", err)
	}
	if _, err := text.NewRenderer(draw.NewStore(&draw.Headless{}), text.Config{Glyphs: 65536}); err != nil {
		t.Error(err)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	s, fallback := newScreen(48), newMonospaceStyle()
	counter, frame, lines := s.text.Limits()[0], 0, 0
	alloctest.None(t, func() {
		for range 2000 {
			frame++
			s.frame(func() {
				var b text.Buffer
				b.Add("Score ").Grouped(int64(frame)*977, ',').Time(float64(frame)/60, 2).Float(float64(frame)/7, 2)
				for i := range 1 + frame%100/99*200 { // Now and then there are too many.
					if r := rune(0xa1 + (frame+i)%1200); !unicode.IsMark(r) { // A mark needs the shaper: see TestOnlyNewComplexTextAllocates.
						b.Rune(r)
					}
				}
				style := text.Style{Size: float32(8 + frame/50%30), Wrap: 200, Align: text.Center, Anchor: text.Middle}
				s.text.DrawBytes(s.list, b.Bytes(), s.text.MeasureBytes(b.Bytes(), style), style, white)
				for line := range s.text.Lines("日本語\n\xff", fallback) {
					lines++
					s.text.Draw(s.list, line, geom.V(9, 9), fallback, white)
				}
			})
		}
	})
	if counter.Evictions == 0 || counter.Refusals == 0 || lines != 2*frame {
		t.Errorf("the result is %+v and %d lines, expected evictions and refusals", *counter, lines)
	}
}
