package schema

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/internal/table"
)

// String draws b for a terminal: a bar for each pool, arena and buffer, the totals, and
// the field orders that would save padding.
func (b Budget) String() string {
	largest := 1
	for _, p := range b.Pools {
		largest = max(largest, p.Bytes)
	}
	for _, a := range b.Arenas {
		largest = max(largest, a.Max)
	}
	for _, t := range b.Tables {
		largest = max(largest, t.Bytes)
	}
	for _, buffer := range b.Buffers {
		largest = max(largest, buffer.Bytes)
	}
	rows := [][]string{{"", "CAPACITY", "OBJECT", "PADDING", "BYTES", ""}}
	for _, p := range b.Pools {
		padding := ""
		if p.Padding > 0 {
			padding = FormatBytes(p.Padding)
		}
		rows = append(rows, []string{p.Name, strconv.Itoa(p.Capacity), FormatBytes(p.Size), padding, FormatBytes(p.Bytes), drawBar(p.Bytes, p.Bytes, largest)})
	}
	for _, t := range b.Tables {
		rows = append(rows, []string{"table " + t.Name, strconv.Itoa(t.RowCount), FormatBytes(t.RowSize), "", FormatBytes(t.Bytes), drawBar(t.Bytes, t.Bytes, largest)})
	}
	for _, a := range b.Arenas {
		rows = append(rows, []string{"arena " + a.Name, "", "", "", FormatBytes(a.Bytes), drawBar(a.Bytes, a.Max, largest) + formatGrowth(a.Bytes, a.Max)})
	}
	worldMax := b.World + b.Max - b.Total
	note := formatGrowth(b.World, worldMax)
	if b.Limit > 0 {
		note += fmt.Sprintf(" (%d%% of the budget of %s)", worldMax*100/b.Limit, FormatBytes(b.Limit))
	}
	rows = append(rows, []string{"world", "", "", "", FormatBytes(b.World), strings.TrimSpace(note)})
	for _, buffer := range b.Buffers {
		rows = append(rows, []string{buffer.Name, strconv.Itoa(buffer.Count), FormatBytes(buffer.Size), "", FormatBytes(buffer.Bytes), drawBar(buffer.Bytes, buffer.Bytes, largest)})
	}
	rows = append(rows, []string{"total", "", "", "", FormatBytes(b.Total), strings.TrimSpace(formatGrowth(b.Total, b.Max))})

	text := table.Format(rows)
	if len(b.Orders) > 0 {
		text += "\nTo remove the padding, reorder these fields. Saves load in any order.\n"
	}
	var orders strings.Builder
	for _, o := range b.Orders {
		fmt.Fprintf(&orders, "  %s (%s each): %s\n", o.Name, FormatBytes(o.Saves), strings.Join(o.Fields, ", "))
	}
	return text + orders.String()
}

func formatGrowth(from, to int) string {
	if to == from {
		return ""
	}
	return " up to " + FormatBytes(to)
}

// drawBar draws bytes as solid cells, and the growth up to maxBytes as shaded cells.
func drawBar(bytes, maxBytes, largest int) string {
	const width = 30
	cells := func(n int) int { return (n*width + largest/2) / largest }
	if cells(maxBytes) == 0 {
		return "▏"
	}
	return strings.Repeat("█", cells(bytes)) + strings.Repeat("░", cells(maxBytes)-cells(bytes))
}
