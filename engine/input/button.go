package input

import (
	"fmt"
	"strconv"
	"strings"
)

// A Button is anything that can be pressed: a key, a mouse button, a notch of
// the wheel, or a gamepad's button, trigger or stick direction.
type Button uint8

// NoButton is the zero Button. It is never pressed.
const NoButton Button = 0

// String returns the name that b has in the schema and the settings file. Show
// players [Controls.Label] instead.
func (b Button) String() string {
	if b >= buttonCount {
		b = NoButton
	}
	return buttonNames[b].name
}

// IsKey reports whether b is on the keyboard.
func (b Button) IsKey() bool { return b >= KeySpace && b <= KeyMenu }

// IsPad reports whether b is on a gamepad.
func (b Button) IsPad() bool { return b >= PadA && b < buttonCount }

// isKeyboardOrMouse reports whether b is on the keyboard or the mouse, which players share.
func (b Button) isKeyboardOrMouse() bool { return b >= KeySpace && b < PadA }

// isAnalog reports whether b is a trigger or the direction of a stick.
func (b Button) isAnalog() bool { return b >= firstAnalog && b < buttonCount }

const (
	firstAnalog = PadLeftStickLeft
	analogCount = buttonCount - firstAnalog
)

// ButtonNames returns the name of every button, in a new slice.
func ButtonNames() []string {
	var names []string
	for b := KeySpace; b < buttonCount; b++ {
		names = append(names, b.String())
	}
	return names
}

func parseButton(name string) (Button, error) {
	for b := KeySpace; b < buttonCount; b++ {
		if strings.EqualFold(name, b.String()) {
			return b, nil
		}
	}
	return NoButton, &unknownNameError{name, "a key or button", ButtonNames}
}

// unknownNameError reports a name that is not among choices.
type unknownNameError struct {
	name, kind string
	choices    func() []string
}

func (e *unknownNameError) Error() string {
	return fmt.Sprintf("%.40q is not the name of %s", e.name, e.kind)
}

// AnyPlayer is the Player of a [Binding] that every player has.
const AnyPlayer = -1

// A Binding is a button in a [Map], with the player who has it by default.
type Binding struct {
	Button Button
	Player int // counted from 0, or AnyPlayer
}

// ParseBinding reads one of [ButtonNames], in any letter case. Keys and mouse
// buttons go to the first player, and pad buttons to every player on their own
// pad, unless a prefix such as "p2." names the player, counted from 1.
func ParseBinding(text string) (Binding, error) {
	prefix, name, hasPrefix := strings.Cut(text, ".")
	if !hasPrefix || prefix == "" {
		b, err := parseButton(text)
		if b.IsPad() {
			return Binding{b, AnyPlayer}, nil
		}
		return Binding{b, 0}, err
	}
	player, err := parsePlayer(prefix)
	if err != nil {
		return Binding{}, err
	}
	b, err := parseButton(name)
	return Binding{b, player}, err
}

// parsePlayer reads "p1" as 0, "p2" as 1, and so on.
func parsePlayer(text string) (int, error) {
	digits, ok := strings.CutPrefix(strings.ToLower(text), "p")
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || n < 1 || n > MaxPlayers {
		return 0, fmt.Errorf("%.40q is not a player; expected p1 to p%d", text, MaxPlayers)
	}
	return n - 1, nil
}
