package main

import (
	"image"
	"log"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
)

// runFrames draws the row's scene until the timer has no more requests.
func (r row) runFrames() {
	w := harness.Must(window.Open(window.Config{Title: r.name, Width: scene.Width, Height: scene.Height, NoVSync: true}))
	defer w.Close()
	renderer := harness.Must(opengl.New())
	defer renderer.Close()
	store := draw.NewStore(renderer)
	d := draw.NewList(store, draw.Config{Quads: 1 << 18})
	drawFrame := r.load(store)
	viewport := draw.NewViewport(image.Pt(w.FramebufferSize()), image.Pt(scene.Width, scene.Height), draw.Fit)
	for timer := new(windowed.Timer); ; {
		w.Poll()
		d.Begin(draw.Frame{Viewport: viewport, View: draw.View{Center: viewport.Size.Scale(0.5)}})
		if windowed.IsScreenshotRun() {
			drawFrame(d, 0)
			d.End()
			windowed.WriteScreenshot(harness.Must(d.Screenshot()).Pix)
			break
		}
		if !timer.TimeFrame(func(frameIndex int) { drawFrame(d, frameIndex) }) {
			break
		}
		d.End()
		w.Swap()
	}
	for _, c := range d.Limits() {
		if c.Refusals > 0 {
			log.Fatalf("%s dropped %d draws; expected 0: %v", r.name, c.Refusals, c.Refuse())
		}
	}
}
