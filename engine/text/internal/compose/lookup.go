package compose

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A lookup is a list of subtables, of which the first that matches applies.
type lookup struct {
	coverage  glyphSet // the union of the subtables'
	subtables []subtable
	pairs     []pairSubtable // instead of subtables, in a pair adjustment lookup
	// skipsGlyphs is set if the lookup's flags ignore base glyphs or ligatures.
	skipsGlyphs bool
}

// A subtable is a table of the library, such as a [tables.LigatureSubs].
type subtable struct {
	coverage tables.Coverage
	table    interface{ Cov() tables.Coverage }
}

const maxNestingDepth = 16

func newLookup[T interface{ Cov() tables.Coverage }](options font.LookupOptions, subtables []T) lookup {
	const ignoreBaseGlyphs, ignoreLigatures = 2, 4
	l := lookup{skipsGlyphs: options.Flag&(ignoreBaseGlyphs|ignoreLigatures) != 0}
	for _, table := range subtables {
		if coverage := table.Cov(); coverage != nil {
			l.coverage.addCoverage(coverage)
			l.subtables = append(l.subtables, subtable{coverage, unwrapContext(table)})
		}
	}
	return l
}

// unwrapContext returns a contextual subtable as its GSUB type, which has the
// same layout as the GPOS one. It returns any other subtable unchanged.
func unwrapContext(table interface{ Cov() tables.Coverage }) interface{ Cov() tables.Coverage } {
	switch t := table.(type) {
	case tables.ContextualSubs:
		return t.Data
	case tables.ChainedContextualSubs:
		return t.Data
	case tables.ContextualPos:
		return unwrapContext(t.Data)
	case tables.ChainedContextualPos:
		return unwrapContext(t.Data)
	case tables.ContextualPos1:
		return tables.ContextualSubs1(t)
	case tables.ContextualPos2:
		return tables.ContextualSubs2(t)
	case tables.ContextualPos3:
		return tables.ContextualSubs3(t)
	case tables.ChainedContextualPos1:
		return tables.ChainedContextualSubs1(t)
	case tables.ChainedContextualPos2:
		return tables.ChainedContextualSubs2(t)
	case tables.ChainedContextualPos3:
		return tables.ChainedContextualSubs3(t)
	}
	return table
}

func compileSubstitutions(source []font.GSUBLookup) (lookups []lookup) {
	for _, l := range source {
		lookups = append(lookups, newLookup(l.LookupOptions, l.Subtables))
	}
	return lookups
}

// applyLookup applies a lookup at position. It returns the position after the
// glyphs that it consumed, or 0 if it did not match.
func (c *Composer) applyLookup(table *layoutTable, index uint16, position, depth int) (next int) {
	l, id := &table.lookups[index], c.glyphs[position].ID
	if !l.coverage.contains(id) {
		return 0
	}
	if c.remainingBudget--; c.remainingBudget < 0 || l.skipsGlyphs || depth > maxNestingDepth {
		c.reject()
		return 0
	}
	if l.pairs != nil {
		return c.applyPairLookup(l, index, position)
	}
	for i := range l.subtables {
		s := &l.subtables[i]
		coverageIndex, ok := s.coverage.Index(id)
		if !ok {
			continue
		}
		if records, length, isContext := c.matchContext(s, coverageIndex, position); !isContext {
			next = c.applySubtable(s, coverageIndex, position)
		} else if length > 0 {
			next = c.applyNestedLookups(table, records, position, position+length, depth)
		}
		if next > 0 {
			return next
		}
	}
	return 0
}

func (c *Composer) applyNestedLookups(table *layoutTable, records []tables.SequenceLookupRecord, start, end, depth int) (next int) {
	for _, record := range records {
		if position := start + int(record.SequenceIndex); position < end {
			previousLength := len(c.glyphs)
			c.applyLookup(table, record.LookupListIndex, position, depth+1)
			end = max(end+len(c.glyphs)-previousLength, position+1)
		}
	}
	return end
}

func (c *Composer) applySubtable(s *subtable, coverageIndex, position int) (next int) {
	g := &c.glyphs[position]
	switch table := s.table.(type) {
	case tables.SingleSubs:
		switch data := table.Data.(type) {
		case tables.SingleSubstData1:
			g.ID += uint16(data.DeltaGlyphID)
		case tables.SingleSubstData2:
			g.ID = data.SubstituteGlyphIDs[coverageIndex]
		}
	case tables.AlternateSubs:
		g.ID = table.AlternateSets[coverageIndex].AlternateGlyphIDs[0]
	case tables.MultipleSubs:
		return c.expandGlyph(position, table.Sequences[coverageIndex].SubstituteGlyphIDs)
	case tables.LigatureSubs:
		for _, ligature := range table.LigatureSets[coverageIndex].Ligatures {
			if c.matchSequence(ligature.ComponentGlyphIDs, nil, position+1, 1) {
				g.ID = ligature.LigatureGlyph
				c.glyphs = slices.Delete(c.glyphs, position+1, position+1+len(ligature.ComponentGlyphIDs))
				return position + 1
			}
		}
		return 0
	case tables.SinglePos:
		switch data := table.Data.(type) {
		case tables.SinglePosData1:
			c.resolveValue(data.ValueRecord).applyTo(g)
		case tables.SinglePosData2:
			c.resolveValue(data.ValueRecords[coverageIndex]).applyTo(g)
		}
	default: // cursive or mark attachment, or reverse chaining
		c.reject()
	}
	return position + 1
}

// expandGlyph replaces the glyph at position with ids.
func (c *Composer) expandGlyph(position int, ids []tables.GlyphID) (next int) {
	length := len(c.glyphs) + len(ids) - 1
	if len(ids) == 0 || length > cap(c.glyphs) {
		c.reject()
		return position + 1
	}
	original := c.glyphs[position]
	c.glyphs = c.glyphs[:length]
	copy(c.glyphs[position+len(ids):], c.glyphs[position+1:])
	for i, id := range ids {
		original.ID = id
		c.glyphs[position+i] = original
	}
	return position + len(ids)
}

// matchContext returns the nested lookups and the input length of the first rule
// of s that matches at position. The length is 0 if none does.
func (c *Composer) matchContext(s *subtable, coverageIndex, position int) (records []tables.SequenceLookupRecord, length int, isContext bool) {
	id := c.glyphs[position].ID
	switch table := s.table.(type) {
	case tables.ContextualSubs1:
		records, length = c.matchRules(table.SeqRuleSet, coverageIndex, nil, position)
	case tables.ContextualSubs2:
		records, length = c.matchRules(table.ClassSeqRuleSet, int(getClass(table.ClassDef, id)), table.ClassDef, position)
	case tables.ContextualSubs3:
		if c.matchCoverages(table.Coverages, position, 1) {
			records, length = table.SeqLookupRecords, len(table.Coverages)
		}
	case tables.ChainedContextualSubs1:
		records, length = c.matchChainedRules(table.ChainedSeqRuleSet, coverageIndex, [3]tables.ClassDef{}, position)
	case tables.ChainedContextualSubs2:
		classes := [3]tables.ClassDef{table.BacktrackClassDef, table.InputClassDef, table.LookaheadClassDef}
		records, length = c.matchChainedRules(table.ChainedClassSeqRuleSet, int(getClass(table.InputClassDef, id)), classes, position)
	case tables.ChainedContextualSubs3:
		if c.matchCoverages(table.InputCoverages, position, 1) && c.matchCoverages(table.BacktrackCoverages, position-1, -1) &&
			c.matchCoverages(table.LookaheadCoverages, position+len(table.InputCoverages), 1) {
			records, length = table.SeqLookupRecords, len(table.InputCoverages)
		}
	default:
		return nil, 0, false
	}
	return records, length, true
}

func (c *Composer) matchRules(sets []tables.SequenceRuleSet, index int, classes tables.ClassDef, position int) ([]tables.SequenceLookupRecord, int) {
	if index < len(sets) {
		for _, rule := range sets[index].SeqRule {
			if c.matchSequence(rule.InputSequence, classes, position+1, 1) {
				return rule.SeqLookupRecords, 1 + len(rule.InputSequence)
			}
		}
	}
	return nil, 0
}

// matchChainedRules takes the class definitions of the backtrack, input and lookahead sequences.
func (c *Composer) matchChainedRules(sets []tables.ChainedSequenceRuleSet, index int, classes [3]tables.ClassDef, position int) ([]tables.SequenceLookupRecord, int) {
	if index < len(sets) {
		for _, rule := range sets[index].ChainedSeqRules {
			length := 1 + len(rule.InputSequence)
			if c.matchSequence(rule.InputSequence, classes[1], position+1, 1) && c.matchSequence(rule.BacktrackSequence, classes[0], position-1, -1) &&
				c.matchSequence(rule.LookaheadSequence, classes[2], position+length, 1) {
				return rule.SeqLookupRecords, length
			}
		}
	}
	return nil, 0
}

// matchSequence compares values with the classes of the glyphs from position on,
// in the direction step, or with their IDs if classes is nil.
func (c *Composer) matchSequence(values []uint16, classes tables.ClassDef, position, step int) bool {
	for _, value := range values {
		if position < 0 || position >= len(c.glyphs) {
			return false
		}
		actual := c.glyphs[position].ID
		if classes != nil {
			actual = getClass(classes, actual)
		}
		if actual != value {
			return false
		}
		position += step
	}
	return true
}

func (c *Composer) matchCoverages(coverages []tables.Coverage, position, step int) bool {
	for _, coverage := range coverages {
		if position < 0 || position >= len(c.glyphs) {
			return false
		}
		if _, ok := coverage.Index(c.glyphs[position].ID); !ok {
			return false
		}
		position += step
	}
	return true
}

func getClass(classes tables.ClassDef, id uint16) (class uint16) {
	if classes != nil {
		class, _ = classes.Class(id)
	}
	return class
}
