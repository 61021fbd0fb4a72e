package schema

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A rewriter collects small edits to the bytes of a file.
type rewriter struct {
	src     []byte
	root    *yaml.Node
	numbers map[*yaml.Node]number // the new value of each scalar or alias that has one
	starts  []int                 // the offset of each line
	edits   []edit
	added   map[*yaml.Node]int              // how many keys each mapping has gained
	keys    map[*yaml.Node]map[string]entry // each mapping's own entries, aliases not followed
}

func newRewriter(src []byte, root *yaml.Node) *rewriter {
	return &rewriter{
		src: src, root: root, starts: findLineStarts(src),
		numbers: map[*yaml.Node]number{}, added: map[*yaml.Node]int{}, keys: map[*yaml.Node]map[string]entry{},
	}
}

// A number is a setting's new value.
type number struct {
	unit  Unit
	value int
}

type edit struct {
	from, to int
	text     string
}

// lineBreak matches what the YAML library counts as the end of a line.
var lineBreak = regexp.MustCompile(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`)

func findLineStarts(src []byte) []int {
	starts := []int{len(src) - len(bytes.TrimPrefix(src, []byte(byteOrderMark)))}
	for _, at := range lineBreak.FindAllIndex(src, -1) {
		starts = append(starts, at[1])
	}
	return starts
}

func (r *rewriter) findOffset(n *yaml.Node) int {
	at := r.starts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRune(r.src[at:])
		at += size
	}
	return at
}

func (r *rewriter) findChild(n *yaml.Node, key string) (entry, bool) {
	if r.keys[n] == nil {
		r.keys[n] = map[string]entry{}
		for i := 0; i+1 < len(n.Content); i += 2 {
			r.keys[n][resolveAlias(n.Content[i]).Value] = entry{n.Content[i], n.Content[i+1]}
		}
	}
	e, ok := r.keys[n][key]
	return e, ok
}

// set makes the number at path, below e, be v. Where it cannot, it does nothing.
func (r *rewriter) set(e entry, path []string, v number) {
	if len(path) == 0 {
		r.numbers[e.value] = v
		return
	}
	if next, ok := r.findChild(e.value, path[0]); ok {
		r.set(next, path[1:], v)
		return
	}
	if _, merges := r.findChild(e.value, "<<"); merges && len(path) > 1 {
		return // A new mapping could hide all of a merged one.
	}
	text := v.format("")
	for _, key := range slices.Backward(path[1:]) {
		text = "{" + key + ": " + text + "}"
	}
	r.add(e, path[0]+": "+text)
}

// visitUnchangedAliases visits the aliases under n that have no new number, though
// their anchor has.
func (r *rewriter) visitUnchangedAliases(n *yaml.Node, visit func(*yaml.Node)) {
	if r.numbers[n.Alias] != (number{}) && r.numbers[n] == (number{}) {
		visit(n)
	}
	for _, child := range n.Content {
		r.visitUnchangedAliases(child, visit)
	}
}

// nodeProperties matches the anchor and the tag that may stand before a value.
var nodeProperties = regexp.MustCompile(`^(?:[&!]\S*\s+)*["']?`)

// findTextStart returns the offset of n's own text.
func (r *rewriter) findTextStart(n *yaml.Node) int {
	at := r.findOffset(n)
	return at + len(nodeProperties.Find(r.src[at:]))
}

func (r *rewriter) replace(n *yaml.Node, text string) {
	old := n.Value
	if n.Kind == yaml.AliasNode {
		old = "*" + old
	}
	if at := r.findTextStart(n); bytes.HasPrefix(r.src[at:], []byte(old)) {
		r.edits = append(r.edits, edit{at, at + len(old), text})
	}
}

// add puts one more "key: value" into the mapping of e.
func (r *rewriter) add(e entry, text string) {
	n := e.value
	r.added[n]++
	switch {
	case n.Style&yaml.FlowStyle != 0 && len(n.Content) > 0 && n.Content[0].Line > n.Line:
		r.addLine(n.Line, n.Content[0].Column-1, text+",")
	case n.Style&yaml.FlowStyle != 0:
		if len(n.Content) > 0 {
			text += ", "
		} else if r.added[n] > 1 {
			text = ", " + text
		}
		at := r.findTextStart(n) + len("{")
		r.edits = append(r.edits, edit{at, at, text})
	case n == r.root:
		r.addLine(r.findLastLine(), n.Content[0].Column-1, text)
	case n.Kind == yaml.MappingNode:
		// Right under the mapping's own key, no comment is separated from its line.
		r.addLine(e.key.Line, n.Content[0].Column-1, text)
	case n.Kind == yaml.ScalarNode:
		if n.Value != "" && r.added[n] == 1 {
			r.replace(n, "") // It is ~ or null.
		}
		r.addLine(e.key.Line, e.key.Column+1, text)
	}
}

// findLastLine returns the number of the line before the document's end marker, or
// else of the file's last.
func (r *rewriter) findLastLine() int {
	for line := r.root.Content[0].Line; line < len(r.starts); line++ {
		if rest := r.src[r.starts[line]:]; bytes.HasPrefix(rest, []byte("...")) || bytes.HasPrefix(rest, []byte("---")) {
			return line
		}
	}
	return len(r.starts)
}

// addLine puts text on a new line, below the line with that number.
func (r *rewriter) addLine(below, indent int, text string) {
	at := len(r.src)
	if below < len(r.starts) {
		at = r.starts[below]
	}
	newline := "\n"
	if first := lineBreak.Find(r.src); len(first) > 0 && first[0] == '\r' {
		newline = string(first)
	}
	if text = strings.Repeat(" ", indent) + text; slices.Contains([]byte("\r\n"), r.src[at-1]) {
		text += newline
	} else {
		text = newline + text
	}
	r.edits = append(r.edits, edit{at, at, text})
}

func (r *rewriter) apply() []byte {
	for n, v := range r.numbers {
		if r.numbers[n.Alias] != v { // An alias stays if its anchor takes the same number.
			r.replace(n, v.format(resolveAlias(n).Value))
		}
	}
	slices.SortStableFunc(r.edits, func(a, b edit) int { return a.from - b.from })
	var out []byte
	done := 0
	for _, e := range r.edits {
		out = append(append(out, r.src[done:e.from]...), e.text...)
		done = e.to
	}
	return append(out, r.src[done:]...)
}

// format returns v in the style of old: with its digit groups, and with a
// space before the unit if it had one.
func (v number) format(old string) string {
	value, suffix := v.value, ""
	for i := 1; v.unit == ArenaBytes && value%1024 == 0 && i < len(byteUnits); i++ {
		value, suffix = value/1024, byteUnits[i]
	}
	if suffix != "" && strings.Contains(old, " ") {
		suffix = " " + suffix
	}
	digits := strconv.Itoa(value)
	for i := len(digits) - 3; i > 0 && strings.Contains(old, "_"); i -= 3 {
		digits = digits[:i] + "_" + digits[i:]
	}
	return digits + suffix
}
