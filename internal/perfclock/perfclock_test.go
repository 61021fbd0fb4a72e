package perfclock_test

import (
	"testing"
	"time"

	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/perfclock"
)

func TestResolutionIsBelow100MicrosecondsWithoutAllocation(t *testing.T) {
	minStep := time.Hour
	alloctest.None(t, func() {
		for range 100 {
			start, step := perfclock.Now(), time.Duration(0)
			for step == 0 {
				step = perfclock.Since(start)
			}
			minStep = min(minStep, step)
		}
	})
	if minStep < 0 || minStep > 100*time.Microsecond {
		t.Errorf("the smallest step is %v, expected 0 to 100µs", minStep)
	}
}

func TestRateMatchesTheSystemClock(t *testing.T) {
	const interval, systemResolution = 100 * time.Millisecond, 20 * time.Millisecond
	outerStart, start := time.Now(), perfclock.Now()
	time.Sleep(interval)
	actual, outer := perfclock.Since(start), time.Since(outerStart)
	if actual < interval-systemResolution || actual > outer+systemResolution {
		t.Errorf("measured %v, expected %v to %v", actual, interval, outer)
	}
}
