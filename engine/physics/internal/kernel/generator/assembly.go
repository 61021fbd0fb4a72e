package main

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

var vectorRegisters = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// An assembler emits the AVX2 code of kernels. It allocates the vector
// registers itself, because avo's allocator cannot spill: when none is free, it
// evicts the value whose next use is furthest away.
type assembler struct {
	*build.Context
	constants map[uint32]operand.Mem // by bit pattern

	kernel   *kernel
	position int // of the node being emitted
	uses     map[value][]int
	memory   map[value]operand.Mem // where a value can be read without a register
	contents [len(vectorRegisters)]value
	pinned   [len(vectorRegisters)]bool // in use by the node being emitted
	batch    reg.Register
	bases    map[array]reg.Register
}

func emitAssembly(kernels []*kernel) ([]byte, error) {
	a := &assembler{Context: build.NewContext(), constants: map[uint32]operand.Mem{}}
	a.ConstraintExpr("!purego")
	for _, k := range kernels {
		a.emitKernel(k)
	}
	file, err := a.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "avo"}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n\n"))
	return append([]byte(header), text...), err
}

func (a *assembler) getConstant(pattern uint32) operand.Mem {
	if _, ok := a.constants[pattern]; !ok {
		a.constants[pattern] = a.StaticGlobal(fmt.Sprintf("constant%08x", pattern))
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for range laneCount / 2 {
			a.AppendDatum(operand.U64(uint64(pattern)<<32 | uint64(pattern)))
		}
	}
	return a.constants[pattern]
}

func (a *assembler) emitKernel(k *kernel) {
	a.kernel, a.uses, a.memory, a.bases = k, map[value][]int{}, map[value]operand.Mem{}, map[array]reg.Register{}
	clear(a.contents[:])
	signature := "func(batches []byte, uniforms *byte"
	for _, array := range k.arrays {
		signature += ", " + array.name + " []byte"
	}
	a.Function(k.getPrivateName() + "AVX2")
	a.SignatureExpr(signature + ")")
	a.batch = a.Load(a.Param("batches").Base(), a.GP64())
	remaining := a.Load(a.Param("batches").Len(), a.GP64())
	uniformBase := a.Load(a.Param("uniforms"), a.GP64())
	for _, array := range k.arrays {
		a.bases[array] = a.Load(a.Param(array.name).Base(), a.GP64())
	}
	broadcasts := map[string]operand.Mem{}
	for _, n := range k.nodes {
		for _, input := range n.inputs {
			a.uses[input] = append(a.uses[input], n.id)
		}
		switch n.operation {
		case opConstant:
			a.memory[n] = a.getConstant(math.Float32bits(n.constant))
		case opLoad:
			a.memory[n] = a.getField(n.name)
		case opUniform:
			if _, ok := broadcasts[n.name]; !ok {
				broadcasts[n.name] = a.AllocLocal(fieldBytes)
				a.VBROADCASTSS(operand.Mem{Base: uniformBase, Disp: 4 * slices.Index(uniforms, n.name)}, reg.Y0)
				a.VMOVUPS(reg.Y0, broadcasts[n.name])
			}
			a.memory[n] = broadcasts[n.name]
		}
	}
	a.TESTQ(remaining, remaining)
	a.JZ(operand.LabelRef("done"))
	a.Label("loop")
	for _, n := range k.nodes {
		a.position = n.id
		clear(a.pinned[:])
		a.emitNode(n)
	}
	a.ADDQ(operand.U32(k.batch.getSize()), a.batch)
	a.DECQ(remaining)
	a.JNZ(operand.LabelRef("loop"))
	a.Label("done")
	a.VZEROUPPER()
	a.RET()
}

func (a *assembler) getField(name string) operand.Mem {
	return operand.Mem{Base: a.batch, Disp: a.kernel.batch.getOffset(name)}
}

// findNextUse returns the first node at or after the given position that reads v.
func (a *assembler) findNextUse(v value, position int) int {
	if i, _ := slices.BinarySearch(a.uses[v], position); i < len(a.uses[v]) {
		return a.uses[v][i]
	}
	return math.MaxInt
}

// allocateRegister pins a register to hold v, which is nil for a temporary.
func (a *assembler) allocateRegister(v value) reg.VecPhysical {
	best, furthest := -1, -1
	for i, held := range a.contents {
		if next := a.findNextUse(held, a.position); !a.pinned[i] && next > furthest {
			best, furthest = i, next
		}
	}
	evicted := a.contents[best]
	if _, inMemory := a.memory[evicted]; furthest != math.MaxInt && !inMemory {
		a.memory[evicted] = a.AllocLocal(fieldBytes)
		a.VMOVUPS(vectorRegisters[best], a.memory[evicted])
	}
	a.contents[best], a.pinned[best] = v, true
	return vectorRegisters[best]
}

// getOperand returns v's register, pinned, or else its memory.
func (a *assembler) getOperand(v value) operand.Op {
	if i := slices.Index(a.contents[:], v); i >= 0 {
		a.pinned[i] = true
		return vectorRegisters[i]
	}
	return a.memory[v]
}

func (a *assembler) getRegister(v value) operand.Op {
	source := a.getOperand(v)
	if !operand.IsMem(source) {
		return source
	}
	register := a.allocateRegister(v)
	a.VMOVUPS(source, register)
	return register
}

// allocateResult returns the register for n, which may be that of an input
// that n is the last to read.
func (a *assembler) allocateResult(n value) reg.VecPhysical {
	a.position++
	for i, held := range a.contents {
		a.pinned[i] = a.pinned[i] && a.findNextUse(held, a.position) != math.MaxInt
	}
	return a.allocateRegister(n)
}

func (a *assembler) emitNode(n value) {
	const signBit, lessThan = 1 << 31, 0x11
	binary := func(instruction func(...operand.Op), commutative bool) {
		x, y := n.inputs[0], n.inputs[1]
		if commutative && !slices.Contains(a.contents[:], x) {
			x, y = y, x
		}
		first, second := a.getRegister(x), a.getOperand(y)
		instruction(second, first, a.allocateResult(n))
	}
	switch n.operation {
	case opAdd:
		binary(a.VADDPS, true)
	case opSubtract:
		binary(a.VSUBPS, false)
	case opMultiply:
		binary(a.VMULPS, true)
	case opDivide:
		binary(a.VDIVPS, false)
	case opMin:
		binary(a.VMINPS, false)
	case opMax:
		binary(a.VMAXPS, false)
	case opLess:
		binary(func(operands ...operand.Op) {
			a.VCMPPS(operand.U8(lessThan), operands[0], operands[1], operands[2])
		}, false)
	case opSquareRoot:
		a.VSQRTPS(a.getOperand(n.inputs[0]), a.allocateResult(n))
	case opAbsolute:
		a.VANDPS(a.getConstant(signBit-1), a.getRegister(n.inputs[0]), a.allocateResult(n))
	case opNegate:
		a.VXORPS(a.getConstant(signBit), a.getRegister(n.inputs[0]), a.allocateResult(n))
	case opSelect:
		mask, whenClear := a.getRegister(n.inputs[0]), a.getRegister(n.inputs[2])
		a.VBLENDVPS(mask, a.getOperand(n.inputs[1]), whenClear, a.allocateResult(n))
	case opStore:
		a.VMOVUPS(a.getRegister(n.inputs[0]), a.getField(n.name))
	case opGather:
		a.emitGather(n)
	case opScatter:
		a.emitScatter(n)
	}
}

// computeRowAddress emits the load of one lane's index, and returns its row.
func (a *assembler) computeRowAddress(at address, lane int) operand.Mem {
	const maxScale = 8
	index, factor := a.GP64(), at.array.rowCount*rowBytes/maxScale
	a.MOVL(a.getField(at.index).Offset(4*lane), index.As32())
	if bits.OnesCount(uint(factor)) == 1 {
		a.SHLQ(operand.U8(bits.TrailingZeros(uint(factor))), index)
	} else {
		a.IMUL3Q(operand.U8(factor), index, index)
	}
	return operand.Mem{Base: a.bases[at.array], Index: index, Scale: maxScale, Disp: at.row * rowBytes}
}

// The VSHUFPS selectors that join the low and the high halves of two rows.
var halfSelectors = [2]operand.U8{0x44, 0xee}

// emitGather loads lanes i and i+4 into register i, and transposes each 4×4 half.
func (a *assembler) emitGather(n value) {
	var rows [4]reg.VecPhysical
	for i := range rows {
		rows[i] = a.allocateRegister(nil)
		a.VMOVUPS(a.computeRowAddress(n.address, i), rows[i].AsX())
		a.VINSERTF128(operand.U8(1), a.computeRowAddress(n.address, i+4), rows[i], rows[i])
	}
	// Interleaving two rows leaves their x and y in one register, and z and w in another.
	low01 := a.allocateRegister(nil)
	a.VUNPCKLPS(rows[1], rows[0], low01)
	a.VUNPCKHPS(rows[1], rows[0], rows[0])
	a.VUNPCKLPS(rows[3], rows[2], rows[1])
	a.VUNPCKHPS(rows[3], rows[2], rows[2])
	sources := [2][2]reg.VecPhysical{{low01, rows[1]}, {rows[0], rows[2]}}
	for i, destination := range [4]reg.VecPhysical{rows[3], low01, rows[1], rows[0]} {
		if result := n.results[i]; result != nil {
			a.VSHUFPS(halfSelectors[i%2], sources[i/2][1], sources[i/2][0], destination)
			a.contents[slices.Index(vectorRegisters[:], destination)] = result
		}
	}
}

func (a *assembler) emitScatter(n value) {
	x, y, z, w := a.getRegister(n.inputs[0]), a.getRegister(n.inputs[1]), a.getRegister(n.inputs[2]), a.getRegister(n.inputs[len(n.inputs)-1])
	xy, zw, row := a.allocateRegister(nil), a.allocateRegister(nil), a.allocateRegister(nil)
	for half, interleave := range []func(...operand.Op){a.VUNPCKLPS, a.VUNPCKHPS} {
		interleave(y, x, xy)
		interleave(w, z, zw)
		for i, selector := range halfSelectors {
			lane := 2*half + i
			a.VSHUFPS(selector, zw, xy, row)
			a.VMOVUPS(row.AsX(), a.computeRowAddress(n.address, lane))
			a.VEXTRACTF128(operand.U8(1), row, a.computeRowAddress(n.address, lane+4))
		}
	}
}
