package physics_test

import (
	"errors"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A sleepingStack is three crates on a static shelf, and one on tiles far away.
type sleepingStack struct {
	*fixture
	shelf, bottom, top, distant actor
}

func newSleepingStack(t *testing.T) sleepingStack {
	s := sleepingStack{fixture: newFixture(t, sideView, floor...)}
	shape, _ := s.Define("shelf", planar.Box(v(30, 4)))
	s.shelf, s.distant = s.spawn(physics.Static(shape), 100, -96), s.spawnCrate(500, 8)
	s.bottom, _, s.top = s.spawnCrate(100, -108), s.spawnCrate(100, -124), s.spawnCrate(100, -140)
	s.runSteps(60)
	before := *s.top.Actor
	if events := s.runSteps(30); !s.top.Body.Asleep || !s.top.Body.OnFloor || *s.top.Actor != before || len(events) > 0 {
		t.Fatalf("the top crate is %+v after %+v, expected it asleep and unchanged", *s.top.Actor, events)
	}
	return s
}

func TestAnyChangeWakesWhatItTouches(t *testing.T) {
	for name, change := range map[string]func(s sleepingStack){
		"position":         func(s sleepingStack) { s.bottom.Pos.X = 300 },
		"velocity":         func(s sleepingStack) { s.bottom.Vel.X = 1 },
		"angle":            func(s sleepingStack) { s.bottom.Angle = 0.1 },
		"force":            func(s sleepingStack) { s.ApplyForce(s.bottom.Actor, v(10, 0), s.bottom.Pos) },
		"impulse":          func(s sleepingStack) { s.ApplyImpulse(s.bottom.Actor, v(10, 0), s.bottom.Pos) },
		"collider":         func(s sleepingStack) { s.bottom.Body.Collider.Half.Y = 4 },
		"mask":             func(s sleepingStack) { s.bottom.Body.Mask = 0 },
		"mass":             func(s sleepingStack) { s.bottom.Body.Mass = 2 },
		"layers":           func(s sleepingStack) { s.bottom.Body.Layers = 2 },
		"event mask":       func(s sleepingStack) { s.bottom.Body.EventMask = 2 },
		"Silent":           func(s sleepingStack) { s.shelf.Body.Silent = true },
		"whole body":       func(s sleepingStack) { s.bottom.Body = physics.Body{} },
		"Asleep cleared":   func(s sleepingStack) { s.bottom.Body.Asleep = false },
		"release":          func(s sleepingStack) { s.world.Actor.Release(s.bottom.handle) },
		"support moved":    func(s sleepingStack) { s.shelf.Pos.Y += 50 },
		"support released": func(s sleepingStack) { s.world.Actor.Release(s.shelf.handle) },
		"support sensor":   func(s sleepingStack) { s.shelf.Body.Sensor = true },
		"support shape":    func(s sleepingStack) { _, _ = s.Define("shelf", planar.Circle(1)) },
		"new wall":         func(s sleepingStack) { s.spawn(physics.Static(physics.Circle(4)), 110, -108) },
		"new joint":        func(s sleepingStack) { _, _, _ = s.AddMouseJoint(s.bottom.handle, s.bottom.Pos) },
		"fast ball":        func(s sleepingStack) { s.spawn(physics.Rigid(physics.Circle(2)), 0, -108).Vel.X = 9000 },
		"character":        func(s sleepingStack) { s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 87, -104).Vel.X = 100 },
		"moving body":      func(s sleepingStack) { s.spawn(physics.Moving(physics.Box(v(4, 4))), 87, -108).Vel.X = 100 },
	} {
		s := newSleepingStack(t)
		change(s)
		if s.runSteps(1); s.top.Body.Asleep || !s.distant.Body.Asleep {
			t.Errorf("%s: Asleep is %v for the top crate and %v for the distant one, expected false and true", name, s.top.Body.Asleep, s.distant.Body.Asleep)
		}
	}
}

func TestTerrainAndGravityChangesWakeSleepers(t *testing.T) {
	s := newSleepingStack(t)
	s.SetTerrain(&textTerrain{rows: []string{" ", "###"}})
	if s.runSteps(20); s.distant.Pos.Y < 50 || !s.top.Body.Asleep {
		t.Errorf("without its tiles the crate is at %v, and the stack has Asleep %v", s.distant.Pos, s.top.Body.Asleep)
	}
	if err := s.SetSettings(physics.Settings{Gravity: v(0, -980)}); err != nil {
		t.Fatal(err)
	}
	if s.runSteps(20); s.top.Pos.Y > -180 {
		t.Errorf("under reversed gravity the top crate is at %v", s.top.Pos)
	}
}

func TestSleeperStaysInASensorAndUnderACharacter(t *testing.T) {
	s := newSleepingStack(t)
	s.spawn(physics.Sensor(physics.Circle(4)), 100, -108)
	hero := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 100, -160)
	s.runSteps(120)
	if events := s.runSteps(60); len(events) > 0 || !s.top.Body.Asleep || hero.Body.Floor != s.top.handle {
		t.Errorf("Asleep is %v and the floor is %v after %+v", s.top.Body.Asleep, hero.Body.Floor, events)
	}
}

func TestBodyCanStartAsleep(t *testing.T) {
	for _, noSleep := range []bool{false, true} {
		s := newFixtureFromConfig(t, physics.Config{World: newWorld(8, 64), Settings: sideView, NoSleep: noSleep})
		crate := s.spawnCrate(0, 0)
		crate.Body.Asleep = true
		if s.runSteps(30); crate.Pos.Y > 0 != noSleep || crate.Body.Asleep == noSleep {
			t.Errorf("with NoSleep %v it is at %v with Asleep %v", noSleep, crate.Pos, crate.Body.Asleep)
		}
	}
}

// supportChanges each take a body out from under whatever rests on it.
var supportChanges = map[string]func(s *fixture, support actor){
	"released": func(s *fixture, support actor) { s.world.Actor.Release(support.handle) },
	"moved":    func(_ *fixture, support actor) { support.Pos.X += 100 },
	"masked":   func(_ *fixture, support actor) { support.Body.Mask = 0 },
}

func TestBodyThatStartsAsleepFallsWithoutItsSupport(t *testing.T) {
	for name, change := range supportChanges {
		for supportIndex := range 2 {
			s := newFixture(t, sideView)
			stack := []actor{s.spawn(physics.Static(physics.Box(v(30, 8))), 0, 0), s.spawnCrate(0, -16), s.spawnCrate(0, -32), s.spawnCrate(0, -48)}
			for _, crate := range stack[1:] {
				crate.Body.Asleep = true
			}
			top := stack[3]
			if events := s.runSteps(10); !top.Body.Asleep || len(events) > 0 || s.world.Contact.Len() != 3 {
				t.Fatalf("Asleep is %v with %d events and %d contacts, expected true, 0 and 3", top.Body.Asleep, len(events), s.world.Contact.Len())
			}
			change(s, stack[supportIndex])
			if s.runSteps(30); top.Pos.Y < -33 {
				t.Errorf("with support %d %s the top crate is at %v, expected it to fall", supportIndex, name, top.Pos)
			}
		}
	}
}

func TestSupportChangedOnASkippedLayerWakesSleepers(t *testing.T) {
	for name, change := range supportChanges {
		for _, skippedLayers := range []uint32{1 << 1, 1 << 2, physics.All} {
			s := newSleepingStack(t)
			for _, a := range s.world.Actor.All() {
				a.Layer = 1
			}
			s.shelf.Layer, s.distant.Layer = 2, 0
			change(s.fixture, s.shelf)
			for range 2 {
				if err := s.Step(dt, ^skippedLayers); err != nil {
					t.Fatal(err)
				}
			}
			if s.runSteps(20); s.top.Pos.Y < -120 || !s.distant.Body.Asleep {
				t.Errorf("with the shelf %s and layers %#x skipped, the top crate is at %v and the distant one has Asleep %v, expected a fall and true",
					name, skippedLayers, s.top.Pos, s.distant.Body.Asleep)
			}
		}
	}
}

func TestSupportReleasedPastTheContactLimitWakesSleepers(t *testing.T) {
	s := newFixtureFromConfig(t, physics.Config{World: newWorld(8, 1), Settings: sideView})
	var shelves, crates [2]actor
	for i := range crates {
		shelves[i], crates[i] = s.spawn(physics.Static(physics.Box(v(30, 8))), float32(100*i), 0), s.spawnCrate(float32(100*i), -16)
	}
	for step := range 90 {
		if step == 60 {
			s.world.Actor.Release(shelves[0].handle)
			s.world.Actor.Release(shelves[1].handle)
		}
		if err := s.Step(dt, physics.All); err != nil && !errors.Is(err, limit.ErrReached) {
			t.Fatal(err)
		}
	}
	if crates[0].Pos.Y < 0 || crates[1].Pos.Y < 0 {
		t.Errorf("the crates are at %v and %v, expected both to fall", crates[0].Pos, crates[1].Pos)
	}
}

func TestJointChangesWakeSleepers(t *testing.T) {
	for name, change := range map[string]func(j *physics.Joint, otherHook actor){
		"motor":  func(j *physics.Joint, _ actor) { j.MotorSpeed, j.MaxMotorForce = 20, 1e5 },
		"length": func(j *physics.Joint, _ actor) { j.Length = 40 },
		"actor":  func(j *physics.Joint, otherHook actor) { j.A = otherHook.handle },
	} {
		s := newFixture(t, sideView)
		hook, otherHook, crate := s.spawn(physics.Static(physics.Circle(1)), 0, 0), s.spawn(physics.Static(physics.Circle(1)), 0, -20), s.spawnCrate(0, 20)
		joint := s.requireJoint()(s.AddDistanceJoint(hook.handle, crate.handle, hook.Pos, crate.Pos))
		if s.runSteps(60); !crate.Body.Asleep {
			t.Fatal("the hanging crate is awake, expected asleep")
		}
		change(joint, otherHook)
		if s.runSteps(30); abs(crate.Pos.Y-20) < 5 {
			t.Errorf("%s: the crate is at %v, expected it to move", name, crate.Pos)
		}
	}
}

func TestBodyThatIsNotSimulatedKeepsNoForceOrSleep(t *testing.T) {
	for name, change := range map[string]func(s sleepingStack){
		"child":         func(s sleepingStack) { s.top.Parent = s.shelf.handle },
		"static":        func(s sleepingStack) { s.top.Body.Kind = generated.BodyKindStatic },
		"dynamic":       func(s sleepingStack) { s.top.Body.Kind = generated.BodyKindDynamic },
		"skipped layer": func(s sleepingStack) { s.top.Layer = 1 },
	} {
		s := newSleepingStack(t)
		change(s)
		s.ApplyForce(s.top.Actor, v(100, 0), v(0, 0))
		if err := s.Step(dt, 1); err != nil {
			t.Fatal(err)
		}
		if body := &s.top.Body; body.Force != v(0, 0) || body.Torque != 0 || body.Asleep != (s.top.Layer == 1) {
			t.Errorf("%s: Force is %v, Torque %v and Asleep %v, expected no load, and sleep only on a skipped layer", name, body.Force, body.Torque, body.Asleep)
		}
	}
}

// One step of this gravity leaves a body slower than the speed at which it may sleep.
func TestWokenBodyFallsUnderWeakGravity(t *testing.T) {
	for name, test := range map[string]struct {
		contactCount int
		layers       uint32
		clearsAsleep bool
	}{
		"by the step":            {8, physics.All, false},
		"by the game":            {8, physics.All, true},
		"on a skipped layer":     {8, 0, false},
		"past the contact limit": {1, physics.All, false},
	} {
		s := newFixtureFromConfig(t, physics.Config{World: newWorld(8, test.contactCount), Settings: physics.Settings{Gravity: v(0, 50)}})
		runSteps := func(count int, layers uint32) {
			for range count {
				if err := s.Step(dt, layers); err != nil && !errors.Is(err, limit.ErrReached) {
					t.Fatal(err)
				}
			}
		}
		var shelves, crates [2]actor
		for i := range crates {
			shelves[i], crates[i] = s.spawn(physics.Static(physics.Box(v(30, 8))), float32(100*i), 0), s.spawnCrate(float32(100*i), -16)
		}
		runSteps(75, physics.All)
		for i, crate := range crates {
			if s.world.Actor.Release(shelves[i].handle); test.clearsAsleep {
				crate.Body.Asleep = false
			}
		}
		runSteps(1, test.layers)
		if runSteps(60, physics.All); crates[0].Pos.Y < 0 || crates[1].Pos.Y < 0 {
			t.Errorf("woken %s, the crates are at %v and %v, expected both to fall", name, crates[0].Pos, crates[1].Pos)
		}
	}
}

func TestRestingBodyThatLosesItsSupportFallsUnderWeakGravity(t *testing.T) {
	for name, change := range supportChanges {
		for stepCount := 27; stepCount < 33; stepCount++ { // Around the step in which it would fall asleep.
			s := newFixture(t, physics.Settings{Gravity: v(0, 20)})
			shelf, crate := s.spawn(physics.Static(physics.Box(v(30, 8))), 0, 0), s.spawnCrate(0, -16)
			s.runSteps(stepCount)
			change(s, shelf)
			if s.runSteps(60); crate.Pos.Y < -10 {
				t.Errorf("with the shelf %s after %d steps the crate is at %v, expected it to fall", name, stepCount, crate.Pos)
			}
		}
	}
}

// A carried character's Vel is relative to its platform, and so stays 0.
func TestCarriedCharacterWakesTheSleeperOnIt(t *testing.T) {
	for _, speed := range []float32{-60, 60, 300} {
		s := newFixture(t, sideView)
		platform := s.spawn(physics.Moving(physics.Box(v(30, 8))), 0, 0)
		character, crate := s.spawn(physics.Dynamic(physics.Box(v(8, 8))), 0, -16), s.spawnCrate(0, -32)
		if s.runSteps(60); !crate.Body.Asleep {
			t.Fatal("the crate on the character is awake, expected asleep")
		}
		platform.Vel.Y = speed
		s.runSteps(90)
		if abs(character.Pos.Y-platform.Pos.Y+16) > 1 || abs(crate.Pos.Y-platform.Pos.Y+32) > 1 {
			t.Errorf("at %v px/s the platform is at %v, the character at %v and the crate at %v, expected them stacked", speed, platform.Pos, character.Pos, crate.Pos)
		}
	}
}
