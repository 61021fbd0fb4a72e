//go:build !purego

package bulk

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/akgl-go/akgl/engine/draw"
)

var hasVectorCode = cpu.X86.HasAVX2

// An index below is out of range if a layout that the assembly assumes changes.
var (
	_ = [1]struct{}{}[unsafe.Sizeof(draw.Quad{})-40]
	_ = [1]struct{}{}[unsafe.Offsetof(draw.Quad{}.Source)-24]
	_ = [1]struct{}{}[unsafe.Offsetof(draw.Quad{}.Color)-32]
	_ = [1]struct{}{}[unsafe.Offsetof(draw.Quad{}.Texture)-38]
	_ = [1]struct{}{}[unsafe.Sizeof(template{})-64]
	_ = [1]struct{}{}[templatesPerKind-16]
)

// vectorArguments are the arguments of writeQuadsAVX2 that change with each call.
type vectorArguments struct {
	position    unsafe.Pointer // of the object at index lo
	generations unsafe.Pointer // of index 0
	templates   *template
	quads       *draw.Quad
	sortY       *float32
	lo, hi      int
	kindCount   int
	// alwaysLive is ORed with each generation. For a slice it is 1, and generations is any readable memory.
	alwaysLive uint32
	// hasModifiers is set if there is a motion, scale, tint or flip field.
	hasModifiers bool
}

// writeQuadsVector is writeQuad for each live object from index lo up to hi, for which there
// must be free quads. It stops early at an invalid kind, and at an appearance with no picture.
func (b *drawer) writeQuadsVector(positions unsafe.Pointer, generations []uint32, lo, hi int) (stopIndex, written int) {
	l := &b.layout
	arguments := vectorArguments{
		position: unsafe.Add(positions, uintptr(lo)*l.stride), generations: unsafe.Pointer(unsafe.SliceData(generations)),
		templates: &b.templates[0], quads: &b.writer.Free[b.quadCount], sortY: &b.sortY[0], lo: lo, hi: hi, kindCount: len(b.appearances),
		hasModifiers: l.motion.mask|l.scale.mask|l.tint.mask|l.flip.mask != 0,
	}
	if generations == nil {
		arguments.generations, arguments.alwaysLive = positions, 1
	}
	return writeQuadsAVX2(&b.parameters, &arguments)
}

//go:noescape
func writeQuadsAVX2(p *parameters, arguments *vectorArguments) (stopIndex, written int)
