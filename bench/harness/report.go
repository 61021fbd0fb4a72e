package harness

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A result is one measured row. Times are in nanoseconds.
type result struct {
	name, peerName, notes     string
	ourTime, peerTime, target float64
}

func (r result) formatTSV() string {
	return fmt.Sprintf("%s\t%.2f\t%s\t%.2f\t%.2f\t%g\t%s", r.name, r.ourTime, r.peerName, r.peerTime, r.peerTime/r.ourTime, r.target, r.notes)
}

// formatMarkdown returns the columns Row, akgl, Peer, Peer time, Ratio, Target
// and Notes. A ratio below the target is bold.
func (r result) formatMarkdown() string {
	ratio := formatNumber(r.peerTime / r.ourTime)
	if r.peerTime/r.ourTime < r.target {
		ratio = "**" + ratio + "**"
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %s | %g | %s |",
		r.name, formatDuration(r.ourTime), r.peerName, formatDuration(r.peerTime), ratio, r.target, r.notes)
}

// formatNumber rounds value to three significant digits.
func formatNumber(value float64) string {
	rounded := Must(strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64))
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func formatDuration(nanoseconds float64) string {
	switch {
	case nanoseconds >= 999.5e3:
		return formatNumber(nanoseconds/1e6) + " ms"
	case nanoseconds >= 999.5:
		return formatNumber(nanoseconds/1e3) + " µs"
	}
	return formatNumber(nanoseconds) + " ns"
}

func updateDocument(path string, r result) error {
	document, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(replaceTableRow(string(document), r)), 0o666)
}

// replaceTableRow replaces the table row with r's name. A new row follows the
// last row of its group, and a new group gets a section at the end.
func replaceTableRow(document string, r result) string {
	group, _, _ := strings.Cut(r.name, "/")
	lines, insertionIndex := strings.Split(document, "\n"), -1
	for i, line := range lines {
		if strings.HasPrefix(line, "| `"+r.name+"` |") {
			lines[i] = r.formatMarkdown()
			return strings.Join(lines, "\n")
		}
		if strings.HasPrefix(line, "| `"+group+"/") {
			insertionIndex = i + 1
		}
	}
	if insertionIndex < 0 {
		return document + "\n## " + group + "\n\n| Row | akgl | Peer | Peer time | Ratio | Target | Notes |\n" +
			strings.Repeat("| --- ", 7) + "|\n" + r.formatMarkdown() + "\n"
	}
	return strings.Join(slices.Insert(lines, insertionIndex, r.formatMarkdown()), "\n")
}
