package save

import (
	"errors"
	"slices"
	"sync"
)

// An Autosave writes snapshots of a world to a slot, on its own goroutine. It
// holds three sets of pools, so that taking a snapshot never waits for the
// disk. The world's slot methods do wait, so that they follow the snapshots
// taken before them.
type Autosave struct {
	owner  *World // lists it, and counts its failures
	source *World // owner, or its profile
	slot   string // "" for the profile
	write  func(snapshot *World) error
	done   chan struct{}

	// Only the game's goroutine uses these.
	captured      *World // the latest snapshot, until it is submitted
	capturedCause []byte // why captured is invalid, if it is
	hasCaptured   bool
	canReopen     bool // CloseAutosaves closed it, and the game has not
	postponed     bool // Take found the world predicted
	deferred      bool // capture again when the tick or the level change ends

	mu             sync.Mutex
	changed        sync.Cond
	queued         *World
	hasQueued      bool
	rejectedCause  []byte
	rejectedCount  int  // invalid snapshots that have yet to be reported
	rejectedIsLast bool // the latest snapshot is one of them
	writing        bool
	closed         bool
	err            error
}

// NewAutosave prepares to autosave to the named slot. It fails if that cannot
// name a slot. Call [Autosave.Close] before the program exits, unless the
// world is a running engine's, which does.
func (w *World) NewAutosave(slot string) (*Autosave, error) {
	if _, err := w.findSlotPath(slot); err != nil {
		return nil, err
	}
	return w.newAutosave(w, slot, func(snapshot *World) error {
		// Choosing a file and creating it must not interleave with another slot's.
		w.slotMutex.Lock()
		defer w.slotMutex.Unlock()
		path, err := snapshot.findSlotPath(slot)
		if err != nil {
			return err
		}
		return snapshot.writeVersioned(path)
	}), nil
}

func (w *World) newAutosave(source *World, slot string, write func(*World) error) *Autosave {
	a := &Autosave{
		owner: w, source: source, slot: slot, write: write,
		captured: source.newEmptyClone(), capturedCause: make([]byte, 0, maxMessageSize),
		queued: source.newEmptyClone(), rejectedCause: make([]byte, 0, maxMessageSize),
	}
	a.changed.L = &a.mu
	a.open()
	return a
}

func (a *Autosave) open() {
	a.closed, a.done = false, make(chan struct{})
	a.owner.autosaves = append(a.owner.autosaves, a)
	go a.writeSnapshots(a.source.newEmptyClone())
}

// Take copies the world, with its label, and queues the copy for writing,
// replacing any that is still queued. It costs one [World.CopyFrom] and does not
// allocate; writing allocates a little on the other goroutine. It panics after
// [Autosave.Close]. After [World.CloseAutosaves] it opens a again, which allocates.
//
// During a tick's object updates or a level's start, the world is copied again
// when those end, so that the save is consistent. If a level change or a load
// replaces the world first, the copy made by Take is the one that is written.
func (a *Autosave) Take() {
	if a.closed && !a.canReopen {
		panic("save: Take after Close")
	} else if a.closed {
		a.open()
	}
	if a.postpone() {
		return
	}
	a.capture()
	if a.deferred = a.source.deferralDepth > 0; !a.deferred {
		a.submit()
	}
}

func (a *Autosave) capture() {
	a.captured.copyPools(a.source)
	a.captured.directory = a.owner.directory
	a.capturedCause, a.hasCaptured = a.source.validate(a.capturedCause[:0]), true
}

func (a *Autosave) discard() { a.hasCaptured, a.deferred = false, false }

// submit passes the captured snapshot, if any, to the writing goroutine. An
// invalid one is only reported, and leaves a queued one in place.
func (a *Autosave) submit() {
	if !a.hasCaptured {
		return
	}
	if a.hasCaptured = false; a.source == a.owner {
		a.owner.AutosaveProfile()
	}
	if a.owner.host != nil {
		a.owner.host.Autosave()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.rejectedIsLast = len(a.capturedCause) > 0; a.rejectedIsLast {
		a.capturedCause, a.rejectedCause = a.rejectedCause, a.capturedCause
		a.rejectedCount++
	} else {
		a.captured, a.queued, a.hasQueued = a.queued, a.captured, true
	}
	a.changed.Broadcast()
}

// isBusy requires a.mu.
func (a *Autosave) isBusy() bool { return a.hasQueued || a.rejectedCount > 0 || a.writing }

// writeSnapshots swaps snapshot with each one that is queued, and writes that.
func (a *Autosave) writeSnapshots(snapshot *World) {
	defer close(a.done)
	a.mu.Lock()
	defer a.mu.Unlock()
	for a.isBusy() || !a.closed {
		switch {
		case a.rejectedCount > 0 && !(a.hasQueued && a.rejectedIsLast):
			a.rejectedCount--
			a.err = newError(ErrInvalidValue, "%s", a.rejectedCause)
		case a.hasQueued:
			snapshot, a.queued, a.hasQueued, a.writing = a.queued, snapshot, false, true
			a.mu.Unlock()
			err := a.write(snapshot)
			a.mu.Lock()
			a.err, a.writing = err, false
		default:
			a.changed.Wait()
			continue
		}
		a.owner.failures.record(a.slot, a.err)
		a.changed.Broadcast()
	}
}

// Err returns the result of the latest snapshot to be written or refused. It
// does not allocate.
func (a *Autosave) Err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}

// Close waits until the latest snapshot is written, and returns [Autosave.Err].
func (a *Autosave) Close() error {
	a.canReopen = false
	a.submit()
	a.owner.autosaves = slices.DeleteFunc(a.owner.autosaves, func(open *Autosave) bool { return open == a })
	a.mu.Lock()
	a.closed = true
	a.changed.Broadcast()
	a.mu.Unlock()
	<-a.done
	return a.Err()
}

// Autosaving reports whether an autosave is queued or being written, as for an
// icon on the screen. It does not allocate.
func (w *World) Autosaving() bool {
	return slices.ContainsFunc(w.autosaves, func(a *Autosave) bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		return a.isBusy()
	})
}

// waitForAutosaves returns once every submitted snapshot is written.
func (w *World) waitForAutosaves() {
	for _, a := range w.autosaves {
		a.mu.Lock()
		for a.isBusy() {
			a.changed.Wait()
		}
		a.mu.Unlock()
	}
}

// CloseAutosaves writes the profile if it has changed, and closes each autosave
// that is still open. It returns the failure of every autosave, closed earlier
// or not, that no later write to its slot has superseded.
func (w *World) CloseAutosaves() error {
	if w.profile != nil && w.profile.autosave != nil {
		w.waitForAutosaves()
		w.profile.needsWrite = w.profile.autosave.Err() != nil
		w.AutosaveProfile()
		w.profile.autosave = nil
	}
	for len(w.autosaves) > 0 {
		a := w.autosaves[0]
		_ = a.Close() // w.failures has its error.
		a.canReopen = true
	}
	w.LogAutosaveFailures()
	return errors.Join(w.failures.takeUnresolved()...)
}
