package ui

import (
	"slices"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Device is a kind of input device.
type Device uint8

// The devices.
const (
	Keyboard Device = iota
	Mouse
	Gamepad
)

type signalKind uint8

const (
	signalNone signalKind = iota
	signalActivate
	signalIncrease
	signalDecrease
	signalDrag
	signalBack
)

type actionSet [(input.MaxActions + 63) / 64]uint64

// A signal is the input that one pass delivers.
type signal struct {
	kind     signalKind
	target   widgetID
	fraction float32      // of a signalDrag
	actions  actionSet    // for Context.Pressed
	button   input.Button // for the rebinding screen
}

// A repeatState repeats the navigation of a held button.
type repeatState struct {
	button   input.Button
	player   int
	nextTime float64
}

const repeatDelaySeconds, repeatIntervalSeconds = 0.4, 0.08

type inputState struct {
	interceptor    *input.Interceptor
	signal         signal
	watchedActions actionSet
	device         Device
	player         int
	repeat         repeatState
	confirmButton  input.Button // held since it activated the focused control
	// commandKey is the held key whose press operated the interface. Its repeats and
	// characters reach neither the game nor a text field that it has opened.
	commandKey input.Button

	focus      focusState
	menuStack  [maxMenuDepth]focusState // the focus of the menus that led to the active one
	menuDepth  int
	menuOpened bool // the active menu's focus has yet to be scrolled into view

	cursorPixel   geom.Vec2
	hover         nodeIndex
	isPointerDown bool
	drag          dragState
}

func (c *Context) getSignal(id widgetID) signalKind {
	if id == 0 || id != c.signal.target {
		return signalNone
	}
	return c.signal.kind
}

// handleInput tests each event against the tree that the player last saw.
func (c *Context) handleInput(seconds float32) {
	c.time += float64(seconds)
	for {
		e, ok := c.interceptor.TakeEvent()
		if !ok {
			break
		}
		c.refreshTree()
		c.movePointer(e.Cursor)
		if isConsumed := c.handleEvent(e); !isConsumed {
			c.interceptor.Forward(e)
		}
	}
	pixel, _ := c.interceptor.GetCursor()
	c.movePointer(pixel)
	if r := &c.repeat; r.button != input.NoButton && c.time >= r.nextTime {
		r.nextTime, c.player = c.time+repeatIntervalSeconds, r.player
		c.refreshTree()
		c.navigate(getNavigation(r.button), true)
	}
}

func (c *Context) handleEvent(e input.Event) (isConsumed bool) {
	switch e.Kind {
	case input.EventRelease:
		c.handleRelease(e)
	case input.EventPress:
		wasEditing := c.editor.value != nil
		if isConsumed = c.handlePress(e); e.Button.IsKey() {
			if c.commandKey = input.NoButton; isConsumed && !wasEditing {
				c.commandKey = e.Button
			}
		}
		return isConsumed
	case input.EventWheel:
		return c.handleWheel(e.Wheel)
	case input.EventCharacter:
		return c.commandKey != input.NoButton || c.typeCharacter(e.Character) || c.activeMenu != noNode
	case input.EventRepeat:
		return e.Button == c.commandKey || c.handleEditingKey(e.Button) || c.activeMenu != noNode && !isFunctionKey(e.Button)
	}
	return true
}

// isFunctionKey reports whether b reaches the game through a menu, as the overlay's key must.
func isFunctionKey(b input.Button) bool { return b >= input.KeyPrintScreen && b <= input.KeyF25 }

func (c *Context) handleRelease(e input.Event) {
	if e.Button == c.repeat.button && e.Player == c.repeat.player {
		c.repeat = repeatState{}
	}
	if e.Button == c.confirmButton {
		c.confirmButton = input.NoButton
	}
	if e.Button == c.commandKey {
		c.commandKey = input.NoButton
	}
	if e.Button == input.MouseLeft {
		c.releasePointer()
	}
}

func (c *Context) handlePress(e input.Event) (isConsumed bool) {
	b := e.Button
	switch c.player = e.Player; {
	case b.IsPad():
		c.device = Gamepad
	case b.IsKey():
		c.device = Keyboard
	default:
		c.device = Mouse
	}
	if c.isAwaitingBinding() {
		c.deliverSignal(signal{button: b})
		return true
	}
	if b == input.MouseLeft && c.pressPointer() || c.handleEditingKey(b) {
		return true
	}
	hasMenu, navigation := c.activeMenu != noNode, getNavigation(b)
	if !(hasMenu && navigation.isReserved()) && c.deliverActions(e) {
		return true
	}
	if !hasMenu {
		return c.device == Mouse && c.hover != noNode
	}
	if navigation != navigateNone && !c.isSecondStickDirection(e) {
		if navigation.isRepeatable() {
			c.repeat = repeatState{b, e.Player, c.time + repeatDelaySeconds}
		} else if navigation == navigateConfirm {
			c.confirmButton = b
		}
		c.navigate(navigation, false)
	}
	return !isFunctionKey(b)
}

// isSecondStickDirection reports whether e is the second half of a diagonal deflection.
func (c *Context) isSecondStickDirection(e input.Event) bool {
	isLeftStick := func(b input.Button) bool { return b >= input.PadLeftStickLeft && b <= input.PadLeftStickDown }
	// Opposite directions are adjacent, and a flick across the center presses one as it releases the other.
	getAxis := func(b input.Button) input.Button { return (b - input.PadLeftStickLeft) / 2 }
	held := c.repeat.button
	return isLeftStick(e.Button) && isLeftStick(held) && e.Player == c.repeat.player && getAxis(e.Button) != getAxis(held)
}

// deliverActions runs a pass if e's button is bound to an action that the game polls.
func (c *Context) deliverActions(e input.Event) (isConsumed bool) {
	if c.watchedActions == (actionSet{}) {
		return false
	}
	var actions actionSet
	controls := c.services.Devices.Controls()
	for action := range input.Action(input.MaxActions) {
		mask := c.watchedActions[action/64] & (1 << (action % 64))
		for player := 0; mask != 0 && player < controls.Players(); player++ {
			// Players share the keyboard, so a key belongs to whoever has bound it.
			if (player == e.Player || !e.Button.IsPad()) && slices.Contains(controls.Bound(player, action.Control()), e.Button) {
				actions[action/64] |= mask
				c.player = player
			}
		}
	}
	if actions == (actionSet{}) {
		return false
	}
	c.deliverSignal(signal{actions: actions})
	return true
}

func (c *Context) isEitherKeyHeld(left, right input.Button) bool {
	return c.interceptor.IsHeld(0, left) || c.interceptor.IsHeld(0, right)
}

func (c *Context) isShiftHeld() bool {
	return c.isEitherKeyHeld(input.KeyLeftShift, input.KeyRightShift)
}

// isShortcutHeld reports whether Ctrl or Command is held. Windows reports AltGr as Ctrl+Alt.
func (c *Context) isShortcutHeld() bool {
	isHeld := c.isEitherKeyHeld(input.KeyLeftControl, input.KeyRightControl) || c.isEitherKeyHeld(input.KeyLeftSuper, input.KeyRightSuper)
	return isHeld && !c.isEitherKeyHeld(input.KeyLeftAlt, input.KeyRightAlt)
}

// sendSignal plays the sound for an input to the node at index, and delivers it.
func (c *Context) sendSignal(index nodeIndex, kind signalKind) {
	n := &c.nodes[index]
	switch kind {
	case signalActivate:
		c.playSound(n.theme.Sounds.Activate)
	case signalBack:
		c.playSound(n.theme.Sounds.Back)
	default:
		c.playSound(n.theme.Sounds.Move)
	}
	c.deliverSignal(signal{kind: kind, target: n.id})
}
