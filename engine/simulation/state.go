package simulation

import (
	"sync/atomic"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/generated"
)

// State is the variables that a game shares with its simulation. engine.Game
// embeds it.
type State struct {
	// Input is what the players are doing in this tick.
	Input  input.State
	Random Random
	Flags  Flags
	// Follow is the actor that the camera follows, if it is live. It is saved.
	Follow generated.ActorHandle

	// The game may change the fields below at any time. They are not saved.

	Options Options
	// Paused stops everything in a tick but Config.Update and Config.AfterTick.
	Paused bool
	// TimeScale multiplies the tick frequency, up to engine.MaxTimeScale: 0.5 is
	// slow motion, and 0 is a pause. It starts at 1, and never changes Game.DT.
	TimeScale float64
}

// IsStopped reports whether ticks leave the world's objects as they are.
func (s *State) IsStopped() bool { return s.Paused || !(s.TimeScale > 0) }

// Layers is the number of actor layers. A higher Layer counts as the last.
const Layers = 32

// GetLayer returns a's layer, clamped to the last.
func GetLayer(a *generated.Actor) uint8 { return min(a.Layer, Layers-1) }

// Options choose what a frame does. The zero Options do everything.
type Options struct {
	// SkipLayers has bit n set to exclude the actors of layer n from updating,
	// physics and drawing.
	SkipLayers uint32
	// Skip is the phases that do not run.
	Skip Phase
	// SortByY has bit n set to draw layer n's actors in order of increasing y,
	// so that nearer ones cover those behind.
	SortByY uint32
	// Perspective scales each actor as it is drawn by its position between the
	// map's near and far lines, in addition to its own Scale.
	Perspective bool
}

// SkipsActor reports whether a's layer is in SkipLayers.
func (o *Options) SkipsActor(a *generated.Actor) bool { return o.SkipLayers>>GetLayer(a)&1 != 0 }

// A Phase is a part of a frame. Phases combine with |.
type Phase uint8

// The phases, in order. Config.Update belongs to none: it always runs.
const (
	PhaseUpdate  Phase = 1 << iota // objects' Update methods, and animation
	PhasePhysics                   // the physics step and its events
	PhaseDraw
)

// Flags are 32 state flags whose meaning is the game's own. Any goroutine may
// use them. They are saved and hashed with the world.
type Flags struct{ bits atomic.Uint32 }

// Has reports whether every flag in mask is set.
func (f *Flags) Has(mask uint32) bool { return f.bits.Load()&mask == mask }

// Any reports whether at least one flag in mask is set.
func (f *Flags) Any(mask uint32) bool { return f.bits.Load()&mask != 0 }

// Add sets the flags in mask.
func (f *Flags) Add(mask uint32) { f.bits.Or(mask) }

// Remove clears the flags in mask.
func (f *Flags) Remove(mask uint32) { f.bits.And(^mask) }

// Clear clears every flag.
func (f *Flags) Clear() { f.bits.Store(0) }
