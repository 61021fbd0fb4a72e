package locale

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
)

// A Type is the Go type of a placeholder's argument.
type Type uint8

// The types. A placeholder with no format, such as {name}, takes its type from
// other uses of the name, and is otherwise a string.
const (
	typeUnspecified Type = iota
	TypeString
	TypeInt
	TypeFloat
	TypeKey
)

// String returns the type as Go spells it.
func (t Type) String() string { return [...]string{"", "string", "int", "float64", "locale.Key"}[t] }

// A Parameter is a placeholder's name and type.
type Parameter struct {
	Name string
	Type Type
}

// A Template is a parsed string in one language.
type Template struct {
	nodes []node
	// Parameters are the fallback language's placeholders, sorted by name so that
	// rewording a string never reorders its arguments.
	Parameters []Parameter
}

// A node is literal markup, a value or a choice between branches.
type node struct {
	kind           nodeKind
	markup         string
	name           string
	valueType      Type
	parameterIndex int
	decimalCount   int
	branches       []branch // "other" is last
}

type nodeKind uint8

const (
	nodeLiteral nodeKind = iota
	nodeValue
	nodePlural
	nodeOrdinal
	nodeSelect
)

// A branch is one case of a plural, an ordinal or a select.
type branch struct {
	selector   string // as written
	form       plural.Form
	isExact    bool // the selector is "=exactValue"
	exactValue int64
	nodes      []node
}

// walkNodes yields every node, at any depth.
func walkNodes(nodes []node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for i := range nodes {
			if !yield(&nodes[i]) {
				return
			}
			for _, b := range nodes[i].branches {
				for nested := range walkNodes(b.nodes) {
					if !yield(nested) {
						return
					}
				}
			}
		}
	}
}

// ParseTemplate parses a string of the fallback language, which defines its parameters.
func ParseTemplate(source string) (*Template, error) {
	nodes, err := parseSource(source)
	if err != nil {
		return nil, err
	}
	t := &Template{nodes: nodes}
	types := map[string]Type{}
	for n := range walkNodes(nodes) {
		if n.kind != nodeLiteral && types[n.name] == typeUnspecified {
			types[n.name] = n.valueType
		}
	}
	if len(types) > MaxParameters {
		return nil, fmt.Errorf("it has %d different placeholders; expected at most %d", len(types), MaxParameters)
	}
	for name, valueType := range types {
		t.Parameters = append(t.Parameters, Parameter{name, cmp.Or(valueType, TypeString)})
	}
	slices.SortFunc(t.Parameters, func(a, b Parameter) int { return strings.Compare(a.Name, b.Name) })
	return t, t.bindParameters(t)
}

// ParseTranslation parses a translation of t. It fails if a placeholder is not one
// of t's, or is used as another type.
func (t *Template) ParseTranslation(source string) (*Template, error) {
	nodes, err := parseSource(source)
	if err != nil {
		return nil, err
	}
	translation := &Template{nodes: nodes, Parameters: t.Parameters}
	return translation, translation.bindParameters(t)
}

// bindParameters gives each placeholder its index and type. One with no format
// takes the decimal count of the same name in original.
func (t *Template) bindParameters(original *Template) error {
	for n := range walkNodes(t.nodes) {
		if n.kind == nodeLiteral {
			continue
		}
		n.parameterIndex = slices.IndexFunc(t.Parameters, func(p Parameter) bool { return p.Name == n.name })
		if n.parameterIndex < 0 {
			return fmt.Errorf("the placeholder {%s} is not in the fallback language, which has %s", n.name, t.describeParameters())
		}
		expected := t.Parameters[n.parameterIndex].Type
		if n.valueType != typeUnspecified && n.valueType != expected {
			return fmt.Errorf("the placeholder {%s} is used as %s; expected %s, its type in the fallback language", n.name, n.valueType, expected)
		}
		if n.valueType == typeUnspecified {
			for other := range walkNodes(original.nodes) {
				if other.name == n.name {
					n.decimalCount = max(n.decimalCount, other.decimalCount)
				}
			}
		}
		n.valueType = expected
	}
	return nil
}

func (t *Template) describeParameters() string {
	var names []string
	for _, p := range t.Parameters {
		names = append(names, "{"+p.Name+"}")
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// ListOmissions describes what t, which is in the language tag, lacks: a placeholder
// that original shows, or a plural form that the language needs.
func (t *Template) ListOmissions(original *Template, tag string) (omissions []string) {
	isUsed := map[string]bool{}
	for n := range walkNodes(t.nodes) {
		isUsed[n.name] = true
		if n.kind == nodePlural || n.kind == nodeOrdinal {
			omissions = append(omissions, n.listMissingForms(tag)...)
		}
	}
	for n := range walkNodes(original.nodes) {
		if n.kind == nodeValue && !isUsed[n.name] {
			isUsed[n.name] = true
			omissions = append(omissions, fmt.Sprintf("the placeholder {%s} of the fallback language is missing", n.name))
		}
	}
	return omissions
}

func (n *node) listMissingForms(tag string) (omissions []string) {
	const valuesCoveringEveryForm = 200
	rulesTag, isReported := getPluralTag(tag), map[plural.Form]bool{}
	for value := range int64(valuesCoveringEveryForm) {
		form := n.findPluralForm(rulesTag, value)
		if form != plural.Other && !isReported[form] && n.selectPluralBranch(rulesTag, value).selector == "other" {
			isReported[form] = true
			omissions = append(omissions, fmt.Sprintf("{%s} lacks the plural form %q, which the language uses for %d", n.name, pluralFormNames[form], value))
		}
	}
	return omissions
}

// ListTexts returns the literal markup of every branch of t, and if t shows a
// number, the digits and signs of the language tag.
func (t *Template) ListTexts(tag string) (texts []string) {
	showsNumber := false
	for n := range walkNodes(t.nodes) {
		texts = append(texts, n.markup)
		showsNumber = showsNumber || n.kind == nodeValue && (n.valueType == TypeInt || n.valueType == TypeFloat)
	}
	if showsNumber {
		texts = append(texts, formatNumberSample(tag))
	}
	return texts
}
