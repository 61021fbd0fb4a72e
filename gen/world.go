package gen

import (
	"slices"

	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

func (e *emitter) worldMethod(name, doc string) *jen.Statement {
	return e.method(receiver{"w", "*", "World"}, name, doc)
}

func poolList() *jen.Statement { return jen.Index().Op("*").Qual(poolPkg, "Pool") }

// buildCoreAddress returns the address of t's untyped pool in the world w.
func buildCoreAddress(t *schema.Type) *jen.Statement {
	return jen.Op("&").Add(selector("w", t.Go, "core"))
}

func (e *emitter) emitPoolFields(g *jen.Group) {
	for _, t := range e.s.Types {
		e.field(g, "World", t.Go, "").Id(t.Go + "Pool")
	}
}

// emitPoolInit emits the statements that allocate each pool of the world w.
func (e *emitter) emitPoolInit(g *jen.Group) {
	for _, t := range e.s.Types {
		capacity := jen.Id(t.Go + "Cap")
		if t.Limit != nil {
			capacity = selector("limits", t.Limit.Go)
		}
		g.Add(selector("w", t.Go, "core", "Init")).Call(buildFieldTableAddress(t.Decl), capacity)
		g.Add(selector("w", t.Go, "items")).Op("=").Qual(poolPkg, "Items").Types(jen.Id(t.Go)).Call(buildCoreAddress(t))
		if t.Actor {
			g.Add(selector("w", t.Go, "core", "Own")).Call(selector("w", schema.ActorType, "Core").Call())
			g.Add(selector("w", t.Go, "actors")).Op("=").Add(selector("w", schema.ActorType))
		}
	}
	all := poolList().CustomFunc(multilineBraces, func(g *jen.Group) {
		for _, t := range e.s.Types {
			g.Add(buildCoreAddress(t))
		}
	})
	if e.s.Engine != nil {
		all = jen.Qual("slices", "Concat").Call(selector("w", "engine", "Pools").Call(), all)
	}
	g.Add(selector("w", "pools")).Op("=").Add(all)
}

func (e *emitter) emitPoolsMethod() {
	e.worldMethod("Pools", "returns every pool, untyped, in a fixed order. Do not change the slice.").
		Params().Add(poolList()).Block(jen.Return(selector("w", "pools")))
}

// emitEngineWorld emits the World of package generated, whose sizes are not constants.
func (e *emitter) emitEngineWorld() {
	e.declare("Limits holds a value for each key of a schema's engine block.").Type().Id("Limits").StructFunc(func(g *jen.Group) {
		for _, l := range e.s.Limits {
			g.Add(comment(l.Doc)).Id(l.Go).Int()
		}
	})
	var defaults keyedElements
	for _, l := range e.s.Limits {
		defaults.setInt(l.Go, l.Value)
	}
	e.declare("DefaultLimits returns the limits of a schema that sets none.").Func().Id("DefaultLimits").Params().Id("Limits").
		Block(jen.Return(jen.Id("Limits").Custom(multilineBraces, defaults...)))
	e.declare("World holds the engine's own pools. Do not copy it.").Type().Id("World").StructFunc(func(g *jen.Group) {
		e.emitPoolFields(g)
		g.Line()
		e.field(g, "World", "pools", "").Add(poolList())
	})
	e.declare("NewWorld allocates every pool at the size that limits gives it.").
		Func().Id("NewWorld").Params(jen.Id("limits").Id("Limits")).Add(ptr("World")).BlockFunc(func(g *jen.Group) {
		g.Id("w").Op(":=").New(jen.Id("World"))
		e.emitPoolInit(g)
		g.Return(jen.Id("w"))
	})
	e.emitPoolsMethod()
}

// emitGameWorld emits a game's World and its methods.
func (e *emitter) emitGameWorld() {
	s := e.s
	e.declare("World holds every pool and arena of one game. It has no lock; do not copy it.").Type().Id("World").StructFunc(func(g *jen.Group) {
		e.emitPoolFields(g)
		if s.Engine != nil {
			g.Line().Comment("// The engine's own pools.")
			for _, name := range schema.SharedTypes() {
				e.field(g, "World", name, "").Op("*").Qual(generatedPkg, name+"Pool")
			}
		}
		if len(s.DataTables) > 0 {
			g.Line()
			e.field(g, "World", "Tables", "").Id("Tables")
		}
		if len(s.Arenas) > 0 {
			g.Line()
			e.field(g, "World", "Arenas", "").Id("Arenas")
		}
		g.Line()
		e.field(g, "World", "pools", "").Add(poolList())
		e.field(g, "World", "saves", "").Op("*").Qual(savePkg, "World")
		if s.Engine != nil {
			e.field(g, "World", "engine", "").Op("*").Qual(generatedPkg, "World")
		}
	})
	if len(s.Arenas) > 0 {
		e.declare("Arenas are a world's scratch memory. They are not saved, copied or hashed.").Type().Id("Arenas").StructFunc(func(g *jen.Group) {
			for _, a := range s.Arenas {
				e.field(g, "Arenas", a.Go, a.Doc).Op("*").Qual(arenaPkg, "Arena")
			}
		})
	}
	if s.Engine != nil {
		e.emitLimits()
	}
	e.declare("NewWorld returns an empty world. It allocates every pool and arena, once.").
		Func().Id("NewWorld").Params().Add(ptr("World")).BlockFunc(e.newWorld)
	e.emitPoolsMethod()
	e.emitSaveMethods()
	if s.Engine != nil {
		e.emitDeclaration()
	} else {
		e.emitUpdate()
		e.emitReleaseLevel()
	}
}

func (e *emitter) newWorld(g *jen.Group) {
	s := e.s
	g.Id("w").Op(":=").New(jen.Id("World"))
	if s.Engine != nil {
		g.Add(selector("w", "engine")).Op("=").Qual(generatedPkg, "NewWorld").Call(jen.Id(limitsName).Call())
		for _, name := range schema.SharedTypes() {
			g.Add(selector("w", name)).Op("=").Op("&").Add(selector("w", "engine", name))
		}
	}
	e.emitPoolInit(g)
	e.emitDataTableInit(g)
	for _, a := range s.Arenas {
		minName, maxName := getArenaBoundNames(a)
		var config keyedElements
		config.setString("Name", a.Name)
		config.setString("Key", a.Key())
		config.add("Min", jen.Id(minName))
		config.add("Max", jen.Id(maxName))
		config.setBool("Adapt", a.Adapt)
		g.Add(selector("w", "Arenas", a.Go)).Op("=").Qual(arenaPkg, "New").Call(jen.Qual(arenaPkg, "Config").Values(config...))
	}
	var game keyedElements
	game.add("Name", jen.Id("GameName"))
	game.add("Version", jen.Id("GameVersion"))
	game.add("URI", jen.Id("GameURI"))
	game.setBool("Exact", s.ExactSaves)
	game.setStrings("Dropped", s.Dropped)
	addRenames(&game, s.Renames)
	if layers := s.LayerTable(); len(layers.Values)+len(layers.Dropped) > 0 {
		game.add("Layers", jen.Op("&").Qual(poolPkg, "Enum").Custom(multilineBraces, buildEnumTable(layers)...))
	}
	g.Add(selector("w", "saves")).Op("=").Qual(savePkg, "New").Call(jen.Qual(savePkg, "Game").Values(game...), selector("w", "pools"))
	g.Return(jen.Id("w"))
}

// emitSaveMethods emits World's calls into package save.
func (e *emitter) emitSaveMethods() {
	forward := func(name, doc string, param, argument, result jen.Code) {
		e.worldMethod(name, doc).Params(param).Add(result).Block(jen.Return(selector("w", "saves", name).Call(argument)))
	}
	path := jen.Id("path").String()
	forward("Save", "writes the whole state of the world to out.", jen.Id("out").Qual("io", "Writer"), jen.Id("out"), jen.Error())
	forward("Load", "replaces the state of the world with a save. If it fails, nothing changes.", jen.Id("in").Qual("io", "Reader"), jen.Id("in"), jen.Error())
	forward("SaveFile", "is Save to a file. If it fails or is killed, the previous save is intact.", path, jen.Id("path"), jen.Error())
	forward("LoadFile", "is Load from a file.", path, jen.Id("path"), jen.Error())
	forward("CopyFrom", "copies the state of src into w, without allocating. It fails only in a\nrunning engine, when a level or an asset that src needs is missing, or with\n[save.ErrMidTick] when src is part-way through a tick.",
		jen.Id("src").Add(ptr("World")), selector("src", "saves"), jen.Error())
	forward("Hash", "returns a hash of all the state that determines later ticks. It does not allocate.", nil, nil, jen.Uint64())
	e.worldMethod("Saves", "returns the save runtime, for labels, slots and autosaves.").
		Params().Op("*").Qual(savePkg, "World").Block(jen.Return(selector("w", "saves")))

	migration := jen.Id("m").Op("*").Qual(savePkg, "Migration")
	e.worldMethod("OnMigrate", "sets a hook that computes new fields from an older save's. The hook\nchanges next, the world being loaded, which this call allocates.").
		Params(jen.Id("hook").Func().Params(migration, jen.Id("next").Add(ptr("World"))).Error()).Block(
		jen.Id("next").Op(":=").Id("NewWorld").Call(),
		selector("w", "saves", "OnMigrate").Call(selector("next", "saves"),
			jen.Func().Params(migration).Error().Block(jen.Return(jen.Id("hook").Call(jen.Id("m"), jen.Id("next"))))),
	)
}

// callUpdate returns the call to the Update method of t's object h.
func callUpdate(t *schema.Type, first ...jen.Code) *jen.Statement {
	return selector("w", t.Go, "items").Index(selector("h", "Slot")).Dot("Update").Call(append(first, jen.Id("w"), jen.Id(t.Go+"Handle").Call(jen.Id("h")))...)
}

// describeUpdateMethod returns the comment that a game's author finds beside the
// compiler's error when t has no Update method.
func describeUpdateMethod(t *schema.Type, first string) *jen.Statement {
	return jen.Commentf("// The game writes: func (*%s) Update(%sw *World, self %[1]sHandle) error", t.Go, first)
}

func (e *emitter) filterTypes(keep func(*schema.Type) bool) []*schema.Type {
	return slices.DeleteFunc(slices.Clone(e.s.Types), func(t *schema.Type) bool { return !keep(t) })
}

// emitUpdate emits World.Update, for a game with no engine to update its objects.
func (e *emitter) emitUpdate() {
	types := e.filterTypes(func(t *schema.Type) bool { return t.Update })
	if len(types) == 0 {
		return
	}
	e.worldMethod("Update", "updates each object that is live now and whose type has update: true,\nonce, by type and then by slot. It stops at the first error, and returns it.").
		Params().Error().BlockFunc(func(g *jen.Group) {
		for _, t := range types {
			g.Add(selector("w", t.Go, "core", "Mark")).Call()
		}
		for _, t := range types {
			g.For(jen.Id("h").Op(":=").Range().Add(selector("w", t.Go, "core", "Marked")).Call()).Block(
				describeUpdateMethod(t, ""),
				jen.If(jen.Err().Op(":=").Add(callUpdate(t)), jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Err())),
			)
		}
		g.Return(jen.Nil())
	})
}

// emitReleaseLevel emits World.ReleaseLevel, for a game with no engine to change levels.
func (e *emitter) emitReleaseLevel() {
	types := e.filterTypes(func(t *schema.Type) bool { return t.Level })
	if len(types) == 0 {
		return
	}
	e.worldMethod("ReleaseLevel", "releases every object whose type has scope: level.").Params().BlockFunc(func(g *jen.Group) {
		for _, t := range types {
			g.Add(selector("w", t.Go, "Clear")).Call()
		}
	})
}
