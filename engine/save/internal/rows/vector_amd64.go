//go:build !purego

package rows

import "golang.org/x/sys/cpu"

var hasVectorPacker = cpu.X86.HasAVX2

// runVectorOp copies and tests count vectors, at least 1.
//
//go:noescape
func runVectorOp(op *vectorOp, dst, src *byte, dstStride, srcStride uintptr, count int) (exceeded bool)
