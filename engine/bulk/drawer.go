package bulk

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// phaseCount is how many evenly spaced times a looping sprite is shown at.
	phaseCount = 8
	// templatesPerKind is every phase, and then every phase mirrored.
	templatesPerKind = 2 * phaseCount
	// chunkLength is the most objects that one call of the vector code reads.
	chunkLength = 1024
)

// A template is the quad of an object at the origin with a Scale of 1.
type template struct {
	a, b, c geom.Vec2
	_       [8]byte // The vector code loads the corners as 32 bytes.
	fill    fill
	_       [16]byte
}

// A fill is the part of a draw.Quad after its corners. Its texture is zero if there is nothing to draw.
type fill struct {
	source  [4]uint16
	color   geom.Color
	flags   draw.QuadFlags
	layer   uint8
	texture draw.TextureID
}

// parameters are the inputs of one draw, which the vector code reads too.
type parameters struct {
	layout layout
	// An object is drawn at pos*posFactor + motion*motionFactor + offset.
	posFactor, motionFactor float32
	offset                  geom.Vec2
	// It is visible if that is within halfSize + boundingRadius*|scale| of center on both axes.
	center, halfSize geom.Vec2
	boundingRadius   float32
}

// A drawer is the part of a Batch that does not depend on its type.
type drawer struct {
	parameters
	services    *system.Services
	appearances []Appearance
	templates   []template
	sortY       [chunkLength]float32 // of the quads that the vector code has written

	// The errors are built while loading, so that drawing does not allocate.
	fieldsError, kindError, poolError error

	// These last from begin to end.
	writer    draw.QuadWriter
	quadCount int
	sorter    *Sorter
}

func (b *drawer) initialize(typeName string, object unsafe.Pointer, size uintptr, fields Fields, appearances []Appearance) {
	var err error
	if b.layout, err = newLayout(object, size, fields); err != nil {
		b.layout, b.fieldsError = layout{stride: size}, fmt.Errorf("bulk.Batch[%s]: %w", typeName, err)
	} else if len(appearances) == 0 {
		b.fieldsError = fmt.Errorf("bulk.Batch[%s] has 0 appearances; expected at least 1", typeName)
	}
	b.kindError = fmt.Errorf("bulk.Batch[%s]: an object's Kind is %d or more; expected one appearance for each kind", typeName, len(appearances))
	b.poolError = fmt.Errorf("bulk.Batch[%s]: the pool holds another type; expected a pool of %[1]s", typeName)
	b.appearances, b.templates = slices.Clone(appearances), make([]template, len(appearances)*templatesPerKind)
}

// begin prepares a draw, and reports whether any appearance has a picture.
func (b *drawer) begin(d *draw.List, offset geom.Vec2, extraSeconds float32) bool {
	if b.fieldsError != nil {
		d.RecordUsageError(b.fieldsError)
		return false
	}
	fraction, dt := float32(1), float32(0)
	if b.services != nil {
		fraction, dt = b.services.Fraction(), b.services.DT()
	}
	b.posFactor, b.motionFactor, b.offset = 1, 0, offset
	if b.layout.isMotionVelocity {
		b.motionFactor = (fraction-1)*dt + extraSeconds
	} else if b.layout.motion.isPresent() {
		b.posFactor, b.motionFactor = fraction, 1-fraction
	}
	visible := d.Visible()
	b.center, b.halfSize, b.boundingRadius = visible.Center(), visible.Size().Scale(0.5), 0

	var firstImage draw.Image
	hasMixedTextures := false
	for kind := range b.appearances {
		img := b.buildTemplates(d, kind)
		if !firstImage.Valid() {
			firstImage = img
		} else if img.Valid() && d.MakeTemplate(img).Texture != d.MakeTemplate(firstImage).Texture {
			hasMixedTextures = true
		}
	}
	if !firstImage.Valid() {
		return false
	}
	if b.sorter, _ = d.GetSorter().(*Sorter); b.sorter != nil {
		b.sorter.assignKeys(d)
	}
	b.writer, b.quadCount = d.BeginQuads(firstImage), 0
	b.writer.HasMixedTextures = hasMixedTextures
	return true
}

func (b *drawer) end(d *draw.List) { d.EndQuads(&b.writer, b.quadCount) }

// buildTemplates builds one kind's templates, and returns one of its images. All
// the frames of a sprite are in one texture.
func (b *drawer) buildTemplates(d *draw.List, kind int) (img draw.Image) {
	a, templates := &b.appearances[kind], b.templates[kind*templatesPerKind:][:templatesPerKind]
	setPhase := func(phase int, frame *asset.Frame, origin geom.Vec2) {
		t := a.makeTemplate(d, frame, origin)
		b.includeInBounds(&t)
		templates[phase], templates[phaseCount+phase] = t, t.mirror()
		if frame.Image.Valid() {
			img = frame.Image
		}
	}
	if b.services == nil || b.services.Pools.Sprite.Get(a.Sprite) == nil {
		frame := asset.Frame{Image: a.Image, TopLeft: a.Image.Size().Scale(-0.5)}
		for phase := range phaseCount {
			setPhase(phase, &frame, geom.Vec2{})
		}
		return img
	}
	assets, sprite, seconds := b.services.Assets, b.services.Pools.Sprite.Get(a.Sprite), b.services.Time()
	if b.layout.time.isPresent() { // Any frame may be shown, so the bounds cover all.
		for step := range assets.CountSteps(a.Sprite) {
			setPhase(0, assets.GetFrameAtStep(a.Sprite, uint32(step)), sprite.Origin)
		}
		return img
	}
	phaseSeconds := float32(0)
	if sprite.Loop {
		seconds, phaseSeconds = math.Mod(seconds, float64(sprite.Duration)), sprite.Duration/phaseCount
	}
	for phase := range phaseCount {
		setPhase(phase, assets.GetFrameAtTime(a.Sprite, float32(seconds)+float32(phase)*phaseSeconds), sprite.Origin)
	}
	return img
}

func (a *Appearance) makeTemplate(d *draw.List, frame *asset.Frame, origin geom.Vec2) template {
	scale := a.Scale
	if scale == 0 {
		scale = 1
	}
	topLeft, q := frame.TopLeft.Sub(origin).Add(a.Offset), d.MakeTemplate(frame.Image)
	lo, hi := topLeft.Scale(scale), topLeft.Add(frame.Image.Size()).Scale(scale)
	return template{a: lo, b: geom.V(hi.X, lo.Y), c: geom.V(lo.X, hi.Y), fill: fill{q.Source, a.Tint.Color(), q.Flags, q.Layer, q.Texture}}
}

func (t template) mirror() template {
	t.a.X, t.b.X, t.c.X = -t.a.X, -t.b.X, -t.c.X
	return t
}

// includeInBounds grows boundingRadius to cover t.
func (b *drawer) includeInBounds(t *template) {
	extent := geom.V(max(abs(t.a.X), abs(t.b.X)), max(abs(t.a.Y), abs(t.c.Y)))
	if b.layout.angle.isPresent() {
		extent.X = extent.Len()
	}
	b.boundingRadius = max(b.boundingRadius, extent.X, extent.Y)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// drawRange draws the objects from index lo up to hi. If generations is not nil,
// it skips those whose generation is even.
func (b *drawer) drawRange(d *draw.List, objects unsafe.Pointer, generations []uint32, lo, hi int) {
	usesVectorCode := hasVectorCode && !b.layout.angle.isPresent() && !b.layout.time.isPresent()
	positions := unsafe.Add(objects, b.layout.posOffset)
	for index := lo; index < hi; index++ {
		if count := min(hi-index, len(b.writer.Free)-b.quadCount, chunkLength); usesVectorCode && count > 0 {
			stopIndex, written := b.writeQuadsVector(positions, generations, index, index+count)
			if b.quadCount += written; b.sorter != nil {
				b.sorter.appendKeys(b.sortY[:written])
			}
			if index = stopIndex; index == hi {
				return
			}
		}
		// This takes the objects that the vector code stops at too.
		if generations == nil || generations[index]&1 != 0 {
			b.writeQuad(d, unsafe.Add(positions, uintptr(index)*b.layout.stride), index)
		}
	}
}

// writeQuad draws one object, with the same arithmetic as the vector code.
func (b *drawer) writeQuad(d *draw.List, position unsafe.Pointer, index int) {
	l := &b.layout
	kind, pos, scale := 0, *(*geom.Vec2)(position), float32(1)
	if l.kind.isPresent() {
		if kind = int(read[uint8](position, l.kind)); kind >= len(b.appearances) {
			d.RecordUsageError(b.kindError)
			return
		}
	}
	if l.motion.isPresent() {
		pos = pos.Scale(b.posFactor).AddScaled(read[geom.Vec2](position, l.motion), b.motionFactor)
	}
	if l.scale.isPresent() {
		scale = read[float32](position, l.scale)
	}
	pos = pos.Add(b.offset)
	margin := float32(b.boundingRadius * abs(scale))
	if !(abs(pos.X-b.center.X) <= b.halfSize.X+margin && abs(pos.Y-b.center.Y) <= b.halfSize.Y+margin) {
		return
	}
	isFlipped := l.flip.isPresent() && read[bool](position, l.flip)
	templateIndex := kind*templatesPerKind + index%phaseCount
	if isFlipped {
		templateIndex += phaseCount
	}
	t := &b.templates[templateIndex]
	if a := &b.appearances[kind]; l.time.isPresent() && b.services != nil {
		if sprite := b.services.Pools.Sprite.Get(a.Sprite); sprite != nil {
			if *t = a.makeTemplate(d, b.services.Assets.GetFrameAtTime(a.Sprite, read[float32](position, l.time)), sprite.Origin); isFlipped {
				*t = t.mirror()
			}
		}
	}
	if t.fill.texture == 0 {
		return
	}
	if b.quadCount++; b.quadCount > len(b.writer.Free) {
		return // EndQuads counts the refusal.
	}
	q := &b.writer.Free[b.quadCount-1:][0]
	cornerA, cornerB, cornerC := t.a.Scale(scale), t.b.Scale(scale), t.c.Scale(scale)
	if l.angle.isPresent() {
		axis := geom.Polar(1, read[float32](position, l.angle))
		rotate := func(p geom.Vec2) geom.Vec2 { return axis.Scale(p.X).AddScaled(axis.Perp(), p.Y) }
		cornerA, cornerB, cornerC = rotate(cornerA), rotate(cornerB), rotate(cornerC)
	}
	q.A = cornerA.Add(pos)
	q.B = cornerB.Add(pos)
	q.C = cornerC.Add(pos)
	*(*fill)(unsafe.Pointer(&q.Source)) = t.fill
	if l.tint.isPresent() {
		q.Color = read[geom.Color](position, l.tint)
	}
	if b.sorter != nil {
		b.sorter.appendKey(pos.Y)
	}
}
