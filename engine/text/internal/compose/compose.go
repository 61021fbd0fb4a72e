// Package compose shapes runs of simple scripts without allocating.
//
// The HarfBuzz port in go-text/typesetting allocates on every call, so it cannot
// shape a score or a typed Latin name in a frame. A run that has no combining
// marks needs no reordering, joining or mark attachment: it only needs the
// font's default substitutions and kerning. A [Composer] applies those, from the
// tables that the library parsed, and gives the same glyphs and positions as
// HarfBuzz. It rejects a run that needs anything else.
package compose

import (
	"slices"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/language"
)

// A Glyph is one shaped glyph. Distances are in font units, and Y points up.
type Glyph struct {
	Cluster                   int32 // the byte offset of its first character
	Advance, XOffset, YOffset int32
	ID                        uint16
}

// A Composer shapes runs in one font instance.
type Composer struct {
	face       *font.Face
	advances   []int32 // by glyph ID
	marks      glyphSet
	gsub, gpos layoutTable
	pairCache  []cachedPair
	// requiresShaper is set for a font that uses Apple's layout tables.
	requiresShaper bool

	// The state of the current call to Compose.
	glyphs          []Glyph
	remainingBudget int // of lookup applications; negative once the run is rejected
}

// A layoutTable is a GSUB or a GPOS table.
type layoutTable struct {
	layout  *font.Layout
	lookups []lookup
	plans   [][]plan // by script index, then by 1 + language system index
}

// A plan lists the lookups of one language system's default features.
type plan struct {
	lookups    []uint16 // in the order of application
	hasKerning bool
}

// budgetPerGlyph bounds the work that recursive lookups can cause.
const budgetPerGlyph = 256

// New returns a Composer for face. rawGPOS is the font's GPOS table, and advances
// holds the horizontal advance of each glyph.
func New(face *font.Face, rawGPOS []byte, advances []int32) *Composer {
	c := &Composer{face: face, advances: advances, requiresShaper: len(face.Morx) > 0 || len(face.Kerx) > 0}
	if classes := face.GDEF.GlyphClassDef; classes != nil {
		const markClass = 3
		for id := range advances {
			if class, _ := classes.Class(tables.GlyphID(id)); class == markClass {
				c.marks.add(uint16(id))
			}
		}
	}
	c.gsub = newLayoutTable(&face.GSUB.Layout, face.Coords(), compileSubstitutions(face.GSUB.Lookups))
	c.gpos = newLayoutTable(&face.GPOS.Layout, face.Coords(), compilePositionings(face.GPOS.Lookups, rawGPOS))
	if len(c.gpos.lookups) > 0 {
		c.pairCache = make([]cachedPair, 1<<pairCacheBits)
	}
	return c
}

// IsIdentity reports whether the font has no layout tables, so that every glyph
// keeps its nominal ID and advance.
func (c *Composer) IsIdentity() bool {
	return len(c.gsub.lookups)+len(c.gpos.lookups)+len(c.face.Kern) == 0 && !c.requiresShaper
}

// Compose shapes glyphs, which hold nominal IDs and clusters in logical order,
// in place. languageSystem is an OpenType language tag, or zero. It returns
// false if the run needs a full shaper, or outgrows the capacity of glyphs.
func (c *Composer) Compose(glyphs []Glyph, script language.Script, languageSystem ot.Tag) (shaped []Glyph, ok bool) {
	if c.requiresShaper || c.containsMark(glyphs) {
		return nil, false
	}
	defer func() { _ = recover() }() // An index in a corrupt table rejects the run.
	c.glyphs, c.remainingBudget = glyphs, budgetPerGlyph*len(glyphs)
	scriptTag := getScriptTag(script)
	c.applyPlan(&c.gsub, c.gsub.findPlan(scriptTag, languageSystem))
	for i := range c.glyphs {
		c.glyphs[i].Advance = c.advances[c.glyphs[i].ID]
	}
	positioning := c.gpos.findPlan(scriptTag, languageSystem)
	if c.applyPlan(&c.gpos, positioning); !positioning.hasKerning {
		c.applyKernTable()
	}
	return c.glyphs, c.remainingBudget >= 0 && !c.containsMark(c.glyphs)
}

func (c *Composer) reject() { c.remainingBudget = -1 }

func (c *Composer) containsMark(glyphs []Glyph) bool {
	return slices.ContainsFunc(glyphs, func(g Glyph) bool { return c.marks.contains(g.ID) })
}

func (c *Composer) applyPlan(table *layoutTable, p plan) {
	for _, index := range p.lookups {
		coverage := table.lookups[index].coverage
		for position := 0; position < len(c.glyphs); {
			if coverage.contains(c.glyphs[position].ID) {
				position = max(position+1, c.applyLookup(table, index, position, 0))
			} else {
				position++
			}
		}
	}
}

// getScriptTag returns the OpenType tag of a simple script.
func getScriptTag(script language.Script) ot.Tag {
	if script == language.Hiragana {
		script = language.Katakana
	}
	const lowercaseFirstLetter = 0x20 << 24
	return ot.Tag(script) | lowercaseFirstLetter
}

// findPlan selects a script and a language system in HarfBuzz's order of preference.
func (t *layoutTable) findPlan(scriptTag, languageSystem ot.Tag) plan {
	if len(t.plans) == 0 {
		return plan{}
	}
	for _, tag := range [...]ot.Tag{scriptTag, ot.NewTag('D', 'F', 'L', 'T'), ot.NewTag('d', 'f', 'l', 't'), ot.NewTag('l', 'a', 't', 'n')} {
		if index := t.layout.FindScript(tag); index >= 0 {
			return t.plans[index][1+t.layout.Scripts[index].FindLanguage(languageSystem)]
		}
	}
	return plan{}
}

func newLayoutTable(layout *font.Layout, coords []font.VarCoord, lookups []lookup) layoutTable {
	features := slices.Clone(layout.Features)
	if index := layout.FindVariationIndex(coords); index >= 0 {
		for _, s := range layout.FeatureVariations[index].Substitutions.Substitutions {
			features[s.FeatureIndex].Feature = s.AlternateFeature
		}
	}
	table := layoutTable{layout: layout, lookups: lookups}
	for _, script := range layout.Scripts {
		plans := make([]plan, 1, 1+len(script.LangSys))
		if script.DefaultLangSys != nil {
			plans[0] = newPlan(*script.DefaultLangSys, features, len(lookups))
		}
		for _, system := range script.LangSys {
			plans = append(plans, newPlan(system, features, len(lookups)))
		}
		table.plans = append(table.plans, plans)
	}
	return table
}

func newPlan(system tables.LangSys, features []font.Feature, lookupCount int) (p plan) {
	var stages [2][]uint16
	if index := int(system.RequiredFeatureIndex); index < len(features) {
		stages[0] = slices.Clone(features[index].LookupListIndices)
	}
	seen := map[ot.Tag]bool{}
	for _, index := range system.FeatureIndices {
		if int(index) >= len(features) || seen[features[index].Tag] {
			continue
		}
		feature := features[index]
		seen[feature.Tag] = true
		switch feature.Tag.String() {
		case "rvrn":
			stages[0] = append(stages[0], feature.LookupListIndices...)
		case "kern":
			p.hasKerning = true
			fallthrough
		case "ltra", "ltrm", "ccmp", "locl", "rlig", "calt", "clig", "liga", "rclt", "curs", "dist", "mark", "mkmk", "abvm", "blwm":
			stages[1] = append(stages[1], feature.LookupListIndices...)
		}
	}
	for _, stage := range stages {
		slices.Sort(stage)
		p.lookups = append(p.lookups, slices.Compact(stage)...)
	}
	p.lookups = slices.DeleteFunc(p.lookups, func(index uint16) bool { return int(index) >= lookupCount })
	return p
}

// A glyphSet is a bitset of glyph IDs.
type glyphSet []uint64

func (s glyphSet) contains(id uint16) bool { return int(id/64) < len(s) && s[id/64]>>(id%64)&1 != 0 }

func (s *glyphSet) add(id uint16) {
	if missing := int(id/64) + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[id/64] |= 1 << (id % 64)
}

func (s *glyphSet) addCoverage(coverage tables.Coverage) {
	switch coverage := coverage.(type) {
	case tables.Coverage1:
		for _, id := range coverage.Glyphs {
			s.add(id)
		}
	case tables.Coverage2:
		for _, r := range coverage.Ranges {
			for id := int(r.StartGlyphID); id <= int(r.EndGlyphID); id++ {
				s.add(uint16(id))
			}
		}
	}
}
