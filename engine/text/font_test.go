package text_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// readCFFFont returns the OpenType font that x/image keeps for its own tests.
func readCFFFont() []byte {
	module := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/image").Output())
	return must(os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "font", "testdata", "CFFTest.otf")))
}

// wrapInCollection wraps one font as a .ttc file, with a gap of some bytes before it.
func wrapInCollection(font []byte, gap int) []byte {
	header := binary.BigEndian.AppendUint32([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01"), uint32(16+gap))
	header = append(header, make([]byte, gap)...)
	font = slices.Clone(font)
	for table := range int(font[5]) {
		offset := font[12+16*table+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(header)))
	}
	return append(header, font...)
}

// swapTableRecords swaps the records of a font's first two tables.
func swapTableRecords(font []byte) []byte {
	return slices.Concat(font[:12], font[28:44], font[12:28], font[44:])
}

func TestFontFormats(t *testing.T) {
	s := newScreen(0)
	for name, data := range map[string][]byte{
		"TrueType": gomono.TTF, "OpenType": readCFFFont(), "collection": wrapInCollection(gomono.TTF, 0),
		"tables at odd offsets": wrapInCollection(gomono.TTF, 1), "tables out of order": swapTableRecords(readCFFFont()),
	} {
		f, err := text.NewFont(data)
		if err != nil || !f.Has('0') {
			t.Fatalf("%s: %v", name, err)
		}
		// A zero is a ring: it fills a good part of its box, but far from all.
		actual := s.drawText("0", geom.V(9, 9), text.Style{Font: f, Size: 100})[0]
		if fraction := float32(actual.coverage) / 255 / (actual.box.W * actual.box.H); fraction < 0.25 || fraction > 0.7 {
			t.Errorf("%s: a zero fills %v of %v", name, fraction, actual.box)
		}
	}
}

// buildNestedFont returns a font of a few hundred bytes whose last glyph has millions of components.
func buildNestedFont() []byte {
	glyphs := []testfont.Glyph{{Rune: 'a', Components: []int{0}}}
	for i := 1; i < 7; i++ {
		glyphs = append(glyphs, testfont.Glyph{Rune: 'a' + rune(i), Components: slices.Repeat([]int{i}, 10)})
	}
	return testfont.Build(glyphs)
}

func TestBadFonts(t *testing.T) {
	blank := testfont.Build(nil)
	blank[bytes.Index(blank, []byte{0, 1, 0, 0, 0, 0, 3, 0})+1] = 0 // The only glyph loses its contour.
	for expected, data := range map[string][]byte{
		"not a font": nil,
		"truncated":  gomono.TTF[:len(gomono.TTF)/2],
		"or not a":   []byte("<!DOCTYPE html><html>Not found</html>"),
		"WOFF":       []byte("wOF2 and so on"),
		"expand":     buildNestedFont(),
		"bitmap":     blank,
	} {
		if f, err := text.NewFont(data); f != nil || err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the result is %v, expected %q", err, expected)
		}
	}
}

func TestUnreadableGlyphFallsBack(t *testing.T) {
	f := must(text.NewFont(testfont.Build([]testfont.Glyph{{Rune: 'a', Components: []int{1}}})))
	s := newScreen(0)
	if actual := s.drawText("a", geom.V(9, 9), text.Style{Font: f}); f.Has('a') || len(actual) != 1 || actual[0].coverage == 0 {
		t.Errorf("a glyph made of itself shows %v", actual)
	}
}

// loadAndDraw draws with data, if it loads.
func loadAndDraw(s *screen, data []byte) (loaded bool) {
	f, err := text.NewFont(data)
	if err != nil {
		return false
	}
	for _, size := range []float32{11, 90} {
		s.drawText("AV a01Q\t中\U00020bb7", geom.V(100, 100), text.Style{Font: f, Size: size, Wrap: 300})
	}
	return true
}

func buildFuzzSeeds() [][]byte {
	kerned := buildBlockFont("01AQVa", 0.5, testfont.Kern{Left: 3, Right: 5, Adjustment: -99})
	return [][]byte{kerned, wrapInCollection(kerned, 0), readCFFFont(), buildNestedFont(), wrapInCollection(swapTableRecords(kerned), 3)}
}

func TestCorruptFontsNeverPanic(t *testing.T) {
	s, seeds, random, loaded := newScreen(0), buildFuzzSeeds()[:3], rand.New(rand.NewPCG(5, 6)), 0
	const attemptCount = 1500
	for i := range attemptCount {
		data := slices.Clone(seeds[i%len(seeds)])
		for range 1 + random.IntN(6) {
			data[random.IntN(len(data))] = []byte{0, 0x7f, 0x80, 0xff, byte(random.Uint32())}[random.IntN(5)]
		}
		if loadAndDraw(s, data) {
			loaded++
		}
	}
	if loaded < attemptCount/10 || loaded == attemptCount {
		t.Errorf("%d of %d loaded, expected some of each", loaded, attemptCount)
	}
}

func FuzzNewFont(f *testing.F) {
	for _, seed := range buildFuzzSeeds() {
		f.Add(seed)
	}
	s := newScreen(0)
	f.Fuzz(func(_ *testing.T, data []byte) { loadAndDraw(s, data) })
}

func TestCFF2FontIsDrawn(t *testing.T) {
	data, err := os.ReadFile("../../../shared/faults/files/testdata/variable_cff2.otf")
	if err != nil {
		t.Skip("needs a CFF2 font:", err)
	}
	s, font := newScreen(0), must(text.NewFont(data))
	const expected = 50 * 50 * 255 // Its A is a square of half an em at every weight.
	for _, instance := range []*text.Font{font, must(font.WithWeight(700))} {
		if actual := s.drawText("A", geom.V(9, 9), text.Style{Font: instance, Size: 100})[0].coverage; actual != expected {
			t.Errorf("the coverage of A is %d, expected %d", actual, expected)
		}
	}
}
