package lock

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/internal/semver"
	"github.com/akgl-go/akgl/schema"
)

// isSupportedBy reports whether s means to load r's saves.
func (r *release) isSupportedBy(s *schema.Schema) bool {
	return !s.ExactSaves || slices.Contains(r.versions, s.Game.Version)
}

type checker struct {
	schema      *schema.Schema
	diagnostics schema.Diagnostics
	positions   map[[2]string]schema.Pos // by the Owner and Member of a layout.Break
	reported    map[string]bool
}

// check goes from the newest release back, and reports each diagnostic once.
func check(s *schema.Schema, types []layout.Type, releases []*release, current *inventory) error {
	c := checker{schema: s, positions: findPositions(s), reported: map[string]bool{}}
	shrunk := make([]bool, len(types))
	matches := make([]*layout.Match, len(releases))
	for i, r := range slices.Backward(releases) {
		shipped := r.types
		if c.checkIdentity(r); r.isSupportedBy(s) {
			c.checkNames(r, current)
		} else { // "saves: exact" does not apply to the profile.
			shipped = slices.DeleteFunc(slices.Clone(shipped), func(t layout.Type) bool { return !t.Profile })
		}
		match := layout.MatchTypes(shipped, types, s.Dropped)
		matches[i] = layout.MatchTypes(r.types, types, s.Dropped)
		if i+1 < len(releases) {
			c.reportReusedNames(r, match.FindReusedNames(matches[i+1], releases[i+1].versions[0]))
		}
		for _, b := range match.Compare() {
			c.add(r, c.findPosition(b.Owner, b.Member), "%s", b.Message)
		}
		// Only the newest release with more objects needs acknowledging: it
		// was itself checked against those before it.
		for j, required := range match.GetRequiredCapacities() {
			if required > types[j].Capacity && !shrunk[j] {
				shrunk[j] = true
				c.checkCapacity(r, types[j], required)
			}
		}
	}
	return c.diagnostics.Err()
}

// findPosition returns the top of the schema for what is not declared in it.
func (c *checker) findPosition(owner, member string) schema.Pos {
	return cmp.Or(c.positions[[2]string{owner, member}], schema.Pos{File: c.schema.File, Line: 1, Col: 1})
}

func (c *checker) add(r *release, pos schema.Pos, format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !c.reported[message] {
		c.reported[message] = true
		c.diagnostics.Add(pos, "saves of %s would not load: %s", r.getLatestVersion(), message)
	}
}

// reportReusedNames leaves out the engine's own types, which a game cannot rename, and
// which mean the same if it gives up the engine and later takes it back.
func (c *checker) reportReusedNames(r *release, incompatibilities []layout.Incompatibility) {
	for _, b := range incompatibilities {
		if pos, declared := c.positions[[2]string{b.Owner, b.Member}]; declared {
			c.diagnostics.Add(pos, "saves of %s would load wrongly: %s", r.getLatestVersion(), b.Message)
		}
	}
}

func (c *checker) checkIdentity(r *release) {
	const dropSuggestion = "or else delete the earlier releases from " + FileName
	game, top := c.schema.Game, c.findPosition("", "")
	if r.name != game.Name {
		c.add(r, top, "game.name was %q and is now %q; change it back, %s", r.name, game.Name, dropSuggestion)
	}
	if r.uri != game.URI {
		c.add(r, top, "game.uri was %s and is now %s; change it back, %s", r.uri, game.URI, dropSuggestion)
	}
	if semver.IsOlder(game.Version, r.getLatestVersion()) {
		c.add(r, top, "game.version is now %s, which is older; raise it", game.Version)
	}
	if c.schema.ExactSaves && !r.exact && slices.ContainsFunc(r.versions, func(v string) bool { return v != game.Version }) {
		c.add(r, top, "`saves: exact` refuses every other version; remove it, %s", dropSuggestion)
	}
}

func (c *checker) checkCapacity(r *release, t layout.Type, required int) {
	if c.schema.Shrunk[t.Name] == required {
		return
	}
	c.diagnostics.Add(c.findPosition(t.Name, ""), "saves of %s can need up to %d %s objects, and any that needs more than %d would be refused; raise %s to %[2]d, or else accept that with `shrunk: {%[3]s: %[2]d}` at the top of the schema",
		r.getLatestVersion(), required, t.Name, t.Capacity, t.Key)
}

// findPositions finds where each type, struct, field and enum of s is declared.
func findPositions(s *schema.Schema) map[[2]string]schema.Pos {
	found := map[[2]string]schema.Pos{}
	records := slices.Clone(s.Structs)
	for _, t := range s.Types {
		records = append(records, &t.Record)
	}
	for _, r := range records {
		found[[2]string{r.Name, ""}] = r.Pos
		for _, f := range r.Fields {
			found[[2]string{r.Name, f.Name}] = f.Pos
		}
	}
	for _, e := range s.Enums {
		found[[2]string{e.Name, ""}] = e.Pos
	}
	if len(s.Layers) > 0 {
		found[[2]string{layout.LayersName, ""}] = s.Layers[0].Pos
	}
	return found
}
