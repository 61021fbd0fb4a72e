package save

import (
	"github.com/akgl-go/akgl/engine/save/internal/rows"
)

// restoreRows checks t's rows and makes objects of them, a block at a time so
// that each is fetched from memory once. Long runs are written in place,
// and the rest go through a scratch block.
func (r *restorer) restoreRows(planner *rows.Planner, t *target) error {
	if t.Asset || t.len() == 0 {
		return nil
	}
	if t.pool == nil {
		return r.checkAll(t.section)
	}
	size := t.pool.Type().Size
	plan := planner.Plan(&t.Record, &r.world.types[r.world.index[t.pool.Type().Name]].Record)
	perBlock := rows.PerBlock(max(size, t.Size))
	scratch := make([]byte, uintptr(min(perBlock, t.len()))*size)
	destinations := rowAllocator{target: t}
	for k := 0; k < t.len(); {
		n, into := min(perBlock, t.len()-k), scratch
		direct := destinations.getContiguousCount() >= min(n, rows.MinInPlaceRun)
		if direct {
			n = min(n, destinations.getContiguousCount())
			into = destinations.next(n)
		}
		if err := r.check(t.section, k, n); err != nil {
			return err
		}
		if plan.Run(rows.Of(into, size, n), t.block(k, n)) != nil {
			return r.describeConversionError(plan, t, rows.Of(scratch, size, 1))
		}
		for left := n; left > 0 && !direct; {
			step := min(left, max(1, destinations.getContiguousCount()))
			copy(destinations.next(step), into)
			into, left = into[uintptr(step)*size:], left-step
		}
		k += n
	}
	return nil
}

// A rowAllocator returns the memory of a target's objects, in their stored order.
type rowAllocator struct {
	*target
	done  int // objects placed
	run   int
	inRun uint32 // objects placed from that run
}

// getContiguousCount returns how many of the coming objects keep slots next to each other.
func (p *rowAllocator) getContiguousCount() int {
	if p.done >= p.inPlaceCount {
		return 0
	}
	return min(int(p.runs[p.run].count-p.inRun), p.inPlaceCount-p.done)
}

// next returns the memory of the next n objects, or nil for an orphan. n must
// be 1, or at most ahead().
func (p *rowAllocator) next(n int) []byte {
	if p.done += n; p.done > p.inPlaceCount {
		if h := p.moved[p.done-n-p.inPlaceCount]; h.Generation != 0 {
			return p.pool.Object(h.Slot)
		}
		return nil
	}
	lo := p.runs[p.run].first + p.inRun
	if p.inRun += uint32(n); p.inRun == p.runs[p.run].count {
		p.run, p.inRun = p.run+1, 0
	}
	return p.pool.Objects(lo, lo+uint32(n))
}

// describeConversionError names the first of t's objects that plan refuses, and counts those
// that it refuses for the same field.
func (r *restorer) describeConversionError(plan *rows.Plan, t *target, scratch rows.Column) error {
	if err := r.checkAll(t.section); err != nil {
		return err
	}
	var first *rows.ValueError
	var slot uint32
	var count int
	for k, h := range t.handles() {
		valueErr := plan.Run(scratch, t.block(k, 1))
		if first == nil {
			first, slot = valueErr, h.Slot
		}
		if valueErr != nil && valueErr.Path == first.Path {
			count++
		}
	}
	return newError(ErrIncompatible, "%s%s, in %d of its %d objects from slot %d: %s", t.Name, first.Path, count, t.len(), slot, first.Cause())
}
