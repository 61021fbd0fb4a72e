package schema

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/spreadsheet"
	"go.yaml.in/yaml/v3"
)

// A cellParser reads the text of a cell as a field's value. It rewrites the
// text as the YAML node that a default would be, so that cells and defaults
// share their range checks.
type cellParser struct {
	d           *document // receives the diagnostics, without positions
	layerNames  []string
	enumIndexes map[*Enum]map[string]int // by normalized name; -1 if several values share it

	decimalSeparator byte // 0 if unknown
	floatsUsePoint   bool // with no known separator, 1.234 in a float field is a fraction
}

func (f *Field) isSequence() bool { return f.Count > 0 || f.UpTo > 0 }

func (f *Field) isNumeric() bool {
	return f.Kind >= pool.KindInt8 && f.Kind <= pool.KindFloat64 && !f.Layers
}

// parseCell returns the value of the whole of f, or nil after an error in the text's syntax.
func (p *cellParser) parseCell(f *Field, text, subject string) *Value {
	errorCount := len(*p.d.diagnostics)
	var node *yaml.Node
	switch {
	case (f.Record != nil || f.isSequence()) && strings.IndexAny(text, "[{") == 0:
		if d := readDocument(p.d.file, []byte(text), p.d.diagnostics, p.d.spellChecker); d != nil {
			node = d.root
		}
	case f.isSequence():
		items := splitItems(text, f.Kind != pool.KindText)
		if _, err := spreadsheet.ParseNumber(text, '.'); err == nil && f.isNumeric() && len(items) > 1 {
			p.reportError("%s is %s, which could be one number or %d; write the list in brackets, such as [1, 5] or [1.5]", subject, quote(text), len(items))
		}
		node = p.convertItems(f, items, subject)
	default:
		node = p.convertValue(f, text, subject)
	}
	if len(*p.d.diagnostics) > errorCount {
		return nil
	}
	return p.d.readFieldValue(f, node, subject)
}

func (p *cellParser) reportError(format string, args ...any) {
	p.d.diagnostics.Add(Pos{}, format, args...)
}

func (p *cellParser) convertItems(f *Field, items []string, subject string) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, p.convertValue(f, item, subject))
	}
	return list
}

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$`)

// convertValue returns the node for one of f's values. A text that is not
// valid is passed on unchanged, for [document.readValue] to report.
func (p *cellParser) convertValue(f *Field, text, subject string) *yaml.Node {
	switch {
	case f.Layers:
		text = p.convertLayers(text, subject)
	case f.isNumeric():
		text = p.convertNumber(f, text, subject)
	case f.Kind == pool.KindBool:
		if value, ok := spreadsheet.ParseBool(text); ok {
			text = strconv.FormatBool(value)
		}
	case f.Kind == pool.KindEnum:
		if index, found := p.findEnumValue(f.Enum, text); found {
			text = f.Enum.names[index]
		}
	case f.Kind == pool.KindFlags:
		return p.convertItems(&Field{Kind: pool.KindEnum, Enum: f.Enum}, splitItems(strings.Trim(text, "[]"), false), subject)
	case f.Kind == pool.KindRef:
		p.reportError("%s is %s, but no object exists when a table is compiled; leave the cell empty, or store a name in a string(N) field and look it up with Find", subject, quote(text))
	case f.Kind == pool.KindStruct:
		p.reportError("%s is %s; expected {%s: ...}, or a column for each part, such as %[1]s.%[3]s", subject, quote(text), f.Record.Fields[0].Name)
	case f.Kind == pool.KindColor && hexColor.MatchString(text):
	case f.Record != nil:
		items := splitItems(strings.Trim(text, "()"), true)
		if f.Kind == pool.KindColor && len(items) == 1 {
			p.reportError("%s is %s; expected #rrggbb, #rrggbbaa, or 3 or 4 integers from 0 to 255", subject, quote(text))
			break
		}
		return p.convertItems(f.Record.Fields[0], items, subject)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
}

func (p *cellParser) convertNumber(f *Field, text, subject string) string {
	isFloat, separator := f.Kind == pool.KindFloat32 || f.Kind == pool.KindFloat64, p.decimalSeparator
	if isFloat && p.floatsUsePoint && strings.Contains(text, ".") {
		separator = '.'
	}
	number, err := spreadsheet.ParseNumber(text, separator)
	switch {
	case errors.Is(err, spreadsheet.ErrAmbiguous):
		p.reportError("%s is %s, which could be %s or %s; set the table's decimal_separator to point or comma",
			subject, quote(text), strings.ReplaceAll(text, ",", "."), strings.NewReplacer(",", "", ".", "").Replace(text))
	case err != nil:
	case isFloat:
		return number.String()
	case number.Exponent == 0 && strings.Trim(number.Fraction, "0") == "":
		// An exponent is refused, because a spreadsheet that writes one has rounded the integer.
		number.Fraction = ""
		return number.String()
	}
	return text
}

// convertLayers returns the mask for a list of layer names, or an integer unchanged.
func (p *cellParser) convertLayers(text, subject string) string {
	if _, isInteger := parseInteger(text); isInteger && !slices.Contains(p.layerNames, text) {
		return text
	}
	var mask uint64
	for _, item := range splitItems(strings.Trim(text, "[]"), false) {
		index := slices.Index(p.layerNames, item)
		if index < 0 {
			index = slices.IndexFunc(p.layerNames, func(name string) bool { return spreadsheet.NormalizeName(name) == spreadsheet.NormalizeName(item) })
		}
		if index < 0 {
			p.reportError("%s has %s, which is not a layer; %s", subject, quote(item), p.d.spellChecker.Suggest(item, p.layerNames))
			continue
		}
		mask |= 1 << index
	}
	return strconv.FormatUint(mask, 10)
}

// findEnumValue matches text exactly, or else by its normalized name if only one value has it.
func (p *cellParser) findEnumValue(enum *Enum, text string) (index int, found bool) {
	if index, found = enum.index[text]; found {
		return index, true
	}
	indexes := p.enumIndexes[enum]
	if indexes == nil {
		indexes = make(map[string]int, len(enum.names))
		for i, name := range enum.names {
			name = spreadsheet.NormalizeName(name)
			if _, isShared := indexes[name]; isShared {
				i = -1
			}
			indexes[name] = i
		}
		p.enumIndexes[enum] = indexes
	}
	index, found = indexes[spreadsheet.NormalizeName(text)]
	return index, found && index >= 0
}

// splitItems splits a cell at the first of these that it contains: a semicolon,
// a bar, a comma with a space, a space if splitAtSpaces is set, and a comma.
// That order leaves the decimal commas of "1,5; 2,5" intact.
func splitItems(text string, splitAtSpaces bool) []string {
	for _, separator := range []string{";", "|", ", ", " ", ","} {
		if !strings.Contains(text, separator) || separator == " " && !splitAtSpaces {
			continue
		}
		items := strings.Split(text, separator)
		for i := range items {
			items[i] = strings.TrimSpace(items[i])
		}
		return slices.DeleteFunc(items, func(item string) bool { return item == "" })
	}
	return slices.DeleteFunc([]string{text}, func(item string) bool { return item == "" })
}
