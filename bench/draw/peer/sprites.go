package main

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness/ebitengine"
)

func init() {
	for name, count := range map[string]int{"draw/submit": 100_000, "draw/frame-noraster": 100_000, "draw/bulk": 100_000, "draw/frame": 10_000} {
		techniquesByRow[name] = []ebitengine.Technique{
			{Name: "DrawImage", Load: func() ebitengine.FrameFunc { return loadSeparateImages(count) }},
			{Name: "one DrawTriangles32", Load: func() ebitengine.FrameFunc { return loadSprites(count, count) }},
			{Name: "DrawTriangles32 in batches", Load: func() ebitengine.FrameFunc { return loadSprites(count, ebitengine.CachedBatchSize) }},
		}
	}
}

// loadSprites packs the images into one atlas and draws them as quads. It is
// not inlined, so that the calls within its closure are.
//
//go:noinline
func loadSprites(count, batchSize int) ebitengine.FrameFunc {
	const size = scene.SpriteSize
	images := scene.GenerateImages()
	atlas := image.NewRGBA(image.Rect(0, 0, len(images)*size, size))
	for i, source := range images {
		draw.Draw(atlas, source.Rect.Add(image.Pt(i*size, 0)), source, image.Point{}, draw.Src)
	}
	items, batch := scene.GenerateItems(count), ebitengine.NewBatch(ebiten.NewImageFromImage(atlas), batchSize)
	return func(screen *ebiten.Image, frameIndex int) {
		batch.Target = screen
		offsetX := scene.GetOffsetX(frameIndex)
		for i := range items {
			item := &items[i]
			batch.AddQuad(newRect(item.X+offsetX, item.Y, size, size), newRect(float32(item.Kind)*size, 0, size, size))
		}
		batch.Flush()
	}
}

// loadSeparateImages calls DrawImage per sprite, on Ebitengine's automatic atlas.
//
//go:noinline
func loadSeparateImages(count int) ebitengine.FrameFunc {
	var images []*ebiten.Image
	for _, source := range scene.GenerateImages() {
		images = append(images, ebiten.NewImageFromImage(source))
	}
	items := scene.GenerateItems(count)
	var options ebiten.DrawImageOptions
	return func(screen *ebiten.Image, frameIndex int) {
		offsetX := scene.GetOffsetX(frameIndex)
		for i := range items {
			item := &items[i]
			options.GeoM.Reset()
			options.GeoM.Translate(float64(item.X+offsetX), float64(item.Y))
			screen.DrawImage(images[item.Kind], &options)
		}
	}
}

func newRect(x, y, width, height float32) ebitengine.Rect {
	return ebitengine.Rect{X0: x, Y0: y, X1: x + width, Y1: y + height}
}
