package schema

import (
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A Decl is something that a schema names.
type Decl struct {
	Name string // as the schema spells it; saves and maps use this
	Go   string // its identifier in the emitted code
	Doc  string // its comment, as plain lines of text
	Pos  Pos
}

// isWordSeparator reports whether r is neither a letter nor a digit.
func isWordSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// toCamelCase joins the words of name with a capital each: max_health is MaxHealth.
// Two numbers stay apart, so that tile_1_12 and tile_11_2 differ.
func toCamelCase(name string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(name, isWordSeparator) {
		first, size := utf8.DecodeRuneInString(word)
		if last, _ := utf8.DecodeLastRuneInString(b.String()); unicode.IsDigit(last) && unicode.IsDigit(first) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToUpper(first))
		b.WriteString(word[size:])
	}
	return b.String()
}

// readName reads a name: letters, digits and underscores.
func (d *document) readName(n *yaml.Node, subject string) (string, bool) {
	name, ok := d.readText(n, "the name of "+subject)
	if !ok {
		return "", false
	}
	invalidIndex := strings.IndexFunc(name, func(r rune) bool { return r != '_' && isWordSeparator(r) })
	r, _ := utf8.DecodeRuneInString(name[max(invalidIndex, 0):])
	switch {
	case len(name) > maxNameBytes:
		d.reportError(n, "the name %s is over the limit of %d bytes", quote(name), maxNameBytes)
	case toCamelCase(name) == "":
		d.reportError(n, "%s cannot name %s: it needs a letter or a digit", quote(name), subject)
	case unicode.IsMark(r):
		d.reportError(n, "%s cannot name %s: Go allows no combining mark, such as %+q, in a name; use a letter that has its accent built in", quote(name), subject, r)
	case invalidIndex >= 0:
		d.reportError(n, "%s cannot name %s: %+q is not a letter, a digit or an underscore; did you mean %s?", quote(name), subject, r, quote(toSnakeCase(name)))
	default:
		return name, true
	}
	return name, false
}

// toSnakeCase replaces the characters that are invalid in a name with underscores.
func toSnakeCase(name string) string {
	return strings.Join(strings.FieldsFunc(name, isWordSeparator), "_")
}

// readDecl reads the name in key. Its Go name is prefix and the name in camel
// case, or empty after an error.
func (d *document) readDecl(key, value *yaml.Node, subject, prefix string) Decl {
	name, ok := d.readName(key, subject)
	decl := Decl{Name: name, Doc: d.readComment(key, value), Pos: d.pos(key)}
	switch ident := prefix + toCamelCase(name); {
	case !ok:
	case !token.IsExported(ident):
		d.reportError(key, "%s cannot name %s: Go exports only names that start with a capital letter, and %q has none; did you mean %s?",
			quote(name), subject, []rune(ident)[0], quote("x"+name))
	default:
		decl.Go = ident
	}
	return decl
}

// An Ident is a name that the emitted code declares, and what it is for.
type Ident struct {
	Subject string // such as "the handle of type Enemy"
	Pos     Pos    // zero if every schema has it
}

// A scope holds the Go names that must differ from one another.
type scope struct {
	diagnostics *Diagnostics
	where       string // such as "World."; empty for the package
	idents      map[string]Ident
}

func newScope(diagnostics *Diagnostics, where string) *scope {
	return &scope{diagnostics, where, map[string]Ident{}}
}

// reserve takes names for the emitted code's own use.
func (s *scope) reserve(subject string, names ...string) {
	for _, name := range names {
		s.idents[name] = Ident{Subject: subject}
	}
}

// claim takes decl's Go name followed by suffix, and reports whether it was free.
func (s *scope) claim(decl Decl, suffix, subject string) bool {
	if decl.Go == "" {
		return false
	}
	name, current := decl.Go+suffix, Ident{subject, decl.Pos}
	other, taken := s.idents[name]
	switch {
	case !taken:
		s.idents[name] = current
	case other.Pos == Pos{}:
		s.diagnostics.Add(current.Pos, "%s would be %s%s in Go, which is %s; rename it", current.Subject, s.where, name, other.Subject)
	default:
		if other.Pos.Line > current.Pos.Line || other.Pos.Line == current.Pos.Line && other.Pos.Col > current.Pos.Col {
			current, other = other, current
		}
		s.diagnostics.Add(current.Pos, "%s and %s on line %d would both be %s%s in Go; rename one", current.Subject, other.Subject, other.Pos.Line, s.where, name)
	}
	return !taken
}
