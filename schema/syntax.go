package schema

import (
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A lineReader supplies one line per Read, which reveals how many lines the parser consumed.
type lineReader struct {
	lines []string
	next  int // the index of the line that follows rest
	rest  string
}

func (r *lineReader) Read(p []byte) (int, error) {
	for r.rest == "" {
		if r.next == len(r.lines) {
			return 0, io.EOF
		}
		r.rest = r.lines[r.next]
		if r.next++; r.next < len(r.lines) {
			r.rest += "\n"
		}
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// decodeDocuments returns the first two documents in lines that have anything in them,
// and how many lines it read.
func decodeDocuments(lines []string) (documents []*yaml.Node, read int, err error) {
	r := &lineReader{lines: lines}
	for decoder := yaml.NewDecoder(r); len(documents) < 2; {
		next := new(yaml.Node)
		if err := decoder.Decode(next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, r.next, err
		}
		if !isNull(next.Content[0]) {
			documents = append(documents, next)
		}
	}
	return documents, r.next, nil
}

// maxSearchBytes bounds the text that is parsed again to locate a syntax error.
const maxSearchBytes = 2 * maxFileBytes

// findErrorLine returns the index of the line that caused err, which the parser
// gave after reading that many lines. The YAML library often names the line on
// which the enclosing block starts, so this looks for the shortest part of the
// file that fails in the same way. In a huge file it looks only near the end.
func (d *document) findErrorLine(err error, read int) int {
	size := 1
	for _, line := range d.lines[:read] {
		size += len(line) + 1
	}
	first := max(0, read-1<<min(maxSearchBytes/size, 30))
	line := first + sort.Search(read-1-first, func(i int) bool {
		end := first + i + 1
		_, _, shorter := decodeDocuments(append(d.lines[:end:end], ""))
		return shorter != nil && shorter.Error() == err.Error()
	})
	return d.findLastContentLine(line)
}

// findLastContentLine returns the last line up to that one that is not blank or a comment.
func (d *document) findLastContentLine(line int) int {
	for line > 0 && blankLine.MatchString(d.lines[line]) {
		line--
	}
	return line
}

var (
	blankLine  = regexp.MustCompile(`^ *(#[\pL\pN\pP\pS ]*)?$`)
	yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
)

// syntaxHints are common causes of invalid YAML. The error's column is that of the pattern's group.
var syntaxHints = []struct {
	pattern *regexp.Regexp
	message string
}{
	{regexp.MustCompile(`^ *(\t)`), "YAML does not allow tabs in indentation; use spaces"},
	{regexp.MustCompile(`^[^#]*?(\x{a0})`), "not valid YAML: this is a no-break space, as text pasted from a page may have; retype it"},
	{regexp.MustCompile(`^(<{7}|={7}|>{7})`), "this is a merge conflict; resolve it"},
	{regexp.MustCompile("^(```)"), "this is a Markdown code fence, not YAML; remove it and the one that ends it"},
	{regexp.MustCompile(`^ *\w+(:)[^\s:]`), "not valid YAML: put a space after the colon"},
	{regexp.MustCompile(`^[^#]*\bdefault: +(#)[0-9a-fA-F]{6}`), `not valid YAML: # starts a comment, so put a color in quotes, as in "#ff8000"`},
	{regexp.MustCompile(`^[^#]*: +(\[)\d*\]\w`), "not valid YAML: " + arraySyntaxHint},
}

// reportSyntaxError reports an error of the YAML library, by its cause if that is known.
func (d *document) reportSyntaxError(err error, read int) {
	line, cause := d.findErrorLine(err, read), yamlPrefix.ReplaceAllString(err.Error(), "")
	for _, near := range []int{line, d.findLastContentLine(max(line-1, 0))} {
		for _, hint := range syntaxHints {
			if at := hint.pattern.FindStringSubmatchIndex(d.lines[near]); at != nil {
				d.diagnostics.Add(Pos{d.file, near + 1, len([]rune(d.lines[near][:at[2]])) + 1}, "%s", hint.message)
				return
			}
		}
	}
	indent := len(d.lines[line]) - len(strings.TrimLeft(d.lines[line], " "))
	suggestion := "check the indentation, brackets and quotes on this line and the one before"
	if strings.HasPrefix(cause, "unknown anchor") {
		suggestion = "* needs an & of that name above it, and a reference to an object is written ref(Type)"
	}
	d.diagnostics.Add(Pos{d.file, line + 1, indent + 1}, "not valid YAML: %s; %s", cause, suggestion)
}
