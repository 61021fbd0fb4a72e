// Package footprint totals the fixed heap memory of a game: its world, and all that
// the engine and the optional systems allocate beside it.
//
// The systems' sizes come from costs.json, which this package's tests measure and
// hold to the heap. akglgen cannot run those systems itself, since it must build
// without package generated.
package footprint

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/akgl-go/akgl/schema"
)

//go:embed costs.json
var costsJSON []byte

// A cost is the bytes of one instance of a component, as a linear function of limits.
type cost struct {
	Fixed   int                `json:"fixed"`
	PerUnit map[string]float64 `json:"per_unit,omitempty"` // by schema key
}

// The components that are not optional systems.
const (
	saveRuntime       = "save buffers"
	engineSaveRuntime = "save buffers with the engine"
	worldCopy         = "world copy"
	engineWorldCopy   = "world copy with the engine"
	engineBuffers     = "engine"
	stringCatalog     = "strings"
	netplaySession    = "netplay session"
)

// autosaveCopyCount is how many copies of its pools an autosave holds.
const autosaveCopyCount = 3

// extraSnapshotCount is how many snapshots a netplay session has beyond rollback_ticks.
const extraSnapshotCount = 17

// An estimator appends the rows of one schema.
type estimator struct {
	costs  map[string]cost
	limits map[string]int
	rows   []schema.BufferBudget
}

// Estimate returns the rows of memory that a game allocates beyond its pools, tables
// and arenas. uses counts the game's instances of each optional component.
func Estimate(s *schema.Schema, uses Uses) []schema.BufferBudget {
	e := &estimator{limits: map[string]int{"netplay.players": s.Netplay.Players}}
	if err := json.Unmarshal(costsJSON, &e.costs); err != nil {
		panic(fmt.Sprintf("footprint: costs.json is invalid: %v", err))
	}
	runtime, copyOverhead := saveRuntime, worldCopy
	if s.Engine != nil {
		runtime, copyOverhead = engineSaveRuntime, engineWorldCopy
		for _, l := range s.Engine.Limits {
			e.limits[l.Key()] = l.Value
		}
	}
	e.addRow(saveRuntime, 1, e.evaluate(runtime))
	if s.Engine != nil {
		e.addEngineRows()
	}
	if s.Strings != nil {
		e.addRow(stringCatalog, 1, e.evaluate(stringCatalog))
	}
	for _, system := range optionalSystems {
		e.addRow(system.name, uses[system.name], e.evaluate(system.name))
	}

	runBytes, profileBytes := e.evaluate(copyOverhead), 0
	pools := s.Budget().Pools
	for i, t := range s.Pools() {
		if t.Profile {
			profileBytes += pools[i].Bytes
		} else {
			runBytes += pools[i].Bytes
		}
	}
	if profileBytes > 0 {
		profileBytes += e.evaluate(worldCopy)
		// The profile has buffers of its own, a copy for loading, and an autosave.
		e.addRow("profile copies", 1, e.evaluate(worldCopy)+(1+autosaveCopyCount)*profileBytes)
	}
	e.addRow("copy for loading", 1, runBytes)
	e.addRow(Autosave, uses[Autosave], autosaveCopyCount*runBytes)
	if s.Netplay.Players > 0 {
		e.addRow(netplaySession, 1, e.evaluate(netplaySession))
		e.addRow("netplay snapshot", s.Netplay.RollbackTicks+extraSnapshotCount, runBytes+profileBytes)
	}
	return e.rows
}

func (e *estimator) evaluate(component string) int {
	c := e.costs[component]
	bytes := c.Fixed
	for key, perUnit := range c.PerUnit {
		bytes += int(perUnit * float64(e.limits[key]))
	}
	return bytes
}

func (e *estimator) addRow(name string, count, bytesEach int) {
	if count > 0 {
		e.rows = append(e.rows, schema.BufferBudget{Name: name, Count: count, Size: bytesEach, Bytes: count * bytesEach})
	}
}

// addEngineRows gives each limit that sizes a buffer a row.
func (e *estimator) addEngineRows() {
	c := e.costs[engineBuffers]
	for _, key := range slices.Sorted(maps.Keys(c.PerUnit)) {
		count := e.limits[key]
		e.rows = append(e.rows, schema.BufferBudget{
			Name: key + " buffers", Key: key, Count: count, Size: int(c.PerUnit[key] + 0.5), Bytes: int(c.PerUnit[key] * float64(count)),
		})
	}
	e.addRow("other engine buffers", 1, c.Fixed)
}
