package physics_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var floor = []string{" ", strings.Repeat("#", 100)} // its top is at y = 16

func TestGravityDragAndMaxSpeed(t *testing.T) {
	s := newFixture(t, sideView)
	add := func(x float32) actor { return s.spawn(physics.Dynamic(physics.Circle(4)), x, 0) }
	plain, light, dragged, capped := add(0), add(100), add(200), add(-100)
	light.Body.GravityScale, capped.Body.MaxSpeed = -0.5, 300
	dragged.Body.GravityScale, dragged.Body.Drag, dragged.Vel.X = 0, 1, 100
	bare, static := s.spawn(physics.Body{}, 0, 0), s.spawn(physics.Static(physics.Circle(1)), -500, 0)
	_, fresh, _ := s.world.Actor.Spawn()
	bare.Vel.X, fresh.Vel.X, static.Vel.X = 30, 30, 30
	s.runSteps(60)
	assertNear(t, "the speed of a fall", plain.Vel.Y, 980, 0.01)
	assertNear(t, "its length", plain.Pos.Y, 490, 9)
	assertNear(t, "the speed of a light body", light.Vel.Y, -490, 0.01)
	assertNear(t, "the speed after drag", dragged.Vel.X, 100/2.718, 0.5)
	assertNear(t, "the capped speed", capped.Vel.Y, 300, 0.01)
	assertNear(t, "an actor with a zero Body", bare.Pos.Sub(v(30, 0)).Len(), 0, 0.001)
	assertNear(t, "an actor with the default Body", fresh.Pos.Sub(v(30, 0)).Len(), 0, 0.001)
	assertNear(t, "a static body", static.Pos.X, -500, 0)
}

func TestUpsideDownGravityStandsOnCeilings(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, 60)
	a.Body.GravityScale = -1
	if s.runSteps(60); a.Pos.Y != 36 || !a.Body.OnFloor || a.Body.FloorNormal != v(0, 1) {
		t.Errorf("at %v, OnFloor %v, normal %v", a.Pos, a.Body.OnFloor, a.Body.FloorNormal)
	}
}

func TestBounceHeights(t *testing.T) {
	for _, onCrate := range []bool{false, true} {
		for _, bounce := range []float32{0.5, 0.8, 1} {
			s, rest := newFixture(t, sideView, floor...), float32(12)
			if onCrate {
				s.spawn(physics.Dynamic(physics.Box(v(8, 8))), 50, 8)
				rest -= 16
			}
			ball := s.spawn(physics.Dynamic(physics.Circle(4)), 50, rest-200)
			ball.Body.Bounce = bounce
			for ball.Vel.Y >= 0 {
				s.runSteps(1)
			}
			for ball.Vel.Y < 0 {
				s.runSteps(1)
			}
			assertNear(t, "the height of the bounce", rest-ball.Pos.Y, 200*bounce*bounce, 10)
			ball.Body.GravityScale = 5
			if s.runSteps(600); bounce < 1 && (ball.Vel.Len() > 0.001 || abs(ball.Pos.Y-rest) > 0.001) {
				t.Errorf("with bounce %v it has not settled: at %v with velocity %v", bounce, ball.Pos, ball.Vel)
			}
		}
	}
}

func TestFrictionStopsASlide(t *testing.T) {
	for _, kind := range []func(physics.Collider) physics.Body{physics.Static, physics.Dynamic} {
		s := newFixture(t, sideView, floor...)
		plank := s.spawn(kind(physics.Box(v(500, 4))), 600, 12)
		plank.Body.Friction, plank.Body.Mass = 0.5, 1000
		a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 200, 4)
		a.Vel.X = 300
		s.runSteps(90)
		assertNear(t, "the length of the slide", a.Pos.X-200, 300*300/(2*0.5*980), 5)
		assertNear(t, "the speed", a.Vel.Len(), 0, 0.01)
	}
}

func TestBodiesPushByMass(t *testing.T) {
	for _, c := range []struct{ mass, bounce, first, second float32 }{
		{1, 0, 50, 50}, {3, 0, 25, 25}, {1, 1, 0, 100}, {3, 1, -50, 50},
	} {
		s := newFixture(t, topDown)
		a, b := s.spawn(physics.Dynamic(physics.Circle(4)), 0, 0), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 20, 0)
		a.Vel.X, a.Body.Bounce, b.Body.Mass = 100, c.bounce, c.mass
		s.runSteps(30)
		assertNear(t, "the first speed", a.Vel.X, c.first, 0.01)
		assertNear(t, "the second speed", b.Vel.X, c.second, 0.01)
		assertNear(t, "the center of mass", a.Pos.X+c.mass*b.Pos.X, 50+c.mass*20, 0.01)
	}
}

func TestHeavyBodyStopsAtCratesAgainstAWall(t *testing.T) {
	for _, settings := range []physics.Settings{topDown, sideView} {
		for _, speed := range []float32{60, 400} {
			s := newFixture(t, settings, "          #", "###########")
			pusher := s.spawn(physics.Dynamic(physics.Box(v(6, 6))), 10, 10)
			pusher.Body.Mass = 1000
			var crates []actor
			for i := range 6 {
				crates = append(crates, s.spawn(physics.Dynamic(physics.Box(v(6, 6))), float32(130-15*i), 10))
			}
			for range 200 {
				pusher.Vel.X = speed
				s.runSteps(1)
			}
			for i, a := range append(crates, pusher) {
				assertNear(t, "the distance from its position in the row", a.Pos.Sub(v(float32(154-12*i), 10)).Len(), 0, 0.01)
			}
			if !pusher.Body.OnWall {
				t.Error("the pusher is not on a wall")
			}
		}
	}
}

func TestTallStackStandsStill(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	const n = 40
	crates := make([]actor, n)
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(n) {
		crates[i] = s.spawn(physics.Dynamic(physics.Box(v(8, 8))), float32(50+i%3), float32(8-17*i))
		crates[i].Body.Mass = float32(1 + i*i)
	}
	s.runSteps(120)
	if events := s.runSteps(120); len(events) > 0 {
		t.Errorf("contacts flicker: %v", events)
	}
	for i, a := range crates {
		if a.Pos.Sub(v(float32(50+i%3), float32(8-16*i))).Len() > 0.01 || a.Vel.Len() > 0.01 || !a.Body.OnFloor {
			t.Errorf("crate %d is at %v with velocity %v, OnFloor %v", i, a.Pos, a.Vel, a.Body.OnFloor)
		}
	}
}

func TestPileSettles(t *testing.T) {
	s := newFixture(t, sideView, append(repeatRow("#          #", 30), "############")...)
	random := rand.New(rand.NewPCG(3, 4))
	var pile []actor
	for i := range 200 {
		half := 4 + 3*random.Float32()
		shape := []physics.Collider{physics.Circle(half), physics.Box(v(half, half))}[i%4/3]
		pile = append(pile, s.spawn(physics.Dynamic(shape), float32(24+i%10*15)+random.Float32(), float32(460-i/10*15)))
	}
	s.runSteps(600)
	var before []geom.Vec2
	for _, a := range pile {
		before = append(before, a.Pos)
	}
	s.runSteps(1)
	var moved, deepest float32
	for i, a := range pile {
		moved += a.Pos.Sub(before[i]).Len() / float32(len(pile))
		placed := s.Place(a.Actor)
		for _, hit := range s.AppendOverlaps(nil, &placed, physics.Filter{Except: a.handle}) {
			deepest = max(deepest, hit.Depth)
		}
	}
	assertNear(t, "the mean motion in a step", moved, 0, 0.1)
	assertNear(t, "the deepest overlap", deepest, 0, 3)
}

func TestLayersAndMasks(t *testing.T) {
	for _, c := range []struct {
		layers, mask uint32
		stopped      bool
	}{{1, physics.All, true}, {2, 4, true}, {8, 4, false}, {2, 1, false}} {
		s := newFixture(t, topDown)
		wall, a := s.spawn(physics.Static(physics.Box(v(4, 40))), 50, 0), s.spawn(physics.Dynamic(physics.Circle(4)), 0, 0)
		wall.Body.Layers, wall.Body.Mask = 4, 1|2
		a.Body.Layers, a.Body.Mask, a.Vel.X = c.layers, c.mask, 100
		if events := s.runSteps(60); (a.Pos.X < 50) != c.stopped || (len(events) > 0) != c.stopped {
			t.Errorf("%+v: at %v after %d events", c, a.Pos, len(events))
		}
	}
}

func TestCollidersRotateWithTheActor(t *testing.T) {
	for upright, expected := range map[bool]float32{true: 16 - 2, false: 16 - 10 - 5} {
		s := newFixture(t, sideView, floor...)
		a := s.spawn(physics.Dynamic(physics.Box(v(10, 2))), 50, -20)
		a.Angle, a.Body.Upright, a.Body.Collider.Offset.X = 1.5707964, upright, 5
		s.runSteps(60)
		assertNear(t, "the resting height", a.Pos.Y, expected, 0.001)
	}
}

func TestChildrenAreNotMoved(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	parent, shield := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, 12), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 52, 5)
	shield.Parent, shield.Vel = parent.handle, v(100, 0)
	ball := s.spawn(physics.Dynamic(physics.Circle(2)), 52, -20)
	if s.runSteps(60); parent.Pos != v(50, 12) || shield.Pos != v(52, 5) || ball.Body.Floor != shield.handle {
		t.Errorf("the parent is at %v, the child at %v and the ball at %v", parent.Pos, shield.Pos, ball.Pos)
	}
}

func TestUnsteppedLayersFreeze(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	frozen, colliderless := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 50, 12), s.spawn(physics.Body{}, 0, 0)
	s.runSteps(1)
	mover := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 20, 12)
	frozen.Layer, colliderless.Layer = 3, 3
	frozen.Vel.X, colliderless.Vel.X, mover.Vel.X = 100, 100, 100
	for range 60 {
		if err := s.Step(dt, ^uint32(1<<3)); err != nil {
			t.Fatal(err)
		}
		for _, e := range s.Events() {
			if e.A == frozen.handle && !e.Began {
				t.Errorf("a frozen contact ended: %+v", e)
			}
		}
	}
	if frozen.Pos.X != 50 || frozen.Vel.X != 100 || colliderless.Pos.X != 0 || abs(mover.Pos.X-42) > 0.001 {
		t.Errorf("frozen at %v and %v; the mover is at %v", frozen.Pos, colliderless.Pos, mover.Pos)
	}
}

// windBackend accelerates everything to the right.
type windBackend struct{}

func (windBackend) Step(s *physics.Space, dt float32, layers uint32) error {
	for h, a := range s.World().Actor.All() {
		a.Vel.X += 60 * dt
		if err := s.Report(physics.Event{A: h, Tile: 99}); err != nil {
			return err
		}
	}
	return physics.Arcade{}.Step(s, dt, layers)
}

func TestBackends(t *testing.T) {
	backends := physics.Backends()
	backends["drift"] = windBackend{}
	for name, expected := range map[string]struct {
		x      float32
		events int
	}{"none": {50, 0}, "arcade": {51, 1}, "drift": {51 + dt, 2}} {
		s := newFixtureFromConfig(t, physics.Config{World: generated.NewWorld(generated.DefaultLimits()), Backend: backends[name]}, floor...)
		a := s.spawn(physics.Dynamic(physics.Circle(4)), 50, 12)
		a.Vel.X = 60
		if events := s.runSteps(1); abs(a.Pos.X-expected.x) > 1e-4 || len(events) < expected.events || expected.events == 0 && len(events) > 0 {
			t.Errorf("%s: at %v after %v", name, a.Pos, events)
		}
		if hit, _ := s.Point(a.Pos, physics.Filter{}); hit.Actor != a.handle {
			t.Errorf("%s: a query found %+v", name, hit)
		}
	}
}

func TestStepClearsTheForceOfAnActorWithNoCollider(t *testing.T) {
	for name, change := range map[string]func(a, other actor){
		"child":         func(a, other actor) { a.Parent = other.handle },
		"static":        func(a, _ actor) { a.Body = physics.Static(physics.Collider{}) },
		"skipped layer": func(a, _ actor) { a.Layer = 1 },
	} {
		s := newFixture(t, topDown)
		a := s.spawn(physics.Dynamic(physics.Collider{}), 0, 0)
		change(a, s.spawn(physics.Body{}, 0, 0))
		s.ApplyForce(a.Actor, v(100, 0), v(0, 5))
		if err := s.Step(dt, 1); err != nil {
			t.Fatal(err)
		}
		if a.Body.Force != v(0, 0) || a.Body.Torque != 0 {
			t.Errorf("%s: Force is %v and Torque %v, expected 0", name, a.Body.Force, a.Body.Torque)
		}
	}
}
