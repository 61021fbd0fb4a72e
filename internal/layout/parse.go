package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/akgl-go/akgl/arena/pool"
)

// The limits on a layout. Each is above what akglgen accepts in a schema.
const (
	maxNames     = 1 << 17 // declared: types, structs, enums, fields and values
	maxLineBytes = 1024
	maxDepth     = 32      // of structs within structs
	maxRowBytes  = 1 << 24 // in one object or struct
)

// A SyntaxError is an error in the text of a layout.
type SyntaxError struct {
	Line  int // from 1
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Parse reads what [Format] or [FormatHistory] wrote, and lays each type out as
// a row of a save. It ignores spacing, blank lines and lines that start with
// "#". Its time and memory follow the length of text, and its only error is a
// [*SyntaxError].
func Parse(text string) ([]Type, error) {
	p := parser{definitions: map[string]*definition{}, index: map[string]int{}}
	for line := range strings.Lines(text) {
		if p.line++; len(line) > maxLineBytes || !utf8.ValidString(line) {
			p.fail("a line is at most %d bytes of UTF-8", maxLineBytes)
		} else if p.words = strings.Fields(line); len(p.words) > 0 && line[0] != '#' {
			p.parseStatement(line[0] == ' ' || line[0] == '\t')
		}
		if p.err != nil {
			return nil, p.err
		}
	}
	p.closeBlock()
	p.resolve()
	if p.err != nil {
		return nil, p.err
	}
	return p.types, nil
}

// A definition is an enum, a set of flags or a struct; or a type being read.
type definition struct {
	kind   pool.Kind
	size   uintptr
	enum   *pool.Enum
	record *pool.Record
	depth  int
	closed bool // its block has ended, so that using it is no recursion
}

// A typeReference of a type's name is checked at the end, as the type may come later.
type typeReference struct {
	line        int
	name        string
	isComponent bool
}

type parser struct {
	types       []Type
	index       map[string]int
	definitions map[string]*definition
	references  []typeReference

	block     *definition     // that indented lines add to
	members   map[string]bool // of block
	fields    []pool.Field    // of block, until it closes; the memory is used again
	nameCount int             // declared so far
	line      int
	words     []string // left on the line
	err       *SyntaxError
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = &SyntaxError{p.line, fmt.Sprintf(format, args...)}
	}
}

func (p *parser) readWord() string {
	if len(p.words) == 0 {
		p.fail("unexpected end of line")
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) accept(word string) bool {
	return len(p.words) > 0 && p.words[0] == word && p.readWord() == word
}

func (p *parser) readNumber(minValue, maxValue int) int {
	word := p.readWord()
	n, err := strconv.Atoi(word)
	if err != nil || n < minValue || n > maxValue {
		p.fail("%q is not a number from %d to %d", word, minValue, maxValue)
		return minValue
	}
	return n
}

func (p *parser) parseStatement(indented bool) {
	first := p.readWord()
	if first != "was:" {
		p.nameCount++
	}
	switch {
	case p.nameCount > maxNames:
		p.fail("a layout declares at most %d names", maxNames)
	case !indented:
		p.closeBlock()
		p.openBlock(first, p.readWord())
	case p.block == nil:
		p.fail("%q is indented but follows no type, struct, enum or flags line", first)
	case first == "was:":
		p.addFormerName(p.readWord())
	case p.members[first]:
		p.fail("%q is listed twice", first)
	case p.block.enum != nil:
		p.members[first] = true
		p.addValue(first)
	default:
		p.members[first] = true
		p.addField(first)
	}
	if len(p.words) > 0 {
		p.fail("unexpected %q", p.words[0])
	}
}

func (p *parser) openBlock(keyword, name string) {
	p.members = map[string]bool{}
	switch kind := parseKind(keyword); {
	case keyword == "asset":
		p.addType(Type{Type: &pool.Type{Record: pool.Record{Name: name}, Asset: true, Builtin: true, NameLength: pool.MaxNameLength}})
		return
	case keyword == "type":
		p.openType(name)
		return
	case kind == pool.KindStruct:
		p.block = &definition{kind: kind, record: &pool.Record{Name: name}}
	case kind == pool.KindEnum || kind == pool.KindFlags:
		size := p.readNumber(1, 8)
		if size&(size-1) != 0 {
			p.fail("%s takes 1, 2, 4 or 8 bytes, not %d", name, size)
		}
		p.block = &definition{kind: kind, size: uintptr(size), enum: &pool.Enum{Name: name}}
	default:
		p.fail("unknown keyword %q", keyword)
	}
	if p.definitions[name] != nil {
		p.fail("%s is defined twice", name)
	}
	p.definitions[name] = p.block
}

func (p *parser) openType(name string) {
	t := Type{Type: &pool.Type{Record: pool.Record{Name: name}}, Capacity: p.readNumber(0, math.MaxInt32)}
	if p.accept("named") {
		t.NameLength = p.readNumber(1, pool.MaxNameLength)
	}
	if p.accept("owns") {
		t.Component = p.readWord()
		p.references = append(p.references, typeReference{p.line, t.Component, true})
	}
	t.Recycle = p.accept("recycle")
	t.Profile = p.accept("profile")
	t.Builtin = p.accept("builtin")
	p.addType(t)
	p.block = &definition{record: &t.Record}
}

func (p *parser) addType(t Type) {
	if _, twice := p.index[t.Name]; twice {
		p.fail("%s is defined twice", t.Name)
	}
	p.index[t.Name] = len(p.types)
	p.types = append(p.types, t)
}

func (p *parser) closeBlock() {
	if p.block == nil {
		return
	}
	if len(p.fields) > 0 {
		p.block.record.Fields, p.fields = slices.Clone(p.fields), p.fields[:0]
	}
	if p.block.kind == pool.KindStruct {
		// With no empty values, a save cannot hold more values than bytes.
		p.block.size = max(1, p.block.record.Size)
		p.block.record.Size = p.block.size
	}
	p.block.closed, p.block = true, nil
}

// addFormerName gives a former name to the block's latest member, or else to the block.
func (p *parser) addFormerName(name string) {
	var names *[]string
	switch enum, record := p.block.enum, p.block.record; {
	case enum != nil && len(enum.Values) > 0:
		names = &enum.Values[len(enum.Values)-1].Was
	case enum != nil:
		p.fail("was: follows no enum value")
		return
	case len(p.fields) > 0:
		names = &p.fields[len(p.fields)-1].Was
	default:
		names = &record.Was
	}
	*names = append(*names, name)
}

func (p *parser) addValue(name string) {
	enum, maxValues := p.block.enum, 8*int(p.block.size)
	if p.block.kind == pool.KindEnum {
		maxValues = 1 << min(maxValues, 30)
	}
	if enum.Values = append(enum.Values, pool.EnumValue{Name: name}); len(enum.Values) > maxValues {
		p.fail("%s holds at most %d values", enum.Name, maxValues)
	}
}

func (p *parser) addField(name string) {
	record, word := p.block.record, p.readWord()
	f := pool.Field{Name: name, Kind: parseKind(word), Offset: record.Size}
	switch f.Size = fixedSizes[f.Kind]; f.Kind {
	case 0:
		if f.Kind, f.Layers = pool.KindFlags, true; word != LayersName {
			p.fail("unknown kind %q", word)
		} else if p.resolveDefinition(&f, word); f.Size != 4 {
			p.fail("%s take 4 bytes", word)
		}
	case pool.KindText:
		f.Size = uintptr(p.readNumber(1, maxRowBytes))
	case pool.KindRef:
		f.Ref = p.readWord()
		p.references = append(p.references, typeReference{p.line, f.Ref, false})
	case pool.KindEnum, pool.KindFlags, pool.KindStruct:
		p.resolveDefinition(&f, p.readWord())
	}
	if p.accept("count") {
		f.Count = p.readNumber(1, maxRowBytes)
	} else if p.accept("up_to") {
		f.UpTo = p.readNumber(1, maxRowBytes)
	}
	record.Size += Width(&f)
	if record.Size > maxRowBytes || uint64(f.Size)*uint64(f.Values()) > maxRowBytes {
		p.fail("%s is larger than %d bytes", record.Name, maxRowBytes)
	}
	p.fields = append(p.fields, f)
}

func (p *parser) resolveDefinition(f *pool.Field, name string) {
	d := p.definitions[name]
	if d == nil || !d.closed || d.kind != f.Kind {
		p.fail("no %s %s is defined before this", f.Kind, name)
		return
	}
	f.Size, f.Enum, f.Record = d.size, d.enum, d.record
	if p.block.depth = max(p.block.depth, d.depth+1); p.block.depth > maxDepth {
		p.fail("structs nest more than %d deep", maxDepth)
	}
}

func (p *parser) resolve() {
	for _, u := range p.references {
		p.line = u.line
		if i, ok := p.index[u.name]; !ok {
			p.fail("there is no type %s", u.name)
		} else if u.isComponent && (p.types[i].Asset || p.types[i].Component != "") {
			p.fail("%s cannot be owned", u.name)
		}
	}
}

// parseKind returns 0 for a word that names no kind.
func parseKind(word string) pool.Kind {
	for kind := pool.KindBool; kind <= pool.KindStruct; kind++ {
		if kind.String() == word {
			return kind
		}
	}
	return 0
}
