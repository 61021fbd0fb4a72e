package layout

import (
	"fmt"
	"strconv"

	"github.com/akgl-go/akgl/arena/pool"
)

// Format returns the text that describes the saved fields of types. It depends
// on no offset, so it is the same on every processor.
func Format(types []Type) []byte { return format(types, false) }

// FormatHistory is [Format] with each former name on a "was:" line, for the lock.
func FormatHistory(types []Type) []byte { return format(types, true) }

func format(types []Type, history bool) []byte {
	f := formatter{history: history, enums: map[*pool.Enum]string{}, structs: map[*pool.Record]string{}, nameCounts: map[string]int{}}
	for _, t := range types {
		if t.Asset {
			f.text = fmt.Appendf(f.text, "asset %s\n", t.Name)
			continue
		}
		f.writeDefinitions(&t.Record)
		f.text = fmt.Appendf(f.text, "type %s %d", t.Name, t.Capacity)
		if t.NameLength > 0 {
			f.text = fmt.Appendf(f.text, " named %d", t.NameLength)
		}
		if t.Component != "" {
			f.text = fmt.Appendf(f.text, " owns %s", t.Component)
		}
		if t.Recycle {
			f.text = append(f.text, " recycle"...)
		}
		if t.Profile {
			f.text = append(f.text, " profile"...)
		}
		if t.Builtin {
			f.text = append(f.text, " builtin"...)
		}
		f.text = append(f.text, '\n')
		f.writeFormerNames("  ", t.Was)
		f.writeFields(&t.Record)
	}
	return f.text
}

type formatter struct {
	text       []byte
	history    bool
	enums      map[*pool.Enum]string
	structs    map[*pool.Record]string
	nameCounts map[string]int
}

// makeUniqueName numbers a name's later uses, as a game and the engine may share one.
func (f *formatter) makeUniqueName(name string) string {
	if f.nameCounts[name]++; f.nameCounts[name] > 1 {
		return name + "#" + strconv.Itoa(f.nameCounts[name])
	}
	return name
}

// writeDefinitions writes the enums and structs that r uses and the text does not have yet.
func (f *formatter) writeDefinitions(r *pool.Record) {
	for i := range r.Fields {
		switch field := &r.Fields[i]; {
		case field.Unsaved:
		case field.Enum != nil && f.enums[field.Enum] == "":
			f.enums[field.Enum] = f.makeUniqueName(field.Enum.Name)
			f.text = fmt.Appendf(f.text, "%s %s %d\n", field.Kind, f.enums[field.Enum], field.Size)
			for _, value := range field.Enum.Values {
				f.text = fmt.Appendf(f.text, "  %s\n", value.Name)
				f.writeFormerNames("    ", value.Was)
			}
		case field.Record != nil && f.structs[field.Record] == "":
			f.writeDefinitions(field.Record)
			f.structs[field.Record] = f.makeUniqueName(field.Record.Name)
			f.text = fmt.Appendf(f.text, "struct %s\n", f.structs[field.Record])
			f.writeFields(field.Record)
		}
	}
}

func (f *formatter) writeFormerNames(indent string, names []string) {
	for i := 0; f.history && i < len(names); i++ {
		f.text = fmt.Appendf(f.text, "%swas: %s\n", indent, names[i])
	}
}

func (f *formatter) writeFields(r *pool.Record) {
	for i := range r.Fields {
		if field := &r.Fields[i]; !field.Unsaved {
			typeText := formatFieldType(field, f.enums[field.Enum]+f.structs[field.Record])
			f.text = fmt.Appendf(f.text, "  %s %s\n", field.Name, typeText)
			f.writeFormerNames("    ", field.Was)
		}
	}
}

// FormatFieldType returns f's type as a layout writes it, such as "string 24" or
// "vec2 up_to 8".
func FormatFieldType(f *pool.Field) string {
	switch {
	case f.Enum != nil:
		return formatFieldType(f, f.Enum.Name)
	case f.Record != nil:
		return formatFieldType(f, f.Record.Name)
	}
	return formatFieldType(f, "")
}

func formatFieldType(f *pool.Field, definition string) string {
	text := f.Kind.String()
	switch {
	case f.Layers:
		text = LayersName
	case f.Kind == pool.KindText:
		text += " " + strconv.Itoa(int(f.Size))
	case f.Kind == pool.KindRef:
		text += " " + f.Ref
	case definition != "":
		text += " " + definition
	}
	switch {
	case f.Count > 0:
		text += " count " + strconv.Itoa(f.Count)
	case f.UpTo > 0:
		text += " up_to " + strconv.Itoa(f.UpTo)
	}
	return text
}
