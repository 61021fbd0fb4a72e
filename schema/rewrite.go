package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/akgl-go/akgl/internal/suggest"
	"go.yaml.in/yaml/v3"
)

// Rewrite returns the schema's file with those settings, given by key, changed
// to those values. It adds a line for a setting that was at its default, and
// keeps every other byte. It fails if the result would be invalid, or if a
// YAML anchor shares a changed number with a value that must not change.
func (s *Schema) Rewrite(values map[string]int) ([]byte, error) {
	expected, err := s.With(values)
	if err != nil {
		return nil, err
	}
	var diagnostics Diagnostics
	d := readDocument(s.File, s.source, &diagnostics, new(suggest.SpellChecker))
	r := newRewriter(s.source, d.root)
	for _, setting := range s.Settings() {
		if v, ok := values[setting.Key]; ok && v != setting.Value {
			r.set(entry{value: d.root}, strings.Split(setting.Key, "."), number{setting.Unit, v})
		}
	}
	r.visitUnchangedAliases(d.root, func(alias *yaml.Node) {
		d.reportError(alias, "*%s would change with its anchor on line %d; write %s here instead", alias.Value, alias.Alias.Line, alias.Alias.Value)
	})
	out := r.apply()

	if err = diagnostics.Err(); err == nil {
		err = expected.checkSettingsMatch(out)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is unchanged, since the new sizes cannot be written into it:\n%w", s.File, err)
	}
	return out, nil
}

// checkSettingsMatch returns nil if src is a schema with the same settings as s.
func (s *Schema) checkSettingsMatch(src []byte) error {
	actual, err := Parse(s.File, src, s.dir)
	if err != nil {
		return err
	}
	values := map[string]int{}
	for _, setting := range actual.Settings() {
		values[setting.Key] = setting.Value
	}
	var mismatches []error
	for _, setting := range s.Settings() {
		// A derived setting differs only if one of its inputs does.
		if !setting.Derived && setting.Value != values[setting.Key] {
			mismatches = append(mismatches, fmt.Errorf("%s needs a plain number of its own, %s, that no YAML anchor or merge shares",
				setting.Key, number{setting.Unit, setting.Value}.format("")))
		}
	}
	return errors.Join(mismatches...)
}
