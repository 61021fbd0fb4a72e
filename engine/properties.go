package engine

import (
	"cmp"
	"flag"
	"fmt"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/property"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Properties are a game's settings. Zero fields take their defaults. Each has
// a name for the settings file, given here, and an environment variable:
// window.max_fps is AKGL_WINDOW_MAX_FPS.
type Properties struct {
	Width, Height int          // screen.width, screen.height: the logical size; 640 by 360
	Scaling       draw.Scaling // screen.scaling: fit, pixel_perfect or expand
	Filter        draw.Filter  // screen.filter: nearest, linear or mipmap

	// window.width, window.height: the default is the largest whole multiple
	// of the screen that fits 1280 by 720, or else the screen's own size.
	WindowWidth, WindowHeight int
	Fullscreen                bool  // window.fullscreen
	NoVSync                   bool  // window.vsync, inverted
	MaxFPS                    int   // window.max_fps: 0 is the monitor's rate, and -1 no limit
	Icon                      Asset // window.icon: the default is icon.png, if there is one
	Mute                      bool  // sound.mute: open no sound device

	Language string // language: a BCP 47 tag; the default is the system's

	TickRate int   // tick_rate: ticks per second; 60
	CatchUp  int   // catch_up: the maximum ticks that one slow frame runs; 8, or 2/15 of TickRate if more
	MinFPS   int   // min_fps: below this, Config.OnSlow runs; 30, and -1 for never
	Seed     int64 // seed: for Game.Random; -1 picks a new one each run

	Physics        string    // physics.backend: "arcade", "none" or a key of Config.Physics
	Gravity        geom.Vec2 // physics.gravity: in pixels per second squared, as "0, 900"
	Fall           float32   // physics.fall: the same for the elevation of 3D bodies
	MaxSlope       float32   // physics.max_slope: the steepest floor in radians; 0 is 50 degrees
	NoSleep        bool      // physics.sleep, reversed: keeps every rigid body awake
	Substeps       int       // physics.substeps: how often a tick solves the rigid bodies; 4 by default
	PhysicsWorkers int       // physics.workers: the goroutines that share a step; 0 chooses from the processor count

	Overlay    bool         // overlay.shown: start with the overlay open
	OverlayKey input.Button // overlay.key: f3
	// overlay.outlines, inverted. Shift and the overlay's key change it while the overlay is open.
	NoOverlayOutlines bool

	// saves.folder: where slots are kept. The default is the game's own directory.
	// A replay writes to a temporary one instead.
	SaveFolder string

	SyncTest bool // sync_test: roll back and repeat every tick, and fail if the worlds differ

	Frames     int    // frames: quit after this many
	Screenshot string // screenshot: write the last frame to this PNG file
	Report     string // report: write the play report to this file
	Record     string // record: record the input to this file
	Replay     string // replay: play the input from this file, and then quit
}

// The limits of the properties.
const (
	maxSide         = 16384
	maxAcceleration = 1e14 // so that gravity and fall together are within the limit of package physics
	maxSlopeRadians = 1.55
)

// createFlagSet fills in p's defaults, and returns the set that reads and writes p.
func (p *Properties) createFlagSet() *flag.FlagSet {
	p.Width, p.Height = cmp.Or(p.Width, 640), cmp.Or(p.Height, 360)
	p.TickRate, p.MinFPS = cmp.Or(p.TickRate, 60), cmp.Or(p.MinFPS, 30)
	p.Physics, p.OverlayKey = cmp.Or(p.Physics, "arcade"), cmp.Or(p.OverlayKey, input.KeyF3)
	p.Substeps = cmp.Or(p.Substeps, physics.DefaultSubsteps)

	set := flag.NewFlagSet("properties", flag.ContinueOnError)
	for name, value := range map[string]flag.Value{
		"screen.width":      property.Int(&p.Width, 1, maxSide),
		"screen.height":     property.Int(&p.Height, 1, maxSide),
		"screen.scaling":    property.Choice(&p.Scaling, "fit", "pixel_perfect", "expand"),
		"screen.filter":     property.Choice(&p.Filter, "nearest", "linear", "mipmap"),
		"window.width":      property.Int(&p.WindowWidth, 0, maxSide),
		"window.height":     property.Int(&p.WindowHeight, 0, maxSide),
		"window.fullscreen": property.Bool(&p.Fullscreen, true),
		"window.vsync":      property.Bool(&p.NoVSync, false),
		"window.max_fps":    property.Int(&p.MaxFPS, -1, 10_000),
		"window.icon":       property.Text(&p.Icon),
		"sound.mute":        property.Bool(&p.Mute, true),
		"language":          property.Text(&p.Language),
		"tick_rate":         property.Int(&p.TickRate, 1, 10_000),
		"catch_up":          property.Int(&p.CatchUp, 0, 10_000),
		"min_fps":           property.Int(&p.MinFPS, -1, 10_000),
		"seed":              property.Int(&p.Seed, -1, 1<<63-1),
		"physics.backend":   property.Text(&p.Physics),
		"physics.gravity":   property.Vec2(&p.Gravity, maxAcceleration),
		"physics.fall":      property.Float(&p.Fall, -maxAcceleration, maxAcceleration, "pixels per second squared"),
		"physics.max_slope": property.Float(&p.MaxSlope, 0, maxSlopeRadians, "radians (45° is 0.785)"),
		"physics.sleep":     property.Bool(&p.NoSleep, false),
		"physics.substeps":  property.Int(&p.Substeps, 1, physics.MaxSubsteps),
		"physics.workers":   property.Int(&p.PhysicsWorkers, 0, physics.MaxWorkers),
		"overlay.shown":     property.Bool(&p.Overlay, true),
		"overlay.key":       buttonValue{&p.OverlayKey},
		"overlay.outlines":  property.Bool(&p.NoOverlayOutlines, false),
		"saves.folder":      property.Text(&p.SaveFolder),
		"sync_test":         property.Bool(&p.SyncTest, true),
		"frames":            property.Int(&p.Frames, 0, 1<<31-1),
		"screenshot":        property.Text(&p.Screenshot),
		"report":            property.Text(&p.Report),
		"record":            property.Text(&p.Record),
		"replay":            property.Text(&p.Replay),
	} {
		set.Var(value, name, "")
	}
	return set
}

// setDefaultWindowSize fills in the window's size, at the screen's aspect ratio
// if only one side is given.
func (p *Properties) setDefaultWindowSize() {
	if p.WindowWidth == 0 && p.WindowHeight == 0 {
		p.WindowWidth = p.Width * max(1, min(1280/p.Width, 720/p.Height))
	}
	p.WindowWidth = cmp.Or(p.WindowWidth, min(max(1, p.WindowHeight*p.Width/p.Height), maxSide))
	p.WindowHeight = cmp.Or(p.WindowHeight, min(max(1, p.WindowWidth*p.Height/p.Width), maxSide))
}

type buttonValue struct{ button *input.Button }

func (v buttonValue) String() string { return v.button.String() }

func (v buttonValue) Set(text string) error {
	binding, err := input.ParseBinding(text)
	if err != nil {
		return fmt.Errorf("expected a button such as f3: %w", err)
	}
	*v.button = binding.Button
	return nil
}
