package packaging

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io/fs"

	"github.com/akgl-go/akgl/engine/assetfs"
	"golang.org/x/image/draw"
)

const iconAsset = "icon.png"

func (r *release) readIcon() (image.Image, error) {
	if r.assets.FS != nil {
		if icon, err := assetfs.ReadImage(r.assets.FS, iconAsset); !errors.Is(err, fs.ErrNotExist) {
			return icon, err
		}
	}
	r.warn("the assets have no %s, so the icon is a gray square", iconAsset)
	placeholder := image.NewGray(image.Rect(0, 0, 1, 1))
	placeholder.SetGray(0, 0, color.Gray{Y: 0x80})
	return placeholder, nil
}

// scaleIcon fits icon in a transparent square with the given side. Enlarging
// does not interpolate, which keeps pixel art sharp.
func scaleIcon(icon image.Image, side int) image.Image {
	size := icon.Bounds().Size()
	longerSide := max(size.X, size.Y)
	scaledSize := image.Pt(max(1, size.X*side/longerSide), max(1, size.Y*side/longerSide))
	var scaler draw.Scaler = draw.NearestNeighbor
	if side < longerSide {
		scaler = draw.CatmullRom
	}
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	origin := square.Rect.Max.Sub(scaledSize).Div(2)
	scaler.Scale(square, image.Rectangle{Min: origin, Max: origin.Add(scaledSize)}, icon, icon.Bounds(), draw.Src, nil)
	return square
}

func encodeIconPNG(icon image.Image, side int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, scaleIcon(icon, side)) // It fails only for an empty image or a failing writer.
	return out.Bytes()
}
