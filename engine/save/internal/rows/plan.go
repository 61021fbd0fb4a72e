package rows

import (
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/layout"
)

// A Plan turns records of one layout into those of another: objects into rows,
// rows into objects, or the rows of an older save into today's objects.
type Plan struct {
	defaults unsafe.Pointer
	partial  bool // some of the record is left at its default
	spans    []span
	moves    []move
}

// A span is bytes that are copied as they are.
type span struct{ from, to, size uintptr }

// A move is a field that needs more than a copy.
type move struct {
	from, to           pool.Field
	convert            converter   // for each value; nil copies it
	rejection          *ValueError // set if no value can be moved
	overflowSuggestion string      // suggestion for a list that does not fit
}

// A converter sets the values of dst from those of src.
type converter func(dst, src Column) *ValueError

// A Planner makes Plans, sharing the work for records that recur.
type Planner struct {
	match *layout.Match
	plans map[[2]*pool.Record]*Plan
	enums map[[2]*pool.Enum][]int
}

// NewPlanner returns a Planner from match's stored types to its current ones.
func NewPlanner(match *layout.Match) *Planner {
	return &Planner{match, map[[2]*pool.Record]*Plan{}, map[[2]*pool.Enum][]int{}}
}

// Plan returns the plan from one record to another. What cannot be converted
// is an error only once the plan meets a value of it.
func (p *Planner) Plan(from, to *pool.Record) *Plan {
	if plan := p.plans[[2]*pool.Record{from, to}]; plan != nil {
		return plan
	}
	plan, filled := &Plan{defaults: to.Default}, 0
	for i, j := range p.match.Fields(from, to) {
		if field := from.Fields[i]; j == layout.Unmatched {
			rejection := Errorf("the schema has no such field; %s", layout.SuggestFieldFix(to, field.Name))
			plan.moves = append(plan.moves, move{from: field, rejection: rejection})
			break
		} else if j >= 0 {
			p.addField(plan, to, field, to.Fields[j])
			filled++
		}
	}
	plan.partial = plan.partial || filled == 0 || filled < len(to.Fields)
	p.plans[[2]*pool.Record{from, to}] = plan
	return plan
}

func (p *Planner) addField(plan *Plan, owner *pool.Record, from, to pool.Field) {
	m := move{from: from, to: to}
	fit, suggestion := p.match.Fit(&from, &to), ""
	if fit != layout.FitsAlways {
		suggestion = layout.SuggestConversionFix(owner, &from)
	}
	if fit == layout.FitsNever {
		m.rejection = Errorf("it was %s and is now %s; %s", layout.FormatFieldType(&from), layout.FormatFieldType(&to), suggestion)
		plan.moves = append(plan.moves, m)
		return
	}
	var partial bool
	m.convert, partial = p.converter(&m.from, &m.to, suggestion)
	m.overflowSuggestion = suggestion
	if to.UpTo == 0 {
		plan.partial = plan.partial || partial || to.Values() > from.Values()
	} else if partial {
		m.convert = fromDefaults(&to, m.convert)
	}
	if m.convert == nil && to.UpTo == 0 {
		plan.addSpan(span{from.Offset, to.Offset, layout.Width(&from)})
	} else {
		plan.moves = append(plan.moves, m)
	}
}

func (p *Plan) addSpan(s span) {
	if n := len(p.spans); n > 0 {
		if last := &p.spans[n-1]; last.from+last.size == s.from && last.to+last.size == s.to {
			last.size += s.size
			return
		}
	}
	p.spans = append(p.spans, s)
}

// converter returns nil if values are simply copied. partial means that it may
// leave some of a value as it finds it, which must be at its default.
func (p *Planner) converter(from, to *pool.Field, suggestion string) (_ converter, partial bool) {
	switch {
	case from.Kind == pool.KindStruct:
		inner := p.Plan(from.Record, to.Record)
		whole := span{0, 0, to.Size}
		if !inner.partial && len(inner.moves) == 0 && len(inner.spans) == 1 && inner.spans[0] == whole && from.Size == to.Size {
			return nil, false
		}
		return inner.apply, inner.partial
	case from.Enum != nil:
		pair := [2]*pool.Enum{from.Enum, to.Enum}
		if p.enums[pair] == nil {
			p.enums[pair] = layout.MatchValues(from.Enum, to.Enum)
		}
		return enumConverter(*from, *to, p.enums[pair])
	case from.Kind == to.Kind && from.Size == to.Size:
		return nil, false
	case from.Kind == pool.KindText:
		return textConverter(from.Size, to.Size, suggestion), false
	}
	return numberConverter(from.Kind, to.Kind, suggestion), false
}

// fromDefaults makes convert start the items of a list at their own defaults,
// since the list's default says nothing of them.
func fromDefaults(list *pool.Field, convert converter) converter {
	var defaults unsafe.Pointer
	if list.Record != nil {
		defaults = list.Record.Default
	}
	return func(dst, src Column) *ValueError {
		fill(dst, defaults)
		return convert(dst, src)
	}
}

// Run sets the records of dst, which must be contiguous, from those of src. It
// allocates nothing unless it finds an invalid value.
func (p *Plan) Run(dst, src Column) *ValueError {
	if p.partial {
		fill(dst, p.defaults)
	}
	return p.apply(dst, src)
}

func (p *Plan) apply(dst, src Column) *ValueError {
	for _, s := range p.spans {
		copyValues(dst.offsetBy(s.to), src.offsetBy(s.from), s.size)
	}
	for i := range p.moves {
		if valueErr := p.moves[i].apply(dst, src); valueErr != nil {
			return valueErr.prependField(p.moves[i].from.Name)
		}
	}
	return nil
}

func (m *move) apply(dst, src Column) *ValueError {
	switch {
	case m.rejection != nil:
		valueErr := *m.rejection
		return &valueErr
	case m.to.UpTo > 0:
		return m.applyToLists(dst, src)
	case m.from.Values() > src.n:
		for i := range src.n {
			if valueErr := m.convert(dst.items(i, &m.to, m.from.Count), src.items(i, &m.from, m.from.Count)); valueErr != nil {
				return valueErr
			}
		}
		return nil
	}
	for item := range uintptr(m.from.Values()) {
		if valueErr := m.convert(dst.offsetBy(m.to.Offset+item*m.to.Size), src.offsetBy(m.from.Offset+item*m.from.Size)); valueErr != nil {
			return valueErr
		}
	}
	return nil
}

func (m *move) applyToLists(dst, src Column) *ValueError {
	from, to := &m.from, &m.to
	for i := range src.n {
		n := uint32(from.Values())
		if from.UpTo > 0 {
			n = *src.length(i, from)
		}
		if n > uint32(min(from.Values(), to.UpTo)) {
			return Errorf("the list has %d items and its capacity is now %d; %s", n, to.UpTo, m.overflowSuggestion)
		}
		storage, used := dst.bytes(i, to.LenOffset())[to.Offset:], uintptr(n)*to.Size
		if items := src.items(i, from, int(n)); m.convert == nil {
			copy(storage, items.bytes(0, used))
		} else if n > 0 {
			if valueErr := m.convert(dst.items(i, to, int(n)), items); valueErr != nil {
				return valueErr
			}
		}
		clear(storage[used:])
		*dst.length(i, to) = n
	}
	return nil
}
