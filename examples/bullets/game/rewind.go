package game

import "github.com/akgl-go/akgl/engine"

const (
	// Snapshots is how many copies of the world are kept: three seconds' worth.
	Snapshots = 30
	// TicksPerSnapshot is the interval between snapshots.
	TicksPerSnapshot = 6
	// MaxSand is the maximum rewind budget, in snapshots.
	MaxSand = 90

	ticksPerStep       = 3 // for which a rewind shows each snapshot
	minRewindSnapshots = 8 // in snapshots: far enough to dodge
)

// A history is a ring buffer of snapshots, all allocated at the start.
type history struct { //akgl:ignore A rewind must not restore it.
	worlds             [Snapshots]*World
	newest, count      int
	ticksUntilSnapshot int // the ticks until the next snapshot
}

func newHistory() (h history) {
	for i := range h.worlds {
		h.worlds[i] = NewWorld()
	}
	return h
}

func (h *history) reset() { h.count, h.ticksUntilSnapshot = 0, 0 }

// record is called in each tick of play, and copies w over the oldest snapshot
// when one is due.
func (h *history) record(w *World) error {
	if h.ticksUntilSnapshot--; h.ticksUntilSnapshot > 0 {
		return nil
	}
	h.newest, h.count, h.ticksUntilSnapshot = (h.newest+1)%Snapshots, min(h.count+1, Snapshots), TicksPerSnapshot
	return h.worlds[h.newest].CopyFrom(w)
}

// restoreNewest restores w from the newest snapshot, and drops that one unless
// it is the only one left.
func (h *history) restoreNewest(w *World) error {
	from := h.worlds[h.newest]
	if h.count > 1 {
		h.newest, h.count = (h.newest+Snapshots-1)%Snapshots, h.count-1
	}
	h.ticksUntilSnapshot = 0
	return w.CopyFrom(from)
}

// rewind runs one tick of rewinding. It continues past minRewindSnapshots while
// the button is held and both budget and snapshots remain.
func (n *game) rewind(g *engine.Game) error {
	run, _, _, _ := n.Cast()
	if run.Owed == 0 {
		if !g.Input.Held(ActionRewind) || run.Sand < 1 || n.history.count == 1 {
			run.Mode = ModePlaying
			return nil
		}
		run.Owed = ticksPerStep
	}
	preserved := *run
	if preserved.Owed%ticksPerStep == 0 {
		if err := n.history.restoreNewest(n.World); err != nil {
			return err
		}
		preserved.Sand--
		g.Audio.Play(n.rewound)
	}
	preserved.Owed--
	run, _, _, _ = n.Cast()
	*run = preserved
	return nil
}
