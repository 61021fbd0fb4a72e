package atomicfile

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestRetryStopsAtSuccessAPermanentErrorOrTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inUse, permanent := errors.New("in use"), errors.New("permanent")
		for _, c := range []struct {
			inUseFor        time.Duration
			final, expected error
			maxElapsed      time.Duration
		}{
			{0, nil, nil, 0},
			{0, permanent, permanent, 0},
			{300 * time.Millisecond, nil, nil, 350 * time.Millisecond},
			{time.Hour, nil, inUse, retryTimeout + 50*time.Millisecond},
		} {
			start := time.Now()
			err := retry(retryTimeout, func(err error) bool { return err == inUse }, func() error {
				if time.Since(start) < c.inUseFor {
					return inUse
				}
				return c.final
			})
			if elapsed := time.Since(start); err != c.expected || elapsed > c.maxElapsed {
				t.Errorf("in use for %v: returned %v after %v, expected %v within %v", c.inUseFor, err, elapsed, c.expected, c.maxElapsed)
			}
		}
	})
}
