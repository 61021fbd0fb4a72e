package audio

// A ramp is a value that moves linearly to its target.
type ramp struct {
	target, slope float32
	remaining     int // frames until it reaches target
}

func (r *ramp) getValue() float32 { return r.target - r.slope*float32(r.remaining) }

func (r *ramp) moveTo(target float32, frames int) {
	*r = ramp{target: target, slope: (target - r.getValue()) / float32(frames), remaining: frames}
}

// limitFrames returns n, or the remaining frames if the ramp ends sooner.
func (r *ramp) limitFrames(n int) int {
	if r.remaining > 0 {
		return min(n, r.remaining)
	}
	return n
}

func (r *ramp) advanceFrames(frames int) { r.remaining = max(r.remaining-frames, 0) }

func (r *ramp) isSilent() bool { return r.remaining == 0 && r.target == 0 }

// getFadeFrames converts a fade's duration to frames.
func getFadeFrames(seconds float32) int { return max(int(float64(seconds)*Rate+0.5), declickFrames) }

// A player is the device's view of one track.
type player struct {
	trackParams
	info Info
	// position and step count source frames, in fixed point with fractionBits
	// fractional bits. For music, position is relative to the window.
	position, step uint64
	wrapped        bool // a looping Sound has wrapped at least once

	level        ramp    // volume and fades
	fadeNext     bool    // the requested fade starts when level reaches its target
	channelGains [2]ramp // pan, the music or effects volume, and pausing
	window       window  // for music
}

func (p *player) startVoice(o *trackParams, bus float32) {
	*p = player{trackParams: *o, window: window{samples: p.window.samples}}
	switch {
	case !o.isLoaded() || o.stopping && o.fadeSeconds == 0:
		p.endVoice()
		return
	case o.sound != nil:
		p.info = o.sound.info
	default:
		p.info = o.music.info
		p.window.openMusic(o.music)
	}
	p.level.target = o.volume
	if p.fadeNext = o.fadeSeconds > 0; !p.fadeNext {
		p.level.target = o.fadeTo
	}
	p.applyPitchAndPan(bus)
	p.channelGains[0].remaining, p.channelGains[1].remaining = 0, 0
}

// updateParams applies newer parameters for the same Voice.
func (p *player) updateParams(o *trackParams, bus float32) {
	old := p.trackParams
	p.trackParams = *o
	p.sound, p.music = old.sound, old.music // The game drops them once it has stopped the Voice.
	switch {
	case o.volumeRevision != old.volumeRevision && o.fadeSeconds > 0:
		p.level.moveTo(o.volume, declickFrames)
		p.fadeNext = true
	case o.fadeRevision != old.fadeRevision:
		p.startFade()
	}
	p.applyPitchAndPan(bus)
}

func (p *player) startFade() {
	p.level.moveTo(p.fadeTo, getFadeFrames(p.fadeSeconds))
	p.fadeNext = false
}

// fadeOut ends the player in at most the given frames.
func (p *player) fadeOut(frames int) {
	if p.stopping && !p.fadeNext {
		frames = p.level.limitFrames(frames)
	}
	p.level.moveTo(0, frames)
	p.stopping, p.fadeNext = true, false
}

// applyPitchAndPan applies the requested pitch, pan and pause.
func (p *player) applyPitchAndPan(bus float32) {
	p.step = uint64(float64(p.info.Rate)*float64(p.pitch)/Rate*(1<<fractionBits) + 0.5)
	if p.isPaused() {
		bus = 0
	}
	for i, gain := range [2]float32{bus * min(1-p.pan, 1), bus * min(1+p.pan, 1)} {
		if gain != p.channelGains[i].target {
			p.channelGains[i].moveTo(gain, declickFrames)
		}
	}
}

func (p *player) endVoice() { p.sound, p.music = nil, nil }

func (p *player) getGains() [2]float32 {
	level := p.level.getValue()
	return [2]float32{level * p.channelGains[0].getValue(), level * p.channelGains[1].getValue()}
}

// mixInto adds the player to out, in runs over which its gain is linear.
func (p *player) mixInto(out, scratch []float32) {
	for p.isLoaded() {
		if p.fadeNext && p.level.remaining == 0 {
			p.startFade()
		}
		fullyPaused := p.isPaused() && p.channelGains[0].isSilent() && p.channelGains[1].isSilent()
		if p.stopping && (fullyPaused || p.level.isSilent()) {
			p.endVoice()
			return
		}
		if fullyPaused || len(out) == 0 {
			return
		}
		n := min(len(out)/2, blockFrames, int((windowFrames-tapCount-1)<<fractionBits/p.step))
		n = p.level.limitFrames(p.channelGains[0].limitFrames(p.channelGains[1].limitFrames(n)))
		from := p.getGains()
		p.level.advanceFrames(n)
		p.channelGains[0].advanceFrames(n)
		p.channelGains[1].advanceFrames(n)
		p.mixRun(out[:2*n], scratch, from, p.getGains())
		out = out[2*n:]
	}
}

// mixRun adds one run to out, and advances the position.
func (p *player) mixRun(out, scratch []float32, from, to [2]float32) {
	n := uint64(len(out) / 2)
	first, fraction := int(p.position>>fractionBits), p.position&fractionMask
	count := int((fraction+(n-1)*p.step)>>fractionBits) + tapCount
	p.position += n * p.step
	var source []float32
	var ended bool
	if p.sound != nil {
		end := p.info.Frames
		if p.loop && int64(first) < p.info.getLoopEnd() {
			end = p.info.getLoopEnd()
		}
		source = p.sound.getWindow(first-leadTaps, count, int(end), p.loop, p.wrapped, scratch)
		if ended = p.position >= uint64(end)<<fractionBits; ended && p.loop {
			start, length := uint64(p.info.loop.start)<<fractionBits, uint64(p.info.getLoopEnd()-p.info.loop.start)<<fractionBits
			p.position, p.wrapped, ended = start+(p.position-uint64(end)<<fractionBits)%length, true, false
		}
	} else {
		source = p.window.fetchFrames(p.music, first, count, p.loop)
		p.position -= uint64(first) << fractionBits
		ended = p.window.isPastEnd(int(p.position >> fractionBits))
	}
	if from != [2]float32{} || to != from {
		resample(out, source, p.info.Channels, fraction, p.step, from, to)
	}
	if ended {
		p.endVoice()
	}
}
