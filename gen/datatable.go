package gen

import (
	"fmt"

	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

func getRowsName(t *schema.DataTable) string { return privatePrefix + t.Go + "Rows" }

// formatRowsType returns the type of the array that holds t's rows.
func formatRowsType(t *schema.DataTable) string { return fmt.Sprintf("[%d]%s", len(t.Rows), t.Go) }

// emitDataTables emits the Tables struct, and each table's types and rows.
func (e *emitter) emitDataTables() {
	if len(e.s.DataTables) == 0 {
		return
	}
	e.declare("Tables holds a world's data tables. They are not saved, copied or hashed.").Type().Id("Tables").StructFunc(func(g *jen.Group) {
		for _, t := range e.s.DataTables {
			e.field(g, "Tables", t.Go, "").Id(t.Go + "Table")
		}
	})
	for _, t := range e.s.DataTables {
		typeName := t.Go + "Table"
		e.emitRecord(&t.Record, "is one row of the table of that name.")
		e.declare(typeName + " has one row for each " + t.Key.Go + ".").Type().Id(typeName).StructFunc(func(g *jen.Group) {
			e.field(g, typeName, "rows", "").Id(formatRowsType(t))
		})
		e.method(receiver{"t", "*", typeName}, "Get", "returns the row for key, which the caller must not modify. It is O(1) and\ndoes not allocate. It panics if key is not a value of "+t.Key.Go+".").
			Params(jen.Id("key").Id(t.Key.Go)).Add(ptr(t.Go)).Block(jen.Return(jen.Op("&").Add(selector("t", "rows")).Index(jen.Id("key"))))

		rows := fmt.Appendf(nil, "\nvar %s = %s{\n", getRowsName(t), formatRowsType(t))
		for i, row := range t.Rows {
			rows = fmt.Appendf(rows, "\t// %s\n\t%s,\n", t.Key.Values[i].Go, formatBraces(e.formatElements(&t.Record, row)))
		}
		e.out.addFormatted(append(rows, "}\n"...))
	}
}

// emitDataTableInit emits the statements that give the world w its own copy of the rows.
func (e *emitter) emitDataTableInit(g *jen.Group) {
	for _, t := range e.s.DataTables {
		g.Add(selector("w", "Tables", t.Go, "rows")).Op("=").Id(getRowsName(t))
	}
}

// buildTableMemory returns the bytes of w.Tables.
func buildTableMemory() *jen.Statement {
	tables := func() *jen.Statement { return selector("w", "Tables") }
	address := jen.Parens(jen.Op("*").Byte()).Call(jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(tables())))
	return jen.Qual("unsafe", "Slice").Call(address, jen.Qual("unsafe", "Sizeof").Call(tables()))
}
