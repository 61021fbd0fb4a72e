//go:build cgo

package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/ui/host"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// deviceVariable makes the test binary run one of deviceScripts. GLFW needs the main
// thread, and the fake pad needs LD_PRELOAD, so each runs in a child process.
const deviceVariable = "GALLERY_TEST_DEVICE"

var deviceScripts = map[string]func(w *testWindow){"keyboard": useKeyboard, "mouse": useMouse, "gamepad": useGamepad}

func TestMain(m *testing.M) {
	name := os.Getenv(deviceVariable)
	if name == "" {
		m.Run()
		return
	}
	s := newGallery()
	s.fontPaths = nil // The built-in font covers English and German, and loads faster.
	config := s.makeConfig()
	g, err := desktop.Open(config)
	exitOnError(err)
	w := &testWindow{gallery: s, game: g, ui: config.UI}
	w.runXdotool("search", "--sync", "--onlyvisible", "--name", GameName, "windowmove", "0", "0", "windowfocus", "--sync")
	w.waitUntil("the window has the focus", func() bool { return g.Input.Focused() })
	deviceScripts[name](w)
	exitOnError(g.Close())
}

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Each script opens the options, turns vertical sync off, sets the music to 90%,
// selects German, and leaves by the Back button.
func TestEachDeviceCompletesTheOptionsScreen(t *testing.T) {
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	library := filepath.Join(t.TempDir(), "evdev.so")
	if output, err := exec.Command("cc", "-shared", "-fPIC", "-o", library, "../../engine/desktop/window/testdata/evdev.c", "-ldl").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name := range deviceScripts {
		t.Run(name, func(t *testing.T) {
			directory, padDirectory := t.TempDir(), t.TempDir()
			settingsPath := filepath.Join(directory, "settings.txt")
			if err := errors.Join(os.WriteFile(settingsPath, nil, 0o600), syscall.Mkfifo(filepath.Join(padDirectory, "event0"), 0o600)); err != nil {
				t.Fatal(err)
			}
			// GLFW reads until an error, so a pipe with no writer would block it forever.
			pipe, err := os.OpenFile(filepath.Join(padDirectory, "event0"), os.O_RDWR, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer pipe.Close()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			command := exec.CommandContext(ctx, os.Args[0])
			command.Env = append(os.Environ(), deviceVariable+"="+name, "LD_PRELOAD="+library, "FAKE_INPUT_DIR="+padDirectory,
				"HOME="+directory, "XDG_DATA_HOME=", "LANGUAGE=en", "AKGL_SETTINGS="+settingsPath,
				"AKGL_WINDOW_WIDTH=640", "AKGL_SOUND_MUTE=true", "AKGL_MIN_FPS=-1")
			output, err := command.CombinedOutput()
			settings, readErr := os.ReadFile(settingsPath)
			if err := errors.Join(err, readErr); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			for _, expected := range []string{"window.vsync = false\n", "volume.music = 90\n", "language = de\n"} {
				if !strings.Contains(string(settings), expected) {
					t.Errorf("the settings file lacks %q:\n%s", expected, settings)
				}
			}
		})
	}
}

// A testWindow is the gallery in a real window, which gets its input from X11 and evdev.
type testWindow struct {
	*gallery
	game *engine.Game
	ui   host.Layer[*engine.Game]
}

func (w *testWindow) runXdotool(arguments ...string) {
	if output, err := exec.Command("xdotool", arguments...).CombinedOutput(); err != nil {
		log.Fatalf("xdotool %q: %v\n%s", arguments, err, output)
	}
}

// runFrame advances by a fixed time, so that a slow machine does not repeat a held button.
func (w *testWindow) runFrame() { exitOnError(w.game.Advance(w.game.TickDuration())) }

func (w *testWindow) waitUntil(description string, isDone func() bool) {
	deadline := time.Now().Add(30 * time.Second)
	for w.runFrame(); !isDone(); w.runFrame() {
		if time.Now().After(deadline) {
			log.Fatalf("timeout before %s; the labels are %q", description, w.ui.ListLabels())
		}
	}
}

func (w *testWindow) waitForWidget(label string) (widget host.Widget) {
	w.waitUntil(fmt.Sprintf("%q is enabled", label), func() bool {
		widget, _ = w.ui.FindWidget(label)
		return widget.IsEnabled
	})
	return widget
}

func (w *testWindow) waitForOptionsToClose() {
	w.waitUntil("the options close in German", func() bool { return w.dialog == dialogNone && w.game.Strings.Language().Tag == "de" })
	if music, _ := w.game.Audio.Volumes(); music != 0.9 {
		log.Fatalf("the music's volume is %v, expected 0.9", music)
	}
}

func useKeyboard(w *testWindow) {
	w.runXdotool(strings.Fields("key Left Down Return Down Return Down Left Left Down Down Right Down Return")...)
	w.waitForOptionsToClose()
}

func useMouse(w *testWindow) {
	// click clicks at fraction of the widget's width. The window is at the origin, and a unit is a pixel.
	click := func(label string, fraction float32) {
		bounds := w.waitForWidget(label).Bounds
		w.runXdotool("mousemove", strconv.Itoa(int(bounds.X+fraction*bounds.W)), strconv.Itoa(int(bounds.Center().Y)), "click", "1")
	}
	click("Screens", 0.5)
	click("Options", 0.5)
	click("Vertical sync", 0.5)

	bounds := w.waitForWidget("Music").Bounds
	y := strconv.Itoa(int(bounds.Center().Y))
	const endToNinetyPercent = 62 // The row's padding, the number, and a tenth of the track.
	w.runXdotool("mousemove", strconv.Itoa(int(bounds.X+0.6*bounds.W)), y, "mousedown", "1",
		"mousemove", strconv.Itoa(int(bounds.Max().X-endToNinetyPercent)), y, "mouseup", "1")

	click("Language", 0.95)
	click("Zurück", 0.5)
	w.waitForOptionsToClose()
}

// An evdevEvent is a type, a code and a value from linux/input-event-codes.h.
type evdevEvent struct {
	kind, code uint16
	value      int32
}

func useGamepad(w *testWindow) {
	pipe, err := os.OpenFile(filepath.Join(os.Getenv("FAKE_INPUT_DIR"), "event0"), os.O_RDWR, 0)
	exitOnError(err)
	defer pipe.Close()
	a, leftBumper := evdevEvent{1, 0x130, 1}, evdevEvent{1, 0x136, 1}
	down, right, stickLeft := evdevEvent{3, 0x11, 1}, evdevEvent{3, 0x10, 1}, evdevEvent{3, 0, -1000}
	for _, event := range []evdevEvent{leftBumper, down, a, down, a, down, stickLeft, stickLeft, down, down, right, down, a} {
		for _, value := range []int32{event.value, 0} {
			const timestampSize = 16
			record := binary.NativeEndian.AppendUint16(binary.NativeEndian.AppendUint16(make([]byte, timestampSize), event.kind), event.code)
			_, err := pipe.Write(binary.NativeEndian.AppendUint32(record, uint32(value)))
			exitOnError(err)
			w.runFrame()
		}
	}
	w.waitForOptionsToClose()
}
