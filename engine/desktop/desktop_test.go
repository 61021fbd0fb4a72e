//go:build cgo && linux

package desktop_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/pulsetest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func init() {
	games["busy"], games["static"], games["pointer"], games["options"] = runBusyGame, runStaticGame, runPointerGame, runOptionsGame
}

// gameCounts is what the busy game prints.
type gameCounts struct{ Mallocs, Presses, Refusals, Contacts int }

// runBusyGame exercises every system for 2,000 frames, after 60 warm-up frames.
func runBusyGame() error {
	var counts gameCounts
	w := testgame.NewWorld()
	c := testgame.Config(w)
	c.Environment = nil
	c.Properties = engine.Properties{Width: 320, Height: 180, WindowWidth: 320, NoVSync: true, MaxFPS: -1, Gravity: geom.V(0, 400), Overlay: true}
	c.Start = func(g *engine.Game) error {
		err := g.Load(func(l *engine.Loader) error { l.Sound("tone.wav"); return nil })
		return errors.Join(err, g.ChangeLevel("one.tmx"), g.PlayMusic("tone.wav", 0))
	}
	c.Update = func(g *engine.Game) error {
		if g.Input.Pressed(testgame.ActionFire) {
			counts.Presses++
			g.Play("tone.wav")
		}
		if _, _, err := w.Particle.Spawn(); errors.Is(err, pool.ErrFull) {
			counts.Refusals++
		}
		if g.Tick()%40 == 0 {
			w.Unit.Clear()
			h, _, _ := w.Unit.Spawn()
			a := w.Unit.Actor(h)
			a.Pos, a.Sprite, a.Body = geom.V(16, -20), g.Sprite("spin"), physics.Dynamic(physics.Circle(4))
		}
		return nil
	}
	c.OnContact = func(*engine.Game, *physics.Event) error { counts.Contacts++; return nil }
	c.Draw = func(g *engine.Game, d *draw.List) {
		var b text.Buffer
		d.HUD()
		g.Text.DrawBytes(d, b.Rune(rune('!'+g.Frames()/4)).Int(int64(g.Frames())).Bytes(), geom.V(200, 20), text.Style{}, geom.RGB(0xffffff))
	}
	g, err := desktop.Open(c)
	if err != nil {
		return err
	}
	var before, after runtime.MemStats
	for frame := 0; frame < 2060 && err == nil; frame++ {
		if frame == 60 {
			runtime.ReadMemStats(&before)
		}
		err = g.Advance(g.TickDuration())
	}
	runtime.ReadMemStats(&after)
	counts.Mallocs = int(after.Mallocs - before.Mallocs)
	return errors.Join(err, g.Close(), json.NewEncoder(os.Stdout).Encode(counts))
}

func TestTwoThousandFramesAllocateNothing(t *testing.T) {
	pulsetest.Start(t)
	path := filepath.Join(t.TempDir(), "play.json")
	keySender := exec.Command("xdotool", "search", "--sync", "--onlyvisible", "--name", "Engine tests", "windowfocus", "--sync",
		"key", "--repeat", "4000", "--delay", "30", "space", "Right", "a")
	if err := keySender.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = keySender.Process.Kill(), keySender.Wait() }() // Wait reports the kill as an error.

	var stderr strings.Builder
	cmd := newGameCommand(t, "busy", "AKGL_REPORT="+path)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	var counts gameCounts
	var playReport report.Report
	data, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr, json.Unmarshal(out, &counts), json.Unmarshal(data, &playReport)); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	if counts.Mallocs != 0 || counts.Presses == 0 || counts.Refusals == 0 || counts.Contacts == 0 {
		t.Errorf("counted %+v; expected no allocations, and nonzero other counts", counts)
	}
	if playReport.Frames != 2060 || playReport.Allocations != 0 {
		t.Errorf("the report has %d frames and %d allocations", playReport.Frames, playReport.Allocations)
	}
	if strings.Contains(stderr.String(), "no sound device") {
		t.Errorf("no sound was played: %s", &stderr)
	}
}

// runStaticGame shows a map and two actors on a screen of 32 by 16.
func runStaticGame() error {
	w := testgame.NewWorld()
	c := testgame.Config(w)
	c.Environment = nil
	c.Properties = engine.Properties{Width: 32, Height: 16, WindowWidth: 320, WindowHeight: 200, Mute: true}
	c.Start = func(g *engine.Game) error {
		err := g.ChangeLevel("one.tmx")
		w.Unit.Clear()
		for i, x := range []float32{4, 20} {
			_, a, _ := w.Actor.Spawn()
			a.Pos, a.Sprite, a.FlipX = geom.V(x, 4), g.Sprite("spin"), i == 1
			a.Animation.Playing, a.Animation.Step, a.Animation.Speed = a.Sprite, uint32(1+i), 0
		}
		g.Background = geom.RGB(0x203040)
		return err
	}
	return desktop.Run(c)
}

func TestTheScreenshotShowsTheLastFrame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "last.png")
	if out, err := newGameCommand(t, "static", "AKGL_FRAMES=3", "AKGL_SCREENSHOT="+path).CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("%v\n%s", err, out)
	}
	screenshot := readScreenshot(t, path)
	white := color.RGBA{255, 255, 255, 255}
	for position, expected := range map[[2]int]color.RGBA{
		{0, -1}: {A: 255}, {12, 4}: {0x20, 0x30, 0x40, 255}, // a black bar, and the background
		{0, 0}: white, {7, 0}: testgame.Colors[1], // the first actor
		{23, 0}: white, {16, 0}: testgame.Colors[2], // the second, mirrored
		{8, 8}: white, {9, 8}: testgame.Colors[0], // the map
	} {
		if actual := color.RGBAModel.Convert(screenshot.At(position[0]*10+5, 20+position[1]*10+5)); actual != expected {
			t.Errorf("the screen at %v is %v, expected %v", position, actual, expected)
		}
	}
}

func TestAFailedStartIsAnError(t *testing.T) {
	for setting, expected := range map[string]string{
		"AKGL_WINDOW_ICON=absent.png":  "absent.png",
		"DISPLAY=":                     "no display",
		"MESA_GL_VERSION_OVERRIDE=3.3": "OpenGL 4.1",
	} {
		out, err := newGameCommand(t, "static", setting, "AKGL_FRAMES=1").CombinedOutput()
		if fmt.Sprint(err) != "exit status 1" || !strings.Contains(string(out), expected) {
			t.Errorf("with %s: %v\n%s", setting, err, out)
		}
	}
}

func readScreenshot(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	screenshot, decodeErr := png.Decode(bytes.NewReader(data))
	if err := errors.Join(err, decodeErr); err != nil {
		t.Fatal(err)
	}
	return screenshot
}

// runOptionsGame turns vsync off, waits for the window to be resized, and saves both.
func runOptionsGame() error {
	config := newSmallConfig()
	config.Update = func(g *engine.Game) error {
		if g.Tick() == 1 {
			g.Display.SetVSync(false)
			fmt.Println("ready")
		}
		if g.Display.Framebuffer().X == 64 {
			return nil
		}
		g.Quit()
		return g.SaveProperties("window.vsync", "window.width", "window.height")
	}
	return desktop.Run(config)
}

func TestSavePropertiesStoresChangesToTheWindow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.txt")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := newGameCommand(t, "options", "AKGL_SETTINGS="+path, "AKGL_FRAMES=3000")
	startUntilReady(t, cmd)
	if err := errors.Join(exec.Command("xdotool", "search", "--name", "Engine tests", "windowsize", "300", "200").Run(), cmd.Wait()); err != nil {
		t.Fatal(err)
	}
	assertFileContains(t, path, "window.vsync = false\nwindow.width = 300\nwindow.height = 200\n")
}
