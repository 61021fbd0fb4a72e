package assetfs

import "image"

// expandLossyWebP converts a lossy WebP image's planes to RGB, and returns any
// other image unchanged.
//
// VP8 stores BT.601 at limited range, in which black is 16 and white is 235,
// but [image.YCbCr] converts as JPEG does, at full range. The arithmetic here
// is libwebp's, with its bilinear chroma upsampling.
func expandLossyWebP(src image.Image) image.Image {
	var planes image.NYCbCrA
	switch src := src.(type) {
	case *image.YCbCr:
		planes.YCbCr = *src
	case *image.NYCbCrA:
		planes = *src
	default:
		return src
	}
	size := planes.Rect.Size()
	dst := image.NewNRGBA(planes.Rect)
	for y := range size.Y {
		nearRow, farRow := y/2*planes.CStride, getFarChromaIndex(y, size.Y)*planes.CStride
		for x := range size.X {
			nearColumn, farColumn := x/2, getFarChromaIndex(x, size.X)
			upsample := func(plane []byte) int {
				return (9*int(plane[nearRow+nearColumn]) + 3*int(plane[nearRow+farColumn]) +
					3*int(plane[farRow+nearColumn]) + int(plane[farRow+farColumn]) + 8) >> 4
			}
			luma, cb, cr := int(planes.Y[y*planes.YStride+x])*19077>>8, upsample(planes.Cb), upsample(planes.Cr)
			pixel := (*[4]byte)(dst.Pix[y*dst.Stride+4*x:])
			*pixel = [4]byte{
				clampChannel(luma + cr*26149>>8 - 14234),
				clampChannel(luma - cb*6419>>8 - cr*13320>>8 + 8708),
				clampChannel(luma + cb*33050>>8 - 17685),
				255,
			}
			if planes.A != nil {
				pixel[3] = planes.A[y*planes.AStride+x]
			}
		}
	}
	return dst
}

// getFarChromaIndex returns the index of the second nearest chroma sample to a
// pixel, along an axis of pixelCount pixels.
func getFarChromaIndex(pixel, pixelCount int) int {
	return min(max(pixel/2+pixel%2*2-1, 0), (pixelCount-1)/2)
}

// clampChannel converts a value with 6 fractional bits to a byte.
func clampChannel(value int) byte { return byte(min(max(value>>6, 0), 255)) }
