// Package lock keeps a schema able to load the saves of a game's releases.
//
// [Record] adds the layout being shipped to akgl.lock, beside the schema.
// [Check] then refuses any change that could make a save of a recorded release
// fail or lose data. It applies the rules that loading does, from package
// layout, to every value that a save could hold. The lock also lists the levels,
// map layers, tilesets, sprites, characters and shapes that saves refer to by name.
package lock

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/schema"
)

// FileName is what a game's lock is called.
const FileName = "akgl.lock"

// Record adds s's version, layout and names to its lock, keeping earlier releases.
// It reports whether the file changed. It fails, and writes nothing, if [Check]
// does, or if a map or a Go file cannot be parsed.
func Record(s *schema.Schema) (changed bool, err error) {
	releases, err := read(s)
	if err != nil {
		return false, err
	}
	types, current := getLayout(s), takeInventory(s)
	if err := cmp.Or(current.getReadErrors(), check(s, types, releases, current)); err != nil {
		return false, err
	}
	last := len(releases) - 1
	if last < 0 || releases[last].exact != s.ExactSaves || !current.names.containsAll(releases[last].names) ||
		!bytes.Equal(layout.Format(releases[last].types), layout.Format(types)) {
		releases, last = append(releases, &release{name: s.Game.Name, uri: s.Game.URI, exact: s.ExactSaves, types: types}), last+1
	}
	r := releases[last]
	if !slices.Contains(r.versions, s.Game.Version) {
		r.versions = append(r.versions, s.Game.Version)
	} else if r.names.containsAll(current.names) {
		return false, nil
	}
	r.names = current.names
	return true, atomicfile.WriteBytes(Path(s), format(releases))
}

// Check returns [schema.Diagnostics] for each way in which s could fail to load a
// save of a locked release, with what to write. It passes if there is no lock,
// and fails if the lock cannot be read.
func Check(s *schema.Schema) error {
	releases, err := read(s)
	if err != nil || len(releases) == 0 {
		return err
	}
	var current *inventory
	if slices.ContainsFunc(releases, func(r *release) bool { return len(r.names) > 0 }) {
		current = takeInventory(s)
	}
	return check(s, getLayout(s), releases, current)
}

// Capacities returns, by schema key, the maximum object count that a save of a locked
// release has in each of s's pools. It is empty if there is no lock.
func Capacities(s *schema.Schema) (map[string]int, error) {
	releases, err := read(s)
	if err != nil {
		return nil, err
	}
	types, capacities := getLayout(s), map[string]int{}
	for _, r := range releases {
		for j, required := range layout.MatchTypes(r.types, types, s.Dropped).GetRequiredCapacities() {
			if key := types[j].Key; key != "" && required > 0 && (r.isSupportedBy(s) || types[j].Profile) {
				capacities[key] = max(capacities[key], required)
			}
		}
	}
	return capacities, nil
}

// getLayout returns the layout of s's pools, as a running game has it.
func getLayout(s *schema.Schema) []layout.Type {
	pools, tables := s.Pools(), s.Tables()
	types := make([]layout.Type, len(pools))
	for i, t := range pools {
		if types[i] = (layout.Type{Type: tables[i], Capacity: t.Capacity}); t.Actor {
			types[i].Component = schema.ActorType
		}
	}
	layout.NameLayers(types, s.LayerTable())
	return types
}
