package main

// A freeList is the pool that a programmer would write by hand: an array with a
// generation per slot, and a stack of free slots. A live slot's generation is odd.
type freeList struct {
	objects     []Motion
	generations []uint32
	freeSlots   []uint32
}

type freeListHandle struct{ slot, generation uint32 }

// newFullFreeList returns a list with every slot live, and its handles.
func newFullFreeList(capacity int) (*freeList, []freeListHandle) {
	l := &freeList{objects: make([]Motion, capacity), generations: make([]uint32, capacity)}
	for slot := capacity - 1; slot >= 0; slot-- {
		l.freeSlots = append(l.freeSlots, uint32(slot))
	}
	handles := make([]freeListHandle, capacity)
	for i := range handles {
		h, object := l.spawnObject()
		handles[i], *object = h, newMotion(i)
	}
	return l, handles
}

// spawnObject returns a zeroed object, or nil if the list is full.
func (l *freeList) spawnObject() (freeListHandle, *Motion) {
	last := len(l.freeSlots) - 1
	if last < 0 {
		return freeListHandle{}, nil
	}
	slot := l.freeSlots[last]
	l.freeSlots = l.freeSlots[:last]
	l.generations[slot]++
	l.objects[slot] = Motion{}
	return freeListHandle{slot, l.generations[slot]}, &l.objects[slot]
}

func (l *freeList) releaseObject(h freeListHandle) {
	if l.generations[h.slot] == h.generation {
		l.generations[h.slot]++
		l.freeSlots = append(l.freeSlots, h.slot)
	}
}

// getObject returns nil for a stale handle.
func (l *freeList) getObject(h freeListHandle) *Motion {
	if l.generations[h.slot] != h.generation {
		return nil
	}
	return &l.objects[h.slot]
}
