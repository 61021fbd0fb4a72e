package schema

import (
	"encoding/hex"
	"math/big"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"go.yaml.in/yaml/v3"
)

func (p *parser) readDefaults() {
	for _, src := range p.fields {
		if src.defaultNode != nil {
			src.field.Default = src.d.readFieldValue(src.field, src.defaultNode, "the default of "+src.subject)
		}
	}
	records := p.schema.Records()
	slices.SortStableFunc(records, func(a, b *Record) int { return a.depth - b.depth })
	for _, r := range records {
		r.HasDefaults = slices.ContainsFunc(r.Fields, (*Field).HasDefault)
	}
}

// HasDefault reports whether f has a default, of its own or from its struct.
func (f *Field) HasDefault() bool {
	return f.Default != nil || f.Kind == pool.KindStruct && f.UpTo == 0 && f.Record.HasDefaults
}

// readFieldValue reads a value for the whole of f.
func (d *document) readFieldValue(f *Field, n *yaml.Node, subject string) *Value {
	if f.Count == 0 && f.UpTo == 0 {
		return d.readValue(f, n, subject)
	}
	if f.Count > 0 && n.Kind != yaml.SequenceNode {
		return &Value{Items: []*Value{d.readValue(f, n, subject)}}
	}
	items, v := d.readList(n, subject), &Value{}
	if f.Count > 0 && len(items) != f.Count && len(items) != 1 {
		d.reportError(n, "%s has %d values, but count is %d; give that many, or one for all", subject, len(items), f.Count)
	} else if f.UpTo > 0 && len(items) > f.UpTo {
		d.reportError(n, "%s has %d values, but up_to is %d", subject, len(items), f.UpTo)
	}
	for _, item := range items[:min(len(items), f.Count+f.UpTo)] {
		v.Items = append(v.Items, d.readValue(f, item, "a value in "+subject))
	}
	return v
}

// readValue reads one of f's values.
func (d *document) readValue(f *Field, n *yaml.Node, subject string) *Value {
	v := &Value{}
	one := big.NewInt(1)
	switch f.Kind {
	case pool.KindBool:
		if d.readBool(n, subject, false) {
			v.Bits = 1
		}
	case pool.KindInt8, pool.KindInt16, pool.KindInt32, pool.KindInt64:
		span := new(big.Int).Lsh(one, uint(8*f.Size-1))
		v.Bits = uint64(d.readInteger(n, subject, new(big.Int).Neg(span), new(big.Int).Sub(span, one)).Int64())
	case pool.KindUint8, pool.KindUint16, pool.KindUint32, pool.KindUint64:
		span := new(big.Int).Lsh(one, uint(8*f.Size))
		v.Bits = d.readInteger(n, subject, new(big.Int), span.Sub(span, one)).Uint64()
	case pool.KindFloat32, pool.KindFloat64:
		v.Float = d.readFloat(n, subject, 8*f.Size)
	case pool.KindText:
		if v.Text, _ = d.readText(n, subject); len(v.Text) > f.Size {
			d.reportError(n, "%s is %d bytes of UTF-8, and string(%d) cannot hold it; shorten it or use string(%[2]d)", subject, len(v.Text), f.Size)
		} else if strings.Contains(v.Text, "\x00") {
			d.reportError(n, "%s has a NUL in it, which inline text cannot hold", subject)
		}
	case pool.KindEnum:
		v.Bits = d.readEnumIndex(f.Enum, n, subject)
	case pool.KindFlags:
		for _, item := range listItems(n) {
			v.Bits |= 1 << d.readEnumIndex(f.Enum, item, subject)
		}
	case pool.KindRef:
		d.reportError(n, "a reference always starts empty; remove %s", subject)
	case pool.KindColor:
		v.Items = d.readColor(f.Record, n, subject)
	case pool.KindVec2, pool.KindVec3, pool.KindRect:
		v.Items = d.readVector(f.Record, n, subject)
	case pool.KindStruct:
		v.Items = d.readFieldValues(f.Record, n, subject)
	}
	return v
}

func (d *document) readEnumIndex(e *Enum, n *yaml.Node, subject string) uint64 {
	i, ok := e.index[n.Value]
	if !ok {
		d.reportError(n, "%s is %s, which is not a value of %s; %s", subject, describeNode(n), e.Name, d.spellChecker.Suggest(n.Value, e.names))
	}
	return uint64(i)
}

// readFieldValues reads {field: value, ...}. Fields left out are nil.
func (d *document) readFieldValues(r *Record, n *yaml.Node, subject string) []*Value {
	b := d.readBlock(n, subject, r.fieldNames())
	items := make([]*Value, len(r.Fields))
	for i, f := range r.Fields {
		if b[f.Name] != nil {
			items[i] = d.readFieldValue(f, b[f.Name], f.Name+" in "+subject)
		}
	}
	return items
}

func (r *Record) fieldNames() []string {
	names := make([]string, len(r.Fields))
	for i, f := range r.Fields {
		names[i] = f.Name
	}
	return names
}

// readVector reads [1, 2] or {x: 1, y: 2}.
func (d *document) readVector(r *Record, n *yaml.Node, subject string) []*Value {
	if n.Kind == yaml.MappingNode {
		return d.readFieldValues(r, n, subject)
	}
	items := make([]*Value, len(r.Fields))
	if n.Kind != yaml.SequenceNode || len(n.Content) != len(items) {
		d.reportError(n, "%s must be a list of %d numbers, [%s]", subject, len(items), strings.Join(r.fieldNames(), ", "))
		return items
	}
	for i, item := range listItems(n) {
		items[i] = d.readValue(r.Fields[i], item, r.Fields[i].Name+" in "+subject)
	}
	return items
}

// alphaIndex is the index of a color's alpha among its parts.
const alphaIndex = 3

// readColor reads "#rrggbb", "#rrggbbaa" or a vector. With no alpha it is opaque.
func (d *document) readColor(r *Record, n *yaml.Node, subject string) []*Value {
	items := make([]*Value, len(r.Fields))
	switch {
	case n.Kind == yaml.SequenceNode && len(n.Content) == 3:
		copy(items, d.readVector(&Record{Fields: r.Fields[:3]}, n, subject))
	case n.Kind != yaml.ScalarNode:
		items = d.readVector(r, n, subject)
	default:
		digits, marked := strings.CutPrefix(n.Value, "#")
		channels, err := hex.DecodeString(digits)
		if !marked || err != nil || len(channels) != 3 && len(channels) != 4 {
			d.reportError(n, `%s must be "#rrggbb" or "#rrggbbaa", in quotes since # starts a comment, not %s`, subject, describeNode(n))
			break
		}
		for i, c := range channels {
			items[i] = &Value{Bits: uint64(c)}
		}
	}
	if items[alphaIndex] == nil {
		items[alphaIndex] = &Value{Bits: 255}
	}
	return items
}
