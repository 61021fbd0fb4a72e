package scene

import (
	"image"
	"image/color"
	"math/rand/v2"
)

// SpriteSize is the side of each of the [GenerateImages].
const SpriteSize = 32

// GenerateImages returns eight discs of different colors on transparent squares.
func GenerateImages() (images [8]*image.NRGBA) {
	for i := range images {
		images[i] = image.NewNRGBA(image.Rect(0, 0, SpriteSize, SpriteSize))
		for y := range SpriteSize {
			for x := range SpriteSize {
				if dx, dy := 2*x+1-SpriteSize, 2*y+1-SpriteSize; dx*dx+dy*dy < SpriteSize*SpriteSize {
					images[i].SetNRGBA(x, y, color.NRGBA{uint8(i * 32), uint8(x * 8), uint8(y * 8), 255})
				}
			}
		}
	}
	return images
}

// An Item is a sprite or a shape. All are entirely inside the window.
type Item struct {
	X, Y  float32
	Kind  uint8 // 0 to 7: which image or shape
	Color color.RGBA
}

// GenerateItems returns count items, at positions from a fixed seed.
func GenerateItems(count int) []Item {
	random := rand.New(rand.NewPCG(1, 2))
	items := make([]Item, count)
	for i := range items {
		bits := random.Uint32()
		items[i] = Item{
			X:     random.Float32() * (Width - SpriteSize - maxOffsetX),
			Y:     random.Float32() * (Height - SpriteSize),
			Kind:  uint8(bits & 7),
			Color: color.RGBA{uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24), 255},
		}
	}
	return items
}

const maxOffsetX = 16

// GetOffsetX returns the horizontal offset of every item in a frame.
func GetOffsetX(frameIndex int) float32 { return float32(frameIndex % maxOffsetX) }
