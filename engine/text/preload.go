package text

import (
	"iter"
	"slices"

	"github.com/go-text/typesetting/language"
)

// A preloader holds what [Renderer.Preload] shapes.
type preloader struct {
	stringTable    iter.Seq[Markup]
	extraFonts     []*Font
	preloaded      []fontVersion // the fonts in which stringTable is shaped
	preloadPending func() error  // r.preloadPendingFonts, bound once
}

type fontVersion struct {
	font       *Font
	generation uint32
}

// SetLanguage sets the BCP 47 language of all text, which selects localized glyphs
// such as the Japanese or Chinese forms of Han characters, and the strings that
// [Renderer.Preload] shapes. stringTable may be nil. The engine calls it, and it allocates.
func (r *Renderer) SetLanguage(tag string, stringTable iter.Seq[Markup]) {
	s := &r.layout.shaper
	s.language = language.NewLanguage(tag)
	s.languageSystem = findLanguageSystem(s.language)
	s.clearRuns()
	r.layout.clearParagraphs()
	r.stringTable, r.preloaded = stringTable, nil
}

// Preload shapes the string table in the Renderer's font, in fonts, and in the fonts
// of earlier calls, so that drawing those strings never allocates. The results do
// not count against engine.text_cache. The engine calls it before each frame: it
// only works, within [Config.Loading], after the language or one of the fonts changes.
func (r *Renderer) Preload(fonts ...*Font) {
	for _, f := range fonts {
		if f != nil && !slices.Contains(r.extraFonts, f) {
			r.extraFonts = append(r.extraFonts, f)
		}
	}
	if r.stringTable != nil && r.countPreloadedFonts() <= len(r.extraFonts) {
		_ = r.layout.shaper.runAsLoading(r.preloadPending) // It never fails.
	}
}

// getPreloadFont returns the Renderer's font for index 0, and then the extra fonts.
func (r *Renderer) getPreloadFont(index int) fontVersion {
	f := r.font
	if index > 0 {
		f = r.extraFonts[index-1]
	}
	f.refreshCaches()
	return fontVersion{f, f.generation}
}

// countPreloadedFonts returns the number of leading fonts whose shaped runs are up to date.
func (r *Renderer) countPreloadedFonts() (count int) {
	for count < len(r.preloaded) && r.preloaded[count] == r.getPreloadFont(count) {
		count++
	}
	return count
}

func (r *Renderer) preloadPendingFonts() error {
	s := &r.layout.shaper
	if r.countPreloadedFonts() < len(r.preloaded) {
		s.clearRuns()
		r.preloaded = nil
	}
	r.layout.clearParagraphs()
	s.isPreloading = true
	for len(r.preloaded) <= len(r.extraFonts) {
		version := r.getPreloadFont(len(r.preloaded))
		for m := range r.stringTable {
			r.MeasureMarkup(m, Style{Font: version.font})
		}
		// A right-to-left menu also shows numbers and Latin names.
		for _, sample := range [...]string{"0", "-0", "0%", "0 / 0", "0 × 0", "٠", "٠٪", "a", "a ", "a 0", "a0"} {
			r.Measure(sample, Style{Font: version.font, Direction: RightToLeft})
		}
		r.preloaded = append(r.preloaded, version)
	}
	s.isPreloading = false
	return nil
}

// ShapingCount returns how often text that was not preloaded has needed the full
// shaper or the bidirectional algorithm. Each time allocated, within [Config.Loading].
func (r *Renderer) GetShapingCount() int { return r.layout.shaper.missCount }
