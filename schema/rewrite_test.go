package schema_test

import (
	"strings"
	"testing"
)

func TestRewrite(t *testing.T) {
	coin := map[string]int{"types.Coin.capacity": 12345}
	limits := map[string]int{"engine.actors": 7, "engine.tracks": 8}
	for _, c := range []struct {
		name, before string
		values       map[string]int
		after        string
	}{
		{"comments", "types:\n  Coin:   # shiny\n    capacity:  10  # was 10\n", coin, "types:\n  Coin:   # shiny\n    capacity:  12345  # was 10\n"},
		{"digit groups", "types: {Coin: {capacity: 1_000}}", coin, "types: {Coin: {capacity: 12_345}}"},
		{"wide characters", `types: {Größe: {capacity: 1}, Coin: {capacity: "1"}}`, coin, `types: {Größe: {capacity: 1}, Coin: {capacity: "12345"}}`},
		{"alias", "types: {Gem: {capacity: &n 5}, Coin: {capacity: *n}}", coin, "types: {Gem: {capacity: &n 5}, Coin: {capacity: 12345}}"},
		{"unshared anchor", "types: {Coin: {capacity: &n 5}}", coin, "types: {Coin: {capacity: &n 12345}}"},
		{"merge", "types:\n  Gem: &g {capacity: 5}\n  Coin:\n    <<: *g\n", coin, "types:\n  Gem: &g {capacity: 5}\n  Coin:\n    capacity: 12345\n    <<: *g\n"},
		{"added to a block", "engine: # limits\n    # How many.\n    actors: 1\n", limits, "engine: # limits\n    tracks: 8\n    # How many.\n    actors: 7\n"},
		{"added to a flow", "engine: {quads: 100}\n", limits, "engine: {actors: 7, tracks: 8, quads: 100}\n"},
		{"added to an empty flow", "engine: {}\n", limits, "engine: {actors: 7, tracks: 8}\n"},
		{"added to nothing", "engine:\n\nlayers: [a]\n", limits, "engine:\n  actors: 7\n  tracks: 8\n\nlayers: [a]\n"},
		{"added to a tilde", "engine: ~\n", limits, "engine: \n  actors: 7\n  tracks: 8\n"},
		{"added at the very end", "engine:", limits, "engine:\n  actors: 7\n  tracks: 8"},
		{"units", "arenas: {a: {size: 1 KiB}, b: {min: 1, max: 9}}", map[string]int{"arenas.a.size": 3 << 20, "arenas.b.max": 1025 << 10},
			"arenas: {a: {size: 3 MiB}, b: {min: 1, max: 1025KiB}}"},
		{"added arena", "engine: {}\n", map[string]int{"arenas.step.size": 2048}, "engine: {}\narenas: {step: {size: 2KiB}}\n"},
		{"an alias that still holds", "types: {Gem: {capacity: &n 5}, Coin: {capacity: *n}}", map[string]int{"types.Coin.capacity": 9, "types.Gem.capacity": 9},
			"types: {Gem: {capacity: &n 9}, Coin: {capacity: *n}}"},
		{"added to a flow of lines", "engine: { # limits\n  quads: 100,\n}\n", limits, "engine: { # limits\n  actors: 7,\n  tracks: 8,\n  quads: 100,\n}\n"},
		{"added to null", "engine: null # all defaults\n", limits, "engine:  # all defaults\n  actors: 7\n  tracks: 8\n"},
		{"added before an end marker", "engine: {}\n...\n", map[string]int{"arenas.step.size": 2048}, "engine: {}\narenas: {step: {size: 2KiB}}\n...\n"},
		{"no change", "types: {Coin: {capacity: 0x3039}}", coin, "types: {Coin: {capacity: 0x3039}}"},
	} {
		for _, saved := range []func(string) string{
			func(s string) string { return gameBlock + s },
			func(s string) string { return "\ufeff" + strings.ReplaceAll(gameBlock+s, "\n", "\r\n") },
		} {
			actual, err := mustParse(t, saved(c.before)).Rewrite(c.values)
			if expected := saved(c.after); err != nil || string(actual) != expected {
				t.Errorf("%s: actual %q, %v\nexpected %q", c.name, actual, err, expected)
			}
		}
	}
}

func TestRewriteRefusesSharedNumbers(t *testing.T) {
	for types, expected := range map[string]string{
		"{Coin: {capacity: &n 5}, Gem: {capacity: *n}}":                    "akgl.yaml:2:49: *n would change with its anchor on line 2; write 5 here instead",
		"{Coin: {capacity: &n 5, fields: {a: {type: bool, up_to: *n}}}}":   "*n would change",
		"{Coin: {capacity: &n 5, fields: {a: {type: int8, default: *n}}}}": "*n would change",
		"{Gem: &g {capacity: 5}, Coin: *g}":                                "types.Coin.capacity needs a plain number of its own, 9,",
		"{Coin: &c {capacity: 5}, Gem: {<<: *c}, Key: {<<: *c}}":           "types.Key.capacity needs a plain number of its own, 5,",
		"{<<: {Coin: {capacity: 5, fields: {a: bool}}}}":                   "types.Coin.capacity needs",
	} {
		_, err := mustParse(t, gameBlock+"types: "+types).Rewrite(map[string]int{"types.Coin.capacity": 9})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: actual %v", types, err)
		}
	}
}
