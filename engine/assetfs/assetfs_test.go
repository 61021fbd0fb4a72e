package assetfs_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"golang.org/x/image/bmp"
)

func Example() {
	assets := fstest.MapFS{"art/notes.txt": {Data: []byte("hello")}}
	name := assetfs.Join("maps/cave.tmx", `..\art\notes.txt`)
	text, err := assetfs.ReadText(assets, name)
	fmt.Println(name, string(text), err)

	_, err = assetfs.ReadImage(assets, name)
	fmt.Println(err)
	// Output:
	// art/notes.txt hello <nil>
	// art/notes.txt: not a PNG, JPEG, GIF, BMP or WebP image; save it as PNG
}

func TestPathsAreRelativeToTheirFile(t *testing.T) {
	for ref, expected := range map[string]string{
		"a b.png": "maps/a b.png", "./x/../a.png": "maps/a.png", `..\art\a.png`: "art/a.png",
		"../../a.png": "../a.png", "/home/a.png": "/home/a.png", `C:\a.png`: "/C:/a.png",
	} {
		if actual := assetfs.Join("maps/m.tmx", ref); actual != expected {
			t.Errorf("Join(%q) = %q, expected %q", ref, actual, expected)
		}
	}
}

func TestOpenFoldsCaseOnlyWhenOneFileMatches(t *testing.T) {
	files := fstest.MapFS{"Art/Hero.PNG": {Data: []byte("hero")}, "a": {}, "Ab": {}, "aB": {}}
	if actual, err := assetfs.ReadFile(files, "art/hero.png"); string(actual) != "hero" {
		t.Errorf("actual %q, %v", actual, err)
	}
	for _, name := range []string{"ab", "art/none.png", "../a", "/a"} {
		_, err := assetfs.ReadFile(files, name)
		if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: actual %v", name, err)
		}
	}
}

func TestByteOrderMarks(t *testing.T) {
	for _, data := range []string{"é", "\xef\xbb\xbfé", "\xff\xfe\xe9\x00", "\xfe\xff\x00\xe9"} {
		if actual, err := assetfs.ReadText(fstest.MapFS{"f": {Data: []byte(data)}}, "f"); string(actual) != "é" {
			t.Errorf("%q: actual %q, %v", data, actual, err)
		}
	}
}

func TestLineEnds(t *testing.T) {
	if actual, err := assetfs.ReadText(fstest.MapFS{"f": {Data: []byte("a\r\nb\rc\n\r\r\n")}}, "f"); string(actual) != "a\nb\nc\n\n\n" {
		t.Errorf("actual %q, %v", actual, err)
	}
}

func TestHugeFileIsRefused(t *testing.T) {
	directory := t.TempDir()
	name := filepath.Join(directory, "big")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Truncate(name, assetfs.MaxFileBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := assetfs.ReadFile(os.DirFS(directory), "big"); !errors.Is(err, assetfs.ErrTooLarge) {
		t.Errorf("actual %v", err)
	}
}

// makeThreePixelPNG returns a paletted PNG: magenta, semitransparent magenta
// and blue.
func makeThreePixelPNG(t testing.TB) []byte {
	img := image.NewPaletted(image.Rect(0, 0, 3, 1), color.Palette{
		color.NRGBA{255, 0, 255, 255}, color.NRGBA{255, 0, 255, 128}, color.NRGBA{0, 0, 255, 255},
	})
	copy(img.Pix, []byte{0, 1, 2})
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestImageIsPremultipliedAndKeyed(t *testing.T) {
	img, err := assetfs.ReadImage(fstest.MapFS{"f": {Data: makeThreePixelPNG(t)}}, "f")
	if err != nil {
		t.Fatal(err)
	}
	assetfs.ApplyColorKey(img, geom.RGB(0xff00ff))
	if expected := []byte{0, 0, 0, 0, 128, 0, 128, 128, 0, 0, 255, 255}; !bytes.Equal(img.Pix, expected) {
		t.Errorf("actual %v, expected %v", img.Pix, expected)
	}
}

func TestHugeImageIsRefusedFromItsHeader(t *testing.T) {
	for _, size := range [][2]uint32{{16385, 1}, {9000, 9000}} {
		data := makeThreePixelPNG(t)
		binary.BigEndian.PutUint32(data[16:], size[0])
		binary.BigEndian.PutUint32(data[20:], size[1])
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		if _, err := assetfs.ReadImage(fstest.MapFS{"f": {Data: data}}, "f"); !errors.Is(err, assetfs.ErrTooLarge) {
			t.Errorf("%v: actual %v", size, err)
		}
	}
}

// makeSampleFiles returns small files of each kind of pixel that is decoded differently.
func makeSampleFiles(t testing.TB) (files [][]byte) {
	allPairs := image.NewNRGBA(image.Rect(0, 0, 256, 256)) // every pair of a channel value and an alpha
	for i := range 256 * 256 {
		allPairs.SetNRGBA(i%256, i/256, color.NRGBA{uint8(i), ^uint8(i), uint8(i * 7), uint8(i / 256)})
	}
	subset := allPairs.SubImage(image.Rect(0, 250, 5, 256))
	inset := image.NewPaletted(image.Rect(1, 1, 3, 2), color.Palette{color.White})
	for _, encode := range []func(io.Writer) error{
		func(w io.Writer) error { return png.Encode(w, subset) },
		func(w io.Writer) error { return png.Encode(w, image.NewGray16(subset.Bounds())) },
		func(w io.Writer) error { return jpeg.Encode(w, subset, nil) },
		func(w io.Writer) error { return bmp.Encode(w, subset) },
		func(w io.Writer) error { return bmp.Encode(w, inset) },
		func(w io.Writer) error {
			return gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{inset}, Delay: []int{0}, Config: image.Config{Width: 4, Height: 3}})
		},
		func(w io.Writer) error { return png.Encode(w, allPairs) },
	} {
		var b bytes.Buffer
		if err := encode(&b); err != nil {
			t.Fatal(err)
		}
		files = append(files, b.Bytes())
	}
	return append(files, makeThreePixelPNG(t))
}

// Whatever decodes has the pixels that the standard library gives it.
func FuzzReadImage(f *testing.F) {
	for _, data := range makeSampleFiles(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files := fstest.MapFS{"f": {Data: data}}
		size, _ := assetfs.ReadImageSize(files, "f")
		if size.X*size.Y > 1<<20 {
			t.Skip("only the time would differ")
		}
		img, err := assetfs.ReadImage(files, "f")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f: ") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		src, format, _ := image.Decode(bytes.NewReader(data))
		if lower := bytes.ToLower(data); format == "webp" || bytes.Contains(lower, []byte("exif")) || format == "bmp" && len(data) > 70 && data[14] > 40 {
			return // The standard library's pixels are not the right ones; see image_test.go.
		}
		expected := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(expected, expected.Rect, src, image.Point{}, draw.Src)
		if img.Rect != expected.Rect || !bytes.Equal(img.Pix, expected.Pix) {
			t.Errorf("a %T of %v came out as %v, or with other pixels", src, size, img.Rect)
		}
	})
}

func TestOpenIgnoresUnicodeNormalization(t *testing.T) {
	const composed, decomposed = "caf\u00e9/\u30ac.png", "cafe\u0301/\u30ab\u3099.png"
	for _, stored := range []string{composed, decomposed} {
		for _, requested := range []string{composed, decomposed, "CAFE\u0301/\u30ac.PNG"} {
			if actual, err := assetfs.ReadFile(fstest.MapFS{stored: {Data: []byte("x")}}, requested); string(actual) != "x" {
				t.Errorf("stored %+q, requested %+q: %v", stored, requested, err)
			}
		}
	}
	files := fstest.MapFS{"\u00e9": {Data: []byte("lower")}, "\u00c9": {Data: []byte("upper")}}
	if actual, err := assetfs.ReadFile(files, "E\u0301"); string(actual) != "upper" {
		t.Errorf("actual %q, %v; expected the file with the same letter case", actual, err)
	}
}
