//go:build cgo && linux

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// childVariable makes the test binary run the game.
const childVariable = "EMBERWATCH_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
		return
	}
	m.Run()
}

// The game fails at the first tick whose hash differs from the recording. Each tick is
// drawn through OpenGL; GALLIUM_NOOP omits only Mesa's software rasterizer.
func TestAWholeNightInAWindowAllocatesNothing(t *testing.T) {
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	directory := t.TempDir()
	reportPath := filepath.Join(directory, "play.json")
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), childVariable+"=1", "GALLIUM_NOOP=1", "XDG_DATA_HOME="+directory,
		"GOGC=off", // The collection that Go forces every two minutes allocates.
		"AKGL_REPLAY=game/testdata/complete.replay", "AKGL_REPORT="+reportPath, "AKGL_FRAMES=1000000",
		"AKGL_WINDOW_VSYNC=false", "AKGL_WINDOW_MAX_FPS=-1", "AKGL_SOUND_MUTE=true")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(reportPath)
	if err != nil {
		t.Fatal(err)
	}
	var actual report.Report
	if err := json.Unmarshal(data, &actual); err != nil {
		t.Fatal(err)
	}
	isFullSize := slices.ContainsFunc(actual.Limits, func(l report.Limit) bool { return l.Key == "types.Enemy.capacity" && l.HighWater == 20_000 })
	if actual.Allocations != 0 || actual.Frames < 3600 || !isFullSize {
		t.Errorf("%d allocations in %d frames, 20,000 enemies: %v; expected 0 in at least 3,600, and true", actual.Allocations, actual.Frames, isFullSize)
	}
	for _, l := range actual.Limits {
		if l.Refusals > 0 {
			t.Errorf("%s refused %d requests at a capacity of %d, expected 0", l.Key, l.Refusals, l.Capacity)
		}
	}
}
