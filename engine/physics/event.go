package physics

import (
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Event reports that two things began or ceased to touch, or that a joint
// broke. Either actor may have been released since, by an earlier event too, so
// check what its handle resolves to.
type Event struct {
	// A and B are the actors, the lower slot first as the contact began. B is the
	// zero handle when A touches the terrain.
	A, B generated.ActorHandle
	// Joint is set only for a joint that broke. A and B are then the joint's, Point
	// is its anchor, Impulse is its peak load over a substep, and Began is false.
	Joint JointHandle
	// Normal is the direction from A to B at the contact. Like Point, Speed,
	// Impulse and Time, it is set only when Began is.
	Normal geom.Vec2
	// Point is where they met, if one of them is a rigid body.
	Point geom.Vec2
	// Speed is how fast they were closing, in pixels per second.
	Speed float32
	// Impulse is the momentum exchanged along Normal, if one of them is a rigid body.
	Impulse float32
	// Time is the fraction of the step that had passed, from 0 to 1. It is 1 for
	// slow bodies, whose contacts are found where the step leaves them.
	Time float32
	// Cell and Tile identify the piece of terrain.
	Cell terrain.Cell
	Tile uint32
	// Began is true for the start of a contact, and false for its end.
	Began bool
	// Sensor is set if one side is a sensor, so that neither blocked the other.
	Sensor bool
}

// IsTile reports whether one side of e is the terrain.
func (e *Event) IsTile() bool {
	return e.Joint == JointHandle{} && (e.A == generated.ActorHandle{} || e.B == generated.ActorHandle{})
}

// Sides returns e as each side sees it: as it is, and with A and B swapped. A
// loop over them need only look for its own type in A.
func (e *Event) Sides() [2]Event {
	other := *e
	other.A, other.B, other.Normal = e.B, e.A, e.Normal.Neg()
	return [2]Event{*e, other}
}

// Events returns the latest step's events, which last until the next step. They
// are part of the world, so saves and snapshots hold them. Under [Arcade] the
// ends come first, then the beginnings in order of Time, then the broken joints,
// and the same world always gives the same order.
func (s *Space) Events() []Event {
	count := s.world.PhysicsEvent.Len()
	return s.events[:count:count]
}

// Report adds an event to the current step, for a game's own [Backend]. If
// engine.events is reached it counts the refusal and returns the limit's error.
func (s *Space) Report(e Event) error {
	handle, err := s.world.PhysicsEvent.Core().Take()
	if err == nil {
		s.events[handle.Slot] = e
	}
	return err
}
