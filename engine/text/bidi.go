package text

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/go-text/typesetting/bidi"
	bidiclass "golang.org/x/text/unicode/bidi"
)

// IsRightToLeft reports whether the first strongly directional character of s,
// outside any isolate, is right-to-left. That is the direction of s under [Auto].
func IsRightToLeft(s string) bool {
	isolateDepth := 0
	for _, r := range s {
		properties, _ := bidiclass.LookupRune(r)
		switch class := properties.Class(); {
		case class == bidiclass.LRI || class == bidiclass.RLI || class == bidiclass.FSI:
			isolateDepth++
		case class == bidiclass.PDI:
			isolateDepth = max(isolateDepth-1, 0)
		case isolateDepth > 0 || r >= firstIconRune:
		case class == bidiclass.L:
			return false
		case class == bidiclass.R || class == bidiclass.AL:
			return true
		}
	}
	return false
}

// The characters that represent each bidirectional class in a skeleton.
const (
	skeletonL, skeletonR, skeletonAL = 'a', 'א', 'ا'
	skeletonEN, skeletonAN           = '0', '٠'
	skeletonES, skeletonET           = '+', '%'
	skeletonCS, skeletonWS           = ',', ' '
	skeletonON, skeletonNSM          = '!', '\u0300'
)

func getSkeletonRune(r rune) rune {
	properties, _ := bidiclass.LookupRune(r)
	representatives := [...]rune{
		bidiclass.L: skeletonL, bidiclass.R: skeletonR, bidiclass.AL: skeletonAL, bidiclass.EN: skeletonEN, bidiclass.AN: skeletonAN,
		bidiclass.ES: skeletonES, bidiclass.ET: skeletonET, bidiclass.CS: skeletonCS, bidiclass.WS: skeletonWS, bidiclass.B: skeletonWS,
		bidiclass.ON: skeletonON, bidiclass.NSM: skeletonNSM,
	}
	if class := int(properties.Class()); class < len(representatives) && representatives[class] != 0 && !properties.IsBracket() {
		return representatives[class]
	}
	return r
}

// resolveLevels sets the embedding level of each character.
//
// The library allocates, so its results are cached. The key is the paragraph's
// skeleton: one representative for each sequence of characters that must get the
// same level. "Score: 7" and "High score: 1,250" both reduce to "a, 0", so a
// changing number is never a cache miss.
func (l *layoutEngine) resolveLevels(isRightToLeft bool) {
	skeleton, indices := l.runeScratch[:0], l.skeletonIndices[:len(l.characters)]
	for i := range l.characters {
		r, last := getSkeletonRune(l.characters[i].rune), len(skeleton)-1
		switch {
		case last >= 0 && extendsUnit(skeleton[last], r):
		case last >= 1 && skeleton[last-1] == r && joinsUnits(skeleton[last], r):
			for j := i - 1; indices[j] == int32(last); j-- {
				indices[j]--
			}
			skeleton = skeleton[:last]
		default:
			skeleton = append(skeleton, r)
		}
		indices[i] = int32(len(skeleton) - 1)
	}
	key := l.skeletonText[:0]
	for _, r := range skeleton {
		key = utf8.AppendRune(key, r)
	}
	levels := l.shaper.findRun(runKey{text: viewAsString(key), isRightToLeft: isRightToLeft}).levels
	for i, index := range indices {
		l.characters[i].level = levels[index]
	}
}

// extendsUnit reports whether next always gets the level of previous.
func extendsUnit(previous, next rune) bool {
	switch previous {
	case skeletonL, skeletonR, skeletonAL:
		return next == previous || next == skeletonNSM
	case skeletonEN, skeletonAN, skeletonET, skeletonWS, skeletonON:
		return next == previous
	}
	return false
}

// joinsUnits reports whether separator always gets the level of the neighbor on
// both its sides, by rules N1 and W4 of UAX #9.
func joinsUnits(separator, neighbor rune) bool {
	switch neighbor {
	case skeletonL, skeletonR, skeletonAL:
		return separator == skeletonWS
	case skeletonEN, skeletonAN:
		return separator == skeletonCS
	}
	return false
}

// bidiRuns mirrors [bidi.Runs], which merges adjacent levels of equal parity and
// exports only the first. That misplaces a number between right-to-left and
// left-to-right words, so the levels are read from its first field.
type bidiRuns struct {
	levels []bidi.Level
	_      []int
}

// If this fails to compile, bidi.Runs has changed and bidiRuns must follow it.
var _ [unsafe.Sizeof(bidiRuns{})]byte = [unsafe.Sizeof(bidi.Runs{})]byte{}

func computeEmbeddingLevels(text string, isRightToLeft bool) []uint8 {
	direction := bidi.LeftToRight
	if isRightToLeft {
		direction = bidi.RightToLeft
	}
	runs := new(bidi.Paragraph).SegmentString(text, direction)
	levels := make([]uint8, utf8.RuneCountInString(text))
	for i, level := range (*bidiRuns)(unsafe.Pointer(&runs)).levels {
		levels[i] = uint8(level)
	}
	return levels
}

// reorderVisually puts one line's glyphs in left-to-right order, by rule L2 of UAX #9.
func reorderVisually(glyphs []placedGlyph) {
	var maxLevel uint8
	for i := range glyphs {
		maxLevel = max(maxLevel, glyphs[i].level)
	}
	for level := maxLevel; level > 0; level-- {
		for start := 0; start < len(glyphs); {
			end := start
			for end < len(glyphs) && glyphs[end].level >= level {
				end++
			}
			slices.Reverse(glyphs[start:end])
			start = end + 1
		}
	}
}
