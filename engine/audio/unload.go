package audio

// Unload marks s as no longer in use. Its loops stop at the next [Mixer.Update].
// Its other voices play to their end, and can no longer be made to loop. The
// engine calls it.
func (s *Sound) Unload() { s.unloaded = true }

// InheritLoops passes the loops of s to a new level. They continue until that
// level starts a loop of s, which replaces them, so that entering a level again
// does not add a second copy. The engine calls it.
func (s *Sound) InheritLoops() { s.loopGeneration++ }

// getOriginal returns the Sound that the game holds for the track's samples, which
// differs from t.sound after [Sound.Replace]. It is nil for music.
func (t *track) getOriginal() *Sound {
	if t.sound != nil && t.sound.original != nil {
		return t.sound.original
	}
	return t.sound
}

func (m *Mixer) stopUnloadedLoops() {
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		if t := &m.tracks[i]; t.loop && !t.stopping && t.sound != nil && t.getOriginal().unloaded {
			m.Stop(t.voice, 0)
		}
	}
}

func (m *Mixer) stopInheritedLoops(s *Sound) {
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		if t := &m.tracks[i]; t.loop && !t.stopping && t.getOriginal() == s && t.loopGeneration != s.loopGeneration {
			m.Stop(t.voice, 0)
		}
	}
}
