package pool

import (
	"math"
	"math/bits"
)

// A Handle refers to one object for as long as that object lives, and to
// nothing afterwards. The zero Handle refers to nothing.
type Handle struct{ Slot, Generation uint32 }

// A generation is odd while its slot is live. A slot's next generation must
// exceed all its previous ones, which is ensured in two ways.
//
// Initially the pool shares one counter, the epoch, which increases only when an
// object spawned in that epoch is released. Free slots then store nothing, so a
// save, a hash or a copy costs only the live objects. From lastEpoch on, each
// slot counts its own generations, and a slot whose counter is exhausted is
// retired permanently.
const (
	lastEpoch = 1 << 31
	retired   = math.MaxUint32 - 1
)

// slots allocates the lowest free slot. That slot is determined by the live
// slots alone, so there is no free list to save.
type slots struct {
	generations []uint32
	words       []word  // one for 64 slots
	groups      []group // one for 64 words
	freeSlotSearch
	epoch              uint32
	perSlotGenerations bool // some free slot may hold a generation
	marked             bool // some word may have marked bits
	freeCount          int  // slots whose occupied bit is clear
}

// freeSlotSearch caches the search for the lowest free slot; the zero value
// caches nothing. The cached slot stays occupied in the bitsets, so a release
// followed by a spawn does not update them.
type freeSlotSearch struct {
	searchStart    uint32 // no slot below this is free, except the cached one
	cachedFreeSlot uint32 // 1 + the only free slot below searchStart, or 0 if there is none
}

type word struct {
	occupied uint64 // live, retired or the cached free slot
	marked   uint64 // occupied continuously since the last Mark
}

// A group has a bit for each of its words.
type group struct{ full, used uint64 }

func (s *slots) init(capacity int) {
	s.generations = make([]uint32, capacity)
	s.words = make([]word, (capacity+63)/64)
	s.groups = make([]group, (len(s.words)+63)/64)
	s.freeCount = capacity
}

// findFreeSlot caches the lowest free slot. It requires freeCount > 0 and
// cachedFreeSlot == 0.
func (s *slots) findFreeSlot() {
	w := s.searchStart >> 6
	if s.words[w].occupied == math.MaxUint64 {
		g := w >> 6
		for s.groups[g].full == math.MaxUint64 {
			g++
		}
		w = g<<6 | uint32(bits.TrailingZeros64(^s.groups[g].full))
	}
	slot := w<<6 | uint32(bits.TrailingZeros64(^s.words[w].occupied))
	s.markOccupied(slot)
	s.searchStart, s.cachedFreeSlot = slot+1, slot+1
}

func (s *slots) markOccupied(slot uint32) {
	w, g := &s.words[slot>>6], &s.groups[slot>>12]
	bit := uint64(1) << (slot >> 6 & 63)
	g.used |= bit
	if w.occupied |= 1 << (slot & 63); w.occupied == math.MaxUint64 {
		g.full |= bit
	}
	s.freeCount--
}

// invalidateHandle makes h stale, and reports whether its slot may be used again.
func (s *slots) invalidateHandle(h Handle) bool {
	next := h.Generation + 1
	if next <= lastEpoch {
		s.epoch = max(s.epoch, next)
		s.generations[h.Slot] = 0
		return true
	}
	s.perSlotGenerations = true
	s.generations[h.Slot] = next
	return next != retired
}

// markFree clears slot's occupied bit. If slot is below the cached free slot, it
// becomes the cached slot and the previous one is cleared instead.
func (s *slots) markFree(slot uint32) {
	if slot < s.cachedFreeSlot {
		slot, s.cachedFreeSlot = s.cachedFreeSlot-1, slot+1
	}
	w, g := &s.words[slot>>6], &s.groups[slot>>12]
	bit := uint64(1) << (slot >> 6 & 63)
	g.full &^= bit
	if w.occupied &^= 1 << (slot & 63); w.occupied == 0 {
		g.used &^= bit
	}
	s.searchStart = min(s.searchStart, slot)
	s.freeCount++
}

// allocateCachedSlot makes the cached free slot live, and returns its handle.
func (s *slots) allocateCachedSlot() Handle {
	slot := s.cachedFreeSlot - 1
	s.cachedFreeSlot = 0
	h := Handle{slot, max(s.generations[slot], s.epoch) + 1}
	s.generations[slot] = h.Generation
	return h
}

// findUsedWord returns the first word at or after w that has an occupied slot,
// or len(s.words).
func (s *slots) findUsedWord(w int) int {
	for ; w < len(s.words); w = w&^63 + 64 {
		if used := s.groups[w>>6].used >> (w & 63); used != 0 {
			return w + bits.TrailingZeros64(used)
		}
	}
	return len(s.words)
}

// maxRunLength bounds how far findRun scans, for loops that stop early.
const maxRunLength = 4096

// findRun returns the first range of occupied slots at or after from, or lo ==
// hi.
func (s *slots) findRun(from int) (lo, hi int) {
	if from >= len(s.generations) {
		return 0, 0
	}
	w := from >> 6
	occupied := s.words[w].occupied & (math.MaxUint64 << (from & 63))
	if occupied == 0 {
		if w = s.findUsedWord(w + 1); w == len(s.words) {
			return 0, 0
		}
		occupied = s.words[w].occupied
	}
	lo = w<<6 + bits.TrailingZeros64(occupied)
	free := ^(occupied | (occupied - 1))
	for free == 0 && w+1 < len(s.words) && w<<6 < lo+maxRunLength {
		w++
		free = ^s.words[w].occupied
	}
	return lo, w<<6 + bits.TrailingZeros64(free)
}
