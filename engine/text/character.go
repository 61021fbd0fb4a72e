package text

import (
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/bidi"
)

const (
	noBreakSpace       = '\u00a0'
	softHyphen         = '\u00ad'
	zeroWidthNonJoiner = '\u200c'
	zeroWidthJoiner    = '\u200d'
	fractionSlash      = '\u2044'
	objectReplacement  = '\ufffc'
)

// A character is a code point with the typeface that draws it.
type character struct {
	typeface *typeface // nil in an empty cache entry
	rune     rune
	script   language.Script // zero if it takes the script of its neighbors
	advance  float32         // nominal, in ems
	offset   int32           // in bytes from the start of its paragraph
	glyph    uint16          // nominal
	flags    characterFlags
	level    uint8 // the bidirectional embedding level
}

type characterFlags uint8

const (
	flagComplex    characterFlags = 1 << iota // needs the full shaper
	flagOmitted                               // a control or format character that takes no part in shaping
	flagStandalone                            // is not shaped: a tab, a soft hyphen, an icon or a missing glyph
	flagSpace                                 // may hang past the end of a wrapped line
	flagDigit
	flagBidi     // needs the bidirectional algorithm
	flagMirrored // may have a mirrored glyph in right-to-left text
	flagBlank    // draws nothing
)

// resolveCharacter returns r as f, its fallbacks or builtIn draw it.
func (f *Font) resolveCharacter(r rune, builtIn *Font) character {
	c := character{typeface: f.typeface, rune: r}
	if c.script, c.flags = classifyRune(r); c.flags&flagOmitted != 0 {
		return c
	}
	switch {
	case r == '\t', r == noBreakSpace && f.typeface.findGlyph(r) == 0:
		r = ' '
	case r == softHyphen:
		r = '-'
	}
	if found := f.findTypeface(builtIn, func(t *typeface) bool { return t.findGlyph(r) != 0 }); found != nil {
		c.typeface, c.glyph = found, found.findGlyph(r)
	} else if !isExtender(r) {
		c.flags = c.flags&^flagComplex | flagStandalone
	}
	c.advance = float32(c.typeface.advances[c.glyph]) * c.typeface.emsPerUnit
	if c.glyph == 0 && c.flags&flagBlank != 0 {
		c.advance = 0.25
		if r == '\u3000' || r == '\u2003' { // the ideographic space and the em space
			c.advance = 1
		}
	}
	return c
}

func classifyRune(r rune) (script language.Script, flags characterFlags) {
	switch properties, _ := bidi.LookupRune(r); properties.Class() {
	case bidi.R, bidi.AL, bidi.AN, bidi.RLO, bidi.RLE, bidi.RLI:
		flags = flagBidi
	}
	switch {
	case r == '\t':
		return 0, flagStandalone | flagSpace | flagBlank
	case r == softHyphen:
		return 0, flagStandalone
	case r == noBreakSpace || r == '\u2007' || r == '\u202f':
		return 0, flagBlank
	case unicode.Is(unicode.Zs, r):
		return 0, flagSpace | flagBlank
	case isExtender(r) || r == fractionSlash || r >= '🇦' && r <= '🇿': // Regional indicators pair up.
		return 0, flags | flagComplex
	case isInvisible(r):
		return 0, flags | flagOmitted
	case unicode.IsDigit(r):
		flags |= flagDigit
	case unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf, unicode.Sm) && r != '+' && r != '−':
		flags |= flagMirrored
	}
	switch script = language.LookupScript(r); script {
	case language.Common, language.Inherited, language.Unknown:
		script = 0
	case language.Hiragana:
		script = language.Katakana // They share one OpenType script.
	case language.Latin, language.Greek, language.Cyrillic, language.Armenian, language.Georgian, language.Han, language.Katakana, language.Bopomofo:
	case language.Hangul:
		if r < '\u3131' || r > '\u318e' && r < '가' || r > '힣' { // conjoining jamo
			flags |= flagComplex
		}
	default:
		if flags&flagDigit == 0 && r != '٫' && r != '٬' { // The Arabic separators are parts of numbers.
			flags |= flagComplex
		}
	}
	return script, flags
}

// isExtender reports whether r modifies the character before it.
func isExtender(r rune) bool {
	const mongolianVowelSeparator, firstSkinTone, lastSkinTone = '\u180e', 0x1f3fb, 0x1f3ff
	return unicode.Is(unicode.M, r) || r == zeroWidthJoiner || r == zeroWidthNonJoiner || r == mongolianVowelSeparator ||
		r >= firstSkinTone && r <= lastSkinTone || r == 'ﾞ' || r == 'ﾟ'
}

// isInvisible reports whether r is a control or a default-ignorable character.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || harfbuzz.IsDefaultIgnorable(r) || unicode.In(r, unicode.Zl, unicode.Zp)
}

// NeedsGlyph reports whether a font must have r for text that contains it to be
// drawn. It is false for spaces, and for control and format characters.
func NeedsGlyph(r rune) bool { return !isInvisible(r) && !unicode.Is(unicode.Zs, r) }
