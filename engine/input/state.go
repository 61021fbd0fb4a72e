package input

import "github.com/akgl-go/akgl/narrowphase/geom"

// maxTypedRunes is the character capacity of one tick; the excess stays queued.
const maxTypedRunes = 16

// buttonSet is a set of buttons. A player has no keys, so in a player's set the
// bits below MaxActions represent actions.
type buttonSet [(buttonCount + 31) / 32]uint32

// This overflows if the actions' bits reach those of the pad.
const _ = uint(PadA - MaxActions)

func (s *buttonSet) has(i uint8) bool { return int(i/32) < len(s) && s[i/32]&(1<<(i%32)) != 0 }

func (s *buttonSet) set(i uint8, on bool) {
	s[i/32] &^= 1 << (i % 32)
	if on {
		s[i/32] |= 1 << (i % 32)
	}
}

// buttonEdges holds the buttons that are down in a tick, and their transitions
// since the previous tick.
type buttonEdges struct{ held, pressed, released buttonSet }

// findFirstPressed returns the lowest pressed button from first to last.
func (e *buttonEdges) findFirstPressed(first, last Button) Button {
	for b := first; b <= last; b++ {
		if e.pressed.has(uint8(b)) {
			return b
		}
	}
	return NoButton
}

// Bits of State.flags and Player.flags. Zero is the usual case.
const (
	flagUnfocused = 1 << iota
	flagCursorOutside
	flagHasPad
	flagCloseRequested
	flagDisconnected
	flagConnectionChanged
)

// A State is everything that a game can read in one tick. It has a fixed size
// and no pointers: copy it with = and compare it with ==. In the zero State
// nothing is pressed.
//
// Its methods for actions, axes and pad buttons read the first player's.
type State struct {
	// Every field is made of 32-bit words, which the encoding relies on.
	// Changing the layout, or the numbers of the buttons, needs a new Version.
	cursor, cursorWorld geom.Vec2
	wheel               geom.Vec2
	flags               uint32
	keyboardMouse       buttonEdges
	repeated            buttonSet
	typedCount          uint32
	typed               [maxTypedRunes]rune
	// The last player is always idle, and is returned for an out-of-range index.
	players [MaxPlayers + 1]Player
}

// A Player is one player's actions, axes, gamepad, mouse and commands in one tick.
type Player struct {
	buttonEdges
	flags  uint32
	analog [analogCount]float32
	axes   [MaxAxes]float32
	// Version 1 of the encoding ends here.
	pointer  pointer
	commands commandList
}

// Player returns player i, counted from 0. An out-of-range i returns an idle player.
func (s *State) Player(i int) *Player { return &s.players[min(uint(i), MaxPlayers)] }

// Held reports whether the first player's action is down.
func (s *State) Held(a Action) bool { return s.players[0].Held(a) }

// Pressed reports whether the first player's action went down in this tick.
func (s *State) Pressed(a Action) bool { return s.players[0].Pressed(a) }

// Released reports whether the first player's action came up in this tick.
func (s *State) Released(a Action) bool { return s.players[0].Released(a) }

// Axis returns the first player's axis, from -1 to 1.
func (s *State) Axis(x Axis) float32 { return s.players[0].Axis(x) }

// Vector is [Player.Vector] for the first player.
func (s *State) Vector(x, y Axis) geom.Vec2 { return s.players[0].Vector(x, y) }

func (s *State) getDeviceEdges(b Button) *buttonEdges {
	if b.IsPad() {
		return &s.players[0].buttonEdges
	}
	return &s.keyboardMouse
}

// ButtonHeld reports whether b is down, regardless of its bindings.
func (s *State) ButtonHeld(b Button) bool { return s.getDeviceEdges(b).held.has(uint8(b)) }

// ButtonPressed reports whether b went down in this tick.
func (s *State) ButtonPressed(b Button) bool { return s.getDeviceEdges(b).pressed.has(uint8(b)) }

// ButtonReleased reports whether b came up in this tick.
func (s *State) ButtonReleased(b Button) bool { return s.getDeviceEdges(b).released.has(uint8(b)) }

// ButtonRepeated reports whether b went down in this tick, or is a held key
// that the system repeated. Use it in text fields and menus.
func (s *State) ButtonRepeated(b Button) bool { return s.ButtonPressed(b) || s.repeated.has(uint8(b)) }

// JustPressed returns a key, a mouse button or a button of the given player's
// pad that went down in this tick, or [NoButton]. A rebinding menu waits on it.
func (s *State) JustPressed(player int) Button {
	if b := s.keyboardMouse.findFirstPressed(KeySpace, WheelRight); b != NoButton {
		return b
	}
	return s.Player(player).findFirstPressed(PadA, PadRightTrigger)
}

// Cursor returns the mouse's position in screen units, those of the HUD. In a
// tick with a click it is where the click was.
func (s *State) Cursor() geom.Vec2 { return s.cursor }

// CursorWorld returns the point of the world that is under [State.Cursor].
func (s *State) CursorWorld() geom.Vec2 { return s.cursorWorld }

// CursorInside reports whether the mouse is over the window.
func (s *State) CursorInside() bool { return s.flags&flagCursorOutside == 0 }

// Wheel returns how many notches the wheel turned in this tick; a touchpad
// gives fractions. Y is positive for up, away from the player, and X for right.
func (s *State) Wheel() geom.Vec2 { return s.wheel }

// Typed returns the characters typed in this tick, in the player's layout. They
// all came before any Backspace, Delete or Enter of the same tick, so handle
// them first. The slice points into s.
func (s *State) Typed() []rune { return s.typed[:s.typedCount:s.typedCount] }

// Focused reports whether the window has the keyboard.
func (s *State) Focused() bool { return s.flags&flagUnfocused == 0 }

// CloseRequested reports whether the player asked to close the window since the
// previous tick.
func (s *State) CloseRequested() bool { return s.flags&flagCloseRequested != 0 }

// RequestClose makes [State.CloseRequested] report true.
func (s *State) RequestClose() { s.flags |= flagCloseRequested }

// Held reports whether the action is down. A tap shorter than a tick is held
// for one tick.
func (p *Player) Held(a Action) bool { return a < MaxActions && p.held.has(uint8(a)) }

// Pressed reports whether the action went down in this tick.
func (p *Player) Pressed(a Action) bool { return a < MaxActions && p.pressed.has(uint8(a)) }

// Released reports whether the action came up in this tick.
func (p *Player) Released(a Action) bool { return a < MaxActions && p.released.has(uint8(a)) }

// Axis returns the axis, from -1 to 1. Opposite buttons cancel.
func (p *Player) Axis(x Axis) float32 {
	if x >= MaxAxes {
		return 0
	}
	return p.axes[x]
}

// Vector returns two axes as a direction no longer than 1, so that moving
// diagonally with keys is no faster than moving straight.
func (p *Player) Vector(x, y Axis) geom.Vec2 {
	v := geom.V(p.Axis(x), p.Axis(y))
	if v.LenSq() > 1 {
		return v.Unit()
	}
	return v
}

// Connected is false for a player whom no peer controls in an online match.
// Offline it is always true.
func (p *Player) Connected() bool { return p.flags&flagDisconnected == 0 }

// Joined reports whether the player joined or rejoined an online match in this tick.
func (p *Player) Joined() bool { return p.Connected() && p.flags&flagConnectionChanged != 0 }

// Left reports whether the player left an online match in this tick.
func (p *Player) Left() bool { return !p.Connected() && p.flags&flagConnectionChanged != 0 }

// HasPad reports whether the player has a gamepad attached.
func (p *Player) HasPad() bool { return p.flags&flagHasPad != 0 }

// PadHeld reports whether b is down on the player's pad.
func (p *Player) PadHeld(b Button) bool { return b.IsPad() && p.held.has(uint8(b)) }

// PadPressed reports whether b went down on the player's pad in this tick.
func (p *Player) PadPressed(b Button) bool { return b.IsPad() && p.pressed.has(uint8(b)) }

// PadReleased reports whether b came up on the player's pad in this tick.
func (p *Player) PadReleased(b Button) bool { return b.IsPad() && p.released.has(uint8(b)) }

// PadValue returns how far b is pushed on the player's pad, from 0 to 1, after
// the dead zone. Only triggers and stick directions have values in between.
func (p *Player) PadValue(b Button) float32 {
	switch {
	case b.isAnalog():
		return p.analog[b-firstAnalog]
	case p.PadHeld(b):
		return 1
	}
	return 0
}
