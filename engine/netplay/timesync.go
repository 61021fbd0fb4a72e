package netplay

import (
	"math"
	"time"
)

// A client follows the host's clock by running slightly faster or slower, which
// interpolation hides. Only a client that is far behind runs extra ticks.
const (
	clockSmoothing = 0.1  // the weight of each frame's sample
	clockDeadBand  = 0.5  // in ticks
	clockGain      = 0.02 // the change of speed for each tick of error
	maxSpeedChange = 0.25

	catchUpThreshold = 4  // in ticks
	maxCatchUpTicks  = 16 // in one frame
	// spectatorBuffer is how many confirmed ticks a spectator keeps ahead of its
	// world, to absorb jitter.
	spectatorBuffer = 6

	// latencyMargin, in ticks, covers jitter and a few lost packets in a row.
	latencyMargin = 4
	maxInputDelay = 30
)

func (s *Session) toTicks(d time.Duration) float64 { return d.Seconds() * s.engine.GetTickFrequency() }

// measureClockError returns how many ticks this client is behind where it should be.
func (s *Session) measureClockError() float64 {
	if s.host != nil || !s.running {
		return 0
	}
	c := s.client.connection
	if !s.client.isGranted() {
		return float64(s.inputs.countFinalTicks() - s.timeline.GetTickCount() - spectatorBuffer)
	}
	// The host reported its count after its frame's tick, and ours has yet to run.
	age := min(s.now-c.statusReceived, interruptionTime/4) + c.ping/2
	return float64(c.remote.tickCount-1-s.timeline.GetTickCount()) + s.toTicks(age)
}

// synchronizeClock returns this frame's speed.
func (s *Session) synchronizeClock() float64 {
	s.clockError += (min(s.measureClockError(), catchUpThreshold) - s.clockError) * clockSmoothing
	if math.Abs(s.clockError) < clockDeadBand {
		return 1
	}
	return 1 + min(max(s.clockError*clockGain, -maxSpeedChange), maxSpeedChange)
}

func (s *Session) countCatchUpTicks() int {
	excess := s.measureClockError() - catchUpThreshold
	return int(min(max(math.Ceil(excess/4), 0), maxCatchUpTicks))
}

// getMaxPing returns the highest ping of the peers that have players, other than except.
func (s *Session) getMaxPing(except *connection) (ping time.Duration) {
	for _, c := range s.connections {
		if c != except && (s.client != nil || len(c.players) > 0) {
			ping = max(ping, c.ping)
		}
	}
	return ping
}

// chooseInputDelay returns the delay at which our input reaches the furthest player
// within netplay.rollback_ticks. It moves by one tick a frame, with hysteresis.
func (s *Session) chooseInputDelay(current int) int {
	latency := s.getMaxPing(nil) / 2
	if s.client != nil && s.client.connection != nil {
		latency += s.client.connection.remote.otherPing / 2
	}
	needed := s.toTicks(latency) + latencyMargin - float64(s.limits.RollbackTicks)
	if needed > float64(current) {
		current++
	} else if needed < float64(current)-1.5 {
		current--
	}
	return max(min(current, maxInputDelay), s.limits.InputDelay)
}
