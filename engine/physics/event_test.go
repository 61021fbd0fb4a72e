package physics_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A contact identifies what an event is about.
type contact struct {
	a, b generated.ActorHandle
	cell terrain.Cell
}

// openContacts tracks events, and fails unless each contact begins and ends alternately.
type openContacts map[contact]bool

func (open openContacts) applyEvents(t *testing.T, events []physics.Event) {
	t.Helper()
	for i, e := range events {
		key := contact{e.A, e.B, e.Cell}
		if open[key] == e.Began {
			t.Fatalf("%+v, but the contact was open: %v", e, open[key])
		}
		if open[key] = true; !e.Began {
			delete(open, key)
		}
		if i > 0 && events[i-1].Began && (!e.Began || e.Time < events[i-1].Time) {
			t.Fatalf("%+v came before %+v", events[i-1], e)
		}
	}
}

func TestLandingOnATile(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 40, -37)
	events := s.runSteps(120)
	if len(events) != 1 {
		t.Fatalf("events: %+v", events)
	}
	e := events[0]
	if e.A != a.handle || !e.IsTile() || !e.Began || e.Sensor || e.Normal != v(0, 1) || e.Tile != '#' || e.Cell != (terrain.Cell{X: 2, Y: 1}) {
		t.Errorf("the event is %+v", e)
	}
	assertNear(t, "the speed", e.Speed, 310, 10)

	// Walking on, no tile is ever met from the side.
	a.Vel.X = 30
	for _, e := range s.runSteps(300) {
		if e.Began && e.Normal != v(0, 1) {
			t.Errorf("%+v", e)
		}
	}
}

func TestFastBodiesTriggerSensorsInOrder(t *testing.T) {
	for _, body := range []func(physics.Collider) physics.Body{physics.Dynamic, physics.Sensor, physics.Moving} {
		s := newFixture(t, topDown, "     ~                                  ")
		far, close := s.spawn(physics.Sensor(physics.Box(v(0.5, 20))), 500, 8), s.spawn(physics.Static(physics.Circle(1)), 200, 8)
		close.Body.Sensor = true
		origin := s.spawn(physics.Sensor(physics.Circle(10)), 0, 8)
		shot := s.spawn(body(physics.Circle(1)), 0, 8)
		shot.Vel.X = 120_000
		var met []generated.ActorHandle
		for _, e := range s.runSteps(1) {
			for _, e := range e.Sides() {
				if e.A == shot.handle && e.Began && e.Sensor {
					met = append(met, e.B)
				}
			}
		}
		if expected := []generated.ActorHandle{origin.handle, {}, close.handle, far.handle}; !slices.Equal(met, expected) || abs(shot.Pos.X-2000) > 0.01 {
			t.Errorf("at %v it has met %v, expected %v", shot.Pos, met, expected)
		}
		if ends := s.runSteps(1); len(ends) != 4 || s.world.Contact.Len() != 0 {
			t.Errorf("then came %+v", ends)
		}
	}
}

func TestWallShieldsASensor(t *testing.T) {
	s := newFixture(t, topDown, "     |")
	s.spawn(physics.Sensor(physics.Circle(4)), 100, 8)
	s.spawn(physics.Dynamic(physics.Circle(1)), 0, 8).Vel.X = 120_000
	if events := s.runSteps(1); len(events) != 1 || !events[0].IsTile() {
		t.Errorf("events: %+v", events)
	}
}

func TestSilentBodiesCollideWithoutEvents(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 40, 0).Body.Silent = true
	top := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 40, -20)
	if events := s.runSteps(60); len(events) != 0 || abs(top.Pos.Y-4) > 0.001 {
		t.Errorf("at %v after %+v", top.Pos, events)
	}
}

func TestReleasingInsideAnEvent(t *testing.T) {
	s := newFixture(t, topDown)
	coin := s.spawn(physics.Sensor(physics.Circle(4)), 0, 0)
	s.spawn(physics.Dynamic(physics.Circle(4)), -6, 0)
	s.spawn(physics.Dynamic(physics.Circle(4)), 6, 0)
	open, taken := openContacts{}, 0
	for range 3 {
		s.runSteps(1)
		open.applyEvents(t, s.Events())
		for _, e := range s.Events() {
			if e.Began && e.A == coin.handle && s.world.Actor.Release(e.A) {
				taken++
				// Another actor takes its slot and its position.
				if next := s.spawn(physics.Sensor(physics.Circle(4)), 0, 0); next.handle.Slot != coin.handle.Slot {
					t.Fatal("the slot was not reused")
				}
			}
		}
	}
	for c := range open {
		if c.a == coin.handle {
			t.Errorf("%v never ended", c)
		}
	}
	if taken != 1 || len(open) != 2 {
		t.Errorf("taken %d times; open contacts: %v", taken, open)
	}
}

// A save loaded into a smaller actor pool can leave a contact either way round.
func TestContactLastsWhenItsActorsChangeOrder(t *testing.T) {
	s := newFixture(t, topDown)
	s.spawn(physics.Sensor(physics.Circle(4)), 0, 0)
	s.spawn(physics.Dynamic(physics.Circle(4)), 1, 0)
	s.runSteps(1)
	for _, c := range s.world.Contact.All() {
		c.A, c.B = c.B, c.A
	}
	if events := s.runSteps(2); len(events) > 0 || s.world.Contact.Len() != 1 {
		t.Errorf("%d contacts after %+v", s.world.Contact.Len(), events)
	}
}

func TestContactsMatchBruteForce(t *testing.T) {
	s := newFixture(t, topDown)
	random := rand.New(rand.NewPCG(5, 6))
	wedge := s.definePolygon("wedge", v(-9, 3), v(12, 3), v(0, -14))
	var actors []actor
	for i := range 150 {
		size := 2 + 60*random.Float32()*random.Float32()*random.Float32()
		shapes := []physics.Collider{physics.Circle(size), physics.Box(v(size, 5)), physics.Capsule(4, size), wedge}
		a := s.spawn(physics.Sensor(shapes[i%4]), 400*random.Float32(), 400*random.Float32())
		a.Vel, a.Angle = geom.Polar(30, 7*random.Float32()), float32(i%3)
		actors = append(actors, a)
	}
	open := openContacts{}
	for range 40 {
		open.applyEvents(t, s.runSteps(1))
		for i, a := range actors {
			p := s.Place(a.Actor)
			for _, b := range actors[i+1:] {
				q := s.Place(b.Actor)
				if gap := planar.Contact(&p, &q).Distance; abs(gap) > 0.04 && open[contact{a: a.handle, b: b.handle}] != (gap < 0) {
					t.Fatalf("%v and %v are %v apart, which the events deny", a.handle, b.handle, gap)
				}
			}
		}
	}
	if len(open) < 50 {
		t.Errorf("only %d contacts were tested", len(open))
	}
}

func TestEventsThatDoNotFitAreDeferred(t *testing.T) {
	s := newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(16, 64, 4), Settings: sideView}, floor...)
	for i := range 10 {
		s.spawn(physics.Dynamic(physics.Circle(4)), float32(8+32*i), 12)
	}
	open := openContacts{}
	drainEvents := func(expected int) {
		for step := range 3 {
			err := s.Step(dt, physics.All)
			if open.applyEvents(t, s.Events()); step == 2 != (err == nil) {
				t.Fatalf("step %d gave %v", step, err)
			}
			if err != nil && (!errors.Is(err, limit.ErrReached) || !strings.Contains(err.Error(), " 4 ") || !strings.Contains(err.Error(), "engine.events")) {
				t.Fatal(err)
			}
		}
		if len(open) != expected || s.world.Contact.Len() != expected {
			t.Errorf("%d contacts are open and %d remembered, expected %d", len(open), s.world.Contact.Len(), expected)
		}
	}
	drainEvents(10)
	s.world.Actor.Clear()
	drainEvents(0)
	if c := s.world.PhysicsEvent.Core().Counter(); c.HighWater != 4 || c.Refusals == 0 {
		t.Errorf("the counter is %+v", c)
	}
}

func TestBodiesCollidePastTheContactLimit(t *testing.T) {
	s := newFixtureFromConfig(t, physics.Config{World: newWorld(64, 3)})
	var pairs [][2]actor
	for i := range 20 {
		y := float32(20 * i)
		pairs = append(pairs, [2]actor{s.spawn(physics.Dynamic(physics.Circle(4)), 0, y), s.spawn(physics.Dynamic(physics.Circle(4)), 10, y)})
		pairs[i][0].Vel.X = 100
	}
	open := openContacts{}
	var err error
	for range 30 {
		err = s.Step(dt, physics.All)
		open.applyEvents(t, s.Events())
	}
	if !errors.Is(err, limit.ErrReached) || !strings.Contains(err.Error(), " 3 ") || !strings.Contains(err.Error(), "engine.contacts") {
		t.Errorf("the error is %v", err)
	}
	for _, p := range pairs {
		assertNear(t, "the gap", p[1].Pos.X-p[0].Pos.X, 8, 0.001)
	}
}

func TestEventMaskSelectsPairs(t *testing.T) {
	const layerHero, layerEnemy = 2, 4
	for _, kind := range []func(physics.Collider) physics.Body{physics.Dynamic, physics.Rigid} {
		s := newFixture(t, sideView, floor...)
		var stack [3]actor
		for i := range stack {
			stack[i] = s.spawn(kind(physics.Box(v(4, 4))), 40, float32(10-10*i))
			stack[i].Body.Layers, stack[i].Body.EventMask = layerEnemy, layerHero
		}
		stack[2].Body.Layers, stack[2].Body.EventMask = layerHero, 0
		if events := s.runSteps(60); len(events) != 1 || events[0].A != stack[1].handle || events[0].B != stack[2].handle {
			t.Errorf("the events are %+v, expected one between the hero and the enemy under it", events)
		}
		assertNear(t, "the hero's height", stack[2].Pos.Y, -4, 0.1)
	}
}

func TestFullContactPoolIsNotCountedAgainstEvents(t *testing.T) {
	s := newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(64, 100, 100)})
	for range 40 {
		s.spawn(physics.Sensor(physics.Circle(5)), 0, 0)
		_ = s.Step(dt, physics.All)
	}
	if events, contacts := s.world.PhysicsEvent.Core().Counter(), s.world.Contact.Core().Counter(); events.Refusals > 0 || contacts.Refusals == 0 {
		t.Errorf("%d events and %d contacts were refused, expected only contacts", events.Refusals, contacts.Refusals)
	}
}
