package enginetest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// failureRecorder is a test whose failures are kept instead of reported.
type failureRecorder struct {
	testing.TB
	failures strings.Builder
}

func (r *failureRecorder) Errorf(format string, args ...any) {
	fmt.Fprintf(&r.failures, format, args...)
}
func (r *failureRecorder) FailNow()                          { runtime.Goexit() }
func (r *failureRecorder) Fatalf(format string, args ...any) { r.Errorf(format, args...); r.FailNow() }

func collectFailures(t *testing.T, update func(*engine.Game, *testgame.World) error) string {
	r, w, done := &failureRecorder{TB: t}, testgame.NewWorld(), make(chan struct{})
	config := testgame.Config(w)
	config.Update = func(g *engine.Game) error { return update(g, w) }
	go func() {
		defer close(done)
		enginetest.Start(r, config).Frames(100, nil)
	}()
	<-done
	return r.failures.String()
}

var sink *[64]byte

func allocate() { sink = new([64]byte) }

func TestAnAllocationIsNamedByFunctionAndLine(t *testing.T) {
	actual := collectFailures(t, func(g *engine.Game, _ *testgame.World) error {
		if g.Frames() == 77 {
			allocate()
		}
		if g.Frames()%30 == 0 {
			return g.ChangeLevel("one.tmx")
		}
		return nil
	})
	call := alloctest.Find(allocate)[0].Calls[0]
	expected := fmt.Sprintf("1 heap allocations in %s at %s:%d\n", call.Function, call.File, call.Line)
	if !strings.Contains(actual, expected) || !strings.HasSuffix(call.Function, ".allocate") || strings.Count(actual, "must not allocate") != 1 {
		t.Errorf("the failures are %q; expected only %q", actual, expected)
	}
}

func TestAnEngineLimitFailsButAGamesOwnPoolDoesNot(t *testing.T) {
	actual := collectFailures(t, func(_ *engine.Game, w *testgame.World) error {
		_, _, _ = w.Particle.Spawn()
		_, _, _ = w.Actor.Spawn()
		return nil
	})
	if expected := "frame 33: the limit of 32 Actor objects is reached; raise engine.actors"; !strings.HasPrefix(actual, expected) {
		t.Errorf("the failures are %q; expected %q", actual, expected)
	}
}

func TestTheOverlayARecordingAndAnAutosaveAllocateNothingInFrames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	config := func(w *testgame.World) engine.Config {
		c := testgame.Config(w)
		c.Start = func(g *engine.Game) error {
			h, _, err := w.Hero.Spawn()
			w.Hero.Actor(h).Body = physics.Sensor(physics.Capsule(3, 4))
			if err != nil {
				return err
			}
			return g.ChangeLevel("one.tmx")
		}
		c.Log = io.Discard
		return c
	}
	w := testgame.NewWorld()
	c := config(w)
	c.Properties.Record = path
	play := enginetest.Start(t, c)
	play.Until(9, func() bool { return play.Tick() == 4 })
	autosave, err := w.Saves().NewAutosave("auto")
	if err != nil {
		t.Fatal(err)
	}
	play.Frames(296, func(frame int) {
		if frame == 5 {
			play.Devices.Tap(input.KeyF3)
		}
		autosave.Take()
		runtime.Gosched()
	})
	if err := play.Close(); err != nil || !play.Properties.Overlay {
		t.Fatalf("closing gave %v, with the overlay open: %v", err, play.Properties.Overlay)
	}
	if again := enginetest.Replay(t, config(testgame.NewWorld()), path); again.Tick() != 300 {
		t.Errorf("the replay ended at tick %d, expected 300", again.Tick())
	}
}

func TestTheReportCoversEveryTest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "play.json")
	t.Setenv("AKGL_REPORT", path)
	for _, particles := range []int{5, 2} {
		t.Run("play", func(t *testing.T) {
			w := testgame.NewWorld()
			enginetest.Start(t, testgame.Config(w)).Frames(particles, func(int) { _, _, _ = w.Particle.Spawn() })
		})
	}
	var actual report.Report
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &actual)); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(actual.Limits, report.Limit{Key: "types.Particle.capacity", Unit: "Particle objects", Capacity: 8, HighWater: 5}) || actual.Frames%7 != 0 {
		t.Errorf("the report is %+v; expected 7 frames a run and 5 particles", actual)
	}
}
