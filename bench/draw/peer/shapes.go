package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness/ebitengine"
)

const shapeCount = 10_000

func init() {
	techniquesByRow["draw/shapes"] = []ebitengine.Technique{
		{Name: "package vector", Load: loadVectorShapes},
		{Name: "pre-rendered shapes, DrawTriangles32", Load: loadPrerenderedShapes},
	}
}

func drawShape(target *ebiten.Image, kind uint8, x, y float32, c color.Color, antialias bool) {
	switch kind {
	case 0, 1:
		vector.FillRect(target, x, y, 24, 16, c, false)
	case 2, 3:
		vector.StrokeLine(target, x, y, x+24, y+16, 2, c, false)
	case 4, 5:
		vector.FillCircle(target, x+8, y+8, 8, c, antialias)
	case 6:
		vector.StrokeRect(target, x+1, y+1, 22, 14, 2, c, false)
	default:
		vector.StrokeCircle(target, x+8, y+8, 7, 2, c, antialias)
	}
}

// loadVectorShapes disables antialiasing, which is package vector's faster mode.
func loadVectorShapes() ebitengine.FrameFunc {
	items := scene.GenerateItems(shapeCount)
	return func(screen *ebiten.Image, frameIndex int) {
		for i := range items {
			item := &items[i]
			drawShape(screen, item.Kind, item.X+scene.GetOffsetX(frameIndex), item.Y, &item.Color, false)
		}
	}
}

// loadPrerenderedShapes renders each kind of shape once, in white, and draws
// one tinted quad per shape.
func loadPrerenderedShapes() ebitengine.FrameFunc {
	const kindCount, padding, cellWidth, cellHeight = 8, 2, 28, 20
	atlas := ebiten.NewImage(kindCount*cellWidth, cellHeight)
	for kind := range uint8(kindCount) {
		drawShape(atlas, kind, float32(kind)*cellWidth+padding, padding, color.White, true)
	}
	items, batch := scene.GenerateItems(shapeCount), ebitengine.NewBatch(atlas, ebitengine.CachedBatchSize)
	return func(screen *ebiten.Image, frameIndex int) {
		batch.Target = screen
		offsetX := scene.GetOffsetX(frameIndex)
		for i := range items {
			item := &items[i]
			batch.AddTintedQuad(
				newRect(item.X+offsetX-padding, item.Y-padding, cellWidth, cellHeight),
				newRect(float32(item.Kind)*cellWidth, 0, cellWidth, cellHeight),
				float32(item.Color.R)*(1.0/255), float32(item.Color.G)*(1.0/255), float32(item.Color.B)*(1.0/255), 1)
		}
		batch.Flush()
	}
}
