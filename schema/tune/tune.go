// Package tune proposes a schema's sizes from reports of real play.
//
// [FromFiles] returns a [Plan], which prints as a table. [schema.Schema.Rewrite]
// writes its changes into the schema's text.
package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
)

// A Percent is an amount of headroom. It can be a command's flag.
type Percent float64

// DefaultHeadroom is what akglgen tune adds to each peak unless told otherwise.
const DefaultHeadroom Percent = 25

// String returns p with a percent sign.
func (p Percent) String() string { return fmt.Sprintf("%g%%", float64(p)) }

// Set reads 25 or 25%. It refuses a bare 0.25, which could mean either.
func (p *Percent) Set(text string) error {
	number, marked := strings.CutSuffix(text, "%")
	switch v, err := strconv.ParseFloat(number, 64); {
	case err != nil || !(v >= 0 && v <= 1000):
		return errors.New("it must be a percentage from 0 to 1000")
	case !marked && v != math.Trunc(v):
		return errors.New("it is a percentage: write 25 for a quarter more, or add a % to mean a fraction of one")
	default:
		*p = Percent(v)
		return nil
	}
}

// Options are what bounds a proposal besides the reports.
type Options struct {
	// Headroom is added to each peak.
	Headroom Percent
	// Shipped gives, by schema key, the capacities of the locked release.
	Shipped map[string]int
	// Demands gives, by schema key, what the game's maps need of each pool.
	Demands map[string]levels.Demand
}

// A Plan is a proposal for every setting of a schema.
type Plan struct {
	Rows []Row
	// Changes gives the new value of each setting that should change, by key.
	Changes map[string]int
	// Before and After are the bytes of all pools and arenas, at their ceilings.
	Before, After int
	// OverBudget is set if the tuned schema would pass its budget: key.
	OverBudget error
}

// A Row is the proposal for one setting.
type Row struct {
	schema.Setting
	Peak     int // the highest in any report
	Refusals int // in all reports together
	Proposal int
	Reason   string // why Proposal is not the peak plus headroom, if it is not
	// Before and After are the bytes of the setting's pool or arena, or 0 if
	// it has neither.
	Before, After int
}

// A usage is what the reports together say of one limit.
type usage struct {
	peak, refusals, evictions int
	exhaustedCapacity         int // the largest capacity that was exhausted
}

// growthFactor multiplies a limit that was exhausted. Its peak is then only a
// lower bound on the demand.
const growthFactor = 2

// An engine limit other than actors keeps at least 1/burstDivisor of its
// default. One level, menu or explosion that no report covers uses many times a
// quiet peak, and these limits cost little memory.
const burstDivisor = 4

// minSavedBytes is the minimum memory for which a pool is made smaller. A smaller
// gain is not worth the risk of a peak that no report covers.
const minSavedBytes = 64 << 10

// textLimitKeys are the limits whose use depends on the player's language.
var textLimitKeys = []string{"engine.text_cache", "engine.formatted_text", "engine.widget_text"}

// actorUsage is what the game's pools with actor: true need of engine.actors.
type actorUsage struct {
	refused   int // actors for the objects that were refused
	owned     int // the sum of those pools' proposals
	outliving int // the part of owned whose types outlive a level
}

// Propose computes a size for each of s's settings.
func Propose(s *schema.Schema, reports []report.Report, o Options) (*Plan, error) {
	settings, before := s.Settings(), s.Budget()
	used, bytesBefore := gatherUsage(reports, settings), getBytesByKey(before)
	plan := &Plan{Changes: map[string]int{}}
	var actors actorUsage // The game's pools precede engine.actors in settings.
	for _, setting := range settings {
		u := used[setting.Key]
		row := Row{Setting: setting, Peak: u.peak, Refusals: u.refusals, Before: bytesBefore[setting.Key]}
		if isActorPool(setting) && u.peak > 0 {
			u.peak += actors.refused
		}
		row.Proposal, row.Reason = proposeFromUsage(setting, u, o.Headroom)
		row.applyBounds(o, actors)
		if t := setting.Type; t != nil && t.Actor {
			if actors.owned += row.Proposal; !t.Level {
				actors.outliving += row.Proposal
			}
			if u.refusals > 0 {
				actors.refused += row.Proposal - u.peak
			}
		}
		if row.Proposal != setting.Value {
			plan.Changes[setting.Key] = row.Proposal
		}
		plan.Rows = append(plan.Rows, row)
	}

	tuned, err := s.With(plan.Changes)
	if err != nil {
		return nil, err
	}
	after := tuned.Budget()
	plan.Before, plan.After, plan.OverBudget = before.Max, after.Max, tuned.CheckBudget()
	bytesAfter := getBytesByKey(after)
	for i, setting := range tuned.Settings() {
		row := &plan.Rows[i]
		row.Proposal, row.After = setting.Value, bytesAfter[row.Key]
	}
	return plan, nil
}

// gatherUsage returns the use of each setting by its key, even from before a rename.
func gatherUsage(reports []report.Report, settings []schema.Setting) map[string]usage {
	used, renamed := map[string]usage{}, map[string]string{}
	for _, s := range settings {
		for _, old := range s.Was {
			renamed[old] = s.Key
		}
	}
	for _, r := range reports {
		for _, l := range r.Limits {
			l.Key = cmp.Or(renamed[l.Key], l.Key)
			u := used[l.Key]
			u.peak = max(u.peak, l.HighWater)
			u.refusals += l.Refusals
			u.evictions += l.Evictions
			if l.Refusals+l.Evictions > 0 {
				u.exhaustedCapacity = max(u.exhaustedCapacity, l.Capacity)
			}
			used[l.Key] = u
		}
	}
	return used
}

func isActorPool(s schema.Setting) bool {
	return s.Type != nil && s.Type.Builtin && s.Type.Name == schema.ActorType
}

// proposeFromUsage returns the size that the reports alone suggest.
func proposeFromUsage(s schema.Setting, u usage, headroom Percent) (size int, reason string) {
	size = u.peak + int(math.Ceil(float64(u.peak)*float64(headroom)/100))
	switch recycles := s.Type != nil && s.Type.Recycle; {
	case u.refusals > 0 || u.evictions > 0 && !recycles:
		size, reason = max(size, growthFactor*u.exhaustedCapacity, s.Value), "ran out, so its peak is only a floor"
	case u.evictions > 0:
		size, reason = s.Value, fmt.Sprintf("recycled %d by design", u.evictions)
	case s.Derived:
		size, reason = s.Value, "follows the engine's limits"
	case u.peak == 0:
		size, reason = s.Value, "not exercised"
	case s.Unit == schema.NameBytes && u.peak <= s.Value:
		size, reason = s.Value, "saves may hold longer names"
	case s.Key == "engine.glyphs" && size < s.Value:
		size, reason = s.Value, "a larger display takes more"
	case slices.Contains(textLimitKeys, s.Key) && size < s.Value:
		size, reason = s.Value, "another language may take more"
	case s.Value == 1 && u.peak == 1:
		size, reason = 1, "one of a kind"
	}
	if s.Unit == schema.ArenaBytes && size != s.Value {
		size = (size + 1023) &^ 1023
	}
	return size, reason
}

// keepAtLeast limits how far the setting is lowered. It never raises it.
func (r *Row) keepAtLeast(minSize int, reason string) {
	if minSize = min(minSize, r.Value); r.Proposal < minSize {
		r.Proposal, r.Reason = minSize, reason
	}
}

// applyBounds corrects the proposal for what the reports cannot show.
func (r *Row) applyBounds(o Options, actors actorUsage) {
	isEngineLimit := r.Type == nil || r.Type.Builtin && !isActorPool(r.Setting)
	if isEngineLimit {
		r.keepAtLeast(r.Default/burstDivisor, "headroom for what no report saw")
	}
	if r.Type != nil && r.Type.Asset || r.Key == "engine.nav_cells" || strings.HasPrefix(r.Key, "arenas.step.") {
		r.keepAtLeast(r.Value, "a level that no report saw may need it")
	}
	if r.Type != nil && r.Type.Profile {
		r.keepAtLeast(r.Value, "a profile grows over many runs")
	}
	// A capacity already below the shipped one was lowered on purpose.
	r.keepAtLeast(o.Shipped[r.Key], "shipped in akgl.lock")
	if isActorPool(r.Setting) {
		// Fewer actors would effectively shrink those pools too.
		r.keepAtLeast(actors.owned, "the pools with actor: true hold that many")
	}
	r.applyDemand(o.Demands[r.Key], actors)
	if r.Type != nil {
		r.keepAtLeast(r.Type.MinCapacity, "its min_capacity")
		if savedBytes := r.Before * (r.Value - r.Proposal) / r.Value; savedBytes < minSavedBytes {
			r.keepAtLeast(r.Value, "shrinking saves under "+schema.FormatBytes(minSavedBytes))
		}
	}
	switch {
	case r.Proposal < r.Min:
		r.Proposal, r.Reason = r.Min, "the minimum"
	case r.Proposal > r.Max:
		r.Proposal, r.Reason = r.Max, "the maximum"
	}
}

// applyDemand keeps every map loadable, whether or not a report covers it.
func (r *Row) applyDemand(demand levels.Demand, actors actorUsage) {
	if demand.MaxCount == 0 {
		return
	}
	if demand.Outlives && r.Value == 1 && demand.Capacity == 1 {
		// At any other capacity, each map would spawn another instead.
		r.Proposal, r.Reason = 1, "maps reuse its one object"
	}
	if r.Proposal < demand.Capacity {
		r.Proposal, r.Reason = demand.Capacity, "the maps spawn that many"
	}
	if demand.Outlives {
		r.keepAtLeast(r.Value, "maps spawn objects that outlive their level")
	}
	// A report does not say which map it played, so all of its peak above the
	// smallest map may be objects that the game's code spawns in any level.
	otherCount := max(r.Peak-demand.MinCount, 0)
	if isActorPool(r.Setting) {
		otherCount += actors.outliving
	}
	r.keepAtLeast(demand.MaxCount+otherCount, "the largest map, and what the game spawns besides")
}

func getBytesByKey(b schema.Budget) map[string]int {
	bytes := map[string]int{}
	for _, p := range b.Pools {
		bytes[p.Key] = p.Bytes
	}
	for _, a := range b.Arenas {
		bytes[a.Key] = a.Max
	}
	return bytes
}
