package text_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Charstring operators.
const (
	opHStem, opRLineTo, opCallSubr, opReturn, opEndChar = 1, 5, 10, 11, 14
	opBlend, opHintMask, opRMoveTo, opCallGSubr         = 16, 19, 21, 29
)

// encodeOperator encodes an operator of a DICT or a charstring, with 3 bytes for each operand.
func encodeOperator(operator byte, operands ...int) (code []byte) {
	for _, operand := range operands {
		code = binary.BigEndian.AppendUint16(append(code, 28), uint16(operand))
	}
	return append(code, operator)
}

func encodeCall(operator byte, subroutineIndex int) []byte {
	const bias = 107
	return encodeOperator(operator, subroutineIndex-bias)
}

// A cffSpec is a font in which every glyph has the same charstring.
type cffSpec struct {
	isVersion2, hasFontDicts bool
	charstring               []byte
	subroutines              [][]byte // both global and local
}

func (s cffSpec) encodeIndex(items ...[]byte) (index []byte) {
	if index = binary.BigEndian.AppendUint32(nil, uint32(len(items))); !s.isVersion2 {
		index = index[2:]
	}
	if len(items) == 0 {
		return index
	}
	index = append(index, 2)
	for i := range len(items) + 1 {
		index = binary.BigEndian.AppendUint16(index, uint16(1+len(slices.Concat(items[:i]...))))
	}
	return append(index, slices.Concat(items...)...)
}

// buildFont replaces the CFF table of x/image's test font.
func (s cffSpec) buildFont() []byte {
	const glyphCount, escape, sectionSize = 5, 12, 2048
	const charstrings, private, fdArray, fdSelect, variationStore = 1 * sectionSize, 2 * sectionSize, 3 * sectionSize, 4 * sectionSize, 5 * sectionSize
	table, tag := make([]byte, 6*sectionSize), "CFF "
	copy(table[charstrings:], s.encodeIndex(slices.Repeat([][]byte{s.charstring}, glyphCount)...))
	copy(table[private:], slices.Concat(encodeOperator(19, 4), s.encodeIndex(s.subroutines...)))
	privateEntry := encodeOperator(18, 4, private)
	copy(table[fdArray:], s.encodeIndex(encodeOperator(18, 0, 0), privateEntry))
	copy(table[fdSelect:], []byte{3, 0, 1, 0, 0, 1, 0, glyphCount}) // Every glyph uses the second font DICT.
	// One region with no axes, and one subtable that uses it.
	copy(table[variationStore:], []byte{0, 24, 0, 1, 0, 0, 0, 12, 0, 1, 0, 0, 0, 16, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0})

	top := encodeOperator(17, charstrings)
	if s.hasFontDicts {
		top = slices.Concat(top, encodeOperator(escape, fdArray), []byte{36}, encodeOperator(escape, fdSelect), []byte{37})
	} else {
		top = append(top, privateEntry...)
	}
	if s.isVersion2 {
		top, tag = append(top, encodeOperator(24, variationStore)...), "CFF2"
		copy(table, slices.Concat([]byte{2, 0, 5, 0, byte(len(top))}, top, s.encodeIndex(s.subroutines...)))
	} else {
		if s.hasFontDicts {
			top = slices.Concat(encodeOperator(escape, 0, 0, 0), []byte{30}, top)
		}
		copy(table, slices.Concat([]byte{1, 0, 4, 2}, s.encodeIndex([]byte("A")), s.encodeIndex(top), s.encodeIndex(), s.encodeIndex(s.subroutines...)))
	}
	font := readCFFFont()
	record := font[bytes.Index(font, []byte("CFF ")):]
	copy(record, tag)
	binary.BigEndian.PutUint32(record[8:], uint32(len(font)))
	binary.BigEndian.PutUint32(record[12:], uint32(len(table)))
	return append(font, table...)
}

func TestExponentialSubroutinesAreRefused(t *testing.T) {
	for _, spec := range []cffSpec{{}, {hasFontDicts: true}, {isVersion2: true, hasFontDicts: true}} {
		for _, call := range []byte{opCallSubr, opCallGSubr} {
			var ending []byte
			if !spec.isVersion2 {
				ending = []byte{opReturn}
			}
			// The glyph makes 6 to the power of 9 calls.
			spec.charstring, spec.subroutines = encodeCall(call, 9), [][]byte{ending}
			for i := range 9 {
				spec.subroutines = append(spec.subroutines, append(bytes.Repeat(encodeCall(call, i), 6), ending...))
			}
			if _, err := text.NewFont(spec.buildFont()); err == nil || !strings.Contains(err.Error(), "subroutines expand") {
				t.Errorf("CFF2 %t, font DICTs %t, operator %d: the error is %v, expected the limit on subroutines", spec.isVersion2, spec.hasFontDicts, call, err)
			}
		}
	}
}

func TestCFF2GlyphsContinueAfterASubroutine(t *testing.T) {
	// The glyph is a square of half an em. Its hint mask has the value of an operator.
	spec := cffSpec{
		isVersion2: true, hasFontDicts: true,
		charstring: slices.Concat(encodeCall(opCallSubr, 0), encodeCall(opCallGSubr, 1), encodeOperator(opRLineTo, 0), encodeOperator(opRLineTo, 0, 500, -500, 0)),
		subroutines: [][]byte{
			slices.Concat(encodeOperator(opHStem, 0, 20), []byte{opHintMask, opEndChar}),
			slices.Concat(encodeOperator(opRMoveTo, 0, 0), encodeOperator(opBlend, 500, 77, 1)),
		},
	}
	font := must(text.NewFont(spec.buildFont()))
	const expected = 50 * 50 * 255
	if actual := newScreen(0).drawText("0", geom.V(9, 9), text.Style{Font: font, Size: 100}); !font.Has('0') || actual[0].coverage != expected {
		t.Errorf("the glyph is %v, expected a coverage of %d", actual, expected)
	}
}
