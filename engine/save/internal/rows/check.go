package rows

import (
	"bytes"
	"math"
	"unicode/utf8"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
)

// NeedsCheck reports whether some bits are no value of f.
func NeedsCheck(f *pool.Field) bool {
	return f.Kind == pool.KindBool || f.Kind == pool.KindText || f.Enum != nil && !f.Layers || f.Kind == pool.KindRef
}

// Check looks for a bool, text, enum or set of flags that is not valid.
func Check(f *pool.Field, values Column) *ValueError {
	switch f.Kind {
	case pool.KindBool:
		if maxValue := findMax[uint8](values); maxValue > 1 {
			return Errorf("%d is neither true nor false", maxValue)
		}
	case pool.KindEnum:
		// An enum with no values still has its zero.
		if maxValue := findMaxOfSize(values, f.Size); maxValue >= uint64(max(1, len(f.Enum.Values))) {
			return Errorf("%d is not one of the %d values of %s", maxValue, len(f.Enum.Values), f.Enum.Name)
		}
	case pool.KindFlags:
		if maxValue := findMaxOfSize(values, f.Size); maxValue>>len(f.Enum.Values) != 0 {
			return Errorf("%#x has a bit beyond the %d flags of %s", maxValue, len(f.Enum.Values), f.Enum.Name)
		}
	case pool.KindText:
		return checkText(values, f.Size)
	}
	return nil
}

// FindMaxSlot returns the highest slot in a column of references.
func FindMaxSlot(refs Column) uint32 { return findMax[uint32](refs) }

func findMaxOfSize(values Column, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(findMax[uint8](values))
	case 2:
		return uint64(findMax[uint16](values))
	case 4:
		return uint64(findMax[uint32](values))
	}
	return findMax[uint64](values)
}

// findMax reads four values per iteration, so that the comparisons need not wait for
// each other.
func findMax[T unsigned](c Column) T {
	var maxValue uint64
	var offset uintptr
	n, stride := c.n, c.stride
	for ; n >= 4; n, offset = n-4, offset+4*stride {
		p := unsafe.Add(c.first, offset)
		q := unsafe.Add(p, 2*stride)
		a := max(uint64(*(*T)(p)), uint64(*(*T)(unsafe.Add(p, stride))))
		b := max(uint64(*(*T)(q)), uint64(*(*T)(unsafe.Add(q, stride))))
		maxValue = max(maxValue, max(a, b))
	}
	for ; n > 0; n, offset = n-1, offset+stride {
		maxValue = max(maxValue, uint64(*(*T)(unsafe.Add(c.first, offset))))
	}
	return T(maxValue)
}

func checkText(values Column, size uintptr) *ValueError {
	if size > 8 && isPaddedASCII(values, size) {
		return nil
	}
	for i := range values.n {
		field := values.bytes(i, size)
		text := pool.Text(field)
		if padding := field[len(text):]; !utf8.Valid(text) || bytes.Count(padding, []byte{0}) != len(padding) {
			return Errorf("%.64q is not UTF-8 padded with NUL", bytes.TrimRight(field, "\x00"))
		}
	}
	return nil
}

// isPaddedASCII reports whether every value is ASCII in which only NUL follows
// NUL. It compares each 8-byte word with the word one byte later.
func isPaddedASCII(values Column, size uintptr) bool {
	const low, high = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	var invalid uint64
	for start := uintptr(0); start < size-1; start += 8 {
		first := unsafe.Add(values.first, min(start, size-9))
		for offset, end := uintptr(0), uintptr(values.n)*values.stride; offset < end; offset += values.stride {
			p := unsafe.Add(first, offset)
			these, next := *(*uint64)(p), *(*uint64)(unsafe.Add(p, 1))
			// Adding 0x7f sets the high bit of an ASCII byte unless it is NUL.
			invalid |= these | next | (next+low)&^(these+low)
		}
	}
	return invalid&high == 0
}

// HoldsFloats reports whether f's values are made of floats.
func HoldsFloats(f *pool.Field) bool { return f.Kind >= pool.KindFloat32 && f.Kind <= pool.KindRect }

// CanonicalizeNaNs gives every NaN in a field that [HoldsFloats] the same bits.
func CanonicalizeNaNs(f *pool.Field, values Column) {
	if f.Kind == pool.KindFloat64 || f.Kind == pool.KindVec3 {
		canonicalizeNaNs[uint64](values, f.Size, 0x7ff<<52, math.MaxInt64)
	} else {
		canonicalizeNaNs[uint32](values, f.Size, 0xff<<23, math.MaxInt32)
	}
}

func canonicalizeNaNs[T uint32 | uint64](values Column, size uintptr, infinity, magnitude T) {
	for part := uintptr(0); part < size; part += unsafe.Sizeof(infinity) {
		for offset, end := part, uintptr(values.n)*values.stride; offset < end; offset += values.stride {
			if p := (*T)(unsafe.Add(values.first, offset)); *p&magnitude > infinity {
				*p = magnitude
			}
		}
	}
}
