package schema

// checkProfileScope refuses links between the profile and the saves. They are
// separate files, and a handle from one means nothing beside another version of
// the other.
func (p *parser) checkProfileScope() {
	for _, t := range p.schema.Types {
		if t.Profile && t.Actor {
			p.diagnostics.Add(t.Pos, "type %s cannot have both scope: profile and actor: true, since actors belong to a run; put the actor on another type", t.Name)
		}
		p.checkReferenceScope(t, &t.Record, map[*Record]bool{})
	}
}

func (p *parser) checkReferenceScope(owner *Type, r *Record, visited map[*Record]bool) {
	if visited[r] {
		return
	}
	visited[r] = true
	for _, f := range r.Fields {
		switch {
		case f.Unsaved:
		case f.Record != nil:
			p.checkReferenceScope(owner, f.Record, visited)
		case f.Target != nil && f.Target.Profile != owner.Profile:
			p.diagnostics.Add(f.Pos, "%s.%s is a reference from %s to %s, and only one of them has scope: profile, which is stored in another file; store a name or an enum value instead",
				r.Name, f.Name, owner.Name, f.Target.Name)
		}
	}
}
