package gen

import (
	"fmt"

	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

const limitsName = privatePrefix + "Limits"

// emitLimits emits the function that returns the schema's engine block.
func (e *emitter) emitLimits() {
	e.declare(limitsName+" returns the schema's engine block.").Func().Id(limitsName).Params().Qual(generatedPkg, "Limits").BlockFunc(func(g *jen.Group) {
		g.Id("limits").Op(":=").Qual(generatedPkg, "DefaultLimits").Call()
		for _, l := range e.s.Engine.Limits {
			if l.Set {
				g.Add(selector("limits", l.Go)).Op("=").Lit(l.Value)
			}
		}
		g.Return(jen.Id("limits"))
	})
}

// emitDeclaration emits the method that describes a game's world to the engine.
func (e *emitter) emitDeclaration() {
	s := e.s
	var items keyedElements
	items.add("Saves", selector("w", "saves"))
	items.add("Limits", jen.Id(limitsName).Call())
	items.add("Engine", selector("w", "engine"))
	items.add("Types", jen.Index().Qual(enginePkg, "DeclaredType").CustomFunc(multilineBraces, func(g *jen.Group) {
		for _, t := range s.Types {
			g.Values(buildDeclaredType(t)...)
		}
	}))
	items.add("Arenas", jen.Index().Op("*").Qual(arenaPkg, "Arena").ValuesFunc(func(g *jen.Group) {
		for _, a := range s.Arenas {
			g.Add(selector("w", "Arenas", a.Go))
		}
	}))
	items.add("Step", selector("w", "Arenas", "Step"))
	items.add("Narrowphase", selector("w", "Arenas", "Narrowphase"))
	items.add("MaxIterations", jen.Id("NarrowphaseMaxIterations"))
	items.setStrings("CollisionLayers", s.LayerNames())
	addNetplay(&items, s.Netplay)
	items.add("Controls", e.buildControls())
	if s.Strings != nil {
		items.add("NewCatalog", selector(stringTableName, "NewCatalog"))
	}
	items.add("SchemaDigest", jen.Id(fmt.Sprintf("%#016x", s.SchemaDigest())))
	if len(s.DataTables) > 0 {
		items.add("TablesDigest", jen.Id(fmt.Sprintf("%#016x", s.TablesDigest())))
		items.add("TableMemory", buildTableMemory())
	}

	e.worldMethod("Declaration", "describes the world to the engine, which calls it once at start-up.").
		Params().Op("*").Qual(enginePkg, "Declaration").BlockFunc(func(g *jen.Group) {
		if len(s.Assets.Files) > 0 {
			g.List(jen.Id("assets"), jen.Id("_")).Op(":=").Qual("io/fs", "Sub").Call(jen.Id(assetsName), jen.Lit(s.Assets.Directory)).
				Comment("// akglgen checked the name.")
			items.add("Assets", jen.Id("assets"))
		}
		g.Return(jen.Op("&").Qual(enginePkg, "Declaration").Custom(multilineBraces, items...))
	})
}

func buildDeclaredType(t *schema.Type) (items keyedElements) {
	items.add("Pool", buildCoreAddress(t))
	if t.Update {
		items.add("Update", jen.Func().Params(jen.Id("g").Op("*").Qual(enginePkg, "Game"), jen.Id("h").Qual(poolPkg, "Handle")).Error().Block(
			describeUpdateMethod(t, "g *engine.Game, "),
			jen.Return(callUpdate(t, jen.Id("g"))),
		))
	}
	return items
}
