package gen

import (
	"strconv"

	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

// emitEnum emits an enum, or a set of flags.
func (e *emitter) emitEnum(enum *schema.Enum) {
	name, first, defaultDoc := enum.Go, jen.Iota(), "is one of a fixed list of values."
	if enum.Flags {
		first, defaultDoc = firstBit(), "is a set of flags."
	}
	e.declare(getDoc(enum.Decl, defaultDoc)).Type().Id(name).Id("uint" + strconv.Itoa(8*enum.Size))
	decls := make([]schema.Decl, len(enum.Values))
	for i, v := range enum.Values {
		decls[i] = v.Decl
	}
	e.emitConstSequence("The values of "+name+".", decls, jen.Id(name).Op("=").Add(first))

	// The game may have declared this name itself, and then keeps it.
	if _, taken := e.out.pkg.declared[enum.CountName]; enum.CountName != "" && !taken {
		e.declare(enum.CountName + " is the number of " + name + " values.").Const().Id(enum.CountName).Op("=").Lit(len(enum.Values))
	}

	format := func(method, receiver string) jen.Code {
		return jen.Return(selector(getFieldTableName(enum.Decl), method).Call(jen.Uint64().Call(jen.Id(receiver))))
	}
	if !enum.Flags {
		e.method(receiver{"v", "", name}, "String", "returns the value's name in the schema. It does not allocate.").
			Params().String().Block(format("Format", "v"))
		return
	}
	byValue, byPointer, flags := receiver{"f", "", name}, receiver{"f", "*", name}, jen.Id("flags").Id(name)
	common := func() *jen.Statement { return jen.Id("f").Op("&").Id("flags") }
	e.method(byValue, "Has", "reports whether all of flags are set.").Params(flags).Bool().Block(jen.Return(common().Op("==").Id("flags")))
	e.method(byValue, "Any", "reports whether at least one of flags is set.").Params(flags).Bool().Block(jen.Return(common().Op("!=").Lit(0)))
	e.method(byPointer, "Add", "sets flags.").Params(flags).Block(ptr("f").Op("|=").Id("flags"))
	e.method(byPointer, "Remove", "unsets flags.").Params(flags).Block(ptr("f").Op("&^=").Id("flags"))
	e.method(byPointer, "Clear", "unsets every flag.").Params().Block(ptr("f").Op("=").Lit(0))
	e.method(byValue, "String", "returns the names of the set flags, joined by \"|\". It may allocate.").
		Params().String().Block(format("FormatFlags", "f"))
}

func firstBit() *jen.Statement { return jen.Lit(1).Op("<<").Iota() }

// emitConstSequence emits a constant for each of decls, counting on from first.
func (e *emitter) emitConstSequence(doc string, decls []schema.Decl, first jen.Code) {
	if len(decls) == 0 {
		return
	}
	e.declare(doc).Const().DefsFunc(func(g *jen.Group) {
		for i, d := range decls {
			if line := g.Add(comment(d.Doc)).Id(d.Go); i == 0 {
				line.Add(first)
			}
		}
	})
}
