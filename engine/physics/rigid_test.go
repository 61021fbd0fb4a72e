package physics_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestRigidBodiesSlideOverInternalEdges(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, surface := range []string{"#", "-", "static bodies", "a compound"} {
			for _, speed := range []float32{20, 240, 1500} {
				s := newFixture(t, sideView)
				var parts []planar.Body
				for i := range 110 {
					parts = append(parts, planar.Box(v(8, 8)).At(v(float32(8+16*i), 24), 0))
				}
				switch surface {
				case "static bodies":
					for _, part := range parts {
						s.spawn(physics.Static(physics.Box(v(8, 8))), part.Pos().X, part.Pos().Y)
					}
				case "a compound":
					compound, _ := s.DefineCompound("row", parts...)
					s.spawn(physics.Static(compound), 0, 0)
				default:
					s.SetTerrain(&textTerrain{rows: []string{" ", strings.Repeat(surface, len(parts))}})
				}
				a := s.spawn(physics.Rigid(shape(s)), 8, 12)
				s.runSteps(10)
				a.Vel.X = speed
				for step := range 60 {
					if s.runSteps(1); abs(a.Vel.X-speed) > 0.5 || abs(a.Vel.Y)*dt > 0.1 || abs(a.Pos.Y-12) > 0.1 {
						t.Fatalf("on %s at %v px/s, step %d: at %v with velocity %v", surface, speed, step, a.Pos, a.Vel)
					}
				}
			}
		}
	})
}

func TestBallFollowsATiledSlope(t *testing.T) {
	var rows []string
	for i := range 120 {
		rows = append(rows, strings.Repeat("#", i)+`\`+strings.Repeat(" ", 119-i))
	}
	normal := v(1, -1).Unit()
	for _, kind := range []func(physics.Collider) physics.Body{physics.Rigid, physics.Dynamic} {
		for sample := range 6 {
			s, start := newFixture(t, sideView, rows...), v(1, 1).Scale(20+2.3*float32(sample)).AddScaled(normal, 6)
			ball := s.spawn(kind(physics.Circle(6)), start.X, start.Y)
			ball.Body.Slides, ball.Body.Bounce = true, float32(sample%2)/2
			for ball.Pos.X < 1800 {
				s.runSteps(1)
				assertNear(t, "the speed off the slope", ball.Vel.Dot(normal), 0, 3)
			}
		}
	}
}

func TestRigidBodyOnAOneWayFloor(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		s := newFixture(t, sideView, "    ", "    ", "----", "    ", "####")
		a := s.spawn(physics.Rigid(shape(s)), 30, 60)
		a.Vel.Y = -300
		s.runSteps(90)
		assertNear(t, "the height after passing up through", a.Pos.Y, 28, 0.1)
		a.Body.DropThrough = true
		s.runSteps(60)
		assertNear(t, "the height after dropping", a.Pos.Y, 60, 0.1)
	})
}

func TestConcaveColliders(t *testing.T) {
	cup := []geom.Vec2{v(-20, -20), v(-16, -20), v(-16, 0), v(16, 0), v(16, -20), v(20, -20), v(20, 4), v(-20, 4)}
	for _, cupKind := range []func(physics.Collider) physics.Body{physics.Rigid, physics.Static, physics.Dynamic} {
		for _, ballKind := range []func(physics.Collider) physics.Body{physics.Rigid, physics.Dynamic} {
			s := newFixture(t, sideView, floor...)
			collider, err := s.DefineConcave("cup", cup)
			if err != nil {
				t.Fatal(err)
			}
			holder, ball := s.spawn(cupKind(collider), 100, 12), s.spawn(ballKind(physics.Circle(4)), 100, -60)
			holder.Body.Mass, holder.Body.Friction = 100, 0.1
			events := slices.DeleteFunc(s.runSteps(60), func(e physics.Event) bool { return e.IsTile() })
			if ball.Body.Floor != holder.handle || len(events) != 1 {
				t.Errorf("the ball stands on %v after %d events, expected the cup and 1", ball.Body.Floor, len(events))
			}
			assertNear(t, "the height in the cup", ball.Pos.Y, 8, 0.1)
			ball.Vel.X = 900
			s.runSteps(5)
			assertNear(t, "the offset at the cup's wall", ball.Pos.X-holder.Pos.X, 12, 0.5)
			if _, found := s.Point(holder.Pos.Add(v(0, -15)), noFilter); found {
				t.Error("a query found the cup's empty interior")
			}
		}
	}
}

func TestCompoundMassFollowsItsParts(t *testing.T) {
	s := newFixture(t, topDown)
	halves, _ := s.DefineCompound("halves", planar.Box(v(5, 4)).At(v(15, 0), 0), planar.Box(v(4, 5)).At(v(25, 0), math.Pi/2))
	a := s.spawn(physics.Rigid(halves), 0, 0)
	assertNear(t, "the inertia", s.ComputeInertia(a.Actor), (10*10+4*4)/3.0, 1e-3)
	a.AngularVel = 2
	s.runSteps(60)
	assertNear(t, "the drift of the center of mass", s.ComputeCenterOfMass(a.Actor).Sub(v(20, 0)).Len(), 0, 1e-3)
	assertNear(t, "the angle", a.Angle, 2, 1e-4)
	if _, err := s.DefineCompound("empty"); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a compound with no parts gave %v, expected ErrInvalid", err)
	}
}

func TestForcesAndDamping(t *testing.T) {
	s := newFixture(t, topDown)
	pushed, damped, character := s.spawnCrate(0, 0), s.spawnCrate(0, 500), s.spawn(physics.Dynamic(physics.Circle(4)), 0, -500)
	pushed.Body.Mass, damped.Body.Drag, damped.Body.AngularDrag, damped.Vel.X, damped.AngularVel = 2, 1, 2, 100, 10
	for range 60 {
		s.ApplyForce(pushed.Actor, v(100, 0), pushed.Pos.Add(v(0, -1)))
		s.ApplyForce(character.Actor, v(100, 0), character.Pos)
		s.runSteps(1)
	}
	assertNear(t, "the angular speed after damping", damped.AngularVel, 10/(math.E*math.E), 0.02)
	assertNear(t, "the speed after damping", damped.Vel.X, 100/math.E, 0.2)
	s.runSteps(5)
	assertNear(t, "the speed after a force", pushed.Vel.X, 50, 0.01)
	assertNear(t, "the angular speed after its torque", pushed.AngularVel, 100/s.ComputeInertia(pushed.Actor), 0.001)
	assertNear(t, "a character's speed after a force", character.Vel.X, 100, 0.01)
}

func TestHitEventHasAnImpulse(t *testing.T) {
	for _, bounce := range []float32{0, 0.5} {
		for start := float32(-30); start < -20; start += 0.7 {
			s := newFixture(t, topDown, floor...)
			ball := s.spawn(physics.Rigid(physics.Circle(4)), 40, start)
			ball.Body.Mass, ball.Body.Bounce, ball.Vel.Y = 2, bounce, 300
			e := s.runSteps(20)[0]
			if !e.Began || !e.IsTile() || e.A != ball.handle || e.Normal != v(0, 1) || e.Cell.X != 2 {
				t.Fatalf("the event is %+v", e)
			}
			assertNear(t, "the speed", e.Speed, 300, 0.01)
			assertNear(t, "the impulse", e.Impulse, 600*(1+bounce), 6)
			assertNear(t, "the error of the point", e.Point.Sub(v(40, 16)).Len(), 0, 0.1)
		}
	}
}

func TestCharactersPushAndArePushedByRigidBodies(t *testing.T) {
	t.Run("momentum", func(t *testing.T) {
		for _, characterMoves := range []bool{false, true} {
			s := newFixture(t, topDown)
			hero, crate := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 0, 0), s.spawnCrate(30, 0)
			crate.Body.Mass, crate.Vel.X = 3, -100
			expected := float32(-75)
			if characterMoves {
				hero.Vel.X, crate.Vel.X, expected = 100, 0, 25
			}
			s.runSteps(30)
			assertNear(t, "the character's speed", hero.Vel.X, expected, 1.5)
			assertNear(t, "the crate's speed", crate.Vel.X, expected, 1.5)
		}
	})
	t.Run("against a wall", func(t *testing.T) {
		s := newFixture(t, sideView, "          #", "###########")
		hero, crate := s.spawn(physics.Dynamic(physics.Box(v(4, 8))), 20, 8), s.spawnCrate(50, 8)
		for range 240 {
			hero.Vel.X = 120
			s.runSteps(1)
		}
		assertNear(t, "the crate's distance from the wall", crate.Pos.Sub(v(152, 8)).Len(), 0, 0.3)
		assertNear(t, "the character's distance from the crate", hero.Pos.Sub(v(140, 8)).Len(), 0, 0.5)
		if !hero.Body.OnWall || !hero.Body.OnFloor || hero.Body.Crushed || hero.Angle != 0 {
			t.Errorf("the character is %+v", hero.Body)
		}
	})
	t.Run("weight", func(t *testing.T) {
		s := newFixture(t, sideView, floor...)
		plank, hero := s.spawn(physics.Rigid(physics.Box(v(60, 2))), 100, -4), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 140, -10)
		s.requireJoint()(s.AddRevoluteJoint(worldHandle, plank.handle, plank.Pos))
		s.runSteps(2)
		for step := range 120 {
			if s.runSteps(1); !hero.Body.OnFloor || hero.Body.Floor != plank.handle {
				t.Fatalf("step %d: the character is at %v, off the seesaw at %v radians", step, hero.Pos, plank.Angle)
			}
		}
		assertNear(t, "the seesaw's angle", plank.Angle, 0.305, 0.01)
	})
	t.Run("crate on its head", func(t *testing.T) {
		s := newFixture(t, sideView, floor...)
		hero, crate := s.spawn(physics.Dynamic(physics.Box(v(8, 8))), 100, 8), s.spawnCrate(100, -40)
		crate.Body.Mass = 5
		if s.runSteps(120); hero.Body.Crushed || !crate.Body.Asleep {
			t.Errorf("Crushed is %v and the crate's Asleep %v", hero.Body.Crushed, crate.Body.Asleep)
		}
		assertNear(t, "the character's drift", hero.Pos.Sub(v(100, 8)).Len(), 0, 0.01)
		assertNear(t, "the crate's height", crate.Pos.Y, -8, 0.2)
	})
}

func TestRigidBodiesStayOutOfTheGroundPastTheContactLimit(t *testing.T) {
	s := newFixtureFromConfig(t, physics.Config{World: newWorld(64, 2), Settings: sideView}, floor...)
	for i := range 60 {
		s.spawnCrate(float32(20+24*i), 0)
	}
	for range 120 {
		if err := s.Step(dt, physics.All); err != nil && (!errors.Is(err, limit.ErrReached) || !strings.Contains(err.Error(), "engine.contacts")) {
			t.Fatal(err)
		}
	}
	for _, a := range s.world.Actor.All() {
		assertNear(t, "a crate's height", a.Pos.Y, 10, 2.1)
	}
	if s.world.Contact.Core().Counter().Refusals == 0 {
		t.Error("engine.contacts has no refusals")
	}
}

// A collapse is twelve pyramids of mixed shapes, each hit by a ball on a breakable
// chain, and a tray with more contacts than there are colors.
type collapse struct {
	*fixture
	saves *save.World
}

func newCollapse(t *testing.T, workerCount int, populate bool) collapse {
	s := newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(2400, 8192, 8192), Settings: sideView, Workers: workerCount}, " ", strings.Repeat("#", 400))
	t.Cleanup(s.Close)
	hammer, _ := s.DefineCompound("hammer", planar.Box(v(6, 2)).At(v(0, 0), 0), planar.Circle(4).At(v(4, 0), 0))
	c := collapse{s, save.New(save.Game{Name: "Collapse", Version: "1.0.0", URI: "test.collapse"}, s.world.Pools())}
	if !populate {
		return c
	}
	for pyramid := range 12 {
		left := float32(200 + 450*pyramid)
		for i := range 100 {
			if row, column := i/10, i%10; column+row < 10 {
				crate := s.spawnCrate(left+float32(16*column+8*row), float32(8-16*row))
				if row > 6 {
					crate.Body.Collider = []physics.Collider{physics.Circle(8), physics.Capsule(4, 4), hammer}[(i+pyramid)%3]
				}
			}
		}
		previous := worldHandle
		for i := range 5 {
			link := s.spawn(physics.Rigid(physics.Circle(float32(4+i/4*10))), left+40-float32(20*i+20), -170)
			link.Body.Mass, link.Body.Bounce = float32(1+i/4*pyramid*3), 0.3
			joint := s.requireJoint()(s.AddRevoluteJoint(previous, link.handle, link.Pos.Add(v(10, 0))))
			joint.BreakForce, joint.LimitEnabled, joint.Lower, joint.Upper, previous = 5e4, i > 0, -1, 1, link.handle
		}
	}
	s.spawn(physics.Rigid(physics.Box(v(290, 4))), 6000, 12).Body.Mass = 30
	for i := range 32 {
		s.spawnCrate(float32(5720+18*i), 0)
	}
	// Enough other bodies for the workers to share the gather and the pair search.
	for i := range 1500 {
		kind := []func(physics.Collider) physics.Body{physics.Static, physics.Static, physics.Rigid, physics.Static, physics.Dynamic, physics.Sensor}[i%6]
		s.spawn(kind(physics.Circle(6)), float32(i%60*100), float32(-400-i/60*13+i%7))
	}
	s.spawn(physics.Body{}, 0, 0).Vel.X = 1
	return c
}

func TestCollapseHasOneHash(t *testing.T) {
	reference := newCollapse(t, 1, true)
	events := reference.runSteps(50)
	if !slices.ContainsFunc(events, func(e physics.Event) bool { return e.Joint != physics.JointHandle{} }) {
		t.Error("no joint broke")
	}
	variants := map[string]collapse{"portable kernels": newCollapse(t, 1, true), "3 workers": newCollapse(t, 3, true)}
	variants["portable kernels"].UsePortableKernels()
	for _, c := range variants {
		c.runSteps(50)
	}
	restored, loaded := newCollapse(t, 2, true), newCollapse(t, 1, false)
	restored.runSteps(3)
	var file bytes.Buffer
	if err := errors.Join(restored.saves.CopyFrom(reference.saves), reference.saves.Save(&file), loaded.saves.Load(&file)); err != nil {
		t.Fatal(err)
	}
	variants["a snapshot"], variants["a save"] = restored, loaded
	for name, c := range variants {
		if len(c.Events()) == 0 || !slices.Equal(c.Events(), reference.Events()) {
			t.Errorf("with %s there are %d events, expected the reference's %d", name, len(c.Events()), len(reference.Events()))
		}
	}
	reference.runSteps(50)
	for name, c := range variants {
		alloctest.None(t, func() {
			for range 50 {
				_ = c.Step(dt, physics.All)
			}
		})
		if actual, expected := c.saves.Hash(), reference.saves.Hash(); actual != expected {
			t.Errorf("with %s the hash is %#x, expected %#x", name, actual, expected)
		}
	}
}

func TestWorkersLeaveOutAnInvalidBody(t *testing.T) {
	var hashes [2]uint64
	for i := range hashes {
		c := newCollapse(t, 1+i, true)
		c.runSteps(3)
		handle, invalid := c.world.Actor.First()
		invalid.Body.Mass = -1
		if err, ok := errors.AsType[*physics.BodyError](c.Step(dt, physics.All)); !ok || err.Actor != handle {
			t.Errorf("with %d workers the error is %v", 1+i, err)
		}
		hashes[i] = c.saves.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %#x, expected them equal", hashes)
	}
}

func TestContactPointsOfARestingCrate(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	s.spawnCrate(24, 8)
	s.spawn(physics.Rigid(physics.Circle(4)), 24, -4)
	s.runSteps(60)
	var points []geom.Vec2
	s.VisitContactPoints(geom.R(0, -50, 100, 100), func(point, _ geom.Vec2) { points = append(points, point) })
	for _, expected := range []geom.Vec2{v(16, 16), v(32, 16), v(24, 0)} {
		if !slices.ContainsFunc(points, func(p geom.Vec2) bool { return p.Sub(expected).Len() < 0.2 }) {
			t.Errorf("the points are %v, expected one at %v", points, expected)
		}
	}
}
