package scene

import (
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Presentation is the variables that a game shares with its view. engine.Game
// embeds it. The game may change them at any time, and they are not saved.
type Presentation struct {
	// Background is the color behind everything, unless the map has one.
	Background geom.Color
	// Camera is the default Viewer. It starts with the world's origin at the top
	// left of the screen, and a level's map becomes its bounds.
	Camera draw.Camera
	// Viewer chooses what the screen shows. It starts as &Camera.
	Viewer draw.Viewer
}

// A CameraController moves a Presentation's camera after an actor, and keeps the
// view that results.
type CameraController struct {
	// Viewport maps the screen to the framebuffer. The owner keeps it current.
	Viewport draw.Viewport
	// View is the result of the last Update.
	View draw.View

	presentation *Presentation
	actors       *pool.Pool
	smoothing    bool // the camera eases toward its target, and does not snap to it
}

// NewCameraController makes p's Camera its Viewer, centered on center.
func NewCameraController(p *Presentation, actors *generated.ActorPool, center geom.Vec2) *CameraController {
	p.Camera.Center, p.Viewer = center, &p.Camera
	return &CameraController{presentation: p, actors: actors.Core()}
}

func (c *CameraController) getActor(h generated.ActorHandle) *generated.Actor {
	return pool.Get(c.actors, pool.Items[generated.Actor](c.actors), pool.Handle(h))
}

// EnterLevel bounds the camera by l's map, and makes the next Update snap.
func (c *CameraController) EnterLevel(l *level.Level) {
	c.smoothing, c.presentation.Camera.Bounds = false, geom.Rect{}
	if l.Tiles != nil && !l.Tiles.Infinite {
		c.presentation.Camera.Bounds = l.Tiles.Bounds()
	}
}

// ObserveTarget makes the next Update snap if the target has teleported. Call it
// before each tick, since a tick clears the actor's Teleported flag.
func (c *CameraController) ObserveTarget(target generated.ActorHandle) {
	if a := c.getActor(target); a != nil && a.Teleported {
		c.smoothing = false
	}
}

// Update moves the camera toward the target's interpolated position, if the
// target is live, over some seconds of real time. Then it sets View.
func (c *CameraController) Update(target generated.ActorHandle, fraction, seconds float32) {
	if a := c.getActor(target); a != nil {
		camera := &c.presentation.Camera
		position, _, _ := Interpolate(a, fraction)
		if a.Teleported || !c.smoothing {
			camera.Center = position
		}
		camera.Follow(position, c.Viewport.Size, seconds)
		c.smoothing = true
	}
	c.View = c.presentation.Viewer.View(c.Viewport.Size)
}

// ConvertPixel converts a framebuffer pixel to screen and world coordinates.
func (c *CameraController) ConvertPixel(pixel geom.Vec2) (screen, world geom.Vec2) {
	screen = c.Viewport.ToScreen(pixel)
	return screen, c.View.ToWorld(screen, c.Viewport.Size)
}
