package schema

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An entry is a key of a mapping and its value, with aliases followed.
type entry struct{ key, value *yaml.Node }

func resolveAlias(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// isNull reports whether n is absent or has nothing written in it. The word
// null is not special: it is a valid name for an enum value.
func isNull(n *yaml.Node) bool {
	return n == nil || n.Kind == yaml.ScalarNode && n.Style == 0 && (n.Value == "" || n.Value == "~")
}

// isEmpty is isNull where a mapping or a list belongs. There the word null can
// mean nothing else, and it is what YAML tools write for an empty key.
func isEmpty(n *yaml.Node) bool { return isNull(n) || n.Tag == "!!null" }

// describeNode describes n for an error message that says what was expected.
func describeNode(n *yaml.Node) string {
	switch {
	case isNull(n):
		return "nothing"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	}
	return quote(n.Value)
}

// readEntries returns the entries of the mapping n in order, with merge keys
// expanded. A null node is an empty mapping.
func (d *document) readEntries(n *yaml.Node, subject string) []entry {
	if n = resolveAlias(n); isEmpty(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		d.reportError(n, "%s must be a mapping of key: value lines, not %s", subject, describeNode(n))
		return nil
	}
	own := make(map[string]*yaml.Node, len(n.Content)/2)
	for i := 0; i < len(n.Content); i += 2 {
		if key := resolveAlias(n.Content[i]); own[key.Value] == nil {
			own[key.Value] = n.Content[i]
		}
	}
	var all []entry
	for i := 0; i < len(n.Content); i += 2 {
		key, value := resolveAlias(n.Content[i]), resolveAlias(n.Content[i+1])
		switch {
		case key.Kind != yaml.ScalarNode:
			d.reportError(key, "a key in %s must be a name, not %s", subject, describeNode(key))
		case key.Tag == "!!merge":
			for _, source := range listItems(value) {
				for _, e := range d.readEntries(source, "what << merges") {
					if own[e.key.Value] == nil {
						own[e.key.Value] = e.key
						all = append(all, e)
					}
				}
			}
		case own[key.Value] != n.Content[i]:
			d.reportError(n.Content[i], "duplicate %s in %s; the first is on line %d", quote(key.Value), subject, own[key.Value].Line)
		default:
			all = append(all, entry{key, value})
		}
	}
	return all
}

// A block holds the values of a mapping whose keys are fixed.
type block map[string]*yaml.Node

// readBlock reads the mapping n, and reports each key that is not among keys.
func (d *document) readBlock(n *yaml.Node, subject string, keys []string) block {
	b := block{}
	for _, e := range d.readEntries(n, subject) {
		if slices.Contains(keys, e.key.Value) {
			b[e.key.Value] = e.value
			continue
		}
		closest, suggestion := d.suggestKey(&e, keys)
		d.reportError(e.key, "unknown key %s in %s; %s", quote(e.key.Value), subject, suggestion)
		// Continuing as if it were spelled correctly finds the errors inside it,
		// and does not report the key a second time as missing.
		if closest != "" && b[closest] == nil {
			b[closest] = e.value
		}
	}
	return b
}

// suggestKey returns the one of keys that is closest to e's key, if any, and the
// fix. For "key:value" with no space, it also sets e.value.
func (d *document) suggestKey(e *entry, keys []string) (closest, suggestion string) {
	word := e.key.Value
	if key, value, joined := strings.Cut(word, ":"); joined && isNull(e.value) && slices.Contains(keys, key) {
		e.value = newScalarAt(e.key, value)
		return key, "put a space after the colon"
	}
	if _, number := parseInteger(word); number && isNull(e.value) {
		return "", "a comma ends a value, so write a number as 1_000 or 1.5"
	}
	closest, suggestion = d.spellChecker.Closest(word, keys), d.spellChecker.Suggest(word, keys)
	if closest == "" && slices.Contains(keys, "fields") {
		suggestion = "put a field under fields:, or " + suggestion
	}
	return closest, suggestion
}

// newScalarAt returns a scalar that holds text, at n's position.
func newScalarAt(n *yaml.Node, text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: n.Line, Column: n.Column}
}

// findValue returns the value of key in n, or nil. It does not look into merges.
func findValue(n *yaml.Node, key string) *yaml.Node {
	if n != nil && n.Kind == yaml.MappingNode {
		for i := 0; i < len(n.Content); i += 2 {
			if n.Content[i].Value == key {
				return resolveAlias(n.Content[i+1])
			}
		}
	}
	return nil
}

// listItems returns the items of a list, or else n alone.
func listItems(n *yaml.Node) []*yaml.Node {
	switch {
	case isNull(n):
		return nil
	case n.Kind != yaml.SequenceNode:
		return []*yaml.Node{n}
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = resolveAlias(item)
	}
	return items
}

// readList returns the items of the list n. A null node is an empty list.
func (d *document) readList(n *yaml.Node, subject string) []*yaml.Node {
	if isEmpty(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		d.reportError(n, "%s must be a list such as [a, b], not %s", subject, describeNode(n))
		return nil
	}
	return listItems(n)
}

// readText returns the scalar n as it was written, so that no and 1.10 stay text.
func (d *document) readText(n *yaml.Node, subject string) (string, bool) {
	if isNull(n) || n.Kind != yaml.ScalarNode {
		d.reportError(n, "%s must be text, not %s", subject, describeNode(n))
		return "", false
	}
	return n.Value, true
}

// readChoice returns the one of choices that n names, or the first if n is nil.
func (d *document) readChoice(n *yaml.Node, subject string, choices ...string) string {
	if n == nil {
		return choices[0]
	}
	if !slices.Contains(choices, n.Value) {
		d.reportError(n, "%s cannot be %s; %s", subject, describeNode(n), d.spellChecker.Suggest(n.Value, choices))
	}
	return n.Value
}

// readBool reads true or false, and returns fallback if n is nil.
func (d *document) readBool(n *yaml.Node, subject string, fallback bool) bool {
	if n == nil {
		return fallback
	}
	switch strings.ToLower(n.Value) {
	case "true":
		return true
	case "false":
		return false
	}
	d.reportError(n, "%s is %s; expected true or false", subject, describeNode(n))
	return fallback
}

// removeKey returns a copy of the mapping n that lacks key.
func removeKey(n *yaml.Node, key string) *yaml.Node {
	rest := *n
	rest.Content = nil
	for i := 0; i < len(n.Content); i += 2 {
		if n.Content[i].Value != key {
			rest.Content = append(rest.Content, n.Content[i:i+2]...)
		}
	}
	return &rest
}
