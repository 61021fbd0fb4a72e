package audio

// The ranges to which the setters clamp their arguments. NaN counts as a volume
// or a time of 0, the center, or normal pitch.
const (
	MaxVolume          = 4
	MinPitch, MaxPitch = 1.0 / 16, 16
	maxSeconds         = 24 * 60 * 60
)

// clampValue returns v clamped to the range, or ifNaN.
func clampValue(v, lo, hi, ifNaN float32) float32 {
	if v != v {
		return ifNaN
	}
	return min(max(v, lo), hi)
}

func clampVolume(v float32) float32 { return clampValue(v, 0, MaxVolume, 0) }

func clampSeconds(v float32) float32 { return clampValue(v, 0, maxSeconds, 0) }

func (m *Mixer) findTrack(v Voice) *track {
	for i := range m.tracks {
		if t := &m.tracks[i]; t.voice == v && t.isLoaded() {
			return t
		}
	}
	return nil
}

// editTrack returns v's track for a change, or nil if v has ended.
func (m *Mixer) editTrack(v Voice) *track {
	t := m.findTrack(v)
	m.changed = m.changed || t != nil
	return t
}

// Playing reports whether v has neither been stopped nor reached its end, by the
// time given to [Mixer.Update]. A paused Voice is playing. The answer follows
// real time, so a simulation that depends on it does not replay.
func (m *Mixer) Playing(v Voice) bool {
	t := m.findTrack(v)
	return t != nil && t.live && !t.stopping
}

// SetVolume sets the factor on v's samples, from 0 to [MaxVolume], and ends any
// fade. Like every change, it is spread over 5 ms so that it does not click.
func (m *Mixer) SetVolume(v Voice, volume float32) {
	if t := m.editTrack(v); t != nil && !t.stopping {
		t.volume = clampVolume(volume)
		t.volumeRevision++
		t.requestFade(volume, 0)
	}
}

// Fade ramps v's volume linearly to the given one. To fade in, set
// the volume to 0 first. A Voice that is faded to 0 plays on.
func (m *Mixer) Fade(v Voice, volume, seconds float32) {
	if t := m.editTrack(v); t != nil && !t.stopping {
		t.requestFade(volume, seconds)
	}
}

func (t *track) requestFade(volume, seconds float32) {
	t.fadeTo, t.fadeSeconds = clampVolume(volume), clampSeconds(seconds)
	t.fadeRevision++
}

// SetPan pans v from -1, left only, to 1, right only. It attenuates the
// opposite channel and leaves the other unchanged.
func (m *Mixer) SetPan(v Voice, pan float32) {
	if t := m.editTrack(v); t != nil {
		t.pan = clampValue(pan, -1, 1, 0)
	}
}

// SetPitch sets v's speed, from [MinPitch] to [MaxPitch]: 2 is an octave up.
func (m *Mixer) SetPitch(v Voice, pitch float32) {
	if t := m.editTrack(v); t != nil {
		t.pitch = clampValue(pitch, MinPitch, MaxPitch, 1)
	}
}

// SetLoop sets whether v repeats, with no gap: between its file's loop points,
// or else from its end to its start. With looping off, v plays through the loop
// end to the end of the file.
func (m *Mixer) SetLoop(v Voice, loop bool) {
	t := m.editTrack(v)
	if t == nil || !t.live || t.sound != nil && t.getOriginal().unloaded && loop {
		return
	}
	if sound := t.getOriginal(); loop && !t.loop && sound != nil {
		m.stopInheritedLoops(sound)
		t.loopGeneration = sound.loopGeneration
	}
	t.loop = loop
}

// SetPaused pauses or resumes v. A paused Voice keeps its track.
func (m *Mixer) SetPaused(v Voice, paused bool) {
	if t := m.editTrack(v); t != nil {
		t.paused = paused
	}
}

// Stop fades v out over the given seconds, at least 5 ms, and frees its track.
// A second call can only shorten the fade.
func (m *Mixer) Stop(v Voice, fade float32) {
	if t := m.editTrack(v); t != nil {
		t.requestStop(fade)
	}
}

func (t *track) requestStop(fade float32) {
	if fade = clampSeconds(fade); t.stopping && float64(fade) >= t.stopIn {
		return
	}
	t.requestFade(0, fade)
	t.stopping, t.stopIn, t.unsent = true, float64(fade), true
	t.live = t.live && fade > 0
}

// StopEffects is [Mixer.Stop] for everything but the music.
func (m *Mixer) StopEffects(fade float32) {
	m.changed = true
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		if t := &m.tracks[i]; !m.requests.history.isRewound(t.voice) {
			t.requestStop(fade)
		}
	}
}

// PauseEffects pauses the effects that are playing now, or resumes those that it
// paused. Effects started in between, such as a pause menu's, play as usual.
func (m *Mixer) PauseEffects(paused bool) {
	m.changed = true
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		if t := &m.tracks[i]; !m.requests.history.isRewound(t.voice) {
			t.groupPaused = paused
		}
	}
}

// SetMusicVolume sets a factor on all music, from 0 to [MaxVolume].
func (m *Mixer) SetMusicVolume(volume float32) { m.music, m.changed = clampVolume(volume), true }

// SetEffectsVolume sets a factor on all effects, from 0 to [MaxVolume].
func (m *Mixer) SetEffectsVolume(volume float32) { m.effects, m.changed = clampVolume(volume), true }

// Volumes returns the factors on music and on effects, which start at 1.
func (m *Mixer) Volumes() (music, effects float32) { return m.music, m.effects }
