package scene

import (
	"image"
	"image/color"
	"math/rand/v2"
)

// The tile map scene: a square of cells, and a tileset image of square tiles.
const (
	MapSize        = 256
	TileSize       = 16
	TilesetColumns = 16
	TileCount      = TilesetColumns * TilesetColumns
	// ZoomedOut is the zoom at which the map is nearly as wide as the window.
	ZoomedOut = 1.0 / 3
)

// GenerateTileset returns the tiles. Those of the first half are opaque ground, and the
// rest are discs on transparent squares.
func GenerateTileset() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, TilesetColumns*TileSize, TilesetColumns*TileSize))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			dx, dy := 2*(x%TileSize)+1-TileSize, 2*(y%TileSize)+1-TileSize
			if y < img.Rect.Dy()/2 || dx*dx+dy*dy < TileSize*TileSize {
				img.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(y), uint8(x * y), 255})
			}
		}
	}
	return img
}

// GenerateLayers returns three layers, row by row. A cell is a tile's number plus one,
// or zero. The ground is full, and the others have a tile in half and in a
// tenth of their cells, at random.
func GenerateLayers() (layers [3][]int) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, density := range []float64{1, 0.5, 0.1} {
		layers[i] = make([]int, MapSize*MapSize)
		for cell := range layers[i] {
			if random.Float64() < density {
				layers[i][cell] = 1 + min(i, 1)*TileCount/2 + random.IntN(TileCount/2)
			}
		}
	}
	return layers
}

// GetMapCenter returns the point of the map in the middle of the window in a frame.
func GetMapCenter(frameIndex int) (x, y float32) {
	return MapSize*TileSize/2 + 3*GetOffsetX(frameIndex), MapSize * TileSize / 2
}
