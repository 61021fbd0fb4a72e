package save_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/golden"
)

const allKindsSchema = `
enums: {Team: [red, blue]}
flags: {Status: [wet, hot]}
structs:
  Stats: {luck: {type: uint8, default: 3}, seen: {type: bool, saved: false}}
types:
  Thing:
    capacity: 4
    named: true
    fields:
      on: bool
      small: int16
      big: uint64
      speed: float32
      pos: {type: vec2, default: [1, 2]}
      far: {type: vec3, default: [3, 4, 5]}
      box: {type: rect, default: [6, 7, 8, 9]}
      tint: {type: color, default: "#ff800040"}
      title: {type: string(12), default: 'größe "1"'}
      team: {type: Team, default: blue}
      status: {type: Status, default: [hot]}
      next: ref(Thing)
      stats: {type: Stats, up_to: 2, default: [{}]}
      grid: {type: int8, count: 3, default: [1, 2, -3]}
  Spark: {capacity: 2, when_full: recycle, fields: {from: ref(Thing), heat: float64}}
`

// newAllKindsWorld returns a small world with every kind of field.
func newAllKindsWorld(t testing.TB) *world {
	w := newWorld(t, allKindsSchema)
	w.SetLabel("Level 1\n")
	w.spawn("Thing").release()
	thing, gone := w.spawn("Thing", "first"), w.spawn("Thing")
	*field[bool](thing, "on"), *field[int16](thing, "small"), *field[uint64](thing, "big") = true, -5, 1<<64-1
	*field[float32](thing, "speed"), *field[pool.Handle](thing, "next") = 0.25, thing.Handle
	gone.release()
	w.spawn("Spark")
	*field[pool.Handle](w.spawn("Spark"), "from") = gone.Handle
	*field[uint64](w.spawn("Spark"), "heat") = 0x7ff << 52
	return w
}

// The saves in testdata were written by akgl 0.1.0. Never rewrite them: every
// later version must open them as they are.
func readFixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	requireNoError(t, err)
	return data
}

func TestFormat1StillLoads(t *testing.T) {
	data := readFixture(t, "format1.save")
	w := newWorld(t, allKindsSchema).load(data)
	assertEqual(t, "the hash", w.Hash(), newAllKindsWorld(t).Hash())
	assertEqual(t, "the hash, on any processor,", w.Hash(), 4595499937415068925)
	assertEqual(t, "the body that this version writes", stripHeader(t, newAllKindsWorld(t).saveToBytes()), stripHeader(t, data))
	h, err := save.ReadHeader(bytes.NewReader(w.saveToBytes()))
	requireNoError(t, err)
	assertEqual(t, "the label", h.Label, "Level 1\n")
}

// If this fails, one of the engine's own types has changed with no was: or
// dropped: in schema/builtin, and every game's saves would be refused.
func TestFormat1WithTheEngineStillLoads(t *testing.T) {
	w := newWorld(t, engineSchema)
	sprite := w.spawn("Sprite", "bat")
	boss := w.load(readFixture(t, "format1-engine.save")).find("Enemy", "boss")
	assertEqual(t, "the enemy's sprite", *field[pool.Handle](boss, "looks"), sprite.Handle)
	assertEqual(t, "its actor's position", *field[[2]float32](boss.actor(), "pos"), [2]float32{3, 4})
	assertEqual(t, "the sessions", w.pool("Session").Len(), 1)
}

func dump(t *testing.T, data []byte) string {
	var out strings.Builder
	requireNoError(t, save.Dump(&out, bytes.NewReader(data)))
	if !json.Valid([]byte(out.String())) {
		t.Errorf("the dump is not JSON:\n%s", &out)
	}
	return out.String()
}

func TestDump(t *testing.T) {
	golden.Check(t, "testdata/format1.json", []byte(dump(t, readFixture(t, "format1.save"))))
	golden.Check(t, "testdata/format1-engine.json", []byte(dump(t, readFixture(t, "format1-engine.save"))))
}

// A megabyte of deeply nested values would print as thirty gigabytes.
func TestDumpStopsWhenItsWriterFails(t *testing.T) {
	long := strings.Repeat("n", 1000)
	nest := "struct S0\n " + long + " bool\n"
	for i := range 30 {
		nest += fmt.Sprintf("struct S%d\n %s struct S%d\n", i+1, long, i)
	}
	head, _ := decodeStreams(t, newAllKindsWorld(t).saveToBytes())
	body := text(nest+"type T 1\n x struct S30 count 1000000") + encodeUint32s(0, 1, 0, 1, 1, 0) + strings.Repeat("\x00", 1000000)
	in, out := io.Pipe()
	in.Close()
	assertError(t, save.Dump(out, bytes.NewReader(encodeStreams(head, []byte(body)))), io.ErrClosedPipe)
}

// The example in docs/save-format.md, written out from that page.
func TestTheDocumentedExampleIsWhatSaveWrites(t *testing.T) {
	w := newWorld(t, "types: {Coin: {capacity: 8, named: true, fields: {value: {type: int16, default: 5}}}}")
	first := w.spawn("Coin")
	w.spawn("Coin", "gold")
	first.release()
	_, body := decodeStreams(t, w.saveToBytes())
	assertEqual(t, "the body", string(body), text("type Coin 8 named 31\n  value int16\n")+encodeUint32s(2, 1, 1, 1, 1, 0)+"\x04gold"+"\x05\x00")
}
