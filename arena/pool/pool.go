package pool

import (
	"errors"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/internal/errwarm"
)

// ErrFull matches the error from spawning in a pool that has no free slot.
// That error also matches [limit.ErrReached].
var ErrFull = errors.New("pool is full")

var warmErrors = errwarm.Func(new(limit.Counter).Refuse(), new(nameError), ErrFull)

// A Pool holds objects of one [Type]. Call [Pool.Init] before any other method,
// and do not copy it.
type Pool struct {
	_ noCopy
	slots
	counter         limit.Counter
	hasSlotMetadata bool // objects have names, a spawn order, components or owners to maintain
	typ             *Type
	memory          []byte
	names           names
	spawnOrder      spawnOrder
	ownership
}

// noCopy makes go vet report a copy, which would share the original's memory.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Init allocates all the memory for capacity objects of type t.
func (p *Pool) Init(t *Type, capacity int) {
	warmErrors()
	p.typ = t
	p.counter = limit.Counter{Key: t.Key, Unit: t.Name + " objects", Kind: ErrFull, Capacity: capacity}
	p.slots.init(capacity)
	// Whole words keep every field aligned. There is at least one, so that
	// objects with no fields have an address too.
	size := int(t.Size) * capacity
	words := make([]uint64, max(1, (size+7)/8))
	p.memory = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size)
	if t.NameLength > 0 {
		p.names.init(t, capacity)
	}
	if t.Recycle {
		p.spawnOrder.init(capacity)
	}
	p.hasSlotMetadata = t.NameLength > 0 || t.Recycle
}

// Bytes returns the memory that [Pool.Init] allocates: for the objects, for
// their names, and for keeping track of slots. The last includes the link to
// an object's actor, but not the [OwnerBytes] in the actor's pool.
func Bytes(t *Type, capacity int) (objects, names, slots int) {
	words := (capacity + 63) / 64
	slots = 4*capacity + words*int(unsafe.Sizeof(word{})) + (words+63)/64*int(unsafe.Sizeof(group{}))
	if t.Recycle {
		slots += (capacity + 1) * int(unsafe.Sizeof(spawnOrderNode{}))
	}
	if t.Actor {
		slots += 4 * capacity
	}
	if t.NameLength > 0 {
		names = capacity*(t.NameLength+1) + 4*nameIndexSize(capacity)
	}
	return int(t.Size) * capacity, names, slots
}

// Items returns p's objects, live or not, indexed by slot. T must be the
// struct that p's [Type] describes.
func Items[T comparable](p *Pool) []T {
	var item T
	if unsafe.Sizeof(item) != p.typ.Size {
		panic("pool: " + p.typ.Name + " does not match its table; run go generate")
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(p.memory))), p.Cap())
}

// Type returns the description of p's objects.
func (p *Pool) Type() *Type { return p.typ }

// Len returns the number of live objects.
func (p *Pool) Len() int { return p.counter.Used }

// Cap returns the maximum number of live objects.
func (p *Pool) Cap() int { return len(p.generations) }

// Counter returns p's capacity, high-water mark and refusals. Its evictions
// are the objects that were recycled.
func (p *Pool) Counter() *limit.Counter { return &p.counter }

// Resolve returns the slot of the object that h refers to, if it is live.
func (p *Pool) Resolve(h Handle) (slot uint32, ok bool) {
	return h.Slot, uint(h.Slot) < uint(len(p.generations)) && p.generations[h.Slot] == h.Generation && h.Generation&1 != 0
}

// Get returns the object that h refers to, or nil if it is not live. items is
// [Items] of p.
func Get[T comparable](p *Pool, items []T, h Handle) *T {
	// This is Resolve and an index, inlined by hand so that it compiles to one
	// bounds check and straight branches.
	if int(h.Slot) >= len(p.generations) || p.generations[h.Slot] != h.Generation || h.Generation&1 == 0 {
		return nil
	}
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(items)), uintptr(h.Slot)*unsafe.Sizeof(items[0])))
}

// At returns the handle of the object in slot, or the zero Handle if the slot
// is free.
func (p *Pool) At(slot uint32) Handle {
	if g := p.generations[slot]; g&1 != 0 {
		return Handle{slot, g}
	}
	return Handle{}
}

// Object returns the memory of the object in slot, laid out as p's [Type] says.
func (p *Pool) Object(slot uint32) []byte {
	return p.memory[uintptr(slot)*p.typ.Size:][:p.typ.Size:p.typ.Size]
}

// Take allocates the lowest free slot, and leaves its contents for the caller to
// initialize. A full pool evicts its oldest object if [Type].Recycle is set.
// Otherwise Take changes no object, increments Refusals and returns an error
// matching [ErrFull], as it does when the component pool is full.
func (p *Pool) Take() (Handle, error) {
	if p.hasSlotMetadata || p.freeCount == 0 {
		if err := p.ensureFreeSlot(); err != nil {
			return Handle{}, err
		}
	}
	if p.cachedFreeSlot == 0 {
		p.findFreeSlot()
	}
	h := p.allocateCachedSlot()
	p.counter.SetUsed(p.counter.Used + 1)
	if p.hasSlotMetadata {
		p.addSlotMetadata(h.Slot)
	}
	return h, nil
}

// TakeCachedSlot is the inlinable fast path of [Pool.Take]: the lowest free slot
// was just released, and objects have no name, spawn order or component.
// Otherwise it does nothing and reports false.
func (p *Pool) TakeCachedSlot() (h Handle, ok bool) {
	if p.cachedFreeSlot == 0 || p.hasSlotMetadata || p.perSlotGenerations {
		return h, false
	}
	h, p.cachedFreeSlot = Handle{p.cachedFreeSlot - 1, p.epoch + 1}, 0
	p.generations[h.Slot] = h.Generation
	p.counter.Used++ // A release freed this slot, so the high-water mark cannot rise.
	return h, true
}

func (p *Pool) ensureFreeSlot() error {
	// This repeats only if the recycled slot retires.
	for p.freeCount == 0 && p.cachedFreeSlot == 0 {
		if !p.typ.Recycle || p.Len() == 0 {
			return p.counter.Refuse()
		}
		p.counter.Evictions++
		p.Release(p.At(p.spawnOrder.oldestSlot()))
	}
	if p.componentPool != nil {
		return p.componentPool.ensureFreeSlot()
	}
	return nil
}

func (p *Pool) addSlotMetadata(slot uint32) {
	if p.typ.Recycle {
		p.spawnOrder.add(slot)
	}
	if p.componentPool != nil {
		component, _ := p.componentPool.Take() // ensureFreeSlot guarantees success.
		p.componentPool.SetDefaults(component.Slot)
		p.attachComponent(slot, component.Slot)
	}
}

// SetDefaults gives every field of the object in slot its default.
func (p *Pool) SetDefaults(slot uint32) {
	if object := p.Object(slot); p.typ.Default == nil {
		clear(object)
	} else {
		copy(object, unsafe.Slice((*byte)(p.typ.Default), len(object)))
	}
}

// Release frees the object that h refers to, with its name and its component or
// owner. It reports false, and does nothing, if the object is not live.
func (p *Pool) Release(h Handle) bool {
	if _, ok := p.Resolve(h); !ok {
		return false
	}
	p.counter.Used--
	if p.marked {
		p.unmark(h.Slot)
	}
	switch {
	case !p.invalidateHandle(h):
	case p.cachedFreeSlot == 0 && h.Slot < p.searchStart:
		p.cachedFreeSlot = h.Slot + 1
	default:
		p.markFree(h.Slot)
	}
	if p.hasSlotMetadata {
		p.removeSlotMetadata(h.Slot)
	}
	return true
}

func (p *Pool) removeSlotMetadata(slot uint32) {
	if p.typ.NameLength > 0 {
		p.names.remove(slot)
	}
	if p.typ.Recycle {
		p.spawnOrder.remove(slot)
	}
	p.releaseLinkedObjects(slot)
}

// Clear releases every object. Their handles stay stale.
func (p *Pool) Clear() {
	for h := range p.Handles() {
		p.Release(h)
	}
}
