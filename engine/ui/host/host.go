// Package host is the interface between the engine and package ui, so that neither
// imports the other and a game without a user interface links none of it. Games
// need it only to supply a toolkit of their own.
package host

import (
	"flag"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Layer is a user interface over a game of type G. It is part of the view: it
// runs in frames, never in ticks. Only DeclareProperties, Open and Close may allocate.
type Layer[G any] interface {
	// DeclareProperties declares the layer's own settings, before they are read.
	DeclareProperties(set *flag.FlagSet)
	// Open runs after the game's assets have loaded. It returns the layer's limits.
	Open(game G, services Services) ([]*limit.Counter, error)
	// HandleInput runs before a frame's ticks.
	HandleInput(seconds float32)
	// Update runs after a frame's ticks.
	Update()
	// Draw draws the result of the last Update. It may run more than once in a frame.
	Draw(d *draw.List)
	// Close writes any unsaved settings.
	Close()

	// FindWidget returns the first widget with the given label that can receive input,
	// or else the first with that label.
	FindWidget(label string) (Widget, bool)
	// FocusWidget scrolls to the widget that FindWidget returns, and gives it the
	// focus if it is in the active menu.
	FocusWidget(label string) (Widget, bool)
	// ListLabels returns the label of every widget. It allocates.
	ListLabels() []string
}

// A Widget describes a widget to a test.
type Widget struct {
	// Value is the text beside the label: a slider's number, a choice's option, a
	// text field's contents, an item's detail, or "on" or "off" for a toggle or a tab.
	// It is valid until the next frame.
	Value string
	// Bounds is in screen units, and CenterPixel is its center in framebuffer pixels.
	Bounds      geom.Rect
	CenterPixel geom.Vec2
	// IsEnabled reports that the widget is interactive, not disabled, and not under a menu.
	IsEnabled bool
	IsFocused bool
}

// Services are the parts of a game that a Layer uses.
type Services struct {
	Game
	// WidgetCapacity and TextCapacity are the schema's engine.widgets and engine.widget_text.
	WidgetCapacity, TextCapacity int

	Devices *input.Collector
	Audio   *audio.Mixer
	Text    *text.Renderer
	Store   *draw.Store
	Saves   *save.World
	// Strings is nil if the schema has no strings block.
	Strings   *locale.Catalog
	TextInput *input.TextInput
	// LogicalSize is the screen size of the game's properties, before any expansion to the window.
	LogicalSize geom.Vec2
	// Viewport is updated by the engine in every frame.
	Viewport *draw.Viewport
}

// Game is the methods of a game that a Layer calls.
type Game interface {
	// Loading runs work, which may allocate.
	Loading(work func() error) error
	// LogError logs err as a warning. It counts as loading.
	LogError(err error)
	// SetLanguage changes the language of Services.Strings. It counts as loading.
	SetLanguage(tag string) error
	// SaveControls writes the bindings to the settings file.
	SaveControls() error
	// SaveProperties writes the named properties to the settings file.
	SaveProperties(names ...string) error
	// GetButtonLabel returns the name of b in the current language.
	GetButtonLabel(b input.Button) string
	// GetDisplayMode returns the window's settings.
	GetDisplayMode() DisplayMode
	// SetDisplayMode changes the window's settings.
	SetDisplayMode(mode DisplayMode)
}

// A DisplayMode is the window's settings that a player can change during play.
type DisplayMode struct{ IsFullscreen, HasVSync bool }
