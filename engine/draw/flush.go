package draw

import (
	"image"
	"slices"
)

// uniformsPerRun is how many uniform values a run can hold. A shader with
// more takes several runs, all but the last of them empty.
const uniformsPerRun = 64

// A run is the batchState and the uniforms of consecutive segments.
type run struct {
	batchState batchState
	uniforms   []float32
}

// A batchState is what a batch's quads share and do not carry themselves.
type batchState struct {
	transform Transform
	clip      image.Rectangle
	shader    ShaderID
	effect    bool
	grid      GridTextures
	bloom     BloomSettings
}

func (r *run) matches(s *batchState, uniforms []float32) bool {
	return r.batchState == *s && !s.effect && slices.Equal(r.uniforms, uniforms)
}

// openRun makes the last run one for the current state, unless the runs are at capacity.
func (l *List) openRun() bool {
	s := &l.state
	next := run{batchState: batchState{transform: s.transform, clip: s.clip, effect: s.effect, grid: s.grid, bloom: s.bloom}}
	var values []float32
	if s.shader != nil {
		next.batchState.shader, values = s.shader.id, s.shader.values
	}
	n := len(l.runs)
	if n > l.pass.firstRun && l.runs[n-1].matches(&next.batchState, values) {
		return true
	}
	needed := max(1, (len(values)+uniformsPerRun-1)/uniformsPerRun)
	if n+needed > cap(l.runs) {
		return false
	}
	next.uniforms = l.uniforms[n*uniformsPerRun:][:len(values)]
	copy(next.uniforms, values)
	for range needed {
		l.runs = append(l.runs, next)
	}
	return true
}

// flush draws the current pass and empties it.
func (l *List) flush() {
	defer l.discard()
	p := &l.pass
	if p.sorter != nil {
		p.sorter.End(l)
	}
	if p.viewport.Area.Empty() {
		return
	}
	segments, quads, firstQuad := l.listSegments(), l.quads[:l.count], p.firstQuad
	if p.unordered {
		segments, quads = l.sortByLayer(segments)
		firstQuad = 0
	}
	l.passArgument = Pass{
		Target: p.target, Size: p.viewport.Framebuffer, Quads: quads[firstQuad:],
		Clear: p.clear, Area: p.viewport.Area, Background: p.background,
	}
	l.renderer.BeginPass(&l.passArgument)
	l.pending.Quads += len(quads) - firstQuad
	for len(segments) > 0 {
		segments = segments[l.buildBatch(segments, quads):]
		if b := &l.batchArgument; !b.Clip.Empty() {
			b.First -= firstQuad
			l.renderer.Draw(b)
			l.pending.DrawCalls++
		}
	}
}

// buildBatch sets l.batchArgument to the longest prefix of segments that one draw
// call can draw, and returns its length. Shapes join a batch of any texture and filter.
func (l *List) buildBatch(segments []segment, quads []Quad) (segmentCount int) {
	first, runIndex := int(segments[0].first), segments[0].run
	r, flags := &l.runs[runIndex], quads[first].Flags
	var texture TextureID
	hasShapes := false
	for _, next := range segments {
		q := &quads[next.first]
		if (q.Flags^flags)&QuadMultiply != 0 || next.run != runIndex && !l.runs[next.run].matches(&r.batchState, r.uniforms) {
			break
		}
		if runIndex = next.run; q.Texture == 0 {
			hasShapes = true
		} else if texture == 0 {
			texture, flags = q.Texture, q.Flags
		} else if q.Texture != texture || (q.Flags^flags)&filterFlags != 0 {
			break
		}
		segmentCount++
	}
	s := &r.batchState
	l.batchArgument = Batch{
		Quads: quads[first:getSegmentEnd(segments, segmentCount-1, len(quads))], First: first,
		Transform: s.transform, Clip: s.clip, Texture: texture, Filter: flags.getFilter(), Multiply: flags&QuadMultiply != 0,
		Shapes: hasShapes, Shader: s.shader, Uniforms: r.uniforms, Effect: s.effect, Grid: s.grid, Bloom: s.bloom,
	}
	return segmentCount
}
