package engine

import (
	"errors"
	"flag"
	"io/fs"
	"slices"
	"sync/atomic"
	"time"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/metrics"
	"github.com/akgl-go/akgl/engine/overlay"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/recorder"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/scene"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/engine/text"
)

// A Game is a running world with its devices. Make one with [New], and use it
// on that goroutine; only Flags, [Game.Do] and [Game.Quit] are for others.
type Game struct {
	// State has the fields Input, Random, Flags, Follow, Options, Paused and TimeScale.
	simulation.State
	// Presentation has the fields Background, Camera and Viewer.
	scene.Presentation

	// Properties are the settings in effect. They are for reading.
	Properties Properties
	// Devices gathers input between ticks, and holds the players' bindings.
	Devices *input.Collector
	// TextInput is the clipboard and the input method editor, for text fields.
	TextInput *input.TextInput
	Audio     *audio.Mixer
	Text      *text.Renderer
	// Strings holds the translations. It is nil unless the schema has a strings: block.
	Strings *locale.Catalog
	Physics *physics.Space
	Display Display
	// Store holds the images and shaders, which a [Loader] fills.
	Store *draw.Store
	// Level is the current level. It is never nil.
	Level *Level

	dev devSession // empty, except in a build by akglgen dev

	// The parts. None of them refers to Game.
	session       *simulation.Session
	simulation    *simulation.Simulation[*Game]
	assets        *asset.Manager
	levels        *level.Manager
	camera        *scene.CameraController
	scene         *scene.Renderer
	overlay       *overlay.Overlay
	recorder      *recorder.Recorder
	tickObservers []system.TickObserver
	metrics       metrics.Metrics
	timeline      *rollback.Timeline // nil except in a netplay session or a sync test
	driver        rollback.Driver    // the netplay session, if any
	clock         clock
	dt            float32
	log           logger

	config             Config
	declaration        *Declaration
	files              fs.FS
	propertySet        *flag.FlagSet     // reads and writes Properties, and the game's own
	savedBindings      []input.Button    // as in the settings file
	startupDefinitions map[string]string // those that every online peer must have
	closers            []func() error    // in the order of opening

	worldLock       chan struct{} // is full while a frame, a tick or Do uses the world
	quit            atomic.Bool
	closed          bool
	watchingSignals bool
	running         bool // inside a frame or a tick
	hasRunTick      bool

	deviceInput, replayInput input.State   // the frame loop's buffers
	lastFrame                time.Time     // when Frame last read the time, plus the loading since
	profileCooldown          time.Duration // until a frame may write the profile again
	loading                  loadingState
	isTickRunning            bool  // for Strings, which a tick must not read
	slowFrameLogged          bool  // in the current second
	deferredErr              error // the first error that its call could not return
}

// Identity returns the game's name, version and URI from its schema.
func (g *Game) Identity() save.Game { return g.declaration.Saves.Game() }

// Close writes the screenshot and the report that the properties ask for, and
// any changed bindings, and frees all that the game holds. The world can still
// be saved. Closing twice is harmless. Inside a frame or a tick, use [Game.Quit].
func (g *Game) Close() (err error) {
	if err := g.beginRun(); err == ErrClosed {
		return nil
	} else if err != nil {
		return err
	}
	defer g.endRun()
	driverErr := g.closeDriver() // This returns the world to its last confirmed tick.
	g.closed = true
	g.metrics.Allocations.Stop()
	defer func() {
		for _, closer := range slices.Backward(g.closers) {
			err = errors.Join(err, closer())
		}
	}()
	if g.Frames() == 0 && !g.hasRunTick {
		return driverErr
	}
	return errors.Join(driverErr, g.declaration.Saves.CloseAutosaves(), g.writeReport(), g.writeScreenshot(), g.SaveControls())
}
