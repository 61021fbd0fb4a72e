package audio

// maxSkipRatio is the maximum frame count that the standby decoder normally skips for
// each frame played.
const maxSkipRatio = 8

// A loopStream decodes music, and returns to its loop start at its loop end.
//
// It never seeks, because a seek in an MP3 decodes everything before its target
// and would stall the device's thread. Instead a second decoder skips toward
// the loop start a little on each read, and the two swap roles at the loop end.
// A loop that is too short for that, relative to its start, is kept decoded.
type loopStream struct {
	channels int
	loop     loopRange
	active   cursor

	// Used if the loop starts after frame 0 and is not cached.
	standby   cursor
	skipRatio int64
	discarded []float32

	// Used for a short loop. cache is the loop's samples that have been decoded,
	// and replay is those that remain to be played in this pass.
	cache, replay []float32
}

// A cursor is a decoder and the index of its next frame.
type cursor struct {
	Stream
	position int64
}

func (c *cursor) readFrames(samples []float32) int {
	frameCount := c.Read(samples)
	c.position += int64(frameCount)
	return frameCount
}

func (c *cursor) rewindStream() {
	c.Rewind()
	c.position = 0
}

// newLoopStream takes ownership of stream, and closes it after an error. reopen
// returns another decoder of the same file.
func newLoopStream(stream Stream, info Info, reopen func() (Stream, error)) (*loopStream, error) {
	s := &loopStream{channels: info.Channels, loop: info.loop, active: cursor{Stream: stream}, skipRatio: maxSkipRatio}
	if s.loop.start == 0 {
		return s, nil
	}
	if length := info.getLoopEnd() - s.loop.start; length > 0 {
		s.skipRatio = (s.loop.start + length - 1) / length
		if sampleCount := length * int64(s.channels); s.skipRatio > maxSkipRatio && sampleCount <= MaxSoundSamples {
			s.cache, s.loop.end = make([]float32, 0, sampleCount), info.getLoopEnd()
			return s, nil
		}
	}
	s.discarded = make([]float32, windowFrames*s.channels)
	var err error
	if s.standby.Stream, err = reopen(); err != nil {
		stream.Close()
	}
	return s, err
}

func (s *loopStream) closeStreams() {
	if s.active.Close(); s.standby.Stream != nil {
		s.standby.Close()
	}
}

// restartPlayback returns to the first frame of the file.
func (s *loopStream) restartPlayback() {
	s.active.rewindStream()
	s.cache, s.replay = s.cache[:0], nil
}

// readFrames is like [Stream.Read]. If loop is false it plays through the loop
// end to the end of the file.
func (s *loopStream) readFrames(samples []float32, loop bool) int {
	atLoopEnd := len(s.replay) == 0 && s.loop.end > 0 && s.active.position == s.loop.end
	if !loop || !atLoopEnd {
		if frameCount := s.readForward(samples); frameCount > 0 || !loop {
			return frameCount
		}
	}
	s.jumpToLoopStart()
	return s.readForward(samples)
}

// readForward reads frames, and stops at each loop point.
func (s *loopStream) readForward(samples []float32) int {
	if len(s.replay) > 0 {
		sampleCount := copy(samples, s.replay)
		s.replay = s.replay[sampleCount:]
		return sampleCount / s.channels
	}
	position := s.active.position
	for _, point := range [2]int64{s.loop.start, s.loop.end} {
		if position < point {
			samples = samples[:min(int64(len(samples)), (point-position)*int64(s.channels))]
		}
	}
	frameCount := s.active.readFrames(samples)
	if s.cache != nil && position >= s.loop.start && position < s.loop.end {
		s.cache = append(s.cache, samples[:frameCount*s.channels]...) // It has the capacity.
	}
	if s.standby.Stream != nil {
		s.advanceStandby(s.standby.position + s.skipRatio*int64(frameCount))
	}
	return frameCount
}

// advanceStandby skips to the given frame or to the loop start, whichever is first.
func (s *loopStream) advanceStandby(target int64) {
	for target = min(target, s.loop.start); s.standby.position < target; {
		frameCount := min(target-s.standby.position, windowFrames)
		if s.standby.readFrames(s.discarded[:int(frameCount)*s.channels]) == 0 {
			s.loop = loopRange{} // The file is shorter than its loop start.
			return
		}
	}
}

func (s *loopStream) jumpToLoopStart() {
	if len(s.cache) > 0 {
		s.replay = s.cache
		return
	}
	if s.standby.Stream != nil {
		s.advanceStandby(s.loop.start)
	}
	s.active.rewindStream()
	if s.standby.Stream != nil && s.loop.start > 0 {
		s.active, s.standby = s.standby, s.active
	}
}
