// Package art generates Nightbloom's images and synthesizes its sounds. None of
// it affects the simulation, so it may use package math.
package art

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// DotReach is the radius of the whole [Dot], as a multiple of its solid core's.
const DotReach = 2

// renderMask returns a white image, to be tinted. shape gives its opacity for x
// and y from -1 to 1.
func renderMask(size int, shape func(x, y float64) float64) *image.NRGBA {
	mask := image.NewNRGBA(image.Rect(0, 0, size, size))
	toUnit := func(i int) float64 { return float64(2*i+1)/float64(size) - 1 }
	for y := range size {
		for x := range size {
			mask.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * clamp(shape(toUnit(x), toUnit(y))))})
		}
	}
	return mask
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

// Dot is a bullet or a spark: a core in a halo.
func Dot() image.Image {
	return renderMask(16, func(x, y float64) float64 {
		r := math.Hypot(x, y)
		return clamp((1.1/DotReach-r)*5) + 0.6*clamp(1-r)*clamp(1-r)
	})
}

// Petal points right from the middle of its left edge.
func Petal() image.Image {
	return renderMask(96, func(x, y float64) float64 {
		depth := 0.36*math.Sin(math.Pi*math.Pow((x+1)/2, 1.3)) - math.Abs(y)
		return clamp(depth*40) * (0.2 + 0.8*math.Exp(-depth*16)) * (x + 1.3) / 2
	})
}

// MothSize is the side of each frame of [Moth].
const MothSize = 64

// Moth is the ship, facing right, as a row of frames in which its wings close.
func Moth() image.Image {
	const frames = 4
	strip := image.NewNRGBA(image.Rect(0, 0, frames*MothSize, MothSize))
	for i := range frames {
		draw.Draw(strip, strip.Rect.Add(image.Pt(i*MothSize, 0)), renderMothFrame(1-0.13*float64(i)), image.Point{}, draw.Src)
	}
	return strip
}

func renderMothFrame(spread float64) image.Image {
	return renderMask(MothSize, func(x, y float64) float64 {
		y = math.Abs(y)
		ellipse := func(cx, cy, long, short, angle float64) float64 {
			s, c := math.Sincos(angle)
			dx, dy := x-cx, y/spread-cy
			depth := 1 - math.Hypot((dx*c+dy*s)/long, (dy*c-dx*s)/short)
			return clamp(depth*10) * (0.55 + 0.45*math.Exp(-depth*3))
		}
		body := clamp((1 - math.Hypot(x/0.55, y/0.11)) * 5)
		return max(body, ellipse(0.2, 0.5, 0.52, 0.26, 1.15), ellipse(-0.35, 0.33, 0.4, 0.19, -0.8))
	})
}
