// Package perfclock is a monotonic clock with sub-microsecond resolution on
// every system. On Windows, [time.Now] advances in steps of up to 15.6 ms,
// which is too coarse to time a frame.
package perfclock

import "time"

// Now is [time.Now] for measuring intervals. Compare its result only with
// other results of Now. It does not allocate.
func Now() time.Time { return readClock() }

// Since returns the time elapsed since start, which is a result of [Now].
func Since(start time.Time) time.Duration { return Now().Sub(start) }
