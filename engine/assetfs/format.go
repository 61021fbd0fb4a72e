package assetfs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path"
	"strings"
)

// A signature identifies a file format by the bytes at an offset.
type signature struct {
	offset      int
	magic       string
	description string
}

// AsepriteSource is what [DescribeFormat] calls a .aseprite or .ase file.
const AsepriteSource = "an Aseprite source file"

// signatures lists the formats that are commonly passed to the wrong loader, or
// that no loader reads. The first match applies.
var signatures = []signature{
	{0, "version https://git-lfs", "a Git LFS pointer whose content was not downloaded (run git lfs pull)"},
	{12, "CgBI", "a PNG image in Apple's CgBI variant"},
	{0, "\x89PNG", "a PNG image"},
	{0, "\xff\xd8\xff", "a JPEG image"},
	{0, "GIF8", "a GIF image"},
	{8, "WEBP", "a WebP image"},
	{0, "II*\x00", "a TIFF image"},
	{0, "MM\x00*", "a TIFF image"},
	{0, "8BPS", "a Photoshop document"},
	{0, "gimp xcf", "a GIMP document"},
	{0, "PK\x03\x04", "a ZIP archive, such as a Krita or OpenRaster document"},
	{4, "ftypavi", "an AVIF image"},
	{4, "ftyphei", "a HEIC image"},
	{4, "ftypmif1", "a HEIF image"},
	{4, "JXL ", "a JPEG XL image"},
	{0, "\xff\x0a", "a JPEG XL image"},
	{4, "jP  ", "a JPEG 2000 image"},
	{0, "DDS ", "a DDS texture"},
	{0, "\xabKTX", "a KTX texture"},
	{0, "qoif", "a QOI image"},
	{0, "v/1\x01", "an OpenEXR image"},
	{28, "OpusHead", "Ogg Opus audio"},
	{28, "\x7fFLAC", "Ogg FLAC audio"},
	{28, "Speex", "Ogg Speex audio"},
	{8, "AIF", "AIFF audio"},
	{0, "RIFX", "big-endian WAV (RIFX) audio"},
	{0, "riff", "Wave64 audio"},
	{0, "caff", "Core Audio (CAF) audio"},
	{4, "ftyp", "MP4 or M4A media"},
	{0, "\xff\xf1", "AAC audio"},
	{0, "\xff\xf9", "AAC audio"},
	{0, "\x30\x26\xb2\x75", "Windows Media audio"},
	{0, "\x1a\x45\xdf\xa3", "WebM or Matroska media"},
	{0, "MThd", "a MIDI file"},
	{0, "Extended Module:", "an XM tracker module"},
	{0, "IMPM", "an IT tracker module"},
	{44, "SCRM", "an S3M tracker module"},
	{1080, "M.K.", "a MOD tracker module"},
	{4, "\xe0\xa5", AsepriteSource},
}

// descriptionsByExtension lists formats that have no reliable signature.
var descriptionsByExtension = map[string]string{".tga": "a TGA image", ".svg": "an SVG drawing", ".ico": "an ICO icon", ".pcx": "a PCX image"}

// DescribeFormat names a file's format for an error message, as in "a TIFF
// image". data is the file or its start. The result is "" for an unknown format.
func DescribeFormat(name string, data []byte) string {
	if len(data) == 0 {
		return "empty"
	}
	for _, s := range signatures {
		if bytes.HasPrefix(data[min(s.offset, len(data)):], []byte(s.magic)) {
			return s.description
		}
	}
	return descriptionsByExtension[strings.ToLower(path.Ext(name))]
}

// describeImageVariant names a variant of a supported image format that its
// decoder refuses. The result is "" if data, the file or its start, is not one.
func describeImageVariant(data []byte) string {
	switch {
	case getWebPFlags(data)&webpAnimationFlag != 0:
		return "an animated WebP image"
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		return describeJPEGVariant(data[2:])
	case len(data) >= 16 && string(data[12:16]) == "CgBI":
		return DescribeFormat("", data)
	}
	return ""
}

func describeJPEGVariant(segments []byte) string {
	const baseline, progressive, lossless, firstArithmetic, lastFrame = 0xc0, 0xc2, 0xc3, 0xc9, 0xcf
	for len(segments) > 4 && segments[0] == 0xff {
		switch marker, precision := segments[1], segments[4]; {
		case marker >= baseline && marker <= progressive && precision != 8:
			return fmt.Sprintf("a %d-bit JPEG image", precision)
		case marker == lossless:
			return "a lossless JPEG image"
		case marker >= firstArithmetic && marker <= lastFrame:
			return "an arithmetic-coded JPEG image"
		}
		segments = segments[min(2+int(binary.BigEndian.Uint16(segments[2:])), len(segments)):]
	}
	return ""
}

// A bmpHeader is the fields of a BMP file that select its variant.
type bmpHeader struct{ infoSize, bitCount, compression, alphaMask uint32 }

func parseBMPHeader(data []byte) bmpHeader {
	var padded [70]byte
	copy(padded[:], data)
	le := binary.LittleEndian
	return bmpHeader{le.Uint32(padded[14:]), uint32(le.Uint16(padded[28:])), le.Uint32(padded[30:]), le.Uint32(padded[66:])}
}

func (h bmpHeader) describeVariant() string {
	switch {
	case h.infoSize < 40 || h.infoSize == 64:
		return "an OS/2 BMP image"
	case h.compression == 1 || h.compression == 2:
		return "an RLE-compressed BMP image"
	case h.bitCount == 16:
		return "a 16-bit BMP image"
	case h.compression == 3 || h.compression == 6:
		return "a BMP image with custom bit masks"
	}
	return fmt.Sprintf("a BMP image with a %d-byte header, %d bits per pixel and compression %d", h.infoSize, h.bitCount, h.compression)
}
