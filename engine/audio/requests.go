package audio

// A Request is one call of [Mixer.Play] by a tick.
type Request struct {
	Tick  uint64 // as given to [Mixer.BeginTick]
	Sound *Sound
	Voice Voice // zero if no track was available
}

// A requestLog holds the requests that the device has yet to receive.
type requestLog struct {
	pending []Request
	tick    uint64
	inTick  bool
	history *History // nil unless ticks may be rolled back
}

func (l *requestLog) init(trackCount int) { l.pending = make([]Request, 0, trackCount) }

func (l *requestLog) clear() {
	clear(l.pending)
	l.pending = l.pending[:0]
}

// add appends r. When the log is full it drops the oldest request, since the
// device cannot start more sounds at once than there are tracks.
func (l *requestLog) add(r Request) {
	if len(l.pending) == cap(l.pending) {
		l.pending = l.pending[:copy(l.pending, l.pending[1:])]
	}
	l.pending = append(l.pending, r)
}

// BeginTick makes each [Mixer.Play] until [Mixer.EndTick] a [Request] of the
// given tick. The engine calls it.
func (m *Mixer) BeginTick(tick uint64) { m.requests.tick, m.requests.inTick = tick, true }

// EndTick ends the tick that [Mixer.BeginTick] began.
func (m *Mixer) EndTick() { m.requests.inTick = false }

// Requests returns the effects that ticks have requested since the last
// [Mixer.Update], oldest first: at most the latest engine.tracks of them. The
// slice is valid until the next Play or Update.
func (m *Mixer) GetRequests() []Request { return m.requests.pending }

func (m *Mixer) request(s *Sound) Voice {
	if !m.requests.inTick {
		return m.startEffect(s)
	}
	voice, found := m.requests.history.findVoice(s)
	if !found {
		voice = m.startEffect(s)
		m.requests.history.add(s, voice)
		m.requests.add(Request{Tick: m.requests.tick, Sound: s, Voice: voice})
	}
	return voice
}
