package engine

import (
	"flag"
	"image"
	"io"
	"io/fs"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/ui/host"
)

// Config describes a game. Only World is needed. An error from any of its
// functions ends the frame, or the start-up, that called it.
type Config struct {
	// World is the game's generated NewWorld().
	World World
	// Properties are the settings made in code. The file and then the
	// environment override them.
	Properties Properties

	// Load loads what the whole game needs, once.
	Load func(g *Game, l *Loader) error
	// Start runs after Load, to spawn things or change to the first level.
	Start func(g *Game) error
	// LoadLevel loads what one level needs beside its map. It runs before a
	// level begins, and before a save of it is loaded, while the old level is
	// still there. It must not change the world.
	LoadLevel func(g *Game, l *Loader, level *Level) error
	// StartLevel runs once [Game.ChangeLevel] has spawned the map's objects.
	// It does not run when a save is loaded.
	StartLevel func(g *Game) error
	// EnterLevel runs after StartLevel, and after a load or a copy has brought
	// another level. It is for what is not saved, such as the music.
	EnterLevel func(g *Game) error
	// Update runs first in every tick, while paused too.
	Update func(g *Game) error
	// AfterTick runs last in every tick, while paused too. A save or a snapshot
	// made here continues exactly as the running game does.
	AfterTick func(g *Game) error
	// Draw adds to each frame, after the map and the actors. It starts in world
	// units on the top actor layer, and must not change the world.
	Draw func(g *Game, d *draw.List)
	// UI is the game's menus, from ui.New. It sees input before the ticks do,
	// and is drawn over everything else.
	UI host.Layer[*Game]

	// OnContact gets each contact that began or ended in the physics step.
	OnContact func(g *Game, e *physics.Event) error
	// OnSpriteEnd runs when an actor's sprite has played its last pass.
	OnSpriteEnd func(g *Game, actor ActorHandle) error
	// OnCloseRequest runs in the tick after the player asks to close the
	// window, which stays open until [Game.Quit]. The default quits.
	OnCloseRequest func(g *Game) error
	// OnSlow runs in each frame while [Game.FPS] is below Properties.MinFPS,
	// but never in the first second. The default logs, once a second.
	OnSlow func(g *Game, fps int)
	// OnLimit runs once for each of the engine's own limits that refuses
	// something. The game continues. The default logs it.
	OnLimit func(g *Game, c *limit.Counter)
	// OnLoading runs as [Game.Loading] begins and ends.
	OnLoading func(g *Game, loading bool)

	// Display opens the window; package desktop sets it. With none, the game
	// runs headless.
	Display func(g *Game) (Display, error)
	// Renderer makes the drawing back end, after Display. The default is
	// OpenGL in package desktop, and otherwise [draw.Headless].
	Renderer func(g *Game) (draw.Renderer, error)
	// Physics holds the game's own back ends, which Properties.Physics can
	// name beside "arcade" and "none".
	Physics map[string]func(g *Game) (physics.Backend, error)

	// Assets replaces the schema's embedded directory, as with [os.DirFS].
	Assets fs.FS
	// SettingsFile holds the player's properties and bindings, and need not
	// exist. Package desktop defaults it to settings.txt in the game's directory.
	// AKGL_SETTINGS names another.
	SettingsFile string
	// OwnProperties declares the game's own properties, which the file and the
	// environment then set like the engine's.
	OwnProperties func(set *flag.FlagSet)
	// Environment replaces [os.Environ] unless it is nil.
	Environment []string
	// Log takes the engine's warnings. The default is standard error.
	Log io.Writer
}

// A Display is where a game is shown, and where its input comes from. Apart
// from Close, its methods run in frames and must not allocate. A Display
// that implements [input.TextBackend] also serves Game.TextInput.
type Display interface {
	// Poll passes the input that has arrived to the game's Devices, and reports
	// whether the player has asked to close the window.
	Poll() (closeRequested bool)
	// Framebuffer returns the size to draw at, in pixels.
	Framebuffer() image.Point
	// Present shows what has been drawn, and waits until the next frame is due.
	Present()
	// Fullscreen reports whether the game fills a monitor.
	Fullscreen() bool
	// SetFullscreen changes between a window and the whole monitor.
	SetFullscreen(on bool)
	// SetVSync sets whether Present waits for the monitor. It should also update
	// the game's Properties.NoVSync, which [Game.SaveProperties] stores.
	SetVSync(on bool)
	// SetTitle changes the window's title, which starts as the game's name.
	SetTitle(title string)
	// SetCursorVisible shows or hides the mouse pointer over the window.
	SetCursorVisible(visible bool)
	// Close frees all that the Display holds.
	Close() error
}

// headlessDisplay is the Display of a game with no window. It is the logical screen.
type headlessDisplay struct {
	size       image.Point
	properties *Properties
}

func (*headlessDisplay) Poll() bool                 { return false }
func (h *headlessDisplay) Framebuffer() image.Point { return h.size }
func (*headlessDisplay) Present()                   {}
func (h *headlessDisplay) Fullscreen() bool         { return h.properties.Fullscreen }
func (h *headlessDisplay) SetFullscreen(on bool)    { h.properties.Fullscreen = on }
func (h *headlessDisplay) SetVSync(on bool)         { h.properties.NoVSync = !on }
func (*headlessDisplay) SetTitle(string)            {}
func (*headlessDisplay) SetCursorVisible(bool)      {}
func (*headlessDisplay) Close() error               { return nil }
