package layout

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// FindReusedNames lists the types, fields and values that m would load into something
// new that has taken their name. Two layouts cannot show that, but three can:
// next matches the following release, of that version, to the same current
// types, and has its former names from [FormatHistory]. What it renamed or
// dropped must not arrive under its old name, unless the schema asks for that.
func (m *Match) FindReusedNames(next *Match, version string) []Incompatibility {
	r := reuseChecker{old: m, step: MatchTypes(m.Stored, next.Stored, nil), next: next, version: version,
		records: map[[3]*pool.Record]bool{}, enums: map[[3]*pool.Enum]bool{}}
	r.compareMappings(m.Types, r.step.Types, next.Types, typeNames(m.Stored), typeNames(m.Current),
		func(i, k, j int) { r.checkRecord(&m.Stored[i].Record, &next.Stored[k].Record, &m.Current[j].Record) },
		func(name string) Incompatibility { return Incompatibility{name, "", "type " + name} })
	return r.incompatibilities
}

type reuseChecker struct {
	old, step, next   *Match // old to current, old to next, and next to current
	version           string // of next
	incompatibilities []Incompatibility
	records           map[[3]*pool.Record]bool // those compared already
	enums             map[[3]*pool.Enum]bool
}

// compareMappings compares each old item's direct mapping with its mapping through
// the next release. It calls same if they agree, and describeReuse for the owner and
// description of a name that is reused.
func (r *reuseChecker) compareMappings(direct, step, after []int, old, current nameList, same func(i, k, j int), describeReuse func(name string) Incompatibility) {
	for i, j := range direct {
		if j < 0 {
			continue
		}
		successor := Dropped
		if k := step[i]; k >= 0 {
			successor = after[k]
		}
		name, was := current.at(j)
		if oldName, _ := old.at(i); successor == j {
			same(i, step[i], j)
		} else if successor != Unmatched && oldName == name && !slices.Contains(was, name) {
			change, suggestion := "dropped", fmt.Sprintf("`dropped: [%s]`", name)
			if step[i] >= 0 {
				change = "renamed"
			}
			if successor >= 0 {
				successorName, _ := current.at(successor)
				suggestion = fmt.Sprintf("`was: %s` on %s", name, successorName)
			}
			b := describeReuse(name)
			b.Message = fmt.Sprintf("%s %s their %s, which would now go into the new %s; give that another name and keep %s, or else if it is the same thing brought back write `was: %[4]s` on it",
				r.version, change, b.Message, name, suggestion)
			r.incompatibilities = append(r.incompatibilities, b)
		}
	}
}

func (r *reuseChecker) checkRecord(old, next, now *pool.Record) {
	if r.records[[3]*pool.Record{old, next, now}] {
		return
	}
	r.records[[3]*pool.Record{old, next, now}] = true
	r.compareMappings(r.old.Fields(old, now), r.step.Fields(old, next), r.next.Fields(next, now), fieldNames(old), fieldNames(now),
		func(i, k, j int) {
			switch a, b, c := &old.Fields[i], &next.Fields[k], &now.Fields[j]; {
			case a.Record != nil && b.Record != nil && c.Record != nil:
				r.checkRecord(a.Record, b.Record, c.Record)
			case a.Enum != nil && b.Enum != nil && c.Enum != nil:
				r.checkEnum(a.Enum, b.Enum, c.Enum)
			}
		},
		func(name string) Incompatibility {
			return Incompatibility{now.Name, name, "field " + now.Name + "." + name}
		})
}

func (r *reuseChecker) checkEnum(old, next, now *pool.Enum) {
	if r.enums[[3]*pool.Enum{old, next, now}] {
		return
	}
	r.enums[[3]*pool.Enum{old, next, now}] = true
	r.compareMappings(MatchValues(old, now), MatchValues(old, next), MatchValues(next, now), valueNames(old), valueNames(now),
		func(_, _, _ int) {},
		func(name string) Incompatibility {
			return Incompatibility{now.Name, "", "value " + name + " of " + now.Name}
		})
}
