package audio

import "slices"

// A History makes each sound play once although ticks are simulated again. It
// holds the requests of the ticks that may still be rolled back. Its steps
// number the ticks that were run, paused ones included.
type History struct {
	mixer   *Mixer
	entries []historyEntry // oldest first
	step    int
	// Requests of the steps before firstCompleteStep did not all fit in entries.
	firstCompleteStep int
	muted, repeated   bool
}

type historyEntry struct {
	sound *Sound
	voice Voice
	step  int
	// rewound marks a request that no tick has repeated since the rollback.
	rewound bool
}

// historyEntriesPerTrack sizes a History. Older requests than these have been
// evicted from their tracks many times over.
const historyEntriesPerTrack = 8

// NewHistory allocates a History for m. It is inactive until [History.Start].
func NewHistory(m *Mixer) *History {
	return &History{mixer: m, entries: make([]historyEntry, 0, historyEntriesPerTrack*len(m.tracks))}
}

// Start passes the requests of ticks through h, beginning with no entries.
func (h *History) Start() {
	h.mixer.requests.history, h.entries, h.firstCompleteStep = h, h.entries[:0], 0
}

// Stop passes requests straight to the mixer again.
func (h *History) Stop() { h.mixer.requests.history = nil }

// BeginStep attributes the following requests to a step. repeated is whether
// it has run before. The requests of a muted step play nothing.
func (h *History) BeginStep(step int, repeated, muted bool) {
	h.step, h.repeated, h.muted = step, repeated, muted
}

// Rewind marks the requests from step onward as unconfirmed. Their voices keep
// playing, and a later request for the same sound adopts one, even from another
// step: a correction often only moves an event by a tick.
func (h *History) Rewind(step int) {
	for i := range h.entries {
		e := &h.entries[i]
		e.rewound = e.rewound || e.step >= step
	}
}

// StopMispredicted stops the voices that no tick has adopted since Rewind.
func (h *History) StopMispredicted() {
	h.entries = slices.DeleteFunc(h.entries, func(e historyEntry) bool {
		if e.rewound {
			h.mixer.Stop(e.voice, 0)
		}
		return e.rewound
	})
}

// Confirm forgets the requests before step, which can no longer be rolled back.
func (h *History) Confirm(step int) {
	h.entries = slices.DeleteFunc(h.entries, func(e historyEntry) bool { return !e.rewound && e.step < step })
}

// findVoice reports whether a request for s must not start a voice, and if so
// returns the one that it already has.
func (h *History) findVoice(s *Sound) (voice Voice, found bool) {
	if h == nil {
		return 0, false
	}
	for i := range h.entries {
		if e := &h.entries[i]; e.rewound && e.sound == s {
			e.rewound, e.step = false, h.step
			return e.voice, true
		}
	}
	return 0, h.muted || h.repeated && h.step < h.firstCompleteStep
}

func (h *History) add(s *Sound, voice Voice) {
	if h == nil {
		return
	}
	if len(h.entries) == cap(h.entries) {
		h.firstCompleteStep = max(h.firstCompleteStep, h.entries[0].step+1)
		h.entries = slices.Delete(h.entries, 0, 1)
	}
	h.entries = append(h.entries, historyEntry{sound: s, voice: voice, step: h.step})
}

// isRewound reports whether voice was started by a tick that has yet to run again.
func (h *History) isRewound(voice Voice) bool {
	return h != nil && slices.ContainsFunc(h.entries, func(e historyEntry) bool { return e.rewound && e.voice == voice })
}
