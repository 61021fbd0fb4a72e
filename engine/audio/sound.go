package audio

import (
	"fmt"
	"io/fs"
	"runtime"
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// MaxSoundSamples is the maximum number of samples in a [Sound], counting both
// channels:
// 128 MiB, or nearly six minutes of stereo at 48 kHz. [Music] has no such limit.
const MaxSoundSamples = 1 << 25

// A Sound is an effect, decoded in full. Any number of tracks and mixers can
// play it at once. To free it, drop the pointer, even while it plays.
type Sound struct {
	// Priority decides which sound is evicted when no track is free: the lowest.
	Priority int
	// MaxCopies, unless it is zero, is how many copies of the sound a mixer plays at
	// once. A further copy replaces the oldest, and not another sound.
	MaxCopies int
	// MinInterval is in seconds. While a copy that started less than that long ago
	// is playing, [Mixer.Play] starts no other.
	MinInterval float32

	info    Info
	samples []float32
	// These belong to the game's goroutine.
	unloaded       bool
	loopGeneration int    // counts the calls of InheritLoops
	replacement    *Sound // the latest version, from Replace
	original       *Sound // of a replacement; it has the loop state of every version
}

// NewSound makes a Sound from a copy of interleaved samples between -1 and 1.
// It takes one channel or two.
func NewSound(samples []float32, channels, rate int) (*Sound, error) {
	if channels < 1 || channels > 2 || len(samples)%channels != 0 {
		return nil, fmt.Errorf("%d samples are not whole frames of %d channels, of which a sound has 1 or 2", len(samples), channels)
	}
	if len(samples) > MaxSoundSamples {
		return nil, errTooLong
	}
	s := &Sound{info: Info{Rate: rate, Channels: channels, Frames: int64(len(samples) / channels)}}
	if err := s.info.validateFormat(); err != nil {
		return nil, err
	}
	s.samples = make([]float32, len(samples))
	for i, v := range samples {
		s.samples[i] = clampValue(v, -maxSampleMagnitude, maxSampleMagnitude, 0)
	}
	return s, nil
}

var errTooLong = fmt.Errorf("%w: a sound holds at most %d samples; load it as music, which streams", assetfs.ErrTooLarge, MaxSoundSamples)

// LoadSound reads and decodes a file. More than two channels are mixed down to
// stereo. Errors name the file.
func LoadSound(fsys fs.FS, name string) (*Sound, error) {
	file, err := assetfs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	stream, info, err := openStream(name, file)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	expectedFrames := info.Frames
	if info.Frames > MaxSoundSamples/int64(info.Channels) {
		if info.IsComplete == nil {
			return nil, &assetfs.Error{File: name, Err: errTooLong}
		}
		expectedFrames = 0 // The length may be wrong.
	}
	// The extra block of capacity is for the Read that detects the end.
	block := blockFrames * info.Channels
	samples := make([]float32, 0, int(expectedFrames)*info.Channels+block)
	for frames := -1; frames != 0; {
		samples = slices.Grow(samples, block)
		frames = stream.Read(samples[len(samples):cap(samples)])
		if samples = samples[:len(samples)+frames*info.Channels]; len(samples) > MaxSoundSamples {
			return nil, &assetfs.Error{File: name, Err: errTooLong}
		}
	}
	frames := int64(len(samples) / info.Channels)
	if frames < info.Frames && (info.IsComplete == nil || !info.IsComplete(frames)) {
		return nil, assetfs.Errorf(name, 0, "the file is truncated or corrupt: only %d of its %d samples decode", frames, info.Frames)
	}
	info.Frames, info.loop, info.IsComplete = frames, info.loop.fitTo(frames), nil
	return &Sound{info: info, samples: samples}, nil
}

// Seconds returns the length at normal pitch.
func (s *Sound) Seconds() float32 { return float32(s.resolve().info.getSeconds()) }

func (info Info) getSeconds() float64 { return float64(info.Frames) / float64(info.Rate) }

// Music is a file that stays compressed in memory and is decoded as it plays.
// To free it, drop the pointer, even while it plays.
type Music struct {
	mixer  *Mixer
	info   Info
	stream *loopStream // used only by Mix
}

// LoadMusic reads a file and checks its header. Only m can play the result.
// Errors name the file.
func (m *Mixer) LoadMusic(fsys fs.FS, name string) (*Music, error) {
	file, err := assetfs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	stream, info, err := openStream(name, file)
	if err != nil {
		return nil, err
	}
	music := &Music{mixer: m, info: info}
	music.stream, err = newLoopStream(stream, info, func() (Stream, error) {
		second, _, err := openStream(name, file)
		return second, err
	})
	if err != nil {
		return nil, err
	}
	// Only the garbage collector knows when the device's thread has released it.
	runtime.AddCleanup(music, (*loopStream).closeStreams, music.stream)
	return music, nil
}

// Seconds returns the length at normal pitch, or 0 if the file does not give it.
func (m *Music) Seconds() float32 { return float32(m.info.getSeconds()) }
