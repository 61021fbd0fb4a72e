package schema

import "go.yaml.in/yaml/v3"

// readEngine reads the engine: block into the engine's own schema.
func (d *document) readEngine(n *yaml.Node, engine *Schema) {
	keys := make([]string, len(engine.Limits))
	for i, l := range engine.Limits {
		keys[i] = l.Name
	}
	b := d.readBlock(n, "engine", keys)
	for _, l := range engine.Limits {
		l.Value = d.readCount(b[l.Name], l.Key(), l.Min, l.Max, l.Value)
		l.Set = b[l.Name] != nil
	}
	engine.applyLimits()
}

// applyLimits sizes the engine's pools from its limits.
func (s *Schema) applyLimits() {
	for _, t := range s.Types {
		if t.Limit != nil {
			t.Capacity = t.Limit.Value
		}
	}
}

// readLimits reads the engine limits that are not pools: NAME: 64, or
// NAME: {default: 64, min: 2, max: 4096}.
func (p *parser) readLimits(d *document, n *yaml.Node) {
	for _, e := range d.readEntries(n, "limits") {
		b := block{"default": e.value}
		if e.value.Kind == yaml.MappingNode {
			b = d.readBlock(e.value, "a limit", []string{"default", "min", "max"})
		}
		p.addLimit(d, d.readDecl(e.key, e.value, "a limit", ""), b)
	}
}

// readLimitedCapacity reads capacity: {limit: actors, default: 1024}.
func (p *parser) readLimitedCapacity(d *document, t *Type, n *yaml.Node) {
	b := d.readBlock(n, "a capacity", []string{"limit", "default", "min", "max"})
	if b["limit"] == nil {
		d.reportError(n, "the capacity of %s names no limit", t.Name)
		return
	}
	decl := d.readDecl(b["limit"], nil, "a limit", "")
	decl.Doc = "The " + t.Name + " objects that can exist at once."
	t.Limit = p.addLimit(d, decl, b)
	t.Capacity = t.Limit.Value
}

func (p *parser) addLimit(d *document, decl Decl, b block) *Limit {
	l := &Limit{Decl: decl, Min: d.readCount(b["min"], "min", 1, maxCapacity, 1)}
	l.Max = d.readCount(b["max"], "max", l.Min, maxCapacity, maxCapacity)
	l.Default = d.readCount(b["default"], "default", l.Min, l.Max, l.Min)
	l.Value = l.Default
	for _, other := range p.schema.Limits {
		if other.Go == l.Go {
			p.diagnostics.Add(l.Pos, "the limit %s is already declared at %v", l.Name, other.Pos)
		}
	}
	p.schema.Limits = append(p.schema.Limits, l)
	return l
}

// getLimit returns the value of the engine limit with that name.
func (s *Schema) getLimit(name string) int {
	for _, l := range s.Limits {
		if l.Name == name {
			return l.Value
		}
	}
	panic("schema: the engine has no limit " + name)
}
