package save

import "errors"

// ErrPredicted is the error from saving between two online ticks, when the world
// may still be rolled back.
var ErrPredicted = errors.New("the world is predicted, and may be rolled back; save it from a tick, or use an Autosave")

// A Confirmer tells a world that is played with rollback when it may be written.
type Confirmer interface {
	// IsConfirmed reports whether the world will never be rolled back. If not, and
	// a tick is running, that tick runs again once it is confirmed.
	IsConfirmed() (confirmed, inTick bool)
	// RequireConfirmed returns an error unless the world is confirmed.
	RequireConfirmed() error
}

func (w *World) isConfirmed() (confirmed, inTick bool) {
	if w.hooks.Confirmer == nil {
		return true, false
	}
	return w.hooks.Confirmer.IsConfirmed()
}

func (w *World) requireConfirmed() error {
	if w.hooks.Confirmer == nil {
		return nil
	}
	return w.hooks.Confirmer.RequireConfirmed()
}

// postpone reports whether a Take must wait for confirmation. A tick repeats its
// own Take, and [World.TakePostponed] repeats one from between ticks.
func (a *Autosave) postpone() bool {
	confirmed, inTick := a.owner.isConfirmed()
	a.postponed = !confirmed && (a.postponed || !inTick)
	return !confirmed
}

// TakePostponed retries each [Autosave.Take] that found the world predicted between
// two ticks. The engine calls it.
func (w *World) TakePostponed() {
	for _, a := range w.autosaves {
		if a.postponed {
			a.Take()
		}
	}
}
