// Package schema reads and checks akgl.yaml, in which a game declares its
// object types and how many of each can exist.
//
// [Load] returns a [Schema] whose names are known to compile and whose layout
// is computed, or [Diagnostics] with every error in the file. Package gen
// turns a Schema into Go; [Schema.Tables] and [Schema.Budget] describe that
// code without compiling it. Sizes and offsets are those of a 64-bit target.
package schema

import (
	"io/fs"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
)

// FileName is the file name of a game's schema.
const FileName = "akgl.yaml"

// ActorType is the engine's type that an object with actor: true owns one of.
const ActorType = "Actor"

// SharedTypes returns the names of the engine's types whose pools a game's
// World exposes.
func SharedTypes() []string { return []string{ActorType, "Sprite", "SpriteSheet", "Character"} }

// A Schema is a checked akgl.yaml. Its lists are in the file's order.
type Schema struct {
	File       string
	Game       Game
	ExactSaves bool     // saves: exact
	Dropped    []string // types that saves may hold and that are ignored on purpose

	// Renames are the renamed: and removed: blocks.
	Renames save.Renames

	// Shrunk gives, by type name, a shipped capacity that is intentionally reduced.
	Shrunk map[string]int

	// Engine is the engine's own schema, with the sizes that the engine: block
	// gives it. It is nil if there is no such block.
	Engine *Schema
	Limits []*Limit // in the engine's own schema only

	Enums   []*Enum // enums, then flags
	Structs []*Record
	Types   []*Type
	Arenas  []*Arena
	Layers  []Decl // layer i is the bit 1<<i
	Input   Input
	Netplay Netplay
	Assets  Assets
	Strings *Strings // nil without a strings: block

	DataTables []*DataTable
	// SheetFiles are the CSV files that the schema was compiled from, relative
	// to its directory, with slashes.
	SheetFiles []string

	// Idents holds every package-level name of the emitted code.
	Idents map[string]Ident

	layers    Enum // Layers, with their history
	budget    int  // the budget: key, or 0
	budgetPos Pos
	source    []byte // the file as it was read
	dir       fs.FS  // the directory that holds it
}

// A Game says which game a schema, a save or a report belongs to.
type Game struct{ Name, Version, URI string }

// A Limit is a key of the engine: block.
type Limit struct {
	Decl
	Value             int
	Default, Min, Max int
	Set               bool // the game sets it
}

// Key returns the schema key that sets l, such as "engine.tracks".
func (l *Limit) Key() string { return "engine." + l.Name }

// An Enum is an enum, or a set of flags.
type Enum struct {
	Decl
	Flags   bool
	Values  []EnumValue
	Dropped []string
	Size    int // in bytes
	// CountName is the Go constant for len(Values). It is empty for flags, and
	// if the schema uses that name for something else.
	CountName string

	names []string       // of Values
	index map[string]int // into Values
}

// An EnumValue is one value of an [Enum].
type EnumValue struct {
	Decl
	Was []string
}

// A Record is a struct, or the fields of a [Type] or a [DataTable].
type Record struct {
	Decl
	Was         []string
	Dropped     []string
	Fields      []*Field
	Size, Align int
	HasDefaults bool // some field, at any depth, has a default
	// TweenType, if set, names the type of package engine/tween that this struct describes.
	TweenType string

	depth int // of nested structs; 0 until it is laid out
}

// A Type is a kind of object, with a pool of its own.
type Type struct {
	Record
	Capacity    int
	MinCapacity int    // the lowest Capacity that tuning proposes
	Limit       *Limit // the engine limit that sets Capacity, if one does
	NameLength  int    // 0 unless objects have names
	Actor       bool
	Update      bool
	Recycle     bool // when_full: recycle
	Profile     bool // scope: profile
	Level       bool // scope: level
	Asset       bool
	Builtin     bool // one of the engine's own
}

// Key returns the schema key that sets t's capacity, or "" if it is fixed.
func (t *Type) Key() string {
	switch {
	case t.Limit != nil:
		return t.Limit.Key()
	case t.Builtin:
		return ""
	}
	return "types." + t.Name + ".capacity"
}

// NameKey returns the schema key that sets t's NameLength, or "" if none does.
func (t *Type) NameKey() string {
	if t.NameLength == 0 || t.Builtin {
		return ""
	}
	return "types." + t.Name + ".name_length"
}

// A Field is one field of a [Record]: a single value, an array of Count
// values, or a list of at most UpTo values.
type Field struct {
	Decl
	Was     []string
	Kind    pool.Kind
	Enum    *Enum   // for enums and flags
	Record  *Record // for structs, and the parts of a vec2, vec3, rect or color
	Target  *Type   // for references
	Count   int
	UpTo    int
	Unsaved bool
	Layers  bool   // a uint32 whose bits are the collision layers
	Default *Value // nil if the schema gives none

	Offset int // of the first value
	Size   int // of one value
}

// A Value is a default. Its field says which part applies.
type Value struct {
	Bits  uint64 // a bool, an integer in two's complement, an enum's index or a mask of flags
	Float float64
	Text  string
	// Items are a record's fields, nil where one keeps its own default, or the
	// values of an array or a list. An array with one item repeats it.
	Items []*Value
}

// Pools returns every type of a world in the world's order: the engine's, then
// the game's.
func (s *Schema) Pools() []*Type {
	if s.Engine == nil {
		return s.Types
	}
	return slices.Concat(s.Engine.Types, s.Types)
}
