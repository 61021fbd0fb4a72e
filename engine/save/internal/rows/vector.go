package rows

import (
	"math"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

const (
	vectorBytes = 32
	laneBytes   = 4
	// maxVectorRowBytes leaves a block enough rows to repay each operation's setup.
	maxVectorRowBytes = 2048
)

// A vectorOp copies up to 32 bytes of an object to its row, and tests whether any
// 32-bit lane, masked, exceeds its limit.
type vectorOp struct {
	masks, limits  [vectorBytes / laneBytes]uint32
	from, to, size uintptr
}

// A VectorPacker packs objects into rows with SIMD instructions. In the same
// pass it detects NaNs and out-of-range references, which are rare, so that the
// caller can skip the scalar search for them.
//
// Each operation writes a whole vector. The bytes that it writes past a field
// are overwritten by the next operation.
type VectorPacker struct {
	ops        []vectorOp
	objectSize uintptr
	// spanEnd and rowEnd are the offsets after the last value in ops, in the
	// object and in the row.
	spanEnd, rowEnd uintptr
	getCapacity     func(typeName string) int
}

// NewVectorPacker returns the packer of object's saved fields. getCapacity gives
// the bound on a reference's slot. It returns nil if the processor lacks the
// instructions, if the record is large or has a list or an empty struct, or if
// packing it is a plain copy.
func NewVectorPacker(object *pool.Record, getCapacity func(typeName string) int) *VectorPacker {
	p := &VectorPacker{objectSize: object.Size, getCapacity: getCapacity}
	if !hasVectorPacker || object.Size > maxVectorRowBytes || !p.addRecord(object, 0) {
		return nil
	}
	hasTest := func(op vectorOp) bool { return op.masks != vectorOp{}.masks }
	if p.rowEnd == object.Size && !slices.ContainsFunc(p.ops, hasTest) {
		return nil // One memmove packs a whole block.
	}
	return p
}

func (p *VectorPacker) addRecord(r *pool.Record, offset uintptr) (supported bool) {
	start := p.rowEnd
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.Unsaved {
			continue
		}
		if f.UpTo > 0 {
			return false
		}
		for item := range uintptr(f.Values()) {
			if at := offset + f.Offset + item*f.Size; f.Kind != pool.KindStruct {
				p.addValue(f, at)
			} else if !p.addRecord(f.Record, at) {
				return false
			}
		}
	}
	return p.rowEnd > start
}

func (p *VectorPacker) addValue(f *pool.Field, offset uintptr) {
	for i := uintptr(0); i < f.Size; {
		switch at := offset + i; {
		case f.Kind == pool.KindFloat64 || f.Kind == pool.KindVec3:
			// The high word alone cannot tell a NaN from an infinity, so both are reported.
			p.addLane(at, 0, 0)
			p.addLane(at+laneBytes, math.MaxInt32, 0x7ff<<20-1)
			i += 2 * laneBytes
		case HoldsFloats(f):
			p.addLane(at, math.MaxInt32, 0xff<<23)
			i += laneBytes
		case f.Kind == pool.KindRef && i == 0:
			p.addLane(at, math.MaxUint32, uint32(max(1, p.getCapacity(f.Ref))-1))
			i += laneBytes
		default:
			p.addBytes(at, 1)
			i++
		}
	}
}

// addBytes makes the last operation copy size bytes, 1 or a whole lane, from
// offset. It returns their offset in that operation's vector.
func (p *VectorPacker) addBytes(offset, size uintptr) uintptr {
	var position uintptr
	if len(p.ops) > 0 {
		position = offset - p.ops[len(p.ops)-1].from
	}
	if len(p.ops) == 0 || offset != p.spanEnd || position+size > vectorBytes || position%size != 0 {
		p.ops, position = append(p.ops, vectorOp{from: offset, to: p.rowEnd}), 0
	}
	p.ops[len(p.ops)-1].size += size
	p.spanEnd, p.rowEnd = offset+size, p.rowEnd+size
	return position
}

func (p *VectorPacker) addLane(offset uintptr, mask, limit uint32) {
	lane := p.addBytes(offset, laneBytes) / laneBytes
	op := &p.ops[len(p.ops)-1]
	op.masks[lane], op.limits[lane] = mask, limit
}

// VectorOverrun is how many bytes past the objects [VectorPacker.Pack] may read.
const VectorOverrun = vectorBytes

// CanPack reports whether p is not nil, and objects has [VectorOverrun] bytes of
// capacity past its length.
func (p *VectorPacker) CanPack(objects []byte) bool {
	return p != nil && len(objects) > 0 && cap(objects)-len(objects) >= VectorOverrun
}

// Pack fills rows from objects, which must pass [VectorPacker.CanPack]. It
// reports whether any may hold a NaN or an out-of-range reference.
func (p *VectorPacker) Pack(rows, objects []byte) (needsScan bool) {
	count := len(objects) / int(p.objectSize)
	dst, src := Of(rows, p.rowEnd, count), Of(objects, p.objectSize, count)
	var discarded [vectorBytes]byte
	for i := range p.ops {
		op := &p.ops[i]
		target, stride := &rows[op.to], p.rowEnd
		if op.to+vectorBytes > p.rowEnd { // A whole vector would overwrite the next row.
			target, stride = &discarded[0], 0
			copyValues(dst.offsetBy(op.to), src.offsetBy(op.from), op.size)
		}
		needsScan = runVectorOp(op, target, &objects[op.from], stride, p.objectSize, count) || needsScan
	}
	return needsScan
}
