package assetfs

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // The formats that ReadImage documents.
	"image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"strings"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

// Limits on one image. An image that exceeds either is refused from its header
// alone.
const (
	MaxImageSide   = 16384
	MaxImagePixels = 8192 * 8192
)

// ReadImageSize returns the size of the image that [ReadImage] would return,
// without decoding its pixels. It refuses the sizes and formats that ReadImage does.
func ReadImageSize(fsys fs.FS, name string) (image.Point, error) {
	f, err := Open(fsys, name)
	if err != nil {
		return image.Point{}, err
	}
	defer f.Close()
	return DecodeSize(name, io.LimitReader(f, MaxFileBytes))
}

// DecodeSize is [ReadImageSize] for a file already open. The name is for errors.
func DecodeSize(name string, r io.Reader) (image.Point, error) {
	header, err := decodeHeader(name, r)
	return header.orientation.orientSize(header.storedSize), err
}

// An imageHeader is what an image file says before its pixels are decoded.
type imageHeader struct {
	format      string
	storedSize  image.Point
	orientation orientation
}

func decodeHeader(name string, r io.Reader) (imageHeader, error) {
	var consumed bytes.Buffer
	c, format, err := image.DecodeConfig(io.TeeReader(r, &consumed))
	switch {
	case err != nil:
		return imageHeader{}, wrapDecodeError(name, consumed.Bytes(), err)
	case getWebPFlags(consumed.Bytes())&webpAnimationFlag != 0:
		return imageHeader{}, wrapDecodeError(name, consumed.Bytes(), errors.ErrUnsupported)
	case c.Width <= 0 || c.Height <= 0:
		return imageHeader{}, Errorf(name, 0, "the image has no pixels")
	case c.Width > MaxImageSide || c.Height > MaxImageSide || c.Width*c.Height > MaxImagePixels:
		return imageHeader{}, Errorf(name, 0, "%w: the image is %d by %d, and the limit is %d per side and %d pixels in total; split it",
			ErrTooLarge, c.Width, c.Height, MaxImageSide, MaxImagePixels)
	}
	return imageHeader{format, image.Pt(c.Width, c.Height), readOrientation(io.MultiReader(&consumed, r), format)}, nil
}

// wrapDecodeError names what data, the file or its start, is instead of a
// supported image.
func wrapDecodeError(name string, data []byte, err error) error {
	description := describeImageVariant(data)
	_, isUnsupportedJPEG := errors.AsType[jpeg.UnsupportedError](err)
	switch {
	case errors.Is(err, bmp.ErrUnsupported):
		description = parseBMPHeader(data).describeVariant()
	case isUnsupportedJPEG && description == "":
		description = "a JPEG image with an " + strings.Replace(err.Error(), " JPEG feature:", "", 1)
	case errors.Is(err, image.ErrFormat):
		if description = DescribeFormat(name, data); description == "" {
			return Errorf(name, 0, "not a PNG, JPEG, GIF, BMP or WebP image; save it as PNG")
		}
	}
	switch description {
	case "":
		return Errorf(name, 0, "cannot decode the image: %w", err)
	case AsepriteSource:
		return Errorf(name, 0, "the file is %s; in Aseprite, export it as PNG with File > Export", description)
	}
	return Errorf(name, 0, "the file is %s, which cannot be loaded as an image; save it as PNG", description)
}

// ReadImage decodes a PNG, JPEG, GIF, BMP or WebP file, whatever its
// extension, into premultiplied pixels whose top-left corner is (0, 0). It
// applies the file's EXIF orientation.
func ReadImage(fsys fs.FS, name string) (*image.RGBA, error) {
	data, err := ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return DecodeImage(name, data)
}

// DecodeImage is [ReadImage] for bytes already read. The name is for errors.
func DecodeImage(name string, data []byte) (*image.RGBA, error) {
	header, err := decodeHeader(name, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	src, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, wrapDecodeError(name, data, err)
	}
	switch header.format {
	case "webp":
		src = expandLossyWebP(src)
	case "bmp":
		// Without an alpha mask the fourth byte of a pixel is padding, usually 0.
		if pixels, ok := src.(*image.NRGBA); ok && parseBMPHeader(data).alphaMask == 0 {
			for i := 3; i < len(pixels.Pix); i += 4 {
				pixels.Pix[i] = 255
			}
		}
	}
	return header.orientation.orientImage(convertToRGBA(src, image.Rectangle{Max: header.storedSize})), nil
}

// convertToRGBA returns the same pixels as [draw.Draw], several times faster
// for the image types that PNG files usually decode to. It may reuse src's
// memory.
func convertToRGBA(src image.Image, bounds image.Rectangle) *image.RGBA {
	if src.Bounds() == bounds { // A GIF's first frame may be smaller.
		switch src := src.(type) {
		case *image.RGBA:
			return src
		case *image.NRGBA:
			premultiplyAlpha(src.Pix)
			return (*image.RGBA)(src)
		case *image.Paletted:
			return expandPalette(src)
		}
	}
	dst := image.NewRGBA(bounds)
	draw.Draw(dst, bounds, src, image.Point{}, draw.Src)
	return dst
}

func premultiplyAlpha(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if a := uint32(pix[3]) * 0x101; a == 0 {
			*(*[4]byte)(pix) = [4]byte{}
		} else if a != 0xffff {
			for i, c := range pix[:3] {
				pix[i] = uint8(uint32(c) * a / 0xff >> 8)
			}
		}
	}
}

func expandPalette(src *image.Paletted) *image.RGBA {
	var palette [256][4]byte
	for i, entry := range src.Palette[:min(len(src.Palette), len(palette))] {
		c := color.RGBAModel.Convert(entry).(color.RGBA)
		palette[i] = [4]byte{c.R, c.G, c.B, c.A}
	}
	dst := image.NewRGBA(src.Rect)
	for y := range src.Rect.Dy() {
		row := dst.Pix[y*dst.Stride:]
		for x, index := range src.Pix[y*src.Stride:][:src.Rect.Dx()] {
			*(*[4]byte)(row[4*x:]) = palette[index]
		}
	}
	return dst
}

// ApplyColorKey makes transparent every opaque pixel that has key's red, green and
// blue. A key whose alpha is zero, as in the zero color, changes nothing.
func ApplyColorKey(img *image.RGBA, key geom.Color) {
	if key.A == 0 {
		return
	}
	keyPixel := [4]byte{key.R, key.G, key.B, 255}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for row := img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()]; len(row) > 0; row = row[4:] {
			if [4]byte(row) == keyPixel {
				clear(row[:4])
			}
		}
	}
}
