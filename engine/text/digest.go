package text

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// newShaperFont returns the library's shaper font for face.
//
// harfbuzz.NewFont builds a Bloom filter of each lookup's and each subtable's
// coverage. In typesetting v0.3.5, a filter ignores further glyph ranges once any of
// its three masks is full, so the shaper skips lookups that apply: Lato loses kerning
// and Nastaliq its cursive attachment. While the filters are built, every range
// coverage therefore starts with the range of all glyphs, which makes its filter
// pass everything. A lookup's own filter gets that range from an extra first subtable.
func newShaperFont(face *font.Face) *harfbuzz.Font {
	var restoreFuncs []func()
	defer func() {
		for _, restore := range slices.Backward(restoreFuncs) {
			restore()
		}
	}()
	widen := func(coverage tables.Coverage) (isRanges bool) {
		byRange, _ := coverage.(tables.Coverage2)
		if len(byRange.Ranges) > 0 {
			original := byRange.Ranges[0]
			byRange.Ranges[0] = tables.RangeRecord{EndGlyphID: math.MaxUint16}
			restoreFuncs = append(restoreFuncs, func() { byRange.Ranges[0] = original })
		}
		return len(byRange.Ranges) > 0
	}
	// No glyph has this ID, so the extra subtables never apply.
	noGlyph := tables.Coverage2{Ranges: []tables.RangeRecord{{StartGlyphID: math.MaxUint16, EndGlyphID: math.MaxUint16}}}
	widen(noGlyph)

	gsub, gpos := face.GSUB.Lookups, face.GPOS.Lookups
	face.GSUB.Lookups, face.GPOS.Lookups = slices.Clone(gsub), slices.Clone(gpos)
	restoreFuncs = append(restoreFuncs, func() { face.GSUB.Lookups, face.GPOS.Lookups = gsub, gpos })
	for i, lookup := range gsub {
		if widenSubtables(lookup.Subtables, widen) {
			var extra tables.GSUBLookup = tables.SingleSubs{Data: tables.SingleSubstData1{Coverage: noGlyph}}
			if reverse, ok := lookup.Subtables[0].(tables.ReverseChainSingleSubs); ok {
				extra = reverse // The first subtable sets the lookup's direction.
			}
			face.GSUB.Lookups[i].Subtables = slices.Concat([]tables.GSUBLookup{extra}, lookup.Subtables)
		}
	}
	for i, lookup := range gpos {
		if widenSubtables(lookup.Subtables, widen) {
			extra := tables.ChainedContextualPos{Data: tables.ChainedContextualPos3{InputCoverages: []tables.Coverage{noGlyph}}}
			face.GPOS.Lookups[i].Subtables = slices.Concat([]tables.GPOSLookup{extra}, lookup.Subtables)
		}
	}
	return harfbuzz.NewFont(face)
}

// widenSubtables calls widen on each subtable's coverage, and reports whether any was a range coverage.
func widenSubtables[T interface{ Cov() tables.Coverage }](subtables []T, widen func(tables.Coverage) bool) (hasRanges bool) {
	for _, subtable := range subtables {
		hasRanges = widen(subtable.Cov()) || hasRanges
	}
	return hasRanges
}
