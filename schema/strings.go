package schema

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/internal/spreadsheet"
)

var stringsKeys = []string{"file", "fallback"}

// commentColumns are the headers of the columns that a strings sheet may have for its translators.
var commentColumns = []string{"note", "notes", "comment", "comments", "remarks", "context", "description"}

// Strings is the localization sheet.
type Strings struct {
	// Table omits each translation that has an error, so the game shows its fallback.
	Table locale.Table
	Keys  []StringKey // parallel to Table.Keys

	// diagnostics are the errors in translations, which only [Strings.Check] reports.
	diagnostics Diagnostics
	cells       [][]stringCell // by language, then by key
}

// A StringKey is one row of the sheet.
type StringKey struct {
	Decl
	Parameters []locale.Parameter
}

type stringCell struct {
	pos      Pos
	template *locale.Template // nil if the cell is empty or invalid
}

// readStrings reads the strings: block and its sheet.
func (p *parser) readStrings(d *document, n *yaml.Node) {
	if n == nil {
		return
	}
	p.requireEngine(d, n, "strings")
	b := d.readBlock(n, "strings", stringsKeys)
	if b["file"] == nil || b["fallback"] == nil {
		d.reportError(n, "strings needs a file and a fallback language, as in {file: data/strings.csv, fallback: en}")
		return
	}
	fallbackText, ok := d.readText(b["fallback"], "fallback")
	fallback, isLanguage := parseLanguage(fallbackText)
	if !ok || !isLanguage {
		d.reportError(b["fallback"], "fallback is %s; expected a language tag such as en or pt-BR", quote(fallbackText))
		return
	}
	sheet, file := p.readSheet(d, b["file"], []string{"key", fallbackText})
	if sheet == nil {
		return
	}
	s := &Strings{}
	keyColumn := max(0, slices.IndexFunc(sheet.Header, func(c spreadsheet.Cell) bool { return spreadsheet.NormalizeName(c.Text) == "key" }))
	columns := p.readLanguageColumns(s, sheet.Header, keyColumn, file)
	if s.Table.Fallback = findLanguage(s.Table.Languages, fallback.Tag); s.Table.Fallback < 0 {
		d.reportError(b["fallback"], "fallback is %s, but %s has no column with that header", fallback.Tag, file)
		return
	}
	s.Table.Sources, s.cells = make([][]string, len(columns)), make([][]stringCell, len(columns))
	for _, row := range sheet.Rows {
		cells := make([]spreadsheet.Cell, len(columns))
		for i, column := range columns {
			cells[i] = row[column]
		}
		p.readStringRow(s, row[keyColumn], cells, file)
	}
	p.schema.Strings = s
}

func getCellPos(file string, c spreadsheet.Cell) Pos { return Pos{file, c.Line, c.Column} }

func findLanguage(languages []locale.Language, tag string) int {
	return slices.IndexFunc(languages, func(l locale.Language) bool { return l.Tag == tag })
}

// parseLanguage reads a BCP 47 tag, which may be in parentheses after a name: "German (de)".
func parseLanguage(header string) (locale.Language, bool) {
	if _, inner, ok := strings.CutLast(header, "("); ok {
		header = strings.TrimSuffix(inner, ")")
	}
	tag, err := language.Parse(strings.TrimSpace(header))
	if err != nil || tag.IsRoot() {
		return locale.Language{}, false
	}
	name := display.Self.Name(tag)
	if name == "" {
		name = tag.String()
	} else if first, size := utf8.DecodeRuneInString(name); !unicode.Is(unicode.Georgian, first) {
		name = string(unicode.ToTitle(first)) + name[size:]
	}
	script, _ := tag.Script()
	isRightToLeft := slices.Contains([]string{"Arab", "Aran", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"}, script.String())
	return locale.Language{Tag: tag.String(), Name: name, RightToLeft: isRightToLeft}, true
}

// readLanguageColumns fills s.Table.Languages, and returns the column of each.
func (p *parser) readLanguageColumns(s *Strings, header []spreadsheet.Cell, keyColumn int, file string) (columns []int) {
	for column, cell := range header {
		if column == keyColumn || cell.Text == "" || cell.Text[0] == '#' || slices.Contains(commentColumns, strings.ToLower(cell.Text)) {
			continue
		}
		l, ok := parseLanguage(cell.Text)
		switch {
		case !ok:
			p.diagnostics.Add(getCellPos(file, cell), "%s: the header is %s; expected a language tag such as de or pt-BR, or a leading # on a column to ignore", cell.Location(), quote(cell.Text))
		case findLanguage(s.Table.Languages, l.Tag) >= 0:
			p.diagnostics.Add(getCellPos(file, cell), "%s: language %s has a second column; remove one", cell.Location(), l.Tag)
		default:
			// Two regions of one language can have the same name.
			if slices.ContainsFunc(s.Table.Languages, func(other locale.Language) bool { return other.Name == l.Name }) {
				l.Name += " (" + l.Tag + ")"
			}
			s.Table.Languages, columns = append(s.Table.Languages, l), append(columns, column)
		}
	}
	return columns
}

// readStringRow adds one key. cells are parallel to s.Table.Languages.
func (p *parser) readStringRow(s *Strings, keyCell spreadsheet.Cell, cells []spreadsheet.Cell, file string) {
	name, fallbackCell := keyCell.Text, cells[s.Table.Fallback]
	if strings.HasPrefix(name, "#") || name == "" && !slices.ContainsFunc(cells, func(c spreadsheet.Cell) bool { return c.Text != "" }) {
		return
	}
	decl := Decl{Name: name, Go: "String" + toCamelCase(name), Pos: getCellPos(file, keyCell)}
	if toCamelCase(name) == "" || strings.ContainsFunc(name, func(r rune) bool { return isWordSeparator(r) && !strings.ContainsRune("_.- /", r) }) {
		p.diagnostics.Add(decl.Pos, "%s: the key is %s; expected letters and digits, joined by any of _ . - / or spaces", keyCell.Location(), quote(name))
		return
	}
	describe := func(languageIndex int) string {
		return fmt.Sprintf("%s: string %s in %s", cells[languageIndex].Location(), name, s.Table.Languages[languageIndex].Tag)
	}
	original, err := locale.ParseTemplate(fallbackCell.Text)
	if fallbackCell.Text == "" {
		p.diagnostics.Add(getCellPos(file, fallbackCell), "%s is empty; the fallback language needs every string", describe(s.Table.Fallback))
		return
	} else if err != nil {
		p.diagnostics.Add(getCellPos(file, fallbackCell), "%s: %v", describe(s.Table.Fallback), err)
		return
	}
	if !p.global.claim(decl, "", "string "+name) {
		return
	}
	s.Keys, s.Table.Keys = append(s.Keys, StringKey{decl, original.Parameters}), append(s.Table.Keys, name)
	for i, cell := range cells {
		parsed := stringCell{pos: getCellPos(file, cell)}
		if cell.Text == "" {
			if !s.Table.HasRegionalParent(i) {
				s.diagnostics.Add(parsed.pos, "%s has no translation", describe(i))
			}
		} else if parsed.template, err = original.ParseTranslation(cell.Text); err != nil {
			s.diagnostics.Add(parsed.pos, "%s: %v", describe(i), err)
			parsed.template, cell.Text = nil, ""
		} else {
			for _, omission := range parsed.template.ListOmissions(original, s.Table.Languages[i].Tag) {
				s.diagnostics.Add(parsed.pos, "%s: %s", describe(i), omission)
			}
		}
		s.Table.Sources[i], s.cells[i] = append(s.Table.Sources[i], cell.Text), append(s.cells[i], parsed)
	}
}
