//go:build cgo

package desktop_test

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

// failures holds, by the name of a game, the text that reports how it fails.
var failures = map[string]string{
	"start-error":     "fatal error: in Config.Start: the start failed",
	"update-error":    "the update failed",
	"panic":           "panic: the update panicked",
	"goroutine-panic": "panic: a goroutine panicked",
	"log-fatal":       "the game gave up",
}

// listFailures returns failures, or with -short one of each path to the log.
func listFailures() map[string]string {
	if testing.Short() {
		return map[string]string{"start-error": failures["start-error"], "goroutine-panic": failures["goroutine-panic"]}
	}
	return failures
}

func init() {
	for name := range failures {
		games[name] = func() error { return runFailingGame(name) }
	}
	games["idle"] = runIdleGame
}

func newSmallConfig() engine.Config {
	config := testgame.Config(testgame.NewWorld())
	config.Environment, config.Log = nil, nil
	config.Properties = engine.Properties{Width: 64, Height: 64, WindowWidth: 64, Mute: true}
	return config
}

func runFailingGame(name string) error {
	config := newSmallConfig()
	config.Start = func(*engine.Game) error {
		if name == "start-error" {
			return errors.New("the start failed")
		}
		return nil
	}
	config.Update = func(*engine.Game) error {
		switch name {
		case "panic":
			panic("the update panicked")
		case "goroutine-panic":
			go panic("a goroutine panicked")
			return nil
		case "log-fatal":
			log.Fatal("the game gave up")
		}
		return errors.New("the update failed")
	}
	return desktop.Run(config)
}

// runIdleGame prints "ready" and then runs until it is ended from outside. Like
// a game that prompts the player, it does not quit on a close request.
func runIdleGame() error {
	config := newSmallConfig()
	config.Update = func(g *engine.Game) error {
		if g.Tick() == 1 {
			fmt.Println("ready")
		}
		return nil
	}
	config.OnCloseRequest = func(*engine.Game) error {
		log.Print("close requested")
		return nil
	}
	return desktop.Run(config)
}

// startUntilReady starts cmd and waits for its first line of output.
func startUntilReady(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	output, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() }) // It has normally exited.
	if !bufio.NewScanner(output).Scan() {
		t.Fatalf("the game ended at start-up: %v", cmd.Wait())
	}
}

func assertFileContains(t *testing.T, path string, expected ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	for _, part := range expected {
		if !strings.Contains(string(text), part) {
			t.Errorf("%s lacks %q (%v):\n%s", path, part, err, text)
		}
	}
}

func TestFailuresAreInTheLogFileBesideTheSaves(t *testing.T) {
	for name, expected := range listFailures() {
		directory := t.TempDir()
		output, err := newGameCommand(t, name, "AKGL_SAVES_FOLDER="+directory).CombinedOutput()
		if err == nil || !strings.Contains(string(output), strings.TrimPrefix(expected, "fatal error: ")) {
			t.Errorf("%s: %v; expected %q on the console:\n%s", name, err, expected, output)
		}
		assertFileContains(t, filepath.Join(directory, "log.txt"), "Engine tests 1.0.0", expected)
	}
}

func TestInvalidSettingsAndMappingsAreLoggedWarnings(t *testing.T) {
	directory := t.TempDir()
	settingsPath := filepath.Join(directory, "settings.txt")
	if err := os.WriteFile(settingsPath, []byte("video.bloom = true\nwindow.icon = removed.png\nwindow.width = 16384\nwindow.height = 16384\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := newGameCommand(t, "idle", "AKGL_FRAMES=1", "AKGL_SAVES_FOLDER="+directory, "AKGL_SETTINGS="+settingsPath, "SDL_GAMECONTROLLERCONFIG=nonsense")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	assertFileContains(t, filepath.Join(directory, "log.txt"), "settings.txt:1: there is no property", "settings.txt:2: window.icon", "SDL_GAMECONTROLLERCONFIG:1")
}
