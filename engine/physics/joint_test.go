package physics_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// worldHandle attaches a joint to the world.
var worldHandle generated.ActorHandle

// requireJoint returns a function that unwraps the results of adding a joint.
func (s *fixture) requireJoint() func(physics.JointHandle, *physics.Joint, error) *physics.Joint {
	return func(_ physics.JointHandle, joint *physics.Joint, err error) *physics.Joint {
		s.t.Helper()
		if err != nil {
			s.t.Fatal(err)
		}
		return joint
	}
}

func (s *fixture) spawnCrate(x, y float32) actor {
	crate := s.spawn(physics.Rigid(physics.Box(v(8, 8))), x, y)
	crate.Body.Friction = 0.6
	return crate
}

func TestMotorsStopAtTheLimits(t *testing.T) {
	for name, c := range map[string]struct {
		add                 func(s *fixture, h generated.ActorHandle) *physics.Joint
		lower, upper, speed float32
	}{
		"revolute": {func(s *fixture, h generated.ActorHandle) *physics.Joint {
			return s.requireJoint()(s.AddRevoluteJoint(worldHandle, h, v(0, 0)))
		}, -0.5, 4, 3},
		"prismatic": {func(s *fixture, h generated.ActorHandle) *physics.Joint {
			return s.requireJoint()(s.AddPrismaticJoint(worldHandle, h, v(20, 0), v(3, 4)))
		}, -10, 60, 50},
		"distance": {func(s *fixture, h generated.ActorHandle) *physics.Joint {
			return s.requireJoint()(s.AddDistanceJoint(worldHandle, h, v(20, -20), v(20, 0)))
		}, 10, 80, 50},
	} {
		s := newFixture(t, sideView)
		crate := s.spawnCrate(20, 0)
		joint := c.add(s, crate.handle)
		joint.LimitEnabled, joint.Lower, joint.Upper, joint.MotorSpeed, joint.MaxMotorForce = true, c.lower, c.upper, c.speed, 5e4
		start := s.MeasureJoint(joint)
		s.runSteps(30)
		assertNear(t, name+": the travel in half a second", s.MeasureJoint(joint)-start, c.speed/2, c.speed/50)
		s.runSteps(90)
		assertNear(t, name+": the upper stop", s.MeasureJoint(joint), c.upper, (c.upper-c.lower)/100)
		joint.MotorSpeed = -c.speed
		s.runSteps(120)
		assertNear(t, name+": the lower stop", s.MeasureJoint(joint), c.lower, (c.upper-c.lower)/100)
		assertNear(t, name+": the error", s.MeasureJointError(joint), 0, 0.1)
	}
}

func TestWeldHoldsACantilever(t *testing.T) {
	s := newFixture(t, sideView)
	crate := s.spawnCrate(20, 0)
	crate.Angle = 1
	joint := s.requireJoint()(s.AddWeldJoint(worldHandle, crate.handle, v(0, 0)))
	s.runSteps(60)
	assertNear(t, "the sag", crate.Pos.Sub(v(20, 0)).Len()+abs(crate.Angle-1), 0, 0.2)
	assertNear(t, "the force", joint.Force.Y, -980, 5)
	assertNear(t, "the torque", joint.Torque, -980*20, 100)
}

func TestRopeIsSlackUntilItsLength(t *testing.T) {
	for _, kind := range []func(physics.Collider) physics.Body{physics.Rigid, physics.Dynamic} {
		s := newFixture(t, sideView)
		bob := s.spawn(kind(physics.Circle(4)), 0, 10)
		s.requireJoint()(s.AddRopeJoint(worldHandle, bob.handle, v(0, 0), bob.Pos)).Length = 100
		s.runSteps(15)
		assertNear(t, "the speed of the free fall", bob.Vel.Y, 980/4, 0.1)
		s.runSteps(60)
		assertNear(t, "the hanging length", bob.Pos.Y, 100, 0.1)
		bob.Vel.X = 200
		var farthest float32
		for range 60 {
			s.runSteps(1)
			farthest = max(farthest, bob.Pos.X)
			assertNear(t, "the swinging length", bob.Pos.Len(), 100, 0.1)
		}
		assertNear(t, "the amplitude", farthest, 60.5, 1.5) // It rises by v²/2g.
	}
}

func TestWheeledCarDrivesOverTiles(t *testing.T) {
	s := newFixture(t, sideView, floor...)
	chassis := s.spawn(physics.Rigid(physics.Box(v(20, 4))), 50, 0)
	chassis.Body.Mass = 4
	for _, x := range []float32{35, 65} {
		wheel := s.spawn(physics.Rigid(physics.Circle(8)), x, 8)
		wheel.Body.Friction = 1
		joint := s.requireJoint()(s.AddWheelJoint(chassis.handle, wheel.handle, wheel.Pos, v(0, 1)))
		joint.MotorSpeed, joint.MaxMotorForce = 25, 8000
	}
	s.runSteps(120)
	for range 180 {
		s.runSteps(1)
		assertNear(t, "the error of the velocity", chassis.Vel.Sub(v(200, 0)).Len(), 0, 2)
	}
}

func TestMouseJointFollowsItsTarget(t *testing.T) {
	s := newFixture(t, topDown)
	crate := s.spawnCrate(0, 0)
	joint := s.requireJoint()(s.AddMouseJoint(crate.handle, v(0, 0)))
	if s.runSteps(60); !crate.Body.Asleep {
		t.Error("the crate is awake, expected it to sleep at its target")
	}
	joint.Target = v(100, 50)
	s.runSteps(60)
	assertNear(t, "the distance from the target", crate.Pos.Sub(joint.Target).Len(), 0, 0.1)
	joint.Target, joint.MaxMotorForce = v(1e4, 50), 60
	s.runSteps(60)
	assertNear(t, "the speed under a capped force", crate.Vel.X, 60, 0.5)
}

func TestOverloadedJointBreaks(t *testing.T) {
	for mass, breaks := range map[float32]bool{1: false, 3: true} {
		s := newFixture(t, sideView)
		crate := s.spawnCrate(0, 20)
		crate.Body.Mass = mass
		handle, joint, _ := s.AddRevoluteJoint(worldHandle, crate.handle, v(0, 0))
		joint.BreakForce = 2000
		events := s.runSteps(30)
		if removed := s.GetJoint(handle) == nil; removed != breaks || crate.Pos.Y > 50 != breaks || len(events) > 0 != breaks {
			t.Fatalf("with mass %v: removed is %v at %v after %+v, expected %v", mass, removed, crate.Pos, events, breaks)
		}
		if breaks && (len(events) != 1 || events[0].Joint != handle || events[0].B != crate.handle || events[0].IsTile() || events[0].Began) {
			t.Errorf("the events are %+v, expected one for the joint", events)
		}
	}
}

func TestReleasingAnActorRemovesItsJoints(t *testing.T) {
	s := newFixture(t, sideView)
	hook, crate := s.spawn(physics.Body{}, 0, 0), s.spawnCrate(0, 20)
	handle, _, _ := s.AddDistanceJoint(hook.handle, crate.handle, hook.Pos, crate.Pos)
	if s.runSteps(60); !crate.Body.Asleep {
		t.Fatal("the hanging crate is awake, expected asleep")
	}
	if s.world.Actor.Release(hook.handle); s.GetJoint(handle) != nil {
		t.Error("the joint of a released actor still resolves")
	}
	if s.runSteps(30); s.world.PhysicsJoint.Len() != 0 || crate.Pos.Y < 100 {
		t.Errorf("%d joints are left and the crate is at %v, expected none and a fall", s.world.PhysicsJoint.Len(), crate.Pos)
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	for _, collide := range []bool{false, true} {
		s := newFixture(t, topDown)
		a, b := s.spawnCrate(0, 0), s.spawnCrate(40, 0)
		s.requireJoint()(s.AddRopeJoint(a.handle, b.handle, a.Pos, b.Pos)).CollideConnected = collide
		a.Vel.X = 100
		if events := s.runSteps(30); a.Pos.X < b.Pos.X != collide || len(events) > 0 != collide {
			t.Errorf("with CollideConnected %v: at %v and %v after %d events", collide, a.Pos, b.Pos, len(events))
		}
	}
}

func TestJointFollowsAMovingBody(t *testing.T) {
	s := newFixture(t, sideView)
	wheel, crate := s.spawn(physics.Moving(physics.Circle(4)), 0, 0), s.spawnCrate(50, 0)
	s.requireJoint()(s.AddWeldJoint(wheel.handle, crate.handle, crate.Pos))
	wheel.Vel.X, wheel.AngularVel = 30, math.Pi/2
	s.runSteps(60)
	assertNear(t, "the error of the position", crate.Pos.Sub(v(30, 50)).Len(), 0, 0.1)
	assertNear(t, "the angle", crate.Angle, math.Pi/2, 0.01)
}

func TestInvalidJointsAreReported(t *testing.T) {
	limits := generated.DefaultLimits()
	limits.Joints = 1
	s, nan := newFixtureFromConfig(t, physics.Config{World: generated.NewWorld(limits)}), float32(math.NaN())
	crate, released := s.spawnCrate(0, 0), s.spawnCrate(50, 0)
	s.world.Actor.Release(released.handle)
	assertError := func(err, kind error, text string) {
		t.Helper()
		if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
			t.Errorf("the error is %v, expected one with %q", err, text)
		}
	}
	var err error
	alloctest.None(t, func() { _, _, err = s.AddRevoluteJoint(crate.handle, released.handle, v(0, 0)) })
	assertError(err, physics.ErrInvalid, "stale")
	_, _, err = s.AddRevoluteJoint(crate.handle, crate.handle, v(0, 0))
	assertError(err, physics.ErrInvalid, "two different actors")
	alloctest.None(t, func() { _, _, err = s.AddWeldJoint(worldHandle, crate.handle, v(nan, 0)) })
	assertError(err, physics.ErrInvalid, "AnchorA.X is NaN")
	_, _, err = s.AddPrismaticJoint(worldHandle, crate.handle, v(0, 0), v(0, 0))
	assertError(err, physics.ErrInvalid, "Axis is 0")

	joint := s.requireJoint()(s.AddRevoluteJoint(worldHandle, crate.handle, v(0, 0)))
	_, _, err = s.AddRevoluteJoint(worldHandle, crate.handle, v(0, 0))
	assertError(err, limit.ErrReached, "engine.joints")
	joint.Hertz = -1
	alloctest.None(t, func() { err = s.Step(dt, physics.All) })
	assertError(err, physics.ErrInvalid, "PhysicsJoint in slot 0: Hertz is -1")
	assertError(s.Validate(), physics.ErrInvalid, "Hertz is -1")
}
