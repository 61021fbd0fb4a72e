package layout

import (
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// The Match functions return, for each stored thing, the index of the current
// one that it goes to, or one of these.
const (
	Dropped   = -1 // the schema ignores it on purpose
	Unmatched = -2 // the schema neither has it nor drops it
)

// A Match relates the types of a save to those of the current schema.
type Match struct {
	Stored, Current []Type
	// Types has an index in Current, [Dropped] or [Unmatched] for each of Stored.
	Types []int
	// OtherScope is the schema's types that are stored in another file, if Current
	// leaves them out. Only suggestions use it.
	OtherScope []Type

	renamed map[string]string // the current name of each stored type that has one
}

// MatchTypes pairs stored and current types by their names and former names.
// dropped is the schema's list of dropped types. A game's type and one of the
// engine's are not paired for having the same name, so that a game can rename
// its own when the engine takes the name.
func MatchTypes(stored, current []Type, dropped []string) *Match {
	m := &Match{Stored: stored, Current: current, renamed: map[string]string{}}
	index := Index(stored)
	m.Types = matchNames(typeNames(stored), nameList{len(current), func(j int) (string, []string) {
		t := current[j]
		if i, ok := index[t.Name]; ok && stored[i].Builtin != t.Builtin {
			return "", t.Was
		}
		return t.Name, t.Was
	}}, dropped)
	for i, j := range m.Types {
		switch {
		case j >= 0 && stored[i].Asset == current[j].Asset && stored[i].Profile == current[j].Profile:
			m.renamed[stored[i].Name] = current[j].Name
		case stored[i].Asset:
			m.Types[i] = Dropped // Saves hold only the names of assets, for references.
		case j >= 0:
			m.Types[i] = Unmatched
		}
	}
	return m
}

// KeepsComponents reports whether the objects of stored type i keep their actors.
func (m *Match) KeepsComponents(i int) bool {
	j := m.Types[i]
	return j >= 0 && m.Current[j].Component != "" && m.renamed[m.Stored[i].Component] == m.Current[j].Component
}

// Fields pairs the fields of two records. A field that is no longer saved
// counts as dropped.
func (m *Match) Fields(stored, current *pool.Record) []int {
	indexes := matchNames(fieldNames(stored), fieldNames(current), current.Dropped)
	for i, j := range indexes {
		if stored.Fields[i].Unsaved || j >= 0 && current.Fields[j].Unsaved {
			indexes[i] = Dropped
		}
	}
	return indexes
}

// nameList is a list of types, fields or values, seen as their names and former names.
type nameList struct {
	len int
	at  func(int) (name string, was []string)
}

func typeNames(types []Type) nameList {
	return nameList{len(types), func(i int) (string, []string) { return types[i].Name, types[i].Was }}
}

func fieldNames(r *pool.Record) nameList {
	return nameList{len(r.Fields), func(i int) (string, []string) { return r.Fields[i].Name, r.Fields[i].Was }}
}

func valueNames(e *pool.Enum) nameList {
	return nameList{len(e.Values), func(i int) (string, []string) { return e.Values[i].Name, e.Values[i].Was }}
}

// matchNames gives each current item at most one stored item: that of its own name,
// or else that of a former name.
func matchNames(stored, current nameList, dropped []string) []int {
	indexes, index := make([]int, stored.len), make(map[string]int, stored.len)
	for i := range indexes {
		name, _ := stored.at(i)
		indexes[i], index[name] = Unmatched, i
	}
	for _, name := range dropped {
		if i, ok := index[name]; ok {
			indexes[i] = Dropped
		}
	}
	var renamed []int
	for j := range current.len {
		name, _ := current.at(j)
		if i, ok := index[name]; ok {
			indexes[i] = j
		} else {
			renamed = append(renamed, j)
		}
	}
	for _, j := range renamed {
		_, was := current.at(j)
		if k := slices.IndexFunc(was, func(name string) bool { i, ok := index[name]; return ok && indexes[i] < 0 }); k >= 0 {
			indexes[index[was[k]]] = j
		}
	}
	return indexes
}

// MatchValues pairs the values of two enums or sets of flags. Several stored
// values may go to one.
func MatchValues(stored, current *pool.Enum) []int {
	index := map[string]int{}
	for _, name := range current.Dropped {
		index[name] = Dropped
	}
	for j, value := range current.Values {
		for _, name := range value.Was {
			index[name] = j
		}
	}
	for j, value := range current.Values {
		index[value.Name] = j
	}
	indexes := make([]int, len(stored.Values))
	for i, value := range stored.Values {
		indexes[i] = Unmatched
		if j, ok := index[value.Name]; ok {
			indexes[i] = j
		}
	}
	return indexes
}

// A Fit says which of a stored field's values a current field can take.
type Fit int

// The fits, from worst to best.
const (
	FitsNever Fit = iota
	FitsSometimes
	FitsAlways
)

// Fit compares two fields, leaving aside the values of enums and the fields of
// structs.
func (m *Match) Fit(stored, current *pool.Field) Fit {
	shape := FitsAlways
	switch shorter := current.Values() < stored.Values(); {
	case stored.UpTo > 0 && current.UpTo == 0, shorter && stored.UpTo == 0:
		shape = FitsNever
	case shorter:
		shape = FitsSometimes
	}
	switch {
	case IsNumber(stored.Kind) && IsNumber(current.Kind):
		return min(shape, numberFit(stored.Kind, current.Kind))
	case stored.Kind != current.Kind, stored.Layers != current.Layers, stored.Kind == pool.KindRef && m.renamed[stored.Ref] != current.Ref:
		return FitsNever
	case stored.Kind == pool.KindText && current.Size < stored.Size:
		return min(shape, FitsSometimes)
	}
	return shape
}

func numberFit(stored, current pool.Kind) Fit {
	losesFraction := IsFloat(stored) && !IsFloat(current)
	losesSign := IsSigned(stored) && !IsSigned(current) && !IsFloat(current)
	if losesFraction || losesSign || GetPrecisionBits(current) < GetPrecisionBits(stored) {
		return FitsSometimes
	}
	return FitsAlways
}

// GetPrecisionBits returns how many binary digits of its magnitude a kind of number keeps.
func GetPrecisionBits(k pool.Kind) int {
	switch {
	case k == pool.KindFloat32:
		return 24
	case k == pool.KindFloat64:
		return 53
	case IsSigned(k):
		return 8*int(fixedSizes[k]) - 1
	}
	return 8 * int(fixedSizes[k])
}
