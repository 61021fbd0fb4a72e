package pool

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRunsAreMaximalAndExcludeCachedFreeSlot(t *testing.T) {
	var p Pool
	p.Init(&Type{}, 3*maxRunLength)
	for range p.Cap() - 1 {
		p.Take()
	}
	p.Release(p.At(9000))
	p.Release(p.At(5))
	var actual [][2]uint32
	for lo, hi := range p.Runs() {
		actual = append(actual, [2]uint32{lo, hi})
	}
	if expected := [][2]uint32{{0, 5}, {6, 9000}, {9001, 3*maxRunLength - 1}}; !slices.Equal(actual, expected) {
		t.Errorf("the runs are %v, expected %v", actual, expected)
	}
}

func TestRestoreRejectsInconsistentState(t *testing.T) {
	for name, restore := range map[string]func(p *Pool) error{
		"an odd epoch":                           func(p *Pool) error { return p.Reset(3) },
		"an epoch out of range":                  func(p *Pool) error { return p.Reset(lastEpoch + 2) },
		"a duplicate slot":                       func(p *Pool) error { return p.RestoreRun(63, []uint32{1, 1}) },
		"a slot out of range":                    func(p *Pool) error { return p.RestoreRun(69, []uint32{1, 1}) },
		"a free generation":                      func(p *Pool) error { return p.RestoreRun(0, []uint32{1, 2}) },
		"a future generation":                    func(p *Pool) error { return p.RestoreRun(0, []uint32{7}) },
		"a per-slot generation before lastEpoch": func(p *Pool) error { return p.RestorePerSlotGeneration(Handle{0, lastEpoch + 2}) },
		"a slot missing from the spawn order":    func(p *Pool) error { return p.RestoreSpawnOrder([]uint32{64}) },
		"a duplicate in the spawn order":         func(p *Pool) error { return p.RestoreSpawnOrder([]uint32{64, 64}) },
		"a spawn order out of range":             func(p *Pool) error { return p.RestoreSpawnOrder([]uint32{64, 70}) },
	} {
		var p Pool
		p.Init(&Type{Recycle: true}, 70)
		if err := errors.Join(p.Reset(4), p.RestoreRun(64, []uint32{5, 1}), p.RestoreSpawnOrder([]uint32{65, 64})); err != nil {
			t.Fatal(err)
		}
		if err := restore(&p); err != ErrInconsistent {
			t.Errorf("%s: error is %v, expected ErrInconsistent", name, err)
		}
	}
}

// applyRandomOperations spawns and releases at random, and returns the final
// state as text.
func applyRandomOperations(seed uint64, components, owners *Pool) (state []string) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range r.IntN(3000) {
		switch name := fmt.Sprint(r.IntN(900)); r.IntN(4) {
		case 0:
			components.Release(components.At(uint32(r.IntN(components.Cap()))))
		case 1:
			h, _ := owners.Find(name)
			owners.Release(h)
		default:
			if h, err := owners.TakeNamed(name); err == nil {
				owners.Object(h.Slot)[0] = byte(r.Uint32())
			}
		}
	}
	for h := range owners.BySpawnOrder() {
		state = append(state, fmt.Sprint(h, owners.Component(h), string(owners.Name(h)), owners.Object(h.Slot)[0]))
	}
	return append(state, fmt.Sprint(slices.Collect(components.Handles())))
}

// Small objects are copied across gaps, and large ones a run at a time.
func TestCopyBehavesLikeOriginal(t *testing.T) {
	for seed := range uint64(60) {
		var components, owners Pool
		components.Init(&Type{}, 400)
		owners.Init(&Type{Record: Record{Size: []uintptr{1, 64, 1000}[seed%3]}, NameLength: 3, Recycle: true}, 300)
		owners.Own(&components)
		clones := NewEmptyClones([]*Pool{&components, &owners})
		applyRandomOperations(seed, &components, &owners)
		applyRandomOperations(seed+100, clones[0], clones[1])
		clones[0].CopyFrom(&components)
		clones[1].CopyFrom(&owners)
		if !slices.Equal(applyRandomOperations(seed+200, clones[0], clones[1]), applyRandomOperations(seed+200, &components, &owners)) {
			t.Fatalf("seed %d: the copy diverged from the original", seed)
		}
	}
}
