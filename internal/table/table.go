// Package table aligns rows of text in columns for a terminal.
package table

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Format returns a line for each row. The first and last cells of a row are
// left-aligned text; those between are right-aligned numbers.
func Format(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		last := len(row) - 1
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i := 1; i < last; i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		b.WriteString(strings.TrimRight(line+"  "+row[last], " ") + "\n")
	}
	return b.String()
}
