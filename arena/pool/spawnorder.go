package pool

import "iter"

// spawnOrder is a circular doubly linked list of the live slots, from oldest to
// newest. Its last entry is the sentinel.
type spawnOrder []spawnOrderNode

type spawnOrderNode struct{ older, newer uint32 }

func (a *spawnOrder) init(capacity int) {
	*a = make(spawnOrder, capacity+1)
	a.reset()
}

func (a spawnOrder) sentinel() uint32   { return uint32(len(a) - 1) }
func (a spawnOrder) reset()             { a[a.sentinel()] = spawnOrderNode{a.sentinel(), a.sentinel()} }
func (a spawnOrder) oldestSlot() uint32 { return a[a.sentinel()].newer }

func (a spawnOrder) add(slot uint32) {
	newest := a[a.sentinel()].older
	a[slot] = spawnOrderNode{newest, a.sentinel()}
	a[newest].newer = slot
	a[a.sentinel()].older = slot
}

func (a spawnOrder) remove(slot uint32) {
	n := a[slot]
	a[n.older].newer = n.newer
	a[n.newer].older = n.older
}

// BySpawnOrder visits the live objects of a recycling pool, oldest first. The
// loop must not spawn or release.
func (p *Pool) BySpawnOrder() iter.Seq[Handle] {
	return func(yield func(Handle) bool) {
		for slot := p.spawnOrder.oldestSlot(); slot != p.spawnOrder.sentinel(); slot = p.spawnOrder[slot].newer {
			if !yield(Handle{slot, p.generations[slot]}) {
				return
			}
		}
	}
}
