package tune

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
	"github.com/akgl-go/akgl/schema/lock"
)

// FromFiles is [Propose] for the play reports at those paths, bounded by the
// maps among s's assets and by the akgl.lock beside it. It fails if any of those
// cannot be read, or if a report is from another game.
func FromFiles(s *schema.Schema, paths []string, headroom Percent) (*Plan, error) {
	reports, errs := make([]report.Report, len(paths)), make([]error, len(paths))
	for i, path := range paths {
		reports[i], errs[i] = readReport(path, s.Game)
	}
	maps, _ := levels.Check(s) // Tuning corrects a map that exceeds its pools.
	shipped, err := lock.Capacities(s)
	if err := errors.Join(errors.Join(errs...), errors.Join(maps.LoadErrors...), err); err != nil {
		return nil, err
	}
	return Propose(s, reports, Options{Headroom: headroom, Shipped: shipped, Demands: maps.Demands})
}

// maxReportValue exceeds any real count in a report, and keeps sums from
// overflowing.
const maxReportValue = 1 << 48

// readReport reads the play report at path. It refuses one from any other game
// than game, though not one from another version of it.
func readReport(path string, game schema.Game) (report.Report, error) {
	var r report.Report
	text, err := assetfs.ReadTextFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, assetfs.WrapJSONError(path, text, err)
	}
	if r.Game.URI == "" {
		return r, fmt.Errorf("%s is not a play report, since it names no game; run the game with AKGL_REPORT=play.json to make one", path)
	}
	if r.Game.Name != game.Name || r.Game.URI != game.URI {
		return r, fmt.Errorf("%s is a report from %q (%s), but this schema is for %q (%s)", path, r.Game.Name, r.Game.URI, game.Name, game.URI)
	}
	for _, l := range r.Limits {
		for _, value := range []int{l.Capacity, l.HighWater, l.Refusals, l.Evictions} {
			if value < 0 || value > maxReportValue {
				return r, fmt.Errorf("%s: %q has the value %d; expected 0 to %d; play again for a new report", path, l.Key, value, maxReportValue)
			}
		}
	}
	return r, nil
}
