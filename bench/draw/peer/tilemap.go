package main

import (
	_ "embed"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/akgl-go/akgl/bench/draw/scene"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/ebitengine"
)

//go:embed tilemap.kage
var tileMapShader []byte

func init() {
	for name, zoom := range map[string]float32{"draw/tilemap": 1, "draw/tilemap-zoomed-out": scene.ZoomedOut} {
		techniquesByRow[name] = []ebitengine.Technique{
			{Name: "pre-rendered map", Load: func() ebitengine.FrameFunc { return loadPrerenderedMap(zoom) }},
			{Name: "Kage tile shader", Load: func() ebitengine.FrameFunc { return loadShaderMap(zoom) }},
		}
	}
}

// getVisibleRect returns the visible part of the map, in map pixels. Like
// akgl, it snaps the view to a whole screen pixel.
func getVisibleRect(frameIndex int, zoom float32) ebitengine.Rect {
	centerX, centerY := scene.GetMapCenter(frameIndex)
	left, top := math.Round(float64(centerX*zoom))-scene.Width/2, math.Round(float64(centerY*zoom))-scene.Height/2
	return newRect(float32(left)/zoom, float32(top)/zoom, scene.Width/zoom, scene.Height/zoom)
}

// loadPrerenderedMap composites the layers into one 64 MiB image at load time,
// and draws it as one quad without blending.
func loadPrerenderedMap(zoom float32) ebitengine.FrameFunc {
	const size = scene.TileSize
	tiles := ebitengine.NewBatch(ebiten.NewImageFromImage(scene.GenerateTileset()), ebitengine.CachedBatchSize)
	tiles.Target = ebiten.NewImageWithOptions(image.Rect(0, 0, scene.MapSize*size, scene.MapSize*size), &ebiten.NewImageOptions{Unmanaged: true})
	for _, layer := range scene.GenerateLayers() {
		for cell, id := range layer {
			if id != 0 {
				tiles.AddQuad(
					newRect(float32(cell%scene.MapSize*size), float32(cell/scene.MapSize*size), size, size),
					newRect(float32((id-1)%scene.TilesetColumns*size), float32((id-1)/scene.TilesetColumns*size), size, size))
			}
		}
	}
	tiles.Flush()
	batch := ebitengine.NewBatch(tiles.Target, 1)
	batch.Options.Blend = ebiten.BlendCopy
	return func(screen *ebiten.Image, frameIndex int) {
		batch.Target = screen
		batch.AddQuad(newRect(0, 0, scene.Width, scene.Height), getVisibleRect(frameIndex, zoom))
	}
}

// loadShaderMap draws all three layers as one quad, from an index texture.
func loadShaderMap(zoom float32) ebitengine.FrameFunc {
	cells := image.NewRGBA(image.Rect(0, 0, scene.MapSize, scene.MapSize))
	for channel, layer := range scene.GenerateLayers() {
		for cell, id := range layer {
			cells.Pix[4*cell+channel], cells.Pix[4*cell+3] = uint8(max(id-1, 0)), 255
		}
	}
	shader := harness.Must(ebiten.NewShader(tileMapShader))
	options := ebiten.DrawTrianglesShaderOptions{
		Blend:  ebiten.BlendCopy,
		Images: [4]*ebiten.Image{ebiten.NewImageFromImage(cells), ebiten.NewImageFromImage(scene.GenerateTileset())},
	}
	return func(screen *ebiten.Image, frameIndex int) {
		r := getVisibleRect(frameIndex, zoom)
		left, top, right, bottom := r.X0/scene.TileSize, r.Y0/scene.TileSize, r.X1/scene.TileSize, r.Y1/scene.TileSize
		screen.DrawTrianglesShader32([]ebiten.Vertex{
			{SrcX: left, SrcY: top},
			{DstX: scene.Width, SrcX: right, SrcY: top},
			{DstY: scene.Height, SrcX: left, SrcY: bottom},
			{DstX: scene.Width, DstY: scene.Height, SrcX: right, SrcY: bottom},
		}, []uint32{0, 1, 2, 1, 3, 2}, shader, &options)
	}
}
