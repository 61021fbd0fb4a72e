package save

import "errors"

// ErrMidTick is the error from saving or copying a world whose tick is half done.
var ErrMidTick = errors.New("the world is part-way through a tick, and could not play on from here; save or copy it in Config.AfterTick, or use an Autosave")

// BeginTick is for a [Host] about to update the world's objects. Until
// [World.EndTick], a level change or a load, saving the world or copying from it
// is [ErrMidTick].
func (w *World) BeginTick() {
	w.midTick = true
	w.deferralDepth++
}

// EndTick takes the autosaves that were deferred, unless the tick failed.
func (w *World) EndTick(completed bool) {
	w.midTick = false
	w.endDeferral(completed)
}

// BeginLevelChange is for a [Host] about to release the old level's objects.
// Autosaves taken from then on are deferred until [World.EndLevelChange].
func (w *World) BeginLevelChange() {
	w.AbandonTick()
	w.deferralDepth++
}

// EndLevelChange is [World.EndTick] for a level change.
func (w *World) EndLevelChange(completed bool) { w.endDeferral(completed) }

// AbandonTick precedes replacing the world or quitting, which skip the rest of
// any tick. Deferred autosaves write the world in which they were taken.
func (w *World) AbandonTick() {
	w.midTick = false
	for _, a := range w.autosaves {
		a.submit()
		a.deferred = false
	}
}

func (w *World) endDeferral(completed bool) {
	w.deferralDepth = max(0, w.deferralDepth-1)
	for _, a := range w.autosaves {
		if !completed {
			a.discard()
		} else if a.deferred && w.deferralDepth == 0 {
			a.Take()
		}
	}
}
