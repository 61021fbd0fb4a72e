package schema

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// A nameHistory checks the was: and dropped: names among one set of fields, values
// or types. A name in an old save must have exactly one meaning.
type nameHistory struct {
	d     *document
	where string
	live  map[string]bool
	old   []formerName
}

type formerName struct {
	name, use string
	pos       Pos
}

func newNameHistory(d *document, where string) *nameHistory {
	return &nameHistory{d: d, where: where, live: map[string]bool{}}
}

// readFormerNames reads one name, or a list of them.
func (d *document) readFormerNames(n *yaml.Node, key string) []string {
	var names []string
	for _, item := range listItems(n) {
		if name, ok := d.readName(item, "an entry of "+key); ok {
			names = append(names, name)
		}
	}
	return names
}

// addCurrent records a name in use, and returns the earlier names that was gives it.
func (h *nameHistory) addCurrent(name string, was *yaml.Node) []string {
	names := h.d.readFormerNames(was, "was")
	if was == nil {
		h.live[name] = true
	} else {
		h.addRenamed(name, names, h.d.pos(was))
	}
	return names
}

func (h *nameHistory) addRenamed(name string, was []string, pos Pos) {
	h.live[name] = true
	for _, old := range was {
		if old != name { // Its own name tells the lock that the name is reused intentionally.
			h.old = append(h.old, formerName{old, "the old name of " + name, pos})
		}
	}
}

// finish reports each name with two meanings, and returns the dropped names.
func (h *nameHistory) finish(dropped *yaml.Node) []string {
	names := h.d.readFormerNames(dropped, "dropped")
	for _, name := range names {
		h.old = append(h.old, formerName{name, "dropped", h.d.pos(dropped)})
	}
	uses := map[string]string{}
	for _, old := range h.old {
		switch other, isDuplicate := uses[old.name]; {
		case h.live[old.name]:
			h.d.diagnostics.Add(old.pos, "%s cannot be %s while %s still has one of that name; old saves would load into the new one, so give that another name", quote(old.name), old.use, h.where)
		case isDuplicate && other == old.use:
			h.d.diagnostics.Add(old.pos, "duplicate %s in %s", quote(old.name), h.where)
		case isDuplicate:
			h.d.diagnostics.Add(old.pos, "%s in %s cannot be both %s and %s; keep one", quote(old.name), h.where, other, old.use)
		}
		uses[old.name] = old.use
	}
	return names
}

// readDroppedAndShrunk reads the top-level dropped: and shrunk: keys.
func (p *parser) readDroppedAndShrunk(d *document, dropped, shrunk *yaml.Node) {
	s, h := p.schema, newNameHistory(d, "the schema")
	var names []string
	for _, t := range s.Pools() {
		if !t.Builtin || p.builtin { // Saves tell the engine's types from a game's.
			h.addRenamed(t.Name, t.Was, t.Pos)
		}
		names = append(names, t.Name)
	}
	s.Dropped = h.finish(dropped)

	s.Shrunk = map[string]int{}
	for _, e := range d.readEntries(shrunk, "shrunk") {
		if !slices.Contains(names, e.key.Value) {
			d.reportError(e.key, "unknown type %s in shrunk; %s", quote(e.key.Value), d.spellChecker.Suggest(e.key.Value, names))
		}
		s.Shrunk[e.key.Value] = d.readCount(e.value, "the shipped capacity of "+e.key.Value, 1, maxCapacity, 1)
	}
}
