package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A randomSchema is a random schema that can be patched. Each declaration in it has an id
// of its own as its name, and a rename adds a suffix after "_".
type randomSchema struct {
	*rand.Rand
	engine         bool
	actors         int
	enums, structs []*group
	types          group
	ids            int
	dropped        map[string]bool // ids whose data is given up on purpose
}

// A group is a list of named things: values, fields or types.
type group struct {
	name    string
	flags   bool
	members []*member
	dropped []string
}

type member struct {
	name string
	was  []string

	kind        string // of a field, unless it has a target
	target      *member
	count, upTo int
	initial     string
	unsaved     bool

	fields                group // of a type
	capacity              int
	named, actor, recycle bool
}

func idOf(name string) string { id, _, _ := strings.Cut(name, "_"); return id }

func pick[T comparable](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (d *randomSchema) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *randomSchema) id(prefix string) string { d.ids++; return fmt.Sprint(prefix, d.ids) }

var (
	numberKinds = []string{"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float32", "float64"}
	otherKinds  = []string{"bool", "vec2", "vec3", "rect", "color"}
)

func newRandomSchema(r *rand.Rand) *randomSchema {
	d := &randomSchema{Rand: r, engine: r.IntN(3) == 0, actors: 1300, dropped: map[string]bool{}}
	for range 1 + d.IntN(3) {
		g := &group{name: d.id("E"), flags: d.oneIn(2)}
		for range 1 + d.IntN(9) {
			g.members = append(g.members, &member{name: d.id("v")})
		}
		d.enums = append(d.enums, g)
	}
	for range 1 + d.IntN(3) {
		d.addType()
	}
	for range d.IntN(3) {
		g := &group{name: d.id("S")}
		for range 1 + d.IntN(4) {
			d.addField(g, len(d.structs))
		}
		d.structs = append(d.structs, g)
	}
	for _, t := range d.types.members {
		for range d.IntN(8) {
			d.addField(&t.fields, len(d.structs))
		}
	}
	return d
}

func (d *randomSchema) addType() {
	d.types.members = append(d.types.members, &member{
		name: d.id("T"), capacity: 1 + d.IntN(pick(d.Rand, []int{4, 40, 400})),
		named: d.oneIn(3), actor: d.engine && d.oneIn(2), recycle: d.oneIn(3),
	})
}

// addField adds a field that may be of one of the first so many structs.
func (d *randomSchema) addField(to *group, structs int) {
	f := &member{name: d.id("f"), unsaved: d.oneIn(10)}
	switch d.IntN(10) {
	case 0:
		f.kind = pick(d.Rand, otherKinds)
	case 1:
		f.kind, f.initial = fmt.Sprintf("string(%d)", 2+d.IntN(80)), "hi"
	case 2, 3:
		f.kind = pick(d.Rand, d.enums).name
	case 4:
		if f.target = pick(d.Rand, d.types.members); d.engine && d.oneIn(2) {
			f.target = &member{name: pick(d.Rand, []string{"Sprite", "Actor"})}
		}
	case 5, 6, 7:
		if structs > 0 {
			f.kind = pick(d.Rand, d.structs[:structs]).name
			break
		}
		fallthrough
	default:
		f.kind, f.initial = pick(d.Rand, numberKinds), fmt.Sprint(d.IntN(100))
	}
	if d.oneIn(6) {
		f.count = 1 + d.IntN(4)
	} else if d.oneIn(3) {
		f.upTo = 1 + d.IntN(4)
	}
	to.members = slices.Insert(to.members, d.IntN(len(to.members)+1), f)
}

// records returns every list of fields, and how many structs each may use.
func (d *randomSchema) records() (records []*group, structs []int) {
	for i, g := range d.structs {
		records, structs = append(records, g), append(structs, i)
	}
	for _, t := range d.types.members {
		records, structs = append(records, &t.fields), append(structs, len(d.structs))
	}
	return records, structs
}

// patch makes one random edit. Most are meant to be safe, and some are not.
func (d *randomSchema) patch() {
	records, structs := d.records()
	record, enum, typ := pick(d.Rand, records), pick(d.Rand, d.enums), pick(d.Rand, d.types.members)
	g := pick(d.Rand, []*group{record, record, enum, &d.types})
	switch d.IntN(11) {
	case 0:
		d.Shuffle(len(g.members), func(i, j int) { g.members[i], g.members[j] = g.members[j], g.members[i] })
	case 1:
		if len(g.members) > 0 {
			m := pick(d.Rand, g.members)
			m.name, m.was = m.name+"_r", append(m.was, m.name)
		}
	case 2:
		d.remove(g, records)
	case 3:
		for i, record := range records {
			d.addField(record, structs[i])
		}
	case 4:
		for range 1 + d.IntN(6) {
			enum.members = slices.Insert(enum.members, d.IntN(len(enum.members)+1), &member{name: d.id("v")})
		}
	case 5:
		d.addType()
	case 6:
		typ.capacity = 1 + d.IntN(3*typ.capacity/2+1)
	case 7:
		d.toggleTrait(typ)
	default:
		if len(record.members) > 0 {
			d.retype(pick(d.Rand, record.members))
		}
	}
}

func (d *randomSchema) remove(g *group, records []*group) {
	if len(g.members) < 2 {
		return
	}
	m := pick(d.Rand, g.members)
	d.removeMembers(g, func(other *member) bool { return other == m })
	for _, r := range records {
		d.removeMembers(r, func(f *member) bool { return f.target == m })
	}
}

func (d *randomSchema) removeMembers(g *group, which func(*member) bool) {
	g.members = slices.DeleteFunc(g.members, func(m *member) bool {
		if which(m) && !d.oneIn(5) {
			g.dropped = append(append(g.dropped, m.name), m.was...)
			d.dropped[idOf(m.name)] = true
		}
		return which(m)
	})
}

func (d *randomSchema) toggleTrait(t *member) {
	trait, name := &t.named, "named"
	if d.oneIn(3) {
		t.recycle = !t.recycle
		return
	} else if d.engine && d.oneIn(2) {
		trait, name = &t.actor, "actor"
	}
	if *trait = !*trait; !*trait && !d.oneIn(5) && !slices.Contains(t.fields.dropped, name) {
		t.fields.dropped = append(t.fields.dropped, name)
		d.dropped[idOf(t.name)+name] = true
	}
}

func (d *randomSchema) retype(f *member) {
	switch size := 0; {
	case d.oneIn(8):
		f.unsaved = !f.unsaved
		d.dropped[idOf(f.name)] = true
	case d.oneIn(3):
		freeSize := max(1, max(f.count, f.upTo)+d.IntN(4)-1)
		if f.count, f.upTo = freeSize, 0; d.oneIn(2) {
			f.count, f.upTo = 0, freeSize
		}
	case slices.Contains(numberKinds, f.kind):
		f.kind = pick(d.Rand, []string{pick(d.Rand, numberKinds), "int64", "float64"})
	default:
		if _, err := fmt.Sscanf(f.kind, "string(%d)", &size); err == nil {
			f.kind = fmt.Sprintf("string(%d)", max(2, size-5+d.IntN(90)))
		}
	}
}

func (d *randomSchema) yaml() string {
	var b strings.Builder
	if d.engine {
		fmt.Fprintf(&b, "engine: {actors: %d, sprites: 8, tile_changes: 4, contacts: 16}\n", d.actors)
	}
	fmt.Fprintf(&b, "dropped: %s\n", list(d.types.dropped))
	for _, flags := range []bool{false, true} {
		b.WriteString(map[bool]string{false: "enums:\n", true: "flags:\n"}[flags])
		for _, g := range d.enums {
			var values []string
			for _, v := range g.members {
				values = append(values, fmt.Sprintf("{name: %s, was: %s}", v.name, list(v.was)))
			}
			if g.flags == flags {
				fmt.Fprintf(&b, "  %s: {values: %s, dropped: %s}\n", g.name, list(values), list(g.dropped))
			}
		}
	}
	b.WriteString("structs:\n")
	for _, g := range d.structs {
		fmt.Fprintf(&b, "  %s:\n    dropped: %s\n    fields:\n", g.name, list(g.dropped))
		if writeFields(&b, g); len(g.members) == 0 {
			b.WriteString("      scratch: {type: bool, saved: false}\n")
		}
	}
	b.WriteString("types:\n")
	for _, t := range d.types.members {
		fmt.Fprintf(&b, "  %s:\n    capacity: %d\n    was: %s\n    named: %t\n    actor: %t\n", t.name, t.capacity, list(t.was), t.named, t.actor)
		if t.recycle {
			b.WriteString("    when_full: recycle\n")
		}
		fmt.Fprintf(&b, "    dropped: %s\n    fields:\n      serial: uint32\n", list(t.fields.dropped))
		writeFields(&b, &t.fields)
	}
	return b.String()
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func writeFields(b *strings.Builder, g *group) {
	for _, f := range g.members {
		kind := f.kind
		if f.target != nil {
			kind = "ref(" + f.target.name + ")"
		}
		fmt.Fprintf(b, "      %s: {type: %s, was: %s, saved: %t", f.name, kind, list(f.was), !f.unsaved)
		switch {
		case f.count > 0:
			fmt.Fprintf(b, ", count: %d", f.count)
		case f.upTo > 0:
			fmt.Fprintf(b, ", up_to: %d", f.upTo)
		case f.initial != "":
			fmt.Fprintf(b, ", default: %s", f.initial)
		}
		b.WriteString("}\n")
	}
}
