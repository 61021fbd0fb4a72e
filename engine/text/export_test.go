package text

import (
	"math"

	"github.com/go-text/typesetting/language"

	"github.com/akgl-go/akgl/engine/text/internal/compose"
)

// A ShapedGlyph is a glyph in font units, with the field names of hb-shape's JSON.
type ShapedGlyph struct {
	ID      int `json:"g"`
	Advance int `json:"ax"`
	XOffset int `json:"dx"`
	YOffset int `json:"dy"`
}

// ListGlyphs returns the glyphs of one paragraph in visual order, and the byte offset of each.
func (r *Renderer) ListGlyphs(s string, style Style) (glyphs []ShapedGlyph, offsets []int) {
	var resolved resolvedStyle
	r.resolveStyle(&resolved, &style, false)
	for _, g := range r.layout.findParagraph(s, &resolved.options).glyphs {
		toUnits := func(ems float32) int { return int(math.Round(float64(ems / g.typeface.emsPerUnit))) }
		glyphs = append(glyphs, ShapedGlyph{int(g.id), toUnits(g.advance), toUnits(g.xOffset), toUnits(-g.yOffset)})
		offsets = append(offsets, int(g.offset))
	}
	return glyphs, offsets
}

// ShapeBothWays shapes a left-to-right run with the composer and with the library.
func (f *Font) ShapeBothWays(s string, script language.Script, tag language.Language) (composed, shaped []compose.Glyph, isComposed bool) {
	nominal := make([]compose.Glyph, 0, 4*len(s))
	for offset, r := range s {
		nominal = append(nominal, compose.Glyph{ID: f.typeface.findGlyph(r), Cluster: int32(offset)})
	}
	composed, isComposed = f.typeface.composer.Compose(nominal, script, findLanguageSystem(tag))
	return composed, shapeRun(runKey{typeface: f.typeface, text: s, script: script}, tag), isComposed
}

// ResolveLevelsBothWays returns the embedding levels of s from its skeleton, and from its full text.
func (r *Renderer) ResolveLevelsBothWays(s string, isRightToLeft bool) (fromSkeleton, fromText []uint8) {
	r.layout.decodeCharacters(&paragraph{paragraphOptions: paragraphOptions{font: r.font}, text: s})
	r.layout.resolveLevels(isRightToLeft)
	for _, c := range r.layout.characters {
		fromSkeleton = append(fromSkeleton, c.level)
	}
	return fromSkeleton, computeEmbeddingLevels(s, isRightToLeft)
}
