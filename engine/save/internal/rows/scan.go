package rows

import "github.com/akgl-go/akgl/arena/pool"

// A Scan finds chosen fields in a record, however deep in structs, arrays and
// lists they lie. An empty Scan finds none.
type Scan []Step

// A Step is one field of a [Scan].
type Step struct {
	*pool.Field
	Target int // for a reference, the index of the type that it refers to

	selected bool
	inner    Scan
}

// A Scanner makes Scans, sharing the work for records that recur.
type Scanner struct {
	// Select says whether to visit a field. It is not asked about structs.
	Select func(*pool.Field) bool
	// Lists makes a Scan check every list's length, chosen or not.
	Lists bool
	// Types has the index of each type, by name.
	Types map[string]int

	done map[*pool.Record]Scan
}

// Scan returns the Scan of r.
func (s *Scanner) Scan(r *pool.Record) Scan {
	scan, ok := s.done[r]
	if ok {
		return scan
	}
	for i := range r.Fields {
		step := Step{Field: &r.Fields[i], Target: s.Types[r.Fields[i].Ref]}
		if step.Kind == pool.KindStruct {
			step.inner = s.Scan(step.Record)
		} else {
			step.selected = s.Select(step.Field)
		}
		if step.selected || len(step.inner) > 0 || s.Lists && step.UpTo > 0 {
			scan = append(scan, step)
		}
	}
	if s.done == nil {
		s.done = map[*pool.Record]Scan{}
	}
	s.done[r] = scan
	return scan
}

// A Visitor is given some of the values of one field.
type Visitor func(step *Step, values Column) *ValueError

// Visit shows visit every chosen value in records, until it finds an invalid value. It
// leaves out what lies past the length of a list, and allocates nothing.
func (s Scan) Visit(records Column, visit Visitor) *ValueError {
	for i := range s {
		if valueErr := s[i].visitField(records, visit); valueErr != nil {
			return valueErr.prependField(s[i].Name)
		}
	}
	return nil
}

func (s *Step) visitField(records Column, visit Visitor) *ValueError {
	if s.UpTo == 0 && s.Values() <= records.n {
		for item := range uintptr(s.Values()) {
			if valueErr := s.visitValues(records.offsetBy(s.Offset+item*s.Size), visit); valueErr != nil {
				return valueErr
			}
		}
		return nil
	}
	for i := range records.n {
		n := uint32(s.Count)
		if s.UpTo > 0 {
			if n = *records.length(i, s.Field); n > uint32(s.UpTo) {
				return Errorf("the list has %d items and a capacity of %d", n, s.UpTo)
			}
		}
		if n > 0 {
			if valueErr := s.visitValues(records.items(i, s.Field, int(n)), visit); valueErr != nil {
				return valueErr
			}
		}
	}
	return nil
}

func (s *Step) visitValues(values Column, visit Visitor) *ValueError {
	if s.selected {
		return visit(s, values)
	}
	return s.inner.Visit(values, visit)
}
