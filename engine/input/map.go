package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The sizes of a [State] and of a player's bindings. A [Map] that needs more
// is refused.
const (
	MaxPlayers  = 8
	MaxActions  = 128
	MaxAxes     = 16
	MaxBindings = 8 // for one player's action, or one direction of their axis
)

// DefaultDeadZone is the dead zone of a [Map] that sets none.
const DefaultDeadZone = 0.2

// An Action is something a player does, such as jumping: an index into
// [Map.Actions].
type Action uint8

// An Axis is a value from -1 to 1 that a player controls: an index into
// [Map.Axes].
type Axis uint8

// A Control is what buttons are bound to: an action, or one direction of an
// axis. It is one row of a rebinding menu.
type Control uint8

const controlCount = MaxActions + 2*MaxAxes

// Control returns the control that triggers a.
func (a Action) Control() Control { return Control(a) }

// Negative returns the control that pushes x toward -1: left, or up.
func (x Axis) Negative() Control { return MaxActions + 2*Control(x) }

// Positive returns the control that pushes x toward 1: right, or down.
func (x Axis) Positive() Control { return x.Negative() + 1 }

// A Map declares a game's actions and axes. akglgen writes one from the
// schema. Its bindings are text for [ParseBinding].
type Map struct {
	// Players is how many play on this machine; 0 means 1.
	Players int
	// DeadZone is the fraction of a stick's travel that reads as 0, below 1;
	// 0 means DefaultDeadZone.
	DeadZone float32
	Actions  []ActionDef
	Axes     []AxisDef
}

// An ActionDef is an action's name and default bindings.
type ActionDef struct {
	Name     string
	Bindings []string
}

// An AxisDef is an axis's name and the default bindings of each direction.
type AxisDef struct {
	Name               string
	Negative, Positive []string
}

// Check returns every error for which [New] would reject m, or nil.
func (m Map) Check() error {
	_, err := m.compile()
	return err
}

// compile checks m and returns Controls that hold its defaults.
func (m Map) compile() (*Controls, error) {
	switch {
	case m.Players < 0 || m.Players > MaxPlayers:
		return nil, fmt.Errorf("Map.Players is %d; expected 1 to %d", m.Players, MaxPlayers)
	case !(m.DeadZone >= 0 && m.DeadZone < 1):
		return nil, fmt.Errorf("Map.DeadZone is %v; expected at least 0 and less than 1", m.DeadZone)
	case len(m.Actions) > MaxActions:
		return nil, fmt.Errorf("Map.Actions has %d actions; expected at most %d", len(m.Actions), MaxActions)
	case len(m.Axes) > MaxAxes:
		return nil, fmt.Errorf("Map.Axes has %d axes; expected at most %d", len(m.Axes), MaxAxes)
	}
	c := &Controls{players: max(m.Players, 1), actions: len(m.Actions), axes: len(m.Axes)}
	c.deadZone = cmp.Or(m.DeadZone, DefaultDeadZone)
	var errs []error
	for i, def := range m.Actions {
		errs = append(errs, c.declareControl(Action(i).Control(), def.Name, def.Bindings))
	}
	for i, def := range m.Axes {
		errs = append(errs,
			c.declareControl(Axis(i).Negative(), def.Name+".negative", def.Negative),
			c.declareControl(Axis(i).Positive(), def.Name+".positive", def.Positive))
	}
	c.bound = c.defaults
	return c, errors.Join(errs...)
}

func (c *Controls) declareControl(control Control, name string, bindings []string) error {
	// The settings file ignores letter case.
	equalsName := func(other string) bool { return strings.EqualFold(name, other) }
	if name == "" || slices.ContainsFunc(c.names[:], equalsName) {
		return fmt.Errorf("the control name %q is empty or a duplicate", name)
	}
	c.names[control] = name
	c.all = append(c.all, control)
	for _, text := range bindings {
		b, err := ParseBinding(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if b.Player >= c.players {
			return fmt.Errorf("%s: %s is for player %d, but players is %d; increase players", name, text, b.Player+1, c.players)
		}
		for p := range c.players {
			if (b.Player == p || b.Player == AnyPlayer) && !c.defaults[p][control].add(b.Button) {
				return fmt.Errorf("%s: %w", name, ErrTooManyBindings)
			}
		}
	}
	return nil
}
