package layout

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// An Incompatibility is a schema change that can make a stored save fail to load.
type Incompatibility struct {
	// Owner is the current type, struct or enum that changed, and Member its
	// field. Either is empty if what changed is no longer there.
	Owner, Member string
	// Message says what changed and what to write.
	Message string
}

// Compare lists the incompatibilities between m's stored and current types, apart from
// their capacities: see [Match.Needs].
func (m *Match) Compare() []Incompatibility {
	c := comparison{Match: m, records: map[[2]*pool.Record]bool{}, enums: map[[2]*pool.Enum]bool{}}
	for i, j := range m.Types {
		if stored := m.Stored[i]; j == Unmatched {
			c.add("", "", "the type %s is gone; %s", stored.Name, m.SuggestTypeFix(stored.Name))
		} else if j >= 0 && !stored.Asset {
			c.compareTraits(i)
			c.compareRecords(&stored.Record, &m.Current[j].Record)
		}
	}
	return c.incompatibilities
}

// GetRequiredCapacities returns, for each current type, the maximum object count
// in a save of the stored types. A type that has gained an actor needs new ones.
func (m *Match) GetRequiredCapacities() []int {
	capacities, index := make([]int, len(m.Current)), Index(m.Current)
	for i, j := range m.Types {
		if j < 0 {
			continue
		}
		capacities[j] += m.Stored[i].Capacity
		if component := m.Current[j].Component; component != "" && !m.KeepsComponents(i) {
			capacities[index[component]] += min(m.Stored[i].Capacity, m.Current[j].Capacity)
		}
	}
	return capacities
}

type comparison struct {
	*Match
	incompatibilities []Incompatibility
	records           map[[2]*pool.Record]bool // the pairs compared already
	enums             map[[2]*pool.Enum]bool
}

func (c *comparison) add(owner, member, format string, args ...any) {
	c.incompatibilities = append(c.incompatibilities, Incompatibility{owner, member, fmt.Sprintf(format, args...)})
}

func (c *comparison) compareTraits(i int) {
	stored, current := c.Stored[i], c.Current[c.Types[i]]
	name := current.Name
	switch {
	case current.NameLength >= stored.NameLength:
	case current.NameLength > 0:
		c.add(name, "", "%s had names of up to %d bytes and now allows %d; raise %s again", name, stored.NameLength, current.NameLength, current.NameKey)
	case !slices.Contains(current.Dropped, DroppedNames):
		c.add(name, "", "%s objects would lose their names; %s", name, SuggestTraitFix(&current.Record, DroppedNames))
	}
	if stored.Component != "" && !c.KeepsComponents(i) && !slices.Contains(current.Dropped, DroppedActors) {
		c.add(name, "", "%s objects would lose their actors; %s", name, SuggestTraitFix(&current.Record, DroppedActors))
	}
}

func (c *comparison) compareRecords(stored, current *pool.Record) {
	if c.records[[2]*pool.Record{stored, current}] {
		return
	}
	c.records[[2]*pool.Record{stored, current}] = true
	for i, j := range c.Fields(stored, current) {
		if from := &stored.Fields[i]; j == Unmatched {
			c.add(current.Name, "", "the field %s.%s is gone; %s", current.Name, from.Name, SuggestFieldFix(current, from.Name))
		} else if j >= 0 {
			c.compareFields(current, from, &current.Fields[j])
		}
	}
}

func (c *comparison) compareFields(owner *pool.Record, from, to *pool.Field) {
	switch {
	case c.Fit(from, to) != FitsAlways:
		c.add(owner.Name, to.Name, "%s.%s was %s and is now %s, which cannot hold all its values; %s",
			owner.Name, to.Name, FormatFieldType(from), FormatFieldType(to), SuggestConversionFix(owner, from))
	case from.Record != nil:
		c.compareRecords(from.Record, to.Record)
	case from.Enum != nil && !c.enums[[2]*pool.Enum{from.Enum, to.Enum}]:
		c.enums[[2]*pool.Enum{from.Enum, to.Enum}] = true
		for i, j := range MatchValues(from.Enum, to.Enum) {
			if name := from.Enum.Values[i].Name; j == Unmatched {
				c.add(to.Enum.Name, "", "the value %s of %s is gone; %s", name, to.Enum.Name, SuggestValueFix(to.Enum, name))
			}
		}
	}
}
