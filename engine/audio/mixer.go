package audio

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"

	"github.com/akgl-go/akgl/arena/limit"
)

// Rate is the sample rate of the mixer's stereo output.
const Rate = 48000

// The default and the maximum of [Config]'s Tracks.
const (
	DefaultTracks = 64
	MaxTracks     = 4096
)

// musicTrack is the index of the track that is reserved for music.
const musicTrack = 0

// Config describes a [Mixer].
type Config struct {
	// Tracks is how many sounds play at once, one of them the music. It is
	// from 2 to MaxTracks; 0 means DefaultTracks.
	Tracks int
}

// A Voice is one playback of a sound or of music. Once that ends, calls with the
// Voice do nothing, as they do with the zero Voice. It means nothing in a save.
type Voice uint64

// A track is the game's view of one track. It follows the game's clock and not
// the device's, so it is the same with no device.
type track struct {
	trackParams
	priority           int
	length, played     float64 // in seconds of the sound
	loopStart, loopEnd float64 // in seconds of the sound
	stopIn             float64 // seconds until a stopping track is silent
	age                float64 // real seconds since the start of the frame that started it
	live               bool
	loopGeneration     int  // its sound's, when it began to loop
	unsent             bool // it was started or stopped in this frame, whose elapsed time does not apply to it
}

// A Mixer plays sounds. [Mixer.Mix] is for the device's thread, and every other
// method is for the game's goroutine. None allocates, except to load a file.
type Mixer struct {
	tracks         []track
	music, effects float32
	latestVoice    Voice
	requests       requestLog
	changed        bool
	limit          limit.Counter

	// What PlayMusicFile loaded last.
	fileName  string
	fileVoice Voice

	params tripleBuffer
	output output
}

// New allocates a Mixer. It fails if the number of tracks is out of range.
func New(config Config) (*Mixer, error) {
	n := cmp.Or(config.Tracks, DefaultTracks)
	if n < 2 || n > MaxTracks {
		return nil, fmt.Errorf("engine.tracks is %d; expected 2 to %d, one of them for the music", n, MaxTracks)
	}
	m := &Mixer{
		tracks: make([]track, n),
		music:  1, effects: 1,
		limit: limit.Counter{Key: "engine.tracks", Unit: "tracks", Capacity: n},
	}
	m.params.init(n)
	m.output.init(n)
	m.requests.init(n)
	return m, nil
}

// Limits returns the counter of tracks, in which the music's is always in use.
func (m *Mixer) Limits() []*limit.Counter { return []*limit.Counter{&m.limit} }

// Update atomically sends the device every change since the last Update, and
// advances the game's view of each track by the given seconds of real time.
// Call it at the end of every frame, with or without a device.
func (m *Mixer) Update(seconds float32) {
	m.requests.clear()
	m.stopUnloadedLoops()
	if m.changed {
		m.changed = false
		next := &m.params.copies[m.params.writing]
		next.music, next.effects = m.music, m.effects
		for i := range m.tracks {
			next.tracks[i] = m.tracks[i].trackParams
		}
		m.params.publishParams()
	}
	used, elapsed := 1, float64(clampSeconds(seconds))
	for i := range m.tracks {
		t := &m.tracks[i]
		if t.live {
			t.advanceTime(elapsed)
		} else if t.isLoaded() && (t.stopping || m.output.finished[i].Load() == uint64(t.voice)) {
			// The device has received the track's final state, so release the sound.
			t.sound, t.music, m.changed = nil, nil, true
		}
		if t.live && i != musicTrack {
			used++
		}
	}
	m.limit.SetUsed(used)
}

func (o *trackParams) isLoaded() bool { return o.sound != nil || o.music != nil }

func (o *trackParams) isPaused() bool { return o.paused || o.groupPaused }

func (t *track) advanceTime(seconds float64) {
	t.age += seconds
	if t.unsent {
		t.unsent = false
		return
	}
	if t.stopping {
		t.stopIn -= seconds
		t.live = t.stopIn > 0 && !t.isPaused()
	}
	if t.isPaused() {
		return
	}
	end := t.length
	if t.loop && t.played < t.loopEnd {
		end = t.loopEnd
	}
	if t.played += float64(seconds * float64(t.pitch)); t.played < end {
		return
	}
	if t.loop {
		t.played = t.loopStart + math.Mod(t.played-end, t.loopEnd-t.loopStart)
	} else {
		t.live = false
	}
}

// startVoice puts a new voice on t, with every setting at its default.
func (m *Mixer) startVoice(t *track, info *Info) {
	m.latestVoice++
	m.changed = true
	*t = track{trackParams: trackParams{voice: m.latestVoice, volume: 1, fadeTo: 1, pitch: 1}, live: true, unsent: true}
	t.length = cmp.Or(info.getSeconds(), math.Inf(1)) // Music may have an unknown length.
	t.loopStart, t.loopEnd = float64(info.loop.start)/float64(info.Rate), cmp.Or(float64(info.loop.end)/float64(info.Rate), t.length)
}

// Play plays a sound once, at full volume and centered. Whatever is
// set on the Voice in the same frame holds from its first sample.
//
// With no track free it takes the least important, and counts an eviction. If
// all are of higher [Sound.Priority] it counts a refusal and returns the zero
// Voice, as it does, uncounted, for a nil or empty sound and within [Sound.MinInterval].
func (m *Mixer) Play(s *Sound) Voice {
	if s = s.resolve(); s == nil || len(s.samples) == 0 {
		return 0
	}
	return m.request(s)
}

// startEffect starts s on the least important track; see [Mixer.Play].
func (m *Mixer) startEffect(s *Sound) Voice {
	replaced, isAllowed := m.findCopyToReplace(s)
	if !isAllowed {
		return 0
	}
	t, used := &m.tracks[musicTrack+1], 1
	for i := musicTrack + 1; i < len(m.tracks); i++ {
		other := &m.tracks[i]
		if other.live {
			used++
		}
		if other.isLessImportant(t) {
			t = other
		}
	}
	switch {
	case replaced != nil:
		t = replaced
	case !t.live:
		used++
	case !t.stopping && t.priority > s.Priority:
		_ = m.limit.Refuse() // The engine reports it from the counter.
		return 0
	default:
		m.limit.Evictions++
	}
	m.limit.SetUsed(used)
	m.startVoice(t, &s.info)
	t.sound, t.priority = s, s.Priority
	return t.voice
}

// isLessImportant reports whether t should be evicted before u.
func (t *track) isLessImportant(u *track) bool {
	switch {
	case t.live != u.live:
		return u.live
	case !t.live:
		// The device lags slightly, so a loaded track may still be audible.
		if t.isLoaded() != u.isLoaded() {
			return u.isLoaded()
		}
	case t.stopping != u.stopping:
		return t.stopping
	case t.priority != u.priority:
		return t.priority < u.priority
	case t.loop != u.loop:
		return u.loop
	}
	return t.voice < u.voice
}

// PlayMusic starts music from its beginning, in a loop, and cross-fades to it
// over the given seconds. If that music is playing already it plays on. Nil
// stops the music. It panics if another Mixer loaded the music.
func (m *Mixer) PlayMusic(music *Music, fade float32) Voice {
	t := &m.tracks[musicTrack]
	switch {
	case music == nil:
		m.StopMusic(fade)
		return 0
	case music.mixer != m:
		panic("audio: the music was loaded by another Mixer")
	case t.music == music && m.Playing(t.voice):
		return t.voice
	}
	m.startVoice(t, &music.info)
	t.music, t.loop, t.crossfade = music, true, clampSeconds(fade)
	if t.crossfade > 0 {
		t.volume, t.fadeSeconds = 0, t.crossfade
	}
	return t.voice
}

// PlayMusicFile is [Mixer.LoadMusic] and [Mixer.PlayMusic] in one call. If the
// name is that of the file it is playing already, it loads nothing. After an
// error the music is as it was.
func (m *Mixer) PlayMusicFile(fsys fs.FS, name string, fade float32) (Voice, error) {
	if name != m.fileName || !m.Playing(m.fileVoice) {
		music, err := m.LoadMusic(fsys, name)
		if err != nil {
			return 0, err
		}
		m.fileName, m.fileVoice = name, m.PlayMusic(music, fade)
	}
	return m.fileVoice, nil
}

// Music returns the Voice of the latest music, to pause or fade it.
func (m *Mixer) Music() Voice { return m.tracks[musicTrack].voice }

// StopMusic is [Mixer.Stop] for the music.
func (m *Mixer) StopMusic(fade float32) { m.Stop(m.Music(), fade) }
