package save

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
)

// Dump prints the save that in holds as JSON, an object to a line. It needs no
// schema, and takes any game's save. It prints nothing of a corrupt one, and
// stops when out fails.
func Dump(out io.Writer, in io.Reader) error {
	save, err := decode(in)
	if err != nil {
		return err
	}
	d := dumper{bufio.NewWriter(out), save}
	d.writeSave(save.header)
	return d.Flush()
}

// DumpFile is [Dump] for the save at path. Errors name the path.
func DumpFile(out io.Writer, path string) error {
	return readFile(path, func(in io.Reader) error { return Dump(out, in) })
}

// A decodedSave is a save whose every value has been checked, with no schema.
type decodedSave struct {
	*contents
	header Header
	names  [][]string // by type and then by object index; nil if the type has no names
}

func decode(in io.Reader) (*decodedSave, error) {
	header, read, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	body, err := readBody(in, read, nil, nil)
	if err != nil {
		return nil, err
	}
	save := &decodedSave{body, header, make([][]string, len(body.sections))}
	for i := range body.sections {
		s := &body.sections[i]
		if err := body.checkAll(s); err != nil {
			return nil, err
		}
		for names := (cursor{data: s.names}); len(names.data) > 0; {
			save.names[i] = append(save.names[i], string(names.name()))
		}
	}
	return save, nil
}

// getName returns the name of the k'th object of type i, or "".
func (s *decodedSave) getName(i, k int) string {
	if s.names[i] == nil {
		return ""
	}
	return s.names[i][k]
}

type dumper struct {
	*bufio.Writer
	*decodedSave
}

// failed reports whether the writer has, so that no more need be formatted.
func (d *dumper) failed() bool {
	_, err := d.Write(nil)
	return err != nil
}

func (d *dumper) writeSave(h Header) {
	fmt.Fprintf(d, "{\n  \"format\": %d", h.Format)
	for _, entry := range [][2]string{
		{"akgl", h.Engine}, {"name", h.Name}, {"version", h.Version}, {"uri", h.URI},
		{"time", h.Time.UTC().Format(time.RFC3339Nano)}, {"label", h.Label},
	} {
		fmt.Fprintf(d, ",\n  %q: ", entry[0])
		d.writeQuoted(entry[1])
	}
	d.WriteString(",\n  \"types\": {")
	separator := "\n    "
	for i := range d.sections {
		if s := &d.sections[i]; !s.Asset {
			d.WriteString(separator)
			d.writeSection(i)
			separator = ",\n    "
		}
	}
	d.WriteString("\n  }\n}\n")
}

func (d *dumper) writeSection(i int) {
	s := &d.sections[i]
	d.writeQuoted(s.Name)
	fmt.Fprintf(d, `: {"capacity": %d, "objects": [`, s.Capacity)
	for k, h := range s.handles() {
		if d.failed() {
			return
		}
		if k > 0 {
			d.WriteByte(',')
		}
		fmt.Fprintf(d, "\n      {\"slot\": %d, \"generation\": %d", h.Slot, h.Generation)
		if name := d.getName(i, k); name != "" {
			d.WriteString(`, "name": `)
			d.writeQuoted(name)
		}
		if s.Component != "" {
			fmt.Fprintf(d, `, "actor": %d`, s.components[k])
		}
		d.WriteString(`, "fields": `)
		d.writeValue(s.object(k))
		d.WriteByte('}')
	}
	if s.len() > 0 {
		d.WriteString("\n    ")
	}
	d.WriteString("]}")
}

// writeList prints n items between two brackets.
func (d *dumper) writeList(brackets string, n int, item func(i int)) {
	d.WriteByte(brackets[0])
	for i := 0; i < n && !d.failed(); i++ {
		if i > 0 {
			d.WriteString(", ")
		}
		item(i)
	}
	d.WriteByte(brackets[1])
}

func (d *dumper) writeValue(v stored) {
	switch kind := v.kind(); {
	case v.many:
		d.writeList("[]", v.len(), func(i int) { d.writeValue(v.item(i)) })
	case kind == pool.KindStruct:
		d.writeList("{}", len(v.record.Fields), func(i int) {
			d.writeQuoted(v.record.Fields[i].Name)
			d.WriteString(": ")
			d.writeValue(v.member(&v.record.Fields[i]))
		})
	case kind == pool.KindBool:
		d.WriteString(strconv.FormatBool(v.data[0] != 0))
	case layout.IsSigned(kind):
		d.Write(strconv.AppendInt(d.AvailableBuffer(), rows.Int(v.data), 10))
	case layout.IsFloat(kind):
		d.writeFloat(v, 0)
	case layout.IsNumber(kind), v.field.Layers:
		d.Write(strconv.AppendUint(d.AvailableBuffer(), rows.Uint(v.data), 10))
	case rows.HoldsFloats(v.field):
		d.writeList("[]", len(v.data)/v.floatBytes(), func(i int) { d.writeFloat(v, i) })
	case kind == pool.KindColor:
		fmt.Fprintf(d, `"#%x"`, v.data)
	case kind == pool.KindFlags:
		flags := v.flags()
		d.writeList("[]", len(flags), func(i int) { d.writeQuoted(flags[i]) })
	case kind == pool.KindRef:
		d.writeRef(d.index[v.field.Ref], v.handle())
	default:
		d.writeQuoted(v.text())
	}
}

// writeFloat prints NaN and the infinities as strings, since JSON has none.
func (d *dumper) writeFloat(v stored, i int) {
	f := v.float(i)
	text := strconv.FormatFloat(f, 'g', -1, 8*v.floatBytes())
	if math.IsNaN(f) || math.IsInf(f, 0) {
		d.writeQuoted(text)
	} else {
		d.WriteString(text)
	}
}

func (d *dumper) writeRef(target int, h pool.Handle) {
	s := &d.sections[target]
	switch k, ok := s.find(h.Slot); {
	case h == pool.Handle{}:
		d.WriteString("null")
	case !ok || s.generations[k] != h.Generation:
		fmt.Fprintf(d, `{"slot": %d, "generation": %d, "stale": true}`, h.Slot, h.Generation)
	case s.Asset:
		d.writeQuoted(d.getName(target, k))
	default:
		fmt.Fprintf(d, `{"slot": %d, "generation": %d}`, h.Slot, h.Generation)
	}
}

// writeQuoted prints a JSON string. Package json would bring in reflection.
func (d *dumper) writeQuoted(s string) {
	d.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			d.WriteByte('\\')
			d.WriteRune(r)
		case r < ' ' || r >= 0x7f && r < 0xa0:
			fmt.Fprintf(d, `\u%04x`, r)
		default:
			d.WriteRune(r)
		}
	}
	d.WriteByte('"')
}
