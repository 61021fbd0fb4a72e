package audio

// findCopyToReplace applies [Sound.MaxCopies] and [Sound.MinInterval] to a new copy of
// s. It returns the track that the copy must take, or nil if it may take any.
func (m *Mixer) findCopyToReplace(s *Sound) (replaced *track, isAllowed bool) {
	if s.MaxCopies <= 0 && !(s.MinInterval > 0) {
		return nil, true
	}
	copyCount := 0
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		t := &m.tracks[i]
		if !t.live || t.stopping || t.getOriginal().resolve() != s {
			continue
		}
		if t.age < float64(s.MinInterval) {
			return nil, false
		}
		if copyCount++; replaced == nil || t.isLessImportant(replaced) {
			replaced = t
		}
	}
	if s.MaxCopies <= 0 || copyCount < s.MaxCopies {
		return nil, true
	}
	return replaced, true
}
