package tiled

import (
	"bytes"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A node is an element of Tiled's XML formats. JSON is converted to the same
// tree, so that each element is interpreted in one function.
type node struct {
	doc      *document
	line     int
	tag      string
	attrs    []attr
	children []*node
	text     []byte
}

type attr struct{ name, value string }

// A document is one file being read.
type document struct {
	*loader
	name string
}

// setError records an error at a line, unless an earlier one is recorded.
func (d *document) setError(line int, format string, args ...any) {
	if d.err == nil {
		d.err = assetfs.Errorf(d.name, line, format, args...)
	}
}

// consumeLimit adds n to a limit's usage, and reports whether loading can
// continue.
func (d *document) consumeLimit(line int, used *int, n, limit int, unit string) bool {
	if *used += n; *used > limit {
		d.setError(line, "%w: a map may have at most %d %s; split it", assetfs.ErrTooLarge, limit, unit)
	}
	return d.err == nil
}

// addElement counts one element at a nesting depth, and reports whether loading
// can continue.
func (d *document) addElement(line, depth int) bool {
	return d.consumeLimit(line, &depth, 0, MaxDepth, "levels of nesting") && d.addElements(line, 1)
}

func (d *document) addElements(line, n int) bool {
	return d.consumeLimit(line, &d.elementCount, n, MaxElements, "elements")
}

// parseXML returns the root element, or nil after a failure.
func (d *document) parseXML(text []byte) *node {
	in := bytes.NewReader(text) // The decoder does not read ahead of a ByteReader.
	dec := xml.NewDecoder(in)
	dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // ReadText has decoded it.
	stack, skippedLineCount := []*node{{}}, 0
	for d.err == nil {
		line, _ := dec.InputPos()
		line += skippedLineCount
		token, err := dec.Token()
		if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
			d.setError(e.Line+skippedLineCount, "not valid XML: %s", e.Msg)
		} else if err != nil {
			d.setError(line, "not valid XML: %w", err)
		}
		top := stack[len(stack)-1]
		switch t := token.(type) {
		case xml.StartElement:
			n := &node{doc: d, line: line, tag: t.Name.Local, attrs: make([]attr, len(t.Attr))}
			for i, a := range t.Attr {
				n.attrs[i] = attr{a.Name.Local, a.Value}
			}
			if n.tag == "tile" && top.holdsCells() {
				// There is one of these for each cell, so keep them as CSV.
				top.text = append(append(bytes.TrimSpace(top.text), n.getStringOr("gid", "0")...), ',')
			} else if d.addElement(line, len(stack)) {
				top.children = append(top.children, n)
			}
			if stack = append(stack, n); n.holdsCells() {
				n.text = readRawText(in, text)
				skippedLineCount += bytes.Count(n.text, []byte{'\n'})
			}
		case xml.EndElement:
			if stack = stack[:len(stack)-1]; len(stack) == 1 {
				return top
			}
		case xml.CharData:
			if len(top.children) == 0 {
				top.text = append(top.text, t...)
			}
		}
	}
	return nil
}

func (n *node) holdsCells() bool { return n.tag == "data" || n.tag == "chunk" }

// readRawText advances in, which has just read a start tag of text, to the next
// markup, and returns the skipped bytes. Cell data is most of a file, and the
// XML decoder would spend more time on it than on all the rest of loading.
func readRawText(in *bytes.Reader, text []byte) []byte {
	start := len(text) - in.Len()
	if bytes.HasSuffix(text[:start], []byte("/>")) {
		return nil
	}
	raw, _, _ := bytes.Cut(text[start:], []byte{'<'})
	raw, _, _ = bytes.Cut(raw, []byte{'&'})
	_, _ = in.Seek(int64(len(raw)), io.SeekCurrent) // It stays within text.
	return slices.Clip(raw)
}

func (n *node) setError(format string, args ...any) { n.doc.setError(n.line, format, args...) }

// findChild returns the first child with that tag, or nil.
func (n *node) findChild(tag string) *node {
	for _, k := range n.children {
		if k.tag == tag {
			return k
		}
	}
	return nil
}

// iterateChildren yields the children with that tag, until loading fails.
func (n *node) iterateChildren(tag string) func(func(*node) bool) {
	return func(yield func(*node) bool) {
		for _, k := range n.children {
			if k.tag == tag && (n.doc.err != nil || !yield(k)) {
				return
			}
		}
	}
}

func (n *node) lookupAttribute(name string) (value string, ok bool) {
	for _, a := range n.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (n *node) getString(name string) string {
	value, _ := n.lookupAttribute(name)
	return value
}

// getStringOr returns a trimmed attribute, or fallback if that is empty.
func (n *node) getStringOr(name, fallback string) string {
	if value := strings.TrimSpace(n.getString(name)); value != "" {
		return value
	}
	return fallback
}

// getClass reads "class" or "type": Tiled's versions differ in which they
// write.
func (n *node) getClass(fallback string) string {
	return n.getStringOr("class", n.getStringOr("type", fallback))
}

// maxNumber bounds every number in a file, so that sums and products of a few
// of them stay finite.
const maxNumber = 1 << 30

func parseNumber(s string) (float64, bool) {
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil && math.Abs(v) <= maxNumber
}

func (n *node) getNumber(name string, fallback float64) float64 {
	s := n.getStringOr(name, "")
	if s == "" {
		return fallback
	}
	v, ok := parseNumber(s)
	if !ok {
		n.setError("%s %s is %.40q; expected a number between -%[4]d and %[4]d", n.tag, name, s, maxNumber)
		return fallback
	}
	return v
}

func (n *node) getFloat(name string, fallback float32) float32 {
	return float32(n.getNumber(name, float64(fallback)))
}

func (n *node) getInt(name string) int { return int(math.Round(n.getNumber(name, 0))) }

// getIntAtLeast reads an integer that must be at least minValue.
func (n *node) getIntAtLeast(name string, minValue int) int {
	v := n.getInt(name)
	if v < minValue {
		n.setError("%s %s is %d; expected at least %d", n.tag, name, v, minValue)
	}
	return max(v, minValue)
}

func (n *node) getPoint(x, y string) image.Point { return image.Pt(n.getInt(x), n.getInt(y)) }

func (n *node) getVector(x, y string, fallback geom.Vec2) geom.Vec2 {
	return geom.V(n.getFloat(x, fallback.X), n.getFloat(y, fallback.Y))
}

func (n *node) getBool(name string, fallback bool) bool {
	v, err := strconv.ParseBool(n.getStringOr(name, strconv.FormatBool(fallback)))
	if err != nil {
		n.setError("%s %s is %.40q; expected 1 or 0", n.tag, name, n.getString(name))
	}
	return v
}

// getChoiceIndex returns the index of an attribute's value in names, or 0 if
// the attribute is absent.
func (n *node) getChoiceIndex(name string, names ...string) int {
	i := slices.Index(names, strings.ToLower(n.getStringOr(name, names[0])))
	if i < 0 {
		n.setError("%s %s is %.40q; expected one of %s", n.tag, name, n.getString(name), strings.Join(names, ", "))
	}
	return max(i, 0)
}

func (n *node) getColor(name string, fallback geom.Color) geom.Color {
	s := n.getStringOr(name, "")
	if s == "" {
		return fallback
	}
	c, ok := ParseColor(s)
	if !ok {
		n.setError("%s %s is %.40q; expected #RRGGBB or #AARRGGBB", n.tag, name, s)
	}
	return c
}

// ParseColor reads a color as Tiled writes it: RRGGBB or AARRGGBB, with or
// without a leading #.
func ParseColor(s string) (geom.Color, bool) {
	s = strings.TrimPrefix(s, "#")
	if len(s) == 3 {
		s = string([]byte{s[0], s[0], s[1], s[1], s[2], s[2]})
	}
	if len(s) == 6 {
		s = "ff" + s
	}
	c, err := hex.DecodeString(s)
	if err != nil || len(c) != 4 {
		return geom.Color{}, false
	}
	return geom.Color{A: c[0], R: c[1], G: c[2], B: c[3]}, true
}
