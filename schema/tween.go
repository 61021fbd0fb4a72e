package schema

import (
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// The field types whose Go types are in package engine/tween. A schema's own
// declaration of either name takes precedence.
const (
	timerName = "timer"
	tweenName = "tween"
)

// getTweenRecord returns the struct that stands for timerName or tweenName. The
// first use adds it to the schema's structs, so that it is saved like any other.
func (p *parser) getTweenRecord(name string, pos Pos) *Record {
	if i := slices.IndexFunc(p.schema.Structs, func(r *Record) bool { return r.TweenType == toCamelCase(name) }); i >= 0 {
		return p.schema.Structs[i]
	}
	newField := func(name string, kind pool.Kind) *Field {
		return &Field{Decl: Decl{Name: name, Go: toCamelCase(name), Pos: pos}, Kind: kind, Size: primitives[kind.String()].size}
	}
	r := &Record{Decl: Decl{Name: "tween." + toCamelCase(name), Go: "Tween" + toCamelCase(name), Pos: pos}, TweenType: toCamelCase(name)}
	if name == timerName {
		r.Fields = []*Field{newField("remaining", pool.KindFloat64)}
	} else {
		timer := newField(timerName, pool.KindStruct)
		timer.Record = p.getTweenRecord(timerName, pos)
		r.Fields = []*Field{
			timer, newField("from", pool.KindFloat32), newField("to", pool.KindFloat32), newField("duration", pool.KindFloat32), newField("easing", pool.KindUint8),
		}
	}
	p.global.claim(r.Decl, "", "the field type "+name)
	p.schema.Structs = append(p.schema.Structs, r)
	return r
}
