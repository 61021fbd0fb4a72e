package schema

import (
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/narrowphase"
	"go.yaml.in/yaml/v3"
)

// The keys of an arena.
var (
	arenaKeys       = []string{"size", "min", "max", "adapt"}
	narrowphaseKeys = []string{"max_iterations"}
)

// The arenas that every engine world has.
const (
	stepArena        = "step"
	narrowphaseArena = "narrowphase"
)

// An Arena is a stack of scratch memory. It is fixed if Min == Max.
type Arena struct {
	Decl
	Min, Max int
	Adapt    bool
	// Ranged is set if the schema gives a min and a max, even equal ones.
	Ranged bool
	// MaxIterations is set for the narrowphase's arena, whose size follows from it.
	MaxIterations int

	derived bool // its size follows from other settings
}

// Key returns the schema key that sets a's maximum size.
func (a *Arena) Key() string {
	switch {
	case a.MaxIterations > 0:
		return "arenas." + a.Name + ".max_iterations"
	case a.Ranged:
		return "arenas." + a.Name + ".max"
	}
	return "arenas." + a.Name + ".size"
}

func (p *parser) readArenas(d *document, n *yaml.Node) {
	s, declared := p.schema, map[string]bool{}
	entries := d.readEntries(n, "arenas")
	for _, e := range entries {
		declared[e.key.Value] = true
	}
	for _, name := range []string{stepArena, narrowphaseArena} {
		if s.Engine != nil && !declared[name] {
			entries = append(entries, entry{key: &yaml.Node{Kind: yaml.ScalarNode, Value: name, Line: 1, Column: 1}})
		}
	}
	fields := newScope(&p.diagnostics, "Arenas.")
	for _, e := range entries {
		a := &Arena{Decl: d.readDecl(e.key, e.value, "an arena", "")}
		if e.value == nil {
			a.Doc = ""
		}
		subject := "arena " + a.Name
		if a.Name == narrowphaseArena {
			b := d.readBlock(e.value, subject, narrowphaseKeys)
			a.MaxIterations = d.readCount(b["max_iterations"], "max_iterations", narrowphase.MinIterations, narrowphase.MaxIterations, narrowphase.DefaultIterations)
			a.Min = narrowphase.ArenaSize(a.MaxIterations)
			a.Max, a.derived = a.Min, true
			p.global.claim(a.Decl, "MaxIterations", "the bound of "+subject)
		} else {
			p.readArenaSize(d, a, e, subject)
		}
		switch {
		case !fields.claim(a.Decl, "", subject):
		case !a.Ranged:
			p.global.claim(a.Decl, "ArenaSize", "the size of "+subject)
		default:
			p.global.claim(a.Decl, "ArenaMin", "the minimum of "+subject)
			p.global.claim(a.Decl, "ArenaMax", "the maximum of "+subject)
		}
		s.Arenas = append(s.Arenas, a)
	}
}

func (p *parser) readArenaSize(d *document, a *Arena, e entry, subject string) {
	if !isEmpty(e.value) && e.value.Kind == yaml.ScalarNode {
		d.reportError(e.value, "%s must be a mapping; did you mean {size: %s}?", subject, e.value.Value)
		return
	}
	before := len(p.diagnostics)
	b := d.readBlock(e.value, subject, arenaKeys)
	size := d.readByteSize(b["size"], "the size of "+subject)
	a.Min, a.Max = d.readByteSize(b["min"], "the min of "+subject), d.readByteSize(b["max"], "the max of "+subject)
	a.Adapt, a.Ranged = d.readBool(b["adapt"], "adapt", false), a.Max > 0
	switch {
	case len(p.diagnostics) > before:
	case size > 0 && (a.Min > 0 || a.Max > 0 || a.Adapt):
		d.reportError(e.key, "%s has a size, which fixes it, and also min, max or adapt; keep one or the other", subject)
	case size > 0:
		a.Min, a.Max = size, size
	case len(b) == 0 && a.Name == stepArena && p.schema.Engine != nil:
		a.Min = defaultStepSize(p.schema.Engine)
		a.Max, a.derived = a.Min, true
	case a.Max == 0 && a.Min > 0:
		d.reportError(e.key, "%s has a min but no max; add a max, or write size for a fixed arena", subject)
	case a.Max == 0:
		d.reportError(e.key, "%s has no size; write {size: 64KiB}, or {min: 64KiB, max: 4MiB} for one that grows", subject)
	case a.Min > a.Max:
		d.reportError(b["min"], "the min of %s, %s, is above its max, %s", subject, FormatBytes(a.Min), FormatBytes(a.Max))
	case a.Min == 0:
		d.reportError(e.key, "%s has a max but no min; add the bytes to reserve at the start, or write size for a fixed arena", subject)
	}
}

// defaultStepSize returns the scratch that a physics step needs with the
// engine's limits as they are.
func defaultStepSize(engine *Schema) int {
	return scratch.Size(engine.getLimit("actors"), engine.getLimit("contacts"), engine.getLimit("joints"))
}
