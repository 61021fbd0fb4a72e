package rows

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/layout"
)

// The converters take values that have passed [Check].

func textConverter(from, to uintptr, suggestion string) converter {
	return func(dst, src Column) *ValueError {
		for i := 0; to < from && i < src.n; i++ {
			if field := src.bytes(i, from); field[to] != 0 {
				text := pool.Text(field)
				return Errorf("%.64q is %d bytes and the field now holds %d; %s", text, len(text), to, suggestion)
			}
		}
		copyValues(dst, src, min(from, to))
		if to > from {
			zeroValues(dst.offsetBy(from), to-from)
		}
		return nil
	}
}

// enumConverter renumbers an enum or a set of flags. indexes is from
// [layout.MatchValues].
func enumConverter(from, to pool.Field, indexes []int) (_ converter, partial bool) {
	same := from.Size == to.Size
	for i, j := range indexes {
		same = same && i == j
	}
	if same {
		return nil, false
	}
	newUnmatchedError := func(i int) *ValueError {
		name := from.Enum.Values[i].Name
		return Errorf("%s has no value %s; %s", to.Enum.Name, name, layout.SuggestValueFix(to.Enum, name))
	}
	if from.Kind == pool.KindFlags {
		return flagsConverter(from.Size, to.Size, indexes, from.Layers, newUnmatchedError), false
	}
	if len(indexes) == 0 {
		indexes = []int{layout.Dropped}
	}
	fromSize, toSize := from.Size, to.Size
	return func(dst, src Column) *ValueError {
		for i := range src.n {
			value := load(src.at(i), fromSize)
			if index := indexes[value]; index >= 0 {
				store(dst.at(i), toSize, uint64(index))
			} else if index == layout.Unmatched {
				return newUnmatchedError(int(value))
			}
		}
		return nil
	}, slices.Contains(indexes, layout.Dropped)
}

// flagsConverter looks the flags up a byte at a time.
func flagsConverter(from, to uintptr, indexes []int, layers bool, newUnmatchedError func(int) *ValueError) converter {
	var unmatchedBits, filled uint64
	tables := make([][256]uint64, from)
	move := func(bit, index int) {
		for b := range 256 {
			tables[bit/8][b] |= uint64(b>>(bit%8)&1) << index
		}
		filled |= 1 << index
	}
	for bit, index := range indexes {
		if index == layout.Unmatched {
			unmatchedBits |= 1 << bit
		} else if index >= 0 {
			move(bit, index)
		}
	}
	// A new layer takes the value of a bit that named no layer, so that a mask of
	// all layers, or of all but one, keeps that meaning.
	for index := 0; layers && index < 32 && len(indexes) < 32; index++ {
		if filled>>index&1 == 0 && index >= len(indexes) {
			move(index, index)
		} else if filled>>index&1 == 0 {
			move(31, index)
		}
	}
	return func(dst, src Column) *ValueError {
		for i := range src.n {
			value := load(src.at(i), from)
			if value&unmatchedBits != 0 {
				return newUnmatchedError(bits.TrailingZeros64(value & unmatchedBits))
			}
			result := tables[0][uint8(value)]
			for b := 1; b < len(tables); b++ {
				result |= tables[b][uint8(value>>(8*b))]
			}
			store(dst.at(i), to, result)
		}
		return nil
	}
}

type number interface {
	unsigned | int8 | int16 | int32 | int64 | float32 | float64
}

// numberConverter converts between two kinds of number. It has a suggestion only if
// some values may not fit, and then refuses those that would change.
func numberConverter(from, to pool.Kind, suggestion string) converter {
	switch from {
	case pool.KindInt8:
		return numbersFrom[int8](to, suggestion)
	case pool.KindInt16:
		return numbersFrom[int16](to, suggestion)
	case pool.KindInt32:
		return numbersFrom[int32](to, suggestion)
	case pool.KindInt64:
		return numbersFrom[int64](to, suggestion)
	case pool.KindUint8:
		return numbersFrom[uint8](to, suggestion)
	case pool.KindUint16:
		return numbersFrom[uint16](to, suggestion)
	case pool.KindUint32:
		return numbersFrom[uint32](to, suggestion)
	case pool.KindUint64:
		return numbersFrom[uint64](to, suggestion)
	case pool.KindFloat32:
		return numbersFrom[float32](to, suggestion)
	}
	return numbersFrom[float64](to, suggestion)
}

func numbersFrom[S number](to pool.Kind, suggestion string) converter {
	convert := [...]func(dst, src Column){
		pool.KindInt8: castAll[int8, S], pool.KindInt16: castAll[int16, S],
		pool.KindInt32: castAll[int32, S], pool.KindInt64: castAll[int64, S],
		pool.KindUint8: castAll[uint8, S], pool.KindUint16: castAll[uint16, S],
		pool.KindUint32: castAll[uint32, S], pool.KindUint64: castAll[uint64, S],
		pool.KindFloat32: castAll[float32, S], pool.KindFloat64: castAll[float64, S],
	}[to]
	return func(dst, src Column) *ValueError {
		for i := 0; suggestion != "" && i < src.n; i++ {
			if value := *(*S)(src.at(i)); !fitsExactly(value, to) {
				return Errorf("%v does not fit %s; %s", value, to, suggestion)
			}
		}
		convert(dst, src)
		return nil
	}
}

func castAll[D, S number](dst, src Column) {
	var d, s uintptr
	for range src.n {
		*(*D)(unsafe.Add(dst.first, d)) = D(*(*S)(unsafe.Add(src.first, s)))
		d, s = d+dst.stride, s+src.stride
	}
}

// fitsExactly reports whether a number of kind to can be exactly value.
func fitsExactly[S number](value S, to pool.Kind) bool {
	var magnitude uint64
	if f, isFloat := float64(value), S(1)/2 != 0; !isFloat {
		if magnitude = uint64(value); value < 0 {
			magnitude = -magnitude
		}
	} else if to == pool.KindFloat64 {
		return true
	} else if to == pool.KindFloat32 {
		return math.IsNaN(f) || math.IsInf(f, 0) || math.Abs(f) <= math.MaxFloat32 && float64(float32(f)) == f
	} else if f != math.Trunc(f) || math.Abs(f) >= 1<<64 {
		return false
	} else {
		magnitude = uint64(math.Abs(f))
	}
	digits := layout.GetPrecisionBits(to)
	switch {
	case layout.IsFloat(to):
		return bits.Len64(magnitude)-bits.TrailingZeros64(magnitude) <= digits
	case value < 0:
		return layout.IsSigned(to) && bits.Len64(magnitude-1) <= digits
	}
	return bits.Len64(magnitude) <= digits
}
