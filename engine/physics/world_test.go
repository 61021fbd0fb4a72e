package physics_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/narrowphase"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A demo is a fixture that uses every feature, with a script that depends only on
// the tick and the world.
type demo struct {
	*fixture
	saves  *save.World
	shapes []physics.Collider
	hits   []physics.Hit
}

func newDemo(t *testing.T, c physics.Config) *demo {
	c.Settings = physics.Settings{Gravity: v(0, 600), Fall: 50}
	s := newFixtureFromConfig(t, c, "##############", "#            #", "#   ~~   --  #", "#\\   /#\\    S#", "##############")
	f := &demo{fixture: s, hits: make([]physics.Hit, 0, 256)}
	f.saves = save.New(save.Game{Name: "Fair", Version: "1.0.0", URI: "test.fair"}, s.world.Pools())
	f.shapes = []physics.Collider{
		physics.Box(v(3, 4)), physics.Circle(3), physics.Capsule(2, 2), physics.Segment(v(-3, 0), v(3, 1)),
		s.definePolygon("wedge", v(-4, 3), v(5, 3), v(0, -4)), physics.Sphere(3), physics.Cuboid(v(3, 3), 6),
		physics.Cylinder(3, 5), s.define3D("cone", narrowphase.Cone(3, 3)), physics.Circle(5), {},
	}
	return f
}

// playTick plays one tick, and returns a digest of what the game saw.
func (f *demo) playTick(n int) (seen uint32, err error) {
	f.Refresh()
	actors := &f.world.Actor
	if actors.Len() < 40 {
		h, a, _ := actors.Spawn()
		a.Body = []func(physics.Collider) physics.Body{physics.Dynamic, physics.Dynamic, physics.Sensor, physics.Dynamic, physics.Moving}[n%5](f.shapes[n%11])
		if n%5 == 3 && (n%11 < 5 || n%11 == 9) {
			a.Body.Kind, a.AngularVel = generated.BodyKindRigid, float32(n%9)
			if n%2 == 0 {
				if _, rope, err := f.AddRopeJoint(generated.ActorHandle{}, h, v(100, 20), a.Pos); err == nil {
					rope.Length, rope.BreakForce = 90, 1e5
				}
			}
		}
		a.Pos, a.Vel, a.Angle = v(float32(24+n*37%170), 26), geom.Polar(float32(20+n%7*n%7*200), float32(n)), float32(n%3/2)
		a.Body.Bounce, a.Body.Friction, a.Body.Drag, a.Body.Slides = float32(n%3)/2, float32(n%4)/8, float32(n%2), n%6 == 0
	}
	if n%100 == 99 {
		_ = f.SetSettings(physics.Settings{Gravity: v(float32(n), 400)})
	}
	probe := planar.Box(v(20, 9)).At(v(float32(n%200), 50), 1)
	f.hits = f.AppendOverlaps(f.hits[:0], &probe, noFilter)
	ray, _ := f.Ray(v(20, 20), v(200, 60), noFilter)
	cast, _ := f.Cast(&probe, v(300, 0), physics.Filter{NoTiles: true})
	spot, _ := f.Circle(v(100, 40), 9, noFilter)
	seen = uint32(len(f.hits)) + math.Float32bits(ray.Fraction) + math.Float32bits(cast.Depth) + spot.Actor.Slot
	if n%3 == 0 && len(f.hits) > 0 {
		actors.Release(f.hits[0].Actor)
	}
	err = f.Step(dt, physics.All)
	for _, e := range f.Events() {
		seen = seen*31 + e.A.Slot + e.B.Slot<<8 + math.Float32bits(e.Speed) + math.Float32bits(e.Time)
	}
	for h, a := range actors.All() {
		if !geom.R(0, 0, 224, 80).Contains(a.Pos) {
			actors.Release(h)
		}
	}
	return seen, err
}

func (f *demo) playTicks(from, to int) (seen []uint32) {
	for n := from; n < to; n++ {
		digest, err := f.playTick(n)
		if err != nil {
			f.t.Fatal(err)
		}
		seen = append(seen, digest)
	}
	return seen
}

func TestPinnedPlay(t *testing.T) {
	f := newDemo(t, physics.Config{World: newWorld(64, 512)})
	sum := fnv.New64a()
	write := func(data ...uint32) {
		if err := binary.Write(sum, binary.LittleEndian, data); err != nil {
			t.Fatal(err)
		}
	}
	write(f.playTicks(0, 600)...)
	for _, a := range f.world.Actor.All() {
		write(math.Float32bits(a.Pos.X), math.Float32bits(a.Pos.Y), math.Float32bits(a.Vel.X), math.Float32bits(a.Elevation))
	}
	// A change to the arithmetic changes this, and every replay, too. It must
	// never differ between processors.
	if actual, expected := sum.Sum64(), uint64(0x7acb9fc51faf2398); actual != expected {
		t.Errorf("the play hashes to %#x, expected %#x", actual, expected)
	}
}

func TestPlayContinuesFromASaveOrSnapshot(t *testing.T) {
	fresh := func() *demo { return newDemo(t, physics.Config{World: newWorld(64, 512)}) }
	original, copied, loaded := fresh(), fresh(), fresh()
	original.playTicks(0, 150)
	copied.playTicks(500, 700) // Neither its caches nor its settings may matter.
	var file bytes.Buffer
	if err := errors.Join(copied.saves.CopyFrom(original.saves), original.saves.Save(&file), loaded.saves.Load(&file)); err != nil {
		t.Fatal(err)
	}
	expected := original.playTicks(150, 400)
	for name, f := range map[string]*demo{"snapshot": copied, "save": loaded} {
		if !slices.Equal(f.playTicks(150, 400), expected) || f.saves.Hash() != original.saves.Hash() {
			t.Errorf("play from the %s went another way", name)
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	for name, c := range map[string]physics.Config{
		"with capacity": {World: newWorld(64, 512)},
		"out of events": {World: newWorldWithEvents(64, 512, 2)},
		"out of pairs":  {World: newWorld(64, 2)},
		"out of arena":  {World: newWorld(64, 512), Step: arena.New(arena.Config{Min: 12 << 10, Max: 12 << 10})},
	} {
		f, failures, outlines := newDemo(t, c), 0, 0
		draw := func(*physics.Outline) { outlines++ }
		alloctest.None(t, func() {
			for n := range 300 {
				if _, err := f.playTick(n); err != nil {
					failures++
				}
				f.Outlines(geom.R(0, 0, 99, 99), draw)
			}
		})
		if (failures == 0) != (name == "with capacity") || outlines == 0 {
			t.Errorf("%s: %d steps failed", name, failures)
		}
	}
}

func TestExhaustedStepChangesNothing(t *testing.T) {
	f := newDemo(t, physics.Config{World: newWorld(64, 512)})
	f.playTicks(0, 90)
	f.world.PhysicsEvent.Clear() // Even a failed step replaces the last one's events.
	before := f.saves.Hash()
	for size := 64; ; size += 64 {
		f.Scratch().SetLimit(size)
		err := f.Step(dt, physics.All)
		if err == nil {
			break
		}
		if !errors.Is(err, arena.ErrExhausted) || !strings.Contains(err.Error(), "arenas.step.size") {
			t.Fatal(err)
		}
		if f.saves.Hash() != before || len(f.Events()) > 0 || f.Scratch().Stats().Used != 0 {
			t.Fatalf("with %d bytes, the failed step changed something", size)
		}
	}
	if f.saves.Hash() == before {
		t.Error("the step that had enough memory did nothing")
	}
}

// The worst case is every body tall enough to fill its part of the broadphase,
// with more contacts than there is capacity for.
func TestDefaultArenaCannotBeExhausted(t *testing.T) {
	for _, c := range [][2]int{{1, 1}, {2, 5000}, {3000, 1}, {700, 2731}, {1024, 4096}} {
		highWater := 0
		for _, dynamic := range []int{1, 2, 1 << 30} {
			for _, withRigid := range []bool{false, true} {
				s := newFixtureFromConfig(t, physics.Config{World: newWorldWithEvents(c[0], c[1], 9999)})
				for i := range c[0] {
					a := s.spawn(physics.Moving(physics.Box(v(4, float32(4+i%3/2*100)))), float32(i%30*5), float32(i/30*40))
					if a.Vel.X = 300; i%dynamic == 0 {
						a.Body.Kind = generated.BodyKindDynamic
					}
					if withRigid && i%5 != 0 {
						a.Body.Kind = generated.BodyKindRigid
						if _, joint, err := s.AddPrismaticJoint(generated.ActorHandle{}, a.handle, a.Pos, v(1, 0)); err == nil {
							joint.LimitEnabled, joint.Hertz, joint.MaxMotorForce = true, 1, 1
						}
					}
				}
				for range 2 {
					if err := s.Step(dt, physics.All); errors.Is(err, arena.ErrExhausted) {
						t.Fatalf("%v: %v", c, err)
					}
				}
				highWater = max(highWater, s.Scratch().Stats().HighWater)
			}
		}
		if size := scratch.Size(c[0], c[1], generated.DefaultLimits().Joints); c[0] > 500 && highWater < size/4 {
			t.Errorf("%v: used only %d bytes of %d", c, highWater, size)
		}
	}
}

func TestInvalidBodiesAreLeftOut(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, corrupt := range map[string]func(a actor){
		"position":  func(a actor) { a.Pos.Y = nan },
		"far":       func(a actor) { a.Pos.X = 1e30 },
		"velocity":  func(a actor) { a.Vel.X = inf },
		"angle":     func(a actor) { a.Angle = nan },
		"size":      func(a actor) { a.Body.Collider.Half.X = -1 },
		"height":    func(a actor) { a.Body.Collider = physics.Cylinder(4, -1) },
		"elevation": func(a actor) { a.Body.Collider, a.Elevation = physics.Sphere(4), nan },
		"mass":      func(a actor) { a.Body.Mass = -1 },
		"bounce":    func(a actor) { a.Body.Bounce = nan },
		"undefined": func(a actor) { a.Body.Collider = physics.Defined("typo") },
		"kind":      func(a actor) { a.Body.Collider.Kind = 200 },
		"bodiless":  func(a actor) { a.Body, a.Vel.X = physics.Body{}, nan },
	} {
		s := newFixture(t, sideView, floor...)
		good, bad := s.spawn(physics.Dynamic(physics.Circle(4)), 50, 0), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 52, 0)
		corrupt(bad)
		var err error
		alloctest.None(t, func() { err = s.Step(dt, physics.All) })
		if actual, ok := errors.AsType[*physics.BodyError](err); !ok || !errors.Is(err, physics.ErrInvalid) || actual.Actor != bad.handle {
			t.Errorf("%s: the error is %v", name, err)
		}
		if hit, _ := s.Point(good.Pos, noFilter); good.Pos.X != 50 || !(good.Pos.Y > 0) || hit.Actor != good.handle {
			t.Errorf("%s: the other body is at %v", name, good.Pos)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	s := newFixture(t, sideView)
	for _, bad := range []physics.Settings{{Fall: float32(math.NaN())}, {MaxSlope: 45}, {MaxSlope: -1}, {Gravity: v(1e30, 0)}} {
		_, err := physics.New(physics.Config{World: s.world, Settings: bad})
		if !errors.Is(err, physics.ErrSettings) || !errors.Is(s.SetSettings(bad), physics.ErrSettings) || s.Settings() != sideView {
			t.Errorf("%+v gave %v", bad, err)
		}
	}
	if err := s.Step(-1, physics.All); !errors.Is(err, physics.ErrTime) {
		t.Errorf("a negative step gave %v", err)
	}
	if _, err := s.Define("bad", planar.Circle(-1)); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a negative circle gave %v", err)
	}
	if _, err := s.Define3D("bad", narrowphase.Sphere(-1)); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a negative sphere gave %v", err)
	}
	s.definePolygon("costarring", v(0, 0), v(1, 0), v(0, 1))
	if _, err := s.Define("liquid", planar.Circle(1)); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("two names with one hash gave %v", err)
	}
}

// Numbers at the edge of what is allowed may give an error, but never a panic, a
// hang or a position that is not a number.
func TestExtremeBodies(t *testing.T) {
	sizes := []float32{0, 1e-30, 1e-3, 1, 8, 1e4, 1e9, 1e14}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 3))
		size := func() float32 { return sizes[random.IntN(len(sizes))] }
		point := func() geom.Vec2 { return v(size()-size(), size()-size()) }
		s := newFixtureFromConfig(t, physics.Config{World: newWorld(16, 64), Settings: physics.Settings{Gravity: point(), Fall: size()}}, hills...)
		for range 16 {
			a := s.spawn(physics.Dynamic(physics.Collider{Kind: generated.ColliderKind(random.IntN(8)), Half: v(size(), size()), Height: size()}), 0, 0)
			a.Pos, a.Vel, a.Angle, a.Elevation = point(), point(), size(), size()
			b := &a.Body
			b.Kind, b.Sensor, b.OneWay = generated.BodyKind(random.IntN(5)%3), random.IntN(6) == 0, random.IntN(6) == 0
			b.Mass, b.GravityScale, b.Drag, b.MaxSpeed, b.Bounce, b.Friction, b.Rise = size(), size(), size(), size(), size(), size(), size()
			if seed >= 150 && random.IntN(2) == 0 {
				b.Kind, b.Force, b.Torque, a.AngularVel = generated.BodyKindRigid, point(), size(), size()
				if _, joint, err := s.AddWheelJoint(generated.ActorHandle(s.world.Actor.Core().At(random.Uint32N(16))), a.handle, point(), point()); err == nil {
					joint.Kind, joint.Hertz, joint.MotorSpeed, joint.MaxMotorForce = generated.JointKind(random.IntN(7)), size(), size(), size()
				}
			}
		}
		for range 6 {
			err := s.Step([]float32{0, dt, 3600}[random.IntN(3)], physics.All)
			if err != nil && !errors.Is(err, physics.ErrInvalid) && !errors.Is(err, limit.ErrReached) {
				t.Fatalf("seed %d: %v", seed, err)
			}
			s.Ray(point(), point(), noFilter)
			for _, a := range s.world.Actor.All() {
				if sum := float64(a.Pos.X + a.Pos.Y + a.Elevation + a.Angle); math.IsNaN(sum) {
					t.Fatalf("seed %d: a %v is at %v, %v", seed, a.Body.Collider.Kind, a.Pos, a.Elevation)
				}
			}
		}
	}
}
