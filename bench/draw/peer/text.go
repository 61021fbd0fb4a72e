package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness/ebitengine"
)

func init() {
	techniquesByRow["draw/text"] = []ebitengine.Technique{
		{Name: "text.Draw", Load: loadTextFace},
		{Name: "glyph atlas, DrawTriangles32", Load: loadGlyphAtlas},
	}
}

// loadTextFace uses a GoXFace, which does no shaping and so is the faster of
// text/v2's two face types for changing text.
func loadTextFace() ebitengine.FrameFunc {
	face := text.NewGoXFace(ebitengine.NewDefaultFace(scene.TextSize))
	var options text.DrawOptions
	return func(screen *ebiten.Image, frameIndex int) {
		var buffer [scene.LabelLength]byte
		for i := range scene.LabelCount {
			label, x, y := scene.AppendLabel(buffer[:0], i, frameIndex)
			options.GeoM.Reset()
			options.GeoM.Translate(float64(x), float64(y))
			text.Draw(screen, string(label), face, &options)
		}
	}
}

// loadGlyphAtlas rasterizes the ASCII glyphs once, and draws one quad per glyph
// from a table of advances.
func loadGlyphAtlas() ebitengine.FrameFunc {
	const glyphCount, padding, cellSize = 128, 4, 28
	face := ebitengine.NewDefaultFace(scene.TextSize)
	atlas := image.NewRGBA(image.Rect(0, 0, glyphCount*cellSize, cellSize))
	drawer := font.Drawer{Dst: atlas, Src: image.White, Face: face}
	var advances [glyphCount]float32
	for character := '!'; character <= '~'; character++ {
		drawer.Dot = fixed.P(int(character)*cellSize+padding, padding+face.Metrics().Ascent.Round())
		drawer.DrawString(string(character))
		advances[character] = float32(drawer.MeasureString(string(character))) / 64
	}
	batch := ebitengine.NewBatch(ebiten.NewImageFromImage(atlas), ebitengine.CachedBatchSize)
	return func(screen *ebiten.Image, frameIndex int) {
		batch.Target = screen
		var buffer [scene.LabelLength]byte
		for i := range scene.LabelCount {
			label, x, y := scene.AppendLabel(buffer[:0], i, frameIndex)
			for _, character := range label {
				batch.AddQuad(newRect(x-padding, y-padding, cellSize, cellSize), newRect(float32(character)*cellSize, 0, cellSize, cellSize))
				x += advances[character]
			}
		}
		batch.Flush()
	}
}
