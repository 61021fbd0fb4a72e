package arena

import "unsafe"

// typeHeader mirrors the start of the descriptor that the compiler emits for
// every type. It is how the collector itself knows what to scan.
// TestPointerTypesAreRejected fails if a Go release moves these fields.
type typeHeader struct {
	_            uintptr // size
	pointerBytes uintptr // the length of the prefix that can hold pointers
	_            [2]uint32
	_            [2]unsafe.Pointer
	_            [2]int32
}

// pointerType mirrors the descriptor of a pointer type.
type pointerType struct {
	_    typeHeader
	elem *typeHeader
}

// containsPointers reports whether the collector would scan what ptr, a pointer
// of any type and possibly nil, points to. It costs three loads.
func containsPointers(ptr any) bool {
	descriptor := *(**pointerType)(unsafe.Pointer(&ptr))
	return descriptor.elem.pointerBytes != 0
}
