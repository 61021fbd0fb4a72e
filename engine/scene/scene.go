// Package scene draws a world's map and actors through a camera.
//
// It reads the pools and never writes to them, so a simulation gives the same
// result however often it is drawn. Games use it through engine.Game.
package scene

import (
	"image"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Config describes a [Renderer].
type Config struct {
	List   *draw.List
	Pools  *generated.World
	Assets *asset.Manager
	// DrawCustom, if set, adds to each frame after the map and the actors.
	DrawCustom func(*draw.List)
}

// A Frame is the moment to draw, and how.
type Frame struct {
	Viewport   draw.Viewport
	View       draw.View
	Background geom.Color // unless the level's map has one
	Level      *level.Level
	Options    simulation.Options
	// Fraction interpolates actors from their previous transform, at 0, to
	// their present one, at 1.
	Fraction float32
	// Time is the simulated seconds, for animated tiles.
	Time float64
}

// A Renderer draws frames. It does not allocate.
type Renderer struct {
	config   Config
	sortKeys []uint64 // an actor's y in the high half and its slot in the low
}

// NewRenderer allocates a Renderer.
func NewRenderer(config Config) *Renderer {
	return &Renderer{config: config, sortKeys: make([]uint64, config.Pools.Actor.Core().Cap())}
}

// Draw draws the map, the actors and Config.DrawCustom, and submits them. It
// returns the first invalid use of the draw list.
func (r *Renderer) Draw(f *Frame) error {
	d, background := r.config.List, f.Background
	if tiles := f.Level.Tiles; tiles != nil && tiles.Background.A != 0 {
		background = tiles.Background
	}
	d.Begin(draw.Frame{Viewport: f.Viewport, View: f.View, Background: background})
	initial := d.State()
	if f.Level.Map != nil {
		f.Level.Map.Draw(d, f.Time)
		d.Restore(initial)
	}
	r.drawActors(f)
	if r.config.DrawCustom != nil {
		d.SetLayer(simulation.Layers - 1)
		r.config.DrawCustom(d)
		d.Restore(initial)
	}
	d.End()
	return d.TakeMistake()
}

// GetStats returns the draw calls and quads of the last frame.
func (r *Renderer) GetStats() draw.Stats { return r.config.List.Stats() }

// ReadPixels returns the last frame's pixels. It allocates.
func (r *Renderer) ReadPixels() (*image.RGBA, error) { return r.config.List.Screenshot() }
