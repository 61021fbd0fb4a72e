package text

import (
	"math"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// cullMargin is how far outside the view, in ems, a glyph's advance box can be
// while the glyph is visible.
const cullMargin = 2

// A drawer draws one pass of a text: its shadow, its outline or its fill.
type drawer struct {
	list       *draw.List
	atlas      *atlas
	icons      []icon
	iconFilter draw.Filter // the list's own
	style      resolvedStyle
	visible    geom.Rect
	rasterSize rasterSize
	// pixelsPerUnit is the list's scale, and the other two convert to its units.
	pixelsPerUnit, unitsPerPixel, unitsPerTexel float32
	revealEnd                                   int // the byte offset of the first hidden cluster

	color        geom.Color
	outlineWidth rasterSize
	isFill       bool
	colorSpans   []colorSpan
}

// drawText draws s, which is markup's plain text if markup is not nil.
func (r *Renderer) drawText(d *draw.List, s string, markup *markupParser, pos geom.Vec2, style *Style, c geom.Color) {
	w := drawer{list: d, atlas: &r.atlas, icons: r.layout.icons, pixelsPerUnit: d.PixelScale(), revealEnd: len(s)}
	if !r.resolveStyle(&w.style, style, markup != nil && markup.hasIcons) {
		return
	}
	pixelSize := w.style.size * w.pixelsPerUnit
	if !(pixelSize >= minPixelSize && pixelSize <= math.MaxFloat32) {
		return
	}
	if d.Frames() != r.atlas.frame {
		r.beginFrame(d.Frames())
	}
	w.unitsPerPixel = 1 / w.pixelsPerUnit
	w.rasterSize, w.unitsPerTexel = r.atlas.selectSize(pixelSize)
	w.unitsPerTexel *= w.unitsPerPixel
	w.visible = d.Visible().Grow(cullMargin * w.style.size)
	if style.Reveal != (Reveal{}) {
		w.revealEnd, _ = r.skipGraphemes(s, &w.style, int(style.Reveal.countPlusOne)-1)
	}
	pos.Y += r.findFirstBaseline(s, &w.style)

	w.iconFilter = d.Filter()
	d.SetFilter(draw.Linear)
	if style.Outline.Width > 0 && style.Outline.Color.A > 0 {
		w.outlineWidth = max(1, rasterSize(4*min(style.Outline.Width, w.style.size/2)/w.unitsPerTexel+0.5))
	}
	if style.Shadow.Color.A > 0 {
		w.color = multiplyAlpha(style.Shadow.Color, c.A)
		r.drawPass(&w, s, pos.Add(style.Shadow.Offset))
	}
	if w.outlineWidth > 0 {
		w.color = multiplyAlpha(style.Outline.Color, c.A)
		r.drawPass(&w, s, pos)
	}
	if w.color, w.outlineWidth, w.isFill = c, 0, true; markup != nil {
		w.colorSpans = markup.colorSpans
	}
	r.drawPass(&w, s, pos)
	d.SetFilter(w.iconFilter)
}

func (r *Renderer) beginFrame(frame uint64) {
	r.atlas.beginFrame(frame)
	s := &r.layout.shaper
	s.frameStart = s.clock
	if r.missCountAtClear != s.missCount {
		// A cached layout does not touch its runs. Recomputing the visible ones
		// marks them as recently used before the shaper's cache can evict them.
		r.missCountAtClear = s.missCount
		r.layout.clearParagraphs()
	}
}

func multiplyAlpha(c geom.Color, alpha uint8) geom.Color {
	c.A = uint8((int(c.A)*int(alpha) + 127) / 255)
	return c
}

// drawPass draws s with its first baseline at pos.
func (r *Renderer) drawPass(w *drawer, s string, pos geom.Vec2) {
	lineIndex := 0
	for start, p := range r.layOutParagraphs(s, &w.style) {
		for i := range p.lines {
			y := pos.Y + float32(lineIndex)*w.style.lineStep
			if lineIndex++; y > w.visible.Y+w.visible.H {
				return
			}
			if y >= w.visible.Y {
				w.drawLine(p.getLineGlyphs(&p.lines[i]), start, geom.V(pos.X+w.style.getLineLeft(p, &p.lines[i]), y))
			}
		}
	}
}

// drawLine draws glyphs on a baseline that starts at the pixel nearest to origin.
// paragraphStart is the byte offset that their clusters count from.
func (w *drawer) drawLine(glyphs []placedGlyph, paragraphStart int, origin geom.Vec2) {
	size := w.style.size
	left, right := (w.visible.X-origin.X)/size, (w.visible.X+w.visible.W-origin.X)/size
	origin = w.list.Snap(origin)
	phaseBits := w.rasterSize.getPhaseBits() & 63
	phaseMask := int64(1)<<phaseBits - 1
	phasesPerEm := float64(size*w.pixelsPerUnit) * float64(phaseMask+1)
	sizeKey, revealEnd := newGlyphKey(w.rasterSize, w.outlineWidth), int32(min(max(w.revealEnd-paragraphStart, 0), math.MaxInt32))
	a, writer, count := w.atlas, w.list.BeginQuads(w.atlas.texture), 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.kind != kindVisible || g.offset >= revealEnd || !(g.x+g.advance >= left && g.x <= right) {
			continue
		}
		key := sizeKey | glyphKey(g.id)
		cached := a.table[a.getHomeIndex(g.typeface, key)]
		if cached == nil || cached.key != key || cached.typeface != g.typeface || cached.frame != a.frame {
			if cached = a.findGlyph(g.typeface, key); cached == nil {
				continue
			}
		}
		if cached.texels == 0 {
			continue
		}
		if count++; count > len(writer.Free) {
			continue
		}
		// The bias makes truncation round down for a glyph left of the origin too.
		const bias = 1 << 30
		phase := int64(float64(g.x+g.xOffset)*phasesPerEm+(bias+0.5)) - bias
		x := origin.X + float32(phase>>phaseBits)*w.unitsPerPixel + cached.offset.X*w.unitsPerTexel
		y := origin.Y + cached.offset.Y*w.unitsPerTexel
		if g.yOffset != 0 {
			y += float32(math.RoundToEven(float64(g.yOffset*size*w.pixelsPerUnit))) * w.unitsPerPixel
		}
		q := &writer.Free[count-1:][0] // With a plain index, Go 1.27 computes the address again for each field.
		q.A = geom.V(x, y)
		q.B = geom.V(x+cached.extent.X*w.unitsPerTexel, y)
		q.C = geom.V(x, y+cached.extent.Y*w.unitsPerTexel)
		q.Source = cached.sources[phase&phaseMask&(maxPhases-1)]
		q.Color = w.color
		q.Flags = writer.Template.Flags
		q.Layer = writer.Template.Layer
		q.Texture = writer.Template.Texture
		if len(w.colorSpans) > 0 {
			q.Color = findSpanColor(w.colorSpans, paragraphStart+int(g.offset), w.color)
		}
	}
	w.list.EndQuads(&writer, count)
	if w.isFill && w.style.options.hasIcons {
		for i := range glyphs {
			if g := &glyphs[i]; g.kind == kindIcon && g.offset < revealEnd {
				w.drawIcon(g, origin)
			}
		}
	}
}

// drawIcon draws an icon one em high, centered on the line. It has no outline or shadow.
func (w *drawer) drawIcon(g *placedGlyph, origin geom.Vec2) {
	size := w.style.size
	lo := w.list.Snap(origin.Add(geom.V(g.x*size, (w.style.descent-w.style.ascent-size)/2)))
	w.list.SetFilter(w.iconFilter)
	w.list.Tile(w.icons[g.id].image, lo, lo.Add(geom.V(g.advance*size, size)), 0, multiplyAlpha(geom.RGB(0xffffff), w.color.A))
	w.list.SetFilter(draw.Linear)
}
