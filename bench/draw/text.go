package main

import (
	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func init() {
	// 2,000 glyphs of Go Regular at 16 px, as 100 labels whose text changes in
	// every frame. Both glyph caches are warm. The time
	// is the whole frame's CPU cost, per glyph.
	rows = append(rows, row{name: "draw/text", target: 5, scope: windowed.FrameWithoutRasterizer, itemCount: scene.LabelCount * scene.LabelLength, load: loadLabels})
}

func loadLabels(store *draw.Store) frameFunc {
	r := harness.Must(text.NewRenderer(store, text.Config{}))
	return func(d *draw.List, frameIndex int) {
		var buffer [scene.LabelLength]byte
		for i := range scene.LabelCount {
			label, x, y := scene.AppendLabel(buffer[:0], i, frameIndex)
			r.DrawBytes(d, label, geom.V(x, y), text.Style{Size: scene.TextSize}, geom.RGB(0xffffff))
		}
	}
}
