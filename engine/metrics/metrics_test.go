package metrics

import (
	"math"
	"testing"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/report"
)

func TestPercentilesAreWithinOnePercent(t *testing.T) {
	var h histogram
	for i := range 1000 {
		h.add(time.Duration(i+1) * 17 * time.Microsecond)
	}
	for _, p := range []int{1, 50, 99, 100} {
		actual, expected := h.getPercentile(p), time.Duration(p)*170*time.Microsecond
		if math.Abs(float64(actual-expected)) > 0.01*float64(expected) {
			t.Errorf("percentile %d is %v, expected %v", p, actual, expected)
		}
	}
}

func TestTheFrameRateCoversCompletedSeconds(t *testing.T) {
	var m Metrics
	for frame := 1; frame <= 25; frame++ {
		completed := m.BeginFrame(40 * time.Millisecond)
		m.EndFrame()
		if fps, ok := m.FPS(); completed != (frame == 25) || ok != completed || ok && fps != 25 {
			t.Fatalf("frame %d: completed is %v, and FPS is %d, %v", frame, completed, fps, ok)
		}
	}
}

func TestOnlyWatchedLimitsAreReportedAndOnlyOnce(t *testing.T) {
	var m Metrics
	own, watched, unnamed := &limit.Counter{Key: "own"}, &limit.Counter{Key: "watched", Capacity: 3}, &limit.Counter{}
	m.Limits.Add(own)
	m.Limits.Watch(watched, unnamed)
	if c := m.Limits.TakeReached(); c != nil {
		t.Fatalf("%q is reported before any refusal", c.Key)
	}
	own.Refusals, watched.Refusals, unnamed.Refusals = 1, 2, 1
	if first, second := m.Limits.TakeReached(), m.Limits.TakeReached(); first != watched || second != nil {
		t.Errorf("the reported limits are %v and %v; expected the watched one and nil", first, second)
	}
	if rows := m.BuildReport(report.Game{}).Limits; len(rows) != 2 || rows[1] != (report.Limit{Key: "watched", Capacity: 3, Refusals: 2}) {
		t.Errorf("the report's limits are %+v", rows)
	}
}

var sink []byte

func TestAllocationsAreNotCountedInWarmUpOrWhileSuspended(t *testing.T) {
	const batchSize = 1000
	var m Metrics
	busy := false
	m.Allocations.IsBusy = func() bool { return busy }
	runFrames := func(count int) {
		for range count {
			m.BeginFrame(0)
			for range batchSize {
				sink = make([]byte, 64)
			}
		}
	}
	runFrames(WarmUpFrames + 1)
	busy = true
	m.Allocations.Suspend()
	runFrames(5)
	busy = false
	runFrames(1)
	if total := m.Allocations.ReadTotal(); total < 2*batchSize || total >= 3*batchSize {
		t.Errorf("the total is %d; expected two frames of %d", total, batchSize)
	}
}
