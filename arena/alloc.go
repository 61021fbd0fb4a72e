package arena

import "unsafe"

// Alloc returns n zeroed, aligned values of type T, valid until the arena is
// reset or released to an earlier mark. Within the reserved bytes it costs a
// pointer bump and the zeroing.
//
// It returns [ErrPointers] if T holds a pointer, string, slice, map, channel,
// function or interface, [ErrSize] if n is negative or the block exceeds 1 TiB
// (1 GiB in a 32-bit program), and an [*ExhaustedError] past the ceiling. A
// failure changes no live block and does not allocate.
func Alloc[T any](a *Arena, n int) ([]T, error) {
	block, err := AllocDirty[T](a, n)
	clear(block)
	return block, err
}

// AllocDirty is [Alloc] without the zeroing, so its cost does not depend on n.
// The values are uninitialized: write each before reading it. It suits a list
// that is sized for the worst case and seldom fills.
func AllocDirty[T any](a *Arena, n int) ([]T, error) {
	var elem *T
	size, align := int(unsafe.Sizeof(*elem)), int(unsafe.Alignof(*elem))
	if containsPointers(elem) {
		return nil, ErrPointers
	}
	if uint(n) > maxBytes/uint(max(size, 1)) {
		return nil, ErrSize
	}
	if n*size == 0 {
		return make([]T, n), nil // No bytes, so nothing comes from the heap.
	}
	start := (a.counter.Used + align - 1) &^ (align - 1)
	end := start + n*size
	if end > a.top.end {
		if err := a.chainStack(start, end); err != nil {
			return nil, err
		}
	}
	a.counter.SetUsed(end)
	return unsafe.Slice((*T)(a.top.pointerAt(start)), n), nil
}

// Grow returns block extended to n values, the new ones zeroed. The most recent
// block grows in place if the stack has capacity; any other is copied, and its
// old memory stays in use until it is released. A block that already has n
// values is returned unchanged. Grow fails as [Alloc] does, and then returns
// block.
func Grow[T any](a *Arena, block []T, n int) ([]T, error) {
	if n >= 0 && n <= len(block) {
		return block, nil
	}
	first := unsafe.SliceData(block)
	size := int(unsafe.Sizeof(*first))
	if blockBytes := len(block) * size; blockBytes > 0 && uint(n) <= maxBytes/uint(size) {
		start := a.counter.Used - blockBytes
		if start >= a.top.start && start+n*size <= a.top.end && a.top.pointerAt(start) == unsafe.Pointer(first) {
			a.counter.SetUsed(start + n*size)
			grown := unsafe.Slice(first, n)
			clear(grown[len(block):])
			return grown, nil
		}
	}
	grown, err := Alloc[T](a, n)
	if err != nil {
		return block, err
	}
	copy(grown, block)
	return grown, nil
}

func (s *stack) pointerAt(offset int) unsafe.Pointer { return unsafe.Add(s.base, offset-s.start) }
