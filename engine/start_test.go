package engine_test

import (
	"errors"
	"flag"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type eventLog []string

func (d *eventLog) add(event string) { *d = append(*d, event) }

type fakeDisplay struct {
	engine.Display
	*eventLog
	closeRequested bool
}

func (d *fakeDisplay) Close() error             { d.add("-display"); return nil }
func (d *fakeDisplay) Framebuffer() image.Point { return image.Pt(1280, 720) }
func (d *fakeDisplay) Poll() bool               { return d.closeRequested }

type fakeRenderer struct {
	draw.Headless
	*eventLog
}

func (f *fakeRenderer) Close() { f.add("-renderer") }

func TestStartUpOrderAndUnwinding(t *testing.T) {
	stages := []string{"display", "renderer", "physics", "load", "start"}
	for failAt, expected := range map[string]string{
		"display":  "display",
		"renderer": "display renderer -display",
		"physics":  "display renderer physics -renderer -display",
		"load":     "display renderer physics load -renderer -display",
		"start":    "display renderer physics load start -renderer -display",
		"":         strings.Join(stages, " ") + " -renderer -display",
	} {
		for _, panics := range []bool{false, true} {
			var events eventLog
			images := func() int { return 0 }
			injected := errors.New("injected")
			enterStage := func(g *engine.Game, stage string) error {
				events.add(stage)
				assertEqual(t, "the width at "+stage, g.Properties.Width, 99)
				assertEqual(t, "the name at "+stage, g.Identity().Name, "Engine tests")
				if stage != failAt {
					return nil
				} else if panics {
					panic(injected)
				}
				return injected
			}
			w := testgame.NewWorld()
			c := testgame.Config(w)
			load := c.Load
			c.Environment = []string{"AKGL_SCREEN_WIDTH=99", "AKGL_PHYSICS_BACKEND=own"}
			c.Display = func(g *engine.Game) (engine.Display, error) {
				return &fakeDisplay{Display: g.Display, eventLog: &events}, enterStage(g, "display")
			}
			c.Renderer = func(g *engine.Game) (draw.Renderer, error) {
				return &fakeRenderer{eventLog: &events}, enterStage(g, "renderer")
			}
			c.Physics = map[string]func(*engine.Game) (physics.Backend, error){
				"own": func(g *engine.Game) (physics.Backend, error) { return physics.None{}, enterStage(g, "physics") },
			}
			c.Load = func(g *engine.Game, l *engine.Loader) error {
				before := g.Store.Usage().Images
				images = func() int { return g.Store.Usage().Images - before }
				return errors.Join(load(g, l), enterStage(g, "load"))
			}
			c.Start = func(g *engine.Game) error { return enterStage(g, "start") }

			err := func() (err error) {
				defer func() {
					if cause := recover(); cause != nil {
						err = cause.(error)
					}
				}()
				g, err := engine.New(c)
				if err == nil {
					err = errors.Join(g.Close(), g.Close())
					assertEqual(t, "a frame after Close", g.Frame(), engine.ErrClosed)
				}
				return err
			}()
			assertEqual(t, "failing at "+failAt, errors.Is(err, injected), failAt != "")
			assertEqual(t, "the order", strings.Join(events, " "), expected)
			assertEqual(t, "the images left", images(), 0)
		}
	}
}

func writeSettings(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.txt")
	requireNoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestPropertiesComeFromCodeThenFileThenEnvironment(t *testing.T) {
	lives := 3
	f := startGame(t, func(c *engine.Config) {
		c.Properties = engine.Properties{Width: 100, Height: 100, TickRate: 100}
		c.OwnProperties = func(set *flag.FlagSet) { set.IntVar(&lives, "player.lives", lives, "") }
		c.SettingsFile = writeSettings(t, "\ufeff# Mine\r\n Screen.Height=200 \r\ntick_rate = 200\r\nscreen.scaling = Pixel-Perfect\r\n"+
			"window.vsync = Off\r\nphysics.gravity = \"0, 9.5\"\r\ninput.p1.fire = x\r\n")
		c.Environment = []string{"AKGL_TICK_RATE=300", "AKGL_PLAYER_LIVES=5", "AKGL_REPORT=", "OTHER=1"}
	})
	p := f.Properties
	assertEqual(t, "the sizes", [...]int{p.Width, p.Height, p.TickRate, lives, p.WindowWidth, p.WindowHeight}, [...]int{100, 200, 300, 5, 300, 600})
	assertEqual(t, "the scaling", p.Scaling, draw.PixelPerfect)
	assertEqual(t, "NoVSync", p.NoVSync, true)
	assertEqual(t, "the gravity", f.Physics.Settings().Gravity, geom.V(0, 9.5))
	assertEqual(t, "the binding", f.Devices.Controls().Bound(0, testgame.ActionFire.Control())[0], input.KeyX)
}

func TestInvalidPropertiesInCodeOrEnvironmentAreErrors(t *testing.T) {
	for message, config := range map[string]engine.Config{
		`in Config.Properties: screen.width cannot be "-1"`: {Properties: engine.Properties{Width: -1}},
		`did you mean "arcade"?`:                            {Properties: engine.Properties{Physics: "arcde"}},
		`the name "seed" is the engine's`:                   {OwnProperties: func(set *flag.FlagSet) { set.Int("seed", 0, "") }},
		`did you mean "AKGL_FRAMES"?`:                       {Environment: []string{"AKGL_FRAMS=1"}},
		"AKGL_PHYSICS_MAX_SLOPE":                            {Environment: []string{"AKGL_PHYSICS_MAX_SLOPE=45"}},
		"absent.replay":                                     {Environment: []string{"AKGL_REPLAY=absent.replay"}},
		"absent.txt":                                        {Environment: []string{"AKGL_SETTINGS=absent.txt"}},
	} {
		config.World = testgame.NewWorld()
		_, err := engine.New(config)
		assertErrorContains(t, err, message)
	}
}

func TestNewBindingsAreKeptBesideTheProperties(t *testing.T) {
	path := writeSettings(t, "tick_rate = 50 # mine\nWindow.Fullscreen = no")
	useFile := func(c *engine.Config) { c.SettingsFile = path }
	first := startGame(t, useFile)
	first.runFrames(1)
	requireNoError(t, first.Devices.Controls().Rebind(0, testgame.ActionFire.Control(), input.KeyF))
	first.Display.SetFullscreen(true)
	requireNoError(t, errors.Join(first.SaveProperties("window.fullscreen", "tick_rate"), first.Close()))

	second := startGame(t, useFile)
	second.Devices.Tap(input.KeyF)
	second.runFrames(1)
	assertEqual(t, "fire", second.Input.Pressed(testgame.ActionFire), true)
	assertEqual(t, "the tick rate", second.Properties.TickRate, 50)
	assertEqual(t, "fullscreen", second.Display.Fullscreen(), true)
}

func TestTheGameCanAnswerACloseRequest(t *testing.T) {
	for _, answers := range []bool{false, true} {
		asked := 0
		f := startGame(t, func(c *engine.Config) {
			c.Display = func(g *engine.Game) (engine.Display, error) { return &fakeDisplay{g.Display, new(eventLog), true}, nil }
			if answers {
				c.OnCloseRequest = func(*engine.Game) error { asked++; return nil }
			}
		})
		assertEqual(t, "quitting", f.Frame() == engine.ErrQuit, !answers)
		assertEqual(t, "asking", asked == 1, answers)
	}
}

// Each system has defaults of its own, for use without the engine.
func TestTheSystemsDefaultsAreTheSchemas(t *testing.T) {
	l := generated.DefaultLimits()
	assertEqual(t, "the defaults",
		[...]int{draw.DefaultQuads, draw.DefaultBatches, text.DefaultGlyphs, audio.DefaultTracks, input.DefaultEvents, tilemap.DefaultChanges},
		[...]int{l.Quads, l.Batches, l.Glyphs, l.Tracks, l.InputEvents, l.TileChanges})
}
