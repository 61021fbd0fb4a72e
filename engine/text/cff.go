package text

import (
	"encoding/binary"
	"slices"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// The DICT operators that locate a CFF table's subroutines.
var (
	dictPrivate  = ps.Operator{Operator: 18}
	dictSubrs    = ps.Operator{Operator: 19}
	dictVSIndex  = ps.Operator{Operator: 22}
	dictROS      = ps.Operator{Operator: 30, IsEscaped: true}
	dictFDArray  = ps.Operator{Operator: 36, IsEscaped: true}
	dictFDSelect = ps.Operator{Operator: 37, IsEscaped: true}
)

// A cffTable reads the subroutines of a CFF or CFF2 table, which the library does
// not export. Its methods panic if the table is corrupt.
type cffTable struct {
	data       []byte
	isVersion2 bool

	globalSubroutines [][]byte
	privateDicts      []privateDict
	dictIndices       []uint8 // into privateDicts, by glyph ID
}

type privateDict struct {
	subroutines [][]byte
	vsIndex     int
}

func parseCFFTable(data []byte, isVersion2 bool, glyphCount int) *cffTable {
	t := &cffTable{data: data, isVersion2: isVersion2, dictIndices: make([]uint8, glyphCount)}
	var top cffDict
	offset := int(data[2]) // the header's size
	if isVersion2 {
		length := t.readUint(3, 2)
		top, offset = parseCFFDict(data[offset:][:length]), offset+length
	} else {
		_, offset = t.readIndex(offset) // the names
		topDicts, end := t.readIndex(offset)
		top = parseCFFDict(topDicts[0])
		_, offset = t.readIndex(end) // the strings
	}
	t.globalSubroutines = t.readSubroutines(offset)
	if _, isCIDKeyed := top[dictROS]; !isCIDKeyed && !isVersion2 {
		t.privateDicts = []privateDict{t.readPrivateDict(top)}
		return t
	}
	const maxFontDictCount = 256 // The library truncates an index to a byte.
	fontDicts, _ := t.readIndex(top[dictFDArray].last)
	for _, fontDict := range fontDicts[:min(len(fontDicts), maxFontDictCount)] {
		t.privateDicts = append(t.privateDicts, t.readPrivateDict(parseCFFDict(fontDict)))
	}
	if len(fontDicts) > 1 {
		t.readDictIndices(top[dictFDSelect].last)
	}
	return t
}

func (t *cffTable) readUint(offset, byteCount int) int {
	var padded [4]byte
	copy(padded[4-byteCount:], t.data[offset:offset+byteCount])
	return int(binary.BigEndian.Uint32(padded[:]))
}

// readIndex returns the items of the INDEX at offset, and the offset after it.
func (t *cffTable) readIndex(offset int) (items [][]byte, end int) {
	countSize := 2
	if t.isVersion2 {
		countSize = 4
	}
	count := t.readUint(offset, countSize)
	if offset += countSize; count == 0 {
		return nil, offset
	}
	offsetSize := int(t.data[offset])
	base := offset + (count+1)*offsetSize // Item offsets count from 1.
	end = base + 1
	for i := range count {
		start := end
		end = base + t.readUint(offset+1+(i+1)*offsetSize, offsetSize)
		items = append(items, t.data[start:end:end])
	}
	return items, end
}

// readSubroutines gives CFF2 subroutines the return operator that the format leaves implicit.
func (t *cffTable) readSubroutines(offset int) [][]byte {
	subroutines, _ := t.readIndex(offset)
	if t.isVersion2 {
		for i := range subroutines {
			subroutines[i] = slices.Concat(subroutines[i], []byte{opReturn})
		}
	}
	return subroutines
}

func (t *cffTable) readPrivateDict(parent cffDict) (result privateDict) {
	offset, length := parent[dictPrivate].last, parent[dictPrivate].previous
	if length == 0 {
		return result
	}
	dict := parseCFFDict(t.data[offset:][:length])
	if result.vsIndex = dict[dictVSIndex].last; dict[dictSubrs].last != 0 {
		result.subroutines = t.readSubroutines(offset + dict[dictSubrs].last)
	}
	return result
}

// readDictIndices reads the FDSelect structure at offset.
func (t *cffTable) readDictIndices(offset int) {
	glyphSize, indexSize := 2, 1 // format 3
	switch t.data[offset] {
	case 0:
		copy(t.dictIndices, t.data[offset+1:])
		return
	case 4:
		glyphSize, indexSize = 4, 2
	}
	for i := range t.readUint(offset+1, glyphSize) {
		record := offset + 1 + glyphSize + i*(glyphSize+indexSize)
		first, end := t.readUint(record, glyphSize), t.readUint(record+glyphSize+indexSize, glyphSize)
		indices := t.dictIndices[min(first, len(t.dictIndices)):min(end, len(t.dictIndices))]
		for j := range indices {
			indices[j] = uint8(t.readUint(record+glyphSize, indexSize))
		}
	}
}

// A cffDict holds the last two operands of each operator in a DICT.
type cffDict map[ps.Operator]struct{ previous, last int }

func parseCFFDict(data []byte) cffDict {
	dict := cffDict{}
	if err := new(ps.Machine).Run(data, nil, nil, dict); err != nil {
		panic(err)
	}
	return dict
}

// Context implements [ps.OperatorHandler].
func (cffDict) Context() ps.Context { return ps.TopDict }

// Apply implements [ps.OperatorHandler].
func (d cffDict) Apply(m *ps.Machine, op ps.Operator) error {
	operands := d[op]
	for _, value := range m.ArgStack.Vals[:m.ArgStack.Top] {
		operands.previous, operands.last = operands.last, int(value)
	}
	d[op] = operands
	m.ArgStack.Clear()
	return nil
}
