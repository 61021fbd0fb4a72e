package text

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"github.com/akgl-go/akgl/engine/text/internal/compose"
)

// A placedGlyph is a glyph on a line. Distances are in ems, and Y points down, so
// that text breaks at the same positions at every pixel scale.
type placedGlyph struct {
	typeface         *typeface
	x, advance       float32 // the pen position, from the left of the line
	xOffset, yOffset float32
	offset           int32  // of its cluster, in bytes from the start of the paragraph
	id               uint16 // the glyph ID, or the index of an icon
	level            uint8
	kind             glyphKind
}

type glyphKind uint8

const (
	kindVisible glyphKind = iota
	kindIcon
	kindBlank
	kindSpace
	kindTab
	kindSoftHyphen
)

// A line is the part of a paragraph on one baseline. Spaces at which it wraps belong to no line.
type line struct {
	firstGlyph, endGlyph int32 // in the paragraph's glyphs, which are in visual order
	start, end           int32 // in the paragraph's text
	width                float32
}

// paragraphOptions is all but the text that determines a layout.
type paragraphOptions struct {
	font           *Font
	fontGeneration uint32
	size, wrap     float32 // both zero without wrapping
	direction      Direction
	hasIcons       bool // runes from firstIconRune on are icons
}

// A paragraph is the layout of text that has no line ending. It is valid until
// the next call to findParagraph.
type paragraph struct {
	paragraphOptions
	text           string
	glyphs         []placedGlyph
	lines          []line // at least one
	graphemeStarts []bool // by byte, if isComplex; otherwise each rune is a cluster
	width          float32
	hash           uint32
	isComplex      bool
	isRightToLeft  bool
}

// A layoutEngine lays out paragraphs into fixed buffers, which are also its cache.
// When one fills, all are cleared: a layout is recomputed without allocating.
type layoutEngine struct {
	builtIn *Font
	icons   []icon
	shaper  shaper

	clearCount     uint32
	table          []int32 // an open-addressed hash table of 1 + the index in paragraphs
	seed           maphash.Seed
	paragraphs     []paragraph
	text           []byte
	graphemeStarts []bool // parallel to text
	glyphs         []placedGlyph
	lines          []line

	// Scratch for one paragraph of up to maxParagraphBytes.
	maxParagraphBytes int
	segmenter         segmenter.Segmenter
	characters        []character
	runeScratch       []rune
	byteFlags         []bool
	skeletonIndices   []int32
	skeletonText      []byte
	composeScratch    []compose.Glyph
}

func (l *layoutEngine) initialize(builtIn *Font, c Config) {
	const glyphsPerParagraph = 8
	maxBytes, paragraphCount := c.CacheSize/2, c.CacheSize/glyphsPerParagraph
	*l = layoutEngine{
		builtIn: builtIn, icons: make([]icon, 1), seed: maphash.MakeSeed(), maxParagraphBytes: maxBytes,
		table:           make([]int32, 1<<bits.Len(uint(2*paragraphCount-1))),
		paragraphs:      make([]paragraph, 0, paragraphCount),
		text:            make([]byte, 0, 2*c.CacheSize),
		graphemeStarts:  make([]bool, 2*c.CacheSize),
		glyphs:          make([]placedGlyph, 0, c.CacheSize),
		lines:           make([]line, 0, maxBytes+paragraphCount),
		characters:      make([]character, 0, maxBytes),
		runeScratch:     make([]rune, maxBytes),
		byteFlags:       make([]bool, maxBytes+1),
		skeletonIndices: make([]int32, maxBytes),
		skeletonText:    make([]byte, 0, 2*maxBytes),
		composeScratch:  make([]compose.Glyph, 0, maxBytes),
	}
	l.shaper.initialize(c)
	l.segmenter.Init(l.runeScratch) // This grows its buffers to their final size.
}

func (l *layoutEngine) clearParagraphs() {
	l.clearCount++
	clear(l.table)
	l.paragraphs, l.text, l.glyphs, l.lines = l.paragraphs[:0], l.text[:0], l.glyphs[:0], l.lines[:0]
}

// splitParagraph returns the first paragraph of s, and the offset of the next, or
// -1 if there is none. A paragraph over maxParagraphBytes is split, at a space if
// possible, and counted as a refusal.
func (l *layoutEngine) splitParagraph(s string) (first string, next int) {
	for i := range min(len(s), l.maxParagraphBytes+1) {
		if c := s[i]; c > '\r' && c != "\u2028"[0] {
			continue
		}
		for _, ending := range [...]string{"\r\n", "\n", "\r", "\u2028", "\u2029"} {
			if strings.HasPrefix(s[i:], ending) {
				return s[:i], i + len(ending)
			}
		}
	}
	if len(s) <= l.maxParagraphBytes {
		return s, -1
	}
	_ = l.shaper.limit.Refuse() // The engine reports the counter.
	end := l.maxParagraphBytes
	if space := strings.LastIndexByte(s[:end], ' '); space > end/2 {
		return s[:space], space + 1
	}
	for end > l.maxParagraphBytes-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end], end
}

// findParagraph returns the layout of text, which it does not retain.
func (l *layoutEngine) findParagraph(text string, options *paragraphOptions) *paragraph {
	hash := uint32(maphash.String(l.seed, text)) + (math.Float32bits(options.wrap)^math.Float32bits(options.size)>>7)*goldenRatio>>12
	mask := uint32(len(l.table) - 1)
	slot := hash & mask
	for ; l.table[slot] != 0; slot = (slot + 1) & mask {
		if p := &l.paragraphs[l.table[slot]-1]; p.hash == hash && p.paragraphOptions == *options && p.text == text {
			return p
		}
	}
	// Shaping can give a character several glyphs.
	if len(l.glyphs)+2*len(text)+32 > cap(l.glyphs) || len(l.paragraphs) == cap(l.paragraphs) ||
		len(l.text)+len(text) > cap(l.text) || len(l.lines)+len(text) >= cap(l.lines) {
		l.clearParagraphs()
		slot = hash & mask
	}
	start := len(l.text)
	l.text = append(l.text, text...)
	l.paragraphs = l.paragraphs[:len(l.paragraphs)+1]
	l.table[slot] = int32(len(l.paragraphs))
	p := &l.paragraphs[len(l.paragraphs)-1]
	p.paragraphOptions, p.hash, p.text, p.graphemeStarts = *options, hash, viewAsString(l.text[start:]), l.graphemeStarts[start:len(l.text)]
	l.layOutParagraph(p)
	return p
}

func (l *layoutEngine) layOutParagraph(p *paragraph) {
	flags := l.decodeCharacters(p)
	if p.isComplex = flags&flagComplex != 0; p.isComplex {
		l.resolveClusters(p)
	}
	p.isRightToLeft = p.direction == RightToLeft || p.direction == Auto && flags&flagBidi != 0 && IsRightToLeft(p.text)
	isBidi := (p.isRightToLeft || flags&flagBidi != 0) && p.text != ""
	if isBidi {
		l.resolveLevels(p.isRightToLeft)
	}
	firstGlyph, firstLine := len(l.glyphs), len(l.lines)
	l.shapeCharacters(p)
	p.glyphs = l.glyphs[firstGlyph:]
	if p.isComplex {
		for i := range p.glyphs {
			for g := &p.glyphs[i]; !p.graphemeStarts[g.offset]; {
				g.offset--
			}
		}
	}
	l.breakLines(p)
	p.lines, p.width = l.lines[firstLine:], 0
	for i := range p.lines {
		current := &p.lines[i]
		if glyphs := p.getLineGlyphs(current); isBidi {
			reorderVisually(glyphs)
			var x float32
			for j := range glyphs {
				glyphs[j].x = x
				x += glyphs[j].getPenAdvance()
			}
		}
		p.width = max(p.width, current.width)
	}
}

func (p *paragraph) getLineGlyphs(l *line) []placedGlyph { return p.glyphs[l.firstGlyph:l.endGlyph] }

// getPenAdvance returns how far g moves the pen. A soft hyphen at which a line wraps is kindVisible.
func (g *placedGlyph) getPenAdvance() float32 {
	if g.kind == kindSoftHyphen {
		return 0
	}
	return g.advance
}

func (g *placedGlyph) canHang() bool { return g.kind == kindSpace || g.kind == kindTab }

// advancePen places g at x and returns the next pen position.
func (g *placedGlyph) advancePen(x float32) float32 {
	if g.x = x; g.kind == kindTab {
		g.advance = measureTab(g, x)
	}
	return x + g.getPenAdvance()
}

// measureTab returns the distance from x to the next tab stop.
func measureTab(g *placedGlyph, x float32) float32 {
	const spacesPerTab = 4
	interval := float64(spacesPerTab * float32(g.typeface.advances[g.id]) * g.typeface.emsPerUnit)
	if g.id == 0 || interval <= 0 {
		interval = 1
	}
	// The epsilon keeps rounding from leaving the pen just before a stop.
	return float32((math.Floor(float64(x)/interval+1e-3)+1)*interval) - x
}

// breakLines appends p's lines to l.lines, and places its glyphs in logical order.
func (l *layoutEngine) breakLines(p *paragraph) {
	var width float32
	for i := range p.glyphs {
		if g := &p.glyphs[i]; g.kind == kindVisible {
			g.x = width
			width += g.advance
		} else {
			width = g.advancePen(width)
		}
	}
	if p.wrap == 0 || !p.exceedsWrap(width) {
		l.lines = append(l.lines, line{endGlyph: int32(len(p.glyphs)), end: int32(len(p.text)), width: width})
		return
	}
	if !p.isComplex {
		l.segmentCharacters()
	}
	canBreak := l.byteFlags[:len(p.text)+1]
	clear(canBreak)
	for opportunities := l.segmenter.LineIterator(); opportunities.Next(); {
		canBreak[l.getByteOffset(p, opportunities.Line().Offset)] = true
	}
	for first, start := 0, int32(0); first < len(p.glyphs); {
		fitted, next := p.fitLine(first, canBreak)
		if fitted.start, first = start, next; next < len(p.glyphs) {
			start = p.glyphs[next].offset
		}
		l.lines = append(l.lines, fitted)
	}
}

func (p *paragraph) exceedsWrap(width float32) bool { return float32(width*p.size) > p.wrap }

// fitLine returns the longest line that starts at glyph first, and the first glyph
// of the next. canBreak marks the byte offsets of the break opportunities.
func (p *paragraph) fitLine(first int, canBreak []bool) (fitted line, next int) {
	const zeroWidthSpace = "\u200b"
	endLine := func(endGlyph int, width float32) line {
		end := int32(len(p.text))
		if endGlyph < len(p.glyphs) {
			end = p.glyphs[endGlyph].offset
		}
		for end > p.glyphs[first].offset && strings.HasSuffix(p.text[:end], zeroWidthSpace) {
			end -= int32(len(zeroWidthSpace))
		}
		return line{firstGlyph: int32(first), endGlyph: int32(endGlyph), end: end, width: width}
	}
	var x, trimmedWidth float32
	trimmedEnd := first // after the last glyph that cannot hang
	// The latest break opportunity, and the latest cluster boundary for a word that is too long.
	var atWord, atCluster line
	var afterWord, afterCluster int
	for i := first; i < len(p.glyphs); i++ {
		g := &p.glyphs[i]
		if i > first && g.offset != p.glyphs[i-1].offset && !g.canHang() && g.kind != kindSoftHyphen {
			previous := &p.glyphs[i-1]
			atCluster, afterCluster = endLine(trimmedEnd, trimmedWidth), i
			// Omitted characters have no glyph, so the opportunity may precede g's offset.
			if trimmedEnd > first && slices.Contains(canBreak[previous.offset+1:g.offset+1], true) {
				if previous.kind != kindSoftHyphen {
					atWord, afterWord = atCluster, i
				} else if width := x + previous.advance; !p.exceedsWrap(width) {
					atWord, afterWord = endLine(i, width), i
				}
			}
		}
		if x = g.advancePen(x); g.canHang() {
			continue
		}
		if p.exceedsWrap(x) && afterWord > 0 {
			if last := &p.glyphs[afterWord-1]; last.kind == kindSoftHyphen {
				last.kind = kindVisible
			}
			return atWord, afterWord
		}
		if p.exceedsWrap(x) && afterCluster > 0 {
			return atCluster, afterCluster
		}
		trimmedEnd, trimmedWidth = i+1, x
	}
	if p.exceedsWrap(x) {
		return endLine(trimmedEnd, trimmedWidth), len(p.glyphs)
	}
	return endLine(len(p.glyphs), x), len(p.glyphs)
}
