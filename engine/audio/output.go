package audio

import "sync/atomic"

const (
	// blockFrames is the maximum number of frames mixed in one pass.
	blockFrames = 256
	// declickFrames is the minimum duration of a volume change: 5 ms.
	declickFrames = Rate / 200
	// limiterRelease is the gain that the limiter recovers per frame: full gain in
	// half a second.
	limiterRelease = 2.0 / Rate
)

// output is the part of a Mixer that belongs to the device's thread.
type output struct {
	players  []player
	outgoing player // the music that is being faded from
	// finished is the last Voice to end on each track. It is all that the
	// game's goroutine reads.
	finished []atomic.Uint64

	// tail holds the fade-outs of players that were cut off, mixed ahead so
	// that their tracks are free at once.
	tail          [2 * declickFrames]float32
	tailRemaining int // samples of tail still to be played

	scratch     []float32 // for a Sound's window that crosses its start or end
	limiterGain float32
}

func (o *output) init(tracks int) {
	o.players = make([]player, tracks)
	o.finished = make([]atomic.Uint64, tracks)
	o.scratch = make([]float32, 2*windowFrames)
	o.players[musicTrack].window.samples = make([]float32, 2*windowFrames)
	o.outgoing.window.samples = make([]float32, 2*windowFrames)
	o.limiterGain = 1
}

// Mix overwrites out with the next interleaved stereo samples, at [Rate]. They
// stay within -1 to 1: a louder mix is attenuated, not clipped. It never
// waits or allocates. Call it from one goroutine at a time.
func (m *Mixer) Mix(out []float32) {
	o := &m.output
	if next := m.params.receiveParams(); next != nil {
		o.applyParams(next)
	}
	clear(out)
	out = out[:len(out)&^1]
	if o.tailRemaining > 0 {
		n := copy(out, o.tail[:])
		clear(o.tail[copy(o.tail[:], o.tail[n:]):])
		o.tailRemaining -= n
	}
	o.outgoing.mixInto(out, o.scratch)
	for i := range o.players {
		p := &o.players[i]
		if p.mixInto(out, o.scratch); !p.isLoaded() && o.finished[i].Load() != uint64(p.voice) {
			o.finished[i].Store(uint64(p.voice))
		}
	}
	o.applyLimiter(out)
}

func (o *output) applyParams(next *mixerParams) {
	for i := range next.tracks {
		requested, p, bus := &next.tracks[i], &o.players[i], next.effects
		if i == musicTrack {
			bus = next.music
		}
		if requested.voice != p.voice {
			if i == musicTrack {
				o.startCrossfade(requested)
			}
			o.cutPlayer(p)
			p.startVoice(requested, bus)
		} else if p.isLoaded() {
			p.updateParams(requested, bus)
		}
	}
	// Stopping or pausing the music reaches what it was fading from.
	music := &next.tracks[musicTrack]
	if music.stopping {
		o.outgoing.fadeOut(getFadeFrames(music.fadeSeconds))
	}
	o.outgoing.paused = o.outgoing.paused || music.paused
	o.outgoing.applyPitchAndPan(next.music)
	clear(next.tracks)
}

// startCrossfade moves the playing music to outgoing, to fade out. A Music has
// one decoder, so it is cut off instead if it is about to restart.
func (o *output) startCrossfade(next *trackParams) {
	p := &o.players[musicTrack]
	if next.crossfade == 0 || o.outgoing.music == next.music {
		o.cutPlayer(&o.outgoing)
	}
	if next.crossfade == 0 || !p.isLoaded() || p.music == next.music {
		return
	}
	o.cutPlayer(&o.outgoing)
	*p, o.outgoing = o.outgoing, *p
	o.outgoing.fadeOut(getFadeFrames(next.crossfade))
}

// cutPlayer ends p, and leaves its next 5 ms, fading out, in the tail.
func (o *output) cutPlayer(p *player) {
	if p.isLoaded() {
		p.fadeOut(declickFrames)
		p.mixInto(o.tail[:], o.scratch)
		p.endVoice()
		o.tailRemaining = len(o.tail)
	}
}

// applyLimiter immediately lowers the gain to what the loudest sample requires,
// and releases it slowly. A mix that stays in range is unchanged.
func (o *output) applyLimiter(out []float32) {
	gain := o.limiterGain
	for i := 0; i+1 < len(out); i += 2 {
		left, right := out[i], out[i+1]
		if gain == 1 && left*left <= 1 && right*right <= 1 {
			continue
		}
		// A NaN from a corrupt file lowers the gain, but is not stored in it.
		gain = min(gain+limiterRelease, clampValue(1/max(left, -left, right, -right), 0, 1, 0))
		out[i], out[i+1] = clampValue(left*gain, -1, 1, 0), clampValue(right*gain, -1, 1, 0)
	}
	o.limiterGain = gain
}
