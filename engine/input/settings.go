package input

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/internal/settingsfile"
	"github.com/akgl-go/akgl/internal/suggest"
)

// splitSetting returns what follows the prefix of a line about bindings.
func splitSetting(line string) (setting string, isBinding bool) {
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	if len(line) < len(settingsfile.BindingPrefix) || !strings.EqualFold(line[:len(settingsfile.BindingPrefix)], settingsfile.BindingPrefix) {
		return "", false
	}
	return line[len(settingsfile.BindingPrefix):], true
}

// Load sets the bindings to the defaults, changed by the settings file at path,
// whose lines read
//
//	input.p1.jump = space, pad_a
//
// A missing file is no error, and lines that do not start with "input." are
// ignored. The error lists each invalid line. The valid lines are still applied,
// so log the error and continue.
func (c *Controls) Load(path string) error {
	text, err := settingsfile.Read(path)
	if err != nil {
		return err
	}
	c.bound = c.defaults
	var errs []error
	var spellChecker suggest.SpellChecker
	lineNumber := 0
	for line := range strings.Lines(text) {
		lineNumber++
		setting, isBinding := splitSetting(line)
		if !isBinding {
			continue
		}
		err := c.applySetting(setting)
		if err == nil || len(errs) == settingsfile.MaxErrors {
			continue
		}
		if unknown := (*unknownNameError)(nil); errors.As(err, &unknown) {
			if suggestion := spellChecker.Closest(unknown.name, unknown.choices()); suggestion != "" {
				err = fmt.Errorf("%w; did you mean %q?", err, suggestion)
			}
		}
		errs = append(errs, &assetfs.Error{File: path, Line: lineNumber, Err: err})
	}
	return errors.Join(errs...)
}

func (c *Controls) applySetting(setting string) error {
	if err := settingsfile.CheckEncoding(setting); err != nil {
		return err
	}
	key, value, ok := strings.Cut(setting, "=")
	if !ok {
		return errors.New(`the line has no "="; expected a line such as input.p1.jump = space, pad_a`)
	}
	player, control, err := c.parseKey(key)
	if err != nil {
		return err
	}
	var buttons []Button
	isSeparator := func(r rune) bool { return r == ',' || r == '"' || unicode.IsSpace(r) }
	for name := range strings.FieldsFuncSeq(value, isSeparator) {
		b, err := parseButton(name)
		if err != nil {
			return err
		}
		buttons = append(buttons, b)
	}
	return c.Bind(player, control, buttons...)
}

// parseKey reads a key such as "p1.jump".
func (c *Controls) parseKey(key string) (player int, control Control, err error) {
	playerName, name, _ := strings.Cut(strings.TrimSpace(key), ".")
	if player, err = parsePlayer(playerName); err != nil {
		return 0, 0, err
	}
	if player >= c.players {
		return 0, 0, fmt.Errorf("this game has no player %d", player+1)
	}
	for _, control := range c.all {
		if strings.EqualFold(name, c.names[control]) {
			return player, control, nil
		}
	}
	return 0, 0, &unknownNameError{name, "a control in this game", c.listControlNames}
}

func (c *Controls) listControlNames() (names []string) {
	for _, control := range c.all {
		names = append(names, c.names[control])
	}
	return names
}

// Save writes the bindings that differ from the defaults to the settings file
// at path, so that a patch can still change the others. It creates the directory
// if needed, keeps every line that [Controls.Load] ignores or rejects, and
// replaces the file atomically: after an error the file is unchanged.
func (c *Controls) Save(path string) error {
	var out strings.Builder
	for player := range c.players {
		for _, control := range c.all {
			if c.bound[player][control] == c.defaults[player][control] {
				continue
			}
			fmt.Fprintf(&out, "%sp%d.%s =", settingsfile.BindingPrefix, player+1, c.names[control])
			separator := " "
			for _, b := range c.Bound(player, control) {
				out.WriteString(separator + b.String())
				separator = ", "
			}
			out.WriteString("\n")
		}
	}
	scratch := &Controls{players: c.players, all: c.all, names: c.names}
	return settingsfile.Replace(path, func(line string) bool {
		setting, isBinding := splitSetting(line)
		return isBinding && scratch.applySetting(setting) == nil
	}, out.String())
}
