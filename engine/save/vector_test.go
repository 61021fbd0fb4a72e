package save_test

import (
	"math"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/schema"
)

// Random worlds have garbage in their padding, and NaNs in their rects and vec3s.
func TestVectorAndScalarPackersAgree(t *testing.T) {
	forEachRandomSchema(t, func(t *testing.T, d *randomSchema, seed uint64) {
		s := parseSchema(t, schema.FileName, d.yaml())
		w := worldOf(t, s).loadSprites(d.Rand)
		newMutator(w, seed, 0).mutate(15)
		hash, data := w.Hash(), stripHeader(t, w.saveToBytes())
		w.DisableVectorPackers()
		if w.Hash() != hash || stripHeader(t, w.saveToBytes()) != data {
			t.Errorf("the scalar packer gives another hash or save for\n%s", d.yaml())
		}
	})
}

func TestVectorPackerFindsEveryValueToCanonicalize(t *testing.T) {
	const yaml = "types: {T: {capacity: 300, fields: {a: {type: uint8, saved: false}, b: uint8, single: float32, c: bool, double: float64, next: ref(T)}}}"
	for name, change := range map[string]func(o object){
		"the lowest float32 NaN": func(o object) { *field[uint32](o, "single") = 0x7f800001 },
		"a negative float32 NaN": func(o object) { *field[uint32](o, "single") = 0xffc00000 },
		"the lowest float64 NaN": func(o object) { *field[uint64](o, "double") = 0x7ff<<52 | 1 },
		"a float64 infinity":     func(o object) { *field[float64](o, "double") = math.Inf(-1) },
		"a slot at the capacity": func(o object) { *field[pool.Handle](o, "next") = pool.Handle{Slot: 300, Generation: 1} },
		"the highest slot":       func(o object) { *field[pool.Handle](o, "next") = pool.Handle{Slot: math.MaxUint32, Generation: 1} },
	} {
		for _, index := range []int{0, 199} {
			w := newWorld(t, yaml)
			for i := range 200 {
				if o := w.spawn("T"); i == index {
					change(o)
				}
			}
			hash := w.Hash()
			w.DisableVectorPackers()
			assertEqual(t, "the hash with "+name, hash, w.Hash())
		}
	}
}
