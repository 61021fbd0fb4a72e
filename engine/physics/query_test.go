package physics_test

import (
	"errors"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A querier is a Space or its Index.
type querier interface {
	Point(geom.Vec2, physics.Filter) (physics.Hit, bool)
	Circle(geom.Vec2, float32, physics.Filter) (physics.Hit, bool)
	Box(geom.Rect, physics.Filter) (physics.Hit, bool)
	Shape(*planar.Body, physics.Filter) (physics.Hit, bool)
	AppendOverlaps([]physics.Hit, *planar.Body, physics.Filter) []physics.Hit
	Ray(from, to geom.Vec2, f physics.Filter) (physics.Hit, bool)
	Cast(*planar.Body, geom.Vec2, physics.Filter) (physics.Hit, bool)
	Nearest(geom.Vec2, float32, physics.Filter) (physics.Hit, bool)
	AppendNearest([]physics.Hit, geom.Vec2, float32, int, physics.Filter) []physics.Hit
	AppendWithinRadius([]physics.Hit, geom.Vec2, float32, physics.Filter) []physics.Hit
}

// A queryFixture is a Space with no gravity.
type queryFixture struct {
	*physics.Space
	t testing.TB
}

func newQueryFixture(t testing.TB, actorCapacity int) queryFixture {
	t.Helper()
	limits := generated.DefaultLimits()
	limits.Actors = actorCapacity
	space, err := physics.New(physics.Config{World: generated.NewWorld(limits)})
	if err != nil {
		t.Fatal(err)
	}
	return queryFixture{space, t}
}

func (f queryFixture) spawnStatic(c physics.Collider, pos geom.Vec2) (generated.ActorHandle, *generated.Actor) {
	h, a, err := f.World().Actor.Spawn()
	if err != nil {
		f.t.Fatal(err)
	}
	a.Body, a.Pos = physics.Static(c), pos
	return h, a
}

func (f queryFixture) defineTriangle(name string, size float32) physics.Collider {
	shape, _ := planar.Polygon([]geom.Vec2{{}, {X: size}, {Y: size}})
	c, err := f.Define(name, shape)
	if err != nil {
		f.t.Fatal(err)
	}
	return c
}

func (f queryFixture) getQueriers() map[string]querier {
	return map[string]querier{"space": f.Space, "index": f.Index()}
}

// A solidList is a terrain that records the total area that it was asked for.
type solidList struct {
	solids      []terrain.Solid
	queriedArea float32
}

func (l *solidList) Bounds() geom.Rect { return geom.R(0, 0, 8000, 8000) }

func (l *solidList) Solids(area geom.Rect, _ uint32, visit func(*terrain.Solid)) {
	l.queriedArea += area.W * area.H
	for i := range l.solids {
		if l.solids[i].Bounds.Grow(1).Overlaps(area.Grow(1)) {
			visit(&l.solids[i])
		}
	}
}

func TestQueriesFindBodiesAndTiles(t *testing.T) {
	f, anything := newQueryFixture(t, 8), physics.Filter{}
	slope, _ := planar.Polygon([]geom.Vec2{{Y: 16}, {X: 16}, {X: 16, Y: 16}})
	f.SetTerrain(&solidList{solids: []terrain.Solid{
		{Bounds: geom.R(48, 16, 16, 16), Tile: '~', Layers: 1, Full: true, Sensor: true},
		{Bounds: geom.R(64, 16, 16, 16), Tile: '/', Layers: 1, Shape: &slope, Pos: geom.V(64, 16)},
		{Bounds: geom.R(80, 16, 16, 16), Tile: '#', Layers: 1, Full: true},
	}})
	boxHandle, box := f.spawnStatic(physics.Box(geom.V(4, 4)), geom.V(10, 24))
	coinHandle, coin := f.spawnStatic(physics.Circle(4), geom.V(30, 24))
	coin.Body.Layers, coin.Body.Sensor = 2, true
	ball := planar.Circle(2).At(geom.V(0, 24), 0)
	getName := func(hit physics.Hit, ok bool) string {
		switch {
		case !ok:
			return "nothing"
		case hit.IsTile():
			return string(rune(hit.Tile))
		}
		return map[generated.ActorHandle]string{boxHandle: "box", coinHandle: "coin"}[hit.Actor]
	}
	for name, q := range f.getQueriers() {
		for i, c := range []struct{ actual, expected string }{
			{getName(q.Point(geom.V(12, 26), anything)), "box"},
			{getName(q.Point(geom.V(14, 28), anything)), "box"},
			{getName(q.Point(geom.V(33.5, 27.5), anything)), "nothing"},
			{getName(q.Point(geom.V(66, 18), anything)), "nothing"},
			{getName(q.Point(geom.V(78, 30), anything)), "/"},
			{getName(q.Circle(geom.V(36, 24), 2.1, anything)), "coin"},
			{getName(q.Box(geom.R(0, 0, 99, 99), anything)), "box"},
			{getName(q.Box(geom.R(0, 0, 99, 99), physics.Filter{Mask: 2})), "coin"},
			{getName(q.Box(geom.R(40, 0, 99, 99), physics.Filter{NoTiles: true})), "nothing"},
			{getName(q.Shape(&ball, anything)), "nothing"},
			{getName(q.Ray(geom.V(0, 24), geom.V(1e9, 24), anything)), "box"},
			{getName(q.Ray(geom.V(0, 20), geom.V(99, 20), anything)), "box"},
			{getName(q.Ray(box.Pos, box.Pos, anything)), "box"},
			{getName(q.Ray(box.Pos, geom.V(99, 24), physics.Filter{Except: boxHandle})), "coin"},
			{getName(q.Ray(box.Pos, geom.V(99, 24), physics.Filter{Except: boxHandle, Mask: 1})), "~"},
			{getName(q.Ray(box.Pos, geom.V(99, 24), physics.Filter{Except: boxHandle, NoSensors: true})), "/"},
			{getName(q.Ray(geom.V(1e6, 24), geom.V(0, 24), anything)), "#"},
			{getName(q.Cast(&ball, geom.V(3, 0), anything)), "nothing"},
			{getName(q.Cast(&ball, geom.V(5, 0), anything)), "box"},
			{getName(q.Nearest(geom.V(88, 24), float32(math.Inf(1)), anything)), "coin"},
			{getName(q.Nearest(geom.V(20, 24), 6, anything)), "box"},
			{getName(q.Nearest(geom.V(20, 24), 5.9, anything)), "nothing"},
		} {
			if c.actual != c.expected {
				t.Errorf("%s: query %d found %s, expected %s", name, i, c.actual, c.expected)
			}
		}
		hit, _ := q.Ray(geom.V(72, 0), geom.V(72, 48), anything)
		if hit.Point.Sub(geom.V(72, 24)).Len()+hit.Normal.Sub(geom.V(-1, -1).Unit()).Len()+geom.V(hit.Fraction-0.5, 0).Len() > 1e-4 {
			t.Errorf("%s: the ray gave %+v, expected the midpoint of the slope", name, hit)
		}
		expected := physics.Hit{Actor: coinHandle, Normal: geom.V(0, -1), Point: geom.V(30, 20), Distance: 10}
		if actual, _ := q.Nearest(geom.V(30, 10), 50, anything); actual != expected {
			t.Errorf("%s: Nearest gave %+v, expected %+v", name, actual, expected)
		}
	}

	var outlines []physics.Outline
	f.Outlines(geom.R(20, 0, 40, 40), func(o *physics.Outline) { outlines = append(outlines, *o) })
	if len(outlines) != 2 || outlines[0].Actor != coinHandle || outlines[1].Shape.Bounds() != geom.R(48, 16, 16, 16) || !outlines[1].Sensor {
		t.Errorf("the outlines are %+v, expected the coin and the sensor tile", outlines)
	}
}

func TestQueriesSeeWritesThroughAnOldPointer(t *testing.T) {
	f := newQueryFixture(t, 1000)
	var actors []*generated.Actor
	for i := range 1000 {
		_, a := f.spawnStatic(physics.Circle(4), geom.V(float32(20*i), 0))
		actors = append(actors, a)
	}
	for slot, a := range actors {
		for range 20 {
			f.Point(geom.V(-500, -500), physics.Filter{})
		}
		a.Pos.Y += 16
		if hit, ok := f.Point(a.Pos, physics.Filter{}); !ok || hit.Actor.Slot != uint32(slot) {
			t.Fatalf("the query at slot %d's new position found %+v", slot, hit)
		}
	}
}

func TestQueriesSeeARedefinedCollider(t *testing.T) {
	f := newQueryFixture(t, 8)
	f.spawnStatic(physics.Defined("wedge"), geom.Vec2{})
	for _, size := range []float32{10, 100} {
		f.defineTriangle("wedge", size)
		for name, q := range f.getQueriers() {
			if _, ok := q.Point(geom.V(size-2, 1), physics.Filter{}); !ok {
				t.Errorf("%s: missed the wedge of %v px", name, size)
			}
		}
	}
}

func TestLongRayVisitsLittleTerrain(t *testing.T) {
	f, ground := newQueryFixture(t, 8), &solidList{}
	f.SetTerrain(ground)
	const maxArea = 8000 * 80 // a band along the terrain's diagonal
	if _, ok := f.Ray(geom.V(-1e7, -1e7), geom.V(1e7, 1e7), physics.Filter{}); ok || ground.queriedArea > maxArea {
		t.Errorf("hit is %v after %v px² of terrain, expected false after at most %v", ok, ground.queriedArea, maxArea)
	}
}

func TestInvalidQueriesAreReported(t *testing.T) {
	f, nan, center, anything := newQueryFixture(t, 8), float32(math.NaN()), geom.V(20, 20), physics.Filter{}
	f.spawnStatic(physics.Circle(4), center)
	ball := planar.Circle(2).At(center, 0)
	for name, q := range f.getQueriers() {
		for i, runQuery := range []func() (physics.Hit, bool){
			func() (physics.Hit, bool) { return q.Point(geom.V(nan, 20), anything) },
			func() (physics.Hit, bool) { return q.Circle(center, -1, anything) },
			func() (physics.Hit, bool) { return q.Box(geom.R(20, 20, -1, 1), anything) },
			func() (physics.Hit, bool) { return q.Ray(center, geom.V(0, nan), anything) },
			func() (physics.Hit, bool) { return q.Shape(&planar.Body{}, anything) },
			func() (physics.Hit, bool) { return q.Cast(&ball, geom.V(float32(math.Inf(1)), 0), anything) },
			func() (physics.Hit, bool) { return q.Nearest(center, nan, anything) },
			func() (physics.Hit, bool) {
				return physics.Hit{}, len(q.AppendNearest(nil, center, 9, -1, anything)) > 0
			},
		} {
			if _, ok := runQuery(); ok || !errors.Is(f.Step(1.0/60, physics.All), physics.ErrInvalid) {
				t.Errorf("%s: query %d hit (%v) or was not reported", name, i, ok)
			}
			if err := f.Step(1.0/60, physics.All); err != nil {
				t.Errorf("%s: query %d was reported twice: %v", name, i, err)
			}
		}
	}
}
