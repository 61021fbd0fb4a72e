package ui

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A rounded rectangle is drawn from a mask of its top-left corner, rasterized at its
// exact size in pixels. The masks are cached in cells of one texture.
const (
	cornerCellSize    = 64
	cornerColumnCount = 8
	cornerCellCount   = cornerColumnCount * cornerColumnCount
)

type maskShape uint8

const (
	shapeCorner maskShape = iota
	shapeShadow
	shapeChevron // a whole arrow, which points right
)

// A cornerKey is the shape of a mask, in texels.
type cornerKey struct {
	radius      int16
	borderWidth int16 // 0 for a filled corner
	shape       maskShape
}

// A corner is a mask, with the profiles that continue it along the edges.
type corner struct{ mask, topEdge, leftEdge draw.Image }

// A painter draws skins aligned to the pixel grid.
type painter struct {
	list                         *draw.List
	pixelsPerUnit, unitsPerPixel float32

	atlas     draw.Image
	keys      [cornerCellCount]cornerKey
	corners   [cornerCellCount]corner
	lastFrame [cornerCellCount]uint64
	texels    []byte
}

func (p *painter) initialize(store *draw.Store) (err error) {
	p.texels = make([]byte, cornerCellSize*cornerCellSize)
	p.atlas, err = store.NewMask(cornerColumnCount*cornerCellSize, cornerColumnCount*cornerCellSize)
	return err
}

func (p *painter) beginFrame(d *draw.List) {
	p.list, p.pixelsPerUnit, p.unitsPerPixel = d, d.PixelScale(), 1/d.PixelScale()
}

// snapLength rounds a coordinate or a length to whole pixels.
func (p *painter) snapLength(length float32) float32 {
	return float32(math.Floor(float64(length*p.pixelsPerUnit+0.5))) * p.unitsPerPixel
}

// snapThickness is snapLength with a minimum of one pixel.
func (p *painter) snapThickness(length float32) float32 {
	return max(p.snapLength(length), p.unitsPerPixel)
}

func (p *painter) snapRect(r geom.Rect) geom.Rect {
	x, y := p.snapLength(r.X), p.snapLength(r.Y)
	return geom.R(x, y, p.snapLength(r.X+r.W)-x, p.snapLength(r.Y+r.H)-y)
}

// findCorner returns the cached mask for key, or nil if this frame already uses every cell.
func (p *painter) findCorner(key cornerKey) *corner {
	frame, oldest := p.list.Frames(), 0
	for i := range p.keys {
		if p.keys[i] == key {
			p.lastFrame[i] = frame
			return &p.corners[i]
		} else if p.lastFrame[i] < p.lastFrame[oldest] {
			oldest = i
		}
	}
	if p.lastFrame[oldest] == frame {
		return nil
	}
	p.keys[oldest], p.lastFrame[oldest] = key, frame
	radius := int(key.radius)
	origin := image.Pt(oldest%cornerColumnCount, oldest/cornerColumnCount).Mul(cornerCellSize)
	cell := p.atlas.Sub(image.Rect(0, 0, radius+1, radius+1).Add(origin))
	key.rasterize(p.texels)
	cell.Write(p.texels, cornerCellSize)
	p.corners[oldest] = corner{
		mask:     cell.Sub(image.Rect(0, 0, radius, radius)),
		topEdge:  cell.Sub(image.Rect(radius, 0, radius+1, radius)),
		leftEdge: cell.Sub(image.Rect(0, radius, radius, radius+1)),
	}
	return &p.corners[oldest]
}

// rasterize writes the corner's coverage, and one more row and column for its edges.
func (k cornerKey) rasterize(texels []byte) {
	radius := float64(k.radius)
	for y := range int(k.radius) + 1 {
		for x := range int(k.radius) + 1 {
			depth := radius - math.Hypot(max(radius-float64(x)-0.5, 0), max(radius-float64(y)-0.5, 0))
			coverage := clampFraction(depth + 0.5)
			switch {
			case k.shape == shapeShadow:
				t := clampFraction(depth / radius)
				coverage = t * t * t * (4 - 3*t)
			case k.shape == shapeChevron:
				// The distance to one arm, from the tip outward; the other is its mirror image.
				point := geom.V(float32((float64(x)+0.5)/radius-0.68), float32(math.Abs((float64(y)+0.5)/radius-0.5)))
				arm := geom.V(-0.36, 0.36)
				distance := point.Sub(arm.Scale(clampFraction(float64(point.Dot(arm) / arm.LenSq())))).Len()
				coverage = clampFraction((0.085-float64(distance))*radius + 0.5)
			case k.borderWidth > 0:
				coverage -= clampFraction(depth + 0.5 - float64(k.borderWidth))
			}
			texels[y*cornerCellSize+x] = byte(255*coverage + 0.5)
		}
	}
}

// drawRounded fills r, which is snapped, or draws its border or its shadow.
func (p *painter) drawRounded(r geom.Rect, radius, borderWidth float32, shape maskShape, color geom.Color) {
	d, isShadow := p.list, shape == shapeShadow
	radiusPixels := int(min(radius*p.pixelsPerUnit+0.5, min(r.W, r.H)*p.pixelsPerUnit/2+0.01))
	var found *corner
	if borderPixels := borderWidth * p.pixelsPerUnit; radiusPixels > 1 && float32(radiusPixels) >= borderPixels {
		texelCount := min(radiusPixels, cornerCellSize-1) // A larger corner is magnified.
		borderTexels := math.Ceil(float64(borderPixels*float32(texelCount)/float32(radiusPixels)) - 0.5)
		found = p.findCorner(cornerKey{int16(texelCount), int16(borderTexels), shape})
	}
	if found == nil {
		if borderWidth > 0 {
			d.StrokeRect(r, borderWidth, color)
		} else if !isShadow {
			d.FillRect(r, color)
		}
		return
	}
	radius = float32(radiusPixels) * p.unitsPerPixel
	left, top, right, bottom := r.X, r.Y, r.X+r.W, r.Y+r.H
	innerLeft, innerTop, innerRight, innerBottom := left+radius, top+radius, right-radius, bottom-radius
	d.Tile(found.mask, geom.V(left, top), geom.V(innerLeft, innerTop), 0, color)
	d.Tile(found.mask, geom.V(innerRight, top), geom.V(right, innerTop), draw.FlipX, color)
	d.Tile(found.mask, geom.V(left, innerBottom), geom.V(innerLeft, bottom), draw.FlipY, color)
	d.Tile(found.mask, geom.V(innerRight, innerBottom), geom.V(right, bottom), draw.FlipX|draw.FlipY, color)
	if innerRight-innerLeft > p.unitsPerPixel/2 {
		d.Tile(found.topEdge, geom.V(innerLeft, top), geom.V(innerRight, innerTop), 0, color)
		d.Tile(found.topEdge, geom.V(innerLeft, innerBottom), geom.V(innerRight, bottom), draw.FlipY, color)
	}
	if innerBottom-innerTop <= p.unitsPerPixel/2 {
		return
	}
	if borderWidth > 0 || isShadow {
		d.Tile(found.leftEdge, geom.V(left, innerTop), geom.V(innerLeft, innerBottom), 0, color)
		d.Tile(found.leftEdge, geom.V(innerRight, innerTop), geom.V(right, innerBottom), draw.FlipX, color)
		left, right = innerLeft, innerRight
	}
	if borderWidth == 0 {
		d.FillRect(geom.R(left, innerTop, right-left, innerBottom-innerTop), color)
	}
}

func (p *painter) drawSkin(skin *Skin, r geom.Rect, opacity float32) {
	hasImage := skin.Image.Valid()
	if !hasImage && skin.Color.A == 0 && skin.BorderColor.A == 0 {
		return
	}
	if r = p.snapRect(r); !(r.W > 0 && r.H > 0) {
		return
	}
	if hasImage {
		tint := skin.Color
		if tint == (geom.Color{}) {
			tint = geom.RGB(0xffffff)
		}
		p.list.NineSlice(skin.Image, skin.Center, r, fadeColor(tint, opacity))
	} else if skin.Color.A > 0 {
		p.drawRounded(r, skin.Radius, 0, shapeCorner, fadeColor(skin.Color, opacity))
	}
	if skin.BorderColor.A > 0 && skin.BorderWidth > 0 {
		p.drawRounded(r, skin.Radius, p.snapThickness(skin.BorderWidth), shapeCorner, fadeColor(skin.BorderColor, opacity))
	}
}

func (p *painter) drawShadow(r geom.Rect, blur float32, color geom.Color) {
	r.Y += blur / 4
	p.drawRounded(p.snapRect(r.Grow(blur)), 2*blur, 0, shapeShadow, color)
}

func (p *painter) drawChevron(center geom.Vec2, size float32, pointsRight bool, color geom.Color) {
	size = p.snapThickness(size)
	found := p.findCorner(cornerKey{radius: int16(min(size*p.pixelsPerUnit+0.5, cornerCellSize-1)), shape: shapeChevron})
	if found == nil {
		return
	}
	flip := draw.FlipX
	if pointsRight {
		flip = 0
	}
	r := p.snapRect(geom.R(center.X-size/2, center.Y-size/2, size, size))
	p.list.Tile(found.mask, r.Min(), r.Max(), flip, color)
}

func fadeColor(color geom.Color, opacity float32) geom.Color {
	if opacity == 1 {
		return color
	}
	return color.Fade(opacity)
}
