//go:build !windows

package perfclock

import "time"

func readClock() time.Time { return time.Now() }
