package arena

import (
	"errors"
	"strconv"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/internal/errwarm"
)

var (
	// ErrExhausted matches, by [errors.Is], every [*ExhaustedError].
	ErrExhausted = errors.New("arena exhausted")
	// ErrSize reports a length that is negative, or whose bytes overflow.
	ErrSize = errors.New("arena: length n is out of range; expected n >= 0 and a block of at most 1 TiB (1 GiB in a 32-bit program)")
	// ErrPointers reports a type that cannot live in an arena.
	ErrPointers = errors.New("arena: the type holds pointers, which the collector cannot see in an arena; store indices or handles instead")
)

// An ExhaustedError reports a request that would pass an arena's ceiling. It
// matches [ErrExhausted] and [limit.ErrReached].
//
// To avoid allocating, each arena owns one ExhaustedError and overwrites it at
// the next rejected request. Copy the value to keep it.
type ExhaustedError struct {
	Name      string // Config.Name
	Key       string // the schema line to raise
	Requested int    // the bytes requested
	Used      int    // the bytes already in use
	HighWater int    // the peak bytes in use
	Ceiling   int    // Max, or the limit from SetLimit
}

// Error reports the byte counts and the schema key to raise.
func (e *ExhaustedError) Error() string {
	name, fix := "arena", "its Config.Max, or its key under arenas: in akgl.yaml"
	if e.Name != "" {
		name += " " + strconv.Quote(e.Name)
	}
	if e.Key != "" {
		fix = e.Key + " in akgl.yaml and run go generate"
	}
	return name + " is exhausted: " + strconv.Itoa(e.Requested) + " bytes requested with " + strconv.Itoa(e.Used) +
		" in use, high-water mark " + strconv.Itoa(e.HighWater) + ", ceiling " + strconv.Itoa(e.Ceiling) + "; raise " + fix
}

// Is reports whether target is [ErrExhausted] or [limit.ErrReached].
func (e *ExhaustedError) Is(target error) bool {
	return target == ErrExhausted || target == limit.ErrReached
}

func (a *Arena) rejectRequest(requestedBytes int) error {
	a.counter.Refusals++
	e := &a.exhaustedError
	e.Requested, e.Used, e.HighWater, e.Ceiling = requestedBytes, a.counter.Used, a.counter.HighWater, a.ceiling
	if a.onExhausted != nil {
		a.onExhausted(e)
	}
	return e
}

var warmErrors = errwarm.Func(new(ExhaustedError), ErrSize)
