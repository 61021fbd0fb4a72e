package locale

import (
	"iter"
	"math"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/unicode/bidi"

	"github.com/akgl-go/akgl/engine/text"
)

const (
	firstStrongIsolate = "\u2068"
	popIsolate         = "\u2069"
	rightToLeftMark    = "\u200f"
)

// A writer appends to a buffer that never grows.
type writer struct {
	buffer     []byte
	overflowed bool
}

func (w *writer) writeString(s string) {
	if w.overflowed = w.overflowed || len(w.buffer)+len(s) > cap(w.buffer); !w.overflowed {
		w.buffer = append(w.buffer, s...)
	}
}

// writeArgument writes s so that it is neither markup nor able to reorder the text around it.
func (w *writer) writeArgument(s string, isRightToLeft bool) {
	needsIsolate := isRightToLeft || strings.ContainsFunc(s, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL || properties.Class() == bidi.AN
	})
	if needsIsolate {
		w.writeString(firstStrongIsolate)
	}
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch isDirectionalControl := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'; {
		case r == '[':
			w.writeString("[[")
		case !isDirectionalControl:
			w.writeString(s[:size])
		}
		s = s[size:]
	}
	if needsIsolate {
		w.writeString(popIsolate)
	}
}

// Text returns a string that has no placeholders, in the current language. The
// result stays valid. For another key it returns the key's name.
func (c *Catalog) Text(key Key) text.Markup {
	if e := c.findEntry(key); e != nil {
		return e.constant
	}
	return ""
}

// Format returns a message in the current language. The result is valid until the
// next frame is drawn. If the frame's results exceed engine.formatted_text, it
// returns "…" and counts a refusal.
func (c *Catalog) Format(m Message) text.Markup {
	start := len(c.output.buffer)
	if e := c.findEntry(m.key); e != nil {
		c.writeNodes(&c.output, e.language, e.template.nodes, &m.arguments)
	}
	return c.finishOutput(start)
}

// FormatInt returns n as the current language writes it. Otherwise it is like [Catalog.Format].
func (c *Catalog) FormatInt(n int) text.Markup {
	start := len(c.output.buffer)
	c.checkNotInTick()
	c.current.numbers.writeInt(&c.output, int64(n))
	return c.finishOutput(start)
}

// FormatFloat is [Catalog.FormatInt] for x rounded to 0 to 9 decimals.
func (c *Catalog) FormatFloat(x float64, decimalCount int) text.Markup {
	start := len(c.output.buffer)
	c.checkNotInTick()
	c.current.numbers.writeFloat(&c.output, x, decimalCount)
	return c.finishOutput(start)
}

func (c *Catalog) finishOutput(start int) text.Markup {
	w := &c.output
	if w.overflowed {
		w.buffer, w.overflowed = w.buffer[:start], false
		c.limit.SetUsed(c.limit.Capacity)
		_ = c.limit.Refuse() // The engine reports the counter.
		return "…"
	}
	c.limit.SetUsed(len(w.buffer))
	return text.Markup(unsafe.String(unsafe.SliceData(w.buffer[start:]), len(w.buffer)-start))
}

func (c *Catalog) writeNodes(w *writer, l *compiledLanguage, nodes []node, arguments *[MaxParameters]Argument) {
	for i := range nodes {
		n := &nodes[i]
		switch argument := &arguments[n.parameterIndex]; n.kind {
		case nodeLiteral:
			w.writeString(n.markup)
		case nodeValue:
			c.writeValue(w, l, n, argument)
		case nodePlural, nodeOrdinal:
			c.writeNodes(w, l, n.selectPluralBranch(l.pluralTag, argument.number).nodes, arguments)
		case nodeSelect:
			index := 0
			for index < len(n.branches)-1 && n.branches[index].selector != argument.text {
				index++
			}
			c.writeNodes(w, l, n.branches[index].nodes, arguments)
		}
	}
}

func (c *Catalog) writeValue(w *writer, l *compiledLanguage, n *node, argument *Argument) {
	switch n.valueType {
	case TypeString:
		w.writeArgument(argument.text, l.RightToLeft)
	case TypeInt:
		l.numbers.writeInt(w, argument.number)
	case TypeFloat:
		l.numbers.writeFloat(w, math.Float64frombits(uint64(argument.number)), n.decimalCount)
	case TypeKey:
		if entries := c.current.entries; argument.number >= 0 && argument.number < int64(len(entries)) {
			w.writeString(string(entries[argument.number].constant))
		}
	}
}

// ListSamples yields the languages' names and every variant of every string of the
// current language, with sample arguments, for [text.Renderer.SetLanguage].
func (c *Catalog) ListSamples() iter.Seq[text.Markup] {
	return func(yield func(text.Markup) bool) {
		var samples []string
		for _, l := range c.languages {
			samples = append(samples, l.Name)
		}
		for _, sign := range []int{1, -1} {
			samples = append(samples, c.formatSample(c.current, &node{valueType: TypeInt}, sign))
			for _, e := range c.current.entries {
				if sign > 0 || len(e.template.Parameters) > 0 {
					samples = append(samples, c.expandVariants(e.language, e.template.nodes, sign)...)
				}
			}
		}
		for _, sample := range samples {
			if !yield(text.Markup(sample)) {
				return
			}
		}
	}
}

// expandVariants returns the text of each combination of branches, up to a limit
// beyond which a variant is shaped when it is first drawn.
func (c *Catalog) expandVariants(l *compiledLanguage, nodes []node, sign int) []string {
	const maxVariantCount = 256
	variants := []string{""}
	for i := range nodes {
		var suffixes, extended []string
		switch n := &nodes[i]; n.kind {
		case nodeLiteral:
			suffixes = []string{n.markup}
		case nodeValue:
			suffixes = []string{c.formatSample(l, n, sign)}
		default:
			for _, b := range n.branches {
				suffixes = append(suffixes, c.expandVariants(l, b.nodes, sign)...)
			}
		}
		for _, prefix := range variants {
			for _, suffix := range suffixes[:min(len(suffixes), maxVariantCount-len(extended))] {
				extended = append(extended, prefix+suffix)
			}
		}
		variants = extended
	}
	return variants
}

func (c *Catalog) formatSample(l *compiledLanguage, n *node, sign int) string {
	w := writer{buffer: make([]byte, 0, 64)}
	sample := [...]Argument{TypeString: StringArgument("a"), TypeInt: IntArgument(sign), TypeFloat: FloatArgument(float64(sign)), TypeKey: KeyArgument(-1)}[n.valueType]
	c.writeValue(&w, l, n, &sample)
	return string(w.buffer)
}
