package save_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/save/internal/chunk"
	"github.com/akgl-go/akgl/schema"
)

// A world is what akglgen's NewWorld makes, without the compiling.
type world struct {
	*save.World
	t     testing.TB
	pools []*pool.Pool
}

// header starts every schema that does not say which game it is.
const header = "game: {name: Test, version: 1.0.0, uri: com.example.test}\n"

func parseSchema(t testing.TB, path, yaml string) *schema.Schema {
	t.Helper()
	if !strings.Contains(yaml, "game:") {
		yaml = header + yaml
	}
	s, err := schema.Parse(path, []byte(yaml), nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, yaml)
	}
	return s
}

func newWorld(t testing.TB, yaml string) *world {
	t.Helper()
	return worldOf(t, parseSchema(t, schema.FileName, yaml))
}

func worldOf(t testing.TB, s *schema.Schema) *world {
	w, tables := &world{t: t}, s.Tables()
	for i, typ := range s.Pools() {
		p := new(pool.Pool)
		p.Init(tables[i], typ.Capacity)
		if w.pools = append(w.pools, p); typ.Actor {
			p.Own(w.pool(schema.ActorType))
		}
	}
	w.World = save.New(save.Game{Name: s.Game.Name, Version: s.Game.Version, URI: s.Game.URI, Exact: s.ExactSaves, Dropped: s.Dropped, Layers: s.LayerTable(), Renames: s.Renames}, w.pools)
	return w
}

func (w *world) pool(name string) *pool.Pool {
	return w.pools[slices.IndexFunc(w.pools, func(p *pool.Pool) bool { return p.Type().Name == name })]
}

// An object is a live object of a world.
type object struct {
	pool *pool.Pool
	pool.Handle
}

// spawn makes an object with its defaults, and with a name if one is given.
func (w *world) spawn(typeName string, name ...string) object {
	w.t.Helper()
	p := w.pool(typeName)
	take := p.Take
	if len(name) > 0 {
		take = func() (pool.Handle, error) { return p.TakeNamed(name[0]) }
	}
	h, err := take()
	requireNoError(w.t, err)
	p.SetDefaults(h.Slot)
	return object{p, h}
}

// at returns the object that h refers to, which must be live.
func (w *world) at(typeName string, h pool.Handle) object {
	w.t.Helper()
	if _, ok := w.pool(typeName).Resolve(h); !ok {
		w.t.Fatalf("%s %v is not live", typeName, h)
	}
	return object{w.pool(typeName), h}
}

func (w *world) find(typeName, name string) object {
	w.t.Helper()
	h, _ := w.pool(typeName).Find(name)
	return w.at(typeName, h)
}

func (o object) release() { o.pool.Release(o.Handle) }

func (o object) actor() object { return object{o.pool.ComponentPool(), o.pool.Component(o.Handle)} }

// field returns o's field of that name, as a T.
func field[T comparable](o object, name string) *T {
	fields := o.pool.Type().Fields
	f := fields[slices.IndexFunc(fields, func(f pool.Field) bool { return f.Name == name })]
	return (*T)(unsafe.Pointer(&o.pool.Object(o.Slot)[f.Offset]))
}

func (w *world) saveToBytes() []byte {
	w.t.Helper()
	var b bytes.Buffer
	requireNoError(w.t, w.Save(&b))
	return b.Bytes()
}

func (w *world) load(data []byte) *world {
	w.t.Helper()
	requireNoError(w.t, w.Load(bytes.NewReader(data)))
	return w
}

// assertLoadFails checks that loading data fails for that reason, with those substrings, and
// changes nothing.
func (w *world) assertLoadFails(data []byte, reason error, substrings ...string) {
	w.t.Helper()
	before := w.Hash()
	assertError(w.t, w.Load(bytes.NewReader(data)), reason, substrings...)
	if w.Hash() != before {
		w.t.Error("a failed load changed the world")
	}
}

func assertError(t testing.TB, err, reason error, substrings ...string) {
	t.Helper()
	if err == nil || reason != nil && !errors.Is(err, reason) {
		t.Fatalf("actual error %v, expected %v", err, reason)
	}
	for _, word := range substrings {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T comparable](t testing.TB, what string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", what, actual, expected)
	}
}

const magicBytes = 8

// decodeStreams returns the contents of a save's two streams.
func decodeStreams(t testing.TB, data []byte) (head, body []byte) {
	t.Helper()
	in := bytes.NewReader(data[magicBytes:])
	head, _, err := chunk.Read(nil, in)
	requireNoError(t, err)
	body, _, err = chunk.Read(nil, in)
	requireNoError(t, err)
	return head, body
}

// encodeStreams makes a save with right checksums out of any contents.
func encodeStreams(head, body []byte) []byte {
	data := []byte("\x89AKGL\r\n\x1a")
	for _, stream := range [][]byte{head, body} {
		var sum uint32
		for _, contents := range [][]byte{stream, nil} {
			c := slices.Concat(make([]byte, chunk.Head), contents, make([]byte, chunk.Tail))
			sum = chunk.Seal(c, sum)
			data = append(data, c...)
		}
	}
	return data
}

// stripHeader returns a save from the end of its header on.
func stripHeader(t testing.TB, data []byte) string {
	t.Helper()
	in := bytes.NewReader(data)
	_, err := save.ReadHeader(in)
	requireNoError(t, err)
	return string(data[len(data)-in.Len():])
}

// encodeUint32s lays out numbers as a save does.
func encodeUint32s(numbers ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return string(data)
}

// text lays out a string as a save does.
func text(s string) string { return encodeUint32s(uint32(len(s))) + s }
