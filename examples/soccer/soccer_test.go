package main

import (
	"flag"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/examples/soccer/art"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

var update = flag.Bool("update", false, "have the bot record the replay again, and pin its hash")

const (
	replayFile = "testdata/match.replay"
	hashFile   = "testdata/match.hash"
	// maxMatchFrames bounds a match with its pauses and overtime.
	maxMatchFrames = 3 * matchTicks
)

// A fixture is a game under test.
type fixture struct {
	*enginetest.Play
	w *World
}

func startGame(t *testing.T, configure func(*engine.Config)) fixture {
	w := NewWorld()
	config := newConfig(w)
	if configure != nil {
		configure(&config)
	}
	return fixture{enginetest.Start(t, config), w}
}

// startMatch returns a game in which play has just begun, with two idle players.
func startMatch(t *testing.T) fixture {
	f := startGame(t, nil)
	f.w.getMatch().Human = [2]bool{true, true}
	f.pressAction(ActionStart)
	f.Until(2*kickoffTicks, func() bool { return f.w.getMatch().Phase == PhasePlaying })
	return f
}

func (f fixture) pressAction(action input.Action) {
	f.Frames(2, func(frame int) { f.Devices.SetAction(0, action, frame == 0) })
}

// sendBotInput plays both cars through the devices, as two players would.
func (f fixture) sendBotInput(int) {
	for h, car := range f.w.Car.All() {
		in, player := f.w.computeBotControls(h, f.Tick()), int(car.Team)
		f.Devices.SetAxis(player, AxisDrive, in.drive)
		f.Devices.SetAction(player, ActionJump, in.jump && !f.Input.Player(player).Held(ActionJump))
		f.Devices.SetAction(player, ActionBoost, in.boost)
	}
}

func (f fixture) getBlueChassis() *engine.Actor {
	h, _ := f.w.Car.First()
	return f.w.Car.Actor(h)
}

func recordReplay(t *testing.T) {
	f := startGame(t, func(c *engine.Config) { c.Properties.Record = replayFile })
	f.Frames(tickRate, nil)
	f.Until(maxMatchFrames, func() bool {
		f.sendBotInput(0)
		return f.w.getMatch().Phase == PhaseFinished && f.w.getMatch().PhaseTicks > 2*tickRate
	})
	f.PinHash(hashFile)
}

// Replay fails the test if a frame allocates, reaches a limit, or produces a
// world that differs from the recording. After a change to the game or to the
// physics, run go test -update in this directory.
func TestReplayPlaysAWholeMatch(t *testing.T) {
	if *update && !t.Run("record", recordReplay) {
		return
	}
	w, minPropCount := NewWorld(), PropCap
	config := newConfig(w)
	config.AfterTick = func(*engine.Game) error {
		minPropCount = min(minPropCount, w.Prop.Len())
		return nil
	}
	enginetest.Replay(t, config, replayFile).CheckHash(hashFile)
	match := w.getMatch()
	t.Logf("the score is %v with %d ticks left; at least %d props remained", match.Scores, match.ClockTicks, minPropCount)
	if match.Phase != PhaseFinished || match.Human != [2]bool{true, true} || match.Scores[0]+match.Scores[1] < 3 {
		t.Errorf("the match is %+v, expected a finished one between two players, with at least 3 goals", *match)
	}
	if peak := w.Prop.Core().Counter().HighWater; minPropCount > peak-brickCount {
		t.Errorf("%d of %d props remained, expected at least %d to break", minPropCount, peak, brickCount)
	}
}

func TestBotsFinishAMatchInsideTheArena(t *testing.T) {
	arena := geom.R(-art.GoalLine-art.GoalDepth, -art.CeilingHeight, 2*(art.GoalLine+art.GoalDepth), art.CeilingHeight)
	for seed := range int64(4) {
		f := startGame(t, func(c *engine.Config) { c.Properties.Seed = seed })
		f.pressAction(ActionStart)
		f.Until(maxMatchFrames, func() bool {
			for h, a := range f.w.Actor.All() {
				if a.Layer != drawBackdrop && !arena.Contains(a.Pos) {
					t.Fatalf("seed %d, tick %d: actor %d is at %v, expected within %v", seed, f.Tick(), h.Slot, a.Pos, arena)
				}
			}
			return f.w.getMatch().Phase == PhaseFinished
		})
		t.Logf("seed %d: the score is %v after %d ticks", seed, f.w.getMatch().Scores, f.Tick())
	}
}

// Rollback restores a snapshot and simulates the same inputs again.
func TestResimulationFromASnapshotGivesTheSameWorld(t *testing.T) {
	f, snapshot := startMatch(t), NewWorld()
	var inputs [8]input.State
	for range 200 {
		if err := snapshot.CopyFrom(f.w); err != nil {
			t.Fatal(err)
		}
		for i := range inputs {
			f.sendBotInput(0)
			if err := f.Advance(f.TickDuration()); err != nil {
				t.Fatal(err)
			}
			inputs[i] = f.Input
		}
		expected := f.w.Hash()
		if err := f.w.CopyFrom(snapshot); err != nil {
			t.Fatal(err)
		}
		for i := range inputs {
			if err := f.RunTick(&inputs[i]); err != nil {
				t.Fatal(err)
			}
		}
		if actual := f.w.Hash(); actual != expected {
			t.Fatalf("tick %d: the hash is %#x after resimulation, expected %#x", f.Tick(), actual, expected)
		}
	}
}

func TestCarDrivesJumpsAndRecoversFromItsRoof(t *testing.T) {
	f := startMatch(t)
	engine.Teleport(f.w.getBall(), geom.V(450, -art.BallRadius))
	chassis := f.getBlueChassis()
	f.Devices.SetAxis(0, AxisDrive, 1)
	if f.Frames(40, nil); chassis.Vel.X < 0.95*driveSpeed {
		t.Errorf("the speed is %v after 40 ticks, expected about %v", chassis.Vel.X, driveSpeed)
	}
	f.Devices.SetAxis(0, AxisDrive, 0)
	f.Frames(90, nil)
	f.pressAction(ActionJump)
	if f.Frames(28, nil); chassis.Pos.Y > -150 {
		t.Errorf("the jump reached y = %v, expected -150 or higher", chassis.Pos.Y)
	}

	f.Frames(60, nil)
	_, car := f.w.Car.First()
	chassis.Angle += 3.1
	for _, h := range car.Wheels {
		wheel := f.w.Actor.Get(h)
		wheel.Pos = chassis.Pos.Add(wheel.Pos.Sub(chassis.Pos).Rotate(3.1))
	}
	if f.Frames(2*tickRate, nil); !car.isGrounded(f.Game, f.w, chassis) {
		t.Errorf("the overturned car has angle %v after 2 seconds, expected it on its wheels", chassis.Angle)
	}
}

func TestOnlyAHardShotBreaksBricks(t *testing.T) {
	for speed, expectBreak := range map[float32]bool{40: false, 700: true} {
		f := startMatch(t)
		propCount, ball := f.w.Prop.Len(), f.w.getBall()
		engine.Teleport(ball, geom.V(art.GoalLine-art.BallRadius-10, -art.GoalHeight/2))
		ball.Vel = geom.V(speed, -100)
		if f.Frames(propLooseTicks+30, nil); (f.w.Prop.Len() < propCount) != expectBreak {
			t.Errorf("speed %v: %d of %d props remain, expected a break to be %v", speed, f.w.Prop.Len(), propCount, expectBreak)
		}
	}
}

func TestGoalInOvertimeWins(t *testing.T) {
	f := startMatch(t)
	match := f.w.getMatch()
	match.ClockTicks = 1
	if f.Frames(10, nil); match.Phase != PhasePlaying {
		t.Fatalf("a tied match is %v at full time, expected playing", match.Phase)
	}
	engine.Teleport(f.w.getBall(), geom.V(-art.GoalLine-55, -60))
	if f.Frames(goalTicks+2, nil); match.Phase != PhaseFinished || match.Scores != [2]int32{0, 1} {
		t.Errorf("the match is %v at %v, expected finished at [0 1]", match.Phase, match.Scores)
	}
}

func TestPauseStopsTheClockAndTheBall(t *testing.T) {
	f := startMatch(t)
	f.pressAction(ActionStart)
	clockTicks, pos := f.w.getMatch().ClockTicks, f.w.getBall().Pos
	if f.Frames(30, nil); f.w.getMatch().ClockTicks != clockTicks || f.w.getBall().Pos != pos {
		t.Errorf("the clock is %d and the ball at %v, expected %d and %v", f.w.getMatch().ClockTicks, f.w.getBall().Pos, clockTicks, pos)
	}
}
