package draw

import (
	"errors"

	"github.com/akgl-go/akgl/arena/limit"
)

// A QuadWriter fills a [List]'s quads in place, for a caller that draws very many,
// as packages text and bulk do. Get one from [List.BeginQuads].
type QuadWriter struct {
	// Free is the list's unused quads. It is empty if the list is full.
	Free []Quad
	// Template has the Flags, Layer and Texture that each quad must be given.
	Template Quad
	// HasMixedTextures must be set if the quads do not all have Template's Texture.
	HasMixedTextures bool

	exhausted *limit.Counter // the limit that a quad beyond Free exceeds
}

// MakeTemplate returns the quad that draws img in the current state, without
// corners or color. Its Texture is zero unless img is valid.
func (l *List) MakeTemplate(img Image) Quad {
	q := Quad{Flags: l.state.flags, Layer: l.state.layer}
	if img.Valid() {
		q.Source[0], q.Source[1], q.Source[2], q.Source[3] = img.source.getEdges()
		q.Texture = img.region.texture
	}
	return q
}

// BeginQuads starts drawing parts of the texture that holds img. Make no call
// on l but [List.MakeTemplate] before [List.EndQuads].
func (l *List) BeginQuads(img Image) QuadWriter {
	if !img.Valid() {
		return QuadWriter{}
	}
	if !l.isSegmentOpen(img.region.texture) {
		if exhausted := l.openSegment(img.region.texture); exhausted != nil {
			return QuadWriter{exhausted: exhausted}
		}
	}
	return QuadWriter{Free: l.quads[l.count:], Template: l.MakeTemplate(img), exhausted: &l.quadLimit}
}

// EndQuads queues the first count quads of w.Free. Any beyond its length count as refusals.
func (l *List) EndQuads(w *QuadWriter, count int) {
	first := l.count
	l.count += min(count, len(w.Free))
	if count > len(w.Free) && w.exhausted != nil {
		w.exhausted.Refusals += count - len(w.Free)
	}
	if w.HasMixedTextures {
		l.rebuildSegments(first, int32(len(l.runs)-1))
	}
}

// CountQuads returns how many quads are queued.
func (l *List) CountQuads() int { return l.count }

// A Sorter collects a range of quads for [List.ReorderQuads], as bulk.Sorter does.
type Sorter interface {
	// End sorts the range, and calls SetSorter with nil.
	End(*List)
}

// GetSorter returns the Sorter that is collecting the current target's draws, or nil.
func (l *List) GetSorter() Sorter { return l.pass.sorter }

// SetSorter sets the result of [List.GetSorter]. A Sorter that is still set
// when the target is drawn is ended then.
func (l *List) SetSorter(s Sorter) { l.pass.sorter = s }

// ErrNotSortable is the error from [List.ReorderQuads] for quads that need
// more than one batch state.
var ErrNotSortable = errors.New("the view, clip, shader, uniforms or target changed between draws that are sorted together; expected one of each")

// ReorderQuads permutes the last len(order) quads: the one at offset order[i]
// moves to offset i. Layers still decide first. If the quads differ in view,
// clip, shader or target, they keep their order and [List.TakeMistake] returns
// [ErrNotSortable].
func (l *List) ReorderQuads(order []uint32) {
	if len(order) == 0 {
		return
	}
	first := l.count - len(order)
	if first < l.pass.firstQuad {
		l.RecordUsageError(ErrNotSortable)
		return
	}
	segments := l.listSegments()
	last := len(segments) - 1
	run, index := segments[last].run, last
	for int(segments[index].first) > first {
		index--
	}
	if segments[index].run != run {
		l.RecordUsageError(ErrNotSortable)
		return
	}
	quads := l.quads[first:l.count]
	scratch := l.scratch
	unsorted := takeScratch[Quad](&scratch, len(quads))
	copy(unsorted, quads)
	for i, source := range order {
		quads[i] = unsorted[source]
	}
	if index != last {
		l.rebuildSegments(first, run)
	}
}
