package gen

import (
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

// emitRecord emits r's struct, and the variable that holds its defaults.
func (e *emitter) emitRecord(r *schema.Record, defaultDoc string) {
	if r.TweenType != "" {
		e.declare(r.Go+" is the field type "+strings.ToLower(r.TweenType)+".").Type().Id(r.Go).Op("=").Qual(tweenPkg, r.TweenType)
		return
	}
	e.declare(getDoc(r.Decl, defaultDoc)).Type().Id(r.Go).StructFunc(func(g *jen.Group) {
		for _, f := range r.Fields {
			e.field(g, r.Go, f.Go, f.Doc).Add(e.fieldType(f))
		}
	})
	if r.HasDefaults {
		e.declare("").Var().Id(getDefaultName(r)).Op("=").Id(r.Go).CustomFunc(multilineBraces, func(g *jen.Group) {
			for _, element := range e.formatElements(r, make([]*schema.Value, len(r.Fields))) {
				g.Id(element)
			}
		})
	}
}

func getDefaultName(r *schema.Record) string { return privatePrefix + r.Go + "Default" }

// buildDefault returns an r with every field at its default.
func buildDefault(r *schema.Record) *jen.Statement {
	if r.HasDefaults {
		return jen.Id(getDefaultName(r))
	}
	return jen.Id(r.Go).Values()
}

func (e *emitter) fieldType(f *schema.Field) *jen.Statement { return jen.Id(e.formatFieldType(f)) }

func (e *emitter) valueType(f *schema.Field) *jen.Statement { return jen.Id(e.formatValueType(f)) }

// formatFieldType returns the Go type of the whole of f.
func (e *emitter) formatFieldType(f *schema.Field) string {
	switch {
	case f.UpTo > 0:
		return f.ListType()
	case f.Count > 0:
		return "[" + strconv.Itoa(f.Count) + "]" + e.formatValueType(f)
	}
	return e.formatValueType(f)
}

// formatValueType returns the Go type of one of f's values.
func (e *emitter) formatValueType(f *schema.Field) string {
	switch {
	case f.Kind <= pool.KindFloat64:
		return f.Kind.String()
	case f.Kind <= pool.KindColor:
		return e.out.qualify(geomPkg, f.ValueType())
	case f.Target != nil && f.Target.Builtin && !e.isBuiltin():
		return e.out.qualify(generatedPkg, f.ValueType())
	}
	return f.ValueType()
}
