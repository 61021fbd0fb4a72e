package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/akgl-go/akgl/arena/pool"
	"go.yaml.in/yaml/v3"
)

var fieldKeys = []string{"type", "default", "count", "up_to", "saved", "was"}

// A fieldSource holds the YAML nodes that are resolved after every name is declared.
type fieldSource struct {
	d                *document
	field            *Field
	subject          string
	typ, defaultNode *yaml.Node
}

// readFields reads the fields: and dropped: keys of b into r.
func (p *parser) readFields(d *document, r *Record, b block, owner string, members *scope) {
	nameHistory := newNameHistory(d, owner)
	for i, e := range d.readEntries(b["fields"], "the fields of "+owner) {
		if i == maxFields {
			d.reportError(e.key, "%s has more than the limit of %d fields; group some in a struct or an array", owner, maxFields)
			break
		}
		f := &Field{Decl: d.readDecl(e.key, e.value, "a field", "")}
		subject := "field " + r.Name + "." + f.Name
		members.claim(f.Decl, "", "field "+f.Name)
		spec := block{"type": e.value}
		if e.value.Kind == yaml.MappingNode {
			spec = d.readBlock(e.value, subject, fieldKeys)
		}
		f.Count = d.readCount(spec["count"], "count", 1, maxItems, 0)
		f.UpTo = d.readCount(spec["up_to"], "up_to", 1, maxItems, 0)
		if f.Count > 0 && f.UpTo > 0 {
			d.reportError(spec["up_to"], "%s has both count, for a fixed array, and up_to, for a list; keep one", subject)
			f.UpTo = 0
		}
		f.Unsaved = !d.readBool(spec["saved"], "saved", true)
		f.Was = nameHistory.addCurrent(f.Name, spec["was"])
		r.Fields = append(r.Fields, f)
		switch typ := spec["type"]; {
		case isNull(typ):
			d.reportError(e.key, "%s has no type; write it as %s: int32, or %[2]s: {type: int32, default: 1}", subject, f.Name)
		case typ.Kind != yaml.ScalarNode:
			d.reportError(typ, "the type of %s must be a name, not %s; %s", subject, describeNode(typ), arraySyntaxHint)
		default:
			p.fields = append(p.fields, fieldSource{d, f, subject, typ, spec["default"]})
		}
	}
	r.Dropped = nameHistory.finish(b["dropped"])
}

// A primitive is a field type that needs no declaration.
type primitive struct {
	kind   pool.Kind
	size   int
	record *Record
}

var primitives = func() map[string]primitive {
	all := map[string]primitive{}
	for kind, size := range map[pool.Kind]int{
		pool.KindBool: 1, pool.KindInt8: 1, pool.KindUint8: 1, pool.KindInt16: 2, pool.KindUint16: 2,
		pool.KindInt32: 4, pool.KindUint32: 4, pool.KindFloat32: 4, pool.KindInt64: 8, pool.KindUint64: 8, pool.KindFloat64: 8,
	} {
		all[kind.String()] = primitive{kind: kind, size: size}
	}
	all[layersName] = all["uint32"]
	vector := func(kind, part pool.Kind, names ...string) {
		size := all[part.String()].size
		r := &Record{Decl: Decl{Name: kind.String(), Go: toCamelCase(kind.String())}, Size: size * len(names), Align: size}
		for i, name := range names {
			r.Fields = append(r.Fields, &Field{Decl: Decl{Name: name, Go: toCamelCase(name)}, Kind: part, Offset: i * size, Size: size})
		}
		all[r.Name] = primitive{kind, r.Size, r}
	}
	vector(pool.KindVec2, pool.KindFloat32, "x", "y")
	vector(pool.KindVec3, pool.KindFloat64, "x", "y", "z")
	vector(pool.KindRect, pool.KindFloat32, "x", "y", "w", "h")
	vector(pool.KindColor, pool.KindUint8, "r", "g", "b", "a")
	return all
}()

var typeCall = regexp.MustCompile(`^(\w+) *\( *(.*?) *\)$`)

// resolveFieldTypes finds each field's type. One that has none keeps Kind 0.
func (p *parser) resolveFieldTypes() {
	values, objects := append(slices.Sorted(maps.Keys(primitives)), timerName, tweenName), []string{}
	for _, name := range slices.Sorted(maps.Keys(p.symbols)) {
		if p.symbols[name].typ != nil {
			objects = append(objects, name)
		} else {
			values = append(values, name)
		}
	}
	for _, src := range p.fields {
		if call := typeCall.FindStringSubmatch(src.typ.Value); call != nil {
			p.resolveCall(src, call[1], call[2], objects)
		} else {
			p.resolveName(src, values)
		}
	}
}

func (p *parser) resolveName(src fieldSource, choices []string) {
	f, name := src.field, src.typ.Value
	prim, isPrimitive := primitives[name]
	switch sym := p.symbols[name]; {
	case isPrimitive:
		f.Kind, f.Size, f.Record = prim.kind, prim.size, prim.record
		f.Layers = name == layersName
	case sym.enum != nil && sym.enum.Flags:
		f.Kind, f.Size, f.Enum = pool.KindFlags, sym.enum.Size, sym.enum
	case sym.enum != nil:
		f.Kind, f.Size, f.Enum = pool.KindEnum, sym.enum.Size, sym.enum
	case sym.record != nil:
		f.Kind, f.Record = pool.KindStruct, sym.record
	case sym.typ != nil:
		src.d.reportError(src.typ, "%s cannot hold a whole %s, which lives in its own pool; did you mean \"ref(%[2]s)\"?", src.subject, name)
	case name == timerName || name == tweenName:
		f.Kind, f.Record = pool.KindStruct, p.getTweenRecord(name, f.Pos)
	default:
		src.d.reportError(src.typ, "unknown type %s for %s; %s", quote(name), src.subject, p.suggestType(name, choices))
	}
}

func (p *parser) resolveCall(src fieldSource, function, argument string, objects []string) {
	f, sym := src.field, p.symbols[argument]
	switch {
	case function == "string":
		f.Kind, f.Size = pool.KindText, src.d.readCount(newScalarAt(src.typ, argument), "N in string(N)", 1, maxTextBytes, 1)
	case function != "ref":
		src.d.reportError(src.typ, "unknown type %s for %s; %s", quote(src.typ.Value), src.subject,
			p.spellChecker.Suggest(src.typ.Value, []string{"string(" + argument + ")", "ref(" + argument + ")"}))
	case sym.typ != nil:
		f.Kind, f.Size, f.Target = pool.KindRef, 8, sym.typ
	case sym != symbol{}:
		src.d.reportError(src.typ, "%s refers to %s, which is not under types: and so has no pool; did you mean plain %[2]s?", src.subject, quote(argument))
	case p.schema.Engine == nil && slices.Contains(SharedTypes(), argument):
		p.requireEngine(src.d, src.typ, src.typ.Value)
	default:
		src.d.reportError(src.typ, "%s refers to unknown type %s; %s", src.subject, quote(argument), p.spellChecker.Suggest(argument, objects))
	}
}

// ValueType returns the name of the Go type of one of f's values, without its
// package and with a capital: Int32, Vec2, Text24, EnemyHandle.
func (f *Field) ValueType() string {
	switch {
	case f.Kind == pool.KindText:
		return "Text" + strconv.Itoa(f.Size)
	case f.Enum != nil:
		return f.Enum.Go
	case f.Record != nil:
		return f.Record.Go
	case f.Target != nil:
		return f.Target.Go + "Handle"
	}
	return toCamelCase(f.Kind.String())
}

// ListType returns the name of the Go type of a list field, such as Vec2List8.
func (f *Field) ListType() string { return f.ValueType() + "List" + strconv.Itoa(f.UpTo) }

// claimHelperTypes takes the names of the text and list types that fields need.
func (p *parser) claimHelperTypes() {
	type shape struct {
		kind  pool.Kind
		value string
		upTo  int
		local bool // tells a game's ActorHandle from the engine's
	}
	seen := map[shape]bool{}
	claim := func(f *Field, upTo int, name, subject string) {
		if s := (shape{f.Kind, f.ValueType(), upTo, f.Target != nil && !f.Target.Builtin}); !seen[s] {
			seen[s] = true
			p.global.claim(Decl{Go: name, Pos: f.Pos}, "", subject)
		}
	}
	for _, src := range p.fields {
		f := src.field
		if f.Kind == pool.KindText {
			claim(f, 0, f.ValueType(), "the text type of "+src.subject)
		}
		if f.Kind != 0 && f.UpTo > 0 {
			claim(f, f.UpTo, f.ListType(), "the list type of "+src.subject)
		}
	}
}
