package place

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// mapProperties are interpreted by the map itself, so they need no field.
var mapProperties = []string{"actor_layer", "solid", "one_way", "sensor", "collision_layer"}

// A filler prepares the memory of one entry. A path is the remainder of a
// property's name, split at dots and brackets: route[2].x is route, 2, x.
type filler struct {
	*spawnList
	*entry
}

func (s *spawnList) fillAll() {
	for _, e := range s.entries {
		t := s.specs[e.kind].Type
		e.fields = newDefaultMemory(&t.Record)
		setPos(&t.Record, e.fields, e.object)
		// Class defaults go first, so that loot.gold overrides a default for loot.
		for _, isDefault := range []bool{true, false} {
			for i := range e.object.Properties {
				if p := &e.object.Properties[i]; p.IsDefault != isDefault {
					continue
				} else if err := (filler{s, e}).fillProperty(t, p); err != nil {
					s.addError(p.Errorf("%w (%s%s)", err, describeObject(e.object), s.describeLocation(p, e.object)))
				}
			}
		}
		if s.dryRun {
			e.fields, e.actor, e.references = nil, nil, nil
		}
	}
}

// describeLocation returns the location of o, if it inherits p from another
// file.
func (s *spawnList) describeLocation(p *tiled.Property, o *tiled.Object) string {
	if p.File == s.m.File {
		return ""
	}
	return fmt.Sprintf(" at %s:%d", s.m.File, o.Line)
}

func splitPath(name string) []string {
	if path := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' }); len(path) > 0 {
		return path
	}
	return []string{name}
}

func findField(r *pool.Record, name string) *pool.Field {
	if i := findByName(r.Fields, name, func(f *pool.Field) (string, []string) { return f.Name, f.Was }); i >= 0 {
		return &r.Fields[i]
	}
	return nil
}

func matchAnyName(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return tiled.MatchNames(name, other) })
}

// fillProperty fills the field of the object, or of its actor, that p names.
func (f filler) fillProperty(t *pool.Type, p *tiled.Property) error {
	path := splitPath(p.Name)
	if findField(&t.Record, path[0]) != nil {
		return f.fillRecord(&t.Record, f.fields, path, p)
	}
	if actors := f.findKind(actorType); t.Actor && actors >= 0 && matchAnyName(path[0], "actor", "sprite", "character") {
		actor := &f.specs[actors].Type.Record
		if f.actor == nil {
			f.actor = newDefaultMemory(actor)
		}
		if tiled.MatchNames(path[0], "actor") {
			path = path[1:]
		}
		return f.fillRecord(actor, f.actor, path, p)
	}
	if key := (kindName{f.kind, p.Name}); !f.warned[key] && !matchAnyName(path[0], mapProperties...) && !matchAnyName(path[0], t.Dropped...) {
		f.warned[key] = true
		f.warnings = append(f.warnings, p.Errorf("%s has no such field, so it is not used", t.Name))
	}
	return nil
}

// fillRecord fills the field at path or, if path is empty, each member of a class.
func (f filler) fillRecord(r *pool.Record, memory []byte, path []string, p *tiled.Property) error {
	if len(path) == 0 {
		if p.Type != "class" {
			return fmt.Errorf("a %s needs a class, or one property for each member, named like %s.member", r.Name, p.Name)
		}
		for i := range p.Members {
			if err := f.fillRecord(r, memory, splitPath(p.Members[i].Name), &p.Members[i]); err != nil {
				return fmt.Errorf("member %q: %w", p.Members[i].Name, err)
			}
		}
		return nil
	}
	field := findField(r, path[0])
	switch {
	case field == nil && (p.IsDefault || matchAnyName(path[0], r.Dropped...)):
		return nil
	case field == nil:
		return fmt.Errorf("%s has no field %q", r.Name, path[0])
	case field.Count == 0 && field.UpTo == 0:
		return f.fillValue(field, memory[field.Offset:][:field.Size], path[1:], p)
	}
	return f.fillSequence(field, memory, path[1:], p)
}

// fillSequence fills an array or a list, or the one item that path indexes.
func (f filler) fillSequence(field *pool.Field, memory []byte, path []string, p *tiled.Property) error {
	if len(path) > 0 {
		i, err := strconv.Atoi(path[0])
		if err != nil || i < 0 || i >= field.Values() {
			return fmt.Errorf("%q is not an index of %s, from 0 to %d", path[0], field.Name, field.Values()-1)
		}
		return f.fillValue(field, getItemMemory(field, memory, i), path[1:], p)
	}
	var points []geom.Vec2
	items := p.Members
	if o := f.findReferencedObject(p); o != nil && field.Kind == pool.KindVec2 && len(o.Points) > 0 {
		for _, point := range o.Points {
			points = append(points, o.Transform.Apply(point))
		}
	} else if p.Type != "list" {
		items = splitItems(field, p)
	}
	if n := len(items) + len(points); n > field.Values() {
		return fmt.Errorf("it has %d values, but %s holds %d", n, field.Name, field.Values())
	}
	if field.UpTo > 0 {
		clear(memory[field.Offset : field.LenOffset()+4])
	}
	for i, point := range points {
		storeValue(getItemMemory(field, memory, i), point)
	}
	for i := range items {
		if err := f.fillValue(field, getItemMemory(field, memory, i), nil, &items[i]); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

// getItemMemory returns the memory of item i, extending a list to include it.
func getItemMemory(field *pool.Field, memory []byte, i int) []byte {
	at := func(i int) []byte { return memory[field.Offset+uintptr(i)*field.Size:][:field.Size] }
	if field.UpTo > 0 {
		length := memory[field.LenOffset():]
		for n := int(binary.NativeEndian.Uint32(length)); n <= i; n++ {
			if storeValue(length, uint32(n+1)); field.Kind == pool.KindStruct {
				copy(at(n), newDefaultMemory(field.Record))
			}
		}
	}
	return at(i)
}

// splitItems returns the items of a property that is not a list. Tiled has
// lists only since 1.12, so a string may hold several values.
func splitItems(field *pool.Field, p *tiled.Property) (items tiled.Properties) {
	if p.Type == "object" && p.Value == "0" {
		return nil
	} else if p.Type != "string" {
		return tiled.Properties{*p}
	}
	add := func(text string) {
		items = append(items, tiled.Property{Type: "string", Value: strings.TrimSpace(text), File: p.File, Line: p.Line, Name: p.Name})
	}
	if parts := describeCompound(field.Kind); parts != nil && field.Kind != pool.KindColor {
		for numbers := range slices.Chunk(splitNumbers(p.Value), len(parts.Fields)) {
			add(strings.Join(numbers, ","))
		}
		return items
	}
	for text := range strings.FieldsFuncSeq(p.Value, func(r rune) bool { return r == ',' || r == '\n' }) {
		add(text)
	}
	return items
}

// findReferencedObject returns the object that an object property refers to, or nil. JSON
// writes one that is a member of a class as a plain number.
func (f filler) findReferencedObject(p *tiled.Property) *tiled.Object {
	if id, err := strconv.Atoi(strings.TrimSpace(p.Value)); err == nil && id != 0 && (p.Type == "object" || p.Type == "float") {
		return f.byID[id]
	}
	return nil
}

// fillReference fills a ref field from an object property, or from a name.
func (f filler) fillReference(field *pool.Field, memory []byte, p *tiled.Property) error {
	clear(memory)
	text, kind := strings.TrimSpace(p.Value), f.findKind(field.Ref)
	if text == "" || text == "0" && p.Type != "string" {
		return nil
	} else if kind < 0 {
		return errors.New("a map cannot refer to a " + field.Ref)
	}
	l := pendingReference{memory: memory, kind: kind, property: p}
	switch id, err := strconv.Atoi(text); {
	case f.specs[kind].Type.Asset:
		if p.Type == "object" {
			return fmt.Errorf("it refers to an object, but %s needs the name of a %s", field.Name, field.Ref)
		}
	case err != nil || p.Type == "string" && f.byName[kindName{kind, text}] != nil:
		if l.target = f.byName[kindName{kind, text}]; l.target == nil {
			return fmt.Errorf("the map has no %s named %.60q", field.Ref, text)
		}
	case f.byID[id] == nil:
		return fmt.Errorf("it refers to object %d, which the map does not have", id)
	default:
		l.target = f.byObject[f.byID[id]]
		if l.target == nil || l.target.kind != kind && !(field.Ref == actorType && f.specs[l.target.kind].Type.Actor) {
			return fmt.Errorf("it refers to %s, but %s needs an object of class %s", describeObject(f.byID[id]), field.Name, field.Ref)
		}
	}
	f.references = append(f.references, l)
	return nil
}
