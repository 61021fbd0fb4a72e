package input

import (
	"slices"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// MaxPads is how many gamepads can be attached at once.
const MaxPads = 16

const (
	// triggerDeadZone is the fraction of a trigger's travel that reads as 0.
	triggerDeadZone = 0.05
	// Hysteresis: a stick or trigger presses at one value and releases at a
	// lower one, so that noise near a threshold does not toggle the button.
	analogPressThreshold, analogReleaseThreshold = 0.5, 0.35
)

// A PadState is a reading of one gamepad, before dead zones.
type PadState struct {
	// Buttons holds PadA to PadLeft in order: b is at b-PadA.
	Buttons [firstAnalog - PadA]bool
	// The sticks run from -1 to 1, with Y down.
	LeftStick, RightStick geom.Vec2
	// The triggers run from 0 to 1.
	LeftTrigger, RightTrigger float32
}

type pad struct {
	attached bool
	down     buttonSet
	analog   [analogCount]float32
}

func (p *pad) resetToNeutral() { *p = pad{attached: p.attached} }

// applyReading updates p from state, and reports whether a button went down.
func (p *pad) applyReading(state *PadState, deadZone float32) (pressed bool) {
	for i, down := range state.Buttons {
		bit := uint8(PadA) + uint8(i)
		pressed = pressed || down && !p.down.has(bit)
		p.down.set(bit, down)
	}
	left, right := applyRadialDeadZone(state.LeftStick, deadZone), applyRadialDeadZone(state.RightStick, deadZone)
	p.analog = [analogCount]float32{
		-left.X, left.X, -left.Y, left.Y, -right.X, right.X, -right.Y, right.Y,
		applyDeadZone(state.LeftTrigger, triggerDeadZone), applyDeadZone(state.RightTrigger, triggerDeadZone),
	}
	for i := range p.analog {
		value, bit := clamp(p.analog[i], 0, 1), uint8(firstAnalog)+uint8(i)
		p.analog[i] = value
		p.down.set(bit, value >= analogPressThreshold || value > analogReleaseThreshold && p.down.has(bit))
	}
	return pressed
}

// applyDeadZone rescales travel from [deadZone, 1] to [0, 1].
func applyDeadZone(travel, deadZone float32) float32 {
	return clamp((travel-deadZone)/(1-deadZone), 0, 1)
}

// applyRadialDeadZone applies a circular dead zone, which preserves the stick's direction.
func applyRadialDeadZone(stick geom.Vec2, deadZone float32) geom.Vec2 {
	return stick.Unit().Scale(applyDeadZone(stick.Len(), deadZone))
}

// SetPad gives the latest reading of pad id, from 0 to MaxPads-1. A pad not
// seen before goes to the first player who has none. If every player has one it
// stays unassigned. A button press then assigns it to a player who has since lost
// their pad or, in a single-player game, replaces the assigned pad.
func (c *Collector) SetPad(id int, state PadState) {
	if id < 0 || id >= MaxPads {
		return
	}
	if c.flags&flagUnfocused != 0 {
		state = PadState{}
	}
	p, assignedPads := &c.pads[id], c.playerPads[:c.controls.players]
	justAttached := !p.attached
	p.attached = true
	pressed := p.applyReading(&state, c.controls.deadZone)
	player := slices.Index(assignedPads, p)
	if player < 0 && (justAttached || pressed) {
		if player = slices.Index(assignedPads, nil); pressed && len(assignedPads) == 1 {
			player = 0
		}
	}
	if player >= 0 {
		assignedPads[player] = p
		c.syncPad(player)
	}
}

// RemovePad reports that pad id is not attached, which releases its buttons.
// The other players keep their pads.
func (c *Collector) RemovePad(id int) {
	if id < 0 || id >= MaxPads {
		return
	}
	c.pads[id] = pad{}
	if player := slices.Index(c.playerPads[:], &c.pads[id]); player >= 0 {
		c.playerPads[player] = nil
		c.syncPad(player)
	}
}

// SwapPads exchanges two players' pads; either may have none. With one pad,
// SwapPads(0, 1) leaves the first player on the keyboard and gives the second
// the pad.
func (c *Collector) SwapPads(a, b int) {
	if min(a, b) >= 0 && max(a, b) < c.controls.players {
		c.playerPads[a], c.playerPads[b] = c.playerPads[b], c.playerPads[a]
		c.syncPad(a)
		c.syncPad(b)
	}
}

// syncPad queues the changes in a player's pad buttons.
func (c *Collector) syncPad(player int) {
	p := c.playerPads[player]
	for b := PadA; b.IsPad(); b++ {
		c.queueButtonChange(player, uint8(b), p != nil && p.down.has(uint8(b)))
	}
}
