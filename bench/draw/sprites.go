package main

import (
	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
	"github.com/akgl-go/akgl/engine/bulk"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func init() {
	rows = append(rows,
		// 100,000 moving sprites of 32 px, each from one of 8 images at random.
		// The time is per sprite, of the drawing calls only.
		row{name: "draw/submit", target: 30, scope: windowed.DrawCalls, itemCount: 100_000, load: newSpriteLoader(100_000)},
		// The whole of that frame, with the rasterizer disabled.
		row{name: "draw/frame-noraster", target: 6, scope: windowed.FrameWithoutRasterizer, itemCount: 1, load: newSpriteLoader(100_000)},
		// That frame with one call for all the sprites, which also culls them.
		row{name: "draw/bulk", target: 10, scope: windowed.FrameWithoutRasterizer, itemCount: 1, load: loadSpriteBatch},
		// The whole frame with 10,000 such sprites.
		row{name: "draw/frame", target: 1.1, scope: windowed.WholeFrame, itemCount: 1, load: newSpriteLoader(10_000)},
		// 10,000 shapes of about 20 px: a quarter each of filled rectangles,
		// lines and filled circles, and an eighth each of outlined rectangles
		// and circles. The time is the whole frame's CPU cost, per shape.
		row{name: "draw/shapes", target: 5, scope: windowed.FrameWithoutRasterizer, itemCount: 10_000, load: loadShapes},
	)
}

// newSpriteLoader is not inlined, because Go does not inline calls within the
// closures of an inlined function.
//
//go:noinline
func newSpriteLoader(count int) func(*draw.Store) frameFunc {
	return func(store *draw.Store) frameFunc {
		var images [8]draw.Image
		for i, src := range scene.GenerateImages() {
			images[i] = harness.Must(store.NewImage(src))
		}
		items := scene.GenerateItems(count)
		return func(d *draw.List, frameIndex int) {
			offsetX := scene.GetOffsetX(frameIndex)
			for i := range items {
				item := &items[i]
				d.Sprite(images[item.Kind], draw.Sprite{Pos: geom.V(item.X+offsetX, item.Y)})
			}
		}
	}
}

func loadSpriteBatch(store *draw.Store) frameFunc {
	type sprite struct {
		pos  geom.Vec2
		kind uint8
	}
	var appearances []bulk.Appearance
	for _, src := range scene.GenerateImages() {
		appearances = append(appearances, bulk.Appearance{Image: harness.Must(store.NewImage(src)), Offset: geom.V(scene.SpriteSize/2, scene.SpriteSize/2)})
	}
	var sprites []sprite
	for _, item := range scene.GenerateItems(100_000) {
		sprites = append(sprites, sprite{geom.V(item.X, item.Y), item.Kind})
	}
	batch := bulk.NewBatch(nil, func(s *sprite) bulk.Fields { return bulk.Fields{Pos: &s.pos, Kind: &s.kind} }, appearances...)
	return func(d *draw.List, frameIndex int) {
		batch.Offset.X = scene.GetOffsetX(frameIndex)
		batch.DrawSlice(d, sprites)
	}
}

func loadShapes(*draw.Store) frameFunc {
	items := scene.GenerateItems(10_000)
	return func(d *draw.List, frameIndex int) {
		for i := range items {
			item := &items[i]
			x, y, c := item.X+scene.GetOffsetX(frameIndex), item.Y, geom.Color(item.Color)
			switch item.Kind {
			case 0, 1:
				d.FillRect(geom.R(x, y, 24, 16), c)
			case 2, 3:
				d.Line(geom.V(x, y), geom.V(x+24, y+16), 2, c)
			case 4, 5:
				d.FillCircle(geom.V(x+8, y+8), 8, c)
			case 6:
				d.StrokeRect(geom.R(x, y, 24, 16), 2, c)
			default:
				d.StrokeCircle(geom.V(x+8, y+8), 8, 2, c)
			}
		}
	}
}
