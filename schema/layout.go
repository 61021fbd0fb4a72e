package schema

import (
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
)

// computeLayouts gives every record the size and offsets that Go will, and reports
// whether together they are within maxLayoutBytes.
func (p *parser) computeLayouts() bool {
	total := 0
	for _, r := range p.schema.Records() {
		p.computeRecordLayout(r, nil)
		if total += r.Size; total > maxLayoutBytes && total-r.Size <= maxLayoutBytes {
			p.diagnostics.Add(r.Pos, "with %s, one each of the structs and types passes the limit of %s", r.Name, FormatBytes(maxLayoutBytes))
		}
	}
	return total <= maxLayoutBytes
}

// Records returns the structs, and then the fields of each type and data table.
func (s *Schema) Records() []*Record {
	all := slices.Clone(s.Structs)
	for _, t := range s.Types {
		all = append(all, &t.Record)
	}
	for _, t := range s.DataTables {
		all = append(all, &t.Record)
	}
	return all
}

// computeRecordLayout lays out r, which lies inside the records of path. A field that
// closes a cycle or exceeds a limit is reported and its Kind is cleared, so that
// later passes skip it.
func (p *parser) computeRecordLayout(r *Record, path []*Record) {
	if r.depth > 0 {
		return
	}
	path = append(path, r)
	depth := 1
	r.Align = 1
	for _, f := range r.Fields {
		if f.Kind == pool.KindStruct {
			start := slices.Index(path, f.Record)
			if start < 0 && len(path) <= maxStructDepth {
				p.computeRecordLayout(f.Record, path)
			}
			switch {
			case start >= 0:
				p.diagnostics.Add(f.Pos, "struct %s contains itself (%s), so it has no size; make it a type and use ref(%[1]s)",
					f.Record.Name, describeCycle(path[start:]))
			case f.Record.depth == 0 || f.Record.depth > maxStructDepth:
				p.diagnostics.Add(f.Pos, "field %s.%s nests structs past the limit of %d levels", r.Name, f.Name, maxStructDepth)
			default:
				f.Size, depth = f.Record.Size, max(depth, f.Record.depth+1)
			}
			if f.Size == 0 {
				f.Kind, f.Record = 0, nil
			}
		}
		size, align := f.measureField()
		if f.Offset = roundUp(r.Size, align); f.Offset+size > maxObjectBytes {
			p.diagnostics.Add(f.Pos, "field %s takes %s to %s, past the limit of %s for one object; use a pool of smaller objects",
				f.Name, r.Name, FormatBytes(f.Offset+size), FormatBytes(maxObjectBytes))
			f.Kind, f.Record, f.Size = 0, nil, 0
			continue
		}
		r.Size, r.Align = f.Offset+size, max(r.Align, align)
	}
	r.Size, r.depth = roundUp(r.Size, r.Align), depth
}

func describeCycle(cycle []*Record) string {
	var b strings.Builder
	for _, r := range cycle {
		b.WriteString(r.Name + " > ")
	}
	return b.String() + cycle[0].Name
}

// measureField returns the size and alignment of the whole field.
func (f *Field) measureField() (size, align int) { return f.measureWithValueSize(f.Size) }

// measureWithValueSize is measureField for values of valueSize bytes each.
func (f *Field) measureWithValueSize(valueSize int) (size, align int) {
	switch {
	case f.Record != nil:
		align = f.Record.Align
	case f.Kind == pool.KindRef:
		align = 4
	case f.Kind == pool.KindText || f.Kind == 0:
		align = 1
	default:
		align = f.Size
	}
	if f.UpTo == 0 {
		return valueSize * max(f.Count, 1), align
	}
	align = max(align, 4) // for the length
	return roundUp(roundUp(valueSize*f.UpTo, 4)+4, align), align
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
