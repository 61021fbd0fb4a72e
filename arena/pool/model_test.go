package pool

import (
	"errors"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // The command line overrides it.
		panic(err)
	}
	os.Exit(m.Run())
}

type testObject struct{ serial int }

func newPool(capacity int, t Type) (*Pool, []testObject) {
	t.Name, t.Size, t.Key, t.NameKey = "Thing", unsafe.Sizeof(testObject{}), "types.Thing.capacity", "types.Thing.name_length"
	p := new(Pool)
	p.Init(&t, capacity)
	return p, Items[testObject](p)
}

// spawnObject spawns as generated code does.
func spawnObject(p *Pool) (Handle, error) {
	if h, ok := p.TakeCachedSlot(); ok {
		return h, nil
	}
	return p.Take()
}

// model is the reference implementation of a pool: a list of live handles,
// oldest first.
type model struct {
	pool                           *Pool
	items                          []testObject
	live, marked                   []Handle
	serials                        map[Handle]int // of every handle ever issued
	names                          map[string]Handle
	highWater, refusals, evictions int
}

func (m *model) removeHandle(h Handle) {
	m.live = slices.DeleteFunc(m.live, func(l Handle) bool { return l == h })
	maps.DeleteFunc(m.names, func(_ string, l Handle) bool { return l == h })
}

func (m *model) spawn(t *rapid.T, name string) {
	spawnOne := func() (Handle, error) { return spawnObject(m.pool) }
	if name != "" {
		spawnOne = func() (Handle, error) { return m.pool.TakeNamed(name) }
	}
	h, err := spawnOne()
	var expected error
	if _, exists := m.names[name]; exists {
		expected = ErrDuplicateName
	} else if full := len(m.live) == m.pool.Cap(); full && m.pool.typ.Recycle {
		m.evictions++
		m.removeHandle(m.live[0])
	} else if full {
		m.refusals++
		expected = ErrFull
	}
	if !errors.Is(err, expected) {
		t.Fatalf("spawning %q returned %v, expected %v", name, err, expected)
	}
	if err != nil {
		return
	}
	lowest := uint32(0)
	for m.handleInSlot(lowest) != (Handle{}) {
		lowest++
	}
	if _, issued := m.serials[h]; issued || h.Slot != lowest {
		t.Fatalf("actual %v, issued before: %v; the lowest free slot is %d", h, issued, lowest)
	}
	m.serials[h] = len(m.serials)
	m.items[h.Slot].serial = m.serials[h]
	m.live = append(m.live, h)
	m.highWater = max(m.highWater, len(m.live))
	if name != "" {
		m.names[name] = h
	}
}

func (m *model) handleInSlot(slot uint32) Handle {
	if i := slices.IndexFunc(m.live, func(h Handle) bool { return h.Slot == slot }); i >= 0 {
		return m.live[i]
	}
	return Handle{}
}

func (m *model) releaseAny(t *rapid.T) {
	h := Handle{}
	if len(m.live) > 0 {
		h = rapid.SampledFrom(m.live).Draw(t, "handle")
	}
	if actual := m.pool.Release(h); actual != (len(m.live) > 0) || m.pool.Release(h) {
		t.Fatalf("releasing %v twice: the first returned %v", h, actual)
	}
	m.removeHandle(h)
}

// mutateWhileIterating changes the pool from inside All, and expects each
// iteration to visit the next slot that is live at that moment.
func (m *model) mutateWhileIterating(t *rapid.T) {
	slot := uint32(0)
	next := func() (h Handle) {
		for ; int(slot) < m.pool.Cap() && h == (Handle{}); slot++ {
			h = m.handleInSlot(slot)
		}
		return h
	}
	for h, item := range All[Handle](m.pool, m.items) {
		if expected := next(); h != expected || item.serial != m.serials[h] {
			t.Fatalf("visited %v, expected %v", h, expected)
		}
		switch rapid.IntRange(0, 5).Draw(t, "inside") {
		case 0:
			m.spawn(t, "")
		case 1:
			m.releaseAny(t)
		}
	}
	if missed := next(); missed != (Handle{}) {
		t.Fatalf("never visited %v", missed)
	}
}

func (m *model) usableNames() []string {
	if m.pool.typ.NameLength == 0 {
		return nil
	}
	return []string{"a", "b", "c", "d", "e", "f", "größe", "boss"}
}

func (m *model) assertInvariants(t *rapid.T) {
	for h, serial := range m.serials {
		slot, ok := m.pool.Resolve(h)
		if ok != slices.Contains(m.live, h) || ok && m.items[slot].serial != serial {
			t.Fatalf("%v resolves: %v", h, ok)
		}
		if actual := m.pool.IsMarked(h); actual != (ok && slices.Contains(m.marked, h)) {
			t.Fatalf("%v is marked: %v", h, actual)
		}
	}
	if _, ok := m.pool.Resolve(Handle{}); ok {
		t.Fatal("the zero handle resolves")
	}
	for _, name := range m.usableNames() {
		if h, ok := m.pool.Find(name); h != m.names[name] || ok && string(m.pool.Name(h)) != name {
			t.Fatalf("Find(%q) = %v, expected %v", name, h, m.names[name])
		}
	}
	c := m.pool.Counter()
	if m.pool.Len() != len(m.live) || c.HighWater != m.highWater || c.Refusals != m.refusals || c.Evictions != m.evictions {
		t.Fatalf("counter is %+v, model is %+v", c, m)
	}
}

func TestPoolMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{serials: map[Handle]int{}, names: map[string]Handle{}}
		m.pool, m.items = newPool(rapid.SampledFrom([]int{1, 2, 4, 63, 64, 65, 130}).Draw(t, "capacity"),
			Type{NameLength: rapid.SampledFrom([]int{0, 8}).Draw(t, "name length"), Recycle: rapid.Bool().Draw(t, "recycle")})
		m.pool.epoch = rapid.SampledFrom([]uint32{0, lastEpoch - 4}).Draw(t, "epoch")
		t.Repeat(map[string]func(*rapid.T){
			"":      m.assertInvariants,
			"named": func(t *rapid.T) { m.spawn(t, rapid.SampledFrom(append(m.usableNames(), "")).Draw(t, "name")) },
			"mark": func(*rapid.T) {
				m.pool.Mark()
				m.marked = slices.Clone(m.live)
			},
			"release": m.releaseAny,
			"loop":    m.mutateWhileIterating,
			"spawn": func(t *rapid.T) {
				for range rapid.IntRange(1, 70).Draw(t, "count") {
					m.spawn(t, "")
				}
			},
			"clear": func(*rapid.T) {
				m.pool.Clear()
				m.live = nil
				clear(m.names)
			},
		})
	})
}
