package text

import (
	"iter"
	"unsafe"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The sizes of a [Renderer] whose [Config] omits them.
const (
	DefaultGlyphs    = 1024
	DefaultCacheSize = 16384
)

// MinCacheSize is the minimum of [Config.CacheSize]. A smaller value is raised to it.
const MinCacheSize = 512

// Config sizes a [Renderer], and connects it to its game.
type Config struct {
	// Glyphs is how many different glyphs one frame can show. Each size of a
	// glyph counts, and a large one counts as several. Each takes 4 KiB of
	// graphics memory.
	Glyphs int
	// CacheSize is the capacity, in glyphs, of the layout cache and of the cache of
	// shaped runs. Each takes about 110 bytes. A paragraph may have half that many bytes.
	CacheSize int
	// Loading, if set, must call work. Shaping new text in a complex script
	// allocates, and happens only within it.
	Loading func(work func() error) error
	// ResolveAction, if set, returns the button that the markup tag [action=NAME]
	// stands for, or false if there is no such action. It must not retain action.
	ResolveAction func(action string) (Button, bool)
}

// A Renderer draws text. Use it with one [draw.List].
type Renderer struct {
	font   *Font
	atlas  atlas
	layout layoutEngine
	markup markupParser
	preloader
	// missCountAtClear is the shaper's miss count when the layout cache was last cleared for it.
	missCountAtClear int
}

// NewRenderer returns a Renderer whose atlas is in store, with all its memory.
// It fails if the atlas would be larger than the store's textures can be.
func NewRenderer(store *draw.Store, c Config) (*Renderer, error) {
	builtIn, err := NewBuiltInFont()
	if err != nil {
		return nil, err
	}
	if c.Glyphs <= 0 {
		c.Glyphs = DefaultGlyphs
	}
	if c.CacheSize <= 0 {
		c.CacheSize = DefaultCacheSize
	}
	c.CacheSize = max(c.CacheSize, MinCacheSize)
	if c.Loading == nil {
		c.Loading = func(work func() error) error { return work() }
	}
	r := &Renderer{font: builtIn}
	r.preloadPending, r.extraFonts = r.preloadPendingFonts, make([]*Font, 0, 16)
	if err := r.atlas.initialize(store, c.Glyphs); err != nil {
		return nil, err
	}
	r.layout.initialize(builtIn, c)
	r.markup.initialize(c, &r.layout.shaper.limit)
	return r, nil
}

// NewBuiltInFont loads Go Regular, which covers Latin, Greek and Cyrillic. It is
// a Renderer's first font, and the last fallback of every other.
func NewBuiltInFont() (*Font, error) { return NewFont(goregular.TTF) }

// Limits returns the counters of engine.glyphs and engine.text_cache.
func (r *Renderer) Limits() []*limit.Counter {
	return []*limit.Counter{&r.atlas.limit, &r.layout.shaper.limit}
}

// Font returns the font of a [Style] that names none. At first it is the built-in one.
func (r *Renderer) Font() *Font { return r.font }

// SetFont changes the font of a [Style] that names none. Nil restores the built-in one.
func (r *Renderer) SetFont(f *Font) {
	if r.font = f; f == nil {
		r.font = r.layout.builtIn
	}
}

// Measure returns the size of the box that s takes up: the width of its widest
// line, and the height of all its lines. An empty string is one empty line.
// The result does not depend on the display or the camera.
func (r *Renderer) Measure(s string, style Style) geom.Vec2 { return r.measureText(s, &style, false) }

// MeasureBytes is [Renderer.Measure] for bytes.
func (r *Renderer) MeasureBytes(b []byte, style Style) geom.Vec2 {
	return r.measureText(viewAsString(b), &style, false)
}

// MeasureMarkup is [Renderer.Measure] for markup.
func (r *Renderer) MeasureMarkup(m Markup, style Style) geom.Vec2 {
	plain := r.markup.parse(m)
	return r.measureText(plain, &style, r.markup.hasIcons)
}

func (r *Renderer) measureText(s string, style *Style, hasIcons bool) geom.Vec2 {
	var resolved resolvedStyle
	if !r.resolveStyle(&resolved, style, hasIcons) {
		return geom.Vec2{}
	}
	return r.measureResolved(s, &resolved)
}

func (r *Renderer) measureResolved(s string, style *resolvedStyle) geom.Vec2 {
	var width float32
	lineCount := 0
	for _, p := range r.layOutParagraphs(s, style) {
		width = max(width, p.width)
		lineCount += len(p.lines)
	}
	return geom.V(width*style.size, float32(float32(lineCount-1)*style.lineStep)+(style.ascent+style.descent))
}

// layOutParagraphs yields the byte offset and the layout of each paragraph of s.
func (r *Renderer) layOutParagraphs(s string, style *resolvedStyle) iter.Seq2[int, *paragraph] {
	return func(yield func(int, *paragraph) bool) {
		for start := 0; ; {
			text, next := r.layout.splitParagraph(s[start:])
			if !yield(start, r.layout.findParagraph(text, &style.options)) || next < 0 {
				return
			}
			start += next
		}
	}
}

// findFirstBaseline returns the Y of the first baseline, relative to the text's position.
func (r *Renderer) findFirstBaseline(s string, style *resolvedStyle) float32 {
	switch style.anchor {
	case Middle:
		return style.ascent - r.measureResolved(s, style).Y/2
	case Bottom:
		return style.ascent - r.measureResolved(s, style).Y
	case Baseline:
		return 0
	}
	return style.ascent
}

// Lines yields the lines in which s is drawn, as parts of s, for paging through dialogue.
func (r *Renderer) Lines(s string, style Style) iter.Seq[string] {
	return func(yield func(string) bool) { r.yieldLines(s, &style, yield) }
}

func (r *Renderer) yieldLines(s string, style *Style, yield func(string) bool) {
	var resolved resolvedStyle
	if !r.resolveStyle(&resolved, style, false) {
		return
	}
	for start, p := range r.layOutParagraphs(s, &resolved) {
		text := s[start:][:len(p.text)]
		for i := 0; i < len(p.lines); i++ {
			if !yield(text[p.lines[i].start:p.lines[i].end]) {
				return
			}
			p = r.layout.findParagraph(text, &resolved.options) // The caller may have evicted it.
		}
	}
}

// Draw draws s at pos, in d's current units, layer, clip and shader. Nothing in s
// is markup, and bytes that are not UTF-8 are drawn as U+FFFD.
//
// It takes one quad for each visible glyph, and one more each for an outline and a
// shadow. A glyph that does not fit in the atlas in this frame is omitted, and
// counted as a refusal in [Renderer.Limits].
func (r *Renderer) Draw(d *draw.List, s string, pos geom.Vec2, style Style, c geom.Color) {
	r.drawText(d, s, nil, pos, &style, c)
}

// DrawBytes is [Renderer.Draw] for bytes, such as those of a [Buffer].
func (r *Renderer) DrawBytes(d *draw.List, b []byte, pos geom.Vec2, style Style, c geom.Color) {
	r.drawText(d, viewAsString(b), nil, pos, &style, c)
}

// DrawMarkup is [Renderer.Draw] for markup. The alpha of c also fades its colors and icons.
func (r *Renderer) DrawMarkup(d *draw.List, m Markup, pos geom.Vec2, style Style, c geom.Color) {
	r.drawText(d, r.markup.parse(m), &r.markup, pos, &style, c)
}

// viewAsString returns b as a string that must not be retained.
func viewAsString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
