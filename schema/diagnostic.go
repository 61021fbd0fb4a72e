package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Pos is a position in a file. Line and Col count from 1, Col in characters.
type Pos struct {
	File      string
	Line, Col int
}

// String returns the position as file:line:col.
func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// A Diagnostic is one error, with its cause and, where known, its fix.
type Diagnostic struct {
	Pos     Pos
	Message string
}

// Diagnostics is the error that reports every diagnostic found in one run.
type Diagnostics []Diagnostic

// Error returns one line for each diagnostic.
func (list Diagnostics) Error() string {
	lines := make([]string, len(list))
	for i, p := range list {
		lines[i] = p.Pos.String() + ": " + p.Message
	}
	return strings.Join(lines, "\n")
}

// Add records a diagnostic at pos.
func (list *Diagnostics) Add(pos Pos, format string, args ...any) {
	*list = append(*list, Diagnostic{pos, fmt.Sprintf(format, args...)})
}

// Err returns nil if the list is empty, and otherwise the diagnostics in
// file order with no repeats.
func (list Diagnostics) Err() error {
	if len(list) == 0 {
		return nil
	}
	slices.SortFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line,
			a.Pos.Col-b.Pos.Col, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(list)
}

// quote returns a user's text in quotes, truncated if it is over 80 characters.
func quote(s string) string {
	if r := []rune(s); len(r) > 80 {
		return strconv.Quote(string(r[:40])) + "..."
	}
	return strconv.Quote(s)
}
