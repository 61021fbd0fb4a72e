package locale

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"

	"github.com/akgl-go/akgl/engine/text"
)

const (
	maxNestingDepth = 8
	maxDecimalCount = 9
)

var pluralFormNames = []string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

// A parser reads a subset of ICU MessageFormat. Unlike in ICU, an apostrophe is
// ordinary text, and a backslash escapes.
type parser struct{ rest string }

func parseSource(source string) ([]node, error) {
	p := parser{rest: source}
	nodes, err := p.parseNodes("", 0)
	if err == nil && p.rest != "" {
		err = errors.New(`a "}" has no "{"; write \} for the character itself`)
	}
	return nodes, err
}

// parseNodes reads up to an unmatched "}". pluralName is what "#" stands for, if not empty.
func (p *parser) parseNodes(pluralName string, depth int) (nodes []node, err error) {
	var literal strings.Builder
	flushLiteral := func() {
		if literal.Len() > 0 {
			nodes = append(nodes, node{markup: literal.String()})
			literal.Reset()
		}
	}
	for p.rest != "" && p.rest[0] != '}' {
		c := p.rest[0]
		if tagLength := text.MeasureTag(p.rest); tagLength > 0 && !strings.ContainsAny(p.rest[:tagLength], "{}") {
			literal.WriteString(p.rest[:tagLength])
			p.rest = p.rest[tagLength:]
			continue
		}
		switch p.rest = p.rest[1:]; {
		case c == '[':
			literal.WriteString("[[") // An argument after it must not be able to complete a tag.
		case c == '\\' && strings.HasPrefix(p.rest, "n"):
			literal.WriteByte('\n')
			p.rest = p.rest[1:]
		case c == '\\' && p.rest != "" && strings.IndexByte(`{}#\`, p.rest[0]) >= 0:
			literal.WriteByte(p.rest[0])
			p.rest = p.rest[1:]
		case c == '#' && pluralName != "":
			flushLiteral()
			nodes = append(nodes, node{kind: nodeValue, name: pluralName, valueType: TypeInt})
		case c == '{':
			placeholder, err := p.parsePlaceholder(pluralName, depth)
			if err != nil {
				return nil, err
			}
			flushLiteral()
			nodes = append(nodes, placeholder)
		default:
			literal.WriteByte(c)
		}
	}
	flushLiteral()
	return nodes, nil
}

// readField returns the trimmed text up to the next delimiter, and that delimiter, or 0 at the end.
func (p *parser) readField() (field string, delimiter byte) {
	end := strings.IndexAny(p.rest, ",{}")
	if end < 0 {
		return strings.TrimSpace(p.rest), 0
	}
	field, delimiter, p.rest = strings.TrimSpace(p.rest[:end]), p.rest[end], p.rest[end+1:]
	return field, delimiter
}

// parsePlaceholder reads what follows a "{".
func (p *parser) parsePlaceholder(pluralName string, depth int) (n node, err error) {
	name, delimiter := p.readField()
	isInvalid := func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	if delimiter == 0 || delimiter == '{' {
		return n, errors.New(`a "{" has no "}"; write \{ for the character itself`)
	} else if name == "" || strings.ContainsFunc(name, isInvalid) {
		return n, fmt.Errorf("the placeholder name is %.40q; expected ASCII letters, digits and underscores", name)
	}
	if n = (node{kind: nodeValue, name: name}); delimiter == '}' {
		return n, nil
	}
	format, delimiter := p.readField()
	switch {
	case format == "key" && delimiter == '}':
		n.valueType = TypeKey
	case format == "number" && delimiter == '}':
		n.valueType = TypeInt
	case format == "number" && delimiter == ',':
		style, delimiter := p.readField()
		zeros, ok := strings.CutPrefix(style, ".")
		if !ok || delimiter != '}' || strings.Trim(zeros, "0") != "" || len(zeros) > maxDecimalCount {
			return n, fmt.Errorf("the number style of {%s} is %.40q; expected a period and up to %d zeros, as in {%[1]s, number, .00}", name, style, maxDecimalCount)
		}
		n.valueType, n.decimalCount = TypeFloat, len(zeros)
	case format == "plural" && delimiter == ',':
		n.kind, n.valueType, pluralName = nodePlural, TypeInt, name
	case format == "selectordinal" && delimiter == ',':
		n.kind, n.valueType, pluralName = nodeOrdinal, TypeInt, name
	case format == "select" && delimiter == ',':
		n.kind, n.valueType = nodeSelect, TypeString
	default:
		return n, fmt.Errorf("the format of {%s} is %.40q; expected number or key, or plural, selectordinal or select and then a comma and its cases", name, format)
	}
	if n.kind != nodeValue {
		err = p.parseBranches(&n, pluralName, depth+1)
	}
	return n, err
}

// parseBranches reads the cases of n and the "}" after them.
func (p *parser) parseBranches(n *node, pluralName string, depth int) (err error) {
	if depth > maxNestingDepth {
		return fmt.Errorf("{%s} is nested %d deep; expected at most %d", n.name, depth, maxNestingDepth)
	}
	findBranch := func(selector string) int {
		return slices.IndexFunc(n.branches, func(b branch) bool { return b.selector == selector })
	}
	for {
		selector, delimiter := p.readField()
		if selector == "" && delimiter == '}' {
			break
		}
		if selector == "" || delimiter != '{' {
			return fmt.Errorf("the cases of {%s} are malformed at %.40q; expected cases such as one {# coin} other {# coins}, and then a \"}\"", n.name, selector)
		}
		b := branch{selector: selector}
		if n.kind != nodeSelect {
			value, hasEquals := strings.CutPrefix(selector, "=")
			b.exactValue, err = strconv.ParseInt(value, 10, 64)
			b.isExact = hasEquals && err == nil
			form := slices.Index(pluralFormNames, selector)
			if b.form = plural.Form(max(form, 0)); form < 0 && !b.isExact {
				return fmt.Errorf("a case of {%s} is %.40q; expected zero, one, two, few, many, other or a number such as =0", n.name, selector)
			}
		}
		if findBranch(selector) >= 0 {
			return fmt.Errorf("{%s} has the case %.40q twice", n.name, selector)
		}
		if b.nodes, err = p.parseNodes(pluralName, depth); err != nil {
			return err
		}
		if p.rest == "" {
			return fmt.Errorf(`the case %.40q of {%s} has no "}"`, selector, n.name)
		}
		p.rest, n.branches = p.rest[1:], append(n.branches, b)
	}
	other, last := findBranch("other"), len(n.branches)-1
	if other < 0 {
		return fmt.Errorf(`{%s} has no case "other"`, n.name)
	}
	n.branches[other], n.branches[last] = n.branches[last], n.branches[other]
	return nil
}
