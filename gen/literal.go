package gen

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
)

// Literals are written as text, on one line and already in gofmt's style, so
// that a large data table does not have to pass through the formatter.

func formatBraces(elements []string) string { return "{" + strings.Join(elements, ", ") + "}" }

// formatElements returns the keyed elements of a literal of r. Where values has
// nil, the field takes its own default.
func (e *emitter) formatElements(r *schema.Record, values []*schema.Value) []string {
	elements := make([]string, 0, len(r.Fields))
	for i, f := range r.Fields {
		if values[i] != nil || f.HasDefault() {
			elements = append(elements, f.Go+": "+e.formatFieldValue(f, cmp.Or(values[i], f.Default)))
		}
	}
	return elements
}

// formatFieldValue returns v as the whole of f. For structs, nil means their defaults.
func (e *emitter) formatFieldValue(f *schema.Field, v *schema.Value) string {
	if f.Count == 0 && f.UpTo == 0 {
		return e.formatValue(f, v)
	}
	if v == nil {
		v = &schema.Value{Items: []*schema.Value{nil}}
	}
	elements := make([]string, len(v.Items))
	for i, item := range v.Items {
		if item != nil && (f.Record != nil || f.Kind == pool.KindText) {
			elements[i] = e.formatLiteralBody(f, item) // An element's type is elided.
		} else {
			elements[i] = e.formatValue(f, item)
		}
	}
	switch {
	case f.UpTo > 0 && len(elements) == 0:
		return f.ListType() + "{}"
	case f.UpTo > 0:
		return fmt.Sprintf("%s{items: [%d]%s%s, n: %d}", f.ListType(), f.UpTo, e.formatValueType(f), formatBraces(elements), len(elements))
	case len(elements) < f.Count:
		return fmt.Sprintf("%s(%s([]%s%s, %d))", e.formatFieldType(f), e.out.qualify("slices", "Repeat"), e.formatValueType(f), formatBraces(elements), f.Count)
	}
	return e.formatFieldType(f) + formatBraces(elements)
}

// formatValue returns v as one of f's values.
func (e *emitter) formatValue(f *schema.Field, v *schema.Value) string {
	switch {
	case v == nil: // A struct with defaults.
		return getDefaultName(f.Record)
	case f.Kind == pool.KindBool:
		return strconv.FormatBool(v.Bits != 0)
	case f.Kind <= pool.KindInt64:
		return strconv.FormatInt(int64(v.Bits), 10)
	case f.Kind <= pool.KindUint64:
		return strconv.FormatUint(v.Bits, 10)
	case f.Kind <= pool.KindFloat64:
		return formatFloat(v.Float, 8*f.Size)
	case f.Kind == pool.KindEnum:
		return f.Enum.Values[v.Bits].Go
	case f.Kind == pool.KindFlags:
		return formatFlags(f.Enum, v.Bits)
	}
	return e.formatValueType(f) + e.formatLiteralBody(f, v)
}

// formatLiteralBody returns the literal of a record or of text, without its type.
func (e *emitter) formatLiteralBody(f *schema.Field, v *schema.Value) string {
	if f.Record != nil {
		return formatBraces(e.formatElements(f.Record, v.Items))
	}
	body := []byte("{")
	for i, b := range []byte(v.Text) {
		if i > 0 {
			body = append(body, ", "...)
		}
		if b < unicode.MaxASCII {
			body = strconv.AppendQuoteRune(body, rune(b))
		} else {
			body = strconv.AppendUint(append(body, "0x"...), uint64(b), 16)
		}
	}
	return string(append(body, '}'))
}

// formatFloat returns the shortest untyped constant that converts back to v.
func formatFloat(v float64, bits int) string { return strconv.FormatFloat(v, 'g', -1, bits) }

func formatFlags(flags *schema.Enum, mask uint64) string {
	var names []string
	for i, v := range flags.Values {
		if mask>>i&1 != 0 {
			names = append(names, v.Go)
		}
	}
	return cmp.Or(strings.Join(names, " | "), "0")
}
