package text

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font/cff"
	ps "github.com/go-text/typesetting/font/cff/interpreter"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Subroutines nest, so a small corrupt file can take years to interpret. These limit
// the operators and operands. Real fonts use a small fraction of them.
const (
	maxTokensPerGlyph    = 1 << 20
	maxTokensPerFileByte = 256
)

// The charstring operators that affect control flow.
const (
	opReserved, opHStem, opVStem              = 0, 1, 3
	opCallSubr, opReturn, opEscape, opEndChar = 10, 11, 12, 14
	opVSIndex, opBlend, opHStemHM, opHintMask = 15, 16, 18, 19
	opCounterMask, opVStemHM, opCallGSubr     = 20, 23, 29
)

var errInvalidCharstring = errors.New("the charstring is invalid")

// checkCharstrings rejects CFF and CFF2 glyphs whose subroutines expand too far, and sets
// file.cff2. In typesetting v0.3.5 a CFF2 glyph ends with the first subroutine that it
// calls, so the charstrings of file.cff2 have their subroutines inlined.
func checkCharstrings(file *fontFile, cffData, cff2Data []byte) error {
	// The library ignores a table that it cannot parse.
	if parsed, err := cff.Parse(cffData); err == nil {
		var scanner charstringScanner
		return scanner.scanGlyphs(parseCFFTable(cffData, false, len(parsed.Charstrings)), parsed.Charstrings, file.byteSize)
	}
	if parsed, err := cff.ParseCFF2(cff2Data); err == nil {
		file.cff2 = parsed
		scanner := charstringScanner{isInlining: true, variations: parsed.VarStore.ItemVariationDatas}
		return scanner.scanGlyphs(parseCFFTable(cff2Data, true, len(parsed.Charstrings)), parsed.Charstrings, file.byteSize)
	}
	return nil
}

// A charstringScanner follows the control flow of charstrings without drawing them.
type charstringScanner struct {
	isInlining bool
	variations []tables.ItemVariationData

	// The state of one glyph.
	tokenCount  int
	hints       ps.CharstringReader // The stem count gives a hint mask's length.
	regionCount int32               // of the current vsindex
	inlined     []byte
	emittedTop  int32 // the number of operands on the stack that inlined has pushed
}

// scanGlyphs replaces each of charstrings if s.isInlining.
func (s *charstringScanner) scanGlyphs(table *cffTable, charstrings [][]byte, fileSize int) error {
	var machine ps.Machine
	total, maxTotal := 0, maxTokensPerGlyph+maxTokensPerFileByte*fileSize
	for id, charstring := range charstrings {
		private := &table.privateDicts[table.dictIndices[id]]
		s.tokenCount, s.hints, s.regionCount, s.inlined, s.emittedTop = 0, ps.CharstringReader{}, 0, s.inlined[:0], 0
		s.selectVariation(private.vsIndex)
		err := machine.Run(charstring, private.subroutines, table.globalSubroutines, s)
		if total += s.tokenCount; s.tokenCount > maxTokensPerGlyph || total > maxTotal {
			return fmt.Errorf("it is corrupt: at glyph %d its subroutines expand to over %d tokens in a glyph or %d in the font", id, maxTokensPerGlyph, maxTotal)
		}
		if s.isInlining && err != nil {
			charstrings[id] = []byte{opReserved} // The glyph counts as missing.
		} else if s.isInlining {
			charstrings[id] = slices.Clone(s.inlined)
		}
	}
	return nil
}

func (s *charstringScanner) selectVariation(vsIndex int) {
	if uint(vsIndex) < uint(len(s.variations)) {
		s.regionCount = int32(len(s.variations[vsIndex].RegionIndexes))
	}
}

// Context implements [ps.OperatorHandler].
func (*charstringScanner) Context() ps.Context { return ps.Type2Charstring }

// Apply implements [ps.OperatorHandler].
func (s *charstringScanner) Apply(m *ps.Machine, op ps.Operator) error {
	stack := &m.ArgStack
	if s.tokenCount += 1 + int(stack.Top); s.tokenCount > maxTokensPerGlyph {
		return errInvalidCharstring
	}
	if op.IsEscaped {
		s.emitOperator(stack, opEscape, op.Operator)
		stack.Clear()
		return nil
	}
	switch op.Operator {
	case opCallSubr:
		return ps.LocalSubr(m)
	case opCallGSubr:
		return ps.GlobalSubr(m)
	case opReturn:
		return m.Return()
	case opEndChar:
		return ps.ErrInterrupt
	case opHintMask, opCounterMask:
		s.emitOperator(stack, opVStem) // There is no hinting, so the mask is omitted.
		s.hints.Hintmask(m)
		return nil
	case opBlend:
		s.emitOperator(stack, opBlend)
		if stack.Top == 0 {
			return errInvalidCharstring
		}
		resultCount := int64(stack.Pop())
		if resultCount < 0 || resultCount*int64(s.regionCount+1) > int64(stack.Top) {
			return errInvalidCharstring
		}
		stack.Top -= int32(resultCount) * s.regionCount
		s.emittedTop = stack.Top
		return nil
	case opHStem, opVStem, opHStemHM, opVStemHM:
		s.hints.Hstem(m)
	case opVSIndex:
		if stack.Top > 0 {
			s.selectVariation(int(stack.Vals[stack.Top-1]))
		}
	}
	s.emitOperator(stack, op.Operator)
	stack.Clear()
	return nil
}

// emitOperator appends the pending operands and the bytes of an operator to s.inlined.
func (s *charstringScanner) emitOperator(stack *ps.ArgStack, operator ...byte) {
	if !s.isInlining {
		return
	}
	const maxByteOperand, byteBias, int16Prefix, fixedPrefix = 107, 139, 28, 255
	for _, value := range stack.Vals[min(s.emittedTop, stack.Top):stack.Top] {
		switch integer := int16(value); {
		case float64(integer) != value:
			s.inlined = binary.BigEndian.AppendUint32(append(s.inlined, fixedPrefix), uint32(int32(value*(1<<16))))
		case integer >= -maxByteOperand && integer <= maxByteOperand:
			s.inlined = append(s.inlined, byte(integer+byteBias))
		default:
			s.inlined = binary.BigEndian.AppendUint16(append(s.inlined, int16Prefix), uint16(integer))
		}
	}
	s.inlined, s.emittedTop = append(s.inlined, operator...), 0
}
