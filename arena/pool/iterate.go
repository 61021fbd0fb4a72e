package pool

import (
	"iter"
	"math/bits"
)

// All visits the live objects of p in slot order. items is [Items] of p.
//
// The loop may spawn and release. Each slot is read when the iteration reaches
// it: an object released before then is not visited, and a new one is visited
// only if its slot index is higher than the current one. No object is visited
// twice.
func All[H ~struct{ Slot, Generation uint32 }, T comparable](p *Pool, items []T) iter.Seq2[H, *T] {
	return func(yield func(H, *T) bool) {
		for lo, hi := p.findRun(0); lo < hi; lo, hi = p.findRun(hi) {
			generations := p.generations[lo:hi]
			objects := items[lo:hi]
			for i, g := range generations {
				if g&1 != 0 && !yield(H{uint32(lo + i), g}, &objects[i]) {
					return
				}
			}
		}
	}
}

// Handles visits the live objects as [All] does, without their contents.
func (p *Pool) Handles() iter.Seq[Handle] {
	return func(yield func(Handle) bool) {
		for lo, hi := p.findRun(0); lo < hi; lo, hi = p.findRun(hi) {
			for i, g := range p.generations[lo:hi] {
				if g&1 != 0 && !yield(Handle{uint32(lo + i), g}) {
					return
				}
			}
		}
	}
}

// Mark records which objects are live now, for [Pool.Marked].
func (p *Pool) Mark() {
	for w := p.findUsedWord(0); w < len(p.words); w = p.findUsedWord(w + 1) {
		p.words[w].marked = p.words[w].occupied
	}
	if p.marked = true; p.cachedFreeSlot != 0 {
		p.unmark(p.cachedFreeSlot - 1)
	}
}

func (s *slots) unmark(slot uint32) { s.words[slot>>6].marked &^= 1 << (slot & 63) }

// IsMarked reports whether h's object was live at the last [Pool.Mark], and
// still is.
func (p *Pool) IsMarked(h Handle) bool {
	slot, ok := p.Resolve(h)
	return ok && p.words[slot>>6].marked>>(slot&63)&1 != 0
}

// Marked visits, in slot order, the objects that were live at the last
// [Pool.Mark] and still are. Objects spawned since are never visited.
func (p *Pool) Marked() iter.Seq[Handle] {
	return func(yield func(Handle) bool) {
		for w := p.findUsedWord(0); w < len(p.words); w = p.findUsedWord(w + 1) {
			for rest := p.words[w].marked; rest != 0; rest &= (rest - 1) & p.words[w].marked {
				slot := uint32(w<<6 + bits.TrailingZeros64(rest))
				if g := p.generations[slot]; g&1 != 0 && !yield(Handle{slot, g}) {
					return
				}
			}
		}
	}
}
