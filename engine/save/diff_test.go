package save_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/schema"
)

func listDifferences(t *testing.T, a, b *world) string {
	t.Helper()
	differences, err := a.Diff(b.World)
	requireNoError(t, err)
	var lines []string
	for difference := range differences {
		lines = append(lines, difference.String())
	}
	return strings.Join(lines, "\n")
}

func TestDiffNamesTheObjectTheFieldAndBothValues(t *testing.T) {
	const boss = `Enemy "boss" in slot 0`
	for expected, change := range map[string]func(w *world, o object){
		"":                           func(w *world, o object) { *field[float32](o, "flash") = 1; w.spawn("Sprite", "extra") },
		boss + ": health: 100 != 35": func(_ *world, o object) { *field[int32](o, "health") = 35 },
		boss + ": speed: 0 != -0":    func(_ *world, o object) { *field[uint32](o, "speed") = 1 << 31 },
		boss + `: speed: 0 != "NaN"`: func(_ *world, o object) { *field[float32](o, "speed") = float32(math.NaN()) },
		boss + ": path[0]: (absent) != [0, 0, 0]": func(_ *world, o object) { field[[13]uint32](o, "path")[12] = 1 },
		boss + `: looks[0]: "bat" != "unused"`: func(w *world, o object) {
			*field[pool.Handle](o, "looks") = w.find("Sprite", "unused").Handle
		},
		"Actor in slot 0 (of " + boss + "): animation.speed: 1 != 2": func(_ *world, o object) { *field[float32](o.actor(), "animation") = 2 },
		"Actor: (epoch): 0 != 2": func(w *world, _ object) { w.spawn("Actor").release() },
	} {
		changed := newBatWorld(t)
		change(changed, changed.find("Enemy", "boss"))
		assertEqual(t, "the differences", listDifferences(t, newBatWorld(t), changed), expected)
	}
}

func TestDiffMatchesTwoLayoutsByName(t *testing.T) {
	a := newWorld(t, "types: {T: {capacity: 2, fields: {kept: {type: int8, default: 3}, old: bool}}, Old: {capacity: 1}}")
	b := newWorld(t, "types: {T: {capacity: 9, fields: {new: bool, kept: {type: float64, default: 3}}}, New: {capacity: 1}}")
	a.spawn("T")
	b.spawn("T")
	b.spawn("T")
	assertEqual(t, "the differences", listDifferences(t, a, b), `T in slot 0: old: false != (absent)
T in slot 0: new: (absent) != false
T in slot 1: (absent) != {"new": false, "kept": 3}
Old: 0 objects != (absent)
New: (absent) != 0 objects`)

	_, err := save.Diff(bytes.NewReader(a.saveToBytes()), strings.NewReader("text"))
	assertError(t, err, save.ErrCorrupt, "the second save")
}

func TestDiffIsEmptyExactlyWhenHashesAreEqual(t *testing.T) {
	forEachRandomSchema(t, func(t *testing.T, d *randomSchema, seed uint64) {
		if seed%4 != 0 {
			return
		}
		s := parseSchema(t, schema.FileName, d.yaml())
		a, b := worldOf(t, s).loadSprites(d.Rand), worldOf(t, s).loadSprites(d.Rand)
		for _, w := range []*world{a, b} {
			if seed%20 == 0 {
				w.exhaustGenerations()
			}
			newMutator(w, seed, 0).mutate(10)
		}
		assertEqual(t, "the differences of equal worlds", listDifferences(t, a, b), "")
		newMutator(b, seed+1, 1<<20).mutate(1)
		differences, err := a.Diff(b.World)
		requireNoError(t, err)
		differs := false
		for range differences {
			differs = true
			break
		}
		assertEqual(t, "whether Diff lists anything", differs, a.Hash() != b.Hash())
	})
}
