// Package tonetest checks sound files that hold a known tone: a quarter of a
// second at half volume, of LeftHz on the left and RightHz on the right. Both
// have an integer number of cycles, so the tone loops seamlessly.
package tonetest

import (
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// The tone's pitches and length.
const (
	LeftHz, RightHz = 400, 1000
	Seconds         = 0.25
)

// GetStereoSample returns the tone's sample in a channel at a time in seconds.
func GetStereoSample(channel int, time float64) float64 {
	return 0.5 * math.Sin(2*math.Pi*[]float64{LeftHz, RightHz}[channel]*time)
}

// NewMixer returns a mixer with the given number of tracks.
func NewMixer(t testing.TB, tracks int) *audio.Mixer {
	t.Helper()
	m, err := audio.New(audio.Config{Tracks: tracks})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Render ends a game frame and returns the mixer's next frames, which it
// requests in blocks of varying size, as a device may.
func Render(m *audio.Mixer, frames int) []float32 {
	m.Update(0)
	out := make([]float32, 2*frames)
	for rest, size := out, 1; len(rest) > 0; size = size*7%997 + 1 {
		n := min(2*size, len(rest))
		m.Mix(rest[:n])
		rest = rest[n:]
	}
	m.Update(float32(frames) / audio.Rate)
	return out
}

// Check loops a file three times, as an effect and as music, and fails unless
// each sample is within tolerance of the value that expected returns for its
// channel and time. That holds only at the right pitch and with a gapless loop.
func Check(t *testing.T, fsys fs.FS, name string, tolerance float64, expected func(channel int, seconds float64) float64) {
	t.Helper()
	effects, music := NewMixer(t, 2), NewMixer(t, 2)
	sound, err := audio.LoadSound(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	if math.Abs(float64(sound.Seconds())-Seconds) > 1e-6 {
		t.Errorf("%s lasts %v s, expected %v", name, sound.Seconds(), Seconds)
	}
	effects.SetLoop(effects.Play(sound), true)
	if _, err := music.PlayMusicFile(fsys, name, 0); err != nil {
		t.Fatal(err)
	}
	// The first frames are interpolated with the silence before the start.
	const firstCheckedSample = 2 * 8
	for kind, m := range map[string]*audio.Mixer{"an effect": effects, "music": music} {
		for i, actual := range Render(m, 3*Seconds*audio.Rate) {
			if expected := expected(i%2, float64(i/2)/audio.Rate); i >= firstCheckedSample && !(math.Abs(float64(actual)-expected) <= tolerance) {
				t.Fatalf("%s as %s: frame %d of channel %d is %.5f, expected %.5f", name, kind, i/2, i%2, actual, expected)
			}
		}
	}
}

// GetSurroundSample returns the stereo form of a 5.1 file that has the tone's left channel in
// its center and its right channel at the back right.
func GetSurroundSample(channel int, time float64) float64 {
	return (GetStereoSample(0, time) + float64(channel)*GetStereoSample(1, time)) / math.Sqrt2
}

// GetMonoSample returns the stereo form of a file that has only the tone's left channel.
func GetMonoSample(_ int, time float64) float64 { return GetStereoSample(0, time) }

// CheckStreaming fails if playing several loops of a file as music allocates.
func CheckStreaming(t *testing.T, fsys fs.FS, name string) {
	t.Helper()
	m, out := NewMixer(t, 2), make([]float32, 2*audio.Rate)
	if _, err := m.PlayMusicFile(fsys, name, 0); err != nil {
		t.Fatal(err)
	}
	m.Update(0)
	alloctest.None(t, func() { m.Mix(out) })
	if slices.Max(out[audio.Rate:]) < 0.3 {
		t.Errorf("%s did not play", name)
	}
}

// CheckCorrupt fails unless a truncated file is refused by name, and a file
// with one changed byte either is refused or plays within range.
func CheckCorrupt(t *testing.T, fsys fs.FS, name string) {
	t.Helper()
	file, err := fs.ReadFile(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []int{4, 30, len(file) / 2, len(file) * 9 / 10} {
		_, err := audio.LoadSound(fstest.MapFS{name: {Data: file[:size]}}, name)
		if err == nil || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s truncated to %d bytes gave %v", name, size, err)
		}
	}
	for offset := 0; offset < len(file); offset += 1 + offset/16 {
		changed, m := slices.Clone(file), NewMixer(t, 2)
		changed[offset] ^= 0x55
		if _, err := m.PlayMusicFile(fstest.MapFS{name: {Data: changed}}, name, 0); err != nil {
			continue
		}
		if out := Render(m, 2*Seconds*audio.Rate); !(slices.Min(out) >= -1 && slices.Max(out) <= 1) {
			t.Fatalf("%s with byte %d changed plays out of range", name, offset)
		}
	}
}

// The loop points of the fixtures named loop.
const LoopStart, LoopEnd = 1001, 5003

// CheckLoopPoints fails unless a 48 kHz file, looped as an effect and as music,
// plays exactly its frames up to end and then those from start to end, and plays
// on to its last frame after looping is turned off.
func CheckLoopPoints(t *testing.T, fsys fs.FS, name string, start, end int) {
	t.Helper()
	sound, err := audio.LoadSound(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	reference, effects, music := NewMixer(t, 2), NewMixer(t, 2), NewMixer(t, 2)
	reference.Play(sound)
	frameCount := int(math.Round(float64(sound.Seconds()) * audio.Rate))
	decoded := Render(reference, frameCount)
	looped := slices.Concat(decoded[:2*end], slices.Repeat(decoded[2*start:2*end], 5), decoded[2*start:2*start+2])
	outro := append(slices.Clone(decoded[2*start+2:]), make([]float32, 100)...)

	musicVoice, err := music.PlayMusicFile(fsys, name, 0)
	if err != nil {
		t.Fatal(err)
	}
	for m, voice := range map[*audio.Mixer]audio.Voice{effects: effects.Play(sound), music: musicVoice} {
		if m.SetLoop(voice, true); !slices.Equal(Render(m, len(looped)/2), looped) || !m.Playing(voice) {
			t.Errorf("%s (as music: %v) does not loop from frame %d to %d", name, m == music, start, end)
		}
		if m.SetLoop(voice, false); !slices.Equal(Render(m, len(outro)/2), outro) || m.Playing(voice) {
			t.Errorf("%s (as music: %v) does not play from its loop to its end", name, m == music)
		}
	}
}
