package opengl_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// With -artifacts, this test keeps its screenshot for inspection.
func TestEveryScriptIsDrawnWithinItsMeasuredBox(t *testing.T) {
	d := newCanvas(t)
	r := must(text.NewRenderer(d.store, text.Config{}))
	var fonts []*text.Font
	for _, name := range []string{"-Regular.ttf", "Arabic-Regular.ttf", "Hebrew-Regular.ttf", "Devanagari-Regular.ttf", "Bengali-Regular.ttf", "Tamil-Regular.ttf", "Thai-Regular.ttf", "CJK-Regular.ttc"} {
		fonts = append(fonts, must(text.NewFont(must(os.ReadFile(testfont.FindSystemFont(t, "NotoSans"+name))))))
	}
	fonts[0].SetFallbacks(fonts[1:]...)
	r.SetFont(fonts[0])
	r.SetLanguage("ja", nil)
	r.SetIcon("flag", d.image("rgb", "ycm"))
	samples := []text.Markup{
		"AVATAR office Tie\u0302\u0301ng Vie\u0323\u0302t x\u0301 Αθήνα Москва",
		"السَّلَامُ عَلَيْكُمْ، لديك [color=#ffcc00]1,250[/color] عملة (Level 3)!",
		"שָׁלוֹם עוֹלָם, יש לך 12 מטבעות [icon=flag] (Bob).",
		"क्षत्रिय हिन्दी कर्मचारी, स्कोर 42",
		"কৌতুক স্ত্রী বিদ্যালয় கொண்டு ஸ்ரீ தமிழ்",
		"น้ำที่ป่า ญี่ปุ่น สวัสดีครับ",
		"「直角の骨」スタート！ 게임 시작 [icon=flag]",
	}
	const width, rowHeight, margin = 1280, 64, 8
	plain := text.Style{Size: 28, Anchor: text.Middle}
	decorated := plain
	decorated.Outline, decorated.Shadow = text.Outline{Width: 2, Color: palette['k']}, text.Shadow{Offset: geom.V(2, 3), Color: palette['b']}
	screenshot := d.target(width, rowHeight*len(samples), func() {
		d.Clear(palette['.'])
		for row, sample := range samples {
			y := float32(row*rowHeight + rowHeight/2)
			r.DrawMarkup(d.List, sample, geom.V(margin, y), plain, palette['w'])
			r.DrawMarkup(d.List, sample, geom.V(width/2+margin, y), decorated, palette['w'])
		}
	})
	file := must(os.Create(filepath.Join(t.ArtifactDir(), "scripts.png")))
	defer file.Close()
	d.check(png.Encode(file, screenshot))
	for row, sample := range samples {
		var drawn image.Rectangle
		for y := row * rowHeight; y < (row+1)*rowHeight; y++ {
			for x := range width / 2 {
				if !colorsMatch(screenshot.RGBAAt(x, y), getPaletteColor('.')) {
					drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		// A glyph's side bearing is at most two thirds of an em, as in a CJK bracket.
		right, maxBearing := margin+int(r.MeasureMarkup(sample, plain).X), int(plain.Size*2/3)
		if drawn.Min.X < margin-2 || drawn.Min.X > margin+maxBearing || drawn.Max.X > right+2 || drawn.Max.X < right-maxBearing {
			t.Errorf("%q covers %v, expected X from %d to %d", sample, drawn, margin, right)
		}
	}
}
