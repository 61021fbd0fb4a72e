//go:build !amd64 || purego

package bulk

import "unsafe"

var hasVectorCode = false

func (*drawer) writeQuadsVector(_ unsafe.Pointer, _ []uint32, lo, _ int) (stopIndex, written int) {
	return lo, 0
}
