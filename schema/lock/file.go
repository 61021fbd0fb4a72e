package lock

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/internal/semver"
	"github.com/akgl-go/akgl/schema"
)

const preamble = `# Written by akglgen lock: commit this file. Each release below is what saves
# of those versions hold, and the schema is held to loading them all. To stop
# supporting a release's saves, delete its part.
`

// A release is a layout and a set of names, and the versions of the game that
// shipped with them.
type release struct {
	name, uri string
	versions  []string // oldest first
	exact     bool     // it shipped with saves: exact
	types     []layout.Type
	names     nameSet
}

func (r *release) getLatestVersion() string { return r.versions[len(r.versions)-1] }

// Path returns where s's lock is.
func Path(s *schema.Schema) string { return filepath.Join(filepath.Dir(s.File), FileName) }

// read returns the releases of s's lock, oldest first: none if it has no lock.
func read(s *schema.Schema) ([]*release, error) {
	text, err := assetfs.ReadTextFile(Path(s))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	releases, syntaxErr := parse(string(text))
	if syntaxErr != nil {
		return nil, fmt.Errorf("%s:%d: %s; restore the file from version control", Path(s), syntaxErr.Line, syntaxErr.Cause)
	}
	return releases, nil
}

func parse(text string) ([]*release, *layout.SyntaxError) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	startsRelease := func(line string) bool { return strings.HasPrefix(line, "release ") }
	if strings.TrimSpace(text) == "" { // Even with every release deleted it has its preamble.
		return nil, &layout.SyntaxError{Line: 1, Cause: "the file is empty, and so protects no saves"}
	}
	var releases []*release
	for i := 0; i < len(lines); {
		if line := strings.TrimSpace(lines[i]); line == "" || line[0] == '#' {
			i++
			continue
		}
		r := parseHeading(lines[i])
		if r == nil {
			return nil, &layout.SyntaxError{Line: i + 1, Cause: `expected a line such as: release "My Game" com.example.mygame 1.0.0`}
		}
		i++
		length := slices.IndexFunc(lines[i:], startsRelease)
		if length < 0 {
			length = len(lines) - i
		}
		for k := i; k < i+length; k++ {
			if !strings.HasPrefix(lines[k], namesKeyword) {
				continue
			}
			if !r.names.parseLine(lines[k]) {
				return nil, &layout.SyntaxError{Line: k + 1, Cause: `expected a line such as: names map_layers in "cave.tmx" "ground"`}
			}
			lines[k] = "" // The layout's errors keep their line numbers.
		}
		var err error
		r.types, err = layout.Parse(strings.Join(lines[i:i+length], "\n"))
		if syntaxErr, ok := errors.AsType[*layout.SyntaxError](err); ok {
			syntaxErr.Line += i
			return nil, syntaxErr
		}
		releases, i = append(releases, r), i+length
	}
	return releases, nil
}

// parseHeading returns nil unless line is: release "NAME" URI VERSION... [exact]
func parseHeading(line string) *release {
	rest, ok := strings.CutPrefix(line, "release ")
	rest = strings.TrimSpace(rest)
	quoted, err := strconv.QuotedPrefix(rest)
	if !ok || err != nil {
		return nil
	}
	r := &release{names: nameSet{}}
	r.name, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it.
	words := strings.Fields(rest[len(quoted):])
	if r.exact = len(words) > 0 && words[len(words)-1] == "exact"; r.exact {
		words = words[:len(words)-1]
	}
	if len(words) < 2 || slices.ContainsFunc(words[1:], func(v string) bool { return !semver.Valid(v) }) {
		return nil
	}
	r.uri, r.versions = words[0], words[1:]
	return r
}

func format(releases []*release) []byte {
	text := []byte(preamble)
	for _, r := range releases {
		text = fmt.Appendf(text, "\nrelease %q %s %s", r.name, r.uri, strings.Join(r.versions, " "))
		if r.exact {
			text = append(text, " exact"...)
		}
		text = append(append(text, '\n'), layout.FormatHistory(r.types)...)
		text = appendNames(text, r.names)
	}
	return text
}
