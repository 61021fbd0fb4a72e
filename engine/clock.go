package engine

import "time"

// A clock converts real time into whole ticks.
type clock struct {
	rate     int // ticks a second
	maxTicks int // in one frame, at normal speed
	// accumulator is the time not yet simulated, in ticks times a billion, so that
	// it adds up exactly at any rate.
	accumulator int64
}

const (
	unitsPerTick = int64(time.Second)
	// A frame time within snapTolerance of a whole number of ticks is rounded to
	// it. Otherwise a display at the tick rate would alternate between 0 and 2.
	snapTolerance = unitsPerTick / 500
	// MaxTimeScale is the maximum effective value of Game.TimeScale.
	MaxTimeScale = 64
)

// advance returns how many ticks to run for elapsed at the given speed. Time
// beyond maxTicks is dropped, so the game slows down instead of falling behind.
func (c *clock) advance(elapsed time.Duration, speed float64) int {
	due := min(int64(min(max(elapsed, 0), time.Minute))*int64(c.rate), int64(c.maxTicks)*unitsPerTick)
	if whole := (due + unitsPerTick/2) / unitsPerTick * unitsPerTick; whole > 0 && max(due-whole, whole-due) < snapTolerance {
		due = whole
	}
	c.accumulator += int64(float64(due) * min(speed, MaxTimeScale))
	ticks := c.accumulator / unitsPerTick
	c.accumulator %= unitsPerTick
	return int(ticks)
}

// getFraction returns how far the present is between the last tick and the next.
func (c *clock) getFraction() float32 { return float32(c.accumulator) / float32(unitsPerTick) }
