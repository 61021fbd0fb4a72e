package tune_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
	"github.com/akgl-go/akgl/schema/tune"
)

const game = `
game: {name: Test, version: 1.0.0, uri: com.example.test}
engine: {actors: 10_000, tracks: 8}
arenas:
  paths: {min: 8KiB, max: 64KiB}
types:
  Enemy: {capacity: 40, actor: true, named: true, name_length: 200, was: Monster, scope: level, fields: {memory: string(20000)}}
  Bolt: {capacity: 1000, fields: {pos: vec2, vel: vec2}}
  Chunk: {capacity: 100, min_capacity: 30, fields: {memory: string(20000)}}
  Hero: {capacity: 1}
  Trophy: {capacity: 100, scope: profile, fields: {memory: string(20000)}}
`

func TestPropose(t *testing.T) {
	const enemies, names = "types.Enemy.capacity", "types.Enemy.name_length"
	type sizes = map[string]int
	type demands = map[string]levels.Demand
	s, err := schema.Parse("akgl.yaml", []byte(game), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, testCase := range map[string]struct {
		used     []report.Limit
		shipped  sizes
		demands  demands
		expected sizes
	}{
		"headroom rounds up":              {used: []report.Limit{{Key: enemies, HighWater: 9}}, expected: sizes{enemies: 12}},
		"full with none refused":          {used: []report.Limit{{Key: enemies, HighWater: 40}}, expected: sizes{enemies: 50}},
		"refused, and since raised":       {used: []report.Limit{{Key: enemies, Capacity: 5, HighWater: 5, Refusals: 1}}},
		"not below the lock":              {used: []report.Limit{{Key: enemies, HighWater: 4}}, shipped: sizes{enemies: 30}, expected: sizes{enemies: 30}},
		"already below the lock":          {used: []report.Limit{{Key: enemies, HighWater: 4}}, shipped: sizes{enemies: 90}},
		"not below a map":                 {used: []report.Limit{{Key: enemies, HighWater: 4}}, demands: demands{enemies: {MinCount: 4, MaxCount: 20, Capacity: 20}}, expected: sizes{enemies: 20}},
		"a map and the game's own spawns": {used: []report.Limit{{Key: enemies, HighWater: 9}}, demands: demands{enemies: {MinCount: 4, MaxCount: 20, Capacity: 20}}, expected: sizes{enemies: 25}},
		"raised to fit the maps":          {demands: demands{enemies: {MaxCount: 30, Capacity: 55, Outlives: true}}, expected: sizes{enemies: 55}},
		"objects that accumulate":         {used: []report.Limit{{Key: enemies, HighWater: 4}}, demands: demands{enemies: {MaxCount: 4, Capacity: 4, Outlives: true}}},
		"a singleton that maps reuse":     {used: []report.Limit{{Key: "types.Hero.capacity", Capacity: 1, HighWater: 1, Refusals: 1}}, demands: demands{"types.Hero.capacity": {MaxCount: 1, Capacity: 1, Outlives: true}}},
		"plain actors of an unplayed map": {used: []report.Limit{{Key: "engine.actors", HighWater: 8}}, demands: demands{"engine.actors": {MinCount: 7, MaxCount: 300, Capacity: 300}}, expected: sizes{"engine.actors": 301}},
		"a small saving":                  {used: []report.Limit{{Key: "types.Bolt.capacity", HighWater: 9}}},
		"min_capacity":                    {used: []report.Limit{{Key: "types.Chunk.capacity", HighWater: 9}}, expected: sizes{"types.Chunk.capacity": 30}},
		"text limits":                     {used: []report.Limit{{Key: "engine.text_cache", HighWater: 41}, {Key: "engine.formatted_text", HighWater: 3}, {Key: "engine.widget_text", HighWater: 3}}},
		"a navigation grid":               {used: []report.Limit{{Key: "engine.nav_cells", HighWater: 100}}},
		"a profile type":                  {used: []report.Limit{{Key: "types.Trophy.capacity", HighWater: 1}}},
		"a default limit":                 {used: []report.Limit{{Key: "engine.quads", HighWater: 20_000}}, expected: sizes{"engine.quads": 25_000}},
		"glyphs and sprites":              {used: []report.Limit{{Key: "engine.glyphs", HighWater: 41}, {Key: "engine.sprites", HighWater: 3}}},
		"a quiet buffer":                  {used: []report.Limit{{Key: "engine.quads", HighWater: 15}, {Key: "engine.tracks", HighWater: 1}}, expected: sizes{"engine.quads": 16384}},
		"sounds truncated":                {used: []report.Limit{{Key: "engine.tracks", Capacity: 8, HighWater: 8, Evictions: 1}}, expected: sizes{"engine.tracks": 16}},
		"names at their maximum":          {used: []report.Limit{{Key: names, Capacity: 200, Refusals: 1}}, expected: sizes{names: 255}},
		"an arena's minimum":              {used: []report.Limit{{Key: "arenas.paths.max", HighWater: 1}}, expected: sizes{"arenas.paths.max": 8 << 10}},
		"a derived arena":                 {used: []report.Limit{{Key: "arenas.step.size", HighWater: 1}}},
		"a derived arena that ran out": {
			used: []report.Limit{{Key: "arenas.step.size", Capacity: 1 << 30, Refusals: 1}}, expected: sizes{"arenas.step.size": 2 << 30},
		},
		"before a rename": {
			used:     []report.Limit{{Key: "types.Monster.capacity", HighWater: 24}, {Key: enemies, HighWater: 2}, {Key: "arenas.paths.size", HighWater: 16 << 10}},
			expected: sizes{enemies: 30, "arenas.paths.max": 20 << 10},
		},
		"actors for an unexercised pool": {used: []report.Limit{{Key: "engine.actors", HighWater: 1}}, expected: sizes{"engine.actors": 40}},
		"refused objects need actors": {
			used:     []report.Limit{{Key: enemies, Capacity: 40, HighWater: 40, Refusals: 1}, {Key: "engine.actors", HighWater: 48}},
			expected: sizes{enemies: 80, "engine.actors": 110},
		},
	} {
		plan, err := tune.Propose(s, []report.Report{{Limits: testCase.used}}, tune.Options{Headroom: 25, Shipped: testCase.shipped, Demands: testCase.demands})
		if err != nil || !maps.Equal(plan.Changes, testCase.expected) {
			t.Errorf("%s: actual %v, %v; expected %v", name, plan.Changes, err, testCase.expected)
			continue
		}
		src, err := s.Rewrite(plan.Changes)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if tuned, _ := schema.Parse("akgl.yaml", src, nil); tuned.Budget().Max != plan.After {
			t.Errorf("%s: the tuned schema needs %d bytes, and the plan said %d", name, tuned.Budget().Max, plan.After)
		}
	}
}

func ExamplePropose() {
	s, _ := schema.Parse("akgl.yaml", []byte(`
game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Coin: {capacity: 100000} # a guess`), nil)
	played := report.Report{Limits: []report.Limit{{Key: "types.Coin.capacity", Capacity: 100000, HighWater: 80}}}
	plan, _ := tune.Propose(s, []report.Report{played}, tune.Options{Headroom: tune.DefaultHeadroom})
	tuned, _ := s.Rewrite(plan.Changes)
	fmt.Printf("%s", tuned)
	// Output:
	// game: {name: Test, version: 1.0.0, uri: com.example.test}
	// types:
	//   Coin: {capacity: 100} # a guess
}
