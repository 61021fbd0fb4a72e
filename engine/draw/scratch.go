package draw

import "unsafe"

// scratchWordsPerQuad sizes List.scratch. Sorting takes a Quad for each, and
// filling a polygon at most 42 bytes for each of its points, plus a constant.
const scratchWordsPerQuad = 12

// takeScratch removes count values from the start of scratch, and returns them
// with arbitrary contents. T must hold no pointers, and need at most 4-byte alignment.
func takeScratch[T any](scratch *[]uint32, count int) []T {
	var value T
	words := (*scratch)[:count*int(unsafe.Sizeof(value))/4]
	*scratch = (*scratch)[len(words):]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), count)
}
