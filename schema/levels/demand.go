package levels

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/place"
	"github.com/akgl-go/akgl/schema"
)

// A Demand is what a game's maps need of one pool.
type Demand struct {
	// MinCount and MaxCount are the range of the object counts that single maps spawn.
	MinCount, MaxCount int
	// Capacity is what lets every map load after each other map has been visited
	// once. It includes the objects that outlive their level.
	Capacity int
	// Outlives is set if a map spawns an object that outlives its level.
	Outlives bool
}

// computeDemands fills c.Demands, and reports what fits one map at a time but
// not together with the objects that outlive a level.
func (c *checker) computeDemands() {
	c.Demands = map[string]Demand{}
	if len(c.reports) == 0 {
		return
	}
	survivorCounts := c.countSurvivors(c.reports...)
	for i, spec := range c.specs {
		demand := Demand{MinCount: c.reports[0].SpawnCounts[i], Outlives: survivorCounts[i] > 0}
		for _, report := range c.reports {
			demand.MinCount, demand.MaxCount = min(demand.MinCount, report.SpawnCounts[i]), max(demand.MaxCount, report.SpawnCounts[i])
		}
		demand.Capacity = max(demand.MaxCount, survivorCounts[i])
		required := demand.MaxCount
		if spec.Type.Name == schema.ActorType {
			required, demand.Capacity = c.checkActors(i, survivorCounts)
		}
		if required <= spec.Capacity && demand.Capacity > spec.Capacity {
			c.Warnings = append(c.Warnings, fmt.Errorf("%s: a player who visits every map can need %d %s objects, counting those that outlive their level, "+
				"but the pool holds %d; raise %s, or give the types that maps spawn scope: level", c.schema.File, demand.Capacity, spec.Type.Name, spec.Capacity, spec.Type.Key))
		}
		c.Demands[spec.Type.Key] = demand
	}
}

// countSurvivors returns, for each pool, the objects that remain from visiting
// each of the maps once.
func (c *checker) countSurvivors(reports ...mapReport) []int {
	counts, seen := make([]int, len(c.specs)), map[place.Survivor]bool{}
	for _, report := range reports {
		inThisMap := make([]int, len(c.specs))
		for _, survivor := range report.Survivors {
			// A map reuses the object with the same name, or the only one of a pool of 1.
			i := survivor.SpecIndex
			if inThisMap[i]++; c.specs[i].Capacity == 1 {
				counts[i] = max(counts[i], inThisMap[i])
			} else if survivor.Name == "" || !seen[survivor] {
				counts[i]++
			}
			seen[survivor] = true
		}
	}
	return counts
}

// checkActors returns the actors that the largest map requires together with
// the game's singletons, such as its player, and the actors that it needs if the
// survivors of all other maps are live too.
func (c *checker) checkActors(actorIndex int, survivorCounts []int) (required, capacity int) {
	actors := c.specs[actorIndex]
	for _, report := range c.reports {
		own, ownSurvivorCounts := report.SpawnCounts[actorIndex], c.countSurvivors(report)
		var singletons []string
		otherSurvivorCount := 0
		for i, spec := range c.specs {
			switch {
			case spec.Type.Actor && !spec.Type.Level && spec.Capacity == 1 && report.SpawnCounts[i] == 0:
				singletons = append(singletons, spec.Type.Name)
			case spec.Type.Actor || i == actorIndex:
				otherSurvivorCount += survivorCounts[i] - ownSurvivorCounts[i]
			}
		}
		total := own + len(singletons)
		if own > 0 && own <= actors.Capacity && total > actors.Capacity {
			slices.Sort(singletons)
			c.contentErrors = append(c.contentErrors, assetfs.Errorf(report.file, 0,
				"the map spawns %d actors in addition to those of %v, which outlive a level, but the pool holds %d; raise %s to at least %d in akgl.yaml and run go generate",
				own, singletons, actors.Capacity, actors.Type.Key, total))
		}
		if own > 0 {
			required, capacity = max(required, total), max(capacity, total+otherSurvivorCount)
		}
	}
	return required, capacity
}
