package pool

import "unsafe"

// A Type describes the objects of one pool. It is never changed, so worlds
// share it.
type Type struct {
	Record

	Key        string // the schema key of its capacity, such as "types.Enemy.capacity"
	NameKey    string // the schema key of NameLength
	NameLength int    // the longest name in bytes, at most MaxNameLength; 0 if objects have no names
	Recycle    bool   // a full pool evicts its oldest object instead of returning ErrFull
	Level      bool   // objects are released when the level changes
	Profile    bool   // objects outlive a run, and are stored in the profile rather than in saves
	Actor      bool   // each object owns an engine actor
	Asset      bool   // objects are loaded rather than saved, and are referred to by name
	Builtin    bool   // declared by the engine, and distinct from a game's type of the same name
}

// A Record describes a Go struct that holds no pointers.
type Record struct {
	Name    string   // as in the schema
	Was     []string // earlier names, which saves may hold
	Dropped []string // fields that saves may hold and that are ignored on purpose
	Size    uintptr
	Fields  []Field
	Default unsafe.Pointer // a struct with every field at its default; nil means all zero
}

// A Field describes one field of a [Record]: a single value, an array of Count
// values, or a list of at most UpTo values.
type Field struct {
	Name    string   // as in the schema
	Was     []string // earlier names, which saves may hold
	Kind    Kind
	Offset  uintptr // of the first value, from the start of the record
	Size    uintptr // of one value
	Count   int     // 0 unless the field is an array
	UpTo    int     // 0 unless the field is a list; values past its length are zero
	Unsaved bool    // left out of saves and hashes
	Layers  bool    // a uint32 whose bits are the game's collision layers

	Enum   *Enum   // for KindEnum and KindFlags
	Record *Record // for KindStruct
	Ref    string  // for KindRef: the name of the Type referred to
}

// Values returns the field's capacity in values.
func (f *Field) Values() int { return max(1, f.Count, f.UpTo) }

// LenOffset returns where a list keeps its length: a uint32 after its values.
func (f *Field) LenOffset() uintptr { return f.Offset + (f.Size*uintptr(f.UpTo)+3)&^3 }

// An Enum names the values of an enum, or the bits of a set of flags. Either
// is stored as an unsigned integer: value i is the number i, or the bit 1<<i.
type Enum struct {
	Name    string
	Values  []EnumValue
	Dropped []string // values that saves may hold and that are ignored on purpose
}

// An EnumValue is one value of an [Enum].
type EnumValue struct {
	Name string
	Was  []string // earlier names, which saves may hold
}

// A Kind says how a field's values are laid out.
type Kind uint8

// The kinds of field. Saves store their names, so those never change.
const (
	KindBool Kind = iota + 1
	KindInt8
	KindInt16
	KindInt32
	KindInt64
	KindUint8
	KindUint16
	KindUint32
	KindUint64
	KindFloat32
	KindFloat64
	KindVec2   // X, Y float32
	KindVec3   // X, Y, Z float64
	KindRect   // X, Y, W, H float32
	KindColor  // R, G, B, A uint8
	KindText   // Size bytes of UTF-8, padded with NUL
	KindEnum   // see Enum
	KindFlags  // see Enum
	KindRef    // a Handle
	KindStruct // see Record
)

var kindNames = [...]string{
	"invalid", "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
	"float32", "float64", "vec2", "vec3", "rect", "color", "string", "enum", "flags", "ref", "struct",
}

// String returns the kind as the schema spells it.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		k = 0
	}
	return kindNames[k]
}
