package rollback

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/save"
)

// Limits are the schema's netplay block.
type Limits struct {
	Players       int  // in a match
	Spectators    int  // beside the players
	RollbackTicks int  // the maximum count of predicted ticks
	InputDelay    int  // the minimum, in ticks
	MaxSaveBytes  int  // of a transferred save
	Mouse         bool // whether players' input includes the mouse
}

// VerificationTicks is how many confirmed ticks a timeline keeps while their
// hashes travel, so that a desync can be compared at its first tick.
const VerificationTicks = 16

// CountSnapshots returns the capacity of a match's timeline.
func (l Limits) CountSnapshots() int { return l.RollbackTicks + VerificationTicks + 1 }

// A Driver decides which ticks a game's frames run while its timeline is active.
// No method may allocate outside loading.
type Driver interface {
	// BeginFrame runs before a frame's ticks, whether or not the timeline is
	// active. It returns a factor on the game's speed.
	BeginFrame(elapsed time.Duration) (speed float64, err error)
	// RunTicks follows BeginFrame if the timeline is active. dueCount is how many
	// ticks the frame would have run.
	RunTicks(dueCount int) error
	// HandleCloseRequest reports whether it has dealt with the player's request
	// to close the window.
	HandleCloseRequest() bool
	// Close stops the timeline and detaches the driver.
	Close() error
}

// An Engine is a running game, as its [Driver] uses it.
type Engine interface {
	// NewTimeline allocates the game's timeline.
	NewTimeline(capacity int) *Timeline
	// Detach ends the driver's control of the game.
	Detach()
	// GetLimits returns the schema's netplay block, which is zero if it has none.
	GetLimits() Limits
	// AddCounters adds counters to the overlay and the report.
	AddCounters(counters ...*limit.Counter)
	GetWorld() *save.World
	GetDevices() *input.Collector
	// ReadDevices returns the local input for one more tick.
	ReadDevices() *input.State
	// GetTickFrequency returns the ticks a second at the present TimeScale.
	GetTickFrequency() float64
	// IsReplaying reports whether the game's input comes from a replay.
	IsReplaying() bool
	// BuildFingerprint allocates, and reads the assets.
	BuildFingerprint() (Fingerprint, error)
	// LoadMatch replaces the world with a save, and sets the variables. It allocates.
	LoadMatch(world io.Reader, variables Variables) error
	// BeginLoading and EndLoading enclose work that allocates.
	BeginLoading()
	EndLoading()
	Warn(err error)
	Quit()
}

// A Fingerprint is all that decides a simulation and is not in the world's hash.
// Its keys name an item, such as "the property tick_rate", and its values are
// the item's value or digest.
type Fingerprint struct {
	// Required items must be in both fingerprints.
	Required map[string]string
	// Optional items depend on the levels played, so they are compared only if
	// both fingerprints have them.
	Optional map[string]string
}

// ListDifferences describes each item that differs between a host's fingerprint
// f and a joining peer's, in sorted order.
func (f Fingerprint) ListDifferences(joining Fingerprint) (differences []string) {
	hostItems, joiningItems := f.mergeItems(), joining.mergeItems()
	for _, name := range slices.Sorted(maps.Keys(mergeMaps(hostItems, joiningItems))) {
		hostValue, onHost := hostItems[name]
		joiningValue, onJoining := joiningItems[name]
		switch {
		case onHost && onJoining && hostValue != joiningValue:
			differences = append(differences, fmt.Sprintf("%s is %s on the host and %s on the joining peer", name, hostValue, joiningValue))
		case !onJoining && f.Required[name] != "":
			differences = append(differences, name+" is only on the host")
		case !onHost && joining.Required[name] != "":
			differences = append(differences, name+" is only on the joining peer")
		}
	}
	return differences
}

func (f Fingerprint) mergeItems() map[string]string { return mergeMaps(f.Required, f.Optional) }

func mergeMaps(a, b map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, a)
	maps.Copy(merged, b)
	return merged
}
