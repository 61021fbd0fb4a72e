package locale

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/text"
)

// DefaultOutputBytes is the size of a [Catalog] whose [Config] omits it.
const DefaultOutputBytes = 65536

// ErrUsedInTick is the error from reading a translated string in a tick.
var ErrUsedInTick = errors.New("a tick read a translated string, which would make the simulation depend on the language; keep the key or the locale.Message, and format it in Draw")

// A Language is one column of the string table.
type Language struct {
	Tag         string // BCP 47, such as "pt-BR"
	Name        string // in the language itself, such as "Deutsch"
	RightToLeft bool
}

// A Table is the strings of a game, as akglgen reads them from its sheet.
type Table struct {
	Languages []Language
	Fallback  int      // the index of the language that has every string
	Keys      []string // the name of each Key
	// Sources holds the strings by language, then by key. An empty one is taken
	// from "pt" for "pt-BR" if the table has it, and otherwise from the fallback.
	Sources [][]string
}

// HasRegionalParent reports whether a language is a regional variant of another in
// the table, as "en-GB" is of "en". It then needs only the strings that differ.
func (t *Table) HasRegionalParent(languageIndex int) bool {
	_, ok := t.findAncestor(languageIndex)
	return ok
}

func (t *Table) findAncestor(languageIndex int) (index int, ok bool) {
	for tag := language.Make(t.Languages[languageIndex].Tag).Parent(); !tag.IsRoot(); tag = tag.Parent() {
		if index := slices.IndexFunc(t.Languages, func(l Language) bool { return l.Tag == tag.String() }); index >= 0 {
			return index, true
		}
	}
	return t.Fallback, false
}

// Config sizes a [Catalog].
type Config struct {
	// OutputBytes is the total size of the strings that one frame can format.
	OutputBytes int
	// IsTickRunning, if set, lets the Catalog detect its use by the simulation.
	IsTickRunning func() bool
}

// A Catalog gives a game's strings in the current language. Only making one,
// [Catalog.SetLanguage] and [Catalog.Replace] allocate.
type Catalog struct {
	compiledTable
	current       *compiledLanguage
	output        writer
	limit         limit.Counter
	isTickRunning func() bool
	usageError    error
}

type compiledTable struct {
	languages  []Language
	compiled   []compiledLanguage // parallel to languages
	fallback   int
	keyNames   []string
	keysByName map[string]Key
	// matchLanguage returns the index of the best language for a list of tags. As a
	// closure, it keeps x/text's matcher out of a game that has no strings.
	matchLanguage func(tags []string) (index int, ok bool)
}

type compiledLanguage struct {
	Language
	pluralTag language.Tag
	numbers   numberFormat
	entries   []entry // by key
}

type entry struct {
	template *Template
	language *compiledLanguage // that the template is written in
	constant text.Markup       // the whole string, or the key's name if it has placeholders
}

// NewCatalog compiles t, which it does not change. The Catalog starts in the fallback language.
func (t *Table) NewCatalog(config Config) (*Catalog, error) {
	compiled, err := compileTable(t)
	if err != nil {
		return nil, err
	}
	size := cmp.Or(max(config.OutputBytes, 0), DefaultOutputBytes)
	return &Catalog{
		compiledTable: compiled, current: &compiled.compiled[t.Fallback], isTickRunning: config.IsTickRunning,
		output: writer{buffer: make([]byte, 0, size)}, limit: limit.Counter{Key: "engine.formatted_text", Unit: "bytes", Capacity: size},
	}, nil
}

func (t *Table) checkDimensions() error {
	if t.Fallback < 0 || t.Fallback >= len(t.Languages) || len(t.Sources) != len(t.Languages) ||
		slices.ContainsFunc(t.Sources, func(sources []string) bool { return len(sources) != len(t.Keys) }) {
		return fmt.Errorf("the string table is malformed; expected a fallback among its %d languages, and %d sources for each", len(t.Languages), len(t.Keys))
	}
	return nil
}

func compileTable(t *Table) (c compiledTable, err error) {
	if err := t.checkDimensions(); err != nil {
		return c, err
	}
	c = compiledTable{
		languages: t.Languages, compiled: make([]compiledLanguage, len(t.Languages)), fallback: t.Fallback,
		keyNames: t.Keys, keysByName: map[string]Key{}, matchLanguage: newLanguageMatcher(t.Languages),
	}
	parents := make([]int, len(t.Languages))
	for i, l := range t.Languages {
		c.compiled[i] = compiledLanguage{l, getPluralTag(l.Tag), newNumberFormat(l.Tag), make([]entry, len(t.Keys))}
		parents[i], _ = t.findAncestor(i)
	}
	for key, name := range t.Keys {
		c.keysByName[name] = Key(key)
		original, err := ParseTemplate(t.Sources[t.Fallback][key])
		if err != nil {
			return c, fmt.Errorf("string %s in %s: %w", name, t.Languages[t.Fallback].Tag, err)
		}
		for i := range c.compiled {
			supplier := i
			for t.Sources[supplier][key] == "" && supplier != t.Fallback {
				supplier = parents[supplier]
			}
			template, err := original.ParseTranslation(t.Sources[supplier][key])
			if err != nil {
				return c, fmt.Errorf("string %s in %s: %w", name, t.Languages[supplier].Tag, err)
			}
			c.compiled[i].entries[key] = newEntry(name, template, &c.compiled[supplier])
		}
	}
	return c, nil
}

func newEntry(name string, template *Template, l *compiledLanguage) entry {
	// A string that starts with a Latin word or a tag is still a right-to-left paragraph.
	if nodes := template.nodes; l.RightToLeft && len(nodes) > 0 && !text.IsRightToLeft(nodes[0].markup) {
		template.nodes = slices.Insert(nodes, 0, node{markup: rightToLeftMark})
	}
	if len(template.Parameters) > 0 {
		return entry{template, l, text.Markup(name)}
	}
	var constant string
	for _, n := range template.nodes {
		constant += n.markup
	}
	return entry{template, l, text.Markup(constant)}
}

func newLanguageMatcher(languages []Language) func([]string) (int, bool) {
	var supported []language.Tag
	for _, l := range languages {
		supported = append(supported, language.Make(l.Tag))
	}
	matcher := language.NewMatcher(supported)
	return func(tags []string) (int, bool) {
		var preferred []language.Tag
		for _, name := range tags {
			if tag, err := language.Parse(name); err == nil {
				preferred = append(preferred, tag)
			}
		}
		_, index, confidence := matcher.Match(preferred...)
		return index, len(preferred) > 0 && confidence != language.No
	}
}

// Limits returns the counter of engine.formatted_text.
func (c *Catalog) Limits() []*limit.Counter { return []*limit.Counter{&c.limit} }

// BeginFrame frees the results of [Catalog.Format]. The engine calls it.
func (c *Catalog) BeginFrame() { c.output.buffer, c.limit.Used = c.output.buffer[:0], 0 }

// TakeUsageError returns [ErrUsedInTick] if that has happened since the last call.
// The engine ends the frame with it. A nil Catalog returns nil.
func (c *Catalog) TakeUsageError() (err error) {
	if c != nil {
		err, c.usageError = c.usageError, nil
	}
	return err
}

func (c *Catalog) checkNotInTick() {
	if c.isTickRunning != nil && c.isTickRunning() {
		c.usageError = ErrUsedInTick
	}
}

func (c *Catalog) findEntry(key Key) *entry {
	if c.checkNotInTick(); key < 0 || int(key) >= len(c.current.entries) {
		return nil
	}
	return &c.current.entries[key]
}

// Lookup returns the key that the sheet calls name, if it has no placeholders. A
// nil Catalog has no keys.
func (c *Catalog) Lookup(name string) (Key, bool) {
	if c == nil {
		return 0, false
	}
	key, ok := c.keysByName[name]
	return key, ok && len(c.current.entries[key].template.Parameters) == 0
}

// Languages returns the languages in the sheet's order. Do not change the slice. A nil Catalog has none.
func (c *Catalog) Languages() []Language {
	if c == nil {
		return nil
	}
	return c.languages
}

// Language returns the current language. That of a nil Catalog is the zero Language.
func (c *Catalog) Language() Language {
	if c == nil {
		return Language{}
	}
	return c.current.Language
}

// IsRightToLeft reports whether the current language is written from right to left.
func (c *Catalog) IsRightToLeft() bool { return c.Language().RightToLeft }

// SetLanguage selects the best match for BCP 47 tags in order of preference: "de-AT"
// matches "de". It fails, and changes nothing, if none matches. A game calls
// Game.SetLanguage instead, which also updates the text renderer.
func (c *Catalog) SetLanguage(tags ...string) error {
	index, ok := c.matchLanguage(tags)
	if !ok {
		var supported []string
		for _, l := range c.languages {
			supported = append(supported, l.Tag)
		}
		return fmt.Errorf("language is %q; expected one of %s", strings.Join(tags, ", "), strings.Join(supported, ", "))
	}
	c.current = &c.compiled[index]
	return nil
}

// Replace switches to the strings of an edited sheet, matching keys by name, and
// keeps the language if it can. It fails, and changes nothing, if the compiled game
// no longer fits: a key is gone, or has other parameters.
func (c *Catalog) Replace(t *Table) error {
	if err := t.checkDimensions(); err != nil {
		return err
	}
	rows := map[string]int{}
	for row, name := range t.Keys {
		rows[name] = row
	}
	// The existing keys keep their values, and new ones follow them.
	ordered := Table{Languages: t.Languages, Fallback: t.Fallback, Keys: slices.Clone(c.keyNames), Sources: make([][]string, len(t.Languages))}
	for _, name := range t.Keys {
		if _, exists := c.keysByName[name]; !exists {
			ordered.Keys = append(ordered.Keys, name)
		}
	}
	for _, name := range ordered.Keys {
		row, ok := rows[name]
		if !ok {
			return fmt.Errorf("string %s was removed; rebuild the game", name)
		}
		for i := range ordered.Sources {
			ordered.Sources[i] = append(ordered.Sources[i], t.Sources[i][row])
		}
	}
	compiled, err := compileTable(&ordered)
	if err != nil {
		return err
	}
	for key, e := range c.current.entries {
		if !slices.Equal(e.template.Parameters, compiled.compiled[0].entries[key].template.Parameters) {
			return fmt.Errorf("the placeholders of string %s have changed; rebuild the game", c.keyNames[key])
		}
	}
	index, ok := compiled.matchLanguage([]string{c.current.Tag})
	if !ok {
		index = compiled.fallback
	}
	c.compiledTable, c.current = compiled, &compiled.compiled[index]
	return nil
}
