// Package property sets a game's named settings from a file and from the
// environment. The settings are a [flag.FlagSet], so a game adds its own with
// the standard library.
package property

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/internal/settingsfile"
	"github.com/akgl-go/akgl/internal/suggest"
)

const (
	variablePrefix = "AKGL_"
	// fileVariable names the settings file. It is not a property itself.
	fileVariable = variablePrefix + "SETTINGS"
)

// CheckCode reports each value that code has set and that could not be written
// in the file.
func CheckCode(set *flag.FlagSet) error {
	var errs []error
	set.VisitAll(func(f *flag.Flag) {
		if err := assignValue(f, f.Value.String()); err != nil {
			errs = append(errs, fmt.Errorf("in Config.Properties: %w", err))
		}
	})
	return errors.Join(errs...)
}

// AddOwn adds to set the properties that declare, unless it is nil, declares.
func AddOwn(set *flag.FlagSet, declare func(*flag.FlagSet)) (err error) {
	if declare == nil {
		return nil
	}
	own := flag.NewFlagSet("own", flag.ContinueOnError)
	declare(own)
	own.VisitAll(func(f *flag.Flag) {
		if name := strings.ToLower(f.Name); set.Lookup(name) != nil || strings.HasPrefix(name, settingsfile.BindingPrefix) {
			err = errors.Join(err, fmt.Errorf("in Config.OwnProperties: the name %q is the engine's; choose another", f.Name))
		} else {
			set.Var(f.Value, f.Name, f.Usage)
		}
	})
	return err
}

// Sources are the overrides of the values that code has set.
type Sources struct {
	// Path is the settings file, which need not exist. It may be empty.
	Path string
	// Environment holds "NAME=value" entries, which override the file.
	Environment []string
	// FileChecks holds, by property name, a check of a value from the file
	// against this machine or this version of the game, such as that an asset exists.
	FileChecks map[string]func(text string) error
	// Warn receives each error in the file.
	Warn func(error)
}

// Read applies the file and then the environment, and returns the file's path,
// which the environment may have changed. An invalid line of the file is a
// warning and has no effect. The error lists every invalid variable.
func Read(set *flag.FlagSet, sources Sources) (path string, err error) {
	r := reader{Sources: sources, names: map[string]*flag.Flag{}, variables: map[string]*flag.Flag{fileVariable: nil}}
	set.VisitAll(func(f *flag.Flag) {
		r.names[strings.ToLower(f.Name)] = f
		r.variables[variablePrefix+strings.ToUpper(strings.NewReplacer(".", "_", "-", "_").Replace(f.Name))] = f
	})
	var errs []error
	isRequired := false
	for _, entry := range r.Environment {
		if variablePath, ok := strings.CutPrefix(entry, fileVariable+"="); ok && variablePath != "" {
			r.Path, isRequired = variablePath, true
		}
	}
	if _, err := os.Stat(r.Path); isRequired && err != nil {
		errs = append(errs, fmt.Errorf("%s: %w", fileVariable, err))
	} else if r.Path != "" {
		r.applyFile()
	}
	for _, entry := range r.Environment {
		name, text, _ := strings.Cut(entry, "=")
		if name = strings.ToUpper(name); !strings.HasPrefix(name, variablePrefix) || name == fileVariable || text == "" {
			continue
		}
		f, err := r.findProperty(r.variables, name)
		if err == nil {
			err = assignValue(f, strings.TrimSpace(text))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("environment variable %s: %w", name, err))
		}
	}
	return r.Path, errors.Join(errs...)
}

type reader struct {
	Sources
	names, variables map[string]*flag.Flag
	spellChecker     suggest.SpellChecker
}

func (r *reader) applyFile() {
	text, err := settingsfile.Read(r.Path)
	if err != nil {
		r.Warn(fmt.Errorf("the settings file is ignored: %w", err))
	}
	errorCount := 0
	for i, line := range strings.Split(text, "\n") {
		line = line[:findComment(line)]
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || strings.HasPrefix(strings.ToLower(line), settingsfile.BindingPrefix) {
			continue
		}
		if err := r.applyLine(line); err != nil {
			if errorCount++; errorCount <= settingsfile.MaxErrors {
				r.Warn(fmt.Errorf("%s:%d: %w (the line is ignored)", r.Path, i+1, err))
			}
		}
	}
	if errorCount > settingsfile.MaxErrors {
		r.Warn(fmt.Errorf("%s: %d more invalid lines are ignored", r.Path, errorCount-settingsfile.MaxErrors))
	}
}

func (r *reader) applyLine(line string) error {
	if err := settingsfile.CheckEncoding(line); err != nil {
		return err
	}
	name, text, ok := strings.Cut(line, "=")
	if !ok {
		return errors.New("expected name = value, as in window.fullscreen = true")
	}
	f, err := r.findProperty(r.names, strings.ToLower(strings.TrimSpace(name)))
	if err != nil {
		return err
	}
	text = unquote(strings.TrimSpace(text))
	if check := r.FileChecks[f.Name]; check != nil {
		if err := check(text); err != nil {
			return newValueError(f, text, err)
		}
	}
	return assignValue(f, text)
}

// quotedValuePattern matches a line up to the end of a quoted value.
var quotedValuePattern = regexp.MustCompile(`^[^=#]*=\s*("[^"]*"|'[^']*')`)

// findComment returns the offset of the space or tab before a comment's #, or
// len(line). A # in a quoted value starts no comment.
func findComment(line string) int {
	start := len(quotedValuePattern.FindString(line))
	if offset := strings.Index(strings.ReplaceAll(line[start:], "\t", " "), " #"); offset >= 0 {
		return start + offset
	}
	return len(line)
}

// unquote removes one pair of quotes. It has no escape sequences, because Windows
// paths hold backslashes.
func unquote(s string) string {
	if len(s) >= 2 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0] {
		return s[1 : len(s)-1]
	}
	return s
}

func (r *reader) findProperty(known map[string]*flag.Flag, name string) (*flag.Flag, error) {
	if f := known[name]; f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("there is no property %.80q; %s", name, r.spellChecker.Suggest(name, slices.Sorted(maps.Keys(known))))
}

// assignValue sets f to text. After an error f has its previous value.
func assignValue(f *flag.Flag, text string) error {
	previous := f.Value.String()
	err := f.Value.Set(text)
	if err == nil {
		return nil
	}
	if f.Value.String() != previous { // Package flag's own types store zero on failure.
		_ = f.Value.Set(previous)
	}
	return newValueError(f, text, err)
}

func newValueError(f *flag.Flag, text string, cause error) error {
	return fmt.Errorf("%s cannot be %.200q: %w", f.Name, text, cause)
}

// Write puts the current values of the named properties in the file at path, in
// place of any lines that set them.
func Write(set *flag.FlagSet, path string, names []string) error {
	var lines strings.Builder
	for _, name := range names {
		f := set.Lookup(name)
		if f == nil {
			return fmt.Errorf("there is no property %q to save", name)
		}
		line, err := formatLine(name, f.Value.String())
		if err != nil {
			return err
		}
		lines.WriteString(line + "\n")
	}
	return settingsfile.Replace(path, func(line string) bool {
		key, _, _ := strings.Cut(line, "=")
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(key)) })
	}, lines.String())
}

// formatLine returns the line that reads back as text, with quotes if it needs them.
func formatLine(name, text string) (string, error) {
	if strings.ContainsAny(text, "\r\n") || settingsfile.CheckEncoding(text) != nil {
		return "", fmt.Errorf("%s cannot be saved as %q: expected one line of UTF-8 text", name, text)
	}
	for _, quote := range []string{"", `"`, "'"} {
		quoted := quote + text + quote
		if line := name + " = " + quoted; findComment(line) == len(line) && unquote(strings.TrimSpace(quoted)) == text {
			return line, nil
		}
	}
	return "", fmt.Errorf("%s cannot be saved as %q: a # after both kinds of quote would end the value", name, text)
}
