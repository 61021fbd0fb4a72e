package main

import (
	"log"
	"reflect"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
)

// verifyLayout exits unless the compiled pools are what the schema in dir predicts.
func verifyLayout(dir string, pools []*pool.Pool) {
	s, err := schema.Load(dir + "/" + schema.FileName)
	if err != nil {
		log.Fatal(err)
	}
	for i, predicted := range s.Tables() {
		actual, expected := *pools[i].Type(), *predicted
		actualDefaults, expectedDefaults := extractDefaults(&actual.Record), extractDefaults(&expected.Record)
		if !reflect.DeepEqual(actual, expected) || !reflect.DeepEqual(actualDefaults, expectedDefaults) {
			log.Fatalf("%s: compiled\n%+v %x\npredicted\n%+v %x", dir, actual, actualDefaults, expected, expectedDefaults)
		}
	}
}

// extractDefaults makes r a copy with no Default pointers, and returns their bytes.
func extractDefaults(r *pool.Record) (defaults [][]byte) {
	if r.Default != nil {
		defaults, r.Default = append(defaults, stripPadding(r, unsafe.Slice((*byte)(r.Default), r.Size))), nil
	}
	r.Fields = append([]pool.Field(nil), r.Fields...)
	for i, f := range r.Fields {
		if f.Record != nil {
			inner := *f.Record
			defaults, r.Fields[i].Record = append(defaults, extractDefaults(&inner)...), &inner
		}
	}
	return defaults
}

// stripPadding returns the bytes of a record's fields. Padding bytes are unspecified.
func stripPadding(r *pool.Record, record []byte) (b []byte) {
	for _, f := range r.Fields {
		for i := range uintptr(f.Values()) {
			value := record[f.Offset+i*f.Size:][:f.Size]
			if f.Record != nil {
				value = stripPadding(f.Record, value)
			}
			b = append(b, value...)
		}
		if f.UpTo > 0 {
			b = append(b, record[f.LenOffset():][:4]...)
		}
	}
	return b
}

// verifyTables exits unless the compiled tables are what the schema in dir encodes.
func verifyTables[T comparable](dir string, compiled *T) {
	s, err := schema.Load(dir + "/" + schema.FileName)
	if err != nil {
		log.Fatal(err)
	}
	decoded, encoded := new(T), s.EncodeDataTables()
	copy(unsafe.Slice((*byte)(unsafe.Pointer(decoded)), unsafe.Sizeof(*decoded)), encoded)
	if len(encoded) != int(unsafe.Sizeof(*decoded)) || *decoded != *compiled {
		log.Fatalf("%s: compiled\n%+v\nencoded in %d bytes\n%+v", dir, *compiled, len(encoded), *decoded)
	}
}
