package draw_test

import (
	"fmt"
	"image"
	"log"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func Example() {
	store := draw.NewStore(&draw.Headless{})
	sheet, err := store.NewImage(image.NewRGBA(image.Rect(0, 0, 64, 16)))
	if err != nil {
		log.Fatal(err)
	}
	hero := sheet.Sub(image.Rect(16, 0, 32, 16))
	d := draw.NewList(store, draw.Config{})

	viewport := draw.NewViewport(image.Pt(1280, 720), image.Pt(320, 180), draw.PixelPerfect)
	camera := draw.Camera{Bounds: geom.R(0, 0, 2000, 180)}
	pos := geom.V(500, 120)
	camera.Follow(pos, viewport.Size, 1.0/60)

	d.Begin(draw.Frame{Viewport: viewport, View: camera.View(viewport.Size)})
	fmt.Println("visible:", d.Visible())
	d.Sprite(hero, draw.Sprite{Pos: pos, Origin: geom.V(8, 16), Flip: draw.FlipX})
	d.FillCircle(pos, 20, geom.RGB(0xffcc00).Fade(0.3))
	d.HUD()
	d.FillRect(geom.R(4, 4, 60, 6), geom.RGB(0xcc2222))
	d.End()
	fmt.Printf("%+v\n", d.Stats())
	// Output:
	// visible: {340 0 320 180}
	// {Quads:3 DrawCalls:2}
}
