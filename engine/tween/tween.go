// Package tween provides timers, tweens and easing curves.
//
// [Timer] and [Tween] are the schema's field types timer and tween, so they are
// saved, hashed and rolled back with their objects. Every result is the same on
// every processor, and nothing allocates.
package tween

import "math"

// A Timer counts down. The zero Timer is stopped.
type Timer struct {
	// Remaining is the seconds until it ends, or 0 if it is stopped.
	Remaining float64
}

// tolerance is the fraction of a step by which a time may be early. It absorbs
// rounding: 30 steps of float32(1/60) must equal half a second.
const tolerance = 1.0 / 16

// Start sets t to end after some seconds. It ends in the next [Timer.Advance] at the earliest.
func (t *Timer) Start(seconds float32) {
	if t.Remaining = float64(seconds); !(seconds > 0) {
		t.Remaining = math.SmallestNonzeroFloat32
	}
}

// Stop stops t without ending it.
func (t *Timer) Stop() { t.Remaining = 0 }

// IsRunning reports whether t has started, and has neither ended nor been stopped.
func (t *Timer) IsRunning() bool { return t.Remaining > 0 }

// Advance subtracts dt seconds, and reports whether that ended t.
func (t *Timer) Advance(dt float32) (hasEnded bool) {
	if !t.IsRunning() || !(dt > 0) {
		return false
	}
	if t.Remaining -= float64(dt); t.Remaining > float64(dt)*tolerance {
		return false
	}
	t.Stop()
	return true
}

// Repeat advances t as a periodic timer, and returns how many periods ended in
// dt seconds. The remainder carries over, so the rate is exact. A stopped t
// starts a period first. It returns 0 unless dt and period are positive.
func (t *Timer) Repeat(dt, period float32) (count int) {
	if !(dt > 0 && period > 0) {
		return 0
	}
	if !t.IsRunning() {
		t.Start(period)
	}
	t.Remaining -= float64(dt)
	overrun := float64(float64(min(dt, period))*tolerance) - t.Remaining
	if !(overrun >= 0) {
		return 0
	}
	periods := min(math.Floor(overrun/float64(period))+1, math.MaxInt32)
	t.Remaining += float64(periods * float64(period))
	return int(periods)
}

// A Tween moves a number from one value to another along an easing curve. The zero
// Tween has ended at 0. To move a vector or a color, tween from 0 to 1 and interpolate.
type Tween struct {
	Timer    Timer
	From, To float32
	Duration float32 // in seconds
	Easing   Easing
}

// Start begins a tween that lasts some seconds.
func (t *Tween) Start(from, to, seconds float32, easing Easing) {
	*t = Tween{From: from, To: to, Duration: seconds, Easing: easing}
	t.Timer.Start(seconds)
}

// Retarget begins a tween from the present value.
func (t *Tween) Retarget(to, seconds float32, easing Easing) {
	t.Start(t.GetValue(), to, seconds, easing)
}

// Advance adds dt seconds, and reports whether that ended t.
func (t *Tween) Advance(dt float32) (hasEnded bool) { return t.Timer.Advance(dt) }

// IsRunning reports whether t has started and not ended.
func (t *Tween) IsRunning() bool { return t.Timer.IsRunning() }

// GetValue returns the present value, which is exactly To once t has ended.
func (t *Tween) GetValue() float32 { return t.GetValueAfter(0) }

// GetValueAfter returns the value some seconds from now. To draw a running tween
// smoothly between ticks, pass (g.Fraction() - 1) * g.DT().
func (t *Tween) GetValueAfter(seconds float32) float32 {
	remaining := float32(t.Timer.Remaining) - seconds
	if !t.IsRunning() || !(remaining > 0 && t.Duration > 0) {
		return t.To
	}
	return t.From + float32((t.To-t.From)*t.Easing.Apply(1-remaining/t.Duration))
}
