// Package layout describes what a save holds, and compares two descriptions.
//
// Every save carries its layout as a few lines of text, and akgl.lock keeps the
// same text for each release. [Format] writes it and [Parse] reads it. The
// Match functions decide where stored data belongs in today's schema, and
// [Match.Compare] lists the changes that could make a save fail.
package layout

import "github.com/akgl-go/akgl/arena/pool"

// A Type describes one pool. From [Parse], its offsets and sizes are those of
// a row in a save rather than those of a Go struct.
type Type struct {
	*pool.Type
	Capacity  int
	Component string // the type that each object owns one of, if any
}

// Of describes pools.
func Of(pools []*pool.Pool) []Type {
	types := make([]Type, len(pools))
	for i, p := range pools {
		types[i] = Type{Type: p.Type(), Capacity: p.Cap()}
		if components := p.ComponentPool(); components != nil {
			types[i].Component = components.Type().Name
		}
	}
	return types
}

// Index returns the index of each type in types, by name.
func Index(types []Type) map[string]int {
	index := make(map[string]int, len(types))
	for i, t := range types {
		index[t.Name] = i
	}
	return index
}

// The entries in a type's dropped list that acknowledge the loss of its
// objects' names, and of their actors.
const (
	DroppedNames  = "named"
	DroppedActors = "actor"
)

// fixedSizes has the bytes in one value of each kind whose size never varies.
var fixedSizes = [pool.KindStruct + 1]uintptr{
	pool.KindBool: 1, pool.KindInt8: 1, pool.KindInt16: 2, pool.KindInt32: 4, pool.KindInt64: 8,
	pool.KindUint8: 1, pool.KindUint16: 2, pool.KindUint32: 4, pool.KindUint64: 8,
	pool.KindFloat32: 4, pool.KindFloat64: 8,
	pool.KindVec2: 8, pool.KindVec3: 24, pool.KindRect: 16, pool.KindColor: 4, pool.KindRef: 8,
}

// Width returns the bytes that all of f takes, a list's length included.
func Width(f *pool.Field) uintptr {
	if f.UpTo > 0 {
		return f.LenOffset() + 4 - f.Offset
	}
	return f.Size * uintptr(f.Values())
}

// IsSigned reports whether k is int8, int16, int32 or int64.
func IsSigned(k pool.Kind) bool { return k >= pool.KindInt8 && k <= pool.KindInt64 }

// IsFloat reports whether k is float32 or float64.
func IsFloat(k pool.Kind) bool { return k == pool.KindFloat32 || k == pool.KindFloat64 }

// IsNumber reports whether k is an integer or a float.
func IsNumber(k pool.Kind) bool { return k >= pool.KindInt8 && k <= pool.KindFloat64 }
