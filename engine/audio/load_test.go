package audio_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

var le = binary.LittleEndian

type wavFormat struct {
	float                 bool
	depth, channels, rate int
	speakers              uint32 // if set, the header is the extensible one
}

func makeChunk(id string, body []byte) []byte {
	return slices.Concat([]byte(id), le.AppendUint32(nil, uint32(len(body))), body, make([]byte, len(body)%2))
}

func (w wavFormat) encodeSamples(samples []float32) []byte {
	var data []byte
	for _, v := range samples {
		bits := uint64(int64(math.Round(math.Ldexp(float64(v), w.depth-1))))
		switch {
		case w.float && w.depth == 32:
			bits = uint64(math.Float32bits(v))
		case w.float:
			bits = math.Float64bits(float64(v))
		case w.depth == 8:
			bits += 128
		}
		data = append(data, le.AppendUint64(nil, bits)[:w.depth/8]...)
	}
	tag := uint16(1)
	if w.float {
		tag = 3
	}
	frame := w.channels * w.depth / 8
	format := le.AppendUint16(le.AppendUint16(nil, tag), uint16(w.channels))
	format = le.AppendUint32(le.AppendUint32(format, uint32(w.rate)), uint32(w.rate*frame))
	format = le.AppendUint16(le.AppendUint16(format, uint16(frame)), uint16(w.depth))
	if w.speakers != 0 {
		le.PutUint16(format, 0xfffe)
		format = le.AppendUint32(append(format, 22, 0, byte(w.depth), 0), w.speakers)
		format = append(le.AppendUint16(format, tag), make([]byte, 14)...)
	}
	return makeChunk("RIFF", slices.Concat([]byte("WAVE"), makeChunk("fmt ", format), makeChunk("LIST", []byte("odd")), makeChunk("data", data)))
}

// encodeTone encodes the test tone. Each of routes is the tone's channel that goes to
// one of the file's, or -1 for silence.
func (w wavFormat) encodeTone(routes ...int) []byte {
	w.channels = len(routes)
	return w.encodeSamples(makeSamples(w.rate/4*w.channels, func(i int) float64 {
		if route := routes[i%w.channels]; route >= 0 {
			return tonetest.GetStereoSample(route, float64(i/w.channels)/float64(w.rate))
		}
		return 0
	}))
}

func makeFS(file []byte) fstest.MapFS { return fstest.MapFS{"a.wav": {Data: file}} }

func TestEveryDepthRateAndLayoutPlaysAtPitch(t *testing.T) {
	for _, w := range []wavFormat{
		{depth: 8, rate: 8000}, {depth: 16, rate: 11024}, {depth: 16, rate: 44100}, {depth: 24, rate: 96000},
		{depth: 32, rate: 48000}, {depth: 32, rate: 32000, float: true}, {depth: 64, rate: 192000, float: true},
	} {
		t.Run(fmt.Sprint(w), func(t *testing.T) {
			tolerance := 3e-4
			if w.rate < 32000 { // The spline's error grows as a cycle has fewer samples.
				tolerance = 1e-2
			}
			tonetest.Check(t, makeFS(w.encodeTone(0, 1)), "a.wav", tolerance, tonetest.GetStereoSample)
			tonetest.Check(t, makeFS(w.encodeTone(0)), "a.wav", tolerance, tonetest.GetMonoSample)
			tonetest.Check(t, makeFS(w.encodeTone(-1, -1, 0, 1, -1, 1)), "a.wav", tolerance, tonetest.GetSurroundSample)
			w.speakers = 0x24 // the center and the back right, then a channel with no speaker position
			tonetest.Check(t, makeFS(w.encodeTone(0, 1, -1)), "a.wav", tolerance, tonetest.GetSurroundSample)
		})
	}
}

// Offsets in a file from wav.encode that has the short header.
const tagOffset, channelsOffset, rateOffset, frameSizeOffset, dataSizeOffset = 20, 22, 24, 32, 52

func patchTone(at int, with ...byte) []byte {
	file := wavFormat{depth: 16, rate: 44100}.encodeTone(0, 1)
	copy(file[at:], with)
	return file
}

func TestWAVWhoseSizesWereNeverFilledIn(t *testing.T) {
	tonetest.Check(t, makeFS(patchTone(dataSizeOffset, 0xff, 0xff, 0xff, 0xff)), "a.wav", 3e-4, tonetest.GetStereoSample)
	interrupted := patchTone(dataSizeOffset, 0, 0, 0, 0)
	le.PutUint32(interrupted[4:], 36)
	tonetest.Check(t, makeFS(interrupted), "a.wav", 3e-4, tonetest.GetStereoSample)
}

func TestWAVWhoseDataSizeIsTooLarge(t *testing.T) {
	for _, excess := range []uint32{1, 4, 8, 36, 44, 128} {
		for _, trailer := range [][]byte{nil, makeChunk("LIST", []byte("INFOISFT")), makeChunk("LIST", bytes.Repeat([]byte{0x7f}, 301))} {
			file := append(patchTone(0), trailer...)
			le.PutUint32(file[dataSizeOffset:], le.Uint32(file[dataSizeOffset:])+excess)
			le.PutUint32(file[4:], uint32(len(file)-8)+excess)
			tonetest.Check(t, makeFS(file), "a.wav", 3e-4, tonetest.GetStereoSample)
		}
	}
	file := patchTone(dataSizeOffset+2, 1) // The RIFF size shows that the file is complete.
	tonetest.Check(t, makeFS(file), "a.wav", 3e-4, tonetest.GetStereoSample)
}

func TestWAVContainerVariants(t *testing.T) {
	file := patchTone(0)
	const padOffset = dataSizeOffset - 5
	tonetest.Check(t, makeFS(slices.Delete(slices.Clone(file), padOffset, padOffset+1)), "a.wav", 3e-4, tonetest.GetStereoSample)

	sizes := le.AppendUint64(make([]byte, 8), uint64(le.Uint32(file[dataSizeOffset:])))
	le.PutUint32(file[dataSizeOffset:], math.MaxUint32)
	rf64 := slices.Concat([]byte("RF64\xff\xff\xff\xffWAVE"), makeChunk("ds64", sizes), file[12:], makeChunk("LIST", []byte("INFO")))
	tonetest.Check(t, makeFS(rf64), "a.wav", 3e-4, tonetest.GetStereoSample)
}

func TestBadFilesAreNamedWithTheCause(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	for expected, file := range map[string][]byte{
		"not a WAV, FLAC, MP3 or Ogg": []byte("<html>"),
		"not a WAV":                   nil,
		"Ogg Opus audio":              slices.Concat([]byte("OggS"), make([]byte, 22), []byte("\x01\x08OpusHead")),
		"AIFF audio":                  []byte("FORM....AIFF"),
		"IMA ADPCM":                   patchTone(tagOffset, 0x11),
		"but not WAV":                 []byte("RIFF....AVI "),
		"truncated":                   patchTone(0)[:1000],
		"lacks":                       patchTone(12, 'j', 'u', 'n', 'k'),
		"save it as PCM":              patchTone(tagOffset, 2),
		"has 0 channels":              patchTone(channelsOffset, 0),
		"has 9 channels":              patchTone(channelsOffset, 9),
		"rate is 0 Hz":                patchTone(rateOffset, 0, 0),
		"gives 5 bytes":               patchTone(frameSizeOffset, 5),
		`import _ "github.com/akgl-go/akgl/engine/desktop/vorbis"`: append([]byte("OggS"), make([]byte, 23)...),
	} {
		_, soundErr := audio.LoadSound(makeFS(file), "a.wav")
		_, musicErr := m.LoadMusic(makeFS(file), "a.wav")
		for _, err := range []error{soundErr, musicErr} {
			if err == nil || !strings.HasPrefix(err.Error(), "a.wav: ") || !strings.Contains(err.Error(), expected) {
				t.Errorf("actual %v, expected %q", err, expected)
			}
		}
	}
}

func TestOverlongSoundIsRefusedButStreams(t *testing.T) {
	file := wavFormat{depth: 8, channels: 1, rate: 8000}.encodeSamples(nil)
	le.PutUint32(file[dataSizeOffset:], audio.MaxSoundSamples+1)
	files := makeFS(append(file, make([]byte, audio.MaxSoundSamples+1)...))
	if _, err := audio.LoadSound(files, "a.wav"); !errors.Is(err, assetfs.ErrTooLarge) {
		t.Errorf("as a sound: %v", err)
	}
	if music, err := tonetest.NewMixer(t, 2).LoadMusic(files, "a.wav"); err != nil || int(music.Seconds()) != 4194 {
		t.Errorf("as music: %v", err)
	}
}

func TestFLACAndMP3AreSilentWithoutTheirDecoders(t *testing.T) {
	for _, file := range []string{"fLaC....", "\xff\xfb\x90\x00", "ID3\x03\x00\x00\x00\x00\x00\x02..\xff\xfb"} {
		m := tonetest.NewMixer(t, 2)
		s, err := audio.LoadSound(makeFS([]byte(file)), "a.wav")
		if err == nil {
			_, err = m.PlayMusicFile(makeFS([]byte(file)), "a.wav", 0)
		}
		if err != nil || m.Play(s) == 0 {
			t.Fatalf("%q: %v", file, err)
		}
		assertOutput(t, renderFrames(m, 500), makeConstant(0))
	}
}

func FuzzLoad(f *testing.F) {
	nan := float32(math.NaN())
	f.Add(wavFormat{depth: 32, float: true, channels: 2, rate: 8000}.encodeSamples([]float32{nan, 3e38, 1, -3e38}))
	f.Add(wavFormat{depth: 24, channels: 3, rate: 96000, speakers: 7}.encodeSamples(make([]float32, 6)))
	f.Add(makeLoopFile(makeSamplerChunk(9, 9)))
	f.Add(makeLoopFile(makeChunk("id3 ", makeID3Tag(3, "LOOPSTART", "7"))))
	f.Add([]byte("fLaC\x84\x00\x00\x17\x00\x00\x00\x00\x01\x00\x00\x00\x0b\x00\x00\x00LOOPSTART=1"))
	f.Add([]byte("ID3\x04\x00\x10\x00\x00\x00\x01."))
	f.Fuzz(func(t *testing.T, file []byte) {
		m := tonetest.NewMixer(t, 2)
		s, err := audio.LoadSound(makeFS(file), "a.wav")
		if _, musicErr := m.PlayMusicFile(makeFS(file), "a.wav", 0); (err == nil) != (musicErr == nil) {
			t.Fatalf("as a sound: %v; as music: %v", err, musicErr)
		}
		m.Play(s)
		assertInRange(t, renderFrames(m, 300))
	})
}
