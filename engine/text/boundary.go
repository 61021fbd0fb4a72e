package text

import (
	"math"
	"unicode"
)

// CountGraphemes returns the number of grapheme clusters in s, as [RevealFirst] counts them.
func (r *Renderer) CountGraphemes(s string) int { return r.countGraphemes(s, false) }

// CountMarkupGraphemes is [Renderer.CountGraphemes] for markup.
func (r *Renderer) CountMarkupGraphemes(m Markup) int {
	plain := r.markup.parse(m)
	return r.countGraphemes(plain, r.markup.hasIcons)
}

func (r *Renderer) countGraphemes(s string, hasIcons bool) int {
	var style resolvedStyle
	r.resolveStyle(&style, &Style{}, hasIcons)
	_, count := r.skipGraphemes(s, &style, math.MaxInt)
	return count
}

// skipGraphemes returns the byte offset after up to maxCount grapheme clusters of s, and their count.
func (r *Renderer) skipGraphemes(s string, style *resolvedStyle, maxCount int) (offset, count int) {
	for start, p := range r.layOutParagraphs(s, style) {
		// The end of a paragraph is the start of its line ending.
		for i := range min(len(p.text)+1, len(s)-start) {
			if !p.isGraphemeStart(i) {
				continue
			}
			if count == maxCount {
				return start + i, count
			}
			count++
		}
	}
	return len(s), count
}

// NextGrapheme returns the first grapheme boundary of s after a byte offset, or len(s).
func (r *Renderer) FindNextGrapheme(s string, offset int) int {
	_, next := r.findBoundaries(s, offset, false)
	return next
}

// PreviousGrapheme returns the last grapheme boundary of s before a byte offset, or 0.
func (r *Renderer) FindPreviousGrapheme(s string, offset int) int {
	previous, _ := r.findBoundaries(s, offset, false)
	return previous
}

// NextWord returns the start of the first word of s after a byte offset, or len(s).
func (r *Renderer) FindNextWord(s string, offset int) int {
	_, next := r.findBoundaries(s, offset, true)
	return next
}

// PreviousWord returns the start of the last word of s before a byte offset, or 0.
func (r *Renderer) FindPreviousWord(s string, offset int) int {
	previous, _ := r.findBoundaries(s, offset, true)
	return previous
}

// findBoundaries returns the nearest word or grapheme boundaries on each side of
// offset. It only segments s, so it never shapes.
func (r *Renderer) findBoundaries(s string, offset int, byWord bool) (previous, next int) {
	l := &r.layout
	next = len(s)
	consider := func(boundary int) {
		if boundary < offset {
			previous = max(previous, boundary)
		} else if boundary > offset {
			next = min(next, boundary)
		}
	}
	for start := 0; start <= next; {
		text, nextStart := l.splitParagraph(s[start:])
		runes, offsets := l.runeScratch[:0], l.skeletonIndices[:0]
		for i, character := range text {
			runes, offsets = append(runes, character), append(offsets, int32(i))
		}
		l.segmenter.Init(runes)
		if byWord {
			for words := l.segmenter.LineIterator(); words.Next(); {
				if word := words.Line(); !unicode.IsSpace(word.Text[0]) {
					consider(start + int(offsets[word.Offset]))
				}
			}
		} else {
			for graphemes := l.segmenter.GraphemeIterator(); graphemes.Next(); {
				consider(start + int(offsets[graphemes.Grapheme().Offset]))
			}
			if nextStart >= 0 {
				consider(start + len(text))
			}
		}
		if nextStart < 0 {
			break
		}
		start += nextStart
	}
	return previous, next
}
