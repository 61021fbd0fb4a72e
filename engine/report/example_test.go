package report_test

import (
	"fmt"

	"github.com/akgl-go/akgl/engine/report"
)

// One report can cover several runs.
func Example() {
	const key = "types.Coin.capacity"
	var all report.Report
	all.Add(report.Report{Frames: 600, Limits: []report.Limit{{Key: key, Capacity: 50, HighWater: 50, Refusals: 3}}})
	all.Add(report.Report{Frames: 300, Limits: []report.Limit{{Key: key, Capacity: 50, HighWater: 20}}})

	for _, l := range all.Limits {
		fmt.Printf("%s: %d of %d, %d refused in %d frames\n", l.Key, l.HighWater, l.Capacity, l.Refusals, all.Frames)
	}
	// Output: types.Coin.capacity: 50 of 50, 3 refused in 900 frames
}
