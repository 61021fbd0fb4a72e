package save

import (
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Value is an object, a field or an item as an older save holds it, under the
// names and types of its own version. Reading it as something that it is not
// gives zero, and fails the load: see [Migration].
type Value struct {
	m *Migration
	stored
}

// requireKind passes ok through, and fails the migration if it is false.
func (v Value) requireKind(ok bool, what string) bool {
	switch {
	case ok:
	case v.field != nil:
		v.m.fail("the save's field %s is %s, and was read as %s", v.field.Name, layout.FormatFieldType(v.field), what)
	case v.record != nil:
		v.m.fail("a whole %s was read as %s", v.record.Name, what)
	}
	return ok
}

func (v Value) is(kind pool.Kind) bool { return v.requireKind(v.kind() == kind, kind.String()) }

func (v Value) findField(name string) *pool.Field {
	for i := 0; v.kind() == pool.KindStruct && i < len(v.record.Fields); i++ {
		if f := &v.record.Fields[i]; f.Name == name {
			return f
		}
	}
	return nil
}

// Has reports whether an object or a struct was saved with that field.
func (v Value) Has(field string) bool { return v.is(pool.KindStruct) && v.findField(field) != nil }

// Field returns a field of an object or a struct.
func (v Value) Field(name string) Value {
	if f := v.findField(name); f != nil {
		return Value{v.m, v.member(f)}
	}
	if v.is(pool.KindStruct) {
		v.m.fail("the save's %s has no field %q", v.record.Name, name)
	}
	return Value{m: v.m}
}

// Items returns the items of an array or a list.
func (v Value) Items() []Value {
	if !v.requireKind(v.many, "an array or a list") {
		return nil
	}
	items := make([]Value, v.len())
	for i := range items {
		items[i] = Value{v.m, v.item(i)}
	}
	return items
}

// Bool returns a bool.
func (v Value) Bool() bool { return v.is(pool.KindBool) && v.data[0] != 0 }

// Int returns an integer of any size. A uint64 keeps its bits, so converting
// the result back is exact.
func (v Value) Int() int64 {
	switch kind := v.kind(); {
	case !v.requireKind(layout.IsNumber(kind) && !layout.IsFloat(kind), "an integer"):
		return 0
	case layout.IsSigned(kind):
		return rows.Int(v.data)
	}
	return int64(rows.Uint(v.data))
}

// Float returns a number of any kind.
func (v Value) Float() float64 {
	switch kind := v.kind(); {
	case !v.requireKind(layout.IsNumber(kind), "a number"):
		return 0
	case layout.IsFloat(kind):
		return v.float(0)
	case kind == pool.KindUint64:
		return float64(rows.Uint(v.data))
	}
	return float64(v.Int())
}

// Text returns text, or the name of an enum's value.
func (v Value) Text() string {
	if !v.requireKind(v.kind() == pool.KindText || v.kind() == pool.KindEnum, "text or an enum") {
		return ""
	}
	return v.text()
}

// Flag reports whether the flag of that name is set.
func (v Value) Flag(name string) bool {
	if !v.is(pool.KindFlags) {
		return false
	}
	bit := slices.IndexFunc(v.field.Enum.Values, func(flag pool.EnumValue) bool { return flag.Name == name })
	if bit < 0 {
		v.m.fail("the save's %s has no flag %q", v.field.Enum.Name, name)
		return false
	}
	return rows.Uint(v.data)>>bit&1 != 0
}

// Vec2 returns a vec2.
func (v Value) Vec2() geom.Vec2 {
	if !v.is(pool.KindVec2) {
		return geom.Vec2{}
	}
	return geom.Vec2{X: float32(v.float(0)), Y: float32(v.float(1))}
}

// Vec3 returns a vec3.
func (v Value) Vec3() geom.Vec3 {
	if !v.is(pool.KindVec3) {
		return geom.Vec3{}
	}
	return geom.Vec3{X: v.float(0), Y: v.float(1), Z: v.float(2)}
}

// Rect returns a rect.
func (v Value) Rect() geom.Rect {
	if !v.is(pool.KindRect) {
		return geom.Rect{}
	}
	return geom.Rect{X: float32(v.float(0)), Y: float32(v.float(1)), W: float32(v.float(2)), H: float32(v.float(3))}
}

// Color returns a color.
func (v Value) Color() geom.Color {
	if !v.is(pool.KindColor) {
		return geom.Color{}
	}
	return geom.Color{R: v.data[0], G: v.data[1], B: v.data[2], A: v.data[3]}
}

// Ref returns a reference as a handle in the new world, to convert to the
// handle type of what it refers to.
func (v Value) Ref() pool.Handle {
	if !v.is(pool.KindRef) {
		return pool.Handle{}
	}
	return v.m.targets[v.m.index[v.field.Ref]].remapHandle(v.handle())
}
