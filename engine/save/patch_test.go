package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
)

func TestWhichGamesSavesLoad(t *testing.T) {
	_, body := decodeStreams(t, newWorld(t, "types:").saveToBytes())
	for _, c := range []struct {
		format                     uint32
		engine, name, version, uri string
		exact                      bool
		reason                     error
		substrings                 []string
	}{
		{1, "0.0.1", "Test", "0.9.0", "com.example.test", false, nil, nil},
		{1, "99.0.0", "Test", "1.0.0-rc.1", "com.example.test", false, nil, nil},
		{1, akgl.Version, "Test", "1.0.0", "com.example.test", true, nil, nil},
		{1, "0.0.1", "Other", "1.0.0", "com.example.test", false, save.ErrOtherGame, []string{`"Other"`, `"Test"`}},
		{1, "0.0.1", "Test", "1.0.0", "org.other", false, save.ErrOtherGame, []string{"org.other", "com.example.test"}},
		{1, "0.0.1", "Test", "1.0", "com.example.test", false, save.ErrBadVersion, []string{`"1.0"`, `"1.0.0"`}},
		{1, "", "Test", "1.0.0", "com.example.test", false, save.ErrBadVersion, []string{`""`, akgl.Version}},
		{1, "0.0.1", "Test", "1.10.0", "com.example.test", false, save.ErrNewerVersion, []string{"1.10.0", "1.0.0"}},
		{2, "0.0.1", "Test", "1.0.0", "com.example.test", false, save.ErrNewerFormat, []string{"format 2", "format 1"}},
		{0, "0.0.1", "Test", "1.0.0", "com.example.test", false, save.ErrCorrupt, nil},
		{1, akgl.Version, "Test", "0.9.0", "com.example.test", true, save.ErrNotExact, []string{"0.9.0", "1.0.0"}},
		{1, "0.0.1", "Test", "1.0.0", "com.example.test", true, save.ErrNotExact, []string{"0.0.1", akgl.Version}},
	} {
		head := encodeUint32s(c.format) + text(c.engine) + text(c.name) + text(c.version) + text(c.uri) + encodeUint32s(0, 0) + text("")
		w := newWorld(t, map[bool]string{true: "saves: exact"}[c.exact])
		if data := encodeStreams([]byte(head), body); c.reason == nil {
			w.load(data)
		} else {
			w.assertLoadFails(data, c.reason, c.substrings...)
		}
	}
}

const shipped = `
engine: {actors: 3}
enums: {Team: [red, blue]}
flags: {Status: [wet, hot]}
structs: {Stats: {luck: int8, wit: int8}}
types:
  Door: {capacity: 1}
  Enemy:
    capacity: 4
    named: true
    actor: true
    fields:
      health: int32
      team: Team
      status: Status
      title: string(8)
      route: {type: uint32, up_to: 3}
      stats: Stats
      friend: ref(Enemy)
`

func shippedSave(t *testing.T) []byte {
	w := newWorld(t, shipped)
	w.spawn("Door")
	w.spawn("Enemy")
	for _, name := range []string{"gatekeeper", "boss"} {
		e := w.spawn("Enemy", name)
		*field[int32](e, "health") = 70000
		*field[uint8](e, "team"), *field[uint8](e, "status") = 1, 2
		*field[[4]uint32](e, "route") = [4]uint32{7, 8, 9, 3}
		pool.SetText(field[[8]byte](e, "title")[:], "größe")
	}
	return w.saveToBytes()
}

func TestLossesAreRefusedByNameAndNumber(t *testing.T) {
	data := shippedSave(t)
	for _, c := range [][]string{ // the old text, the new, and what the error says
		{"  Door: {capacity: 1}\n", "", "1 Door objects", "`dropped: [Door]`"},
		{"health: int32", "hp: int32", "Enemy.health, in 3 of its 3 objects", "`was: health`"},
		{", wit: int8", "", "Enemy.stats.wit", "`dropped: [wit]` on Stats"},
		{"red, blue", "red", "Enemy.team, in 2 of its 3 objects from slot 1", "Team has no value blue"},
		{"wet, hot", "wet", "Enemy.status", "Status has no value hot"},
		{"int32\n", "int16\n", "Enemy.health", "70000 does not fit int16"},
		{"int32\n", "bool\n", "was int32 and is now bool"},
		{"string(8)", "string(6)", `"größe" is 7 bytes`, "holds 6"},
		{"up_to: 3", "up_to: 2", "3 items", "capacity is now 2"},
		{"up_to: 3", "count: 3", "was uint32 up_to 3 and is now uint32 count 3"},
		{"ref(Enemy)", "ref(Door)", "was ref Enemy and is now ref Door"},
		{"capacity: 4", "capacity: 2", "3 Enemy objects", "full at 2", "types.Enemy.capacity"},
		{"actors: 3", "actors: 2", "3 Actor objects", "engine.actors"},
		{"{capacity: 1}", "{capacity: 1, actor: true}", "4 Actor objects", "engine.actors"},
		{"    named: true\n", "", "have names", "`dropped: [named]` on Enemy"},
		{"    actor: true\n", "", "have actors", "`dropped: [actor]` on Enemy"},
		{"named: true\n", "named: true\n    name_length: 4\n", `"gatekeeper"`, "types.Enemy.name_length"},
	} {
		w := newWorld(t, strings.Replace(shipped, c[0], c[1], 1))
		w.spawn("Enemy")
		w.assertLoadFails(data, save.ErrIncompatible, c[2:]...)
	}
	newWorld(t, strings.Replace(shipped, "capacity: 4", "capacity: 2", 1)).assertLoadFails(data, pool.ErrFull)
}

// convert checks that a save of value loads into another kind of number as expected,
// or is refused.
func convert[From, To comparable](t *testing.T, value From, expected To, fits bool) {
	t.Helper()
	const yaml = "types: {T: {capacity: 1, fields: {n: %T}}}"
	old, w := newWorld(t, fmt.Sprintf(yaml, value)), newWorld(t, fmt.Sprintf(yaml, expected))
	o := old.spawn("T")
	if *field[From](o, "n") = value; !fits {
		w.assertLoadFails(old.saveToBytes(), save.ErrIncompatible, "does not fit")
		return
	}
	assertEqual(t, fmt.Sprintf("%T %[1]v as %T", value, expected), *field[To](w.load(old.saveToBytes()).at("T", o.Handle), "n"), expected)
}

func TestNumbersLoadOnlyUnchanged(t *testing.T) {
	convert[int16, int8](t, -128, -128, true)
	convert[int16, int8](t, -129, 0, false)
	convert[int16, int8](t, 128, 0, false)
	convert[int8, uint64](t, -1, 0, false)
	convert[uint64, int64](t, 1<<63-1, 1<<63-1, true)
	convert[uint64, int64](t, 1<<63, 0, false)
	convert[int32, float32](t, 1<<24+1, 0, false)
	convert[int64, float32](t, math.MinInt64, math.MinInt64, true)
	convert[uint64, float64](t, math.MaxUint64, 0, false)
	convert[float64, float32](t, 0.1, 0, false)
	convert[float64, float32](t, 1e300, 0, false)
	convert(t, math.Inf(-1), float32(math.Inf(-1)), true)
	convert[float32, uint8](t, 255, 255, true)
	convert[float32, uint8](t, 0.5, 0, false)
	convert[float64, int64](t, math.NaN(), 0, false)
	convert[float64, int64](t, -(1 << 63), math.MinInt64, true)
	convert[float64, uint64](t, 1<<64, 0, false)
}

func TestADroppedEnumValueBecomesTheDefault(t *testing.T) {
	const yaml = "enums: {E: %s}\ntypes: {T: {capacity: 1, fields: {e: {type: E, default: c}}}}"
	old := newWorld(t, fmt.Sprintf(yaml, "[a, b, c]"))
	o := old.spawn("T")
	*field[uint8](o, "e") = 1
	w := newWorld(t, fmt.Sprintf(yaml, "{values: [a, d, e, c], dropped: [b]}")).load(old.saveToBytes())
	assertEqual(t, "the value", *field[uint8](w.at("T", o.Handle), "e"), 3)
}

func TestCollisionLayersAreMatchedByName(t *testing.T) {
	const yaml = "engine: {}\nlayers: %s\ntypes: {T: {capacity: 1, actor: true, fields: {hits: {type: layers, count: 4}}}}"
	const ground, mutator, water, all = 1, 2, 4, math.MaxUint32
	body := func(o object) *[2]uint32 { // its layers and its mask
		fields := func(r *pool.Record, name string) pool.Field {
			return r.Fields[slices.IndexFunc(r.Fields, func(f pool.Field) bool { return f.Name == name })]
		}
		a := o.actor()
		outer := fields(&a.pool.Type().Record, "body")
		return (*[2]uint32)(unsafe.Pointer(&a.pool.Object(a.Slot)[outer.Offset+fields(outer.Record, "layers").Offset]))
	}
	old := newWorld(t, fmt.Sprintf(yaml, "[ground, player, water]"))
	o := old.spawn("T")
	body(o)[0], *field[[4]uint32](o, "hits") = mutator, [4]uint32{ground | water, all &^ mutator, 0, 1 << 20}
	for layers, expected := range map[string][6]uint32{ // the body's two, and then the hits
		"[ground, player, water, lava]":                            {2, all, 1 | 4, all &^ 2, 0, 1 << 20},
		"[lava, water, ground, {name: hero, was: player}]":         {8, all, 4 | 2, all &^ 8, 0, 1 << 20},
		"{values: [player, ground, lava], dropped: [water]}":       {1, all, 2, all &^ 1, 0, 1 << 20},
		"[{name: solid, was: [ground, water]}, lava, ice, player]": {8, all, 1, all &^ 8, 0, 1 << 20},
	} {
		now := newWorld(t, fmt.Sprintf(yaml, layers)).load(old.saveToBytes()).at("T", o.Handle)
		assertEqual(t, layers, [6]uint32(slices.Concat(body(now)[:], field[[4]uint32](now, "hits")[:])), expected)
	}
	newWorld(t, fmt.Sprintf(yaml, "[ground, player, lava]")).assertLoadFails(old.saveToBytes(), save.ErrIncompatible, "Actor.body.mask", "`layers: {values: [...], dropped: [water]}`")
}

// The same holds when a later akgl adds a type whose name a game has used.
func TestAGameGivesUpATypesNameToTheEngine(t *testing.T) {
	old := newWorld(t, "types: {Contact: {capacity: 2, fields: {x: int32, met: ref(Sprite)}}, Sprite: {capacity: 1}, Session: {capacity: 2}}")
	contact, sprite := old.spawn("Contact"), old.spawn("Sprite")
	*field[int32](contact, "x"), *field[pool.Handle](contact, "met") = 7, sprite.Handle
	old.spawn("Session")
	newWorld(t, "engine: {}").assertLoadFails(old.saveToBytes(), save.ErrIncompatible, "1 Contact objects", "`was: Contact`")

	const patched = `
engine: {}
dropped: [Session]
types:
  Friend: {capacity: 2, was: Contact, fields: {x: int32, met: ref(Fairy)}}
  Fairy: {capacity: 1, was: Sprite}`
	w, sessions := newWorld(t, patched), 0
	w.OnMigrate(newWorld(t, patched).World, func(m *save.Migration) error {
		for range save.Objects[pool.Handle](m, "Session") {
			sessions++
		}
		return nil
	})
	w.load(old.saveToBytes())
	assertEqual(t, "the dropped objects that the hook saw", sessions, 1)
	assertEqual(t, "the engine's objects", w.pool("Contact").Len()+w.pool("Session").Len(), 0)
	w.spawn("Contact")
	friend := newWorld(t, strings.Replace(patched, "x: int32", "x: int64", 1)).load(w.saveToBytes()).at("Friend", contact.Handle)
	assertEqual(t, "its number", *field[int64](friend, "x"), 7)
	assertEqual(t, "its reference", *field[pool.Handle](friend, "met"), sprite.Handle)
}

func TestShrinkingMovesObjectsAndKeepsSpawnOrder(t *testing.T) {
	const yaml = "types: {T: {capacity: %d, named: true, when_full: recycle, fields: {next: ref(T), gone: ref(T)}}}"
	old := newWorld(t, fmt.Sprintf(yaml, 8))
	var all []object
	for i := range 8 {
		all = append(all, old.spawn("T", fmt.Sprint(i)))
	}
	for _, i := range []int{0, 1, 2, 3, 4, 7} {
		all[i].release()
	}
	newest := old.spawn("T", "newest")
	*field[pool.Handle](newest, "next"), *field[pool.Handle](newest, "gone") = all[6].Handle, all[1].Handle
	*field[pool.Handle](all[6], "next"), *field[pool.Handle](all[6], "gone") = newest.Handle, all[7].Handle

	w := newWorld(t, fmt.Sprintf(yaml, 3)).load(old.saveToBytes())
	assertEqual(t, "the object that fitted", w.find("T", "newest").Handle, newest.Handle)
	for from, to := range map[string]string{"newest": "6", "6": "newest"} {
		assertEqual(t, from+"'s reference", *field[pool.Handle](w.find("T", from), "next"), w.find("T", to).Handle)
		if _, live := w.pool("T").Resolve(*field[pool.Handle](w.find("T", from), "gone")); live {
			t.Errorf("%s's stale reference resolves", from)
		}
	}
	expected := []pool.Handle{w.find("T", "5").Handle, w.find("T", "6").Handle, newest.Handle}
	if actual := slices.Collect(w.pool("T").BySpawnOrder()); !slices.Equal(actual, expected) {
		t.Errorf("the spawn order is %v, expected %v", actual, expected)
	}
}

func TestTheHookReadsEveryKindOfOldValue(t *testing.T) {
	w, next := newWorld(t, patchedAllKindsSchema), newWorld(t, patchedAllKindsSchema)
	var actual []string
	w.OnMigrate(next.World, func(m *save.Migration) error {
		assertEqual(t, "Before", m.Before("1.0.1") && !m.Before("1.0.0"), true)
		for h, old := range save.Objects[pool.Handle](m, "Item") {
			stats := old.Field("stats").Items()
			actual = append(actual, fmt.Sprintln(h, old.Name(), old.Has("gone"), old.Field("on").Bool(), old.Field("small").Int(), old.Field("small").Float(),
				uint64(old.Field("big").Int()), old.Field("speed").Float(), old.Field("pos").Vec2(), old.Field("far").Vec3(), old.Field("box").Rect(),
				old.Field("tint").Color(), old.Field("title").Text(), old.Field("team").Text(), old.Field("status").Flag("hot"),
				old.Field("next").Ref(), len(stats), stats[0].Field("luck").Int()))
			*field[int64](next.at("Item", h), "worth") = 2 * old.Field("small").Int()
		}
		for range save.Objects[pool.Handle](m, "Spark") {
			next.spawn("Fresh")
		}
		for range save.Objects[pool.Handle](m, "Fresh") {
			t.Error("the save has an object of a later type")
		}
		return nil
	})
	w.load(newAllKindsWorld(t).saveToBytes())
	assertEqual(t, "what the hook read", strings.Join(actual, ""),
		"{0 3} first false true -5 -5 18446744073709551615 0.25 {1 2} {3 4 5} {6 7 8 9} {255 128 0 64} größe \"1\" blue true {0 3} 1 3\n")
	assertEqual(t, "the computed field", *field[int64](w.find("Item", "first"), "worth"), -10)
	assertEqual(t, "the objects that the hook spawned", w.pool("Fresh").Len(), 2)
	actual = nil
	w.load(w.saveToBytes())
	assertEqual(t, "the hook's calls for a current save", len(actual), 0)
}

const patchedAllKindsSchema = `
game: {name: Test, version: 1.1.0, uri: com.example.test}
dropped: [Spark]
types:
  Fresh: {capacity: 4}
  Item:
    capacity: 1
    was: Thing
    named: true
    dropped: [on, small, big, speed, pos, far, box, tint, title, team, status, next, stats, grid]
    fields: {worth: int64}
`

func TestAFailingHookChangesNothing(t *testing.T) {
	data, own := shippedSave(t), errors.New("the hook's own")
	for substring, hook := range map[string]func(m *save.Migration, enemy save.Object) error{
		"the hook's own":      func(*save.Migration, save.Object) error { return own },
		`no field "helth"`:    func(_ *save.Migration, e save.Object) error { e.Field("helth").Field("x").Int(); return nil },
		"read as an integer":  func(_ *save.Migration, e save.Object) error { e.Field("route").Int(); return nil },
		"read as an array":    func(_ *save.Migration, e save.Object) error { e.Field("team").Items(); return nil },
		"a whole Actor":       func(_ *save.Migration, e save.Object) error { e.Actor().Vec2(); return nil },
		`no flag "cold"`:      func(_ *save.Migration, e save.Object) error { e.Field("status").Flag("cold"); return nil },
		`not semver: "2"`:     func(m *save.Migration, _ save.Object) error { m.Before("2"); return nil },
		`nor drops a type "X`: func(m *save.Migration, _ save.Object) error { save.Objects[pool.Handle](m, "X")(nil); return nil },
	} {
		yaml := strings.Replace(shipped, "health: int32", "health: int64", 1)
		w := newWorld(t, yaml)
		w.OnMigrate(newWorld(t, yaml).World, func(m *save.Migration) (err error) {
			for _, enemy := range save.Objects[pool.Handle](m, "Enemy") {
				err = hook(m, enemy)
			}
			return err
		})
		w.assertLoadFails(data, nil, substring, "version 1.0.0")
	}
}

func TestCostFollowsLiveObjects(t *testing.T) {
	w := newWorld(t, "types: {T: {capacity: 1_000_000, fields: {n: int64}}}")
	for range 10 {
		w.spawn("T")
	}
	data := w.saveToBytes()
	if len(data) > 350 {
		t.Errorf("ten objects took %d bytes", len(data))
	}
	if byteCount := measureAllocatedBytes(func() { w.load(data) }) - measureAllocatedBytes(func() { pool.NewEmptyClones(w.pools) }); byteCount > 1<<17 {
		t.Errorf("loading took %d bytes beyond its second set of pools", byteCount)
	}
}

func TestLoadReadsOneSaveOfAStream(t *testing.T) {
	full, empty := newAllKindsWorld(t), newWorld(t, allKindsSchema)
	stream := bytes.NewReader(slices.Concat(full.saveToBytes(), empty.saveToBytes()))
	w := newWorld(t, allKindsSchema)
	for _, expected := range []*world{full, empty} {
		requireNoError(t, w.Load(stream))
		assertEqual(t, "the hash", w.Hash(), expected.Hash())
	}
}
