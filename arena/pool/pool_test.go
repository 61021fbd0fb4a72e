package pool

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/internal/alloctest"
	"pgregory.net/rapid"
)

func mustTake(t *testing.T, p *Pool) Handle {
	t.Helper()
	h, err := spawnObject(p)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestSlotRetiresBeforeGenerationWraps(t *testing.T) {
	for _, recycle := range []bool{false, true} {
		p, _ := newPool(2, Type{Recycle: recycle})
		first := mustTake(t, p)
		p.Release(first)
		p.epoch, p.generations[0], p.perSlotGenerations = lastEpoch, retired-2, true
		last := mustTake(t, p)
		p.Release(last)
		for range 3 {
			h := mustTake(t, p)
			if actual := slices.Collect(p.Handles()); h.Slot != 1 || !slices.Equal(actual, []Handle{h}) {
				t.Fatalf("took %v and visited %v, expected slot 1 alone", h, actual)
			}
			p.Clear()
		}
		for _, h := range []Handle{first, last, {0, retired}, {}} {
			if _, ok := p.Resolve(h); ok {
				t.Errorf("%v resolves", h)
			}
		}
		mustTake(t, p)
		if _, err := p.Take(); errors.Is(err, ErrFull) == recycle {
			t.Errorf("with recycle %v, the retired slot returned %v", recycle, err)
		}
	}
}

func TestLargePoolsVisitAndFillInSlotOrder(t *testing.T) {
	const capacity = 3*4096 + 70
	p, _ := newPool(capacity, Type{})
	random := rand.New(rand.NewPCG(1, 1))
	for _, keep := range []float64{1, 0.999, 0.5, 0.001, 0} {
		for previous := -1; p.Len() < capacity; {
			slot := int(mustTake(t, p).Slot)
			if slot <= previous {
				t.Fatalf("took slot %d after %d", slot, previous)
			}
			previous = slot
		}
		var expected []Handle
		for slot := range uint32(capacity) {
			if h := p.At(slot); random.Float64() < keep {
				expected = append(expected, h)
			} else {
				p.Release(h)
			}
		}
		p.Mark()
		if !slices.Equal(slices.Collect(p.Handles()), expected) || !slices.Equal(slices.Collect(p.Marked()), expected) {
			t.Fatalf("keeping %g: a loop did not visit the %d live objects", keep, len(expected))
		}
	}
}

func TestMarkedSkipsWhatIsSpawnedOrReleased(t *testing.T) {
	p, _ := newPool(8, Type{})
	a, b, c := mustTake(t, p), mustTake(t, p), mustTake(t, p)
	p.Mark()
	var visited []Handle
	for h := range p.Marked() {
		if visited = append(visited, h); h == a {
			p.Release(b)
			reused, later := mustTake(t, p), mustTake(t, p)
			if p.IsMarked(reused) || p.IsMarked(later) || !p.IsMarked(c) {
				t.Error("the marks are on the wrong objects")
			}
		}
	}
	if !slices.Equal(visited, []Handle{a, c}) {
		t.Errorf("visited %v, expected %v and %v", visited, a, c)
	}
}

func TestOwnerAndComponentShareLifetime(t *testing.T) {
	components, _ := newPool(2, Type{})
	owners, _ := newPool(3, Type{})
	recycling, _ := newPool(1, Type{Recycle: true})
	owners.Own(components)
	recycling.Own(components)

	a, oldest := mustTake(t, owners), mustTake(t, recycling)
	if _, err := owners.Take(); !errors.Is(err, ErrFull) || owners.Len() != 1 || components.Counter().Refusals != 1 {
		t.Fatalf("with a full component pool: %v, and %d owners", err, owners.Len())
	}
	oldComponent := recycling.Component(oldest)
	b := mustTake(t, recycling)
	if p, _ := components.Owner(oldComponent); p != nil {
		t.Error("a recycled object kept its component")
	}
	if p, h := components.Owner(recycling.Component(b)); p != recycling || h != b {
		t.Errorf("the component's owner is %v, expected %v", h, b)
	}
	components.Release(owners.Component(a))
	recycling.Release(b)
	if n := owners.Len() + recycling.Len() + components.Len(); n != 0 {
		t.Errorf("%d objects outlived their linked objects", n)
	}
	if p, _ := components.Owner(mustTake(t, components)); p != nil {
		t.Error("a new component inherited an owner")
	}
}

func TestInvalidNamesReturnErrorsAndChangeNothing(t *testing.T) {
	p, _ := newPool(1, Type{NameLength: 4, Recycle: true})
	boss, _ := p.TakeNamed("boss")
	for name, expected := range map[string]struct {
		is   error
		text string
	}{
		"boss":  {ErrDuplicateName, `Thing "boss": another object has that name`},
		"bossy": {ErrNameTooLong, `at 5 bytes: the limit of 4 bytes in a name is reached; raise types.Thing.name_length`},
		"":      {ErrInvalidName, "not empty"},
		"\xff":  {ErrInvalidName, "UTF-8"},
	} {
		_, err := p.TakeNamed(name)
		if !errors.Is(err, expected.is) || !strings.Contains(err.Error(), expected.text) || errors.Is(err, limit.ErrReached) != (name == "bossy") {
			t.Errorf("%q: %v", name, err)
		}
		if h, _ := p.Find("boss"); h != boss {
			t.Errorf("%q recycled the only object", name)
		}
	}
}

func TestManyNamesSurviveRemovals(t *testing.T) {
	const n = 4096
	p, _ := newPool(n, Type{NameLength: 8})
	for i := range n {
		if _, err := p.TakeNamed(strconv.Itoa(i)); err != nil {
			t.Fatal(err)
		}
	}
	for i := 0; i < n; i += 3 {
		p.Release(p.At(uint32(i)))
	}
	for i := range n {
		if h, _ := p.Find(strconv.Itoa(i)); h != p.At(uint32(i)) {
			t.Fatalf("name %d finds %v", i, h)
		}
	}
}

func TestSetTextKeepsLongestValidPrefix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := []byte(strings.Repeat("x", rapid.IntRange(1, 12).Draw(t, "size")))
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"a", "ö", "語", "🙂", "\ufffd", "\x00", "\xff"})).Draw(t, "s"), "")
		complete := SetText(field, s)
		expected := s[:min(len(s), len(field))]
		for !utf8.ValidString(expected) || strings.Contains(expected, "\x00") {
			expected = expected[:len(expected)-1]
		}
		if string(Text(field)) != expected || complete != (expected == s) || strings.TrimRight(string(field), "\x00") != expected {
			t.Fatalf("stored %q, complete %v; expected %q", field, complete, expected)
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	components, _ := newPool(3, Type{})
	p, items := newPool(2, Type{NameLength: 4})
	p.Own(components)
	failures := 0
	alloctest.None(t, func() {
		for _, name := range [...]string{"a", "a", "too long", "", "b", "c"} {
			if _, err := p.TakeNamed(name); err != nil {
				failures++
			}
		}
		for h, item := range All[Handle](p, items) {
			item.serial++
			p.Release(h)
		}
	})
	if failures != 4 || components.Len() != 0 {
		t.Errorf("%d failures and %d components, expected 4 and 0", failures, components.Len())
	}
}

func TestBytesIsWhatInitAllocates(t *testing.T) {
	const capacity = 100_000
	for _, typ := range []Type{{}, {Recycle: true}, {Recycle: true, NameLength: 31}} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p, _ := newPool(capacity, typ)
		runtime.ReadMemStats(&after)
		objects, names, slots := Bytes(p.typ, capacity)
		// The heap rounds each of a pool's blocks up to a page.
		if extra := int(after.TotalAlloc-before.TotalAlloc) - objects - names - slots; extra < 0 || extra > 7*8192 {
			t.Errorf("%+v: Init allocated %d bytes more than Bytes says", typ, extra)
		}
		if slots > 16*capacity {
			t.Errorf("%+v: %d bytes a slot, expected at most 16", typ, slots/capacity)
		}
	}
}
