//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func runVectorOp(op *vectorOp, dst, src *byte, dstStride, srcStride uintptr, count int) (exceeded bool)
TEXT ·runVectorOp(SB), NOSPLIT, $0-49
	MOVQ    op+0(FP), BX
	MOVQ    dst+8(FP), DI
	MOVQ    src+16(FP), SI
	MOVQ    dstStride+24(FP), R8
	MOVQ    srcStride+32(FP), R9
	MOVQ    count+40(FP), CX
	VMOVDQU vectorOp_masks(BX), Y2
	VMOVDQU vectorOp_limits(BX), Y3
	VMOVDQU Y3, Y0                  // each lane's maximum, at least its limit
	PCALIGN $64

loop:
	VMOVDQU    (SI), Y1
	VMOVDQU    Y1, (DI)
	VPAND      Y2, Y1, Y1
	VPMAXUD    Y1, Y0, Y0
	ADDQ       R8, DI
	ADDQ       R9, SI
	DECQ       CX
	JNE        loop

	VPXOR  Y3, Y0, Y0
	VPTEST Y0, Y0
	SETNE  exceeded+48(FP)
	VZEROUPPER
	RET
