package text

import (
	"iter"
	"math"
	"unicode/utf8"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A graphemeBox is the horizontal extent of one grapheme cluster on its line, in ems.
type graphemeBox struct {
	start, end int // in bytes from the start of the paragraph
	// The caret is at leading before the cluster, and at trailing after it.
	leading, trailing float32
}

// visitGraphemeBoxes calls visit for each grapheme cluster of a line, from left to
// right, until it returns false. The clusters of a ligature share its width equally.
func (r *Renderer) visitGraphemeBoxes(p *paragraph, l *line, visit func(graphemeBox) bool) {
	glyphs, startsCluster := p.getLineGlyphs(l), r.layout.byteFlags
	clear(startsCluster[l.start:l.end])
	for i := range glyphs {
		startsCluster[glyphs[i].offset] = true
	}
	for i := 0; i < len(glyphs); {
		first := &glyphs[i]
		var width float32
		for ; i < len(glyphs) && glyphs[i].offset == first.offset; i++ {
			width += glyphs[i].getPenAdvance()
		}
		// An invisible character has no glyph and no width: it joins the box before it.
		startsBox := func(offset int) bool {
			character, _ := utf8.DecodeRuneInString(p.text[offset:])
			return p.isGraphemeStart(offset) && !isInvisible(character)
		}
		start, end, boxCount := int(first.offset), int(first.offset)+1, 1
		for ; end < int(l.end) && !startsCluster[end]; end++ {
			if startsBox(end) {
				boxCount++
			}
		}
		x, step := first.x, width/float32(boxCount)
		if first.level%2 == 1 {
			x, step = x+width, -step
		}
		for offset := start + 1; offset <= end; offset++ {
			if offset == end || startsBox(offset) {
				if !visit(graphemeBox{start, offset, x, x + step}) {
					return
				}
				start, x = offset, x+step
			}
		}
	}
}

// A positionedLine is a line with its position relative to that of the text.
type positionedLine struct {
	paragraph      *paragraph
	line           *line
	paragraphStart int
	topLeft        geom.Vec2
	// caretEnd is the byte offset in the text before which a caret is on this line.
	caretEnd int
}

// visitLines calls visit for each line of s, until it returns false.
func (r *Renderer) visitLines(s string, style *resolvedStyle, visit func(positionedLine) bool) {
	top, lineIndex := r.findFirstBaseline(s, style)-style.ascent, 0
	for start, p := range r.layOutParagraphs(s, style) {
		for i := range p.lines {
			caretEnd := start + len(p.text) + 1
			if i+1 < len(p.lines) {
				caretEnd = start + int(p.lines[i+1].start)
			}
			topLeft := geom.V(style.getLineLeft(p, &p.lines[i]), top+float32(lineIndex)*style.lineStep)
			if lineIndex++; !visit(positionedLine{p, &p.lines[i], start, topLeft, caretEnd}) {
				return
			}
		}
	}
}

// Caret returns the caret before the grapheme cluster at a byte offset in s, as a
// rectangle of zero width relative to the position that s is drawn at.
func (r *Renderer) GetCaret(s string, offset int, style Style) (caret geom.Rect) {
	var resolved resolvedStyle
	if !r.resolveStyle(&resolved, &style, false) {
		return caret
	}
	offset = min(max(offset, 0), len(s))
	r.visitLines(s, &resolved, func(l positionedLine) bool {
		if offset >= l.caretEnd {
			return true
		}
		var x float32
		if l.paragraph.isRightToLeft {
			x = l.line.width
		}
		local, nearestEnd := offset-l.paragraphStart, -1
		r.visitGraphemeBoxes(l.paragraph, l.line, func(box graphemeBox) bool {
			if box.start <= local && local < box.end {
				x = box.leading
				return false
			}
			if box.end <= local && box.end > nearestEnd {
				x, nearestEnd = box.trailing, box.end
			}
			return true
		})
		caret = geom.R(l.topLeft.X+x*resolved.size, l.topLeft.Y, 0, resolved.ascent+resolved.descent)
		return false
	})
	return caret
}

// HitTest returns the byte offset in s of the grapheme boundary nearest to point,
// which is relative to the position that s is drawn at.
func (r *Renderer) HitTest(s string, point geom.Vec2, style Style) (offset int) {
	var resolved resolvedStyle
	if !r.resolveStyle(&resolved, &style, false) {
		return 0
	}
	r.visitLines(s, &resolved, func(l positionedLine) bool {
		x, minDistance := (point.X-l.topLeft.X)/resolved.size, float32(math.Inf(1))
		offset = l.paragraphStart + int(l.line.start)
		r.visitGraphemeBoxes(l.paragraph, l.line, func(box graphemeBox) bool {
			// Where directions meet, two boundaries share an X: the box under the point decides.
			if distance := max(min(box.leading, box.trailing)-x, x-max(box.leading, box.trailing), 0); distance < minDistance {
				minDistance, offset = distance, l.paragraphStart+box.start
				if (x > (box.leading+box.trailing)/2) == (box.trailing > box.leading) {
					offset = l.paragraphStart + box.end
				}
			}
			return true
		})
		return point.Y >= l.topLeft.Y+(resolved.ascent+resolved.descent+resolved.lineStep)/2
	})
	return offset
}

// SelectionRects yields the rectangles that cover s between two byte offsets, in
// either order, relative to the position that s is drawn at. Bidirectional text can
// have several on one line. The loop's body must not call the Renderer.
func (r *Renderer) GetSelectionRects(s string, from, to int, style Style) iter.Seq[geom.Rect] {
	return func(yield func(geom.Rect) bool) {
		r.yieldSelectionRects(s, min(from, to), max(from, to), &style, yield)
	}
}

func (r *Renderer) yieldSelectionRects(s string, from, to int, style *Style, yield func(geom.Rect) bool) {
	var resolved resolvedStyle
	if !r.resolveStyle(&resolved, style, false) {
		return
	}
	r.visitLines(s, &resolved, func(l positionedLine) bool {
		const adjacencyTolerance = 1e-3 // in ems
		var left, right float32
		shouldContinue := true
		flush := func() {
			if right > left && shouldContinue {
				shouldContinue = yield(geom.R(l.topLeft.X+left*resolved.size, l.topLeft.Y, (right-left)*resolved.size, resolved.ascent+resolved.descent))
			}
		}
		r.visitGraphemeBoxes(l.paragraph, l.line, func(box graphemeBox) bool {
			if start := l.paragraphStart + box.start; start >= from && start < to {
				boxLeft, boxRight := min(box.leading, box.trailing), max(box.leading, box.trailing)
				if right == left || boxLeft > right+adjacencyTolerance {
					flush()
					left, right = boxLeft, boxRight
				}
				left, right = min(left, boxLeft), max(right, boxRight)
			}
			return shouldContinue
		})
		flush()
		return shouldContinue && l.caretEnd < to
	})
}
