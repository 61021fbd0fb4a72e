package text

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Markup is text with tags:
//
//	[color=#ffcc00]gold[/color]   #rrggbb or #rrggbbaa; they nest
//	[icon=coin]                   an image from [Renderer.SetIcon]
//	[action=jump]                 the button bound to an action
//	[[                            a literal [
//
// Anything else in brackets is drawn as written. A string is never read as markup:
// convert only text that the game wrote, and add the rest with [Buffer.AddEscaped].
type Markup string

// firstIconRune is icon 0 in parsed markup. It starts the last private use plane.
const firstIconRune = 0x100000

const (
	maxTagBytes   = 80
	maxColorDepth = 16
	maxIconCount  = 1<<16 - 2
)

// A Button is what [action=NAME] draws: the icon called Name if there is one, or
// else Label in brackets. The zero Button is that of an unbound action.
type Button struct{ Name, Label string }

type icon struct{ image draw.Image }

// getWidth returns the icon's width in ems.
func (i icon) getWidth() float32 {
	return float32(i.image.Width()) / float32(max(i.image.Height(), 1))
}

// SetIcon sets the image that [icon=name] draws, one em high. An icon named after
// a button, such as "space", is also what [action=...] draws for that button. The
// first call for a name allocates, so make it while loading. It panics past 65,534 names.
func (r *Renderer) SetIcon(name string, image draw.Image) {
	index, ok := r.markup.iconIndices[name]
	if !ok {
		if index = len(r.layout.icons); index > maxIconCount {
			panic("text: SetIcon was called with over 65534 different names")
		}
		r.markup.iconIndices[strings.Clone(name)] = index
		r.layout.icons = append(r.layout.icons, icon{})
	}
	if (icon{image}).getWidth() != r.layout.icons[index].getWidth() {
		r.layout.clearParagraphs()
	}
	r.layout.icons[index].image = image
}

// PlainText returns m without its tags and icons. The result is valid until the
// Renderer is next given markup.
func (r *Renderer) GetPlainText(m Markup) string {
	plain := r.markup.parse(m)
	if !r.markup.hasIcons {
		return plain
	}
	kept := r.markup.plain[:0]
	for i := 0; i < len(plain); {
		character, size := utf8.DecodeRuneInString(plain[i:])
		if character < firstIconRune {
			kept = append(kept, plain[i:i+size]...)
		}
		i += size
	}
	return viewAsString(kept)
}

// A colorSpan colors the text from start up to the next span.
type colorSpan struct {
	start     int32
	color     geom.Color
	isDefault bool
}

func findSpanColor(spans []colorSpan, offset int, defaultColor geom.Color) geom.Color {
	index := sort.Search(len(spans), func(i int) bool { return int(spans[i].start) > offset }) - 1
	if index < 0 || spans[index].isDefault {
		return defaultColor
	}
	return multiplyAlpha(spans[index].color, defaultColor.A)
}

// A markupParser separates markup into plain text and color spans, in fixed buffers.
type markupParser struct {
	iconIndices   map[string]int
	resolveAction func(string) (Button, bool)
	limit         *limit.Counter
	actionName    []byte // a copy for resolveAction, so that the markup does not escape

	plain      []byte
	colorSpans []colorSpan
	hasIcons   bool
	colorStack [maxColorDepth]geom.Color
	colorDepth int
}

func (p *markupParser) initialize(c Config, counter *limit.Counter) {
	*p = markupParser{
		iconIndices: map[string]int{}, resolveAction: c.ResolveAction, limit: counter, actionName: make([]byte, 0, maxTagBytes),
		plain: make([]byte, 0, 2*c.CacheSize), colorSpans: make([]colorSpan, 0, c.CacheSize/8),
	}
}

// parse returns the plain text of m, in which each icon is a rune from firstIconRune on.
func (p *markupParser) parse(m Markup) string {
	p.plain, p.colorSpans, p.hasIcons, p.colorDepth = p.plain[:0], p.colorSpans[:0], false, 0
	rest := string(m)
	if strings.IndexByte(rest, '[') < 0 {
		return rest
	}
	for rest != "" {
		literal, _, _ := strings.Cut(rest, "[")
		p.appendLiteral(literal)
		if rest = rest[len(literal):]; rest == "" {
			break
		}
		length := MeasureTag(rest)
		if length == 0 || !p.applyTag(rest[1:length-1]) {
			length = 1
			p.appendLiteral("[")
		}
		rest = rest[length:]
	}
	return viewAsString(p.plain)
}

// appendLiteral appends s, with U+FFFD for any character that would be read as an
// icon and for any invalid byte, which could combine into one across a tag.
func (p *markupParser) appendLiteral(s string) {
	for _, r := range s {
		if r >= firstIconRune {
			r = utf8.RuneError
		}
		if !p.appendRune(r) {
			return
		}
	}
}

func (p *markupParser) appendRune(r rune) bool {
	if len(p.plain)+utf8.UTFMax > cap(p.plain) {
		_ = p.limit.Refuse() // The engine reports the counter.
		return false
	}
	p.plain = utf8.AppendRune(p.plain, r)
	return true
}

// MeasureTag returns the length of the well-formed tag or "[[" that starts s, or 0.
func MeasureTag(s string) int {
	if strings.HasPrefix(s, "[[") {
		return len("[[")
	}
	end := strings.IndexByte(s[:min(len(s), maxTagBytes)], ']')
	if end < 0 || s[0] != '[' {
		return 0
	}
	name, value, _ := strings.Cut(s[1:end], "=")
	_, isColor := parseColor(value)
	if s[1:end] == "/color" || name == "color" && isColor || (name == "icon" || name == "action") && value != "" && !strings.Contains(value, "[") {
		return end + 1
	}
	return 0
}

func parseColor(value string) (c geom.Color, ok bool) {
	digits, ok := strings.CutPrefix(value, "#")
	if !ok || len(digits) != 6 && len(digits) != 8 || strings.Trim(digits, "0123456789abcdefABCDEF") != "" {
		return c, false
	}
	bits, _ := strconv.ParseUint(digits, 16, 32) // The digits were checked.
	if len(digits) == 6 {
		bits = bits<<8 | 0xff
	}
	return geom.Color{R: uint8(bits >> 24), G: uint8(bits >> 16), B: uint8(bits >> 8), A: uint8(bits)}, true
}

// applyTag applies the contents of a well-formed tag. It returns false if the tag
// names an unknown icon or action, which is then drawn as written.
func (p *markupParser) applyTag(contents string) bool {
	switch name, value, _ := strings.Cut(contents, "="); name {
	case "": // "[["
		p.appendLiteral("[")
	case "color":
		p.colorStack[min(p.colorDepth, maxColorDepth-1)], _ = parseColor(value)
		p.colorDepth++
		p.startColorSpan()
	case "/color":
		p.colorDepth = max(p.colorDepth-1, 0)
		p.startColorSpan()
	case "icon":
		return p.appendIcon(value)
	case "action":
		if p.resolveAction == nil {
			return false
		}
		p.actionName = append(p.actionName[:0], value...)
		button, ok := p.resolveAction(viewAsString(p.actionName))
		if ok && !p.appendIcon(button.Name) {
			// An isolate keeps the brackets with the label in right-to-left text.
			p.appendLiteral("\u2066[")
			p.appendLiteral(button.Label)
			p.appendLiteral("]\u2069")
		}
		return ok
	}
	return true
}

func (p *markupParser) appendIcon(name string) bool {
	index, ok := p.iconIndices[name]
	if ok {
		p.hasIcons = p.appendRune(firstIconRune+rune(index)) || p.hasIcons
	}
	return ok
}

func (p *markupParser) startColorSpan() {
	if len(p.colorSpans) == cap(p.colorSpans) {
		_ = p.limit.Refuse() // The engine reports the counter.
		return
	}
	span := colorSpan{start: int32(len(p.plain)), isDefault: p.colorDepth == 0}
	if !span.isDefault {
		span.color = p.colorStack[min(p.colorDepth, maxColorDepth)-1]
	}
	p.colorSpans = append(p.colorSpans, span)
}
