// Package phasetimer measures the time that each phase of a tick or a frame takes.
package phasetimer

import (
	"time"

	"github.com/akgl-go/akgl/internal/perfclock"
)

// A Phase is a step of a tick, or the drawing of a frame.
type Phase int

// The phases, in the order in which they run.
const (
	Update Phase = iota
	Objects
	Physics
	Animation
	AfterTick
	Draw
	PhaseCount
)

// String returns the phase's name in the play report and the overlay.
func (p Phase) String() string {
	return [PhaseCount]string{"update", "objects", "physics", "animation", "after_tick", "draw"}[p]
}

// smoothingRunCount is the time constant of [Times.Recent], in runs of the phase.
const smoothingRunCount = 16

// Times are the statistics of one phase.
type Times struct {
	RunCount   int
	Total, Max time.Duration
	// Recent is an exponential moving average.
	Recent time.Duration
}

// A Timer times consecutive phases, with one clock reading for each. It does not
// allocate. A nil Timer measures nothing.
type Timer struct {
	Times [PhaseCount]Times
	start time.Time
}

// BeginPhase starts a phase that does not directly follow another.
func (t *Timer) BeginPhase() {
	if t != nil {
		t.start = perfclock.Now()
	}
}

// EndPhase records the running phase as p, and starts the next.
func (t *Timer) EndPhase(p Phase) {
	if t == nil {
		return
	}
	now := perfclock.Now()
	duration, times := max(now.Sub(t.start), 0), &t.Times[p]
	t.start = now
	times.RunCount++
	times.Total, times.Max = times.Total+duration, max(times.Max, duration)
	times.Recent += (duration - times.Recent) / time.Duration(min(times.RunCount, smoothingRunCount))
}

// ExcludeTime removes a duration spent loading from the running phase.
func (t *Timer) ExcludeTime(duration time.Duration) { t.start = t.start.Add(duration) }
