package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Properties is an element's custom properties, in order of name.
type Properties []Property

// A Property is one custom property. Its methods treat nil as absent, so
// props.Get("speed").Number() needs no nil check.
type Property struct {
	Name string
	// Type is "string", "int", "float", "bool", "color", "file", "object",
	// "class" or "list". JSON does not record the types of a class's members:
	// without a project file, numbers there are "float", and colors and files are "string".
	Type       string
	CustomType string // the name of its enum or class, if it has one
	// Value is as written, but a file is its name in the file system. An
	// object is its ID, or 0 for none.
	Value string
	// EnumNames is the comma-separated names of an enum that is saved as a number,
	// if the project file defines them.
	EnumNames string
	// IsDefault is set if the value is a class's default in the project file.
	IsDefault bool
	// Members is the members of a class, or the items of a list, in order and with
	// no names. Without a project file, members left at their defaults are absent.
	Members Properties
	File    string // where it is written
	Line    int

	number                    float64
	color                     geom.Color
	isNumber, isBool, isColor bool
}

// Get returns the property with that name or, failing that, one whose name is
// the same by [MatchNames], or nil.
func (ps Properties) Get(name string) *Property {
	var similar *Property
	for i := range ps {
		if ps[i].Name == name {
			return &ps[i]
		} else if similar == nil && MatchNames(ps[i].Name, name) {
			similar = &ps[i]
		}
	}
	return similar
}

// MatchNames reports whether two names are equal when letter case, spaces,
// hyphens and underscores are ignored, as max_health, MaxHealth and "max
// health" are.
func MatchNames(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, " -_"), strings.TrimLeft(b, " -_")
		if a == "" || b == "" {
			return a == b
		}
		x, m := utf8.DecodeRuneInString(a)
		y, n := utf8.DecodeRuneInString(b)
		if unicode.ToLower(x) != unicode.ToLower(y) {
			return false
		}
		a, b = a[m:], b[n:]
	}
}

// Text returns the property's Value, or "" if it is absent.
func (p *Property) Text() string {
	if p == nil {
		return ""
	}
	return p.Value
}

// Number returns the property's value if it reads as a finite number, whatever
// its Type: before Tiled 0.16 every property was a string.
func (p *Property) Number() (value float64, ok bool) {
	if p == nil || !p.isNumber {
		return 0, false
	}
	return p.number, true
}

// Bool returns the property's value if it is true, false, 1 or 0.
func (p *Property) Bool() (value, ok bool) {
	if p == nil || !p.isBool {
		return false, false
	}
	return p.number != 0, true
}

// Color returns the property's value if it is #RRGGBB or #AARRGGBB. A color
// that is unset in Tiled is empty, so not ok.
func (p *Property) Color() (value geom.Color, ok bool) {
	if p == nil || !p.isColor {
		return geom.Color{}, false
	}
	return p.color, true
}

// readProperties reads the properties of an element.
func (n *node) readProperties() Properties {
	var ps Properties
	for list := range n.iterateChildren("properties") {
		for p := range list.iterateChildren("property") {
			ps = append(ps, p.readProperty())
		}
	}
	return ps.deduplicate()
}

// deduplicate sorts ps in place, and keeps the last property of each name.
func (ps Properties) deduplicate() Properties {
	slices.Reverse(ps)
	slices.SortStableFunc(ps, func(a, b Property) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(ps, func(a, b Property) bool { return a.Name == b.Name })
}

// inheritProperties returns own with the properties of base that it does not override.
func (n *node) inheritProperties(base, own Properties) Properties {
	switch {
	case len(own) == 0:
		return base
	case len(base) == 0 || !n.doc.addElements(n.line, len(base)):
		return own
	}
	return slices.Concat(base, own).deduplicate()
}

func (n *node) readProperty() Property {
	p := Property{
		Name: n.getString("name"), Type: n.getStringOr("type", "string"), CustomType: n.getString("propertytype"),
		File: n.doc.name, Line: n.line,
	}
	switch p.Type {
	case "class":
		p.Members = n.readProperties()
		return p
	case "list":
		for item := range n.iterateChildren("item") {
			p.Members = append(p.Members, item.readProperty())
		}
		return p
	}
	var declared bool
	if p.Value, declared = n.lookupAttribute("value"); !declared || p.Value == "" && strings.TrimSpace(string(n.text)) != "" {
		p.Value = string(n.text)
	}
	p.resolveFilePath()
	trimmed := strings.TrimSpace(p.Value)
	if v, err := strconv.ParseFloat(trimmed, 64); err == nil && v-v == 0 {
		p.number, p.isNumber, p.isBool = v, true, v == 0 || v == 1
	} else if strings.EqualFold(trimmed, "true") {
		p.number, p.isBool = 1, true
	} else if strings.EqualFold(trimmed, "false") {
		p.isBool = true
	} else if strings.HasPrefix(trimmed, "#") {
		p.color, p.isColor = ParseColor(trimmed)
	}
	return p
}

// resolveFilePath converts a file property's relative path to a name in the file system.
func (p *Property) resolveFilePath() {
	if p.Type == "file" && p.Value != "" && !strings.Contains(p.Value, "://") {
		p.Value = assetfs.Join(p.File, p.Value)
	}
}
