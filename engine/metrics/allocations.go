package metrics

import "runtime"

// An AllocationCounter counts the process's heap allocations while it runs. Each
// start, stop and read stops the world briefly.
type AllocationCounter struct {
	// IsBusy, if set, reports background loading, such as writing an autosave.
	// While it is true, Start is deferred to a later frame.
	IsBusy func() bool

	running  bool
	deferred bool
	total    uint64           // before the current interval
	stats    runtime.MemStats // at the start of the current interval
}

// Start begins an interval.
func (c *AllocationCounter) Start() {
	if c.deferred = c.IsBusy != nil && c.IsBusy(); !c.deferred {
		runtime.ReadMemStats(&c.stats)
		c.running = true
	}
}

// Stop ends the current interval, and reports whether there was one.
func (c *AllocationCounter) Stop() (wasRunning bool) {
	if !c.running {
		return false
	}
	before := c.stats.Mallocs
	runtime.ReadMemStats(&c.stats)
	c.total += c.stats.Mallocs - before
	c.running = false
	return true
}

// Suspend stops counting until a frame begins with IsBusy false.
func (c *AllocationCounter) Suspend() { c.deferred = c.Stop() || c.deferred }

// ReadTotal returns the allocations in all intervals so far.
func (c *AllocationCounter) ReadTotal() uint64 {
	c.running = c.Stop()
	return c.total
}
