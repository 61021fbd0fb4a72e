package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The errors of [Controls.Bind] and [Controls.Rebind], which then change nothing.
var (
	ErrTooManyBindings = fmt.Errorf("a control can have at most %d buttons for each player", MaxBindings)
	ErrUnknown         = errors.New("no such player, control or button")
)

// buttonList is a control's buttons, padded with NoButton.
type buttonList [MaxBindings]Button

func (l *buttonList) getButtons() []Button {
	n := slices.Index(l[:], NoButton)
	if n < 0 {
		n = len(l)
	}
	return l[:n:n]
}

// add appends b unless l contains it. It returns false if l is full.
func (l *buttonList) add(b Button) bool {
	for i, existing := range l {
		if existing == b || existing == NoButton {
			l[i] = b
			return true
		}
	}
	return false
}

// labelBufferSize is the byte capacity for interned key labels: enough for the
// layouts of a dozen scripts.
const labelBufferSize = 2048

// Controls holds each player's bindings, and the labels of the keys. Players
// count from 0. Get it from [Collector.Controls].
//
// It differs from one player's machine to the next, so use it for menus and
// prompts: a simulation that depends on it does not replay.
type Controls struct {
	players, actions, axes int
	deadZone               float32
	all                    []Control
	names                  [controlCount]string
	defaults, bound        [MaxPlayers][controlCount]buttonList

	labels    [KeyMenu + 1]string // slices of labelText; empty for the US label
	labelText strings.Builder     // only ever appended to, within its capacity
}

// Players returns how many players the [Map] declares.
func (c *Controls) Players() int { return c.players }

// All returns every control: the actions, then both directions of each axis.
// Do not change the slice.
func (c *Controls) All() []Control { return c.all }

// Name returns a control's name in the schema, such as "jump" or
// "move_x.negative", or "" if there is no such control.
func (c *Controls) Name(control Control) string {
	if control >= controlCount {
		return ""
	}
	return c.names[control]
}

func (c *Controls) hasControl(player int, control Control) bool {
	return player >= 0 && player < c.players && c.Name(control) != ""
}

// Bound returns the buttons of a player's control. Do not change the slice; it
// is valid until the bindings change.
func (c *Controls) Bound(player int, control Control) []Button {
	if !c.hasControl(player, control) {
		return nil
	}
	return c.bound[player][control].getButtons()
}

// Using returns the first of a player's controls that b is bound to, so that a
// menu can warn of a conflict. One button may drive several controls.
func (c *Controls) Using(player int, b Button) (Control, bool) {
	for _, control := range c.all {
		if slices.Contains(c.Bound(player, control), b) {
			return control, true
		}
	}
	return 0, false
}

// Bind replaces all the buttons of a player's control; none unbinds it. A
// button that is already down triggers its new action only when pressed again.
func (c *Controls) Bind(player int, control Control, buttons ...Button) error {
	if !c.hasControl(player, control) {
		return ErrUnknown
	}
	var list buttonList
	for _, b := range buttons {
		if b == NoButton || b >= buttonCount {
			return ErrUnknown
		}
		if !list.add(b) {
			return ErrTooManyBindings
		}
	}
	c.bound[player][control] = list
	return nil
}

// Rebind binds b in place of the control's buttons on the same device: a pad
// button leaves the keys and the mouse as they were, and vice versa.
func (c *Controls) Rebind(player int, control Control, b Button) error {
	buttons := append(make([]Button, 0, MaxBindings+1), b)
	for _, old := range c.Bound(player, control) {
		if old.IsPad() != b.IsPad() {
			buttons = append(buttons, old)
		}
	}
	return c.Bind(player, control, buttons...)
}

// Reset gives a player the default bindings again.
func (c *Controls) Reset(player int) {
	if player >= 0 && player < c.players {
		c.bound[player] = c.defaults[player]
	}
}

// Label returns what to call b on screen. For a key that types a character it
// follows the player's layout: [KeyW] is "Z" on a French keyboard.
func (c *Controls) Label(b Button) string {
	switch {
	case b >= buttonCount:
		return ""
	case b.IsKey() && c.labels[b] != "":
		return c.labels[b]
	}
	return buttonNames[b].label
}

// SetKeyLabel records the character that a key types in the player's layout,
// for [Controls.Label]. Zero restores the US label. The window calls it.
func (c *Collector) SetKeyLabel(key Button, r rune) {
	if key.IsKey() {
		c.controls.labels[key] = c.controls.internLabel(unicode.ToUpper(r))
	}
}

// internLabel returns r as a string without allocating, or "" if it cannot be shown.
func (c *Controls) internLabel(r rune) string {
	if !unicode.IsGraphic(r) || unicode.IsSpace(r) {
		return ""
	}
	offset := strings.IndexRune(c.labelText.String(), r)
	if offset < 0 {
		if offset = c.labelText.Len(); offset+utf8.UTFMax > c.labelText.Cap() {
			return ""
		}
		c.labelText.WriteRune(r)
	}
	return c.labelText.String()[offset : offset+utf8.RuneLen(r)]
}
