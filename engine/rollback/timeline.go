// Package rollback runs ticks on predicted input, and runs them again when the
// prediction turns out wrong. Package netplay and the sync test are built on it.
//
// A tick is confirmed once it has run on its final input. An effect that cannot
// be undone happens only in a confirmed run, by one of two means:
//
//   - [Timeline.IsConfirmed] reports false, and the tick runs again later. This
//     suits effects that do not change the world, such as saving.
//   - [Timeline.Block] undoes the tick, and nothing advances until its input is
//     final. This suits a change of level or a load.
package rollback

import (
	"errors"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/simulation"
)

// ErrUnconfirmed is the error from loading in a predicted tick. Return it like
// any other: the tick is undone, and runs again once it is confirmed.
var ErrUnconfirmed = errors.New("the tick is predicted, and loading must wait until it is confirmed")

// ErrOutsideTick is the error from replacing the world between two ticks of a match,
// which the other peers would not do and a rollback would undo.
var ErrOutsideTick = errors.New("during a netplay match only a tick can load or change level; send a command, or close the session first")

// Config describes a [Timeline].
type Config struct {
	// Capacity is how many snapshots it keeps, at least 2.
	Capacity int
	World    *save.World
	State    *simulation.State
	Session  *simulation.Session
	Audio    *audio.Mixer
	// RunTick runs one tick, and records it unless it is predicted.
	RunTick func(in *input.State, predicted bool) error
	// TakeQuit reports whether the game has been told to quit, and cancels that.
	TakeQuit func() bool
	// RecordTick records a predicted tick whose prediction was right, with the world's
	// hash after it.
	RecordTick func(in *input.State, hash uint64)
}

// Variables are the state outside the pools that decides the next tick.
type Variables struct {
	Paused    bool
	Options   simulation.Options
	TimeScale float64
}

// Apply sets the variables of s.
func (v Variables) Apply(s *simulation.State) {
	s.Paused, s.Options, s.TimeScale = v.Paused, v.Options, v.TimeScale
}

// A Snapshot is the world after some number of ticks.
type Snapshot struct {
	World     *save.World
	Variables Variables
	// WorldTick is the world's own tick number, which stands still during a pause.
	WorldTick uint64

	// These describe the tick that led to it.
	input             input.State
	needsConfirmedRun bool
}

// A Source supplies a timeline's input.
type Source interface {
	// CountFinalTicks returns how many ticks have input that will never change.
	CountFinalTicks() int
	// GetInput sets in to a tick's input, predicting what is not final.
	GetInput(tick int, in *input.State)
	// ConfirmTick receives each tick once, in order, with the world's hash after it.
	ConfirmTick(tick int, in *input.State, hash uint64)
}

// A Timeline numbers the ticks that it runs, paused ones included, and keeps a
// snapshot after each. Only [NewTimeline] allocates. A nil Timeline is inactive.
type Timeline struct {
	// Muted makes ticks play no sound, as while catching up with a match.
	Muted bool

	config    Config
	snapshots []Snapshot // a ring, indexed by tick count
	sounds    *audio.History
	input     input.State

	active         bool
	firstCount     int // the tick count at Start
	tickCount      int
	maxTickCount   int // the highest that tickCount has been
	confirmedCount int
	hasQuit        bool
	halted         bool
	rewinding      bool

	// These describe the running tick, or else the latest attempt at one.
	running, predicted bool
	needsConfirmedRun  bool
	blocked            bool
}

// NewTimeline allocates an inactive Timeline.
func NewTimeline(config Config) *Timeline {
	t := &Timeline{config: config, snapshots: make([]Snapshot, config.Capacity), sounds: audio.NewHistory(config.Audio)}
	for i := range t.snapshots {
		t.snapshots[i].World = config.World.NewSnapshot()
	}
	return t
}

// Start makes the world as it is now the confirmed result of tickCount ticks.
func (t *Timeline) Start(tickCount int) {
	t.active, t.blocked, t.hasQuit, t.halted = true, false, false, false
	t.firstCount, t.tickCount, t.maxTickCount, t.confirmedCount = tickCount, tickCount, tickCount, tickCount
	t.sounds.Start()
	t.capture()
}

// Stop returns the world to its last confirmed tick, and makes t inactive.
func (t *Timeline) Stop() (err error) {
	if !t.IsActive() {
		return nil
	}
	if t.tickCount > t.confirmedCount || t.running && t.predicted {
		err = t.rewind(t.confirmedCount)
	}
	t.sounds.StopMispredicted()
	t.sounds.Stop()
	t.active, t.running = false, false
	return err
}

// IsActive reports whether t is between Start and Stop.
func (t *Timeline) IsActive() bool { return t != nil && t.active }

// TickCount returns how many ticks the world has run, predicted ones included.
func (t *Timeline) GetTickCount() int { return t.tickCount }

// ConfirmedCount returns how many ticks are confirmed.
func (t *Timeline) GetConfirmedCount() int { return t.confirmedCount }

// HasQuit reports whether a confirmed tick has quit the game. No tick follows it.
func (t *Timeline) HasQuit() bool { return t.hasQuit }

// Halt makes the running tick the last one, once it is confirmed.
func (t *Timeline) Halt() { t.halted = t.halted || t.IsConfirmed() }

// IsFinished reports whether a confirmed tick has quit the game or called [Timeline.Halt].
func (t *Timeline) IsFinished() bool { return t.hasQuit || t.halted }

// GetSnapshot returns the world after tickCount ticks, or nil if t does not hold it.
func (t *Timeline) GetSnapshot(tickCount int) *Snapshot {
	if tickCount < t.firstCount || tickCount > t.tickCount || tickCount <= t.maxTickCount-len(t.snapshots) {
		return nil
	}
	return t.getSlot(tickCount)
}

func (t *Timeline) getSlot(tickCount int) *Snapshot { return &t.snapshots[tickCount%len(t.snapshots)] }

// IsRunning reports whether t is inside a tick.
func (t *Timeline) IsRunning() bool { return t != nil && t.running }

// IsResimulating reports whether the running tick has run before.
func (t *Timeline) IsResimulating() bool { return t.IsRunning() && t.tickCount < t.maxTickCount }

// IsConfirmed reports whether the running tick, or between ticks the world, is
// confirmed. If not, that tick will run again once its input is final.
func (t *Timeline) IsConfirmed() bool {
	switch {
	case !t.IsActive():
		return true
	case t.running:
		t.needsConfirmedRun = t.predicted
		return !t.predicted
	}
	t.getSlot(t.tickCount).needsConfirmedRun = t.tickCount > t.confirmedCount
	return t.tickCount == t.confirmedCount
}

// Block returns [ErrUnconfirmed] inside a predicted tick, which is then undone.
// Otherwise it returns nil.
func (t *Timeline) Block() error {
	if !t.IsRunning() || !t.predicted {
		return nil
	}
	t.blocked = true
	return ErrUnconfirmed
}

// RequireTick returns [ErrOutsideTick] if t is active and between ticks.
func (t *Timeline) RequireTick() error {
	if t.IsActive() && !t.running && !t.rewinding {
		return ErrOutsideTick
	}
	return nil
}

// Advance corrects the ticks whose input has changed, and then runs new ones up
// to a tick count of target, which must be less than the confirmed count plus
// the capacity. It returns how many ticks it rolled back. An error from a
// predicted tick only blocks it, since the prediction may be the cause.
func (t *Timeline) Advance(source Source, target int) (depth int, err error) {
	finalCount := source.CountFinalTicks()
	validCount := t.countValidTicks(source, finalCount)
	for t.confirmedCount < min(validCount, finalCount) {
		t.config.RecordTick(t.confirmTick(source))
	}
	defer t.sounds.StopMispredicted()
	if depth = t.tickCount - validCount; depth > 0 {
		t.blocked = false
		err = t.rewind(validCount)
	}
	for err == nil && !t.IsFinished() && t.tickCount < target && (!t.blocked || t.tickCount < finalCount) {
		source.GetInput(t.tickCount, &t.input)
		if t.tickCount >= finalCount {
			err = t.runPredictedTick()
		} else {
			err = t.runConfirmedTick()
			t.confirmTick(source)
		}
	}
	return depth, err
}

// countValidTicks returns the number of the first tick that must run again.
func (t *Timeline) countValidTicks(source Source, finalCount int) int {
	for tick := t.confirmedCount; tick < t.tickCount; tick++ {
		result := t.getSlot(tick + 1)
		if source.GetInput(tick, &t.input); !t.input.Equal(&result.input) || result.needsConfirmedRun && tick < finalCount {
			return tick
		}
	}
	return t.tickCount
}

func (t *Timeline) confirmTick(source Source) (in *input.State, hash uint64) {
	result := t.getSlot(t.confirmedCount + 1)
	hash = result.World.Hash()
	t.confirmedCount++
	t.sounds.Confirm(t.confirmedCount)
	source.ConfirmTick(t.confirmedCount-1, &result.input, hash)
	return &result.input, hash
}

// runTick runs the next tick on t.input, and does not count it.
func (t *Timeline) runTick(predicted bool) (quit bool, err error) {
	t.hasQuit = t.hasQuit || t.config.TakeQuit() // That one is not the tick's.
	t.predicted, t.needsConfirmedRun, t.blocked = predicted, false, false
	t.running = true
	t.sounds.BeginStep(t.tickCount, t.IsResimulating(), t.Muted)
	err = t.config.RunTick(&t.input, predicted)
	t.running = false
	return t.config.TakeQuit(), err
}

func (t *Timeline) runConfirmedTick() error {
	quit, err := t.runTick(false)
	t.hasQuit = t.hasQuit || quit
	t.countTick()
	return err
}

func (t *Timeline) runPredictedTick() error {
	quit, err := t.runTick(true)
	if quit {
		// A call of Quit by the tick recurs on the same input. One that does not
		// came from another goroutine, and takes effect at once.
		if err := t.rewind(t.tickCount); err != nil {
			return err
		}
		quit, err = t.runTick(true)
		t.hasQuit, t.needsConfirmedRun = t.hasQuit || !quit, true
	}
	if t.blocked = t.blocked || err != nil; t.blocked {
		return t.rewind(t.tickCount)
	}
	t.countTick()
	return nil
}

func (t *Timeline) countTick() {
	t.tickCount++
	t.maxTickCount = max(t.maxTickCount, t.tickCount)
	t.capture()
}

func (t *Timeline) capture() {
	s := t.getSlot(t.tickCount)
	_ = s.World.CopyWithProfile(t.config.World) // Between ticks, a copy into a snapshot cannot fail.
	s.Variables, s.WorldTick = t.getVariables(), t.config.Session.Tick()
	s.input, s.needsConfirmedRun = t.input, t.needsConfirmedRun
}

func (t *Timeline) rewind(tickCount int) error {
	s := t.getSlot(tickCount)
	t.tickCount, t.running = tickCount, false
	t.sounds.Rewind(tickCount)
	s.Variables.Apply(t.config.State)
	t.rewinding = true
	defer func() { t.rewinding = false }()
	return t.config.World.CopyWithProfile(s.World)
}

func (t *Timeline) getVariables() Variables {
	s := t.config.State
	return Variables{s.Paused, s.Options, s.TimeScale}
}
