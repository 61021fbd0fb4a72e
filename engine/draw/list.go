package draw

import (
	"errors"
	"image"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The sizes of a [List] whose [Config] omits them.
const (
	DefaultQuads   = 65536
	DefaultBatches = 1024
)

// ErrNotTarget is the error from using an ordinary image, a sub-image or a
// freed one where a render target is needed.
var ErrNotTarget = errors.New("the image is not a whole render target; make one with Loader.Target or Store.NewTarget")

// Config sizes a [List].
type Config struct {
	// Quads is how many sprites, tiles, glyphs and pieces of shapes a frame
	// may hold. Each costs 104 bytes.
	Quads int
	// Batches is how many times in a frame the view, the clip, the shader or
	// its uniforms may change between draws. A grid or an effect takes one
	// too. Changing image, layer, blend or filter takes none.
	Batches int
	// Filter is the filter that each frame starts with.
	Filter Filter
}

// A Frame is what [List.Begin] needs to know.
type Frame struct {
	Viewport   Viewport
	View       View
	Background geom.Color // its alpha is ignored
	Over       bool       // draw over what the screen holds, with no background
}

// Stats count the work of one frame, render targets included.
type Stats struct{ Quads, DrawCalls int }

// A List collects draws. None of its drawing methods allocates. A draw that
// does not fit is omitted and counted as a refusal in [List.Limits].
type List struct {
	quads []Quad // the first count are queued
	count int
	// fastPathLimit is the value that count may reach without a call to reserveQuadSlow. It is zero
	// when the next quad may need a new run.
	fastPathLimit int
	// segmentTexture is the texture of the last segment, or closedSegment.
	segmentTexture int32
	state          State
	pass           pass

	runs           []run
	uniforms       []float32 // uniformsPerRun values for each run
	scratch        []uint32  // for sorting, and for filling a polygon
	segments       []segment
	sortedSegments []segment // scratch for sorting by layer

	renderer              Renderer
	filter                Filter
	quadLimit, batchLimit limit.Counter
	frames                uint64
	pending, stats        Stats
	usageError            error // the first since TakeMistake
	// Arguments to the Renderer are stored here, because locals would escape.
	passArgument  Pass
	batchArgument Batch
}

// A pass is the part of the list that goes to one target.
type pass struct {
	target              TextureID
	viewport            Viewport
	firstQuad, firstRun int
	firstSegment        int
	clear               bool
	background          geom.Color
	sorter              Sorter
	unordered           bool // some quad follows one of a higher layer
}

// NewList returns a List that draws images of store, with all its memory.
func NewList(store *Store, c Config) *List {
	if c.Quads <= 0 {
		c.Quads = DefaultQuads
	}
	if c.Batches <= 0 {
		c.Batches = DefaultBatches
	}
	l := &List{
		quads:          make([]Quad, c.Quads),
		scratch:        make([]uint32, (c.Quads+3)*scratchWordsPerQuad),
		segments:       make([]segment, 0, c.Quads),
		sortedSegments: make([]segment, c.Quads),
		runs:           make([]run, 0, c.Batches),
		uniforms:       make([]float32, c.Batches*uniformsPerRun),
		renderer:       store.renderer,
		filter:         c.Filter,
		quadLimit:      limit.Counter{Key: "engine.quads", Unit: "quads", Capacity: c.Quads},
		batchLimit:     limit.Counter{Key: "engine.batches", Unit: "batches", Capacity: c.Batches},
	}
	l.startPass(pass{viewport: Viewport{Scale: 1}}, View{})
	return l
}

// Limits returns the counters of engine.quads and engine.batches.
func (l *List) Limits() []*limit.Counter { return []*limit.Counter{&l.quadLimit, &l.batchLimit} }

// Capacity returns how many quads a frame may hold.
func (l *List) Capacity() int { return len(l.quads) }

// TakeMistake returns the first usage error from [List.SetUniform], [List.SetTexture]
// or [List.DrawTo] since it was last called, or nil. The engine ends the frame
// with it, so a game's drawing code has no errors to check.
func (l *List) TakeMistake() (err error) {
	err, l.usageError = l.usageError, nil
	return err
}

// RecordUsageError keeps err for [List.TakeMistake], unless there is an earlier error.
func (l *List) RecordUsageError(err error) {
	if l.usageError == nil {
		l.usageError = err
	}
}

// Begin starts a frame: an empty list, drawing in the world on layer 0.
func (l *List) Begin(f Frame) {
	l.count, l.runs, l.segments = 0, l.runs[:0], l.segments[:0]
	l.quadLimit.Used, l.batchLimit.Used = 0, 0
	l.frames++
	f.Background.A = 255
	l.startPass(pass{viewport: f.Viewport, clear: !f.Over, background: f.Background}, f.View)
}

// End draws the frame, in time proportional to its quads.
func (l *List) End() {
	l.flush()
	l.stats, l.pending = l.pending, Stats{}
}

// Stats returns the counts of the last frame that ended.
func (l *List) Stats() Stats { return l.stats }

// Frames returns how many frames have begun. A cache can tell by it which of
// its entries are queued, and must not be overwritten yet.
func (l *List) Frames() uint64 { return l.frames }

// Screenshot returns the framebuffer. Call it after End, and before the window
// swaps buffers. It allocates, and waits for the GPU.
func (l *List) Screenshot() (*image.RGBA, error) {
	return l.renderer.Read(0, image.Rectangle{Max: l.pass.viewport.Framebuffer})
}

// DrawTo calls drawContents, whose draws go to target and are finished when DrawTo
// returns. They add to what target holds, unless drawContents calls [List.Clear].
//
// drawContents starts with a fresh [State] in which world and screen units are both
// the target's pixels. Calls may nest, and need not be within a frame. Unless
// target is from [Store.NewTarget], drawContents does not run and [List.TakeMistake]
// returns [ErrNotTarget].
func (l *List) DrawTo(target Image, drawContents func()) {
	if !target.isTarget() {
		l.RecordUsageError(ErrNotTarget)
		return
	}
	outer, state := l.pass, l.state
	defer func() {
		l.discard()
		l.pass = outer
		l.Restore(state)
	}()
	viewport := NewViewport(target.area().Max, image.Point{}, Fit)
	l.startPass(pass{target: target.region.texture, viewport: viewport}, View{Center: viewport.Size.Scale(0.5)})
	drawContents()
	l.flush()
}

// Clear replaces all that has been drawn to the screen, or to the current
// target, with c.
func (l *List) Clear(c geom.Color) {
	l.discard()
	if l.pass.target == 0 {
		c.A = 255
	}
	l.pass.clear, l.pass.background = true, c
}

func (l *List) startPass(p pass, view View) {
	p.firstQuad, p.firstRun, p.firstSegment = l.count, len(l.runs), len(l.segments)
	l.pass = p
	l.state = State{clip: p.viewport.Area}
	l.SetFilter(l.filter)
	l.SetView(view)
}

// discard drops the current pass's quads.
func (l *List) discard() {
	l.quadLimit.SetUsed(max(l.quadLimit.Used, l.count))
	l.batchLimit.SetUsed(max(l.batchLimit.Used, len(l.runs)))
	l.count, l.runs, l.fastPathLimit = l.pass.firstQuad, l.runs[:l.pass.firstRun], 0
	l.segments = l.segments[:l.pass.firstSegment]
}

// reserveQuad reports whether a quad can be added. It is separate from push so that
// the compiler inlines both.
func (l *List) reserveQuad(texture TextureID) bool {
	return l.isSegmentOpen(texture) || l.reserveQuadSlow(texture)
}

func (l *List) isSegmentOpen(texture TextureID) bool {
	return l.count < l.fastPathLimit && int32(texture) == l.segmentTexture
}

// push adds a quad, whose corners the caller sets, once reserveQuad allows it.
func (l *List) push(texture TextureID, source texelRect, c geom.Color, kind QuadFlags) *Quad {
	q := &l.quads[l.count:][0] // With a plain index, Go 1.27 computes the address again for each field.
	l.count++
	q.Source[0] = uint16(source)
	q.Source[1] = uint16(source >> 16)
	q.Source[2] = uint16(source >> 32)
	q.Source[3] = uint16(source >> 48)
	q.Color = c
	q.Flags = l.state.flags | kind
	q.Layer = l.state.layer
	q.Texture = texture
	return q
}

func (q *Quad) setCorners(a, b, c geom.Vec2) {
	q.A = a
	q.B = b
	q.C = c
}

// reserveQuadSlow starts a segment for the current state, or counts a refusal.
func (l *List) reserveQuadSlow(texture TextureID) bool {
	exhausted := l.openSegment(texture)
	if exhausted != nil {
		_ = exhausted.Refuse() // The engine reports the counter.
	}
	return exhausted == nil
}
