package text_test

import (
	"fmt"
	"image"
	"log"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// In a game the engine makes the list and the renderer, which is Game.Text.
func Example() {
	store := draw.NewStore(&draw.Headless{})
	d := draw.NewList(store, draw.Config{})
	r, err := text.NewRenderer(store, text.Config{})
	if err != nil {
		log.Fatal(err)
	}

	d.Begin(draw.Frame{Viewport: draw.NewViewport(image.Pt(640, 360), image.Point{}, draw.Fit)})
	d.HUD()
	r.Draw(d, "Game over", d.Size().Scale(0.5), text.Style{Size: 48, Align: text.Center, Anchor: text.Middle}, geom.RGB(0xffffff))
	d.End()
	fmt.Println(d.Stats().Quads, "glyphs")
	// Output: 8 glyphs
}

func ExampleBuffer() {
	var b text.Buffer
	b.Add("Score ").Grouped(1250000, ',').Add("  Time ").Time(83.25, 1)
	fmt.Printf("%s\n", b.Bytes())
	// Output: Score 1,250,000  Time 1:23.2
}
