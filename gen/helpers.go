package gen

import (
	"fmt"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

// emitHelperTypes emits each text and list type that a field needs, once.
func (e *emitter) emitHelperTypes() {
	done := map[string]bool{}
	for _, r := range e.s.Records() {
		for _, f := range r.Fields {
			if f.Kind == pool.KindText && !done[f.ValueType()] {
				done[f.ValueType()] = true
				e.emitTextType(f)
			}
			if f.UpTo > 0 && !done[f.ListType()] {
				done[f.ListType()] = true
				e.emitListType(f)
			}
		}
	}
}

func (e *emitter) emitTextType(f *schema.Field) {
	name := f.ValueType()
	e.declare(fmt.Sprintf("%s is up to %d bytes of UTF-8, held inline and padded with NUL.", name, f.Size)).
		Type().Id(name).Index(jen.Lit(f.Size)).Byte()
	t, all, s := receiver{"t", "*", name}, jen.Id("t").Index(jen.Op(":")), jen.Id("s").String()
	asString := func() *jen.Statement { return jen.String().Call(selector("t", "Bytes").Call()) }
	e.method(t, "Set", "stores s and reports whether all of it was kept. It truncates at a\ncharacter boundary, and does not allocate.").
		Params(s).Params(jen.Id("complete").Bool()).Block(jen.Return(jen.Qual(poolPkg, "SetText").Call(all, jen.Id("s"))))
	e.method(t, "Bytes", "returns the text without copying it, for reading. It does not allocate.").
		Params().Index().Byte().Block(jen.Return(jen.Qual(poolPkg, "Text").Call(all)))
	e.method(t, "Equal", "reports whether the text is s. It does not allocate.").
		Params(s).Bool().Block(jen.Return(asString().Op("==").Id("s")))
	e.method(receiver{"t", "", name}, "String", "returns a copy of the text. It may allocate: in a frame, use Bytes or Equal.").
		Params().String().Block(jen.Return(asString()))
}

func (e *emitter) emitListType(f *schema.Field) {
	name := f.ListType()
	e.declare(fmt.Sprintf("%s is a list of at most %d values, held inline. Its methods do not allocate.", name, f.UpTo)).
		Type().Id(name).StructFunc(func(g *jen.Group) {
		e.field(g, name, "items", "").Index(jen.Lit(f.UpTo)).Add(e.valueType(f)).Comment("// zero from index n")
		e.field(g, name, "n", "").Uint32()
	})
	l := receiver{"l", "*", name}
	n := func() *jen.Statement { return selector("l", "n") }
	e.method(l, "Len", "returns the number of values.").Params().Int().Block(jen.Return(jen.Int().Call(n())))
	e.method(l, "Items", "returns the values without copying them, to read or change.").Params().Index().Add(e.valueType(f)).
		Block(jen.Return(selector("l", "items").Index(jen.Empty(), n(), n())))
	e.method(l, "Append", "adds v at the end. If the list is full it changes nothing and returns false.").
		Params(jen.Id("v").Add(e.valueType(f))).Params(jen.Id("added").Bool()).Block(
		jen.If(n().Op("==").Lit(f.UpTo)).Block(jen.Return(jen.False())),
		selector("l", "items").Index(n()).Op("=").Id("v"),
		n().Op("++"),
		jen.Return(jen.True()),
	)
	e.method(l, "RemoveAt", "removes the value at index i and shifts the rest down. It panics if i is out of range.").Params(jen.Id("i").Int()).Block(
		n().Op("=").Uint32().Call(jen.Len(jen.Qual("slices", "Delete").Call(selector("l", "Items").Call(), jen.Id("i"), jen.Id("i").Op("+").Lit(1)))),
	)
	e.method(l, "Clear", "removes every value.").Params().Block(ptr("l").Op("=").Id(name).Values())
}
