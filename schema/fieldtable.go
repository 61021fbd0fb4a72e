package schema

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
)

// Tables returns the field table of each of [Schema.Pools], in that order, with
// the offsets and defaults that the emitted code has. A [pool.Pool] can be
// started from each with no compiling.
func (s *Schema) Tables() []*pool.Type {
	b := newTableBuilder()
	var tables []*pool.Type
	for _, t := range s.Pools() {
		table := t.buildBareTable()
		table.Record = *b.buildRecord(&t.Record)
		tables = append(tables, table)
	}
	return tables
}

// LayerTable returns the collision layers with their former names, for saves.
func (s *Schema) LayerTable() *pool.Enum { return s.layers.Table() }

// buildBareTable returns t's table without its fields.
func (t *Type) buildBareTable() *pool.Type {
	return &pool.Type{
		Record: pool.Record{Size: uintptr(t.Size)},
		Key:    t.Key(), NameKey: t.NameKey(), NameLength: t.NameLength,
		Recycle: t.Recycle, Level: t.Level, Profile: t.Profile, Actor: t.Actor, Asset: t.Asset, Builtin: t.Builtin,
	}
}

// A tableBuilder makes each record's and enum's table once.
type tableBuilder struct {
	records map[*Record]*pool.Record
	enums   map[*Enum]*pool.Enum
}

func newTableBuilder() tableBuilder {
	return tableBuilder{map[*Record]*pool.Record{}, map[*Enum]*pool.Enum{}}
}

func (b tableBuilder) buildRecord(r *Record) *pool.Record {
	if b.records[r] != nil {
		return b.records[r]
	}
	table := &pool.Record{Name: r.Name, Was: r.Was, Dropped: r.Dropped, Size: uintptr(r.Size)}
	for _, f := range r.Fields {
		field := pool.Field{
			Name: f.Name, Was: f.Was, Kind: f.Kind, Offset: uintptr(f.Offset), Size: uintptr(f.Size),
			Count: f.Count, UpTo: f.UpTo, Unsaved: f.Unsaved, Layers: f.Layers,
		}
		switch {
		case f.Enum != nil:
			field.Enum = b.buildEnum(f.Enum)
		case f.Kind == pool.KindStruct:
			field.Record = b.buildRecord(f.Record)
		case f.Target != nil:
			field.Ref = f.Target.Name
		}
		table.Fields = append(table.Fields, field)
	}
	if r.HasDefaults {
		table.Default = unsafe.Pointer(&make([]uint64, (r.Size+7)/8)[0])
		for _, f := range r.Fields {
			b.storeField(defaultBytes(table), f, f.Default)
		}
	}
	b.records[r] = table
	return table
}

func defaultBytes(r *pool.Record) []byte { return unsafe.Slice((*byte)(r.Default), r.Size) }

func (b tableBuilder) buildEnum(e *Enum) *pool.Enum {
	if b.enums[e] == nil {
		b.enums[e] = e.Table()
	}
	return b.enums[e]
}

// Table returns e as the emitted code describes it.
func (e *Enum) Table() *pool.Enum {
	table := &pool.Enum{Name: e.Name, Dropped: e.Dropped}
	for _, v := range e.Values {
		table.Values = append(table.Values, pool.EnumValue{Name: v.Name, Was: v.Was})
	}
	return table
}

// storeField writes v, which may be nil, over the whole of f in record.
func (b tableBuilder) storeField(record []byte, f *Field, v *Value) {
	size, _ := f.measureField()
	field := record[f.Offset:][:size]
	clear(field)
	switch {
	case f.UpTo > 0 && v == nil:
	case f.UpTo > 0 || f.Count > 0 && v != nil && len(v.Items) > 1:
		for i, item := range v.Items {
			b.store(field[i*f.Size:][:f.Size], f, item)
		}
		if f.UpTo > 0 {
			binary.NativeEndian.PutUint32(field[roundUp(f.Size*f.UpTo, 4):], uint32(len(v.Items)))
		}
	default:
		if f.Count > 0 && v != nil {
			v = v.Items[0]
		}
		b.store(field[:f.Size], f, v)
		for done := f.Size; done < size; done *= 2 {
			copy(field[done:], field[:done])
		}
	}
}

// store writes v, which may be nil, into the zeroed bytes of one of f's values.
func (b tableBuilder) store(to []byte, f *Field, v *Value) {
	if f.Kind == pool.KindStruct && f.Record.HasDefaults {
		copy(to, defaultBytes(b.buildRecord(f.Record)))
	}
	switch {
	case v == nil:
	case f.Record != nil:
		for i, item := range v.Items {
			if item != nil {
				b.storeField(to, f.Record.Fields[i], item)
			}
		}
	case f.Kind == pool.KindText:
		copy(to, v.Text)
	case f.Kind == pool.KindFloat32:
		binary.NativeEndian.PutUint32(to, math.Float32bits(float32(v.Float)))
	case f.Kind == pool.KindFloat64:
		binary.NativeEndian.PutUint64(to, math.Float64bits(v.Float))
	case f.Size == 8:
		binary.NativeEndian.PutUint64(to, v.Bits)
	case f.Size == 4:
		binary.NativeEndian.PutUint32(to, uint32(v.Bits))
	case f.Size == 2:
		binary.NativeEndian.PutUint16(to, uint16(v.Bits))
	default:
		to[0] = byte(v.Bits)
	}
}
