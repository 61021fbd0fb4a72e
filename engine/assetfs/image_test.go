package assetfs_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/assetfs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestLossyWebPMatchesLibwebp(t *testing.T) {
	for _, name := range []string{"opaque", "translucent"} {
		actual := must(assetfs.ReadImage(os.DirFS("testdata"), name+".webp"))
		expected := must(assetfs.ReadImage(os.DirFS("testdata"), name+".png"))
		if actual.Rect != expected.Rect || !bytes.Equal(actual.Pix, expected.Pix) {
			t.Errorf("%s:\nactual   %v\nexpected %v", name, actual.Pix, expected.Pix)
		}
	}
}

// makeEXIF returns EXIF data with an unrelated tag, and then the orientation.
func makeEXIF(order binary.AppendByteOrder, orientation int) []byte {
	exif := []byte("MM")
	if order == binary.LittleEndian {
		exif = []byte("II")
	}
	exif = order.AppendUint16(order.AppendUint32(order.AppendUint16(exif, 42), 8), 2)
	for _, entry := range [][2]uint16{{0x0100, 3}, {0x0112, uint16(orientation)}} {
		exif = order.AppendUint32(order.AppendUint16(order.AppendUint16(exif, entry[0]), 3), 1)
		exif = append(order.AppendUint16(exif, entry[1]), 0, 0)
	}
	return exif
}

func makeJPEGSegment(marker byte, body string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(body)+2)), body...)
}

func TestEXIFOrientation(t *testing.T) {
	// Six 8 px blocks of increasing brightness, in rows "012" and "345".
	stored := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range stored.Pix {
		stored.Pix[i] = uint8(40*(i/24/8*3+i%24/8) + 20)
	}
	var jpegFile, pngFile bytes.Buffer
	if jpeg.Encode(&jpegFile, stored, nil) != nil || png.Encode(&pngFile, stored) != nil {
		t.Fatal("cannot encode")
	}
	layouts := []string{"012 345", "012 345", "210 543", "543 210", "345 012", "03 14 25", "30 41 52", "52 41 30", "25 14 03", "012 345"}
	for orientation, expected := range layouts {
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			exif := makeEXIF(order, orientation)
			chunk := append([]byte("eXIf"), exif...)
			for _, file := range [][]byte{
				slices.Insert(slices.Clone(jpegFile.Bytes()), 2, slices.Concat(makeJPEGSegment(0xe0, "JFIF\x00........."),
					makeJPEGSegment(0xe1, strings.Repeat("XMP", 9000)), makeJPEGSegment(0xe1, "Exif\x00\x00"+string(exif)))...),
				slices.Insert(slices.Clone(pngFile.Bytes()), 33, slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(exif))),
					chunk, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk)))...),
			} {
				img := must(assetfs.DecodeImage("f", file))
				var actual []byte
				for y := 4; y < img.Rect.Dy(); y += 8 {
					for x := 4; x < img.Rect.Dx(); x += 8 {
						actual = append(actual, '0'+img.RGBAAt(x, y).G/40)
					}
					actual = append(actual, ' ')
				}
				if size := must(assetfs.DecodeSize("f", bytes.NewReader(file))); string(actual) != expected+" " || size != img.Rect.Max {
					t.Errorf("%q, orientation %d, %v: actual %q with size %v, expected %q", file[:4], orientation, order, actual, size, expected)
				}
			}
		}
	}
}

func TestWebPOrientation(t *testing.T) {
	file, exif := must(os.ReadFile("testdata/translucent.webp")), makeEXIF(binary.LittleEndian, 6)
	file = append(binary.LittleEndian.AppendUint32(append(file, "EXIF"...), uint32(len(exif))), exif...)
	file[20] |= 1 << 3
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	if actual := must(assetfs.DecodeImage("f", file)).Rect.Max; actual != image.Pt(11, 13) {
		t.Errorf("size is %v, expected (11,13)", actual)
	}
}

// makeBMP returns a file of one pixel, whose bytes are 1, 2, 3, 0.
func makeBMP(infoSize uint32, bitCount uint16, compression uint32) []byte {
	file := must(binary.Append([]byte("BM"), binary.LittleEndian,
		[]uint32{0, 0, 14 + infoSize, infoSize, 1, 1, uint32(bitCount)<<16 | 1, compression}))
	return append(append(file, make([]byte, max(infoSize, 20)-20)...), 1, 2, 3, 0)
}

func TestBMPWithoutAlphaMaskIsOpaque(t *testing.T) {
	for _, infoSize := range []uint32{40, 108, 124} {
		if actual := must(assetfs.DecodeImage("f", makeBMP(infoSize, 32, 0))).RGBAAt(0, 0); actual != (color.RGBA{3, 2, 1, 255}) {
			t.Errorf("header of %d bytes: the pixel is %v", infoSize, actual)
		}
	}
}

func TestRefusedVariantsAreNamed(t *testing.T) {
	animated := must(os.ReadFile("testdata/translucent.webp"))
	animated[20] |= 1 << 1
	makeJPEG := func(marker byte, frame string) []byte {
		return slices.Concat([]byte("\xff\xd8"), makeJPEGSegment(0xfe, strings.Repeat("comment", 2000)), makeJPEGSegment(marker, frame))
	}
	for expected, file := range map[string][]byte{
		"RLE-compressed BMP":            makeBMP(40, 8, 1),
		"16-bit BMP":                    makeBMP(40, 16, 0),
		"custom bit masks":              makeBMP(56, 32, 3),
		"OS/2 BMP":                      makeBMP(12, 24, 0),
		"animated WebP":                 animated,
		"arithmetic-coded JPEG":         makeJPEG(0xc9, "\x08\x00\x01\x00\x01\x01\x01\x11\x00"),
		"12-bit JPEG":                   makeJPEG(0xc1, "\x0c\x00\x01\x00\x01\x01\x01\x11\x00"),
		"unsupported number of compone": makeJPEG(0xc0, "\x08\x00\x01\x00\x01\x02\x01\x11\x00\x02\x11\x00"),
		"CgBI":                          []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x04CgBI........"),
		"TIFF":                          []byte("II*\x00........"),
		"AVIF":                          []byte("\x00\x00\x00\x1cftypavif...."),
		"Photoshop":                     []byte("8BPS........"),
		"File > Export":                 []byte("\xc7\x00\x00\x00\xe0\xa5......"),
		"git lfs pull":                  []byte("version https://git-lfs.github.com/spec/v1\n"),
		"empty":                         nil,
	} {
		_, sizeErr := assetfs.DecodeSize("f.png", bytes.NewReader(file))
		_, imageErr := assetfs.DecodeImage("f.png", file)
		for _, err := range []error{sizeErr, imageErr} {
			if err == nil || !strings.HasPrefix(err.Error(), "f.png: ") || !strings.Contains(err.Error(), expected) || !strings.Contains(err.Error(), "as PNG") {
				t.Errorf("actual %v, expected an error with %q and the format to save", err, expected)
			}
		}
	}
}
