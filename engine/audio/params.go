package audio

import "sync/atomic"

// A trackParams is the state that the game requests for one track. It is a
// state and not a command, so a later value can replace one that was never
// read.
type trackParams struct {
	voice Voice
	sound *Sound
	music *Music

	// volume is the initial level, and fadeTo the target level. Each
	// revision counts the calls that set it.
	volume, fadeTo, fadeSeconds float32
	volumeRevision              uint32
	fadeRevision                uint32
	crossfade                   float32 // seconds in which the music before this fades out

	pan, pitch          float32
	loop, stopping      bool
	paused, groupPaused bool // by SetPaused, and by PauseEffects
}

// mixerParams is all the state that the game sends to the device's thread.
type mixerParams struct {
	tracks         []trackParams
	music, effects float32
}

// A tripleBuffer passes mixerParams between two threads. Each side owns one
// copy, and atomically swaps it for the back buffer, so that neither ever
// waits.
type tripleBuffer struct {
	copies           [3]mixerParams
	writing, reading uint32
	back             atomic.Uint32
}

// unreadFlag marks the back buffer as newer than the reader's copy.
const unreadFlag = 4

func (h *tripleBuffer) init(tracks int) {
	for i := range h.copies {
		h.copies[i].tracks = make([]trackParams, tracks)
	}
	h.writing, h.reading = 0, 1
	h.back.Store(2)
}

// publishParams sends the copy being written. The copy that it gets in exchange
// is cleared, so that it retains no sound.
func (h *tripleBuffer) publishParams() {
	h.writing = h.back.Swap(h.writing|unreadFlag) &^ unreadFlag
	clear(h.copies[h.writing].tracks)
}

// receiveParams returns the latest parameters, or nil if they are unchanged.
func (h *tripleBuffer) receiveParams() *mixerParams {
	if h.back.Load()&unreadFlag == 0 {
		return nil
	}
	h.reading = h.back.Swap(h.reading) &^ unreadFlag
	return &h.copies[h.reading]
}
