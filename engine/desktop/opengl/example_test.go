package opengl_test

import (
	"fmt"
	"image"
	"log"

	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// One frame in a window, without the engine.
func Example() {
	w, err := window.Open(window.Config{Title: "A disc", Width: 320, Height: 180})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	renderer, err := opengl.New()
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()

	d := draw.NewList(draw.NewStore(renderer), draw.Config{})
	d.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(w.FramebufferSize()), image.Pt(320, 180), draw.Fit)})
	d.FillCircle(geom.V(0, 0), 40, geom.RGB(0xffcc00))
	d.End()
	w.Swap()
	fmt.Printf("%+v\n", d.Stats())
	// Output: {Quads:1 DrawCalls:1}
}
