package compose

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sort"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

const pairCacheBits = 11

// An adjustment is a GPOS value record with its variation deltas applied.
type adjustment struct{ xOffset, yOffset, advance int16 }

func (a adjustment) applyTo(g *Glyph) {
	g.XOffset += int32(a.xOffset)
	g.YOffset += int32(a.yOffset)
	g.Advance += int32(a.advance)
}

// A cachedPair is the result of a pair adjustment lookup for two glyphs.
type cachedPair struct {
	key           uint64 // 1 + the lookup index, and both glyph IDs
	first, second adjustment
	consumed      uint8 // the number of glyphs; 0 if no subtable has the pair
}

// A pairSubtable is a pair adjustment subtable. The library allocates for each
// value record that it decodes, so those are read from the raw bytes.
type pairSubtable struct {
	coverage           tables.Coverage
	classes1, classes2 tables.ClassDef // nil in format 1
	data               rawTable
}

// A rawTable is big-endian data from the start of a table. Reads past its end return zero.
type rawTable []byte

func (t rawTable) readUint16(offset int) int {
	if offset+2 > len(t) {
		return 0
	}
	return int(binary.BigEndian.Uint16(t[offset:]))
}

func (t rawTable) skip(offset int) rawTable { return t[min(offset, len(t)):] }

// followOffset returns the table that the 16-bit offset at position refers to.
func (t rawTable) followOffset(position int) rawTable { return t.skip(t.readUint16(position)) }

func compilePositionings(source []font.GPOSLookup, gpos rawTable) (lookups []lookup) {
	const extensionLookupType = 9
	for lookupIndex, l := range source {
		compiled := newLookup(l.LookupOptions, l.Subtables)
		rawLookup := gpos.followOffset(8).followOffset(2 + 2*lookupIndex)
		for subtableIndex, table := range l.Subtables {
			pairs, ok := table.(tables.PairPos)
			if !ok || pairs.Cov() == nil {
				continue
			}
			s := pairSubtable{coverage: pairs.Cov(), data: rawLookup.followOffset(6 + 2*subtableIndex)}
			if rawLookup.readUint16(0) == extensionLookupType {
				s.data = s.data.skip(s.data.readUint16(4)<<16 | s.data.readUint16(6))
			}
			if byClass, ok := pairs.Data.(tables.PairPosData2); ok {
				s.classes1, s.classes2 = byClass.ClassDef1, byClass.ClassDef2
			}
			compiled.pairs = append(compiled.pairs, s)
		}
		lookups = append(lookups, compiled)
	}
	return lookups
}

func (c *Composer) applyPairLookup(l *lookup, index uint16, position int) (next int) {
	if position+1 == len(c.glyphs) {
		return 0
	}
	first, second := &c.glyphs[position], &c.glyphs[position+1]
	key := (uint64(index)+1)<<32 | uint64(first.ID)<<16 | uint64(second.ID)
	pair := &c.pairCache[key*0x9e3779b97f4a7c15>>(64-pairCacheBits)]
	if pair.key != key {
		*pair = cachedPair{}
		for i := 0; i < len(l.pairs) && pair.consumed == 0; i++ {
			*pair = c.findPair(&l.pairs[i], first.ID, second.ID)
		}
		pair.key = key
	}
	if pair.consumed == 0 {
		return 0
	}
	pair.first.applyTo(first)
	pair.second.applyTo(second)
	return position + int(pair.consumed)
}

func (c *Composer) findPair(s *pairSubtable, first, second uint16) (pair cachedPair) {
	coverageIndex, ok := s.coverage.Index(first)
	if !ok {
		return pair
	}
	format1, format2 := tables.ValueFormat(s.data.readUint16(4)), tables.ValueFormat(s.data.readUint16(6))
	size1, size2 := 2*bits.OnesCount16(uint16(format1)), 2*bits.OnesCount16(uint16(format2))
	parent, offset := s.data, 0
	if s.data.readUint16(0) == 1 {
		parent = s.data.followOffset(10 + 2*coverageIndex)
		count, stride := parent.readUint16(0), 2+size1+size2
		index := sort.Search(count, func(i int) bool { return parent.readUint16(2+i*stride) >= int(second) })
		if index == count || parent.readUint16(2+index*stride) != int(second) {
			return pair
		}
		offset = 4 + index*stride
	} else {
		class2 := int(getClass(s.classes2, second))
		if class2 == 0 {
			return pair
		}
		offset = 16 + (int(getClass(s.classes1, first))*s.data.readUint16(14)+class2)*(size1+size2)
	}
	pair = cachedPair{first: c.readValue(parent, offset, format1), second: c.readValue(parent, offset+size1, format2), consumed: 1}
	if format2 != 0 {
		pair.consumed = 2
	}
	return pair
}

// readValue decodes the value record at offset in parent.
func (c *Composer) readValue(parent rawTable, offset int, format tables.ValueFormat) adjustment {
	const variationIndexFormat = 0x8000
	var values [4]int16 // X placement, Y placement, X advance, Y advance
	for field := range 8 {
		if format>>field&1 == 0 {
			continue
		}
		if field < len(values) {
			values[field] = int16(parent.readUint16(offset))
		} else if device := parent.followOffset(offset); parent.readUint16(offset) != 0 && device.readUint16(4) == variationIndexFormat {
			index := tables.VariationStoreIndex{DeltaSetOuter: uint16(device.readUint16(0)), DeltaSetInner: uint16(device.readUint16(2))}
			values[field-len(values)] += c.getDelta(index)
		}
		offset += 2
	}
	return adjustment{values[0], values[1], values[2]}
}

func (c *Composer) resolveValue(v tables.ValueRecord) adjustment {
	resolve := func(value int16, device tables.DeviceTable) int16 {
		if index, ok := device.(tables.DeviceVariation); ok {
			value += c.getDelta(tables.VariationStoreIndex(index))
		}
		return value
	}
	return adjustment{resolve(v.XPlacement, v.XPlaDevice), resolve(v.YPlacement, v.YPlaDevice), resolve(v.XAdvance, v.XAdvDevice)}
}

func (c *Composer) getDelta(index tables.VariationStoreIndex) int16 {
	if len(c.face.Coords()) == 0 {
		return 0
	}
	return int16(math.Round(float64(c.face.GDEF.ItemVarStore.GetDelta(index, c.face.Coords()))))
}

// applyKernTable applies the legacy kern table. Like HarfBuzz, it divides each
// value between the two advances.
func (c *Composer) applyKernTable() {
	for _, table := range c.face.Kern {
		if !table.IsHorizontal() || table.IsVariation() {
			continue
		}
		pairs, ok := table.Data.(font.SimpleKerns)
		if !ok || table.IsCrossStream() {
			c.reject()
			return
		}
		for i := 1; i < len(c.glyphs); i++ {
			first, second := &c.glyphs[i-1], &c.glyphs[i]
			value := int32(pairs.KernPair(font.GID(first.ID), font.GID(second.ID)))
			first.Advance += value >> 1
			second.Advance += value - value>>1
			second.XOffset += value - value>>1
		}
	}
}
