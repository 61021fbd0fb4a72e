// Package errwarm keeps [errors.Is] from allocating in a frame.
//
// errors.Is makes type assertions, and on a cache miss the Go runtime allocates
// a cache entry with a probability of about 1/1000 or less. So the first few
// thousand checks of an error type allocate once, at a random time. Running
// those checks while loading populates the cache in advance.
package errwarm

import (
	"errors"
	"sync"
)

// warmupCallCount leaves a chance of e⁻¹⁶ that a cache of 8 types still lacks
// one.
const warmupCallCount = 1 << 18

// Func returns a function to call while loading. Its first call takes a few
// milliseconds for each of samples, whose types are then cached.
func Func(samples ...error) func() {
	return sync.OnceFunc(func() {
		for _, err := range samples {
			for range warmupCallCount {
				_ = errors.Is(err, errors.ErrUnsupported)
			}
		}
	})
}
