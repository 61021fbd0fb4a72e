package audio

import "runtime"

// windowFrames is the maximum number of source frames that one run reads.
const windowFrames = 2048

// getWindow returns count frames of s from first. Frames outside s are silent.
// If loop is set, the loop start follows the frame before end. If wrapped is
// set, the loop's last frame precedes the loop start.
func (s *Sound) getWindow(first, count, end int, loop, wrapped bool, scratch []float32) []float32 {
	channels := s.info.Channels
	offset, size, loopStart := first*channels, count*channels, int(s.info.loop.start)*channels
	startsAtSeam := offset < 0 || wrapped && offset < loopStart
	if !startsAtSeam && first+count <= end {
		return s.samples[offset : offset+size]
	}
	rest, loopSamples := scratch[:size], s.samples[loopStart:int(s.info.getLoopEnd())*channels]
	clear(rest)
	if startsAtSeam {
		if wrapped {
			copy(rest, loopSamples[len(loopSamples)-leadTaps*channels:])
		}
		rest, offset = rest[leadTaps*channels:], offset+leadTaps*channels
	}
	for rest = rest[copy(rest, s.samples[offset:end*channels]):]; loop && len(rest) > 0; {
		rest = rest[copy(rest, loopSamples):]
	}
	return scratch[:size]
}

// A window holds the decoded frames of music around the playing position.
type window struct {
	samples    []float32
	frameCount int  // how many it holds
	ended      bool // the stream has no more
	padding    int  // frames of silence added since then
}

func (w *window) openMusic(m *Music) {
	m.stream.restartPlayback()
	runtime.KeepAlive(m)
	w.frameCount = leadTaps
	clear(w.samples[:leadTaps*m.info.Channels])
}

// fetchFrames discards the first skip frames, and returns the next count.
func (w *window) fetchFrames(m *Music, skip, count int, loop bool) []float32 {
	channels := m.info.Channels
	if skip > w.frameCount { // At a high pitch, a run starts beyond the end of the last.
		w.fillFrames(m, skip, loop)
	}
	copy(w.samples, w.samples[skip*channels:w.frameCount*channels])
	w.frameCount -= skip
	w.fillFrames(m, count, loop)
	return w.samples[:count*channels]
}

// fillFrames decodes until the window holds exactly count frames, so that a
// change of loop applies to the next end of the stream.
func (w *window) fillFrames(m *Music, count int, loop bool) {
	channels := m.info.Channels
	for w.frameCount < count && !w.ended {
		n := m.stream.readFrames(w.samples[w.frameCount*channels:count*channels], loop)
		w.frameCount, w.ended = w.frameCount+n, n == 0
	}
	runtime.KeepAlive(m)
	if w.frameCount < count {
		clear(w.samples[w.frameCount*channels : count*channels])
		w.padding += count - w.frameCount
		w.frameCount = count
	}
}

// isPastEnd reports whether a run whose first tap is the given frame is past
// the end.
func (w *window) isPastEnd(frame int) bool {
	return w.ended && frame+leadTaps >= w.frameCount-w.padding
}
