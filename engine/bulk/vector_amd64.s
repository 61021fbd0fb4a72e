//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each iteration writes one object's quad, and advances past it only if the
// object is live and visible, so that culling never mispredicts a branch.
//
// R8 p, R9 arguments, SI the object's position, CX its index, DI the next quad,
// R10 generations, R11 the next sortY, R12 templates, R13 the kind's offset.
// A vector holds (x, y) in every pair of lanes.

#define OFFSET(name) (parameters_layout+name+field_offset)(R8)
#define MASK(name) (parameters_layout+name+field_mask)(R8)

// SELECT_TEMPLATE sets BX to the index of the object's unmirrored template.
#define SELECT_TEMPLATE \
	MOVBLZX (SI)(R13*1), BX \
	ANDL    MASK(layout_kind), BX \
	CMPQ    BX, vectorArguments_kindCount(R9) \
	JAE     done \
	MOVL    CX, AX \
	ANDL    $(const_phaseCount-1), AX \
	SHLL    $4, BX \
	ADDL    AX, BX

// LOAD_FILL turns BX into a byte offset, and loads that template's fill into X3.
#define LOAD_FILL \
	SHLL    $6, BX \
	CMPW    (template_fill+fill_texture)(R12)(BX*1), $0 \
	JEQ     done \
	VMOVUPS template_fill(R12)(BX*1), X3

// STORE_QUAD stores the corners Y2 and the fill X3 of the object at Y0, which is
// visible if it is within limit of the center. It then compares CX with the end.
#define STORE_QUAD(limit) \
	VMOVUPS    Y2, (DI) \
	VMOVUPS    X3, 24(DI) \
	PREFETCHT0 1024(DI) \
	VEXTRACTPS $1, X0, (R11) \
	VSUBPS     X13, X0, X0 \
	VANDPS     X12, X0, X0 \
	VCMPPS     $2, limit, X0, X0 \
	VMOVMSKPS  X0, AX \
	INCL       AX \
	SHRL       $4, AX \
	MOVL       (R10)(CX*4), DX \
	ORL        vectorArguments_alwaysLive(R9), DX \
	ANDL       DX, AX \
	LEAQ       (R11)(AX*4), R11 \
	LEAQ       (AX)(AX*4), AX \
	LEAQ       (DI)(AX*8), DI \
	ADDQ       (parameters_layout+layout_stride)(R8), SI \
	INCQ       CX \
	CMPQ       CX, vectorArguments_hi(R9)

// func writeQuadsAVX2(p *parameters, arguments *vectorArguments) (stopIndex, written int)
TEXT ·writeQuadsAVX2(SB), NOSPLIT, $0-32
	MOVQ    p+0(FP), R8
	MOVQ    arguments+8(FP), R9
	MOVQ    vectorArguments_position(R9), SI
	MOVQ    vectorArguments_lo(R9), CX
	MOVQ    vectorArguments_quads(R9), DI
	MOVQ    vectorArguments_generations(R9), R10
	MOVQ    vectorArguments_sortY(R9), R11
	MOVQ    vectorArguments_templates(R9), R12
	MOVLQSX OFFSET(layout_kind), R13

	VBROADCASTSD parameters_offset(R8), Y14
	VBROADCASTSD parameters_center(R8), Y13
	VPCMPEQD     Y12, Y12, Y12
	VPSRLD       $1, Y12, Y12                       // clears a sign bit
	VBROADCASTSD parameters_halfSize(R8), Y11
	VBROADCASTSS parameters_boundingRadius(R8), Y10
	CMPB         vectorArguments_hasModifiers(R9), $0
	JNE          prepareModifiers
	VADDPS       X10, X11, X11

	PCALIGN $32
plainLoop:
	SELECT_TEMPLATE
	LOAD_FILL
	VBROADCASTSD (SI), Y0
	VADDPS       Y14, Y0, Y0
	VADDPS       (R12)(BX*1), Y0, Y2
	STORE_QUAD(X11)
	JLT          plainLoop
	JMP          done

prepareModifiers:
	VBROADCASTSS parameters_posFactor(R8), Y9
	VBROADCASTSS parameters_motionFactor(R8), Y8
	VBROADCASTSS MASK(layout_scale), Y7
	MOVL         $0x3f800000, AX
	VMOVD        AX, X6
	VPBROADCASTD X6, Y6
	VANDNPS      Y6, Y7, Y6                      // 1 if there is no scale field
	VMOVD        MASK(layout_tint), X5
	VPSLLDQ      $fill_color, X5, X5             // selects the color of a fill

	PCALIGN $32
modifiedLoop:
	SELECT_TEMPLATE
	MOVLQSX OFFSET(layout_flip), AX
	MOVBLZX (SI)(AX*1), AX
	ANDL    MASK(layout_flip), AX
	LEAL    (BX)(AX*8), BX
	LOAD_FILL

	MOVLQSX      OFFSET(layout_tint), AX
	VBROADCASTSS (SI)(AX*1), X1
	VBLENDVPS    X5, X1, X3, X3

	// Without a motion field this adds the position times 0.
	MOVLQSX      OFFSET(layout_motion), AX
	VBROADCASTSD (SI)(AX*1), Y1
	VBROADCASTSD (SI), Y0
	VMULPS       Y8, Y1, Y1
	VMULPS       Y9, Y0, Y0
	VADDPS       Y1, Y0, Y0
	VADDPS       Y14, Y0, Y0

	MOVLQSX      OFFSET(layout_scale), AX
	VBROADCASTSS (SI)(AX*1), Y1
	VANDPS       Y7, Y1, Y1
	VORPS        Y6, Y1, Y1
	VMULPS       (R12)(BX*1), Y1, Y2
	VADDPS       Y0, Y2, Y2
	VANDPS       X12, X1, X1
	VMULPS       X10, X1, X1
	VADDPS       X11, X1, X1
	STORE_QUAD(X1)
	JLT          modifiedLoop

done:
	VZEROUPPER
	SUBQ vectorArguments_sortY(R9), R11
	SHRQ $2, R11
	MOVQ CX, stopIndex+16(FP)
	MOVQ R11, written+24(FP)
	RET
