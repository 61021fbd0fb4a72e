package pool

import (
	"bytes"
	"math/bits"
	"unsafe"
)

// EmptyClones returns an empty clone of each of a world's pools, with the same
// ownership links, so that each can be copied to and from its original.
func NewEmptyClones(pools []*Pool) []*Pool {
	clones, cloneOf := make([]*Pool, len(pools)), map[*Pool]*Pool{}
	for i, p := range pools {
		clones[i] = new(Pool)
		clones[i].Init(p.typ, p.Cap())
		cloneOf[p] = clones[i]
	}
	for _, components := range pools {
		for _, owners := range components.ownerPools {
			cloneOf[owners].Own(cloneOf[components])
		}
	}
	return clones
}

// maxCopiedGapBytes is the largest gap of free slots that is cheaper to copy
// than to skip.
const maxCopiedGapBytes = 256

// CopyFrom makes p equal to src, in time proportional to the live objects of
// both. The two must be the same pool of two worlds of one schema, and their
// component or owner pools must be copied too. p keeps its own counters, and its
// marks are cleared.
func (p *Pool) CopyFrom(src *Pool) {
	if p == src {
		return
	}
	for w := p.findUsedWord(0); w < len(p.words); w = p.findUsedWord(w + 1) {
		p.clearSlots(w, p.words[w].occupied&^src.words[w].occupied)
		p.words[w] = word{}
	}
	if p.perSlotGenerations || src.perSlotGenerations {
		copy(p.generations, src.generations)
	}
	gap := maxCopiedGapBytes / max(1, int(p.typ.Size))
	lo, hi := 0, 0 // the range of slots not yet copied
	for w := src.findUsedWord(0); w < len(p.words); w = src.findUsedWord(w + 1) {
		occupied := src.words[w].occupied
		p.words[w] = word{occupied: occupied}
		for occupied != 0 {
			first, end := bits.TrailingZeros64(occupied), bits.Len64(occupied)
			if live := bits.OnesCount64(occupied); end-first-live > gap*live {
				end = first + bits.TrailingZeros64(^(occupied >> first))
			}
			if w<<6+first-hi > gap || hi-lo >= maxRunLength {
				p.copySlots(src, lo, hi)
				lo = w<<6 + first
			}
			hi, occupied = w<<6+end, occupied>>end<<end
		}
	}
	p.copySlots(src, lo, hi)
	copy(p.groups, src.groups)
	if p.typ.Recycle {
		p.spawnOrder[p.spawnOrder.sentinel()] = src.spawnOrder[p.spawnOrder.sentinel()]
	}
	p.freeSlotSearch, p.epoch, p.perSlotGenerations, p.freeCount = src.freeSlotSearch, src.epoch, src.perSlotGenerations, src.freeCount
	if cachedSlot := p.cachedFreeSlot; cachedSlot != 0 { // TakeCachedSlot would not update p's high-water mark.
		p.cachedFreeSlot = 0
		p.markFree(cachedSlot - 1)
	}
	p.counter.SetUsed(src.Len())
	if p.typ.NameLength > 0 {
		p.copyNames(src)
	}
}

func (p *Pool) copySlots(src *Pool, lo, hi int) {
	copy(p.generations[lo:hi], src.generations[lo:hi])
	copy(p.Objects(uint32(lo), uint32(hi)), src.Objects(uint32(lo), uint32(hi)))
	if p.typ.Recycle {
		copy(p.spawnOrder[lo:hi], src.spawnOrder[lo:hi])
	}
	if p.componentSlots != nil {
		copy(p.componentSlots[lo:hi], src.componentSlots[lo:hi])
	}
	if p.owners != nil {
		copy(p.owners[lo:hi], src.owners[lo:hi])
	}
}

// copyNames updates only the names that differ, which between consecutive
// snapshots are few. It removes the old names first, because a name may have
// moved to another slot.
func (p *Pool) copyNames(src *Pool) {
	allEqual := true
	for lo, hi := src.findRun(0); lo < hi; lo, hi = src.findRun(hi) {
		if bytes.Equal(p.NameEntries(uint32(lo), uint32(hi)), src.NameEntries(uint32(lo), uint32(hi))) {
			continue
		}
		for slot := uint32(lo); slot < uint32(hi); slot++ {
			if !bytes.Equal(p.names.getName(slot), src.names.getName(slot)) {
				p.names.remove(slot)
				allEqual = false
			}
		}
	}
	if allEqual {
		return
	}
	for h := range src.Handles() {
		if name := src.names.getName(h.Slot); len(name) != len(p.names.getName(h.Slot)) {
			p.names.add(h.Slot, unsafe.String(&name[0], len(name)))
		}
	}
}
