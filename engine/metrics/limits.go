package metrics

import (
	"slices"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/arena/pool"
)

// Limits is the counters that the overlay and the report show.
type Limits struct {
	all        []*limit.Counter
	unreported []*limit.Counter // watched, and not yet returned by TakeReached
}

// All returns every counter, in the order of registration.
func (l *Limits) All() []*limit.Counter { return l.all }

// Add registers counters whose refusals the game sees as errors from its own calls.
func (l *Limits) Add(counters ...*limit.Counter) { l.all = append(l.all, counters...) }

// Replace is Add, except that each counter replaces any earlier one with its key,
// and inherits that one's high-water mark and refusals.
func (l *Limits) Replace(counters ...*limit.Counter) {
	for _, c := range counters {
		i := slices.IndexFunc(l.all, func(earlier *limit.Counter) bool { return earlier.Key == c.Key })
		if i < 0 {
			l.Add(c)
			continue
		}
		c.HighWater, c.Refusals = max(c.HighWater, l.all[i].HighWater), c.Refusals+l.all[i].Refusals
		l.all[i] = c
	}
}

// Watch registers the counters that have a schema key, for [Limits.TakeReached].
func (l *Limits) Watch(counters ...*limit.Counter) {
	for _, c := range counters {
		if c.Key != "" {
			l.all, l.unreported = append(l.all, c), append(l.unreported, c)
		}
	}
}

// TakeReached returns a watched counter that has refused a request, or nil. It
// returns each counter once.
func (l *Limits) TakeReached() *limit.Counter {
	for i, c := range slices.Backward(l.unreported) {
		if c.Refusals > 0 {
			l.unreported = slices.Delete(l.unreported, i, i+1)
			return c
		}
	}
	return nil
}

// ListPoolCounters returns the counters of p's capacity and, if any, its name length.
func ListPoolCounters(p *pool.Pool) []*limit.Counter {
	if p.Type().NameLength == 0 {
		return []*limit.Counter{p.Counter()}
	}
	return []*limit.Counter{p.Counter(), p.NameCounter()}
}
