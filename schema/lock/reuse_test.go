package lock_test

import (
	"fmt"
	"strings"
	"testing"
)

// Each case ships the first schema and a second, and then edits the first again.
func TestARetiredNameIsNotGivenToSomethingNew(t *testing.T) {
	const (
		hp, door, team = "hp: int32", "Door: {capacity: 4}", "[red, blue]"
		dropHP         = "named: true\n    dropped: [hp]"
	)
	for name, c := range map[string]struct {
		second, third []string
		message       string
		fixes         [][]string
	}{
		"a dropped field": {
			[]string{hp, "", "named: true", dropHP}, nil,
			"akgl.yaml:11:7: saves of 1.0.0 would load wrongly: 1.1.0 dropped their field Enemy.hp, which would now go into the new hp; give that another name and keep `dropped: [hp]`",
			[][]string{{hp, "power: int32", "named: true", dropHP}, {hp, "hp: {type: int32, was: hp}"}, {hp, "life: {type: int32, was: hp}"}},
		},
		"a renamed field": {
			[]string{hp, "health: {type: int32, was: hp}"}, []string{hp, hp + "\n      life: {type: int32, was: health}"},
			"1.1.0 renamed their field Enemy.hp, which would now go into the new hp; give that another name and keep `was: hp` on life",
			[][]string{{hp, "life: {type: int32, was: [health, hp]}"}, {hp, "hp: {type: int32, was: health}"}},
		},
		"a field renamed and then dropped": {
			[]string{hp, "health: {type: int32, was: hp}"}, []string{"named: true", "named: true\n    dropped: [health]"},
			"keep `dropped: [hp]`", nil,
		},
		"a field that was not saved for a while": {
			[]string{hp, "hp: {type: int32, saved: false}"}, nil,
			"write `was: hp` on it", [][]string{{hp, "hp: {type: int32, was: hp}"}},
		},
		"a dropped type": {
			[]string{door, "", "types:", "dropped: [Door]\ntypes:"}, nil,
			"1.1.0 dropped their type Door", [][]string{{door, "Door: {capacity: 4, was: Door}"}},
		},
		"a renamed type": {
			[]string{door, "Gate: {capacity: 4, was: Door}"}, []string{door, door + "\n  Gate: {capacity: 4}"},
			"keep `was: Door` on Gate", [][]string{{door, "Door: {capacity: 4, was: Gate}"}},
		},
		"a merged value": {
			[]string{team, "[{name: red, was: blue}]"}, nil,
			"1.1.0 renamed their value blue of Team", [][]string{{team, "[red, {name: blue, was: blue}]"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			record(t, dir)
			record(t, dir, append(c.second, "1.0.0", "1.1.0")...)
			assertCheck(t, dir, c.message, append(c.third, "1.0.0", "1.2.0")...)
			for _, fix := range c.fixes {
				assertCheck(t, dir, "", append(fix, "1.0.0", "1.2.0")...)
			}
		})
	}
}

func TestNamesSwappedOverTwoReleasesInAStructAreRefused(t *testing.T) {
	dir := t.TempDir()
	stats := func(version, field, fields string) []string {
		return []string{"1.0.0", version, "types:", "structs: {Stats: {" + fields + "}}\ntypes:", "hp: int32", field}
	}
	was := func(name, old string) string { return fmt.Sprintf("%s: {type: int8, was: [%s]}", name, old) }
	const renamed = "party: {type: Stats, up_to: 2, was: stats}"
	record(t, dir, stats("1.0.0", "stats: Stats", "a: int8, b: int8")...)
	record(t, dir, stats("1.1.0", renamed, was("c", "a")+", "+was("d", "b"))...)
	record(t, dir, stats("1.2.0", renamed, was("e", "c, a")+", "+was("d", "b"))...)
	assertCheck(t, dir, "", stats("2.0.0", renamed, was("a", "e, c")+", "+was("b", "d"))...)
	actual := fmt.Sprint(check(dir, stats("2.0.0", renamed, was("a", "d")+", "+was("b", "e, c"))...))
	if !strings.Contains(actual, "renamed their field Stats.a") || !strings.Contains(actual, "renamed their field Stats.b") {
		t.Errorf("actual error %s", actual)
	}
}

func TestTheEngineMayGoAndComeBack(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	var builtin []string
	for _, typ := range parseEdited(dir).Engine.Types {
		builtin = append(builtin, typ.Name)
	}
	record(t, dir, "engine: {actors: 64}", "dropped: ["+strings.Join(builtin, ", ")+"]", "actor: true", "dropped: [actor]")
	assertCheck(t, dir, "")
}

func TestTwoFieldsDoNotMerge(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	assertCheck(t, dir, "take hp out of that `was`, write `dropped: [hp]` on Enemy", "hp: int32", "", "team: Team", "team: {type: Team, was: hp}")
	assertCheck(t, dir, "take Door out of that `was`", "Door: {capacity: 4}", "", "named: true", "named: true\n    was: Door")
}

func TestOnlyTheObjectsThatFitNeedNewActors(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	assertCheck(t, dir, "raise engine.actors to 65", "{capacity: 4}", "{capacity: 1, actor: true}", "types:", "shrunk: {Door: 4}\ntypes:")
}

func TestAStructInShortFormTakesTheSuggestionAsWritten(t *testing.T) {
	dir := t.TempDir()
	stats := func(fields string) []string {
		return []string{"types:", "structs: {Stats: {" + fields + "}}\ntypes:", "hp: int32", "stats: Stats"}
	}
	record(t, dir, stats("luck: int8, wit: int8")...)
	assertCheck(t, dir, "`dropped: [wit]` on Stats", stats("luck: int8")...)
	assertCheck(t, dir, "", stats("luck: int8, dropped: [wit]")...)
}

func TestCollisionLayersAreLockedToo(t *testing.T) {
	dir := t.TempDir()
	layers := func(list string) []string { return []string{"types:", "layers: " + list + "\ntypes:"} }
	record(t, dir, layers("[ground, water]")...)
	assertCheck(t, dir, "", layers("[lava, water, ground]")...)
	assertCheck(t, dir, "akgl.yaml:4:10: saves of 1.0.0 would not load: the value water of layers is gone", layers("[ground]")...)
	record(t, dir, layers("{values: [ground], dropped: [water]}")...)
	assertCheck(t, dir, "dropped their value water of layers", layers("[ground, water]")...)
}
