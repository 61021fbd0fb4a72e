// Package limit counts how much of each fixed-size resource a game uses.
//
// Every pool, arena and engine buffer owns a [Counter]. The engine reads them
// for its log, its overlay and the play report that akglgen tune works from.
package limit

import (
	"errors"
	"strconv"
)

// ErrReached matches, by [errors.Is], every error that reports a limit.
var ErrReached = errors.New("limit reached")

// A Counter records the use of one limit. It has no lock, and must not be
// copied once it has returned an error.
type Counter struct {
	// Key is the schema line that sets the limit, such as "engine.tracks".
	Key string
	// Unit is what the limit counts, in the plural, such as "tracks".
	Unit string
	// Kind, if set, is a further error that this limit's errors match.
	Kind error

	Capacity  int // the limit
	Used      int // in use now, or in the latest frame or step
	HighWater int // peak of Used
	Refusals  int // requests rejected at capacity
	Evictions int // requests satisfied by evicting an older entry
}

// SetUsed sets Used, and raises HighWater to it if necessary.
func (c *Counter) SetUsed(used int) {
	c.Used = used
	c.HighWater = max(c.HighWater, used)
}

// Refuse increments Refusals and returns an error that names the limit and the
// fix. It does not allocate: the message is formatted when Error is called.
func (c *Counter) Refuse() error {
	c.Refusals++
	return (*reachedError)(c)
}

// AppendMessage appends the text of the error that [Counter.Refuse] returns.
func (c *Counter) AppendMessage(b []byte) []byte {
	b = append(b, "the limit of "...)
	b = strconv.AppendInt(b, int64(c.Capacity), 10)
	b = append(append(b, ' '), c.Unit...)
	b = append(append(b, " is reached; raise "...), c.Key...)
	return append(b, " in akgl.yaml and run go generate"...)
}

type reachedError Counter

func (r *reachedError) Error() string { return string((*Counter)(r).AppendMessage(nil)) }

func (r *reachedError) Is(target error) bool {
	return target == ErrReached || r.Kind != nil && target == r.Kind
}
