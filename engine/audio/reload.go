package audio

import (
	"io/fs"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// Replace makes later calls of [Mixer.Play] for s play other's samples. Voices
// that are playing keep the old ones, which the device may be reading.
func (s *Sound) Replace(other *Sound) { s.replacement, other.original = other, s }

// resolve returns the latest version of s.
func (s *Sound) resolve() *Sound {
	for s != nil && s.replacement != nil {
		s.replacement.Priority, s.replacement.MaxCopies, s.replacement.MinInterval = s.Priority, s.MaxCopies, s.MinInterval
		s = s.replacement
	}
	return s
}

// ReloadMusicFile starts the music from [Mixer.PlayMusicFile] again from the
// file, if that is the named one and it is playing, and reports whether it is.
// It keeps its volume, pan, pitch, looping and pause. After an error the old
// music continues.
func (m *Mixer) ReloadMusicFile(fsys fs.FS, name string) (found bool, err error) {
	if !assetfs.IsSameName(name, m.fileName) || !m.Playing(m.fileVoice) {
		return false, nil
	}
	music, err := m.LoadMusic(fsys, name)
	if err != nil {
		return true, err
	}
	t := &m.tracks[musicTrack]
	old := t.trackParams
	m.fileVoice = m.PlayMusic(music, 0)
	m.SetVolume(m.fileVoice, old.fadeTo)
	t.pan, t.pitch, t.loop, t.paused = old.pan, old.pitch, old.loop, old.paused
	return true, nil
}
