package input

import "github.com/akgl-go/akgl/narrowphase/geom"

// A pointer is the mouse of one player's machine in one tick.
type pointer struct {
	cursor, cursorWorld, wheel geom.Vec2
	held, pressed, released    mouseSet
}

// A mouseSet has a bit for each button from MouseLeft to WheelRight.
type mouseSet uint32

func (s mouseSet) has(b Button) bool {
	return b >= MouseLeft && b <= WheelRight && s>>(b-MouseLeft)&1 != 0
}

func toMouseSet(buttons *buttonSet) (s mouseSet) {
	for b := MouseLeft; b <= WheelRight; b++ {
		if buttons.has(uint8(b)) {
			s |= 1 << (b - MouseLeft)
		}
	}
	return s
}

func (s mouseSet) toButtonSet() (buttons buttonSet) {
	for b := MouseLeft; b <= WheelRight; b++ {
		buttons.set(uint8(b), s.has(b))
	}
	return buttons
}

// getPointer returns the State's shared mouse.
func (s *State) getPointer() pointer {
	e := &s.keyboardMouse
	return pointer{s.cursor, s.cursorWorld, s.wheel, toMouseSet(&e.held), toMouseSet(&e.pressed), toMouseSet(&e.released)}
}

// setPointer replaces the State's shared keyboard and mouse with p.
func (s *State) setPointer(p *pointer) {
	s.cursor, s.cursorWorld, s.wheel = p.cursor, p.cursorWorld, p.wheel
	s.keyboardMouse = buttonEdges{p.held.toButtonSet(), p.pressed.toButtonSet(), p.released.toButtonSet()}
}

func areFinite(cursor, cursorWorld, wheel geom.Vec2) bool {
	return makeFinite(cursor) == cursor && makeFinite(cursorWorld) == cursorWorld && makeFinite(wheel) == wheel
}

// Cursor is [State.Cursor] on the player's machine. Players on one machine share
// its mouse.
func (p *Player) Cursor() geom.Vec2 { return p.pointer.cursor }

// CursorWorld is [State.CursorWorld] on the player's machine.
func (p *Player) CursorWorld() geom.Vec2 { return p.pointer.cursorWorld }

// Wheel is [State.Wheel] on the player's machine.
func (p *Player) Wheel() geom.Vec2 { return p.pointer.wheel }

// MouseHeld reports whether mouse button b is down on the player's machine.
func (p *Player) MouseHeld(b Button) bool { return p.pointer.held.has(b) }

// MousePressed reports whether mouse button b went down in this tick.
func (p *Player) MousePressed(b Button) bool { return p.pointer.pressed.has(b) }

// MouseReleased reports whether mouse button b came up in this tick.
func (p *Player) MouseReleased(b Button) bool { return p.pointer.released.has(b) }
