package rows

import "unsafe"

// Structs, unlike arrays, are assigned with no call to memmove.
type (
	bytes16 struct{ Bytes [16]byte }
	bytes32 struct{ Bytes [32]byte }
)

// copyValues copies size bytes from each value of src to the same one of dst.
func copyValues(dst, src Column, size uintptr) {
	switch {
	case size == 0:
	case size == dst.stride && size == src.stride:
		copy(dst.bytes(0, size*uintptr(dst.n)), src.bytes(0, size*uintptr(dst.n)))
	case size == 1:
		copyWhole[uint8](dst, src)
	case size < 4:
		copyEnds[uint16](dst, src, size-2)
	case size == 4:
		copyWhole[uint32](dst, src)
	case size < 8:
		copyEnds[uint32](dst, src, size-4)
	case size == 8:
		copyWhole[uint64](dst, src)
	case size <= 16:
		copyEnds[uint64](dst, src, size-8)
	case size <= 32:
		copyEnds[bytes16](dst, src, size-16)
	case size <= 64:
		copyEnds[bytes32](dst, src, size-32)
	default:
		for i := range dst.n {
			copy(dst.bytes(i, size), src.bytes(i, size))
		}
	}
}

func copyWhole[T unsigned](dst, src Column) {
	var d, s uintptr
	for range dst.n {
		*(*T)(unsafe.Add(dst.first, d)) = *(*T)(unsafe.Add(src.first, s))
		d, s = d+dst.stride, s+src.stride
	}
}

// copyEnds copies each value as two Ts that may overlap, the second at last.
func copyEnds[T unsigned | bytes16 | bytes32](dst, src Column, last uintptr) {
	var d, s uintptr
	for range dst.n {
		to, from := unsafe.Add(dst.first, d), unsafe.Add(src.first, s)
		*(*T)(to) = *(*T)(from)
		*(*T)(unsafe.Add(to, last)) = *(*T)(unsafe.Add(from, last))
		d, s = d+dst.stride, s+src.stride
	}
}

// fill sets each of dst's values, which must be contiguous, to value; or to zero if
// value is nil.
func fill(dst Column, value unsafe.Pointer) {
	all := dst.bytes(0, dst.stride*uintptr(dst.n))
	if value == nil {
		clear(all)
		return
	}
	for done := copy(all, unsafe.Slice((*byte)(value), dst.stride)); done < len(all); {
		done += copy(all[done:], all[:done])
	}
}

// zeroValues clears size bytes of each value.
func zeroValues(dst Column, size uintptr) {
	var zero [64]byte
	for done := uintptr(0); done < size; done += 64 {
		copyValues(dst.offsetBy(done), Column{unsafe.Pointer(&zero), 0, dst.n}, min(64, size-done))
	}
}
