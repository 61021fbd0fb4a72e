// Package rows checks and converts objects in bulk, by their field tables.
//
// It works on a block of objects a field at a time, so that each choice is made
// once for the block and the inner loops are a few instructions long. The same
// code serves objects in a pool and rows in a save, whose tables differ.
package rows

import (
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
)

// BlockBytes is how much to work on at once, to stay in the fastest cache.
const BlockBytes = 16 << 10

// MinInPlaceRun is the minimum run length that is processed in place.
// Shorter runs are gathered into a scratch block.
const MinInPlaceRun = 64

// PerBlock returns how many objects of that size make a block.
func PerBlock(size uintptr) int { return int(max(1, BlockBytes/max(1, size))) }

// A Column is a number of values at equal distances in memory. Nothing checks
// its bounds: the field tables must be true to the memory.
type Column struct {
	first  unsafe.Pointer
	stride uintptr
	n      int
}

// Of returns the n objects of that size at the start of memory.
func Of(memory []byte, size uintptr, n int) Column {
	return Column{unsafe.Pointer(unsafe.SliceData(memory[:size*uintptr(n)])), size, n}
}

// Len returns the number of values.
func (c Column) Len() int { return c.n }

// Row returns a column of only the i'th value.
func (c Column) Row(i int) Column { return Column{c.at(i), c.stride, 1} }

// Handle returns the i'th value of a column of references.
func (c Column) Handle(i int) *pool.Handle { return (*pool.Handle)(c.at(i)) }

func (c Column) at(i int) unsafe.Pointer { return unsafe.Add(c.first, uintptr(i)*c.stride) }

func (c Column) bytes(i int, size uintptr) []byte { return unsafe.Slice((*byte)(c.at(i)), size) }

// offsetBy returns the values that lie offset bytes into each of c's.
func (c Column) offsetBy(offset uintptr) Column {
	return Column{unsafe.Add(c.first, offset), c.stride, c.n}
}

// items returns the first n values of the array or list f in c's i'th record.
func (c Column) items(i int, f *pool.Field, n int) Column {
	return Column{unsafe.Add(c.at(i), f.Offset), f.Size, n}
}

// length returns the length of the list f in c's i'th record.
func (c Column) length(i int, f *pool.Field) *uint32 {
	return (*uint32)(unsafe.Add(c.at(i), f.LenOffset()))
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// Uint returns the unsigned integer that value holds in 1, 2, 4 or 8 bytes.
func Uint(value []byte) uint64 { return load(unsafe.Pointer(&value[0]), uintptr(len(value))) }

// Int returns the signed integer that value holds in 1, 2, 4 or 8 bytes.
func Int(value []byte) int64 { return signExtend(Uint(value), uintptr(len(value))) }

func signExtend(v uint64, size uintptr) int64 {
	unused := (64 - 8*size) & 63
	return int64(v) << unused >> unused
}

func load(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func store(p unsafe.Pointer, size uintptr, v uint64) {
	switch size {
	case 1:
		*(*uint8)(p) = uint8(v)
	case 2:
		*(*uint16)(p) = uint16(v)
	case 4:
		*(*uint32)(p) = uint32(v)
	default:
		*(*uint64)(p) = v
	}
}
