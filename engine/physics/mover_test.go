package physics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestBallNeverPassesAWall(t *testing.T) {
	body := func(kind func(physics.Collider) physics.Body, c physics.Collider) func(*fixture) {
		return func(s *fixture) { s.spawn(kind(c), 160+c.Half.X, 0).Body.Mass = 1e14 }
	}
	tiles := func(c string) func(*fixture) {
		return func(s *fixture) { s.SetTerrain(&textTerrain{rows: repeatRow("          "+c, 400)}) }
	}
	thick, thin := physics.Box(v(8, 20000)), physics.Box(v(0.5, 20000))
	walls := map[string]func(*fixture){
		"16 px tiles": tiles("#"), "1 px tiles": tiles("|"),
		"16 px static": body(physics.Static, thick), "1 px static": body(physics.Static, thin),
		"16 px moving": body(physics.Moving, thick), "1 px moving": body(physics.Moving, thin),
		"16 px dynamic": body(physics.Dynamic, thick), "1 px dynamic": body(physics.Dynamic, thin),
		"segment": body(physics.Static, physics.Segment(v(0, -20000), v(0, 20000))),
	}
	for name, build := range walls {
		for _, speed := range []float32{1200, 120_000} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) {
				s := newFixture(t, topDown)
				build(s)
				random := rand.New(rand.NewPCG(1, 2))
				for trial := range 100 {
					ball := s.spawn(physics.Dynamic(physics.Circle(4)), 100+50*random.Float32(), 3200)
					ball.Body.Bounce = float32(trial % 2)
					aim := geom.Polar(speed, (random.Float32()-0.5)/4)
					var hits int
					for range 5 {
						ball.Vel = aim
						for _, e := range s.runSteps(1) {
							if e.Began {
								hits++
							}
						}
						if ball.Pos.X > 156.04 {
							t.Fatalf("trial %d: the ball is at %v, in or past the wall at 160", trial, ball.Pos)
						}
					}
					if hits == 0 {
						t.Fatalf("trial %d: no contact was reported", trial)
					}
					s.world.Actor.Release(ball.handle)
				}
			})
		}
	}
}

func TestFastBodiesMeetHeadOn(t *testing.T) {
	for _, speed := range []float32{600, 1200, 120_000} {
		s := newFixture(t, topDown)
		a, b := s.spawn(physics.Dynamic(physics.Circle(4)), -50, 0), s.spawn(physics.Dynamic(physics.Circle(4)), 50, 0)
		a.Vel.X, b.Vel.X, a.Body.Bounce = speed, -speed, 1
		for a.Vel.X > 0 {
			if s.runSteps(1); a.Pos.X > b.Pos.X {
				t.Fatalf("at %v px/s they passed: %v and %v", speed, a.Pos, b.Pos)
			}
		}
		assertNear(t, "the middle", a.Pos.X+b.Pos.X, 0, 0.01)
		assertNear(t, "a's speed", a.Vel.X, -speed, speed/1e5)
		assertNear(t, "b's speed", b.Vel.X, speed, speed/1e5)
	}
}

func TestFastWallPushes(t *testing.T) {
	s := newFixture(t, topDown)
	ball, wall := s.spawn(physics.Dynamic(physics.Circle(4)), 100, 0), s.spawn(physics.Moving(physics.Box(v(0.5, 50))), 0, 0)
	wall.Vel.X = 120_000
	for range 3 {
		s.runSteps(1)
		assertNear(t, "the gap", ball.Pos.X-wall.Pos.X, 4.5, 0.05)
	}
}

func TestSlidesOverInternalEdges(t *testing.T) {
	const seams = 10_000
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for name, c := range map[string]struct {
			settings    physics.Settings
			rows        []string
			start, push geom.Vec2
			along       geom.Vec2
		}{
			"floor":   {sideView, []string{" ", strings.Repeat("#", seams+9)}, v(8, 12), v(0, 0), v(1, 0)},
			"one-way": {sideView, []string{" ", strings.Repeat("-", seams+9)}, v(8, 12), v(0, 0), v(1, 0)},
			"ceiling": {topDown, []string{strings.Repeat("#", seams+9)}, v(8, 20), v(0, -990), v(1, 0)},
			"wall":    {topDown, repeatRow(" #", seams+9), v(13, 8), v(990, 0), v(0, 1)},
		} {
			s := newFixture(t, c.settings, c.rows...)
			a := s.spawn(physics.Dynamic(shape(s)), c.start.X, c.start.Y)
			const speed = 990 // 16.5 px a step, which lands exactly on some internal edges
			a.Vel = c.along.Scale(speed)
			for step := 0; a.Pos.Dot(c.along) < seams*tile+8; step++ {
				before := a.Pos
				a.Vel = a.Vel.Add(c.push)
				s.runSteps(1)
				if abs(a.Vel.Dot(c.along)-speed) > 0.01 || abs(a.Pos.Sub(before).Dot(c.along)-speed*dt) > 0.02 {
					t.Fatalf("%s, step %d: went from %v to %v and has velocity %v", name, step, before, a.Pos, a.Vel)
				}
				if c.settings == sideView && (!a.Body.OnFloor || a.Body.OnWall) {
					t.Fatalf("%s, step %d: at %v, OnFloor is %v and OnWall %v", name, step, a.Pos, a.Body.OnFloor, a.Body.OnWall)
				}
			}
		}
	})
}

func TestSlowSlidesOverInternalEdges(t *testing.T) {
	for _, kind := range []func(physics.Collider) physics.Body{physics.Static, physics.Dynamic} {
		for _, speed := range []float32{5, 15, 60, 240} {
			s := newFixture(t, sideView, " ", " ", strings.Repeat("#", 200))
			for i := range 180 {
				s.spawn(kind(physics.Box(v(8, 8))), float32(8+16*i), 24)
			}
			s.runSteps(2)
			a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 8, 12)
			a.Vel.X = speed
			for step := range 400 {
				if s.runSteps(1); a.Vel.X != speed || !a.Body.OnFloor || a.Body.OnWall {
					t.Fatalf("at %v px/s, step %d: at %v with velocity %v, OnFloor %v, OnWall %v", speed, step, a.Pos, a.Vel, a.Body.OnFloor, a.Body.OnWall)
				}
			}
			assertNear(t, "the height", a.Pos.Y, 12, 0.01)
		}
	}
}

func TestFitsAnExactGap(t *testing.T) {
	s := newFixture(t, sideView, "##########", "          ", "##########")
	a := s.spawn(physics.Dynamic(physics.Box(v(8, 8))), 8, 24)
	a.Vel.X = 60
	s.runSteps(120)
	assertNear(t, "x", a.Pos.X, 128, 0.01)
	if a.Pos.Y != 24 || a.Body.Crushed {
		t.Errorf("y is %v and Crushed %v", a.Pos.Y, a.Body.Crushed)
	}
}

var hills = []string{
	"                              ",
	"        /##\\        /\\        ",
	"       /####\\      /##\\/\\     ",
	"      /######\\    /######\\    ",
	"##############################",
}

func TestStandsStillOnASlope(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for x := float32(100); x < 140; x += 3.7 {
			s := newFixture(t, sideView, hills...)
			a := s.spawn(physics.Dynamic(shape(s)), x, 0)
			s.runSteps(60)
			rest := a.Pos
			for range 300 {
				if events := s.runSteps(1); a.Pos.X != x || abs(a.Pos.Y-rest.Y) > 1e-4 || a.Vel != (geom.Vec2{}) || !a.Body.OnFloor || len(events) > 0 {
					t.Fatalf("dropped at %v: at %v after %v, velocity %v, OnFloor %v, events %v", x, a.Pos, rest, a.Vel, a.Body.OnFloor, events)
				}
			}
		}
	})
}

func TestWalksOverHillsWithoutHopping(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, speed := range []float32{20, 61, 120, 240, 480, -97, -480} {
			s := newFixture(t, sideView, hills...)
			start := 240 - speed/abs(speed)*200
			a := s.spawn(physics.Dynamic(shape(s)), start, 60)
			s.runSteps(1)
			a.Vel.X = speed
			for step := 1; step < int(400/abs(speed*dt)); step++ {
				s.runSteps(1)
				if !a.Body.OnFloor || a.Body.OnWall || a.Vel != v(speed, 0) || abs(a.Pos.X-start-speed*dt*float32(step)) > 0.1 {
					t.Fatalf("at %v px/s, step %d: at %v, velocity %v, OnFloor %v, OnWall %v", speed, step, a.Pos, a.Vel, a.Body.OnFloor, a.Body.OnWall)
				}
				placed := s.Place(a.Actor)
				if _, ok := s.Cast(&placed, v(0, 0.1), physics.Filter{Except: a.handle}); !ok {
					t.Fatalf("at %v px/s, step %d: in the air at %v", speed, step, a.Pos)
				}
			}
			assertNear(t, "the final height", a.Pos.Y, 60, 0.001)
		}
	})
}

func TestSlidesDownSlopesIfAsked(t *testing.T) {
	s := newFixture(t, sideView, hills...)
	ball := s.spawn(physics.Dynamic(physics.Circle(4)), 125, 20)
	ball.Body.Slides = true
	s.runSteps(40)
	if ball.Pos.X > 90 || ball.Vel.X > -100 || !ball.Body.OnFloor {
		t.Errorf("the ball is at %v with velocity %v, OnFloor %v", ball.Pos, ball.Vel, ball.Body.OnFloor)
	}
}

func TestCannotClimbASteepSlope(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		s := newFixture(t, sideView, "    ", "  S#", "####")
		a := s.spawn(physics.Dynamic(shape(s)), 8, 28)
		for step := range 150 {
			if a.Vel.X = 200; step == 50 {
				assertNear(t, "the height at the foot", a.Pos.Y, 28, 0.001)
				a.Vel.Y = -100
			}
			s.runSteps(1)
		}
		assertNear(t, "the height after a jump", a.Pos.Y, 28, 0.001)
		if !a.Body.OnWall || !a.Body.OnFloor || a.Body.WallSide != 1 {
			t.Errorf("OnWall %v, OnFloor %v, WallSide %v", a.Body.OnWall, a.Body.OnFloor, a.Body.WallSide)
		}
	})
}

func TestStandsWhenWedged(t *testing.T) {
	s := newFixture(t, sideView)
	s.spawn(physics.Static(physics.Segment(v(-20, -80), v(0, 0))), 0, 0)
	s.spawn(physics.Static(physics.Segment(v(20, -80), v(0, 0))), 0, 0)
	a := s.spawn(physics.Dynamic(physics.Circle(4)), 3, -70)
	s.runSteps(60)
	for range 60 {
		if s.runSteps(1); !a.Body.OnFloor || a.Vel.Len() > 0.01 {
			t.Fatalf("at %v, velocity %v, OnFloor %v", a.Pos, a.Vel, a.Body.OnFloor)
		}
	}
}

func TestWallsCeilingsAndLedges(t *testing.T) {
	s := newFixture(t, sideView, "####  ", "#     ", "#     ", "####  ")
	a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 40, 44)
	getContactFlags := func() [4]int8 {
		n := map[bool]int8{true: 1}
		return [...]int8{n[a.Body.OnFloor], n[a.Body.OnWall], a.Body.WallSide, n[a.Body.OnCeiling]}
	}
	for _, c := range []struct {
		vel, pos        geom.Vec2
		getContactFlags [4]int8
	}{
		{v(-3000, 0), v(20, 44), [...]int8{1, 1, -1, 0}},
		{v(0, -3000), v(20, 20), [...]int8{0, 0, 0, 1}},
		{v(0, 3000), v(20, 44), [...]int8{1, 0, 0, 0}},
		{v(3000, 0), v(70, 44), [4]int8{}},
	} {
		a.Vel = c.vel
		if s.runSteps(1); a.Pos.Sub(c.pos).Len() > 1e-3 || getContactFlags() != c.getContactFlags {
			t.Errorf("after %v: at %v with contact flags %v, expected %v and %v", c.vel, a.Pos, getContactFlags(), c.pos, c.getContactFlags)
		}
	}
}

func TestOneWayFloors(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, tiles := range []bool{true, false} {
			for x := float32(26); x < 38; x++ {
				s := newFixture(t, sideView, "    ", "    ", "----", "    ", "####")
				if !tiles {
					s = newFixture(t, sideView, "    ", "    ", "    ", "    ", "####")
					s.spawn(physics.Static(physics.Segment(v(0, 0), v(64, 0))), 0, 32).Body.OneWay = true
				}
				a := s.spawn(physics.Dynamic(shape(s)), x, 60)
				a.Vel.Y = -300
				s.runSteps(60)
				assertNear(t, "the height after jumping up through", a.Pos.Y, 28, 0.001)
				if hit, _ := s.Point(v(x, 32), physics.Filter{Except: a.handle}); !a.Body.OnOneWay || !hit.OneWay {
					t.Fatalf("OnOneWay is %v, and a query found %+v", a.Body.OnOneWay, hit)
				}
				a.Body.DropThrough = true
				s.runSteps(60)
				assertNear(t, "the height after dropping", a.Pos.Y, 60, 0.001)
				a.Pos.Y, a.Vel.Y = -500, 120_000
				s.runSteps(1)
				assertNear(t, "the height after a fast fall", a.Pos.Y, 28, 0.001)
				if a.Pos.X != x {
					t.Fatalf("x went from %v to %v", x, a.Pos.X)
				}
			}
		}
	})
}

func TestSolidFloorOutranksOneWay(t *testing.T) {
	s := newFixture(t, sideView, "   ", "-#-")
	for x, expected := range map[float32]bool{5: true, 15: false, 33: false, 43: true} {
		a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), x, 0)
		if s.runSteps(30); a.Body.OnOneWay != expected {
			t.Errorf("at %v, OnOneWay is %v", a.Pos, a.Body.OnOneWay)
		}
	}
}

func TestRidesAMovingPlatform(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, oneWay := range []bool{false, true} {
			for _, vel := range []geom.Vec2{v(80, 0), v(0, -80), v(0, 400), v(-300, -500), v(37, 11)} {
				s := newFixture(t, sideView)
				rider := s.spawn(physics.Dynamic(shape(s)), 10, -8)
				crate, top := s.spawn(physics.Dynamic(physics.Box(v(6, 6))), -10, -10), s.spawn(physics.Dynamic(shape(s)), -10, -20)
				platform := s.spawn(physics.Moving(physics.Box(v(32, 4))), 0, 0)
				platform.Body.OneWay = oneWay
				s.runSteps(3)
				for step := range 240 {
					platform.Vel = vel.Scale(float32(1 - step/40%2*2))
					events := s.runSteps(1)
					for a, expected := range map[actor]geom.Vec2{rider: v(10, -8), crate: v(-10, -10), top: v(-10, -20)} {
						if actual := a.Pos.Sub(platform.Pos); actual.Sub(expected).Len() > 0.02 || !a.Body.OnFloor || a.Vel.Len() > 0.01 || len(events) > 0 {
							t.Fatalf("%v, step %d: offset %v, expected %v; velocity %v, OnFloor %v, events %v", vel, step, actual, expected, a.Vel, a.Body.OnFloor, events)
						}
					}
				}
				if rider.Body.Floor != platform.handle || top.Body.Floor != crate.handle {
					t.Errorf("the floors are %v and %v", rider.Body.Floor, top.Body.Floor)
				}
			}
		}
	})
}

func TestLeavesAMovingPlatform(t *testing.T) {
	for _, speed := range []float32{-400, 400} {
		s := newFixture(t, sideView)
		platform, a := s.spawn(physics.Moving(physics.Box(v(32, 4))), 0, 0), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), 0, -8)
		platform.Body.OneWay = true
		s.runSteps(1)
		platform.Vel.Y = speed
		s.runSteps(5)
		a.Vel.Y = -200
		if s.runSteps(10); a.Body.OnFloor || a.Pos.Y > platform.Pos.Y-20 {
			t.Errorf("at %v px/s, the jump left it at %v over a platform at %v", speed, a.Pos, platform.Pos)
		}
		s.runSteps(120)
		a.Body.DropThrough = true
		if s.runSteps(30); a.Pos.Y < platform.Pos.Y+20 {
			t.Errorf("at %v px/s, the drop left it at %v by a platform at %v", speed, a.Pos, platform.Pos)
		}
	}
}

func TestCrushingNeverPushesThroughAWall(t *testing.T) {
	forEachShape(t, func(t *testing.T, shape func(*fixture) physics.Collider) {
		for _, settings := range []physics.Settings{topDown, sideView} {
			for _, speed := range []float32{30, 600, 6000} {
				s := newFixture(t, settings, "    |", "    |", "#####")
				a, press := s.spawn(physics.Dynamic(shape(s)), 50, 28), s.spawn(physics.Moving(physics.Box(v(100, 100))), -70, 0)
				press.Vel.X = speed
				crushed := false
				for press.Pos.X < -20 {
					s.runSteps(1)
					if crushed = crushed || a.Body.Crushed; a.Pos.X > 61.04 || a.Pos.Y > 28.04 {
						t.Fatalf("at %v px/s it was pushed to %v", speed, a.Pos)
					}
				}
				if !crushed {
					t.Errorf("at %v px/s Crushed was never set", speed)
				}
			}
		}
	})
}

func TestDepenetratesByTheShortestWay(t *testing.T) {
	for _, kind := range []generated.BodyKind{generated.BodyKindStatic, generated.BodyKindMoving, generated.BodyKindDynamic} {
		for from, expected := range map[geom.Vec2]geom.Vec2{
			v(30, 5): v(54, 5), v(-30, 5): v(-54, 5), v(5, 20): v(5, 44), v(5, -20): v(5, -44),
		} {
			s := newFixture(t, topDown)
			outer, inner := s.spawn(physics.Static(physics.Box(v(50, 40))), 0, 0), s.spawn(physics.Dynamic(physics.Box(v(4, 4))), from.X, from.Y)
			outer.Body.Kind = kind
			events := s.runSteps(1)
			if actual := inner.Pos.Sub(outer.Pos); actual.Sub(expected).Len() > 1e-3 || inner.Vel != (geom.Vec2{}) {
				t.Errorf("%v, from %v: at %v with velocity %v, expected %v", kind, from, actual, inner.Vel, expected)
			}
			if len(events) != 1 || !events[0].Began || events[0].Normal != expected.Sub(from).Unit() {
				t.Errorf("%v, from %v: events %+v", kind, from, events)
			}
		}
	}
}

func TestPushedOutOfTiles(t *testing.T) {
	for from, expected := range map[geom.Vec2]geom.Vec2{
		v(48, 18): v(48, 12), v(48, 36): v(48, 12), v(20, 60): v(12, 60), v(50, 90): v(50, 100),
	} {
		s := newFixture(t, topDown, append([]string{"       "}, repeatRow(" ##### ", 5)...)...)
		a := s.spawn(physics.Dynamic(physics.Box(v(4, 4))), from.X, from.Y)
		if s.runSteps(1); a.Pos.Sub(expected).Len() > 1e-3 {
			t.Errorf("from %v: at %v, expected %v", from, a.Pos, expected)
		}
	}
}

// Whatever they do, bodies in a closed room stay in it and out of its solids.
func TestRandomPlayNeverEntersASolid(t *testing.T) {
	enclosure := []string{
		"################",
		"#    |         #",
		"#  /#|   --  S##",
		"#            ###",
		"#\\   /\\   ~~  /#",
		"################",
	}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 7))
		s := newFixture(t, []physics.Settings{sideView, topDown}[seed%2], enclosure...)
		shapes := []physics.Collider{
			physics.Box(v(3, 5)), physics.Circle(4), physics.Capsule(3, 3), physics.Circle(0), physics.Segment(v(-3, 0), v(3, 1)),
			s.definePolygon("wedge", v(-4, 3), v(5, 3), v(0, -4)),
		}
		var actors []actor
		for i := range 18 {
			a := s.spawn(physics.Dynamic(shapes[i%len(shapes)]), 28+9*float32(i), 56)
			a.Body.Bounce, a.Body.Mass, a.Body.Slides = float32(i%3)/2, 1+float32(i%4*30), i%5 == 0
			actors = append(actors, a)
		}
		s.spawn(physics.Moving(physics.Box(v(10, 3))), 100, 60).Vel.X = 10
		for step := range 500 {
			a := actors[random.IntN(len(actors))]
			a.Vel = geom.Polar([]float32{100, 1000, 100_000}[step%3], random.Float32()*7)
			s.runSteps(1)
			for _, a := range actors {
				placed := s.Place(a.Actor)
				for _, hit := range s.AppendOverlaps(nil, &placed, physics.Filter{NoSensors: true}) {
					if hit.IsTile() && hit.Tile != '-' && hit.Depth > 0.07 {
						t.Fatalf("seed %d, step %d: a %v at %v is %v deep in %v", seed, step, a.Body.Collider.Kind, a.Pos, hit.Depth, hit.Cell)
					}
				}
				if !geom.R(16, 16, 224, 64).Grow(0.1).Contains(a.Pos) {
					t.Fatalf("seed %d, step %d: a %v escaped to %v", seed, step, a.Body.Collider.Kind, a.Pos)
				}
			}
		}
	}
}
