// Package testfont writes small TrueType fonts with known metrics.
package testfont

import (
	"encoding/binary"
	"image"
)

// The metrics of every font, in its own units.
const (
	Em      = 1024
	Ascent  = 768
	Descent = 256
	LineGap = 256
)

// A Glyph is a character drawn as a filled rectangle, or as other glyphs.
type Glyph struct {
	Rune       rune
	Advance    int
	Bounds     image.Rectangle // Y points up from the baseline
	Components []int           // glyph indices, counted from 1
}

// A Kern adds to the advance between two glyphs, which are counted from 1.
type Kern struct{ Left, Right, Adjustment int }

// Build returns a font of the glyphs, which must be in order of their runes, as
// the kerns must be of their glyphs. Its .notdef glyph is a bar
// three quarters of an em wide.
func Build(glyphs []Glyph, kerns ...Kern) []byte {
	cmap := encodeUint16s(0, 1, 3, 10, 0, 12, 12, 0)
	cmap = appendUint32s(cmap, 16+12*len(glyphs), 0, len(glyphs))
	var glyf, hmtx, loca []byte
	notdef := Glyph{Advance: Em * 3 / 4, Bounds: image.Rect(0, 0, Em*3/4, Em/4)}
	for i, g := range append([]Glyph{notdef}, glyphs...) {
		if i > 0 {
			cmap = appendUint32s(cmap, int(g.Rune), int(g.Rune), i)
		}
		loca = appendUint32s(loca, len(glyf))
		glyf = append(glyf, g.encodeOutline()...)
		hmtx = append(hmtx, encodeUint16s(g.Advance, 0)...)
	}
	kern := encodeUint16s(0, 1, 0, 14+6*len(kerns), 1, len(kerns), 0, 0, 0)
	for _, k := range kerns {
		kern = append(kern, encodeUint16s(k.Left, k.Right, k.Adjustment)...)
	}
	head, hhea, maxp, post := [27]int{9: Em, 25: 1}, [18]int{2: Ascent, -Descent, LineGap, 17: len(glyphs) + 1}, [16]int{1, 0, len(glyphs) + 1}, [16]int{3}
	tables := [][]byte{cmap, glyf, encodeUint16s(head[:]...), encodeUint16s(hhea[:]...), hmtx, kern, appendUint32s(loca, len(glyf)), encodeUint16s(maxp[:]...), encodeUint16s(post[:]...)}

	file, body := encodeUint16s(1, 0, len(tables), 0, 0, 0), []byte(nil)
	for i, tag := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp", "post"} {
		file = appendUint32s(append(file, tag...), 0, 12+16*len(tables)+len(body), len(tables[i]))
		body = append(append(body, tables[i]...), make([]byte, -len(tables[i])&3)...)
	}
	return append(file, body...)
}

func (g Glyph) encodeOutline() []byte {
	if len(g.Components) > 0 {
		const byOffset, moreComponents = 0x03, 0x20
		data := encodeUint16s(-1, 0, 0, 0, 0)
		for _, component := range g.Components {
			data = append(data, encodeUint16s(byOffset|moreComponents, component, 0, 0)...)
		}
		data[len(data)-7] = byOffset
		return data
	}
	if g.Bounds.Empty() {
		return nil
	}
	const onCurve = 0x0101
	r := g.Bounds
	return encodeUint16s(1, r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, 3, 0, onCurve, onCurve, r.Min.X, 0, r.Dx(), 0, r.Min.Y, r.Dy(), 0, -r.Dy())
}

func encodeUint16s(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func appendUint32s(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}
