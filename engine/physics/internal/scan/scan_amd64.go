//go:build !purego

package scan

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/akgl-go/akgl/generated"
)

var hasVectorCode = cpu.X86.HasAVX2

// The assembly reads a collider and the layers after it as two 16-byte rows. An
// index below is out of range if that layout changes; update generator/main.go.
var (
	_ = [1]struct{}{}[unsafe.Offsetof(generated.Collider{}.Offset)]
	_ = [1]struct{}{}[unsafe.Offsetof(generated.Collider{}.Half)-8]
	_ = [1]struct{}{}[unsafe.Offsetof(generated.Collider{}.Kind)-24]
	_ = [1]struct{}{}[unsafe.Offsetof(generated.Body{}.Layers)-unsafe.Offsetof(generated.Body{}.Collider)-28]
)

// findCandidateVector is findCandidateScalar for a positive multiple of
// vectorWidth actors.
func findCandidateVector(r *Region, actors []generated.Actor) int {
	a := &actors[0]
	return findCandidateAVX2((*byte)(unsafe.Pointer(r)), (*byte)(unsafe.Pointer(&a.Pos)), (*byte)(unsafe.Pointer(&a.Body.Collider)),
		int(unsafe.Sizeof(*a)), len(actors), uint32(generated.ColliderKindDefined))
}

//go:noescape
func findCandidateAVX2(region, pos, collider *byte, stride, count int, definedKind uint32) int
