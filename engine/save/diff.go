package save

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
)

// Absent is the value in a [Difference] of a type, object, field or list item
// that only the other side has.
const Absent = "(absent)"

// A Difference is one value that differs between two worlds or two saves.
type Difference struct {
	Type string
	// Slot is the object's slot, or -1 for the state of the pool itself.
	Slot int
	// Name is the object's name and Owner describes the object that owns it, if any.
	Name, Owner string
	// Field is a path such as "body.collider.half" or "route[2]". State that is
	// not a field is in parentheses, as "(generation)". Field is empty if one
	// side lacks the whole object or type.
	Field string
	// A and B are the two values as [Dump] prints them, or [Absent].
	A, B string
}

// String returns a line such as `Enemy "boss" in slot 3: health: 40 != 35`.
func (d Difference) String() string {
	text := d.Type
	if d.Slot >= 0 {
		text = describeObject(d.Type, d.Name, uint32(d.Slot))
	}
	if d.Owner != "" {
		text += " (of " + d.Owner + ")"
	}
	if d.Field != "" {
		text += ": " + d.Field
	}
	return text + ": " + d.A + " != " + d.B
}

func describeObject(typeName, name string, slot uint32) string {
	if name != "" {
		typeName += " " + strconv.Quote(name)
	}
	return fmt.Sprintf("%s in slot %d", typeName, slot)
}

// Diff lists the differences between two saves, by type, slot and field. It
// needs no schema: types and fields are matched by name, and objects by slot.
// Headers and capacities are not compared, and all NaNs are equal.
func Diff(a, b io.Reader) (iter.Seq[Difference], error) {
	first, err := decode(a)
	if err != nil {
		return nil, fmt.Errorf("the first save: %w", err)
	}
	second, err := decode(b)
	if err != nil {
		return nil, fmt.Errorf("the second save: %w", err)
	}
	return diffDecoded(first, second), nil
}

// DiffFiles is [Diff] for the saves at two paths. Errors name the path.
func DiffFiles(a, b string) (iter.Seq[Difference], error) {
	var saves [2]*decodedSave
	for i, path := range []string{a, b} {
		err := readFile(path, func(in io.Reader) (err error) {
			saves[i], err = decode(in)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return diffDecoded(saves[0], saves[1]), nil
}

// Diff is [Diff] for w (A) and other (B) as they are now. For two worlds of one
// schema, it lists nothing exactly when their hashes are equal. It allocates,
// and fails only if [World.SaveUnvalidated] does.
func (w *World) Diff(other *World) (iter.Seq[Difference], error) {
	var a, b bytes.Buffer
	if err := w.SaveUnvalidated(&a); err != nil {
		return nil, err
	}
	if err := other.SaveUnvalidated(&b); err != nil {
		return nil, err
	}
	return Diff(&a, &b)
}

// A diffSide formats the values of one of the two saves.
type diffSide struct {
	dumper
	text strings.Builder
}

func newDiffSide(save *decodedSave) *diffSide {
	side := new(diffSide)
	side.dumper = dumper{bufio.NewWriter(&side.text), save}
	return side
}

// format returns [Absent] for a nil value.
func (s *diffSide) format(v *stored) string {
	if v == nil {
		return Absent
	}
	s.text.Reset()
	s.writeValue(*v)
	s.Flush() // A strings.Builder does not fail.
	return s.text.String()
}

// findOwners describes the owner of each object of the named type, by slot.
func (s *diffSide) findOwners(typeName string) map[uint32]string {
	owners := map[uint32]string{}
	for i := range s.sections {
		if owner := &s.sections[i]; owner.Component == typeName {
			for k, h := range owner.handles() {
				owners[owner.components[k]] = describeObject(owner.Name, s.getName(i, k), h.Slot)
			}
		}
	}
	return owners
}

// A differ compares two saves until its consumer stops.
type differ struct {
	a, b *diffSide
	// sameEncoding means that equal bytes are equal values: the saves have one
	// layout, and number their assets alike.
	sameEncoding bool
	current      Difference // the type and object being compared
	yield        func(Difference) bool
	stopped      bool
}

func diffDecoded(a, b *decodedSave) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		d := differ{a: newDiffSide(a), b: newDiffSide(b), sameEncoding: bytes.Equal(a.layoutText, b.layoutText), yield: yield}
		for i, t := range a.types {
			d.sameEncoding = d.sameEncoding && (!t.Asset || slices.Equal(a.names[i], b.names[i]))
		}
		for i, t := range a.types {
			j, shared := b.index[t.Name]
			switch d.current = (Difference{Type: t.Name, Slot: -1}); {
			case t.Asset:
			case shared && !b.types[j].Asset:
				d.compareSections(i, j)
			default:
				d.report("", formatObjectCount(&a.sections[i]), Absent)
			}
		}
		for j, t := range b.types {
			if i, shared := a.index[t.Name]; !t.Asset && (!shared || a.types[i].Asset) {
				d.current = Difference{Type: t.Name, Slot: -1}
				d.report("", Absent, formatObjectCount(&b.sections[j]))
			}
		}
	}
}

func formatObjectCount(s *section) string { return fmt.Sprintf("%d objects", s.len()) }

// report passes on a difference in the current object, unless a equals b.
func (d *differ) report(field, a, b string) {
	if a != b && !d.stopped {
		difference := d.current
		difference.Field, difference.A, difference.B = field, a, b
		d.stopped = !d.yield(difference)
	}
}

func (d *differ) reportNumbers(field string, a, b uint32) {
	if a != b {
		d.report(field, fmt.Sprint(a), fmt.Sprint(b))
	}
}

// compareSections compares the objects first, since they usually explain a
// difference in the pool's own state.
func (d *differ) compareSections(i, j int) {
	a, b := &d.a.sections[i], &d.b.sections[j]
	ownersA, ownersB := d.a.findOwners(a.Name), d.b.findOwners(b.Name)
	var slots []uint32
	for _, s := range []*section{a, b} {
		for _, h := range s.handles() {
			slots = append(slots, h.Slot)
		}
	}
	slices.Sort(slots)
	for _, slot := range slices.Compact(slots) {
		if d.stopped {
			return
		}
		k, inA := a.find(slot)
		l, inB := b.find(slot)
		if !inA {
			d.current = Difference{Type: a.Name, Slot: int(slot), Name: d.b.getName(j, l), Owner: ownersB[slot]}
			d.report("", Absent, d.b.format(new(b.object(l))))
			continue
		}
		d.current = Difference{Type: a.Name, Slot: int(slot), Name: d.a.getName(i, k), Owner: ownersA[slot]}
		if !inB {
			d.report("", d.a.format(new(a.object(k))), Absent)
			continue
		}
		if nameA, nameB := d.a.getName(i, k), d.b.getName(j, l); nameA != nameB {
			d.report("(name)", strconv.Quote(nameA), strconv.Quote(nameB))
		}
		d.compareValues("", new(a.object(k)), new(b.object(l)))
		d.reportNumbers("(generation)", a.generations[k], b.generations[l])
		if a.Component != "" && b.Component != "" {
			d.reportNumbers("(actor slot)", a.components[k], b.components[l])
		}
	}
	d.current = Difference{Type: a.Name, Slot: -1}
	d.reportNumbers("(epoch)", a.epoch, b.epoch)
	reportFirstMismatch(d, "(spawn order)", a.spawnOrder, b.spawnOrder)
	reportFirstMismatch(d, "(free slot generations)", a.freeGenerations, b.freeGenerations)
}

func reportFirstMismatch[T uint32 | pool.Handle](d *differ, field string, a, b []T) {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	format := func(items []T) string {
		if i == len(items) {
			return Absent
		}
		return fmt.Sprint(items[i])
	}
	d.report(fmt.Sprintf("%s[%d]", field, i), format(a), format(b))
}

// compareValues descends into structs, arrays and lists. A nil value is absent.
func (d *differ) compareValues(path string, a, b *stored) {
	switch {
	case d.stopped:
	case a == nil || b == nil:
		d.report(path, d.a.format(a), d.b.format(b))
	case d.sameEncoding && bytes.Equal(a.data, b.data):
	case a.many && b.many:
		for i := range max(a.len(), b.len()) {
			d.compareValues(fmt.Sprintf("%s[%d]", path, i), findItem(a, i), findItem(b, i))
		}
	case a.kind() == pool.KindStruct && b.kind() == pool.KindStruct:
		d.compareFields(path, a, b)
	default:
		d.report(path, d.a.format(a), d.b.format(b))
	}
}

func (d *differ) compareFields(path string, a, b *stored) {
	if path != "" {
		path += "."
	}
	unmatched := make(map[string]*stored, len(b.record.Fields))
	for i := range b.record.Fields {
		unmatched[b.record.Fields[i].Name] = new(b.member(&b.record.Fields[i]))
	}
	for i := range a.record.Fields {
		f := &a.record.Fields[i]
		d.compareValues(path+f.Name, new(a.member(f)), unmatched[f.Name])
		delete(unmatched, f.Name)
	}
	for _, f := range b.record.Fields {
		if value := unmatched[f.Name]; value != nil {
			d.compareValues(path+f.Name, nil, value)
		}
	}
}

func findItem(list *stored, i int) *stored {
	if i >= list.len() {
		return nil
	}
	return new(list.item(i))
}
