//go:build cgo && linux

package desktop_test

import (
	"bufio"
	"errors"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// runPointerGame shows a screen of 100 by 50 in a window of 250 by 200, with a white
// spot under the cursor. It prints where the first click was, and quits.
func runPointerGame() error {
	c := testgame.Config(testgame.NewWorld())
	c.Environment = nil
	c.Properties = engine.Properties{Width: 100, Height: 50, WindowWidth: 250, WindowHeight: 200, Icon: "strip.png", Frames: 3000}
	c.Start = func(g *engine.Game) error {
		g.Background, g.Camera = geom.RGB(0x0000ff), draw.Camera{Center: geom.V(1000, 0), Zoom: 2}
		return nil
	}
	c.Update = func(g *engine.Game) error {
		if g.Tick() == 1 {
			fmt.Println("ready")
		}
		if g.Input.ButtonPressed(input.MouseLeft) {
			fmt.Printf("%.1f %.1f\n", g.Input.Cursor(), g.Input.CursorWorld())
			g.Quit()
		}
		return nil
	}
	c.Draw = func(g *engine.Game, d *draw.List) { d.FillCircle(g.Input.CursorWorld(), 1, geom.RGB(0xffffff)) }
	return desktop.Run(c)
}

func TestTheCursorIsRightInEachScalingMode(t *testing.T) {
	black, blue := color.RGBA{A: 255}, color.RGBA{B: 255, A: 255}
	for mode, expected := range map[string]struct {
		click     string
		top, side color.RGBA
	}{
		"fit":           {"{70.0 35.2} {1010.0 5.1}", black, blue},
		"pixel_perfect": {"{75.0 37.5} {1012.5 6.2}", black, black},
		"expand":        {"{70.0 50.0} {1010.0 5.0}", blue, blue},
	} {
		path := filepath.Join(t.TempDir(), "last.png")
		cmd := newGameCommand(t, "pointer", "AKGL_SCREEN_SCALING="+mode, "AKGL_SCREENSHOT="+path, "PULSE_SERVER=unix:"+path+".absent")
		var log strings.Builder
		cmd.Stderr = &log
		out, err := cmd.StdoutPipe()
		if err := errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(out)
		lines.Scan()
		id, findErr := exec.Command("xdotool", "search", "--name", "Engine tests").Output()
		window := strings.TrimSpace(string(id))
		icon, iconErr := exec.Command("xprop", "-id", window, "-f", "_NET_WM_ICON", "32c", " $0 $1", "_NET_WM_ICON").Output()
		clickErr := exec.Command("xdotool", "windowfocus", "--sync", window, "mousemove", "--window", window, "175", "125", "click", "1").Run()
		lines.Scan()
		if err := errors.Join(findErr, iconErr, clickErr, cmd.Wait()); err != nil {
			t.Fatalf("%s: %v\n%s", mode, err, &log)
		}
		if lines.Text() != expected.click {
			t.Errorf("%s: clicked at %s, expected %s", mode, lines.Text(), expected.click)
		}
		screenshot := readScreenshot(t, path)
		for position, expected := range map[[2]int]color.RGBA{{175, 125}: {255, 255, 255, 255}, {160, 125}: blue, {125, 10}: expected.top, {10, 100}: expected.side} {
			if actual := color.RGBAModel.Convert(screenshot.At(position[0], position[1])); actual != expected {
				t.Errorf("%s: the pixel at %v is %v, expected %v", mode, position, actual, expected)
			}
		}
		if !strings.HasSuffix(strings.TrimSpace(string(icon)), " 32 8") {
			t.Errorf("%s: the icon is %q, expected one of 32 by 8", mode, icon)
		}
		// A machine may have a sound card that needs no server.
		_, soundCardErr := os.Stat("/dev/snd")
		if warningCount := strings.Count(log.String(), "no sound device"); warningCount > 1 || warningCount == 0 && soundCardErr != nil {
			t.Errorf("%s: logged the missing sound device %d times", mode, warningCount)
		}
	}
}
