package main

import (
	"io/fs"
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/engine/tilemap"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go tool akglgen

const (
	panSpeed         = 900 // screen units a second
	zoomStep         = 1.2 // for a notch of the wheel
	notchesPerSecond = 8   // while a zoom key is held
	minZoom, maxZoom = 1.0 / 4096, 64
)

// A viewer shows a map without spawning its objects, so it needs no schema of
// the map's game.
type viewer struct { //akgl:ignore It moves only the camera.
	tiles  *tilemap.Map
	cursor geom.Vec2 // in the last tick
}

// loadSource skips the search for a project, which would list every directory
// above the map. Class defaults do not affect the image.
func loadSource(fsys fs.FS, name string) (*tiled.Map, error) {
	return (&tiled.Reader{FS: fsys, IgnoreProject: true}).LoadMap(name)
}

func viewMap(fsys fs.FS, name string) error {
	source, err := loadSource(fsys, name)
	if err != nil {
		return err
	}
	return desktop.Run(makeConfig(fsys, source))
}

func makeConfig(fsys fs.FS, source *tiled.Map) engine.Config {
	var v viewer
	return engine.Config{
		World:      NewWorld(),
		Properties: engine.Properties{Width: 1280, Height: 720, Scaling: draw.Expand, Physics: "none", Mute: true, MinFPS: -1},
		Start: func(g *engine.Game) (err error) {
			if v.tiles, err = tilemap.New(fsys, source, g.Store, tilemap.Config{NoCollision: true}); err != nil {
				return err
			}
			if g.Background = geom.RGB(0x303038); source.Background.A != 0 {
				g.Background = source.Background
			}
			v.fitMap(g)
			return nil
		},
		Update: v.update,
		Draw:   func(g *engine.Game, d *draw.List) { v.tiles.Draw(d, g.Time()) },
	}
}

// fitMap shows the whole map, at an integer zoom if it is small.
func (v *viewer) fitMap(g *engine.Game) {
	bounds := v.tiles.Bounds()
	zoom := min(g.Screen().X/max(bounds.W, 1), g.Screen().Y/max(bounds.H, 1))
	if zoom > 1 {
		zoom = min(float32(math.Floor(float64(zoom))), 4)
	}
	g.Camera.Center, g.Camera.Zoom = bounds.Center(), max(zoom, minZoom)
}

func (v *viewer) update(g *engine.Game) error {
	in, camera := &g.Input, &g.Camera
	pan := in.Vector(AxisPanX, AxisPanY).Scale(panSpeed * g.DT())
	if in.Held(ActionDrag) && !in.Pressed(ActionDrag) {
		pan = pan.Add(v.cursor.Sub(in.Cursor()))
	}
	v.cursor = in.Cursor()
	camera.Center = camera.Center.AddScaled(pan, 1/camera.Zoom)

	zoomAbout(camera, in.Cursor().Sub(g.Screen().Scale(0.5)), in.Wheel().Y)
	zoomAbout(camera, geom.Vec2{}, in.Axis(AxisZoom)*notchesPerSecond*g.DT())
	switch {
	case in.Pressed(ActionFullSize):
		camera.Zoom = 1
	case in.Pressed(ActionFit):
		v.fitMap(g)
	case in.Pressed(ActionQuit):
		g.Quit()
	}
	return nil
}

// zoomAbout zooms in by some wheel notches, and keeps fixed the world point at
// offset from the center of the screen.
func zoomAbout(camera *draw.Camera, offset geom.Vec2, notches float32) {
	zoom := min(max(camera.Zoom*float32(math.Pow(zoomStep, float64(notches))), minZoom), maxZoom) //akgl:ignore It moves only the camera.
	camera.Center, camera.Zoom = camera.Center.AddScaled(offset, 1/camera.Zoom-1/zoom), zoom
}
