package engine_test

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestInvalidSettingsLineIsAWarningWithNoEffectAndIsKept(t *testing.T) {
	defaults := startGame(t, func(c *engine.Config) { c.Properties.SaveFolder = "" }).Properties
	defaults.MinFPS = 7
	regularFile := writeSettings(t, "")
	absentPath := filepath.Join(t.TempDir(), "absent", "file")
	for line, expected := range map[string]string{
		"window.fulscreen = true":          `did you mean "window.fullscreen"?`,
		"fullscreen":                       "expected name = value",
		"tick_rate = 0":                    `tick_rate cannot be "0": expected a whole number from 1`,
		"player.lives = many":              `player.lives cannot be "many"`,
		"physics.gravity = 9":              "expected two numbers",
		"physics.gravity = 0, 1e30":        "expected two numbers from -1e+14 to 1e+14",
		"physics.fall = NaN":               "physics.fall",
		"physics.max_slope = 45":           "expected 0 to 1.55 radians (45° is 0.785)",
		"physics.backend = arcde":          `did you mean "arcade"?`,
		"physics.backend =":                "physics.backend",
		"window.icon = removed.png":        "removed.png",
		"saves.folder = " + regularFile:    "expected a directory",
		"replay = " + absentPath:           "replay cannot be",
		"replay = " + regularFile:          "replay cannot be",
		"record = " + absentPath:           "cannot write in",
		"report = " + t.TempDir():          "expected a file",
		"screenshot = " + absentPath:       "cannot write in",
		"saves.folder = Donn\xe9es":        "is not UTF-8",
		"s\x00e\x00e\x00d\x00=\x001\x00":   "is not UTF-8",
		"input.p1.fire = \xe9":             "is not UTF-8",
		"input.p1.fire = a_removed_button": "a_removed_button",
	} {
		var log strings.Builder
		lives, path := 0, writeSettings(t, "# Caf\xe9\n"+line+"\nmin_fps = 7\n")
		f := startGame(t, func(c *engine.Config) {
			c.SettingsFile, c.Log, c.Properties.SaveFolder = path, &log, ""
			c.OwnProperties = func(set *flag.FlagSet) { set.IntVar(&lives, "player.lives", 3, "") }
		})
		if actual := log.String(); !strings.Contains(actual, "settings.txt:2: ") || !strings.Contains(actual, expected) || strings.Count(actual, "\n") != 1 {
			t.Errorf("%q logged %q, expected one warning with line 2 and %q", line, actual, expected)
		}
		assertEqual(t, line+": the properties", f.Properties, defaults)
		assertEqual(t, line+": the game's own property", lives, 3)

		f.runFrames(1)
		requireNoError(t, f.Devices.Controls().Rebind(0, testgame.AxisMoveX.Negative(), input.KeyF))
		requireNoError(t, errors.Join(f.SaveProperties("window.vsync"), f.Close()))
		if text, _ := os.ReadFile(path); !strings.HasPrefix(string(text), "# Caf\xe9\n"+line+"\n") {
			t.Errorf("%q was not kept: %q", line, text)
		}
	}
}

func TestValidLinesApplyAfterManyInvalidOnes(t *testing.T) {
	var log strings.Builder
	f := startGame(t, func(c *engine.Config) {
		c.SettingsFile, c.Log = writeSettings(t, strings.Repeat("removed = 1\n", 100)+"tick_rate = 50\t# a comment\n"), &log
	})
	assertEqual(t, "the tick rate", f.Properties.TickRate, 50)
	assertEqual(t, "the warning count", strings.Count(log.String(), "\n"), 21)
}

func TestUnreadableSettingsFileIsAWarning(t *testing.T) {
	for _, path := range []string{t.TempDir(), writeSettings(t, strings.Repeat("\n", 1<<20+1))} {
		var log strings.Builder
		startGame(t, func(c *engine.Config) { c.SettingsFile, c.Log = path, &log }).runFrames(1)
		if !strings.Contains(log.String(), "the settings file is ignored: "+path) {
			t.Errorf("the log is %q, expected a warning about %s", &log, path)
		}
	}
}

func TestSavePropertiesStoresTheValuesInEffect(t *testing.T) {
	path := writeSettings(t, "window.vsync = true\n")
	useFile := func(c *engine.Config) { c.SettingsFile = path }
	first := startGame(t, useFile)
	first.Display.SetVSync(false)
	first.Display.SetFullscreen(true)
	requireNoError(t, first.Physics.SetSettings(physics.Settings{Gravity: geom.V(1, 2)}))
	requireNoError(t, first.SaveProperties("window.vsync", "window.fullscreen", "physics.gravity"))

	p := startGame(t, useFile).Properties
	assertEqual(t, "NoVSync and Fullscreen", [...]bool{p.NoVSync, p.Fullscreen}, [...]bool{true, true})
	assertEqual(t, "the gravity", p.Gravity, geom.V(1, 2))
}

func TestSavedTextReadsBackUnchanged(t *testing.T) {
	var text string
	path := writeSettings(t, `player.name = "No. #1" # a "comment"`)
	configure := func(c *engine.Config) {
		c.SettingsFile = path
		c.OwnProperties = func(set *flag.FlagSet) { set.StringVar(&text, "player.name", "default", "") }
	}
	f := startGame(t, configure)
	assertEqual(t, "the quoted value", text, "No. #1")
	for _, expected := range []string{"#ff8800", "Bob #1", `"Bob" #1`, "Bob's #1", `"Bob"`, " Bob", `C:\a=b#c`, ""} {
		text = expected
		requireNoError(t, f.SaveProperties("player.name"))
		f = startGame(t, configure)
		assertEqual(t, "the saved value", text, expected)
	}
	for _, text = range []string{"a\nseed = 1", "\xe9", `"' #`} {
		assertErrorContains(t, f.SaveProperties("player.name"), "player.name cannot be saved")
	}
}

func TestExtremeSettingsDoNotStopTheGame(t *testing.T) {
	for _, lines := range []string{
		"screen.width = 1\nscreen.height = 16384\nscreen.scaling = pixel_perfect\noverlay.shown = on",
		"tick_rate = 1\ncatch_up = 10000\nphysics.gravity = 1e14, -1e14\nphysics.fall = 1e14\nphysics.max_slope = 1.55",
		"tick_rate = 10000\nphysics.substeps = 64\nphysics.workers = 64\nmin_fps = 10000",
		"physics.backend = none\nsync_test = true\nlanguage = not a tag",
	} {
		startGame(t, func(c *engine.Config) { c.SettingsFile, c.Log = writeSettings(t, lines), io.Discard }).runFrames(3)
	}
}

func TestSavePropertiesStoresTheMixerVolumes(t *testing.T) {
	path := writeSettings(t, "volume.music = 80\nvolume.effects = 33\n")
	configure := func(c *engine.Config) { c.SettingsFile, c.UI = path, ui.New(func(*engine.Game, *ui.Context) {}) }
	first := startGame(t, configure)
	first.Audio.SetMusicVolume(0.29)
	requireNoError(t, first.SaveProperties("volume.music", "volume.effects"))
	music, effects := startGame(t, configure).Audio.Volumes()
	assertEqual(t, "the volumes", [2]float32{music, effects}, [2]float32{0.29, 0.33})
}
