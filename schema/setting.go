package schema

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// A Setting is a number in the schema that sizes something, whether it is
// written there or left at its default.
type Setting struct {
	Key      string   // such as "types.Enemy.capacity"
	Was      []string // the keys that it may have had in an earlier schema
	Unit     Unit
	Value    int
	Min, Max int   // the values that the schema accepts
	Default  int   // of an engine limit
	Derived  bool  // Value follows from other settings
	Type     *Type // the pool that it is the capacity of, if any

	set func(value int)
}

// A Unit is what a [Setting] counts.
type Unit int

// The units of settings.
const (
	Items      Unit = iota // objects, quads, tracks and the like
	ArenaBytes             // the maximum size of an arena
	NameBytes              // the longest name in a registry
)

// Format returns a value in that unit, in human-readable form.
func (u Unit) Format(value int) string {
	if u == ArenaBytes {
		return FormatBytes(value)
	}
	return fmt.Sprint(value)
}

// Settings returns the game's capacities and name lengths, the engine's
// limits, and then the arenas' maximum sizes. The narrowphase's arena is left out:
// no query can exhaust it, so a play report says nothing about its size.
func (s *Schema) Settings() []Setting {
	var all []Setting
	for _, t := range s.Types {
		var capacityWas, nameWas []string
		for _, name := range t.Was {
			old := Type{Record: Record{Decl: Decl{Name: name}}, NameLength: t.NameLength}
			capacityWas, nameWas = append(capacityWas, old.Key()), append(nameWas, old.NameKey())
		}
		all = append(all, Setting{Key: t.Key(), Was: capacityWas, Value: t.Capacity, Min: 1, Max: maxCapacity, Type: t, set: func(v int) { t.Capacity = v }})
		if t.NameLength > 0 {
			all = append(all, Setting{Key: t.NameKey(), Was: nameWas, Unit: NameBytes, Value: t.NameLength, Min: 1, Max: pool.MaxNameLength, set: func(v int) { t.NameLength = v }})
		}
	}
	if s.Engine != nil {
		for _, l := range s.Engine.Limits {
			setting := Setting{Key: l.Key(), Value: l.Value, Default: l.Default, Min: l.Min, Max: l.Max, set: func(v int) { l.Value, l.Set = v, true }}
			if i := slices.IndexFunc(s.Engine.Types, func(t *Type) bool { return t.Limit == l }); i >= 0 {
				setting.Type = s.Engine.Types[i]
			}
			all = append(all, setting)
		}
	}
	for _, a := range s.Arenas {
		old := Arena{Decl: a.Decl, Ranged: !a.Ranged}
		setting := Setting{Key: a.Key(), Was: []string{old.Key()}, Unit: ArenaBytes, Value: a.Max, Min: 1, Max: maxTotalBytes, Derived: a.derived}
		if a.Ranged {
			setting.Min, setting.set = a.Min, func(v int) { a.Max = v }
		} else {
			setting.set = func(v int) { a.Min, a.Max, a.derived = v, v, false }
		}
		if a.MaxIterations == 0 {
			all = append(all, setting)
		}
	}
	return all
}

// With returns the schema that s would be if those settings, given by key, had
// those values. It does not check them, nor the budget.
func (s *Schema) With(values map[string]int) (*Schema, error) {
	changed, err := Parse(s.File, s.source, s.dir)
	if err != nil {
		return nil, err
	}
	for _, setting := range changed.Settings() {
		if v, ok := values[setting.Key]; ok {
			setting.set(v)
		}
	}
	if changed.Engine != nil {
		changed.Engine.applyLimits()
	}
	for _, a := range changed.Arenas {
		if a.derived && a.Name == stepArena {
			a.Min = defaultStepSize(changed.Engine)
			a.Max = a.Min
		}
	}
	return changed, nil
}
