package pool

import (
	"errors"
	"iter"
	"math"
	"math/bits"
	"unsafe"
)

// This file reads and restores all state that determines a pool's behavior: its
// epoch, its live objects with their names, spawn order and components, and the
// per-slot generations of its free slots.

// ErrInconsistent reports stored state that violates a pool's invariants.
var ErrInconsistent = errors.New("inconsistent pool state")

// Epoch returns the number that the next object's generation will exceed.
func (p *Pool) Epoch() uint32 { return p.epoch }

// Runs visits each maximal range [lo, hi) of live slots, in order. The loop must
// not spawn or release.
func (p *Pool) Runs() iter.Seq2[uint32, uint32] {
	return func(yield func(lo, hi uint32) bool) {
		var lo, hi uint32
		for w := p.findUsedWord(0); w < len(p.words); w = p.findUsedWord(w + 1) {
			for live := p.getLiveBits(w); live != 0; {
				through := live | (live - 1) // bits set up to the end of the first run
				if first := uint32(w<<6 + bits.TrailingZeros64(live)); first != hi {
					if lo < hi && !yield(lo, hi) {
						return
					}
					lo = first
				}
				hi, live = uint32(w<<6+bits.TrailingZeros64(^through)), live&(through+1)
			}
		}
		if lo < hi {
			yield(lo, hi)
		}
	}
}

// getLiveBits returns word w's occupied bits, excluding the cached free slot and
// retired slots.
func (s *slots) getLiveBits(w int) uint64 {
	live := s.words[w].occupied
	if cachedSlot := int(s.cachedFreeSlot) - 1; cachedSlot>>6 == w {
		live &^= 1 << (cachedSlot & 63)
	}
	for rest := live; s.perSlotGenerations && rest != 0; rest &= rest - 1 {
		if bit := bits.TrailingZeros64(rest); s.generations[w<<6+bit] == retired {
			live &^= 1 << bit
		}
	}
	return live
}

// Objects returns the memory of the slots from lo up to hi.
func (p *Pool) Objects(lo, hi uint32) []byte {
	return p.memory[uintptr(lo)*p.typ.Size : uintptr(hi)*p.typ.Size]
}

// Generations returns the generations of the slots from lo up to hi, to read.
func (p *Pool) Generations(lo, hi uint32) []uint32 { return p.generations[lo:hi] }

// PerSlotGenerations visits the free slots that store their own generation.
// There are none until a pool has released about a billion objects.
func (p *Pool) PerSlotGenerations() iter.Seq[Handle] {
	return func(yield func(Handle) bool) {
		if !p.perSlotGenerations {
			return
		}
		for slot, g := range p.generations {
			if g != 0 && g&1 == 0 && !yield(Handle{uint32(slot), g}) {
				return
			}
		}
	}
}

// Reset discards every object and sets the epoch, in preparation for the Restore
// methods, which must all be called before the next [Pool.Release]. Unlike
// [Pool.Clear] it does not release components or owners, and old handles may
// resolve again: reset all of a world's pools together. After a Restore method
// fails, the pool must be reset before any other use.
func (p *Pool) Reset(epoch uint32) error {
	if epoch&1 != 0 || epoch > lastEpoch {
		return ErrInconsistent
	}
	for w := p.findUsedWord(0); w < len(p.words); w = p.findUsedWord(w + 1) {
		p.clearSlots(w, p.words[w].occupied)
		p.words[w] = word{}
	}
	clear(p.groups)
	if p.perSlotGenerations {
		clear(p.generations)
	}
	if p.typ.Recycle {
		p.spawnOrder.reset()
	}
	p.freeSlotSearch, p.epoch, p.perSlotGenerations, p.freeCount, p.counter.Used = freeSlotSearch{}, epoch, false, p.Cap(), 0
	return nil
}

// clearSlots clears the generation, owner and name of the slots of word w that
// are set in slotMask.
func (p *Pool) clearSlots(w int, slotMask uint64) {
	if slotMask == math.MaxUint64 && !p.hasSlotMetadata {
		clear(p.generations[w<<6:][:64])
		return
	}
	for ; slotMask != 0; slotMask &= slotMask - 1 {
		slot := w<<6 + bits.TrailingZeros64(slotMask)
		p.generations[slot] = 0
		if p.owners != nil {
			p.owners[slot] = owner{}
		}
		if p.typ.NameLength > 0 {
			p.names.remove(uint32(slot))
		}
	}
}

// RestoreRun makes the free slots from lo on live, with these generations. It
// leaves their contents to the caller.
func (p *Pool) RestoreRun(lo uint32, generations []uint32) error {
	hi := int(lo) + len(generations)
	newest, odd := p.epoch+1, uint32(1)
	if p.epoch == lastEpoch {
		newest = retired - 1
	}
	for _, g := range generations {
		if odd &= g; g > newest {
			return ErrInconsistent
		}
	}
	if odd == 0 || hi > p.Cap() {
		return ErrInconsistent
	}
	for slot := int(lo); slot < hi; slot = slot&^63 + 64 {
		n := min(hi-slot, 64-slot&63)
		run := uint64(math.MaxUint64) >> (64 - n) << (slot & 63)
		if p.words[slot>>6].occupied&run != 0 {
			return ErrInconsistent
		}
		p.words[slot>>6].occupied |= run &^ (1 << (slot & 63))
		p.freeCount -= n - 1
		p.markOccupied(uint32(slot)) // This also updates the word's group.
	}
	copy(p.generations[lo:], generations)
	p.counter.SetUsed(p.counter.Used + len(generations))
	return nil
}

// RestorePerSlotGeneration restores the per-slot generation of a free slot, from
// a handle that [Pool.PerSlotGenerations] yielded. Call it after every
// [Pool.RestoreRun].
func (p *Pool) RestorePerSlotGeneration(h Handle) error {
	if int(h.Slot) >= p.Cap() || p.generations[h.Slot] != 0 || p.epoch != lastEpoch || h.Generation <= lastEpoch || h.Generation&1 != 0 {
		return ErrInconsistent
	}
	p.generations[h.Slot], p.perSlotGenerations = h.Generation, true
	if h.Generation == retired {
		p.markOccupied(h.Slot)
	}
	return nil
}

// RestoreAnywhere allocates the lowest free slot, with a handle that the pool
// has never issued, for an object whose stored slot exceeds the capacity. It
// reports false if there is no free slot.
func (p *Pool) RestoreAnywhere() (Handle, bool) {
	if p.freeCount == 0 {
		return Handle{}, false
	}
	p.counter.SetUsed(p.counter.Used + 1)
	p.findFreeSlot()
	return p.allocateCachedSlot(), true
}

// Discard releases a restored object that has no name, component, owner or spawn
// order yet.
func (p *Pool) Discard(slot uint32) {
	if h := p.At(slot); h != (Handle{}) {
		p.counter.Used--
		if p.invalidateHandle(h) {
			p.markFree(slot)
		}
	}
}

// RestoreName names a restored object that has no name yet.
func (p *Pool) RestoreName(slot uint32, name []byte) error {
	s := unsafe.String(unsafe.SliceData(name), len(name))
	err := p.names.validateName(s)
	if err == nil {
		p.names.add(slot, s)
	}
	return err
}

// RestoreComponent gives a restored object its component, which must be live
// and have no owner. Every object of a pool that owns components needs one.
func (p *Pool) RestoreComponent(slot, component uint32) error {
	if int(component) >= p.componentPool.Cap() || p.componentPool.At(component) == (Handle{}) || p.componentPool.owners[component].id != 0 {
		return ErrInconsistent
	}
	p.attachComponent(slot, component)
	return nil
}

// RestoreSpawnOrder sets a recycling pool's spawn order. order lists every live
// slot, oldest first.
func (p *Pool) RestoreSpawnOrder(order []uint32) error {
	const unlinked = math.MaxUint32
	if len(order) != p.Len() {
		return ErrInconsistent
	}
	for _, slot := range order {
		if int(slot) >= p.Cap() || p.generations[slot]&1 == 0 {
			return ErrInconsistent
		}
		p.spawnOrder[slot].newer = unlinked
	}
	p.spawnOrder.reset()
	for _, slot := range order {
		if p.spawnOrder[slot].newer != unlinked {
			return ErrInconsistent
		}
		p.spawnOrder.add(slot)
	}
	return nil
}
