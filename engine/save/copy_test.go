package save_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// A host notes its calls, and runs prepare if it has one.
type host struct {
	calls   []string
	quiet   bool
	sources map[*pool.Pool]*pool.Pool
	prepare func(incoming []*pool.Pool) error
}

func (h *host) recordCall(call string) {
	if !h.quiet {
		h.calls = append(h.calls, call)
	}
}

func (h *host) Autosave() { h.recordCall("autosave") }
func (h *host) Commit()   { h.recordCall("commit") }
func (h *host) Abort()    { h.recordCall("abort") }

func (h *host) Source(p *pool.Pool) *pool.Pool { return cmp.Or(h.sources[p], p) }

func (h *host) Prepare(incoming []*pool.Pool) error {
	if h.recordCall("prepare"); h.prepare != nil {
		return h.prepare(incoming)
	}
	return nil
}

func (h *host) takeCalls() string {
	calls := strings.Join(h.calls, " ")
	h.calls = nil
	return calls
}

const engineSchema = `
engine: {actors: 64}
types:
  Enemy:
    capacity: 32
    named: true
    actor: true
    when_full: recycle
    fields:
      health: {type: int32, default: 100}
      speed: float32
      path: {type: vec3, up_to: 2}
      looks: {type: ref(Sprite), count: 2}
      flash: {type: float32, default: 5, saved: false}
`

// newBatWorld returns a world whose one enemy looks like a bat and like a sprite that is gone.
func newBatWorld(t *testing.T) *world {
	w := newWorld(t, engineSchema)
	gone := w.spawn("Sprite", "gone")
	w.spawn("Sprite", "unused")
	*field[[2]pool.Handle](w.spawn("Enemy", "boss"), "looks") = [2]pool.Handle{w.spawn("Sprite", "bat").Handle, gone.Handle}
	gone.release()
	return w
}

// transfers are the two ways to replace a hosted world's objects.
var transfers = map[string]func(to, from *world) error{
	"load": func(to, from *world) error { return to.Load(bytes.NewReader(from.saveToBytes())) },
	"copy": func(to, from *world) error { return to.CopyFrom(from.World) },
}

func TestAssetsAreRelinkedByName(t *testing.T) {
	for name, transfer := range transfers {
		t.Run(name, func(t *testing.T) {
			from, to, h := newBatWorld(t), newWorld(t, engineSchema), new(host)
			to.SetHost(h)
			other := to.spawn("Sprite", "other") // It has the handle that "gone" had.
			h.prepare = func(incoming []*pool.Pool) error {
				assertEqual(t, "the world's enemies during Prepare", to.pool("Enemy").Len(), 0)
				assertEqual(t, "the incoming enemies", incoming[slices.Index(to.pools, to.pool("Enemy"))].Len(), 1)
				to.spawn("Sprite", "bat")
				return nil
			}
			requireNoError(t, transfer(to, from))
			assertEqual(t, "the calls", h.takeCalls(), "prepare commit")
			looks := *field[[2]pool.Handle](to.find("Enemy", "boss"), "looks")
			assertEqual(t, "the live reference", looks[0], to.find("Sprite", "bat").Handle)
			if _, live := to.pool("Sprite").Resolve(looks[1]); live || looks[1] == (pool.Handle{}) {
				t.Errorf("the stale reference became %v", looks[1])
			}
			assertEqual(t, "the world's own sprite", to.find("Sprite", "other"), other)
			assertEqual(t, "the hash", to.Hash(), from.Hash())
		})
	}
}

func TestAHostOrAMissingAssetCanRefuse(t *testing.T) {
	for name, transfer := range transfers {
		t.Run(name, func(t *testing.T) {
			to, h := newWorld(t, engineSchema), new(host)
			to.spawn("Enemy", "mine")
			before := to.Hash()
			to.SetHost(h)
			assertError(t, transfer(to, newBatWorld(t)), save.ErrMissingAsset, `no Sprite named "bat"`)
			assertEqual(t, "the calls", h.takeCalls(), "prepare abort")
			noLevel := errors.New("no such level")
			h.prepare = func([]*pool.Pool) error { return noLevel }
			assertError(t, transfer(to, newBatWorld(t)), noLevel)
			assertEqual(t, "the calls", h.takeCalls(), "prepare")
			assertEqual(t, "the hash", to.Hash(), before)
		})
	}
}

func TestEveryReadUsesTheHostsSourcePools(t *testing.T) {
	w, substitute := newBatWorld(t), newBatWorld(t)
	boss, substituteBoss := w.find("Enemy", "boss"), substitute.find("Enemy", "boss")
	*field[int32](substituteBoss, "health") += 1
	w.SetHost(&host{sources: map[*pool.Pool]*pool.Pool{boss.pool: substituteBoss.pool}})
	assertEqual(t, "the hash", w.Hash(), substitute.Hash())
	copied, loaded := newWorld(t, engineSchema), newBatWorld(t)
	requireNoError(t, copied.CopyFrom(w.World))
	assertEqual(t, "the copy's hash", copied.Hash(), substitute.Hash())
	requireNoError(t, loaded.Load(bytes.NewReader(w.saveToBytes())))
	assertEqual(t, "the loaded hash", loaded.Hash(), substitute.Hash())
}

func TestUnsavedFieldsAreOnlyCopied(t *testing.T) {
	w, snapshot := newBatWorld(t), newWorld(t, engineSchema)
	hash, data := w.Hash(), w.saveToBytes()
	flash := field[float32](w.find("Enemy", "boss"), "flash")
	*flash = 9
	assertEqual(t, "the hash", w.Hash(), hash)
	assertEqual(t, "the save", stripHeader(t, w.saveToBytes()), stripHeader(t, data))
	requireNoError(t, snapshot.CopyFrom(w.World))
	assertEqual(t, "the copy's field", *field[float32](snapshot.find("Enemy", "boss"), "flash"), 9)
	w.load(data)
	assertEqual(t, "the field, through a pointer from before the load", *flash, 5)
}

func TestTheHashCoversWhatDecidesTheFuture(t *testing.T) {
	changes := map[string]func(w *world, boss object){
		"nothing":       func(*world, object) {},
		"a field":       func(_ *world, boss object) { *field[int32](boss, "health") = 1 },
		"minus zero":    func(_ *world, boss object) { *field[uint32](boss, "speed") = 1 << 31 },
		"infinity":      func(_ *world, boss object) { *field[float32](boss, "speed") = float32(math.Inf(1)) },
		"NaN":           func(_ *world, boss object) { *field[uint32](boss, "speed") = 0x7fc00000 },
		"an actor":      func(_ *world, boss object) { *field[uint8](boss.actor(), "layer") = 1 },
		"an asset":      func(w *world, boss object) { *field[pool.Handle](boss, "looks") = w.find("Sprite", "unused").Handle },
		"a past life":   func(w *world, _ object) { w.spawn("Enemy").release() },
		"a name":        func(w *world, _ object) { w.spawn("Enemy", "a") },
		"another name":  func(w *world, _ object) { w.spawn("Enemy", "b") },
		"a free slot":   func(w *world, _ object) { a := w.spawn("Actor"); w.spawn("Actor"); a.release() },
		"the next slot": func(w *world, _ object) { w.spawn("Actor"); w.spawn("Actor").release() },
	}
	seen := map[uint64]string{}
	for name, change := range changes {
		w := newBatWorld(t)
		change(w, w.find("Enemy", "boss"))
		if other, ok := seen[w.Hash()]; ok {
			t.Errorf("%s and %s hash alike", name, other)
		}
		seen[w.Hash()] = name
	}
}

func TestNaNsHashAlikeAndKeepTheirBits(t *testing.T) {
	type path struct {
		points [2][3]uint64
		length uint32
	}
	with := func(single uint32, double uint64) *world {
		w := newWorld(t, engineSchema)
		boss := w.spawn("Enemy", "boss")
		*field[uint32](boss, "speed") = single
		p := field[path](boss, "path")
		p.points[0][2], p.length = double, 1
		return w
	}
	arm, intel := with(0x7fc00000, 0x7ff8<<48), with(0xffc00001, 0xfff8<<48|1)
	assertEqual(t, "the hash", arm.Hash(), intel.Hash())
	assertEqual(t, "the loaded NaN", *field[uint32](arm.load(intel.saveToBytes()).find("Enemy", "boss"), "speed"), 0xffc00001)
}

func TestFramePathsAllocateNothing(t *testing.T) {
	w, snapshot := newBatWorld(t), newWorld(t, engineSchema)
	for range 20 {
		w.spawn("Enemy")
	}
	reordered, missingAsset := newWorld(t, engineSchema), newWorld(t, engineSchema)
	reordered.spawn("Sprite", "bat")
	for _, hosted := range []*world{w, reordered, missingAsset} {
		hosted.SetHost(&host{quiet: true})
	}
	alloctest.None(t, func() {
		w.SetLabel("Level 1")
		w.Hash()
		requireNoError(t, w.Save(io.Discard))
		requireNoError(t, snapshot.CopyFrom(w.World))
		requireNoError(t, w.CopyFrom(snapshot.World))
		requireNoError(t, reordered.CopyFrom(snapshot.World))
		if missingAsset.CopyFrom(snapshot.World) == nil {
			t.Fatal("the asset was not missed")
		}
	})
}

// A game loads from inside a tick, while the engine loops over marked objects.
func TestATransferEndsAMarkedLoop(t *testing.T) {
	for name, transfer := range transfers {
		from, to := newWorld(t, engineSchema), newWorld(t, engineSchema)
		for range 5 {
			from.spawn("Enemy")
			to.spawn("Enemy")
		}
		to.pool("Enemy").Mark()
		visits := 0
		for range to.pool("Enemy").Marked() {
			visits++
			requireNoError(t, transfer(to, from))
		}
		assertEqual(t, name+": the visits", visits, 1)
	}
}
