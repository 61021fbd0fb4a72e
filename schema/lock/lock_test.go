package lock_test

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

const shipped = `game: {name: Cave Run, version: 1.0.0, uri: com.example.caverun}
engine: {actors: 64}
enums: {Team: [red, blue]}
types:
  Door: {capacity: 4}
  Enemy:
    capacity: 32
    named: true
    actor: true
    fields:
      hp: int32
      team: Team
      title: string(8)
      route: {type: vec2, up_to: 4}
`

// parseEdited returns the shipped schema in dir, with pairs of old and new text.
func parseEdited(dir string, edits ...string) *schema.Schema {
	s, err := schema.Parse(filepath.Join(dir, schema.FileName), []byte(strings.NewReplacer(edits...).Replace(shipped)), nil)
	if err != nil {
		log.Fatal(err)
	}
	return s
}

func record(t *testing.T, dir string, edits ...string) {
	t.Helper()
	if changed, err := lock.Record(parseEdited(dir, edits...)); err != nil || !changed {
		t.Fatalf("changed: %t, error: %v", changed, err)
	}
}

func check(dir string, edits ...string) error { return lock.Check(parseEdited(dir, edits...)) }

// assertCheck expects no error if expected is empty, and otherwise one line that contains it.
func assertCheck(t *testing.T, dir, expected string, edits ...string) {
	t.Helper()
	err := check(dir, edits...)
	if (err == nil) != (expected == "") || err != nil && (!strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "\n")) {
		t.Errorf("%q: actual error %v, expected %q", edits, err, expected)
	}
}

func Example() {
	dir, _ := os.MkdirTemp("", "lock")
	defer os.RemoveAll(dir)
	if _, err := lock.Record(parseEdited(dir)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lock.Check(parseEdited(dir, "hp: int32", "health: {type: int64, was: hp}")))
	fmt.Println(lock.Check(parseEdited(dir, "hp: int32", "health: int64")).(schema.Diagnostics)[0].Message)
	// Output:
	// <nil>
	// saves of 1.0.0 would not load: the field Enemy.hp is gone; if it was renamed write `was: hp` on the new field, or else write `dropped: [hp]` on Enemy
}

func TestEachIncompatibilityIsRefusedWithItsFix(t *testing.T) {
	dir := t.TempDir()
	assertCheck(t, dir, "", "hp: int32", "hp: bool")
	record(t, dir)
	for _, c := range []struct{ old, broken, message, fixed string }{
		{"  Door: {capacity: 4}\n", "", "`dropped: [Door]`", "  Gate: {capacity: 4, was: Door}\n"},
		{"hp: int32", "hp: int16", "akgl.yaml:11:7: saves of 1.0.0 would not load: Enemy.hp was int32 and is now int16", "hp: float64"},
		{"hp: int32", "hp: float32", "is now float32", "hp: {type: int32, saved: false}"},
		{"hp: int32", "hp: uint64", "is now uint64", "hp: {type: int64, count: 2}"},
		{"string(8)", "string(7)", "was string 8 and is now string 7", "string(9)"},
		{"up_to: 4", "up_to: 3", "is now vec2 up_to 3", "up_to: 5"},
		{"[red, blue]", "[red]", "akgl.yaml:3:9: saves of 1.0.0 would not load: the value blue of Team is gone", "{values: [red], dropped: [blue]}"},
		{"named: true", "named: false", "`dropped: [named]` on Enemy", "dropped: [named]"},
		{"named: true", "named: true\n    name_length: 8", "raise types.Enemy.name_length", "named: true\n    name_length: 80"},
		{"actor: true", "actor: false", "`dropped: [actor]` on Enemy", "dropped: [actor]"},
		{"Cave Run", "Cave Walk", `game.name was "Cave Run" and is now "Cave Walk"`, "Cave Run"},
		{"com.example", "org.example", "game.uri was com.example.caverun", "com.example"},
		{"1.0.0", "1.0.0-rc.1", "game.version is now 1.0.0-rc.1, which is older", "1.0.1"},
		{"1.0.0, uri: com.example.caverun}", "1.0.1, uri: com.example.caverun}\nsaves: exact", "`saves: exact` refuses", "1.0.1, uri: com.example.caverun}"},
		{"actors: 64}", "actors: 50}", "up to 64 Actor objects, and any that needs more than 50 would be refused; raise engine.actors to 64, or else accept that with `shrunk: {Actor: 64}`", "actors: 50}\nshrunk: {Actor: 64}"},
		{"{capacity: 4}", "{capacity: 4, actor: true}", "raise engine.actors to 68", "{capacity: 4, when_full: recycle, named: true}"},
	} {
		assertCheck(t, dir, c.message, c.old, c.broken)
		assertCheck(t, dir, "", c.old, c.fixed)
		if _, err := lock.Record(parseEdited(dir, c.old, c.broken)); err == nil {
			t.Fatalf("%q was recorded", c.broken)
		}
	}
}

func TestEveryReleaseStaysLocked(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	record(t, dir, "1.0.0", "1.0.1")
	record(t, dir, "1.0.0", "1.1.0", "hp: int32", "health: {type: int32, was: hp}")
	assertCheck(t, dir, "saves of 1.0.1 would not load: the field Enemy.hp", "1.0.0", "1.2.0", "hp:", "health:")
	text, _ := os.ReadFile(filepath.Join(dir, lock.FileName))
	if strings.Count(string(text), "\nrelease ") != 2 || !strings.Contains(string(text), "release \"Cave Run\" com.example.caverun 1.0.0 1.0.1\n") {
		t.Errorf("the lock is\n%s", text)
	}
}

func TestEachShrinkingIsAcknowledgedAnew(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	record(t, dir, "capacity: 32", "capacity: 16", "types:", "shrunk: {Enemy: 32}\ntypes:")
	assertCheck(t, dir, "`shrunk: {Enemy: 16}`", "capacity: 32", "capacity: 8", "types:", "shrunk: {Enemy: 32}\ntypes:")
	assertCheck(t, dir, "", "capacity: 32", "capacity: 8", "types:", "shrunk: {Enemy: 16}\ntypes:")
	actual, err := lock.Capacities(parseEdited(dir, "Door: {", "Gate: {was: Door, "))
	maps.DeleteFunc(actual, func(key string, _ int) bool { return key != "engine.actors" && strings.HasPrefix(key, "engine.") })
	if expected := (map[string]int{"engine.actors": 64, "types.Gate.capacity": 4, "types.Enemy.capacity": 32}); err != nil || !maps.Equal(actual, expected) {
		t.Errorf("the capacities are %v, %v", actual, err)
	}
}

func TestExactSavesBindOnlyTheirOwnVersion(t *testing.T) {
	dir, exact := t.TempDir(), "saves: exact\ntypes:"
	record(t, dir, "types:", exact)
	assertCheck(t, dir, "is now bool", "types:", exact, "hp: int32", "hp: bool")
	assertCheck(t, dir, "", "types:", exact, "hp: int32", "hp: bool", "1.0.0", "1.0.1")
}

func TestALockAsPeopleSaveIt(t *testing.T) {
	dir := t.TempDir()
	record(t, dir)
	path := filepath.Join(dir, lock.FileName)
	clean, _ := os.ReadFile(path)
	rewrite := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	rewrite("\ufeff" + strings.ReplaceAll(string(clean), "\n", " \r\n"))
	assertCheck(t, dir, "")
	assertCheck(t, dir, "is now bool", "hp: int32", "hp: bool")
	rewrite(string(clean) + "<<<<<<< HEAD\n")
	assertCheck(t, dir, fmt.Sprintf(`%s:%d: unknown keyword "<<<<<<<"`, path, strings.Count(string(clean), "\n")+1))
	rewrite("")
	assertCheck(t, dir, path+":1: the file is empty")
	rewrite("type Door 4\n")
	assertCheck(t, dir, path+":1: expected a line such as")
}
