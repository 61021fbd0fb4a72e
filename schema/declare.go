package schema

import (
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"go.yaml.in/yaml/v3"
)

// The keys of each kind of declaration.
var (
	enumKeys      = []string{"values", "dropped"}
	enumValueKeys = []string{"name", "was"}
	structKeys    = []string{"fields", "dropped"}
	typeKeys      = []string{"capacity", "min_capacity", "fields", "named", "name_length", "actor", "update", "scope", "when_full", "was", "dropped"}
)

const defaultNameLength = 31

// readDeclarations reads the enums, flags, structs and types of one document.
func (p *parser) readDeclarations(d *document, top block) {
	for _, e := range d.readEntries(top["enums"], "enums") {
		p.readEnum(d, e, false)
	}
	for _, e := range d.readEntries(top["flags"], "flags") {
		p.readEnum(d, e, true)
	}
	for _, e := range d.readEntries(top["structs"], "structs") {
		p.readStruct(d, e)
	}
	for _, e := range d.readEntries(top["types"], "types") {
		p.readObjectType(d, e)
	}
}

// defineSymbol adds a declaration to the symbol table, and reports whether that name is
// available for a Go identifier.
func (p *parser) defineSymbol(decl Decl, subject string, sym symbol) bool {
	old, taken := p.symbols[decl.Name]
	if _, primitive := primitives[decl.Name]; primitive || decl.Name == "string" || decl.Name == "ref" {
		p.diagnostics.Add(decl.Pos, "%s is a built-in field type, so it cannot name %s; rename it", quote(decl.Name), subject)
		return false
	}
	if taken && old.typ != nil && old.typ.Builtin && !p.builtin {
		p.diagnostics.Add(decl.Pos, "%s is one of the engine's own types, so it cannot name %s; rename it", quote(decl.Name), subject)
		return false
	}
	if !taken {
		p.symbols[decl.Name] = sym
	}
	return true
}

func (p *parser) readEnum(d *document, e entry, flags bool) {
	article, noun, maxCount := "an ", "enum", maxEnumValues
	if flags {
		article, noun, maxCount = "a set of ", "flags", maxFlags
	}
	enum := &Enum{Decl: d.readDecl(e.key, e.value, article+noun, ""), Flags: flags, index: map[string]int{}}
	subject := noun + " " + enum.Name
	hasOwner := p.defineSymbol(enum.Decl, article+noun, symbol{enum: enum}) && p.global.claim(enum.Decl, "", subject)
	p.schema.Enums = append(p.schema.Enums, enum)

	b := d.readValueList(e.value, subject)
	before := len(p.diagnostics)
	items := d.readList(b["values"], "the values of "+subject)
	if len(items) == 0 && len(p.diagnostics) == before {
		d.reportError(e.key, "%s has no values; list them as [a, b]", subject)
	} else if len(items) > maxCount {
		d.reportError(items[maxCount], "%s has %d values, and the limit is %d", subject, len(items), maxCount)
	}
	nameHistory := newNameHistory(d, subject)
	for _, item := range items {
		v := d.readNamedValue(item, subject)
		if v["name"] == nil {
			continue
		}
		value := EnumValue{Decl: d.readDecl(v["name"], item, "a value of "+subject, "X")}
		if value.Go != "" {
			value.Go = enum.Go + toCamelCase(value.Name)
		}
		if _, isDuplicate := enum.index[value.Name]; isDuplicate {
			d.reportError(item, "duplicate %s in %s", quote(value.Name), subject)
			continue
		}
		if hasOwner {
			p.global.claim(value.Decl, "", "value "+value.Name+" of "+subject)
		}
		value.Was = nameHistory.addCurrent(value.Name, v["was"])
		enum.index[value.Name] = len(enum.Values)
		enum.Values, enum.names = append(enum.Values, value), append(enum.names, value.Name)
	}
	enum.Dropped = nameHistory.finish(b["dropped"])

	for enum.Size = 1; enum.Size < 8; enum.Size *= 2 {
		if bits := 8 * enum.Size; len(enum.Values) <= bits || !flags && len(enum.Values) <= 1<<bits {
			break
		}
	}
}

// readValueList reads the values of subject: a list, or a mapping that may drop some.
func (d *document) readValueList(n *yaml.Node, subject string) block {
	if n != nil && n.Kind == yaml.MappingNode {
		return d.readBlock(n, subject, enumKeys)
	}
	return block{"values": n}
}

// readNamedValue reads one value of subject: a name, or a mapping that may rename it.
func (d *document) readNamedValue(item *yaml.Node, subject string) block {
	if item.Kind != yaml.MappingNode {
		return block{"name": item}
	}
	v := d.readBlock(item, "a value of "+subject, enumValueKeys)
	if v["name"] == nil {
		d.reportError(item, "a value of %s has no name; write it as {name: new, was: old}", subject)
	}
	return v
}

func (p *parser) readStruct(d *document, e entry) {
	r := &Record{Decl: d.readDecl(e.key, e.value, "a struct", "")}
	subject := "struct " + r.Name
	if p.defineSymbol(r.Decl, "a struct", symbol{record: r}) {
		p.global.claim(r.Decl, "", subject)
	}
	p.schema.Structs = append(p.schema.Structs, r)

	// The fields may be written directly, without the fields: key.
	b := block{"fields": e.value}
	if fields := findValue(e.value, "fields"); fields != nil && (fields.Kind != yaml.ScalarNode || isNull(fields)) {
		b = d.readBlock(e.value, subject, structKeys)
	} else if dropped := findValue(e.value, "dropped"); dropped != nil && dropped.Kind == yaml.SequenceNode {
		// No field's type is a list, so this is the key, where the lock says to write it.
		b = block{"fields": removeKey(e.value, "dropped"), "dropped": dropped}
	}
	before := len(p.diagnostics)
	p.readFields(d, r, b, subject, newScope(&p.diagnostics, r.Go+"."))
	if len(r.Fields) == 0 && len(p.diagnostics) == before {
		d.reportError(e.key, "%s has no fields; give it one, or remove it", subject)
	}
}

func (p *parser) readObjectType(d *document, e entry) {
	t := &Type{Record: Record{Decl: d.readDecl(e.key, e.value, "a type", "")}, Builtin: p.builtin}
	subject, keys := "type "+t.Name, typeKeys
	if p.defineSymbol(t.Decl, "a type", symbol{typ: t}) && p.global.claim(t.Decl, "", subject) && p.world.claim(t.Decl, "", "the pool of "+subject) {
		p.global.claim(t.Decl, "Handle", "the handle of "+subject)
		p.global.claim(t.Decl, "Pool", "the pool of "+subject)
		p.global.claim(t.Decl, "Cap", "the capacity of "+subject)
	}
	p.schema.Types = append(p.schema.Types, t)

	if p.builtin {
		keys = append(slices.Clone(keys), "asset")
	}
	b := d.readBlock(e.value, subject, keys)
	switch n := b["capacity"]; {
	case n == nil && (e.value.Kind == yaml.MappingNode || isEmpty(e.value)):
		d.reportError(e.key, "%s has no capacity; say how many can exist at once, as in capacity: 64", subject)
	case n != nil && p.builtin && n.Kind == yaml.MappingNode:
		p.readLimitedCapacity(d, t, n)
	default:
		t.Capacity = d.readCount(n, "the capacity of "+subject, 1, maxCapacity, 1)
	}
	if t.MinCapacity = d.readCount(b["min_capacity"], "min_capacity", 1, maxCapacity, 1); t.Capacity > 0 && t.MinCapacity > t.Capacity {
		d.reportError(b["min_capacity"], "the min_capacity of %s is %d; expected at most its capacity, %d", subject, t.MinCapacity, t.Capacity)
	}
	if d.readBool(b["named"], "named", false) {
		t.NameLength = d.readCount(b["name_length"], "name_length", 1, pool.MaxNameLength, defaultNameLength)
	} else if n := b["name_length"]; n != nil {
		d.reportError(n, "%s has a name_length but no names; add named: true", subject)
	}
	if t.Actor = d.readBool(b["actor"], "actor", false); t.Actor {
		p.requireEngine(d, b["actor"], "actor: true")
	}
	t.Update = d.readBool(b["update"], "update", false)
	t.Asset = d.readBool(b["asset"], "asset", false)
	scope := d.readChoice(b["scope"], "scope", "game", "level", "profile")
	t.Level, t.Profile = scope == "level", scope == "profile"
	t.Recycle = d.readChoice(b["when_full"], "when_full", "refuse", "recycle") == "recycle"
	t.Was = d.readFormerNames(b["was"], "was")

	members := newScope(&p.diagnostics, t.Go+".")
	if t.Update {
		members.reserve("the method that update: true asks for", "Update")
	}
	p.readFields(d, &t.Record, b, subject, members)
}
