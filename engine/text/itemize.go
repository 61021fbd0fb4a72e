package text

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/akgl-go/akgl/engine/text/internal/compose"
)

// decodeCharacters fills l.characters from p's text, and returns the union of their flags.
func (l *layoutEngine) decodeCharacters(p *paragraph) (flags characterFlags) {
	font, characters, count := p.font, l.characters[:cap(l.characters)], 0
	for offset, r := range p.text {
		cached := &font.characters[uint32(r)%characterCacheSize]
		if cached.rune != r || cached.typeface == nil {
			*cached = font.resolveCharacter(r, l.builtIn)
		}
		c := &characters[count]
		*c = *cached
		flags |= cached.flags
		if r >= firstIconRune && p.hasIcons {
			index := r - firstIconRune
			*c = character{typeface: font.typeface, rune: objectReplacement, glyph: uint16(index), advance: l.icons[index].getWidth(), flags: flagStandalone}
		}
		c.offset = int32(offset)
		count++
	}
	l.characters = characters[:count]
	return flags
}

// segmentCharacters runs the segmenter on l.characters.
func (l *layoutEngine) segmentCharacters() {
	runes := l.runeScratch[:len(l.characters)]
	for i := range runes {
		runes[i] = l.characters[i].rune
	}
	l.segmenter.Init(runes)
}

// getByteOffset returns the offset in p of character index, which may be the character count.
func (l *layoutEngine) getByteOffset(p *paragraph, index int) int32 {
	if index == len(l.characters) {
		return int32(len(p.text))
	}
	return l.characters[index].offset
}

// resolveClusters records p's grapheme boundaries, and gives all characters of a
// cluster one typeface, so that a mark is shaped with its base.
func (l *layoutEngine) resolveClusters(p *paragraph) {
	l.segmentCharacters()
	clear(p.graphemeStarts)
	for graphemes := l.segmenter.GraphemeIterator(); graphemes.Next(); {
		grapheme := graphemes.Grapheme()
		cluster := l.characters[grapheme.Offset:][:len(grapheme.Text)]
		base := &cluster[0]
		p.graphemeStarts[base.offset] = true
		if len(cluster) > 1 && base.rune != objectReplacement {
			text := p.text[base.offset:l.getByteOffset(p, grapheme.Offset+len(cluster))]
			covering := p.font.findTypeface(l.builtIn, func(t *typeface) bool { return t.coversCluster(text) })
			for i := range cluster {
				c := &cluster[i]
				c.typeface, c.script = cmp.Or(covering, base.typeface), base.script
				c.flags = c.flags&^(flagStandalone|flagDigit|flagSpace|flagBlank) | flagComplex
			}
		} else if base.rune == ' ' && grapheme.Offset > 0 {
			// A space stays in the typeface of a complex script, so that it does not split the run.
			if previous := &l.characters[grapheme.Offset-1]; previous.flags&flagComplex != 0 && previous.typeface.findGlyph(' ') != 0 {
				*base = character{typeface: previous.typeface, rune: ' ', glyph: previous.typeface.findGlyph(' '), offset: base.offset, flags: flagSpace | flagBlank}
				base.advance = float32(base.typeface.advances[base.glyph]) * base.typeface.emsPerUnit
			}
		}
	}
}

// shapeCharacters splits l.characters into runs of one typeface, script and level,
// and appends their glyphs to l.glyphs in logical order.
func (l *layoutEngine) shapeCharacters(p *paragraph) {
	characters, previousScript := l.characters, language.Common
	for start, end := 0, 0; start < len(characters); start = end {
		first := &characters[start]
		if end++; first.flags&flagOmitted != 0 {
			continue
		}
		if first.flags&flagStandalone != 0 {
			l.appendNominalGlyphs(characters[start:end])
			continue
		}
		script, flags := first.script, first.flags
		for ; end < len(characters); end++ {
			c := &characters[end]
			if c.flags&flagOmitted != 0 {
				continue
			}
			if c.typeface != first.typeface || c.level != first.level || c.flags&flagStandalone != 0 {
				break
			}
			// This is c.script != script && c.script != 0, without a branch that punctuation makes unpredictable.
			if uint64(c.script)*uint64(c.script^script) != 0 {
				if script != 0 {
					break
				}
				script = c.script
			}
			flags |= c.flags
		}
		if previousScript = cmp.Or(script, previousScript); flags&flagComplex == 0 {
			l.shapeRange(p, start, end, previousScript, flags)
		} else {
			l.shapeAroundNumbers(p, start, end, previousScript)
		}
	}
}

// shapeAroundNumbers shapes the numbers of a complex run separately from its words,
// so that the words stay cached while the numbers change.
func (l *layoutEngine) shapeAroundNumbers(p *paragraph, start, end int, script language.Script) {
	var flags characterFlags
	for i := start; i < end; {
		length := measureNumber(l.characters[i:end])
		if length == 0 {
			flags |= l.characters[i].flags
			i++
			continue
		}
		l.shapeRange(p, start, i, script, flags)
		l.shapeRange(p, i, i+length, script, 0)
		i += length
		start, flags = i, 0
	}
	l.shapeRange(p, start, end, script, flags)
}

// measureNumber returns the length of the number that starts characters, with its
// sign and separators, or 0.
func measureNumber(characters []character) (length int) {
	for i := range characters {
		c := &characters[i]
		switch {
		case c.flags&flagDigit != 0:
			length = i + 1
		case i > length || c.flags&flagComplex != 0:
			return length
		case i == 0 && !strings.ContainsRune("+-−", c.rune), i > 0 && !strings.ContainsRune(".,:'’٫٬\u00a0\u202f", c.rune):
			return length
		}
	}
	return length
}

// shapeRange appends the glyphs of the characters from start to end, whose flags have the union flags.
func (l *layoutEngine) shapeRange(p *paragraph, start, end int, script language.Script, flags characterFlags) {
	for start < end && l.characters[start].flags&flagOmitted != 0 {
		start++
	}
	for start < end && l.characters[end-1].flags&flagOmitted != 0 {
		end--
	}
	if start == end {
		return
	}
	run := l.characters[start:end]
	first, isRightToLeft := &run[0], run[0].level%2 == 1
	if flags&flagComplex == 0 && !(isRightToLeft && flags&flagMirrored != 0) {
		composer := first.typeface.composer
		if composer.IsIdentity() {
			l.appendNominalGlyphs(run)
			return
		}
		nominal := l.composeScratch[:0]
		for i := range run {
			if run[i].flags&flagOmitted == 0 {
				nominal = append(nominal, compose.Glyph{ID: run[i].glyph, Cluster: run[i].offset})
			}
		}
		if glyphs, ok := composer.Compose(nominal, script, l.shaper.languageSystem); ok {
			l.appendShapedGlyphs(run, glyphs, 0)
			return
		}
	}
	key := runKey{first.typeface, p.text[first.offset:l.getByteOffset(p, end)], script, isRightToLeft}
	l.appendShapedGlyphs(run, l.shaper.findRun(key).glyphs, first.offset)
}

func (l *layoutEngine) appendNominalGlyphs(run []character) {
	glyphs := l.glyphs
	for i := range run[:l.clampToCapacity(len(run))] {
		c := &run[i]
		if c.flags&flagOmitted != 0 {
			continue
		}
		glyphs = glyphs[:len(glyphs)+1]
		g := &glyphs[len(glyphs)-1]
		g.typeface, g.id, g.offset, g.level, g.kind = c.typeface, c.glyph, c.offset, c.level, getGlyphKind(c)
		g.advance, g.xOffset, g.yOffset = c.advance, 0, 0
	}
	l.glyphs = glyphs
}

// appendShapedGlyphs appends the glyphs of run, whose clusters count from clusterBase.
func (l *layoutEngine) appendShapedGlyphs(run []character, shaped []compose.Glyph, clusterBase int32) {
	t, level, index := run[0].typeface, run[0].level, 0
	for _, g := range shaped[:l.clampToCapacity(len(shaped))] {
		offset := clusterBase + g.Cluster
		for index+1 < len(run) && run[index+1].offset <= offset {
			index++
		}
		kind := getGlyphKind(&run[index])
		if g.ID != run[index].glyph && len(t.outlines[g.ID]) > 0 { // A ligature may start with a space.
			kind = kindVisible
		}
		l.glyphs = append(l.glyphs, placedGlyph{
			typeface: t, id: g.ID, offset: offset, level: level, kind: kind,
			advance: float32(g.Advance) * t.emsPerUnit, xOffset: float32(g.XOffset) * t.emsPerUnit, yOffset: float32(-g.YOffset) * t.emsPerUnit,
		})
	}
}

// clampToCapacity returns how many of count glyphs fit in l.glyphs, and counts a refusal unless all do.
func (l *layoutEngine) clampToCapacity(count int) int {
	if freeCount := cap(l.glyphs) - len(l.glyphs); count > freeCount {
		_ = l.shaper.limit.Refuse() // The engine reports the counter.
		return freeCount
	}
	return count
}

func getGlyphKind(c *character) glyphKind {
	switch {
	case c.flags&(flagStandalone|flagBlank) == 0:
		return kindVisible
	case c.rune == '\t':
		return kindTab
	case c.flags&flagSpace != 0:
		return kindSpace
	case c.flags&flagBlank != 0:
		return kindBlank
	case c.rune == softHyphen:
		return kindSoftHyphen
	case c.rune == objectReplacement && c.glyph != 0:
		return kindIcon
	}
	return kindVisible
}

// isGraphemeStart reports whether a grapheme cluster of p starts at offset, or p ends there.
func (p *paragraph) isGraphemeStart(offset int) bool {
	if offset >= len(p.text) {
		return true
	}
	if p.isComplex {
		return p.graphemeStarts[offset]
	}
	if utf8.RuneStart(p.text[offset]) {
		return true
	}
	// A continuation byte outside a valid sequence is a U+FFFD of its own.
	for start := offset - 1; start >= max(0, offset-utf8.UTFMax+1); start-- {
		if _, size := utf8.DecodeRuneInString(p.text[start:]); start+size > offset {
			return false
		}
	}
	return true
}
