package gen

import (
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

// A poolEmitter writes the typed wrapper around one type's pool.
type poolEmitter struct {
	*emitter
	t      *schema.Type
	handle string
}

func (e *emitter) emitPool(t *schema.Type) {
	p := poolEmitter{e, t, t.Go + "Handle"}
	if t.Limit == nil {
		e.declare(t.Go + "Cap is the maximum number of live " + t.Go + " objects.").Const().Id(t.Go + "Cap").Op("=").Lit(t.Capacity)
	}
	e.declare(p.handle+" refers to one "+t.Go+" until it is released. The zero value refers to none.").Type().Id(p.handle).Qual(poolPkg, "Handle")
	e.declare(t.Go + "Pool holds a world's " + t.Go + " objects, which never move. No method allocates.").
		Type().Id(t.Go + "Pool").StructFunc(func(g *jen.Group) {
		e.field(g, t.Go+"Pool", "core", "").Qual(poolPkg, "Pool")
		e.field(g, t.Go+"Pool", "items", "").Index().Id(t.Go)
		if t.Actor {
			e.field(g, t.Go+"Pool", "actors", "").Op("*").Qual(generatedPkg, "ActorPool")
		}
	})
	p.emitSpawn()
	p.emitAccessors()
	if t.NameLength > 0 {
		p.emitNameMethods()
	}
	if t.Actor {
		p.emitActorMethods()
	}
}

func (p poolEmitter) method(name, doc string) *jen.Statement {
	return p.emitter.method(receiver{"p", "*", p.t.Go + "Pool"}, name, doc)
}

// callCore returns a call to the untyped pool.
func callCore(method string, args ...jen.Code) *jen.Statement {
	return selector("p", "core", method).Call(args...)
}

// untypedHandle converts the variable h to a pool.Handle.
func untypedHandle() *jen.Statement { return jen.Qual(poolPkg, "Handle").Call(jen.Id("h")) }

// typed converts the variable h to this pool's handle.
func (p poolEmitter) typed() *jen.Statement { return jen.Id(p.handle).Call(jen.Id("h")) }

func (p poolEmitter) handleParam() *jen.Statement { return jen.Id("h").Id(p.handle) }

func coreAddress() *jen.Statement { return jen.Op("&").Add(selector("p", "core")) }

// objectAddress returns the address of the object that the variable h refers to.
func objectAddress() *jen.Statement {
	return jen.Op("&").Add(selector("p", "items")).Index(selector("h", "Slot"))
}

func (p poolEmitter) emitSpawn() {
	doc := "initializes a " + p.t.Go + " with default values in the lowest free slot.\n"
	if p.t.Recycle {
		doc += "If the pool is full, it releases the oldest object first."
	} else {
		doc += "If the pool is full, it counts the refusal and returns an error matching\n[pool.ErrFull]."
	}
	if p.t.Actor {
		doc += "\nIt spawns the object's actor too, and fails if no actor is free."
	}
	take := p.buildTakeSlot(callCore("Take"))
	if p.t.NameLength == 0 && !p.t.Recycle && !p.t.Actor {
		take = jen.List(jen.Id("h"), jen.Id("ok")).Op(":=").Add(callCore("TakeCachedSlot")).Line().If(jen.Op("!").Id("ok")).Block(
			jen.Var().Err().Error(),
			jen.List(jen.Id("h"), jen.Err()).Op("=").Add(callCore("Take")),
			ifErr(jen.Id(p.handle).Values(), jen.Nil()),
		)
	}
	p.emitSpawnMethod("Spawn", doc, nil, take)
}

// buildTakeSlot returns the statements that get the handle h from call, or fail.
func (p poolEmitter) buildTakeSlot(call jen.Code) jen.Code {
	return jen.List(jen.Id("h"), jen.Err()).Op(":=").Add(call).Line().Add(ifErr(jen.Id(p.handle).Values(), jen.Nil()))
}

func (p poolEmitter) emitSpawnMethod(name, doc string, param, take jen.Code) {
	p.method(name, doc).Params(param).Params(jen.Id(p.handle), ptr(p.t.Go), jen.Error()).Block(
		take,
		jen.Id("object").Op(":=").Add(objectAddress()),
		ptr("object").Op("=").Add(buildDefault(&p.t.Record)),
		jen.Return(p.typed(), jen.Id("object"), jen.Nil()),
	)
}

func (p poolEmitter) emitAccessors() {
	name := p.t.Go
	p.method("Get", "returns the "+name+" that h refers to, or nil if it has been released.").Params(p.handleParam()).Add(ptr(name)).Block(
		jen.Return(jen.Qual(poolPkg, "Get").Call(coreAddress(), selector("p", "items"), untypedHandle())),
	)
	p.method("Release", "frees the slot of h's "+name+", and reports whether it was live.").Params(p.handleParam()).Bool().
		Block(jen.Return(callCore("Release", untypedHandle())))
	p.method("All", "visits the live objects in slot order. The loop may release and spawn: a\nnew object is visited only if it takes a later slot.").
		Params().Qual("iter", "Seq2").Types(jen.Id(p.handle), ptr(name)).
		Block(jen.Return(jen.Qual(poolPkg, "All").Types(jen.Id(p.handle)).Call(coreAddress(), selector("p", "items"))))
	p.method("First", "returns the live object in the lowest slot, such as the only one of its\nkind. The pointer is nil if the pool is empty.").
		Params().Params(jen.Id(p.handle), ptr(name)).Block(
		jen.For(jen.List(jen.Id("h"), jen.Id("object")).Op(":=").Range().Add(selector("p", "All")).Call()).Block(jen.Return(jen.Id("h"), jen.Id("object"))),
		jen.Return(jen.Id(p.handle).Values(), jen.Nil()),
	)
	p.method("Len", "returns the number of live objects.").Params().Int().Block(jen.Return(callCore("Len")))
	p.method("Clear", "releases every object.").Params().Block(callCore("Clear"))
	p.method("Core", "returns the untyped pool, which has the counters and the field table.").Params().Op("*").Qual(poolPkg, "Pool").
		Block(jen.Return(coreAddress()))
}

func (p poolEmitter) emitNameMethods() {
	name := jen.Id("name").String()
	p.emitSpawnMethod("SpawnNamed", "is Spawn with a name for Find to look up. It also fails if the\nname is in use, empty or too long.", name, p.buildTakeSlot(callCore("TakeNamed", jen.Id("name"))))
	p.method("Find", "returns the live "+p.t.Go+" with that name.").Params(name).Params(jen.Id(p.handle), jen.Bool()).Block(
		jen.List(jen.Id("h"), jen.Id("ok")).Op(":=").Add(callCore("Find", jen.Id("name"))),
		jen.Return(p.typed(), jen.Id("ok")),
	)
	p.method("Name", "returns the name of h's "+p.t.Go+", if any. The slice aliases the pool's memory.").Params(p.handleParam()).Index().Byte().
		Block(jen.Return(callCore("Name", untypedHandle())))
}

func (p poolEmitter) emitActorMethods() {
	name := p.t.Go
	p.method("Actor", "returns the actor that h's "+name+" owns, or nil if it has been released.").Params(p.handleParam()).Op("*").Qual(generatedPkg, "Actor").
		Block(jen.Return(selector("p", "actors", "Get").Call(selector("p", "ActorHandle").Call(jen.Id("h")))))
	p.method("ActorHandle", "returns the handle of that actor, or the zero handle.").Params(p.handleParam()).Qual(generatedPkg, "ActorHandle").
		Block(jen.Return(jen.Qual(generatedPkg, "ActorHandle").Call(callCore("Component", untypedHandle()))))
	p.method("Of", "returns the "+name+" that owns actor. The pointer is nil if none does.").
		Params(jen.Id("actor").Qual(generatedPkg, "ActorHandle")).Params(jen.Id(p.handle), ptr(name)).Block(
		jen.List(jen.Id("owners"), jen.Id("h")).Op(":=").Add(selector("p", "actors", "Core")).Call().Dot("Owner").Call(jen.Qual(poolPkg, "Handle").Call(jen.Id("actor"))),
		jen.If(jen.Id("owners").Op("!=").Add(coreAddress())).Block(jen.Return(jen.Id(p.handle).Values(), jen.Nil())),
		jen.Return(p.typed(), objectAddress()),
	)
}
