package scene_test

import (
	"image"
	"testing"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/scene"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func newCamera(p *testgame.Parts, presentation *scene.Presentation) *scene.CameraController {
	camera := scene.NewCameraController(presentation, &p.Pools.Actor, geom.Vec2{})
	camera.Viewport = draw.NewViewport(image.Pt(200, 100), image.Pt(200, 100), draw.Fit)
	return camera
}

func TestDrawingInterpolatesAndLeavesTheWorldUnchanged(t *testing.T) {
	p := testgame.NewParts(t)
	h, a, _ := p.Pools.Actor.Spawn()
	a.Sprite, a.LastPos, a.Pos, a.Teleported = p.Assets.FindSprite("spin"), geom.V(10, 0), geom.V(50, 0), false
	before, hash := *a, p.World.Hash()

	camera := newCamera(p, new(scene.Presentation))
	camera.Update(h, 0.25, 0.1)
	renderer := scene.NewRenderer(scene.Config{List: draw.NewList(p.Store, draw.Config{}), Pools: p.Pools, Assets: p.Assets})
	err := renderer.Draw(&scene.Frame{Viewport: camera.Viewport, View: camera.View, Level: &level.Level{}, Options: simulation.Options{SortByY: 1}, Fraction: 0.25})
	if err != nil || len(p.Quads) != 1 || p.Quads[0].A != geom.V(16, -4) || camera.View.Center != geom.V(20, 0) {
		t.Errorf("the quads are %+v, the view %+v and the error %v; expected one quad and the view centered on (20, 0)", p.Quads, camera.View, err)
	}
	if *a != before || p.World.Hash() != hash {
		t.Error("drawing changed the world")
	}
}

func TestTheCameraSnapsOnlyAfterAnObservedTeleport(t *testing.T) {
	for _, teleported := range []bool{false, true} {
		p, presentation := testgame.NewParts(t), new(scene.Presentation)
		camera := newCamera(p, presentation)
		presentation.Camera.Lag = 1
		h, a, _ := p.Pools.Actor.Spawn()
		camera.Update(h, 1, 0.01)
		a.Pos, a.Teleported = geom.V(500, 0), teleported
		camera.ObserveTarget(h)
		a.Teleported = false // The next tick clears it.
		if camera.Update(h, 1, 0.01); (camera.View.Center == a.Pos) != teleported {
			t.Errorf("with Teleported %v the view's center is %v", teleported, camera.View.Center)
		}
	}
}
