// Pool times generated pools against plain Go. Objects are 32 bytes. Each row
// also prints the time of a hand-written free list with generations.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go -C ../.. tool akglgen -schema bench/pool/akgl.yaml

const (
	sampleDuration   = 30 * time.Millisecond
	randomIndexCount = 1 << 17
)

func main() {
	harness.Main(
		// Churn replaces one object of a full pool and sets one field. The peer
		// replaces that pointer in a slice, and leaves the old object to the GC.
		harness.Row{Name: "pool/churn-1k", Target: 3, Setup: compareSmallChurn},
		harness.Row{Name: "pool/churn-100k", Target: 2, Setup: func() harness.Comparison { return compareLargeChurn(generateRandomIndexes(ManyCap)) }},
		harness.Row{Name: "pool/churn-100k-oldest", Target: 3, Setup: func() harness.Comparison { return compareLargeChurn(generateSequentialIndexes(ManyCap)) }},
		harness.Row{Name: "pool/get", Target: 0.4, Setup: compareGet},
		harness.Row{Name: "pool/iterate", Target: 0.75, Setup: compareIteration},
	)
}

func generateRandomIndexes(capacity int) []uint32 {
	random := rand.New(rand.NewPCG(1, 2))
	indexes := make([]uint32, randomIndexCount)
	for i := range indexes {
		indexes[i] = random.Uint32N(uint32(capacity))
	}
	return indexes
}

// generateSequentialIndexes always selects the oldest object, as when bullets expire.
func generateSequentialIndexes(capacity int) []uint32 {
	indexes := make([]uint32, capacity)
	for i := range indexes {
		indexes[i] = uint32(i)
	}
	return indexes
}

// newMotion returns the initial value of the object at index.
func newMotion(index int) Motion {
	return Motion{Vel: geom.V(float32(index%7), 1), Life: float32(2 + index%5)}
}

// fillPool spawns capacity objects with their initial values.
func fillPool[H any, T ~struct{ M Motion }](capacity int, spawn func() (H, *T, error)) []H {
	handles := make([]H, capacity)
	for i := range handles {
		h, object, err := spawn()
		harness.ExitOnError(err)
		handles[i], *object = h, T{M: newMotion(i)}
	}
	return handles
}

func newFullSlice(capacity int) []Motion {
	objects := make([]Motion, capacity)
	for i := range objects {
		objects[i] = newMotion(i)
	}
	return objects
}

func newComparison(operationCount int, ours func(), peerName string, peer, freeList func(), verify func() error) harness.Comparison {
	return harness.Comparison{
		Ours:       harness.NewSampler(sampleDuration, operationCount, ours),
		Peers:      []harness.Peer{{Name: peerName, Sample: harness.NewSampler(sampleDuration, operationCount, peer)}},
		References: []harness.Peer{{Name: "free list", Sample: harness.NewSampler(sampleDuration, operationCount, freeList)}},
		Verify:     func(int) (string, error) { return "", verify() },
	}
}

func verifyEqual[T comparable](ours, peer, freeList T) error {
	if ours != peer || freeList != peer {
		return fmt.Errorf("the pool has %v and the free list %v; expected %v", ours, freeList, peer)
	}
	return nil
}

// compareChurn is not inlined, so that the calls within its closures are.
//
//go:noinline
func compareChurn(indexes []uint32, capacity int, churnPool func(), getPoolObject func(index int) Motion) harness.Comparison {
	objects := make([]*Motion, capacity)
	for i := range objects {
		objects[i] = new(newMotion(i))
	}
	list, handles := newFullFreeList(capacity)
	return newComparison(len(indexes), churnPool, "new + slice", func() {
		for _, i := range indexes {
			objects[i] = &Motion{Life: 1}
		}
	}, func() {
		for _, i := range indexes {
			list.releaseObject(handles[i])
			h, object := list.spawnObject()
			if object == nil {
				log.Fatal("the free list is full")
			}
			handles[i], object.Life = h, 1
		}
	}, func() (err error) {
		for i := 0; i < capacity && err == nil; i++ {
			err = verifyEqual(getPoolObject(i), *objects[i], *list.getObject(handles[i]))
		}
		return err
	})
}

func compareSmallChurn() harness.Comparison {
	w, indexes := NewWorld(), generateRandomIndexes(FewCap)
	handles := fillPool(FewCap, w.Few.Spawn)
	return compareChurn(indexes, FewCap, func() {
		for _, i := range indexes {
			w.Few.Release(handles[i])
			h, object, err := w.Few.Spawn()
			if err != nil {
				log.Fatal(err)
			}
			handles[i], object.M.Life = h, 1
		}
	}, func(index int) Motion { return w.Few.Get(handles[index]).M })
}

//go:noinline
func compareLargeChurn(indexes []uint32) harness.Comparison {
	w := NewWorld()
	handles := fillPool(ManyCap, w.Many.Spawn)
	return compareChurn(indexes, ManyCap, func() {
		for _, i := range indexes {
			w.Many.Release(handles[i])
			h, object, err := w.Many.Spawn()
			if err != nil {
				log.Fatal(err)
			}
			handles[i], object.M.Life = h, 1
		}
	}, func(index int) Motion { return w.Many.Get(handles[index]).M })
}

func selectHandles[H any](handles []H, indexes []uint32) []H {
	selected := make([]H, len(indexes))
	for i, index := range indexes {
		selected[i] = handles[index]
	}
	return selected
}

// compareGet sums one field through a list of random handles, or of random indexes.
func compareGet() harness.Comparison {
	w, indexes, objects := NewWorld(), generateRandomIndexes(ManyCap), newFullSlice(ManyCap)
	list, allListHandles := newFullFreeList(ManyCap)
	poolHandles, listHandles := selectHandles(fillPool(ManyCap, w.Many.Spawn), indexes), selectHandles(allListHandles, indexes)
	var poolSum, sliceSum, listSum float32
	return newComparison(len(indexes), func() {
		var sum float32
		for _, h := range poolHandles {
			if object := w.Many.Get(h); object != nil {
				sum += object.M.Life
			}
		}
		poolSum = sum
	}, "slice index", func() {
		var sum float32
		for _, i := range indexes {
			sum += objects[i].Life
		}
		sliceSum = sum
	}, func() {
		var sum float32
		for _, h := range listHandles {
			if object := list.getObject(h); object != nil {
				sum += object.Life
			}
		}
		listSum = sum
	}, func() error { return verifyEqual(poolSum, sliceSum, listSum) })
}

// compareIteration adds each object's velocity to its position.
func compareIteration() harness.Comparison {
	w, objects := NewWorld(), newFullSlice(ManyCap)
	list, _ := newFullFreeList(ManyCap)
	handles := fillPool(ManyCap, w.Many.Spawn)
	// The samplers make unequal numbers of passes, so one pass is verified first.
	movePool(w)
	moveSlice(objects)
	moveFreeList(list)
	var err error
	for i := 0; i < ManyCap && err == nil; i++ {
		err = verifyEqual(w.Many.Get(handles[i]).M, objects[i], list.objects[i])
	}
	return newComparison(ManyCap, func() { movePool(w) }, "slice loop", func() { moveSlice(objects) },
		func() { moveFreeList(list) }, func() error { return err })
}

//go:noinline
func movePool(w *World) {
	for _, object := range w.Many.All() {
		object.M.Pos = object.M.Pos.Add(object.M.Vel)
	}
}

//go:noinline
func moveSlice(objects []Motion) {
	for i := range objects {
		object := &objects[i]
		object.Pos = object.Pos.Add(object.Vel)
	}
}

//go:noinline
func moveFreeList(list *freeList) {
	objects := list.objects[:len(list.generations)]
	for slot, generation := range list.generations {
		if object := &objects[slot]; generation&1 != 0 {
			object.Pos = object.Pos.Add(object.Vel)
		}
	}
}
