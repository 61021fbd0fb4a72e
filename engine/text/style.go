package text

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// DefaultSize is the size of a [Style] that omits it.
const DefaultSize = 16

// An Align says which point of each line lies at the X of the text's position.
type Align uint8

// The alignments. Start is Left in a left-to-right paragraph and Right in a
// right-to-left one, and End is the opposite.
const (
	Left Align = iota
	Center
	Right
	Start
	End
)

// getFraction returns the fraction of a line's width that lies left of the position.
func (a Align) getFraction(isRightToLeft bool) float32 {
	switch {
	case a == Left, a == Start && !isRightToLeft, a == End && isRightToLeft:
		return 0
	case a == Center:
		return 0.5
	}
	return 1
}

// An Anchor says which part of the text lies at the Y of its position.
type Anchor uint8

// The anchors. Baseline is that of the first line.
const (
	Top Anchor = iota
	Middle
	Bottom
	Baseline
)

// A Direction is the base direction of a paragraph, which orders its runs and
// places its trailing punctuation.
type Direction uint8

// The directions. Auto follows each paragraph's first strongly directional character.
const (
	Auto Direction = iota
	LeftToRight
	RightToLeft
)

// An Outline is a border around each glyph. It does not change the text's size.
type Outline struct {
	Width float32 // in the units being drawn in, up to half the text's Size
	Color geom.Color
}

// A Shadow is a copy of the text, with its outline, drawn under it. A transparent
// Color draws none.
type Shadow struct {
	Offset geom.Vec2 // in the units being drawn in
	Color  geom.Color
}

// A Reveal limits drawing to the start of the text. The zero Reveal draws all of it.
type Reveal struct{ countPlusOne int32 }

// RevealFirst returns the Reveal that draws the first count grapheme clusters, each
// at its position in the whole text. An icon and a line ending count as one each.
func RevealFirst(count int) Reveal { return Reveal{int32(min(max(count, 0), math.MaxInt32-1)) + 1} }

// A Style says how text is laid out and drawn. Any field may be omitted.
type Style struct {
	// Font is the typeface; nil means the [Renderer]'s.
	Font *Font
	// Size is the height of the font's em, in the units being drawn in. Zero
	// means [DefaultSize]. Text of a negative, infinite or NaN size is not
	// drawn, and measures zero.
	Size float32
	// Wrap, if above zero, is the width at which lines are broken.
	Wrap float32
	// LineSpacing, if above zero, multiplies the distance between lines.
	LineSpacing float32
	Align       Align
	Anchor      Anchor
	Direction   Direction
	Outline     Outline
	Shadow      Shadow
	Reveal      Reveal
}

// A resolvedStyle is the layout fields of a Style, with the defaults filled in.
type resolvedStyle struct {
	options         paragraphOptions
	size            float32
	ascent, descent float32 // in units, as is lineStep
	lineStep        float32 // from one baseline to the next
	align           Align
	anchor          Anchor
}

// resolveStyle fills resolved, and reports whether the style has a usable size.
func (r *Renderer) resolveStyle(resolved *resolvedStyle, style *Style, hasIcons bool) bool {
	font, size := style.Font, style.Size
	if font == nil {
		font = r.font
	}
	if size == 0 {
		size = DefaultSize
	}
	font.refreshCaches()
	resolved.options = paragraphOptions{font: font, fontGeneration: font.generation, direction: style.Direction, hasIcons: hasIcons}
	if style.Wrap > 0 {
		resolved.options.size, resolved.options.wrap = size, style.Wrap
	}
	t := font.typeface
	resolved.size, resolved.align, resolved.anchor = size, style.Align, style.Anchor
	resolved.ascent, resolved.descent, resolved.lineStep = t.ascent*size, t.descent*size, t.lineHeight*size
	if style.LineSpacing > 0 {
		resolved.lineStep *= style.LineSpacing
	}
	return size > 0 && resolved.lineStep <= math.MaxFloat32
}

// getLineLeft returns the X of the left end of a line of p, relative to the text's position.
func (s *resolvedStyle) getLineLeft(p *paragraph, l *line) float32 {
	return -s.align.getFraction(p.isRightToLeft) * float32(l.width*s.size)
}
