// Package metrics measures a run: its frame rate, frame times, heap allocations
// and use of limits. Games read it through engine.Game, the overlay and the play
// report. Only [Metrics.BuildReport] and the registration of limits allocate.
package metrics

import (
	"time"

	"github.com/akgl-go/akgl/engine/internal/phasetimer"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/internal/perfclock"
)

// WarmUpFrames is how many frames the allocation count omits, while the Go
// runtime starts its threads.
const WarmUpFrames = 60

// HistoryLength is how many of the latest frame times are kept.
const HistoryLength = 120

// Metrics are the measurements of one run.
type Metrics struct {
	Limits      Limits
	Allocations AllocationCounter
	Phases      phasetimer.Timer

	frameCount int
	frameStart time.Time
	rate       rateMeter
	times      histogram
	history    [HistoryLength]time.Duration // a ring, indexed by frame number
}

// BeginFrame counts a frame that starts elapsed after the previous one. It
// reports whether that completes a second, and so updates [Metrics.FPS].
func (m *Metrics) BeginFrame(elapsed time.Duration) (completedSecond bool) {
	if m.frameCount++; m.frameCount == WarmUpFrames+1 || m.Allocations.deferred {
		m.Allocations.Start()
	}
	m.frameStart = perfclock.Now()
	return m.rate.addFrame(elapsed)
}

// EndFrame records the time since BeginFrame.
func (m *Metrics) EndFrame() {
	duration := perfclock.Since(m.frameStart)
	m.times.add(duration)
	m.history[m.frameCount%HistoryLength] = duration
}

// ExcludeTime removes a duration spent loading from the current frame's time.
func (m *Metrics) ExcludeTime(duration time.Duration) {
	m.frameStart = m.frameStart.Add(duration)
	m.Phases.ExcludeTime(duration)
}

// FrameCount returns how many frames have begun.
func (m *Metrics) GetFrameCount() int { return m.frameCount }

// FPS returns the frame rate over the last completed second. ok is false during
// the first second.
func (m *Metrics) FPS() (fps int, ok bool) { return m.rate.fps, m.rate.valid }

// GetRecentTime returns one of the latest [HistoryLength] frame times. Index 0
// is the oldest.
func (m *Metrics) GetRecentTime(index int) time.Duration {
	return m.history[(m.frameCount+index)%HistoryLength]
}

// GetFrameTimes returns the statistics of all completed frames.
func (m *Metrics) GetFrameTimes() report.FrameTimes {
	return report.FrameTimes{
		Median: toMilliseconds(m.times.getPercentile(50)),
		P99:    toMilliseconds(m.times.getPercentile(99)),
		Worst:  toMilliseconds(m.times.max),
	}
}

func toMilliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// BuildReport returns the play report so far.
func (m *Metrics) BuildReport(game report.Game) report.Report {
	r := report.Report{Game: game, Frames: m.frameCount, Allocations: m.Allocations.ReadTotal(), FrameTimes: m.GetFrameTimes()}
	r.PhaseTimes = map[string]report.PhaseTimes{}
	for phase := range phasetimer.PhaseCount {
		if times := m.Phases.Times[phase]; times.RunCount > 0 {
			r.PhaseTimes[phase.String()] = report.PhaseTimes{Mean: toMilliseconds(times.Total) / float64(times.RunCount), Worst: toMilliseconds(times.Max)}
		}
	}
	for _, c := range m.Limits.All() {
		r.Limits = append(r.Limits, report.Limit{
			Key: c.Key, Unit: c.Unit, Capacity: c.Capacity, HighWater: c.HighWater, Refusals: c.Refusals, Evictions: c.Evictions,
		})
	}
	return r
}

// A rateMeter counts frames over whole seconds.
type rateMeter struct {
	elapsed    time.Duration // in the current second
	frameCount int
	fps        int  // over the last completed second
	valid      bool // a second has been completed
}

func (m *rateMeter) addFrame(elapsed time.Duration) (completedSecond bool) {
	m.frameCount++
	if m.elapsed += max(elapsed, 0); m.elapsed < time.Second {
		return false
	}
	*m = rateMeter{fps: int(float64(m.frameCount)/m.elapsed.Seconds() + 0.5), valid: true}
	return true
}
