package tiled

import (
	"slices"
	"strings"
)

// A defaultsResolver adds the defaults of a project's classes to a map's
// properties, as Tiled's Properties view does.
type defaultsResolver struct {
	*document // the map's, for its limits
	project   *project
}

// applyProject runs after the whole map is read, because an object takes the
// defaults of its own class, and not those of its tile's or its template's.
func (l *loader) applyProject() {
	r := defaultsResolver{&document{l, l.m.File}, l.findProject()}
	if r.project == nil {
		return
	}
	r.resolveElement(&l.m.Properties, l.m.Class, "map")
	for _, layer := range l.m.Layers {
		r.resolveElement(&layer.Properties, layer.Class, "layer")
		for _, o := range layer.Objects {
			r.resolveElement(&o.Properties, o.Class, "object")
		}
	}
	for tileset := range l.firstGIDs {
		r.resolveElement(&tileset.Properties, tileset.Class, "tileset")
		for i := range tileset.Tiles {
			tile := &tileset.Tiles[i]
			r.resolveElement(&tile.Properties, tile.Class, "tile")
			for _, shape := range tile.Shapes {
				r.resolveElement(&shape.Properties, shape.Class, "object")
			}
		}
	}
}

// resolveElement replaces the properties of an element of the given kind. The
// old slice may be shared with other elements, and is not modified.
func (r defaultsResolver) resolveElement(ps *Properties, className, kind string) {
	c := r.project.classes[className]
	if c != nil && c.useAs != nil && !slices.Contains(c.useAs, kind) {
		c = nil
	}
	*ps = r.resolveMembers(*ps, c, 1)
}

// resolveMembers returns own, and the members of c that own does not override.
// c may be nil.
func (r defaultsResolver) resolveMembers(own Properties, c *class, depth int) Properties {
	if c == nil {
		return r.resolveValues(slices.Clone(own), depth)
	}
	merged := slices.Concat(c.members, own)
	for i := len(c.members); i < len(merged); i++ {
		if j, ok := slices.BinarySearchFunc(c.members, merged[i].Name, func(p Property, name string) int { return strings.Compare(p.Name, name) }); ok {
			merged[i].restoreType(&c.members[j])
		}
	}
	r.addElements(0, len(c.members))
	return r.resolveValues(merged.deduplicate(), depth)
}

// resolveValues completes, in place, each property that has a custom type.
func (r defaultsResolver) resolveValues(ps Properties, depth int) Properties {
	for i := range ps {
		switch p := &ps[i]; {
		case r.err != nil:
		case depth > MaxDepth:
			r.err = p.Errorf("its class %q contains itself", p.CustomType)
		case p.Type == "class":
			p.Members = r.resolveMembers(p.Members, r.project.classes[p.CustomType], depth+1)
		case p.Type == "list":
			r.addElements(0, len(p.Members))
			p.Members = r.resolveValues(slices.Clone(p.Members), depth+1)
		case p.isNumber && r.project.enums[p.CustomType] != nil:
			p.EnumNames = r.project.enums[p.CustomType].formatValue(p.number)
		}
	}
	return ps
}

// restoreType gives p the type of the class member that it sets, which the JSON
// formats do not record.
func (p *Property) restoreType(member *Property) {
	if p.CustomType != "" {
		return
	}
	isErasedNumber := p.Type == "float" && (member.Type == "int" || member.Type == "object")
	isErasedText := p.Type == "string" && (member.Type == "file" || member.Type == "color")
	if isErasedNumber || isErasedText {
		p.Type = member.Type
		p.resolveFilePath()
	}
	if p.Type == member.Type {
		p.CustomType = member.CustomType
	}
}

// formatValue returns the names that a saved number stands for, or "".
func (e *enum) formatValue(number float64) string {
	if !(number >= 0 && number < 1<<53) {
		return ""
	}
	var names []string
	for i, name := range e.names {
		if e.isFlags && int64(number)>>i&1 != 0 || !e.isFlags && float64(i) == number {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}
