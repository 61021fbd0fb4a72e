// Package report is the play report: what one run of a game used of each of
// its limits. The engine writes it as JSON, and akglgen tune reads it.
package report

import (
	"encoding/json"
	"slices"

	"github.com/akgl-go/akgl/internal/atomicfile"
)

// A Report describes one run.
type Report struct {
	Game   Game `json:"game"`
	Frames int  `json:"frames"`
	// Allocations counts the whole process's heap allocations in frames after
	// the first 60, leaving out loading and the writing of autosaves.
	Allocations uint64 `json:"allocations"`
	// TextShaping counts the times that new text in a complex script was shaped
	// during play. Each allocated, as loading.
	TextShaping int        `json:"text_shaping,omitempty"`
	FrameTimes  FrameTimes `json:"frame_ms"`
	// PhaseTimes has each phase that ran, by name.
	PhaseTimes map[string]PhaseTimes `json:"phase_ms,omitempty"`
	Limits     []Limit               `json:"limits"`
	// AutosaveFailures counts the autosaves that were refused or not written.
	AutosaveFailures int `json:"autosave_failures"`
}

// Game is the identity of the game that ran.
type Game struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	URI     string `json:"uri"`
}

// FrameTimes are the milliseconds that frames spent working, without loading
// or waiting for the display. The percentiles are within 1%.
type FrameTimes struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Worst  float64 `json:"worst"`
}

// PhaseTimes are the milliseconds that one run of a phase took, without loading.
type PhaseTimes struct {
	Mean  float64 `json:"mean"`
	Worst float64 `json:"worst"`
}

// A Limit is the use of one pool, name registry, arena or engine buffer.
type Limit struct {
	Key       string `json:"key"` // the schema line that sets it
	Unit      string `json:"unit"`
	Capacity  int    `json:"capacity"`
	HighWater int    `json:"high_water"`
	Refusals  int    `json:"refusals"`
	// Evictions counts requests satisfied by replacing something older,
	// such as a recycled object or a stolen audio track.
	Evictions int `json:"evictions"`
}

// WriteFile writes r to path as JSON, in one step.
func (r Report) WriteFile(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(text, '\n'))
}

// Add makes r cover another run of the game too. Counts add up, and of peaks and
// times it keeps the higher.
func (r *Report) Add(run Report) {
	a, b := r.FrameTimes, run.FrameTimes
	r.Game, r.Frames, r.Allocations = run.Game, r.Frames+run.Frames, r.Allocations+run.Allocations
	r.AutosaveFailures += run.AutosaveFailures
	r.TextShaping += run.TextShaping
	r.FrameTimes = FrameTimes{max(a.Median, b.Median), max(a.P99, b.P99), max(a.Worst, b.Worst)}
	for name, times := range run.PhaseTimes {
		if r.PhaseTimes == nil {
			r.PhaseTimes = map[string]PhaseTimes{}
		}
		r.PhaseTimes[name] = PhaseTimes{max(r.PhaseTimes[name].Mean, times.Mean), max(r.PhaseTimes[name].Worst, times.Worst)}
	}
	for _, l := range run.Limits {
		if i := slices.IndexFunc(r.Limits, func(own Limit) bool { return own.Key == l.Key }); i < 0 {
			r.Limits = append(r.Limits, l)
		} else {
			own := &r.Limits[i]
			own.HighWater, own.Refusals, own.Evictions = max(own.HighWater, l.HighWater), own.Refusals+l.Refusals, own.Evictions+l.Evictions
		}
	}
}
