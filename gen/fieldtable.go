package gen

import (
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

func getFieldTableName(d schema.Decl) string { return privatePrefix + d.Go + "Table" }

func buildFieldTableAddress(d schema.Decl) *jen.Statement {
	return jen.Op("&").Id(getFieldTableName(d))
}

// emitFieldTables emits the field tables, from which one runtime saves, loads, hashes
// and fills the objects of every pool.
func (e *emitter) emitFieldTables() {
	table := func(d schema.Decl, typeName string, items keyedElements) {
		e.declare("").Var().Id(getFieldTableName(d)).Op("=").Qual(poolPkg, typeName).Custom(multilineBraces, items...)
	}
	for _, enum := range e.s.Enums {
		table(enum.Decl, "Enum", buildEnumTable(enum.Table()))
	}
	for _, r := range e.s.Structs {
		table(r.Decl, "Record", buildRecordTable(r))
	}
	for _, t := range e.s.Types {
		var items keyedElements
		items.add("Record", jen.Qual(poolPkg, "Record").Custom(multilineBraces, buildRecordTable(&t.Record)...))
		items.setString("Key", t.Key())
		items.setString("NameKey", t.NameKey())
		items.setInt("NameLength", t.NameLength)
		items.setBool("Recycle", t.Recycle)
		items.setBool("Level", t.Level)
		items.setBool("Profile", t.Profile)
		items.setBool("Actor", t.Actor)
		items.setBool("Asset", t.Asset)
		items.setBool("Builtin", t.Builtin)
		table(t.Decl, "Type", items)
	}
}

func buildEnumTable(enum *pool.Enum) (items keyedElements) {
	items.setString("Name", enum.Name)
	items.add("Values", jen.Index().Qual(poolPkg, "EnumValue").CustomFunc(multilineBraces, func(g *jen.Group) {
		for _, v := range enum.Values {
			var value keyedElements
			value.setString("Name", v.Name)
			value.setStrings("Was", v.Was)
			g.Values(value...)
		}
	}))
	items.setStrings("Dropped", enum.Dropped)
	return items
}

func buildSizeof(r *schema.Record) *jen.Statement {
	return jen.Qual("unsafe", "Sizeof").Call(jen.Id(r.Go).Values())
}

func buildRecordTable(r *schema.Record) (items keyedElements) {
	items.setString("Name", r.Name)
	items.setStrings("Was", r.Was)
	items.setStrings("Dropped", r.Dropped)
	items.add("Size", buildSizeof(r))
	if r.HasDefaults {
		items.add("Default", jen.Qual("unsafe", "Pointer").Call(jen.Op("&").Add(buildDefault(r))))
	}
	if len(r.Fields) > 0 {
		items.add("Fields", jen.Index().Qual(poolPkg, "Field").CustomFunc(multilineBraces, func(g *jen.Group) {
			for _, f := range r.Fields {
				g.Values(buildFieldEntry(r, f)...)
			}
		}))
	}
	return items
}

func buildFieldEntry(r *schema.Record, f *schema.Field) (items keyedElements) {
	items.setString("Name", f.Name)
	items.setStrings("Was", f.Was)
	items.add("Kind", jen.Qual(poolPkg, getKindName(f.Kind)))
	items.add("Offset", jen.Qual("unsafe", "Offsetof").Call(jen.Id(r.Go).Values().Dot(f.Go)))
	if f.Kind == pool.KindStruct {
		items.add("Size", buildSizeof(f.Record))
		items.add("Record", buildFieldTableAddress(f.Record.Decl))
	} else {
		items.setInt("Size", f.Size)
	}
	items.setInt("Count", f.Count)
	items.setInt("UpTo", f.UpTo)
	items.setBool("Unsaved", f.Unsaved)
	items.setBool("Layers", f.Layers)
	if f.Enum != nil {
		items.add("Enum", buildFieldTableAddress(f.Enum.Decl))
	}
	if f.Target != nil {
		items.setString("Ref", f.Target.Name)
	}
	return items
}

// getKindName returns the name of k's constant in package pool.
func getKindName(k pool.Kind) string {
	if k == pool.KindText {
		return "KindText"
	}
	name := k.String()
	return "Kind" + strings.ToUpper(name[:1]) + name[1:]
}
