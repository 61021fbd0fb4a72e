// Package arena provides a stack allocator for scratch memory that lasts for one
// query or one step.
//
// Size an [Arena] with [New] while loading, take slices from it with [Alloc],
// and call [Arena.Reset] before the next piece of work. An Arena has no lock:
// give each world its own.
package arena

import (
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
)

// wordSize is the strictest alignment of any Go type. Every stack starts on
// such a boundary, so padding does not depend on where the stacks join.
const wordSize = 8

// maxBytes is the maximum size of an arena: 1 TiB, or 1 GiB in a 32-bit program.
// The sum of two sizes below it cannot overflow.
const maxBytes = min(1<<40, math.MaxInt/2-wordSize)

// minChainedBytes is the minimum size of a stack allocated from the heap.
const minChainedBytes = 4 << 10

// Config sizes an arena. The zero Config starts empty and grows without limit.
type Config struct {
	// Name identifies the arena in errors, such as "step".
	Name string
	// Key is the schema line that errors say to raise. It defaults to
	// "arenas.NAME.size" for a fixed arena and "arenas.NAME.max" otherwise.
	Key string
	// Min is the bytes reserved by New. It is lowered to Max if it is larger.
	Min int
	// Max is the maximum bytes in use at once; 0 means no limit. Between Min and
	// Max the arena allocates from the heap, so only Min == Max never does.
	Max int
	// Adapt makes Reset raise Min to the high-water mark, so that repeating
	// the same work takes nothing more from the heap.
	Adapt bool
	// OnExhausted, if set, is called with the error of each rejected request.
	OnExhausted func(err error)
}

// Stats is a snapshot of an arena's use. Sizes are bytes, padding included.
type Stats struct {
	Used      int // in use now
	HighWater int // peak of Used; Reset keeps it
	Exhausted int // requests rejected for exceeding the ceiling
	Chained   int // stacks allocated from the heap because Min was too small
	Reserved  int // the current minimum, which Adapt raises
}

// An Arena is a stack allocator. Make one with [New], and do not copy it.
type Arena struct {
	// Offsets count bytes from the bottom of the arena as if its stacks were
	// contiguous. The next free offset is counter.Used.
	top     stack // stacks[current], with its end lowered to the ceiling
	counter limit.Counter

	stacks       []stack // those after current are kept for reuse until Reset
	current      int
	ceiling      int // max, or less after SetLimit
	max          int
	chainedCount int

	adapt          bool
	onExhausted    func(error)
	exhaustedError ExhaustedError
}

// A stack is a contiguous block that covers the arena offsets [start, end).
type stack struct {
	base       unsafe.Pointer
	start, end int
}

func newStack(size int) stack {
	words := make([]uint64, (size+wordSize-1)/wordSize)
	return stack{base: unsafe.Pointer(unsafe.SliceData(words)), end: size}
}

// New returns an arena that has reserved c.Min bytes.
func New(c Config) *Arena {
	warmErrors()
	a := &Arena{max: maxBytes, adapt: c.Adapt, onExhausted: c.OnExhausted}
	if c.Max != 0 {
		a.max = min(max(c.Max, 0), maxBytes)
	}
	reserved := min(max(c.Min, 0), a.max)
	if c.Key == "" && c.Name != "" {
		if c.Key = "arenas." + c.Name + ".max"; reserved == a.max {
			c.Key = "arenas." + c.Name + ".size"
		}
	}
	a.counter = limit.Counter{Key: c.Key, Unit: "bytes", Kind: ErrExhausted, Capacity: a.max}
	a.exhaustedError = ExhaustedError{Name: c.Name, Key: c.Key}
	a.stacks = []stack{newStack(reserved)}
	a.SetLimit(0)
	return a
}

// SetLimit lowers the ceiling to the given bytes, so that a test can drive
// real work into exhaustion. A limit of 0, or more than Max, restores Max.
// Existing blocks stay valid.
func (a *Arena) SetLimit(bytes int) {
	if a.ceiling = bytes; bytes <= 0 || bytes > a.max {
		a.ceiling = a.max
	}
	a.selectStack(a.current)
}

// Stats reports the arena's use.
func (a *Arena) Stats() Stats {
	return Stats{
		Used:      a.counter.Used,
		HighWater: a.counter.HighWater,
		Exhausted: a.counter.Refusals,
		Chained:   a.chainedCount,
		Reserved:  a.stacks[0].end,
	}
}

// Counter returns the arena's live counter, in bytes, for reading only. Its
// capacity is Max, or 1 TiB for an arena with no limit.
func (a *Arena) Counter() *limit.Counter { return &a.counter }

// Reset frees everything, and drops any chained stacks.
// It allocates only when Adapt raises the minimum.
func (a *Arena) Reset() {
	a.counter.Used = 0
	if len(a.stacks) > 1 {
		a.releaseChainedStacks()
	}
}

func (a *Arena) releaseChainedStacks() {
	clear(a.stacks[1:])
	a.stacks = a.stacks[:1]
	if a.adapt {
		a.stacks[0] = newStack(a.counter.HighWater)
	}
	a.selectStack(0)
}

// A Mark is a point to which [Arena.Release] returns. The zero Mark is the
// bottom of the arena.
type Mark struct{ used int }

// Mark returns the current top of the arena.
func (a *Arena) Mark() Mark { return Mark{a.counter.Used} }

// Release frees everything allocated, or added by [Grow], since m was taken.
// A mark above the current top frees nothing.
func (a *Arena) Release(m Mark) {
	a.counter.Used = min(a.counter.Used, m.used)
	for a.current > 0 && a.counter.Used <= a.top.start {
		a.selectStack(a.current - 1)
	}
}

func (a *Arena) selectStack(i int) {
	a.current, a.top = i, a.stacks[i]
	a.top.end = min(a.top.end, a.ceiling)
}

// chainStack selects a stack that covers the offsets [start, end), allocating
// one if necessary. It returns an error if end exceeds the ceiling.
func (a *Arena) chainStack(start, end int) error {
	if end > a.ceiling {
		return a.rejectRequest(end - start)
	}
	start &^= wordSize - 1
	next := a.current + 1
	if next == len(a.stacks) {
		a.stacks = append(a.stacks, stack{})
	}
	s := &a.stacks[next]
	if s.end-s.start < end-start {
		// Doubling the total keeps the chain short.
		*s = newStack(min(max(end-start, start, minChainedBytes), a.max-start))
		a.chainedCount++
	}
	s.start, s.end = start, start+s.end-s.start
	a.selectStack(next)
	return nil
}
