package layout

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// Load errors and lock diagnostics share these suggestions.

// SuggestTypeFix says how to keep or drop a type that is [Unmatched].
func (m *Match) SuggestTypeFix(name string) string {
	wasProfile := m.Stored[Index(m.Stored)[name]].Profile
	for _, t := range slices.Concat(m.Current, m.OtherScope) {
		if t.Profile != wasProfile && (t.Name == name || slices.Contains(t.Was, name)) {
			return fmt.Sprintf("objects do not follow a type into or out of `scope: profile`; give the new type another name and no `was: %s`, write `dropped: [%[1]s]` at the top of the schema and copy the objects in OnMigrate", name)
		}
	}
	for _, t := range m.Current {
		if slices.Contains(t.Was, name) {
			return suggestMergeFix(t.Name, name, "at the top of the schema")
		}
	}
	return fmt.Sprintf("if it was renamed write `was: %s` on the new type, or else write `dropped: [%s]` at the top of the schema", name, name)
}

// SuggestFieldFix says how to keep or drop a field of owner that is [Unmatched].
func SuggestFieldFix(owner *pool.Record, name string) string {
	for _, f := range owner.Fields {
		if slices.Contains(f.Was, name) {
			return suggestMergeFix(f.Name, name, "on "+owner.Name)
		}
	}
	return fmt.Sprintf("if it was renamed write `was: %s` on the new field, or else write `dropped: [%s]` on %s", name, name, owner.Name)
}

// suggestMergeFix is for a name that is lost although successor lists it under was.
func suggestMergeFix(successor, name, where string) string {
	return fmt.Sprintf("%s has `was: %s`, but the save also holds it under another of its names, and only enum values and flags merge; take %[2]s out of that `was`, write `dropped: [%[2]s]` %s and combine them in OnMigrate", successor, name, where)
}

// SuggestValueFix says how to keep or drop a value of owner that is [Unmatched].
func SuggestValueFix(owner *pool.Enum, name string) string {
	return fmt.Sprintf("write the value that replaces it as `{name: NEW, was: %s}`, or else write `%s: {values: [...], dropped: [%[1]s]}`", name, owner.Name)
}

// SuggestConversionFix says what to do about a stored field of owner that does not fit.
func SuggestConversionFix(owner *pool.Record, stored *pool.Field) string {
	return fmt.Sprintf("keep the old type, or else give the field a new name, write `dropped: [%s]` on %s and fill the new field in OnMigrate", stored.Name, owner.Name)
}

// SuggestTraitFix says how to give up [DroppedNames] or [DroppedActors].
func SuggestTraitFix(owner *pool.Record, trait string) string {
	return fmt.Sprintf("keep `%s: true`, or else write `dropped: [%s]` on %s", trait, trait, owner.Name)
}
