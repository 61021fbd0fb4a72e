// Generator writes the AVX2 assembly of package scan. It is a module of its own,
// so that no game depends on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The 32-bit fields of scan.Region, in order.
const (
	centerX = iota
	centerY
	majorX
	majorY
	minorX
	minorY
	radiusSq
	definedRadiusSq
	layerMask
)

// Byte offsets from a body's collider, which scan_amd64.go asserts.
const (
	sizeRow   = 0  // Offset.X, Offset.Y, Half.X, Half.Y
	filterRow = 16 // Height, Id, Kind, Body.Layers
)

const compareNotGreater = 0x1a // the NGT_UQ predicate, which a NaN satisfies

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("findCandidateAVX2", build.NOSPLIT, "func(region, pos, collider *byte, stride, count int, definedKind uint32) int")
	loadParameter := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	region, pos, collider := loadParameter("region"), loadParameter("pos"), loadParameter("collider")
	stride, count := loadParameter("stride"), loadParameter("count")
	broadcastField := func(field int) reg.VecVirtual {
		vector := build.YMM()
		build.VBROADCASTSS(operand.Mem{Base: region, Disp: 4 * field}, vector)
		return vector
	}
	definedKind, zero := build.YMM(), build.YMM()
	build.VMOVD(build.Load(build.Param("definedKind"), build.GP32()), definedKind.AsX())
	build.VPBROADCASTD(definedKind.AsX(), definedKind)
	build.VPSLLD(operand.U8(24), definedKind, definedKind)
	build.VPXOR(zero, zero, zero)
	tripleStride, index, candidates := build.GP64(), build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: stride, Index: stride, Scale: 2}, tripleStride)
	build.XORQ(index, index)

	// loadRows returns 16 bytes of each of 8 actors: vector i holds actors i and i+4.
	loadRows := func(base reg.Register, offset int) (rows [4]reg.VecVirtual) {
		upper := build.GP64()
		build.LEAQ(operand.Mem{Base: base, Index: stride, Scale: 4}, upper)
		for i, address := range []operand.Mem{{}, {Index: stride, Scale: 1}, {Index: stride, Scale: 2}, {Index: tripleStride, Scale: 1}} {
			rows[i], address.Base, address.Disp = build.YMM(), base, offset
			build.VBROADCASTF128(address, rows[i]) // avo treats a half-written register as live everywhere.
			address.Base = upper
			build.VINSERTF128(operand.U8(1), address, rows[i], rows[i])
		}
		return rows
	}

	build.Label("loop")
	build.Comment("Skip 8 actors if none is on a layer of the mask.")
	kinds, layers := transposeColumns(loadRows(collider, filterRow), build.VUNPCKHPS)
	excluded := emit(build.VPCMPEQD, emit(build.VPAND, layers, broadcastField(layerMask)), zero)
	build.VMOVMSKPS(excluded, candidates.As32())
	build.CMPL(candidates.As32(), operand.U32(0xff))
	build.JEQ(operand.LabelRef("next"))

	build.Comment("Compute the limit. The shift discards the padding after Kind.")
	build.VPSLLD(operand.U8(24), kinds, kinds)
	definedTerm := emit(build.VPAND, emit(build.VPCMPEQD, kinds, definedKind), broadcastField(definedRadiusSq))
	sizes := loadRows(collider, sizeRow)
	for i, row := range sizes {
		sizes[i] = emit(build.VMULPS, row, row)
	}
	sizeSq := emit(build.VHADDPS, emit(build.VHADDPS, sizes[0], sizes[1]), emit(build.VHADDPS, sizes[2], sizes[3]))
	limit := emit(build.VADDPS, emit(build.VADDPS, sizeSq, broadcastField(radiusSq)), definedTerm)

	build.Comment("Compute the squared distance along the region's axes.")
	x, y := transposeColumns(loadRows(pos, 0), build.VUNPCKLPS)
	x, y = emit(build.VSUBPS, x, broadcastField(centerX)), emit(build.VSUBPS, y, broadcastField(centerY))
	computeProjectionSq := func(axisX, axisY int) reg.VecVirtual {
		projection := emit(build.VADDPS, emit(build.VMULPS, x, broadcastField(axisX)), emit(build.VMULPS, y, broadcastField(axisY)))
		return emit(build.VMULPS, projection, projection)
	}
	inside := emit(build.VADDPS, computeProjectionSq(majorX, majorY), computeProjectionSq(minorX, minorY))
	build.VCMPPS(operand.U8(compareNotGreater), limit, inside, inside)
	build.VMOVMSKPS(emit(build.VANDNPS, excluded, inside), candidates.As32())
	build.TESTQ(candidates, candidates)
	build.JNE(operand.LabelRef("found"))

	build.Label("next")
	build.LEAQ(operand.Mem{Base: pos, Index: stride, Scale: 8}, pos)
	build.LEAQ(operand.Mem{Base: collider, Index: stride, Scale: 8}, collider)
	build.ADDQ(operand.U8(8), index)
	build.CMPQ(index, count)
	build.JLT(operand.LabelRef("loop"))
	build.JMP(operand.LabelRef("done"))

	build.Label("found")
	build.BSFQ(candidates, candidates)
	build.ADDQ(candidates, index)
	build.Label("done")
	build.VZEROUPPER()
	build.Store(index, build.ReturnIndex(0))
	build.RET()
	build.Generate()
}

// emit emits a three-operand instruction, and returns the register that holds
// "left operation right".
func emit[F func(...operand.Op) | func(a, b, c operand.Op)](instruction F, left, right reg.VecVirtual) reg.VecVirtual {
	result := build.YMM()
	switch instruction := any(instruction).(type) {
	case func(...operand.Op):
		instruction(right, left, result)
	case func(a, b, c operand.Op):
		instruction(right, left, result)
	}
	return result
}

// transposeColumns returns the two columns of rows that unpack interleaves.
func transposeColumns(rows [4]reg.VecVirtual, unpack func(...operand.Op)) (first, second reg.VecVirtual) {
	lower, upper := emit(unpack, rows[0], rows[1]), emit(unpack, rows[2], rows[3])
	return emit(build.VUNPCKLPD, lower, upper), emit(build.VUNPCKHPD, lower, upper)
}
