package draw

import "github.com/akgl-go/akgl/arena/limit"

// A segment is a range of quads with one run and one segmentKey. It ends where
// the next begins. Sorting and batching visit segments, and not each quad.
type segment struct{ first, run int32 }

// closedSegment is the List.segmentTexture that matches no texture.
const closedSegment = -1

// batchFlags are the flags that all the images of a batch share.
const batchFlags = filterFlags | QuadMultiply

// A segmentKey is the part of a quad that decides its order and its batch.
type segmentKey struct {
	flags   QuadFlags
	layer   uint8
	texture TextureID
}

func (q *Quad) getSegmentKey() segmentKey {
	return segmentKey{q.Flags & batchFlags, q.Layer, q.Texture}
}

// openSegment prepares the list for quads of a texture in the current state.
// If it cannot, it returns the limit that is exhausted.
func (l *List) openSegment(texture TextureID) *limit.Counter {
	if l.count >= l.fastPathLimit {
		if l.count == len(l.quads) {
			return &l.quadLimit
		}
		if !l.openRun() {
			return &l.batchLimit
		}
		l.fastPathLimit = len(l.quads)
	}
	l.segmentTexture = int32(texture)
	l.startSegment(l.count, int32(len(l.runs)-1), segmentKey{l.state.flags & batchFlags, l.state.layer, texture})
	return nil
}

// startSegment puts the quad at index in a segment, replacing any segments that
// start at or after it.
func (l *List) startSegment(index int, run int32, key segmentKey) {
	n := len(l.segments)
	for n > l.pass.firstSegment && int(l.segments[n-1].first) >= index {
		n--
	}
	l.segments = l.segments[:n]
	if n > l.pass.firstSegment {
		previous := &l.quads[index-1]
		if previous.Layer > key.layer {
			l.pass.unordered = true
		} else if l.segments[n-1].run == run && previous.getSegmentKey() == key {
			return
		}
	}
	l.segments = append(l.segments, segment{int32(index), run})
}

// rebuildSegments divides the quads from index first, which belong to one run, into segments.
func (l *List) rebuildSegments(first int, run int32) {
	for i := first; i < l.count; i++ {
		if key := l.quads[i].getSegmentKey(); i == first || key != l.quads[i-1].getSegmentKey() {
			l.startSegment(i, run, key)
		}
	}
	l.segmentTexture = closedSegment
}

// getSegmentEnd returns the index after the last quad of segments[i], where the
// last segment ends at quadCount.
func getSegmentEnd(segments []segment, i, quadCount int) int {
	if i+1 < len(segments) {
		return int(segments[i+1].first)
	}
	return quadCount
}

// listSegments returns the pass's segments that have quads. Only the last can be empty.
func (l *List) listSegments() []segment {
	segments := l.segments[l.pass.firstSegment:]
	if n := len(segments) - 1; n >= 0 && int(segments[n].first) == l.count {
		return segments[:n]
	}
	return segments
}

// sortByLayer copies segments and their quads into drawing order. It is a
// counting sort, which keeps the order within a layer.
func (l *List) sortByLayer(segments []segment) ([]segment, []Quad) {
	type position struct{ segment, quad int }
	var next [256]position
	for i, s := range segments {
		count := &next[l.quads[s.first].Layer]
		count.segment++
		count.quad += getSegmentEnd(segments, i, l.count) - int(s.first)
	}
	var total position
	for layer, count := range &next {
		next[layer], total = total, position{total.segment + count.segment, total.quad + count.quad}
	}
	scratch := l.scratch
	sorted := takeScratch[Quad](&scratch, total.quad)
	for i, s := range segments {
		destination := &next[l.quads[s.first].Layer]
		l.sortedSegments[destination.segment] = segment{int32(destination.quad), s.run}
		destination.segment++
		destination.quad += copy(sorted[destination.quad:], l.quads[s.first:getSegmentEnd(segments, i, l.count)])
	}
	return l.sortedSegments[:total.segment], sorted
}
