package bulk

import (
	"errors"
	"fmt"
	"unsafe"
)

// A field locates one field of an object. An absent field is the zero value, which
// reads the position's first bytes and masks them to zero.
type field struct {
	offset int32  // in bytes from Fields.Pos
	mask   uint32 // all ones if the field is present
}

func (f field) isPresent() bool { return f.mask != 0 }

// read returns a present field of the object whose Fields.Pos is at position.
func read[V any](position unsafe.Pointer, f field) V { return *(*V)(unsafe.Add(position, f.offset)) }

// A layout is [Fields] as offsets.
type layout struct {
	stride, posOffset                            uintptr
	motion, kind, scale, tint, flip, angle, time field
	isMotionVelocity                             bool // motion is Fields.Vel, and not Fields.LastPos
}

func newLayout(object unsafe.Pointer, size uintptr, fields Fields) (l layout, err error) {
	if fields.Pos == nil {
		return l, errors.New("Fields.Pos is nil; expected the address of a field")
	}
	if fields.Vel != nil && fields.LastPos != nil {
		return l, errors.New("Fields.Vel and Fields.LastPos are both set; expected at most one")
	}
	locate := func(name string, pointer unsafe.Pointer) field {
		if pointer == nil {
			return field{}
		}
		if uintptr(pointer)-uintptr(object) >= size {
			err = fmt.Errorf("the pointer Fields.%s is outside the object; expected the address of one of its fields", name)
		}
		return field{int32(uintptr(pointer) - uintptr(unsafe.Pointer(fields.Pos))), ^uint32(0)}
	}
	locate("Pos", unsafe.Pointer(fields.Pos))
	l = layout{
		stride: size, posOffset: uintptr(unsafe.Pointer(fields.Pos)) - uintptr(object),
		motion: locate("LastPos", unsafe.Pointer(fields.LastPos)), kind: locate("Kind", unsafe.Pointer(fields.Kind)),
		scale: locate("Scale", unsafe.Pointer(fields.Scale)), tint: locate("Tint", unsafe.Pointer(fields.Tint)),
		flip: locate("FlipX", unsafe.Pointer(fields.FlipX)), angle: locate("Angle", unsafe.Pointer(fields.Angle)),
		time: locate("Time", unsafe.Pointer(fields.Time)),
	}
	if fields.Vel != nil {
		l.motion, l.isMotionVelocity = locate("Vel", unsafe.Pointer(fields.Vel)), true
	}
	return l, err
}
