package save_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
)

func TestEveryTruncationAndFlippedBitIsRefused(t *testing.T) {
	data, w := newAllKindsWorld(t).saveToBytes(), newWorld(t, allKindsSchema)
	w.spawn("Thing", "mine")
	for n := range data {
		w.assertLoadFails(data[:n], save.ErrTruncated, fmt.Sprintf("after %d bytes", n))
		for bit := range 8 {
			data[n] ^= 1 << bit
			w.assertLoadFails(data, save.ErrCorrupt)
			data[n] ^= 1 << bit
		}
	}
	requireNoError(t, w.Load(iotest.OneByteReader(bytes.NewReader(data))))
	broken := errors.New("the disk is gone")
	assertError(t, w.Load(io.MultiReader(bytes.NewReader(data[:200]), iotest.ErrReader(broken))), broken)
}

func measureAllocatedBytes(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestWrongContentsUnderARightChecksumAreRefused(t *testing.T) {
	w := newWorld(t, `
engine: {actors: 4}
enums: {E: [a, b]}
flags: {F: [a, b]}
types:
  T: {capacity: 4, named: true, when_full: recycle, fields: {b: bool, e: E, f: F, s: string(9), r: ref(T), l: {type: bool, up_to: 4}, looks: ref(Sprite)}}
  Owner: {capacity: 4, actor: true}`)
	w.spawn("T", "mine")
	head, _ := decodeStreams(t, w.saveToBytes())
	one := encodeUint32s(0, 1, 0, 1, 1, 0) // epoch, count, a run, a generation, no free generations
	two := encodeUint32s(0, 2, 0, 2, 1, 1, 0)
	const owners = "type Actor 4 builtin\ntype Owner 4 owns Actor"
	doubling := "struct S0\n a bool\n"
	for i := range 30 {
		doubling += fmt.Sprintf("struct S%d\n a struct S%d\n b struct S%[2]d\n", i+1, i)
	}
	for name, c := range map[string][2]string{ // the layout, and what follows it
		"a huge count":                            {"type T 2147483647", encodeUint32s(0, 1<<31-1, 0, 1<<31-1)},
		"a count over capacity":                   {"type T 1", two},
		"a huge count of free generations":        {"type T 4", encodeUint32s(0, 0, 1<<32-1)},
		"a huge count of assets":                  {"asset Sprite", encodeUint32s(1<<32 - 1)},
		"a huge row":                              {"type T 4\n s string 16777216 count 16777216", one},
		"a huge struct":                           {doubling, ""},
		"a recursive struct":                      {"struct S\n s struct S", ""},
		"a reference to no type":                  {"type T 4\n r ref X", one + encodeUint32s(0, 0)},
		"a slot out of range":                     {"type T 4", encodeUint32s(0, 1, 4, 1, 1, 0)},
		"overlapping runs":                        {"type T 4", encodeUint32s(0, 2, 1, 1, 1, 1, 1, 1, 0)},
		"an empty run":                            {"type T 4", encodeUint32s(0, 1, 0, 0, 0, 1, 1, 0)},
		"an odd epoch":                            {"type T 4", encodeUint32s(1, 0, 0)},
		"a free generation":                       {"type T 4", encodeUint32s(4, 1, 0, 1, 2, 0)},
		"a future generation":                     {"type T 4", encodeUint32s(0, 1, 0, 1, 3, 0)},
		"a free generation before the last epoch": {"type T 4", encodeUint32s(0, 0, 1, 0, 1<<31+2)},
		"a bad bool":                              {"type T 4\n b bool", one + "\x02"},
		"a bad dropped bool":                      {"type T 4\n other bool", one + "\x02"},
		"a bad enum":                              {"enum E 1\n a\n b\ntype T 4\n e enum E", one + "\x02"},
		"a bad flag":                              {"flags F 1\n a\n b\ntype T 4\n f flags F", one + "\x04"},
		"layers of one byte":                      {"flags layers 1\ntype T 4\n m layers", one + "\x00"},
		"bad UTF-8":                               {"type T 4\n s string 9", one + "abcdefgh\xff"},
		"text after its end":                      {"type T 4\n s string 9", one + "a\x00\x00\x00\x00\x00\x00\x00b"},
		"a reference beyond":                      {"type T 4\n r ref T", one + encodeUint32s(4, 1)},
		"an asset beyond":                         {"asset Sprite\ntype T 4\n looks ref Sprite", one + encodeUint32s(1, 1, 1) + "\x01a"},
		"an asset twice":                          {"asset Sprite", encodeUint32s(2) + "\x01a\x01a"},
		"an asset with no name":                   {"asset Sprite", encodeUint32s(1) + "\x00"},
		"an overlong list":                        {"type T 4\n l bool up_to 4", one + encodeUint32s(0, 5)},
		"a bad item":                              {"type T 4\n l bool up_to 4", one + encodeUint32s(0x0200, 2)},
		"a name twice":                            {"type T 4 named 8", two + "\x01a\x01a"},
		"a name that is no text":                  {"type T 4 named 8", one + "\x01\xff"},
		"an age twice":                            {"type T 4 recycle", two + encodeUint32s(0, 0)},
		"an age of a free slot":                   {"type T 4 recycle", two + encodeUint32s(0, 3)},
		"an actor that is absent":                 {owners, one + one + encodeUint32s(1)},
		"an actor with two":                       {owners, one + two + encodeUint32s(0, 0)},
		"bytes left over":                         {"type T 4", one + "\x00"},
	} {
		t.Run(name, func(t *testing.T) {
			w.t = t
			w.load(w.saveToBytes())
			data := encodeStreams(head, []byte(text(c[0])+c[1]))
			if byteCount := measureAllocatedBytes(func() { w.assertLoadFails(data, save.ErrCorrupt) }); byteCount > 1<<20 {
				t.Errorf("refusing %d bytes took %d", len(data), byteCount)
			}
		})
	}
	w.t = t
	w.load(encodeStreams(head, []byte(text("type T 4\n b bool")+one+"\x01")))
	huge := slices.Concat([]byte("\x89AKGL\r\n\x1a"), []byte(encodeUint32s(1<<30, ^uint32(1<<30))))
	if byteCount := measureAllocatedBytes(func() { w.assertLoadFails(huge, save.ErrTruncated) }); byteCount > 4<<20 {
		t.Errorf("a chunk that only claims to be large took %d bytes", byteCount)
	}
}

func TestAnEndlessLayoutIsRefusedAtItsLimit(t *testing.T) {
	var layout strings.Builder
	for i := range 1<<17 + 10 {
		fmt.Fprintf(&layout, "struct S%d\n", i)
	}
	w := newWorld(t, "types:")
	head, _ := decodeStreams(t, w.saveToBytes())
	w.assertLoadFails(encodeStreams(head, []byte(text(layout.String()))), save.ErrCorrupt, "line 131073", "at most 131072 names")
}

func TestAWorldThatWouldNotLoadIsNotSaved(t *testing.T) {
	for name, invalidate := range map[string]func(o object){
		"Thing.team in slot 1: 2 is not one of the 2 values of Team": func(o object) { *field[uint8](o, "team") = 2 },
		"Thing.status in slot 1: 0xff has a bit":                     func(o object) { *field[uint8](o, "status") = 0xff },
		"Thing.title in slot 1":                                      func(o object) { *field[uint8](o, "title") = 0xff },
	} {
		w := newAllKindsWorld(t)
		invalidate(w.spawn("Thing"))
		var out bytes.Buffer
		assertError(t, w.Save(&out), save.ErrInvalidValue, name)
		w.assertLoadFails(out.Bytes(), save.ErrTruncated)
	}
	w := newBatWorld(t)
	*field[pool.Handle](w.spawn("Enemy"), "looks") = w.spawn("Sprite").Handle
	assertError(t, w.Save(io.Discard), save.ErrInvalidValue, "Sprite in slot 0, which has no name")
}

func TestAForgedHandleIsSavedAsStale(t *testing.T) {
	w := newAllKindsWorld(t)
	*field[pool.Handle](w.find("Thing", "first"), "next") = pool.Handle{Slot: 1000, Generation: 1}
	loaded := newWorld(t, allKindsSchema).load(w.saveToBytes())
	assertEqual(t, "the hash", loaded.Hash(), w.Hash())
	if _, live := loaded.pool("Thing").Resolve(*field[pool.Handle](loaded.find("Thing", "first"), "next")); live {
		t.Error("the handle resolves")
	}
}

func TestAThousandLoadsLeakNothing(t *testing.T) {
	good, w := shippedSave(t), newWorld(t, strings.Replace(shipped, "int32\n", "int64\n", 1))
	heapAfter := func(loads int) int64 {
		for range loads {
			w.load(good).assertLoadFails(good[:len(good)-1], save.ErrTruncated)
		}
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	if before, after := heapAfter(10), heapAfter(1000); after-before > 32<<10 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(w)
}

// FuzzLoad changes a save's contents and then puts its checksums right, so that
// the reader's own checks are what is tested.
func FuzzLoad(f *testing.F) {
	sources := []*world{newAllKindsWorld(f), newWorld(f, shipped), newWorld(f, engineSchema)}
	for _, source := range sources[1:] {
		source.spawn("Sprite", "bat")
		for range 3 {
			*field[pool.Handle](source.spawn("Enemy").actor(), "sprite") = source.find("Sprite", "bat").Handle
		}
	}
	for _, source := range sources {
		head, body := decodeStreams(f, source.saveToBytes())
		f.Add(head, body)
	}
	worlds := append(sources, newWorld(f, patchedAllKindsSchema), newWorld(f, `
engine: {actors: 2}
layers: [ground, water]
dropped: [Door, Thing]
types:
  Spark: {capacity: 1, actor: true, named: true, dropped: [from], fields: {heat: int8}}
  Enemy: {capacity: 2, when_full: recycle, dropped: [actor, named, speed, path, looks, team, status, title, route, stats], fields: {health: uint8, friend: ref(Enemy)}}`))
	f.Fuzz(func(t *testing.T, head, body []byte) {
		data := encodeStreams(head, body)
		var out bytes.Buffer
		if save.Dump(&out, bytes.NewReader(data)) == nil && !json.Valid(out.Bytes()) {
			t.Fatalf("the dump is not JSON:\n%s", &out)
		}
		for _, w := range worlds {
			w.t = t
			before := w.Hash()
			if err := w.Load(bytes.NewReader(data)); err != nil {
				assertEqual(t, "the hash after a failed load", w.Hash(), before)
				continue
			}
			hash := w.Hash()
			assertEqual(t, "the hash after saving and loading again", w.load(w.saveToBytes()).Hash(), hash)
			for _, p := range w.pools {
				if !p.Type().Asset {
					p.Clear()
					assertEqual(t, "the objects left after clearing", p.Len(), 0)
				}
			}
		}
	})
}
