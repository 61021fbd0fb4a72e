package text

import (
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// texelsPerGlyph is the area that each unit of the limit adds to a half.
	texelsPerGlyph = 2048
	// goldenRatio is the multiplier of Fibonacci hashing.
	goldenRatio = 0x9e3779b1
	// shelfStep is what the heights of shelves are multiples of.
	shelfStep = 4
	// minReducedSize is the minimum size to which large text is reduced to make it fit.
	minReducedSize rasterSize = 4 * 32
)

// An atlas keeps rasterized glyphs in one texture, which it fills a half at a
// time. When a half is full it evicts every glyph and starts on the other.
// Quads already queued still find their pixels in the old half, which is not
// written again before the next frame. So a frame that fits in one half is
// always drawn whole, whatever came before it, and nothing fragments.
type atlas struct {
	texture  draw.Image
	halfSize image.Point
	half     int     // the one being filled
	shelves  []shelf // rows of glyphs in it, from the top
	glyphs   []glyph
	table    []*glyph // an open-addressed hash table of pointers into glyphs
	shift    uint     // takes a hash to an index in table
	raster   rasterizer
	limit    limit.Counter

	// maxRasterSize is the largest size that is rasterized. It falls when a frame
	// exhausts the atlas, so that large text is blurred instead of omitted.
	maxRasterSize rasterSize

	frame uint64
	usage
}

// usage is what has happened in the current frame.
type usage struct {
	count, texels int // of the glyphs used in the current half
	largest       rasterSize
	otherInUse    bool // quads refer to the other half
	reduced       bool // some text is larger than sharpest
	exhausted     bool
}

type shelf struct{ top, height, used int }

type glyph struct {
	typeface *typeface
	key      glyphKey
	frame    uint64 // in which it was last used
	// offset, from the glyph's origin, and extent are in texels of its size.
	offset, extent geom.Vec2
	sources        [maxPhases][4]uint16 // by phase, as in a draw.Quad
	texels         int
}

func (a *atlas) initialize(store *draw.Store, glyphs int) error {
	side := store.MaxSize()
	if maxGlyphs := side * (side / 2) / texelsPerGlyph; glyphs > maxGlyphs {
		return fmt.Errorf("engine.glyphs is %d, but this renderer's textures hold at most %d; lower it in akgl.yaml and run go generate", glyphs, maxGlyphs)
	}
	width := min(side, max(2*maxSide, 1<<bits.Len(uint(math.Sqrt(float64(glyphs*texelsPerGlyph))))))
	height := max(maxSide, (glyphs*texelsPerGlyph+width-1)/width)
	texture, err := store.NewMask(width, 2*height)
	if err != nil {
		return fmt.Errorf("making the glyph atlas: %w", err)
	}
	tableBits := bits.Len(uint(4*glyphs - 1))
	*a = atlas{
		texture:       texture,
		halfSize:      image.Pt(width, height),
		shelves:       make([]shelf, 0, height/shelfStep),
		glyphs:        make([]glyph, 0, glyphs),
		table:         make([]*glyph, 1<<tableBits),
		shift:         uint(32 - tableBits),
		raster:        newRasterizer(),
		limit:         limit.Counter{Key: "engine.glyphs", Unit: "glyphs", Capacity: glyphs},
		maxRasterSize: largestSize,
	}
	return nil
}

// beginFrame starts the usage counts of a new frame.
func (a *atlas) beginFrame(frame uint64) {
	switch {
	case a.exhausted:
		a.maxRasterSize = max(a.largest/2, minReducedSize)
	case !a.reduced:
		a.maxRasterSize = largestSize
	}
	a.frame, a.usage, a.limit.Used = frame, usage{}, 0
}

// selectSize returns the size at which to rasterize an em that is pixels high, and
// how many pixels one of its texels covers. Sizes are rounded, so that a slow
// zoom does not make new glyphs in every frame.
func (a *atlas) selectSize(pixels float32) (s rasterSize, pixelsPerTexel float32) {
	switch {
	case pixels > a.maxRasterSize.toTexels():
		a.reduced = true
		s, pixelsPerTexel = a.maxRasterSize, pixels/a.maxRasterSize.toTexels()
	case pixels > 64:
		s, pixelsPerTexel = 4*rasterSize(pixels+0.5), 1
	default:
		s, pixelsPerTexel = rasterSize(4*pixels+0.5), 1
	}
	a.largest = max(a.largest, s)
	return s, pixelsPerTexel
}

// findGlyph returns a glyph, which it rasterizes if necessary, or nil if the atlas is full.
func (a *atlas) findGlyph(t *typeface, key glyphKey) *glyph {
	g := *a.findEntry(t, key)
	if g == nil {
		return a.addGlyph(t, key)
	}
	if g.frame != a.frame {
		a.markUsed(g)
	}
	return g
}

// getHomeIndex returns where a glyph's probe sequence starts in the table.
func (a *atlas) getHomeIndex(t *typeface, key glyphKey) uint32 {
	return (uint32(key+key>>21) + t.hashSeed) * goldenRatio >> (a.shift & 31)
}

// findEntry returns a glyph's entry in the table, which holds nil if it is absent.
func (a *atlas) findEntry(t *typeface, key glyphKey) **glyph {
	for i := a.getHomeIndex(t, key); ; i++ {
		entry := &a.table[int(i)&(len(a.table)-1)]
		if g := *entry; g == nil || g.key == key && g.typeface == t {
			return entry
		}
	}
}

func (a *atlas) markUsed(g *glyph) {
	g.frame = a.frame
	a.count++
	a.texels += g.texels
	a.limit.SetUsed(min(max(a.limit.Used, a.count, a.texels/texelsPerGlyph), a.limit.Capacity))
}

func (a *atlas) addGlyph(t *typeface, key glyphKey) *glyph {
	bitmap := newGlyphBitmap(t, key)
	area, ok := a.allocateArea(bitmap.getStripSize())
	if !ok && !a.otherInUse {
		a.switchHalves()
		area, ok = a.allocateArea(bitmap.getStripSize())
	}
	if !ok {
		a.exhausted = a.exhausted || len(a.glyphs) < cap(a.glyphs)
		a.limit.SetUsed(a.limit.Capacity)
		_ = a.limit.Refuse() // The engine reports the counter.
		return nil
	}
	a.glyphs = append(a.glyphs, glyph{typeface: t, key: key, texels: area.Dx() * area.Dy()})
	g := &a.glyphs[len(a.glyphs)-1]
	*a.findEntry(t, key) = g
	a.markUsed(g)
	if area.Empty() {
		return g
	}
	area = area.Add(image.Pt(0, a.half*a.halfSize.Y))
	w, h := bitmap.area.Dx(), bitmap.area.Dy()
	a.texture.Sub(area).Write(a.raster.rasterize(&bitmap), area.Dx())
	g.offset = geom.V(float32(bitmap.area.Min.X), float32(bitmap.area.Min.Y)).Scale(bitmap.stretch)
	g.extent = geom.V(float32(w), float32(h)).Scale(bitmap.stretch)
	for i := range g.sources {
		x := area.Min.X + i%bitmap.phaseCount*w
		g.sources[i] = [4]uint16{uint16(x), uint16(area.Min.Y), uint16(x + w), uint16(area.Max.Y)}
	}
	return g
}

// switchHalves evicts every glyph and switches to the other half.
func (a *atlas) switchHalves() {
	a.limit.Evictions += len(a.glyphs)
	clear(a.table)
	clear(a.glyphs) // This releases their typefaces.
	a.half, a.glyphs, a.shelves = 1-a.half, a.glyphs[:0], a.shelves[:0]
	a.otherInUse, a.count, a.texels = a.count > 0, 0, 0
}

// allocateArea reserves an area for one more glyph in the current half: on the lowest shelf
// that takes it, or on a new one if that would waste over a third.
func (a *atlas) allocateArea(strip image.Point) (area image.Rectangle, ok bool) {
	if len(a.glyphs) == cap(a.glyphs) || strip.X == 0 {
		return area, len(a.glyphs) < cap(a.glyphs)
	}
	bottom := 0
	var best *shelf
	for i := range a.shelves {
		s := &a.shelves[i]
		bottom += s.height
		if s.height >= strip.Y && s.used+strip.X <= a.halfSize.X && (best == nil || s.height < best.height) {
			best = s
		}
	}
	height := (strip.Y + shelfStep - 1) / shelfStep * shelfStep
	if (best == nil || 2*best.height > 3*height) && bottom+height <= a.halfSize.Y {
		a.shelves = append(a.shelves, shelf{top: bottom, height: height})
		best = &a.shelves[len(a.shelves)-1]
	}
	if best == nil {
		return area, false
	}
	best.used += strip.X
	return image.Rect(best.used-strip.X, best.top, best.used, best.top+strip.Y), true
}
