package arena_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/internal/alloctest"
)

func Example() {
	a := arena.New(arena.Config{Name: "step", Min: 1024, Max: 1024})
	depths, _ := arena.Alloc[float32](a, 200)
	fmt.Println(len(depths), a.Stats().Used)

	_, err := arena.Alloc[float32](a, 200)
	fmt.Println(err)

	a.Reset()
	fmt.Println(a.Stats().Used, a.Stats().HighWater)
	// Output:
	// 200 800
	// arena "step" is exhausted: 800 bytes requested with 800 in use, high-water mark 800, ceiling 1024; raise arenas.step.size in akgl.yaml and run go generate
	// 0 800
}

func mustAlloc[T any](t *testing.T, a *arena.Arena, n int) []T {
	t.Helper()
	block, err := arena.Alloc[T](a, n)
	if err != nil || len(block) != n || cap(block) != n {
		t.Fatalf("Alloc(%d) returned length %d, capacity %d, error %v", n, len(block), cap(block), err)
	}
	return block
}

func getAllocError[T any](n int) error {
	_, err := arena.Alloc[T](arena.New(arena.Config{}), n)
	return err
}

func TestPointerTypesAreRejected(t *testing.T) {
	type nestedString struct {
		_ [5000]float64
		_ [2]struct{ _ string }
	}
	for i, err := range []error{
		getAllocError[*int](1), getAllocError[string](1), getAllocError[[]byte](1), getAllocError[map[int]int](1), getAllocError[chan int](1),
		getAllocError[func()](1), getAllocError[error](1), getAllocError[unsafe.Pointer](1), getAllocError[nestedString](1), getAllocError[*int](0),
	} {
		if err != arena.ErrPointers {
			t.Errorf("pointer type %d: error is %v, expected ErrPointers", i, err)
		}
	}
	for i, err := range []error{getAllocError[uintptr](1), getAllocError[[5000]complex128](1), getAllocError[struct{}](9), getAllocError[[0]*int](1)} {
		if err != nil {
			t.Errorf("pointer-free type %d: unexpected error %v", i, err)
		}
	}
	if _, err := arena.Grow(arena.New(arena.Config{}), []string{"kept"}, 2); err != arena.ErrPointers {
		t.Errorf("Grow: error is %v, expected ErrPointers", err)
	}
}

func TestInvalidSizesAreRejected(t *testing.T) {
	a := arena.New(arena.Config{Min: 64})
	block := mustAlloc[uint64](t, a, 1)
	for _, n := range []int{-1, math.MinInt, math.MaxInt, math.MaxInt/4 + 2} {
		_, allocErr := arena.Alloc[uint64](a, n)
		kept, growErr := arena.Grow(a, block, n)
		if allocErr != arena.ErrSize || growErr != arena.ErrSize || len(kept) != 1 {
			t.Errorf("length %d: errors are %v and %v, expected ErrSize", n, allocErr, growErr)
		}
	}
}

func TestExhaustedError(t *testing.T) {
	calls := 0
	a := arena.New(arena.Config{Name: "path", Min: 64, Max: 100, OnExhausted: func(error) { calls++ }})
	mustAlloc[byte](t, a, 90)
	_, err := arena.Alloc[byte](a, 11)
	expected := arena.ExhaustedError{Name: "path", Key: "arenas.path.max", Requested: 11, Used: 90, HighWater: 90, Ceiling: 100}
	if actual, ok := errors.AsType[*arena.ExhaustedError](err); !ok || *actual != expected {
		t.Fatalf("actual %#v, expected %#v", err, expected)
	}
	if !errors.Is(err, arena.ErrExhausted) || !errors.Is(err, limit.ErrReached) {
		t.Error("the error does not match both sentinels")
	}
	mustAlloc[byte](t, a, 10)
	if c := a.Counter(); calls != 1 || a.Stats().Exhausted != 1 || c.Used != 100 || c.Capacity != 100 {
		t.Errorf("%d calls, %+v", calls, c)
	}
}

func TestSetLimit(t *testing.T) {
	for _, restore := range []int{0, 2000} {
		a := arena.New(arena.Config{Min: 1024, Max: 1024})
		a.SetLimit(256)
		a.Reset()
		if _, err := arena.Alloc[byte](a, 257); !errors.Is(err, arena.ErrExhausted) {
			t.Errorf("past the limit: error is %v, expected ErrExhausted", err)
		}
		a.SetLimit(restore)
		mustAlloc[byte](t, a, 1024)
		if _, err := arena.Alloc[byte](a, 1); err == nil || a.Stats().Chained != 0 {
			t.Errorf("past Max: actual %v, %+v", err, a.Stats())
		}
	}
}

func TestFixedArenaNeverAllocates(t *testing.T) {
	a := arena.New(arena.Config{Min: 64 << 10, Max: 64 << 10, OnExhausted: func(error) {}})
	alloctest.None(t, func() {
		a.Reset()
		block, _ := arena.Alloc[[2000]float64](a, 1)
		arena.Grow(a, block, 2)
		arena.Grow(a, block, 9)
		arena.Alloc[string](a, 1)
		arena.Alloc[int](a, -1)
		arena.Alloc[int](a, 0)
	})
	if s := a.Stats(); s.Used != 32000 || s.Exhausted == 0 {
		t.Errorf("actual %+v, expected growth in place and a rejected request", s)
	}
}

func TestAdapt(t *testing.T) {
	for _, adapt := range []bool{false, true} {
		a := arena.New(arena.Config{Min: 100, Adapt: adapt})
		runWorkload := func() {
			bottom := a.Mark()
			var list []uint32
			for n := 1; n < 20000; n *= 3 {
				arena.Alloc[byte](a, n)
				list, _ = arena.Grow(a, list, n)
				list, _ = arena.Grow(a, list, 2*n)
			}
			a.Release(bottom)
			a.Reset()
		}
		runWorkload()
		first := a.Stats()
		runWorkload()
		if chainedAgain := a.Stats().Chained > first.Chained; first.Chained == 0 || chainedAgain == adapt {
			t.Errorf("Adapt %v: %+v, then %+v", adapt, first, a.Stats())
		}
		if adapt {
			alloctest.None(t, runWorkload)
		}
	}
}

// TestBlocksStayIntact fills every block with its own number, and checks after
// each random operation that none has moved or been written over.
func TestBlocksStayIntact(t *testing.T) {
	type block struct {
		before arena.Mark
		values []uint16
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []arena.Config{{}, {Min: 101, Max: 30001}, {Min: 9999, Max: 9999}, {Min: 7, Adapt: true}} {
		a := arena.New(c)
		var live []block
		for step := range 3000 {
			switch op := rng.IntN(40); {
			case op == 0:
				a.Reset()
				live = nil
			case op < 6 && len(live) > 0:
				keep := rng.IntN(len(live))
				a.Release(live[keep].before)
				live = live[:keep]
			default:
				if op > 25 || len(live) == 0 {
					live = append(live, block{before: a.Mark()})
					arena.Alloc[byte](a, rng.IntN(4))
				}
				b := &live[len(live)-1]
				oldLength := len(b.values)
				b.values, _ = arena.Grow(a, b.values, oldLength+rng.IntN(1<<rng.IntN(12)))
				if uintptr(unsafe.Pointer(unsafe.SliceData(b.values)))%2 != 0 {
					t.Fatalf("%+v, step %d: misaligned", c, step)
				}
				for i := oldLength; i < len(b.values); i++ {
					b.values[i] += uint16(len(live)) // Wrong unless it was zeroed.
				}
			}
			if step%500 == 0 {
				runtime.GC()
			}
			for i, b := range live {
				if slices.ContainsFunc(b.values, func(v uint16) bool { return int(v) != i+1 }) {
					t.Fatalf("%+v, step %d: block %d is corrupt", c, step, i)
				}
			}
		}
		if c.Max > 0 && a.Stats().HighWater > c.Max {
			t.Errorf("%+v: %+v passes Max", c, a.Stats())
		}
	}
}

func TestOnlyAllocZeroes(t *testing.T) {
	a := arena.New(arena.Config{Min: 64, Max: 64})
	mustAlloc[int64](t, a, 8)[7] = 5
	a.Reset()
	if dirty, err := arena.AllocDirty[int64](a, 8); err != nil || dirty[7] != 5 || a.Stats().Used != 64 {
		t.Errorf("AllocDirty returned %v and %v, with %+v", dirty, err, a.Stats())
	}
	a.Reset()
	if clean := mustAlloc[int64](t, a, 8); clean[7] != 0 {
		t.Errorf("Alloc returned %v", clean)
	}
}
