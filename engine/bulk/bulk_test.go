package bulk_test

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type object struct {
	kind               uint8
	isFlipped          bool
	tint               geom.Color
	vel, pos           geom.Vec2
	scale, angle, time float32
}

// A fixture is a headless game with a screen of 320 by 200 and 256 quads.
type fixture struct {
	*engine.Game
	t           *testing.T
	appearances []bulk.Appearance
	onDraw      func(*draw.List)
	quads       []draw.Quad
	reached     *limit.Counter
}

func startGame(t *testing.T) *fixture {
	f := &fixture{t: t, quads: make([]draw.Quad, 0, 256)}
	config := testgame.Config(testgame.NewWorld())
	config.Properties.Width, config.Properties.Height = 320, 200
	config.Draw = func(_ *engine.Game, d *draw.List) { f.onDraw(d) }
	config.OnLimit = func(_ *engine.Game, c *limit.Counter) { f.reached = c }
	config.Renderer = func(*engine.Game) (draw.Renderer, error) {
		return &draw.Headless{OnDraw: func(b *draw.Batch) {
			for _, q := range b.Quads {
				if q.Texture != 0 && q.Texture != b.Texture {
					t.Fatalf("a quad of texture %d is in a batch of texture %d", q.Texture, b.Texture)
				}
			}
			f.quads = append(f.quads, b.Quads...)
		}}, nil
	}
	config.Load = func(_ *engine.Game, l *engine.Loader) error {
		l.Sheet("strip", "strip.png", engine.Grid{Width: 8})
		f.appearances = []bulk.Appearance{
			{Sprite: l.Sprite("spin", engine.SpriteSpec{Sheet: "strip", Origin: geom.V(1, 4), Seconds: []float32{0.11}}), Scale: 2},
			{Image: l.Picture("wide", image.NewRGBA(image.Rect(0, 0, 12, 6))), Offset: geom.V(2, -3), Tint: draw.Opacity(0.5)},
			{Image: l.Target("own texture", 4, 4)},
			{},
		}
		return nil
	}
	var err error
	if f.Game, err = engine.New(config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	// The frames below are drawn 7.25 ticks in.
	f.onDraw = func(*draw.List) {}
	if err := f.Advance(f.TickDuration() * 29 / 4); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) tryFrame(onDraw func(*draw.List)) error {
	f.onDraw, f.quads = onDraw, f.quads[:0]
	return f.Advance(0)
}

func (f *fixture) drawFrame(onDraw func(*draw.List)) []draw.Quad {
	f.t.Helper()
	if err := f.tryFrame(onDraw); err != nil {
		f.t.Fatal(err)
	}
	return slices.Clone(f.quads)
}

func generateObjects(random *rand.Rand, count int) []object {
	objects := make([]object, count)
	for i := range objects {
		objects[i] = object{
			kind: uint8(random.IntN(4)), isFlipped: random.IntN(2) == 0, tint: geom.RGB(random.Uint32()),
			pos: geom.V(random.Float32()*800-240, random.Float32()*600-200), vel: geom.V(random.Float32()*100, -50),
			scale: random.Float32()*4 - 1, angle: random.Float32() * 7, time: random.Float32() * 3,
		}
	}
	return objects
}

// The optional fields, as bits of a mask.
const (
	hasVel = 1 << iota
	hasKind
	hasScale
	hasTint
	hasFlip
	hasAngle
	hasTime
	fieldMaskCount
)

func selectIf[V any](bit int, value V) (selected V) {
	if bit != 0 {
		selected = value
	}
	return selected
}

func (f *fixture) newBatch(mask int) *bulk.Batch[object] {
	return bulk.NewBatch(f.Game, func(o *object) bulk.Fields {
		return bulk.Fields{
			Pos: &o.pos, Vel: selectIf(mask&hasVel, &o.vel), Kind: selectIf(mask&hasKind, &o.kind), Scale: selectIf(mask&hasScale, &o.scale),
			Tint: selectIf(mask&hasTint, &o.tint), FlipX: selectIf(mask&hasFlip, &o.isFlipped), Angle: selectIf(mask&hasAngle, &o.angle),
			Time: selectIf(mask&hasTime, &o.time),
		}
	}, f.appearances...)
}

// drawWithSprites draws an object through the calls for one sprite.
func (f *fixture) drawWithSprites(d *draw.List, o object, index, mask int) {
	a := f.appearances[selectIf(mask&hasKind, o.kind)]
	scale := cmp.Or(a.Scale, 1) * cmp.Or(selectIf(mask&hasScale, o.scale), 1)
	options := draw.Sprite{
		Pos: o.pos.AddScaled(selectIf(mask&hasVel, o.vel), (f.Fraction()-1)*f.DT()), Origin: a.Offset.Neg(),
		Scale: draw.ScaleBy(scale, scale), Angle: selectIf(mask&hasAngle, o.angle), Tint: a.Tint,
	}
	if mask&hasFlip != 0 && o.isFlipped {
		options.Scale = draw.ScaleBy(-scale, scale)
	}
	if mask&hasTint != 0 {
		options.Tint = draw.TintBy(o.tint)
	}
	f.DrawSprite(d, a.Sprite, cmp.Or(selectIf(mask&hasTime, o.time), float32(f.Time())+float32(index%8)*0.44/8), options)
	options.Origin = options.Origin.Add(a.Image.Size().Scale(0.5))
	d.Sprite(a.Image, options)
}

func areQuadsNear(a, b draw.Quad) bool {
	isNear := max(a.A.Sub(b.A).Len(), a.B.Sub(b.B).Len(), a.C.Sub(b.C).Len()) < 1e-3
	a.A, a.B, a.C = b.A, b.B, b.C
	return isNear && a == b
}

func isOnScreen(q draw.Quad) bool {
	d := q.B.Add(q.C).Sub(q.A)
	return slices.ContainsFunc([]geom.Vec2{q.A, q.B, q.C, d}, geom.R(0, 0, 320, 200).Contains)
}

func TestABatchDrawsWhatSingleSpritesDo(t *testing.T) {
	f, random := startGame(t), rand.New(rand.NewPCG(1, 2))
	for mask := range fieldMaskCount {
		objects, batch := generateObjects(random, 250), f.newBatch(mask)
		objects[3].pos.X = float32(math.NaN())
		drawBatch := func(d *draw.List) { batch.DrawSlice(d, objects) }
		actual := f.drawFrame(drawBatch)
		restore := bulk.DisableVectorCode()
		portable := f.drawFrame(drawBatch)
		if restore(); !slices.Equal(actual, portable) {
			t.Fatalf("fields %07b: the vector code wrote\n%v\nexpected\n%v", mask, actual, portable)
		}
		unculled := f.drawFrame(func(d *draw.List) {
			for i, o := range objects {
				f.drawWithSprites(d, o, i, mask)
			}
		})
		if len(actual) < 10 || len(actual) > len(unculled)/2 {
			t.Fatalf("fields %07b: %d of %d quads were drawn, expected from 10 to half", mask, len(actual), len(unculled))
		}
		for _, expected := range unculled {
			if len(actual) > 0 && areQuadsNear(actual[0], expected) {
				actual = actual[1:]
			} else if isOnScreen(expected) {
				t.Fatalf("fields %07b: the visible quad %v is missing before %v", mask, expected, actual)
			}
		}
		if len(actual) > 0 {
			t.Fatalf("fields %07b: unexpected quads %v", mask, actual)
		}
	}
}

func TestAPoolDrawsOnlyItsLiveObjects(t *testing.T) {
	f, random := startGame(t), rand.New(rand.NewPCG(3, 4))
	var objects pool.Pool
	objects.Init(&pool.Type{Record: pool.Record{Name: "object", Size: unsafe.Sizeof(object{})}}, 3001)
	items := pool.Items[object](&objects)
	for range items {
		h, _ := objects.Take()
		items[h.Slot] = object{pos: geom.V(float32(h.Slot)/10, 50), vel: geom.V(float32(h.Slot)/10, 10)}
	}
	for h := range objects.Handles() {
		if isKept := h.Slot == 3000 || h.Slot/300 != 4 && random.IntN(16) == 0; !isKept {
			items[h.Slot].kind = 200
			objects.Release(h)
		}
	}
	batch := bulk.NewBatch(f.Game, func(o *object) bulk.Fields {
		return bulk.Fields{Pos: &o.pos, LastPos: &o.vel, Kind: &o.kind}
	}, f.appearances[2])
	var expected, actual []geom.Vec2
	for h := range objects.Handles() {
		expected = append(expected, geom.V(float32(h.Slot)/10-2, 18))
	}
	for _, q := range f.drawFrame(func(d *draw.List) { batch.DrawPool(d, &objects) }) {
		actual = append(actual, q.A)
	}
	if !slices.EqualFunc(actual, expected, func(a, b geom.Vec2) bool { return a.Sub(b).Len() < 1e-3 }) {
		t.Errorf("the corners are\n%v\nexpected\n%v", actual, expected)
	}
}

func TestSortingInterleavesBatchesAndOtherDraws(t *testing.T) {
	f, random := startGame(t), rand.New(rand.NewPCG(5, 6))
	objects := make([]object, 240)
	for i := range objects {
		objects[i] = object{kind: uint8(i % 3), pos: geom.V(100, float32(random.IntN(150))*1.25), tint: geom.Color{R: uint8(i)}}
	}
	vector, portable, sorter := f.newBatch(hasKind|hasTint), f.newBatch(hasKind|hasTint|hasAngle), bulk.NewSorter(f.Game)
	drawSorted := func(d *draw.List) {
		d.FillRect(geom.R(0, 0, 1, 1), geom.Color{R: 250})
		sorter.Begin(d)
		vector.DrawSlice(d, objects[:100])
		for _, o := range objects[100:140] {
			sorter.SetY(d, o.pos.Y)
			d.FillCircle(o.pos, 1, o.tint)
		}
		portable.DrawSlice(d, objects[140:])
		sorter.End(d)
		d.FillRect(geom.R(0, 0, 1, 1), geom.Color{R: 251})
	}
	expected, actual := []uint8{250}, []uint8{}
	for _, o := range slices.SortedStableFunc(slices.Values(objects), func(a, b object) int { return cmp.Compare(a.pos.Y, b.pos.Y) }) {
		expected = append(expected, o.tint.R)
	}
	for _, q := range f.drawFrame(drawSorted) {
		actual = append(actual, q.Color.R)
	}
	if expected = append(expected, 251); !slices.Equal(actual, expected) {
		t.Errorf("the order is\n%v\nexpected\n%v", actual, expected)
	}
	alloctest.None(t, func() { _ = f.tryFrame(drawSorted) })
}

func TestObjectsBeyondTheQuadLimitAreCounted(t *testing.T) {
	f, objects := startGame(t), make([]object, 3000)
	for i := range objects {
		objects[i].pos.X = float32(i % 2 * 1000)
	}
	batch, sorter := f.newBatch(0), bulk.NewSorter(f.Game)
	quads := f.drawFrame(func(d *draw.List) {
		sorter.Begin(d) // The end of the frame ends it.
		batch.DrawSlice(d, objects)
		batch.DrawSlice(d, objects)
	})
	if len(quads) != 256 || f.reached == nil || f.reached.Key != "engine.quads" || f.reached.Refusals != 3000-256 {
		t.Errorf("%d quads were drawn and the limit is %+v, expected 256 and 2744 refusals", len(quads), f.reached)
	}
}

func TestUsageErrorsEndTheFrame(t *testing.T) {
	f, objects := startGame(t), []object{{}, {kind: 4}}
	sorter, outside := bulk.NewSorter(f.Game), new(float32)
	drawBound := func(bind func(*object) bulk.Fields) func(*draw.List) {
		return func(d *draw.List) { bulk.NewBatch(f.Game, bind, f.appearances...).DrawSlice(d, objects) }
	}
	for expected, onDraw := range map[string]func(*draw.List){
		"Kind is 4 or more":           func(d *draw.List) { f.newBatch(hasKind).DrawSlice(d, objects) },
		"the pool holds another type": func(d *draw.List) { f.newBatch(0).DrawPool(d, testgame.NewWorld().Hero.Core()) },
		"Fields.Pos is nil":           drawBound(func(*object) bulk.Fields { return bulk.Fields{} }),
		"Fields.Scale is outside":     drawBound(func(o *object) bulk.Fields { return bulk.Fields{Pos: &o.pos, Scale: outside} }),
		"are both set":                drawBound(func(o *object) bulk.Fields { return bulk.Fields{Pos: &o.pos, Vel: &o.vel, LastPos: &o.vel} }),
		"are not paired":              sorter.End,
		"sorted together": func(d *draw.List) {
			sorter.Begin(d)
			f.newBatch(0).DrawSlice(d, objects)
			d.Clip(geom.R(0, 0, 9, 9))
			f.newBatch(0).DrawSlice(d, objects)
			sorter.End(d)
		},
	} {
		if err := f.tryFrame(onDraw); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected one containing %q", err, expected)
		}
	}
}
