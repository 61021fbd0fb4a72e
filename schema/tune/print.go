package tune

import (
	"strconv"

	"github.com/akgl-go/akgl/internal/table"
	"github.com/akgl-go/akgl/schema"
)

// String returns the plan as a table for a terminal.
func (p *Plan) String() string {
	bytes := func(n int) string {
		if n == 0 {
			return "-"
		}
		return schema.FormatBytes(n)
	}
	rows := [][]string{{"KEY", "CAPACITY", "PEAK", "REFUSALS", "PROPOSAL", "BEFORE", "AFTER", ""}}
	for _, r := range p.Rows {
		rows = append(rows, []string{
			r.Key, r.Unit.Format(r.Value), r.Unit.Format(r.Peak), strconv.Itoa(r.Refusals),
			r.Unit.Format(r.Proposal), bytes(r.Before), bytes(r.After), r.Reason,
		})
	}
	return table.Format(append(rows, []string{"total", "", "", "", "", bytes(p.Before), bytes(p.After), ""}))
}
