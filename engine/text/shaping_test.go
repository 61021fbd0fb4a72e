package text_test

import (
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/language"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var loadedFonts = map[string]*text.Font{}

// loadSystemFont loads a font of a Debian package once, and returns it without fallbacks.
func loadSystemFont(t testing.TB, name string) *text.Font {
	t.Helper()
	if loadedFonts[name] == nil {
		loadedFonts[name] = must(text.NewFont(must(os.ReadFile(testfont.FindSystemFont(t, name)))))
	}
	loadedFonts[name].SetFallbacks()
	return loadedFonts[name]
}

func loadMultilingualFont(t testing.TB) *text.Font {
	f := loadSystemFont(t, "NotoSans-Regular.ttf")
	f.SetFallbacks(loadSystemFont(t, "NotoSansArabic-Regular.ttf"), loadSystemFont(t, "NotoSansHebrew-Regular.ttf"),
		loadSystemFont(t, "NotoSansDevanagari-Regular.ttf"), loadSystemFont(t, "NotoSansThai-Regular.ttf"))
	return f
}

func runHBShape(t *testing.T, fontName, sample string, options ...string) (glyphs []text.ShapedGlyph) {
	t.Helper()
	if _, err := exec.LookPath("hb-shape"); err != nil {
		t.Skip("needs hb-shape from libharfbuzz-bin")
	}
	arguments := append([]string{"--output-format=json", "--no-glyph-names", testfont.FindSystemFont(t, fontName), "--text-file=-"}, options...)
	command := exec.Command("hb-shape", arguments...)
	command.Stdin = strings.NewReader(sample)
	if err := json.Unmarshal(must(command.Output()), &glyphs); err != nil {
		t.Fatal(err)
	}
	return glyphs
}

func TestGlyphsAndPositionsEqualHBShape(t *testing.T) {
	r := newScreen(0).text
	for _, c := range []struct{ font, language, sample string }{
		{"NotoSans-Regular.ttf", "en", "AVATAR: To the office, a difficult waffle. 1,250"},
		{"NotoSans-Regular.ttf", "vi", "Tie\u0302\u0301ng Vie\u0323\u0302t x\u0301 q\u0323"},
		{"NotoSans-Regular.ttf", "tr", "fiil ve fırın"},
		{"NotoSans-Regular.ttf", "el", "Γαζέες καὶ μυρτιὲς"},
		{"NotoSans-Regular.ttf", "ru", "Съешь же ещё этих булок, Тая"},
		{"NotoSans-Regular.ttf", "sr", "Србија бг"},
		{"Lato-Regular.ttf", "en", "AVATAR: To the office, a fitting baffle"},
		{"NotoSansArabic-Regular.ttf", "ar", "السَّلَامُ عَلَيْكُمْ، لا إله"},
		{"NotoNastaliqUrdu-Regular.ttf", "ur", "نستعلیق خط میں"}, // It needs the workaround in newShaperFont.
		{"NotoSansHebrew-Regular.ttf", "he", "שָׁלוֹם עוֹלָם"},
		{"NotoSansDevanagari-Regular.ttf", "hi", "क्षत्रिय हिन्दी कर्मचारी?"},
		{"NotoSansBengali-Regular.ttf", "bn", "কৌতুক স্ত্রী বিদ্যালয়"},
		{"NotoSansTamil-Regular.ttf", "ta", "கொண்டு ஸ்ரீ தமிழ்"},
		{"NotoSansThai-Regular.ttf", "th", "น้ำที่ป่า ญี่ปุ่น"},
		{"NotoSansKhmer-Regular.ttf", "km", "ភាសាខ្មែរ"},
		{"NotoSansCJK-Regular.ttc", "ja", "直角の骨、スタート！"},
		{"NotoSansCJK-Regular.ttc", "zh-Hans", "直角骨，开始游戏"},
		{"NotoSansCJK-Regular.ttc", "zh-Hant", "直角骨，開始遊戲"},
		{"NotoSansCJK-Regular.ttc", "ko", "게임 시작 \u1112\u1161\u11ab"},
	} {
		t.Run(c.font+"/"+c.language, func(t *testing.T) {
			r.SetLanguage(c.language, nil)
			actual, _ := r.ListGlyphs(c.sample, text.Style{Font: loadSystemFont(t, c.font)})
			if expected := runHBShape(t, c.font, c.sample, "--language="+c.language); len(actual) == 0 || !slices.Equal(actual, expected) {
				t.Errorf("%q:\nactual   %v\nexpected %v", c.sample, actual, expected)
			}
		})
	}
}

func TestVariableFontTakesAWeight(t *testing.T) {
	const name, sample = "Inter-roman.var.ttf", "AVATAR To 12:34 -> (A)"
	s, regular := newScreen(0), loadSystemFont(t, name)
	previousCoverage := 0
	for _, weight := range []float32{100, 400, 650, 900} {
		style := text.Style{Font: must(regular.WithWeight(weight)), Size: 40}
		actual, _ := s.text.ListGlyphs(sample, style)
		if expected := runHBShape(t, name, sample, fmt.Sprint("--variations=wght=", weight)); !slices.Equal(actual, expected) {
			t.Errorf("weight %v:\nactual   %v\nexpected %v", weight, actual, expected)
		}
		coverage := s.drawText("H", geom.V(9, 9), style)[0].coverage
		if coverage <= previousCoverage {
			t.Errorf("the coverage at weight %v is %d, expected over %d", weight, coverage, previousCoverage)
		}
		previousCoverage = coverage
	}
	if count := s.text.GetShapingCount(); count != 0 {
		t.Errorf("Latin text needed the shaper %d times", count)
	}
	if _, err := regular.WithWeight(950); err == nil || !strings.Contains(err.Error(), "weight is 950; expected 100 to 900") {
		t.Errorf("a weight out of range gives %v", err)
	}
	if _, err := s.text.Font().WithWeight(700); err == nil || !strings.Contains(err.Error(), "no weight axis") {
		t.Errorf("a static font gives %v", err)
	}
	if err := regular.Replace(s.text.Font()); err == nil {
		t.Error("a static font replaced a font that has weighted instances")
	}
}

// assertComposerMatchesLibrary compares the two on random Latin text, if f has Latin letters.
func assertComposerMatchesLibrary(t *testing.T, name string, f *text.Font, sampleCount int) {
	t.Helper()
	alphabet := slices.DeleteFunc([]rune("fffiiltjAVTWYLPoarsy  .,:-=>()/'01147éßŞịǐ"), func(r rune) bool { return !f.Has(r) })
	if !f.Has('a') {
		return
	}
	random := rand.New(rand.NewPCG(7, 8))
	for i := range sampleCount {
		sample := make([]rune, 24)
		for j := range sample {
			sample[j] = alphabet[random.IntN(len(alphabet))]
		}
		composed, shaped, isComposed := f.ShapeBothWays(string(sample), language.Latin, []language.Language{"en", "tr", "ro", "nl"}[i%4])
		isASCII := len(string(sample)) == len(sample)
		if isComposed && !slices.Equal(composed, shaped) || !isComposed && isASCII {
			t.Errorf("%s, %q:\ncomposed %v\nshaped   %v", name, string(sample), composed, shaped)
			return
		}
	}
}

func TestEveryNotoAndLatoFontLoadsAndComposes(t *testing.T) {
	for _, member := range []string{"NotoSans-Regular.ttf", "Lato-Regular.ttf"} {
		for _, path := range must(filepath.Glob(filepath.Join(filepath.Dir(testfont.FindSystemFont(t, member)), "*.ttf"))) {
			if strings.Contains(path, "ColorEmoji") { // It has only bitmaps.
				continue
			}
			if f, err := text.NewFont(must(os.ReadFile(path))); err != nil {
				t.Errorf("%s: %v", path, err)
			} else {
				assertComposerMatchesLibrary(t, path, f, 40)
			}
		}
	}
}

func TestComposerMatchesLibraryInContextualAndVariableFonts(t *testing.T) {
	inter := loadSystemFont(t, "Inter-roman.var.ttf")
	assertComposerMatchesLibrary(t, "Inter", inter, 300)
	assertComposerMatchesLibrary(t, "Inter at weight 777", must(inter.WithWeight(777)), 300)
}

func TestDecomposedAccentUsesThePrecomposedGlyph(t *testing.T) {
	r := newScreen(0).text
	r.Font().SetFallbacks(must(text.NewFont(buildBlockFont("e\u0301", 1)))) // The built-in font has é but no U+0301.
	actual, _ := r.ListGlyphs("e\u0301", text.Style{})
	if expected, _ := r.ListGlyphs("é", text.Style{}); !slices.Equal(actual, expected) {
		t.Errorf("the glyphs are %v, expected %v", actual, expected)
	}
}

func TestBidirectionalOrder(t *testing.T) {
	r := newScreen(0).text
	// In the cases, the capitals A to D stand for Hebrew letters.
	toHebrew, fromHebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד"), strings.NewReplacer("א", "A", "ב", "B", "ג", "C", "ד", "D")
	font := must(text.NewFont(buildBlockFont(" !%(),.0123456789abcdאבגד", 0.5)))
	for _, c := range []struct {
		logical   string
		direction text.Direction
		wrap      float32
		visual    string
	}{
		{"AB CD!", text.Auto, 0, "!DC BA"},
		{"AB CD!", text.LeftToRight, 0, "DC BA!"},
		{"ab cd!", text.RightToLeft, 0, "!ab cd"},
		{"AB 1,250 CD", text.Auto, 0, "DC 1,250 BA"},
		{"ab CD 12 cd", text.Auto, 0, "ab 12 DC cd"},
		{"AB ab cd 50%.", text.Auto, 0, ".ab cd 50% BA"},
		{"ab \u2068AB cd\u2069 12", text.Auto, 0, "ab cd BA 12"},
		{"\u2068AB\u2069 ab", text.Auto, 0, "BA ab"},
		{"AB ab cd DC", text.Auto, 5, "ab BA CD cd"},
	} {
		logical := toHebrew.Replace(c.logical)
		_, offsets := r.ListGlyphs(logical, text.Style{Font: font, Size: 2, Wrap: c.wrap, Direction: c.direction})
		var visual []rune
		for _, offset := range offsets {
			visual = append(visual, []rune(logical[offset:])[0])
		}
		if actual := fromHebrew.Replace(string(visual)); actual != c.visual {
			t.Errorf("%q is ordered %q, expected %q", c.logical, actual, c.visual)
		}
	}
	mirrored, _ := r.ListGlyphs("א(ב)", text.Style{Font: font})
	if brackets, _ := r.ListGlyphs("()", text.Style{Font: font}); mirrored[0] != brackets[0] || mirrored[2] != brackets[1] {
		t.Errorf("right-to-left brackets are %v, expected to open with %v", mirrored, brackets[0])
	}
}

func TestSkeletonGivesTheLevelsOfTheFullText(t *testing.T) {
	r, random := newScreen(0).text, rand.New(rand.NewPCG(9, 10))
	alphabet := []rune("abאבسل  12٣٤,.:+-%$!?()[]\u0301\u200b\u200e\u200f\u2067\u2068\u2069\u202e\u202c")
	for i := range 5000 {
		sample := make([]rune, 1+random.IntN(14))
		for j := range sample {
			sample[j] = alphabet[random.IntN(len(alphabet)-i%2*8)]
		}
		if actual, expected := r.ResolveLevelsBothWays(string(sample), i%4 < 2); !slices.Equal(actual, expected) {
			t.Fatalf("%+q has the levels %v, expected %v", string(sample), actual, expected)
		}
	}
}

func TestOnlyNewComplexTextAllocates(t *testing.T) {
	loadingCount := 0
	s := newScreenWith(text.Config{Loading: func(work func() error) error {
		loadingCount++
		return work()
	}})
	s.text.SetFont(loadMultilingualFont(t))
	labels := []string{"النقاط: ", "ניקוד ", "स्कोर ", "คะแนน ", "Difficulty AV "}
	var table []text.Markup
	for _, label := range labels {
		table = append(table, text.Markup(label+"1%"))
	}
	s.text.SetLanguage("ar", slices.Values(table))
	s.text.Preload()
	loadingCount = 0
	style := text.Style{Wrap: 90, Outline: text.Outline{Width: 1, Color: white}, Reveal: text.RevealFirst(12)}
	drawFrame := func(frame int, name string) {
		s.frame(func() {
			for _, label := range labels {
				var b text.Buffer
				s.text.DrawBytes(s.list, b.Add(label).Grouped(int64(frame)*977, ',').Add("%").Bytes(), geom.V(500, 9), style, white)
			}
			const typed = "The office staff typed Αθήνα and Москва"
			s.text.Draw(s.list, typed[:frame%len(typed)], geom.V(9, 9), style, white)
			s.text.Draw(s.list, name, geom.V(9, 9), style, white)
		})
	}
	alloctest.None(t, func() {
		for frame := range 600 {
			drawFrame(frame, "")
		}
	})
	if loadingCount != 0 {
		t.Fatalf("preloaded text was shaped %d times", loadingCount)
	}
	drawFrame(0, "अर्जुन")
	alloctest.None(t, func() {
		for frame := range 600 {
			drawFrame(frame, "अर्जुन")
		}
	})
	if loadingCount != 1 || s.text.GetShapingCount() != 1 {
		t.Errorf("a new name was loading %d times and counted %d times, expected once", loadingCount, s.text.GetShapingCount())
	}
}

func TestShapedRunCacheKeepsVisibleTextAndReportsOverflow(t *testing.T) {
	s := newScreenWith(text.Config{CacheSize: text.MinCacheSize})
	s.text.SetFont(loadMultilingualFont(t))
	counter := s.text.Limits()[1]
	makeName := func(i int) string {
		return "สวัสดี" + string([]rune{'ก' + rune(i%40), 'ก' + rune(i/40)})
	}
	const nameCount = 400
	for i := range nameCount {
		s.frame(func() {
			s.text.Draw(s.list, "नमस्ते", geom.V(9, 9), text.Style{}, white)
			s.text.Draw(s.list, makeName(i), geom.V(9, 9), text.Style{}, white)
		})
	}
	if s.text.GetShapingCount() != nameCount+1 || counter.Evictions == 0 || counter.Refusals != 0 || counter.HighWater > text.MinCacheSize {
		t.Errorf("shaped %d times, expected %d; the counter is %+v", s.text.GetShapingCount(), nameCount+1, *counter)
	}
	drawn := s.frame(func() {
		for i := range 100 {
			s.text.Draw(s.list, makeName(i), geom.V(9, 9), text.Style{}, white)
		}
	})
	if len(drawn) != 100*8 || counter.Key != "engine.text_cache" || counter.Refusals == 0 {
		t.Errorf("an overflowing frame drew %d glyphs, and the counter is %+v", len(drawn), *counter)
	}
}

func TestParagraphOverTheLimitIsSplitAndReported(t *testing.T) {
	r := newScreenWith(text.Config{CacheSize: text.MinCacheSize}).text
	for _, long := range []string{strings.Repeat("word ", 200) + "end", strings.Repeat("日", 300)} {
		refusals := r.Limits()[1].Refusals
		lines := slices.Collect(r.Lines(long, text.Style{}))
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(long, " ", "") || r.Limits()[1].Refusals == refusals {
			t.Errorf("the lines are %q, and the counter is %+v", lines, *r.Limits()[1])
		}
	}
}

func TestReplaceUpdatesAFontAndItsDependents(t *testing.T) {
	s := newScreen(0)
	primary, fallback := must(text.NewFont(buildBlockFont("a", 0.5))), must(text.NewFont(buildBlockFont("日", 1)))
	primary.SetFallbacks(fallback)
	style := text.Style{Font: primary}
	before := s.drawText("a日", geom.V(9, 9), style)[1].box.W
	if err := fallback.Replace(must(text.NewFont(buildBlockFont("日", 2)))); err != nil {
		t.Fatal(err)
	}
	if width, after := s.text.Measure("a日", style).X, s.drawText("a日", geom.V(9, 9), style)[1].box.W; width != 8+32 || after != before+16 {
		t.Errorf("the text measures %v, expected 40; the glyph's width went from %v to %v", width, before, after)
	}
}

func BenchmarkChangingLabels(b *testing.B) {
	for name, font := range map[string]*text.Font{"built-in": nil, "kerned": loadSystemFont(b, "NotoSans-Regular.ttf")} {
		b.Run(name, func(b *testing.B) {
			store := draw.NewStore(&draw.Headless{})
			d, r := draw.NewList(store, draw.Config{}), must(text.NewRenderer(store, text.Config{}))
			frame := draw.Frame{Viewport: draw.NewViewport(image.Pt(1280, 720), image.Point{}, draw.Fit)}
			var label [20]byte
			state := uint32(1)
			for b.Loop() {
				d.Begin(frame)
				d.HUD()
				for i := range 100 {
					for j := range label {
						state = state*1664525 + 1013904223
						label[j] = byte('!' + (state>>16)*94>>16)
					}
					r.DrawBytes(d, label[:], geom.V(float32(i%4*316), float32(i/4*28)), text.Style{Font: font}, white)
				}
				d.End()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*2000), "ns/glyph")
		})
	}
}
