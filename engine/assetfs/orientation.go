package assetfs

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
)

// An orientation is the value of the EXIF tag of that name, from 1 to 8. It is
// the flip and rotation that a viewer applies to the stored pixels.
type orientation int

const orientationNormal orientation = 1

const (
	orientationTag = 0x0112
	// maxEXIFBytes is the maximum size of the EXIF data that a JPEG segment can hold.
	maxEXIFBytes = 1 << 16
	exifPrefix   = "Exif\x00\x00"
)

// readOrientation returns the EXIF orientation of a JPEG, PNG or WebP file.
// Missing or corrupt metadata gives orientationNormal, as it does in viewers.
func readOrientation(file io.Reader, format string) orientation {
	switch r := bufio.NewReader(file); format {
	case "jpeg":
		return parseOrientation(findJPEGMetadata(r))
	case "png":
		return parseOrientation(findPNGMetadata(r))
	case "webp":
		return parseOrientation(findWebPMetadata(r))
	}
	return orientationNormal
}

// readUpTo returns the next size bytes, or fewer at the end of r.
func readUpTo(r io.Reader, size int) []byte {
	data := make([]byte, size)
	n, _ := io.ReadFull(r, data) // Callers check the length.
	return data[:n]
}

func skipBytes(r *bufio.Reader, size int) { _, _ = r.Discard(size) } // An error also fails the next read.

func findJPEGMetadata(r *bufio.Reader) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for skipBytes(r, 2); ; {
		header, err := r.Peek(4)
		if err != nil || header[0] == 0xff && header[1] == startOfScan {
			return nil
		}
		if header[0] != 0xff || header[1] == 0xff { // padding before a marker
			skipBytes(r, 1)
			continue
		}
		marker, size := header[1], max(int(binary.BigEndian.Uint16(header[2:]))-2, 0)
		if skipBytes(r, 4); marker != app1 {
			skipBytes(r, size)
		} else if segment := readUpTo(r, size); bytes.HasPrefix(segment, []byte(exifPrefix)) { // XMP also uses APP1.
			return segment
		}
	}
}

func findPNGMetadata(r *bufio.Reader) []byte {
	const signatureSize, checksumSize = 8, 4
	for skipBytes(r, signatureSize); ; {
		header := readUpTo(r, 8)
		if len(header) < 8 || string(header[4:]) == "IDAT" {
			return nil
		}
		size := int(binary.BigEndian.Uint32(header))
		if string(header[4:]) == "eXIf" {
			return readUpTo(r, min(size, maxEXIFBytes))
		}
		skipBytes(r, size+checksumSize)
	}
}

// Flags of a WebP file's VP8X chunk.
const (
	webpAnimationFlag = 1 << 1
	webpEXIFFlag      = 1 << 3
)

// getWebPFlags returns the VP8X flags in a WebP file's header, or 0.
func getWebPFlags(header []byte) byte {
	if len(header) > 20 && string(header[8:16]) == "WEBPVP8X" {
		return header[20]
	}
	return 0
}

func findWebPMetadata(r *bufio.Reader) []byte {
	if header, _ := r.Peek(21); getWebPFlags(header)&webpEXIFFlag == 0 {
		return nil
	}
	for skipBytes(r, 12); ; {
		header := readUpTo(r, 8)
		if len(header) < 8 {
			return nil
		}
		size := int(binary.LittleEndian.Uint32(header[4:]))
		if string(header[:4]) == "EXIF" {
			return readUpTo(r, min(size, maxEXIFBytes))
		}
		skipBytes(r, size+size%2)
	}
}

// parseOrientation reads the orientation tag in the first directory of EXIF data.
func parseOrientation(exif []byte) orientation {
	const entrySize = 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return orientationNormal
	}
	var order binary.ByteOrder = binary.BigEndian
	if string(exif[:2]) == "II" {
		order = binary.LittleEndian
	}
	directory := exif[min(int(order.Uint32(exif[4:])), len(exif)-2):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		value := orientation(order.Uint16(entries[8:]))
		if order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return value
		}
		entries = entries[entrySize:]
	}
	return orientationNormal
}

func (o orientation) isTransposed() bool { return o >= 5 }

// orientSize returns the displayed size of an image with the given stored size.
func (o orientation) orientSize(stored image.Point) image.Point {
	if o.isTransposed() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// orientImage returns src as it is displayed.
func (o orientation) orientImage(src *image.RGBA) *image.RGBA {
	if o == orientationNormal {
		return src
	}
	dst := image.NewRGBA(image.Rectangle{Max: o.orientSize(src.Rect.Max)})
	// The offset in src of dst's first pixel, and its steps along src's axes.
	start, stepX, stepY := 0, 4, src.Stride
	if o == 2 || o == 3 || o == 7 || o == 8 {
		start, stepX = start+stepX*(src.Rect.Dx()-1), -stepX
	}
	if o == 3 || o == 4 || o == 6 || o == 7 {
		start, stepY = start+stepY*(src.Rect.Dy()-1), -stepY
	}
	if o.isTransposed() {
		stepX, stepY = stepY, stepX
	}
	for y := range dst.Rect.Dy() {
		row := dst.Pix[y*dst.Stride:]
		for x := range dst.Rect.Dx() {
			*(*[4]byte)(row[4*x:]) = [4]byte(src.Pix[start+y*stepY+x*stepX:])
		}
	}
	return dst
}
