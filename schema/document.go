package schema

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/akgl-go/akgl/internal/suggest"
	"go.yaml.in/yaml/v3"
)

// A document is one YAML file, and the list that collects its diagnostics.
type document struct {
	file         string
	lines        []string
	root         *yaml.Node
	diagnostics  *Diagnostics
	spellChecker *suggest.SpellChecker
}

const byteOrderMark = "\ufeff"

// readDocument parses src. If it is not one YAML document within the limits,
// it records why and returns nil.
func readDocument(file string, src []byte, diagnostics *Diagnostics, spellChecker *suggest.SpellChecker) *document {
	if len(src) > maxFileBytes {
		diagnostics.Add(Pos{file, 1, 1}, "the file is over the limit of %s for a schema", FormatBytes(maxFileBytes))
		return nil
	}
	text := strings.ReplaceAll(strings.TrimPrefix(string(src), byteOrderMark), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	d := &document{file: file, lines: strings.Split(text, "\n"), diagnostics: diagnostics, spellChecker: spellChecker}
	if bad := slices.IndexFunc(d.lines, func(s string) bool { return !utf8.ValidString(s) || strings.Contains(s, "\x00") }); bad >= 0 {
		diagnostics.Add(Pos{file, bad + 1, 1}, "this line is not UTF-8 text; save the file as UTF-8")
		return nil
	}

	documents, read, err := decodeDocuments(d.lines)
	switch {
	case err != nil:
		d.reportSyntaxError(err, read)
	case len(documents) == 0:
		diagnostics.Add(Pos{file, 1, 1}, "the schema is empty; start with a game: block that has a name, a version and a uri")
	case len(documents) > 1:
		d.reportError(documents[1], "a second YAML document starts here; a schema is one document, so remove the ---")
	case d.measureNode(documents[0], 0, map[*yaml.Node]extent{}).nodes <= maxNodes:
		d.root = documents[0].Content[0]
		return d
	}
	return nil
}

// An extent is the size of a node with its aliases expanded.
type extent struct{ nodes, depth int }

// measureNode finds n's extent in time linear in the file. Past a limit it
// records a diagnostic and returns more than maxNodes nodes.
func (d *document) measureNode(n *yaml.Node, level int, anchors map[*yaml.Node]extent) extent {
	overLimit := extent{nodes: maxNodes + 1}
	// Long text counts as several nodes, since each use of it costs its length.
	e := extent{nodes: 1 + (len(n.Value)+len(n.HeadComment)+len(n.LineComment)+len(n.FootComment))/16}
	if n.Kind == yaml.AliasNode {
		var closed bool
		if e, closed = anchors[n.Alias]; !closed {
			d.reportError(n, "the alias *%s is inside its own anchor", n.Value)
			return overLimit
		}
	}
	if level+e.depth > maxYAMLDepth {
		d.reportError(n, "lists and mappings nest past the limit of %d levels", maxYAMLDepth)
		return overLimit
	}
	for _, child := range n.Content {
		c := d.measureNode(child, level+1, anchors)
		if c.nodes > maxNodes {
			return overLimit
		}
		e = extent{e.nodes + c.nodes, max(e.depth, c.depth+1)}
		if e.nodes > maxNodes {
			d.reportError(child, "with its aliases expanded, the schema passes the limit of %d keys and values", maxNodes)
			return overLimit
		}
	}
	if n.Anchor != "" {
		anchors[n] = e
	}
	return e
}

func (d *document) pos(n *yaml.Node) Pos { return Pos{d.file, n.Line, n.Column} }

func (d *document) reportError(n *yaml.Node, format string, args ...any) {
	d.diagnostics.Add(d.pos(n), format, args...)
}

// readComment returns the comment lines directly above key, if key starts its
// line, followed by the comment that ends the line. A comment that is indented
// further than key belongs to the block above, as a commented-out field does.
func (d *document) readComment(key, value *yaml.Node) string {
	var lines []string
	if at := key.Line - 1; at < len(d.lines) && key.Column-1 <= len(d.lines[at])-len(strings.TrimLeft(d.lines[at], " -")) {
		for _, line := range slices.Backward(d.lines[:at]) {
			if text := strings.TrimLeft(line, " \t"); !strings.HasPrefix(text, "#") || len(line)-len(text) >= key.Column {
				break
			}
			lines = append(lines, line)
		}
		slices.Reverse(lines)
	}
	if key.LineComment != "" {
		lines = append(lines, key.LineComment)
	} else if value != nil && value.Line == key.Line && value.LineComment != "" {
		lines = append(lines, value.LineComment)
	}
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimLeft(line, " \t#"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
