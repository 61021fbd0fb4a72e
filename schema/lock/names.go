package lock

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
)

// A savedName is a name that a save may hold, other than the layout's.
type savedName struct {
	kind  save.NameKind
	level string // the map that has it, for a map layer or a tileset
	name  string
}

type nameSet map[savedName]bool

func (s nameSet) listSorted() []savedName {
	return slices.SortedFunc(maps.Keys(s), func(a, b savedName) int {
		return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name))
	})
}

func (s nameSet) containsAll(other nameSet) bool {
	for name := range other {
		if !s[name] {
			return false
		}
	}
	return true
}

// An inventory is the names that a game has now.
type inventory struct {
	names      nameSet
	source     *sourceScan
	unreadable map[string]error // by the path of a map
}

func takeInventory(s *schema.Schema) *inventory {
	inv := &inventory{names: nameSet{}, source: new(sourceScan), unreadable: map[string]error{}}
	if s.Engine == nil {
		return inv
	}
	inv.source = scanSource(s, inv.names)
	for _, file := range s.Assets.Files {
		if levels.MayBeMap(s.Assets.FS, file.Name) {
			inv.addMap(s, file.Name)
		}
	}
	return inv
}

func (inv *inventory) addMap(s *schema.Schema, level string) {
	m, err := tiled.Load(s.Assets.FS, level)
	if errors.Is(err, tiled.ErrNotMap) {
		return
	}
	if inv.names[savedName{save.Levels, "", level}] = true; err != nil {
		inv.unreadable[level] = err
		return
	}
	for _, layer := range m.Layers {
		if layer.Kind == tiled.TileLayer {
			inv.names[savedName{save.MapLayers, level, layer.Name}] = true
		}
	}
	for _, tileset := range m.Tilesets {
		inv.names[savedName{save.Tilesets, level, tileset.Name}] = true
	}
}

// getReadErrors returns what keeps the inventory from being complete.
func (inv *inventory) getReadErrors() error {
	errs := []error{inv.source.err}
	for _, level := range slices.Sorted(maps.Keys(inv.unreadable)) {
		errs = append(errs, inv.unreadable[level])
	}
	return errors.Join(errs...)
}

// mayHave reports whether the game has the name, or may have it in a file that
// cannot be read or in a call that computes its argument.
func (inv *inventory) mayHave(n savedName) bool {
	switch {
	case inv.names[n]:
		return true
	case n.level != "":
		return inv.unreadable[n.level] != nil
	case n.kind == save.Levels && path.Ext(n.name) != "":
		return false
	}
	return inv.source.mayDeclare(n.kind, n.name)
}

// checkNames reports each of r's names that the game has lost.
func (c *checker) checkNames(r *release, inv *inventory) {
	renames := c.schema.Renames
	for _, shipped := range r.names.listSorted() {
		current := shipped
		if shipped.level != "" {
			current.level, _ = renames.Follow(save.Levels, shipped.level)
			if !inv.names[savedName{save.Levels, "", current.level}] {
				continue // The level's own name covers it.
			}
		}
		exists := func(name string) bool {
			return inv.mayHave(savedName{shipped.kind, current.level, name}) ||
				slices.Contains(renames, save.Rename{Kind: shipped.kind, Old: name, New: name})
		}
		var resolution save.Resolution
		if current.name, resolution = renames.Resolve(shipped.kind, shipped.name, exists); resolution == save.Missing {
			c.add(r, c.findPosition("", ""), "%s is gone; %s", current.describe(), suggestNameFix(current, r, shipped.level, inv))
			continue
		}
		// An old name that exists wins over its rename. That is wrong if the new name
		// has appeared beside it since.
		successor, _ := renames.Follow(shipped.kind, shipped.name)
		if successor != shipped.name && inv.names[savedName{shipped.kind, current.level, shipped.name}] &&
			inv.names[savedName{shipped.kind, current.level, successor}] && !r.names[savedName{shipped.kind, shipped.level, successor}] {
			c.diagnostics.Add(c.findPosition("", ""), "saves of %s would load wrongly: %s was renamed to %q, and something new has its name; give that another name",
				r.getLatestVersion(), current.describe(), successor)
		}
	}
}

func (n savedName) describe() string {
	text := fmt.Sprintf("the %s %q", strings.ReplaceAll(strings.TrimSuffix(string(n.kind), "s"), "_", " "), n.name)
	if n.level != "" {
		text += " of " + n.level
	}
	return text
}

// suggestNameFix names the successor if only one name of that kind is new since r.
func suggestNameFix(missing savedName, r *release, shippedLevel string, inv *inventory) string {
	var added []string
	for n := range inv.names {
		if n.kind == missing.kind && n.level == missing.level && !r.names[savedName{n.kind, shippedLevel, n.name}] {
			added = append(added, strconv.Quote(n.name))
		}
	}
	successor := "NEW"
	if len(added) == 1 {
		successor = added[0]
	}
	return fmt.Sprintf("if it was renamed write `renamed: {%s: {%q: %s}}`, or else write `removed: {%[1]s: [%[2]q]}` at the top of the schema", missing.kind, missing.name, successor)
}

const namesKeyword = "names "

// appendNames writes a line for each name, or for each map's layers or tilesets.
func appendNames(text []byte, names nameSet) []byte {
	var previous savedName
	for _, n := range names.listSorted() {
		switch {
		case n.level == "":
			text = fmt.Appendf(text, "%s%s", namesKeyword, n.kind)
		case n.level != previous.level || n.kind != previous.kind:
			text = fmt.Appendf(text, "%s%s in %q", namesKeyword, n.kind, n.level)
		default:
			text = text[:len(text)-len("\n")]
		}
		text, previous = fmt.Appendf(text, " %q\n", n.name), n
	}
	return text
}

// parseLine adds the names of a line: names KIND [in "LEVEL"] "NAME"...
func (s nameSet) parseLine(line string) (ok bool) {
	kind, rest, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(line, namesKeyword)), " ")
	rest, hasLevel := strings.CutPrefix(strings.TrimSpace(rest), "in ")
	var words []string
	for rest = strings.TrimSpace(rest); rest != ""; {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return false
		}
		word, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
		words, rest = append(words, word), strings.TrimSpace(rest[len(quoted):])
	}
	level := ""
	if hasLevel && len(words) > 0 {
		level, words = words[0], words[1:]
	}
	for _, name := range words {
		s[savedName{save.NameKind(kind), level, name}] = true
	}
	return len(words) > 0
}
